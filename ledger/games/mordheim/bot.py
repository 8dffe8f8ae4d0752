"""An invented player of Mordheim."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ledger import commands as c
from ledger.bots import Bot, casualties, fresh_name, some_winner
from ledger.games.mordheim import book, factions
from ledger.rulebook import UnitType
from ledger.rules.questions import Question
from ledger.rules.wording import free_name
from ledger.state import State, Warband

_COMMON = ("Sword", "Axe", "Mace", "Spear", "Bow", "Shield", "Helmet", "Light Armour")
_RARE = ("Lucky Charm", "Pistol", "Holy Relic", "Mordheim Map", "Throwing Knives", "Ithilmar Sword")
_GROUPS = ("Watch", "Rabble", "Lads", "Pack", "Rearguard", "Strays", "Vanguard")


class MordheimBot(Bot):
    draws = True

    def faction(self, rng: Random, state: State) -> str:
        keys = list(state.factions)
        return keys[len(state.warbands) * 3 % len(keys)]

    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for role in ("leader", book.HERO, book.HERO, book.HERO, book.GROUP, book.GROUP):
            yield from self._recruit(rng, state, warband, role)

    def _recruit(self, rng: Random, state: State, warband: Warband, role: str) -> Iterator[c.Command]:
        def fits(kind: UnitType) -> bool:
            affordable = kind.cost <= warband[book.GOLD] // (3 if role == book.GROUP else 1)
            return kind.role == role and affordable and factions.hires(state, warband, kind)

        if kinds := list(filter(fits, state.unit_types.values())):
            group = role == book.GROUP
            name = free_name(warband, f"{warband.name.split()[0]} {rng.choice(_GROUPS)}") if group else ""
            count = rng.randint(2, 3) if group else 1
            yield c.Recruit(warband.id, name or fresh_name(rng, state), rng.choice(kinds).name, count=count)

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        told = {}
        for side in sides:
            fallen: dict[str, Any] = casualties(rng, side, sides)
            for id in (id for id in fallen if state.units[id].count > 1 and rng.random() < 0.4):
                fallen[id] = [fallen[id], None]
            told[side.id] = {"out_of_action": fallen, "wyrdstone": rng.choice([0, 0, 1, 2])}
        return {"winner": some_winner(rng, sides), "sides": told}

    def answer(self, rng: Random, state: State, question: Question) -> str:
        return fresh_name(rng, state) if question.task.procedure == "name" else super().answer(rng, state, question)

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        yield from (c.Ransom(unit.id, "20") for unit in warband.units if unit.held_by)
        if warband[book.WYRDSTONE] > 0:
            yield c.Sell(warband.id, book.WYRDSTONE.name, min(warband[book.WYRDSTONE], 8))
        yield from self._rolls(rng, warband)
        if not (heroes := factions.heroes(warband)):
            return
        for item in warband.items[:3]:
            yield c.Give(warband.id, item.name, rng.choice(heroes).id)
        yield from (c.Sell(warband.id, item.name) for item in warband.items[:3])
        yield from self._recruit(rng, state, warband, rng.choice([book.HERO, book.HERO, book.GROUP, book.HIRED]))
        groups = [unit for unit in warband.units if unit.role == book.GROUP]
        yield from (c.Recruit(warband.id, group.name) for group in rng.sample(groups, min(1, len(groups))))
        yield c.Perform("seek", rng.choice(heroes).id, {"item": (wanted := rng.choice(_RARE))})
        yield from self._rolls(rng, warband)
        yield from self._rolls(rng, warband)
        yield c.Buy(rng.choice(heroes).id, wanted)
        yield c.Buy(rng.choice(warband.units).id, rng.choice(_COMMON))

    def _rolls(self, rng: Random, warband: Warband) -> Iterator[c.Command]:
        """Those of the trading step."""
        for task in warband.ready_tasks():
            if task.procedure in ("veterans", "rarity", "price"):
                yield c.Answer(task.id, "roll" if task.slot == "price" else f"{rng.randint(1, 6)},{rng.randint(1, 6)}")
