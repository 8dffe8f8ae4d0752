"""A recorded report as it could be given again: to edit it, or with a few keys changed."""

from collections.abc import Mapping
from typing import Any

from ledger.decide.lineup import ABSENT, HEADING
from ledger.errors import Refusal
from ledger.events import Report
from ledger.game import Game
from ledger.rules.names import Names, keyword, pick_word
from ledger.state import State


def as_given(report: Report, state: State, game: Game) -> dict[str, Any]:
    """With ids. `state` is the campaign going into the battle, where a unit that stayed at home may be no more."""
    data = {field.name: getattr(report, field.name) for field in HEADING} | report.facts
    if game.names_winner or report.forfeit:
        data["winner"] = next(iter(report.winners), "draw")
    if report.teams:
        data["teams"] = [list(team) for team in report.teams]
    data["sides"] = {}
    for side in report.sides:
        present = {unit.id for unit in state.warbands[side.warband].units}
        data["sides"][side.warband] = side.facts | {ABSENT.name: [id for id in side.absent if id in present]}
    return data


def with_changes(report: Report, names: Names, game: Game, changes: Mapping[str, str]) -> dict[str, Any]:
    """A key is one of the report's, or a side's, as in `Reavers.favour`. An empty value takes the key away."""
    own = ["winner", "teams", *(field.name for field in (*HEADING, *game.battle_fields(names.state.rulebook)))]
    of_sides = [field.name for field in (*game.side_fields(names.state.rulebook), ABSENT)]
    if not changes:
        raise Refusal(f"Give another report, or say what changes, as NAME=VALUE. A report has: {', '.join(own)}.")
    data = names.exact_report(as_given(report, names.state, game))
    sides = {names.warband(id): keys for id, keys in data["sides"].items()}
    for typed, value in changes.items():
        side, dot, key = typed.rpartition(".")
        if dot:
            sides[names.among(side, sides, f"side of {report.battle}")][pick_word(key, of_sides, "key")] = value
        elif any(keyword(key) == keyword(known) for known in of_sides):
            raise Refusal(f"Say whose {key} changes, as in {next(iter(sides)).name}.{key}={value}")
        else:
            data[pick_word(key, own, "key of a report")] = value
    return data
