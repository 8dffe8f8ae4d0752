"""What entries did, and whom they concern: for results, for open pages, and for stale ones."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.log.entries import Entry
from ledger.log.timeline import Timeline, only_appends
from projections.events import correction_text
from projections.narrator import Narrator, values_before

_RULES = (c.House, c.Stock)
_TALK = (c.Confirm, c.Dispute, c.Uphold, c.Note, c.Check, c.Roll)


class Told(NamedTuple):
    number: int
    actor: str
    at: datetime
    lines: list[str]
    roll: e.DiceRolled | None = None  # that the entry began with
    meaning: str = ""  # what its row of the table says


def concerns(timeline: Timeline, entry: Entry, warbands: Collection[str]) -> bool:
    """A correction or a change of rules may concern anybody."""
    if earlier := entry.undoes or entry.redoes or (entry.command == "undo" and int(entry.about)):
        return concerns(timeline, timeline.entry(earlier), warbands)
    if entry.about or any(isinstance(act.input, _RULES) for act in entry.acts):
        return True
    units, battles = timeline.state.units, timeline.state.battles
    for id in _named(entry):
        if (unit := units.get(id)) and (unit.warband in warbands or unit.held_by in warbands):
            return True
        if id in warbands or (id in battles and any(side in warbands for side in battles[id].warbands)):
            return True
    return False


def _named(entry: Entry) -> Iterator[str]:
    for event in (event for act in entry.acts for event in act.events):
        yield event.subject
        match event:
            case e.UnitRecruited(warband=id) | e.ItemMoved(to=id) | e.TaskOpened(task=e.Task(warband=id)):
                yield id
            case e.Disputed(ref=ref) | e.DisputeSettled(ref=ref) | e.RulingMade(about=ref) | e.Noted(battle=ref):
                yield from ref.split("/")
            case e.ReportConfirmed(battle=id):
                yield id
            case e.MusterCalled():
                yield from event.sides
            case e.BattleFought():
                yield from (side.warband for side in event.report.sides)


def only_talk(entry: Entry) -> bool:
    """Whether the entry changes nothing that a form could have been made for."""
    return only_appends(entry) and all(isinstance(act.input, _TALK) for act in entry.acts)


def since(timeline: Timeline, seen: int, warbands: Collection[str] = ()) -> list[Entry]:
    """The entries after `seen` that concern these warbands; with none given, all of them."""
    later = timeline.entries[max(seen, 0) :]
    return [entry for entry in later if not warbands or concerns(timeline, entry, warbands)]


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
