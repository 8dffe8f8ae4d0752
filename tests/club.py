"""The one builder that the tests share: a campaign in memory, spoken to by names."""

import re
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, wraps
from types import SimpleNamespace

import pytest

from cli.terminal.remedies import worded
from ledger import Campaign
from ledger import commands as c
from ledger.rules.names import Names
from ledger.rules.values import shown_values
from ledger.rules.wording import spell
from ledger.store import MemoryStore


@contextmanager
def refused(kind, match):
    """As `pytest.raises`, for the text that the terminal prints: the cause with its remedies."""
    with pytest.raises(kind) as raised:
        yield
    assert re.search(match, worded(raised.value)), worded(raised.value)


def built_once(build):
    """Each caller gets a club of its own, read from the log that the first such call wrote."""
    original = lru_cache(maxsize=None, typed=True)(build)

    @wraps(build)
    def read(*args, **house):
        club = copy(original(*args, **house))
        club.campaign = Campaign(MemoryStore(list(club.campaign.lines())), "Ann")
        return club

    return read


@built_once
def started(game, edition=None, **house):
    campaign = Campaign(MemoryStore(), "Ann")
    campaign.start(game, "Test club", house, edition=edition, id="0123456789ab")
    return Club(campaign=campaign)


class Club:
    def __init__(self, game="wyrdcry", campaign=None, **house):
        self.campaign = campaign or started(game, **house).campaign

    @property
    def timeline(self):
        return self.campaign.timeline

    @property
    def state(self):
        return self.timeline.state

    def do(self, *commands, **options):
        return self.campaign.do(*commands, **options)

    def found(self, name, **values):
        return self.do(c.Found(name, f"{name} player", set=values))

    def recruit(self, warband, name, role="", cost=None, tags=(), type="", **values):
        return self.do(c.Recruit(warband, name, type, role, cost, tuple(tags), values))

    def buy(self, holder, item, cost=None, kind=None, tags=(), count=1):
        return self.do(c.Buy(holder, item, cost, kind, tuple(tags), count))

    def perform(self, action, holder, **args):
        return self.do(c.Perform(action, holder, args))

    def set(self, target, **values):
        return self.do(c.Ruling(target, "set up", set=values))

    def rule(self, target, **options):
        return self.do(c.Ruling(target, "set up", **options))

    def battle(self, winner=None, heading=None, **sides):
        return self.campaign.battle({**({"winner": winner} if winner else {}), **(heading or {}), "sides": sides})

    def answer(self, question, value, **options):
        return self.do(c.Answer(question, str(value)), **options)

    def correct(self, correction, answers=None, **options):
        return self.campaign.apply(self.campaign.plan(correction, "misread", answers, **options))

    def room(self, warband):
        return list(self.campaign.game.room(self.state, self.state.warbands[self[warband].id]))

    def open(self):
        """The questions that can be answered now, as Subject/slot."""
        return {spell(self.state, q.task.id).partition("/")[2].partition(".")[0] for q in self.campaign.questions()}

    def __getitem__(self, name):
        """A warband or unit as a roster shows it: its values, `status`, `conditions`, `items` and so on."""
        state = self.state
        holder = Names(state).holder(name)
        shown = {field: getattr(holder, field) for field in holder.__struct_fields__}
        shown |= {field: state.name_of(shown[field]) for field in ("leader", "held_by", "warband") if field in shown}
        shown |= {field: sorted(held.name for held in shown[field]) for field in ("conditions", "items")}
        return SimpleNamespace(**shown | shown_values(state, holder))


@built_once
def reavers_and_rats(**house):
    """Two Wyrdcry warbands before their first battle. The Reavers have 495 gc and the Rats 760."""
    club = Club("wyrdcry", **house)
    hero = {"move": 5, "fight": 3, "shoot": 3, "defense": 3, "health": 14, "bravery": 4}
    club.found("Reavers")
    club.recruit("Reavers", "Hans", "leader", 130, ["human"], **hero)
    club.answer("Hans/advance", "health")
    club.recruit("Reavers", "Greta", "hero", 105, ["human"], **hero)
    club.recruit("Reavers", "Otto", "hero", 105, ["human"], **hero)
    club.recruit("Reavers", "Pip", "henchman", 65, ["human"], **hero)
    club.recruit("Reavers", "Fang", "henchman", 65, ["beast"])
    club.buy("Greta", "Sword", 20, "melee")
    club.buy("Pip", "Axe", 15, "melee")
    club.found("Rats")
    club.recruit("Rats", "Skit", "leader", 130, ["skaven"], move=6)
    club.answer("Skit/advance", "move")
    club.recruit("Rats", "Nib", "henchman", 55)
    club.recruit("Rats", "Gnaw", "henchman", 55)
    return club


@built_once
def four_warbands(**house):
    """Of Wyrdcry, each with only its leader, who learns too slowly to raise a question."""
    club = Club("wyrdcry", xp_per_renown=50, **house)
    leaders = {"Herons": "Maud", "Voles": "Rask", "Moths": "Ysa", "Newts": "Orm"}
    for (warband, leader), player in zip(leaders.items(), ("Ann", "Bob", "Dee", "Eve"), strict=True):
        club.do(c.Join(warband, player, units=(c.Veteran(leader, role="leader", cost=100, set={"move": 5}),)))
    return club


def first_battle(club, **heading):
    """The Rats beat the Reavers, Greta gets a Crippled Leg, and both post-games are finished."""
    club.battle("Rats", heading, Reavers={"out_of_action": ["Greta"]}, Rats={})
    for question, value in (("Greta/injury", 22), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        club.answer(question, value)


def second_battle(club, **reavers):
    """The Rats beat the Reavers. With nothing more to report, the Reavers' post-game is finished too."""
    club.battle("Rats", Reavers={"absent": ["Hans"], **reavers}, Rats={"absent": ["Skit", "Nib"]})
    if not reavers:
        club.answer("Reavers/bonus-xp", "Otto")
