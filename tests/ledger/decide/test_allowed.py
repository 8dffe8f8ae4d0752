"""What the prompts and the pages are told that a warband may do, against what the ledger then does."""

import pytest

from ledger import commands as c
from ledger.errors import Forbidden, Overrulable
from ledger.rulebook import Catalogue, Faction, UnitType
from ledger.rules import Names
from tests.club import Club
from tests.ledger.games.coasts.companies import wolves_and_ravens


def warband(club, name):
    return Names(club.state).warband(name)


def market(club, name):
    return club.campaign.allowed.market(warband(club, name))


def test_a_warband_may_trade_once_its_post_game_has_reached_that_step(club):
    club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    assert not market(club, "Reavers").may_trade
    with pytest.raises(Overrulable):
        club.buy("Otto", "Rope", 1)
    club.answer("Greta/injury", 45)
    club.answer("Reavers/bonus-xp", "Otto")
    assert market(club, "Reavers").may_trade
    club.buy("Otto", "Rope", 1)


def test_a_mustered_company_may_trade_but_not_recruit():
    club = wolves_and_ravens()
    club.do(c.Muster(("Wolves", "Ravens")))
    assert (market(club, "Ravens").may_trade, market(club, "Ravens").may_recruit) == (True, False)
    with pytest.raises(Overrulable, match="mustered"):
        club.recruit("Ravens", "Slings", cost=1)


def test_a_recruits_price_follows_the_house_rules_and_is_what_it_then_costs():
    club = Club("noctvale", cost_elite=90)
    club.found("Wardens")
    keen, elite = Names(club.state).unit_type("keen"), Names(club.state).role("elite")
    assert (market(club, "Wardens").price(None, elite), market(club, "Wardens").price(keen, elite)) == (90, 100)
    assert market(club, "Wardens").price(None, Names(club.state).role("companion")) is None
    club.recruit("Wardens", "Mara", "elite", type="keen")
    assert club["Wardens"].crowns == 900


def test_the_first_fighter_settles_which_types_a_warband_without_a_faction_is_offered():
    club = Club()
    kinds = (UnitType("Guard", faction="watch"), UnitType("Rat", faction="rats"), UnitType("Porter"))
    hired = UnitType("Ogre", faction="swords", hired_by=("watch",))
    club.do(c.Stock(Catalogue((*kinds, hired), factions=(Faction("watch", "Watch"), Faction("rats", "Rats")))))
    club.found("Lamps")
    assert len(market(club, "Lamps").types()) == 4
    club.recruit("Lamps", "Ada", type="Guard")
    assert [kind.name for kind in market(club, "Lamps").types()] == ["Guard", "Porter", "Ogre"]
    with pytest.raises(Overrulable, match="does not fight for Watch"):
        club.recruit("Lamps", "Nib", type="Rat")


def test_a_sale_brings_what_the_market_said(club):
    assert market(club, "Reavers").gear(Names(club.state).unit("Pip")) == {"Axe": 7}
    club.do(c.Sell("Pip", "Axe"))
    assert club["Reavers"].gold == 495 + 7


def test_the_lineup_is_who_then_fights(club):
    club.rule("Otto", status="resting")
    sides = [warband(club, "Reavers"), warband(club, "Rats")]
    lineup = club.campaign.allowed.lineup(sides)
    own = lineup.own(sides[0])
    assert [unit.name for unit in own] == ["Hans", "Greta", "Pip", "Fang"]
    assert lineup.enemies(sides[1]) == own
    club.battle("draw", Reavers={}, Rats={})
    assert club.state.battles["b1"].sides[0].fought == tuple(unit.id for unit in own)


def test_rights_go_by_who_plays_a_warband(club):
    rope = c.Buy(club["Greta"].id, "Rope", 1)
    club.campaign.allowed.rights("reavers PLAYER").permit(rope)
    club.campaign.allowed.rights("Cy", organiser=True).permit(rope, c.Ruling("w2", "why not"))
    for person, command in (("Rats player", rope), ("", rope), ("Reavers player", c.Ruling("w2", "why not"))):
        with pytest.raises(Forbidden):
            club.campaign.allowed.rights(person).permit(command)
