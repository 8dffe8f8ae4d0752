"""The trail of a number or the story of an act, and disputes over either."""

from flask import request

from cli.serve.forms import text
from cli.serve.handlers import HANDLERS
from cli.serve.request import Request
from cli.serve.routing import page
from cli.serve.views.browse.as_of import chosen_time, render_as_of
from ledger import Outcome
from ledger import commands as c
from ledger.log import Ref, linked, open_disputes, resolve, widened
from ledger.state import State
from projections import results
from projections.act_history import act_history, belongs_to, roll_of
from projections.trails import trail


def _dispute(req: Request) -> Outcome:
    return req.do(c.Dispute(request.args.get("ref", ""), text("reason")))


def _uphold(req: Request) -> Outcome:
    return req.do(c.Uphold(request.args.get("ref", ""), text("reason")))


def _concerned(state: State, ref: Ref) -> list[str]:
    first = ref.origin
    if first in state.holders:
        return [state.warband_of(state.holders[first]).id]
    return list(state.battles[first].warbands) if first in state.battles else []


@page("/audit", handlers=HANDLERS | {"dispute": _dispute, "uphold": _uphold}, long_read=True)
def audit(req: Request) -> str:
    typed, as_of = request.args.get("ref", ""), chosen_time(req)
    ref = resolve(as_of.timeline, linked(req.state, typed))
    exact = linked(req.state, ref.id)
    disputed = ref.id in req.copy.remember("disputes", lambda: open_disputes(req.timeline))
    req.about = _concerned(req.state, ref)
    if ref.kind == "value":
        found = req.copy.remember((ref, *as_of.query.items()), lambda: trail(as_of.timeline, exact))
        return render_as_of(req, as_of, "trail.html", ref=ref, trail=found, disputed=disputed)
    timeline = req.timeline
    acts = [act for act in timeline.acts if belongs_to(ref, act)]
    views = results.battles(timeline) if ref.kind == "battle" else []
    return req.render(
        "act_history.html",
        ref=ref,
        history=req.copy.remember(ref, lambda: act_history(timeline, exact)),
        disputed=disputed,
        live=bool(acts),
        asked=any(isinstance(act.input, c.Answer) and act.input.value for act in acts[:1]),
        step=widened(timeline, ref),
        roll=roll_of(timeline, ref),
        battle=next((view for view in views if view.id == ref.id), None),
    )
