"""What may be done now. The prompts and the pages show these answers, and work out none of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.decide.attempts import question_of, ready_tasks
from ledger.decide.lineup import Lineup
from ledger.decide.market import Market
from ledger.decide.rights import Rights
from ledger.decide.tasks import ransom_question
from ledger.game import Game
from ledger.log import Timeline
from ledger.rules.names import Names
from ledger.rules.questions import Question
from ledger.state import Battle, Unit, Warband

RECENT_BATTLES = 5  # that a warband is still asked to confirm


class ToDo(NamedTuple):
    """What waits for one warband, besides its questions."""

    warband: Warband
    muster: Battle | None
    may_trade: bool
    unconfirmed: list[Battle]
    captives: list[Unit]  # its own, and those that it holds


class Allowed:
    """It holds until the next entry."""

    def __init__(self, timeline: Timeline, game: Game) -> None:
        self.timeline, self.state, self.game = timeline, timeline.state, game

    def questions(self, warband: str = "") -> list[Question]:
        state, names = self.state, Names(self.state)
        tasks = names.warband(warband).ready_tasks() if warband else list(ready_tasks(state))
        return [question.exact(names) for task in tasks if (question := question_of(state, self.game, task))]

    def to_do(self, warband: Warband) -> ToDo:
        state = self.state
        recent = [battle for battle in state.battles.values() if warband.id in battle.warbands][-RECENT_BATTLES:]
        captives = (unit for unit in state.captives() if warband.id in (unit.warband, unit.held_by))
        return ToDo(
            warband,
            next(iter(state.musters_of(warband)), None),
            self.market(warband).may_trade,
            [battle for battle in recent if warband.id in battle.unconfirmed_by],
            [unit for unit in captives if state.warband_of(unit).status == "active"],
        )

    def market(self, warband: Warband) -> Market:
        return Market(self.state, self.game, warband)

    def may_fight(self, warband: Warband) -> bool:
        return warband.status == "active" and not warband.tasks

    def lineup(self, sides: Sequence[Warband], forfeit: bool = False) -> Lineup:
        return Lineup(self.state, self.game, sides, forfeit=forfeit)

    def briefing(self, muster: Battle) -> list[str]:
        return self.game.briefing(self.state, muster)

    def terms(self, captive: Unit) -> Question:
        return ransom_question(self.state, self.game, captive)

    def rights(self, person: str, *, organiser: bool = False) -> Rights:
        return Rights(self.timeline, self.game, person, organiser)
