"""A campaign as a file to keep or share. Each format's libraries are imported only when it is written."""

from typing import BinaryIO

from ledger.errors import Refusal
from ledger.log import Timeline
from ledger.words.text import listing

FORMATS = ("html", "md", "xlsx", "csv")


def write_export(
    format: str, timeline: Timeline, out: BinaryIO, *, receipt: str, battle: str = "", round: int | None = None
) -> None:
    """`format` is one of `FORMATS`. `battle` or `round` narrows a recap, and means nothing to the others."""
    match format:
        case "html":
            from projections.export.page import write_page

            write_page(timeline, out, receipt)
        case "md":
            from projections.export.recap import recap

            out.write(recap(timeline, receipt, battle, round).encode())
        case "xlsx":
            from projections.export.workbook import write_workbook

            write_workbook(timeline, out, receipt)
        case "csv":
            from projections.export.grids import write_csv

            write_csv(timeline, out)
        case _:
            raise Refusal(f"There is no format “{format[:40]}”. There is {listing(FORMATS)}.")
