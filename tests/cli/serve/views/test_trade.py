"""Founding, recruiting and trading on the pages. Prices and limits are those of the games' rules."""

import pytest

from ledger import commands as c
from ledger.rulebook import Catalogue, Faction, Item, UnitType
from tests.cli.serve.hall import Hall, noctvale
from tests.ledger.games.blightmeer.swords import draw, swords_and_ghouls
from tests.ledger.games.coasts.companies import wolves_and_ravens
from tests.ledger.games.noctvale.retinues import Retinues

TRADE, PLAY = "/warbands/w2/trade", "/warbands/w2/play"
TEETH = Item("Teeth", "melee", 15)
SISTERS = Catalogue(
    (
        UnitType("Matriarch", "leader", 120, values={"move": 5}, limit=1, faction="sisters"),
        UnitType("Novice", "henchman", 40, faction="sisters"),
        UnitType("Hound", cost=65, tags=("beast",), faction="hunters", gear=(TEETH,)),
    ),
    (Item("Bow", "ranged", 30, ("brace",)), Item("Crown", cost=5000), TEETH),
    (Faction("sisters", "Sisters"), Faction("hunters", "Hunters")),
)


@pytest.fixture
def seat(tmp_path):
    """Serves a club whose first warband is Ann's."""

    def serve(club):
        club.rule("w2", player="Ann")
        return Hall(tmp_path / "seat.warledger", club)

    return serve


@pytest.fixture
def stocked(hall):
    hall.club.do(c.Stock(SISTERS))
    return hall


def holder(hall, name, who="Ann"):
    return hall.phone(who).get(f"{TRADE}?holder={hall.id(name)}")


def buttons(page):
    return [button.get_text().strip() for button in page.soup.select("main button")]


def fault(page, field):
    """What is said at the field, which must be in sight."""
    [said] = page.soup.select(".fault.said")
    assert said.find_previous(["input", "select"])["name"] == field
    assert all(fold.has_attr("open") for fold in said.find_parents("details"))
    return said.get_text()


def offered(page, name):
    return [field["value"] for field in page.find(f"[name='{name}'] option:not([disabled]), input[name='{name}']")]


def test_a_warband_without_a_faction_recruits_a_leader_by_its_type(stocked):
    page = stocked.phone("Dee").get("/found").press("Found it", name="Crows")
    page.press("Recruit", name="Bertha", type="Matriarch")
    assert (stocked.club["Crows"].leader, stocked.club["Crows"].gold) == ("Bertha", 1000 - 120)
    page = stocked.phone("Dee").get(f"/warbands/{stocked.id('Crows')}/trade")
    assert "Matriarch (120 gc, have 1 of 1)" in page.text and offered(page, "type") == ["Novice", ""]


def test_what_is_listed_may_be_typed_as_it_is_listed(stocked):
    holder(stocked, "Otto").press("Buy this", item="bow", cost="30", kind="ranged", tag=["brace"])
    holder(stocked, "Hans").press("Buy this", item="bow", cost="30")
    stocked.phone("Ann").get(TRADE).press("Recruit", name="Una", type="Novice", role="henchman", cost="40")
    assert stocked.club["Reavers"].gold == 495 - 30 - 30 - 40


@pytest.mark.parametrize(
    ("typed", "field", "said"),
    [
        ({"cost": "29"}, "cost", "The Bow is listed at 30 gc"),
        ({"kind": "melee"}, "kind", "listed as ranged"),
        ({"count": "0"}, "count", "from 1 to 100"),
        ({"cost": "many"}, "cost", "whole number"),
        ({"count": "2"}, "item", "ranged slot is full"),
    ],
)
def test_a_purchase_is_refused_at_its_field_with_all_kept(stocked, typed, field, said):
    stocked.club.buy("Otto", "Sling", 0, "ranged")
    order = {"item": "Bow", "cost": "30", "count": "1", "kind": "ranged", "tag": "brace"} | typed
    page = holder(stocked, "Otto").press("Buy this", **order)
    assert said in fault(page, field)
    assert order.items() <= page.form("Buy this")[1].to_dict().items()


