"""The campaign as an .xlsx workbook, streamed row by row."""

import io
from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain, count, islice
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from ledger.text import printable
from ledger.timeline import Timeline
from projections.export.grids import Cell, Grid, battles_grid, dice_grid, events_grid, standings_grid
from projections.export.opening import rosters_grid

EXCEL_ROWS = 1_048_576
EXCEL_CELL = 32_767
_WIDEST = 70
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
        _head(sheet, grid.headers, sample)
        last = 1
        for row in chain(sample, page):
            sheet.append([_cell(sheet, value) for value in row])
            last += 1
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(grid.headers))}{last}"
        sheet.close()


def _head(sheet: Any, headers: Sequence[str], sample: list[Sequence[Cell]]) -> None:
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    cells = []
    for index, header in enumerate(headers):
        longest = max((len(str(row[index] or "")) for row in sample if index < len(row)), default=0)
        # The header leaves room for its filter's button.
        sheet.column_dimensions[get_column_letter(index + 1)].width = min(max(longest + 2, len(header) + 5), _WIDEST)
        cells.append(cell := _text(sheet, header))
        cell.font, cell.fill = Font(name="Calibri", size=11, bold=True, color="FFFFFF"), PatternFill("solid", "5A1F1B")
    sheet.append(cells)


def _cell(sheet: Any, value: Cell) -> Any:
    if isinstance(value, date):
        cell: Any = WriteOnlyCell(sheet)
        cell.value = value
        cell.number_format = "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else "yyyy-mm-dd"
        return cell
    if not isinstance(value, str):
        return value
    text = printable(value if len(value) <= EXCEL_CELL else value[: EXCEL_CELL - 1] + "…")
    if text == "-" or not text.startswith(("=", "+", "-", "@", "#")):
        return text or None
    return _text(sheet, text)


def _text(sheet: Any, text: str) -> Any:
    """Neither a formula nor an error such as #N/A, even after somebody has edited the cell."""
    cell: Any = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell
