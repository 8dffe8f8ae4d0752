"""Web pages that need nothing else: the season, and roster sheets to print."""

from datetime import date
from itertools import groupby
from typing import BinaryIO

from markupsafe import Markup

from ledger.events import DiceRolled
from ledger.log import Timeline
from ledger.rules.values import labels
from projections.audit_flags import audit_flags
from projections.charts import CHART_CSS, value_charts
from projections.export.chronicle import Chronicle
from projections.export.league import league
from projections.export.rulings import decisions
from projections.export.templating import long_date, templates
from projections.fairness import dice
from projections.leaders import awards, boards
from projections.results import worth_showing
from projections.roster import WarbandView, rosters, unit_columns


def write_page(timeline: Timeline, out: BinaryIO, receipt: str) -> None:
    state, chronicle, ranking = timeline.state, Chronicle(timeline), league(timeline)
    warbands = {view.id: view for view in rosters(timeline, everyone=True)}
    rounds = groupby(chronicle.battles.values(), key=lambda story: story.view.round)
    book, fought = state.rulebook, any(warband.battles for warband in state.warbands.values())
    page = templates().get_template("season.html")
    stream = page.stream(
        state=state,
        book=book,
        words=state.rulebook.words,
        label=labels(state),
        dates=_dates(timeline),
        league=ranking,
        awards=awards(timeline),
        boards=[board for board in boards(timeline) if board.rows],
        charts=value_charts(timeline, ranking.rows, worth_showing(state, book.headline, book.purse)) if fought else [],
        chart_css=Markup(CHART_CSS),
        rounds=[(round, list(stories)) for round, stories in rounds],
        warbands=[warbands[row.id] for row in ranking.rows],
        chronicle=chronicle,
        rolls=sum(isinstance(event, DiceRolled) for act in timeline.acts for event in act.events),
        faces=dice(timeline),
        decisions=decisions(timeline),
        flags=audit_flags(timeline),
        latest=timeline.entries[-1],
        receipt=receipt,
    )
    stream.enable_buffering(1000)
    for part in stream:
        out.write(part.encode())


def _dates(timeline: Timeline) -> str:
    days = [date.fromisoformat(b.report.date) for b in timeline.state.battles.values() if b.report and b.report.date]
    if len(days) < max(1, sum(bool(battle.report) for battle in timeline.state.battles.values())):
        days += [entry.at.astimezone().date() for entry in (timeline.entries[0], timeline.entries[-1])]
    first, last = min(days), max(days)
    if first == last:
        return long_date(last)
    return f"{long_date(first).removesuffix(f' {last.year}')} to {long_date(last)}"


def roster_sheets(timeline: Timeline, views: list[WarbandView]) -> str:
    state = timeline.state
    label = labels(state)
    sheets = [(view, unit_columns(label, view.units)) for view in views]
    return templates().get_template("rosters.html").render(state=state, book=state.rulebook, label=label, sheets=sheets)
