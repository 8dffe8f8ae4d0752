import pytest

from ledger import commands as c
from ledger.errors import Overrulable
from tests.ledger.games.blightmeer.swords import draw, finish, scarred


def add_heroes(club, count):
    for number in range(count):
        club.recruit("Swords", f"Hero {number}", "hero", 0)


def test_a_warband_opens_with_500_gold_and_three_hero_slots(club):
    club.found("Rats")
    assert (club["Rats"].gold, club["Rats"].hero_slots) == (500, 3)
    assert (club["Cap"].role, club["Swords"].leader) == ("hero", "Cap")


def test_the_fourth_hero_needs_a_slot(club):
    add_heroes(club, 1)
    with pytest.raises(Overrulable, match=r"no hero slot free.*Cap, Mage and Hero 0.*50 gold"):
        club.recruit("Swords", "Lem", "hero", 0)
    club.perform("hero-slot", "Swords")
    club.recruit("Swords", "Lem", "hero", 0)


def test_slots_cost_50_100_and_150_and_end_at_six(club):
    club.set("Swords", gold=1000)
    for slots, gold in [(4, 950), (5, 850), (6, 700)]:
        club.perform("hero-slot", "Swords")
        assert (club["Swords"].hero_slots, club["Swords"].gold) == (slots, gold)
    with pytest.raises(Overrulable, match="6 hero slots at most"):
        club.perform("hero-slot", "Swords")


def test_a_slot_is_bought_when_trading_and_with_gold_in_hand(club):
    draw(club)
    with pytest.raises(Overrulable, match="trading step"):
        club.perform("hero-slot", "Swords")
    finish(club)
    with pytest.raises(Overrulable, match="cannot afford hero slot 4"):
        club.perform("hero-slot", "Swords")


def test_a_warband_has_eighteen_units_at_most(club):
    for number in range(14):
        club.recruit("Swords", f"Extra {number}", cost=0)
    with pytest.raises(Overrulable, match="18 units at most"):
        club.recruit("Swords", "Lem", cost=0)


def test_a_large_unit_joins_only_after_the_first_battle(club):
    with pytest.raises(Overrulable, match="before the first battle"):
        club.recruit("Ghouls", "Ogre", cost=0, tags=["large"])
    draw(club)
    club.recruit("Ghouls", "Ogre", cost=0, tags=["large"])


def test_a_sheet_may_bring_a_large_unit_but_no_more_heroes_than_slots(club):
    units = (*(c.Veteran(f"Hero {n}", role="hero") for n in range(4)), c.Veteran("Ogre", tag=("large",)))
    with pytest.raises(Overrulable, match="Hero slots column"):
        club.do(c.Join("Rats", units=units))
    club.do(c.Join("Rats", set={"hero_slots": 4}, units=units))
    assert (len(club["Rats"].units), club.open()) == (5, set())


@pytest.mark.parametrize(("others", "slots"), [(0, 3), (1, 4)])
def test_a_promotion_follows_income_and_adds_a_slot_if_none_is_free(club, others, slots):
    add_heroes(club, others)
    draw(club, promoted=["Joe"], treasure=1)
    assert club["Joe"].role == "henchman"
    club.answer("Swords/income", 5)
    assert (club["Joe"].role, club["Swords"].hero_slots, club["Swords"].gold) == ("hero", slots, 35)
    assert "Joe/improve" in club.open()


def test_the_promoted_take_a_heros_scar(club):
    scarred(club, "Joe", 3, promoted=["Joe"])
    assert (club["Joe"].status, club["Joe"].conditions) == ("ready", ["Deathtouched"])


def test_nobody_is_promoted_to_be_the_seventh_hero(club):
    club.set("Swords", hero_slots=5)
    add_heroes(club, 3)
    club.recruit("Swords", "Sam", cost=0)
    with pytest.raises(Overrulable, match=r"Sam cannot be promoted.*6 heroes"):
        draw(club, promoted=["Joe", "Sam"])
    draw(club, promoted=["Joe", "Joe"])
    assert club["Swords"].hero_slots == 6


@pytest.mark.parametrize(("unit", "says"), [("Dog", "animal"), ("Joe", "large"), ("Cap", "hero already")])
def test_heroes_animals_and_large_units_are_not_promoted(club, unit, says):
    club.rule("Joe", tag=("large",))
    with pytest.raises(Overrulable, match=says):
        draw(club, promoted=[unit])


def test_a_dead_leader_is_followed_by_a_hero_of_the_players_choice(club):
    add_heroes(club, 1)
    club.rule("Cap", condition=("Deathtouched",))
    scarred(club, "Cap", 2)
    assert [option.label for option in club.campaign.questions()[0].options] == ["Mage", "Hero 0"]
    club.answer("Swords/leader", "Hero 0")
    assert club["Swords"].leader == "Hero 0"


def test_the_lead_passes_again_when_the_heir_dies_too(club):
    draw(club, infected=["Cap", "Mage"])
    club.answer("Cap/blight", 1)
    assert club["Swords"].leader == "Mage"
    club.answer("Mage/blight", 1)
    assert (club["Swords"].leader, club["Swords"].status, club.open()) == ("", "active", set())


def test_with_no_hero_left_the_next_one_recruited_leads(club):
    club.do(c.Dismiss("Cap"))
    assert club["Swords"].leader == "Mage"
    club.do(c.Dismiss("Mage"))
    club.recruit("Swords", "Sam", cost=0)
    assert club["Swords"].leader == ""
    add_heroes(club, 2)
    assert club["Swords"].leader == "Hero 0"


def test_with_no_hero_left_a_promoted_one_leads(club):
    club.do(c.Dismiss("Mage"), c.Dismiss("Cap"))
    draw(club, promoted=["Joe"])
    assert club["Swords"].leader == "Joe"


def test_a_new_warband_may_recruit_its_leader_after_its_heroes(club):
    club.recruit("Ghouls", "Imp", "hero", 0)
    club.recruit("Ghouls", "Nec", "leader", 0)
    assert club["Ghouls"].leader == "Nec"
