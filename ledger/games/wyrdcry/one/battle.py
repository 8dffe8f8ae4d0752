"""What the steps of an aftermath ask about its battle."""

from ledger import effects
from ledger.facts import facts_of
from ledger.games.wyrdcry.one import book
from ledger.games.wyrdcry.renown import learns
from ledger.state import Holder, Unit
from ledger.step import Step

UNDERDOG, MARKED, IN_PARTY = "underdog", "marked", "in the party"


def reported(step: Step) -> book.SideFacts:
    return facts_of(step.battle.side(step.warband.id), book.SideFacts)


def rollers(step: Step) -> list[Unit]:
    """The living who fought, other than beasts and thralls."""
    fought = step.battle.side(step.warband.id).fought
    return [unit for unit in step.warband.units if unit.id in fought and learns(unit)]


def standing(step: Step) -> list[Unit]:
    """The rollers who were not taken out of action."""
    fallen = reported(step).out_of_action
    return [unit for unit in rollers(step) if unit.id not in fallen]


def party(step: Step) -> list[Unit]:
    return [unit for unit in step.warband.units if noted(step, unit, IN_PARTY)]


def note(step: Step, holder: Holder, fact: str) -> None:
    """It lasts for this aftermath."""
    effects.take_figures(step, holder, {fact: 1})


def noted(step: Step, holder: Holder, fact: str) -> bool:
    return fact in step.battle.figures.get(holder.id, {})
