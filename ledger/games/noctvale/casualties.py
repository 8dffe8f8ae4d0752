"""Steps 2, 4 and 5: the Casualty Table, Companion Recovery and the Doom Table, and who leads afterwards."""

from ledger import effects
from ledger.games.noctvale import book
from ledger.games.noctvale.results import roll_for
from ledger.step import Step


def casualty(step: Step) -> None:
    if book.is_fighter(step.unit):
        roll_for(step, "casualty", f"{step.unit.name} went out of action. Roll on the Casualty Table.")


def recovery(step: Step) -> None:
    roll_for(step, "recovery", f"The Companion {step.unit.name} went out of action. Roll for its recovery.")


def doom(step: Step) -> None:
    if book.is_fighter(step.unit):
        cause = "has met with a Mishap" if step.phase == book.SURVIVAL else "is grievously hurt"
        roll_for(step, "doom", f"{step.unit.name} {cause}. Roll on the Doom Table.")


def leader(step: Step) -> None:
    effects.elect_leader(step, book.fighters(step.warband.units))
