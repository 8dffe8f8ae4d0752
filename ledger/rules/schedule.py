"""The tables that were drawn, and the battles that were played at them."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from ledger.state import Battle, State

BYE = ""  # whom a warband meets when it has one
_LATE = 4  # rounds, for which an unplayed table is still offered


class Fixture(NamedTuple):
    """One table of a round."""

    round: int
    number: int
    sides: tuple[str, ...]  # one for a bye
    scenario: str
    battle: Battle | None  # the first report of that round between just these sides, or else with more


class Schedule:
    def __init__(self, state: State) -> None:
        self.state = state

    def tables(self, round: int) -> list[Fixture]:
        state, draw = self.state, self.state.draws.get(round)
        reports = state.rounds.get(round, ())[::-1]
        played = {frozenset(battle.warbands): battle for battle in reports}
        larger = [battle for battle in reversed(reports) if battle.warbands[2:]]  # as when two tables make a 2v2

        def battle_at(sides: frozenset[str]) -> Battle | None:
            return played.get(sides) or next((b for b in larger if len(sides) > 1 and sides < {*b.warbands}), None)

        return [
            Fixture(round, number, table.sides, table.scenario, battle_at(frozenset(table.sides)))
            for number, table in enumerate(draw.tables if draw else (), 1)
        ]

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

    def open_tables(self) -> list[Fixture]:
        """Those still to play: tonight's, the next round's if it is drawn, and then those of the few before."""
        tonight = self.tonight() or self.next_round()
        rounds = (tonight, tonight + 1, *range(tonight - 1, tonight - _LATE - 1, -1))
        return [table for round in rounds for table in self.tables(round) if self.to_play(table)]

    def table_for(self, sides: Collection[str], round: int | None = None) -> Fixture | None:
        """The unplayed table of these sides: of that round, or else the first from tonight on, or the latest before."""
        if not (draws := self.state.draws):
            return None
        tonight = self.tonight() or self.next_round()
        rounds = sorted(draws, key=lambda each: (each < tonight, abs(each - tonight))) if round is None else [round]
        tables = (table for each in rounds for table in self.tables(each))
        return next((table for table in tables if not table.battle and {*table.sides} == {*sides}), None)

    def encounters(self, but: int = 0) -> Iterator[tuple[tuple[str, ...], str, Battle | None]]:
        """The sides and scenario of every report, and of every table that has none, `but` those of one round."""
        for battle in self.state.battles.values():
            if battle.report:
                yield battle.warbands, battle.report.scenario, battle
        tables = (table for round in self.state.draws if round != but for table in self.tables(round))
        yield from ((table.sides, table.scenario, None) for table in tables if not table.battle)

    def meetings(self, but: int = 0) -> Counter[frozenset[str]]:
        """How often each two have been enemies, or been drawn to be."""
        met: Counter[frozenset[str]] = Counter()
        for sides, _, battle in self.encounters(but):
            pairs = combinations(sides, 2) if sides[1:] else [(*sides, BYE)]
            met.update(frozenset(pair) for pair in pairs if not (battle and battle.allied(*pair)))
        return met
