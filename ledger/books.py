"""Checking a log entry by entry, so that every account that it ever gave keeps the invariants."""

from collections.abc import Iterable, Iterator

from ledger.coherence import EVENT_FAULTS, act_faults, entry_faults
from ledger.entries import Act, Entry
from ledger.errors import Damaged, Refusal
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
        for cause in entry_faults(entry):
            raise Damaged(entry.number, cause)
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
    try:
        cause = next(_faults(acts, state), "")
    except Refusal as refusal:  # from reading its dice or a table's rolls
        cause = str(refusal).partition(".")[0]
    if cause:
        raise Damaged(entry.number, cause)
    return state


def _faults(acts: Iterable[Act], state: State) -> Iterator[str]:
    """Applies the acts as it goes, so only the first fault may be asked for."""
    for act in acts:
        yield from act_faults(state, act)
        for event in act.events:
            if cause := fault(state, event):
                yield cause
            if further := EVENT_FAULTS.get(type(event)):
                yield from further(state, event)
            apply(state, event)
    if not state.id:
        yield "it does not start a campaign"
