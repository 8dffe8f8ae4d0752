"""Recorded answers under a correction: which stand, which move, and which are asked for again."""

import pytest

from ledger import Amend, Insert, Refusal, Reinstate, Retract
from ledger import commands as c
from projections.audit_flags import audit_flags
from tests.club import second_battle
from tests.ledger.games.coasts.companies import wolves_and_ravens
from tests.ledger.games.noctvale.retinues import Retinues


@pytest.fixture
def club(club):
    """After b1, in which Greta had a flesh wound and Hans took the bonus. The Reavers have 635 gc."""
    reavers = {"favour": 4, "absent": ["Pip"], "out_of_action": ["Greta"]}
    club.battle("Reavers", Reavers=reavers, Rats={"absent": ["Gnaw"]})
    for question, value in (("Greta/injury", 45), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        club.answer(question, value)
    return club


def second_battle_without_otto(club):
    second_battle(club, absent=["Hans", "Otto"])
    club.answer("Reavers/bonus-xp", "Pip")


def absent(names):
    return Amend("b1", options={"Reavers.absent": names})


def favour(amount):
    return Amend("b1", options={"Reavers.favour": str(amount)})


def test_a_choice_that_is_no_longer_legal_takes_the_answer_given_along(club):
    club.correct(absent("Hans, Pip"), {"Reavers/bonus-xp": "Otto"})
    assert (club["Otto"].xp, club["Greta"].xp, club.open()) == (3, 1, set())


def test_without_one_it_is_asked_again(club):
    plan = club.campaign.plan(absent("Hans, Pip"), "misread")
    assert ([question.task.slot for question in plan.needed], plan.writable) == (["bonus-xp"], False)


def test_unless_only_one_answer_is_left(club):
    club.correct(absent("Hans, Pip, Otto"))
    assert (club["Greta"].xp, club.open()) == (2, set())


def test_an_answer_that_nothing_asks_for_is_pointed_out(club):
    second_battle_without_otto(club)
    plan = club.campaign.plan(favour(5), "misread", {"Otto/injury": "45"})
    assert plan.warnings == [
        "Rats fought with fewer than 3 fighters.",
        "Nothing asked for the answer given to Otto/injury.",
    ]


def test_an_answer_given_in_short_replaces_none_of_a_later_battle(club):
    second_battle(club, out_of_action=["Otto"])
    club.answer("Otto/injury", 45)
    club.correct(favour(5), {"Otto/injury": "22"})
    assert club["Otto"].conditions == []
    club.correct(favour(5), {"b2/Otto/injury": "22"})
    assert club["Otto"].conditions == ["Crippled Leg"]


def test_a_correction_that_replaces_an_answer_still_keeps(club):
    club.buy("Otto", "Relic", 630)
    club.correct(favour(3), {"Greta/injury": "22"}, keep=True)
    assert (club["Reavers"].gold, club["Greta"].conditions) == (-35, ["Crippled Leg"])
    assert [waiver.reason for act in club.timeline.acts for waiver in act.waivers] == ["misread"]


def test_and_still_cascades(club):
    second_battle_without_otto(club)
    club.correct(favour(11), {"Greta/injury": "22"}, cascade=True)
    assert (club["Reavers"].gold, club["Greta"].conditions) == (495 + 200 + 160, ["Crippled Leg"])


def test_and_replaces_the_ledgers_roll_only_by_force(club):
    second_battle(club, out_of_action=["Pip"])
    club.answer("Pip/injury", "roll")
    correction = Amend("b2", options={"round": "2"}), {"Pip/injury": "6"}
    with pytest.raises(Refusal, match="ledger has rolled"):
        club.correct(*correction)
    club.correct(*correction, force=True)
    assert club["Pip"].status == "ready"


def test_a_choice_stands_when_its_question_moves_ahead():
    club = Retinues()
    club.battle("Lanterns", {"location": "ruins"}, Lanterns={"out_of_action": ["Vera"]}, Crows=None)
    club.play(Vera_casualty=5, Lanterns_scavengers="none", Lanterns_survival=2, Lanterns_chosen="Vera", Vera_doom=2)
    club.answer("Lanterns/leader", "Cass")
    club.correct(Amend("b1/Vera/casualty", "1"), {"Lanterns/chosen": "Dov", "Dov/doom": "9"})
    assert (club["Lanterns"].leader, club["Dov"].conditions) == ("Cass", ["Chest Wound"])
    steps = [act.ref.rpartition("/")[2] for act in club.timeline.acts]
    assert steps.count("leader") == 1 and steps.index("leader") < steps.index("scavengers")


def test_a_later_muster_waits_for_a_late_battles_post_game():
    club = wolves_and_ravens()
    club.fight()
    club.muster()
    late = {"sides": {"Wolves": {"vp": 0, "refused_duels": ["Ragna"]}, "Ravens": {"vp": 0}}}
    assert [question.task.slot for question in club.campaign.plan(Insert(late, "b2"), "late").needed] == ["duel"]


def test_a_battle_that_was_forced_ahead_of_a_post_game_does_not_wait_for_it(club):
    second_battle(club, out_of_action=["Otto"])
    report = {"winner": "draw", "sides": {"Reavers": {"absent": ["Hans", "Otto"]}, "Rats": {"absent": ["Skit"]}}}
    club.campaign.battle(report, force="short of time")
    assert club.campaign.plan(Amend("b1/Greta/injury", "22"), "misread").writable


def test_amending_a_musters_roll_says_that_the_report_stays():
    club = wolves_and_ravens()
    club.muster()
    for question, face in (("Archers/refusal", 6), ("Ulf/refusal", 6)):
        club.answer(question, face)
    club.fight()
    warning = "Who fought in b1 stays as reported. Amend b1 to work that out again."
    assert club.campaign.plan(Amend("b1/Ulf/refusal", "5"), "misread").warnings == [warning]
    assert club.campaign.plan(Amend("b1", options={"round": "2"}), "misread").warnings == []


def test_a_reinstated_battle_is_worked_out_on_the_books_as_they_now_stand(club):
    second_battle_without_otto(club)
    club.correct(Retract("b2"))
    club.correct(favour(11))
    club.correct(Reinstate("b2"))
    assert (club["Reavers"].gold, audit_flags(club.timeline).kept) == (495 + 200 + 160, [])


def test_an_amendment_ends_the_dispute_about_its_subject_with_its_reason(club):
    club.do(c.Dispute("9", "too cheap"), c.Dispute("10", "never paid"))
    settled = club.correct(Amend("9", options={"cost": "25"})).entry.acts[-1]
    assert [(event.how, event.why) for event in settled.events] == [("corrected", "misread")]
    assert {each.verdict for each in club.campaign.replay()} == {"agrees"}
    assert [dispute.ref for dispute in audit_flags(club.timeline).disputes] == ["10"]
