"""The order of the standings, and who has won the season."""

from collections import Counter
from typing import NamedTuple

from ledger.rules.values import shown_values
from ledger.state import State, Warband


class Placed(NamedTuple):
    rank: int  # shared by those who are level on every tie-break
    warband: Warband
    results: dict[str, int]  # played, won, drawn and lost
    values: dict[str, int | str]


def ranking_keys(state: State) -> list[str]:
    return [key for key in str(state.house.get("standings", "")).split(",") if key] or list(state.rulebook.standings)


def ranking(state: State) -> list[Placed]:
    counts = Counter((side.warband, side.result) for battle in state.battles.values() for side in battle.sides)
    rows, keys = [], ranking_keys(state)
    for warband in state.warbands.values():
        results: dict[str, int] = {result: counts[warband.id, result] for result in ("won", "drawn", "lost")}
        rows.append(Placed(0, warband, {"played": sum(results.values()), **results}, shown_values(state, warband)))

    def merit(row: Placed) -> list[int]:
        figures = {key: int(row.values.get(key, row.results.get(key, 0))) for key in keys}
        return [figure if key == "lost" else -figure for key, figure in figures.items()]

    rows.sort(key=merit)
    merits = list(map(merit, rows))
    return [row._replace(rank=merits.index(own) + 1) for row, own in zip(rows, merits, strict=True)]


def champions(state: State) -> list[Warband]:
    """They are read from the table and never stored, so that a correction can change them."""
    return [row.warband for row in ranking(state) if row.rank == 1] if state.finished else []
