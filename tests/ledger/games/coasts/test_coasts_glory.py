from itertools import permutations

import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from tests.club import refused
from tests.ledger.games.coasts.companies import defeat, equals, losing, wolves_and_ravens


def test_every_gain_and_loss_of_glory_is_a_line_of_its_own():
    club = wolves_and_ravens()
    taunt = {"taunts": [{"unit": "Archers", "fulfilled": True}]}
    club.fight(taunt, losing(defeat("Spears", by="Archers", by_bloodied=True), taunts=[{"unit": "Spears"}]))
    assert club.lines("Archers", "glory") == [
        (1, "routed Spears"),
        (1, "Spears had more Glory, 2 against 0"),
        (1, "Spears had more points, 3 against 2"),
        (1, "defeated Spears while Bloodied"),
        (1, "fulfilled a Taunt"),
    ]
    assert club.lines("Spears", "glory") == [
        (-1, "failed to fulfil a Taunt"),
        (-1, "routed by Archers"),
        (-1, "Archers had less Glory, 0 against 2"),
        (-1, "Archers had fewer points, 2 against 3"),
        (-1, "routed without being Bloodied"),
        (3, "Glory stops at 0"),
    ]


@pytest.mark.parametrize(("how", "left"), [("routed", 9), ("duel", 9), ("captured", 10), ("surrendered", 5)])
def test_the_victor_of_any_defeat_gains_and_the_loser_pays_by_its_kind(how, left):
    club = equals()
    club.fight(losing(defeat("Ulf", how, "Spears", bloodied=True)))
    assert (club["Ulf"].glory, club["Spears"].glory) == (left, 11)


@pytest.mark.parametrize(("how", "left"), [("captured", 10), ("surrendered", 5)])
def test_capture_and_surrender_take_no_modifiers(how, left):
    club = equals()
    club.set("Slingers", glory=0)
    club.fight(losing(defeat("Archers", how, "Slingers")))
    assert (club["Archers"].glory, club["Slingers"].glory, club["Archers"].status) == (left, 3, "ready")


def test_without_a_victor_only_the_bloodied_modifier_applies():
    club = equals()
    club.fight(losing(defeat("Archers", by_bloodied=True)))
    assert club["Archers"].glory == 8
    assert [unit.values["glory"] for unit in club["Ravens"].units] == [10] * 4


def test_a_surrender_halves_last_rounding_down():
    club = equals()
    club.fight(losing(defeat("Archers", "surrendered")), losing(defeat("Slingers", by="Archers")))
    assert club.deltas("Archers", "glory") == [1, -6]


def test_the_captain_and_his_group_keep_separate_glory():
    club = equals()
    club.fight(ravens=losing(defeat("Riders", "captured", "Huscarls"), defeat("Cadoc", "duel", "Ulf", bloodied=True)))
    assert [club[name].glory for name in ("Ragna", "Huscarls", "Cadoc", "Riders", "Ravens")] == [10, 11, 8, 10, 8]


def test_glory_is_compared_as_it_was_before_the_skirmish():
    club = equals()
    club.fight(losing(defeat("Ulf", by="Spears", bloodied=True)), losing(defeat("Spears", by="Ulf", bloodied=True)))
    assert club.deltas("Ulf", "glory") == club.deltas("Spears", "glory") == [1, -1]


def test_a_rout_listed_twice_is_pointed_out():
    outcome = equals().fight(losing(defeat("Ulf"), defeat("Ulf")))
    assert outcome.warnings == ["Ulf is listed as routed 2 times, and each of them counts."]


def test_house_rules_change_what_each_line_of_glory_is_worth():
    club = equals(glory_victory=2, glory_feat=3, glory_taunt=4, glory_failed_taunt=5, glory_defeat=6, glory_disgrace=7)
    taunts = [{"unit": "Ulf", "fulfilled": True}, {"unit": "Ulf"}]
    club.fight(losing(defeat("Ulf"), taunts=taunts), losing(defeat("Spears", by="Ulf", by_bloodied=True)))
    assert club.deltas("Ulf", "glory") == [2, 3, 4, -5, -6, -7]


def test_companies_finish_in_either_order_with_the_same_fame_and_glory():
    answers = {
        "Wolves": [("Wolves/duel", 2), ("Wolves/shame", 1), ("Spears/join", 6), ("Spears/accept", "yes")],
        "Ravens": [("Ravens/shame", 3), ("Archers/join", 5), ("Archers/accept", "yes")],
    }
    for order in set(permutations(["Wolves"] * 4 + ["Ravens"] * 3)):
        club = equals()
        club.set("Ravens", fame=31)
        club.set("Spears", glory=11)
        club.fight(
            losing(defeat("Huscarls", by="Spears"), defeat("Archers", "surrendered", "Riders"), vp=5)
            | {"refused_duels": ["Ragna"]},
            losing(defeat("Riders", by="Archers"), defeat("Spears", "surrendered", "Archers")),
        )
        waiting = {company: iter(steps) for company, steps in answers.items()}
        for company in order:
            club.answer(*next(waiting[company]))
        assert (club["Wolves"].fame, club["Ravens"].fame) == (30 + 5 + 1 - 2 - 1 - 2, 31 - 5 - 3 - 2)
        assert [club[name].glory for name in ("Huscarls", "Archers", "Riders", "Spears")] == [7, 7, 8, 6]
        assert (club["Spears"].warband, club["Archers"].warband) == ("Wolves", "Ravens")


