"""Ways round a rule. Each is refused, and the organiser can overrule that."""

import pytest

from ledger import Insert
from ledger import commands as c
from ledger.errors import Overrulable
from projections.audit_flags import audit_flags
from tests.club import Club, reavers_and_rats, refused


def two_sides(game, role="leader"):
    club = Club(game)
    for warband, leader in (("Herons", "Maud"), ("Voles", "Rask")):
        club.found(warband)
        club.recruit(warband, leader, role, 100)
    return club


def refused_until_forced(club, order, match):
    with refused(Overrulable, match):
        club.do(order)
    assert club.do(order, force="agreed").entry.acts[0].waivers
    assert {each.verdict for each in club.campaign.replay()} == {"agrees"}


def capture_greta(club, **reavers):
    club.battle("Rats", Reavers={"out_of_action": {"Greta": "Skit"}, **reavers}, Rats=None)
    club.answer("Greta/injury", 62)


def test_a_scar_that_waits_for_the_income_cannot_be_dodged():
    club = two_sides("blightmeer")
    club.recruit("Herons", "Tib", cost=40)
    club.battle("Herons", Herons={"out_of_action": ["Tib"]}, Voles=None)
    refused_until_forced(club, c.Dismiss("Tib"), "b1/Tib/scar")


def test_a_doom_roll_that_waits_for_other_casualties_cannot_be_dodged():
    club = two_sides("noctvale")
    club.recruit("Herons", "Tib")
    club.battle("draw", Herons={"out_of_action": ["Tib", "Maud"]}, Voles=None)
    club.answer("Tib/casualty", 2)
    refused_until_forced(club, c.Dismiss("Tib"), "b1/Tib/doom")


def test_the_victors_question_cannot_be_dodged():
    club = two_sides("coasts", "captain")
    club.set("Herons", fame=4)
    club.recruit("Voles", "Archers", cost=2)
    club.battle(Herons={"vp": 0}, Voles={"vp": 0, "defeats": [{"unit": "Archers", "how": "surrendered"}]})
    refused_until_forced(club, c.Dismiss("Archers"), "b1/Archers/join")


def test_a_dismissed_captives_gear_is_lost(club):
    capture_greta(club)
    club.answer("Greta/ransom", "later")
    club.do(c.Dismiss("Greta"), c.Dismiss("Pip"))
    assert (club["Reavers"].items, club["Greta"].items) == (["Axe"], [])


def test_nobody_is_recruited_between_a_muster_and_its_report():
    club = two_sides("coasts", "captain")
    club.do(c.Muster(("Herons", "Voles")))
    refused_until_forced(club, c.Recruit("Herons", "Archers", cost=2), "mustered for b1")
    club.battle(Herons={"vp": 1}, Voles={"vp": 1})
    assert not club.recruit("Herons", "Spears", cost=2).entry.acts[0].waivers


@pytest.mark.parametrize("order", [c.Ransom("Tib", "500"), c.Ransom("Tib", "free"), c.Offer("Tib", "50", "Voles")])
def test_a_retired_warband_ransoms_nobody(order):
    club = two_sides("noctvale")
    club.recruit("Herons", "Tib")
    club.battle("draw", Herons={"captured": {"Tib": "Rask"}}, Voles=None)
    club.do(c.Retire("Herons"))
    refused_until_forced(club, order, "Herons are retired")


@pytest.mark.parametrize("order", [c.Dismiss("Hans"), c.Transfer("Hans", "Rats", "a new home")])
def test_a_retired_warband_is_not_asked_for_a_new_leader(club, order):
    club.do(c.Retire("Reavers"), order)
    assert club.open() == set()


def test_a_retired_warband_may_only_lose_a_forfeit(club):
    club.do(c.Retire("Reavers"))
    for winner, sides in (("Reavers", ["Reavers", "Rats"]), ("draw", ["Reavers", "Rats"]), (None, ["Reavers"])):
        with pytest.raises(Overrulable, match="retired"):
            club.battle(winner, {"forfeit": True}, **dict.fromkeys(sides))
    club.battle("Rats", {"forfeit": True}, Reavers=None, Rats=None)
    assert (club["Rats"].score, club["Reavers"].score) == (3, 0)


