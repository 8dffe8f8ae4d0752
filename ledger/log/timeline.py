"""From the log to the timeline: revisions, undo and redo, and the two kinds of as-of."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import attrgetter

from ledger.commands import Answer, Fight, Muster
from ledger.errors import Damaged, Refusal, Remedy
from ledger.events import Report, Task, UnitRecruited, WarbandFounded
from ledger.log.earlier import acts_with_only
from ledger.log.entries import Act, Entry
from ledger.log.fold import fold
from ledger.state import State
from ledger.words import ids

_NUMBERING = (Fight, Muster)  # each has a battle's number
_ARRIVALS = (WarbandFounded, UnitRecruited)
_PLACE, _NUMBER = attrgetter("place"), attrgetter("number")


class Timeline:
    """Each live act's latest revision, in order, and the state that they fold to."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.done: list[Entry] = []  # the operations in force, which `undo` takes from the end
        self.undone: list[Entry] = []
        self.keys: dict[str, Entry] = {}
        self.ledger_rolls: dict[str, str] = {}  # by `ids.roll_key`, undone or not
        self.battles_numbered = 0
        self.whole: Timeline | None = None  # of which this one shows only some battles
        self._acts: list[Act] | None = None
        self._state: State | None = None
        self._by_kind: defaultdict[type, list[Act]] | None = None
        self._entries_by_kind: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.key:
            self.keys[entry.key] = entry
        if entry.undoes or entry.redoes:
            self._move(entry)
        else:
            self.done.append(entry)
            self.undone.clear()
        for act in entry.acts:
            given = act.input
            if isinstance(given, Answer):
                if given.dice == "ledger":
                    key = ids.roll_key(given.question, given.path)
                    if not self.ledger_rolls.get(key, "").startswith(given.value):
                        self.ledger_rolls[key] = given.value
            elif type(given) in _NUMBERING:
                self.battles_numbered = max(self.battles_numbered, ids.number_of(act.origin))
        if self._acts is not None and only_appends(entry):
            self._acts.extend(entry.acts)
            if self._by_kind is not None:
                _sort_into(self._by_kind, entry.acts)
            if self._state is not None:
                fold(entry.acts, self._state)
        else:
            self._acts = self._state = self._by_kind = None

    def _move(self, entry: Entry) -> None:
        source = self.done if entry.undoes else self.undone
        if not source or source[-1].number != (entry.undoes or entry.redoes) or entry.undoes == 1 or entry.acts:
            raise Damaged(entry.number, "it undoes or redoes an operation out of turn")
        operation = source.pop()
        if entry.redoes:
            self.done.append(operation)
        elif entry.command == "undo":  # a `redo` that reverses `undo BATTLE` leaves nothing more to redo
            self.undone.append(operation)

    @property
    def acts(self) -> list[Act]:
        if self._acts is None:
            live: dict[str, Act] = {}
            for entry in self.done:
                for id in entry.struck:
                    live.pop(id, None)
                for act in entry.acts:
                    live[act.id] = act
            self._acts = sorted(live.values(), key=_PLACE)
        return self._acts

    def acts_given(self, *kinds: type) -> list[Act]:
        """The live acts of these commands, in order. One walk of the log serves all that a page asks."""
        if self._by_kind is None:
            self._by_kind = _sort_into(defaultdict(list), self.acts)
        return sorted((act for kind in kinds for act in self._by_kind[kind]), key=_PLACE)

    def entries_of(self, *kinds: str) -> list[Entry]:
        """In order, undone or not. Every page asks, so only the entries added since are walked."""
        for entry in self.entries[sum(map(len, self._entries_by_kind.values())) :]:
            self._entries_by_kind[entry.kind].append(entry)
        return sorted((entry for kind in kinds for entry in self._entries_by_kind[kind]), key=_NUMBER)

    def in_force(self, entry: Entry) -> bool:
        place = bisect_left(self.done, entry.number, key=_NUMBER)
        return self.done[place : place + 1] == [entry]

    @property
    def state(self) -> State:
        return self._state or self._fold_on(State(), 0)

    def _fold_on(self, state: State, folded: int) -> State:
        if not fold(self.acts[folded:], state).id:
            raise Damaged(1, "it does not start a campaign")
        self._state = state
        return state

    @property
    def next_battle(self) -> str:
        return f"b{self.battles_numbered + 1}"

    @property
    def ever_named(self) -> dict[str, str]:
        """Every warband and unit by the name that it arrived with, even if it has been struck out."""
        events = (event for entry in self.entries for act in entry.acts for event in act.events)
        return {event.subject: event.name for event in events if isinstance(event, _ARRIVALS)}

    def standing_roll(self, task: Task) -> str:
        """The faces that the ledger has rolled for it, if it ever has."""
        return self.ledger_rolls.get(ids.roll_key(task.id, task.path), "")

    def name_of(self, id: str) -> str:
        return self.state.name_of(id) if id in self.state.holders else self.ever_named.get(id, id)

    def before(self, act: Act) -> State:
        """The campaign going into the act."""
        return fold(earlier for earlier in self.acts if earlier.place < act.place)

    def before_each(self, acts: Iterable[Act]) -> Iterator[State]:
        """As `before`, with one state that moves on. If today's is still to be folded, the same pass gives it."""
        state, folded = State(), 0
        for act in acts:
            end = bisect_left(self.acts, act.place, key=_PLACE)
            yield fold(self.acts[folded:end], state)
            folded = end
        if self._state is None:
            self._fold_on(state, folded)

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= len(self.entries):
            raise Refusal(f"There is no entry {number}: the log runs from 1 to {len(self.entries)}.")
        return self.entries[number - 1]

    def first_revision(self, id: str) -> Act | None:
        made = self.entry(ids.entry_of(id))
        return next((act for act in made.acts if act.id == id), None)

    def known_at(self, number: int) -> "Timeline":
        """What the ledger said when that entry was the latest."""
        return Timeline(self.entries[: self.entry(number).number])

    def after(self, battle: str) -> "Timeline":
        """This account up to the next battle, with all the post-games so far and nothing that a later battle caused."""
        own = [act for act in self.acts_given(*_NUMBERING) if act.origin == battle]
        if not own:
            raise Refusal(f"There is no record of {battle} as of entry {len(self.entries)}.", Remedy("battles"))
        return self._with_only({battle, *(report.battle for act, report in self.fights() if act.place < own[-1].place)})

    def after_round(self, round: int) -> "Timeline":
        """This round and those before, whenever they were played, and the battles between them that give no round."""
        reports = [report for _, report in self.fights()]
        if all(report.round != round for report in reports):
            raise Refusal(f"No report gives round {round}.", Remedy("battles"))
        last = max(index for index, report in enumerate(reports) if report.round is not None and report.round <= round)
        return self._with_only({report.battle for report in reports[: last + 1] if (report.round or 0) <= round})

    def after_night(self, day: str) -> "Timeline":
        """The battles up to that date, whenever they were entered."""
        if not (counted := {report.battle for act, report in self.fights() if self.night_of(act, report) <= day}):
            raise Refusal(f"No battle was played by {day}.")
        return self._with_only(counted)

    def since(self, battle: str) -> list[Act]:
        """The acts from its report on."""
        later = takewhile(lambda act: not (isinstance(act.input, Fight) and act.origin == battle), reversed(self.acts))
        return self.acts[-len(list(later)) - 1 :]

    def fights(self) -> list[tuple[Act, Report]]:
        return [(act, act.input.report) for act in self.acts_given(Fight) if isinstance(act.input, Fight)]

    def night_of(self, fight: Act, report: Report) -> str:
        return report.date or f"{self.entry(fight.place[0]).at.astimezone():%Y-%m-%d}"

    def _with_only(self, battles: set[str]) -> "Timeline":
        """A view of the same log."""
        view = Timeline()
        view.whole = self.whole or self
        view.entries, view.done, view._acts = self.entries, self.done, acts_with_only(self.acts, battles)
        return view


def _sort_into(by_kind: defaultdict[type, list[Act]], acts: Iterable[Act]) -> defaultdict[type, list[Act]]:
    for act in acts:
        by_kind[type(act.input)].append(act)
    return by_kind


def only_appends(entry: Entry) -> bool:
    """Whether the entry just adds acts at the end, as everything but an undo, redo or correction does."""
    for act in entry.acts:
        if len(act.place) != 2 or act.place[0] != entry.number:
            return False
    return not (entry.undoes or entry.redoes or entry.struck)
