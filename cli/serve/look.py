"""Pages for everybody with a link: standings, rosters, battles, the log and audit trails."""

import re
from typing import Any, NamedTuple

from flask import jsonify, request
from flask.typing import ResponseReturnValue

from cli.serve import news
from cli.serve.pages import page, pages, venue
from cli.serve.table import DEEDS
from cli.serve.visit import Visit, text
from ledger import Outcome, refs
from ledger import commands as c
from ledger.disputes import open_disputes
from ledger.events import DiceRolled
from ledger.rulebook import SCORE
from ledger.state import State
from ledger.text import folded, whole_number
from ledger.timeline import Timeline
from ledger.values import labels
from projections import events, results
from projections.charts import line_chart
from projections.narrator import KINDS, Narrator
from projections.roster import gear_text, rosters
from projections.stories import concerns, story
from projections.trails import trail

PAGE_OF_BATTLES, PAGE_OF_LINES = 40, 120
POLL_SECONDS = 0.5  # how stale a poll's view of the file may be


class Then(NamedTuple):
    """The campaign as of the request's `after` and `known_at`."""

    timeline: Timeline
    query: dict[str, str]  # that keeps a link at the same time


def _then(visit: Visit) -> Then:
    query = {name: typed for name in ("known_at", "after") if (typed := folded(request.args.get(name, "")))}

    def work() -> Timeline:
        timeline = visit.timeline
        if "known_at" in query:
            timeline = timeline.known_at(whole_number(query["known_at"], "The entry"))
        return _after(timeline, query["after"]) if "after" in query else timeline

    return Then(visit.copy.remember(tuple(query.items()), work), query)


def _after(timeline: Timeline, when: str) -> Timeline:
    if when.startswith("round"):
        return timeline.after_round(whole_number(when.removeprefix("round"), "The round"))
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", when):
        return timeline.after_night(when)
    return timeline.after(when)


def _times(visit: Visit) -> dict[str, dict[str, str]]:
    """Earlier times to choose from, latest first: each round or night, and then each battle."""

    def work() -> dict[str, dict[str, str]]:
        timeline = visit.timeline
        narrator, fights = Narrator(timeline), timeline.fights()
        rounds = sorted({report.round for _, report in fights if report.round is not None})
        nights = sorted({timeline.night_of(act, report) for act, report in fights if report.round is None})
        weeks = {f"The night of {day}": day for day in nights} | {f"Round {n}": f"round {n}" for n in rounds}
        battles = {f"{report.battle}: {narrator.result(report)}": report.battle for _, report in fights}
        heading = visit.state.rulebook.words.battles.capitalize()
        return {"Weeks": dict(reversed(weeks.items())), heading: dict(reversed(battles.items()))}

    return visit.copy.remember("times", work)


def _render_then(visit: Visit, then: Then, template: str, **context: Any) -> str:
    state = then.timeline.state
    return visit.render(template, state=state, then=then.query, times=_times(visit), label=labels(state), **context)


@page("/standings", archive=True)
def standings(visit: Visit) -> str:
    then = _then(visit)
    state = then.timeline.state
    book = state.rulebook

    def charts() -> list[str]:
        series = results.by_battle(then.timeline, list(dict.fromkeys([book.headline, SCORE.name])))
        rows = results.standings(then.timeline)
        names = [row.name for row in rows]
        lines = {row.id: row.name + f" ({row.id})" * (names.count(row.name) > 1) for row in rows}
        return [
            line_chart(labels(state)[value], {name: by[id] for id, name in lines.items()}, across=book.words.battles)
            for value, by in series.items()
        ]

    drawn = visit.copy.remember(("charts", *then.query.items()), charts) if state.battles else []
    rows = results.standings(then.timeline)
    shown, order = results.columns(state), results.ordering(state)
    return _render_then(visit, then, "standings.html", rows=rows, order=order, shown=shown, charts=drawn)


@page("/warbands", archive=True)
def warbands(visit: Visit) -> str:
    then = _then(visit)
    return _render_then(visit, then, "warbands.html", views=rosters(then.timeline))


@page("/warbands/<warband>", deeds=DEEDS, archive=True)
def roster(visit: Visit, warband: str) -> str:
    then = _then(visit)
    found = rosters(then.timeline, warband, everyone=True) if warband in then.timeline.state.warbands else []
    progress = visit.campaign.progress(warband, then.timeline) if found else []
    view = found[0] if found else None
    return _render_then(visit, then, "roster.html", id=warband, view=view, progress=progress, gear_text=gear_text)