def surrender(club, unit="Spears", by="Huscarls", **sides):
    return club.fight(ravens=losing(defeat(unit, "surrendered", by)), **sides)


@pytest.mark.parametrize("face", range(1, 7))
def test_a_surrendered_group_offers_to_join_on_five_or_more(face):
    club = equals()
    surrender(club)
    assert [question.task.warband for question in club.campaign.questions()] == [club["Wolves"].id]
    club.answer("Spears/join", face)
    assert club.open() == ({"Spears/accept"} if face >= 5 else set())


@pytest.mark.parametrize(("answer", "company", "points"), [("yes", "Wolves", 13), ("no", "Ravens", 10)])
def test_the_victor_accepts_or_declines(answer, company, points):
    club = equals()
    surrender(club)
    club.answer("Spears/join", 5)
    club.answer("Spears/accept", answer)
    assert (club["Spears"].warband, club["Spears"].glory, club["Wolves"].points) == (company, 5, points)


@pytest.mark.parametrize(("glory", "asked"), [(29, {"Spears/join"}), (30, set())])
def test_joining_needs_less_glory_than_the_victors_fame_before_the_skirmish(glory, asked):
    club = equals()
    club.set("Spears", glory=glory)
    surrender(club, wolves={"vp": 9})
    assert club.open() == asked


@pytest.mark.parametrize("unit", ["Riders", "Cadoc"])
def test_the_captain_and_his_group_never_join(unit):
    club = equals()
    surrender(club, unit)
    assert club.open() <= {"Ravens/shame"}


def test_no_die_is_asked_where_house_rules_forbid_joining():
    club = equals(joins_on=7)
    surrender(club)
    assert club.open() == set()


@pytest.mark.parametrize(("by", "victor"), [("Huscarls", "Wolves"), ("Rowers", "Seals"), (None, "Seals")])
def test_the_surrender_goes_to_its_taker_or_else_the_most_famous_opponent(by, victor):
    club = equals()
    club.third(fame=31)
    surrender(club, by=by, Seals={"vp": 0})
    club.answer("Spears/join", 5)
    club.answer("Spears/accept", "yes")
    assert club["Spears"].warband == victor


def test_a_newcomer_whose_name_is_taken_gets_a_number():
    club = equals()
    club.recruit("Wolves", "spears", "group", 1)
    surrender(club)
    club.answer("Spears/join", 5)
    club.answer("Spears/accept", "yes")
    assert club["Spears 2"].warband == "Wolves"


@pytest.mark.parametrize("order", [c.Transfer("Spears", "Wolves", "agreed"), c.Dismiss("Spears")])
def test_an_offer_lapses_when_the_group_has_left_meanwhile(order):
    club = equals()
    surrender(club)
    club.do(order, force="agreed")
    assert not club["Wolves"].tasks


def test_recruiting_waits_for_the_last_question():
    club = equals()
    surrender(club)
    with refused(Overrulable, "Spears/join"):
        club.recruit("Wolves", "Axes", cost=4)
    club.answer("Spears/join", 1)
    club.recruit("Wolves", "Axes", cost=4)
    assert (club["Axes"].role, club["Wolves"].points) == ("group", 14)


@pytest.mark.parametrize("role", ["group", "champion"])
@pytest.mark.parametrize(("traits", "limit"), [((), 4), (("Willing",), 7), (("Lucky",), 8), (("Willing", "Lucky"), 11)])
def test_fame_limits_the_glory_of_a_recruit(role, traits, limit):
    club = wolves_and_ravens()
    club.grant("Ravens", *traits)
    assert club["Ravens"].recruit_limit == limit
    with pytest.raises(Refusal, match=f"Fame 4 their recruits may have Glory {limit} at most"):
        club.recruit("Ravens", "Axes", role, 4, glory=limit + 1)
    club.recruit("Ravens", "Axes", role, 4, glory=limit)


def test_the_limit_is_not_for_a_captain_or_for_veterans_on_a_sheet():
    club = wolves_and_ravens()
    club.third(fame=0, glory=9)
    club.do(c.Join("Otters", units=(c.Veteran("Old Guard", cost=4, set={"glory": 12}),)))
    assert (club["Seals"].glory, club["Old Guard"].glory) == (9, 12)


@pytest.mark.parametrize(
    ("role", "tags", "cause"), [("captain", [], "only one"), ("group", ["captains-group"], "Husc")]
)
def test_a_company_has_one_captain_and_he_has_one_group(role, tags, cause):
    with pytest.raises(Overrulable, match=cause):
        wolves_and_ravens().recruit("Wolves", "Second", role, 4, tags)
