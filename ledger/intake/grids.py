"""A CSV file or a workbook as rows of named cells, wherever its header stands."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.errors import Refusal, near_miss
from ledger.intake.cells import NOTHING
from ledger.intake.documents import MOST_COLUMNS, MOST_ROWS, Cells, Unreadable, Worksheet, read_text
from ledger.intake.faults import Faults, Place
from ledger.rules.names import keyword
from ledger.words.text import LONGEST_NAME, folded, listing

LAST_ROW = 10_000  # empty ones included
HEADER_WITHIN = 50
LONGEST_CELL = 32_767
SKIPPED = "skipped"  # the meaning of a column that is left out without a word

_TOO_LONG = f"a cell may have {LONGEST_CELL:,} characters at most, and a name {LONGEST_NAME}."
_OPEN_QUOTE = 'a quote is left open, or one inside a cell is not doubled ("").'
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")


class Layout(NamedTuple):
    """What a kind of sheet calls its columns."""

    columns: Mapping[str, str]  # each heading, as a keyword, with its meaning
    needed: tuple[str, ...]
    worksheet: str  # the title that wins where several worksheets have the header
    stand_ins: Sequence[tuple[str, str]]  # headings that take a meaning which no other column has

    def meanings(self, cells: Cells) -> list[str]:
        words = [keyword(re.sub(r"\(.*\)|[*:]", "", cell[:LONGEST_NAME])) for cell in cells[:MOST_COLUMNS]]
        meanings = [self.columns.get(word, "") for word in words]
        for word, meaning in self.stand_ins:
            if word in words and meaning not in meanings and meanings[words.index(word)] in ("", SKIPPED):
                meanings[words.index(word)] = meaning
        return meanings


class Row(NamedTuple):
    place: Place
    cells: dict[str, str]  # by meaning; none is empty
    headings: dict[str, str]

    def stated(self) -> dict[str, str]:
        """The cells that say more than `-` or `none`."""
        return {meaning: text for meaning, text in self.cells.items() if folded(text) not in NOTHING}

    def of(self, meaning: str) -> Place:
        return self.place._replace(key=self.headings.get(meaning, meaning.capitalize()))


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_rows(data: bytes, source: str, layout: Layout, faults: Faults) -> list[Row]:
    if is_workbook(data):
        from ledger.intake.workbooks import worksheets

        chosen = _with_header(worksheets(data, source), layout, source)
        chosen = [sheet for sheet in chosen if keyword(sheet.title) == layout.worksheet] or chosen
        if len(chosen) > 1:
            faults.warn(f"The worksheets {listing(sheet.title for sheet in chosen)} were all read.")
    else:
        text, warnings = read_text(data, source)
        faults.warnings += warnings
        chosen = _with_header((_separated(text, delimiter) for delimiter in ",;\t|"), layout, source)[:1]
    rows = (row for sheet in chosen for row in _body(sheet, layout, faults, titled=len(chosen) > 1))
    if len(found := list(islice(rows, MOST_ROWS + 1))) > MOST_ROWS:
        raise Refusal(f"{source} has over {MOST_ROWS:,} rows, the most that a sheet may have. Split it.")
    if not found and not faults:
        raise Refusal(f"{source} has a header, and no rows below it.")
    return found


def _separated(text: str, delimiter: str) -> Worksheet:
    def rows() -> Iterator[Cells]:
        # Strictly, or one quote left open would swallow the rows below it. Only spaces after a quote are forgiven.
        tidy = re.sub(rf'"[ \xa0]++(?=[{delimiter}\r\n]|\Z)', '"', text)
        reader = csv.reader(io.StringIO(tidy, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            try:
                yield next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                yield Unreadable(_TOO_LONG if "field limit" in str(error) else _OPEN_QUOTE)

    return Worksheet("", rows)


def _with_header(sheets: Iterable[Worksheet], layout: Layout, source: str) -> list[Worksheet]:
    found = []
    missing = list(layout.needed)
    for sheet in sheets:
        for cells in islice(sheet.rows(), HEADER_WITHIN):
            if not (lacks := _lacks(cells, layout)):
                found.append(sheet)
                break
            missing = min(missing, lacks, key=len)
    if not found:
        needed = listing(map(str.capitalize, layout.needed))
        raise Refusal(
            f"{source} has no column called {listing((name.capitalize() for name in missing), 'or')}. "
            f"One of its first {HEADER_WITHIN} rows must be a header with {needed}."
        )
    return found


def _lacks(cells: Cells, layout: Layout) -> list[str]:
    meanings = [] if isinstance(cells, Unreadable) else layout.meanings(cells)
    return [name for name in layout.needed if name not in meanings]


def _body(sheet: Worksheet, layout: Layout, faults: Faults, titled: bool) -> Iterator[Row]:
    places = (Place(sheet.title if titled else "", "row", number) for number in range(1, LAST_ROW + 1))
    unread = sheet.rows()
    rows = zip(places, unread, strict=False)
    place, header = next((place, cells) for place, cells in rows if not _lacks(cells, layout))
    header, meanings = [cell.strip() for cell in header[:MOST_COLUMNS]], layout.meanings(header)
    headings = _headings(header, meanings, layout, faults, place)
    unheaded: set[int] = set()
    for place, cells in rows:
        if isinstance(cells, Unreadable):
            faults.add(cells, place)
        elif not sheet.title and "".join(cells[len(header) :]).strip():
            faults.add("it has more cells than the header. Put quotes around a cell that holds a list.", place)
        elif "".join(cells).strip() and [cell.strip() for cell in cells[: len(header)]] != header:
            row = Row(place, {}, headings)
            for column, cell in enumerate(cells):
                if column < len(header) and header[column]:
                    _fill(row, meanings[column], cell, faults)
                elif cell.strip() and column not in unheaded:
                    unheaded.add(column)
                    faults.warn(f"column {column + 1} has no heading, and was skipped.", place)
            if _is_total(row):
                faults.warn("it is a total, and was skipped.", place)
            else:
                yield row
    if next(unread, None) is not None:
        faults.warn(f"The sheet goes on below row {LAST_ROW:,}, the last that was read.")


def _is_total(row: Row) -> bool:
    """The word and then only numbers. A row that names both a warband and a unit is never one."""
    first, *rest = [*row.cells.values()] or [""]
    sums = all(re.fullmatch(r"[0-9][0-9., ]*\w{0,6}", cell) for cell in rest)
    names_a_unit = {"warband", "name"} <= set(row.cells)
    return folded(first).rstrip(":") in ("total", "totals", "sum") and sums and not names_a_unit


def _headings(header: Cells, meanings: list[str], layout: Layout, faults: Faults, place: Place) -> dict[str, str]:
    headings: dict[str, str] = {}
    for heading, meaning in zip(header, meanings, strict=True):
        if meaning in headings:
            faults.add(f"the columns {headings[meaning]} and {heading[:60]} are the same. Keep one.", place)
        elif meaning and meaning != SKIPPED:
            headings[meaning] = heading[:60]
        elif heading and not meaning:
            guess = near_miss(heading[:60], (word.capitalize() for word in layout.columns))
            faults.warn(f"The column “{heading[:60]}” is not known, and was skipped.{guess}")
    return headings


def _fill(row: Row, meaning: str, cell: str, faults: Faults) -> None:
    if meaning in ("", SKIPPED):
        return
    if isinstance(cell, Unreadable) or len(cell) > LONGEST_CELL:
        faults.add(cell if isinstance(cell, Unreadable) else _TOO_LONG, row.of(meaning))
    elif text := _FORMULA_GUARD.sub("", cell.strip().strip("\u200b\ufeff")).strip():
        row.cells[meaning] = text
