"""The log, one line an event."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from ledger import events as e
from ledger.commands import Answer
from ledger.entries import Act, Entry
from ledger.names import Names, pick_word
from ledger.refs import resolve
from ledger.timeline import Timeline
from projections.narrator import KINDS, Narrator, Running, kind_of, worth_telling


class LogLine(Struct):
    entry: int
    kind: str
    actor: str
    at: datetime
    text: str
    ref: str  # for `audit`
    battle: str = ""
    warband: str = ""
    unit: str = ""
    delta: int | None = None  # of a value
    status: str = ""  # undone, replaced, unused or struck out; empty while in force


def log(
    timeline: Timeline, *, warband: str = "", unit: str = "", battle: str = "", kind: str = "", everything: bool = False
) -> list[LogLine]:
    """The events in force, in the timeline's order. With `everything`, all that was ever written, in the log's."""
    state = timeline.state
    names = Names(state)
    side, member = warband and names.warband(warband).id, unit and names.unit(unit).id
    battle = battle and resolve(timeline, battle).id
    kind = kind and pick_word(kind, [*KINDS, *state.declared], "kind of event")
    return [
        line
        for line, concerned, origin in _lines(timeline, everything, kind)
        if (not side or side in concerned) and (not member or member in concerned) and battle in ("", origin)
    ]


def fates(timeline: Timeline) -> dict[tuple[str, int], str]:
    """What became of each revision, by act and entry, that is no longer in force."""
    live = {act.id: act.entry for act in timeline.acts}
    done = {entry.number for entry in timeline.done}

    def fate(act: Act) -> str:
        if act.entry not in done:
            return "undone"
        return "replaced" if act.id in live else "unused" if isinstance(act.input, Answer) else "struck out"

    revisions = (act for entry in timeline.entries for act in entry.acts)
    return {(act.id, act.entry): fate(act) for act in revisions if live.get(act.id) != act.entry}


def correction_text(narrator: Narrator, entry: Entry) -> str:
    """What an undo, redo or correction did; nothing for any other entry."""
    if number := entry.undoes or entry.redoes:
        operation = narrator.timeline.entry(number)
        if entry.command == "redo" and entry.undoes:
            return f"Brought back the post-game of {operation.about}, which entry {number} had undone"
        told = (line for act in operation.acts for line in narrator.tell(act.events))
        what = correction_text(narrator, operation) or f"{operation.command}: {next(told, 'nothing')}"
        why = f" (“{entry.reason}”)" * bool(entry.reason)
        return f"{'Undid' if entry.undoes else 'Redid'} entry {number}, {what}{why}"
    verbs = {"amend": "Amended", "retract": "Retracted", "reinstate": "Reinstated", "battle": "Entered late"}
    verb = verbs.get(entry.command, "Took back" if entry.command == "undo" else "Undid the post-game of")
    return f"{verb} {narrator.ref(entry.about)}: “{entry.reason}”" if entry.about else ""


def _lines(timeline: Timeline, everything: bool, kind: str) -> Iterator[tuple[LogLine, set[str], str]]:
    narrator = Narrator(timeline)
    running: Running | None = None if everything else {}
    sides: dict[str, str] = {}  # each unit's warband at the time
    for entry, act, events, status in _written(timeline) if everything else _in_force(timeline):
        if not act:
            if kind in ("", "correction") and (text := correction_text(narrator, entry)):
                line = LogLine(entry.number, "correction", entry.actor, entry.at, text, str(entry.number))
                yield line, set(entry.about.split("/")), entry.about.partition("/")[0]
            continue
        origin = act.origin
        for event in events:
            concerned = {event.subject, sides.get(event.subject, ""), *_others(event)}
            if isinstance(event, e.UnitRecruited | e.UnitTransferred):
                sides[event.subject] = event.warband if isinstance(event, e.UnitRecruited) else event.to
            if worth_telling(event) and kind in ("", kind_of(event)):
                text, ref = narrator.event(event, running), narrator.ref(act.ref)
                line = LogLine(entry.number, kind_of(event), entry.actor, entry.at, text, ref, status=status)
                line.battle = origin if origin.startswith("b") else ""
                line.warband = narrator.name(sides.get(event.subject, event.subject)) if event.subject else ""
                line.unit = narrator.name(event.subject) if event.subject in sides else ""
                line.delta = event.delta if isinstance(event, e.ValueChanged) else None
                yield line, concerned, origin


def _others(event: e.Event) -> tuple[str, ...]:
    match event:
        case e.UnitRecruited(warband=id) | e.UnitTransferred(to=id) | e.ItemMoved(to=id) | e.UnitCaptured(by=id):
            return (id,)
        case e.MusterCalled():
            return event.sides
        case e.BattleFought():
            return tuple(id for side in event.report.sides for id in (side.warband, *side.fought))
        case e.Disputed() | e.DisputeSettled():
            return tuple(event.ref.split("/"))
    return ()


_Told = tuple[Entry, Act | None, tuple[e.Event, ...], str]


def _in_force(timeline: Timeline) -> Iterator[_Told]:
    return ((timeline.entries[act.entry - 1], act, act.events, "") for act in timeline.acts)


def _written(timeline: Timeline) -> Iterator[_Told]:
    """An event that one revision hands on unchanged to the next is told once, where it was first written."""
    fate = fates(timeline)
    revised = {id for id, _ in fate}
    live = {act.id: act.events for act in timeline.acts if act.id in revised}
    told: dict[str, list[e.Event]] = {}
    for entry in timeline.entries:
        yield entry, None, (), ""
        for act in entry.acts:
            if act.id not in revised:
                yield entry, act, act.events, ""
                continue
            earlier = told.setdefault(act.id, [])
            fresh = [event for event in act.events if event not in earlier]
            earlier += fresh
            for event in fresh:
                yield entry, act, (event,), "" if event in live.get(act.id, ()) else fate[act.id, act.entry]
