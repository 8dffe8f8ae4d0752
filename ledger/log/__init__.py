"""The log and what it adds up to: entries, the timeline, the fold, undo, receipts and the verifier."""

from ledger.log.affected import only_talk, since, taken_back, touched, touched_by_ref
from ledger.log.disputes import open_disputes
from ledger.log.entries import Act, Entry, Waiver
from ledger.log.refs import linked, resolve, widened
from ledger.log.timeline import Timeline, only_appends
from ledger.words.ids import Ref, act_of, value_id

__all__ = [
    "Act", "Entry", "Ref", "Timeline", "Waiver", "act_of", "linked", "only_appends", "only_talk", "open_disputes",
    "resolve", "since", "taken_back", "touched", "touched_by_ref", "value_id", "widened",
]  # fmt: skip
