"""Moving along the stack of operations. Stored revisions come back as they were; no rule runs."""

from msgspec.structs import replace

from ledger.commands import Fight, Muster
from ledger.errors import Overrulable, Refusal, Remedy
from ledger.log.entries import Entry
from ledger.log.timeline import Timeline
from ledger.words import ids
from ledger.words.text import folded


def undo(timeline: Timeline, draft: Entry, force: bool) -> Entry:
    latest = timeline.done[-1]
    if latest.number == 1:
        raise Refusal("There is nothing left to undo.")
    if folded(latest.actor) != folded(draft.actor) and not force:
        cause = f"The latest operation, entry {latest.number} ({latest.command}), is {latest.actor}'s."
        raise Refusal(cause, Remedy("force"))
    keep_the_ledgers_rolls(timeline, latest, force)
    return replace(draft, undoes=latest.number)


def rolled_for(timeline: Timeline, entry: Entry) -> str:
    """A battle or act that the entry began and the ledger has rolled for. Entered again, it would get new dice."""
    begun = [act for act in entry.acts if act.first_entry == entry.number]
    origins = {act.origin if isinstance(act.input, Fight | Muster) else act.id for act in begun}
    return next((origin for origin in map(ids.origin_of, timeline.ledger_rolls) if origin in origins), "")


def keep_the_ledgers_rolls(timeline: Timeline, entry: Entry, force: bool) -> None:
    if force or not (origin := rolled_for(timeline, entry)):
        return
    if ids.is_battle(origin):
        raise Overrulable([f"The ledger has rolled in {origin}, so taking back its report is the organiser's."])
    raise Overrulable([f"The ledger has rolled for entry {origin}, so taking it back is the organiser's."])


def redo(timeline: Timeline, draft: Entry) -> Entry:
    if timeline.undone:
        return replace(draft, redoes=timeline.undone[-1].number)
    if timeline.entries[-1].command == "undo battle":
        return replace(draft, undoes=timeline.entries[-1].number)
    raise Refusal("There is nothing to redo: a redo follows an undo, before anything else is entered.")


def own_latest(timeline: Timeline, actor: str) -> Entry | None:
    """The actor's latest operation that is still in force."""
    struck: set[str] = set()
    for entry in reversed(timeline.done[1:]):
        if folded(entry.actor) == folded(actor) and entry.acts and entry.acts[0].id not in struck:
            return entry
        struck.update(entry.struck)
    return None
