"""A warband exported from Blightmeer's online builder. It holds names, which the catalogue turns into prices."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from ledger.commands import Join, Veteran
from ledger.errors import Refusal, Remedy, near_miss
from ledger.games.blightmeer import book, heroes
from ledger.games.blightmeer.builder_data import FILES, FOLDER, SOURCE, read_data, statistics
from ledger.intake.builders import export_with
from ledger.intake.faults import Faults, Place
from ledger.intake.price_lists import MOST_GEAR
from ledger.intake.records import Fields
from ledger.intake.scalars import name_of
from ledger.intake.sheets import MOST_UNITS, Arrival
from ledger.rulebook import Faction, Item, UnitType
from ledger.rules.names import Names, pick, pick_word, warband_name
from ledger.state import State
from ledger.words.text import aside, clean_text, joined, numbered

__all__ = ["FILES", "FOLDER", "SOURCE", "read_data", "read_export"]

_SCARS = {"blight": book.BLIGHTED, "deathtouched": book.DEATHTOUCHED}
_NOTED = {"wins": "Wins", "losses": "Losses", "storedEquipment": "Stored equipment", "neutralHeroes": "Neutral Heroes"}


def read_export(data: bytes, source: str, state: State, faults: Faults) -> list[Arrival]:
    otherwise = "is not a builder's export, which has a name, a type and units."
    document = export_with({"name", "type", "units"}, data, source, faults, otherwise)
    if not state.factions:
        cause = f"{source} holds names and no prices, and this campaign's catalogue has no factions."
        raise Refusal(f"{cause} It needs the builder's data folder.", Remedy("catalogue"))
    export = Fields(document, faults, state.rulebook)
    faction = export.read("type", partial(_faction, state), None, needed=True)
    return [_arrival(export, state, faction)] if faction else []


def _faction(state: State, typed: object) -> Faction:
    return pick(name_of(typed), state.factions.values(), "faction", lambda faction: [faction.name])


def _arrival(export: Fields, state: State, faction: Faction) -> Arrival:
    members, campaign = export.each("units"), export.inner("campaign")
    if len(members) > MOST_UNITS:
        raise Refusal(f"The export has over {MOST_UNITS} units, the most that one roster may have.")
    types = [kind for kind in state.unit_types.values() if kind.faction == faction.key]
    units = [_unit(fields, state, types) for fields in members]
    opens = book.HERO_SLOTS.opens or 0
    more = max(0, state.number(book.MAX_HEROES) - opens)
    bought = min(export.price("heroSlotsPurchased") or 0, more)
    values = {book.HERO_SLOTS.name: opens + min(bought + (export.price("promotedHeroSlots") or 0), more)}
    if export.flag("campaignMode"):
        values[book.GOLD.name] = gold = campaign.price("goldReserve") or 0
        if gold and state.flag(book.UNSPENT_GOLD_LOST):
            lost = f"Their {gold} gold will be lost with the first battle that is recorded here"
            export.faults.warn(f"{lost}, unless the house rule {book.UNSPENT_GOLD_LOST.name} is false by then.")
    notes = ((label, campaign.read(key, lambda typed: clean_text(_told(typed)), "")) for key, label in _NOTED.items())
    join = Join(
        export.read("name", lambda typed: warband_name(name_of(typed)), "The warband", needed=True),
        campaign.name("playerName"),
        faction.key,
        values,
        int(state.house["opening_purse"]) - sum(heroes.slot_price(state, opens + 1 + n) for n in range(bought)),
        tuple(_with_leader(_with_names(units, types))),
        notes=" ".join(f"{label}: {text}." for label, text in notes if text),
    )
    return Arrival(join, Place(), tuple(fields.place for fields in members))


def _unit(fields: Fields, state: State, types: list[UnitType]) -> Veteran:
    def type_named(typed: object) -> UnitType:
        return pick(name_of(typed), types, "type in this faction", lambda kind: [kind.name])

    if not (kind := fields.read("typeName", type_named, None, needed=True)):
        return Veteran("")
    role = fields.read("category", lambda typed: pick_word(name_of(typed), ("hero", "henchman"), "category"), kind.role)
    equipment, skills = fields.inner("equipment"), fields.names("extraSkills")
    names = [*equipment.names("melee"), *equipment.names("ranged"), *filter(None, [equipment.name("armour")])]
    if max(len(names), len(skills)) > MOST_GEAR:
        fields.faults.abandon(f"The unit at {fields.place} has over {MOST_GEAR} items or skills.")
    scars = (rule.name for key, rule in _SCARS.items() if fields.flag(key))
    return Veteran(
        fields.name("customName"),
        kind.stored_as,
        kind.role if kind.role == "leader" else role,
        set=kind.values | statistics(fields.inner("statOverrides")),
        items=tuple(filter(None, (_item(name, state, equipment) for name in names))),
        conditions=(*scars, *(f"{book.SKILL}:{skill}" for skill in dict.fromkeys(skills))),
        notes=fields.text("notes"),
    )


def _item(name: str, state: State, equipment: Fields) -> Item | None:
    if not (item := Names(state).listed_item(name)):
        guess = near_miss(name, (listed.name for listed in state.item_types.values()))
        equipment.faults.add(f"the catalogue has no item “{name}”.{guess}", equipment.place)
    return item


def _with_names(units: list[Veteran], types: list[UnitType]) -> list[Veteran]:
    """A unit without a name is called after its type."""
    called = {kind.stored_as: kind.name for kind in types}
    names = [unit.name for unit in units]
    for place, unit in enumerate(units):
        if unit.type and not unit.name:
            names[place] = numbered(called[unit.type], names)
    return [replace(unit, name=name) for unit, name in zip(units, names, strict=True)]


def _with_leader(units: list[Veteran]) -> list[Veteran]:
    """The first of the Leader type leads, else the first hero."""
    leader = next((unit for role in ("leader", "hero") for unit in units if unit.role == role), None)
    return [
        replace(unit, role="leader" if unit is leader else "hero" if unit.role == "leader" else unit.role)
        for unit in units
    ]


def _told(typed: object) -> str:
    """Data of any shape, in words."""
    if isinstance(typed, Mapping):
        parts = {key: _told(part) for key, part in typed.items() if key != "id"}
        name = parts.pop("name", "")
        return aside(name, *(f"{key} {part}" for key, part in parts.items() if part)).strip()
    return joined(*map(_told, typed)) if isinstance(typed, list) else str(typed or "")
