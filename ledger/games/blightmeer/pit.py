"""The pit of 0.99, which keeps its latest loser until somebody else fights there, or the loser fights again."""

from collections.abc import Mapping

from ledger import effects
from ledger.errors import Refusal
from ledger.events import Side, UnitRestored
from ledger.game import Action
from ledger.games.blightmeer.revised import PIT_FIGHTER, PIT_PRIZE
from ledger.rules.questions import Option
from ledger.rules.tables import row_for
from ledger.state import State, Unit
from ledger.step import Step
from ledger.words.text import joined

_STAY = "pit"  # a unit's tally: 1 on going in, and 1 more for each battle missed
_PAID = "paid"  # the `about` of a fight for freedom


def holds(unit: Unit) -> bool:
    return unit.status == "resting" and unit.tally(_STAY) > 0


def _prisoners(state: State) -> list[Unit]:
    active = (warband for warband in state.warbands.values() if warband.status == "active")
    return [unit for warband in active for unit in warband.units if holds(unit)]


def fight(step: Step) -> None:
    unit, paid, gold = step.unit, step.task.about == _PAID, step.state.number(PIT_PRIZE)
    held = [other for other in _prisoners(step.state) if other is not unit]
    prize = f"{gold} gold and an improvement attempt"
    freed = joined(*(f"{other.name} goes free" for other in held))
    lost = f"{unit.name} goes free with no prize" if paid else f"{unit.name} stays in the pit"
    outcomes = [
        Option("won", "won", joined(prize, freed, between="; ")),
        Option("lost", "lost", joined(lost, freed and f"{freed}, with {prize}", between="; ")),
    ]
    occasion = "fights to leave the pit" if paid else "is thrown into the pit"
    won = step.choose(f"{unit.name} {occasion}. Play the fight at the table: how did it end?", outcomes) == "won"
    for other in held:
        _free(step, other, f"{unit.name} came to the pit")
    for winner in [unit] if won else held:
        effects.earn(step, step.state.warband_of(winner), gold, f"{winner.name}'s pit fight")
        step.open("improve", winner, about="pit")
    if won or paid:
        _free(step, unit, "fought in the pit")
    else:
        _keep(step, unit)


def _keep(step: Step, unit: Unit) -> None:
    if not unit.has(PIT_FIGHTER.name):
        effects.gain_condition(step, unit, PIT_FIGHTER)
    effects.rest(step, unit, "held in the pit")
    effects.tally(step, unit, _STAY, 1 - unit.tally(_STAY))


def _free(step: Step, unit: Unit, why: str) -> None:
    if holds(unit):
        step.emit(UnitRestored(subject=unit.id, why=why))
    effects.tally(step, unit, _STAY, -unit.tally(_STAY))


def missed(step: Step, side: Side) -> None:
    """The battle has ended every rest, so the pit's is renewed. Whoever fought was let out by the organiser."""
    for unit in step.state.warbands[side.warband].units:
        if unit.id in side.fought:
            effects.tally(step, unit, _STAY, -unit.tally(_STAY))
        elif unit.tally(_STAY):
            effects.rest(step, unit, "held in the pit")
            effects.tally(step, unit, _STAY)


def buy_fight(step: Step, unit: Unit, _: Mapping[str, str]) -> None:
    warband = step.state.warband_of(unit)
    if not holds(unit):
        raise Refusal(f"{unit.name} is not held in the pit.")
    if warband.tasks_for("pit", unit):
        raise Refusal(f"{unit.name} has a pit fight to play already.")
    if not (battles := unit.tally(_STAY) - 1):
        step.breach("pit", unit, f"{unit.name} must miss a battle before fighting to leave the pit.")
    effects.pay(step, warband, row_for(step.state.tables["pit_fight"], battles).amount, f"{unit.name}'s pit fight")
    step.open("pit", unit, about=_PAID)


PIT_FIGHT = Action(
    "pit-fight", "Fight to leave the pit", "Buy a hero in the pit a fight for freedom.", "unit", buy_fight, trading=True
)
