"""What a warband's faction means to the rules, and what a unit's type and race do."""

from ledger.games.mordheim import book
from ledger.rulebook import Faction, Row, UnitType
from ledger.rules.names import keyword, named
from ledger.state import State, Unit, Warband
from ledger.words.text import clean_name

UNDEAD, DEVOUT = "Undead", "Devout"


def faction_named(state: State, typed: str) -> Faction:
    """Any name will do, and it is kept as it was typed."""
    return Faction(clean_name(typed), clean_name(typed))


def faction_of(state: State, warband: Warband) -> Faction | None:
    own = keyword(warband.faction)
    return next((each for each in state.factions.values() if each.traits and keyword(each.traits[0]) in own), None)


def allegiances(state: State, warband: Warband) -> tuple[str, ...]:
    return (faction.key, *faction.traits) if (faction := faction_of(state, warband)) else ()


def is_of(state: State, warband: Warband, *words: str) -> bool:
    return not set(map(keyword, words)).isdisjoint(map(keyword, allegiances(state, warband)))


def perks(state: State, warband: Warband) -> list[Row]:
    """A row is for a faction of that name, also for one that the game does not list."""
    rows = state.tables["factions"].rows
    return [row for row in rows if keyword(row.name) in keyword(warband.faction) or is_of(state, warband, row.name)]


def training(state: State, warband: Warband, kind: str) -> list[Row]:
    """The perks that change the profile of this type."""
    return [row for row in perks(state, warband) if not row.options or keyword(kind) in map(keyword, row.options)]


def usual_profile(state: State, warband: Warband, kind: UnitType) -> dict[str, int]:
    rows, stated = training(state, warband, kind.name), filter(kind.values.__contains__, book.STATISTICS)
    return {name: kind.values[name] + sum(row.change.get(name, 0) for row in rows) for name in stated}


def opening_bonus(state: State, warband: Warband) -> int:
    return sum(row.amount for row in perks(state, warband))


def hires(state: State, warband: Warband, kind: UnitType) -> bool:
    willing = kind.hired_by or tuple(filter(None, [kind.faction]))
    return not (willing and faction_of(state, warband)) or is_of(state, warband, *willing)


def is_a(unit: Unit, *types: str) -> bool:
    return keyword(unit.type) in map(keyword, types)


def race(state: State, unit: Unit) -> Row | None:
    """With its maxima. A tag that was given for the unit comes after its type's, and wins."""
    return next(filter(None, (named(tag, state.tables["maxima"].rows) for tag in reversed(unit.tags))), None)


def has_any(state: State, warband: Warband, of_race: str) -> bool:
    return any(row.name == of_race for unit in warband.units if (row := race(state, unit)))


def heroes(warband: Warband) -> list[Unit]:
    return [unit for unit in warband.units if unit.role == book.HERO]


def models(warband: Warband) -> int:
    """The living, without hired swords."""
    return sum(unit.count for unit in warband.units if unit.role != book.HIRED)