def _latest(rows: list[Any], size: int) -> dict[str, Any]:
    """One page of the rows, from the end or from the request's `until`."""
    end = min(max(request.args.get("until", len(rows), int), 0), len(rows))
    return {"rows": rows[max(end - size, 0) : end], "earlier": max(end - size, 0)}


@page("/battles", archive=True)
def battles(visit: Visit) -> str:
    then = _then(visit)
    views = results.battles(then.timeline, warband=request.args.get("warband", ""))
    return _render_then(visit, then, "battles.html", **_latest(views, PAGE_OF_BATTLES))


@page("/log", archive=True)
def log(visit: Visit) -> str:
    """It stands `still` and offers a reload, since telling a long log anew for every entry would slow the tables."""
    wanted = {name: request.args.get(name, "") for name in ("warband", "unit", "battle", "kind")}
    wanted["unit"], everything = visit.names.exact(wanted["unit"]), "all" in request.args

    def work() -> list[events.LogLine]:
        return events.log(visit.timeline, everything=everything, **wanted)

    shown = _latest(visit.copy.remember(("log", everything, *wanted.values()), work), PAGE_OF_LINES)
    groups: list[list[events.LogLine]] = []
    for line in shown["rows"]:
        if groups and (groups[-1][0].played_entry, groups[-1][0].mark) == (line.played_entry, line.mark):
            groups[-1].append(line)
        else:
            groups.append([line])
    kinds = {kind: kind.capitalize() for kind in KINDS} | {v.name: v.label for v in visit.state.declared.values()}
    return visit.render("log.html", groups=groups[::-1], earlier=shown["earlier"], kinds=kinds, still=True)


def _dispute(visit: Visit) -> Outcome:
    return visit.do(c.Dispute(request.args.get("ref", ""), text("reason")))


def _uphold(visit: Visit) -> Outcome:
    return visit.do(c.Uphold(request.args.get("ref", ""), text("reason")))


def _concerned(state: State, ref: refs.Ref) -> list[str]:
    first = ref.id.partition("/")[0]
    if first in state.holders:
        return [state.warband_of(state.holders[first]).id]
    return list(state.battles[first].warbands) if first in state.battles else []


@page("/audit", deeds=DEEDS | {"dispute": _dispute, "uphold": _uphold}, archive=True)
def audit(visit: Visit) -> str:
    typed, then = request.args.get("ref", ""), _then(visit)
    ref = refs.resolve(then.timeline, refs.exact(visit.state, typed))
    exact = refs.exact(visit.state, ref.id)
    disputed = ref.id in visit.copy.remember("disputes", lambda: open_disputes(visit.timeline))
    visit.about = _concerned(visit.state, ref)
    if ref.kind == "value":
        found = visit.copy.remember((ref, *then.query.items()), lambda: trail(then.timeline, exact))
        return _render_then(visit, then, "trail.html", ref=ref, trail=found, disputed=disputed)
    timeline = visit.timeline
    acts = [act for act in timeline.acts if concerns(ref, act)]
    views = results.battles(timeline) if ref.kind == "battle" else []
    return visit.render(
        "story.html",
        ref=ref,
        story=visit.copy.remember(ref, lambda: story(timeline, exact)),
        disputed=disputed,
        live=bool(acts),
        asked=any(isinstance(act.input, c.Answer) and act.input.value for act in acts[:1]),
        step=refs.widened(timeline, ref).id,
        roll=next((e for act in acts if ref.kind == "question" for e in act.events if isinstance(e, DiceRolled)), None),
        battle=next((view for view in views if view.id == ref.id), None),
    )


@pages.get("/pulse")
def pulse() -> ResponseReturnValue:
    """What an open page asks every few seconds: has anything been entered, and does it concern me?"""
    table, seen = venue().table, request.args.get("seen", 0, int)
    with table.held("", within=POLL_SECONDS) as campaign:
        timeline = campaign.timeline
        if seen >= len(timeline.entries):
            return jsonify(entry=seen)
        concerning = news.since(timeline, seen, request.args.get("about", "").split())
        latest = news.told(Narrator(timeline), (concerning or timeline.entries)[-1])
        said = f"{latest.actor}: {latest.lines[0] if latest.lines else timeline.entry(latest.number).command}"
        return jsonify(entry=len(timeline.entries), news=said, concerns=bool(concerning))
