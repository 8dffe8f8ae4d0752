"""The log, one line an event."""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import count, islice
from typing import NamedTuple, Self

from msgspec import Struct

from ledger import events as e
from ledger.commands import Answer
from ledger.log import Act, Entry, Timeline, disputes, resolve
from ledger.rules.names import Names, pick_word
from ledger.words import ids
from projections.authors import Authors, Signed, signature_of
from projections.involved import Involved
from projections.kinds import KINDS, kind_of
from projections.narrator import LAPSED, Narrator, Running, worth_telling
from projections.news import correction_text

_MOVES = (e.UnitRecruited, e.UnitTransferred)


class LogLine(Signed):
    kind: str
    text: str
    ref: str  # for `audit`
    battle: str = ""
    warband: str = ""
    unit: str = ""
    delta: int | None = None  # of a value
    status: str = ""  # undone, replaced, unused or struck out; empty while in force


class _Told(Struct):
    """Some events of an act, or with no act what the entry itself corrected."""

    entry: Entry
    act: Act | None = None
    events: tuple[e.Event, ...] = ()
    status: str = ""
    since: Act | None = None  # the revision in force, if a later one has handed the events on


class _Found(Struct):
    """A line that has not been put into words yet, with what was so at its point of the log."""

    position: int  # among all events and corrections, wanted or not, so that new entries do not move it
    told: _Told
    event: e.Event | None = None
    before: int = 0  # the value that it changes
    side: str = ""  # of the unit that it is about


class Wanted(NamedTuple):
    """Which lines."""

    ids: tuple[str, ...]  # each line is about all of these
    kind: str
    everything: bool

    @classmethod
    def typed(cls, timeline: Timeline, warband: str, unit: str, battle: str, kind: str, everything: bool) -> Self:
        state = timeline.state
        names = Names(state)
        meant = (
            warband and names.warband(warband).id,
            unit and names.unit(unit).id,
            battle and resolve(timeline, battle).id,
        )
        kind = kind and pick_word(kind, [*KINDS, *state.declared], "kind of event")
        return cls(tuple(filter(None, meant)), kind, everything)


def log(
    timeline: Timeline, *, warband: str = "", unit: str = "", battle: str = "", kind: str = "", everything: bool = False
) -> list[LogLine]:
    """The events and corrections in force, in the timeline's order. With `everything`, all that was ever written."""
    wanted = Wanted.typed(timeline, warband, unit, battle, kind, everything)
    return list(_lines(Narrator(timeline), _latest_first(timeline, wanted), everything))[::-1]


def log_page(narrator: Narrator, wanted: Wanted, size: int, until: int = 0) -> tuple[list[LogLine], int]:
    """The log's last `size` lines, and the `until` that gives those before them: 0 if there are none."""
    found = (each for each in _latest_first(narrator.timeline, wanted) if not until or each.position <= until)
    lines = list(_lines(narrator, islice(found, size), wanted.everything))
    return lines[::-1], next((each.position for each in found), 0)


def fates(timeline: Timeline, revisions: Iterable[Act] | None = None) -> dict[tuple[str, int], str]:
    """What became of each revision (of these, or of all), by act and entry, that is no longer in force."""
    live = {act.id: act.entry for act in timeline.acts}

    def fate(act: Act) -> str:
        if not timeline.in_force(timeline.entry(act.entry)):
            return "undone"
        return "replaced" if act.id in live else "unused" if isinstance(act.input, Answer) else "struck out"

    if revisions is None:
        revisions = (act for entry in timeline.entries for act in entry.acts)
    return {(act.id, act.entry): fate(act) for act in revisions if live.get(act.id) != act.entry}


