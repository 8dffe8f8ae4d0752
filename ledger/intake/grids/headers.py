"""Where the headers of a worksheet stand."""

from itertools import pairwise, zip_longest
from typing import NamedTuple

from ledger.errors import Refusal, Remedy
from ledger.intake.grids.columns import STASH, Headings, shown
from ledger.intake.grids.worksheets import Cells, Unreadable, Worksheet, is_figure
from ledger.words.text import listing

HEADER_WITHIN = 50


class Header(NamedTuple):
    sure: bool
    known: int  # how many of its headings
    at: int


def first_header(sheet: Worksheet, headings: Headings, needed: tuple[str, ...]) -> Header | None:
    """The first row that is surely one, else the likeliest. `Name: Herons` in a title is not sure."""
    found = []
    for at, cells in enumerate(sheet.rows[:HEADER_WITHIN]):
        if set(needed) <= set(meanings := headings.meanings(cells)):
            known = sum(map(bool, meanings))
            if is_header(cells, headings) or (known > 2 and not any(cell.strip().endswith(":") for cell in cells)):
                return Header(True, known, at)
            found.append(Header(known > 1, known, at))
    return max(found, key=lambda header: header.known, default=None)


def is_header(cells: Cells, headings: Headings) -> bool:
    """Whether the row is one wherever it stands: it has no figures, and mostly headings."""
    if any(map(is_figure, cells)):
        return False
    meanings = headings.meanings(cells)
    known, filled = sum(map(bool, meanings)), sum(bool(cell.strip()) for cell in cells)
    if set(headings.layout.needed) <= set(meanings) or known > 3:
        return known >= max(2, filled / 2)
    return known == filled > 1 and _of_a_stash(meanings)


def _of_a_stash(meanings: list[str]) -> bool:
    return not {"equipment", STASH}.isdisjoint(meanings)


def is_later_header(cells: Cells, first: Cells, headings: Headings) -> bool:
    """It repeats or completes the first, or is a stash's. A fighter's row may read `Warrior, Rank`."""
    if isinstance(cells, Unreadable):
        return False
    words, earlier = (
        [word for cell in filter(None, row) if (word := cell.strip().casefold())] for row in (cells, first)
    )
    related = not set(words).isdisjoint(earlier) or (len(words) < 5 and _of_a_stash(headings.meanings(words)))
    related |= any(cell and not heading for cell, heading in zip(cells, first, strict=False))
    return words == earlier or (related and is_header(cells, headings))


def runs_downwards(sheet: Worksheet, at: int, headings: Headings) -> bool:
    """Whether headings follow where names should, as they do where each unit has a column or a card."""
    if "name" not in (meanings := headings.meanings(sheet.rows[at])):
        return False
    if sum(map(bool, meanings)) > 2 and not any(map(all, pairwise(meanings))) and any(map(is_figure, sheet.rows[at])):
        return True  # `Name | Maud | Role | Leader | Cost | 140`
    rows = [row for row in sheet.rows[at : at + 9] if not isinstance(row, Unreadable)]
    downs = (["".join(row[column : column + 1]) for row in rows] for column in (0, meanings.index("name")))
    return any(len({*known[:4]} - {""}) > 3 or len({*known} - {""}) > 5 for known in map(headings.meanings, downs))


def nearest_header(sheets: list[Worksheet], headings: Headings) -> tuple[Cells, Cells]:
    """The row that comes nearest to one, and the row below it."""

    def merit(pair: tuple[Cells, Cells]) -> tuple[int, int]:
        words = sum(bool(cell.strip()) and not is_figure(cell) for cell in pair[0])
        return sum(map(bool, headings.meanings(pair[0]))), words

    tops = ([row for row in sheet.rows[:HEADER_WITHIN] if not isinstance(row, Unreadable)] for sheet in sheets)
    pairs = (pair for top in tops for pair in zip_longest(top, top[1:], fillvalue=()))
    return max(pairs, key=merit, default=((), ()))


def no_header(sheets: list[Worksheet], headings: Headings, source: str) -> Refusal:
    header, below = nearest_header(sheets, headings)
    meanings, layout = headings.meanings(header), headings.layout
    for heading, meaning, sample in zip(header, meanings, [*below, *[""] * len(header)], strict=False):
        if shown(heading) and sum(map(bool, header)) > 1:
            headings.meet(shown(heading), meaning, sample)
    missing = listing((layout.labels[name] for name in layout.needed if name not in meanings), "or")
    return Refusal(
        f"{source} has no column called {missing}. "
        f"One of its first {HEADER_WITHIN} rows must be a header with {layout.needs}.",
        *(Remedy("column", f"{heading}=MEANING") for heading in headings.columns.unknown[:1]),
    )
