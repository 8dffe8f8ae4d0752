"""An invented player of edition 1.0, with an invented catalogue: its prices and statistics are nobody's."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ledger import commands as c
from ledger.bots import Bot, casualties, fresh_name, ready, some_winner
from ledger.game import read_toml
from ledger.games.wyrdcry.one import book, items
from ledger.rulebook import Catalogue, UnitType
from ledger.rules.scope import Scope
from ledger.state import State, Warband


class WyrdcryOneBot(Bot):
    draws = True

    def catalogue(self) -> Catalogue:
        listed: Catalogue = read_toml(__package__, "invented.toml", Catalogue)
        return listed

    def faction(self, rng: Random, state: State) -> str:
        keys = list(state.factions) or [""]
        return keys[len(state.warbands) % len(keys)]

    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for role in ("leader", "hero", "hero", "hero", "henchman", "henchman", "henchman", "henchman"):
            yield from self._recruit(rng, state, warband, role)

    def _recruit(self, rng: Random, state: State, warband: Warband, role: str) -> Iterator[c.Command]:
        own = [kind for kind in state.unit_types.values() if kind.faction in ("", warband.faction)]
        if kinds := [kind for kind in own if kind.role == role and book.HIRED not in kind.tags]:
            yield c.Recruit(warband.id, fresh_name(rng, state), rng.choice(kinds).name)

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        winner, reputations = some_winner(rng, sides), [Scope(state, side).number("reputation") for side in sides]
        hires = {side.id: self._hire(rng, state, side) for side in sides}
        told = {}
        for side, reputation in zip(sides, reputations, strict=True):
            bonuses = (max(reputations) - reputation) // state.number(book.UNDERDOG_GAP)
            fallen = casualties(rng, side, sides)
            swords = [kind.name for id, kinds in hires.items() if id != side.id for kind in kinds]
            carried = [(unit, item) for unit in ready(side) for item in unit.items if item.kind == "consumable"]
            told[side.id] = {
                "shards": rng.randint(1, 4) if side.id == winner else rng.randint(0, 2),
                "favour": rng.choice([0, 0, 0, 1]),
                "loot": rng.choice([0, 0, 0, 1, 2]),
                "out_of_action": fallen | dict(zip(fallen, swords, strict=False)),
                "underdog": ["bounty", "debt", "informants"][:bonuses],
                "hired": [kind.name for kind in hires[side.id]],
                "used": [{"unit": unit.id, "item": item.name} for unit, item in carried[:1]],
            }
        return {"winner": winner, "sides": told}

    def _hire(self, rng: Random, state: State, warband: Warband) -> list[UnitType]:
        affordable = [kind for kind in book.for_hire(state, warband) if kind.cost <= warband[book.GOLD]]
        return [rng.choice(affordable)] if affordable and rng.random() < 0.3 else []

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for unit in warband.units:
            if unit.held_by:
                yield c.Ransom(unit.id, "gold")
        heroes = [unit for unit in warband.units if unit.role == "hero"]
        if len(heroes) < 4:
            yield from self._recruit(rng, state, warband, "hero")
        if len(warband.units) < 10:
            yield from self._recruit(rng, state, warband, "henchman")
        for item in warband.items[:3]:
            if item in items.magic(warband):
                yield c.Perform("hand-in", warband.id, {"item": item.name})
            yield from (c.Give(warband.id, item.name, hero.id) for hero in rng.sample(heroes, min(1, len(heroes))))
        yield from (c.Sell(warband.id, item.name) for item in warband.items[:2])
        stock = list(state.item_types.values())
        rare = [item for item in stock if book.RARE in item.tags]
        for unit in rng.sample(warband.units, min(3, len(warband.units))) if stock else ():
            yield c.Buy(unit.id, rng.choice(stock).name)
        for item in rare if heroes else ():  # whatever an earlier search has found
            yield c.Buy(rng.choice(heroes).id, item.name)
        if rare and heroes and rng.random() < 0.5:
            others = ",".join(hero.id for hero in heroes[1:3])
            yield c.Perform("seek", heroes[0].id, {"item": rng.choice(rare).name, "others": others})
