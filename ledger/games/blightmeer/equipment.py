"""What a unit may carry."""

from collections import Counter
from collections.abc import Iterator

from ledger import effects
from ledger.games.blightmeer import book, lists
from ledger.rulebook import Item
from ledger.rules.slots import GearFault, Slot, hands, of_kind
from ledger.state import State, Unit
from ledger.words.text import folded, listing


def gear_faults(state: State, unit: Unit) -> Iterator[GearFault]:
    gear = effects.loose_gear(unit)
    if unit.tagged(*book.CARRY_NOTHING):
        yield from Slot("equipment", 0, "Animals and no-equipment units carry nothing.").overfilled(unit, gear)
        return
    banners, traits = book.marked(state, of_kind(gear, "gear"), book.BANNER), lists.traits(state, unit)
    if unit.tagged("arcane"):
        yield from _caster_slots(unit, gear, banners)
    else:
        yield from _fighter_slots(unit, gear, banners)
        yield from _shield_rules(unit, gear, any_ranged=not traits.isdisjoint(lists.HEAVY_GUNNER))
    yield from _allowances(unit, gear)
    yield from _item_rules(unit, gear)
    yield from Slot("banner", 1).overfilled(unit, banners)
    if not book.is_hero(unit) or unit.tagged("large"):
        artifacts = book.marked(state, gear, book.ARTIFACT)
        yield from Slot("Artifact", 0, "Only a hero who is not large carries one.").overfilled(unit, artifacts)
    if lists.DEATHWISH in traits and (shunned := of_kind(gear, "armour", "shield", "ranged")):
        text = f"{unit.name}'s Deathwish allows no armour, shield or ranged weapon"
        yield GearFault("deathwish", len(shunned), f"{text}, which rules out the {_names(shunned)}.")
    yield from lists.gear_faults(state, unit, gear)


def _tagged(items: list[Item], tag: str) -> list[Item]:
    return [item for item in items if tag in item.tags]


def _names(items: list[Item]) -> str:
    return listing(item.name for item in items)


def _caster_slots(unit: Unit, gear: list[Item], banners: list[Item]) -> Iterator[GearFault]:
    held = of_kind(gear, *book.MELEE_WEAPONS) + banners
    rule = "An Arcane Caster has one hand, and no shield, ranged weapon or armour."
    yield from Slot("melee", 1, rule).overfilled(unit, held, hands(held))
    for kind in ("shield", "ranged", "armour"):
        yield from Slot(kind, 0, rule).overfilled(unit, of_kind(gear, kind))


def _fighter_slots(unit: Unit, gear: list[Item], banners: list[Item]) -> Iterator[GearFault]:
    melee, ranged = of_kind(gear, *book.MELEE_WEAPONS) + of_kind(gear, "shield") + banners, of_kind(gear, "ranged")
    pairs = sum(count // 2 for count in Counter(folded(item.name) for item in _tagged(ranged, "dual-wield")).values())
    yield from Slot("melee", 2).overfilled(unit, melee, hands(melee))
    if "ranged" in unit.lacks:
        yield from Slot("ranged", 0, "A unit whose Ranged is “-” cannot shoot.").overfilled(unit, ranged)
    elif unit.role == "hero":
        yield from Slot("ranged", 1).overfilled(unit, ranged, len(ranged) - pairs)
    else:
        second_hand = melee[-1:] if hands(melee) > 1 else []
        flexible = Slot("flexible", 1, "A henchman fills it with a second melee hand or with a ranged weapon.")
        yield from flexible.overfilled(unit, second_hand + ranged, len(second_hand + ranged) - pairs)
    yield from Slot("armour", 1).overfilled(unit, of_kind(gear, "armour"))


def _shield_rules(unit: Unit, gear: list[Item], any_ranged: bool) -> Iterator[GearFault]:
    if not (shields := of_kind(gear, "shield")):
        return
    shield = f"{unit.name}'s {shields[0].name}"
    if len(shields) > 1:
        text = f"{shield} is in a melee slot already, and a unit has one shield at most."
        yield GearFault("shield:one", len(shields) - 1, text)
    if not any(item.kind in book.MELEE_WEAPONS for item in unit.items):
        yield GearFault("shield:weapon", 1, f"{shield} needs a melee weapon in the slot beside it.")
    if not any_ranged and (heavy := [item for item in of_kind(gear, "ranged") if "light" not in item.tags]):
        text = f"{shield} allows only a light weapon in the ranged slot, which rules out the {_names(heavy)}."
        yield GearFault("shield:light", len(heavy), text)


def _allowances(unit: Unit, gear: list[Item]) -> Iterator[GearFault]:
    for name, items in (("consumable", of_kind(gear, "consumable")), ("magic item", _tagged(gear, "magic"))):
        slot = Slot(name, 1) if unit.role == "hero" else Slot(name, 0, "Only heroes have one.")
        yield from slot.overfilled(unit, items)


def _item_rules(unit: Unit, gear: list[Item]) -> Iterator[GearFault]:
    weapons, protection = of_kind(gear, *book.MELEE_WEAPONS), of_kind(gear, "armour", "shield")
    filled = f"{unit.name}'s melee slots would hold {_names(weapons)}"
    if len(weapons) > 1 and (sole := _tagged(weapons, "sole-weapon")):
        yield GearFault("sole-weapon", len(weapons) - 1, f"{filled}, but only a shield goes beside a {sole[0].name}.")
    if (garb := _tagged(gear, "no-armour")) and protection:
        text = f"{unit.name}'s {garb[0].name} goes with no armour or shield, which rules out the {_names(protection)}."
        yield GearFault("no-armour", len(protection), text)
    if unit.role == "hero":
        return
    if len(weapons) > 1 and (divine := _tagged(weapons, "heroes-dual-wield")):
        text = f"{filled}, but only heroes dual-wield a {divine[0].name}."
        yield GearFault("heroes-dual-wield", len(weapons) - 1, text)
    if reserved := _tagged(gear, "heroes-only"):
        text = f"{unit.name} is a henchman, and only heroes carry the {_names(reserved)}."
        yield GearFault("heroes-only", len(reserved), text)
