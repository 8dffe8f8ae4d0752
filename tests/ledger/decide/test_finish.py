"""The end of a season."""

import pytest

from ledger import Amend, Insert, Refusal, Retract
from ledger import commands as c
from ledger.errors import Overrulable
from projections.audit_flags import audit_flags
from projections.previews import preview
from projections.results import verdict
from tests.club import Club, four_warbands, refused


@pytest.fixture
def club():
    club = four_warbands()
    club.battle("Herons", {"round": 1}, Herons={"favour": 2}, Voles={})
    return club


def test_the_finish_names_the_champion_or_those_who_share_first_place(club):
    assert verdict(club.state) == ""
    club.do(c.Finish())
    assert verdict(club.state) == "Herons (Ann) are the champions."
    club.campaign.undo()
    club.battle("Moths", Moths={"favour": 2}, Newts={})
    club.do(c.Finish())
    assert verdict(club.state) == "Herons (Ann) and Moths (Dee) share the title."


def test_it_waits_for_questions_and_disputes_unless_it_is_forced(club):
    club.battle("Moths", Moths={}, Newts={"out_of_action": ["Orm"]})
    club.do(c.Dispute("b1", "they had left"))
    with refused(Overrulable, "(?s)no answer yet to Orm's injury.*dispute over b1"):
        club.do(c.Finish())
    club.do(c.Finish(), force="the hall closes")
    assert len(audit_flags(club.timeline).waivers) == 2
    club.answer("Orm/injury", 44)
    assert {replayed.verdict for replayed in club.campaign.replay()} == {"agrees"}


def test_it_warns_of_a_table_that_is_still_to_play(club):
    club.do(c.Pair(absent=("Herons", "Voles")))
    assert club.do(c.Finish()).warnings == ["Moths and Newts have not played their table of round 2."]


def test_it_waits_for_a_muster_and_refuses_one_afterwards():
    club = Club("coasts")
    for company, captain in (("Wolves", "Ragna"), ("Ravens", "Cadoc")):
        club.found(company)
        club.recruit(company, captain, "captain", 4)
    club.do(c.Muster(("Wolves", "Ravens")))
    with refused(Overrulable, "b1 is mustered"):
        club.do(c.Finish())
    club.campaign.undo()
    club.do(c.Finish())
    with refused(Refusal, "season is finished"):
        club.do(c.Muster(("Wolves", "Ravens")), force="one more")


def test_nothing_is_fought_or_drawn_afterwards_even_by_force(club):
    entry = club.do(c.Finish()).entry.number
    for again in (
        lambda: club.do(c.Pair(), force="one more"),
        lambda: club.do(c.Finish()),
        lambda: club.campaign.battle({"winner": "Moths", "sides": ["Moths", "Newts"]}, force="one more"),
        lambda: club.campaign.battle({"forfeit": True, "sides": ["Moths"]}),
    ):
        with refused(Refusal, f"(?s)season is finished.*warledger retract {entry} "):
            again()
    club.buy("Maud", "Cup", 5)
    club.correct(Retract(str(entry)))
    club.do(c.Pair())


def test_a_correction_changes_the_champion_and_may_open_a_question(club):
    club.do(c.Finish())
    swapped = {"winner": "Voles", "sides": {"Herons": {"out_of_action": ["Maud"]}, "Voles": {"favour": 2}}}
    plan = club.campaign.plan(Amend("b1", report=swapped), "sides swapped", {f"b1/{club['Maud'].id}/injury": None})
    told = {changes.name: changes.lines for changes in preview(club.timeline, plan).changes}
    assert "now champions" in told["Voles"] and "no longer champions" in told["Herons"]
    club.campaign.apply(plan)
    assert (verdict(club.state), club.open()) == ("Voles (Bob) are the champions.", {"Maud/injury"})
    club.correct(Insert({"winner": "Newts", "sides": {"Moths": {}, "Newts": {"favour": 5}}}, "b1"))
    assert verdict(club.state) == "Newts (Eve) are the champions."


def test_an_earlier_round_has_no_champion_even_if_it_was_played_last(club):
    club.battle("Voles", {"round": 2}, Herons={}, Voles={})
    club.battle("Moths", {"round": 1}, Moths={}, Newts={})
    club.do(c.Finish())
    assert [bool(club.timeline.after_round(round).state.finished) for round in (1, 2)] == [False, True]
