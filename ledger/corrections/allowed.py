"""What the organiser may correct or rule. Nothing here folds the log, so that any page can ask."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ledger import commands as c
from ledger.corrections.requests import Correction, Reinstate, Reopen
from ledger.corrections.targets import amendable, edit_for, live_acts_of, retractable
from ledger.decide.attempts import attempt
from ledger.errors import Refusal
from ledger.game import Game
from ledger.log import Ref, Timeline, linked, widened
from ledger.state import Unit, Warband


class Ways(NamedTuple):
    """The corrections that one reference allows. Its preview may still meet conflicts."""

    ref: Ref  # as corrections know it
    amend: bool
    retract: bool
    reinstate: bool
    insert: bool  # a battle before it
    reopen: list[str]  # the sides whose post-game can be undone, after an empty one if all can be at once
    follows_from: str  # the battle or act behind a step that asked nothing


class Correctable:
    """It holds until the next entry."""

    def __init__(self, timeline: Timeline, game: Game) -> None:
        self.timeline, self.state, self.game = timeline, timeline.state, game

    def ways(self, ref: Ref) -> Ways:
        ref = widened(self.timeline, ref)
        typed, battle = linked(self.state, ref.id), self.state.battles.get(ref.id)
        live, step = live_acts_of(self.timeline, ref), ref.kind == "question"
        # The quick tests come first only to spare the wording of a refusal, which searches the log.
        amend = (
            bool(live) and _has_options(live[-1].input, self.game) and _passes(partial(amendable, self.timeline, typed))
        )
        return Ways(
            ref,
            amend,
            retract=bool(live) and not step and _passes(partial(retractable, self.timeline, typed)),
            reinstate=not (live or step) and self._begins(Reinstate(typed)),
            insert=battle is not None,
            reopen=[side for side in ("", *battle.warbands) if self._begins(Reopen(typed, side))] if battle else [],
            follows_from=ref.origin if live and step and not amend else "",
        )

    def destinations(self, unit: Unit) -> list[Warband]:
        """The warbands that the unit can be transferred to."""
        active = (warband for warband in self.state.warbands.values() if warband.status == "active")
        return [to for to in active if not attempt(self.state, self.game, "0", c.Transfer(unit.id, to.id, "")).stopped]

    def _begins(self, correction: Correction) -> bool:
        return _passes(partial(edit_for, self.timeline, self.game, correction))


def _passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True


def _has_options(command: c.Command, game: Game) -> bool:
    """Whether there is more to it than that it was done, or than a file that is simply loaded again."""
    match command:
        case c.Answer():
            return bool(command.value)
        case c.House():
            return bool(command.set)
        case c.Uphold():
            return not command.corrected
        case c.Perform():
            return any(action.parameters for action in game.actions if action.name == command.action)
    return not isinstance(command, c.Stock | c.Carry | c.Confirm | c.Decline | c.Finish)
