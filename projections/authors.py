"""Who played an act and when, as against who last wrote a revision of it."""

from datetime import datetime
from functools import cached_property
from itertools import pairwise
from typing import Any

from msgspec import Struct

from ledger.commands import Answer
from ledger.log import Act, Entry, Timeline, Waiver


class Signed(Struct, kw_only=True):
    entry: int  # that wrote this revision, with its `actor` and `at`
    actor: str
    at: datetime
    played_entry: int  # that made the act, with its `author`, `played_at` and `reason`
    author: str
    played_at: datetime
    reason: str = ""
    mark: str = ""  # what corrections have done to it since


def signature_of(entry: Entry) -> dict[str, Any]:
    """The fields of `Signed` for what is the entry's own."""
    written = {"entry": entry.number, "actor": entry.actor, "at": entry.at}
    return written | {"played_entry": entry.number, "author": entry.actor, "played_at": entry.at}


def same_play(earlier: Act, later: Act) -> bool:
    """Whether the later revision only keeps the earlier as it was played."""
    return earlier.input == later.input and (earlier.played or earlier.events) == (later.played or later.events)


class Authors:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    @cached_property
    def _revised(self) -> dict[str, list[Act]]:
        found: dict[str, list[Act]] = {}
        for act in (act for entry in self.timeline.done if entry.about for act in entry.acts):
            found.setdefault(act.id, []).append(act)
        return found

    def revisions(self, act: Act) -> list[Act]:
        """From the first up to this one, without any that were undone."""
        if act.first_entry == act.entry:
            return [act]
        between = (each for each in self._revised.get(act.id, ()) if act.first_entry < each.entry < act.entry)
        return [self.timeline.first_revision(act.id) or act, *between, act]

    def played(self, act: Act) -> Entry:
        """A choice that a correction moves to another place in its post-game is still the player's."""
        entry = self.timeline.entry(act.first_entry)
        for id in entry.struck if isinstance(act.input, Answer) and act.input.value else ():
            moved = self.timeline.first_revision(id)
            if moved and moved.entry < entry.number and moved.input == self.revisions(act)[0].input:
                return self.played(moved)
        return entry

    def waived(self, act: Act, waiver: Waiver) -> Entry:
        return self.timeline.entry(next(each.entry for each in self.revisions(act) if waiver in each.waivers))

    def signature(self, act: Act) -> dict[str, Any]:
        """The fields of `Signed`."""
        played = self.played(act)
        fields = signature_of(played) | {"reason": "" if played.about else played.reason}
        if played.number != act.entry:
            written = self.timeline.entry(act.entry)
            fields |= {"entry": written.number, "actor": written.actor, "at": written.at, "mark": self._mark(act)}
        return fields

    def _mark(self, act: Act) -> str:
        """The latest correction that touched it, after the latest that amended it."""
        revisions = self.revisions(act)
        touches = [(self._touch(*pair), pair[1].entry) for pair in pairwise(revisions)] or [("moved", act.entry)]
        amended = [touch for touch in touches if touch[0] == "amended"]
        told = dict.fromkeys([*amended[-1:], touches[-1]])
        return "; ".join(f"{how} by {self.timeline.entry(number).actor} in entry {number}" for how, number in told)

    def _touch(self, earlier: Act, later: Act) -> str:
        correction = self.timeline.entry(later.entry)
        if not same_play(earlier, later):
            return "amended" if _given(later) not in (None, _given(earlier)) else "worked out again"
        returned = correction.command == "reinstate" and correction.about in (later.id, later.origin)
        return "reinstated" if returned else "kept as played"


def _given(act: Act) -> object:
    """What a person gave, if anything. A correction may renumber a question, and takes a sole option afresh."""
    return (act.input.value or None) if isinstance(act.input, Answer) else act.input
