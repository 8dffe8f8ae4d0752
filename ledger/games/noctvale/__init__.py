"""Noctvale: building a retinue, and the eight steps of the post-game sequence."""

from ledger import effects
from ledger.game import Game
from ledger.games.noctvale import (
    advancement,
    book,
    captives,
    casualties,
    economy,
    experience,
    gear,
    lists,
    picks,
    prices,
    recruiting,
    surgeon,
    survival,
)
from ledger.games.noctvale.bot import NoctvaleBot
from ledger.games.noctvale.report import fought
from ledger.rulebook import Catalogue
from ledger.rules.questions import LEADER, RANSOM
from ledger.state import State, Warband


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
    checks_imported_gear = False
    item_tags = variants = frozenset({book.FLINTLOCK})
    short_forms = book.SHORT_FORMS
    pick_names = picks.NAMES
    list_rules = book.LIST_RULES
    list_kinds = book.LIST_KINDS

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(NoctvaleBot)
    factions = staticmethod(lists.factions)
    faction_named = staticmethod(lists.faction_named)
    founded = staticmethod(recruiting.founded)
    unit_type = staticmethod(recruiting.unit_type)
    hires = staticmethod(recruiting.hires)
    room = staticmethod(recruiting.room)
    recruited = staticmethod(recruiting.recruited)
    as_hired = staticmethod(picks.as_hired)
    picked = staticmethod(picks.picked)
    picks = staticmethod(picks.picks)
    as_bought = staticmethod(prices.as_bought)
    bought = staticmethod(gear.bought)
    gear_faults = staticmethod(gear.gear_faults)
    sell_other = staticmethod(economy.sell_relics)
    fought = staticmethod(fought)
    fallen = staticmethod(book.fallen)
    leader_lost = staticmethod(effects.call_election)

    def own_lists(self, state: State, warband: Warband) -> Catalogue:
        return prices.catalogue()


GAME = Noctvale()
EDITIONS = {"": Noctvale}
