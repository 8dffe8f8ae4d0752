"""The types and items that one warband is offered: the campaign's catalogue, over any lists that its game ships."""

from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from ledger import commands as c
from ledger.errors import Refusal, at_field
from ledger.game import Game, Hire
from ledger.rulebook import Catalogue, Item, UnitType
from ledger.rules.names import Names, by_keyword, keyword, named, pick
from ledger.state import Holder, State, Unit, Warband

MOST_PICKS = 40  # and items, for one recruit
_Founding = TypeVar("_Founding", c.Found, c.Join)


def with_lists(state: State, game: Game, command: _Founding) -> _Founding:
    """The founding with its faction as it is stored. An import keeps a faction that nobody knows, as a label."""
    faction = None
    with suppress(*[Refusal] * isinstance(command, c.Join)), at_field("faction"):
        faction = game.faction_named(state, command.faction) if command.faction else None
    lists = bool(faction) or game.lists_for_all
    return replace(command, faction=faction.key if faction else command.faction, lists=lists)


def hire(state: State, game: Game, listed: UnitType | None, typed_role: str = "") -> Hire:
    """Without a role, a recruit takes its type's, or else the game's lowest."""
    role = Names(state).role(typed_role or (listed and listed.role) or state.rulebook.roles[-1].name)
    kind = game.unit_type(state, role, listed)
    return Hire(role, kind, (role.cost or 0) + kind.cost if kind else role.cost)


class Lists:
    def __init__(self, state: State, game: Game, warband: Warband) -> None:
        self.state, self.game, self.warband = state, game, warband
        self.names = Names(state, stored=True)

    @cached_property
    def own(self) -> Catalogue:
        return self.game.own_lists(self.state, self.warband) if self.warband.lists else Catalogue()

    @cached_property
    def types(self) -> list[UnitType]:
        clubs, own = by_keyword(self.state.unit_types.values()), by_keyword(self.own.units)
        changed = (_changed_type(kind, clubs.get(keyword(kind.name))) for kind in self.own.units)
        return [*(kind for kind in self.state.unit_types.values() if keyword(kind.name) not in own), *changed]

    def hirelings(self) -> list[UnitType]:
        return [kind for kind in self.types if self.game.hires(self.state, self.warband, kind)]

    def type_named(self, typed: str) -> UnitType:
        """Where factions have types of one name, the warband's own is meant."""
        if not (self.warband.lists and self.types):
            return self.names.unit_type(typed)
        alike = (kind for kind in self.types if keyword(typed) in (keyword(kind.key), keyword(kind.name)))
        own = by_keyword(kind for kind in alike if self.game.hires(self.state, self.warband, kind)).get(keyword(typed))
        return own or pick(typed, self.types, "type", lambda kind: [kind.stored_as, kind.name])

    def type_of(self, unit: Unit) -> UnitType | None:
        return next((kind for kind in self.types if kind.stored_as == unit.type), None)

    def hire(self, recruit: c.Recruit | c.Veteran, listed: UnitType | None) -> Hire:
        hired = hire(self.state, self.game, listed, recruit.role)
        if self.warband.lists and isinstance(recruit, c.Recruit):
            return self.game.as_hired(self.state, self.warband, recruit, hired)
        return hired

    def items(self) -> list[Item]:
        own = by_keyword(self.own.items)
        changed = (_changed_item(item, self.names.listed_item(item.name)) for item in self.own.items)
        return [*changed, *(item for item in self.state.item_types.values() if keyword(item.name) not in own)]

    def stock(self) -> list[Item]:
        return [item for item in self.items() if not item.innate and self.game.for_sale(self.state, item)]

    def item_named(self, typed: str) -> Item | None:
        clubs, own = self.names.listed_item(typed), named(typed, self.own.items)
        return _changed_item(own, clubs) if own else clubs

    def as_bought(self, holder: Holder, item: Item) -> Item:
        return self.game.as_bought(self.state, holder, item) if self.warband.lists else item


def _changed_type(shipped: UnitType, clubs: UnitType | None) -> UnitType:
    if not clubs:
        return shipped
    limit = shipped.limit if clubs.limit is None else clubs.limit
    tags, values = tuple(dict.fromkeys(shipped.tags + clubs.tags)), shipped.values | clubs.values
    return replace(shipped, cost=clubs.cost, limit=limit, tags=tags, values=values, gear=clubs.gear or shipped.gear)


def _changed_item(shipped: Item, clubs: Item | None) -> Item:
    """A price list that states no kind says `gear`."""
    if not clubs:
        return shipped
    kind, tags = shipped.kind if clubs.kind == "gear" else clubs.kind, tuple(dict.fromkeys(shipped.tags + clubs.tags))
    return replace(shipped, cost=clubs.cost, kind=kind, tags=tags, effects=shipped.effects | clubs.effects)
