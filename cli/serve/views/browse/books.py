"""Standings, rosters and battles."""

from functools import partial
from typing import Any

from flask import request

from cli.serve.handlers import HANDLERS
from cli.serve.request import Request
from cli.serve.routing import page
from cli.serve.views.browse.as_of import chosen_time, render_as_of
from ledger.rulebook import SCORE
from projections import results
from projections.charts import value_charts
from projections.roster import gear_text, rosters

PAGE_OF_BATTLES = 40


@page("/standings", long_read=True)
def standings(req: Request) -> str:
    as_of = chosen_time(req)
    state = as_of.timeline.state
    course = None if as_of.query else req.copy.course
    charts = partial(value_charts, as_of.timeline, [state.rulebook.headline, SCORE.name], course)
    drawn = req.copy.remember(("charts", *as_of.query.items()), charts) if state.battles else []
    rows = results.standings(as_of.timeline)
    shown, order = results.columns(state), results.ordering(state)
    return render_as_of(req, as_of, "standings.html", rows=rows, order=order, shown=shown, charts=drawn)


@page("/warbands", long_read=True)
def warbands(req: Request) -> str:
    as_of = chosen_time(req)
    return render_as_of(req, as_of, "warbands.html", views=rosters(as_of.timeline))


@page("/warbands/<warband>", handlers=HANDLERS, long_read=True)
def roster(req: Request, warband: str) -> str:
    as_of = chosen_time(req)
    found = rosters(as_of.timeline, warband, everyone=True) if warband in as_of.timeline.state.warbands else []
    progress = req.campaign.progress(warband, as_of.timeline) if found else []
    view = found[0] if found else None
    return render_as_of(req, as_of, "roster.html", id=warband, view=view, progress=progress, gear_text=gear_text)


def _latest(rows: list[Any], size: int) -> dict[str, Any]:
    """One page of the rows, from the end or from the request's `until`."""
    end = min(max(request.args.get("until", len(rows), int), 0), len(rows))
    return {"rows": rows[max(end - size, 0) : end], "earlier": max(end - size, 0)}


@page("/battles", long_read=True)
def battles(req: Request) -> str:
    as_of = chosen_time(req)
    views = results.battles(as_of.timeline, warband=request.args.get("warband", ""))
    return render_as_of(req, as_of, "battles.html", **_latest(views, PAGE_OF_BATTLES))
