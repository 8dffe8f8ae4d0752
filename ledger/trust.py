"""Checking the books, and receipts that prove a history untouched."""

import re
from collections.abc import Sequence

from ledger.errors import Damaged, Refusal
from ledger.fold import apply
from ledger.invariants import fault
from ledger.state import State
from ledger.timeline import Timeline

_RECEIPT = re.compile(r"warledger:([0-9a-f]{8,32}):([0-9]{1,12}):([0-9a-f]{32,64})")


def check_books(timeline: Timeline) -> None:
    """Refuse unless every act in force keeps the invariants."""
    for entry in timeline.entries:
        if any(act.entry != entry.number for act in entry.acts):
            raise Damaged(entry.number, "it holds an act that claims another entry")
    state = State()
    for act in timeline.acts:
        for event in act.events:
            if cause := fault(state, event):
                raise Damaged(act.entry, cause)
            apply(state, event)
    if not state.id:
        raise Damaged(1, "it does not start a campaign")


def receipt(campaign: str, hashes: Sequence[str]) -> str:
    return f"warledger:{campaign}:{len(hashes)}:{hashes[-1][:32]}"


def check_receipt(typed: str, campaign: str, hashes: Sequence[str]) -> int:
    """The number of the entry up to which the receipt proves the history untouched."""
    if not (match := _RECEIPT.search(typed.lower())):
        raise Refusal(f"That is not a whole receipt. One looks like {receipt(campaign, hashes)}")
    number = int(match[2])
    if match[1] != campaign:
        raise Refusal("This receipt is for another campaign, or this campaign was rebuilt from its start.")
    if number > len(hashes):
        raise Refusal(f"The log has been shortened: the receipt is for entry {number}, and it ends at {len(hashes)}.")
    if not number or not hashes[number - 1].startswith(match[3]):
        raise Refusal(f"The history up to entry {number} is not the one that this receipt was given for.")
    return number
