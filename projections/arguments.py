"""Disputes as their story is told: who raised each and why, and how it ended."""

from collections.abc import Collection
from typing import NamedTuple

from ledger import events as e
from ledger.log import Entry, Timeline, disputes, touched_by_ref, widened
from ledger.words import ids
from ledger.words.text import folded
from projections.involved import SPEAKING

_ENDINGS = {"upheld": "let the record stand", "corrected": "corrected it", "ruled on": "made a ruling on it"}


class Ending(NamedTuple):
    entry: Entry
    how: str  # what the entry's author did
    reason: str


class Argument(NamedTuple):
    about: str
    raised: Entry
    reason: str
    ending: Ending | None = None
    lapsed: bool = False  # with its subject, which was struck out

    @property
    def open(self) -> bool:
        return not (self.ending or self.lapsed)

    def concerns(self, timeline: Timeline, person: str, warbands: Collection[str]) -> bool:
        theirs = folded(self.raised.actor) == folded(person)
        return theirs or not touched_by_ref(timeline, self.about).isdisjoint(warbands)

    def within(self, ref: str) -> bool:
        """Whether it is over that, over one of its steps, or is itself that entry or was ended by it."""
        entries = (self.raised, *(self.ending or ())[:1])
        return ref in (self.about, ids.origin_of(self.about), *(str(entry.number) for entry in entries))


def arguments(timeline: Timeline) -> list[Argument]:
    """All that are in force, in the order in which they were raised."""
    lapsed = {dispute.act.id for dispute in disputes.unsettled(timeline) if dispute.lapsed}
    found: list[Argument] = []
    waiting: dict[str, list[int]] = {}  # places in `found`, by the reference as it is stored
    for act in timeline.acts_given(*SPEAKING):
        for event in act.events:
            if isinstance(event, e.Disputed):
                about = widened(timeline, ids.parse(ids.plain(event.ref))).id
                waiting.setdefault(event.ref, []).append(len(found))
                found.append(Argument(about, timeline.entry(act.first_entry), event.why, lapsed=act.id in lapsed))
            elif isinstance(event, e.DisputeSettled):
                ending = Ending(timeline.entry(act.first_entry), _ENDINGS[event.how], getattr(act.input, "reason", ""))
                for place in waiting.pop(event.ref, ()):
                    found[place] = found[place]._replace(ending=ending)
    return found
