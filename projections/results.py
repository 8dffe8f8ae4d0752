"""Standings, and the list of battles."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, count

from msgspec import Struct

from ledger.log import Timeline
from ledger.log.confirmations import Confirmations
from ledger.rulebook import RESULTS, SCORE
from ledger.rules.names import Names
from ledger.rules.values import labels, shown_values
from ledger.state import Battle, State
from projections.narrator import Narrator


class Standing(Struct):
    rank: int
    id: str
    name: str
    player: str
    status: str
    played: int
    won: int
    drawn: int
    lost: int
    values: dict[str, int | str]


class BattleView(Struct):
    id: str
    round: int | None
    date: str
    scenario: str
    sides: list[str]
    winner: str | None  # "draw" for a draw, and none while it is only mustered
    forfeit: bool
    finished: bool
    waiting_for: list[str]  # sides with open questions
    unconfirmed_by: list[str]  # where one side has confirmed the report, the others
    result: str
    notes: list[str]


def ranking_keys(state: State) -> list[str]:
    return [key for key in str(state.house.get("standings", "")).split(",") if key] or list(state.rulebook.standings)


def columns(state: State) -> list[str]:
    """The values that a league table shows, those that rank first."""
    keys = (*ranking_keys(state), state.rulebook.headline, state.rulebook.purse, SCORE.name)
    return [key for key in dict.fromkeys(keys) if key and key not in RESULTS]


def ordering(state: State) -> str:
    label = labels(state) | {"won": "wins", "drawn": "draws", "lost": "fewest losses", "played": "games played"}
    return f"Ordered by {', then '.join(label[key] for key in ranking_keys(state))}."


def standings(timeline: Timeline, round: int | None = None) -> list[Standing]:
    """Warbands level on every tie-break share a rank. With `round`, as they stood when that round was over."""
    state = (timeline if round is None else timeline.after_round(round)).state
    results = Counter((side.warband, side.result) for battle in state.battles.values() for side in battle.sides)
    rows, keys = [], ranking_keys(state)
    for w in state.warbands.values():
        won, drawn, lost = results[w.id, "won"], results[w.id, "drawn"], results[w.id, "lost"]
        values = shown_values(state, w)
        rows.append(Standing(0, w.id, w.name, w.player, w.status, won + drawn + lost, won, drawn, lost, values))

    def merit(row: Standing) -> list[int]:
        figures = {key: int(row.values[key] if key in row.values else getattr(row, key, 0)) for key in keys}
        return [figure if key == "lost" else -figure for key, figure in figures.items()]

    rows.sort(key=merit)
    for place, row in enumerate(rows):
        row.rank = rows[place - 1].rank if place and merit(row) == merit(rows[place - 1]) else place + 1
    return rows


def battles(timeline: Timeline, round: int | None = None, warband: str = "") -> list[BattleView]:
    side = warband and Names(timeline.state).warband(warband).id
    fought = (battle for battle in timeline.state.battles.values() if not side or side in battle.warbands)
    return [view for view in battle_views(Narrator(timeline), fought) if round in (None, view.round)]


def battle_views(narrator: Narrator, fought: Iterable[Battle]) -> list[BattleView]:
    confirmations = Confirmations(narrator.timeline)
    return [_battle(narrator, battle, confirmations.missing(battle)) for battle in fought]


def _battle(narrator: Narrator, battle: Battle, unconfirmed_by: list[str]) -> BattleView:
    state, report = narrator.state, battle.report
    sides = [state.warbands[id] for id in battle.warbands]
    waiting = [side.name for side in sides if any(task.origin == battle.id for task in side.tasks)]
    return BattleView(
        id=battle.id,
        round=report.round if report else None,
        date=report.date if report else "",
        scenario=report.scenario if report else "",
        sides=[side.name for side in sides],
        winner=next((state.name_of(s.warband) for s in battle.sides if s.result == "won"), "draw") if report else None,
        forfeit=bool(report and report.forfeit),
        finished=bool(report) and not waiting,
        waiting_for=waiting,
        unconfirmed_by=list(map(state.name_of, unconfirmed_by)),
        result=narrator.result(report) if report else f"{' and '.join(side.name for side in sides)} are mustered",
        notes=[*([report.notes] if report and report.notes else []), *battle.notes],
    )


def distinct_names(rows: list[Standing]) -> dict[str, str]:
    """By id. A warband that has left may share its name with a later one."""
    names: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: row.status != "active"):
        numbered = (f"{row.name} ({row.status}, {n})" for n in count(2))
        spellings = chain([row.name, f"{row.name} ({row.status})"], numbered)
        names[row.id] = next(name for name in spellings if name not in names.values())
    return {row.id: names[row.id] for row in rows}
