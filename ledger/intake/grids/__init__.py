"""A CSV file or a workbook as rows of named cells, wherever its header stands."""

from ledger.intake.grids.columns import SKIPPED, STASH, Columns, Layout
from ledger.intake.grids.reading import read_grids
from ledger.intake.grids.rows import Grid, Row
from ledger.intake.grids.worksheets import Merged, Unreadable, is_figure, is_workbook

__all__ = [
    "SKIPPED",
    "STASH",
    "Columns",
    "Grid",
    "Layout",
    "Merged",
    "Row",
    "Unreadable",
    "is_figure",
    "is_workbook",
    "read_grids",
]
