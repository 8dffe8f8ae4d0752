"""The draws, and who has not met."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec import Struct

from ledger.commands import Pair
from ledger.rules.schedule import BYE, Fixture, Schedule
from ledger.state import State, Warband
from ledger.words.text import counted, folded
from projections.narrator import Narrator, pairing


class TableView(Struct):
    round: int
    number: int
    sides: list[str]  # one for a bye
    ids: list[str]  # of the sides
    scenario: str
    battle: str | None
    result: str  # of that battle, without its scenario
    to_play: bool

    @property
    def pairing(self) -> str:
        return pairing(self.sides)


class Meetings(Struct):
    """Among the active warbands. A table that is drawn counts before it is played."""

    warbands: list[Warband]
    counts: list[list[int]]  # by two places in that list

    def unmet_by(self, row: int) -> list[str]:
        return [other.name for place, other in enumerate(self.warbands) if place != row and not self.counts[row][place]]

    @property
    def unmet(self) -> list[list[str]]:
        pairs = combinations(enumerate(self.warbands), 2)
        return [[one.name, other.name] for (row, one), (column, other) in pairs if not self.counts[row][column]]


def table_views(narrator: Narrator, tables: Iterable[Fixture]) -> list[TableView]:
    schedule, views = Schedule(narrator.state), []
    for table in tables:
        report = table.battle and table.battle.report
        views.append(
            TableView(
                round=table.round,
                number=table.number,
                sides=list(map(narrator.name, table.sides)),
                ids=list(table.sides),
                scenario=report.scenario if report else table.scenario,
                battle=report.battle if report else None,
                result=narrator.outcome(report) if report else "",
                to_play=schedule.to_play(table),
            )
        )
    return views


def draws(narrator: Narrator, round: int | None = None) -> dict[int, list[TableView]]:
    """By round: every one that is drawn, or this one if it is."""
    schedule, rounds = Schedule(narrator.state), sorted(narrator.state.draws)
    return {each: table_views(narrator, schedule.tables(each)) for each in rounds if round in (None, each)}


def proposed(narrator: Narrator, draw: Pair) -> Iterator[tuple[TableView, list[str]]]:
    """The tables of a draw that is not written yet, each with what its organiser should know."""
    state, schedule = narrator.state, Schedule(narrator.state)
    met, played = schedule.meetings(but=draw.round), {each.sides: each.battle for each in schedule.tables(draw.round)}
    tables = (Fixture(draw.round, n, t.sides, t.scenario, played.get(t.sides)) for n, t in enumerate(draw.drawn, 1))
    for view in table_views(narrator, tables):
        sides = [] if view.battle else [state.warbands[id] for id in view.ids]
        cautions = [f"{side.name} have open questions" for side in sides if side.tasks]
        for one, other in combinations(sides, 2):
            if count := met[frozenset((one.id, other.id))]:
                cautions.append(f"{one.name} and {other.name} have met {'once' if count == 1 else f'{count} times'}")
            if one.player and folded(one.player) == folded(other.player):
                cautions.append(f"{one.player} plays both")
        if len(sides) == 1 and (byes := met[frozenset((sides[0].id, BYE))]):
            cautions.append(f"They have had {counted(byes, 'bye')}")
        yield view, cautions


def meetings(state: State) -> Meetings:
    met, active = Schedule(state).meetings(), [each for each in state.warbands.values() if each.status == "active"]
    return Meetings(active, [[met[frozenset((one.id, other.id))] for other in active] for one in active])
