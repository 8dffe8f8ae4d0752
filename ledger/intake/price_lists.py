"""A club's price list becomes a catalogue."""

import re
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from ledger.commands import Stock
from ledger.errors import Refusal
from ledger.game import Game
from ledger.intake import cells
from ledger.intake.faults import Faults, Place
from ledger.intake.grids import SKIPPED, Columns, Grid, Layout, Row, read_grids
from ledger.intake.scalars import number, price
from ledger.intake.vocabulary import bare, is_total, moneys, role_in, role_named, short_forms, value_columns
from ledger.rulebook import Catalogue, Item, ItemKind, Rulebook, UnitType
from ledger.rules.names import by_keyword, keyword, named, pick_word
from ledger.state import State
from ledger.words.text import clean_name, first_few

MOST_GEAR = 20
_Line = TypeVar("_Line", Item, UnitType)
_COLUMNS = ("name", "cost", "kind", "role", "tags", "limit", "equipment")
_OF_UNITS = ("role", "limit", "equipment")
_SECTION = "Section"  # the heading above a unit type
_VAGUE = ("item", "weapon", "equipment", "misc", "miscellaneous", "other")
_KINDS: dict[str, ItemKind] = {**cells.KINDS, "close_combat": "melee", "one_handed": "melee", "missile": "ranged"}


def read_price_list(
    data: bytes, source: str, state: State, game: Game, columns: Columns | None = None
) -> tuple[Stock, list[str]]:
    faults, columns = Faults(f"Nothing was loaded from {source}:"), columns or Columns()
    reader = PriceReader(state, faults)
    grids = read_grids(data, source, _layout(state.rulebook, game), columns, faults, _unfit)
    rows = [row for grid in grids for row in _priced(grid, reader)]
    for row in sorted(rows, key=reader.is_unit):  # items first, since a unit may come with them
        with faults.at(row.place):
            reader.row(row)
    columns.refuse(faults)
    if not (reader.units or reader.items):
        raise Refusal(f"{source} prices nothing.")
    if faults.skipped:
        faults.warn(f"These gave no price of their own, and were skipped: {', '.join(first_few(faults.skipped, 20))}.")
    return Stock(reader.catalogue()), faults.warnings


def _layout(book: Rulebook, game: Game) -> Layout:
    values = [value for value in book.values if value.of == "unit"]
    columns = {"price": "cost", "category": "kind", "tag": "tags", "keywords": "tags", "gear": "equipment"}
    columns |= (
        {"max": "limit", "faction": SKIPPED, "notes": SKIPPED} | short_forms(values, game) | value_columns(values)
    )
    columns |= {name: name for name in _COLUMNS}
    unit, money = re.escape(keyword(book.words.unit)), map(re.escape, moneys(book))
    costs = "|".join([r"points|pts|costs|prices|buy|hire|(\w+_)?fee|(base|hire)_(cost|price)", *money])
    names = [
        (word, "name")
        for word in ("item(_name)?", f"unit|{unit}|fighter|unit_type", "weapon", "equipment|gear", "type")
    ]
    labels = {name: name.capitalize() for name in _COLUMNS} | {value.name: value.label for value in values}
    stand_ins = (*names, ("type", "kind"), (costs, "cost"))
    return Layout(labels, columns, stand_ins, ("name", "cost"), ("tags",), "prices", unheaded="name")


def _unfit(grid: Grid, _: list[Grid]) -> str:
    of_rosters = [heading for heading in grid.header if bare(heading) in ("player", "injuries", "status")]
    rosters = of_rosters and "role" in grid.meanings
    return f"it has a column {of_rosters[0]}, and looks like a sheet of rosters" if rosters else ""


def _priced(grid: Grid, reader: "PriceReader") -> Iterator[Row]:
    """Without headings and totals. Below a heading such as `Heroes`, or on such a tab, the rows are unit types."""
    section = reader.section(grid.title)
    for row in grid.rows:
        name = row.cells.get("name", "")
        if not row.texts:
            section = reader.section(row.headings.get("name", "")) or section
        elif len(row.texts) == 1 and not reader.lists(name) and "cost" not in row.cells:
            section = reader.section(row.texts[0])
            if row.headings:
                reader.faults.skip(row.quoted())
        elif row.cells and is_total(row.texts[0]) and not {"kind", "role"} & set(row.cells):
            reader.faults.skip(row.quoted())
        elif (role := named(name, reader.book.roles)) and role.cost is not None and "role" not in row.cells:
            reader.faults.warn(f"{name} is a role, which the game prices at {role.cost}, and was skipped.", row.place)
        elif row.cells:
            below = {_SECTION: section} if section and not reader.lists(name) else {}
            yield row._replace(cells=row.cells | below).readable(reader.faults)


