"""What a faction's lists allow: its types, their caps and their gear."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.commands import Recruit
from ledger.game import Hire
from ledger.games.blightmeer import book
from ledger.rulebook import Faction, Item, Role, UnitType
from ledger.rules.names import Names, keyword
from ledger.rules.slots import GearFault
from ledger.state import Holder, State, Unit, Warband
from ledger.step import Step
from ledger.words.text import folded, listing

# Besides the names of types, these say whom a faction's `gear` is for.
EVERYBODY, PROMOTED = "", "(promoted)"
NOT_FOR_HIRE = "Not for hire"  # among a type's traits
# Skills and special rules, as keywords.
FOLLOWER, DEATHWISH, SPREAD_BLIGHT, INITIATION = "follower", "deathwish", "spread_blight", "ratling_initiation"
HEAVY_GUNNER = ("heavy_gunner", "heavy_gunners")


def _faction(state: State, warband: Warband) -> Faction | None:
    return state.factions.get(warband.faction) if warband.lists else None


def traits(state: State, unit: Unit) -> set[str]:
    """Its type's skills and its faction's special rules, as keywords. Neither counts in a warband without lists."""
    if not (faction := _faction(state, state.warband_of(unit))):
        return set()
    kind = state.listed_type(unit)
    return set(map(keyword, (*faction.traits, *(kind.traits if kind else ()))))


def members(state: State, warband: Warband) -> list[Unit]:
    """The units that count toward its size."""
    return [unit for unit in warband.units if FOLLOWER not in traits(state, unit)]


def most_units(state: State, warband: Warband) -> int:
    faction, clubs = _faction(state, warband), state.number(book.MAX_UNITS)
    if not faction or faction.max_units is None:
        return clubs
    return min(faction.max_units, clubs) if clubs < int(book.MAX_UNITS.default) else faction.max_units


def hires(state: State, warband: Warband, kind: UnitType) -> bool:
    return not warband.lists or kind.faction == warband.faction


def uncapped(state: State, role: Role, listed: UnitType | None) -> UnitType | None:
    """A faction's cap binds only a warband with its lists, so it is left to `check_type`."""
    return replace(listed, limit=None) if listed and listed.faction else listed


def as_hired(state: State, warband: Warband, recruit: Recruit, hire: Hire) -> Hire:
    """A Leader type joins as a plain hero while somebody else leads."""
    if hire.role.leads and warband.leader and not recruit.role:
        return hire._replace(role=Names(state).role("hero"))
    return hire


def check_type(step: Step, warband: Warband, unit: Unit) -> None:
    kind, faction = step.state.listed_type(unit), _faction(step.state, warband)
    if kind and NOT_FOR_HIRE in kind.traits and not unit.cost:
        step.breach("hire", unit, f"The type {kind.name} is not for hire.")
    if not faction:
        return
    if not kind or kind.faction != faction.key:
        own = listing(other.name for other in step.state.unit_types.values() if other.faction == faction.key)
        step.breach("faction", unit, f"{unit.name} is of none of the types of the {faction.name}: {own}.")
    elif kind.limit is not None and sum(other.type == unit.type for other in warband.units) > kind.limit:
        step.breach("limit", unit, f"{warband.name} may have {kind.limit} of the type {kind.name} at most.")


def _off_list(state: State, faction: Faction, groups: list[str], items: list[Item]) -> list[Item]:
    """Lists speak only of the catalogue's weapons, shields, armour and banners, and never of magic."""
    allowed = {folded(name) for group in groups for name in faction.gear.get(group, ())}
    return [
        item
        for item in items
        if folded(item.name) not in allowed and not {"magic", book.ARTIFACT}.intersection(item.tags)
        if (line := state.item_types.get(folded(item.name)))
        if line.kind not in ("gear", "consumable") or book.BANNER in line.tags
    ]


def gear_faults(state: State, unit: Unit, gear: list[Item]) -> Iterator[GearFault]:
    if not (faction := _faction(state, state.warband_of(unit))):
        return
    groups, whom = list(faction.gear), f"the {faction.name}"  # for an outsider whom the organiser has let in
    if (kind := state.listed_type(unit)) and kind.faction == faction.key:
        groups, whom = [EVERYBODY, kind.name], f"the type {kind.name}"
        groups += [PROMOTED] if kind.role == "henchman" and book.is_hero(unit) else []
    if off := _off_list(state, faction, groups, gear):
        names = listing((item.name for item in off), "or")
        yield GearFault("list", len(off), f"{unit.name} cannot carry the {names}: it is not on the list for {whom}.")


def check_stash(step: Step, holder: Holder, item: Item) -> None:
    faction = _faction(step.state, holder) if isinstance(holder, Warband) else None
    if faction and _off_list(step.state, faction, list(faction.gear), [item]):
        step.breach("list", holder, f"{holder.name} cannot buy the {item.name}: no list of the {faction.name} has it.")


def check_mithril(step: Step, holder: Holder, item: Item) -> None:
    warband = step.state.warband_of(holder)
    types = (step.state.listed_type(unit) for unit in warband.units)
    if warband.lists and item.name == "Mithril Armour" and not any(kind and kind.name == "Armourer" for kind in types):
        step.breach("mithril", warband, f"{warband.name} need an Armourer to buy {item.name}.")
