"""What the headings of a sheet mean."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.errors import Refusal, Remedy, near_miss
from ledger.intake.faults import Faults
from ledger.intake.grids.worksheets import Cells, Unreadable
from ledger.rules.names import keyword, pick
from ledger.words.text import LONGEST_NAME, first_few, folded, listing, printable

SKIPPED = "Skip"  # Meanings that a club's value may be named after start with a capital, as no value's name does.
LONGEST_HEADING = 60


class Layout(NamedTuple):
    """What a kind of sheet calls its columns."""

    labels: Mapping[str, str]  # of each meaning
    columns: Mapping[str, str]  # each heading, as a keyword, with its meaning
    stand_ins: Sequence[tuple[str, str]]  # headings that take a meaning which no other column has
    needed: tuple[str, ...]
    lists: Collection[str]  # meanings that several columns may share
    worksheet: str  # the title that wins where several worksheets have a header


class Column(NamedTuple):
    meaning: str  # none if it was not understood
    sample: str


class Columns:
    """The meanings that somebody has assigned to a sheet's headings.

    Reading a sheet leaves here what it met, even if it then refuses, so that a front end can ask about them.
    """

    def __init__(self, assigned: Mapping[str, str] = {}) -> None:
        self.assigned = dict(assigned)
        self.met: dict[str, Column] = {}  # by heading
        self.labels: dict[str, str] = {}  # of the meanings to choose from

    @property
    def unknown(self) -> list[str]:
        return [heading for heading, column in self.met.items() if not column.meaning]

    def label(self, heading: str) -> str:
        return self.labels.get(self.met[heading].meaning, "Not known")

    def refuse(self, faults: Faults) -> None:
        """With every fault, if there is any. A column that was not understood may be behind them."""
        if faults and (unknown := self.unknown):
            named = listing(first_few([f"“{heading}”" for heading in unknown], 8))
            faults.heading = printable(f"Not known, and skipped: {named}.\n{faults.heading}")
        if any(place.key in self.met for place, _ in faults.found) or self.unknown:
            faults.remedies.append(Remedy("column", f"{next(iter(self.unknown), 'HEADING')}=MEANING"))
        faults.refuse()


class Headings:
    def __init__(self, layout: Layout, columns: Columns) -> None:
        self.layout, self.columns = layout, columns
        columns.met, columns.labels = {}, {**layout.labels, SKIPPED: "Nothing to keep"}
        self.assigned = {folded(heading): self._meant(typed) for heading, typed in columns.assigned.items()}

    def _meant(self, typed: str) -> str:
        labels = self.columns.labels
        if typed in labels:
            return typed
        return self.layout.columns.get(keyword(typed)) or pick(
            typed, labels, "kind of column", lambda meaning: [labels[meaning], meaning]
        )

    def meanings(self, cells: Cells) -> list[str]:
        if isinstance(cells, Unreadable):
            return []
        given = [self.assigned.get(folded(shown(cell)), "") if self.assigned else "" for cell in cells]
        spelt = [_spellings(cell[:LONGEST_NAME]) for cell in cells]
        meanings = [assigned or self._known(words, given) for assigned, words in zip(given, spelt, strict=True)]
        free = {word: at for at, words in reversed([*enumerate(spelt)]) for word in words if not given[at]}
        for word, meaning in self.layout.stand_ins:
            if word not in free or meaning in meanings:
                continue
            # Alone, `Equipment` holds a price list's names.
            if meanings[free[word]] in ("", SKIPPED) or (meaning, meanings[free[word]]) == ("name", "equipment"):
                meanings[free[word]] = meaning
        return meanings

    def _known(self, words: Sequence[str], given: list[str]) -> str:
        meaning = next((self.layout.columns[word] for word in words if word in self.layout.columns), "")
        return SKIPPED if meaning and meaning in given and meaning not in self.layout.lists else meaning

    def meet(self, heading: str, meaning: str, sample: str) -> None:
        if not self.columns.met.get(heading, Column("", "")).sample:
            self.columns.met[heading] = Column(meaning, "" if isinstance(sample, Unreadable) else shown(sample))

    def check_assigned(self, source: str) -> None:
        for heading in self.columns.assigned:
            if folded(heading) not in map(folded, self.columns.met):
                guess = near_miss(heading, self.columns.met)
                raise Refusal(f"{source} has no column called “{shown(heading)}”.{guess}")


def shown(cell: str) -> str:
    return " ".join(cell[:LONGEST_NAME].split())[:LONGEST_HEADING].strip()


@lru_cache(maxsize=1024)
def _spellings(heading: str) -> tuple[str, ...]:
    """From the nearest: as it is, without brackets, without a number, and the first of `Weapons & armour`."""
    heading = re.sub("[*:?.\u200b\ufeff]", "", heading)
    bare = re.sub(r"\(.*\)", "", heading, flags=re.DOTALL)
    first = re.split(r"[/&,+]|\sand\s", bare, flags=re.IGNORECASE)[0]
    return tuple(map(keyword, (heading, re.sub("[()]", " ", heading), bare, re.sub(r"\s[0-9]\s*$", "", bare), first)))