@pytest.mark.parametrize(
    ("typed", "field", "said"),
    [
        ({"cost": "75"}, "cost", "The role elite is listed at 85 Crowns, for the type keen"),
        ({"set.m": "6"}, "set.m", "would start with M 7"),
        ({"set.cc": "x"}, "set.cc", "CC must be a whole number"),
        ({"role": "companion", "set.m": "0"}, "set.m", "cannot be below 1"),
        ({"name": "Tom"}, "name", "the name Tom is taken"),
        ({"role": "leader", "cost": ""}, "role", "only one Leader"),
        ({"role": "companion", "cost": "", "set.m": ""}, "cost", "Give the cost"),
    ],
)
def test_a_recruit_is_refused_at_its_field_with_all_kept(seat, typed, field, said):
    hall = seat(noctvale())
    right = {"name": "Una", "type": "keen", "role": "elite", "cost": "85", "set.m": "7", "tag": "vampire"}
    page = hall.phone("Ann").get(TRADE).press("Recruit", **right | typed)
    assert said in fault(page, field)
    assert (right | typed).items() <= page.form("Recruit")[1].to_dict().items()
    page.press("Recruit", **dict.fromkeys(typed, "") | right)
    assert hall.club["Wardens"].crowns == 755 - 85


def test_a_taken_name_is_refused_at_the_field(stocked):
    page = stocked.phone("Dee").get("/found").press("Found it", name="Rats", faction="sisters")
    assert "taken" in fault(page, "name") and page.form("Found it")[1]["faction"] == "sisters"
    assert "taken" in fault(holder(stocked, "Otto").press("Rename", name="Hans"), "name")


def test_the_shop_counts_and_has_no_teeth_and_nothing_that_cannot_be_paid_for(stocked):
    page = holder(stocked, "Reavers").press("Buy", item="Bow", count="3")
    assert "Bow × 3" in page.text and "Bow (30 gc, has 3)" in page.text
    assert "Crown (5000 gc)" in page.text and "Teeth" not in page.text
    assert [option["value"] for option in page.find("select[name=item] option[disabled]")] == ["Crown"]
    assert stocked.id("Fang") not in offered(page, "to") and stocked.id("Otto") in offered(page, "to")


def test_before_the_trading_step_a_player_is_told_why_and_the_organiser_may_overrule(hall):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    for page in (hall.phone("Ann").get(TRADE), holder(hall, "Pip")):
        assert "answer Greta's injury in battle 1 first" in page.text
        assert set(buttons(page)) <= {"Rename", "Dismiss Pip"}
    assert "Buy" in buttons(holder(hall, "Pip", "organiser"))


@pytest.mark.parametrize(("name", "why"), [("Otto", "Otto is a captive"), ("Fang", "Beasts and thralls carry nothing")])
def test_nothing_is_sold_to_one_who_cannot_have_it(hall, name, why):
    hall.club.rule("Otto", status="captive")
    page = holder(hall, name)
    assert why in page.text and "Buy" not in buttons(page)


def test_dismissing_the_only_hero_warns_and_then_nobody_is_offered_a_recruit(hall):
    bob, rats = hall.phone("Bob"), f"/warbands/{hall.id('Rats')}/trade"
    assert "would" not in bob.get(rats).follow("Nib").text
    page = bob.get(rats).follow("Skit")
    assert "Rats would be disbanded, with no hero left." in page.text and hall.club["Rats"].status == "active"
    for after in (page.press("Dismiss Skit"), hall.phone("organiser").get(rats)):
        assert "Rats are disbanded" in after.text and "Recruit" not in buttons(after)


def test_dismissing_a_leader_or_a_captive_says_what_is_lost(hall):
    hall.club.rule("Greta", status="captive")
    assert "Reavers would lose their leader." in holder(hall, "Hans").text
    assert "The Sword would be lost." in holder(hall, "Greta").text


def test_the_surgeons_question_and_a_ransom_show_the_price_and_the_purse(hall):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Hans"]}, Rats={})
    hall.club.answer("Hans/injury", 13)
    page = hall.phone("Ann").get(PLAY)
    assert all(text in page.text for text in ("20 gc", "Reavers have 495 gc.", "“No”: Reavers would lose their leader"))
    hall.club.rule("Otto", status="captive")
    page = hall.phone("Ann").get(f"/warbands/w2/ransom?unit={hall.id('Otto')}")
    assert "pay 52 gc" in page.text and "Reavers have 495 gc." in page.text


def test_a_captor_who_names_a_sum_sees_the_purse_that_pays(vale):
    vale.club.set("Ghouls", crowns=1)
    page = vale.phone("Bob").get(f"/warbands/{vale.id('Ghouls')}/ransom?unit={vale.id('Tom')}")
    assert "Wardens have 755 Crowns." in page.text


