"""Flagrant Coasts: the muster, Fame and Glory, Fame Traits and Bynames."""

from ledger.game import Game
from ledger.games.coasts import book, briefing, bynames, company, joining, muster, reckoning, report, skirmish, traits
from ledger.games.coasts.bot import CoastsBot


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
    musters = True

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
    recruited = staticmethod(company.recruited)
    transferred = staticmethod(company.leave_captain)


GAME = Coasts()
EDITIONS = {"": Coasts}
