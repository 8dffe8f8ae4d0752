"""Moving along the stack of operations. Stored revisions come back as they were; no rule runs."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ledger.commands import Fight, Muster
from ledger.errors import Overrulable, Refusal
from ledger.events import OfferMade
from ledger.log.entries import Entry
from ledger.log.timeline import Timeline, only_appends
from ledger.words.text import folded

if TYPE_CHECKING:
    from ledger.game import Game


def undo(timeline: Timeline, draft: Entry, force: bool) -> Entry:
    latest = timeline.done[-1]
    if latest.number == 1:
        raise Refusal("There is nothing left to undo.")
    if folded(latest.actor) != folded(draft.actor) and not force:
        raise Refusal(
            f"The latest operation, entry {latest.number} ({latest.command}), is {latest.actor}'s. "
            "To undo it all the same, add --force."
        )
    _keep_the_ledgers_rolls(timeline, latest, force)
    return replace(draft, undoes=latest.number)


def rolled_for(timeline: Timeline, entry: Entry) -> str:
    """A battle or act that the entry began and the ledger has rolled for. Entered again, it would get new dice."""
    begun = [act for act in entry.acts if act.first_entry == entry.number]
    origins = {act.origin if isinstance(act.input, Fight | Muster) else act.id for act in begun}
    return next((origin for ref in timeline.ledger_rolls if (origin := ref.partition("/")[0]) in origins), "")


def _keep_the_ledgers_rolls(timeline: Timeline, entry: Entry, force: bool) -> None:
    if force or not (origin := rolled_for(timeline, entry)):
        return
    if origin.startswith("b"):
        raise Overrulable([f"The ledger has rolled in {origin}, so taking back its report is the organiser's."])
    raise Overrulable([f"The ledger has rolled for entry {origin}, so taking it back is the organiser's."])


def redo(timeline: Timeline, draft: Entry) -> Entry:
    if timeline.undone:
        return replace(draft, redoes=timeline.undone[-1].number)
    if timeline.entries[-1].command == "undo battle":
        return replace(draft, undoes=timeline.entries[-1].number)
    raise Refusal("There is nothing to redo: `redo` follows an `undo`, before anything else is entered.")


def own_latest(timeline: Timeline, actor: str) -> Entry | None:
    """The actor's latest operation that is still in force."""
    struck: set[str] = set()
    for entry in reversed(timeline.done[1:]):
        if folded(entry.actor) == folded(actor) and entry.acts and entry.acts[0].id not in struck:
            return entry
        struck.update(entry.struck)
    return None


def take_back(timeline: Timeline, game: "Game", draft: Entry, number: int, force: bool) -> Entry:
    from ledger.corrections.plan import Edit
    from ledger.corrections.planner import plan

    entry = own_latest(timeline, draft.actor)
    if not entry or entry.number != number:
        raise Refusal(f"Entry {number} is not your latest operation.")
    _keep_the_ledgers_rolls(timeline, entry, force)
    if entry is timeline.done[-1]:
        return replace(draft, undoes=number)
    ids = frozenset(act.id for act in entry.acts)
    offers = [event for act in entry.acts for event in act.events if isinstance(event, OfferMade)]
    unanswered = all(timeline.state.offers.get(offer.subject) == offer for offer in offers)
    if (
        unanswered
        and only_appends(entry)
        and sum(act.id in ids and act.entry == number for act in timeline.acts) == len(ids)
    ):
        draft = replace(draft, about=str(number), reason="taken back")
        planned = plan(timeline, game, Edit("undo", str(number), frozenset(), struck=ids), draft, {})
        if planned.writable and not planned.entry.acts and set(planned.entry.struck) == ids:
            return planned.entry
    raise Refusal(f"Something entered later depends on entry {number}. The organiser can amend it.")
