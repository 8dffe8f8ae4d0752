"""Every price in force, the game's built-in lists included, and changes to single ones."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from ledger.commands import Stock
from ledger.decide.lists import Lists
from ledger.errors import Refusal
from ledger.game import Game
from ledger.intake.faults import Faults, Misentered, Place
from ledger.intake.grids import Row
from ledger.intake.price_lists import PriceReader
from ledger.intake.scalars import price
from ledger.rulebook import Catalogue, Item, UnitType
from ledger.rules.names import by_keyword, keyword
from ledger.state import State, Warband
from ledger.words.text import folded

_Line = TypeVar("_Line", Item, UnitType)


def price_list(state: State, game: Game) -> dict[str, Item | UnitType]:
    """Each line under a name that it keeps whatever else is loaded, for the field of a form."""
    lines: dict[str, Item | UnitType] = {}
    for faction in [faction.key for faction in game.factions(state)] or [""]:
        anybody = Warband(id="", name="", status="active", player="", faction=faction, lists=bool(faction))
        lists = Lists(state, game, anybody)
        lines |= {f"type.{_key(kind)}": kind for kind in lists.types}
        lines |= {f"item.{_key(item)}": item for item in lists.items()}
    return lines


def read_prices(typed: Mapping[str, str], state: State, game: Game) -> Stock:
    """New prices for some lines of the `price_list`."""
    lines, faults, units, items = price_list(state, game), Faults(""), [], []
    for field, text in typed.items():
        with faults.at(Place(key=field)):
            line, cost = lines[field], price(text, "A price", state.rulebook)
            if isinstance(line, Item):
                items.append(replace(_clubs(state.item_types, line) or Item(line.name, line.kind), cost=cost))
            else:
                units.append(replace(_clubs(state.unit_types, line) or UnitType(line.name, line.role), cost=cost))
    _refuse(faults)
    return Stock(Catalogue(tuple(units), tuple(items)))


def read_new_line(typed: Mapping[str, str], state: State, game: Game) -> Stock:
    """One row of a price list. Each field is named for its column, and a value's has `value.` before that."""
    fields = {field.removeprefix("value."): field for field in typed}
    faults, cells = Faults(""), {column: typed[field] for column, field in fields.items() if typed[field]}
    reader, row = PriceReader(state, faults), Row(Place(key="name"), cells, fields)
    with faults.at(row.place):
        for line in price_list(state, game).values():
            if keyword(cells.get("name", "")) in map(keyword, (line.name, _key(line))):
                raise Refusal(f"{line.name} is listed already. Change its price in the list.")
        reader.row(row)
    _refuse(faults)
    return Stock(reader.catalogue())


def in_force(catalogue: Catalogue, state: State) -> bool:
    """Whether loading it would change nothing."""
    return (
        all(state.unit_types.get(_key(kind)) == kind for kind in catalogue.units)
        and all(state.item_types.get(_key(item)) == item for item in catalogue.items)
        and all(state.factions.get(faction.key) == faction for faction in catalogue.factions)
        and catalogue.aliases.items() <= state.aliases.items()
    )


def _key(line: Item | UnitType) -> str:
    return folded(line.key or line.name)


def _clubs(listed: Mapping[str, _Line], line: _Line) -> _Line | None:
    """None for a line that only the game's own lists have, whose other details then stay the game's."""
    return listed.get(_key(line)) or by_keyword(listed.values()).get(keyword(line.name))


def _refuse(faults: Faults) -> None:
    if faults:
        raise Misentered((place.key, cause) for place, cause in faults.found)
