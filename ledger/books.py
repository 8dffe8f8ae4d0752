"""Checking a log entry by entry, so that every account that it ever gave keeps the invariants."""

from collections.abc import Iterable

from ledger.entries import Act, Entry
from ledger.errors import Damaged
from ledger.fold import apply, fold
from ledger.invariants import fault
from ledger.state import State
from ledger.timeline import Timeline, only_appends


class Books:
    """Undone and replaced acts are checked too, since `undo`, `redo` and `--known-at` bring them back."""

    def __init__(self) -> None:
        self._timeline = Timeline()
        self._state: State | None = State()

    def enter(self, entry: Entry) -> None:
        if any(act.entry != entry.number for act in entry.acts):
            raise Damaged(entry.number, "it holds an act that claims another entry")
        if entry.undoes or entry.redoes:  # returns to an account that has been checked
            self._timeline.add(entry)
            self._state = None
        elif only_appends(entry):
            self._state = _checked(entry, entry.acts, self._state or fold(self._timeline.acts))
            self._timeline.add(entry)
        else:
            self._timeline.add(entry)
            self._state = _checked(entry, self._timeline.acts, State())


def _checked(entry: Entry, acts: Iterable[Act], state: State) -> State:
    for act in acts:
        for event in act.events:
            if cause := fault(state, event):
                raise Damaged(entry.number, cause)
            apply(state, event)
    if not state.id:
        raise Damaged(entry.number, "it does not start a campaign")
    return state
