"""The campaign as an .xlsx workbook, streamed row by row."""

import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import chain, count, islice
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from ledger.log import Timeline
from ledger.words.text import printable
from projections.export.grids import Cell, Grid, battles_grid, dice_grid, events_grid, standings_grid
from projections.export.opening import rosters_grid

EXCEL_ROWS = 1_048_576
EXCEL_CELL = 32_767
_FIRST_DAY = date(1900, 3, 1)  # Excel has no dates before 1900, and takes that year for a leap year
_CENTRED, _WRAPPED = Alignment(horizontal="center"), Alignment(wrap_text=True)
_WIDEST = 70
_LIKE_A_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # a workbook reads _x0041_ as A
_MOST_LINES = 12
_SAMPLE = 2000  # rows that a column's width is judged by


def write_workbook(timeline: Timeline, out: BinaryIO, receipt: str) -> None:
    book = Workbook(write_only=True)
    book.properties.title, book.properties.creator = printable(timeline.state.name), "warledger"
    book.properties.description = receipt
    _add(book, standings_grid(timeline))
    _add(book, rosters_grid(timeline.state))
    for grid in (battles_grid, events_grid, dice_grid):
        _add(book, grid(timeline))
    packed = io.BytesIO()
    book.save(packed)
    out.write(packed.getbuffer())


def _add(book: Workbook, grid: Grid) -> None:
    """What one worksheet cannot hold goes on in “Events 2”."""
    rows = iter(grid.rows)
    for part in count(1):
        page = islice(rows, EXCEL_ROWS - 1)
        sample = list(islice(page, _SAMPLE))
        if part > 1 and not sample:
            return
        sheet = book.create_sheet(grid.title if part == 1 else f"{grid.title} {part}")
        try:
            _head(sheet, grid, sample)
            _fill(sheet, len(grid.headers), chain(sample, page))
        except BaseException:
            with suppress(Exception):  # left open, its scratch file would fail again later, with a traceback
                sheet.close()
            raise


def _fill(sheet: Any, columns: int, rows: Iterable[Sequence[Cell]]) -> None:
    last = 1
    for row in rows:
        last += 1
        if (lines := max(_lines(value) for value in row)) > 1:  # LibreOffice does not always fit a row to its text
            sheet.row_dimensions[last].height = 15 * min(lines, _MOST_LINES)
        sheet.append([_cell(sheet, value) for value in row])
    sheet.auto_filter.ref = f"A1:{get_column_letter(columns)}{last}"
    sheet.close()


def _lines(value: Cell) -> int:
    return sum(1 + len(line) // _WIDEST for line in value.split("\n")) if isinstance(value, str) else 1


def _head(sheet: Any, grid: Grid, sample: list[Sequence[Cell]]) -> None:
    sheet.freeze_panes, sheet.print_title_rows = f"{get_column_letter(grid.naming + 1)}2", "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    cells = []
    for index, header in enumerate(grid.headers):
        column = [row[index] for row in sample if index < len(row) and row[index] is not None]
        longest = max((len(str(value)) for value in column), default=0)
        width = min(max(longest + 2, len(header) + 6), _WIDEST)  # a header leaves room for its filter's button
        sheet.column_dimensions[get_column_letter(index + 1)].width = width
        cells.append(cell := _text(sheet, header))
        cell.font, cell.fill = Font(name="Calibri", size=11, bold=True, color="FFFFFF"), PatternFill("solid", "5A1F1B")
        if any(not isinstance(value, str) for value in column):
            cell.alignment = _CENTRED
    sheet.append(cells)


def _cell(sheet: Any, value: Cell) -> Any:
    if value is None or value == "":
        return None
    if isinstance(value, str) and value != "-":
        value = _LIKE_A_CODE.sub("_x005F_", value)
        plain = _lines(value) == 1 and not value.startswith(("=", "+", "-", "@", "#"))
        return printable(value) if plain else _text(sheet, value)
    cell: Any = WriteOnlyCell(sheet)
    if isinstance(value, date) and value.toordinal() < _FIRST_DAY.toordinal():
        value = str(value)
    cell.value, cell.alignment = value, _CENTRED
    if isinstance(value, date):
        cell.number_format = "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else "yyyy-mm-dd"
    return cell


def _text(sheet: Any, text: str) -> Any:
    """Neither a formula nor an error such as #N/A, even after somebody has edited the cell."""
    cell: Any = WriteOnlyCell(sheet, printable(text if len(text) <= EXCEL_CELL else text[: EXCEL_CELL - 1] + "…"))
    cell.data_type, cell.quotePrefix, cell.alignment = "s", True, _WRAPPED
    return cell
