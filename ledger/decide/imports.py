"""A warband that arrives whole, from a sheet or a builder: as an opening balance, or as a new one."""

from msgspec.structs import replace

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide import groups
from ledger.decide.lists import Lists
from ledger.decide.roster import enlist, new_warband, recruited
from ledger.decide.trade import checking_gear, purchase
from ledger.game import GameStep
from ledger.rules.names import kind_of
from ledger.state import Holder, Warband


def join(step: GameStep, command: c.Join) -> None:
    step.opening = not command.new
    purse = step.state.rulebook.purse
    paying = purse not in command.set
    budget = {} if command.budget is None else {purse: command.budget}
    warband = new_warband(step, replace(command, set=budget | command.set))
    if command.new:
        step.game.founded(step, warband)
    _bring_along(step, warband, command, paying)
    for asset in map(step.names.asset, command.assets):
        if holder := step.state.assets.get(asset.name):
            step.breach("asset", warband, f"{step.state.name_of(holder)} hold {asset.name} already.")
        effects.take_asset(step, warband, asset.name, "opening")
    if not command.new:
        step.game.founded(step, warband)
    for unit in command.units:
        (_join_new if command.new else _join_veteran)(step, warband, unit, paying)
    if not command.new:
        step.game.joined(step, warband)


def _join_veteran(step: GameStep, warband: Warband, veteran: c.Veteran, paying: bool) -> None:
    unit = enlist(step, warband, veteran, paying=paying)
    with checking_gear(step, *[unit] * step.game.checks_imported_gear):
        _bring_along(step, unit, veteran, paying)
    step.game.recruited(step, unit)


def _join_new(step: GameStep, warband: Warband, new: c.Veteran, paying: bool) -> None:
    """Those of its conditions that a recruit picks, such as `feat:Aim`, are its picks."""
    picks: dict[str, tuple[str, ...]] = {}
    others = []
    for condition in new.conditions:
        kind, _, name = condition.partition(":")
        if warband.lists and kind in step.game.pick_names:
            picks[kind] = (*picks.get(kind, ()), name)
        else:
            others.append(condition)
    recruit = c.Recruit(warband.id, new.name, new.type, new.role, new.cost, new.tag, new.set, picks=picks)
    unit = recruited(step, warband, recruit, paying=paying)
    with checking_gear(step, unit):
        _bring_along(step, unit, replace(new, conditions=tuple(others)), paying)


def _bring_along(step: GameStep, holder: Holder, past: c.Join | c.Veteran, paying: bool) -> None:
    lists = Lists(step.state, step.game, step.state.warband_of(holder))
    for item in past.stash if isinstance(past, c.Join) else past.items:
        if not step.opening and (listed := lists.item_named(item.name)) and listed.cost == item.cost:
            item = lists.as_bought(holder, item)
        if paying:
            purchase(step, holder, item)
        else:
            effects.gain_item(step, holder, item, "opening")
        for _ in range(0 if step.opening else groups.models_of(holder)):
            step.game.bought(step, holder, item)
    for name in past.conditions:
        effects.gain_condition(step, holder, step.names.condition(name, kind_of(holder)), "opening", included=past.set)
    if past.notes:
        step.emit(e.Noted(past.notes, subject=holder.id))
