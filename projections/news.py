"""What a whole entry did, in words."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Entry, Timeline, only_appends
from ledger.words.text import counted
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
    events = events_of(entry)
    waived = (narrator.waiver(waiver) for act in entry.acts for waiver in act.waivers)
    lines = [*narrator.tell(events, before), *(f"Waived: {text}" for text in waived)]
    roll = events[0] if events and isinstance(events[0], e.DiceRolled) else None
    rows = table.rows if roll and (table := timeline.state.tables.get(roll.table)) else ()
    meaning = next((row.text for row in rows if roll and row.name == roll.row), "")
    return Told(entry.number, entry.actor, entry.at, lines, roll, meaning)


def correction_text(narrator: Narrator, entry: Entry) -> str:
    """What an undo, redo or correction did; nothing for any other entry."""
    timeline, postgame = narrator.timeline, narrator.words.postgame
    if number := entry.undoes or entry.redoes:
        operation = timeline.entry(number)
        why = f" (“{entry.reason}”)" if entry.reason else ""
        if entry.command == "redo" and entry.undoes:
            battle = narrator.origin(operation.about)
            return f"Brought back the {postgame} of {battle}, which entry {number} had undone{why}"
        return f"{'Undid' if entry.undoes else 'Redid'} entry {number}: {gist(narrator, operation)}{why}"
    if not entry.about:
        return ""
    if entry.command == "undo":
        earlier = entry.about.isdecimal() and int(entry.about) < entry.number  # an imported log may say anything
        what = f": {gist(narrator, timeline.entry(int(entry.about)))}" if earlier else ""
        return f"Took back {narrator.about(entry.about)}{what}"
    verbs = {"amend": "Amended", "retract": "Retracted", "reinstate": "Reinstated", "battle": "Entered late"}
    return f"{verbs.get(entry.command, f'Undid the {postgame} of')} {narrator.about(entry.about)}: “{entry.reason}”"


def gist(narrator: Narrator, entry: Entry, most: int = 3) -> str:
    """What any entry did, on one line: its `most` first changes."""
    if text := correction_text(narrator, entry):
        return text
    lines = [line for act in entry.acts for line in narrator.tell(act.events)]
    more = f"; and {counted(len(lines) - most, 'more change')}" if len(lines) > most > 1 else ""
    return "; ".join(lines[:most]) + more or "no roster changed"


def in_force(timeline: Timeline, entry: Entry) -> bool:
    """Whether an ordinary entry's acts all stand as it wrote them."""
    standing = 0
    for act in reversed(timeline.acts) if only_appends(entry) else ():
        if act.place[0] < entry.number:
            break
        standing += act.entry == entry.number
    return 0 < standing == len(entry.acts)


def events_of(entry: Entry) -> list[e.Event]:
    """With a reason given only once for each act."""
    return [event for act in entry.acts for event in (*act.events[:1], *without_reason(act, act.events[1:]))]


def called(narrator: Narrator, entry: Entry) -> str:
    """The operation in a few words, for a button that takes it back."""
    if entry.about:
        return f"this correction of {narrator.about(entry.about)}"
    act = entry.acts[0]
    match act.input:
        case c.Answer():
            return f"the answer for {narrator.about(act.ref)}"
        case c.Pair(round=round):
            return f"the draw of round {round}"
        case c.Finish():
            return "the finish"
        case c.Join() if len(entry.acts) > 1:
            return "the import"
        case c.Fight() | c.Muster():
            return f"the {'report' if isinstance(act.input, c.Fight) else 'muster'} of {narrator.about(act.ref)}"
    return f"“{next(narrator.tell(without_reason(act, act.events)), narrator.about(act.id))}”"


def without_reason(act: Act, events: Iterable[e.Event]) -> Iterator[e.Event]:
    """Every event of a ruling or the like repeats the reason that was given for it."""
    reason = getattr(act.input, "reason", "") if not isinstance(act.input, c.Roll) else ""
    return (replace(event, why="") if reason and event.why.endswith(reason) else event for event in events)


def raised_by(entry: Entry) -> set[str]:
    """The questions that follow from it, other than those that a report opens."""
    events = (event for act in entry.acts if not isinstance(act.input, c.Fight) for event in act.events)
    return {event.task.id for event in events if isinstance(event, e.TaskOpened)}
