"""Step 5: who may be recruited, and what a fighter may carry."""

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
from ledger.words.text import folded

MELEE, RANGED, ARMOUR = Slot("melee", 2), Slot("ranged", 1, "Two weapons tagged brace count as one."), Slot("armour", 1)


def faction_of(state: State, warband: Warband) -> Faction | None:
    """The one that it was founded with, else that of its first fighter from a faction's list."""
    kinds = (state.unit_types.get(folded(unit.type)) for unit in warband.units if unit.type)
    return state.factions.get(warband.faction or next((k.faction for k in kinds if k and not k.hired_by), ""))


def hires(state: State, warband: Warband, kind: UnitType) -> bool:
    faction = faction_of(state, warband)
    return not (faction and kind.faction) or faction.key in (kind.faction, *kind.hired_by)


def for_sale(state: State, item: Item) -> bool:
    """Beasts carry nothing, so what comes with one is teeth or claws, whether the catalogue says so or not."""
    natural = (own.name for kind in state.unit_types.values() if "beast" in kind.tags for own in kind.gear)
    return book.NOT_FOR_SALE not in item.tags and item.name not in natural


def recruited(step: Step, unit: Unit) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    faction, kind = faction_of(state, warband), state.unit_types.get(folded(unit.type))
    most = (faction and faction.max_units) or state.number(book.MAX_UNITS)
    if len(warband.units) > most:
        step.breach("size", warband, f"{warband.name} may have {most} fighters at most.")
    if faction and kind and not hires(state, warband, kind):
        step.breach(
            "faction", unit, f"A {kind.name} does not fight for {faction.name}.", remedies=[Remedy("at", "type")]
        )
    first_leader = warband.leader == unit.id and not warband.tally("leaders")
    if first_leader:
        effects.tally(step, warband, "leaders")
    if step.opening:
        return
    if first_leader and not unit[book.RENOWN]:
        gain_renown(step, unit, "the first leader")
    elif unit.role == "henchman" and "veterans" in perks(state, warband):
        gain_renown(step, unit, "Veterans")


def gear_faults(state: State, unit: Unit) -> Iterator[GearFault]:
    carried = effects.loose_gear(unit)
    if not learns(unit):
        yield from Slot("equipment", 0, "Beasts and thralls carry nothing.").overfilled(unit, carried)
        return
    melee, ranged = of_kind(carried, "melee", "two-handed", "shield"), of_kind(carried, "ranged")
    yield from MELEE.overfilled(unit, melee, hands(melee))
    yield from RANGED.overfilled(unit, ranged, len(ranged) - sum("brace" in item.tags for item in ranged) // 2)
    armour = Slot("armour", 0, "Wizards wear no armour.") if unit.tagged("wizard") else ARMOUR
    yield from armour.overfilled(unit, of_kind(carried, "armour"))
    if unit.role != "hero" and (faction := faction_of(state, state.warband_of(unit))):
        for name in (reserved := [item.name for item in carried if item.key in faction.heroes_only]):
            yield GearFault(f"heroes:{name}", reserved.count(name), f"In {faction.name} only heroes carry the {name}.")
