import pytest

from ledger import Refusal
from ledger import commands as c
from tests.club import reavers_and_rats


def quiet_battle(club, favour=0, **rats):
    club.battle("draw", Reavers={"favour": favour}, Rats=rats)
    club.answer("Reavers/bonus-xp", "Hans")


@pytest.mark.parametrize(
    ("favour", "standing", "income"),
    [
        *((favour, "Disposable", 100) for favour in (0, 10)),
        *((favour, "Proven", 160) for favour in (11, 20)),
        *((favour, "Loyal", 220) for favour in (21, 30)),
        *((favour, "Trusted", 260) for favour in (31, 40)),
        *((favour, "Favoured", 300) for favour in (41, 500)),
    ],
)
def test_both_edges_of_every_income_band(club, favour, standing, income):
    club.set("Reavers", favour=max(favour - 1, 0))
    quiet_battle(club, min(favour, 1))
    assert (club["Reavers"].standing, club["Reavers"].gold) == (standing, 495 + income)


@pytest.mark.parametrize(
    ("before", "earned", "accumulate", "income"),
    [(0, 3, True, 100), (0, 4, True, 140), (9, 4, True, 200), (9, 4, False, 160)],
)
def test_the_bounty(before, earned, accumulate, income):
    club = reavers_and_rats(perks_accumulate=accumulate)
    club.set("Reavers", favour=before)
    quiet_battle(club, earned)
    assert club["Reavers"].gold == 495 + income


def test_each_kleptomaniac_takes_ten(club):
    club.rule("Greta", condition=("Kleptomania",))
    club.rule("Otto", condition=("Kleptomania",))
    quiet_battle(club)
    assert club["Reavers"].gold == 495 + 80


@pytest.mark.parametrize(("each", "xp", "renown"), [(False, 3, 0), (True, 0, 1)])
def test_two_takedowns(each, xp, renown):
    club = reavers_and_rats(xp_per_takedown=each)
    quiet_battle(club, out_of_action={"Nib": "Otto", "Gnaw": "Otto"})
    assert (club["Otto"].xp, club["Otto"].renown, club["Fang"].xp) == (xp, renown, 0)


def test_reputation_is_favour_and_the_renown_of_the_living(club):
    club.set("Reavers", favour=5)
    club.set("Otto", renown=2)
    assert club["Reavers"].reputation == 8
    club.do(c.Dismiss("Otto"))
    assert club["Reavers"].reputation == 6


def test_advances_stop_at_the_caps_of_the_race(club):
    club.set("Otto", xp=3, defense=4, health=23, bravery=3)
    quiet_battle(club)
    [question] = club.campaign.questions("Reavers")
    assert [option.value for option in question.options] == ["move", "fight", "shoot", "health"]
    club.answer("Otto/advance", "health")
    assert club["Otto"].health == 24


def test_a_henchman_improves_a_statistic_once_and_learns_no_talent(club):
    for attempt in range(2):
        club.set("Pip", xp=3)
        quiet_battle(club)
        if attempt:
            for illegal in ("fight", "talent:Dodge"):
                with pytest.raises(Refusal, match="not a legal answer"):
                    club.answer("Pip/advance", illegal)
        club.answer("Pip/advance", "move" if attempt else "fight")
        while questions := club.campaign.questions():
            club.answer(questions[0].task.id, questions[0].options[0].value)
    assert (club["Pip"].fight, club["Pip"].move) == (4, 6)


def test_a_sixth_talent_is_not_offered(club):
    club.rule("Otto", set={"xp": 3}, condition=tuple(f"talent:{name}" for name in "ABCDE"))
    quiet_battle(club)
    with pytest.raises(Refusal, match="not a legal answer"):
        club.answer("Otto/advance", "talent:F")


def test_only_the_first_leader_is_recruited_with_renown(club):
    club.rule("Hans", status="dead")
    club.recruit("Reavers", "Karl", "leader", 100)
    assert (club["Reavers"].leader, club["Karl"].renown) == ("Karl", 0)


def test_dismissing_the_leader_asks_for_the_next(club):
    club.do(c.Dismiss("Hans"))
    assert club.open() == {"Reavers/leader"}


@pytest.mark.parametrize(
    ("gear", "fits"),
    [
        (["melee", "shield"], True),
        (["melee", "melee", "shield"], False),
        (["two-handed", "shield"], False),
        (["two-handed", "ranged", "armour", "gear", "gear"], True),
        (["ranged", "ranged"], False),
        (["ranged brace", "ranged brace"], True),
        (["ranged brace", "ranged"], False),
        (["ranged brace"] * 3, False),
        (["armour", "armour"], False),
    ],
)
def test_equipment_slots(club, gear, fits):
    orders = [c.Buy("Otto", "Thing", 1, kind.split()[0], tuple(kind.split()[1:])) for kind in gear]
    if fits:
        club.do(*orders)
    else:
        with pytest.raises(Refusal, match="slot"):
            club.do(*orders)
    assert len(club["Otto"].items) == len(gear) * fits


@pytest.mark.parametrize(("rounding", "refund"), [("down", 7), ("up", 8)])
def test_gear_sells_for_half(rounding, refund):
    club = reavers_and_rats(sell_rounding=rounding)
    club.do(c.Sell("Pip", "axe"))
    assert club["Reavers"].gold == 495 + refund


def test_a_sixteenth_fighter_is_refused(club):
    for number in range(10):
        club.recruit("Reavers", f"Extra {number}", cost=0)
    with pytest.raises(Refusal, match="15 fighters"):
        club.recruit("Reavers", "One more", cost=0)


def test_house_rules_change_levels_advances_sales_and_ransoms():
    club = reavers_and_rats(xp_per_renown=2, health_advance=3, sell_percent=100, ransom_percent=20)
    club.do(c.Sell("Pip", "Axe"))
    club.battle("draw", Reavers={"absent": ["Hans", "Otto", "Pip"], "out_of_action": {"Greta": "Nib"}}, Rats=None)
    club.answer("Greta/injury", 62)
    club.answer("Greta/ransom", "gold")
    club.answer("Greta/advance", "health")
    assert (club["Reavers"].gold, club["Greta"].renown, club["Greta"].health) == (495 + 15 - 21 + 100, 1, 17)


def test_a_talent_is_not_the_injury_of_the_same_name(club):
    club.rule("Greta", condition=("talent:Kleptomania",))
    club.battle("draw", Reavers={"out_of_action": {"Greta": None}}, Rats=None)
    club.answer("Greta/injury", 35)
    club.answer("Reavers/bonus-xp", "Hans")
    assert (club["Greta"].conditions, club["Reavers"].gold) == (["Kleptomania"] * 2, 495 + 90)


def test_a_warband_that_fights_without_a_hero_disbands(club):
    club.rule("Skit", status="dead")
    outcome = club.battle("draw", Reavers=None, Rats=None)
    assert (club["Rats"].status, club["Rats"].gold) == ("disbanded", 760)
    assert any("no hero" in warning for warning in outcome.warnings)
