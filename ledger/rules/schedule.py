"""The tables that were drawn, and the battles that were played at them."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from ledger.state import Battle, State

BYE = ""  # whom a warband meets when it has one


class Fixture(NamedTuple):
    """One table of a round."""

    round: int
    number: int
    sides: tuple[str, ...]  # one for a bye
    scenario: str
    battle: Battle | None  # the first report of that round between just these sides


class Schedule:
    def __init__(self, state: State) -> None:
        self.state = state

    def tables(self, round: int) -> list[Fixture]:
        state, draw = self.state, self.state.draws.get(round)
        played = {frozenset(battle.warbands): battle for battle in reversed(state.rounds.get(round, ()))}
        return [
            Fixture(round, number, table.sides, table.scenario, played.get(frozenset(table.sides)))
            for number, table in enumerate(draw.tables if draw else (), 1)
        ]

    def all_tables(self) -> Iterator[Fixture]:
        return (table for round in sorted(self.state.draws) for table in self.tables(round))

    def to_play(self, table: Fixture) -> bool:
        active = all(self.state.warbands[id].status == "active" for id in table.sides)
        return active and len(table.sides) > 1 and not (table.battle or self.state.finished)

    def next_round(self) -> int:
        return max((0, *self.state.draws, *self.state.rounds)) + 1

    def tonight(self) -> int | None:
        """The round that is under way or comes next. One that was drawn ahead waits for the tables before it."""
        draws, begun = self.state.draws, max(self.state.rounds, default=0)
        following = min((round for round in draws if round > begun), default=None)
        waits = following and draws[following].ahead and any(map(self.to_play, self.tables(begun)))
        if following and not waits:
            return following
        return begun if begun in draws else None

    def table_for(self, sides: Collection[str], round: int | None = None) -> Fixture | None:
        """The unplayed table of these sides: of that round, or else the first from tonight on, or the latest before."""
        if not (draws := self.state.draws):
            return None
        tonight = self.tonight() or self.next_round()
        rounds = sorted(draws, key=lambda each: (each < tonight, abs(each - tonight))) if round is None else [round]
        tables = (table for each in rounds for table in self.tables(each))
        return next((table for table in tables if not table.battle and {*table.sides} == {*sides}), None)

    def encounters(self) -> Iterator[tuple[tuple[str, ...], str, Battle | None]]:
        """The sides and scenario of every report, and of every table that has none."""
        for battle in self.state.battles.values():
            if battle.report:
                yield battle.warbands, battle.report.scenario, battle
        yield from ((table.sides, table.scenario, None) for table in self.all_tables() if not table.battle)

    def meetings(self) -> Counter[frozenset[str]]:
        """How often each two have been enemies, or been drawn to be."""
        met: Counter[frozenset[str]] = Counter()
        for sides, _, battle in self.encounters():
            pairs = combinations(sides, 2) if sides[1:] else [(*sides, BYE)]
            met.update(frozenset(pair) for pair in pairs if not (battle and battle.allied(*pair)))
        return met
