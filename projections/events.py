"""The log, one line an event."""

from collections.abc import Iterator
from heapq import merge
from typing import Any, NamedTuple

from ledger import events as e
from ledger.commands import Answer
from ledger.log import Act, Entry, Timeline, disputes, resolve
from ledger.rules.names import Names, pick_word
from ledger.words import ids
from projections.authors import Authors, Signed, signature_of
from projections.involved import Involved
from projections.narrator import KINDS, LAPSED, Narrator, Running, kind_of, worth_telling


class LogLine(Signed):
    kind: str
    text: str
    ref: str  # for `audit`
    battle: str = ""
    warband: str = ""
    unit: str = ""
    delta: int | None = None  # of a value
    status: str = ""  # undone, replaced, unused or struck out; empty while in force


class _Told(NamedTuple):
    """Some events of an act, or with no act what the entry itself corrected."""

    entry: Entry
    act: Act | None = None
    events: tuple[e.Event, ...] = ()
    status: str = ""
    since: Act | None = None  # the revision in force, if a later one has handed the events on


def log(
    timeline: Timeline, *, warband: str = "", unit: str = "", battle: str = "", kind: str = "", everything: bool = False
) -> list[LogLine]:
    """The events and corrections in force, in the timeline's order. With `everything`, all that was ever written."""
    state = timeline.state
    names = Names(state)
    wanted = {
        warband and names.warband(warband).id,
        unit and names.unit(unit).id,
        battle and resolve(timeline, battle).id,
    }
    kind = kind and pick_word(kind, [*KINDS, *state.declared], "kind of event")
    told = _written(timeline) if everything else _in_force(timeline, undos=kind == "correction")
    return list(_lines(timeline, told, None if everything else {}, kind, wanted - {""}))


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
        why = f" (“{entry.reason}”)" if entry.reason else ""
        if entry.command == "redo" and entry.undoes:
            return f"Brought back the post-game of {operation.about}, which entry {number} had undone{why}"
        told = (line for act in operation.acts for line in narrator.tell(act.events))
        what = correction_text(narrator, operation) or f"{operation.command}: {next(told, 'nothing')}"
        return f"{'Undid' if entry.undoes else 'Redid'} entry {number}, {what}{why}"
    verbs = {"amend": "Amended", "retract": "Retracted", "reinstate": "Reinstated", "battle": "Entered late"}
    verb = verbs.get(entry.command, "Took back" if entry.command == "undo" else "Undid the post-game of")
    return f"{verb} {narrator.about(entry.about)}: “{entry.reason}”" if entry.about else ""


def _lines(
    timeline: Timeline, told: Iterator[_Told], running: Running | None, kind: str, wanted: set[str]
) -> Iterator[LogLine]:
    sides: dict[str, str] = {}  # each unit's warband at the time
    narrator, authors, involved = Narrator(timeline), Authors(timeline), Involved(timeline, sides)
    lapsed = {dispute.act.id for dispute in disputes.unsettled(timeline) if dispute.lapsed}
    for entry, act, events, status, since in told:
        if not act:
            text = correction_text(narrator, entry) if kind in ("", "correction") else ""
            if text and (not wanted or wanted <= involved.in_correction(entry)):
                yield LogLine("correction", text, str(entry.number), status=status, **signature_of(entry))
            continue
        signature: dict[str, Any] = {}
        for event in events:
            shown = worth_telling(event) and kind in ("", kind_of(event))
            text = narrator.event(event, running) if shown else ""  # even if it is not wanted, for the running totals
            shown = shown and (not wanted or wanted <= involved.in_event(act, event))
            if isinstance(event, e.UnitRecruited | e.UnitTransferred):
                sides[event.subject] = event.warband if isinstance(event, e.UnitRecruited) else event.to
            if not shown:
                continue
            signature = signature or authors.signature(act)
            line = LogLine(kind_of(event), text, narrator.ref(act.ref), status=status, **signature)
            line.battle = ids.battle_of(act.origin)
            line.warband = narrator.name(sides.get(event.subject, event.subject)) if event.subject else ""
            line.unit = narrator.name(event.subject) if event.subject in sides else ""
            line.delta = event.delta if isinstance(event, e.ValueChanged) else None
            if since:
                line.mark = authors.signature(since).get("mark", "")
            if act.id in lapsed and not status:
                line.text += f". {LAPSED}"
            yield line


def _in_force(timeline: Timeline, undos: bool) -> Iterator[_Told]:
    """Undos and redos tell of what is not in force, so they are there only for those who ask for corrections."""
    done = {entry.number for entry in timeline.done if entry.about}
    corrections = (each for each in timeline.entries if each.number in done or (undos and (each.undoes or each.redoes)))
    return merge(
        map(_Told, corrections),
        (_Told(timeline.entries[act.entry - 1], act, act.events) for act in timeline.acts),
        key=lambda told: told.act.place if told.act else (told.entry.number,),
    )


def _written(timeline: Timeline) -> Iterator[_Told]:
    """An event that one revision hands on unchanged to the next is told once, where it was first written."""
    fate, done = fates(timeline), {entry.number for entry in timeline.done}
    revised = {id for id, _ in fate}
    live = {act.id: act for act in timeline.acts if act.id in revised}
    told: dict[str, list[e.Event]] = {}
    for entry in timeline.entries:
        yield _Told(entry, status="undone" if entry.about and entry.number not in done else "")
        for act in entry.acts:
            if act.id not in revised:
                yield _Told(entry, act, act.events)
                continue
            earlier, now = told.setdefault(act.id, []), live.get(act.id)
            fresh = [event for event in act.events if event not in earlier]
            earlier += fresh
            for event in fresh:
                if now and event in now.events:
                    yield _Told(entry, act, (event,), since=now)
                elif now and event in now.dropped:
                    yield _Told(entry, act, (event,), "unused", since=now)
                else:
                    yield _Told(entry, act, (event,), fate[act.id, act.entry])
