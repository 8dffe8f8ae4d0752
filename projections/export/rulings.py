"""What the organiser settled: disputes, rulings, waivers and corrections, in the order of the log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Entry, Timeline, disputes
from ledger.log.disputes import Raised
from ledger.words import ids
from ledger.words.text import first_few
from projections.authors import Authors
from projections.involved import ref_of
from projections.narrator import LAPSED, Narrator
from projections.news import correction_text

_MOST_LINES = 6
_Deciding = c.Dispute | c.Uphold | c.Ruling | c.Transfer | c.House


class Decision(NamedTuple):
    kind: str
    entry: Entry
    text: str
    reason: str = ""
    battle: str = ""
    was: Sequence[str] = ()
    now: Sequence[str] = ()


def decisions(timeline: Timeline) -> list[Decision]:
    narrator, authors = Narrator(timeline), Authors(timeline)
    unsettled = {dispute.act.id: dispute for dispute in disputes.unsettled(timeline)}
    found = list(_corrections(narrator))
    for act in timeline.acts:
        found += [Decision("Waiver", authors.waived(act, w), w.text, w.reason, act.origin) for w in act.waivers]
        if isinstance(act.input, _Deciding):
            found += _of_act(narrator, act.input, act, authors.played(act), unsettled.get(act.id))
    return sorted(found, key=lambda decision: decision.entry.number)


def _of_act(
    narrator: Narrator, command: _Deciding, act: Act, entry: Entry, unsettled: Raised | None
) -> Iterator[Decision]:
    if isinstance(command, c.House):
        if lines := list(narrator.tell(act.events)):
            yield Decision("House rule", entry, "; ".join(lines))
        return
    whys = (f" ({command.reason})", f" (ruling: {command.reason})")
    lines = [line.removesuffix(whys[0]).removesuffix(whys[1]) for line in narrator.tell(act.events)]
    if isinstance(command, c.Dispute):
        kind = "Open dispute" if unsettled and not unsettled.lapsed else "Dispute"
        lines += [LAPSED] if unsettled and unsettled.lapsed else []
    else:
        kind = "Ruling"
    if lines and not (isinstance(command, c.Uphold) and command.corrected):  # the correction itself says that
        text = lines[0].replace("Ruling on", "On", 1) if isinstance(command, c.Ruling) else lines[0]
        yield Decision(kind, entry, text, command.reason, ids.origin_of(ref_of(act)), now=lines[1:])


def _corrections(narrator: Narrator) -> Iterator[Decision]:
    latest: dict[str, Act] = {}
    for entry in narrator.timeline.done:
        earlier = [latest.pop(id) for id in (*entry.struck, *(act.id for act in entry.acts)) if id in latest]
        latest.update((act.id, act) for act in entry.acts)
        if entry.about:
            text = correction_text(narrator, entry).removesuffix(f": “{entry.reason}”")
            was, now = _lines(narrator, earlier), _lines(narrator, entry.acts)
            battle = ids.origin_of(entry.about)
            yield Decision("Correction", entry, text, entry.reason, battle, _only(was, now), _only(now, was))


def _lines(narrator: Narrator, acts: Sequence[Act]) -> dict[str, None]:
    ordered = sorted(acts, key=lambda act: act.place)
    events = (event for act in ordered for event in act.events if not isinstance(event, e.DisputeSettled))
    return dict.fromkeys(narrator.tell(events))


def _only(these: dict[str, None], others: dict[str, None]) -> list[str]:
    return first_few([line for line in these if line not in others], _MOST_LINES)
