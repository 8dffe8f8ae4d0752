"""The one verifier. Every write, `verify`, `backup`, export and import ask it, so they cannot disagree.

It checks the form of every entry, and the invariants of every account since the latest correction, undone ones too.
An account that a correction has replaced is checked again only when `undo` returns to it: working each of them out
would take a pass over the whole log for every correction.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import ExitStack

from ledger.errors import Damaged, Refusal
from ledger.log.entries import Act, Entry
from ledger.log.fold import apply
from ledger.log.forms import form_fault
from ledger.log.invariants import command_fault, fault
from ledger.log.timeline import Timeline, only_appends
from ledger.state import State


def check_next(timeline: Timeline, entry: Entry) -> None:
    """Refuse an entry with which the log would not verify."""
    cause = form_fault(entry, (timeline.entries or [entry])[0]) or _next_account_fault(timeline, entry)
    if cause:
        raise Refusal(f"Nothing was written, because the books would not be sound: {cause}.")


def check_log(entries: Sequence[Entry]) -> None:
    """Refuse a damaged log. The entries before the one that is named make a sound log."""
    if _log_fault(entries):
        sound = bisect_left(range(1, len(entries)), True, key=lambda length: bool(_log_fault(entries[:length])))
        raise Damaged(sound + 1, _log_fault(entries[: sound + 1]))


def _next_account_fault(timeline: Timeline, entry: Entry) -> str:
    operation = timeline.entry(number) if (number := entry.undoes or entry.redoes) else entry
    if not (timeline.entries and only_appends(operation)):
        return _acts_fault(Timeline([*timeline.entries, entry]).acts, State())
    if entry.undoes:
        return ""
    with timeline.state.trial():
        return _acts_fault(operation.acts, timeline.state)


def _log_fault(entries: Sequence[Entry]) -> str:
    for entry in entries:
        if cause := form_fault(entry, entries[0]):
            return cause
    try:
        Timeline(entries)
    except Damaged as out_of_turn:
        return out_of_turn.cause
    start, undone = _since_the_latest_correction(entries)
    state = State()
    if cause := _acts_fault(Timeline(entries[:start]).acts, state):
        return cause
    with ExitStack() as all_trials:
        trials: list[ExitStack] = []
        for entry in entries[start:]:
            if entry.undoes:
                trials.pop().close()
                continue
            if entry.number in undone:
                trials.append(all_trials.enter_context(ExitStack()))
                trials[-1].enter_context(state.trial())
            if cause := _acts_fault(entries[(entry.redoes or entry.number) - 1].acts, state):
                return cause
    return ""


def _since_the_latest_correction(entries: Sequence[Entry]) -> tuple[int, set[int]]:
    """The entry after which acts are only added at the end or undone from it, and the entries that an undo reverses."""
    start, undone = 0, set()
    added: list[int] = []
    for entry in entries:
        if entry.undoes and added:
            undone.add(added.pop())
        elif only_appends(entries[entry.redoes - 1] if entry.redoes else entry):
            added.append(entry.number)
        else:
            start, added = entry.number, []
    return start, undone


def _acts_fault(acts: Iterable[Act], state: State) -> str:
    """Applies the acts, up to the first fault."""
    for act in acts:
        if cause := command_fault(state, act.input):
            return cause
        for event in act.events:
            if cause := fault(state, event):
                return cause
            apply(state, event)
    return ""
