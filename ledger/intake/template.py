"""A battle report to fill in, made from the keys that the game declares."""

from collections.abc import Iterator, Sequence

from ledger.errors import Refusal
from ledger.facts import Field, fields_of
from ledger.game import Game
from ledger.intake.documents import quoted
from ledger.intake.reports import ABSENT, HEADING
from ledger.state import State, Warband
from ledger.text import listing

_COMMENTS_AT = 26
_HINTS = {"date": "as 2026-03-14", "scenario": "", "notes": ""}


def report_template(state: State, game: Game, warbands: list[Warband]) -> str:
    """Every key is there and empty, so the report is accepted once the needed ones are filled."""
    if len({warband.id for warband in warbands}) != len(warbands) or len(warbands) < 2:
        raise Refusal("A report needs two or more different sides.")
    words = state.rulebook.words
    lines = [
        f"# A {state.rulebook.title} {words.battle}. Fill it in, then record it with: warledger battle FILE",
        "# A key may stay empty unless it says “needed”. To use a #line, take its # away.",
        *_keys([field for field in HEADING if field.name != "forfeit"], "", []),
    ]
    if game.names_winner:
        lines.append(_line("winner:", f"needed: {listing([*(quoted(side.name) for side in warbands), 'draw'], 'or')}"))
    lines += [*_keys(fields_of(game.battle_facts), "", []), "sides:"]
    withdrawn = {id for battle in state.battles.values() if not battle.report for id in battle.withdrawn}
    for warband in warbands:
        ready = [unit for unit in warband.units if unit.status == "ready" and unit.id not in withdrawn]
        names = [quoted(unit.name) for unit in ready]
        lines += [f"  {quoted(warband.name)}:", f"    # Taking part: {', '.join(names) or 'nobody'}"]
        if others := [unit.name for unit in warband.units if unit not in ready]:
            lines.append(f"    # Sitting out: {', '.join(others)}")
        lines += _keys((*fields_of(game.side_facts), ABSENT), "    ", names)
    return "\n".join(lines) + "\n"


def _keys(fields: Sequence[Field], indent: str, own: list[str]) -> Iterator[str]:
    for field in fields:
        label = field.about.label
        said = ["needed" * field.required, label * (label.lower() != field.name.replace("_", " ")), _hint(field)]
        yield _line(f"{indent}{field.name}:", "; ".join(filter(None, said)))
        inner = f"{indent}  "
        if field.kind == "record":
            yield from _keys(field.parts, inner, own)
        elif field.kind == "map":
            yield from (f"{inner}#{name}:" for name in own)
        elif field.kind == "list" and field.parts[0].kind == "record":
            parts = field.parts[0].parts
            yield f"{inner}#- {{{', '.join(f'{part.name}: ' for part in parts)}}}"
            yield from (f"{inner}#     {part.name}: {'needed; ' * part.required}{_hint(part)}" for part in parts)


def _hint(field: Field) -> str:
    match field.kind:
        case "map":
            part = field.parts[0]
            return f"after each name, {_hint(part)}{'' if part.required else ', or nothing'}"
        case "list":
            part = field.parts[0]
            return "a line for each" if part.kind == "record" else "names, as [A, B]"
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
