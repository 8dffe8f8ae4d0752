"""A program that turns the workbook on its input into JSON. Its arguments are the last row and column that count.

calamine fills in every cell up to the farthest one, so a few kilobytes can ask for gigabytes, and a damaged file can
abort it. Hence the process of its own, which ends itself at a limit. It imports nothing of ours, so as to start fast.
"""

import datetime
import io
import json
import os
import re
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from typing import Any

import psutil
import python_calamine as calamine

MOST_MEMORY = 170_000_000
MOST_SECONDS = 4  # of the processor's own time, so that a busy machine refuses nothing more
MOST_TEXT = 10_000_000
LARGEST_UNPACKED = 50_000_000
TOO_MUCH, SWOLLEN = 3, 4  # exit codes

_NO_RESULT = re.compile(rb'<c r="(\w++)"(?![^>]*t="str")[^>]*+><f\b[^>]*+>[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_ROW = re.compile(rb'<row r="([0-9]{5,7})"')


def _watch(process: psutil.Process, since: float) -> None:
    while process.memory_info().rss < MOST_MEMORY and time.process_time() - since < MOST_SECONDS:
        time.sleep(0.005)
    os._exit(TOO_MUCH)


def _repacked(data: bytes, last_row: int) -> tuple[io.BytesIO, bool]:
    """An .xlsx or .ods file, and whether it merges rows in the way of .ods, which calamine does not show."""
    spans = False
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(made := io.BytesIO(), "w") as new:
        if sum(part.file_size for part in old.infolist()) > LARGEST_UNPACKED:
            sys.exit(SWOLLEN)
        for part in old.infolist():
            with old.open(part) as file:
                content = file.read(part.file_size)  # no more than it declares, whatever it really holds
            spans |= bool(re.search(rb'number-rows-spanned="(?!1")', content))
            new.writestr(part.filename, _patched(content, last_row) if "worksheets/" in part.filename else content)
    made.seek(0)
    return made, spans


def _patched(worksheet: bytes, last_row: int) -> bytes:
    """One cell stands for all that is below the last row, and an error for a formula that would pass for a blank."""
    if beyond := next((row for row in _ROW.finditer(worksheet) if int(row[1]) > last_row), None):
        stub = b'<row><c r="A%d"><v>0</v></c></row>' % (last_row + 1)
        worksheet = worksheet[: beyond.start()] + stub + worksheet[worksheet.rfind(b"</sheetData>") :]
    return _NO_RESULT.sub(rb'<c r="\1" t="e"><v>#GETTING_DATA</v></c>', worksheet)


def _cell(value: object) -> str | list[str]:
    """Its text, or a list with the reason why it has none."""
    match value:
        case str():
            return value
        case float():
            return f"{value:.6f}".removesuffix(".000000")  # a formula's 120.00000000001 is 120
        case calamine.CellError(type=calamine.CellErrorType.GettingData):
            return ["its formula has no result yet. Open the workbook and save it again."]
        case calamine.CellError():
            return [f"the cell shows the error “{value.value}”."]
        case datetime.date() | datetime.time() | datetime.timedelta():
            return ["the spreadsheet has turned this cell into a date. Format it as text and type it again."]
    return str(value)


def _worksheets(data: bytes, last_row: int, last_column: int) -> Iterator[dict[str, Any]]:
    file, spans = _repacked(data, last_row) if data.startswith(b"PK") else (io.BytesIO(data), False)
    book = calamine.CalamineWorkbook.from_filelike(file)
    for about in book.sheets_metadata:
        rows, merged, hidden = [], [], about.visible != calamine.SheetVisibleEnum.Visible
        if about.typ == calamine.SheetTypeEnum.WorkSheet and not hidden:
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges
            except calamine.MergedCellsNotSupported:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            filled = sheet.to_python(skip_empty_area=False, nrows=last_row + 1, preserve_errors=True)
            rows = [list(map(_cell, row[:last_column])) if row.count("") < len(row) else [] for row in filled]
        yield {"title": about.name, "rows": rows, "merged": merged, "blind": spans, "hidden": hidden}


def main() -> None:
    threading.Thread(target=_watch, args=(psutil.Process(), time.process_time()), daemon=True).start()
    text = json.dumps(list(_worksheets(sys.stdin.buffer.read(), *map(int, sys.argv[-2:]))), separators=(",", ":"))
    if len(text) > MOST_TEXT:
        sys.exit(TOO_MUCH)
    sys.stdout.write(text)


if __name__ == "__main__":
    main()
