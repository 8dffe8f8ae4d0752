"""Collects what is wrong with a file, each fault with its place, so that all are reported at once."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from ledger.errors import Caution, Refusal, Remedy, refuse_all
from ledger.rules.names import pick_word
from ledger.words.text import clean_name, joined, printable, upper_first

MOST_FAULTS = 300
_LONGEST_MESSAGE = 600
NOT_RECORDED = "The report was not recorded:"


class Place(NamedTuple):
    part: str = ""  # a worksheet, or one file of a folder
    counts: str = "line"
    number: int = 0
    key: str = ""

    def __str__(self) -> str:
        line = f"{self.counts} {self.number}" if self.number else ""
        return ", ".join(filter(None, (self.part, line, self.key[:60])))


class Abandoned(Refusal):
    """Reading on is of no use."""


class FaultyReport(Refusal):
    """Its text is for whoever wrote a file, with keys and lines. Its remedies are for whoever filled in a form."""


class Misentered(Refusal):
    """A form's faults, each at its field. One that no field has is part of the text."""

    def __init__(self, found: Iterable[tuple[str, str]]) -> None:
        at: dict[str, list[str]] = {}
        for field, cause in dict.fromkeys(found):
            at.setdefault(field, []).append(upper_first(printable(cause)))
        heading = "\n".join(["Nothing was saved. What you typed is still below.", *at.pop("", [])])
        super().__init__(heading, *(Remedy("at", field, cause="\n".join(causes)) for field, causes in at.items()))


def by_labels(refusal: Refusal) -> str:
    """Its text for a form, where each fault of a report follows the labels of its place."""
    labelled = [(fault.label, line) for fault in refusal.remedies for line in fault.cause.splitlines()]
    if not labelled or isinstance(refusal, Misentered):
        return str(refusal)
    placed = {line for _, line in labelled}
    said = [] if isinstance(refusal, FaultyReport) else str(refusal).splitlines()
    lines = [*(line for line in said if line not in placed), *(joined(*fault, between=": ") for fault in labelled)]
    return "\n• ".join([NOT_RECORDED, *lines])


class Faults:
    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.place = Place()
        self.found: list[tuple[Place, str]] = []
        self.warnings: list[str] = []
        self.remedies: list[Remedy] = []
        self.skipped: list[str] = []  # as it should be, and of no one warband

    def __len__(self) -> int:
        return len(self.found)

    def add(self, cause: str, place: Place | None = None) -> None:
        self.found.append((place or self.place, cause))
        if len(self.found) == MOST_FAULTS:
            self.abandon(f"Reading stopped after {MOST_FAULTS} faults.")

    def warn(self, text: str, place: Place | None = None, remedy: Remedy | None = None) -> None:
        placed = _placed(place or self.place, text)
        self.warnings.append(Caution(placed, remedy) if remedy else placed)

    def skip(self, what: str) -> None:
        self.skipped.append(printable(what))

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """A refusal inside becomes a fault at this place, and reading goes on after the block."""
        outer, self.place = self.place, place
        try:
            yield
        except Abandoned:
            raise
        except Refusal as fault:
            self.remedies += fault.remedies
            self.add(str(fault))
        finally:
            self.place = outer

    def under(self, parent: object, key: object) -> AbstractContextManager[None]:
        """`at` a key of a document's mapping, or a place in one of its lists."""
        line = getattr(parent, "lines", {}).get(key, self.place.number)
        return self.at(self.place._replace(number=line, key=self.place.key if isinstance(parent, list) else str(key)))

    def keys(
        self, typed: Mapping[Any, Any], known: Iterable[str], what: str = "key", hints: Mapping[str, str] = {}
    ) -> dict[str, Any]:
        """Each known key with the way in which it was typed. An unknown or repeated one is a fault.

        `hints` has advice for unknown keys that people are likely to try.
        """
        found: dict[str, Any] = {}
        names = list(known)
        for key in typed:
            with self.under(typed, key):
                if key not in names and key in hints:
                    raise Refusal(f"there is no {what} called “{key}”. {hints[key]}")
                name = key if key in names else pick_word(clean_name(str(key), "A key"), names, what)
                if name in found:
                    raise Refusal(f"the {what} {name} is repeated.")
                found[name] = key
        return found

    def listed(self) -> list[str]:
        parts = [*dict.fromkeys(place.part for place, _ in self.found)]
        ordered = sorted(self.found, key=lambda fault: (parts.index(fault[0].part), fault[0].number))
        return [_placed(place, cause) for place, cause in ordered]

    def abandon(self, why: str) -> None:
        raise Abandoned("\n  ".join([self.heading, *self.listed(), why]), *self.remedies)

    def refuse(self) -> None:
        """Refuse with every fault, if there is any."""
        refuse_all(self.listed(), self.heading, *self.remedies)


def _placed(place: Place, text: str) -> str:
    text = text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]}…"
    return printable(f"{place}: {text}" if str(place) else text).replace("\n", " ")
