"""Blightmeer: equipment slots, and a post-game of five steps."""

from collections.abc import Iterable

from ledger import effects
from ledger.game import Game
from ledger.games.blightmeer import book, consumables, equipment, heroes, improvement, income, report, scars
from ledger.games.blightmeer.bot import BlightmeerBot
from ledger.rules.questions import LEADER
from ledger.rules.slots import GearFault
from ledger.state import Battle, State, Unit
from ledger.step import Step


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
        LEADER: heroes.leader,
    }
    phases = {
        **dict.fromkeys(("income", "loot-table", "loot"), book.INCOME),
        "promotion": book.PROMOTION,
        **dict.fromkeys(("scar", "pit"), book.SCARS),
        "blight": book.BLIGHT,
        **dict.fromkeys(("improve", "skill"), book.IMPROVEMENT),
    }
    rolled_for_warbands = frozenset({"loot", "consumable", "magic_item"})
    procedures = dict.fromkeys(("hero_scar", "henchman_scar", "blight"), scars.PROCEDURES)
    actions = (heroes.HERO_SLOT, improvement.ADVANCE, consumables.USE)
    item_tags = frozenset(book.ITEM_TAGS)
    trading_phase = book.TRADING

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(BlightmeerBot)
    recruited = staticmethod(heroes.recruited)
    cautions = staticmethod(income.unspent_gold)
    aids = staticmethod(consumables.cures)
    leader_lost = staticmethod(effects.call_election)

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            report.fought(step, side)

    def gear_faults(self, state: State, unit: Unit) -> Iterable[GearFault]:
        return equipment.gear_faults(unit)


GAME = Blightmeer()
EDITIONS = {"0.91": Blightmeer}
