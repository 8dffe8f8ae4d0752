"""Step 5: improvement attempts, and the limits on every gain."""

from collections.abc import Iterable, Mapping

from ledger import effects
from ledger.errors import Refusal
from ledger.events import ValueChanged
from ledger.game import Action
from ledger.games.blightmeer import book
from ledger.rulebook import ConditionRule, Row, Value
from ledger.rules.dice import D20, MOST_DICE, Dice
from ledger.rules.questions import Option
from ledger.rules.tables import row_for
from ledger.state import State, Unit
from ledger.step import Rolled, Step
from ledger.words import ids
from ledger.words.text import counted, folded, joined

_LIST = ids.Packing(",")  # the targets or the faces that a task offers
# By the `about` of an `improve` task.
_OCCASIONS = {
    "": "makes this battle's improvement attempt",
    "scar": "has earned an improvement attempt by the scar",
    "pit": "has earned an improvement attempt in the pit",
    "advance": "has paid for an improvement attempt",
    "again": "could not take that result, and rolls the improvement attempt again",
}


def _better(value: Value) -> int:
    return -1 if value.lower_is_better else 1


def room(state: State, unit: Unit, name: str, delta: int = 0) -> int:
    """As much of a change, by default one better, as the limits of improvement allow."""
    value = state.declared[name]
    delta = delta or _better(value)
    limit = book.BEST_TARGET if value.lower_is_better else book.MAXIMA.get(name)
    if name in unit.lacks:
        return 0
    if not limit or (name not in unit.values and value not in book.BONUSES) or delta * _better(value) < 0:
        return effects.within_range(unit, value, delta)
    left = (state.number(limit) - unit[value]) * _better(value)
    return _better(value) * min(abs(delta), max(left, 0))


def gain(step: Step, unit: Unit, name: str, why: str, delta: int = 0) -> None:
    value = step.state.declared[name]
    if not (delta := room(step.state, unit, name, delta)):
        effects.no_effect(step, unit, f"{unit.name}'s {value.label} cannot improve any further.")
    elif name in unit.values or value in book.BONUSES:  # a bonus that nobody entered is 0, as on the unit's weapons
        step.emit(ValueChanged(name, delta, subject=unit.id, why=why))
    else:
        effects.no_effect(step, unit, f"{unit.name}'s {value.label} changes by {delta:+d}, but was never entered.")


def improvable(state: State, unit: Unit, names: Iterable[str]) -> list[Option]:
    gains = {name: room(state, unit, name) for name in names}
    return [
        Option(name, name, f"{unit.values[name]} → {unit.values[name] + delta}" if name in unit.values else "")
        for name, delta in gains.items()
        if delta
    ]


def can_learn(state: State, unit: Unit) -> bool:
    """A skill that is still to be named counts, so that two open questions cannot pass the limit together."""
    if state.flag(book.BEAST_HEROES) and unit.tagged(*book.BEASTS):
        return False
    unnamed = len(state.warband_of(unit).tasks_for("skill", unit))
    return sum(held.kind == book.SKILL for held in unit.conditions) + unnamed < state.number(book.MAX_SKILLS)


def _at_its_limit(state: State, unit: Unit, row: Row) -> bool:
    if row.then == "skill":
        return not can_learn(state, unit)
    if row.then == "check":
        return not improvable(state, unit, row.options)
    if row.gives:
        return ATTEMPTS.repeats(unit, row)
    return bool(row.change) and not any(room(state, unit, *change) for change in row.change.items() if change[1])


def _has_peaked(state: State, unit: Unit) -> bool:
    return all(_at_its_limit(state, unit, row) for row in state.tables["improvement"].rows)


def improve(step: Step, *, picking: bool = False) -> None:
    """Of several dice the highest counts, unless the player is `picking`."""
    state, unit, task = step.state, step.unit, step.task
    if unit.role != "hero" and not task.about:
        return
    if _has_peaked(state, unit):
        effects.no_effect(step, unit, f"{unit.name} has nothing left to improve.")
        return
    count, prompt = min(task.amount, MOST_DICE), f"{unit.name} {_OCCASIONS[task.about]}."
    if count < 2:
        _settle(step, step.roll_on("improvement", prompt, dice=D20))
    elif picking:
        faces = step.roll(Dice(count, 20, each=True), f"{prompt} The player then picks a face.", "Improvement").faces
        step.open("improve-pick", unit, about=_LIST.pack(*map(str, dict.fromkeys(faces))), amount=task.amount)
    else:
        _settle(step, step.roll_on("improvement", f"{prompt} The highest face counts.", dice=Dice(count, 20, keep=1)))


