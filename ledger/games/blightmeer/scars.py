"""Steps 3 and 4: scars, the pit and the Blight."""

from ledger import effects
from ledger.events import ItemMoved, UnitDismissed
from ledger.games.blightmeer import book, lists
from ledger.rulebook import Row
from ledger.rules.questions import Option
from ledger.state import Unit
from ledger.step import Step
from ledger.words import ids


def scar(step: Step) -> None:
    unit = step.unit
    prompt = f"{unit.name} was taken out of action. Roll for the {unit.role}'s scar."
    SCARS.follow(step, unit, step.roll_on(f"{unit.role}_scar", prompt))


def blight(step: Step) -> None:
    unit = step.unit
    if unit.has(book.BLIGHTED.name):
        bonus = step.state.number(book.HERO_BLIGHT_BONUS) if unit.role == "hero" else 0
        prompt = f"{unit.name} is Blighted. Roll to see whether the Blight kills, lingers or passes."
        prompt += f" Give the face alone: the ledger adds a hero's +{bonus}." if bonus else ""
        SCARS.follow(step, unit, step.roll_on("blight", prompt, bonus=bonus))


def _leave(step: Step, unit: Unit, why: str, *, alive: bool = False) -> None:
    warband = step.state.warband_of(unit)
    led = warband.leader == unit.id
    for item in book.marked(step.state, effects.loose_gear(unit), book.ARTIFACT):
        step.emit(ItemMoved(item.id, item.name, warband.id, subject=unit.id, why="an Artifact outlasts its bearer"))
    effects.lose_gear(step, unit, "left in the pit" if alive else "lost with the dead")
    if alive:
        step.emit(UnitDismissed(subject=unit.id, why=why))
    else:
        effects.kill(step, unit, why)
    if led:
        effects.call_election(step, warband)


def _immunity(step: Step, unit: Unit) -> str:
    """The units whose immunity it shares, if any."""
    if unit.tagged("large", "undead"):
        return "large and undead units"
    spreads = any(trait.startswith(lists.SPREAD_BLIGHT) for trait in lists.traits(step.state, unit))
    return "those who spread it" if spreads else ""


def infect(step: Step, unit: Unit, why: str) -> None:
    if unit.has(book.BLIGHTED.name):
        effects.no_effect(step, unit, f"{unit.name} is Blighted already.")
    elif immune := _immunity(step, unit):
        effects.no_effect(step, unit, f"{unit.name} is spared: {immune} never catch the Blight.")
    else:
        effects.gain_condition(step, unit, book.BLIGHTED, why)


def await_blight(step: Step, unit: Unit) -> None:
    """One roll a post-game, however often the unit is cured and infected before it."""
    if unit.has(book.BLIGHTED.name) and ids.question_id(step.origin, unit.id, "blight") not in step.state.asked:
        step.open("blight", unit, book.BLIGHT)


def _blighted(step: Step, unit: Unit, row: Row) -> None:
    if unit.has(book.BLIGHTED.name):
        _leave(step, unit, "Blighted a second time")
    else:
        infect(step, unit, "")
        await_blight(step, unit)


def _deathtouched(step: Step, unit: Unit, row: Row) -> None:
    if unit.has(book.DEATHTOUCHED.name):
        _leave(step, unit, "Deathtouched a second time")
    else:
        effects.gain_condition(step, unit, book.DEATHTOUCHED)


def _succumbs(step: Step, unit: Unit, row: Row) -> None:
    if book.is_hero(unit):
        _deathtouched(step, unit, row)
    else:
        _leave(step, unit, "the Blight")


def _sickens(step: Step, unit: Unit, row: Row) -> None:
    worse = unit.has(book.BLIGHTED.name) or _immunity(step, unit)
    (_succumbs if worse else _blighted)(step, unit, row)


def pit(step: Step) -> None:
    unit, prize = step.unit, step.task.amount
    outcomes = [
        Option("won", "won", f"{prize} gold and an improvement attempt"),
        Option("lost", "lost", f"{unit.name} leaves the warband, and the gear is lost"),
    ]
    prompt = f"{unit.name} is thrown into the pit. Play the fight at the table: how did it end?"
    if step.choose(prompt, outcomes) == "won":
        effects.earn(step, step.state.warband_of(unit), prize, f"{unit.name}'s pit fight")
        step.open("improve", unit, about="pit")
    else:
        _leave(step, unit, "lost in the pit", alive=True)


PROCEDURES: dict[str, effects.Procedure] = {
    "dies": lambda step, unit, row: _leave(step, unit, "the Blight" if step.task.slot == "blight" else "a fatal scar"),
    "blighted": _blighted,
    "deathtouched": _deathtouched,
    "cured": lambda step, unit, row: effects.lose_condition(step, unit, book.BLIGHTED.name, "cured"),
    "robbed": lambda step, unit, row: effects.lose_gear(step, unit, row.name),
    "rests": lambda step, unit, row: effects.rest(step, unit, "a scar"),
    "pit": lambda step, unit, row: step.open("pit", unit, amount=row.amount),
    "attempt": lambda step, unit, row: step.open("improve", unit, about="scar", amount=row.amount),
}
REVISED_PROCEDURES = PROCEDURES | {"sickens": _sickens, "succumbs": _succumbs}
SCARS = effects.RowRules(REVISED_PROCEDURES)
