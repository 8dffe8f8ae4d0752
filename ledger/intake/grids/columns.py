"""What the headings of a sheet mean."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.errors import Refusal, Remedy, near_miss
from ledger.intake.faults import Faults
from ledger.intake.grids.worksheets import Cells, Unreadable
from ledger.rules.names import keyword, pick
from ledger.words.text import LONGEST_NAME, first_few, folded, listing, printable

# Meanings that a club's value may be named after start with a capital, as no value's name does.
SKIPPED, STASH = "Skip", "Stash"
LONGEST_HEADING = 60


class Layout(NamedTuple):
    """What a kind of sheet calls its columns."""

    labels: Mapping[str, str]  # of each meaning
    columns: Mapping[str, str]  # each heading, as a keyword, with its meaning
    stand_ins: Sequence[tuple[str, str]]  # patterns of headings that take a meaning which no other column has
    needed: tuple[str, ...]
    lists: Collection[str]  # meanings that several columns may share
    worksheet: str  # the title that wins where several worksheets have a header
    beside: tuple[tuple[str, ...], ...] = ()  # what will do for another worksheet, beside one that has the `needed`
    unheaded: str = ""  # the meaning of a first column that no heading explains
    vital: Callable[[str], object] = lambda title: False  # whether a worksheet of that title cannot be done without
    # A meaning that depends on what the column holds: from its keyword, meaning and cells, and all keywords.
    by_content: Callable[[str, str, list[str], list[str]], str] = lambda word, meaning, cells, words: meaning

    @property
    def needs(self) -> str:
        return listing(self.labels[meaning] for meaning in self.needed)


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

    def doubt(self, heading: str) -> None:
        """It is asked about as if it were unknown."""
        self.met[heading] = self.met[heading]._replace(meaning="")

    def label(self, heading: str) -> str:
        return self.labels.get(self.met[heading].meaning, "Not known")

    def refuse(self, faults: Faults) -> None:
        """With every fault, if there is any. A column that is unknown, or has several, may have been misread."""
        if faults and (unknown := self.unknown):
            named = listing(first_few([f"“{heading}”" for heading in unknown], 8))
            faults.heading = printable(f"Not known, and skipped: {named}.\n{faults.heading}")
        faulty = Counter(place.key for place, _ in faults.found if place.key in self.met)
        for heading in [*(heading for heading, count in faulty.items() if count > 1), *self.unknown][:1]:
            faults.remedies.append(Remedy("column", f"{heading}=MEANING"))
        faults.refuse()


class _Sense(NamedTuple):
    meaning: str
    assigned: bool
    stand_ins: tuple[int, ...]


class Headings:
    """A layout, with what has been assigned."""

    def __init__(self, layout: Layout, columns: Columns) -> None:
        self.layout, self.columns = layout, columns
        columns.met, columns.labels = {}, {**layout.labels, SKIPPED: "Nothing to keep"}
        self.assigned = {folded(heading): self._meant(typed) for heading, typed in columns.assigned.items()}
        self.unmet = set(self.assigned)
        self.patterns = [re.compile(pattern) for pattern, _ in layout.stand_ins]
        self._sense = lru_cache(maxsize=4096)(self._sensed)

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
        senses = [self._sense(cell[:LONGEST_NAME]) for cell in cells]
        given = {sense.meaning for sense in senses if sense.assigned}.difference(self.layout.lists)
        meanings = [SKIPPED if sense.meaning in given and not sense.assigned else sense.meaning for sense in senses]
        for nth, at in sorted((nth, at) for at, sense in enumerate(senses) for nth in sense.stand_ins):
            meaning = self.layout.stand_ins[nth][1]
            # Alone, `Equipment` holds a price list's names.
            if meaning not in meanings and (
                meanings[at] in ("", SKIPPED) or (meaning, meanings[at]) == ("name", "equipment")
            ):
                meanings[at] = meaning
        if self.layout.unheaded and self.layout.unheaded not in meanings and meanings[:1] == [""] and any(meanings):
            meanings[0] = self.layout.unheaded
        return meanings

    def _sensed(self, heading: str) -> _Sense:
        if assigned := self.assigned.get(folded(shown(heading))):
            self.unmet.discard(folded(shown(heading)))
            return _Sense(assigned, True, ())
        words, columns = _spellings(heading), self.layout.columns
        fitting = (nth for nth, pattern in enumerate(self.patterns) if any(map(pattern.fullmatch, words)))
        return _Sense(next((columns[word] for word in words if word in columns), ""), False, tuple(fitting))

    def with_content(self, header: Cells, body: list[Cells]) -> list[str]:
        words, meanings = [_spellings(heading)[1] for heading in header], self.meanings(header)
        body = ([row for row in body if len(row) - row.count("") > 2] or body)[:40]  # without headings and totals
        for at, heading in sorted(enumerate(header), key=lambda column: not meanings[column[0]]):
            cells = [text for row in body if len(row) > at and (text := row[at].strip())]
            if heading and not self._sense(heading).assigned:
                meaning = self.layout.by_content(words[at], meanings[at], cells, words)
                meanings[at] = meaning if meaning in ("", SKIPPED) or meaning not in meanings else meanings[at]
        return meanings

    def meet(self, heading: str, meaning: str, sample: str) -> None:
        if heading not in self.columns.met or not self.columns.met[heading].sample:
            self.columns.met[heading] = Column(meaning, "" if isinstance(sample, Unreadable) else shown(sample))

    def check_assigned(self, source: str) -> None:
        for heading in self.columns.assigned:
            if folded(heading) in self.unmet:
                guess = near_miss(heading, self.columns.met)
                raise Refusal(f"{source} has no column called “{shown(heading)}”.{guess}")


def shown(cell: str) -> str:
    return " ".join(cell[:LONGEST_NAME].split())[:LONGEST_HEADING].strip()


def _spellings(heading: str) -> list[str]:
    """From the nearest: as it is, without its brackets, without a number, and the first of `Weapons & armour`."""
    heading = re.sub("[*:?.\u200b\ufeff]", "", heading)
    bare = re.sub(r"\(.*\)", "", heading, flags=re.DOTALL)
    first = re.split(r"[/&,+]|\sand\s", bare, flags=re.IGNORECASE)[0]
    forms = (heading, re.sub("[()]", " ", heading), bare, re.sub(r"\s[0-9]\s*$", "", bare), first)
    return [keyword(form) for form in forms] if heading.strip() else ["", ""]
