"""Rulings and transfers, which the organiser makes as of today. Only a transfer sets off rules."""

from typing import get_args

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide.lists import Lists
from ledger.decide.roster import lose_leader
from ledger.errors import Caution, Refusal, Remedy
from ledger.game import GameStep
from ledger.rulebook import Item, Value
from ledger.rules.names import kind_of, pick, pick_word
from ledger.state import Holder, Unit, Warband

_BECOMES: dict[str, type[e.UnitRested | e.UnitDied | e.UnitDismissed]] = {
    "resting": e.UnitRested,
    "dead": e.UnitDied,
    "dismissed": e.UnitDismissed,
}
_UNIT_STATUSES = ("ready", "resting", "captive", "dead", "dismissed")


def statuses(holder: Holder) -> list[str]:
    """Those that a ruling can change it to. A captive can pass to another captor."""
    known = _UNIT_STATUSES if isinstance(holder, Unit) else get_args(e.WarbandStatus)
    return [status for status in known if status != holder.status or status == "captive"]


def transfer(step: GameStep, command: c.Transfer) -> None:
    unit, warband = step.names.unit(command.unit), step.names.warband(command.warband)
    if unit.warband == warband.id:
        raise Refusal(f"{unit.name} is already with {warband.name}.")
    if unit.held_by == warband.id:
        effects.release(step, unit, "changed sides")
    former, roles = step.state.warband_of(unit), step.state.rulebook.roles
    led = former.leader == unit.id
    step.emit(e.UnitTransferred(warband.id, defected=True, subject=unit.id, why=command.reason))
    if unit.role == roles[0].name and roles[0].leads and len(roles) > 1:
        step.emit(e.UnitChanged(role=roles[1].name, subject=unit.id, why="does not lead the new side"))
    step.game.transferred(step, unit)
    if led:
        lose_leader(step, former)


def ruling(step: GameStep, command: c.Ruling) -> None:
    holder, why = step.names.holder(command.target), f"ruling: {command.reason}"
    warband = step.state.warband_of(holder)
    led = bool(warband.leader)
    step.emit(e.RulingMade(command.about, subject=holder.id, why=command.reason))
    if command.about in step.state.disputes:
        step.emit(e.DisputeSettled(command.about, "ruled on", why=command.reason))
    for name, delta in command.add.items():
        if isinstance(holder, Unit) and step.state.is_rest(name):
            effects.rest_for(step, holder, delta, why)
            continue
        step.emit(e.ValueChanged(name, delta, subject=holder.id, why=why))
        if delta > 0:
            _keep_within_cap(step, holder, step.state.declared[name])
    _rule_on_belongings(step, holder, command, why)
    if isinstance(holder, Unit):
        _rule_on_unit(step, holder, command, why)
    else:
        _rule_on_warband(step, warband, command, why)
    if command.leader:
        if (leader := step.names.unit(command.leader)) not in warband.units:
            raise Refusal(f"{leader.name} is not on the roster of {warband.name}.")
        effects.make_leader(step, leader)
    if led and not warband.leader:
        step.warnings.append(Caution(f"{warband.name} now have no leader.", Remedy("leader", warband.name, warband.id)))


def _keep_within_cap(step: GameStep, holder: Holder, value: Value) -> None:
    cap = step.game.in_force(step.state, value).cap
    if cap is not None and holder[value] > cap:
        # Only a cap that the log itself declares is a bound, which is the same in every release.
        rule = "bound" if value.cap is not None and holder[value] > value.cap else "cap"
        step.breach(f"{rule}:{value.name}", holder, f"{holder.name}'s {value.label} cannot be above {cap}.")


def _rule_on_belongings(step: GameStep, holder: Holder, command: c.Ruling, why: str) -> None:
    for name in command.remove_condition:
        condition = pick(name, holder.conditions, f"condition of {holder.name}'s", lambda held: [held.name])
        effects.remove_condition(step, holder, condition, why, in_full=True)
    for name in command.condition:
        effects.gain_condition(step, holder, step.names.condition(name, kind_of(holder)), why)
    for name in command.remove_item:
        effects.lose_item(step, holder, step.names.held_items(holder, name)[0], why)
    for name in command.item:
        listed = Lists(step.state, step.game, step.state.warband_of(holder)).item_named(name)
        effects.gain_item(step, holder, listed or step.game.gained(step.state, Item(name)), why)


def _rule_on_unit(step: GameStep, unit: Unit, command: c.Ruling, why: str) -> None:
    if command.player is not None:
        raise Refusal(f"A player goes with a {step.state.rulebook.words.warband}, and {unit.name} is not one.")
    if command.asset or command.remove_asset:
        raise Refusal(f"An asset goes with a {step.state.rulebook.words.warband}, and {unit.name} is not one.")
    if command.status:
        status = pick_word(command.status, _UNIT_STATUSES, "status")
        if status not in statuses(unit):
            raise Refusal(f"{unit.name} is already {status}.")
        if status == "ready" or not unit.living:
            step.emit(e.UnitRestored(subject=unit.id, why=why))
        if status == "captive":
            if command.captor in ("", unit.warband):
                raise Refusal(f"Say who holds {unit.name}.", Remedy("field", "captor"))
            effects.capture(step, unit, command.captor, why)
        elif status != "ready":
            step.emit(_BECOMES[status](subject=unit.id, why=why))
    tags = None
    if command.tag or command.remove_tag:
        removed = [pick_word(tag, unit.tags, f"tag of {unit.name}'s") for tag in command.remove_tag]
        tags = tuple(tag for tag in dict.fromkeys((*unit.tags, *command.tag)) if tag not in removed)
    role = step.names.role(command.role) if command.role else None
    plain_role = role.name if role and not role.leads else None
    if (plain_role, command.cost, tags) != (None, None, None):
        step.emit(e.UnitChanged(plain_role, command.cost, tags, subject=unit.id, why=why))
    if role and role.leads:
        effects.make_leader(step, unit)


def _rule_on_warband(step: GameStep, warband: Warband, command: c.Ruling, why: str) -> None:
    if command.tag or command.remove_tag or command.role or command.cost is not None:
        words = step.state.rulebook.words
        raise Refusal(f"Tags, a role and a cost go with a {words.unit}, and {warband.name} are a {words.warband}.")
    for asset in map(step.names.asset, command.remove_asset):
        step.emit(e.AssetLost(asset.name, subject=warband.id, why=why))
    for asset in map(step.names.asset, command.asset):
        if asset in step.state.assets_of(warband):
            raise Refusal(f"{warband.name} hold {asset.name} already.")
        effects.take_asset(step, warband, asset.name, why)
    if command.player is not None:
        step.emit(e.PlayerChanged(command.player, subject=warband.id, why=why))
    if command.status:
        known: tuple[e.WarbandStatus, ...] = get_args(e.WarbandStatus)
        event = e.WarbandStatusChanged(pick_word(command.status, known, "status"), subject=warband.id, why=why)
        if event.status == "active":
            step.emit(event)
        else:
            effects.close_warband(step, warband, event)
