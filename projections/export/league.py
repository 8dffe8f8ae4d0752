"""The league table as the page and the recap show it."""

from typing import NamedTuple

from ledger.rulebook import RESULTS, SCORE
from ledger.text import counted, listing
from ledger.timeline import Timeline
from ledger.values import labels
from projections.results import Standing, ranking_keys, standings


class League(NamedTuple):
    rows: list[Standing]
    columns: list[str]  # the values worth showing, those that rank first
    order: str
    summary: str


def league(timeline: Timeline, round: int | None = None) -> League:
    state, rows = timeline.state, standings(timeline, round)
    book, keys, label = state.rulebook, ranking_keys(state), labels(state)
    columns = [
        key for key in dict.fromkeys((*keys, book.headline, book.purse, SCORE.name)) if key and key not in RESULTS
    ]
    order = f"Ordered by {', then '.join(label.get(key, f'{book.words.battles} {key}') for key in keys)}."
    leaders = [row for row in rows if row.rank == 1]
    if not any(row.played for row in rows):
        summary = f"The first {book.words.battle} is still to be fought."
    elif len(leaders) > 1:
        summary = f"{listing(row.name for row in leaders) if len(leaders) < 4 else 'Several'} share the lead."
    else:
        record = (
            f"{counted(leaders[0].won, 'win')} in {counted(leaders[0].played, book.words.battle, book.words.battles)}"
        )
        summary = f"{leaders[0].name} lead, with {record}."
    return League(rows, columns, order, summary)
