"""Roster sheets to print: a page for each warband."""

from ledger.log.timeline import Timeline
from ledger.rules.values import labels
from projections.export.templating import templates
from projections.roster import WarbandView


def roster_sheets(timeline: Timeline, views: list[WarbandView]) -> str:
    state = timeline.state
    label = labels(state)
    sheets = [(view, [name for name in label if any(name in unit.values for unit in view.units)]) for view in views]
    return templates().get_template("rosters.html").render(state=state, book=state.rulebook, label=label, sheets=sheets)
