"""A worksheet's rows, with each cell named by the header above it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from ledger.intake.cells import NOTHING
from ledger.intake.faults import Faults, Place
from ledger.intake.grids.columns import SKIPPED, Headings, shown
from ledger.intake.grids.headers import is_later_header
from ledger.intake.grids.worksheets import (
    LAST_ROW,
    LONGEST_CELL,
    TOO_LONG,
    Cells,
    Merged,
    Unreadable,
    Worksheet,
    is_figure,
)
from ledger.words.text import first_few, folded

_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")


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
        """Its first text, which is its warband's name only if it has no other."""
        texts = [text for text in self.texts if not isinstance(text, Unreadable)]
        texts.sort(key=lambda text: (is_figure(text), text == self.cells.get("warband")))
        return f"“{shown(texts[0])}”" if texts else ""


class Grid(NamedTuple):
    """A worksheet that has a header."""

    title: str
    header: list[str]  # the first, where it has several
    meanings: list[str]
    rows: list[Row]  # those that are filled; a header's has no `texts`


def filled_below(sheet: Worksheet, header: int) -> list[int]:
    """The places of the rows that hold something of their own."""
    below = islice(enumerate(sheet.rows), header + 1, LAST_ROW)
    return [
        at for at, cells in below if any(cell.strip() and not isinstance(cell, Merged) for cell in filter(None, cells))
    ]


def rows_of(sheet: Worksheet, first: int, headings: Headings, faults: Faults, titled: bool) -> Iterator[Row]:
    """`first` is the place of the first header. Each later one starts a table of its own."""
    rows, blanks = sheet.rows, _Blanks()

    def place(at: int) -> Place:
        return Place(sheet.title if titled else "", "row", at + 1)

    for at in range(first):
        if not isinstance(rows[at], Unreadable) and (texts := _texts(rows[at])):
            yield Row(place(at), {}, {}, texts)
    bodies: dict[int, list[int]] = {first: []}
    for at in filled_below(sheet, first):
        if is_later_header(rows[at], rows[first], headings):
            bodies[at] = []
        else:
            bodies[next(reversed(bodies))].append(at)
    for start, body in ((start, body) for start, body in bodies.items() if start + 1 not in bodies):
        above = rows[start - 1] if start - 1 in bodies else ()  # a header may take two rows
        header = [lower or upper for upper, lower in zip_longest(above, rows[start], fillvalue="")]
        table = _Table(header, [rows[at] for at in body], place(start), headings, faults)
        last = max((at for at in body if len(rows[at]) - rows[at].count("") > 2), default=start)
        yield Row(place(start), {}, table.headings)
        for at in body:
            if isinstance(cells := rows[at], Unreadable):
                faults.add(cells, place(at))
            elif not sheet.title and "".join(cells[len(header) - 1 :]).strip():
                faults.add("it has more cells than the header. Put quotes around a cell that holds a list.", place(at))
            elif (row := table.row(cells, place(at))).texts:
                yield blanks.note(row)
            if at == last and table.end:
                boxed = ((each, _texts(rows[each][table.end :])) for each in (start, *body))
                yield from (
                    Row(place(each), {"name": texts[0]}, table.headings, texts) for each, texts in boxed if texts
                )
    if len(rows) > LAST_ROW:
        faults.warn(f"The sheet goes on below row {LAST_ROW:,}, the last that was read.")
    if sheet.blind and blanks.found:
        faults.warn(blanks.warning(sheet.title))


def _box_in(header: Cells, meanings: list[str]) -> int | None:
    """The column where a box such as `Gold | 35` or `Player | Ann` starts beside a table, after an empty one."""
    at = max((at for at, heading in enumerate(header) if heading), default=0) - 1
    boxed = at > 1 and header[at] and not header[at - 1] and not meanings[at + 1]
    return at if boxed and (meanings[at] in ("warband", "player") or is_figure(header[at + 1])) else None


class _Table:
    """The rows below one header."""

    def __init__(self, header: Cells, body: list[Cells], place: Place, known: Headings, faults: Faults) -> None:
        self.known, self.faults, self.header = known, faults, list(map(shown, header))
        by_heading = known.meanings(header)
        self.end = _box_in(self.header, by_heading)
        if self.end and by_heading[self.end] == "warband":
            faults.abandon(f"{place}: “{self.header[self.end]}” starts a box beside the table. Move it above.")
        self.header = self.header[: self.end]
        self.meanings = known.with_content(self.header, [row for row in body if not isinstance(row, Unreadable)])
        self.unheaded: set[int] = set()
        self.headings: dict[str, str] = {}
        repeated = sum(count > 1 for heading, count in Counter(self.header).items() if heading)
        for column, meaning in enumerate(self.meanings):
            heading = self.header[column] = self.header[column] or (f"Column {column + 1}" if meaning else "")
            if meaning not in ("", SKIPPED, *known.layout.lists) and self.header.count(heading) > 1 and repeated > 1:
                faults.abandon(f"{place}: it has two columns {heading}. Put lists below each other, not side by side.")
            elif meaning not in self.headings:
                self.headings |= {meaning: heading} if meaning not in ("", SKIPPED) else {}
            elif meaning in known.layout.lists:
                self.headings[meaning] += f" or {heading}"
            else:
                faults.add(f"the columns {self.headings[meaning]} and {heading} are the same. Keep one.", place)
                self.meanings[column] = SKIPPED
                known.meet(heading, meaning, "")

    def row(self, cells: Cells, place: Place) -> Row:
        named: dict[str, str] = {}
        filled = [(column, text) for column, cell in enumerate(cells[: self.end]) if cell and (text := _text(cell))]
        for column, text in filled:
            if column < len(self.header) and self.header[column]:
                self.known.meet(self.header[column], meaning := self.meanings[column], text if len(filled) > 1 else "")
                if meaning not in ("", SKIPPED):
                    named[meaning] = _together(named[meaning], text) if meaning in named else text
            elif column not in self.unheaded and len(filled) > 2:
                self.unheaded.add(column)
                self.faults.warn(f"column {column + 1}, with “{shown(text)}”, has no heading, and was skipped.", place)
        return Row(place, named, self.headings, tuple(text for _, text in filled if not isinstance(text, Merged)))


def _texts(cells: Cells) -> tuple[str, ...]:
    return tuple(text for text in map(_text, filter(None, cells)) if text and not isinstance(text, Merged))


def _text(cell: str) -> str:
    if isinstance(cell, Unreadable) or len(cell) > LONGEST_CELL:
        return cell if isinstance(cell, Unreadable) else Unreadable(TOO_LONG)
    text = cell.replace("\r\n", "\n").replace("\r", "\n").strip().strip("\u200b\ufeff")
    return type(cell)((_FORMULA_GUARD.sub("", text) if text[:1] == "'" else text).strip())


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
