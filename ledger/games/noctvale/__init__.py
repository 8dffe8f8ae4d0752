"""Noctvale: the eight steps of the post-game sequence."""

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
    surgeon,
    survival,
)
from ledger.games.noctvale.bot import NoctvaleBot
from ledger.rules.questions import LEADER, RANSOM
from ledger.state import Battle
from ledger.step import Step


class Noctvale(Game):
    side_facts = book.SideFacts
    battle_facts = book.BattleFacts
    steps = {
        "casualty": casualties.casualty,
        "scar": casualties.attribute_choice,
        RANSOM: captives.ransom,
        "captured": captives.captured,
        "hardened": casualties.attribute_choice,
        "recovery": casualties.recovery,
        "doom": casualties.doom,
        "doom-choice": casualties.attribute_choice,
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
        LEADER: casualties.leader,
    }
    procedures = {
        **dict.fromkeys(("casualty", "captured", "doom"), casualties.PROCEDURES),
        **dict.fromkeys(survival.TABLES, survival.PROCEDURES),
        "surgery": ("rests",),
    }
    actions = (surgeon.ACTION, advancement.ACTION)
    trading_phase = book.ECONOMY
    negotiates_ransoms = True

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(NoctvaleBot)
    unit_type = staticmethod(recruiting.unit_type)
    recruited = staticmethod(recruiting.recruited)
    sell_other = staticmethod(economy.sell_relics)
    leader_lost = staticmethod(effects.call_election)

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            report.open_postgame(step, side)


GAME = Noctvale()
