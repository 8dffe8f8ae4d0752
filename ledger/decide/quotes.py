"""What a command would cost and lead to, or why it would be refused. It is found out by trying the command."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.decide.attempts import attempt
from ledger.decide.operations import Operation
from ledger.errors import Overrulable, Refusal
from ledger.game import Game
from ledger.rulebook import Value
from ledger.rules.values import money
from ledger.state import Holder, State, Warband
from ledger.words.text import listing

Account = tuple[str, Value]  # something to pay with, and the id of whoever has it


class Quote(NamedTuple):
    obstacle: Refusal | None = None
    paid: dict[Account, int] = {}
    earned: int = 0  # into the purse
    warnings: Sequence[str] = ()  # of what it would lose the warband
    worth: int = 0  # of a recruit
    cautions: Sequence[str] = ()  # that the command would be taken with

    def open_to(self, organiser: bool) -> bool:
        return not self.obstacle or (organiser and isinstance(self.obstacle, Overrulable))


def quote(state: State, game: Game, warband: Warband, command: c.Command) -> Quote:
    """Of a command as it would be stored, with ids for names."""
    tried = attempt(state, game, "0", command)
    if isinstance(tried.stopped, Refusal):
        return Quote(tried.stopped)
    obstacle = Overrulable((breach.text for breach in tried.breaches), *tried.remedies) if tried.breaches else None
    own, moved = {holder.id for holder in (warband, *warband.units)}, Counter[Account]()
    for event in tried.events:
        if isinstance(event, e.ValueChanged) and event.subject in own:
            value = state.declared[event.value]
            if value.opens is not None and not value.surplus:  # a statistic is no currency, nor what is converted
                moved[event.subject, value] += event.delta
    earned = sum(delta for (_, value), delta in (+moved).items() if value.name == state.rulebook.purse)
    leaves = any(isinstance(event, e.UnitDismissed | e.UnitDied) for event in tried.events)
    losses = list(_losses(state, warband, _set_off(state, game, command) or tried.events)) if leaves else []
    worth = sum(event.cost for event in tried.events if isinstance(event, e.UnitRecruited))
    return Quote(obstacle, dict(-moved), earned, losses, worth, tried.warnings)


def _set_off(state: State, game: Game, command: c.Command) -> list[e.Event]:
    operation = Operation(state, game, 0, "only tried")
    with state.trial(), suppress(Refusal):
        operation.perform(command)
    return [event for act in operation.acts for event in act.events]


def _losses(state: State, warband: Warband, events: Sequence[e.Event]) -> Iterator[str]:
    leader = state.rulebook.words.leader
    gone = [event.subject for event in events if isinstance(event, e.UnitDismissed | e.UnitDied)]
    if ended := [event for event in events if isinstance(event, e.WarbandStatusChanged)]:
        yield f"{warband.name} would be {ended[0].status}, with {ended[0].why}."
    elif warband.leader in gone:
        heirs = [state.name_of(event.subject) for event in events if isinstance(event, e.LeaderChosen)]
        yield f"{warband.name} would lose their {leader}{f', and {heirs[0]} would take over' if heirs else ''}."
    if lost := [event.name for event in events if isinstance(event, e.ItemLost)]:
        yield f"The {listing(lost)} would be lost."


def amount_of(state: State, value: Value, amount: int) -> str:
    return money(state, amount) if value.name == state.rulebook.purse else f"{amount} {value.label}"


def balance(state: State, holder: Holder, values: Sequence[Value]) -> str:
    has = "have" if isinstance(holder, Warband) else "has"
    return f"{holder.name} {has} {listing(amount_of(state, value, holder[value]) for value in values)}."
