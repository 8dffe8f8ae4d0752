"""Flagrant Coasts: building a company, the muster, Fame and Glory, Fame Traits and Bynames."""

from collections.abc import Iterable

from ledger.commands import Recruit
from ledger.game import Game, Pick
from ledger.games.coasts import (
    book,
    briefing,
    bynames,
    company,
    gear,
    hiring,
    hit_dice,
    joining,
    limits,
    lists,
    muster,
    picking,
    reckoning,
    report,
    skirmish,
    traits,
)
from ledger.games.coasts.bot import CoastsBot
from ledger.state import State, Unit, Warband
from ledger.step import Step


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
    phases = {
        **dict.fromkeys(("duel", "shame"), book.DISHONOUR),
        "reckoning": book.RECKONING,
        **dict.fromkeys(("join", "accept"), book.JOINING),
        "trait": book.TRAITS,
    }
    actions = (bynames.BYNAME,)
    trading_phase = book.RECRUITING
    names_winner = False
    results_from = "each side's victory points"
    musters = True
    checks_imported_gear = False
    short_forms = book.SHORT_FORMS
    pick_names = (hiring.TRAIT,)
    list_values = book.LIST_VALUES
    list_rules = book.LIST_RULES

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(CoastsBot)
    mustered = staticmethod(muster.call)
    briefing = staticmethod(briefing.briefing)
    results = staticmethod(report.results)
    fought = staticmethod(skirmish.fought)
    fallen = staticmethod(report.fallen)
    progress = staticmethod(traits.progress)
    cost_word = staticmethod(company.cost_word)
    stated_values = staticmethod(company.stated_values)
    transferred = staticmethod(company.leave_captain)
    factions = staticmethod(lists.factions)
    faction_named = staticmethod(lists.faction_named)
    own_lists = staticmethod(lists.own_lists)
    for_sale = staticmethod(lists.for_sale)
    as_hired = staticmethod(hiring.as_hired)
    picked = staticmethod(hiring.picked)
    room = staticmethod(limits.room)
    gear_faults = staticmethod(gear.faults)
    acted = staticmethod(hit_dice.follow)

    def picks(self, state: State, warband: Warband, draft: Recruit) -> Iterable[Pick]:
        from ledger.decide.lists import Lists  # `roster` loads the game, and should not pay for the deciders

        return picking.picks(state, Lists(state, self, warband).hirelings(), draft)

    def recruited(self, step: Step, unit: Unit) -> None:
        company.recruited(step, unit)
        if step.state.warband_of(unit).lists:
            limits.check(step, unit)
            hit_dice.recruited(step, unit)


GAME = Coasts()
EDITIONS = {"": Coasts}
