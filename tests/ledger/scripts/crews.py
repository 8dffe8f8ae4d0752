"""A game with no steps of its own, to which each test adds what it is about."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import Campaign
from ledger.store import MemoryStore
from tests.club import Club, built_once
from tests.ledger.intake.files import house_of

GAME = """\
game: {title: Low Tide, purse: coins, roles: {skipper: {cost: 30, leads: true}, mate: {cost: 20}, hand: {cost: 10}}}
values:
  coins: {of: warband, opens: 100}
  grit: {of: unit, opens: 3, floor: 1, cap: 5}
report: {loot: , deeds: {of: unit}}
"""


def started_from(text):
    campaign = Campaign(MemoryStore(), "Ann", roller=lambda sides: sides)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "rules.yaml")).write_text(text, encoding="utf-8")
        campaign.start(path, "Test club", {})
    return Club(campaign=campaign)


@built_once
def _crews():
    club = started_from(GAME)
    for warband, units in (("Eels", "Wren:skipper Ash:hand Bly:hand"), ("Pikes", "Cob:skipper Dun:hand")):
        club.found(warband)
        for unit in units.split():
            club.recruit(warband, *unit.split(":"))
    club.buy("Ash", "Hook", 8)
    return club


def add(club, rules):
    club.do(house_of(club, rules))
    return club


def crews(rules=""):
    """The Eels have 42 coins, and the Pikes 60."""
    return add(_crews(), rules) if rules else _crews()


def after_a_win(do, more="", **eels):
    """The Eels have won, and the winner's post-game is this `do`."""
    club = crews(f"steps: {{it: {{when: victory, do: [{do}]}}}}\n{more}")
    club.battle("Eels", Eels=eels, Pikes={})
    return club
