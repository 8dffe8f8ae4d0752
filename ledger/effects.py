"""What games have in common: values, money, conditions, deaths, rests, captives, leaders and gear."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ledger import events as e
from ledger.errors import Refusal
from ledger.rulebook import MODELS, ConditionRule, Item, Row, Value
from ledger.rules.questions import EXCHANGE, LEADER, RANSOM, Option, option_for
from ledger.rules.tables import condition_of
from ledger.rules.values import money as money
from ledger.state import Holder, Unit, Warband
from ledger.step import Step


def change(step: Step, holder: Holder, value: Value, delta: int, why: str) -> None:
    """Change a value by exactly this much. A statistic that nobody entered stays unset."""
    if delta and value.name in holder.values:
        step.emit(e.ValueChanged(value.name, delta, subject=holder.id, why=why))


def within_range(holder: Holder, value: Value, delta: int) -> int:
    """As much of the change as the value's floor and cap allow."""
    if value.name not in holder.values:
        return delta
    if delta < 0 and (floor := value.floor if value.least is None else value.least) is not None:
        return max(delta, min(0, floor - holder[value]))
    if delta > 0 and value.cap is not None and not value.surplus:
        return min(delta, max(0, value.cap - holder[value]))
    return delta


def adjust(step: Step, holder: Holder, changes: Mapping[str, int], why: str) -> None:
    """Change values, each stopping at its floor or cap."""
    for name, delta in changes.items():
        value = step.state.declared[name]
        change(step, holder, value, within_range(holder, value, delta), why)


def earn(step: Step, warband: Warband, amount: int, why: str) -> None:
    if purse := step.state.declared.get(step.state.rulebook.purse):
        change(step, warband, purse, amount, why)


def pay(step: Step, warband: Warband, amount: int, what: str) -> None:
    """Spend from the purse, if the game has one. Overspending is a breach."""
    purse = step.state.declared.get(step.state.rulebook.purse)
    if purse and amount > max(warband[purse], 0):
        price = money(step.state, amount)
        text = f"{warband.name} cannot afford {what}: it costs {price} and they have {warband[purse]}."
        step.breach(f"bound:{purse.name}", warband, text)
    earn(step, warband, -amount, f"paid for {what}")


def tally(step: Step, holder: Holder, name: str, delta: int = 1, *, passing: bool = False) -> None:
    if delta:
        step.emit(e.Tallied(name, delta, passing, subject=holder.id))


def gain_condition(
    step: Step, holder: Holder, rule: ConditionRule, why: str = "", *, target: str = "", included: Container[str] = ()
) -> None:
    """The condition records what it really took, so that healing gives back only that.

    The values named in `included` were entered with its change already made.
    """
    declared = step.state.declared
    took = {
        name: delta if name in included else within_range(holder, declared[name], delta)
        for name, delta in rule.change.items()
    }
    condition = e.Condition(step.new_id("c"), rule.name, rule.kind, took, permanent=rule.permanent, target=target)
    gained = e.InjurySuffered if rule.kind == "injury" else e.ConditionGained
    step.emit(gained(condition, subject=holder.id, why=why))
    adjust(step, holder, {name: delta for name, delta in took.items() if name not in included}, rule.name)


def remove_condition(step: Step, holder: Holder, condition: e.Condition, why: str, *, in_full: bool = False) -> None:
    """What it took comes back, as far as a floor or cap allows, or else `in_full`, which may be a breach."""
    step.emit(e.ConditionRemoved(condition.id, condition.name, subject=holder.id, why=why))
    for name, delta in condition.change.items():
        if value := step.state.declared.get(name):  # a correction can take a club's value out of the rules
            back = -delta if in_full else within_range(holder, value, -delta)
            change(step, holder, value, back, f"rid of {condition.name}")


def lose_condition(step: Step, holder: Holder, name: str, why: str) -> None:
    """Each of that name, if it has any."""
    for condition in (held for held in holder.conditions if held.name == name):
        remove_condition(step, holder, condition, why)


