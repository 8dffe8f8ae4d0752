"""Which worksheets of a file are read."""

from collections.abc import Callable
from itertools import product

from ledger.errors import Refusal, Remedy, likely_meant
from ledger.intake.documents import read_text
from ledger.intake.faults import Faults
from ledger.intake.grids.columns import Columns, Headings, Layout, shown
from ledger.intake.grids.headers import HEADER_WITHIN, first_header, nearest_header, no_header, runs_downwards
from ledger.intake.grids.rows import Grid, filled_below, rows_of
from ledger.intake.grids.worksheets import LAST_ROW, Worksheet, is_workbook, separated, worksheets
from ledger.rules.names import keyword
from ledger.words.text import first_few

MOST_ROWS = 2000
Unfit = Callable[[Grid, list[Grid]], str]  # why a worksheet is not to be read beside these, if it is not


def read_grids(data: bytes, source: str, layout: Layout, columns: Columns, faults: Faults, unfit: Unfit) -> list[Grid]:
    headings = Headings(layout, columns)
    sheets = list(worksheets(data, source)) if is_workbook(data) else [_of_text(data, source, headings, faults)]
    chosen = _chosen(sheets, source, headings, faults, unfit)
    if sum(sheet.rows[row] != sheet.rows[at] for sheet, at, _ in chosen for row in filled_below(sheet, at)) > MOST_ROWS:
        raise Refusal(f"{source} has over {MOST_ROWS:,} rows, the most that a sheet may have. Split it.")
    for sheet, at, grid in chosen:
        grid.rows.extend(rows_of(sheet, at, headings, faults, titled=len(chosen) > 1))
    headings.check_assigned(source)
    for heading in (unknown := columns.unknown):
        guess = likely_meant(heading, (word.replace("_", " ").capitalize() for word in layout.columns), 0.75)
        remedy = Remedy("column", f"{heading}=MEANING") if heading == unknown[-1] else None
        faults.warn(f"The column “{heading}” is not known, and was skipped.{guess}", remedy=remedy)
    if not faults and not any(row.cells for _, _, grid in chosen for row in grid.rows):
        raise Refusal(f"{source} has a header, and no rows below it.")
    return [grid for _, _, grid in chosen]


def _of_text(data: bytes, source: str, headings: Headings, faults: Faults) -> Worksheet:
    """By the separator that makes the most of its header."""
    text, warnings = read_text(data, source)
    faults.warnings += warnings

    def merit(delimiter: str) -> tuple[int, int]:
        top = separated(text, delimiter, HEADER_WITHIN)
        header = first_header(top, headings, headings.layout.needed)
        return header.known if header else 0, sum(map(bool, nearest_header([top], headings)[0]))

    return separated(text, max(",;\t|", key=merit), LAST_ROW + 1)


def _chosen(
    sheets: list[Worksheet], source: str, headings: Headings, faults: Faults, unfit: Unfit
) -> list[tuple[Worksheet, int, Grid]]:
    """Each with the place of its header. Every other worksheet that holds something is named."""
    layout = headings.layout
    headers = {sheet.title: header for sheet in sheets if (header := first_header(sheet, headings, layout.needed))}
    for sheet in sheets:
        if sheet.title in headers and runs_downwards(sheet, headers[sheet.title].at, headings):
            raise Refusal(
                f"{source} has headings down the side, or a card for each name. They must stand along the top, with "
                "one row for each name. Where each has a column now, copy the cells and use Paste Special with "
                "Transpose."
            )
    if not (headers := {title: header for title, header in headers.items() if header.sure} or headers):
        raise no_header(sheets, headings, source)
    named = [title for title in headers if keyword(title) == layout.worksheet][:1]
    headers = {title: headers[title] for title in named or headers}
    for sheet, needed in product(sheets, () if named else layout.beside):
        if sheet.title not in headers and (header := first_header(sheet, headings, needed)) and header.sure:
            headers[sheet.title] = header
    found = [(sheet, headers[sheet.title].at) for sheet in sheets if sheet.title in headers]
    grids = [
        Grid(sheet.title, [*map(shown, sheet.rows[at])], headings.meanings(sheet.rows[at]), []) for sheet, at in found
    ]
    causes = {grid.title: unfit(grid, grids) for grid in grids}
    if all(causes.values()):
        raise Refusal(f"{source} was not read: {causes[grids[0].title]}.")
    others = [sheet for sheet in sheets if causes.get(sheet.title, True) and (sheet.hidden or any(sheet.rows))]
    if named and others:
        faults.skip(f"every worksheet but {named[0]} ({', '.join(first_few([sheet.title for sheet in others], 12))})")
    for sheet in () if named else others:
        if layout.vital(sheet.title) and sheet.title not in headers and not sheet.hidden:
            raise no_header([sheet], headings, f"The worksheet {sheet.title}")
        cause = "it is hidden" if sheet.hidden else causes.get(sheet.title, f"it has no header with {layout.needs}")
        faults.warn(f"The worksheet {sheet.title} was skipped: {cause}.")
    return [(sheet, at, grid) for (sheet, at), grid in zip(found, grids, strict=True) if not causes[sheet.title]]
