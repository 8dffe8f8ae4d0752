"""Receipts, which prove a history untouched."""

import re
from collections.abc import Sequence

from ledger.errors import Refusal

_RECEIPT = re.compile(r"warledger:([0-9a-f]{8,32}):([0-9]{1,12}):([0-9a-f]{32,64})")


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
