"""Reporting a battle: who fought, the muster where a game has one, and the report."""

from flask import request

from cli.serve.report_form import ReportForm
from cli.serve.request import Request, Stale, text, words
from cli.serve.routing import page
from ledger import Outcome
from ledger import commands as c
from ledger.decide.rights import Forbidden
from ledger.log.entries import Entry
from ledger.state import Warband


def chosen_sides(req: Request) -> list[Warband]:
    return [req.warband(id) for id in dict.fromkeys(request.args.getlist("side"))]


def _sides(req: Request) -> list[Warband]:
    sides = chosen_sides(req)
    req.about = [side.id for side in sides]
    if sides and not any(map(req.acts_for, req.about)):
        raise Forbidden("You can report only what you played in yourself.")
    return sides


def _report(req: Request) -> Outcome | None:
    sides = _sides(req)
    if text("more") or text("less"):
        return None
    if len(sides) < 2 and not req.organiser:
        raise Forbidden("A bye is the organiser's to enter.")
    if any(entry.command == "battle" for entry in req.missed()):
        raise Stale(f"Another {req.state.rulebook.words.battle} of these sides was reported while you filled this in")
    data = req.names.exact_report(ReportForm(req.state, req.game, sides).data())
    reporter = next((side.id for side in sides if req.plays(side.id)), "")
    return req.campaign.battle(data, reported_by=reporter, force=req.force, key=req.key)


def _muster(req: Request) -> Outcome:
    return req.do(c.Muster(tuple(side.id for side in _sides(req)), words("absent")))


def _onward(req: Request, entry: Entry) -> str:
    sides = [id for id in request.args.getlist("side") if id in req.state.warbands and req.acts_for(id)]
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
    form = ReportForm(state, req.game, sides)
    mustered = any(not b.report and set(b.warbands) == set(req.about) for b in state.battles.values())
    if req.game.musters and not (mustered or form.forfeit or "played" in request.args or "report" in request.form):
        return req.render("muster.html", form=form)
    return req.render("report.html", form=form, data=form.data())
