"""The league table as the page and the recap show it."""

from typing import NamedTuple

from ledger.log import Timeline
from ledger.words.text import counted, listing
from projections.results import Standing, columns, ordering, standings, verdict


class League(NamedTuple):
    rows: list[Standing]
    columns: list[str]  # the values worth showing, those that rank first
    order: str
    summary: str


def league(timeline: Timeline) -> League:
    state, rows = timeline.state, standings(timeline)
    book = state.rulebook
    leaders = [row for row in rows if row.rank == 1]
    if state.finished:
        summary = verdict(state)
    elif not any(row.played for row in rows):
        summary = f"The first {book.words.battle} is still to be fought."
    elif len(leaders) > 1:
        summary = f"{listing(row.name for row in leaders) if len(leaders) < 4 else 'Several'} share the lead."
    else:
        played = counted(leaders[0].played, book.words.battle, book.words.battles)
        summary = f"{leaders[0].name} lead, with {counted(leaders[0].won, 'win')} in {played}."
    return League(rows, columns(state), ordering(state), summary)
