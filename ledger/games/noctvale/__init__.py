"""Noctvale: the eight steps of the post-game sequence."""

from ledger import effects
from ledger.game import Game
from ledger.games.noctvale import advancement, book, captives, casualties, economy, experience, surgeon, survival
from ledger.games.noctvale.bot import NoctvaleBot
from ledger.games.noctvale.recruiting import recruited, unit_type
from ledger.games.noctvale.report import fought
from ledger.rules.questions import LEADER, RANSOM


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
    phases = {
        **dict.fromkeys(("casualty", "scar"), book.CASUALTIES),
        **dict.fromkeys((RANSOM, "captured"), book.CAPTIVES),
        "recovery": book.COMPANIONS,
        "doom": book.DOOM,
        **dict.fromkeys(("location", "scavengers", "survival"), book.SURVIVAL),
        "haul": book.HAUL,
        "economy": book.ECONOMY,
        "battle-xp": book.BATTLE_PASS,
        "scenario-xp": book.SCENARIO_PASS,
        "postgame-xp": book.POSTGAME_PASS,
    }
    rolled_for_warbands = frozenset({"location", *survival.TABLES})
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
    unit_type = staticmethod(unit_type)
    recruited = staticmethod(recruited)
    sell_other = staticmethod(economy.sell_relics)
    fought = staticmethod(fought)
    fallen = staticmethod(book.fallen)
    leader_lost = staticmethod(effects.call_election)


GAME = Noctvale()
EDITIONS = {"": Noctvale}
