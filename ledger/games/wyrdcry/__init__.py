"""Wyrdcry 0.5: the six steps of the aftermath. Edition 1.0 is in `one`."""

from msgspec.structs import replace

from ledger import effects
from ledger.facts import facts_of
from ledger.game import Game
from ledger.games.wyrdcry import book, income, injuries, limits, renown
from ledger.games.wyrdcry.bot import WyrdcryBot
from ledger.rulebook import Value
from ledger.rules.questions import LEADER, RANSOM
from ledger.state import Battle, State
from ledger.step import Step


class Wyrdcry(Game):
    side_facts = book.SideFacts
    steps = {
        "injury": injuries.injury,
        "surgeon": injuries.surgeon,
        "surgery": injuries.surgery,
        "gear": injuries.gear,
        "captor": injuries.captor,
        RANSOM: injuries.ransom,
        "hated": injuries.hated,
        LEADER: injuries.leader,
        "bonus-xp": renown.experience,
        "advance": renown.advance,
        "income": income.income,
    }
    phases = {
        **dict.fromkeys(("injury", "surgeon", "surgery", "gear", "captor", RANSOM, "hated"), book.INJURIES),
        LEADER: book.SUCCESSION,
        **dict.fromkeys(("bonus-xp", "advance"), book.EXPERIENCE),
        "income": book.INCOME,
    }
    posthumous = frozenset({"gear"})
    procedures = {"henchman_injury": injuries.PROCEDURES}
    short_forms = book.SHORT_FORMS
    builder = "ledger.games.wyrdcry.builder"
    item_tags = frozenset({"brace"})
    trading_phase = book.TRADING

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(WyrdcryBot)
    remarks = staticmethod(income.conceded_favours)
    hires = staticmethod(limits.hires)
    for_sale = staticmethod(limits.for_sale)
    room = staticmethod(limits.room)
    recruited = staticmethod(limits.recruited)
    gear_faults = staticmethod(limits.gear_faults)
    leader_lost = staticmethod(effects.call_election)

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            warband = step.state.warbands[side.warband]
            for id in facts_of(side, book.SideFacts).out_of_action:
                step.open("injury", step.state.units[id], book.INJURIES, warband=warband)
            step.warnings += limits.too_few(warband, len(side.fought))
            effects.call_election(step, warband, book.SUCCESSION)
            step.open("bonus-xp", warband, book.EXPERIENCE)
            step.open("income", warband, book.INCOME)

    def in_force(self, state: State, value: Value) -> Value:
        return replace(value, cap=state.number(book.XP_PER_LEVEL) - 1) if value.name == book.XP.name else value


def _edition_one() -> Game:
    from ledger.games.wyrdcry.one import WyrdcryOne

    return WyrdcryOne()


GAME = Wyrdcry()
EDITIONS = {"0.5": Wyrdcry, "1.0": _edition_one}
