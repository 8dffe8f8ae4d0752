"""Which rows of a worksheet belong to which warband, and what the headings above them say of them."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import median

from ledger.intake.faults import Faults, Place
from ledger.intake.grids import STASH, Grid, Merged, Row
from ledger.intake.sheets.headings import DEAD, GEAR_COST, SECTION, SUM, TOTAL, is_our_own
from ledger.intake.sheets.kinds import ASIDE, OTHERS, Line, Sorter
from ledger.intake.vocabulary import is_total, role_in
from ledger.words.text import folded

_BULLET = re.compile(r"[-–•+>*·] ++(.+)")  # before gear that is listed below its bearer


@dataclass
class Part:
    """Rows of one warband. Each is a unit's, or has no name and is the warband's own."""

    name: str = ""  # none yet where only titles can tell
    place: Place = field(default_factory=Place)
    titles: list[tuple[int, str]] = field(default_factory=list)  # with their rows
    dashed: set[int] = field(default_factory=set)  # those of their rows that read `Stu - Grey Herons`
    rows: list[Row] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    units: int = 0
    led: bool = False
    verbatim: bool = False
    listed: bool = False  # in a Warband column beside the units, where it may have none

    def skip(self, row: Row) -> None:
        self.skipped.append(f"row {row.place.number} {row.quoted()}".strip())


class Outline:
    """Goes down one worksheet, in one `part` and one `section` at a time."""

    def __init__(self, grid: Grid, sorter: Sorter, faults: Faults) -> None:
        self.sorter, self.book, self.faults = sorter, sorter.book, faults
        self.by_column, self.verbatim = "warband" in grid.meanings, is_our_own(grid.header)
        self.lists_both = self.by_column and "name" in grid.meanings
        named = (row for row in grid.rows if not re.match("[0-9]+( |$)", row.cells.get("name", "0")))
        self.warbands = {folded(row.cells.get("warband", "")) for row in named} - {""}
        self.tab = sorter.section_named(grid.title) if self.by_column or role_in(grid.title, self.book) else ""
        self.tab = "" if self.tab == ASIDE or folded(grid.title) in self.warbands else self.tab
        self.lines = [line._replace(leads=self.leads(line)) for line in map(self.line, grid.rows)]
        self.names = [line.row.cells.get("name", "") for line in self.lines if line.kind == "unit"]
        self.usual = median([len(line.row.texts) for line in self.lines if line.kind == "unit"] or [0])
        self.part, self.section = Part(), self.tab
        self.parts = [self.part]
        self.totalled = False  # a total has come since the last unit
        for at, line in enumerate(self.lines):
            with faults.at(line.row.place):
                self.read(line, at)

    def line(self, row: Row) -> Line:
        listed = row.cells.keys() & self.sorter.lists
        if (
            folded(row.cells.get("warband", "")) in self.warbands
            and listed
            and row.cells.keys() <= {*self.sorter.own, *listed}
        ):
            return Line("more", row)  # the warband's own, whatever its gear is called
        if self.verbatim and "warband" in row.cells and ("role" in row.cells or not {"name", "cost"} & set(row.cells)):
            return Line("unit" if "name" in row.cells else "more", row)
        if "warband" in row.cells and "name" not in row.headings and not is_total(row.cells["warband"]):
            if self.tab == STASH:
                return Line("more", row)
            own = (*self.sorter.own, STASH)  # on a worksheet that lists the warbands, where `W` is no statistic
            return Line("more", row._replace(cells={key: text for key, text in row.cells.items() if key in own}))
        return self.sorter.line(row, folded(row.cells.get("warband", "")) in self.warbands)

    def read(self, line: Line, at: int) -> None:
        row, warband, before = line.row, line.row.cells.get("warband", ""), self.lines[at - 1]
        gap = row.place.number > before.row.place.number + 1
        if self.section == STASH and gap and before.kind in ("lone", "unit", "more"):
            self.section = self.tab  # an empty row ends its list
        if line.kind in ("total", "header") or line.section not in ("", STASH):
            self.totalled = line.kind == "total"
        if folded(warband) in self.warbands or (warband and line.kind in ("unit", "more", "lone")):
            self.enter(warband, row.place)
        match line.kind:
            case "header":
                self.section = "" if self.section == ASIDE else self.section
                self.section = STASH if _lists_a_stash(row) else self.section
            case "section":
                self.open_section(line)
            case "item":
                self.stash(row)
            case "total":
                self.part.skip(row)
                if amount := row.cells.get(TOTAL) or row.cells.get("cost"):
                    self.part.rows.append(Row(row.place, {SUM: amount}, {}))
            case "facts" if row.headings or not self.by_column:
                self.facts(line, at)
            case "lone" if self.section != STASH or (before.section != STASH and self.opens_a_warband(at)):
                self.lone(line, at)
            case "unit" | "more" | "lone":
                self.member(line, at)

    def enter(self, name: str, place: Place) -> None:
        if name and folded(name) == folded(self.part.name):
            return
        # A graveyard below all the rosters is everybody's, and one below each roster is its own.
        if self.section in (STASH, DEAD, ASIDE) and not (name and name in (part.name for part in self.parts)):
            self.section = self.tab
        self.section = self.section if self.by_column else self.tab
        self.parts.append(Part(name, place, verbatim=self.verbatim, listed=self.lists_both))
        self.part, self.totalled = self.parts[-1], False

    def open_section(self, line: Line) -> None:
        row, (label, *rest) = line.row, line.titles
        listed = [text for text in (label.partition(":")[2].strip(), *rest) if text]
        if line.facts:
            self.part.rows.append(Row(row.place, line.kept_facts(), {}))
        if line.section != STASH or not listed:
            self.section = line.section
            self.part.skip(row)
        elif row.cells.get("equipment") in listed and not line.facts:
            self.stash(row._replace(cells={key: text for key, text in row.cells.items() if text != label}))
        else:
            self.stash(Row(row.place, {"equipment": "\n".join(listed)}, {}))

    def stash(self, row: Row) -> None:
        cells = {meaning: text for meaning, text in row.cells.items() if meaning not in ("role", "type", "cost")}
        cells |= {GEAR_COST: row.cells["cost"]} if "cost" in row.cells else {}
        headings = row.headings | {GEAR_COST: row.headings.get("cost", "Cost")}
        self.part.rows.append(Row(row.place, cells | {SECTION: STASH}, headings))

    def facts(self, line: Line, at: int) -> None:
        facts = line.kept_facts()
        titled = line.titles and not self.by_column and line.row.headings and self.opens_a_warband(at)
        if self.part.units and ("warband" in facts or titled):
            self.enter("", line.row.place)
        if not self.part.units:
            self.part.titles += [(line.row.place.number, title) for title in line.titles]
            self.part.dashed |= {line.row.place.number} if re.match(r"\w+ [-–—] \w+ \w", line.row.texts[0]) else set()
            self.part.name, self.part.place = facts.get("warband", self.part.name), line.row.place
        if own := {meaning: text for meaning, text in facts.items() if meaning != "warband"}:
            self.part.rows.append(Row(line.row.place, own, {}))
        elif self.part.units:
            self.part.skip(line.row)

    def lone(self, line: Line, at: int) -> None:
        """One text in a row: a name with nothing known of it, a warband's title, a heading or a remark."""
        row, text = line.row, line.row.texts[-1]
        if text == row.cells.get("warband") and len(row.texts) == 1:
            return
        ahead = self.ahead(at) if self.names else []
        heading = text.endswith(":") or (text.isupper() and len(text) > 3 and not "".join(self.names[:9]).isupper())
        heading |= "warband" not in row.cells and any(other.kind == "header" for other in ahead[:2])
        if "name" in row.cells and (not self.names or ("warband" in row.cells and not (heading and ahead))):
            self.member(line._replace(kind="unit"), at)
        elif not self.by_column and ahead and (not self.part.units or self.opens_a_warband(at)):
            self.facts(line, at)
        elif "name" not in row.cells and "warband" in row.cells:
            self.member(line._replace(kind="more"), at)
        elif self.section == DEAD and "name" in row.cells:
            self.member(line._replace(kind="unit"), at)
        elif heading or not ahead or "name" not in row.cells or self.section == ASIDE:
            self.section = OTHERS if heading else self.section
            self.part.skip(row)
        else:
            words = self.book.words
            self.faults.add(
                f"{row.quoted()} stands alone. For a {words.unit}, add a Role. "
                f"For a {words.warband}, write “{words.warband.capitalize()}:” before it. Take out anything else."
            )

    def ahead(self, at: int) -> list[Line]:
        """What follows a title up to the next, if it has any unit."""
        rest = self.lines[at + 1 :]
        first = next((place for place, line in enumerate(rest) if line.kind == "unit"), None)
        if first is None or any(line.section == ASIDE for line in rest[:first]):
            return []
        return [*rest[:first], *takewhile(lambda line: line.kind != "lone" and not line.facts, rest[first:])]

    def opens_a_warband(self, at: int) -> bool:
        """Where the sheet has leaders, a second leader follows. Where it has none, a header or a total parts them."""
        ahead = self.ahead(at)
        if self.by_column or (self.section == STASH and any(line.kind == "lone" for line in ahead)):
            return False
        if self.part.led:
            return any(line.leads for line in ahead)
        headed = any(line.kind == "header" for line in takewhile(lambda line: line.kind != "unit", ahead))
        return headed or (self.totalled and bool(ahead))

    def leads(self, line: Line) -> bool:
        texts = (line.section, *(line.row.cells.get(meaning, "") for meaning in ("role", "type", "name")))
        return any((role := role_in(text, self.book)) and role.leads for text in texts)

    def member(self, line: Line, at: int) -> None:
        row, part = line.row, self.part
        if self.by_column and not part.name:
            self.faults.add(f"it is empty, and no row above names a {self.book.words.warband}.", row.of("warband"))
            return
        if self.section in (STASH, ASIDE) and role_in(row.cells.get("role", ""), self.book):
            self.section = ""
        part.place = part.place if part.place.number else row.place
        if _lists_a_stash(row) and STASH in row.cells:
            row.cells["equipment"] = row.cells.pop(STASH)
        if STASH in row.cells and not isinstance(row.cells[STASH], Merged):
            self.stash(Row(row.place, {"equipment": row.cells.pop(STASH)}, {"equipment": row.headings[STASH]}))
        if self.section == ASIDE:
            part.skip(row)
        elif self.section == STASH or _names_nobody(row):
            self.stash(row)
        elif part.units and (item := _BULLET.fullmatch(row.cells.get("name", ""))) and "role" not in row.cells:
            rest = {key: text for key, text in row.cells.items() if key != "name"}
            self.add_to_the_unit_above(row._replace(cells=rest | {"equipment": item[1]}))
        elif line.kind == "more" and self.continues(row, at):
            above = self.add_to_the_unit_above(row)
            if not isinstance(row.cells.get("name"), Merged):
                self.faults.warn(f"it has no name, and was added to {above.quoted()} in row {above.place.number}.")
        elif line.kind == "more":
            part.rows.append(row)
        elif self.is_odd(row):
            unit = self.book.words.unit
            self.faults.add(f"{row.quoted()} may be no {unit}. If it is one, add a Role, and otherwise take it out.")
        else:
            self.totalled = False
            part.rows.append(row._replace(cells=row.cells | ({SECTION: self.section} if self.section else {})))
            part.units += 1
            part.led |= self.leads(line._replace(section=self.section))

    def is_odd(self, row: Row) -> bool:
        """A word and a figure may be any label, where they follow a total or stand among far fuller rows."""
        unpriced = "cost" in row.headings and "cost" not in row.cells
        unlike = self.totalled or (self.usual > (3 if unpriced else 5) and "warband" not in row.cells)
        return unlike and len(row.texts) < 3 and self.section != DEAD and not self.sorter.is_fighter(row)

    def continues(self, row: Row, at: int) -> bool:
        """A unit may take a row for each weapon. With its warband's name, such a row is the stash."""
        if isinstance(row.cells.get("name"), Merged):
            return bool(self.part.units)
        before = self.lines[at - 1]
        above = before.row.place.number == row.place.number - 1 and before.kind in ("unit", "more")
        named = "warband" in row.cells and not isinstance(row.cells["warband"], Merged)
        own = {meaning for meaning, text in row.cells.items() if not isinstance(text, Merged)}
        lists = "equipment" in own or own <= set(self.sorter.lists)
        return above and not named and bool(self.part.units and own) and lists

    def add_to_the_unit_above(self, row: Row) -> Row:
        above = next(row for row in reversed(self.part.rows) if {"name", "type"} & set(row.cells))
        for meaning, text in _with_its_price(row.readable(self.faults)).cells.items():
            earlier, own = above.cells.get(meaning, ""), not isinstance(text, Merged)
            if own and meaning in self.sorter.lists:
                above.cells[meaning] = f"{earlier}\n{text}".strip()
            elif own and meaning == GEAR_COST and re.fullmatch("[0-9]{0,9} [0-9]{1,9}", f"{earlier} {text}"):
                above.cells[meaning] = str(int(earlier or 0) + int(text))
            elif own and "name" not in row.cells and meaning != "warband":
                cause = f"this row has no name, and may go on with row {above.place.number}. Put its gear there"
                self.faults.add(f"{cause}, as in Sword (melee, 15), or below a row that says Stash.", row.of(meaning))
            elif above.cells.setdefault(meaning, text) != text:
                self.faults.add(f"this row goes on with row {above.place.number}, which has one too.", row.of(meaning))
        return above


def _names_nobody(row: Row) -> bool:
    """Its table has no column for a unit or a warband."""
    return not {"name", "type", "warband"} & set(row.headings)


def _lists_a_stash(row: Row) -> bool:
    """As below the header `Stash, Qty`."""
    return STASH in row.headings and _names_nobody(row)


def _with_its_price(row: Row) -> Row:
    """The Cost of a row that holds one item is that item's."""
    item, cost = row.cells.get("equipment", ""), row.cells.get("cost", "")
    if not cost.isdecimal() or isinstance(cost, Merged) or not re.fullmatch(r"[^\d,;+/(\n]+", item):
        return row
    rest = {key: text for key, text in row.cells.items() if key != "cost"}
    return row._replace(cells=rest | {"equipment": f"{item} ({cost} pts)"})
