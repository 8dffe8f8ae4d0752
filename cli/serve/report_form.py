"""A battle report as a form, made from the keys that the game declares. `report_form.html` draws what this reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import request

from cli.serve.request import text, words
from ledger.events import Report
from ledger.facts import Field, fields_of
from ledger.game import Game
from ledger.intake.recorded import as_given
from ledger.intake.reports import ABSENT, HEADING
from ledger.state import State, Unit, Warband

MOST_ROWS = 60
_FEW_KEYS = 3  # a side with more optional keys than this keeps all but the usual ones folded away


class Scope(NamedTuple):
    """Whom a side's keys can name."""

    own: Sequence[Unit] = ()
    enemy: Sequence[Unit] = ()

    @property
    def gear(self) -> list[str]:
        return sorted({item.name for unit in self.own for item in unit.items})


class ReportForm:
    """`state` is the campaign going into the battle, and `earlier` the report that is being amended."""

    def __init__(self, state: State, game: Game, sides: Sequence[Warband], earlier: Report | None = None) -> None:
        self.state, self.game, self.sides, self.earlier = state, game, sides, earlier
        self.forfeit = earlier.forfeit if earlier else "forfeit" in request.args or len(sides) == 1
        self.asks_winner = game.names_winner or self.forfeit
        self.heading = [field for field in HEADING if field.name != "forfeit"]
        self.battle_fields = () if self.forfeit else fields_of(game.battle_facts)
        self.side_fields = () if self.forfeit else (*fields_of(game.side_facts), ABSENT)
        optional = [field for field in self.side_fields if not field.required and field is not ABSENT]
        rare = [field for field in optional if len(optional) > _FEW_KEYS and not field.about.usual]
        self.folded = [*rare, ABSENT] if self.side_fields else []
        out = {id for battle in state.battles.values() if not battle.report for id in battle.withdrawn}
        named = {id for side in (earlier.sides if earlier else ()) for id in (*side.fought, *side.absent)}
        self._ready = {
            side.id: [u for u in side.units if u.id in named or (u.status == "ready" and u.id not in out)]
            for side in sides
        }

    def scope(self, side: Warband | None = None) -> Scope:
        if not side:
            return Scope()
        return Scope(self._ready[side.id], [u for id, units in self._ready.items() if id != side.id for u in units])

    def data(self) -> dict[str, Any]:
        """The report as `Campaign.battle` takes it: what was sent, or before that what there is to start from."""
        if "report" in request.form:
            data = _record([*self.heading, *self.battle_fields], "")
            data["sides"] = {side.id: _record(self.side_fields, f"{side.id}.") for side in self.sides}
            return data | {"winner": text("winner"), "forfeit": self.forfeit}
        if self.earlier:
            return as_given(self.earlier, self.state, self.game)
        return {"sides": {side.id: {} for side in self.sides}}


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
            return kept + [None] * (text("more") == name)
        case "flag":
            return name in request.form or (False if field.required else None)
    return text(name) or None
