"""An invented Wyrdcry player. Its prices and statistics are made up too."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ledger import commands as c
from ledger.bots import Bot, casualties, fresh_name, some_winner
from ledger.games.wyrdcry import book
from ledger.rulebook import ItemKind
from ledger.state import State, Warband

_KINDS = {
    "leader": (140, (5, 4, 4, 3, 16, 4)),
    "hero": (95, (5, 3, 3, 3, 14, 4)),
    "henchman": (60, (5, 3, 3, 3, 10, 5)),
}
_SHOP: list[tuple[str, int, ItemKind]] = [
    ("Sabre", 18, "melee"),
    ("Cudgel", 8, "melee"),
    ("Billhook", 26, "two-handed"),
    ("Hunting Bow", 22, "ranged"),
    ("Arbalest", 44, "ranged"),
    ("Brigandine", 48, "armour"),
    ("Buckler", 14, "shield"),
]


class WyrdcryBot(Bot):
    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for role in ("leader", "hero", "hero", "hero", "henchman", "henchman", "henchman"):
            yield self._recruit(rng, state, warband, role)

    def _recruit(self, rng: Random, state: State, warband: Warband, role: str) -> c.Recruit:
        cost, numbers = _KINDS[role]
        values: dict[str, int | None] = {value.name: n for value, n in zip(book.STATISTICS, numbers, strict=True)}
        return c.Recruit(warband.id, fresh_name(rng, state), role=role, cost=cost, tag=("human",), set=values)

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        winner = some_winner(rng, sides)
        return {
            "winner": winner,
            "sides": {
                side.id: {
                    "favour": rng.randint(2, 5) if side.id == winner else rng.randint(0, 2),
                    "out_of_action": casualties(rng, side, sides),
                }
                for side in sides
            },
        }

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for unit in warband.units:
            if unit.held_by:
                yield c.Ransom(unit.id, "gold")
        if sum(unit.role == "hero" for unit in warband.units) < 4:
            yield self._recruit(rng, state, warband, "hero")
        if len(warband.units) < 9:
            yield self._recruit(rng, state, warband, "henchman")
        for item in warband.items[:2]:
            yield c.Sell(warband.id, item.name)
        for unit in rng.sample(warband.units, min(3, len(warband.units))):
            name, cost, kind = rng.choice(_SHOP)
            yield c.Buy(unit.id, name, cost, kind)
