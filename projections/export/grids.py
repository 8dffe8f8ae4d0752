"""The campaign as tables of plain cells, and the table of events as CSV."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import BinaryIO, NamedTuple

from ledger.events import DiceRolled
from ledger.log import Timeline
from ledger.rulebook import RESULTS
from ledger.rules.values import labels
from ledger.words.text import listing, printable
from projections.authors import Authors, Signed
from projections.events import log
from projections.involved import roller
from projections.narrator import Narrator
from projections.results import BattleView, battles, standings

Cell = str | int | date | datetime | None

# Where semicolons separate cells, a spreadsheet starts a new one after each, quoted or not.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[ "']*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_FACE_COLUMNS = 6
_STAMP = ("Entry", "Time (UTC)", "Entered by")


class Grid(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    naming: int = 1  # the first columns, which stay in view


def standings_grid(timeline: Timeline) -> Grid:
    ranking, label = standings(timeline), labels(timeline.state)
    values = list(dict.fromkeys(name for row in ranking for name in row.values))
    return Grid(
        "Standings",
        ["Rank", "Warband", "Player", "Status", *map(str.capitalize, RESULTS), *(label[name] for name in values)],
        [
            [r.rank, r.name, r.player, r.status, r.played, r.won, r.drawn, r.lost, *map(r.values.get, values)]
            for r in ranking
        ],
    )


def battles_grid(timeline: Timeline) -> Grid:
    views = battles(timeline)
    width = max((len(view.sides) for view in views), default=2)
    headers = ["Battle", "Round", "Date", "Scenario", *(f"Side {n + 1}" for n in range(width))]
    return Grid("Battles", [*headers, "Winner", "Status", "Notes"], [_battle(view, width) for view in views])


def _battle(view: BattleView, width: int) -> list[Cell]:
    day = date.fromisoformat(view.date) if view.date else None
    sides = [*view.sides, *[None] * (width - len(view.sides))]
    status = "finished" if view.finished else "unfinished"
    outcome = [listing(view.winners) or view.winner, "forfeit" if view.forfeit else status, "\n".join(view.notes)]
    return [view.id, view.round, day, view.scenario, *sides, *outcome]


def events_grid(timeline: Timeline) -> Grid:
    return Grid(
        "Events",
        [*_STAMP, "Battle", "Warband", "Unit", "Kind", "Change", "Event", "Reference", "Reason", "Correction"],
        (
            [*_stamp(e), e.battle, e.warband, e.unit, e.kind, e.delta, e.text, e.ref, e.reason, e.mark]
            for e in log(timeline)
        ),
    )


def dice_grid(timeline: Timeline) -> Grid:
    headers = [*_STAMP, "Battle", "Warband", "For", "Roll", "Dice", "Rolled", "Total"]
    faces = [f"Die {n + 1}" for n in range(_FACE_COLUMNS)]
    return Grid("Dice", [*headers, "Result", "Reference", *faces, "More dice", "Correction"], _rolls(timeline))


def _rolls(timeline: Timeline) -> Iterator[list[Cell]]:
    narrator, authors, state = Narrator(timeline), Authors(timeline), timeline.state
    for act in timeline.acts:
        for roll in act.events:
            if not isinstance(roll, DiceRolled):
                continue
            side, signed = roller(state, act, roll), Signed(**authors.signature(act))
            yield [
                *_stamp(signed),
                act.origin if act.origin in state.battles else "",
                side.name if side else "",
                state.name_of(roll.subject),
                roll.why,
                roll.dice,
                "by the ledger" if roll.by == "ledger" else "at the table",
                roll.total,
                roll.row,
                narrator.ref(act.ref),
                *roll.faces[:_FACE_COLUMNS],
                *[None] * (_FACE_COLUMNS - len(roll.faces)),
                ", ".join(map(str, roll.faces[_FACE_COLUMNS:])),
                signed.mark,
            ]


def _stamp(signed: Signed) -> tuple[int, datetime, str]:
    """Spreadsheets know no time zones."""
    return signed.played_entry, signed.played_at.astimezone(UTC).replace(tzinfo=None), signed.author


def write_csv(timeline: Timeline, out: BinaryIO) -> None:
    grid = events_grid(timeline)
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))  # without the mark, Excel garbles accents
    writer.writerow(grid.headers)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in grid.rows)


def _inert(text: str) -> str:
    return _FORMULA_START.sub("'", " ".join(printable(text).split()))
