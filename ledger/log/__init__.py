"""The log and what it adds up to: entries, the timeline, the fold, undo, receipts and the verifier."""

from ledger.log.affected import concerns, only_talk, since
from ledger.log.disputes import Raised, open_disputes
from ledger.log.entries import FORMAT, GENESIS, Act, Entry, Line, Waiver, format_needed, seal, unseal
from ledger.log.refs import linked, resolve, widened
from ledger.log.timeline import Timeline, only_appends
from ledger.words.ids import Ref, act_of, value_id

__all__ = [
    "FORMAT",
    "GENESIS",
    "Act",
    "Entry",
    "Line",
    "Raised",
    "Ref",
    "Timeline",
    "Waiver",
    "act_of",
    "concerns",
    "format_needed",
    "linked",
    "only_appends",
    "only_talk",
    "open_disputes",
    "resolve",
    "seal",
    "since",
    "unseal",
    "value_id",
    "widened",
]
