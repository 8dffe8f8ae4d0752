"""The worksheets of an .xlsx file, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import repeat
from typing import Any

from openpyxl.reader.excel import ExcelReader

from ledger.errors import Refusal
from ledger.intake.documents import MEGABYTE, MOST_COLUMNS, MOST_ROWS, Cells, Unreadable, Worksheet, within_limit

LARGEST_UNPACKED = 50 * MEGABYTE
MOST_TAGS = 250_000  # in one part, which is about a second's parsing


def worksheets(data: bytes, source: str) -> Iterator[Worksheet]:
    """The visible ones that are small enough to be a roster or a price list."""
    book = _Workbook(within_limit(data, source), source)
    with book.reading():
        book.weigh()
        sheets = [sheet for sheet in book.values.worksheets if sheet.sheet_state == "visible"]
    if book.oversized and not sheets:
        raise Refusal(f"{source} has far over {MOST_ROWS:,} rows, the most that a sheet may have. Split it.")
    for sheet in sheets:
        yield Worksheet(sheet.title or "Sheet", partial(book.rows, sheet.title))


class _Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self.data, self.source = data, source
        self.oversized: list[str] = []
        self.has_formulas = False

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except Refusal:
            raise
        except Exception:  # openpyxl passes on whatever its zip, XML and number parsers raise
            raise Refusal(
                f"{self.source} is not a readable .xlsx workbook: it may be cut off, protected by a password, or in "
                "another format such as .xls or .ods. Save it again as .xlsx or CSV."
            ) from None

    def weigh(self) -> None:
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                limit = LARGEST_UNPACKED // MEGABYTE
                raise Refusal(f"{self.source} unpacks to over {limit} MB, the most that a workbook may have.")
            for part in archive.infolist():
                with archive.open(part) as file:
                    content = file.read(part.file_size)  # no more than it declares, whatever it really holds
                if content.count(b"<") <= MOST_TAGS:
                    self.has_formulas |= b"</f>" in content
                elif "worksheets/" in part.filename:
                    self.oversized.append(part.filename)
                else:
                    raise Refusal(f"{self.source} holds too much. Copy the one worksheet into a new workbook.")

    def _open(self, *, data_only: bool) -> Any:
        reader = ExcelReader(io.BytesIO(self.data), read_only=True, data_only=data_only, keep_links=False)
        reader.valid_files = [name for name in reader.valid_files if name not in self.oversized]
        reader.read()
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # some programs declare a wrong size
        return reader.wb

    @cached_property
    def values(self) -> Any:
        return self._open(data_only=True)

    @cached_property
    def formulas(self) -> Any:
        return self._open(data_only=False)

    def rows(self, title: str) -> Iterator[Cells]:
        with self.reading():
            formulas = self.formulas[title].iter_rows() if self.has_formulas else repeat(())
            pairs = zip(self.values[title].iter_rows(), formulas, strict=False)
        while True:
            with self.reading():
                if not (pair := next(pairs, None)):
                    return
                cells, typed = (row[:MOST_COLUMNS] for row in pair)
                texts = [_text(cell, formula) for cell, formula in zip(cells, typed or cells, strict=True)]
            yield texts


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if cell.data_type == "e":
        return Unreadable(f"the cell shows the error “{value}”.")
    if value is None:
        uncomputed = typed.data_type == "f" and cell.data_type == "n"
        return Unreadable("its formula has no result yet. Open the workbook and save it again.") if uncomputed else ""
    if cell.data_type == "d":
        return Unreadable("the spreadsheet has turned this cell into a date. Format it as text and type it again.")
    if isinstance(value, float):
        return f"{value:.6f}".removesuffix(".000000")  # a formula's 120.00000000001 is 120
    return str(value)