def test_the_barber_surgeon_is_priced_for_a_patient_and_not_offered_to_the_healthy(seat):
    club = Retinues()
    club.doom("Dov", 9)
    club.to_economy()
    hall = seat(club)
    assert "See the Barber Surgeon" not in buttons(page := holder(hall, "Vera")) and "Vera has none" in page.text
    page = holder(hall, "Dov")
    assert "It costs 50 Crowns . Lanterns have 585 Crowns." in page.text
    page.press("See the Barber Surgeon", **{"arg.escort": hall.id("Vera")})
    assert hall.club["Lanterns"].crowns == 535


def test_advances_and_relics_are_priced_in_words(seat):
    club = noctvale()
    club.set("Tom", xp=6)
    club.set("Wardens", relics=3)
    hall = seat(club)
    page = holder(hall, "Tom")
    assert all(text in page.text for text in ("Wi 6 XP", "Feat 3 XP", "Tom has 6 XP.")) and "feat:" not in page.text
    refused = page.press("Buy an advance", **{"arg.what": "feat:"})
    assert fault(refused, "name.what") == "Give the name of the feat."
    assert "They cost 3 XP or more" in holder(hall, "Wick").text
    page = holder(hall, "Wardens")
    assert "1 for 15 Crowns 2 for 30 Crowns 3 for 40 Crowns Wardens have 755 Crowns." in page.text
    page = page.press("Sell", count="1")
    assert "their one sale of Relics" in page.text and "Sell" not in buttons(page)


def test_a_blightmeer_recruit_may_lack_a_statistic_and_takes_no_tag_of_an_item(seat):
    hall = seat(swords_and_ghouls())
    page = hall.phone("Ann").get(TRADE)
    assert offered(page, "tag") == ["arcane", "animal", "no-equipment", "large", "undead"]
    assert len(page.soup.select_one("[name='set.ranged']").find_parents("details")) == 1
    page.press("Recruit", name="Ox", cost="20", **{"set.ranged": "-", "set.pierce": "-1"})
    assert (hall.club["Ox"].ranged, hall.club["Ox"].pierce) == ("-", -1)


@pytest.mark.parametrize("lost", [True, False])
def test_unspent_gold_is_warned_of_until_the_first_battle(seat, lost):
    hall = seat(swords_and_ghouls(unspent_gold_lost=lost))
    assert ("Unspent gold is lost" in hall.phone("Ann").get(TRADE).text) == lost
    draw(hall.club)
    assert hall.club["Swords"].gold and "Unspent" not in hall.phone("Ann").get(TRADE).text


def test_a_hero_slot_and_an_advance_are_priced(seat):
    hall = seat(swords_and_ghouls())
    page = holder(hall, "Swords")
    assert "It costs 50 gold . Swords have 320 gold." in page.text
    assert "It costs 100 gold . Swords have 270 gold." in page.press("Buy a hero slot").text
    assert "It costs 25 gold" in holder(hall, "Cap").text
    assert "only heroes improve" in (page := holder(hall, "Joe")).text and "Buy an advance" not in buttons(page)


def test_the_blight_question_offers_no_cure_to_a_henchman(seat):
    club = swords_and_ghouls()
    club.buy("Swords", "Potion of Cure Blight")
    draw(club, infected=["Joe"])
    page = seat(club).phone("Ann").get(PLAY)
    assert "Joe is Blighted" in page.text and "First use" not in page.text


def test_a_group_is_recruited_with_its_points_and_glory_up_to_the_companys_fame(seat):
    hall = seat(wolves_and_ravens())
    page = hall.phone("Ann").get(TRADE)
    assert "Points or Hit Dice" in page.text and "Cost" not in page.text
    assert "Fill in the Hit Dice" in fault(page.press("Recruit", name="Orm", role="champion"), "cost")
    page = page.press("Recruit", name="Slings", cost="2", **{"set.glory": "4"})
    assert "Glory 3 at most" in fault(page, "set.glory")
    page.press("Recruit", **{"set.glory": "3"})
    assert (hall.club["Slings"].cost, hall.club["Slings"].glory) == (2, 3)


def test_a_mustered_company_is_told_why_it_cannot_recruit(seat):
    club = wolves_and_ravens()
    club.muster()
    page = seat(club).phone("Ann").get(TRADE)
    assert "mustered for skirmish 1" in page.text and "Recruit" not in buttons(page)


def test_a_command_that_gives_no_points_says_that_it_recorded_none():
    assert wolves_and_ravens().recruit("Wolves", "Slings").warnings == [
        "Slings is recorded with Points 0, since no number was given."
    ]
