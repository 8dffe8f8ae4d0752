"""Flagrant Coasts: the muster, Fame and Glory, Fame Traits and Bynames."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ledger.events import Result
from ledger.game import Game, Progress
from ledger.games.coasts import book, briefing, bynames, company, joining, muster, reckoning, report, skirmish, traits
from ledger.rulebook import Rulebook
from ledger.state import Battle, State, Unit, Warband
from ledger.step import Step

if TYPE_CHECKING:
    from ledger.bots import Bot


class Coasts(Game):
    side_facts = report.SideFacts
    battle_facts = report.BattleFacts
    steps = {
        "resolve": muster.resolve,
        "refusal": muster.refusal,
        "defection": muster.defection,
        "duel": reckoning.duel,
        "shame": reckoning.shame,
        "reckoning": reckoning.reckon,
        "join": joining.join,
        "accept": joining.accept,
        "trait": traits.trait,
    }
    actions = (bynames.BYNAME,)
    trading_phase = book.RECRUITING
    names_winner = False
    musters = True

    def rulebook(self) -> Rulebook:
        return book.rulebook()

    def bot(self) -> "Bot":
        from ledger.games.coasts.bot import CoastsBot

        return CoastsBot()

    def mustered(self, step: Step, battle: Battle) -> None:
        muster.call(step, battle)

    def briefing(self, state: State, battle: Battle) -> list[str]:
        return briefing.briefing(state, battle)

    def results(self, sides: Sequence[Mapping[str, Any]]) -> list[Result]:
        return report.results(sides)

    def fought(self, step: Step, battle: Battle) -> None:
        skirmish.fought(step, battle)

    def progress(self, state: State, warband: Warband) -> list[Progress]:
        return traits.progress(state, warband)

    def recruited(self, step: Step, unit: Unit) -> None:
        company.recruited(step, unit)

    def transferred(self, step: Step, unit: Unit) -> None:
        company.leave_captain(step, unit)


GAME = Coasts()
