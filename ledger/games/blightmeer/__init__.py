"""Blightmeer: equipment slots, and a post-game of five steps."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ledger import effects
from ledger.game import Action, Game, Parameter
from ledger.games.blightmeer import book, consumables, equipment, heroes, improvement, income, report, scars
from ledger.rulebook import Rulebook
from ledger.rules.slots import GearFault
from ledger.state import Battle, State, Unit, Warband
from ledger.step import Step

if TYPE_CHECKING:
    from ledger.bots import Bot


class Blightmeer(Game):
    side_facts = book.SideFacts
    steps = {
        "income": income.income,
        "loot-table": income.loot_table,
        "loot": income.loot,
        "promotion": heroes.promotion,
        "scar": scars.scar,
        "pit": scars.pit,
        "blight": scars.blight,
        "improve": improvement.improve,
        "improve-choice": improvement.choice,
        "improve-check": improvement.check,
        "skill": improvement.skill,
        "manual": consumables.manual,
        "leader": heroes.leader,
    }
    procedures = dict.fromkeys(("hero_scar", "henchman_scar", "blight"), scars.PROCEDURES)
    actions = (
        Action("hero-slot", "Buy a warband its next hero slot.", "warband", heroes.buy_slot),
        Action("advance", "Buy a hero one more improvement attempt.", "unit", improvement.buy_attempt),
        Action(
            "use",
            "Spend a consumable between battles or during a post-game.",
            "holder",
            consumables.use,
            (
                Parameter("item", "The consumable", suggest=consumables.usable),
                Parameter(
                    "on", "The hero that it is for, if not its holder", "unit", True, False, consumables.patients
                ),
            ),
        ),
    )
    trading_phase = book.TRADING

    def rulebook(self) -> Rulebook:
        return book.rulebook()

    def bot(self) -> "Bot":
        from ledger.games.blightmeer.bot import BlightmeerBot

        return BlightmeerBot()

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            report.fought(step, side)

    def recruited(self, step: Step, unit: Unit) -> None:
        heroes.recruited(step, unit)

    def gear_faults(self, state: State, unit: Unit) -> Iterable[GearFault]:
        return equipment.gear_faults(unit)

    def leader_lost(self, step: Step, warband: Warband) -> None:
        effects.call_election(step, warband)


GAME = Blightmeer()
