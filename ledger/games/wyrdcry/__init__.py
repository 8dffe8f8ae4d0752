"""Wyrdcry: the six steps of the aftermath."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ledger import effects
from ledger.facts import facts_of
from ledger.game import Game, Remark
from ledger.games.wyrdcry import book, income, injuries, limits, renown
from ledger.log.entries import Act
from ledger.rulebook import Rulebook, Value
from ledger.rules.slots import GearFault
from ledger.state import Battle, State, Unit, Warband
from ledger.step import Step

if TYPE_CHECKING:
    from ledger.bots import Bot

FEWEST_FIGHTERS = 3


class Wyrdcry(Game):
    side_facts = book.SideFacts
    steps = {
        "injury": injuries.injury,
        "surgeon": injuries.surgeon,
        "surgery": injuries.surgery,
        "gear": injuries.gear,
        "captor": injuries.captor,
        "ransom": injuries.ransom,
        "hated": injuries.hated,
        "leader": injuries.leader,
        "bonus-xp": renown.experience,
        "advance": renown.advance,
        "income": income.income,
    }
    posthumous = frozenset({"gear"})
    procedures = {"henchman_injury": injuries.PROCEDURES}
    trading_phase = book.TRADING

    def rulebook(self) -> Rulebook:
        return book.rulebook()

    def bot(self) -> "Bot":
        from ledger.games.wyrdcry.bot import WyrdcryBot

        return WyrdcryBot()

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            warband = step.state.warbands[side.warband]
            if len(side.fought) < FEWEST_FIGHTERS:
                step.warnings.append(f"{warband.name} fought with fewer than {FEWEST_FIGHTERS} fighters.")
            for id in facts_of(side, book.SideFacts).out_of_action:
                step.open("injury", step.state.units[id], book.INJURIES, warband=warband)
            if all(unit.role != "hero" for unit in warband.units):
                step.warnings.append(f"{warband.name} have no hero, so they disband. To add one first, `undo` this.")
            effects.call_election(step, warband, book.SUCCESSION)
            step.open("bonus-xp", warband, book.EXPERIENCE)
            step.open("income", warband, book.INCOME)

    def remarks(self, state: State, acts: Sequence[Act]) -> Iterable[Remark]:
        return income.conceded_favours(state, acts)

    def in_force(self, state: State, value: Value) -> Value:
        return replace(value, cap=state.number(book.XP_PER_LEVEL) - 1) if value.name == book.XP.name else value

    def recruited(self, step: Step, unit: Unit) -> None:
        limits.recruited(step, unit)

    def gear_faults(self, state: State, unit: Unit) -> Iterable[GearFault]:
        return limits.gear_faults(state, unit)

    def leader_lost(self, step: Step, warband: Warband) -> None:
        effects.call_election(step, warband)


GAME = Wyrdcry()
