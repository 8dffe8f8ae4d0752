"""What a fighter of a retinue with lists may buy and carry, and what a battle uses up."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger import effects
from ledger.games.noctvale import book, feats
from ledger.games.noctvale.lists import Creed, creed_of, is_skeleton
from ledger.games.noctvale.prices import Shelf, kind_of, shelf_of
from ledger.rulebook import Item
from ledger.rules.names import keyword
from ledger.rules.slots import GearFault, Slot
from ledger.state import Holder, State, Unit
from ledger.step import Step
from ledger.words.text import listing

_FIREARMS = "Firearms"


def gear_faults(state: State, unit: Unit) -> Iterator[GearFault]:
    if not ((creed := creed_of(state, unit)) and (items := effects.loose_gear(unit))):
        return
    if is_skeleton(state, unit):
        yield GearFault("gear", len(items), f"{unit.name} is a Skeleton, and carries no gear.")
    elif not book.is_fighter(unit):
        if kit := [item for item in items if shelf_of(item).prices or shelf_of(item).slots]:
            yield GearFault("gear", len(kit), f"{unit.name} is a Companion, and carries no fighter's gear.")
    else:
        for name, count in Counter(keyword(item.name) for item in items).items():
            item = next(item for item in items if keyword(item.name) == name)
            yield from _item_faults(creed, unit, item, count)
        yield from Slot("armor", 1).overfilled(unit, [item for item in items if kind_of(item) == "armour"])
        yield from _slot_faults(state, unit, items)


def _item_faults(creed: Creed, unit: Unit, item: Item, count: int) -> Iterator[GearFault]:
    shelf, name = shelf_of(item), keyword(item.name)
    entitled = creed.among(shelf.open_to) or any(feats.knows(unit, need) for need in shelf.needs)
    if (shelf.open_to or shelf.needs) and not entitled:
        yield GearFault(f"needs:{name}", count, f"{unit.name} cannot carry the {item.name}: it is for {_users(shelf)}.")
    if shelf.casters_only and not unit.tagged(book.CASTER):
        yield GearFault(f"needs:{name}", count, f"{unit.name} cannot carry the {item.name}: it is for Casters.")
    if shelf.most is not None and count > shelf.most:
        yield GearFault(
            f"most:{name}", count - shelf.most, f"{unit.name} may carry {shelf.most} × {item.name} at most."
        )


def _users(shelf: Shelf) -> str:
    return listing([*shelf.open_to, *[f"fighters with {listing(shelf.needs, 'or')}"] * bool(shelf.needs)])


def one_handed(item: Item) -> bool:
    return kind_of(item) in ("melee", "ranged") and shelf_of(item).slots == 1


def _slot_faults(state: State, unit: Unit, items: list[Item]) -> Iterator[GearFault]:
    holsters = Counter[str]()
    for item in items:
        holsters.update({keyword(name): count for name, count in shelf_of(item).holds.items()})
    slotted = []
    for item in items:
        if holsters[keyword(item.name)]:
            holsters[keyword(item.name)] -= 1
        elif shelf_of(item).slots:
            slotted.append(item)
    spare = sum(gift.weapon_slots for gift in feats.gifts(state, unit))
    fitting = sum(one_handed(item) and _FIREARMS not in shelf_of(item).needs for item in slotted)
    size, used = state.number(book.KIT_SLOTS) + min(spare, fitting), sum(shelf_of(item).slots for item in slotted)
    if used > size:
        text = f"{unit.name} has {size} slots, and {listing(item.name for item in slotted)} would take {used}."
        rule = " A mark's extra slot is only for a one-handed weapon that is no firearm." * (spare > fitting)
        yield GearFault("slots", used - size, text + rule)


def bought(step: Step, holder: Holder, item: Item) -> None:
    if not (creed := creed_of(step.state, holder)):
        return
    warband, shelf = step.state.warband_of(holder), shelf_of(item)
    if shelf.at_first and not (creed.among(shelf.at_first) or warband.fought or warband.tally(book.VETERANS)):
        text = f"Only {listing(shelf.at_first)} can buy the {item.name} before their first battle."
        step.breach(f"scarce:{keyword(item.name)}", warband, text)
    if book.FLINTLOCK in item.tags and shelf.prices and not shelf.gun:
        step.breach(book.FLINTLOCK, holder, f"The {item.name} is not a gun, so it cannot be a flintlock.")


def use_up(step: Step, fought: Iterable[Unit]) -> None:
    for unit in fought:
        for item in effects.loose_gear(unit):
            if kind_of(item) == "consumable":
                effects.lose_item(step, unit, item, "used up in the battle")
