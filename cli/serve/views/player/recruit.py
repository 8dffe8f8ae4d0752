"""A recruit, put together by tapping. The picks so far are in the address, so nothing is written until the end."""

from urllib.parse import urlencode

from flask import abort, request

from cli.serve.forms import text
from cli.serve.handlers import to_play
from cli.serve.request import Request
from cli.serve.routing import page
from ledger import Outcome
from ledger.decide.offers import Draft
from ledger.log import Entry
from projections.news import raised_by


def address(draft: Draft) -> str:
    query = urlencode([("pick", f"{name}:{value}") for name, value in draft.taken])
    return f"/warbands/{draft.warband.id}/recruit?{query}"


def _draft(req: Request, warband: str) -> Draft:
    taken = [picked.partition(":")[::2] for picked in request.args.getlist("pick")]
    side = req.warband(warband)
    return req.allowed.market(side).draft(taken) or abort(404, f"{side.name} have no lists to pick from.")


def _recruit(req: Request, warband: str) -> Outcome:
    return req.do(_draft(req, warband).command(text("name")), if_unchanged=True)


def _typed(req: Request, warband: str) -> str:
    return address(_draft(req, warband).plus(text("pick"), text("typed")))


def _onward(req: Request, entry: Entry) -> str:
    if any(map(req.state.open_task, raised_by(entry))):
        return to_play(req, entry)
    return f"{request.path.removesuffix('recruit')}trade?done={entry.number}"


@page("/warbands/<warband>/recruit", "player", {"recruit": _recruit, "typed": _typed}, _onward)
def recruit(req: Request, warband: str) -> str:
    return req.render("recruit.html", draft=_draft(req, warband))
