"""Who may carry what, in a company that has the lists."""

from collections.abc import Iterator

from ledger.effects import loose_gear
from ledger.games.coasts.lists import shipped
from ledger.rules.names import named
from ledger.rules.slots import GearFault, Slot
from ledger.state import State, Unit
from ledger.words.text import listing

_SLOTS = {"weapon": ("melee", "two-handed", "ranged"), "armour": ("armour",), "shield": ("shield",)}


def faults(state: State, unit: Unit) -> Iterator[GearFault]:
    if not state.warband_of(unit).lists:
        return
    # By name first, since a roster sheet need not have stated an item's kind.
    items = [named(item.name, shipped().gear) or item for item in loose_gear(unit)]
    if unit.role != "group":
        for slot, kinds in _SLOTS.items():
            yield from Slot(slot, 1).overfilled(unit, [item for item in items if item.kind in kinds])
    elif barred := [item.name for item in items if item in shipped().gear]:
        text = f"{unit.name} is a Group, and only a Captain or Champion carries the {listing(dict.fromkeys(barred))}."
        yield GearFault("gear", len(barred), text)
