"""An invented Noctvale player. Its gear, prices and feats are made up too."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, get_args

from ledger import commands as c
from ledger.bots import Bot, casualties, fresh_name, ready, some_winner
from ledger.games.noctvale import advancement, book, economy, surgeon
from ledger.games.noctvale.captives import worth
from ledger.rulebook import ItemKind
from ledger.rules import questions
from ledger.rules.questions import LATER, Question
from ledger.state import State, Unit, Warband

_SHOP: list[tuple[str, int, ItemKind]] = [
    ("Hatchet", 15, "melee"),
    ("Falchion", 25, "melee"),
    ("Grave Spade", 35, "two-handed"),
    ("Fowling Piece", 45, "ranged"),
    ("Buff Coat", 30, "armour"),
    ("Storm Lantern", 10, "gear"),
]
_FEATS = ("Night Eyes", "Soft Step", "Grim Resolve", "Quick Hands")
_FULL_STRENGTH = 8


class NoctvaleBot(Bot):
    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for role in ("leader", "elite", "elite", "specialist", "rank", "rank", "rank", "rank"):
            yield self._recruit(rng, state, warband, role)
        beast: dict[str, int | None] = {"m": 8, "cc": 3, "mt": 3, "df": 2, "w": 2}
        yield c.Recruit(warband.id, fresh_name(rng, state), role=book.COMPANION, cost=35, set=beast)

    def _recruit(self, rng: Random, state: State, warband: Warband, role: str) -> c.Recruit:
        ancestry = rng.choice(state.rulebook.catalogue.units).name
        tags = (book.VAMPIRE,) if role == "leader" and rng.random() < 0.25 else ()
        return c.Recruit(warband.id, fresh_name(rng, state), ancestry, role, tag=tags)

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        winner = some_winner(rng, sides)
        return {
            "winner": winner,
            "location": rng.choice([*get_args(book.Location), None, None]),
            "sides": {side.id: self._side(rng, state, side, sides, side.id == winner) for side in sides},
        }

    def _side(self, rng: Random, state: State, side: Warband, sides: Sequence[Warband], won: bool) -> dict[str, Any]:
        fallen = casualties(rng, side, sides, 3 if won else 5)
        taken = {id: by for id, by in fallen.items() if by and book.is_fighter(state.units[id]) and rng.random() < 0.18}
        standing = [unit.id for unit in book.fighters(ready(side)) if unit.id not in fallen]
        return {
            "out_of_action": {id: by for id, by in fallen.items() if id not in taken},
            "captured": taken,
            "downed": [id for id in standing if rng.random() < 0.15],
            "crowns": rng.randrange(20, 60, 10) if won else rng.choice([0, 10]),
            "relics": rng.randint(1, 3) if won else rng.randint(0, 1),
            "xp": {rng.choice(standing): 1} if won and standing else {},
        }

    def answer(self, rng: Random, state: State, question: Question) -> str:
        offered = [option.value for option in question.options]
        match question.task.procedure:
            case "weapon":
                return rng.choice([name for name, _, kind in _SHOP if kind == "melee"])
            case "scavengers" if len(offered) > 1:  # somebody stays behind to escort the injured
                return ",".join(rng.sample(offered, rng.randint(1, min(3, len(offered) - 1))))
            case questions.RANSOM:
                swaps = [value for value in offered if ":" in value]
                price = worth(state.units[question.task.subject]) * 3 // 4
                paid = [str(price)] * 3 if price <= (question.most or 0) else []
                return rng.choice(swaps or ["free", LATER, LATER, *paid])
        return super().answer(rng, state, question)

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        if warband[book.RELICS] >= rng.randint(1, 4):
            yield c.Sell(warband.id, "relics", min(warband[book.RELICS], economy.lot_sizes(state)[-1]))
        for item in warband.items[:2]:
            takers = book.fighters(ready(warband))
            yield c.Give(warband.id, item.name, rng.choice(takers).id) if takers else c.Sell(warband.id, item.name)
        if not warband.leader:
            yield self._recruit(rng, state, warband, "leader")
        for unit in book.fighters(warband.units):
            yield from self._tend(rng, state, unit)
        for _ in range(_FULL_STRENGTH - len(book.fighters(warband.units))):
            yield self._recruit(rng, state, warband, rng.choice(["rank", "rank", "specialist"]))
        for unit in book.fighters(ready(warband)):
            if len(unit.items) < 2 and warband[book.CROWNS] > 150 and rng.random() < 0.7:
                yield c.Buy(unit.id, *rng.choice(_SHOP))
        for unit in warband.units:
            if unit.held_by and rng.random() < 0.4:
                yield c.Ransom(unit.id, str(max(0, min(warband[book.CROWNS], worth(unit) // 2))))

    def _tend(self, rng: Random, state: State, unit: Unit) -> Iterator[c.Command]:
        if (injuries := surgeon.treatable(state, unit)) and (escorts := surgeon.escorts(state, unit)):
            yield c.Perform("surgeon", unit.id, {"injury": injuries[0], "escort": escorts[0]})
        if unit[book.XP] < rng.randint(3, 16) or not (choices := advancement.affordable(state, unit)):
            return
        what = rng.choice(choices)
        args = {"what": what + rng.choice(_FEATS) if what.endswith(":") else what}
        spare = [name for name in advancement.lowerable(state, unit) if name != what]
        if what in book.ATTRIBUTES and spare and advancement.needs_lowering(state, unit, book.ATTRIBUTES[what]):
            args["lower"] = rng.choice(spare)
        yield c.Perform("advance", unit.id, args)
