"""A new warband, by name or from a file."""

from flask import request
from msgspec.structs import replace

from cli.serve.pages import page
from cli.serve.visit import Visit, numbers, text
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.entries import Entry
from ledger.intake.rosters import read_rosters
from ledger.text import folded, printable


def _player(visit: Visit) -> str:
    return text("player") or ("" if visit.organiser else visit.actor)


def _found(visit: Visit) -> Outcome:
    return visit.do(c.Found(text("name"), _player(visit), text("faction"), numbers("set.")))


def _import(visit: Visit) -> Outcome:
    file = request.files.get("file")
    if not file or not file.filename:
        raise Refusal("Choose a file first.")
    name = printable(file.filename)[:200]
    joins, warnings = read_rosters(file.read(), name, visit.state, overruled=bool(visit.force))
    joins = [replace(join, player=join.player or _player(visit)) for join in joins]
    for join in joins:
        if not visit.organiser and folded(join.player) != folded(visit.actor):
            raise Refusal(
                f"{name} says that {join.player} plays {join.name}, and you are {visit.actor}. "
                "Import only your own rows, or give the file to the organiser."
            )
    outcome = visit.do(*joins)
    return outcome._replace(warnings=[*warnings, *outcome.warnings])


def _onward(visit: Visit, entry: Entry) -> str:
    warband, first = entry.acts[0].events[0].subject, entry.acts[0].input
    if warband not in visit.state.warbands:
        return f"/?done={entry.number}"
    return f"/warbands/{warband}{'/trade' * isinstance(first, c.Found)}?done={entry.number}"


@page("/found", "player", {"found": _found, "import": _import}, _onward)
def found(visit: Visit) -> str:
    return visit.render("found.html")
