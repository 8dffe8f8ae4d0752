"""The season as one web page that needs nothing else."""

from collections import Counter
from datetime import date
from itertools import groupby
from typing import BinaryIO

from markupsafe import Markup

from ledger.events import DiceRolled
from ledger.log.timeline import Timeline
from ledger.rules.values import labels
from projections.audit_flags import audit_flags
from projections.charts import CHART_CSS, line_chart
from projections.export.chronicle import Chronicle
from projections.export.league import League, league
from projections.export.rulings import decisions
from projections.export.templating import long_date, templates
from projections.fairness import dice
from projections.results import by_battle
from projections.roster import rosters


def write_page(timeline: Timeline, out: BinaryIO, receipt: str) -> None:
    state, chronicle, table = timeline.state, Chronicle(timeline), league(timeline)
    warbands = {view.id: view for view in rosters(timeline, everyone=True)}
    rounds = groupby(chronicle.battles.values(), key=lambda story: story.view.round)
    page = templates().get_template("season.html")
    stream = page.stream(
        state=state,
        book=state.rulebook,
        words=state.rulebook.words,
        label=labels(state),
        dates=_dates(timeline),
        league=table,
        charts=_charts(timeline, table),
        chart_css=Markup(CHART_CSS),
        rounds=[(round, list(stories)) for round, stories in rounds],
        warbands=[warbands[row.id] for row in table.rows],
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


def _charts(timeline: Timeline, table: League) -> list[Markup]:
    state = timeline.state
    if not any(warband.battles for warband in state.warbands.values()):
        return []
    book, label = state.rulebook, labels(state)
    namesakes = Counter(row.name for row in table.rows)
    names = {row.id: f"{row.name} ({row.id})" if namesakes[row.name] > 1 else row.name for row in table.rows}
    values = [value for value in dict.fromkeys((book.headline, book.purse)) if value]
    return [
        line_chart(label[value], {name: series[id] for id, name in names.items()}, across=book.words.battles)
        for value, series in by_battle(timeline, values).items()
    ]
