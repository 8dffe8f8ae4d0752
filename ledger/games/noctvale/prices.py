"""The price list of prices.toml, which only a retinue with lists has."""

from functools import cache

from msgspec.structs import replace

from ledger.game import read_toml
from ledger.games.noctvale import book
from ledger.games.noctvale.lists import creeds
from ledger.rulebook import Catalogue, Item, ItemKind, Record, UnitType
from ledger.rules.names import keyword
from ledger.state import Holder, State


class Shelf(Record, frozen=True):
    """Items that go by the same rules. With both `open_to` and `needs`, either will do."""

    kind: ItemKind
    prices: dict[str, int] = {}
    slots: int = 0
    open_to: tuple[str, ...] = ()  # archetypes and traditions
    needs: tuple[str, ...] = ()  # one of these feats or spells
    casters_only: bool = False
    most: int | None = None  # on one fighter
    holds: dict[str, int] = {}  # items that then take no slot
    gun: bool = False
    at_first: tuple[str, ...] = ()  # the only traditions that buy it before their first battle


class _Prices(Record, frozen=True):
    flintlock_discount: int
    slots_by_kind: dict[ItemKind, int]
    types: tuple[UnitType, ...]
    shelves: tuple[Shelf, ...]


@cache
def _shipped() -> _Prices:
    prices: _Prices = read_toml(__package__, "prices.toml", _Prices)
    return prices


@cache
def catalogue() -> Catalogue:
    items = (Item(name, shelf.kind, cost) for shelf in _shipped().shelves for name, cost in shelf.prices.items())
    return Catalogue(_shipped().types, tuple(items))


@cache
def _shelves() -> dict[str, Shelf]:
    return {keyword(name): shelf for shelf in _shipped().shelves for name in shelf.prices}


def shelf_of(item: Item) -> Shelf:
    """By name, so that imported and found gear follows the rules too. An unlisted item has only its kind's slots."""
    return _shelves().get(keyword(item.name)) or Shelf(item.kind, slots=_shipped().slots_by_kind.get(item.kind, 0))


def kind_of(item: Item) -> ItemKind:
    """A roster sheet that states no kind says `gear`."""
    return shelf_of(item).kind if item.kind == "gear" else item.kind


def as_bought(state: State, holder: Holder, item: Item) -> Item:
    cost = item.cost + creeds()[state.warband_of(holder).faction].tradition.surcharges.get(item.kind, 0)
    if book.FLINTLOCK in item.tags and shelf_of(item).gun:
        cost -= _shipped().flintlock_discount
    return replace(item, cost=max(0, cost))
