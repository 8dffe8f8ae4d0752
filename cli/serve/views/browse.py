"""Pages for everybody with a link: standings, rosters, battles, the log and audit trails."""

import re
from functools import partial
from typing import Any, NamedTuple

from flask import jsonify, request
from flask.typing import ResponseReturnValue

from cli.serve.forms import text
from cli.serve.handlers import HANDLERS
from cli.serve.request import Request
from cli.serve.routing import page, pages, server
from ledger import Outcome
from ledger import commands as c
from ledger.log import Ref, Timeline, linked, open_disputes, resolve, since, widened
from ledger.rulebook import SCORE
from ledger.rules import labels
from ledger.state import State
from ledger.words.text import folded, whole_number
from projections import events, news, results
from projections.act_history import act_history, belongs_to, roll_of
from projections.charts import value_charts
from projections.narrator import KINDS, Narrator
from projections.roster import gear_text, rosters
from projections.trails import trail

PAGE_OF_BATTLES, PAGE_OF_LINES = 40, 120
POLL_SECONDS = 0.5  # how stale a poll's view of the file may be


class AsOf(NamedTuple):
    """The campaign as of the request's `after` and `known_at`."""

    timeline: Timeline
    query: dict[str, str]  # that keeps a link at the same time


def _as_of(req: Request) -> AsOf:
    query = {name: typed for name in ("known_at", "after") if (typed := folded(request.args.get(name, "")))}

    def work() -> Timeline:
        timeline = req.timeline
        if "known_at" in query:
            timeline = timeline.known_at(whole_number(query["known_at"], "The entry"))
        return _after(timeline, query["after"]) if "after" in query else timeline

    return AsOf(req.copy.remember(tuple(query.items()), work), query)


def _after(timeline: Timeline, when: str) -> Timeline:
    if when.startswith("round"):
        return timeline.after_round(whole_number(when.removeprefix("round"), "The round"))
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", when):
        return timeline.after_night(when)
    return timeline.after(when)


def _times(req: Request) -> dict[str, dict[str, str]]:
    """Earlier times to choose from, latest first: each round or night, and then each battle."""

    def work() -> dict[str, dict[str, str]]:
        timeline = req.timeline
        narrator, fights = Narrator(timeline), timeline.fights()
        rounds = sorted({report.round for _, report in fights if report.round is not None})
        nights = sorted({timeline.night_of(act, report) for act, report in fights if report.round is None})
        weeks = {f"The night of {day}": day for day in nights} | {f"Round {n}": f"round {n}" for n in rounds}
        battles = {f"{report.battle}: {narrator.result(report)}": report.battle for _, report in fights}
        heading = req.state.rulebook.words.battles.capitalize()
        return {"Weeks": dict(reversed(weeks.items())), heading: dict(reversed(battles.items()))}

    return req.copy.remember("times", work)


def _render_as_of(req: Request, as_of: AsOf, template: str, **context: Any) -> str:
    state = as_of.timeline.state
    return req.render(template, state=state, as_of=as_of.query, times=_times(req), label=labels(state), **context)


@page("/standings", long_read=True)
def standings(req: Request) -> str:
    as_of = _as_of(req)
    state = as_of.timeline.state
    charts = partial(value_charts, as_of.timeline, [state.rulebook.headline, SCORE.name])
    drawn = req.copy.remember(("charts", *as_of.query.items()), charts) if state.battles else []
    rows = results.standings(as_of.timeline)
    shown, order = results.columns(state), results.ordering(state)
    return _render_as_of(req, as_of, "standings.html", rows=rows, order=order, shown=shown, charts=drawn)


@page("/warbands", long_read=True)
def warbands(req: Request) -> str:
    as_of = _as_of(req)
    return _render_as_of(req, as_of, "warbands.html", views=rosters(as_of.timeline))


@page("/warbands/<warband>", handlers=HANDLERS, long_read=True)
def roster(req: Request, warband: str) -> str:
    as_of = _as_of(req)
    found = rosters(as_of.timeline, warband, everyone=True) if warband in as_of.timeline.state.warbands else []
    progress = req.campaign.progress(warband, as_of.timeline) if found else []
    view = found[0] if found else None
    return _render_as_of(req, as_of, "roster.html", id=warband, view=view, progress=progress, gear_text=gear_text)


def _latest(rows: list[Any], size: int) -> dict[str, Any]:
    """One page of the rows, from the end or from the request's `until`."""
    end = min(max(request.args.get("until", len(rows), int), 0), len(rows))
    return {"rows": rows[max(end - size, 0) : end], "earlier": max(end - size, 0)}


@page("/battles", long_read=True)
def battles(req: Request) -> str:
    as_of = _as_of(req)
    views = results.battles(as_of.timeline, warband=request.args.get("warband", ""))
    return _render_as_of(req, as_of, "battles.html", **_latest(views, PAGE_OF_BATTLES))


@page("/log", long_read=True)
def log(req: Request) -> str:
    """It stands `still` and offers a reload, since telling a long log anew for every entry would slow the tables."""
    wanted = {name: request.args.get(name, "") for name in ("warband", "unit", "battle", "kind")}
    wanted["unit"], everything = req.names.exact(wanted["unit"]), "all" in request.args

    def work() -> list[events.LogLine]:
        return events.log(req.timeline, everything=everything, **wanted)

    shown = _latest(req.copy.remember(("log", everything, *wanted.values()), work), PAGE_OF_LINES)
    groups: list[list[events.LogLine]] = []
    for line in shown["rows"]:
        if groups and (groups[-1][0].played_entry, groups[-1][0].mark) == (line.played_entry, line.mark):
            groups[-1].append(line)
        else:
            groups.append([line])
    kinds = {kind: kind.capitalize() for kind in KINDS} | {v.name: v.label for v in req.state.declared.values()}
    return req.render("log.html", groups=groups[::-1], earlier=shown["earlier"], kinds=kinds, still=True)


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
    typed, as_of = request.args.get("ref", ""), _as_of(req)
    ref = resolve(as_of.timeline, linked(req.state, typed))
    exact = linked(req.state, ref.id)
    disputed = ref.id in req.copy.remember("disputes", lambda: open_disputes(req.timeline))
    req.about = _concerned(req.state, ref)
    if ref.kind == "value":
        found = req.copy.remember((ref, *as_of.query.items()), lambda: trail(as_of.timeline, exact))
        return _render_as_of(req, as_of, "trail.html", ref=ref, trail=found, disputed=disputed)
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


@pages.get("/pulse")
def pulse() -> ResponseReturnValue:
    """What an open page asks every few seconds: has anything been entered, and does it concern me?"""
    seen = request.args.get("seen", 0, int)
    with server().writer.held("", within=POLL_SECONDS) as campaign:
        timeline = campaign.timeline
        if seen >= len(timeline.entries):
            return jsonify(entry=seen)
        concerning = since(timeline, seen, request.args.get("about", "").split())
        latest = news.told(Narrator(timeline), (concerning or timeline.entries)[-1])
        said = f"{latest.actor}: {latest.lines[0] if latest.lines else timeline.entry(latest.number).command}"
        return jsonify(entry=len(timeline.entries), news=said, concerns=bool(concerning))
