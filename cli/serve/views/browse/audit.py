"""The trail of a number or the story of an act, and disputes over either."""

from flask import request

from cli.serve.forms import text
from cli.serve.handlers import HANDLERS
from cli.serve.request import Request
from cli.serve.routing import page
from cli.serve.views.browse.as_of import chosen_time, render_as_of
from ledger import Outcome
from ledger import commands as c
from ledger.log import linked, resolve, touched_by_ref, widened
from projections import results
from projections.act_history import act_history, roll_of
from projections.trails import trail_told


def _dispute(req: Request) -> Outcome:
    return req.do(c.Dispute(request.args.get("ref", ""), text("reason")))


def _uphold(req: Request) -> Outcome:
    return req.do(c.Uphold(request.args.get("ref", ""), text("reason")))


@page("/audit", handlers=HANDLERS | {"dispute": _dispute, "uphold": _uphold}, long_read=True)
def audit(req: Request) -> str:
    timeline, then = req.timeline, chosen_time(req)
    ref = resolve(then, linked(req.state, request.args.get("ref", "")))
    exact, step = linked(req.state, ref.id), widened(timeline, ref)
    req.about = sorted(touched_by_ref(timeline, ref.id))
    context = {"ref": ref, "arguments": [each for each in req.arguments if each.within(ref.id) or each.within(step.id)]}
    if ref.kind == "value":
        found = req.copy.remember((ref, *req.week.items()), lambda: trail_told(req.voice(then), exact))
        return render_as_of(req, then, "trail.html", trail=found, **context)
    battle = req.state.battles.get(ref.id)
    return req.render(
        "act_history.html",
        history=req.copy.remember(ref, lambda: act_history(req.narrator, exact)),
        step=step,
        roll=roll_of(timeline, ref),
        battle=battle and results.battle_views(req.narrator, [battle])[0],
        **context,
    )
