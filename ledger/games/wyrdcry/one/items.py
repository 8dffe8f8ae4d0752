"""The items that the rules know by name, and spending one."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger import effects
from ledger.errors import Refusal
from ledger.games.wyrdcry.one import book
from ledger.rulebook import Item, ItemKind
from ledger.rules.names import keyword, named
from ledger.state import Holder, State, Unit
from ledger.step import Step

HALF_MAP, MAP = "Half Map", "Mordheim Map"
_SHADE = "Crimson Shade"
_KINDS: dict[str, ItemKind] = {
    **dict.fromkeys(("sword", "looted_dagger", "scepter_of_count_steinhardt"), "melee"),
    **dict.fromkeys(("lucky_charm", "crimson_shade"), "consumable"),
    "pistol": "ranged",
    "light_armour": "armour",
}


def unlisted(state: State, item: Item) -> Item:
    """Loot that no catalogue has."""
    is_magic = named(item.name, state.tables["magic"].rows)
    return replace(item, kind=_KINDS.get(keyword(item.name), item.kind), tags=(book.MAGIC,) if is_magic else item.tags)


def loot(state: State) -> Iterator[Item]:
    """All that the tables can give, as it is without a catalogue."""
    done = (inner for table in state.tables.values() for row in table.rows for do in row.do for inner in do.walk())
    names = [effect.what for effect in done if effect.verb == "gain"]
    names += [HALF_MAP, MAP, *(row.name for row in state.tables["magic"].rows)]
    return (unlisted(state, Item(name)) for name in names)


def found(step: Step, name: str) -> Item:
    return step.names.listed_item(name) or unlisted(step.state, Item(name))


def held(holders: Iterable[Holder], name: str) -> list[tuple[Holder, Item]]:
    return [(holder, item) for holder in holders for item in holder.items if keyword(item.name) == keyword(name)]


def magic(holder: Holder) -> list[Item]:
    return [item for item in effects.loose_gear(holder) if book.MAGIC in item.tags]


def handed_in(name: str) -> str:
    """The tally that remembers it."""
    return f"handed in {keyword(name)}"


def spend(step: Step, holder: Holder, name: str, phase: int | None = None) -> None:
    item = step.names.held_items(holder, name)[0]
    if item.kind != "consumable":
        raise Refusal(f"The {item.name} is no consumable.")
    effects.lose_item(step, holder, item, "used")
    if isinstance(holder, Unit) and keyword(item.name) == keyword(_SHADE):
        step.open("shade", holder, phase)


def shade(step: Step) -> None:
    row = step.roll_on("shade", f"{step.unit.name} has taken {_SHADE}. Roll for its after-effects.")
    effects.apply_row(step, step.unit, row)