@pytest.mark.parametrize("cascade", [False, True])
def test_a_battle_from_before_a_retirement_keeps_its_post_game(club, cascade):
    club.battle("Rats", {"forfeit": True}, Rats=None)
    club.do(c.Retire("Reavers"))
    report = {"winner": "Reavers", "sides": {"Reavers": {"out_of_action": {"Greta": "Skit"}}, "Rats": None}}
    club.correct(Insert(report, "b1"), cascade=cascade)
    club.answer("Greta/injury", 62)
    club.do(c.Ransom("Greta", "gold"))
    club.answer("Reavers/bonus-xp", "Hans")
    assert (club["Reavers"].status, club["Reavers"].gold, club["Reavers"].score) == ("retired", 495 - 52 + 100, 3)


@pytest.mark.parametrize("how", ["undo", "take_back"])
def test_once_the_ledger_has_rolled_only_the_organiser_takes_the_report_back(club, how):
    report = club.battle("draw", Reavers={"out_of_action": ["Greta"]}, Rats=None).entry.number
    club.answer("Greta/injury", "roll")
    club.campaign.undo()
    take_back, entry = getattr(club.campaign, how), [report] if how == "take_back" else []
    with pytest.raises(Overrulable, match="rolled in b1"):
        take_back(*entry)
    take_back(*entry, force=True)
    assert not club.state.battles and "The ledger rolled" in audit_flags(club.timeline).remarks[0].text


def test_so_it_is_with_anything_else_that_raised_the_roll():
    club = two_sides("blightmeer")
    paid = club.perform("advance", "Maud").entry.number
    club.answer("Maud/improve", "roll")
    club.campaign.undo()
    with pytest.raises(Overrulable, match=f"rolled for entry {paid}"):
        club.campaign.undo()


def test_a_report_with_table_dice_alone_is_still_the_players_to_take_back(club):
    club.battle("draw", Reavers={"out_of_action": ["Greta"]}, Rats=None)
    club.answer("Greta/injury", 45)
    club.campaign.undo()
    club.campaign.undo()
    assert not club.state.battles


@pytest.mark.parametrize(("first", "income", "said"), [(True, 160, "before their income in b1"), (False, 100, "after")])
def test_both_players_and_the_audit_are_told_whether_a_conceded_favour_came_in_time(club, first, income, said):
    club.set("Rats", favour=10)
    club.set("Reavers", favour=1)
    capture_greta(club)
    if not first:
        club.answer("Rats/bonus-xp", "Nib")
    [warning] = club.answer("Greta/ransom", "favour").warnings
    if first:
        club.answer("Rats/bonus-xp", "Nib")
    assert (club["Rats"].gold, club["Rats"].favour) == (760 + income, 11)
    assert f"Reavers conceded reached Rats {said}" in warning
    assert [[remark.text for remark in club.campaign.remarks(side)] for side in ("Reavers", "Rats")] == [[warning]] * 2
    club.answer("Reavers/bonus-xp", "Hans")
    club.battle("draw", Reavers=None, Rats=None)
    assert not club.campaign.remarks("Rats")
    assert [(each.ref, each.text) for each in audit_flags(club.timeline, club.campaign.remarks()).remarks] == [
        ("b1/Greta/ransom", warning)
    ]


@pytest.mark.parametrize(("level", "most"), [(8, 7), (4, 3), (2, 1)])
def test_experience_by_a_ruling_stops_below_the_clubs_own_level(level, most):
    club = reavers_and_rats(xp_per_renown=level)
    club.set("Otto", xp=most)
    with pytest.raises(Overrulable, match=f"above {most}"):
        club.rule("Otto", add={"xp": 1})
    assert not club.recruit("Reavers", "Wat", cost=1, xp=most).warnings
    assert f"Above {most}" in club.recruit("Reavers", "Kurt", cost=1, xp=level).warnings[0]


def test_a_club_with_two_heroes_has_no_third_slot():
    club = Club("blightmeer", max_heroes=2)
    club.found("Herons")
    for name in ("Maud", "Tib"):
        club.recruit("Herons", name, "hero", 10)
    refused_until_forced(club, c.Recruit("Herons", "Wat", role="hero", cost=10), "no hero slot")
