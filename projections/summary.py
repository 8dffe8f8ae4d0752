"""What a warband's latest post-game came to: its dice, what followed, and its purse from then until now."""

from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.log import Act
from ledger.state import Warband
from projections.narrator import Narrator


class Payment(NamedTuple):
    ref: str
    why: str
    delta: int


class Summary(NamedTuple):
    battle: str
    lines: list[str]
    opening: int  # the purse going into the battle
    payments: list[Payment]  # every one since, trading and rulings too


def postgame_summary(narrator: Narrator, warband: Warband) -> Summary:
    state, battle = narrator.state, warband.battles[-1]
    acts, purse = narrator.timeline.since(battle), (warband.id, state.rulebook.purse)
    own = {warband.id, *(unit.id for unit in state.units.values() if unit.warband == warband.id)}
    told: list[e.Event] = []
    payments: list[Payment] = []

    def answered(act: Act) -> bool:
        """Its own question may be about another's unit."""
        return isinstance(act.input, c.Answer) and state.asked[act.input.question].warband == warband.id

    for act in acts:
        for event in act.events:
            if isinstance(event, e.ValueChanged) and (event.subject, event.value) == purse:
                payments += [Payment(act.ref, event.why, event.delta)] if event.delta else []
            elif act.origin == battle and (event.subject in own or answered(act)):
                told += [] if isinstance(event, e.ChoiceMade | e.ReportConfirmed) else [event]
    opening = warband.values.get(state.rulebook.purse, 0) - sum(payment.delta for payment in payments)
    return Summary(battle, list(narrator.tell(told)), opening, payments)