def apply_row(step: Step, holder: Holder, row: Row, *, target: str = "") -> None:
    """A row's plain part: its condition and its changes. Its `then` is the game's to follow."""
    if row.gives:
        gain_condition(step, holder, condition_of(row), target=target)
    else:
        adjust(step, holder, row.change, row.name)


Procedure = Callable[[Step, Unit, Row], None]


class RowRules(NamedTuple):
    """What a rolled row does to a unit: its plain part, unless it repeats a permanent one, and then its procedure."""

    procedures: Mapping[str, Procedure]  # by a row's `then`
    again: str = "{unit} has {condition} already."
    plain: Procedure = apply_row
    always: Procedure | None = None  # between the two, repeat or not
    voids: bool = False  # a repeat sets the procedure aside too, and only a condition of the row's kind makes one

    def repeats(self, holder: Holder, row: Row) -> bool:
        kinds = [held.kind for held in holder.conditions if held.name == row.condition_name]
        return row.permanent and (row.gives in kinds if self.voids else bool(kinds))

    def follow(self, step: Step, unit: Unit, row: Row) -> None:
        if not self.repeats(unit, row):
            self.plain(step, unit, row)
        else:
            no_effect(step, unit, self.again.format(unit=unit.name, condition=row.condition_name))
            if self.voids:
                return
        for procedure in filter(None, (self.always, self.procedures.get(row.then))):
            procedure(step, unit, row)


def still_playing(holder: Holder) -> None:
    if holder.gone:
        raise Refusal(f"{holder.name} {'is' if isinstance(holder, Unit) else 'are'} {holder.status}.")


def no_effect(step: Step, holder: Holder, why: str) -> None:
    step.emit(e.NothingChanged(subject=holder.id, why=why))


def kill(step: Step, unit: Unit, why: str) -> None:
    """What becomes of its gear, and who leads next, is the game's to say."""
    step.emit(e.UnitDied(subject=unit.id, why=why))


def rest(step: Step, unit: Unit, why: str) -> None:
    if unit.status == "ready":
        step.emit(e.UnitRested(subject=unit.id, why=why))


def rest_for(step: Step, unit: Unit, battles: int, why: str) -> None:
    """On top of those that it has to miss already, or fewer than those."""
    if battles := max(battles, -unit.misses):
        step.emit(e.UnitRested(battles, subject=unit.id, why=why))


def capture(step: Step, unit: Unit, by: str, why: str = "") -> None:
    step.emit(e.UnitCaptured(by, subject=unit.id, why=why))


def hold(step: Step, unit: Unit, captor: str) -> None:
    """Capture, and ask for terms. A warband that is gone holds nobody."""
    if step.state.warbands[captor].status == "active":
        capture(step, unit, captor)
        step.open(RANSOM, unit)


def release(step: Step, unit: Unit, why: str) -> None:
    step.emit(e.UnitReleased(subject=unit.id, why=why))


def buy_back(step: Step, unit: Unit, amount: int) -> None:
    """Pay a ransom to the captor, and come home."""
    pay(step, step.state.warband_of(unit), amount, f"{unit.name}'s ransom")
    earn(step, step.state.warbands[unit.held_by], amount, f"ransom for {unit.name}")
    release(step, unit, "ransomed")


def held_from(captor: Warband, warband: Warband) -> list[Option]:
    """The terms on which the warband could give the captor one of its own back."""
    held = (unit for unit in captor.units if unit.held_by == warband.id)
    return [option_for(unit, EXCHANGE, f"{unit.name} goes home too") for unit in held]


def exchange(step: Step, unit: Unit, terms: str) -> Unit:
    """Both come home. Gives the other."""
    other = step.state.units[terms.removeprefix(EXCHANGE)]
    release(step, unit, f"exchanged for {other.name}")
    release(step, other, f"exchanged for {unit.name}")
    return other


