"""A new warband, by name or from a file."""

from flask import request
from msgspec.structs import replace

from cli.serve.forms import files, numbers, text
from cli.serve.request import Request
from cli.serve.routing import Handler, page
from cli.serve.state import Upload
from cli.serve.views import sheets
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.intake.documents import within_limit
from ledger.intake.readers import Columns, Rosters, read_rosters
from ledger.log import Entry
from ledger.words.text import printable


def _player(req: Request, typed: str) -> str:
    return typed.strip() or ("" if req.organiser else req.actor)


def _found(req: Request) -> Outcome:
    faction = text("faction") or text("label")
    return req.do(c.Found(text("name"), _player(req, text("player")), faction, numbers("set.")))


def _chosen() -> tuple[str, bytes]:
    file = files("file")[0]
    name = printable(str(file.filename))[:200]
    return name, within_limit(file.read(), name)


def _read(req: Request, name: str, data: bytes, columns: Columns) -> Rosters:
    said = request.form if request.files else request.args
    if overruled := bool(said.get("overrule", "").strip()):
        req.rights.permit_overruling()
    warband, new = said.get("warband", ""), "new" in said
    rosters = read_rosters(
        data, name, req.state, req.campaign.game, warband=warband, new=new, columns=columns, overruled=overruled
    )
    joins = [replace(join, player=join.player or _player(req, said.get("player", ""))) for join in rosters.joins]
    for join in joins:
        if not req.rights.owns(join):
            raise Refusal(
                f"{name} says that {join.player} plays {join.name}, and you are {req.actor}. "
                "Import only your own rows, or give the file to the organiser."
            )
    return rosters._replace(joins=joins)


def _import(req: Request) -> Outcome | str:
    """The file that was shown. A program may send one along instead, which is imported at once."""
    if "file" in request.args and (address := sheets.changed()):
        return address
    name, data = sheets.kept(req)[1:] if "file" in request.args else _chosen()
    rosters = _read(req, name, data, sheets.columns())
    outcome = req.do(*rosters.joins)
    req.server.uploads.pop(req.actor, None)
    req.server.summaries[outcome.entry.number] = rosters.summary
    return outcome._replace(warnings=[*dict.fromkeys((*rosters.warnings, *outcome.warnings))])


def _reading(req: Request, upload: Upload, columns: Columns) -> dict[str, object]:
    rosters = _read(req, upload.name, upload.data, columns)
    return {"summary": rosters.summary, "warnings": rosters.warnings, "single": len(rosters.joins) == 1}


def _onward(req: Request, entry: Entry) -> str:
    warband, first = entry.acts[0].events[0].subject, entry.acts[0].input
    if warband not in req.state.warbands:
        return f"/?done={entry.number}"
    if sum(isinstance(act.input, c.Join) for act in entry.acts) > 1:
        return f"/warbands?done={entry.number}"
    if req.state.warbands[warband].tasks:
        return f"/warbands/{warband}/play?done={entry.number}"
    empty = isinstance(first, c.Found)
    return f"/warbands/{warband}{'/trade' if empty else ''}?done={entry.number}"


_HANDLERS: dict[str, Handler] = {
    "found": _found,
    "read": lambda req: sheets.keep(req, *_chosen()),
    "again": sheets.again,
    "import": _import,
}


@page("/found", "player", _HANDLERS, _onward)
def found(req: Request) -> str:
    return sheets.show(req, "import", _reading) if sheets.waiting(req) else req.render("found.html")
