"""Noctvale: the eight steps of the post-game sequence."""

from typing import TYPE_CHECKING

from ledger import effects
from ledger.game import Game
from ledger.games.noctvale import (
    advancement,
    book,
    captives,
    casualties,
    economy,
    experience,
    recruiting,
    report,
    results,
    surgeon,
    survival,
)
from ledger.rulebook import Role, Rulebook, UnitType
from ledger.state import Battle, Holder, State, Unit, Warband
from ledger.step import Step

if TYPE_CHECKING:
    from ledger.bots import Bot


class Noctvale(Game):
    side_facts = book.SideFacts
    battle_facts = book.BattleFacts
    steps = {
        "casualty": casualties.casualty,
        "scar": results.attribute_choice,
        "ransom": captives.ransom,
        "captured": captives.captured,
        "hardened": results.attribute_choice,
        "recovery": casualties.recovery,
        "doom": casualties.doom,
        "doom-choice": results.attribute_choice,
        "location": survival.location,
        "scavengers": survival.scavengers,
        "survival": survival.survival,
        "chosen": survival.chosen,
        "weapon": survival.weapon,
        "trap": survival.trap,
        "haul": economy.haul,
        "economy": economy.economy,
        "surgery": surgeon.surgery,
        "surgery-xp": surgeon.surgery_xp,
        "battle-xp": experience.battle_pass,
        "scenario-xp": experience.scenario_pass,
        "postgame-xp": experience.postgame_pass,
        "leader": casualties.leader,
    }
    procedures = {
        **dict.fromkeys(("casualty", "captured", "doom"), results.PROCEDURES),
        **dict.fromkeys(survival.TABLES, survival.PROCEDURES),
        "surgery": ("rests",),
    }
    actions = (surgeon.ACTION, advancement.ACTION)
    trading_phase = book.ECONOMY
    negotiates_ransoms = True

    def rulebook(self) -> Rulebook:
        return book.rulebook()

    def bot(self) -> "Bot":
        from ledger.games.noctvale.bot import NoctvaleBot

        return NoctvaleBot()

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            report.open_postgame(step, side)

    def unit_type(self, state: State, role: Role, listed: UnitType | None) -> UnitType | None:
        return recruiting.unit_type(state, role, listed)

    def recruited(self, step: Step, unit: Unit) -> None:
        recruiting.recruited(step, unit)

    def sell_other(self, step: Step, holder: Holder, name: str, count: int) -> bool:
        return economy.sell_relics(step, holder, name, count)

    def leader_lost(self, step: Step, warband: Warband) -> None:
        effects.call_election(step, warband)


GAME = Noctvale()
