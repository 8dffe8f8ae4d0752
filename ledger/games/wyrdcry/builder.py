"""A warband exported from Wyrdcry's online builder. It holds ids, which the catalogue turns into prices."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from ledger.commands import Join, Veteran
from ledger.errors import Refusal, Remedy, near_miss
from ledger.games.wyrdcry import book
from ledger.games.wyrdcry.builder_data import (
    FILES,
    FOLDER,
    HIRED,
    SOURCE,
    bare,
    is_edition_one,
    profile,
    read_data,
    statistics,
)
from ledger.games.wyrdcry.one.items import loot
from ledger.intake.builders import export_with
from ledger.intake.cells import MOST_IN_A_CELL, Armoury
from ledger.intake.faults import Faults, Place
from ledger.intake.records import Fields
from ledger.intake.sheets import MOST_PIECES, MOST_UNITS, Arrival
from ledger.rulebook import ConditionRule, Item, UnitType
from ledger.rules.names import by_keyword, keyword, warband_name
from ledger.rules.tables import condition_rules
from ledger.state import State
from ledger.words.text import folded, listing, numbered

__all__ = ["FILES", "FOLDER", "SOURCE", "read_data", "read_export"]

BUDGET = 1000
_NEEDS_DATA = "It needs the builder's data folder."


def read_export(data: bytes, source: str, state: State, faults: Faults) -> list[Arrival]:
    document = export_with({"fighters"}, data, source, faults, "is not a builder's export: it lists no fighters.")
    if not state.unit_types:
        cause = f"{source} holds ids and no prices, and this campaign has no catalogue. {_NEEDS_DATA}"
        raise Refusal(cause, Remedy("catalogue"))
    return [_Reader(Fields(document, faults, state.rulebook), state).arrival(source)]


def _as_id(name: str) -> str:
    """Ids have no punctuation, and may or may not keep a gap where it was."""
    return re.sub(r"[\W_]", "", keyword(name))


class _Reader:
    def __init__(self, export: Fields, state: State) -> None:
        self.export, self.state, self.faults = export, state, export.faults
        self.armoury = Armoury(state)
        self.conditions = {_as_id(name): rule for name, rule in condition_rules(state).items() if rule.of == "unit"}
        self.custom = {
            keyword(word): Item(name, profile=profile(weapon))
            for weapon in export.each("customWeapons")
            if (name := weapon.name("name"))
            for word in (weapon.name("id") or name, name)
        }
        self.loot = {_as_id(item.name): item for item in loot(state)} if is_edition_one(state) else {}
        self.unpriced: set[str] = set()
        self.pieces = 0
        self.names: list[str] = []
        self.named: set[str] = set()  # so far

    def arrival(self, source: str) -> Arrival:
        export, fighters = self.export, self.export.each("fighters")
        if len(fighters) > MOST_UNITS:
            raise Refusal(f"{source} has over {MOST_UNITS} fighters, the most that one roster may have.")
        name = self.warband_name(source)
        fighters = [fighter for fighter in fighters if not self.is_hired(fighter)]
        self.names = [fighter.name("customName") for fighter in fighters]
        units = self.with_leader([self.unit(fighter) for fighter in fighters], fighters, name)
        stash = self.items(export, "stash")
        gold = export.number("gold")
        join = Join(
            name,
            faction=self.faction(export.name("factionId")),
            set={"favour": export.number("favour") or 0},
            budget=BUDGET if gold is None else gold,
            units=tuple(units),
            stash=stash,
            notes=export.text("factionNotes"),
        )
        if spare := dict.fromkeys(item.name for item in self.custom.values() if item.name not in self.unpriced):
            self.faults.warn(f"Custom weapons have no price, and nobody carries {listing(spare)}: left out.")
        if export.each("customAbilities"):
            self.faults.warn("Custom abilities are left out, but can be kept as notes.", remedy=Remedy("note"))
        return Arrival(join, Place(), tuple(fighter.place for fighter in fighters))

    def warband_name(self, source: str) -> str:
        if not (name := self.export.name("name")):
            name = PurePath(source).stem
            self.faults.warn(f"The export has no name, so it takes its file's: {name}.")
        with self.faults.under(self.export.typed, "name"):
            return warband_name(name)
        return "The warband"

    def faction(self, id: str) -> str:
        known = [key for key in self.state.factions if keyword(key) == keyword(id)]
        if id and not known:
            self.faults.warn(f"The catalogue has no faction “{id}”.{near_miss(id, self.state.factions)}")
        return known[0] if known else id

    def is_hired(self, fighter: Fields) -> bool:
        kind = by_keyword(self.state.unit_types.values()).get(keyword(fighter.name("fighterId")))
        if hired := bool(kind and HIRED in kind.tags):
            name = fighter.name("customName") or fighter.name("fighterId")
            self.faults.warn(f"{name} is a hired sword, and is left out. A battle's report lists those.", fighter.place)
        return hired

    def unit(self, fighter: Fields) -> Veteran:
        kind = fighter.read("fighterId", lambda _: self.unit_type(fighter.name("fighterId")), None, needed=True)
        if not kind:
            return Veteran("")
        name, stated = self.name(fighter.name("customName"), kind), statistics(fighter.inner("statOverrides"))
        renown = fighter.number("renown") or 0
        earned = (
            {"renown": renown} if is_edition_one(self.state) else {"xp": fighter.number("xp") or 0, "renown": renown}
        )
        notes = fighter.text("notes") or ", ".join(fighter.names("specialRules"))
        rules, talents = self.past(fighter.names("talents"), notes)
        for rule in rules:
            if unchanged := [self.state.declared[value].label for value in rule.change if value not in stated]:
                text = f"{name} has {rule.name}, but the builder shows an unchanged {listing(unchanged)}, which stands."
                self.faults.warn(text, fighter.place)
        promoted = renown >= self.state.number(book.HERO_AT_RENOWN)
        return Veteran(
            name,
            kind.stored_as,
            "hero" if promoted and kind.role != "leader" else kind.role,
            fighter.price("costOverride"),
            set={**kind.values, **stated, **earned},
            items=self.items(fighter, "equipment") + self.items(fighter, "pendingEquipment"),
            conditions=(*(rule.name for rule in rules), *(f"talent:{talent}" for talent in talents)),
            notes=notes,
        )

    def unit_type(self, id: str) -> UnitType:
        types = self.state.unit_types
        by_name = (kind for kind in types.values() if keyword(kind.name) == keyword(id))
        if kind := types.get(folded(id)) or next(by_name, None):
            return kind
        raise Refusal(f"the catalogue has no fighter “{id}”.{near_miss(id, types)} {_NEEDS_DATA}", Remedy("catalogue"))

    def name(self, given: str, kind: UnitType) -> str:
        """A fighter without a name is called after its type. Edition 1.0 numbers a repeated name too."""
        if not given or (folded(given) in self.named and is_edition_one(self.state)):
            self.names.append(given := numbered(given or kind.name, self.names))
        self.named.add(folded(given))
        return given

    def past(self, ids: list[str], notes: str) -> tuple[list[ConditionRule], list[str]]:
        """Conditions and talents. A phrase of the notes counts only if it is a condition's name and no more."""
        ids = [id.removeprefix("mutation-") for id in ids]
        phrases = re.split(r"[,;:.!/&+\n()\[\]]| and | [-–] ", notes)
        named = (self.conditions.get(_as_id(phrase.strip(" -*•"))) for phrase in (*ids, *phrases))
        talents = (id.replace("-", " ").title() for id in ids if _as_id(id) not in self.conditions)
        return list({rule.name: rule for rule in named if rule}.values()), list(dict.fromkeys(talents))

    def items(self, holder: Fields, key: str) -> tuple[Item, ...]:
        ids = holder.names(key)
        self.pieces += len(ids)
        if len(ids) > MOST_IN_A_CELL or self.pieces > MOST_PIECES:
            raise Refusal(f"An export may list {MOST_PIECES:,} items, and {MOST_IN_A_CELL:,} in one place.")
        return tuple(self.item(bare(id) or id, holder.place) for id in ids)

    def item(self, id: str, place: Place) -> Item:
        if listed := self.armoury.listed.get(keyword(id)):
            return listed
        item = self.custom.get(keyword(id)) or self.loot.get(_as_id(id)) or Item(id)
        if item.name not in self.unpriced:
            self.unpriced.add(item.name)
            self.faults.warn(f"no catalogue prices “{item.name}”, so it costs 0.{self.armoury.guess(item.name)}", place)
        return item

    def with_leader(self, units: list[Veteran], fighters: list[Fields], name: str) -> list[Veteran]:
        """The fighter that the export marks leads, else the first of a leading type, else the first hero."""
        marked = [unit for unit, fighter in zip(units, fighters, strict=True) if fighter.flag("isLeader")]
        leaders = marked or [unit for unit in units if unit.role == "leader"][:1]
        if not leaders and (leaders := [unit for unit in units if unit.role == "hero"][:1]):
            self.faults.warn(f"Nobody in {name} is marked as the leader, so the first hero leads: {leaders[0].name}.")
        demoted = {"leader": "hero"}
        return [
            replace(unit, role="leader" if any(unit is one for one in leaders) else demoted.get(unit.role, unit.role))
            for unit in units
        ]
