"""What gear is listed at, and what a warrior may carry."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.effects import loose_gear
from ledger.games.mordheim import book
from ledger.rulebook import Catalogue, Item
from ledger.rules.names import Names, keyword, named
from ledger.rules.slots import GearFault, Slot, of_kind
from ledger.state import Holder, State, Unit, Warband

_HAND = ("melee", "two-handed")
_METALS = {"Ithilmar": (3, "rare-9"), "Gromril": (4, "rare-11")}  # the price as a multiple, and the rarity
_HANDS = Slot("hand weapon", 2, "The free dagger is never listed.")
_MISSILES = Slot("missile weapon", 2, "Like ones count once.")


def forged(state: State, warband: Warband | None = None) -> Catalogue:
    """Each hand weapon in the two rare metals."""
    hand = (item for item in of_kind(state.item_types.values(), *_HAND) if for_sale(state, item))
    plain = [item for item in hand if not item.name.startswith(tuple(_METALS))]
    lines = (
        replace(item, name=f"{metal} {item.name}", cost=item.cost * times, tags=(rarity,), key="")
        for metal, (times, rarity) in _METALS.items()
        for item in plain
    )
    return Catalogue(items=tuple(lines))


def listed(state: State, item: Item) -> Item:
    """The line of that name, if there is one. A club's price for a forged weapon stands in for the multiple."""
    clubs = Names(state).listed_item(item.name)
    if keyword(item.name).startswith(tuple(map(keyword, _METALS))) and (own := named(item.name, forged(state).items)):
        return replace(own, cost=clubs.cost) if clubs else own
    return clubs or item


def for_sale(state: State, item: Item) -> bool:
    return book.TREASURE not in item.tags


def carries(holder: Holder, name: str) -> bool:
    return bool(named(name, holder.items))


def is_arms(item: Item) -> bool:
    """A weapon or armour."""
    return item.kind not in ("gear", "consumable")


def gear_faults(state: State, unit: Unit) -> Iterator[GearFault]:
    carried = loose_gear(unit)
    if unit.role == book.HIRED and carried:
        yield GearFault("hired", len(carried), f"{unit.name} is a hired sword, whose gear is fixed.")
    elif unit.tagged(book.ANIMAL) and carried:
        yield GearFault("animal", len(carried), f"{unit.name} cannot carry gear, as no animal can.")
    elif unit.role != book.HERO and (sundries := [item for item in carried if not is_arms(item)]):
        yield GearFault("sundries", len(sundries), "Only heroes carry what is neither a weapon nor armour.")
    yield from _HANDS.overfilled(unit, of_kind(carried, *_HAND))
    yield from _MISSILES.overfilled(unit, list({keyword(it.name): it for it in of_kind(carried, "ranged")}.values()))
