"""Equipment slots. A game says what fills each; a change is refused only if it makes a fault worse."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.rulebook import Item
from ledger.state import Unit
from ledger.words.text import listing


class GearFault(NamedTuple):
    rule: str
    excess: int
    text: str
    warns: bool = False  # and refuses nothing
    tolerated: bool = False  # in an opening balance, whose gear can be older than the cause


class Slot(NamedTuple):
    name: str
    size: int
    rule: str = ""  # added to a refusal

    def overfilled(self, unit: Unit, items: list[Item], used: int | None = None) -> Iterator[GearFault]:
        """A fault if the items, which take `used` places (else one each), do not fit."""
        used = len(items) if used is None else used
        if used > self.size:
            names = listing(item.name for item in items)
            room = f"room for {self.size} there, and {names} would take {used}"
            text = f"{unit.name}'s {self.name} slot is full: there is {room}."
            if not self.size:
                text = f"{unit.name} has no {self.name} slot for {names}."
            yield GearFault(f"slot:{self.name}", used - self.size, f"{text} {self.rule}".strip())


def of_kind(items: Iterable[Item], *kinds: str) -> list[Item]:
    return [item for item in items if item.kind in kinds and not item.innate]


def hands(items: Iterable[Item]) -> int:
    return sum(2 if item.kind == "two-handed" else 1 for item in items)
