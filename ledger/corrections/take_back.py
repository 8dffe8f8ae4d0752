"""Taking back one's own latest operation, after others have written."""

from msgspec.structs import replace

from ledger.corrections.plan import Edit
from ledger.corrections.planner import Leeway, plan
from ledger.errors import Refusal
from ledger.events import OfferMade
from ledger.game import Game
from ledger.log import Entry, Timeline, only_appends
from ledger.log.undo import keep_the_ledgers_rolls, own_latest


def take_back(timeline: Timeline, game: Game, draft: Entry, number: int, force: bool) -> Entry:
    entry = own_latest(timeline, draft.actor)
    if not entry or entry.number != number:
        raise Refusal(f"Entry {number} is not your latest operation.")
    keep_the_ledgers_rolls(timeline, entry, force)
    if entry is timeline.done[-1]:
        return replace(draft, undoes=number)
    ids = frozenset(act.id for act in entry.acts)
    offers = [event for act in entry.acts for event in act.events if isinstance(event, OfferMade)]
    unanswered = all(timeline.state.offers.get(offer.subject) == offer for offer in offers)
    untouched = sum(act.id in ids and act.entry == number for act in timeline.acts) == len(ids)
    if unanswered and untouched and only_appends(entry):
        draft = replace(draft, about=str(number), reason="taken back")
        planned = plan(timeline, game, Edit("undo", str(number), frozenset(), struck=ids), draft, Leeway())
        if planned.writable and not planned.entry.acts and set(planned.entry.struck) == ids:
            return planned.entry
    raise Refusal(f"Something entered later depends on entry {number}. The organiser can amend it.")
