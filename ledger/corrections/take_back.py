"""Taking back one's own latest operation, after others have written."""

from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.plan import Edit
from ledger.corrections.planner import Leeway, plan
from ledger.errors import Refusal
from ledger.events import OfferMade
from ledger.game import Game
from ledger.log import Entry, Timeline, only_appends
from ledger.log.undo import keep_the_ledgers_rolls, own_latest
from ledger.rules.names import Names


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


def given_again(timeline: Timeline, entry: Entry) -> list[c.Command]:
    """The commands of an operation that was taken back, as its author would give them now."""
    names, commands = Names(timeline.state), list[c.Command]()
    fought = next((act.origin for act in entry.acts if isinstance(act.input, c.Fight)), "")
    battle = fought if fought in timeline.state.battles else timeline.next_battle  # a muster keeps its number
    for command in (act.input for act in entry.acts):
        match command:
            case c.Fight(report=report):
                commands.append(c.Fight(replace(report, battle=battle)))
            case c.Confirm() if command.battle == fought:
                commands.append(names.exact_command(replace(command, battle=battle)))
            case c.Answer(dice="ledger"):
                commands.append(names.exact_command(c.Answer(command.question, "roll")))
            case c.Answer() if command.skipped:
                commands.append(names.exact_command(c.Skip(command.question, command.skipped)))
            case c.Answer(value=""):  # the rules set it off, and will again
                continue
            case _:
                commands.append(names.exact_command(command))
    return commands
