"""Step 5: who may be recruited in edition 0.5, and what a fighter may carry in both."""

from collections.abc import Iterator

from ledger import effects
from ledger.errors import Remedy
from ledger.games.wyrdcry import book
from ledger.games.wyrdcry.income import perks
from ledger.games.wyrdcry.renown import gain_renown, learns
from ledger.rulebook import Faction, Item, UnitType
from ledger.rules.slots import GearFault, Slot, hands, of_kind
from ledger.state import State, Unit, Warband
from ledger.step import Step

MELEE, RANGED, ARMOUR = Slot("melee", 2), Slot("ranged", 1, "Two weapons tagged brace count as one."), Slot("armour", 1)
FEWEST_FIGHTERS = 3
_LISTED_KINDS = ("melee", "two-handed", "shield", "ranged", "armour")


def faction_of(state: State, warband: Warband) -> Faction | None:
    """The one that it was founded with, else that of its first fighter from a faction's list."""
    kinds = (state.listed_type(unit) for unit in warband.units if unit.type)
    return state.factions.get(warband.faction or next((k.faction for k in kinds if k and not k.hired_by), ""))


def most_units(state: State, warband: Warband) -> int:
    faction = faction_of(state, warband)
    return (faction and faction.max_units) or state.number(book.MAX_UNITS)


def hires(state: State, warband: Warband, kind: UnitType) -> bool:
    faction = faction_of(state, warband)
    return not (faction and kind.faction) or faction.key in (kind.faction, *kind.hired_by)


def for_sale(state: State, item: Item) -> bool:
    """Beasts carry nothing, so what comes with one is teeth or claws, whether the catalogue says so or not."""
    natural = (own.name for kind in state.unit_types.values() if "beast" in kind.tags for own in kind.gear)
    return book.NOT_FOR_SALE not in item.tags and item.name not in natural


def recruited(step: Step, unit: Unit) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    faction, kind = faction_of(state, warband), state.listed_type(unit)
    keep_to_size(step, warband, most_units(state, warband))
    if faction and kind and not hires(state, warband, kind):
        stranger(step, unit, kind, faction)
    first_leader = counts_as_first_leader(step, unit)
    if step.opening:
        return
    if first_leader and not unit[book.RENOWN]:
        gain_renown(step, unit, "the first leader")
    elif unit.role == "henchman" and "veterans" in perks(state, warband):
        gain_renown(step, unit, "Veterans")


def keep_to_size(step: Step, warband: Warband, most: int) -> None:
    if len(warband.units) > most:
        step.breach("size", warband, f"{warband.name} may have {most} fighters at most.")


def stranger(step: Step, unit: Unit, kind: UnitType, faction: Faction) -> None:
    step.breach("faction", unit, f"A {kind.name} does not fight for {faction.name}.", remedies=[Remedy("at", "type")])


def counts_as_first_leader(step: Step, unit: Unit) -> bool:
    warband = step.state.warband_of(unit)
    if first := warband.leader == unit.id and not warband.tally("leaders"):
        effects.tally(step, warband, "leaders")
    return first


def too_few(warband: Warband, fought: int) -> Iterator[str]:
    if fought < FEWEST_FIGHTERS:
        yield f"{warband.name} fought with fewer than {FEWEST_FIGHTERS} fighters."
    if all(unit.role != "hero" for unit in warband.units):
        yield f"{warband.name} have no hero, so they disband. To add one first, undo this."


def room(state: State, warband: Warband) -> list[str]:
    return [places(warband, most_units(state, warband))]


def places(warband: Warband, most: int) -> str:
    return f"{max(0, most - len(warband.units))} of {most} places"


def gear_faults(state: State, unit: Unit) -> Iterator[GearFault]:
    warband = state.warband_of(unit)
    yield from slot_faults(unit)
    if learns(unit) and (faction := faction_of(state, warband)):
        yield from reserved_for_heroes(faction, unit)
        yield from (fault._replace(warns=True) for fault in off_the_list(faction, unit) if warband.lists)


def slot_faults(unit: Unit, free_hands: Slot = MELEE) -> Iterator[GearFault]:
    carried = effects.loose_gear(unit)
    if not learns(unit):
        yield from Slot("equipment", 0, "Beasts and thralls carry nothing.").overfilled(unit, carried)
        return
    melee, ranged = of_kind(carried, "melee", "two-handed", "shield"), of_kind(carried, "ranged")
    yield from free_hands.overfilled(unit, melee, hands(melee))
    yield from RANGED.overfilled(unit, ranged, len(ranged) - sum("brace" in item.tags for item in ranged) // 2)
    armour = Slot("armour", 0, "Wizards wear no armour.") if unit.tagged("wizard") else ARMOUR
    yield from armour.overfilled(unit, of_kind(carried, "armour"))


def reserved_for_heroes(faction: Faction, unit: Unit) -> Iterator[GearFault]:
    names = [item.name for item in effects.loose_gear(unit) if item.key in faction.heroes_only and unit.role != "hero"]
    for name in names:
        yield GearFault(f"heroes:{name}", names.count(name), f"In {faction.name} only heroes carry the {name}.")


def off_the_list(faction: Faction, unit: Unit) -> Iterator[GearFault]:
    """The lists are the builder's, so they say nothing of an item that it does not know."""
    listed, arms = faction.gear.get("", ()), of_kind(unit.items, *_LISTED_KINDS)
    for name in (names := [item.name for item in arms if listed and item.key and item.key not in listed]):
        yield GearFault(f"list:{name}", names.count(name), f"The {name} is not on the list of {faction.name}.")
