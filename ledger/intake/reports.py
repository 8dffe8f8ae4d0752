"""A battle report as it was typed becomes one with ids, in which every unit that fought is listed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from ledger.errors import Refusal, refuse_all
from ledger.events import Report, Result, Side
from ledger.facts import About, Field, fields_of
from ledger.game import Game
from ledger.names import Names, keyword, pick, pick_word
from ledger.state import Unit, Warband
from ledger.text import clean_name, clean_text, folded, whole_number

HEADING = (
    Field("scenario", "text", About("Scenario")),
    Field("date", "text", About("Date")),
    Field("round", "number", About("Round")),
    Field("notes", "text", About("Notes")),
    Field("forfeit", "flag", About("A forfeit or bye")),
)
_FLAGS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}


def read_report(data: object, names: Names, game: Game, battle: str, *, fresh: bool = True) -> Report:
    """A `fresh` report completes the open muster between its sides, if there is one, and else is `battle`."""
    reader = _Reader(names, game)
    report = reader.report(data, battle, fresh)
    refuse_all(reader.faults, "The report was not recorded:")
    assert report
    return report


class _Reader:
    def __init__(self, names: Names, game: Game) -> None:
        self.names, self.state, self.game = names, names.state, game
        self.faults: list[str] = []
        self.warbands: list[Warband] = []
        self.own: list[Unit] = []
        self.named: set[str] = set()
        self.line = 0

    @contextmanager
    def at(self, mapping: object, key: object) -> Iterator[None]:
        """Collect a fault with its place, and read on."""
        outer = self.line
        self.line = getattr(mapping, "lines", {}).get(key, outer)
        try:
            yield
        except Refusal as fault:
            self.faults.append(f"{f'line {self.line}, ' if self.line else ''}{str(key)[:200]}: {fault}")
        finally:
            self.line = outer

    def report(self, data: object, battle: str, fresh: bool) -> Report | None:
        if not isinstance(data, Mapping):
            raise Refusal("A report lists `sides` and how they fared. `warledger battle --template A B` prints one.")
        extras = fields_of(self.game.battle_facts)
        top = self.keys(data, ["sides", "winner", *(field.name for field in (*HEADING, *extras))])
        heading = self.values(data, top, HEADING)
        forfeit = heading.get("forfeit", False)
        typed_sides: list[tuple[object, Any]] = []
        with self.at(data, top.get("sides", "sides")):
            typed_sides = self.sides(data.get(top.get("sides")), forfeit)
        if not typed_sides:
            return None
        facts, absent = [], []
        for warband, (key, typed) in zip(self.warbands, typed_sides, strict=True):
            with self.at(data[top["sides"]], key):
                side = self.side(warband, typed, forfeit)
                absent.append(tuple(side.pop("absent", ())))
                facts.append(side)
        results: list[Result] = []
        with self.at(data, top.get("winner", "winner")):
            results = self.results(data.get(top.get("winner")), facts, forfeit)
        with self.at(data, top.get("date", "date")):
            heading["date"] = _day(heading.get("date", ""))
        if fresh:
            battle = self.muster() or battle
        withdrawn = self.state.battles[battle].withdrawn if battle in self.state.battles else ()
        for id in self.named.intersection(id for side in absent for id in side):
            self.faults.append(f"{self.state.name_of(id)} is listed as absent, and also as taking part.")
        extra = self.values(data, top, extras)
        if self.faults:
            return None
        sides = tuple(
            Side(warband.id, result, () if forfeit else self.fought(warband, (*away, *withdrawn)), away, side)
            for warband, result, away, side in zip(self.warbands, results, absent, facts, strict=True)
        )
        return Report(battle, sides, **heading, facts=extra)

    def fought(self, warband: Warband, away: Sequence[str]) -> tuple[str, ...]:
        """A unit that the report names took part even if it should not have; the rules then object."""
        return tuple(u.id for u in warband.units if u.id in self.named or (u.status == "ready" and u.id not in away))

    def muster(self) -> str:
        sides = {warband.id for warband in self.warbands}
        battles = self.state.battles.values() if self.game.musters else ()
        return next((battle.id for battle in battles if not battle.report and set(battle.warbands) == sides), "")

    def sides(self, typed: object, forfeit: bool) -> list[tuple[object, Any]]:
        if isinstance(typed, list) and all(isinstance(name, str) for name in typed):
            typed = dict.fromkeys(typed)
        if not isinstance(typed, Mapping) or len(typed) < (1 if forfeit else 2):
            raise Refusal("a report needs two or more sides. For a bye, give one side and `forfeit: true`.")
        for key in typed:
            with self.at(typed, key):
                if (warband := self.names.warband(str(key))) in self.warbands:
                    raise Refusal(f"{warband.name} is listed twice.")
                self.warbands.append(warband)
        return list(typed.items()) if len(typed) == len(self.warbands) else []

    def side(self, warband: Warband, typed: object, forfeit: bool) -> dict[str, Any]:
        self.own = list(warband.units)
        fields = fields_of(self.game.side_facts)
        if forfeit:
            if typed:
                raise Refusal("a forfeit has no post-game, so its sides take no keys.")
            return {}
        absent = Field("absent", "list", About("Absent"), parts=(Field("absent", "own", About("Absent")),))
        return self.record(typed, (*fields, absent))

    def results(self, winner: object, facts: list[dict[str, Any]], forfeit: bool) -> list[Result]:
        if not (self.game.names_winner or forfeit):
            if winner is not None:
                raise Refusal("this game works out the winner from the sides, so leave this key out.")
            return [] if self.faults else self.game.results(facts)
        if winner is None:
            if len(self.warbands) == 1:
                return ["won"]
            raise Refusal("say who won, or `draw`.")
        if folded(str(winner)) == "draw":
            return ["drawn"] * len(self.warbands)
        victor = self.names.among(str(winner), self.warbands, "side")
        return ["won" if warband is victor else "lost" for warband in self.warbands]

    def keys(self, typed: Mapping[Any, Any], known: list[str]) -> dict[str, Any]:
        """Each known key, with the way in which it was typed."""
        found: dict[str, Any] = {}
        for key in typed:
            with self.at(typed, key):
                name = key if key in known else pick_word(str(key), known, "key")
                if name in found:
                    raise Refusal(f"the key {name} is repeated.")
                found[name] = key
        return found

    def record(self, typed: object, fields: Sequence[Field]) -> dict[str, Any]:
        typed = typed or {}
        if not isinstance(typed, Mapping):
            raise Refusal(f"expected keys here, such as `{fields[0].name}: …`.")
        return self.values(typed, self.keys(typed, [field.name for field in fields]), fields)

    def values(self, typed: Mapping[Any, Any], keys: dict[str, Any], fields: Sequence[Field]) -> dict[str, Any]:
        values = {}
        for field in fields:
            given = typed[keys[field.name]] if field.name in keys else None
            if given not in (None, "") or field.required:
                with self.at(typed, keys.get(field.name, field.name)):
                    values[field.name] = self.value(given, field)
        return values

    def value(self, typed: Any, field: Field) -> Any:
        if typed in (None, ""):
            if field.required:
                raise Refusal("this needs a value.")
            return None
        if field.kind == "record":
            return self.record(typed, field.parts)
        if field.kind == "list":
            return [self.value(part, field.parts[0]) for part in (typed if isinstance(typed, list) else [typed])]
        if field.kind == "map":
            return self.by_unit(typed, field.parts[0])
        if isinstance(typed, Mapping | list):
            raise Refusal("expected a single value here.")
        return self.scalar(str(typed), field)

    def by_unit(self, typed: Any, part: Field) -> dict[str, Any]:
        if not isinstance(typed, Mapping):
            typed = dict.fromkeys(map(str, typed if isinstance(typed, list) else [typed]))
        found: dict[str, Any] = {}
        for key, value in typed.items():
            with self.at(typed, key):
                if (unit := self.scalar(str(key), part._replace(kind="own"))) in found:
                    raise Refusal(f"{self.state.name_of(unit)} is listed twice.")
                found[unit] = self.value(value, part)
        return found

    def scalar(self, typed: str, field: Field) -> Any:
        about = field.about
        match field.kind:
            case "number":
                number = whole_number(typed, about.label)
                if number < about.floor or (about.cap is not None and number > about.cap):
                    limit = f"{about.floor} or more" if about.cap is None else f"from {about.floor} to {about.cap}"
                    raise Refusal(f"{about.label} must be {limit}, not {number}.")
                return number
            case "flag":
                if keyword(typed) not in _FLAGS:
                    raise Refusal(f"write true or false, not “{typed[:40]}”.")
                return _FLAGS[keyword(typed)]
            case "choice":
                places = {option: [option, str(place)] for place, option in enumerate(field.options, 1)}
                return pick(typed, field.options, field.name, lambda option: places[option][: 1 + about.numbered])
            case "own" | "enemy":
                return self.unit(typed, field)
        return clean_text(typed) if field.name == "notes" else clean_name(typed)

    def unit(self, typed: str, field: Field) -> str:
        units = self.own
        if field.kind == "enemy":
            units = [unit for warband in self.warbands for unit in warband.units if unit not in self.own]
        side = "this side" if field.kind == "own" else "an opposing side"
        unit = self.state.units.get(typed)
        if unit not in units:
            unit = self.names.among(typed, units, f"living {self.names.words.unit} on {side}")
        assert unit
        if field.name != "absent":
            self.named.add(unit.id)
        return unit.id


def _day(typed: str) -> str:
    try:
        return typed and date.fromisoformat(typed).isoformat()
    except ValueError:
        raise Refusal(f"“{typed}” is not a date. Write it as 2026-03-14.") from None
