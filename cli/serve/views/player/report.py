"""Reporting a battle: who fought, the muster where a game has one, and the report."""

from flask import request

from cli.serve.forms import text, words
from cli.serve.report_form import ReportForm, chosen_sides
from cli.serve.request import Request, Stale
from cli.serve.routing import page
from ledger import Outcome
from ledger import commands as c
from ledger.log import Entry
from ledger.state import Warband


def _sides(req: Request) -> list[Warband]:
    sides = chosen_sides(req)
    req.about = [side.id for side in sides]
    req.rights.permit_sides(req.about)
    return sides


def _form(req: Request, sides: list[Warband]) -> ReportForm:
    return ReportForm(req.allowed.lineup(sides, "forfeit" in request.args))


def _report(req: Request) -> Outcome | None:
    sides = _sides(req)
    if text("more") or text("less"):
        return None
    req.rights.permit_sides(req.about, recording=True)
    if any(entry.command == "battle" for entry in req.missed()):
        raise Stale(f"Another {req.state.rulebook.words.battle} of these sides was reported while you filled this in")
    data = req.names.exact_report(_form(req, sides).data())
    reporter = next((side.id for side in sides if req.rights.plays(side.id)), "")
    return req.campaign.battle(data, reported_by=reporter, force=req.force, key=req.key)


def _muster(req: Request) -> Outcome:
    return req.do(c.Muster(tuple(side.id for side in _sides(req)), words("absent")))


def _onward(req: Request, entry: Entry) -> str:
    sides = [id for id in request.args.getlist("side") if id in req.state.warbands and req.rights.acts_for(id)]
    if not sides or "forfeit" in request.args or len(request.args.getlist("side")) < 2:
        return f"/?done={entry.number}"
    return f"/warbands/{sides[0]}/play?done={entry.number}"


@page("/report", "player", {"report": _report, "muster": _muster}, _onward)
def report(req: Request) -> str:
    state, sides = req.state, _sides(req)
    if len(sides) < 2 and not (sides and req.organiser and "forfeit" in request.args):
        req.about = []
        active = [warband for warband in state.warbands.values() if warband.status == "active"]
        return req.render("sides.html", chosen=sides, active=active)
    form = _form(req, sides)
    if form.lineup.to_muster and not ("played" in request.args or "report" in request.form):
        return req.render("muster.html", form=form)
    return req.render("report.html", form=form, data=form.data())
