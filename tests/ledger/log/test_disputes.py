import pytest

from ledger import Amend, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from projections import log, trail
from projections.act_history import act_history
from projections.audit_flags import audit_flags
from projections.export.rulings import decisions
from projections.narrator import Narrator
from projections.previews import preview


@pytest.fixture
def club(club):
    club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats=None)
    for question, value in (("Greta/injury", 22), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        club.answer(question, value)
    return club


def disputed(club):
    return [dispute.ref for dispute in audit_flags(club.timeline).disputes]


@pytest.mark.parametrize(
    ("ref", "about"), [("b1", "b1"), ("b1/Greta/injury", "Greta's injury in b1 (b1/Greta/injury)")]
)
def test_a_dispute_ends_with_its_battle_and_returns_with_it(club, ref, about):
    club.do(c.Dispute(ref, "cocked"))
    assert preview(club.timeline, club.campaign.plan(Retract("b1"), "a friendly")).disputes == [about]
    club.correct(Retract("b1"))
    assert disputed(club) == [] and not act_history(Narrator(club.timeline), ref).disputed
    assert "ends: corrected" in " ".join(
        line for moment in act_history(Narrator(club.timeline), ref).moments for line in moment.lines
    )
    assert "Open dispute" not in [decision.kind for decision in decisions(club.timeline)]
    with pytest.raises(Refusal, match="has ended already"):
        club.do(c.Uphold(ref, "flat"))
    club.correct(Reinstate("b1"))
    assert disputed(club) == [ref]


def test_a_dispute_ends_with_the_roll_that_is_undone_and_not_the_next_one_takes_it_over(club):
    club.do(c.Dispute("Greta/injury", "cocked"), c.Dispute("b1", "wrong scenario"))
    club.correct(Reopen("b1"))
    assert disputed(club) == ["b1"]
    club.campaign.redo()
    assert disputed(club) == ["b1/Greta/injury", "b1"]
    club.correct(Reopen("b1"))
    club.answer("Greta/injury", 45)
    assert disputed(club) == ["b1"]


def test_a_dispute_about_an_open_question_outlasts_its_answer(club):
    club.battle("Rats", Reavers={"out_of_action": ["Otto"]}, Rats=None)
    club.do(c.Dispute("b2/Otto/injury", "he never fell"))
    club.answer("Otto/injury", 45)
    assert disputed(club) == ["b2/Otto/injury"]
    club.correct(Amend("b2", options={"Reavers.out_of_action": ""}))
    assert disputed(club) == []


def test_a_dispute_ends_with_what_is_taken_back(club):
    bought = club.buy("Otto", "Spear", 15).entry.number
    club.campaign.actor = "Bo"
    club.do(c.Dispute(str(bought), "never paid"))
    club.campaign.actor = "Ann"
    club.campaign.take_back(bought)
    assert disputed(club) == []


def test_a_dispute_about_a_removed_recruit_ends_and_can_still_be_read(club):
    hired = club.recruit("Reavers", "Wat", cost=40).entry.number
    club.do(c.Dispute("Wat/xp", "too little"))
    club.correct(Retract(str(hired)))
    assert disputed(club) == []
    assert log(club.timeline, kind="dispute", warband="Reavers")[0].text.startswith("Wat's XP is disputed")
    assert trail(club.timeline, "Wat/xp").title == "XP of Wat, who is no longer in the books"
    assert trail(club.timeline, f"u{hired}/xp").value is None


def test_a_correction_and_what_it_struck_out_can_be_disputed(club):
    retraction = club.correct(Retract("b1")).entry.number
    club.do(c.Dispute("b1", "it did count"), c.Dispute(str(retraction), "nobody asked us"))
    assert disputed(club) == ["b1", str(retraction)]


@pytest.mark.parametrize(("typed", "meant"), [("02", "2"), ("#002", "2"), ("2.0", "2"), ("B01", "b1")])
def test_a_number_means_the_same_however_it_is_written(club, typed, meant):
    assert club.do(c.Dispute(typed, "from a photo")).entry.acts[0].input.ref == meant


def test_an_upheld_record_is_said_to_stand(club):
    club.do(c.Dispute("b1", "wrong scenario"))
    club.do(c.Uphold("b1", "both agree"))
    assert log(club.timeline, kind="dispute")[-1].text == "The dispute over b1 ends: the record stands (both agree)"
