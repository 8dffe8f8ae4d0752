"""Which disputes are open. One ends when it is settled, or while what it was raised about is struck out."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ledger import events as e
from ledger.commands import Dispute, Muster
from ledger.log import refs
from ledger.log.entries import Act
from ledger.log.timeline import Timeline
from ledger.words import ids

_ABSENT, _BEGUN, _DONE = range(3)  # a question that is asked, or a battle that is mustered, has only begun


class Raised(NamedTuple):
    act: Act
    ref: str  # as it is stored, which may be `02`
    about: str
    reason: str
    lapsed: bool  # with its subject, which a correction struck out


def unsettled(timeline: Timeline) -> list[Raised]:
    raised: dict[str, list[tuple[Act, Dispute]]] = {ref: [] for ref in timeline.state.disputes}
    for act in timeline.acts if raised else ():
        if isinstance(act.input, Dispute) and act.input.ref in raised:
            raised[act.input.ref].append((act, act.input))
        for event in act.events:
            if isinstance(event, e.DisputeSettled) and event.ref in raised:
                raised[event.ref].clear()
    found = []
    for ref, acts in raised.items():
        about = refs.widened(timeline, ids.parse(ids.plain(ref))).id
        found += [Raised(act, ref, about, command.reason, _lapsed(timeline, act, about)) for act, command in acts]
    return found


def open_disputes(timeline: Timeline) -> dict[str, list[Raised]]:
    """By what they are about."""
    found: dict[str, list[Raised]] = {}
    for dispute in unsettled(timeline):
        if not dispute.lapsed:
            found.setdefault(dispute.about, []).append(dispute)
    return found


def _lapsed(timeline: Timeline, dispute: Act, ref: str) -> bool:
    """Only what stands before the dispute is its subject: a roll that is made again after an undo is another."""
    now = _progress(list(takewhile(lambda act: act.place < dispute.place, timeline.acts)), ref)
    if now == _DONE:
        return False
    then = Timeline(entry for entry in timeline.done if entry.number < dispute.first_entry)
    return now < _progress(then.acts, ref)


def _progress(acts: Sequence[Act], ref: str) -> int:
    kind = ids.parse(ref).kind
    for act in reversed(acts):
        if ref in (act.id, act.ref):
            return _BEGUN if isinstance(act.input, Muster) else _DONE
        for event in reversed(act.events) if kind in ("question", "value") else ():
            if isinstance(event, e.TaskFinished) and event.task == ref:
                return _DONE
            if isinstance(event, e.TaskOpened) and event.task.id == ref:
                return _BEGUN
            if isinstance(event, e.WarbandFounded | e.UnitRecruited) and ids.origin_of(ref) == event.subject:
                return _DONE
    return _ABSENT
