"""The earlier time that a page is asked to show."""

import re
from typing import Any

from cli.serve.request import Request
from ledger.log import Timeline
from ledger.rules import labels
from ledger.words.text import joined, whole_number

_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
MOST_BATTLES = 60  # of the latest, to choose from one by one


def chosen_time(req: Request) -> Timeline:
    def work() -> Timeline:
        timeline = req.timeline
        if "known_at" in req.week:
            timeline = timeline.known_at(whole_number(req.week["known_at"], "The entry"))
        return _after(timeline, req.week["after"]) if "after" in req.week else timeline

    return req.copy.remember(tuple(req.week.items()), work) if req.week else req.timeline


def _after(timeline: Timeline, when: str) -> Timeline:
    if when.startswith("round"):
        return timeline.after_round(whole_number(when.removeprefix("round"), "The round"))
    return timeline.after_night(when) if re.fullmatch(_DAY, when) else timeline.after(when)


def _in_words(req: Request) -> str:
    after, known = req.week.get("after", ""), whole_number(req.week.get("known_at", 0), "The entry")
    after = after and req.narrator.sentence(f"after {'the night of ' if re.fullmatch(_DAY, after) else ''}{after}")
    corrected = any(entry.about for entry in req.timeline.entries[known : known + 1])
    latest = f"just before the correction in entry {known + 1}" if corrected else f"when entry {known} was the latest"
    return joined(after, latest if known else "", between=" ")


def _times(req: Request) -> dict[str, dict[str, str]]:
    """Earlier times to choose from, latest first: each round or night, and then each battle."""

    def work() -> dict[str, dict[str, str]]:
        timeline, narrator = req.timeline, req.narrator
        fights = timeline.fights()
        rounds = sorted({report.round for _, report in fights if report.round is not None})
        nights = sorted({timeline.night_of(act, report) for act, report in fights if report.round is None})
        weeks = {f"The night of {day}": day for day in nights} | {f"Round {n}": f"round {n}" for n in rounds}
        latest = [report for _, report in fights[-MOST_BATTLES:]]
        battles = {f"{narrator.heading(report.battle)}: {narrator.result(report)}": report.battle for report in latest}
        heading = req.state.rulebook.words.battles.capitalize()
        return {"Weeks": dict(reversed(weeks.items())), heading: dict(reversed(battles.items()))}

    return req.copy.remember("times", work)


def render_as_of(req: Request, then: Timeline, template: str, **context: Any) -> str:
    state = then.state
    return req.render(template, state=state, stood=_in_words(req), times=_times(req), label=labels(state), **context)