class PriceReader:
    """A row for something that is already listed changes only what it states."""

    def __init__(self, state: State, faults: Faults) -> None:
        self.state, self.book, self.faults = state, state.rulebook, faults
        self.armoury = cells.Armoury(state)
        self.types = by_keyword(state.unit_types.values())
        self.unit_words = ("unit", "fighter", keyword(self.book.words.unit))
        self.units: dict[str, UnitType] = {}
        self.items: dict[str, Item] = {}
        self.first: dict[str, Place] = {}  # where each name stands

    def catalogue(self) -> Catalogue:
        return Catalogue(tuple(self.units.values()), tuple(self.items.values()))

    def lists(self, name: str) -> bool:
        return keyword(name) in self.types or keyword(name) in self.armoury.listed

    def section(self, heading: str) -> str:
        """The heading, if unit types stand below it."""
        plural = bare(heading).endswith("s") and bare(heading)[:-1] in (*self.unit_words, "recruit")
        return heading if plural or role_in(heading, self.book) else ""

    def is_unit(self, row: Row) -> bool:
        if kind := row.stated().get("kind"):
            return keyword(kind).removesuffix("s") in self.unit_words or bool(role_in(kind, self.book))
        name = keyword(row.cells.get("name", ""))
        return bool({"role", _SECTION} & set(row.stated())) or (name in self.types and name not in self.armoury.listed)

    def row(self, row: Row) -> None:
        name, cost, tags, values = "", 0, None, {}
        typed = row.stated()
        with self.faults.at(row.of("name")):
            name = clean_name(row.cells.get("name", ""))
        with self.faults.at(row.of("cost")):
            if "cost" not in typed:
                raise Refusal("it gives no price. Write 0 for something free.")
            cost = price(typed["cost"], "Cost", self.book)
        with self.faults.at(row.of("tags")):
            tags = cells.tags(row.cells["tags"]) if "tags" in row.cells else None
        for column in filter(self.state.declared.__contains__, typed):
            with self.faults.at(row.of(column)):
                values[column] = number(typed[column], self.state.declared[column].label, self.book)
        if self.is_unit(row):
            kind = self.unit(row, self.units.get(keyword(name)) or self.types.get(keyword(name)) or UnitType(name))
            lacks = [name for name in dict.fromkeys((*kind.lacks, *self.lacking(row))) if name not in values]
            values = {name: amount for name, amount in (kind.values | values).items() if name not in lacks}
            tags = kind.tags if tags is None else tags
            self.put(self.units, replace(kind, cost=cost, tags=tags, values=values, lacks=tuple(lacks)))
        else:
            item = self.item(row, self.armoury.listed.get(keyword(name)) or Item(name), bool(values))
            effects = {column: amount for column, amount in (item.effects | values).items() if amount}
            item = replace(item, cost=cost, tags=item.tags if tags is None else tags, effects=effects)
            self.put(self.items, item)
            self.armoury.listed[keyword(item.name)] = item

    def lacking(self, row: Row) -> list[str]:
        """As on a roster sheet, `-` says that a unit has no such statistic."""
        optional = [value.name for value in self.state.declared.values() if value.opens is None]
        return [name for name in optional if name in row.cells and name not in row.stated()]

    def put(self, listed: dict[str, _Line], line: _Line) -> None:
        """A line may be repeated, as it is for each faction that has it."""
        first = self.first.setdefault(keyword(line.name), self.faults.place)
        if (earlier := listed.get(keyword(line.name), line)) != line and line.name:
            differs = f"costs {earlier.cost} in {first}, and {line.cost} here"
            differs = differs if earlier.cost != line.cost else f"is described otherwise in {first}"
            raise Refusal(f"{line.name} {differs}. A name has one line in the catalogue, whoever buys it.")
        listed[keyword(line.name)] = line

    def unit(self, row: Row, kind: UnitType) -> UnitType:
        typed = row.stated()
        if role := role_in(typed.get("kind", ""), self.book) or role_in(typed.get(_SECTION, ""), self.book):
            kind = replace(kind, role=role.name)
        with self.faults.at(row.of("role")):
            kind = replace(kind, role=role_named(typed["role"], self.book).name) if "role" in typed else kind
        with self.faults.at(row.of("limit")):
            if bare(most := re.sub("^[01] ?[-–] ?", "", typed.get("limit", "any"))) not in ("any", "unlimited"):
                kind = replace(kind, limit=price(most, "Limit", self.book))
        with self.faults.at(row.of("equipment")):
            listed = cells.entries(typed.get("equipment", ""))
            gear = tuple(item for entry in listed for item in [self.armoury.piece(entry).item] * entry.number)
            if len(gear) > MOST_GEAR:
                raise Refusal(f"a type comes with {MOST_GEAR} items at most.")
            kind = replace(kind, gear=gear or kind.gear)
        return kind  # noqa: RET504 (a fault leaves the block early)

    def item(self, row: Row, item: Item, has_values: bool) -> Item:
        typed = row.stated()
        if own := [row.headings[column] for column in _OF_UNITS if column in typed]:
            self.faults.add(f"an item has no {own[0]}. For a {self.book.words.unit}, give a Role and no Kind.")
        elif has_values and "kind" not in typed and keyword(item.name) not in self.armoury.listed:
            self.faults.add(f"give {item.name} a Role if it is a {self.book.words.unit}, or a Kind if it is an item.")
        with self.faults.at(row.of("kind")):
            return replace(item, kind=self.kind(typed["kind"]) or item.kind) if "kind" in typed else item
        return item

    def kind(self, typed: str) -> ItemKind | None:
        """None for a word such as `Weapons`, which does not say."""
        word = re.sub("(_weapons?|(?<!u)s)$", "", keyword(clean_name(typed)))
        if word in _VAGUE:
            return None
        known = [*cells.KINDS.values(), *(role.name for role in self.book.roles), "unit"]
        return _KINDS.get(word) or cells.KINDS[keyword(pick_word(typed, known, "kind"))]
