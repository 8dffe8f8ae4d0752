"""Who was allied in a report, and who won, from its keys `teams` and `winner`."""

import re
from collections.abc import Mapping, Sequence

from ledger.errors import Refusal
from ledger.intake.scalars import single
from ledger.rules.names import Names
from ledger.state import Warband
from ledger.words.text import listing

Team = tuple[str, ...]


def sides_named(names: Names, typed: object, sides: Sequence[Warband]) -> Team:
    """One text with several names, or a list, which YAML may have cut at a name's own comma."""
    text = ", ".join(map(single, typed if isinstance(typed, list | tuple) else [typed]))
    return tuple(dict.fromkeys(side.id for side in names.several(text, sides, "side")))


def read_teams(names: Names, typed: object, sides: Sequence[Warband]) -> list[Team]:
    """Teams may have names of their own, which are not kept. A plain list of sides is one team."""
    given = typed.values() if isinstance(typed, Mapping) else typed if isinstance(typed, list | tuple) else None
    listed = [team for team in given or re.split(r"[;\n]", single(typed)) if team and str(team).strip()]
    if len(listed) > len(sides):
        raise Refusal(f"this lists more than the {len(sides)} sides.")
    teams = [sides_named(names, team, sides) for team in listed]
    if (
        isinstance(typed, list)
        and all(isinstance(team, str) for team in listed)
        and max(map(len, teams), default=0) == 1
    ):
        teams = [sides_named(names, listed, sides)]
    seated = [id for team in teams for id in team]
    if twice := [id for id in seated if seated.count(id) > 1]:
        raise Refusal(f"{names.state.name_of(twice[0])} are listed twice. A side is in one team at most.")
    return [_with_an_enemy(team, sides) for team in teams if len(team) > 1]


def with_winners(names: Names, teams: Sequence[Team], winners: Team, sides: Sequence[Warband]) -> list[Team]:
    """The winners' team comes first, with those who were named at its head. It may be a team of one."""
    theirs = [team for team in teams if not set(team).isdisjoint(winners)]
    if theirs and not set(winners) <= set(theirs[0]):
        raise Refusal(f"{listing(map(names.state.name_of, winners))} are not in one team, so cannot win together.")
    winning = tuple(dict.fromkeys((*winners, *(id for team in theirs for id in team))))
    return [_with_an_enemy(winning, sides), *(team for team in teams if team not in theirs)]


def _with_an_enemy(team: Team, sides: Sequence[Warband]) -> Team:
    if len(team) == len(sides) > 1:
        raise Refusal("these are all of the sides, so nobody would have an enemy.")
    return team
