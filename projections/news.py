"""What entries did, as the pages tell it."""

from datetime import datetime
from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.log import Entry, Timeline, only_appends
from ledger.state import State, Warband
from projections.events import correction_text
from projections.narrator import Narrator, values_before


class Told(NamedTuple):
    number: int
    actor: str
    at: datetime
    lines: list[str]
    roll: e.DiceRolled | None = None  # that the entry began with
    meaning: str = ""  # what its row of the table says


def told(narrator: Narrator, entry: Entry, *, running: bool = False) -> Told:
    """`running` tells each change as from and to, which holds only for an entry that is in force."""
    timeline = narrator.timeline
    if text := correction_text(narrator, entry):
        return Told(entry.number, entry.actor, entry.at, [text])
    before = values_before(timeline, entry.acts[0]) if running else None
    events = [event for act in entry.acts for event in act.events]
    lines = [*narrator.tell(events, before), *(f"Waived: {w.text}" for act in entry.acts for w in act.waivers)]
    roll = events[0] if events and isinstance(events[0], e.DiceRolled) else None
    rows = timeline.state.tables[roll.table].rows if roll and roll.table else ()
    meaning = next((row.text for row in rows if roll and row.name == roll.row), "")
    return Told(entry.number, entry.actor, entry.at, lines, roll, meaning)


def in_force(timeline: Timeline, entry: Entry) -> bool:
    """Whether an ordinary entry's acts all stand as it wrote them."""
    standing = 0
    for act in reversed(timeline.acts) if only_appends(entry) else ():
        if act.place[0] < entry.number:
            break
        standing += act.entry == entry.number
    return 0 < standing == len(entry.acts)


def warbands_asked(state: State, entry: Entry) -> list[str]:
    """Those whose questions the entry may have changed."""
    if not only_appends(entry):
        return list(state.warbands)
    ids = [event.subject for act in entry.acts for event in act.events if event.subject]
    ids += [event.task.warband for act in entry.acts for event in act.events if isinstance(event, e.TaskOpened)]
    ids += [state.asked[act.ref].warband for act in entry.acts if isinstance(act.input, c.Answer)]
    ids += [id for act in entry.acts if isinstance(act.input, c.Muster) for id in act.input.sides]
    ids += [side.warband for act in entry.acts if isinstance(act.input, c.Fight) for side in act.input.report.sides]
    return list(dict.fromkeys(state.warband_of(state.holders[id]).id for id in ids))


def postgame_summary(timeline: Timeline, warband: Warband) -> list[str]:
    """What its latest post-game came to."""
    steps = [act for act in timeline.since(warband.battles[-1]) if act.origin == warband.battles[-1]]
    own = {warband.id, *(unit.id for unit in timeline.state.units.values() if unit.warband == warband.id)}
    events = (event for act in steps for event in act.events if event.subject in own)
    unsaid = (e.DiceRolled, e.ChoiceMade, e.ReportConfirmed)
    return list(Narrator(timeline).tell(event for event in events if not isinstance(event, unsaid)))


def raised_by(entry: Entry) -> set[str]:
    """The questions that follow from it, other than those that a report opens."""
    events = (event for act in entry.acts if not isinstance(act.input, c.Fight) for event in act.events)
    return {event.task.id for event in events if isinstance(event, e.TaskOpened)}
