"""A file's worksheets are sorted into warbands."""

import re
from functools import partial
from itertools import chain, pairwise
from pathlib import PurePath

from ledger.errors import Refusal, Remedy
from ledger.game import Game
from ledger.intake.faults import Faults
from ledger.intake.grids import STASH, Columns, Grid, read_grids
from ledger.intake.sheets.belongings import Belongings
from ledger.intake.sheets.headings import GEAR_COST, SUM, TOTAL, layout
from ledger.intake.sheets.kinds import Sorter
from ledger.intake.sheets.outline import Outline, Part
from ledger.intake.sheets.roster import Arrival, Roster
from ledger.intake.sheets.sums import Sums
from ledger.intake.sheets.titles import name_parts
from ledger.intake.vocabulary import bare
from ledger.state import State
from ledger.words.text import folded, listing

MOST_IN_ALL = 2000
LEAST_LIKELY_COST = 40  # of a roster's first row, and more than any statistic
_NO_ROSTER = re.compile(
    r"(\w+_)?(prices|price_list|catalogue|template|example)|armoury|shop|market|equipment|items|weapons|stash"
    r"|graveyard|dead|players|standings|results|blank"
)


def read_sheet(
    data: bytes, source: str, state: State, game: Game, faults: Faults, columns: Columns, warband: str, new: bool
) -> list[Arrival]:
    """`warband` is the name of the only one that the sheet holds."""
    sorter = Sorter(state.rulebook, headings := layout(state.rulebook, game))
    grids = read_grids(data, source, headings, columns, faults, partial(_unfit, "" if warband else source, sorter))
    for grid in grids:
        _refuse_unread_costs(grid, sorter, columns)
    outlines = {grid.title: Outline(grid, sorter, faults).parts for grid in grids}
    if not warband or len(grids) > 1 or len(outlines[grids[0].title]) > 1:
        name_parts(outlines, source, sorter, faults)
    belongings, sums, arrivals = Belongings(state, faults), Sums(state.rulebook, faults), list[Arrival]()
    for parts in _by_warband([*chain(*outlines.values())], warband, sorter, faults):
        arrivals += Roster(parts, state, game, belongings, sums, new).arrival()
        if sum(len(arrival.join.units) for arrival in arrivals) > MOST_IN_ALL:
            faults.abandon(f"The sheet lists over {MOST_IN_ALL:,} {state.rulebook.words.units}. Split it.")
    return arrivals


def _unfit(source: str, sorter: Sorter, grid: Grid, grids: list[Grid]) -> str:
    """Without a Warband column, a list of names and costs may be many things. So may one of warbands and items."""
    if not {"name", sorter.book.purse} & set(filter(None, grid.meanings)) and sorter.section_named(grid.title) != STASH:
        return "it has no header with Name"
    if "warband" in grid.meanings:
        return ""
    by_name = len(grids) == 1 and bare(PurePath(source).stem).endswith(("prices", "price_list"))
    if by_name or "kind" in map(bare, grid.header):
        return "it has no column called Warband, and looks like a price list"
    if len(grids) > 1 and _NO_ROSTER.fullmatch(bare(grid.title)):
        return "it has no column called Warband, and its tab names none"
    if not {"role", "type", "equipment"} & set(grid.meanings) and any("warband" in each.meanings for each in grids):
        return "it has no column called Warband, Role or Type"
    return ""


def _refuse_unread_costs(grid: Grid, sorter: Sorter, columns: Columns) -> None:
    """They may stand under the purse's heading, or under one that is not known."""
    purse = sorter.book.purse
    listed = ((row, row.cells.get("name") or row.cells.get("equipment")) for row in grid.rows if "name" in row.headings)
    rows = [row for row, text in listed if text and not sorter.is_label(text)]
    priced = any("cost" in row.headings or TOTAL in row.headings for row in rows)
    differing = [
        upper
        for upper, lower in pairwise(row for row in rows if purse in row.cells)
        if lower.place.number == upper.place.number + 1 and lower.cells[purse] != upper.cells[purse]
        if lower.cells.get("warband") == upper.cells.get("warband")
    ]
    if len(differing) > priced:
        heading = differing[0].headings[purse]
        cause = f"The column {heading} means the purse, but it differs from row to row, as costs would."
        columns.doubt(heading)
        with_gear = priced or GEAR_COST in differing[0].headings
        raise Refusal(cause, Remedy("column", f"{heading}={'total' if with_gear else 'cost'}"))
    for heading in columns.unknown if purse and rows and not priced else ():
        figure = re.match("[0-9]{1,4}(?![0-9/.-])", columns.met[heading].sample)
        if heading in grid.header and figure and int(figure[0]) >= LEAST_LIKELY_COST:
            cause = f"No column gives costs, and “{heading}”, which is not known, may hold them."
            raise Refusal(cause, Remedy("column", f"{heading}=cost"))


def _by_warband(parts: list[Part], only: str, sorter: Sorter, faults: Faults) -> list[list[Part]]:
    rosters: dict[str, list[Part]] = {}
    filled = {folded(part.name) for part in parts if part.rows}
    for part in parts:
        if part.units or (part.name and part.rows):
            rosters.setdefault(folded(part.name), []).append(part)
        elif part.name and folded(part.name) not in filled:
            faults.warn(f"“{part.name[:60]}” stands alone in its row, and was skipped.", part.place)
        else:
            for skipped in (*part.skipped, *(f"row {row.place.number}" for row in part.rows if SUM not in row.cells)):
                faults.skip(skipped)
    if only and len(rosters) > 1:
        names = listing(each[0].name or "one with no name" for each in rosters.values())
        raise Refusal(f"One name was given, but the sheet holds several {sorter.book.words.warbands}: {names}.")
    for each in (each for each in rosters.values() if not any(part.units or part.listed for part in each)):
        cause = f"no {sorter.book.words.unit} was found for {each[0].name[:60]}. Give each one row, below a header."
        faults.add(cause, each[0].place)
    for part in (part for each in rosters.values() for part in each):
        part.name = only or part.name
        if not part.name:
            word = sorter.book.words.warband
            faults.remedies.append(Remedy("field", "warband"))
            faults.add(f"nothing names this {word}: no column called Warband, no title and no tab.", part.place)
    return [each for each in rosters.values() if each[0].name]
