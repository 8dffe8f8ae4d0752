"""Blightmeer: equipment slots, and a post-game of five steps."""

from collections.abc import Iterable
from functools import partial

from ledger import effects
from ledger.game import Action, Game
from ledger.games.blightmeer import (
    artifacts,
    book,
    consumables,
    equipment,
    heroes,
    improvement,
    income,
    lists,
    pit,
    report,
    revised,
    scars,
    support,
)
from ledger.games.blightmeer.bot import BlightmeerBot, RevisedBot
from ledger.rulebook import Item
from ledger.rules.questions import LEADER
from ledger.state import Battle, Holder, State, Warband
from ledger.step import Step

_LOOT_STEPS = ("loot-table", "loot", "manual")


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
    actions: tuple[Action, ...] = (heroes.HERO_SLOT, improvement.ADVANCE, consumables.USE)
    item_tags = frozenset(book.ITEM_TAGS)
    trading_phase = book.TRADING
    short_forms = book.SHORT_FORMS
    builder = "ledger.games.blightmeer.builder"

    rulebook = staticmethod(book.rulebook)
    bot = staticmethod(BlightmeerBot)
    recruited = staticmethod(heroes.recruited)
    aids = staticmethod(consumables.cures)
    leader_lost = staticmethod(effects.call_election)
    gear_faults = staticmethod(equipment.gear_faults)
    unit_type = staticmethod(lists.uncapped)
    hires = staticmethod(lists.hires)
    as_hired = staticmethod(lists.as_hired)
    room = staticmethod(heroes.room)

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            report.fought(step, side)

    def cautions(self, state: State, warband: Warband) -> Iterable[str]:
        return income.unspent_gold(state, warband)

    def bought(self, step: Step, holder: Holder, item: Item) -> None:
        lists.check_stash(step, holder, item)
        lists.check_mithril(step, holder, item)


class RevisedBlightmeer(Blightmeer):
    side_facts = revised.SideFacts
    steps = {slot: run for slot, run in Blightmeer.steps.items() if slot not in _LOOT_STEPS} | {
        "income": artifacts.income,
        "artifact": artifacts.artifact,
        "income-extra": artifacts.extra,
        "pit": pit.fight,
        "improve": partial(improvement.improve, picking=True),
        "improve-pick": improvement.pick,
    }
    phases = {slot: phase for slot, phase in Blightmeer.phases.items() if slot not in _LOOT_STEPS} | {
        "artifact": book.INCOME,
        "income-extra": book.INCOME,
    }
    rolled_for_warbands = frozenset()
    procedures = dict.fromkeys(Blightmeer.procedures, scars.REVISED_PROCEDURES)
    actions = (*Blightmeer.actions, pit.PIT_FIGHT)
    item_tags = Blightmeer.item_tags | {book.ARTIFACT, book.BANNER}

    rulebook = staticmethod(revised.rulebook)
    bot = staticmethod(RevisedBot)
    bought = staticmethod(lists.check_stash)
    sold = staticmethod(artifacts.never_sold)
    underdog = staticmethod(support.underdog)

    def fought(self, step: Step, battle: Battle) -> None:
        for side in battle.sides:
            support.pay(step, side)
            pit.missed(step, side)
        super().fought(step, battle)

    def cautions(self, state: State, warband: Warband) -> Iterable[str]:
        return *income.unspent_gold(state, warband), *support.on_offer(state, warband)


GAME = Blightmeer()
EDITIONS = {"0.91": Blightmeer, "0.99": RevisedBlightmeer}
