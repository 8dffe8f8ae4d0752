"""The rows of one warband become its `Join`."""

import re
from collections.abc import Iterator
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from ledger.commands import Join, Veteran
from ledger.decide.lists import Lists, with_lists
from ledger.decide.roster import opening_purse
from ledger.errors import Refusal
from ledger.game import Game
from ledger.intake import cells
from ledger.intake.faults import Faults, Place
from ledger.intake.grids import STASH, Row
from ledger.intake.scalars import number
from ledger.intake.sheets.belongings import Belongings, Past
from ledger.intake.sheets.fates import marked_gone
from ledger.intake.sheets.headings import BUDGET, QTY, SECTION, SUM
from ledger.intake.sheets.outline import Part
from ledger.intake.sheets.sums import Sums, with_whole_costs
from ledger.intake.sheets.units import MOST_UNITS, Units
from ledger.intake.vocabulary import moneys, role_in
from ledger.rules.names import Names, by_keyword, named, pick, warband_name
from ledger.rules.values import money
from ledger.state import State, Warband
from ledger.words.text import clean_name, first_few, folded, listing

_LEADER = re.compile(r"^(the )?(warband )?leader($|[.,;])|^★ ?\w|\w ?★$", re.IGNORECASE)


class Arrival(NamedTuple):
    """A warband as it was read, with where it and each of its units stand in the file."""

    join: Join
    place: Place
    unit_places: tuple[Place, ...]
    skipped: tuple[str, ...] = ()
    typed: bool = False  # into a sheet, and not exported by a builder or by us


