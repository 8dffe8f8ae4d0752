"""Drawing a round: who is here, the tables to look over and change, and publishing them.

Until it is published the whole draw is in the page's address.
"""

from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from cli.serve.forms import words
from cli.serve.request import Request, digest_of, must_be_as_shown
from cli.serve.routing import back_to, page
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.state import Warband
from projections.schedule import TableView, proposed


def _active(req: Request) -> list[Warband]:
    return [warband for warband in req.state.warbands.values() if warband.status == "active"]


def _ticked(req: Request) -> list[str]:
    """As it was sent. To begin with, those who have a seat tonight if that is being changed, and else all."""
    if "by" in request.args:
        return request.args.getlist("here")
    seated = [id for table in req.allowed.tonight for id in table.sides]
    return seated if "again" in request.args else list(req.state.warbands)


def _asked(req: Request) -> c.Pair:
    args = request.args
    typed = (line for lines in args.getlist("scenario") for line in lines.splitlines())
    return c.Pair(
        absent=tuple(warband.id for warband in _active(req) if warband.id not in args.getlist("here")),
        table=tuple(args.getlist("table")),
        by="standings" if args.get("by") == "standings" else "rotation",
        odd="three" if args.get("odd") == "three" else "bye",
        scenario=tuple(filter(str.strip, typed)),
        again="again" in args,
    )


def _changed(draw: c.Pair, tables: list[TableView]) -> list[str]:
    """The tables that are fixed once those who were ticked have swapped seats, or been seated together."""
    ticked = list(dict.fromkeys(request.args.getlist("tick")))
    if request.args["change"] == "seat":
        if len(ticked) < 2:
            raise Refusal("Tick two or more to seat together.")
        return [",".join(ticked), *(table for table in draw.table if set(table.split(",")).isdisjoint(ticked))]
    if len(ticked) != 2:
        raise Refusal("Tick exactly two to swap.")
    other = dict(zip(ticked, reversed(ticked), strict=True))
    return [",".join(other.get(id, id) for id in table.ids) for table in tables if table.to_play]


def _publish(req: Request) -> Outcome:
    """The tables are those that were shown, whatever a result has done to the standings since."""
    command = replace(_asked(req), table=words("table"))
    drawn = req.allowed.draw(command)
    must_be_as_shown("The draw", (drawn.round, drawn.drawn))
    return req.do(command)


@page("/desk/draw", "organiser", {"publish": _publish}, back_to("/desk"), long_read=True)
def draw(req: Request) -> ResponseReturnValue:
    req.allowed.must_be_open()
    settings = [(name, value) for name, value in request.args.items(multi=True) if name not in ("tick", "change")]
    attendance = [(name, value) for name, value in settings if name not in ("table", "step")]
    drawn, tables = None, []
    try:
        drawn = req.allowed.draw(_asked(req)) if "step" in request.args else None
        tables = list(proposed(req.narrator, drawn)) if drawn else []
        if drawn and "change" in request.args and not req.refusal:
            fixed = [("table", table) for table in _changed(drawn, [table for table, _ in tables])]
            return redirect(f"{request.path}?{urlencode([*attendance, *fixed, ('step', 'tables')])}", 303)
    except Refusal as refusal:
        req.refusal = req.refusal or refusal
    if not drawn:
        return req.render("attendance.html", active=_active(req), ticked=_ticked(req), still=True)
    return req.render(
        "draw.html",
        draw=drawn,
        tables=tables,
        shown=digest_of((drawn.round, drawn.drawn)),
        settings=settings,
        back=f"{request.path}?{urlencode(attendance)}",
        still=True,
    )
