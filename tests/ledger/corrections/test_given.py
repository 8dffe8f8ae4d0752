"""What is typed with a correction: answers to its questions, and the keys of a report."""

import pytest

from ledger import Amend, Refusal
from ledger import commands as c
from ledger.demo.season import Season
from ledger.games import GAMES
from ledger.intake.documents import read_document
from ledger.intake.template import recorded_template
from tests.club import Club, refused


@pytest.fixture
def pit():
    """Had Nib won in the pit, he would roll `improve.2` for that, and then this battle's `improve`."""
    club = Club("blightmeer")
    for warband in ("Herons", "Voles"):
        club.found(warband)
    club.recruit("Herons", "Nib", "hero", 10, injury=0, pierce=0)
    club.recruit("Herons", "Maud", "leader", 10)
    club.battle("draw", Herons={"out_of_action": ["Nib"]}, Voles=None)
    for question, value in (("Nib/scar", 16), ("Nib/pit", "lost"), ("Maud/improve", 17)):
        club.answer(question, value)
    return club


def rolls(club):
    return {act.ref.rpartition("/")[2]: act.input.value for act in club.timeline.acts if "/u4/improve" in act.ref}


@pytest.mark.parametrize("first", ["b1/Nib/improve", "Nib/improve"])
@pytest.mark.parametrize("second", ["b1/Nib/improve.2", "Nib/improve.2"])
@pytest.mark.parametrize("order", [list, reversed])
def test_each_answer_goes_to_the_question_that_it_names(pit, first, second, order):
    pit.correct(Amend("b1/Nib/pit", "won"), dict(order([(first, "17"), (second, "18")])))
    assert rolls(pit) == {"improve": "17", "improve.2": "18"}


def test_a_full_reference_is_never_given_to_its_namesake(pit):
    plan = pit.campaign.plan(Amend("b1/Nib/pit", "won"), "misheard", {"b1/Nib/improve": "17"})
    assert [question.id for question in plan.needed] == ["b1/u4/improve.2"]


def test_so_it_is_in_play_where_the_short_form_finds_the_open_one(pit):
    pit.campaign.undo()
    pit.campaign.undo()
    pit.answer("Nib/pit", "won")
    with refused(Refusal, r"attempt no. 2 in b1 first.\n.*warledger answer b1/Nib/improve\.2 "):
        pit.answer("b1/Nib/improve", 17)
    pit.answer("Nib/improve", 18)
    assert rolls(pit) == {"improve.2": "18"}


@pytest.fixture
def fought(club):
    reavers = {"favour": 2, "absent": ["Otto"], "out_of_action": {"Greta": "Skit"}}
    club.battle("Rats", {"round": 1, "scenario": "The Mill"}, Reavers=reavers, Rats=None)
    club.answer("Greta/injury", 22)
    return club


def test_a_key_of_a_report_changes_and_the_rest_stays(fought):
    before = fought.campaign.as_played("b1").report
    fought.correct(Amend("b1", options={"Winner": "reavers", "round": "3", "scenario": "", "Rats.favor": "4"}))
    report = fought.campaign.as_played("b1").report
    assert (report.round, report.scenario, fought["Reavers"].score, fought["Rats"].score) == (3, "", 3, 0)
    assert [side.facts for side in report.sides] == [before.sides[0].facts, {"favour": 4}]
    assert [side.fought for side in report.sides] == [side.fought for side in before.sides]
    assert fought["Greta"].conditions == ["Crippled Leg"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "say what changes"),
        ({"winer": "Rats"}, "Did you mean winner"),
        ({"winner": "Moths"}, "no side called"),
        ({"round": "soon"}, "whole number"),
        ({"favour": "3"}, r"as in Reavers\.favour=3"),
        ({"Moths.favour": "3"}, "no side of b1"),
    ],
)
def test_a_wrong_key_or_value_is_explained(fought, options, cause):
    with pytest.raises(Refusal, match=cause):
        fought.campaign.plan(Amend("b1", options=options), "slip")


def unchanged_by_its_template(campaign, battle):
    played = campaign.as_played(battle)
    text = recorded_template(played.report, played.state, campaign.game)
    return not campaign.plan(Amend(battle, report=read_document(text.encode(), "report")), "the same").entry.acts


@pytest.mark.parametrize("game", GAMES)
def test_a_recorded_report_reads_back_as_itself(game):
    campaign = Season(game, 3).play(2, 3)
    assert [
        battle for battle in campaign.timeline.state.battles if not unchanged_by_its_template(campaign, battle)
    ] == []


@pytest.mark.parametrize("name", ["No", "u4", "U7", "Skit", "a: b, [c] #d", "-", "id:u3"])
def test_so_it_does_with_any_name_and_as_a_forfeit(club, name):
    club.do(c.Rename("Greta", name))
    heading = {"notes": "two\nlines: “here”", "scenario": name}
    club.battle(
        "draw", heading, Reavers={"out_of_action": {"id:u5": "id:u12"}}, Rats={"out_of_action": {"Nib": "id:u5"}}
    )
    club.battle("Rats", {"forfeit": True}, Reavers=None, Rats=None)
    assert unchanged_by_its_template(club.campaign, "b1") and unchanged_by_its_template(club.campaign, "b2")
