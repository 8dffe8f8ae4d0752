"""Standings, rosters and battles."""

from functools import partial
from typing import Any

from flask import request

from cli.serve.handlers import HANDLERS
from cli.serve.request import Request
from cli.serve.routing import page
from cli.serve.views.browse.as_of import chosen_time, render_as_of
from ledger.log import Timeline
from ledger.rulebook import SCORE
from projections import results
from projections.charts import value_charts
from projections.leaders import awards
from projections.roster import rosters

PAGE_OF_BATTLES = 40


def league_table(timeline: Timeline) -> dict[str, Any]:
    """What a page with the standings needs."""
    state = timeline.state
    table = {"rows": results.standings(timeline), "shown": results.columns(state), "order": results.ordering(state)}
    return table | {"verdict": results.verdict(state), "awards": awards(timeline)}


@page("/standings", long_read=True)
def standings(req: Request) -> str:
    then = chosen_time(req)
    course = None if req.week else req.copy.course.follow(then)
    state = then.state
    followed = results.worth_showing(state, state.rulebook.headline, SCORE.name) or [state.rulebook.purse]
    table = league_table(then)
    charts = partial(value_charts, then, table["rows"], followed, course)
    drawn = req.copy.remember(("charts", *req.week.items()), charts) if state.battles else []
    return render_as_of(req, then, "standings.html", charts=drawn, **table)


@page("/warbands", long_read=True)
def warbands(req: Request) -> str:
    then = chosen_time(req)
    return render_as_of(req, then, "warbands.html", views=rosters(then))


@page("/warbands/<warband>", handlers=HANDLERS, long_read=True)
def roster(req: Request, warband: str) -> str:
    then = chosen_time(req)
    found = rosters(then, warband, everyone=True) if warband in then.state.warbands else []
    progress = req.campaign.progress(warband, then) if found else []
    view = found[0] if found else None
    return render_as_of(req, then, "roster.html", id=warband, view=view, progress=progress)


@page("/battles", long_read=True)
def battles(req: Request) -> str:
    then = chosen_time(req)
    views = results.battles(then, warband=request.args.get("warband", ""))
    until = max(request.args.get("until", len(views), int), 0)
    earlier = max(len(views[:until]) - PAGE_OF_BATTLES, 0)
    return render_as_of(req, then, "battles.html", rows=views[earlier:until], earlier=earlier)
