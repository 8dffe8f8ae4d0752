"""Invented players, who drive `demo` and the simulations through the real rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, filterfalse, islice
from random import Random
from typing import Any

from ledger import commands as c
from ledger.facts import STAKE, Field, added_fields
from ledger.rulebook import Catalogue, Role
from ledger.rules.questions import LATER, Question
from ledger.state import State, Unit, Warband

_FIRST_NAMES = """
Aldo Berta Cato Dagna Edric Frieda Gorm Hedda Ivo Jutta Kaspar Lotte Marten Nessa Odo Petra Quill Runa Sten Tilda
Ulric Vesna Wolfram Xenia Yorick Zelda Anka Bodo Clem Dorte Egon Fenna Gisela Hanno Ilse Jorg Katla Lenz Mirt Nils
Oda Piet Rolf Senna Torben Una Veit Wanda Ysolde Zeno Arno Brida Corvin Dirk Elke Falk Gerd Hilke Immo Jost Kerrin
Ludo Maren Nandor Ortrud Pell Rike Sigrun Thies Urs Viggo Wibke
"""
_SECOND_NAMES = """
Ash Bell Crow Dunn Fell Grey Holt Kettle Lark Marsh Nettle Oak Pike Rook Salt Thorn Vane Wick Yew Flint
"""
_WARES = ("Knife", "Lantern", "Rope", "Cloak")
_TALENTS = ("Sidestep", "Iron Jaw", "Keen Eye", "Sure Foot", "Second Wind", "Low Blow", "Cold Nerve", "Long Reach")


class Bot:
    """Commands are yielded one at a time against the live state. One that the rules refuse is skipped."""

    draws = False  # its demo has the ledger draw the rounds; else they are shuffled

    def catalogue(self) -> Catalogue | None:
        """Invented lists, for a game that ships none. They are loaded before the first warband is founded."""
        return None

    def faction(self, rng: Random, state: State) -> str:
        return ""

    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        """Fill the roster of a warband that has just been founded."""
        raise NotImplementedError

    def before_battle(self, rng: Random, state: State, sides: Sequence[Warband]) -> Iterator[c.Command]:
        return iter(())

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        """A legal report, as a player would type it."""
        raise NotImplementedError

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        """Called once after each battle, when the warband may trade."""
        raise NotImplementedError

    def answer(self, rng: Random, state: State, question: Question) -> str:
        if question.dice:
            return str(question.dice.roll(lambda sides: rng.randint(1, sides)))
        if question.between:
            fewest, most = (min(count, len(question.options)) for count in question.between)
            picked = rng.sample(question.options, rng.choice([fewest, *[most] * 5]))
            return ",".join(option.value for option in picked) or "none"
        if question.many:
            return rng.choice(["all", "all", "none", question.options[0].value])
        choices = [option.value for option in question.options if option.value != LATER or rng.random() < 0.3]
        if question.text is not None:
            held = state.holders[question.task.subject]
            names = chain(_TALENTS, () if question.options else (f"Knack {number}" for number in count(1)))
            choices += [question.text + name for name in islice(filterfalse(held.has, names), 1)]
        if question.most is not None:
            choices += [str(min(question.most, rng.randrange(20, 70, 5)))] * 2
        return rng.choice(choices or [option.value for option in question.options])


class PlainBot(Bot):
    """Plays a game that it knows only by its declarations."""

    def __init__(self, fields: Sequence[Field], names_winner: bool) -> None:
        self.fields, self.names_winner = fields, names_winner

    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        roles = state.rulebook.roles
        for role in (*roles, *[roles[-1]] * 3):
            yield self._recruit(rng, state, warband, role)

    def _recruit(self, rng: Random, state: State, warband: Warband, role: Role) -> c.Recruit:
        cost = _share_of_the_purse(state, 12) if role.cost is None else None
        return c.Recruit(warband.id, fresh_name(rng, state), role=role.name, cost=cost)

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        facts = {side.id: _some_facts(rng, self.fields, side, sides) for side in sides}
        return {"sides": facts} | ({"winner": some_winner(rng, sides)} if self.names_winner else {})

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        roles = state.rulebook.roles
        if len(warband.units) < len(roles) + 4:
            leading = None if warband.leader else state.rulebook.leading
            yield self._recruit(rng, state, warband, leading or roles[-1])
        if warband.units and state.rulebook.purse:
            yield c.Buy(rng.choice(warband.units).id, rng.choice(_WARES), _share_of_the_purse(state, 25))
            if warband.items:
                yield c.Sell(warband.id, warband.items[0].name)


def _share_of_the_purse(state: State, parts: int) -> int:
    return int(state.house.get("opening_purse", 0)) // parts


def _some_facts(rng: Random, fields: Iterable[Field], side: Warband, sides: Sequence[Warband]) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for field in fields:
        part = field.parts[0].kind if field.kind == "map" else ""
        if field.kind == "number":
            facts[field.name] = min(field.about.floor + rng.randint(0, 3), field.about.cap or 1000)
        elif field.kind in ("flag", "choice"):
            facts[field.name] = rng.choice(field.options or (True, False))
        elif part == "number":
            facts[field.name] = {unit.id: rng.randint(1, 2) for unit in ready(side) if rng.random() < 0.25}
        elif part == "enemy" and not field.parts[0].required:
            facts[field.name] = casualties(rng, side, sides)
    return facts


def with_additions(rng: Random, state: State, sides: Sequence[Warband], report: dict[str, Any]) -> dict[str, Any]:
    """A bot's report, with a rules file's keys and often a stake. Without such rules it draws no random number."""
    told = dict(report["sides"])
    muster = state.muster_between(sides) if state.rulebook.report else None  # it looks through every battle
    for side in (side for side in sides if side.id in told):
        facts = _some_facts(rng, added_fields(state.rulebook), side, sides)
        away = {*told[side.id].get("absent", ()), *(muster.withdrawn if muster else ())}
        for name, fact in facts.items():
            facts[name] = {id: n for id, n in fact.items() if id not in away} if isinstance(fact, dict) else fact
        told[side.id] = facts | told[side.id]
    stakes = state.stakes(side.id for side in sides)
    return report | {"sides": told} | ({STAKE: rng.choice(stakes)} if stakes and rng.random() < 0.7 else {})


def fresh_name(rng: Random, state: State) -> str:
    """A name that no living unit has, and in a small campaign no dead one either."""
    known = state.units.values() if len(state.units) < 200 else [u for w in state.warbands.values() for u in w.units]
    taken = {unit.name for unit in known}
    for tries in range(1, 1000):
        name = " ".join([rng.choice(_FIRST_NAMES.split()), *rng.sample(_SECOND_NAMES.split(), min(tries // 6, 3))])
        if name not in taken:
            break
    return name


def ready(warband: Warband) -> list[Unit]:
    return [unit for unit in warband.units if unit.status == "ready"]


def some_winner(rng: Random, sides: Sequence[Warband]) -> str:
    return "draw" if rng.random() < 0.15 else rng.choice(sides).id


def casualties(rng: Random, side: Warband, sides: Sequence[Warband], most: int = 3) -> dict[str, str | None]:
    """Some of the side's ready units, each with the enemy that took it out of action."""
    own, enemies = ready(side), [unit.id for other in sides if other is not side for unit in ready(other)]
    fallen = rng.sample(own, min(len(own), rng.randint(0, most)))
    return {unit.id: rng.choice(enemies) if enemies and rng.random() < 0.9 else None for unit in fallen}
