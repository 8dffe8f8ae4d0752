"""A roster as clubs keep it in YAML, with lines such as `hero: Joost (Champion) [12XP]`."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from ledger.commands import Join, Veteran
from ledger.errors import Refusal
from ledger.games.mordheim import book, factions, gear
from ledger.intake import cells
from ledger.intake.builders import export_with
from ledger.intake.faults import Faults, Place
from ledger.intake.price_lists import MOST_GEAR
from ledger.intake.records import Fields
from ledger.intake.scalars import single
from ledger.intake.sheets import MOST_UNITS, Arrival
from ledger.rulebook import MODELS, Item, ItemKind
from ledger.rules.names import keyword, named, warband_name
from ledger.rules.tables import condition_rules
from ledger.state import State, Warband
from ledger.words.text import clean_name, clean_text, folded, listing, within

_HEADING = re.compile(r"(?P<name>.*?) ?(?:\((?P<kind>[^()]*)\))? ?(?:\[ ?(?P<xp>[0-9]{1,6}) ?xp ?\])?", re.IGNORECASE)
_MISPLACED = re.compile(r"[0-9] ?e?xp\b|\[[^\]]*(xp|[0-9])[^\]]*\]?$", re.IGNORECASE)  # experience in the name
_COUNTED = re.compile(r"([0-9]{1,6}) ?(?:[x×] )?(.*)")
_STATISTIC = re.compile(r"([a-z]+)[ :=]*([^\s,;a-z][^\s,;]*)")
_MOST_STASHED = 500


def read_export(data: bytes, source: str, state: State, faults: Faults) -> list[Arrival]:
    otherwise = "is not a roster, which has a line `warband: NAME (FACTION)`."
    roster = Fields(export_with({"warband"}, data, source, faults, otherwise), faults, state.rulebook)
    members = [(fields, book.HERO) for key in ("heros", "heroes") for fields in roster.each(key)]
    members += [(fields, book.GROUP) for fields in roster.each("henchmen")]
    if not 0 < len(members) <= MOST_UNITS:
        faults.refuse()
        raise Refusal(f"{source} lists {len(members)} under `heros` and `henchmen`. A roster has 1 to {MOST_UNITS}.")
    name, faction = roster.read("warband", _warband, ("The warband", ""), needed=True)
    reader = _Reader(state, faults, Warband(id="", name=name, status="active", player="", faction=faction))
    values = {book.GOLD.name: roster.price("gc") or 0, book.WYRDSTONE.name: roster.price("shards") or 0}
    units = tuple(reader.unit(*member) for member in members)
    stash = tuple(roster.read("equipment", partial(reader.items, "gear", _MOST_STASHED), []))
    if reader.unpriced:
        faults.warn(f"No catalogue prices {listing(reader.unpriced)}, so each costs 0.")
    join = Join(name, "", faction, values, None, units, stash)
    return [Arrival(join, Place(), tuple(fields.place for fields, _ in members))]


def _heading(typed: object) -> tuple[str, str, int | None]:
    """The name, what stands in brackets, and the experience."""
    found = _HEADING.fullmatch(text := " ".join(clean_text(single(typed), "This line", 300).split()))
    if not found or _MISPLACED.search(found["name"]) or text.count("(") != text.count(")"):
        raise Refusal(f"“{text}” cannot be read. Write it as NAME (TYPE) [12XP].")
    return found["name"], (found["kind"] or "").strip(), int(found["xp"]) if found["xp"] else None


def _warband(typed: object) -> tuple[str, str]:
    name, faction, _ = _heading(typed)
    return warband_name(name), faction and clean_name(faction)


def _entries(typed: object) -> Iterator[cells.Entry]:
    return cells.entries(", ".join(map(single, typed if isinstance(typed, list) else [typed])).removesuffix("."))


def _singular(name: str) -> list[str]:
    return [re.sub("s$", "", re.sub("men$", "man", re.sub("ves$", "f", word))) for word in keyword(name).split("_")]


def _statistics(faults: Faults, typed: object) -> dict[str, int | None]:
    """`S3(4)` is 3, and `BS-` is none. Others, such as the save, are left out."""
    values: dict[str, int | None] = {}
    if isinstance(typed, Mapping):
        typed = [f"{name} {single(figure) or '-'}" for name, figure in typed.items()]
    for name, figure in _STATISTIC.findall(folded(" ".join(entry.whole for entry in _entries(typed)))):
        if name in values:
            raise Refusal(f"{book.STATISTICS[name].label} is given twice.")
        if name in book.STATISTICS:
            if not (found := re.fullmatch(r"([0-9]{1,2}|-)(\(.*|\*)?", figure)):
                raise Refusal(f"{book.STATISTICS[name].label} needs a number, and “{figure[:20]}” is none.")
            values[name] = None if found[1] == "-" else int(found[1])
    if not values:
        raise Refusal("no statistic can be read here. Write them as M4, WS3, BS3 and so on.")
    if missing := [value.label for name, value in book.STATISTICS.items() if name not in values]:
        faults.warn(f"{listing(missing)} cannot be read here, and will be the type's, or a Warrior's.")
    return values


class _Reader:
    def __init__(self, state: State, faults: Faults, warband: Warband) -> None:
        self.state, self.faults, self.warband, self.armoury = state, faults, warband, cells.Armoury(state)
        self.unpriced: dict[str, None] = {}

    def items(self, otherwise: ItemKind, most: int, typed: object) -> list[Item]:
        found: list[Item] = []
        for entry in map(self.armoury.recounted, _entries(typed)):
            unlisted = Item(clean_name(entry.whole), otherwise)
            if (item := gear.listed(self.state, unlisted)) is unlisted:
                self.unpriced[item.name] = None
            within(len(found) + entry.number, "The number of items", 0, most)
            found += [item] * entry.number
        return found

    def unit(self, fields: Fields, role: str) -> Veteran:
        key = "hero" if role == book.HERO else "group"
        unit = fields.read(key, partial(self.headed, role), Veteran(""), needed=True)
        values = unit.set | fields.read("stats", partial(_statistics, self.faults), {})
        unit = replace(unit, set=values, items=() if unit.role == book.HIRED else self.carried(fields))
        return fields.read("rules", partial(self.with_rules, unit), unit)

    def carried(self, fields: Fields) -> tuple[Item, ...]:
        items = fields.read("weapons", partial(self.items, "melee", MOST_GEAR), [])
        items += fields.read("armour", partial(self.items, "gear", MOST_GEAR), [])
        if dagger := named("Dagger", items):
            items.remove(dagger)
        return tuple(items)

    def headed(self, role: str, typed: object) -> Veteran:
        name, kind, xp = _heading(typed)
        values: dict[str, int | None] = {} if xp is None else {book.XP.name: xp}
        if role == book.GROUP and (counted := _COUNTED.fullmatch(kind)):
            values[MODELS.name], kind = within(int(counted[1]), "The number of models", 1, MOST_UNITS), counted[2]
        listed = next((it for it in self.state.unit_types.values() if _singular(it.name) == _singular(kind)), None)
        if not listed:
            return Veteran(clean_name(name), kind and clean_name(kind), role, 0, set=values)
        usual = factions.usual_profile(self.state, self.warband, listed)
        values |= {statistic: number for statistic, number in usual.items() if number != listed.values[statistic]}
        return Veteran(clean_name(name), listed.name, book.HIRED if listed.role == book.HIRED else role, set=values)

    def with_rules(self, unit: Veteran, typed: object) -> Veteran:
        """What the game does not know counts as a skill."""
        known = [rule for rule in condition_rules(self.state).values() if rule.of == "unit"]
        for entry in _entries(typed):
            word, rule = keyword(entry.whole), named(entry.whole, known)
            if word == "leader" and unit.role in (book.HERO, "leader"):
                unit = replace(unit, role="leader")
            elif word in (book.LARGE, book.ANIMAL):
                unit = replace(unit, tag=(*unit.tag, word))
            elif (name := rule.name if rule else f"skill:{clean_name(entry.whole)}") not in unit.conditions or (
                rule and rule.change
            ):
                times = entry.number if rule and rule.change else 1
                within(len(unit.conditions) + times, "The number of rules", 0, 2 * MOST_GEAR)
                unit = replace(unit, conditions=(*unit.conditions, *[name] * times))
        return unit
