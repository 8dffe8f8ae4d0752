"""A battle report as a form, made from the keys that the game declares. `report_form.html` draws what this reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import request

from cli.serve.forms import text, words
from cli.serve.request import Request
from ledger.decide import Field, Lineup
from ledger.state import Unit, Warband

MOST_ROWS = 60


class Scope(NamedTuple):
    """Whom a side's keys can name."""

    own: Sequence[Unit] = ()
    enemy: Sequence[Unit] = ()

    @property
    def gear(self) -> list[str]:
        return sorted({item.name for unit in self.own for item in unit.items})


class ReportForm:
    """`earlier` is what there is to start from, when a report is amended."""

    def __init__(self, lineup: Lineup, earlier: dict[str, Any] | None = None) -> None:
        self.lineup, self.sides, self.earlier = lineup, lineup.sides, earlier
        self.side_fields = () if lineup.forfeit else (*lineup.side_fields, lineup.absent)
        self.folded = [*lineup.rare(lineup.side_fields), lineup.absent]

    def scope(self, side: Warband | None = None) -> Scope:
        return Scope(self.lineup.own(side), self.lineup.enemies(side)) if side else Scope()

    def data(self) -> dict[str, Any]:
        """The report as `Campaign.battle` takes it: what was sent, or before that what there is to start from."""
        if "report" in request.form:
            data = _record([*self.lineup.heading, *self.lineup.battle_fields], "")
            data["sides"] = {side.id: _record(self.side_fields, f"{side.id}.") for side in self.sides}
            return data | {"winner": text("winner"), "forfeit": self.lineup.forfeit}
        return self.earlier or {"sides": {side.id: {} for side in self.sides}}


def chosen_sides(req: Request) -> list[Warband]:
    return [req.warband(id) for id in dict.fromkeys(request.args.getlist("side"))]


def ticked(field: Field) -> bool:
    """Whether a list is entered by tapping units, and not row by row."""
    return field.parts[0].kind in ("own", "enemy") and not field.about.repeats


def _record(fields: Sequence[Field], at: str) -> dict[str, Any]:
    values = {field.name: _value(field, at + field.name) for field in fields}
    return {name: value for name, value in values.items() if value not in (None, [], {})}


def _value(field: Field, name: str) -> Any:
    match field.kind:
        case "record":
            return _record(field.parts, f"{name}.")
        case "map":
            return {id: _value(field.parts[0], f"{name}.{id}") for id in words(name)}
        case "list" if ticked(field):
            return list(words(name))
        case "list":
            rows = [f"{name}.{row}" for row in range(min(request.form.get(name, 0, int), MOST_ROWS))]
            kept = [_value(field.parts[0], row) for row in rows if row != text("less")]
            return [*kept, None] if text("more") == name else kept
        case "flag":
            return name in request.form or (False if field.required else None)
    return text(name) or None
