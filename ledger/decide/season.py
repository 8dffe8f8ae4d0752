"""Acts of the whole season: a round's draw, the finish, and what is carried over from the season before."""

from collections.abc import Iterator

from ledger import commands as c
from ledger import events as e
from ledger.errors import Refusal, Remedy
from ledger.game import GameStep
from ledger.log import Timeline, Waiver, open_disputes
from ledger.rules.wording import in_words, to_answer
from ledger.state import State
from ledger.words.text import listing

MOST_DRAWN = 128  # warbands; the time of a matching grows with the cube


def must_be_open(state: State) -> None:
    if state.finished:
        raise Refusal("The season is finished, so nothing more is drawn or fought.", Remedy("unfinish", state.finished))


def pair(step: GameStep, command: c.Pair) -> None:
    step.emit(e.RoundDrawn(command.round, command.drawn))
    sides = (step.state.warbands[id] for table in command.drawn for id in table.sides if table.sides[1:])
    if busy := [side.name for side in sides if side.tasks]:
        postgame = step.state.rulebook.words.postgame
        step.warnings.append(f"The {postgame} of {listing(busy)} is open. They must finish it before they fight.")


def loose_ends(timeline: Timeline, state: State) -> Iterator[str]:
    """What stands in the way of the finish."""
    for warband in state.warbands.values():
        if warband.tasks:
            yield f"{warband.name} have not answered {to_answer(state, warband.ready_tasks())[0]}."
    yield from (f"{battle.id} is mustered, and not reported." for battle in state.battles.values() if not battle.report)
    yield from (f"There is a dispute over {in_words(state, ref)}." for ref in open_disputes(timeline))


def finish(step: GameStep, command: c.Finish) -> None:
    """It goes by what was open when it was given, so that a correction which opens a question is no conflict."""
    if step.state.finished:
        raise Refusal("The season is finished already.", Remedy("unfinish", step.state.finished))
    step.breaches += (Waiver(f"open:{number}", "", text) for number, text in enumerate(command.open))
    step.remedies += [Remedy("pending")] if command.open else []
    step.emit(e.SeasonFinished(step.act))


def carry(step: GameStep, command: c.Carry) -> None:
    for event in command.events:
        step.emit(event)
