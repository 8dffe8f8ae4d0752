"""The rows of a roster sheet become one `Join` for each warband."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from ledger.commands import Join, Veteran
from ledger.decide.lists import Lists, with_lists
from ledger.errors import Refusal, Remedy
from ledger.game import Game
from ledger.intake import cells
from ledger.intake.faults import Faults, Place
from ledger.intake.grids import Columns, Grid, Row, read_grids
from ledger.intake.scalars import number
from ledger.intake.sheets.belongings import Belongings, Past
from ledger.intake.sheets.headings import BUDGET, GEAR_COST, QTY, SECTION, STASH, SUM, layout
from ledger.intake.sheets.kinds import Sorter
from ledger.intake.sheets.outline import Outline, Part
from ledger.intake.sheets.sums import Sums, with_whole_costs
from ledger.intake.sheets.titles import name_parts, refuse_unnamed
from ledger.intake.sheets.units import MOST_UNITS, Units, marked_gone
from ledger.intake.vocabulary import bare, role_in
from ledger.rules.names import Names, by_keyword, named, pick, warband_name
from ledger.state import State, Warband
from ledger.words.text import clean_name, folded, listing

MOST_IN_ALL = 2000
_NO_ROSTER = re.compile(
    r"(\w+_)?(prices|price_list|catalogue|template|example)|armoury|shop|market|equipment|items|weapons|stash"
    r"|graveyard|dead|players|standings|results|blank"
)


class Arrival(NamedTuple):
    """A warband as it was read, with where it and each of its units stand in the file."""

    join: Join
    place: Place
    unit_places: tuple[Place, ...]
    skipped: tuple[str, ...] = ()


def read_sheet(
    data: bytes, source: str, state: State, game: Game, faults: Faults, columns: Columns, warband: str, new: bool
) -> list[Arrival]:
    """`warband` is the name of the only one that the sheet holds."""
    sorter = Sorter(state.rulebook, headings := layout(state.rulebook, game))
    grids = read_grids(data, source, headings, columns, faults, partial(_unfit, "" if warband else source))
    outlines = {grid.title: Outline(grid, sorter, faults).parts for grid in grids}
    if not warband or len(grids) > 1 or len(outlines[grids[0].title]) > 1:
        name_parts(outlines, source, sorter, faults)
    belongings, sums, arrivals = Belongings(state, faults), Sums(state.rulebook, faults), list[Arrival]()
    for parts in _by_warband([*chain(*outlines.values())], warband, sorter, faults):
        arrivals += _Roster(parts, state, game, belongings, sums, new).arrival()
        if sum(len(arrival.join.units) for arrival in arrivals) > MOST_IN_ALL:
            faults.abandon(f"The sheet lists over {MOST_IN_ALL:,} {state.rulebook.words.units}. Split it.")
    return arrivals


def _unfit(source: str, grid: Grid, grids: list[Grid]) -> str:
    """Without a Warband column, a list of names and costs may be many things."""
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


def _by_warband(parts: list[Part], only: str, sorter: Sorter, faults: Faults) -> list[list[Part]]:
    rosters: dict[str, list[Part]] = {}
    for part in parts:
        if part.units or (part.name and part.rows):
            rosters.setdefault(folded(part.name), []).append(part)
        elif part.name and folded(part.name) not in (folded(other.name) for other in parts if other.rows):
            faults.warn(f"“{part.name[:60]}” stands alone in its row, and was skipped.", part.place)
        else:
            for skipped in (*part.skipped, *(f"row {row.place.number}" for row in part.rows if SUM not in row.cells)):
                faults.skip(skipped)
    if only and len(rosters) > 1:
        names = listing(each[0].name or "one with no name" for each in rosters.values())
        raise Refusal(f"One name was given, but the sheet holds several {sorter.book.words.warbands}: {names}.")
    for part in (part for each in rosters.values() for part in each):
        part.name = only or part.name
        if not part.name:
            refuse_unnamed(part, sorter, faults)
    return [each for each in rosters.values() if each[0].name]


class _Roster:
    def __init__(
        self, parts: list[Part], state: State, game: Game, belongings: Belongings, sums: Sums, new: bool
    ) -> None:
        self.state, self.game, self.book, self.new = state, game, state.rulebook, new
        self.belongings, self.sums, self.faults = belongings, sums, belongings.faults
        self.parts, self.name = parts, ""
        with self.faults.at(parts[0].place._replace(key=self.book.words.warband.capitalize())):
            self.name = warband_name(parts[0].name)
        self.past, self.assets = Past(), list[str]()
        self.values: dict[str, int] = {}
        self.texts: dict[str, str] = {}
        self.units: list[tuple[Veteran, Place]] = []
        self.skipped = [skipped for part in parts for skipped in part.skipped]

    def arrival(self) -> list[Arrival]:
        rows = [row if SUM in row.cells else row.readable(self.faults) for part in self.parts for row in part.rows]
        rows, self.belongings.verbatim = with_whole_costs(rows, self.book), self.parts[0].verbatim
        self.refuse_costs_as_purse(rows)
        for row in rows:
            self.shared(row)
        units = Units(self.lists(), self.belongings, self.faults, verbatim=self.parts[0].verbatim, new=self.new)
        for row in rows:
            with self.faults.at(row.place):
                self.row(row, units)
        self.warn_of_blank_roles(rows)
        join = Join(
            self.name,
            self.texts.get("player", ""),
            self.texts.get("faction", ""),
            {name: amount for name, amount in self.values.items() if name != BUDGET},
            self.values.get(BUDGET),
            units=tuple(unit for unit, _ in self.units),
            stash=tuple(self.past.items),
            conditions=tuple(self.past.conditions),
            notes="\n".join(self.past.notes),
            assets=tuple(dict.fromkeys(self.assets)),
        )
        skipped = sorted(self.skipped, key=lambda text: int(text.split()[1]))
        places = tuple(place for _, place in self.units)
        return [Arrival(join, self.parts[0].place, places, tuple(skipped))] if self.name else []

    def lists(self) -> Lists:
        """Only a new warband takes types and prices from the lists that its game ships."""
        join = with_lists(self.state, self.game, Join("", faction=self.texts.get("faction", "") if self.new else ""))
        warband = Warband(id="", name="", status="active", player="", faction=join.faction, lists=join.lists)
        lists = Lists(self.state, self.game, warband)
        self.belongings.armoury.listed = by_keyword(lists.items())
        return lists

    def row(self, row: Row, units: Units) -> None:
        if SUM in row.cells:
            self.sums.check(row.cells[SUM])
        elif row.cells.get(SECTION) == STASH:
            self.stash(row, units)
        elif "name" in row.cells or "type" in row.stated():
            self.hire(row, units)
        elif own := [column for column in row.stated() if self.of_a_unit(column)]:
            self.faults.add(f"it is empty, but the row has a {row.headings[own[0]]}.", row.of("name"))
        else:
            self.keep(self.belongings.past(row, "warband", 1), 1)

    def hire(self, row: Row, units: Units) -> None:
        if gone := not units.verbatim and marked_gone(row):
            name = " ".join((row.cells.get("name") or row.cells["type"]).split())[:60]
            self.skipped.append(f"row {row.place.number} “{name}” ({gone})")
            if self.book.purse and self.book.purse not in self.values:
                self.faults.warn(f"{name} is left out ({gone}), and costs {self.name} nothing.")
            self.sums.add(None, ())
            return
        hired = units.read(row)
        if not hired:
            self.skipped.append(f"row {row.place.number} (none of them)")
        self.units += [(unit, row.place) for unit in hired]
        if len(self.units) > MOST_UNITS:
            self.faults.abandon(f"{self.name} has over {MOST_UNITS} {self.book.words.units}, the most for one roster.")
        priced = None if any(unit.cost is None for unit in hired) else sum(unit.cost or 0 for unit in hired)
        self.sums.add(priced, [item for unit in hired for item in unit.items])

    def stash(self, row: Row, units: Units) -> None:
        """An item that stands in the Name column, or a list of them. `35 gc` among them is the purse."""
        name, count = units.counted(row, row.cells["name"]) if "name" in row.cells else ("", 1)
        if not name and QTY in row.cells:
            count = units.counted(row, "The stash")[1]
        listed = "\n".join(filter(None, (name, row.cells.get("equipment"))))
        money = re.compile(
            rf"(?:^|(?<=[,;\n]))\s*([0-9]+) ?(?:{self.book.words.money}|{self.book.purse})(?=[,;\n]|$)", re.I
        )
        for amount in money.findall(listed) if self.book.purse else ():
            self.shared(Row(row.place, {self.book.purse: amount}, {}))
        if listed.isdecimal() and int(listed[:20]):
            raise Refusal(
                f"“{listed[:20]}” may be the stash's money or its worth. For money, add {self.book.words.money}."
            )
        paid = units.paid_for_gear(row, None, None, count) if GEAR_COST in row.cells else None
        row = row._replace(cells=row.cells | {"equipment": money.sub("", listed) if self.book.purse else listed})
        self.keep(self.belongings.past(row, "warband", count, paid=paid), count)

    def keep(self, past: Past, copies: int) -> None:
        self.past.items += past.items * copies
        self.past.conditions += past.conditions
        self.past.notes += past.notes
        self.sums.add(0, past.items * copies)

    def refuse_costs_as_purse(self, rows: list[Row]) -> None:
        purse = self.book.purse
        filled = [row for row in rows if purse in row.cells and "name" in row.cells and "cost" not in row.headings]
        if len({row.cells[purse] for row in filled}) > 1:
            heading = filled[0].headings[purse]
            self.faults.remedies.append(Remedy("column", f"{heading}=cost"))
            self.faults.abandon(
                f"The column {heading} is the purse, but it differs from row to row. It may be the Cost."
            )

    def warn_of_blank_roles(self, rows: list[Row]) -> None:
        """A merged cell leaves such blanks when it is saved as CSV."""
        lowest, above = self.book.roles[-1], None
        for row in (row for row in rows if "name" in row.cells and not {"type", SECTION} & set(row.cells)):
            if "role" not in row.cells and above and above != lowest and not above.leads:
                self.faults.warn(f"it is empty below {above.name}, and was read as {lowest.name}.", row.of("role"))
            above = role_in(row.cells["role"], self.book) if "role" in row.cells else above

    def of_a_unit(self, column: str) -> bool:
        value = self.state.declared.get(column)
        also_derived = any(derived.name == column for derived in self.book.derived)
        return value.of == "unit" and not also_derived if value else column in ("role", "cost", "tags")

    def shared(self, row: Row) -> None:
        """The warband's own columns may be filled on any of its rows, provided that they agree."""
        for column, typed in row.cells.items():
            value = self.state.declared.get(self.book.purse if column == BUDGET else column)
            with self.faults.at(row.of(column)):
                if column == "assets":
                    self.assets += self.held(typed)
                    continue
                if column in ("player", "faction"):
                    earlier = self.texts.setdefault(column, text := self.text(column, typed))
                    agrees = folded(earlier) == folded(text)
                elif value and value.of == "warband" and folded(typed) not in cells.NOTHING:
                    earlier = str(self.values.setdefault(column, amount := number(typed, value.label, self.book)))
                    agrees = earlier == str(amount)
                else:
                    continue
                if not agrees:
                    raise Refusal(f"an earlier row of {self.name} says {earlier}, and this one {typed}.")

    def held(self, typed: str) -> Iterator[str]:
        """With commas, semicolons or line breaks between them, unless a name has its own."""
        names = Names(self.state)
        for line in typed.splitlines():
            parts = [line] if named(line, self.book.assets) else re.split("[,;]", line)
            yield from (names.asset(part.strip()).name for part in parts if folded(part) not in cells.NOTHING)

    def text(self, column: str, typed: str) -> str:
        text = clean_name(typed)
        if column == "faction" and self.state.factions:
            return pick(text, self.state.factions.values(), "faction", lambda known: [known.key, known.name]).key
        return text
