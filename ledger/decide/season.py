"""Acts of the whole season: a round's draw, the finish, and what is carried over from the season before."""

from collections.abc import Iterator

from ledger import commands as c
from ledger import events as e
from ledger.errors import Caution, Refusal, Remedy
from ledger.game import GameStep
from ledger.log import Timeline, Waiver, open_disputes
from ledger.rules.schedule import Schedule
from ledger.rules.wording import in_words, to_answer
from ledger.state import State, Warband
from ledger.words.text import listing

MOST_DRAWN = 128  # warbands; the time of a matching grows with the cube


def must_be_open(state: State) -> None:
    if state.finished:
        raise Refusal("The season is finished, so nothing more is drawn or fought.", Remedy("unfinish", state.finished))


def pair(step: GameStep, command: c.Pair) -> None:
    step.emit(e.RoundDrawn(command.round, command.drawn))
    schedule = Schedule(step.state)
    tables = filter(schedule.to_play, schedule.tables(command.round))
    sides = (step.state.warbands[id] for table in tables for id in table.sides)
    if busy := [side.name for side in sides if side.tasks]:
        postgame = step.state.rulebook.words.postgame
        step.warnings.append(f"The {postgame} of {listing(busy)} is open. They must finish it before they fight.")


def loose_ends(timeline: Timeline, state: State) -> Iterator[str]:
    """What stands in the way of the finish."""
    for warband in state.warbands.values():
        if warband.tasks:
            yield f"There is no answer yet to {to_answer(state, warband.ready_tasks())[0]}."
    yield from (f"{battle.id} is mustered, and not reported." for battle in state.battles.values() if not battle.report)
    yield from (f"There is a dispute over {in_words(state, ref)}." for ref in open_disputes(timeline))


def unplayed(state: State) -> Iterator[str]:
    for table in Schedule(state).open_tables():
        yield f"{listing(map(state.name_of, table.sides))} have not played their table of round {table.round}."


def warn_of_round(step: GameStep, report: e.Report) -> None:
    """Where the club draws its rounds, one that is left out or mistyped throws off the recaps and the next draw."""
    if not step.state.draws:
        return
    if report.round is None:
        text = f"{report.battle} is at no table and gives no round, so no round's recap tells of it."
        step.warnings.append(Caution(text, Remedy("round", report.battle)))
    elif report.round > (following := Schedule(step.state).next_round()):
        text = f"{report.battle} gives round {report.round}, although the next would be {following}."
        step.warnings.append(Caution(text, Remedy("round", report.battle)))


def warn_of_empty_seat(step: GameStep, leaver: Warband) -> None:
    schedule = Schedule(step.state)
    for table in filter(schedule.to_play, schedule.tables(schedule.tonight() or 0)):
        if leaver.id in table.sides:
            text = f"{leaver.name} leave table {table.number} of round {table.round} unplayed."
            step.warnings.append(Caution(text, Remedy("redraw")))


def finish(step: GameStep, command: c.Finish) -> None:
    """It goes by what was open when it was given, so that a correction which opens a question is no conflict."""
    if step.state.finished:
        raise Refusal("The season is finished already.", Remedy("unfinish", step.state.finished))
    step.breaches += (Waiver(f"open:{number}", "", text) for number, text in enumerate(command.open))
    step.remedies += [Remedy("pending")] if command.open else []
    step.warnings += unplayed(step.state)
    step.emit(e.SeasonFinished(step.act))


def carry(step: GameStep, command: c.Carry) -> None:
    for event in command.events:
        step.emit(event)
