"""Warbands and units arrive and leave."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide import groups
from ledger.decide.battles import must_not_be_mustered
from ledger.decide.lists import Lists
from ledger.decide.season import warn_of_empty_seat
from ledger.decide.trade import buy, open_for_trade
from ledger.errors import Caution, Refusal, Remedy
from ledger.game import GameStep
from ledger.log.invariants import out_of_bounds
from ledger.rulebook import MODELS, UnitType
from ledger.rules.names import kind_of
from ledger.rules.wording import to_answer
from ledger.state import Holder, State, Unit, Warband


def opening_purse(state: State) -> dict[str, int]:
    return {state.rulebook.purse: int(state.house["opening_purse"])} if state.rulebook.purse else {}


def found(step: GameStep, command: c.Found) -> None:
    step.game.founded(step, new_warband(step, command))


def new_warband(step: GameStep, command: c.Found | c.Join) -> Warband:
    state, id = step.state, step.new_id("w")
    with step.at_field("name"):
        step.emit(e.WarbandFounded(command.name, command.player, command.faction, command.lists, subject=id))
    if command.lists:
        _extend_rulebook(step)
    _open_values(step, warband := state.warbands[id], opening_purse(state) | command.set)
    if state.rulebook.purse not in command.set:
        effects.earn(step, warband, step.game.opening_bonus(state, warband), f"as {command.faction}")
    return warband


def _extend_rulebook(step: GameStep) -> None:
    values = tuple(value for value in step.game.list_values if value.name not in step.state.declared)
    house = tuple(rule for rule in step.game.list_rules if rule.name not in step.state.house)
    kinds = tuple(kind for kind in step.game.list_kinds if kind not in step.state.rulebook.free_conditions)
    tags = tuple(sorted(step.game.variants.difference(step.state.rulebook.tags)))
    if values or house or kinds or tags:
        step.emit(e.RulebookExtended(values, house, kinds, tags))


def _open_values(step: GameStep, holder: Holder, given: Mapping[str, int | None]) -> None:
    for value in step.state.declared.values():
        if value.of != kind_of(holder):
            continue
        if isinstance(holder, Unit) and step.state.is_rest(value.name):
            effects.rest_for(step, holder, given.get(value.name) or 0, "opening")
        elif value.name in step.state.added:  # the holder has its opening number already
            if (stated := given.get(value.name)) is not None:
                effects.change(step, holder, value, stated - holder[value], "as stated on joining")
        elif (amount := given.get(value.name, value.opens)) is not None:
            step.emit(e.ValueChanged(value.name, amount, subject=holder.id, why="opening"))
            if value.surplus and (cap := step.game.in_force(step.state, value).cap) is not None and amount > cap:
                text = f"{holder.name} has {value.label} {amount}. Above {cap} it is converted after a battle."
                step.warnings.append(f"{text} Enter only the remainder, not a lifetime's total.")
        elif value.name in given:
            step.emit(e.ValueVoided(value.name, subject=holder.id))


def recruit(step: GameStep, command: c.Recruit) -> None:
    warband = step.names.warband(command.warband)
    open_for_trade(step, warband)
    must_not_be_mustered(step, warband, f"{warband.name} cannot recruit while they are mustered for")
    if command.picks and not warband.lists:
        kind = next(iter(command.picks))
        raise Refusal(f"{warband.name} were not founded with a faction's lists, so their recruits pick no {kind}.")
    if group := groups.group_named(step.state, warband, command.name):
        return groups.reinforce(step, group, command)
    unit = recruited(step, warband, command, paying=True)
    for item in command.item:
        buy(step, c.Buy(unit.id, item), with_recruit=True)
    passed = {breach.rule for breach in out_of_bounds(step.state, step.events)}
    step.remedies += (Remedy("at", f"set.{name}") for name in command.set if f"bound:{name}" in passed)
    return None


def recruited(step: GameStep, warband: Warband, command: c.Recruit, *, paying: bool) -> Unit:
    unit = enlist(step, warband, command, paying=paying)
    if warband.lists:
        step.game.picked(step, unit, command)
    step.game.recruited(step, unit)
    return unit


def enlist(step: GameStep, warband: Warband, command: c.Recruit | c.Veteran, *, paying: bool) -> Unit:
    state, book, lists = step.state, step.state.rulebook, Lists(step.state, step.game, warband)
    with step.at_field("type"):
        role, kind, price = lists.hire(command, _listed_type(step, lists, command))
    if command.cost is None and price is None and not step.opening:
        if book.purse:
            cause = f"Nothing gives a price for {command.name}. Give the cost, or a listed type."
            raise Refusal(cause, Remedy("field", "cost"))
        text = f"{command.name} is recorded with {step.game.cost_word(role.name)} 0, since no number was given."
        step.warnings.append(Caution(text, Remedy("field", "cost")))
    cost = (price or 0) if command.cost is None else command.cost
    kind = kind or UnitType(command.type)
    id, models = step.new_id("u"), groups.opening_count(command, role)
    tags = tuple(dict.fromkeys((*kind.tags, *command.tag)))
    with step.at_field("name"):
        step.emit(e.UnitRecruited(warband.id, command.name, role.shown, cost, kind.stored_as, tags, subject=id))
    unit = state.units[id]
    chosen_by = "role" if command.role and not kind.role else "type"
    if paying:
        with step.at_field(chosen_by if command.cost is None else "cost"):
            effects.pay(step, warband, cost * models.get(MODELS.name, 1), unit.name)
    stated = {**kind.values, **dict.fromkeys(kind.lacks), **command.set}
    _open_values(step, unit, {name: amount for name, amount in stated.items() if name != MODELS.name} | models)
    for item in kind.gear:
        effects.gain_item(step, unit, replace(item, cost=0, innate=True), "comes with it")
    if role.leads and (leader := state.leader_of(warband)):
        text = f"{warband.name} can have only one {book.words.leader}, and have {leader.name}."
        step.breach("leader", unit, text, remedies=[Remedy("at", chosen_by)])
    elif role.leads:
        effects.make_leader(step, unit)
    groups.keep_to_limit(step, unit, kind)
    return unit


def _listed_type(step: GameStep, lists: Lists, command: c.Recruit | c.Veteran) -> UnitType | None:
    try:
        return lists.type_named(command.type) if command.type else None
    except Refusal as unlisted:
        if command.cost is None:
            raise
        if lists.types:
            kept = "It is kept as a label." if step.opening else f"{command.name} is recruited without it."
            step.warnings.append(f"{unlisted} {kept}")
        return None


def dismiss(step: GameStep, command: c.Dismiss) -> None:
    unit = step.names.unit(command.unit)
    warband = step.state.warband_of(unit)
    if not unit.living:
        raise Refusal(f"{unit.name} is {unit.status}, and no longer on the roster.")
    for task in (task for side in step.state.warbands.values() for task in side.tasks if task.subject == unit.id):
        waiting, remedies = to_answer(step.state, [task])
        step.breach("order", unit, f"{unit.name} cannot be dismissed while {waiting} waits.", remedies=remedies)
    if command.count not in (None, unit.count):
        return groups.dismiss_some(step, unit, command.count or 0)
    led = warband.leader == unit.id
    if led and not step.game.dismisses_leaders:
        step.breach("leader", unit, f"{unit.name} is the {step.state.rulebook.words.leader}, who cannot be dismissed.")
    if unit.held_by and effects.loose_gear(unit):
        step.new_rule = "A dismissed captive's gear is lost."
        effects.lose_gear(step, unit, "left with the captors")
    effects.stash_gear(step, unit, "dismissed")
    step.emit(e.UnitDismissed(subject=unit.id))
    return lose_leader(step, warband) if led else None


def lose_leader(step: GameStep, warband: Warband) -> None:
    """The leader has been dismissed or transferred."""
    if warband.status == "active":
        step.game.leader_lost(step, warband)
    else:
        step.new_rule = f"{warband.name} are {warband.status}, and choose no new leader."


def retire(step: GameStep, command: c.Retire) -> None:
    warband = step.names.warband(command.warband)
    if warband.status != "active":
        raise Refusal(f"{warband.name} are already {warband.status}.")
    warn_of_empty_seat(step, warband)
    effects.close_warband(step, warband, e.WarbandStatusChanged("retired", subject=warband.id))
