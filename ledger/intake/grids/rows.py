"""Finding each worksheet's headers, and naming the cells below them."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from ledger.errors import Refusal, Remedy, near_miss
from ledger.intake.cells import NOTHING
from ledger.intake.documents import read_text
from ledger.intake.faults import Faults, Place
from ledger.intake.grids.columns import SKIPPED, Columns, Headings, Layout, shown
from ledger.intake.grids.worksheets import (
    LAST_ROW,
    LONGEST_CELL,
    TOO_LONG,
    Cells,
    Merged,
    Unreadable,
    Worksheet,
    is_workbook,
    separated,
    worksheets,
)
from ledger.rules.names import keyword
from ledger.words.text import first_few, folded, listing

HEADER_WITHIN = 50
MOST_ROWS = 2000
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")
_FIGURE = re.compile(r"\W{0,2}[0-9]")


class Row(NamedTuple):
    place: Place
    cells: dict[str, str]  # by meaning; none is empty
    headings: dict[str, str]  # none above the header
    texts: tuple[str, ...] = ()  # of every cell from the left, bar those that are merged with one above

    def stated(self) -> dict[str, str]:
        """The cells that say more than `-` or `none`."""
        return {meaning: text for meaning, text in self.cells.items() if folded(text) not in NOTHING}

    def of(self, meaning: str) -> Place:
        return self.place._replace(key=self.headings.get(meaning, meaning.capitalize()))

    def readable(self, faults: Faults) -> "Row":
        """Without the cells that have no value, each of which is a fault."""
        for meaning, text in self.cells.items():
            if isinstance(text, Unreadable):
                faults.add(text, self.of(meaning))
        return self._replace(cells={key: text for key, text in self.cells.items() if not isinstance(text, Unreadable)})

    def quoted(self) -> str:
        return next((f"“{shown(text)}”" for text in self.texts if not isinstance(text, Unreadable)), "")


class Grid(NamedTuple):
    """A worksheet that has a header."""

    title: str
    header: list[str]  # the first, where it has several
    meanings: list[str]
    rows: list[Row]  # those that are filled; a header's has no `texts`


class _Header(NamedTuple):
    sure: bool
    known: int
    at: int


Unfit = Callable[[Grid, list[Grid]], str]  # why a worksheet is not to be read beside these, if it is not


def read_grids(data: bytes, source: str, layout: Layout, columns: Columns, faults: Faults, unfit: Unfit) -> list[Grid]:
    reader = _Reader(source, Headings(layout, columns), faults)
    sheets = list(worksheets(data, source)) if is_workbook(data) else [reader.of_text(data)]
    chosen = reader.choose(sheets, unfit)
    grids = [grid._replace(rows=list(reader.rows(sheet, at, len(chosen) > 1))) for sheet, at, grid in chosen]
    reader.headings.check_assigned(source)
    for heading in columns.unknown:
        guess = near_miss(heading, (word.replace("_", " ").capitalize() for word in layout.columns))
        text = f"The column “{heading}” is not known, and was skipped.{guess}"
        faults.warn(text, remedy=Remedy("column", f"{heading}=MEANING"))
    if not faults and not any(row.cells for grid in grids for row in grid.rows):
        raise Refusal(f"{source} has a header, and no rows below it.")
    return grids


class _Reader:
    def __init__(self, source: str, headings: Headings, faults: Faults) -> None:
        self.source, self.headings, self.layout, self.faults = source, headings, headings.layout, faults
        self.filled = 0

    def of_text(self, data: bytes) -> Worksheet:
        """By the separator that makes most of its header."""
        text, warnings = read_text(data, self.source)
        self.faults.warnings += warnings

        def merit(delimiter: str) -> tuple[bool, int, int]:
            sheet = separated(text, delimiter, HEADER_WITHIN)
            header, nearest = self.header(sheet), self.nearest([sheet])[0]
            return bool(header), header.known if header else 0, sum(map(bool, nearest))

        return separated(text, max(",;\t|", key=merit), LAST_ROW + 1)

    def header(self, sheet: Worksheet) -> _Header | None:
        """The first row that is surely one. `Name: Herons` in a title is not."""
        found = []
        for at, cells in enumerate(sheet.rows[:HEADER_WITHIN]):
            if set(self.layout.needed) <= set(meanings := self.headings.meanings(cells)):
                known = sum(map(bool, meanings))
                if self.heads(cells) or (known > 2 and not any(cell.strip().endswith(":") for cell in cells)):
                    return _Header(True, known, at)
                found.append(_Header(known > 1, known, at))
        return max(found, key=lambda header: header.known, default=None)

    def heads(self, cells: Cells) -> bool:
        """Whether the row is a header wherever it stands: no figures, and mostly headings."""
        if any(map(_FIGURE.match, cells)):
            return False
        meanings = self.headings.meanings(cells)
        known, filled = sum(map(bool, meanings)), sum(bool(cell.strip()) for cell in cells)
        if set(self.layout.needed) <= set(meanings):
            return known > max(1, filled / 2)
        return known == filled > 1 and "equipment" in meanings  # that of a stash

    def choose(self, sheets: list[Worksheet], unfit: Unfit) -> list[tuple[Worksheet, int, Grid]]:
        """The worksheets to read, each with the place of its header. Every other that holds something is named."""
        headers = [(sheet, header) for sheet in sheets if (header := self.header(sheet))]
        headers = [(sheet, header) for sheet, header in headers if header.sure] or headers
        found = [(sheet, header.at, self.grid(sheet, header.at)) for sheet, header in headers]
        if not found:
            raise self.no_header(sheets)
        if named := [each for each in found if keyword(each[0].title) == self.layout.worksheet]:
            if others := [sheet.title for sheet in sheets if sheet is not named[0][0]]:
                self.faults.skip(f"every worksheet but {named[0][0].title} ({', '.join(first_few(others, 12))})")
            return named[:1]
        grids = [grid for _, _, grid in found]
        causes = {grid.title: unfit(grid, grids) for grid in grids}
        if all(causes.values()):
            raise Refusal(f"Nothing in {self.source} can be used: {causes[grids[0].title]}.")
        for sheet in sheets:
            cause = "it is hidden" if sheet.hidden else causes.get(sheet.title, f"it has no header with {self.needs}")
            if cause and (sheet.hidden or any(sheet.rows)):
                self.faults.warn(f"The worksheet {sheet.title} was skipped: {cause}.")
        return [each for each in found if not causes[each[0].title]]

    @property
    def needs(self) -> str:
        return listing(self.layout.labels[meaning] for meaning in self.layout.needed)

    def grid(self, sheet: Worksheet, at: int) -> Grid:
        return Grid(sheet.title, list(map(shown, sheet.rows[at])), self.headings.meanings(sheet.rows[at]), [])

    def nearest(self, sheets: list[Worksheet]) -> tuple[Cells, Cells]:
        """The row that comes nearest to a header, and the one below it."""

        def merit(pair: tuple[Cells, Cells]) -> tuple[int, int]:
            words = sum(bool(cell.strip()) and not _FIGURE.match(cell) for cell in pair[0])
            return sum(map(bool, self.headings.meanings(pair[0]))), words

        tops = ([row for row in sheet.rows[:HEADER_WITHIN] if not isinstance(row, Unreadable)] for sheet in sheets)
        pairs = (pair for top in tops for pair in zip_longest(top, top[1:], fillvalue=()))
        return max(pairs, key=merit, default=((), ()))

    def no_header(self, sheets: list[Worksheet]) -> Refusal:
        header, below = self.nearest(sheets)
        meanings = self.headings.meanings(header)
        for heading, meaning, sample in zip(header, meanings, [*below, *[""] * len(header)], strict=False):
            if shown(heading) and sum(map(bool, header)) > 1:
                self.headings.meet(shown(heading), meaning, sample)
        missing = listing((self.layout.labels[name] for name in self.layout.needed if name not in meanings), "or")
        return Refusal(
            f"{self.source} has no column called {missing}. "
            f"One of its first {HEADER_WITHIN} rows must be a header with {self.needs}.",
            *(Remedy("column", f"{heading}=MEANING") for heading in self.headings.columns.unknown[:1]),
        )

    def rows(self, sheet: Worksheet, first: int, titled: bool) -> Iterator[Row]:
        table, blanks = _Table(self, (), Place()), _Blanks()
        for at, cells in enumerate(sheet.rows[:LAST_ROW]):
            place = Place(sheet.title if titled else "", "row", at + 1)
            if isinstance(cells, Unreadable):
                if at > first:
                    self.faults.add(cells, place)
            elif not any(cell.strip() and not isinstance(cell, Merged) for cell in cells):
                continue
            elif at == first or (at > first and (table.repeated_by(cells) or self.heads(cells))):
                table = _Table(self, cells, place)
                yield Row(place, {}, table.headings)
            elif at > first and not sheet.title and "".join(cells[len(table.header) - 1 :]).strip():
                self.faults.add("it has more cells than the header. Put quotes around a cell that holds a list.", place)
            else:
                self.filled += at > first
                if self.filled > MOST_ROWS:
                    raise Refusal(
                        f"{self.source} has over {MOST_ROWS:,} rows, the most that a sheet may have. Split it."
                    )
                yield blanks.note(table.row(cells, place))
        if len(sheet.rows) > LAST_ROW:
            self.faults.warn(f"The sheet goes on below row {LAST_ROW:,}, the last that was read.")
        if sheet.blind and blanks.found:
            self.faults.warn(blanks.warning(sheet.title))


class _Table:
    """The rows below one header."""

    def __init__(self, reader: _Reader, header: Cells, place: Place) -> None:
        self.reader, self.faults = reader, reader.faults
        self.header, self.meanings = list(map(shown, header)), reader.headings.meanings(header)
        self.unheaded: set[int] = set()
        self.headings: dict[str, str] = {}
        for heading, meaning in zip(self.header, self.meanings, strict=True):
            if meaning not in self.headings:
                self.headings |= {meaning: heading} if meaning not in ("", SKIPPED) else {}
            elif meaning in reader.layout.lists:
                self.headings[meaning] += f" or {heading}"
            elif heading == self.headings[meaning]:
                self.faults.add(f"it has two columns {heading}. If lists stand side by side, put one below.", place)
            else:
                self.faults.add(f"the columns {self.headings[meaning]} and {heading} are the same. Keep one.", place)

    def repeated_by(self, cells: Cells) -> bool:
        return [*filter(None, map(shown, cells))] == [*filter(None, self.header)]

    def row(self, cells: Cells, place: Place) -> Row:
        named: dict[str, str] = {}
        filled = [(column, text) for column, cell in enumerate(cells) if cell and (text := _text(cell))]
        for column, text in filled if self.header else ():
            if column < len(self.header) and self.header[column]:
                self.reader.headings.meet(self.header[column], meaning := self.meanings[column], text)
                if meaning not in ("", SKIPPED):
                    named[meaning] = _together(named[meaning], text) if meaning in named else text
            elif column not in self.unheaded and len(filled) > 2:
                self.unheaded.add(column)
                self.faults.warn(f"column {column + 1} has no heading, and was skipped.", place)
        return Row(place, named, self.headings, tuple(text for _, text in filled if not isinstance(text, Merged)))


def _text(cell: str) -> str:
    if isinstance(cell, Unreadable) or len(cell) > LONGEST_CELL:
        return cell if isinstance(cell, Unreadable) else Unreadable(TOO_LONG)
    text = re.sub("(?:_x000D_|\r)\n?", "\n", cell).strip().strip("\u200b\ufeff")  # other programs' CSV keeps that code
    return type(cell)(_FORMULA_GUARD.sub("", text).strip())


def _together(*texts: str) -> str:
    unreadable = (text for text in texts if isinstance(text, Unreadable))
    own = [text for text in texts if folded(text) not in NOTHING]
    return next(unreadable, "\n".join(own) or texts[0])


class _Blanks:
    """The empty cells that lie straight below filled ones, as those of a merged cell would."""

    def __init__(self) -> None:
        self.found: dict[str, list[str]] = {}
        self.above: set[str] = set()
        self.last = 0

    def note(self, row: Row) -> Row:
        self.above = self.above if row.place.number == self.last + 1 and len(row.texts) > 1 else set()
        for meaning in (meaning for meaning in row.headings if meaning in self.above - set(row.cells)):
            self.found.setdefault(row.headings[meaning], []).append(str(row.place.number))
        self.above, self.last = self.above | set(row.cells), row.place.number
        return row

    def warning(self, title: str) -> str:
        places = "; ".join(f"{heading} in row {', '.join(first_few(rows, 8))}" for heading, rows in self.found.items())
        return (
            f"Merged cells cannot be seen in an .ods file. If one covers any of these blanks in {title}, "
            f"save the file as .xlsx: {places}."
        )
