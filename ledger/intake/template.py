"""A battle report to fill in, or a recorded one to edit, made from the keys that the game declares."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.decide.lineup import ABSENT, HEADING, Lineup
from ledger.errors import Refusal
from ledger.events import Report
from ledger.facts import Field
from ledger.game import Game
from ledger.intake.documents import quoted
from ledger.intake.recorded import as_given
from ledger.rules.wording import call
from ledger.state import State, Unit, Warband
from ledger.words.text import joined, listing

_COMMENTS_AT = 26
_HINTS = {"date": "as 2026-03-14", "scenario": "", "notes": ""}


def report_template(state: State, game: Game, warbands: list[Warband]) -> str:
    """Every key is there and empty, so the report is accepted once the needed ones are filled."""
    if len({warband.id for warband in warbands}) != len(warbands) or len(warbands) < 2:
        raise Refusal("A report needs two or more different sides.")
    heading = Lineup(state, game, warbands).presumed()
    return _Template(state, game).text(heading | {"sides": {warband.id: {} for warband in warbands}})


def recorded_template(report: Report, state: State, game: Game) -> str:
    """`state` is the campaign going into the battle."""
    return _Template(state, game).text(as_given(report, state, game))


class _Template:
    def __init__(self, state: State, game: Game) -> None:
        self.state, self.game = state, game

    def text(self, given: dict[str, Any]) -> str:
        game, forfeit = self.game, given.get("forfeit")
        warbands = [self.state.warbands[id] for id in given["sides"]]
        muster = self.state.muster_between(warbands)
        lines = ["# A key may stay empty unless it says “needed”. To use a #line, take its # away."]
        lines += self.keys([field for field in HEADING if field.name != "forfeit" or forfeit], "", [], given)
        if game.names_winner or forfeit:
            winner = quoted(self.state.name_of(given["winner"])) if "winner" in given else ""
            choices = listing([*(quoted(side.name) for side in warbands), "draw"], "or")
            lines.append(_line(f"winner: {winner}".strip(), f"needed: {choices}"))
        if game.names_winner and len(warbands) > 2:
            teams = (", ".join(quoted(self.state.name_of(id)) for id in team) for team in given.get("teams", ()))
            listed = ", ".join(f"[{team}]" for team in teams)
            lines.append(_line(f"teams: [{listed}]" if listed else "teams:", "any allies, as [[A, B], [C, D]]"))
        lines += [*self.keys(game.battle_fields(self.state.rulebook), "", [], given), "sides:"]
        for warband in warbands:
            lines.append(f"  {quoted(warband.name)}:")
            lines += [] if forfeit else self.side(warband, warband.fieldable(muster), given["sides"][warband.id])
        return "\n".join(lines) + "\n"

    def side(self, warband: Warband, ready: list[Unit], given: dict[str, Any]) -> Iterator[str]:
        present = [quoted(unit.name) for unit in ready if unit.id not in given.get(ABSENT.name, ())]
        yield f"    # Taking part: {', '.join(present) or 'nobody'}"
        if others := [unit.name for unit in warband.units if unit not in ready]:
            yield f"    # Sitting out: {', '.join(others)}"
        yield from self.keys((*self.game.side_fields(self.state.rulebook), ABSENT), "    ", ready, given)

    def keys(self, fields: Sequence[Field], indent: str, own: list[Unit], given: dict[str, Any]) -> Iterator[str]:
        for field in fields:
            label, value = field.about.label, given.get(field.name)
            said = "" if label.lower() == field.name.replace("_", " ") else label
            below = field.kind in ("record", "map") or (field.kind == "list" and field.parts[0].kind == "record")
            beside = "" if below or value in (None, "", []) else f" {self.value(field, value)}"
            yield _line(f"{indent}{field.name}:{beside}", _comment(field, said))
            if below:
                yield from self.below(field, f"{indent}  ", own, value)

    def below(self, field: Field, indent: str, own: list[Unit], value: Any) -> Iterator[str]:
        part, value = field.parts[0], value or {}
        if field.kind == "record":
            yield from self.keys(field.parts, indent, own, value)
        elif field.kind == "map":
            yield from (f"{indent}{self.unit(id)}: {self.value(part, said)}".rstrip() for id, said in value.items())
            yield from (f"{indent}#{quoted(unit.name)}:" for unit in Lineup.fitting(field, own) if unit.id not in value)
        else:
            yield from (f"{indent}- {self.value(part, row)}" for row in value)
            yield f"{indent}#- {{{', '.join(f'{key.name}: ' for key in part.parts)}}}"
            for key in part.parts:
                yield f"{indent}#     {key.name}: {joined(_comment(key), _choices(key, own), between=': ')}"

    def value(self, field: Field, value: Any) -> str:
        """On one line."""
        if value is None:
            return ""
        match field.kind:
            case "enemy" if isinstance(value, list):
                return f"[{', '.join(self.value(field, each) or '~' for each in value)}]"
            case "own" | "enemy":
                return self.unit(value)
            case "number" | "flag":
                return str(value).lower()
            case "list":
                return f"[{', '.join(self.value(field.parts[0], each) for each in value)}]"
            case "map":
                pairs = (f"{self.unit(id)}: {self.value(field.parts[0], said)}" for id, said in value.items())
                return f"{{{', '.join(pairs)}}}"
            case "record":
                keys = (f"{key.name}: {self.value(key, value[key.name])}" for key in field.parts if key.name in value)
                return f"{{{', '.join(keys)}}}"
        return quoted(value)

    def unit(self, id: str) -> str:
        """Or the name of a type that was hired."""
        return quoted(call(self.state, self.state.units[id]) if id in self.state.units else id)


def _comment(field: Field, label: str = "") -> str:
    return joined("needed" if field.required else "", label, _hint(field), between="; ")


def _choices(field: Field, own: list[Unit]) -> str:
    """Where a row's key cannot name just anybody or anything."""
    if field.kind == "gear":
        carried = ((unit.name, Lineup.gear(field, [unit])) for unit in own)
        return ", ".join(f"{listing(items, 'or')} for {name}" for name, items in carried if items) or "none is carried"
    if field.about.who or field.carries:
        return listing((unit.name for unit in Lineup.fitting(field, own)), "or") or "nobody"
    return ""


def _hint(field: Field) -> str:
    match field.kind:
        case "map":
            part = field.parts[0]
            several = "; for several of a group, as [A, ~]" * field.about.by_model
            return f"after each name, {_hint(part)}{'' if part.required else ', or nothing'}{several}"
        case "list":
            part = field.parts[0]
            names = listing(part.options, "or") if part.options else "names"
            return "a line for each" if part.kind == "record" else f"{names}, as [A, B]"
        case "choice":
            return listing(field.options, "or")
    kinds = {
        "number": "a number",
        "flag": "true or false",
        "record": "",
        "own": "a name from this side",
        "enemy": "an enemy's name",
        "gear": "an item's name",
    }
    return _HINTS.get(field.name, kinds.get(field.kind, "text"))


def _line(text: str, comment: str) -> str:
    return f"{text:<{_COMMENTS_AT}} # {comment}" if comment else text
