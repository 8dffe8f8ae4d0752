"""Steps 2, 4 and 5: the tables that a fighter or Companion rolls on, what their rows do, and who leads afterwards."""

from msgspec.structs import replace

from ledger import effects
from ledger.games.noctvale import book, experience, feats
from ledger.games.noctvale.lists import creed_of
from ledger.rulebook import Row, Value
from ledger.rules.dice import Dice
from ledger.rules.questions import Option
from ledger.rules.tables import row_for, span
from ledger.state import State, Unit
from ledger.step import Step
from ledger.words.text import signed

_CHOICES = ("scar", "doom-choice", "hardened")


def casualty(step: Step) -> None:
    state, unit = step.state, step.unit
    if not book.is_fighter(unit):
        return
    prompt, dice, bonus = f"{unit.name} went out of action. Roll on the Casualty Table.", None, 0
    if more := sum(gift.casualty_dice for gift in feats.gifts(state, unit)):
        dice = Dice(1 + more, 6, keep=1, each=True)
        prompt += f" A feat makes it {dice}, and the highest counts."
    if (creed := creed_of(state, unit)) and creed.tradition.casualty and creed.tradition.touches(unit.role, unit.tags):
        bonus = creed.tradition.casualty
        prompt += f" The ledger applies the {signed(bonus)} of the {creed.names[1]}."
    roll_for(step, "casualty", prompt, dice, bonus)


def recovery(step: Step) -> None:
    roll_for(step, "recovery", f"The Companion {step.unit.name} went out of action. Roll for its recovery.")


def doom(step: Step) -> None:
    if book.is_fighter(step.unit):
        cause = "has met with a Mishap" if step.phase == book.SURVIVAL else "is grievously hurt"
        roll_for(step, "doom", f"{step.unit.name} {cause}. Roll on the Doom Table.")


def leader(step: Step) -> None:
    effects.elect_leader(step, book.fighters(step.warband.units))


def roll_for(step: Step, table: str, prompt: str, dice: Dice | None = None, bonus: int = 0) -> None:
    row = step.roll_on(table, prompt, dice=dice, bonus=bonus)
    if row.then in _CHOICES:
        step.open(row.then, step.unit, about=table, amount=span(row.roll)[0])
    else:
        RESULTS.follow(step, step.unit, row)


def row_rolled(step: Step) -> Row:
    """The row that a follow-up comes from. Its task holds the table and the roll."""
    return row_for(step.state.tables[step.task.about], step.task.amount)


def _experience(step: Step, unit: Unit, row: Row) -> None:
    experience.from_table(step, unit, row.change.get(book.XP.name, 0), row.name)


def _mark(step: Step, unit: Unit, row: Row) -> None:
    """The row's condition, and its changes to attributes."""
    touched = [value for name, value in book.ATTRIBUTES.items() if row.change.get(name)]
    shifts = {value.name: _shift(step.state, unit, value, row.change[value.name]) for value in touched}
    effects.apply_row(step, unit, replace(row, change=shifts))
    for value in touched:
        if not shifts[value.name]:
            effects.no_effect(step, unit, f"{unit.name}'s {value.label} is at its limit, and stays at {unit[value]}.")


def _shift(state: State, unit: Unit, value: Value, delta: int) -> int:
    """As much of a change as the floor, and the limit on raises, let through."""
    return min(effects.within_range(unit, value, delta), max(0, state.number(book.MAX_ATTRIBUTE) - unit[value]))


def attribute_choice(step: Step) -> None:
    state, unit, row = step.state, step.unit, row_rolled(step)
    values = [book.ATTRIBUTES[name] for name in row.options or book.ATTRIBUTES if name in book.ATTRIBUTES]
    if step.task.slot == "scar":
        values = [value for value in values if value.name in unit.values and _shift(state, unit, value, row.amount)]
    options = [Option(value.name, value.name, _outlook(state, unit, value, row.amount)) for value in values]
    prompt = f"{row.name}: which of {unit.name}'s attributes takes the {signed(row.amount)}?"
    changes = dict(row.change)
    rule = "No attribute goes below 1." if step.task.slot == "scar" else ""
    if row.amount and (choice := step.choose(prompt, options, rule=rule)):
        changes[choice] = changes.get(choice, 0) + row.amount
    RESULTS.follow(step, unit, replace(row, change=changes))


def _outlook(state: State, unit: Unit, value: Value, delta: int) -> str:
    if value.name not in unit.values:
        return ""
    now, shift = unit[value], _shift(state, unit, value, delta)
    return f"{value.label} {now} → {now + shift}" if shift else f"{value.label} stays at {now}"


def _slay(step: Step, unit: Unit, row: Row) -> None:
    effects.kill(step, unit, row.name)
    effects.lose_gear(step, unit, "lost with the slain")
    if unit.role == "leader":
        effects.call_election(step, step.state.warband_of(unit))


def _to_doom(step: Step, unit: Unit, row: Row) -> None:
    """Grievous waits for step 5. Whatever comes after that step rolls at once."""
    step.open("doom", unit, max(step.phase, book.DOOM))


_FOLLOW_UPS: dict[str, effects.Procedure] = {
    "dies": _slay,
    "rests": lambda step, unit, row: effects.rest(step, unit, row.name),
    "doom": _to_doom,
}
PROCEDURES = (*_FOLLOW_UPS, *_CHOICES)
RESULTS = effects.RowRules(_FOLLOW_UPS, "{unit} has {condition} already, and it does not stack.", _mark, _experience)
