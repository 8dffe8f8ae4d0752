"""Whom an entry concerns: for taking it back, for open pages, and for forms that have gone stale."""

from collections.abc import Collection, Iterator

from ledger import commands as c
from ledger import events as e
from ledger.log.entries import Entry
from ledger.log.timeline import Timeline, only_appends
from ledger.words import ids

_RULES = (c.House, c.Stock)
_TALK = (c.Confirm, c.Dispute, c.Uphold, c.Note, c.Check, c.Roll)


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
                yield from (ids.origin_of(ref), ids.subject_of(ref))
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
