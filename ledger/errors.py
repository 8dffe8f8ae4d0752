"""The ways in which the ledger says no."""

from collections.abc import Iterable


class Refusal(Exception):
    """Nothing was written. The text names the cause and the way forward."""


class Damaged(Refusal):
    """The stored log cannot be trusted from `entry` on."""

    def __init__(self, entry: int, cause: str) -> None:
        rescue = ", or rescue the entries before it with: warledger export rescued.jsonl" if entry > 1 else "."
        super().__init__(f"The campaign is damaged at entry {entry}: {cause}.\nRestore a backup{rescue}")
        self.entry, self.cause = entry, cause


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
