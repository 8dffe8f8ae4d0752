"""The ways in which the ledger says no."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Nothing was written. The text names the cause and the way forward."""


class Overrulable(Refusal):
    """A game rule says no, and `force` would let it pass."""

    def __init__(self, causes: Iterable[str]) -> None:
        self.causes = list(causes)
        super().__init__("\n".join([*self.causes, 'The organiser can overrule this with --force --reason "…".']))


class Damaged(Refusal):
    """The stored log cannot be trusted from `entry` on."""

    def __init__(self, entry: int, cause: str) -> None:
        rescue = ", or rescue the entries before it with: warledger export rescued.jsonl" if entry > 1 else "."
        super().__init__(f"The campaign is damaged at entry {entry}: {cause}.\nRestore a backup{rescue}")
        self.entry, self.cause = entry, cause


@contextmanager
def rules_fitting() -> Iterator[None]:
    """Around a game's code, which alone knows what a stored report, table or question has to hold."""
    try:
        yield
    except (LookupError, ValueError, StopIteration) as error:
        if os.environ.get("WARLEDGER_DEBUG"):
            raise
        raise Refusal(
            f"The game's rules cannot work with what this campaign has on record ({error!r}). Nothing was written.\n"
            "If it was imported, check it against a receipt. If that holds, this is a bug in warledger."
        ) from None


def refuse_all(faults: Iterable[str], heading: str) -> None:
    """Refuse with every fault at once, if there is any."""
    if listed := list(dict.fromkeys(faults)):
        raise Refusal("\n".join([heading, *(f"  {fault}" for fault in listed)]))


def near_miss(wanted: str, known: Iterable[str]) -> str:
    """A sentence to append to a refusal: the closest name, else the few that exist."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    if close := get_close_matches(wanted.casefold(), spellings, n=1):
        return f" Did you mean {spellings[close[0]]}?"
    return f" There is: {', '.join(spellings.values())}." if 0 < len(spellings) <= 16 else ""
