"""Leaderboards and the season's awards, counted from the log."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from ledger import events as e
from ledger.facts import by_model
from ledger.log import Timeline
from ledger.rulebook import DIED, MODELS
from ledger.state import State, Unit
from ledger.words.text import aside, listing

MOST_SHARING = 3  # an award that more would share is not given


class Leader(Struct):
    rank: int
    id: str
    name: str
    warband: str
    status: str
    value: int

    @property
    def called(self) -> str:
        of = "" if self.warband == self.name else f" of {self.warband}"
        return aside(self.name + of, "" if self.status in ("active", "ready", "resting", "captive") else self.status)


class Board(Struct):
    name: str
    title: str
    award: str
    rows: list[Leader]  # those who have any, highest first

    def level_after(self, top: int) -> int:
        """How many of those below the top rows are level with the last of them."""
        return sum(row.value == self.rows[top - 1].value for row in self.rows[top:])


class Award(NamedTuple):
    name: str
    holders: str
    reason: str


def casualties(side: e.Side) -> Iterator[tuple[str, str]]:
    """Whatever a game calls them, a report lists casualties as its own units, each with an enemy or nobody.

    A group is there once for each model. A unit that two keys name, as fallen and as captured, fell once.
    """
    fallen = Counter[tuple[str, str]]()
    for fact in side.facts.values():
        pairs = by_model(fact) if isinstance(fact, dict) else ()
        fallen |= Counter((unit, by or "") for unit, by in pairs if unit in side.fought and isinstance(by, str | None))
    return fallen.elements()


def _victors(side: e.Side) -> list[str]:
    """Once for each takedown. A game may also list its casualties as rows, and name who felled a hired sword."""
    rows = (row for fact in side.facts.values() if isinstance(fact, list) for row in fact if isinstance(row, dict))
    fallen = list(casualties(side))
    fallen += dict.fromkeys(pair for row in rows if (pair := (str(row.get("unit")), str(row.get("by")))) not in fallen)
    return [*(by for _, by in fallen), *map(str, side.facts.get("felled_hired", ()))]


def _counts(timeline: Timeline) -> dict[str, Counter[str]]:
    state, counts, runs = timeline.state, defaultdict[str, Counter[str]](Counter), Counter[str]()
    fought: dict[str, dict[str, str]] = {}  # by battle, each unit's side in it
    for act in timeline.acts:
        for event in act.events:
            if isinstance(event, e.BattleFought) and not event.report.forfeit:
                sides = event.report.sides
                fought[act.origin] = field = {id: side.warband for side in sides for id in side.fought}
                victors = [by for side in sides for by in _victors(side) if by in field]
                counts["survived"].update(field.keys())
                counts["takedowns"].update(victors)
                counts["warband_takedowns"].update(map(field.__getitem__, victors))
                for side in sides:
                    runs[side.warband] = runs[side.warband] + 1 if side.result == "won" else 0
                    counts["winning_run"][side.warband] = max(counts["winning_run"][side.warband], runs[side.warband])
            elif isinstance(event, e.InjurySuffered) and event.why != "opening" and event.subject in state.units:
                counts["injuries"][event.subject] += 1
            elif isinstance(event, e.UnitCaptured) and event.why != "opening":
                counts["captives"][event.by] += 1
            elif isinstance(event, e.ValueChanged) and (event.value, event.why) == (MODELS.name, DIED):
                counts["fallen"][state.units[event.subject].warband] -= event.delta
            elif isinstance(event, e.UnitDied) and (unit := state.units[event.subject]).status == "dead":
                counts["survived"][unit.id] -= unit.id in fought.get(act.origin, ())
    dead = (unit for unit in state.units.values() if unit.status == "dead")
    counts["fallen"].update(unit.warband for unit in dead for _ in range(unit.count))
    return counts


def boards(timeline: Timeline) -> list[Board]:
    state, counts, words = timeline.state, _counts(timeline), timeline.state.rulebook.words
    titles = {
        "takedowns": ("Takedowns", "Deadliest"),
        "survived": (f"{words.battles.capitalize()} survived", "Old hand"),
        "injuries": ("Injuries borne", "Most scarred"),
        "warband_takedowns": (f"Takedowns by {words.warband}", "Most feared"),
        "winning_run": ("Wins in a row", "Unstoppable"),
        "captives": ("Captives taken", "Jailers"),
        "fallen": (f"{words.units.capitalize()} lost", "Gravediggers"),
    }
    return [Board(name, *titles[name], list(_ranked(state, counts[name]))) for name in titles]


def _ranked(state: State, counts: Counter[str]) -> Iterator[Leader]:
    ranks: dict[int, int] = {}
    for place, (id, value) in enumerate((+counts).most_common(), 1):
        holder = state.holders[id]
        warband = state.name_of(holder.warband) if isinstance(holder, Unit) else holder.name
        yield Leader(ranks.setdefault(value, place), id, holder.name, warband, holder.status, value)


def awards(timeline: Timeline) -> list[Award]:
    """For the top of each board, once the season is finished."""
    found = boards(timeline) if timeline.state.finished else []
    tops = ((board, [row.called for row in board.rows if row.rank == 1]) for board in found)
    return [
        Award(board.award, listing(top), f"{board.title}: {board.rows[0].value}")
        for board, top in tops
        if 0 < len(top) <= MOST_SHARING
    ]
