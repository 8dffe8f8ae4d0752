"""Mordheim, unofficially: injuries, experience, exploration and trading. Its tables and lists are data."""

from ledger.game import Game
from ledger.games.mordheim import (
    advances,
    book,
    captives,
    experience,
    exploration,
    factions,
    gear,
    injuries,
    locations,
    rare,
    recruiting,
    report,
    trading,
)
from ledger.games.mordheim.bot import MordheimBot
from ledger.rules.questions import LEADER, RANSOM

_SEARCHES = ("hidden-treasure", "slaughtered-warband")
_FOR_WARBANDS = frozenset({*_SEARCHES, "jewelsmith", "artefact", "map"})


class Mordheim(Game):
    side_facts = book.SideFacts
    steps = {
        "injury": injuries.injury,
        "hated": injuries.hated,
        "bitter-enmity": injuries.enmity,
        "duel": injuries.duel,
        "captor": injuries.captor,
        RANSOM: captives.ransom,
        LEADER: injuries.heir,
        "experience": experience.experience,
        "advances": experience.put_off_advances,
        "advance": advances.advance,
        "skill": advances.skill,
        "characteristic": advances.characteristic,
        "increase": advances.increase,
        "name": advances.talent,
        "exploration": exploration.explore,
        "reroll": exploration.reroll,
        "die": exploration.die,
        "adjust": exploration.adjust,
        "keep": exploration.keep,
        "gold": locations.gold,
        "group": recruiting.prisoner,
        "hired-sword": recruiting.favour,
        "jewelsmith": locations.jewelsmith,
        **dict.fromkeys(_SEARCHES, locations.search),
        "artefact": locations.artefact,
        "map": locations.read_map,
        "upkeep": trading.upkeep,
        "veterans": recruiting.veterans,
        "rarity": rare.rarity,
        "price": rare.price,
    }
    phases = {
        **dict.fromkeys(("injury", RANSOM), book.INJURIES),
        LEADER: book.SUCCESSION,
        **dict.fromkeys(("experience", "advance"), book.EXPERIENCE),
        "exploration": book.EXPLORATION,
    }
    rolled_by_steps = _FOR_WARBANDS | {"injury", "advance"}
    rolled_for_warbands = _FOR_WARBANDS | {"location"}
    asked_of_warbands = frozenset({"well", "the-pit", "wyrdstone"})
    free_options = frozenset({"factions"})
    actions = (rare.ACTION,)
    short_forms = book.SHORT_FORMS
    yaml_rosters = "ledger.games.mordheim.club_rosters"
    item_tags = frozenset({book.TREASURE})
    trading_phase = book.TRADING
    lists_for_all = negotiates_ransoms = True
    dismisses_leaders = checks_imported_gear = False

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(MordheimBot)
    fought = staticmethod(report.fought)
    underdog = staticmethod(report.underdog)
    faction_named = staticmethod(factions.faction_named)
    allegiances = staticmethod(factions.allegiances)
    opening_bonus = staticmethod(factions.opening_bonus)
    hires = staticmethod(factions.hires)
    picks = staticmethod(recruiting.picks)
    as_hired = staticmethod(recruiting.as_hired)
    picked = staticmethod(recruiting.picked)
    stated_values = staticmethod(recruiting.stated_values)
    recruited = staticmethod(recruiting.recruited)
    joined = staticmethod(recruiting.joined)
    reinforced = staticmethod(recruiting.reinforced)
    room = staticmethod(recruiting.room)
    cautions = staticmethod(recruiting.cautions)
    own_lists = staticmethod(gear.forged)
    gained = staticmethod(gear.listed)
    for_sale = staticmethod(gear.for_sale)
    gear_faults = staticmethod(gear.gear_faults)
    as_bought = staticmethod(rare.as_bought)
    bought = staticmethod(trading.bought)
    sale_price = staticmethod(trading.sale_price)
    sell_other = staticmethod(trading.sell_wyrdstone)
    finds = staticmethod(locations.finds)
    earns = staticmethod(experience.earns)
    leader_lost = staticmethod(injuries.leader_lost)


GAME = Mordheim()
EDITIONS = {"": Mordheim}
