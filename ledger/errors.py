"""The ways in which the ledger says no."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, Self

Way = Literal[
    "overrule", "force", "field", "answer", "ledger-dice", "roll", "action", "leader", "note", "report", "template",
    "undo", "redo", "amend", "amend-steps", "retract", "reopen", "audit", "battles", "pending", "catalogue", "house",
    "init", "campaign", "export", "import", "rescue", "repeat", "at", "spelling", "choices", "skip", "games",
    "unfinish", "redraw", "round", "column", "new",
]  # fmt: skip


class Remedy(NamedTuple):
    """A way forward, which the terminal words as a command and a page as a link or a field.

    A `field` is one that has to be given. `at` only says which field is at fault, and has no words of its own.
    """

    way: Way
    about: str = ""  # as it is typed: a reference, a name, a command's field or one of the game's actions
    warband: str = ""  # the id of the one that has to act
    label: str = ""  # in words: the legal choices, or a report's key that is at fault, with its side and row
    cause: str = ""  # what is wrong there, where a refusal has several faults


class Refusal(Exception):
    """Nothing was written. The text names the cause."""

    def __init__(self, cause: str = "", *remedies: Remedy) -> None:
        super().__init__(cause)
        self.remedies = tuple(dict.fromkeys(remedies))


class Overrulable(Refusal):
    """A game rule says no, and `force` would let it pass."""

    def __init__(self, causes: Iterable[str], *remedies: Remedy) -> None:
        self.causes = list(causes)
        super().__init__("\n".join(self.causes), *remedies, Remedy("overrule"))


class Forbidden(Refusal):
    """That is not for this person to do."""


class Damaged(Refusal):
    """The stored log cannot be trusted from `entry` on."""

    def __init__(self, entry: int, cause: str) -> None:
        remedies = [Remedy("rescue")] if entry > 1 else []
        super().__init__(f"The campaign is damaged at entry {entry}: {cause}.\nRestore a backup.", *remedies)
        self.entry, self.cause = entry, cause


class Caution(str):
    """A warning that has a remedy."""

    remedies: tuple[Remedy, ...]

    def __new__(cls, text: str, *remedies: Remedy) -> Self:
        caution = super().__new__(cls, text)
        caution.remedies = remedies
        return caution


def names_a_field(remedies: Iterable[Remedy]) -> bool:
    return any(remedy.way in ("field", "at") for remedy in remedies)


@contextmanager
def at_field(name: str) -> Iterator[None]:
    """A plain refusal from inside is this field's fault, unless it names another."""
    try:
        yield
    except Refusal as refusal:
        if type(refusal) is Refusal and not names_a_field(refusal.remedies):
            refusal.remedies += (Remedy("at", name),)
        raise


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


def refuse_all(faults: Iterable[str], heading: str, *remedies: Remedy) -> None:
    """Refuse with every fault at once, if there is any."""
    if listed := list(dict.fromkeys(faults)):
        raise Refusal("\n".join([heading, *(f"  {fault}" for fault in listed)]), *remedies)


def likely_meant(wanted: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a refusal, if one of the names is close."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(wanted.casefold(), spellings, n=1, cutoff=cutoff)
    return f" Did you mean {spellings[close[0]]}?" if close else ""


def near_miss(wanted: str, known: Iterable[str]) -> str:
    """The closest name, else the few that exist."""
    names = list({name.casefold(): name for name in known}.values())
    return likely_meant(wanted, names) or (f" There is: {', '.join(names)}." if 0 < len(names) <= 16 else "")
