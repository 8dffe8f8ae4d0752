"""The types, traits and gear that ship with the game, and the factions that have them."""

from functools import cache
from typing import Literal

from msgspec.structs import replace

from ledger.game import read_toml
from ledger.games.coasts import book
from ledger.rulebook import Catalogue, Faction, Item, Record, UnitType
from ledger.rules.names import Names, named
from ledger.state import State, Warband

Need = Literal["", "a Missile", "no Missile", "a Cavalry type"]


class Trait(Record, frozen=True):
    """One that a Group buys."""

    name: str
    points: int
    ending: str = ""  # it stands for any name that ends so
    needs: Need = ""
    replaces: str = ""
    change: dict[str, int] = {}
    missile: str = ""
    shifts: dict[str, tuple[int, ...]] = {}
    halves_range: bool = False


class Shipped(Record, frozen=True):
    troops: tuple[UnitType, ...]
    ships: tuple[UnitType, ...]
    cavalry: tuple[str, ...]
    traits: tuple[Trait, ...]
    captain_traits: tuple[str, ...]
    champion_profile: dict[str, str]
    gear: tuple[Item, ...]

    @property
    def types(self) -> tuple[UnitType, ...]:
        return self.troops + self.ships


@cache
def shipped() -> Shipped:
    lists: Shipped = read_toml(__package__, "lists.toml", Shipped)
    return lists


def factions(state: State) -> tuple[Faction, ...]:
    return book.FACTIONS


def faction_named(state: State, typed: str) -> Faction | None:
    return named(typed, book.FACTIONS)


def own_lists(state: State, warband: Warband) -> Catalogue:
    """Only a recruit gets a type's values, by `with_values`: an imported unit has those of its sheet alone."""
    return Catalogue(tuple(replace(kind, role="group", values={}) for kind in shipped().types), shipped().gear)


def with_values(kind: UnitType) -> UnitType:
    """A club's own values come before the game's."""
    own = named(kind.name, shipped().types)
    return replace(kind, values=own.values | kind.values) if own else kind


def as_priced(state: State, trait: Trait) -> Trait:
    """A price list has no negative numbers, so its line for a trait that takes points off says how many."""
    if not (line := Names(state).listed_item(trait.name)):
        return trait
    return replace(trait, points=-line.cost if trait.points < 0 else line.cost, change=trait.change | line.effects)


def for_sale(state: State, item: Item) -> bool:
    return not (named(item.name, shipped().traits) and any(warband.lists for warband in state.warbands.values()))
