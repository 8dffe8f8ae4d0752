"""Reporting a battle: who fought, the muster where a game has one, and the report.

Both players may have the same page open. So its address keeps `since`, the number of these sides' latest battle when
it was opened, and once they have a later one, the page tells of that one however it is reloaded or sent.
"""

from flask import redirect, request
from flask.typing import ResponseReturnValue

from cli.serve.forms import text, words
from cli.serve.handlers import HANDLERS
from cli.serve.report_form import ReportForm, chosen_sides
from cli.serve.request import Request, Stale
from cli.serve.routing import Handler, here, page
from ledger import Outcome
from ledger import commands as c
from ledger.decide.offers import Lineup
from ledger.errors import Forbidden
from ledger.log import Entry
from ledger.state import Battle


def _lineup(req: Request) -> Lineup:
    sides = chosen_sides(req)
    req.about = [side.id for side in sides]
    req.rights.permit_sides(req.about, recording="forfeit" in request.args and bool(sides))
    return req.allowed.lineup(sides, "forfeit" in request.args, request.args.get("round", type=int))


def _entry_of(req: Request, battle: Battle) -> Entry:
    """The one that reported it, or that called its muster while there is no report."""
    acts = (act for act in reversed(req.timeline.acts) if isinstance(act.input, c.Fight | c.Muster))
    return req.timeline.entry(next(act.first_entry for act in acts if act.origin == battle.id))


def _reported(req: Request, lineup: Lineup) -> Battle | None:
    """The battle that this page is probably for, if it has its report already."""
    if not (meetings := lineup.meetings()):
        return None
    battle = meetings[max(meetings)]
    if (since := request.args.get("since", type=int)) is not None:
        return battle if max(meetings) > since else None
    # The link that led here may itself be older than a report which this person has not seen.
    unseen = not lineup.table and any(req.rights.acts_for(id) and id not in battle.confirmed for id in battle.warbands)
    return battle if unseen and lineup.is_latest(battle) and _entry_of(req, battle).actor != req.actor else None


def _unreported(req: Request) -> Lineup:
    lineup = _lineup(req)
    req.rights.permit_sides(req.about, recording=True)
    if battle := _reported(req, lineup):
        raise Stale(f"{_entry_of(req, battle).actor} has already reported this {req.state.rulebook.words.battle}")
    return lineup


def _report(req: Request) -> Outcome | None:
    lineup = _unreported(req)
    if text("more") or text("less"):
        return None
    data = req.names.exact_report(ReportForm(lineup).data())
    reporter = next((side.id for side in lineup.sides if req.rights.plays(side.id)), "")
    return req.campaign.battle(data, reported_by=reporter, force=req.force, key=req.key)


def _muster(req: Request) -> Outcome:
    if called := _unreported(req).muster:
        raise Stale(f"{_entry_of(req, called).actor} has already called this muster")
    return req.do(c.Muster(tuple(req.about), words("absent")))


def _onward(req: Request, entry: Entry) -> str:
    sides = [id for id in request.args.getlist("side") if id in req.state.warbands and req.rights.acts_for(id)]
    if not sides or "forfeit" in request.args or len(request.args.getlist("side")) < 2:
        return f"/?done={entry.number}"
    return f"/warbands/{sides[0]}/play?done={entry.number}"


def _choose_sides(req: Request, objection: str = "") -> str:
    chosen, req.about = [] if objection else chosen_sides(req), []
    active = [warband for warband in req.state.warbands.values() if warband.status == "active"]
    held_up = {side.id: req.allowed.lineup([*{*chosen, side}]).obstacles(side) for side in active}
    return req.render("sides.html", chosen=chosen, active=active, held_up=held_up, objection=objection)


def _done_already(req: Request, template: str, battle: Battle, **context: str) -> str:
    own = [req.allowed.to_do(req.warband(id)) for id in battle.warbands if req.rights.acts_for(id)]
    return req.render(template, battle=battle, entry=_entry_of(req, battle), own=own, **context)


_HANDLERS: dict[str, Handler] = {
    "report": _report,
    "muster": _muster,
    "again": lambda req: None,
    "confirm": HANDLERS["confirm"],
}


@page("/report", "player", _HANDLERS, _onward)
def report(req: Request) -> ResponseReturnValue:
    if request.method == "GET":  # a form that was sent keeps what was entered
        req.allowed.must_be_open()
    try:
        lineup = _lineup(req)
    except Forbidden as forbidden:
        return _choose_sides(req, str(forbidden)), 403
    if len(lineup.sides) < (1 if "forfeit" in request.args else 2):
        return _choose_sides(req)
    form, filled_in = ReportForm(lineup), "report" in request.form
    to_muster = lineup.to_muster and not (filled_in or "played" in request.args)
    anew = here(since=str(max(lineup.meetings(), default=0)), muster=int(to_muster))
    if battle := _reported(req, lineup):
        return _done_already(req, "reported.html", battle, anew=anew)
    if request.method == "GET" and request.args.get("since", type=int) is None:
        return redirect(anew, 303)
    if to_muster:
        return req.render("muster.html", form=form)
    if lineup.muster and not filled_in and ("muster" in request.args or text("do") == "muster"):
        return _done_already(req, "muster_called.html", lineup.muster)
    return req.render("report.html", form=form, data=form.data())
