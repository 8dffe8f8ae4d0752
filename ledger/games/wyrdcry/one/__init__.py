"""Wyrdcry 1.0: injuries, renown, exploration, income and trading."""

from functools import partial

from ledger.game import Game
from ledger.games.wyrdcry import injuries
from ledger.games.wyrdcry.limits import for_sale, places
from ledger.games.wyrdcry.one import (
    book,
    casualties,
    encounters,
    exploration,
    factions,
    income,
    items,
    levels,
    limits,
    loot,
    report,
    talents,
    trading,
)
from ledger.games.wyrdcry.one.bot import WyrdcryOneBot
from ledger.rules.questions import LEADER, RANSOM
from ledger.state import State, Warband

_OUTCOMES = ("mugged", "effigy", "charlatan", "hunters", "cavalcade", "tomb")


class WyrdcryOne(Game):
    side_facts = book.SideFacts
    steps = {
        "stolen": casualties.stolen,
        "injury": casualties.injury,
        "reroll": casualties.reroll,
        "surgeon": injuries.surgeon,
        "surgery": injuries.surgery,
        "gear": injuries.gear,
        "captor": injuries.captor,
        RANSOM: partial(injuries.ransom, pledge=casualties.SHARD),
        "hated": injuries.hated,
        "shade": items.shade,
        LEADER: injuries.leader,
        "spoils": loot.spoils,
        "lesser": loot.loot,
        "greater": loot.loot,
        "magic": loot.magic,
        "marked": levels.marked,
        "pupil": levels.pupil,
        "rollers": levels.open_rolls,
        "renown": levels.renown_roll,
        "advance": levels.advance,
        "talent": talents.talent,
        "stability": levels.stability,
        "mutation": levels.mutation,
        "party": exploration.form_party,
        "explore": exploration.explore,
        "adjust": exploration.adjust,
        "encounter": exploration.encounter,
        "explorer": encounters.explorer,
        "outcome": encounters.outcome,
        "patient": encounters.patient,
        "cure": encounters.cure,
        "survivor": encounters.survivor,
        "pockets": income.open_pockets,
        "sticky": income.sticky,
        "income": income.income,
        "drill": levels.drill,
        "rarity": trading.rarity,
        "stock": trading.stock,
        "province": factions.choose_provinces,
        "training": factions.training,
    }
    phases = {
        "stolen": book.THEFTS,
        **dict.fromkeys(("injury", "surgeon", "surgery", "gear", RANSOM), book.INJURIES),
        "shade": book.SHADE,
        LEADER: book.SUCCESSION,
        "lesser": book.LOOT,
        "marked": book.MARK,
        "pupil": book.PUPILS,
        "renown": book.SECOND_ROLLS,
        **dict.fromkeys(("party", "explore"), book.EXPLORATION),
        "encounter": book.SCOUTING,
        "sticky": book.POCKETS,
        "income": book.INCOME,
        "drill": book.DRILL,
    }
    rolled_by_steps = frozenset({"lesser", "greater"})
    rolled_for_warbands = rolled_by_steps | {"encounter", "magic"}
    posthumous = frozenset({"gear"})
    procedures = {
        "henchman_injury": casualties.PROCEDURES,
        **dict.fromkeys(_OUTCOMES, (*casualties.KINDS_OF_INJURY, "level", "cure")),
        **dict.fromkeys(("lesser", "greater"), ("map", "magic")),
        **dict.fromkeys((*talents.GROUPS, talents.VAMPIRES), ("leader", "legendary")),
    }
    free_options = frozenset({"province"})
    actions = trading.ACTIONS
    short_forms = book.SHORT_FORMS
    builder = "ledger.games.wyrdcry.builder"
    item_tags = frozenset({"brace", book.RARE, book.MAGIC})
    trading_phase = book.TRADING

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(WyrdcryOneBot)
    fought = staticmethod(report.fought)
    underdog = staticmethod(report.underdog)
    faction_named = staticmethod(factions.faction_named)
    founded = staticmethod(factions.founded)
    as_hired = staticmethod(factions.as_hired)
    picked = staticmethod(factions.train)
    factions = staticmethod(factions.offered)
    hires = staticmethod(limits.hires)
    recruited = staticmethod(limits.recruited)
    gear_faults = staticmethod(limits.gear_faults)
    for_sale = staticmethod(for_sale)
    bought = staticmethod(trading.bought)
    sold = staticmethod(trading.sold)
    sale_price = staticmethod(trading.sale_price)
    gained = staticmethod(items.unlisted)
    harmed = staticmethod(casualties.harmed)
    leader_lost = staticmethod(injuries.call_election)

    def room(self, state: State, warband: Warband) -> list[str]:
        return [places(warband, limits.most_units(state, warband))]
