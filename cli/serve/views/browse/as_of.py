"""The earlier time that a page is asked to show."""

import re
from typing import Any, NamedTuple

from flask import request

from cli.serve.request import Request
from ledger.log import Timeline
from ledger.rules import labels
from ledger.words.text import folded, whole_number
from projections.narrator import Narrator


class AsOf(NamedTuple):
    """The campaign as of the request's `after` and `known_at`."""

    timeline: Timeline
    query: dict[str, str]  # that keeps a link at the same time


def chosen_time(req: Request) -> AsOf:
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


def render_as_of(req: Request, as_of: AsOf, template: str, **context: Any) -> str:
    state = as_of.timeline.state
    return req.render(template, state=state, as_of=as_of.query, times=_times(req), label=labels(state), **context)
