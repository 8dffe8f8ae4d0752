"""A roster sheet: one unit a row, in any game, by what the campaign's rulebook declares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.commands import Join, Veteran
from ledger.errors import Refusal
from ledger.intake import cells
from ledger.intake.faults import Faults, Place
from ledger.intake.grids import SKIPPED, Layout, Row, read_rows
from ledger.intake.scalars import number, price
from ledger.rulebook import COLUMNS, Item, Role, Rulebook, UnitType, Value
from ledger.rules.names import Names, keyword, named, pick, warband_name
from ledger.state import State
from ledger.words.text import clean_name, clean_text, folded

MOST_UNITS = 200
MOST_PIECES = 10_000
_SYNONYMS = {
    "unit": "name",
    "price": "cost",
    "tag": "tags",
    "keywords": "tags",
    "gear": "equipment",
    "items": "equipment",
    "injury": "injuries",
    "conditions": "injuries",
    "note": "notes",
    "exp": "xp",
}


class Arrival(NamedTuple):
    """A warband as it was read, with where it and each of its units stand in the file."""

    join: Join
    place: Place
    unit_places: tuple[Place, ...]


@dataclass
class _Past:
    """What a unit or a warband brings along."""

    items: list[Item] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Roster:
    name: str
    place: Place
    past: _Past = field(default_factory=_Past)
    values: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    assets: list[str] = field(default_factory=list)
    units: list[tuple[Veteran, Place]] = field(default_factory=list)


def value_columns(values: list[Value]) -> dict[str, str]:
    return {keyword(word): value.name for value in values for word in (value.label, value.name)}


def role_named(typed: str, book: Rulebook) -> Role:
    """A role by its name or its plural. `Leader` is the leading role of any game."""

    def spellings(role: Role) -> list[str]:
        own = [role.name, f"{role.name}s", f"{role.name}es", role.name.replace("man", "men")]
        return [*own, "leader"] if role.leads else own

    return pick(clean_name(typed), book.roles, "role", spellings)


def _layout(book: Rulebook) -> Layout:
    values = value_columns(list(book.values))
    columns = {keyword(word): SKIPPED for derived in book.derived for word in (derived.name, derived.label)}
    columns |= {word: name for word, name in _SYNONYMS.items() if name in COLUMNS or name in values}
    columns |= values | {name: name for name in COLUMNS} | ({"assets": "assets"} if book.assets else {})
    unit = keyword(book.words.unit)
    stand_ins = {keyword(book.words.warband): "warband", "warband_name": "warband", unit: "name"}
    stand_ins |= {f"{unit}_name": "name", "unit_name": "name", "points": "cost"}
    return Layout(columns, ("warband", "name"), "rosters", tuple(stand_ins.items()))


def read_sheet(data: bytes, source: str, state: State, faults: Faults) -> list[Arrival]:
    reader = _Reader(state, faults)
    for row in read_rows(data, source, _layout(state.rulebook), faults):
        with faults.at(row.place):
            reader.row(row)
    return [arrival for roster in reader.rosters.values() if (arrival := reader.arrival(roster))]


class _Reader:
    def __init__(self, state: State, faults: Faults) -> None:
        self.state, self.book, self.faults = state, state.rulebook, faults
        self.names, self.armoury = Names(state), cells.Armoury(state)
        self.rosters: dict[str, _Roster] = {}
        self.unpriced: set[str] = set()
        self.pieces = 0

    def row(self, row: Row) -> None:
        if not row.cells:
            return
        roster = _Roster("", row.place)
        with self.faults.at(row.of("warband")):
            if "warband" not in row.cells:
                raise Refusal(f"it is empty. Every row names its {self.book.words.warband}, also below a merged cell.")
            name = warband_name(row.cells["warband"])
            roster = self.rosters.setdefault(folded(name), _Roster(name, row.place))
        self.shared(row, roster)
        if "name" in row.cells:
            roster.units.append((self.unit(row), row.place))
            if len(roster.units) > MOST_UNITS:
                self.faults.abandon(f"{roster.name} has over {MOST_UNITS} rows, the most that one roster may have.")
        elif own := [column for column in row.cells if self.of_a_unit(column)]:
            self.faults.add(f"it is empty, but the row has a {row.headings[own[0]]}.", row.of("name"))
        else:
            self.past(row, roster.past, "warband", None)

    def of_a_unit(self, column: str) -> bool:
        value = self.state.declared.get(column)
        also_derived = any(derived.name == column for derived in self.book.derived)
        return value.of == "unit" and not also_derived if value else column in ("type", "role", "cost", "tags")

    def shared(self, row: Row, roster: _Roster) -> None:
        """The warband's own columns may be filled on any of its rows, provided that they agree."""
        for column, typed in row.cells.items():
            value = self.state.declared.get(column)
            with self.faults.at(row.of(column)):
                if column == "assets":
                    roster.assets += self.assets(typed)
                    continue
                if column in ("player", "faction"):
                    earlier = roster.texts.setdefault(column, text := self.text(column, typed))
                    agrees = folded(earlier) == folded(text)
                elif value and value.of == "warband" and folded(typed) not in cells.NOTHING:
                    earlier = str(roster.values.setdefault(column, amount := number(typed, value.label, self.book)))
                    agrees = earlier == str(amount)
                else:
                    continue
                if not agrees:
                    raise Refusal(f"an earlier row of {roster.name} says {earlier}, and this one {typed}.")

    def assets(self, typed: str) -> Iterator[str]:
        """With commas, semicolons or line breaks between them, unless a name has its own."""
        for line in typed.splitlines():
            parts = [line] if named(line, self.book.assets) else re.split("[,;]", line)
            yield from (
                self.names.asset(part.strip()).name for part in parts if folded(part) not in ("", *cells.NOTHING)
            )

    def text(self, column: str, typed: str) -> str:
        text = clean_name(typed)
        if column == "faction" and self.state.factions:
            return pick(text, self.state.factions.values(), "faction", lambda known: [known.key, known.name]).key
        return text

    def unit(self, row: Row) -> Veteran:
        name = kind = role = ""
        cost = listed = None
        tags: tuple[str, ...] = ()
        typed = row.stated()
        with self.faults.at(row.of("name")):
            name = clean_name(row.cells["name"])
        with self.faults.at(row.of("role")):
            role = role_named(typed["role"], self.book).name if "role" in typed else ""
        with self.faults.at(row.of("cost")):
            cost = price(typed["cost"], "Cost", self.book) if "cost" in typed else None
        with self.faults.at(row.of("tags")):
            tags = cells.tags(typed.get("tags", ""))
        with self.faults.at(row.of("type")):
            if "type" in typed:
                listed = self.listed_type(clean_name(typed["type"]), priced="cost" in typed)
                kind = listed.key or listed.name if listed else clean_name(typed["type"])
        if cost is None and not listed:
            by_role = (self.names.role(role) if role else self.book.roles[-1]).cost
            cost = by_role or 0 if kind else None  # an unlisted type always needs a cost
            if by_role is None and self.book.purse:
                self.faults.warn(f"nothing prices {name}, who costs 0.")
        past = _Past()
        self.past(row, past, "unit", listed)
        items, conditions, notes = tuple(past.items), tuple(past.conditions), "\n".join(past.notes)
        return Veteran(name, kind, role, cost, tags, self.values(row), items, conditions, notes)

    def listed_type(self, typed: str, priced: bool) -> UnitType | None:
        try:
            return self.names.unit_type(typed)
        except Refusal as unlisted:
            if self.state.unit_types and not priced:
                raise Refusal(f"{unlisted} An unlisted type needs a Cost.") from None
            return None

    def values(self, row: Row) -> dict[str, int | None]:
        values: dict[str, int | None] = {}
        for column, typed in row.cells.items():
            if (value := self.state.declared.get(column)) and value.of == "unit":
                with self.faults.at(row.of(column)):
                    if folded(typed) not in cells.NOTHING:
                        values[column] = number(typed, value.label, self.book)
                    elif value.opens is None:
                        values[column] = None
        return values

    def past(self, row: Row, past: _Past, of: str, kind: UnitType | None) -> None:
        with self.faults.at(row.of("notes")):
            if (note := row.cells.get("notes", "")) not in ("", "-"):
                past.notes.append(clean_text(note.replace("\r\n", "\n").replace("\r", "\n"), "A note"))
        with self.faults.at(row.of("equipment")):
            own = [keyword(item.name) for item in kind.gear] if kind else []
            for entry in cells.entries(row.cells.get("equipment", "")):
                with self.faults.at(row.of("equipment")):
                    past.items += self.items(self.armoury.recounted(entry), own)
        with self.faults.at(row.of("injuries")):
            for entry in cells.entries(row.cells.get("injuries", "")):
                self.count(entry)
                self.condition(entry, past, of)

    def count(self, entry: cells.Entry) -> None:
        self.pieces += entry.number
        if self.pieces > MOST_PIECES:
            self.faults.abandon(f"The sheet lists over {MOST_PIECES:,} items and conditions. Split it.")

    def items(self, entry: cells.Entry, own: list[str]) -> list[Item]:
        """`own` names the gear that the unit's type brings anyway, and which is not added again."""
        self.count(entry)
        (item, priced, described), count = self.armoury.piece(entry), entry.number
        while count and keyword(item.name) in own and (item.innate or not described):
            own.remove(keyword(item.name))
            count -= 1
        if count and not priced and self.book.purse and folded(item.name) not in self.unpriced:
            self.unpriced.add(folded(item.name))
            self.faults.warn(f"no catalogue prices “{item.name}”, so it costs 0.{self.armoury.guess(item.name)}")
        return [item] * count

    def condition(self, entry: cells.Entry, past: _Past, of: str) -> None:
        """What the game does not know, such as the brackets in `Hatred (Skit)`, is kept as a note."""
        for name in dict.fromkeys((entry.whole, entry.name)):
            try:
                rule = self.names.condition(name, of)
            except Refusal as refusal:
                unknown = str(refusal).partition(" There is: ")[0]
                continue
            free = rule.kind in self.book.free_conditions and ":" in name
            past.conditions += [f"{rule.kind}:{rule.name}" if free else rule.name] * entry.number
            if name != entry.whole:
                past.notes.append(entry.whole)
            return
        past.notes.append(entry.whole if entry.number == 1 else f"{entry.number}x {entry.whole}")
        self.faults.warn(f"{unknown} It is kept as a note.")

    def arrival(self, roster: _Roster) -> Arrival | None:
        past = roster.past
        if not (roster.units or roster.values or roster.texts or roster.assets or past != _Past()):
            self.faults.warn(f"“{roster.name}” stands alone in its row, and was skipped.", roster.place)
            return None
        join = Join(
            roster.name,
            roster.texts.get("player", ""),
            roster.texts.get("faction", ""),
            roster.values,
            units=tuple(unit for unit, _ in roster.units),
            stash=tuple(past.items),
            conditions=tuple(past.conditions),
            notes="\n".join(past.notes),
            assets=tuple(dict.fromkeys(roster.assets)),
        )
        return Arrival(join, roster.place, tuple(place for _, place in roster.units))
