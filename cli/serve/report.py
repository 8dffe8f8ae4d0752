"""Reporting a battle: who fought, the muster where a game has one, and the report."""

from flask import request

from cli.serve.access import Forbidden
from cli.serve.pages import page
from cli.serve.report_form import ReportForm
from cli.serve.visit import Stale, Visit, text, words
from ledger import Outcome
from ledger import commands as c
from ledger.entries import Entry
from ledger.state import Warband


def chosen_sides(visit: Visit) -> list[Warband]:
    return [visit.warband(id) for id in dict.fromkeys(request.args.getlist("side"))]


def _sides(visit: Visit) -> list[Warband]:
    sides = chosen_sides(visit)
    visit.about = [side.id for side in sides]
    if sides and not any(map(visit.acts_for, visit.about)):
        raise Forbidden("You can report only what you played in yourself.")
    return sides


def _report(visit: Visit) -> Outcome | None:
    sides = _sides(visit)
    if text("more") or text("less"):
        return None
    if len(sides) < 2 and not visit.organiser:
        raise Forbidden("A bye is the organiser's to enter.")
    if any(entry.command == "battle" for entry in visit.missed()):
        raise Stale(f"Another {visit.state.rulebook.words.battle} of these sides was reported while you filled this in")
    data = visit.names.exact_report(ReportForm(visit.state, visit.game, sides).data())
    reporter = next((side.id for side in sides if visit.plays(side.id)), "")
    return visit.campaign.battle(data, reported_by=reporter, force=visit.force, key=visit.key)


def _muster(visit: Visit) -> Outcome:
    return visit.do(c.Muster(tuple(side.id for side in _sides(visit)), words("absent")))


def _onward(visit: Visit, entry: Entry) -> str:
    sides = [id for id in request.args.getlist("side") if id in visit.state.warbands and visit.acts_for(id)]
    if not sides or "forfeit" in request.args or len(request.args.getlist("side")) < 2:
        return f"/?done={entry.number}"
    return f"/warbands/{sides[0]}/play?done={entry.number}"


@page("/report", "player", {"report": _report, "muster": _muster}, _onward)
def report(visit: Visit) -> str:
    state, sides = visit.state, _sides(visit)
    if len(sides) < 2 and not (sides and visit.organiser and "forfeit" in request.args):
        visit.about = []
        active = [warband for warband in state.warbands.values() if warband.status == "active"]
        return visit.render("sides.html", chosen=sides, active=active)
    form = ReportForm(state, visit.game, sides)
    mustered = any(not b.report and set(b.warbands) == set(visit.about) for b in state.battles.values())
    if visit.game.musters and not (mustered or form.forfeit or "played" in request.args or "report" in request.form):
        return visit.render("muster.html", form=form)
    return visit.render("report.html", form=form, data=form.data())