class Roster:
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
        self.lost: list[tuple[str, int]] = []  # each of the dead, with what was paid
        self.skipped = [skipped for part in parts for skipped in part.skipped]

    def arrival(self) -> list[Arrival]:
        rows = [row if SUM in row.cells else row.readable(self.faults) for part in self.parts for row in part.rows]
        self.belongings.verbatim = self.parts[0].verbatim
        rows = rows if self.belongings.verbatim else with_whole_costs(rows, self.book, self.faults)
        self.find_leader(rows)
        for row in rows:
            self.shared(row)
        with self.state.trial():
            units = Units(self.lists(), self.belongings, new=self.new)
            for row in rows:
                with self.faults.at(row.place):
                    self.row(row, units)
        self.warn_of_blank_roles(rows)
        join = Join(
            self.name,
            self.texts.get("player", ""),
            self.texts.get("faction", ""),
            {name: amount for name, amount in self.values.items() if name != BUDGET},
            self.budget(),
            units=tuple(unit for unit, _ in self.units),
            stash=tuple(self.past.items),
            conditions=tuple(self.past.conditions),
            notes="\n".join(self.past.notes),
            assets=tuple(dict.fromkeys(self.assets)),
        )
        skipped = sorted(self.skipped, key=lambda text: int(text.split()[1]))
        places = tuple(place for _, place in self.units)
        return (
            [Arrival(join, self.parts[0].place, places, tuple(skipped), not self.parts[0].verbatim)]
            if self.name
            else []
        )

    def find_leader(self, rows: list[Row]) -> None:
        """Where no role says who leads, a remark or a star in one row may, or `Leader: Maud` above the table."""
        titles = (folded(piece) for part in self.parts for _, title in part.titles for piece in title.split(": "))
        labelled = {name for label, name in pairwise(titles) if label == "leader"}
        named = ((row, folded(row.cells["name"])) for row in rows if "name" in row.cells)
        told = [row for row, name in named if name in labelled or any(map(_LEADER.search, row.texts))]
        if len(told) == 1 and not any(part.led or part.verbatim for part in self.parts):
            told[0].cells.update(role="leader", name=(name := told[0].cells["name"].strip("★ ")))
            self.faults.warn(f"{name[:60]} was read as the leader.", told[0].place)

    def lists(self) -> Lists:
        """Only a new warband takes types and prices from the lists that its game ships."""
        join = with_lists(self.state, self.game, Join("", faction=self.texts.get("faction", "") if self.new else ""))
        warband = Warband(id="", name="", status="active", player="", faction=join.faction, lists=join.lists)
        self.state.put(self.state.warbands, warband.id, warband)  # where its game looks for it, during the trial
        lists = Lists(self.state, self.game, warband)
        self.belongings.armoury.listed = by_keyword(lists.items())
        return lists

    def row(self, row: Row, units: Units) -> None:
        if SUM in row.cells:
            self.sums.check(row.cells[SUM], paying=self.book.purse not in self.values)
        elif row.cells.get(SECTION) == STASH:
            self.stash(row, units)
        elif "name" in row.cells or "type" in row.stated():
            self.hire(row, units)
        elif own := [column for column in row.stated() if self.of_a_unit(column)]:
            self.faults.add(f"it is empty, but {row.headings[own[0]]} is filled in.", row.of("name"))
        else:
            self.keep(self.belongings.past(row, "warband", 1), 1)

    def hire(self, row: Row, units: Units) -> None:
        if gone := not units.verbatim and marked_gone(row):
            self.bury(row, gone, units)
            return
        hired = units.read(row)
        if not hired:
            self.skipped.append(f"row {row.place.number} (none of them)")
        self.units += [(unit, row.place) for unit in hired]
        if len(self.units) > MOST_UNITS:
            self.faults.abandon(f"{self.name} has over {MOST_UNITS} {self.book.words.units}, the most for one roster.")
        self.sums.add(*units.costs(hired))

    def bury(self, row: Row, gone: str, units: Units) -> None:
        """The dead do not join, but they were paid for. Their rows are often half empty, so no fault counts."""
        name, unheard = " ".join((row.cells.get("name") or row.cells["type"]).split())[:60], Faults("")
        self.skipped.append(f"row {row.place.number} “{name}” ({gone})")
        belongings = copy(self.belongings)
        belongings.faults, belongings.unpriced = unheard, set()
        cost, gear = units.costs(Units(units.lists, belongings, new=False).read(row))
        self.belongings.count(belongings.pieces - self.belongings.pieces)
        self.sums.add(cost, gear, dead=True)
        if cost + gear:
            self.lost.append((f"{name} ({gone})", cost + gear))

    def budget(self) -> int | None:
        """What the living and their gear are paid from, where the purse is not stated."""
        budget, purse = self.values.get(BUDGET), self.book.purse
        if not (self.lost and purse) or purse in self.values:
            return budget
        budget = opening_purse(self.state)[purse] if budget is None else budget
        spent = sum(cost for _, cost in self.lost)
        who = listing(first_few([name for name, _ in self.lost], 20))
        told = f"Of the opening {money(self.state, budget)}, {spent} went on {who}."
        self.faults.warn(f"{self.name}: {told}")
        self.past.notes.append(told)
        return budget - spent

    def stash(self, row: Row, units: Units) -> None:
        """An item that stands in the Name column, or a list of them. `35 gc` among them is the purse."""
        name, count = units.counted(row, row.cells["name"]) if "name" in row.cells else ("", 1)
        if not name and QTY in row.cells:
            count = units.counted(row, "The stash")[1]
        listed = "\n".join(filter(None, (name, row.cells.get("equipment"))))
        listed = "" if re.fullmatch(r"\(?(nothing|none|empty)( yet)?\)?", folded(listed)) else listed
        coin = "|".join(re.escape(word) for word in moneys(self.book)) or "$^"
        sums = re.compile(rf"(?<![^,;\n]) *+([0-9]++) ?(?:{coin})(?![^,;\n])", re.IGNORECASE)
        for amount in sums.findall(f"{listed}\n{row.cells.get('notes', '')}"):
            self.shared(Row(row.place, {self.book.purse: amount}, {}))
        if listed.isdecimal() and int(listed[:20]):
            raise Refusal(
                f"“{listed[:20]}” may be the stash's money or its worth. For money, add {self.book.words.money}."
            )
        paid = units.paid_for_gear(row, None, count)
        row = row._replace(cells=row.cells | {"equipment": sums.sub("", listed)})
        self.keep(self.belongings.past(row, "warband", count, paid=paid), count)

    def keep(self, past: Past, copies: int) -> None:
        self.past.items += past.items * copies
        self.past.conditions += past.conditions
        self.past.notes += past.notes
        self.sums.add(copies * sum(item.cost for item in past.items), 0)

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
        if column == "faction" and self.state.factions and not self.game.lists_for_all:
            return pick(text, self.state.factions.values(), "faction", lambda known: [known.key, known.name]).key
        return text
