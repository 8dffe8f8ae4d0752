"""Invented players, who drive `demo` and the simulations through the real rules."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ledger import commands as c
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
_TALENTS = ("Sidestep", "Iron Jaw", "Keen Eye", "Sure Foot", "Second Wind", "Low Blow", "Cold Nerve", "Long Reach")


class Bot:
    """Commands are yielded one at a time against the live state. One that the rules refuse is skipped."""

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
        if question.many:
            return rng.choice(["all", "all", "none", question.options[0].value])
        choices = [option.value for option in question.options if option.value != LATER or rng.random() < 0.3]
        if question.text is not None:
            held = state.holders[question.task.subject]
            choices += [question.text + name for name in _TALENTS if not held.has(name)][:1]
        if question.most is not None:
            choices += [str(min(question.most, rng.randrange(20, 70, 5)))] * 2
        return rng.choice(choices or [option.value for option in question.options])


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
