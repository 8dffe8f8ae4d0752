"""A battle report as it was typed becomes one with ids, in which every unit that fought is listed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ledger.decide.lineup import ABSENT, HEADING
from ledger.errors import Refusal, Remedy
from ledger.events import Report, Result, Side
from ledger.facts import Field, Key
from ledger.game import Game
from ledger.intake.alliances import Team, read_teams, sides_named, with_winners
from ledger.intake.faults import NOT_RECORDED, Faults, FaultyReport
from ledger.intake.scalars import day, flag, number, single
from ledger.rules.names import Names, by_keyword, keyword, pick_word
from ledger.rules.schedule import Schedule
from ledger.state import Unit, Warband
from ledger.words.text import LONGEST_NAME, clean_name, clean_text, folded, upper_first, within

_NOBODY = ("nobody", "none", "no one", "-")


def read_report(data: object, names: Names, game: Game, battle: str, *, fresh: bool = True) -> Report:
    """A `fresh` report completes the open muster between its sides, if there is one, and else is `battle`."""
    reader = _Reader(names, game)
    try:
        report = reader.report(data, battle, fresh)
        reader.faults.refuse()
    except Refusal as refusal:
        raise FaultyReport(str(refusal), *refusal.remedies, *reader.placed) from None
    assert report
    return report


class _Reworded(Refusal):
    """A fault that a form, which has no keys and takes no typed names, words in its own way."""

    def __init__(self, in_a_file: str, on_a_form: str) -> None:
        super().__init__(in_a_file)
        self.on_a_form = on_a_form


class _Reader:
    def __init__(self, names: Names, game: Game) -> None:
        self.names, self.state, self.game = names, names.state, game
        self.faults = Faults(NOT_RECORDED)
        self.key = Key()
        self.placed: list[Remedy] = []
        self.warbands: list[Warband] = []
        self.sides_known = True  # else a name that is not found may belong to the side that was not
        self.teams: list[Team] = []
        self.winners: Team = ()
        self.own: list[Unit] = []
        self.allies: list[Unit] = []
        self.named: set[str] = set()

    @contextmanager
    def at(self, parent: object, place: object, key: Key | None = None) -> Iterator[None]:
        """A refusal inside is a fault at this place of a file, and at this key of a form."""
        outer, self.key = self.key, key or self.key
        with self.faults.under(parent, place):
            try:
                yield
            except Refusal as fault:
                self.placed.append(self.key.fault(getattr(fault, "on_a_form", "") or upper_first(str(fault))))
                raise
            finally:
                self.key = outer

    def report(self, data: object, battle: str, fresh: bool) -> Report | None:
        if not isinstance(data, Mapping):
            raise Refusal("A report lists `sides` and how they fared.", Remedy("template"))
        extras = self.game.battle_fields(self.state.rulebook)
        top = self.faults.keys(data, ["sides", "winner", "teams", *(field.name for field in (*HEADING, *extras))])
        heading = self.values(data, top, HEADING)
        forfeit = heading.get("forfeit", False)
        listed: list[tuple[object, object, object]] = []
        with self.at(data, top.get("sides", "sides")):
            listed = self.sides(data.get(top.get("sides")), forfeit)
        with self.at(data, top.get("teams", "teams"), Key().within("teams", "Allies")):
            self.read_teams(data.get(top.get("teams")))
        with self.at(data, top.get("winner", "winner"), Key().within("winner", "Who won")):
            self.read_winners(data.get(top.get("winner")), forfeit)
        facts: list[dict[str, Any]] = []
        with self.at(data, top.get("sides", "sides")):
            for warband, (parent, place, keys) in zip(self.warbands, listed, strict=True):
                with self.at(parent, place, Key.side(warband.id, warband.name)):
                    facts.append(self.side(warband, keys, forfeit))
        absent = [tuple(dict.fromkeys(side.pop("absent", ()))) for side in facts]
        for id in sorted(self.named.intersection(id for side in absent for id in side)):
            side = self.state.warband_of(self.state.units[id])
            with self.at(data, top["sides"], Key.side(side.id, side.name).field(ABSENT)):
                raise Refusal(f"{self.state.name_of(id)} is listed as absent, and also as taking part.")
        extra = self.values(data, top, extras)
        if self.faults:
            return None
        results = self.results(facts, forfeit)
        if table := Schedule(self.state).table_for([side.id for side in self.warbands], heading.get("round")):
            heading = {"round": table.round, "scenario": table.scenario} | heading
        if fresh and self.game.musters and (muster := self.state.muster_between(self.warbands)):
            battle = muster.id
        sides = tuple(
            Side(warband.id, result, () if forfeit else self.fought(warband, battle, away), away, side)
            for warband, result, away, side in zip(self.warbands, results, absent, facts, strict=True)
        )
        return Report(battle, sides, **heading, facts=extra, teams=tuple(team for team in self.teams if team[1:]))

    def fought(self, warband: Warband, battle: str, away: Sequence[str]) -> tuple[str, ...]:
        """A unit that the report names took part even if it should not have; the rules then object."""
        present = [unit for unit in warband.fieldable(self.state.battles.get(battle)) if unit.id not in away]
        return tuple(unit.id for unit in warband.units if unit in present or unit.id in self.named)

    def sides(self, typed: object, forfeit: bool) -> list[tuple[object, object, object]]:
        """The place of each that is known, and its keys."""
        listed = list(_pairs(typed))
        if len(listed) < (1 if forfeit else 2):
            self.sides_known = False
            cause = "a report needs two or more sides. For a bye, give one side and `forfeit: true`."
            raise _Reworded(cause, "A report needs two or more sides, unless it is of a bye.")
        found = []
        for parent, place, name, keys in listed:
            with self.at(parent, place):
                if (warband := self.names.warband(_name(name))) in self.warbands:
                    raise Refusal(f"{warband.name} is listed twice.")
                self.warbands.append(warband)
                found.append((parent, place, keys))
        self.sides_known = len(found) == len(listed)
        return found

    def side(self, warband: Warband, typed: object, forfeit: bool) -> dict[str, Any]:
        self.own = list(warband.units)
        team = next((team for team in self.teams if warband.id in team), ())
        self.allies = [unit for id in team if id != warband.id for unit in self.state.warbands[id].units]
        fields = (*self.game.side_fields(self.state.rulebook), ABSENT)
        if not forfeit:
            return self.record(typed, fields)
        if any(self.record(typed, [field._replace(required=False) for field in fields]).values()):
            raise Refusal("a forfeit has no post-game, so its sides take no keys.")
        return {}

    def read_teams(self, typed: object) -> None:
        if typed and not self.game.names_winner:
            raise Refusal(self.no_teams)
        if typed and self.sides_known:
            self.teams = read_teams(self.names, typed, self.warbands)

    @property
    def no_teams(self) -> str:
        return f"{self.state.rulebook.title} has no teams, since its results come from {self.game.results_from}."

    def read_winners(self, typed: object, forfeit: bool) -> None:
        told = [word for word in map(single, typed if isinstance(typed, list) else [typed]) if word.strip()]
        if not (self.game.names_winner or forfeit):
            if told:
                cause = "this game works out the winner from the sides, so leave this key out."
                raise Refusal(f"{self.no_teams} Leave this key out." if told[1:] else cause)
        elif self.sides_known and list(map(folded, told)) != ["draw"]:
            winners = sides_named(self.names, told, self.warbands)
            if not winners and len(self.warbands) > 1:
                raise _Reworded("say who won, or `draw`.", "Choose the winner, or a draw.")
            if winners[1:] and not self.game.names_winner:
                raise Refusal(self.no_teams)
            self.teams = with_winners(self.names, self.teams, winners or (self.warbands[0].id,), self.warbands)
            self.winners = self.teams[0]

    def results(self, facts: list[dict[str, Any]], forfeit: bool) -> list[Result]:
        if not (self.game.names_winner or forfeit):
            return self.game.results(facts)
        if not self.winners:
            return ["drawn"] * len(self.warbands)
        return ["won" if warband.id in self.winners else "lost" for warband in self.warbands]

    def record(self, typed: object, fields: Sequence[Field]) -> dict[str, Any]:
        typed = typed or {}
        if not isinstance(typed, Mapping):
            raise Refusal(f"expected keys here, such as `{fields[0].name}: …`.")
        return self.values(typed, self.faults.keys(typed, [field.name for field in fields]), fields)

    def values(self, typed: Mapping[Any, Any], keys: dict[str, Any], fields: Sequence[Field]) -> dict[str, Any]:
        values = {}
        for field in fields:
            given = typed[keys[field.name]] if field.name in keys else None
            with self.at(typed, keys.get(field.name, field.name), self.key.field(field)):
                if (value := self.value(given, field)) not in (None, [], {}) or (field.required and value is not None):
                    values[field.name] = value
        return values

    def value(self, typed: Any, field: Field) -> Any:
        if typed is None or (isinstance(typed, str) and not typed.strip()):
            if field.required:
                raise _Reworded("say by whom." if field.kind == "enemy" else "this needs a value.", _wanted(field))
            return None
        match field.kind:
            case "record":
                return self.record(typed, field.parts)
            case "list":
                return self.several(self.listed(typed), field.parts[0])
            case "map":
                return self.by_unit(self.listed(typed), field.parts[0])
        try:
            text = single(typed)
        except Refusal as fault:  # a form sends an unfinished row as one without keys
            raise _Reworded(str(fault), f"{_wanted(field)[:-1]}, or remove this row.") from None
        return self.scalar(text, field)

    def listed(self, typed: Any) -> Any:
        """`Otto, Pip` is two names, unless a unit is called just that."""
        if not isinstance(typed, str) or self.names.matching(typed, self.own):
            return typed
        return [] if folded(typed) in _NOBODY else [part for part in typed.split(",") if part.strip()]

    def several(self, typed: Any, part: Field) -> list[Any]:
        parts = typed if isinstance(typed, list) else [typed]
        found = []
        for place, given in enumerate(parts):
            with self.at(parts, place, self.key.row(place)):
                found.append(self.value(given, part._replace(required=False)))
        return [value for value in found if value is not None]

    def by_unit(self, typed: Any, part: Field) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for parent, place, name, value in _pairs(typed):
            unit = ""
            with self.at(parent, place):
                if (unit := self.scalar(single(name), part._replace(kind="own"))) in found:
                    raise Refusal(f"{self.state.name_of(unit)} is listed twice.")
            found[unit] = None
            with self.at(parent, place, self.key.within(unit, self.state.name_of(unit)) if unit else None):
                models = value if part.about.by_model and isinstance(value, list) else [value]
                each = [self.value(said, part) for said in models]
                found[unit] = each if each[1:] else next(iter(each), None)
        return found

    def scalar(self, typed: str, field: Field) -> Any:
        about = field.about
        match field.kind:
            case "number":
                return within(number(typed, about.label, self.state.rulebook), about.label, about.floor, about.cap)
            case "flag":
                return flag(typed)
            case "choice":
                places = {str(place): option for place, option in enumerate(field.options, 1) if about.numbered}
                return places.get(_name(typed)) or pick_word(_name(typed), field.options, f"choice for `{field.name}`")
            case "enemy" if about.hires and (hired := self.hireling(_name(typed))):
                return hired
            case "own" | "enemy":
                return self.unit(_name(typed), field)
            case "type":
                return self.names.unit_type(_name(typed)).name
        if field.name == "date":
            return day(clean_name(typed, "A date"))
        return clean_text(typed) if field.name == "notes" else clean_name(typed)

    def hireling(self, typed: str) -> str:
        """The name of the type that is meant, unless a unit on the field is called so."""
        kind = by_keyword(self.state.unit_types.values()).get(keyword(typed))
        fighting = [unit for warband in self.warbands for unit in warband.units]
        return kind.name if kind and not self.names.matching(typed, fighting) else ""

    def unit(self, typed: str, field: Field) -> str | None:
        units, friends = self.own, [*self.own, *self.allies]
        if field.kind == "enemy":
            units = [unit for warband in self.warbands for unit in warband.units if unit not in friends]
            excused = not self.sides_known or (folded(typed) in _NOBODY and not field.required)
            if excused and not self.names.matching(typed, units):
                return None
            if not self.names.matching(typed, units) and (named := self.names.matching(typed, friends)):
                where = "on the same side" if named[0] in self.own else "an ally"
                raise Refusal(f"{named[0].name} is {where}. Name an enemy, or nobody.")
        side = "this side" if field.kind == "own" else "an opposing side"
        unit = self.state.units.get(self.names.id_meant(typed))
        if unit not in units:
            try:
                unit = self.names.among(typed, units, f"living {self.names.words.unit} on {side}")
            except Refusal as fault:
                who = unit.name if unit else f"That {self.names.words.unit}"
                raise _Reworded(str(fault), f"{who} is no longer on {side}.") from None
        assert unit
        if field.name != "absent":
            self.named.add(unit.id)
        return unit.id


def _wanted(field: Field) -> str:
    asked = {"number": "Enter a number.", "text": "Fill this in.", "own": "Choose who.", "enemy": "Choose an enemy."}
    return asked.get(field.kind, "Choose one.")


def _name(typed: object) -> str:
    """There is room for `Warband:Unit`."""
    name = single(typed)
    return clean_text(name, "A name", 2 * LONGEST_NAME + 1 if ":" in name else LONGEST_NAME)


def _pairs(typed: object) -> Iterator[tuple[object, object, object, object]]:
    """Names with what is said of each, from a mapping or a list of names and mappings. Each comes after its place."""
    if isinstance(typed, Mapping):
        yield from ((typed, key, key, value) for key, value in typed.items())
    elif isinstance(typed, list):
        for place, part in enumerate(typed):
            if isinstance(part, Mapping):
                yield from _pairs(part)
            elif part is not None:
                yield typed, place, part, None
    elif typed is not None:
        yield None, typed, typed, None
