"""A file's worksheets, as rows of text."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.intake.documents import MEGABYTE, within_limit
from ledger.words.text import LONGEST_NAME

LAST_ROW = 10_000  # empty ones included
MOST_COLUMNS = 200
LONGEST_CELL = 32_767
TOO_LONG = f"a cell may have {LONGEST_CELL:,} characters at most, and a name {LONGEST_NAME}."
_OPEN_QUOTE = 'a quote is left open, or one inside a cell is not doubled ("").'
_FIGURE = re.compile(r"\W{0,2}[0-9]")

Cells = Sequence[str]


class Unreadable(str):
    """Stands for a cell, or a whole row, and says why it has no value."""


class Merged(str):
    """The text of a cell above, with which this one is merged."""


class Worksheet(NamedTuple):
    title: str  # none in a text file
    rows: list[Cells]
    blind: bool = False  # it may have merged cells that cannot be seen
    hidden: bool = False


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.match(cell))


def separated(text: str, delimiter: str, most: int) -> Worksheet:
    def rows() -> Iterator[Cells]:
        # Strictly, or one quote left open would swallow the rows below it. Only spaces after a quote are forgiven.
        tidy = re.sub(rf'"[ \xa0]++(?=[{delimiter}\r\n]|\Z)', '"', text)
        tidy = tidy.replace("_x000D_", "")  # Excel's code for a line's end, which some converters leave in
        reader = csv.reader(io.StringIO(tidy, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            try:
                cells = next(reader)
                yield [*cells[:MOST_COLUMNS], "".join(cells[MOST_COLUMNS:])]
            except StopIteration:
                return
            except csv.Error as error:
                yield Unreadable(TOO_LONG if "field limit" in str(error) else _OPEN_QUOTE)

    return Worksheet("", list(islice(rows(), most)))


def worksheets(data: bytes, source: str) -> Iterator[Worksheet]:
    """Of an .xlsx, .xls or .ods file."""
    from ledger.intake.grids import unpacking

    command = [sys.executable, "-P", unpacking.__file__, str(LAST_ROW), str(MOST_COLUMNS)]
    done = subprocess.run(command, input=within_limit(data, source), capture_output=True, check=False)
    if done.returncode == unpacking.SWOLLEN:
        limit = unpacking.LARGEST_UNPACKED // MEGABYTE
        raise Refusal(f"{source} unpacks to over {limit} MB, the most that a workbook may have.")
    if done.returncode == unpacking.TOO_MUCH:
        raise Refusal(
            f"{source} holds too much, or has a stray cell far below or beside the rest. "
            "Copy the rows that you need into a new workbook."
        )
    if done.returncode:
        raise Refusal(
            f"{source} is not a readable .xlsx, .xls or .ods workbook: it may be cut off, protected by a password, "
            "or another kind of file. Save it again as .xlsx or CSV."
        )
    for sheet in json.loads(done.stdout):
        rows = [[cell if isinstance(cell, str) else Unreadable(*cell) for cell in row] for row in sheet["rows"]]
        _fill_down(rows, sheet["merged"])
        yield Worksheet(sheet["title"] or "Sheet", list(rows), sheet["blind"], sheet["hidden"])


def _fill_down(rows: list[list[str]], merged: list[list[list[int]]]) -> None:
    """A cell that is merged sideways still belongs to its first column alone."""
    reached: dict[int, int] = {}  # by column, so that ranges which overlap cost no time
    for (top, column), (bottom, _) in sorted(merged):
        if top >= reached.get(column, 0) and top < len(rows) and column < len(rows[top]):
            reached[column], first = bottom, rows[top][column]
            for row in filter(None, rows[top + 1 : bottom + 1]):
                row[column] = first if isinstance(first, Unreadable) else Merged(first)
