"""A battle report as a form, made from the keys that the game declares. `report_form.html` draws what this reads."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from flask import g, request

from cli.serve.forms import text, words
from cli.serve.request import Request
from ledger.decide.offers import Field, Lineup
from ledger.state import Unit, Warband
from ledger.words.text import folded, listing

MOST_ROWS = 200


class Scope(NamedTuple):
    """Whom and what a side's keys can name. What was `chosen` stays on offer, so that it is never lost unseen."""

    own: Sequence[Unit] = ()
    enemy: Sequence[Unit] = ()
    roster: Sequence[Unit] = ()  # of every side, fit to fight or not
    allegiance: Mapping[str, str] = {}  # the enemies' warbands, where there are several
    hirelings: Callable[[Field], Mapping[str, str]] = lambda field: {}

    def hired(self, field: Field, chosen: object) -> Mapping[str, str]:
        known = not chosen or not isinstance(chosen, str) or any(unit.id == chosen for unit in self.roster)
        return {**({} if known or not field.about.hires else {str(chosen): ""}), **self.hirelings(field)}

    def units(self, field: Field, chosen: Collection[object]) -> list[Unit]:
        fit = self.enemy if field.kind == "enemy" else Lineup.fitting(field, self.own)
        return [*fit, *(unit for unit in self.roster if unit.id in chosen and unit not in fit)]

    def gear(self, field: Field, chosen: str | None, bearer: Unit | None = None) -> list[str]:
        fit = Lineup.gear(field, [bearer] if bearer else self.own)
        return [*fit, chosen] if chosen and folded(chosen) not in map(folded, fit) else fit

    def why_empty(self, field: Field) -> str:
        if field.parts[0].kind == "type" and not self.hirelings(field):
            return "The catalogue lists none for this side."
        return Lineup.why_empty(field, self.own)

    def may_grow(self, field: Field, rows: Sequence[object]) -> bool:
        return len(rows) < MOST_ROWS and not self.why_empty(field)


class ReportForm:
    """`earlier` is what there is to start from, when a report is amended."""

    def __init__(self, lineup: Lineup, earlier: dict[str, Any] | None = None) -> None:
        self.lineup, self.sides, self.earlier = lineup, lineup.sides, earlier
        self.side_fields = () if lineup.forfeit else (*lineup.side_fields, lineup.absent)
        self.folded = [*lineup.rare(lineup.side_fields), lineup.absent]
        if "report" in request.form:
            lineup.teams = _teams(self.sides)

    def scope(self, side: Warband | None = None) -> Scope:
        if not side:
            return Scope()
        roster = [unit for each in self.sides for unit in each.units]
        allegiance = {other.id: other.name for other in self.sides if other is not side and len(self.sides) > 2}
        hirelings = partial(self.lineup.hirelings, side=side)
        return Scope(self.lineup.own(side), self.lineup.enemies(side), roster, allegiance, hirelings)

    def with_allies(self, side: Warband) -> str:
        allies = [other.name for other in self.sides if other not in (side, *self.lineup.opponents(side))]
        return f"with {listing(allies)}" if allies else ""

    @staticmethod
    def unfolded(fields: Sequence[Field], told: dict[str, Any], at: str = "") -> bool:
        """Whether a fold holds something that was entered, is at fault or has just lost a row."""
        starts = tuple(f"{at}{field.name}." for field in fields)
        noticed = any(f"{name}.".startswith(starts) for name in (*g.faults, text("less")))
        return noticed or any(told.get(field.name) for field in fields)

    def data(self) -> dict[str, Any]:
        """The report as `Campaign.battle` takes it: what was sent, or before that what there is to start from."""
        if "report" in request.form:
            data = _record([*self.lineup.heading, *self.lineup.battle_fields], "")
            data["sides"] = {side.id: _record(self.side_fields, f"{side.id}.") for side in self.sides}
            return data | {"winner": text("winner"), "teams": self.lineup.teams, "forfeit": self.lineup.forfeit}
        return self.earlier or self.lineup.presumed() | {"sides": {side.id: {} for side in self.sides}}


def chosen_sides(req: Request) -> list[Warband]:
    return [req.warband(id) for id in dict.fromkeys(request.args.getlist("side"))]


def ticked(field: Field) -> bool:
    """Whether a list is entered by tapping units, and not row by row."""
    return field.parts[0].kind in ("own", "enemy") and not field.about.repeats


def _teams(sides: Sequence[Warband]) -> list[list[str]]:
    teams: dict[str, list[str]] = {}
    for side in sides:
        teams.setdefault(text(f"team.{side.id}"), []).append(side.id)
    return [team for number, team in teams.items() if number and team[1:]]


def _record(fields: Sequence[Field], at: str) -> dict[str, Any]:
    values = {field.name: _value(field, at + field.name) for field in fields}
    for bearer in fields:
        if gear := bearer.carries:  # each unit has its own choice of items
            values[gear.name] = _value(gear, f"{at}{gear.name}.{values[bearer.name]}")
    return {name: value for name, value in values.items() if value not in (None, [], {})}


def _models(part: Field, name: str) -> Any:
    """Each further model of a group is ticked under the one before."""
    ticked = takewhile(lambda number: str(number) in words(f"{name}.too"), range(2, MOST_ROWS))
    further = [_value(part, f"{name}.{number}") for number in ticked]
    return [_value(part, name), *further] if further else _value(part, name)


def _value(field: Field, name: str) -> Any:
    match field.kind:
        case "record":
            return _record(field.parts, f"{name}.")
        case "map" if field.about.by_model:
            return {id: _models(field.parts[0], f"{name}.{id}") for id in words(name)}
        case "map":
            return {id: _value(field.parts[0], f"{name}.{id}") for id in words(name)}
        case "list" if ticked(field):
            return list(words(name))
        case "list":
            rows = [f"{name}.{row}" for row in range(min(request.form.get(name, 0, int), MOST_ROWS))]
            kept = [_value(field.parts[0], row) for row in rows if row != text("less")]
            # The ledger skips a blank row, as files have them, but refuses one without keys.
            return [{} if row is None else row for row in ([*kept, None] if text("more") == name else kept)]
        case "flag":
            return name in request.form or (False if field.required else None)
    return text(name) or None
