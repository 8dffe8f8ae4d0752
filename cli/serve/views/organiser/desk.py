"""The organiser's first page."""

from flask import g, request

from cli.serve.forms import text
from cli.serve.handlers import HANDLERS
from cli.serve.request import Request, Stale
from cli.serve.routing import page
from cli.serve.views.organiser.checklist import checklist
from ledger import Outcome
from projections import results
from projections.audit_flags import audit_flags
from projections.schedule import table_views
from projections.tonight import tonight


def _undo(req: Request) -> Outcome:
    if req.missed():
        raise Stale
    if text("do") == "redo":
        return req.campaign.redo(key=req.key)
    return req.campaign.undo(force=True, key=req.key)


@page("/desk", "organiser", HANDLERS | {"undo": _undo, "redo": _undo}, long_read=True)
def desk(req: Request) -> str:
    timeline, allowed = req.timeline, req.allowed
    active = [warband for warband in req.state.warbands.values() if warband.status == "active" or warband.tasks]
    byes = [table for table in allowed.tonight if not (table.sides[1:] or table.battle)]
    looked = None
    if "look" in request.args:
        looked = req.copy.remember("flags", lambda: audit_flags(timeline, req.campaign.remarks(), req.voice))
    return req.render(
        "desk.html",
        drawn=table_views(req.narrator, [*allowed.open_tables, *byes]),
        tables=results.battle_views(req.narrator, tonight(timeline)),
        verdict=results.verdict(req.state),
        owing=[(allowed.to_do(warband), req.campaign.questions(req.names.exact(warband.id))) for warband in active],
        stuck=req.campaign.stuck(),
        arguments=[each for each in req.arguments if each.open],
        flags=looked,
        checklist=checklist(req) if g.start else [],
    )