def close_ransom(step: Step, unit: Unit) -> list[e.Task]:
    """The unit is no captive any more, so nobody is asked for terms. Gives the questions that it had."""
    asked = step.state.warband_of(unit).tasks_for(RANSOM, unit)
    for task in asked:
        if task.id != step.task.id:
            step.close(task)
    return asked


def make_leader(step: Step, unit: Unit) -> None:
    """Where the leader has a role of its own, the unit takes it."""
    role = step.state.rulebook.leading
    if role and unit.role != role.shown:
        step.emit(e.UnitChanged(role=role.shown, subject=unit.id, why="took the lead"))
    step.emit(e.LeaderChosen(subject=unit.id))


def elect_leader(step: Step, candidates: Iterable[Unit]) -> None:
    """The step that fills a vacant lead, if anybody can."""
    warband, words = step.warband, step.state.rulebook.words
    prompt = f"{warband.name} need a new {words.leader}. Who takes over?"
    if not warband.leader and (chosen := step.choose_unit(prompt, candidates)):
        make_leader(step, chosen)


def call_election(step: Step, warband: Warband, phase: int | None = None) -> None:
    """Open the `leader` task if the lead is vacant and nobody has asked yet."""
    if not warband.leader and not warband.tasks_for(LEADER):
        step.open(LEADER, warband, phase)


def close_warband(step: Step, warband: Warband, event: e.WarbandStatusChanged) -> None:
    """Its questions close, and the captives and assets that it holds go free."""
    step.emit(event)
    for task in warband.tasks:
        if task is not getattr(step, "task", None):
            step.close(task)
    for unit in step.state.captives():
        if unit.held_by == warband.id:
            release(step, unit, f"{warband.name} {event.status}")
    for asset in step.state.assets_of(warband):
        step.emit(e.AssetLost(asset.name, subject=warband.id, why=event.status))


def take_asset(step: Step, warband: Warband, name: str, why: str) -> None:
    """From whoever holds it."""
    if (holder := step.state.assets.get(name)) != warband.id:
        if holder:
            step.emit(e.AssetLost(name, subject=holder, why=why))
        step.emit(e.AssetTaken(name, subject=warband.id, why=why))


def take_figures(step: Step, holder: Holder, figures: Mapping[str, int]) -> None:
    """Add to what is known of a warband or unit in this battle."""
    known = step.battle.figures.get(holder.id, {})
    step.emit(e.FiguresTaken(step.battle.id, {**known, **figures}, subject=holder.id))


def gain_item(step: Step, holder: Holder, item: Item, why: str) -> None:
    step.emit(e.ItemGained(replace(item, id=step.new_id("i")), subject=holder.id, why=why))


def lose_item(step: Step, holder: Holder, item: Item, why: str) -> None:
    step.emit(e.ItemLost(item.id, item.name, subject=holder.id, why=why))


def loose_gear(unit: Holder) -> list[Item]:
    return [item for item in unit.items if not item.innate]


def lose_gear(step: Step, unit: Unit, why: str) -> None:
    for item in loose_gear(unit):
        lose_item(step, unit, item, why)


def stash_gear(step: Step, unit: Unit, why: str) -> None:
    for item in loose_gear(unit):
        step.emit(e.ItemMoved(item.id, item.name, unit.warband, subject=unit.id, why=why))
        stash_copies(step, unit, item, unit.count - 1, why)


def stash_copies(step: Step, group: Unit, item: Item, count: int, why: str) -> None:
    """A group lists an item once, and has one for each model."""
    for _ in range(count):
        gain_item(step, step.state.warband_of(group), item, why)


def resize(step: Step, group: Unit, models: int, why: str) -> None:
    """By so many models. One that is left with none dies as the act ends."""
    step.emit(e.ValueChanged(MODELS.name, group.count + models - group[MODELS], subject=group.id, why=why))
