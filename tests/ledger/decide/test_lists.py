"""Lists as the engine keeps them, on an invented catalogue."""

import shutil

import pytest

from ledger import Amend, Campaign, Refusal
from ledger import commands as c
from ledger.errors import Forbidden
from ledger.rulebook import Catalogue, Faction, Item, UnitType
from tests.club import Club, refused
from tests.ledger.intake.files import FIXTURES

CATALOGUE = Catalogue(
    (
        UnitType("Reeve", "leader", 120, limit=1, faction="wardens"),
        UnitType("Beadle", "henchman", 60, limit=2, faction="wardens"),
        UnitType("Giant", "henchman", 1001, faction="wardens"),
        UnitType("Cutpurse", "henchman", 40, faction="thieves"),
    ),
    (
        Item("Mace", "melee", 15, key="mace"),
        Item("Pike", "two-handed", 25, key="pike"),
        Item("Mail", "armour", 50, key="mail"),
        Item("Cosh", "melee", 5, key="cosh"),
    ),
    (
        Faction("wardens", "Wardens", heroes_only=("mail",), gear={"": ("mace", "pike", "mail")}),
        Faction("thieves", "Thieves"),
    ),
    {"Morning Star": "Mace"},
)


@pytest.fixture
def club():
    club = Club()
    club.do(c.Stock(CATALOGUE))
    club.do(c.Found("Watch", "Ann", "Wardens"), c.Found("Strays", "Bo"))
    return club


def draft(club, *taken, warband="Watch"):
    return club.campaign.allowed.market(club.state.warbands[club[warband].id]).draft(taken)


def offered(draft):
    return {option.label: option.hint for shelf in draft.shelves() for option in shelf.options}


def test_only_the_types_that_may_still_join_are_offered_with_prices_and_what_is_left(club):
    assert offered(draft(club)) == {"Reeve": "120 gc, leader, 1 left", "Beadle": "60 gc, henchman, 2 left"}
    club.recruit("Watch", "Ada", type="Reeve")
    club.recruit("Watch", "Bel", type="Beadle")
    assert offered(draft(club)) == {"Beadle": "60 gc, henchman, 1 left"}
    assert draft(club).account() == "Left: 820 gc, 13 of 15 places."
    leader, giant = (str(quote.obstacle) for quote in draft(club).ruled_out())
    assert "only one leader" in leader and "cannot afford" in giant


def test_gear_is_offered_while_the_list_the_hands_and_the_purse_allow(club):
    assert offered(draft(club, ("type", "Reeve"))) == {"Mace": "15 gc", "Pike": "25 gc", "Mail": "50 gc"}
    assert offered(armed := draft(club, ("type", "Beadle"), ("item", "Mace"))) == {"Mace": "15 gc"}
    assert armed.account() == "So far 75 gc, which leaves 925 gc."
    club.set("Watch", gold=89)
    assert offered(draft(club, *armed.taken)) == {}


def test_a_draft_is_named_after_its_type_and_loses_its_gear_with_it(club):
    armed = draft(club, ("type", "Beadle"), ("item", "Mace"), ("item", "Mace"))
    assert (armed.without(0).taken, armed.without(1).taken) == ((), (("type", "Beadle"), ("item", "Mace")))
    for _ in range(2):
        club.do(draft(club, *armed.taken).command())
    assert club["Beadle"].items == club["Beadle 2"].items == ["Mace", "Mace"]
    assert club["Watch"].gold == 1000 - 2 * 90


def test_a_warband_with_no_faction_has_nothing_to_pick_from(club):
    assert draft(club, warband="Strays") is None and not club["Strays"].lists
    with refused(Refusal, "A recruit in Wyrdcry picks no feat"):
        club.do(c.Recruit("Watch", "Ada", "Reeve", picks={"feat": ("Guard",)}))


@pytest.mark.parametrize(("items", "cause"), [(("Mace", "Pike"), "slot is full"), (("Mace", "Maec"), "Did you mean")])
def test_a_recruit_and_its_gear_are_all_or_nothing(club, items, cause):
    with refused(Refusal, cause):
        club.do(c.Recruit("Watch", "Bel", "Beadle", item=items))
    assert (club["Watch"].gold, club["Watch"].units) == (1000, ())


def test_an_alias_buys_and_sells_its_item_and_the_gear_of_a_recruit_is_amended(club):
    entry = club.do(c.Recruit("Watch", "Bel", "Beadle", item=("morning star",))).entry.number
    assert club["Bel"].items == ["Mace"]
    club.correct(Amend(str(entry), options={"item": "Mace, Mace"}))
    club.do(c.Sell("Bel", "Morning Star"))
    assert (club["Bel"].items, club["Watch"].gold) == (["Mace"], 1000 - 60 - 30 + 7)


def test_a_program_cannot_claim_lists_for_a_label():
    (club := Club()).do(c.Found("Watch", faction="wardens", lists=True))
    assert not club["Watch"].lists


def test_a_label_stays_a_label_when_something_else_of_its_founding_is_amended():
    club = Club("noctvale")
    entry = club.do(c.Found("Coven", faction="The Old Faith")).entry.number
    club.correct(Amend(str(entry), options={"player": "Ann"}))
    assert (club["Coven"].faction, club["Coven"].lists) == ("The Old Faith", False)
    club.correct(Amend(str(entry), options={"faction": "cult/witches"}))
    assert (club["Coven"].faction, club["Coven"].lists) == ("Cult/Witches", True)


def test_only_a_founding_with_lists_needs_the_second_format(tmp_path):
    with Campaign.open(shutil.copy(FIXTURES / "campaigns/coasts-1.warledger", tmp_path)) as campaign:
        assert campaign.do(c.Found("Gulls", faction="Northmen")).entry.format == 0
        assert campaign.do(c.Found("Terns", faction="open")).entry.format == 2


def test_a_player_pays_the_price_of_the_warbands_own_list():
    club = Club("noctvale")
    club.do(c.Found("Order", "Ann", "Knights/Hellknights"), c.Recruit("Order", "Ada", role="leader"))
    rights = club.campaign.allowed.rights("Ann")
    rights.permit(c.Buy(club["Ada"].id, "Shield", 35))
    with refused(Forbidden, "listed at 35 Crowns"):
        rights.permit(c.Buy(club["Ada"].id, "Shield", 25))
