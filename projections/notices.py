"""What others have entered that a player should hear of, and would not otherwise be asked about."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger import events as e
from ledger.log import Entry, Timeline, taken_back, touched
from ledger.words.text import folded
from projections.involved import ref_of
from projections.narrator import Narrator
from projections.news import correction_text, events_of

_NEWSWORTHY = ("correction", "dispute", "uphold", "ruling", "transfer", "decline", "undo", "redo")


class Notice(NamedTuple):
    entry: Entry
    ref: str  # whose story tells more
    lines: list[str]


def concerning(timeline: Timeline, person: str, warbands: Collection[str], unseen: Sequence[Entry]) -> list[Entry]:
    """Of the log's `unseen` end, the entries in force that touch the warbands or settle a dispute of the person's."""
    recent = (entry for entry in timeline.entries_of(*_NEWSWORTHY) if unseen and entry.number >= unseen[0].number)
    news = [entry for entry in recent if _is_news(timeline, entry) and not _by(entry, person)]
    if not news:
        return []
    disputes = filter(timeline.in_force, timeline.entries_of("dispute"))
    own = (act for entry in disputes if _by(entry, person) for act in entry.acts)
    disputed = set(map(ref_of, own)) - {""}

    def reaches(entry: Entry) -> bool:
        if offer := _declined(timeline, entry):
            return offer.by in warbands
        return not (touched(timeline, entry).isdisjoint(warbands) and disputed.isdisjoint(_spoken_of(timeline, entry)))

    return [entry for entry in news if (timeline.in_force(entry) or entry.undoes or entry.redoes) and reaches(entry)]


def notice(narrator: Narrator, entry: Entry) -> Notice:
    ref = next(filter(None, (entry.about, *map(ref_of, entry.acts[:1]))), str(entry.number))
    if offer := _declined(narrator.timeline, entry):
        lines = [f"Your terms for {narrator.name(offer.subject)} were declined: {narrator.terms(offer.terms)}"]
    elif correction := correction_text(narrator, entry):
        now = [event for act in entry.acts if entry.about in (act.id, act.ref) for event in act.events][:1]
        ended = [replace(event, why="") for event in events_of(entry) if isinstance(event, e.DisputeSettled)]
        lines = [correction, *(f"Now: {line}" for line in narrator.tell(now)), *narrator.tell(ended)]
    else:
        lines = list(narrator.tell(events_of(entry)))
    return Notice(entry, ref, lines)


def _by(entry: Entry, person: str) -> bool:
    return folded(entry.actor) == folded(person)


def _is_news(timeline: Timeline, entry: Entry) -> bool:
    """Somebody who takes back a slip of their own is not."""
    if entry.command not in ("undo", "redo"):
        return entry.kind in _NEWSWORTHY
    operation = timeline.entry(taken_back(entry) or entry.undoes or entry.redoes)
    return not _by(operation, entry.actor) or _is_news(timeline, operation)


def _spoken_of(timeline: Timeline, entry: Entry) -> set[str]:
    """What it settles, corrects or strikes out."""
    entry = timeline.entry(entry.undoes or entry.redoes or entry.number)
    struck = filter(None, map(timeline.first_revision, entry.struck))
    settling = (act for act in entry.acts if not isinstance(act.input, c.Dispute))
    return {entry.about, *map(ref_of, settling), *(act.ref for act in struck)}


def _declined(timeline: Timeline, entry: Entry) -> e.OfferMade | None:
    if entry.command != "decline":
        return None
    captive, earlier = c.subject_of(entry.acts[0].input), reversed(timeline.acts)
    events = (event for act in earlier if act.place[0] < entry.number for event in act.events)
    return next((event for event in events if isinstance(event, e.OfferMade) and event.subject == captive), None)
