"""Step 1, where it differs from edition 0.5: thefts, Nine Lives, and injuries from the later steps."""

from ledger import effects
from ledger.events import InjurySuffered, ItemMoved
from ledger.games.wyrdcry import book as older
from ledger.games.wyrdcry import injuries
from ledger.games.wyrdcry.one import book, factions, items
from ledger.games.wyrdcry.one.levels import gain_level
from ledger.rulebook import Row
from ledger.rules.questions import Option
from ledger.rules.tables import row_for
from ledger.state import Unit
from ledger.step import Rolled, Step

SHARD = injuries.Pledge("shard", book.SHARDS, "hand over 1 shard", "handed over")
_NINE_LIVES_ON = (11, 12)


def stolen(step: Step) -> None:
    unit = step.unit
    if not (carried := items.magic(unit)):
        return
    row = step.roll_on("stolen", f"{unit.name} fell with the {carried[0].name}. Roll to see whether it is stolen.")
    effects.apply_row(step, unit, row)
    first_enemy = step.battle.enemies(step.warband.id)[0].warband
    thieves = injuries.felled_by(step, unit) or step.state.warbands[first_enemy]
    for item in carried if row.then == "stolen" else ():
        step.emit(ItemMoved(item.id, item.name, thieves.id, subject=unit.id, why=row.name))


def injury(step: Step) -> None:
    """The task is `about` the kind of injury, if it is an encounter's. One with an amount is the second roll."""
    unit, table = step.unit, injuries.table_for(step.unit)
    if factions.is_a(step.state, unit, "vampire"):
        return effects.no_effect(step, unit, f"{unit.name} is a Vampire, and makes no injury roll.")
    cause = "was hurt while exploring" if step.task.about else "was taken out of action"
    rolled = step.look_up(
        table, f"{unit.name} {cause}. Roll {'again ' * step.task.amount}for the {unit.role}'s injury."
    )
    if rolled.total in _NINE_LIVES_ON and unit.has("Nine Lives") and not step.task.amount:
        return step.open("reroll", unit, about=step.task.about, amount=rolled.total)
    return _suffer(step, unit, rolled)


def reroll(step: Step) -> None:
    unit, total = step.unit, step.task.amount
    row = row_for(step.state.tables["hero_injury"], total)
    options = [Option("yes", "yes", "the second roll stands"), Option("no", "no", row.name)]
    if step.choose(f"{unit.name} has Nine Lives. Roll again, in place of {row.name}?", options) == "yes":
        step.open("injury", unit, about=step.task.about, amount=1)
    else:
        _suffer(step, unit, Rolled(row, total))


def _suffer(step: Step, unit: Unit, rolled: Rolled) -> None:
    row = step.follow(injuries.table_for(unit), rolled)
    rules = _INJURIES._replace(procedures=PROCEDURES | _INSTEAD.get(step.task.about, {}))
    injuries.suffer(step, unit, row, rules)
    if any(change < 0 for change in row.change.values()) and unit.living:
        harmed(step, unit)


def harmed(step: Step, unit: Unit) -> None:
    injured = any(isinstance(event, InjurySuffered) and event.subject == unit.id for event in step.events)
    if unit.values.get(book.HEALTH.name) == 0:
        injuries.dies(step, unit, "no Health left")
    elif injured and len(injuries.lasting(unit)) > step.state.number(older.MAX_INJURIES):
        injuries.dies(step, unit, "one permanent injury too many")


def _spared(step: Step, unit: Unit, row: Row) -> None:
    effects.no_effect(step, unit, f"{unit.name} is not {row.name.lower()}, since this is no battle.")


PROCEDURES: dict[str, effects.Procedure] = {
    **{name: injuries.PROCEDURES[name] for name in ("dies", "rests", "robbed", "captured")},
    "surgeon": lambda step, unit, row: step.open("surgeon", unit, about=row.name),
    "level": lambda step, unit, row: gain_level(step, unit, row.name),
}
_INJURIES = injuries.INJURIES._replace(again="{unit} has {condition} already, so nothing changes.")
_INSTEAD: dict[str, dict[str, effects.Procedure]] = {
    "mishap": {"robbed": _spared, "captured": _spared},
    "entombed": {"captured": lambda step, unit, row: injuries.dies(step, unit, "shut in the tomb")},
}
KINDS_OF_INJURY = ("injury", *_INSTEAD)
