"""A question that a correction raises can be left to its player, by undoing what they did after it."""

import pytest

from ledger import Amend, Reopen
from ledger import commands as c
from tests.club import first_battle, reavers_and_rats, second_battle

DIES = Amend("b1/Greta/injury", "11")
GEAR = "b1/u5/gear"


@pytest.fixture
def club():
    """Both post-games of b1 are finished, and both sides have bought a Rope."""
    club = reavers_and_rats()
    first_battle(club)
    club.buy("Hans", "Rope", 5)
    club.buy("Skit", "Rope", 5)
    return club


def test_leaving_a_question_comes_to_the_same_as_having_rolled_so(club):
    club.correct(DIES, {GEAR: None})
    assert (club.open(), club["Hans"].items, club["Skit"].items) == ({"Greta/gear"}, [], ["Rope"])
    straight = reavers_and_rats()
    straight.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    straight.answer("Greta/injury", 11)
    for played in (club, straight):
        played.answer("Greta/gear", 6)
        played.answer("Reavers/bonus-xp", "Otto")
    assert [(club[name].values, club[name].items) for name in ("Reavers", "Hans", "Otto")] == [
        (straight[name].values, straight[name].items) for name in ("Reavers", "Hans", "Otto")
    ]
    club.campaign.verify()


def test_what_is_undone_goes_by_the_side_that_a_unit_was_on_at_the_time(club):
    before = club.buy("Pip", "Lamp", 5).entry.acts[0]
    club.do(c.Transfer("Pip", "Rats", "bribed"))
    after = club.buy("Pip", "Rope", 5).entry.acts[0]
    for plan in (
        club.campaign.plan(DIES, "misread", {GEAR: None}),
        club.campaign.plan(Reopen("b1", "Reavers"), "slip"),
    ):
        assert before in plan.struck and after not in plan.struck


def test_a_question_cannot_be_left_once_its_warband_has_fought_again(club):
    second_battle(club)
    plan = club.campaign.plan(DIES, "misread", {GEAR: None})
    assert ([question.id for question in plan.needed], plan.leavable, plan.writable) == ([GEAR], {}, False)