def _latest_first(timeline: Timeline, wanted: Wanted) -> Iterator[_Found]:
    """It works back from today, so that the latest page of a long log costs little."""
    about, kind, everything = set(wanted.ids), wanted.kind, wanted.everything
    every = _written(timeline.whole or timeline) if everything else _in_force(timeline, undos=kind == "correction")
    parts = list(_by_then(timeline, timeline.whole, every) if timeline.whole else every)
    sides, left = _sides(parts)
    involved, holders = Involved(timeline, sides), timeline.state.holders
    running: Running = {}
    positions = count(sum(len(told.events) if told.act else 1 for told in parts), -1)
    for told in reversed(parts):
        if not (act := told.act):
            position = next(positions)
            if kind in ("", "correction") and (not about or about <= involved.in_correction(told.entry)):
                yield _Found(position, told)
            continue
        for event, position in zip(reversed(told.events), positions, strict=False):
            subject, before, side = event.subject, 0, sides.get(event.subject, "")
            if isinstance(event, e.ValueChanged) and not everything:
                value = subject, event.value
                before = running[value] = running.get(value, holders[subject].values[event.value]) - event.delta
            elif isinstance(event, _MOVES):
                sides[subject] = left.pop()
            shown = worth_telling(event) and (not kind or kind == kind_of(event))
            if shown and (not about or about <= involved.in_event(act, event)):
                yield _Found(position, told, event, before, side)


def _sides(parts: list[_Told]) -> tuple[dict[str, str], list[str]]:
    """Each unit's warband at the end, and for each arrival in a warband, the one that the unit left, if any."""
    sides: dict[str, str] = {}
    left = []
    for move in [event for told in parts for event in told.events if isinstance(event, _MOVES)]:
        left.append(sides.get(move.subject, ""))
        sides[move.subject] = move.warband if isinstance(move, e.UnitRecruited) else move.to
    return sides, left


def _lines(narrator: Narrator, found: Iterable[_Found], everything: bool) -> Iterator[LogLine]:
    """Among `everything` are changes that no longer count, so none is told as from and to."""
    authors = Authors(narrator.timeline)
    lapsed = {dispute.act.id for dispute in disputes.unsettled(narrator.timeline) if dispute.lapsed}
    for each in found:
        entry, act, status, event, side = each.told.entry, each.told.act, each.told.status, each.event, each.side
        if not (act and event):
            text = correction_text(narrator, entry)
            yield LogLine("correction", text, str(entry.number), status=status, **signature_of(entry))
            continue
        change = event if isinstance(event, e.ValueChanged) else None
        running = {(change.subject, change.value): each.before} if change and not everything else None
        text = narrator.event(event, running)
        line = LogLine(kind_of(event), text, narrator.ref(act.ref), status=status, **authors.signature(act))
        line.battle = ids.battle_of(act.origin)
        line.warband = narrator.name(side or event.subject)
        line.unit = narrator.name(event.subject) if side else ""
        line.delta = change.delta if change else None
        if since := each.told.since:
            line.mark = authors.signature(since).get("mark", "")
        if act.id in lapsed and not status:
            line.text += f". {LAPSED}"
        yield line


def _by_then(view: Timeline, whole: Timeline, parts: Iterable[_Told]) -> Iterator[_Told]:
    """Of an earlier week: its acts, what had been struck out by its end, and the corrections of either."""
    shown, end = {act.id for act in view.acts}, view.acts[-1].place
    live = {act.id for act in whole.acts}

    def touched(entry: Entry) -> Iterable[Act]:
        if number := entry.undoes or entry.redoes:
            return touched(whole.entry(number))
        return (*entry.acts, *filter(None, map(whole.first_revision, entry.struck)))

    for told in parts:
        acts = [told.act] if told.act else touched(told.entry)
        if any(act.id in shown or (act.id not in live and act.place < end) for act in acts):
            yield told


def _in_force(timeline: Timeline, undos: bool) -> Iterator[_Told]:
    """Undos and redos tell of what is not in force, so they are there only for those who ask for corrections."""
    corrections = (
        each
        for each in timeline.entries
        if (each.about and timeline.in_force(each)) or (undos and (each.undoes or each.redoes))
    )
    return merge(
        map(_Told, corrections),
        (_Told(timeline.entries[act.entry - 1], act, act.events) for act in timeline.acts),
        key=lambda told: told.act.place if told.act else (told.entry.number,),
    )


def _written(timeline: Timeline) -> Iterator[_Told]:
    """An event that one revision hands on unchanged to the next is told once, where it was first written."""
    fate = fates(timeline)
    revised = {id for id, _ in fate}
    live = {act.id: act for act in timeline.acts if act.id in revised}
    told: dict[str, list[e.Event]] = {}
    for entry in timeline.entries:
        if entry.about or entry.undoes or entry.redoes:
            yield _Told(entry, status="undone" if entry.about and not timeline.in_force(entry) else "")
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
