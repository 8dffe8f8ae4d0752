"""The values from before a muster or a skirmish. Every comparison between sides reads these, never today's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.effects import take_figures
from ledger.games.coasts import book, company
from ledger.state import Battle, Unit, Warband
from ledger.step import Step

WITH_CAPTAIN = "with captain"


class Stature(NamedTuple):
    fame: int
    glory: int
    points: int


def take_company(step: Step, warband: Warband, fielded: Sequence[Unit]) -> None:
    captain = step.state.leader_of(warband)
    glory = captain[book.GLORY] if captain else 0
    take_figures(step, warband, Stature(warband[book.FAME], glory, company.points(fielded))._asdict())


def take_unit(step: Step, unit: Unit, with_captain: bool) -> None:
    figures = {"glory": unit[book.GLORY], "points": unit.cost}
    take_figures(step, unit, figures | ({WITH_CAPTAIN: 1} if with_captain else {}))


def figure(battle: Battle, id: str, name: str) -> int:
    return battle.figures.get(id, {}).get(name, 0)


def stature(battle: Battle, id: str) -> Stature:
    return Stature(*(figure(battle, id, name) for name in Stature._fields))


def opponents(battle: Battle, warband: str) -> list[str]:
    """The most famous first, then by Glory, then as they were listed."""
    others = (id for id in battle.warbands if id != warband)
    return sorted(others, key=lambda id: stature(battle, id)[:2], reverse=True)


def strongest(battle: Battle, ids: Iterable[str]) -> Stature:
    """The best of each measure, whoever has it."""
    return Stature(*map(max, zip(*(stature(battle, id) for id in ids), strict=True)))
