"""Groups: one name for several like models, who have the same values and each one of the same gear."""

from msgspec.structs import replace

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide.lists import Lists
from ledger.errors import Refusal, Remedy
from ledger.game import GameStep
from ledger.rulebook import MODELS, Role, UnitType
from ledger.rules.names import keyword
from ledger.state import Holder, State, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted, folded


def models_of(holder: Holder) -> int:
    """How many pieces each item that it lists stands for."""
    return holder.count if isinstance(holder, Unit) else 1


def opening_count(command: c.Recruit | c.Veteran, role: Role) -> dict[str, int]:
    """Among the values of a new unit."""
    count = command.set.get(MODELS.name)
    count = (command.count if isinstance(command, c.Recruit) else 1) if count is None else count
    if count < 1 or (count > 1 and not role.group):
        cause = "A group has at least one model." if role.group else f"A {role.shown} is one model, and no group."
        raise Refusal(cause, Remedy("at", "count"))
    return {MODELS.name: count} if role.group else {}


def group_named(state: State, warband: Warband, name: str) -> Unit | None:
    groups = (unit for unit in warband.units if state.rulebook.is_group(unit.role))
    return next((unit for unit in groups if folded(unit.name) == folded(name)), None)


def gear_price(lists: Lists, group: Unit) -> int:
    """For one more model, at today's list."""
    return sum((lists.item_named(item.name) or item).cost for item in effects.loose_gear(group))


def reinforce(step: GameStep, group: Unit, command: c.Recruit) -> None:
    """The command may repeat what the group is. Its cost stands in for the group's."""
    warband, count = step.state.warband_of(group), command.count
    same_kind = keyword(command.type) in ("", keyword(group.type)) and command.role in ("", group.role)
    if not (same_kind and {*command.tag} <= {*group.tags} and command.set.items() <= group.values.items()):
        cause = f"{group.name} are a group already, and whoever joins them is as they are."
        raise Refusal(f"{cause} Give only the count, or another name.", Remedy("at", "name"))
    if command.item or command.picks:
        raise Refusal(f"Whoever joins {group.name} gets their gear, and no other.", Remedy("at", "name"))
    lists = Lists(step.state, step.game, warband)
    gear = gear_price(lists, group)
    with step.at_field("count"):
        effects.resize(step, group, count, "recruited")
        price = (group.cost if command.cost is None else command.cost) + gear
        effects.pay(step, warband, count * price, f"{count} more of {group.name}{' with gear' * bool(gear)}")
        keep_to_limit(step, group, lists.type_of(group))
        step.game.reinforced(step, group, count)


def enlisted(warband: Warband, kind: UnitType) -> int:
    """Living models."""
    return sum(unit.count for unit in warband.units if unit.type == kind.stored_as)


def is_over_limit(warband: Warband, kind: UnitType | None, more: int = 0) -> bool:
    return bool(kind and kind.limit is not None and enlisted(warband, kind) + more > kind.limit)


def keep_to_limit(step: Step, unit: Unit, kind: UnitType | None) -> None:
    if is_over_limit(warband := step.state.warband_of(unit), kind) and kind:
        text = f"{warband.name} may have {kind.limit} of the type {kind.name} at most."
        step.breach("limit", unit, text, remedies=[Remedy("at", "type")])


def dismiss_some(step: Step, group: Unit, count: int) -> None:
    if count > group.count:
        raise Refusal(f"{group.name} is only {counted(group.count, 'model')}.", Remedy("at", "count"))
    for item in effects.loose_gear(group):
        effects.stash_copies(step, group, item, count, "dismissed")
    effects.resize(step, group, -count, "dismissed")


def split_off(step: Step, group: Unit, name: str, role: str, why: str) -> Unit:
    """One model becomes a unit of its own, with all that the group has."""
    id = step.new_id("u")
    step.emit(e.UnitRecruited(group.warband, name, role, group.cost, group.type, group.tags, subject=id, why=why))
    effects.resize(step, group, -1, f"{name} left them")
    unit = step.state.units[id]
    for value, amount in group.values.items():
        if value != MODELS.name:
            step.emit(e.ValueChanged(value, amount - unit.values.get(value, 0), subject=id, why="opening"))
    for value in group.lacks:
        step.emit(e.ValueVoided(value, subject=id))
    for item in group.items:
        effects.gain_item(step, unit, item, f"as one of {group.name}")
    for held in group.conditions:
        gained = e.InjurySuffered if held.kind == "injury" else e.ConditionGained
        step.emit(gained(replace(held, id=step.new_id("c")), subject=id, why="opening"))
    effects.rest_for(step, unit, group.misses, f"as one of {group.name}")
    return unit


def keep_in_step(step: Step) -> None:
    """A group lives for as long as it has a model. Every act ends here, so that corrections work it out again."""
    events = [event for event in step.events if event.subject] if MODELS.name in step.state.declared else []
    for event in events:
        if isinstance(event, e.UnitChanged) or (isinstance(event, e.ValueChanged) and event.value == MODELS.name):
            _fit_to_role(step, step.state.units[event.subject])
    for event in events:
        if (unit := step.state.units.get(event.subject)) and unit.living and unit.count < 1:
            if any(isinstance(other, e.UnitRestored) and other.subject == unit.id for other in step.events):
                effects.resize(step, unit, 1 - unit.count, "one comes back")
            else:
                effects.kill(step, unit, "no model is left")
                effects.lose_gear(step, unit, "lost with the dead")


def _fit_to_role(step: Step, unit: Unit) -> None:
    if not step.state.rulebook.is_group(unit.role):
        if unit.count != 1:
            step.breach("models", unit, f"A {unit.role} is one model, and {unit.name} would be {unit.count}.")
    elif MODELS.name not in unit.values:
        effects.resize(step, unit, 0, "a group of one")