def pick(step: Step) -> None:
    state, unit = step.state, step.unit
    rows = {face: row_for(state.tables["improvement"], int(face)) for face in _LIST.unpack(step.task.about)}
    options = (
        Option(face, face, joined(row.name, "at its limit, so rolled again" * _at_its_limit(state, unit, row)))
        for face, row in rows.items()
    )
    face = step.choose(f"Which face does {unit.name} use for the improvement attempt?", options)
    _settle(step, step.follow("improvement", Rolled(rows[face], int(face))))


def _settle(step: Step, row: Row) -> None:
    if _at_its_limit(step.state, step.unit, row):
        _roll_again(step, row.name)
    else:
        ATTEMPTS.follow(step, step.unit, row)


def _take(step: Step, unit: Unit, row: Row) -> None:
    if row.gives:
        effects.apply_row(step, unit, row)
    else:
        for name in filter(row.change.get, row.change):
            gain(step, unit, name, "improvement", row.change[name])


def _try(step: Step, unit: Unit, row: Row) -> None:
    slot = "improve-choice" if len(row.options) > 1 else "improve-check"
    step.open(slot, unit, about=_LIST.pack(*row.options), amount=step.task.amount)


ATTEMPTS = effects.RowRules({"skill": lambda step, unit, _: step.open("skill", unit), "check": _try}, plain=_take)


def _roll_again(step: Step, result: str) -> None:
    effects.no_effect(step, step.unit, f"{result} is at its limit for {step.unit.name}, who rolls again.")
    step.open("improve", step.unit, about="again", amount=step.task.amount)


def choice(step: Step) -> None:
    unit = step.unit
    options = improvable(step.state, unit, _LIST.unpack(step.task.about))
    if name := step.choose(f"Which does {unit.name} try to improve? A worse number improves more easily.", options):
        step.open("improve-check", unit, about=name, amount=step.task.amount)
    else:
        _roll_again(step, "That result")


def check(step: Step) -> None:
    unit, value = step.unit, step.state.declared[step.task.about]
    if not room(step.state, unit, value.name):
        _roll_again(step, value.label)
        return
    number = unit.values.get(value.name)
    needed = f"{'its own number' if number is None else number} or under"
    prompt = f"{unit.name}'s {value.label} improves on a d20 of {needed}. Gear does not count."
    face = step.roll(D20, prompt, f"{value.label} check, {needed}").total
    if number is None:
        effects.no_effect(step, unit, f"{unit.name}'s {value.label} was never entered: compare the roll on paper.")
    elif face <= number:
        gain(step, unit, value.name, "improvement")
    else:
        effects.no_effect(step, unit, f"{unit.name}'s {value.label} stays at {number}.")


def skill(step: Step) -> None:
    unit = step.unit
    name = step.choose(f"{unit.name} learns a skill or spell. What is it called?", text="")
    if any(folded(scar.name) == folded(name) for scar in (book.BLIGHTED, book.DEATHTOUCHED)):
        raise Refusal(f"{name} is a scar, and cannot be the name of a skill.")
    if any(folded(held.name) == folded(name) for held in unit.conditions):
        step.breach("skill", unit, f"{unit.name} has {name} already. Name another skill.")
    effects.gain_condition(step, unit, ConditionRule(name, book.SKILL), step.task.about or "improvement")


def buy_attempt(step: Step, unit: Unit, _: Mapping[str, str]) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    if unit.role != "hero":
        step.breach("advance", unit, f"{unit.name} is a henchman, and only heroes improve.")
    elif unit.tally("advances") >= (most := state.number(book.MAX_ADVANCES)):
        step.breach("advance", unit, f"{unit.name} can buy {counted(most, 'attempt')} at most before the next battle.")
    elif _has_peaked(state, unit):
        step.breach("advance", unit, f"{unit.name} has nothing left to improve.")
    effects.pay(step, warband, state.number(book.ADVANCE_COST), f"{unit.name}'s improvement attempt")
    effects.tally(step, unit, "advances", passing=True)
    step.open("improve", unit, about="advance")


ADVANCE = Action(
    "advance", "Buy an advance", "Buy a hero one more improvement attempt.", "unit", buy_attempt, trading=True
)
