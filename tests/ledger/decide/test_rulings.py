import pytest

from ledger import Refusal
from ledger import commands as c
from tests.club import Club


def test_a_ruling_sets_off_no_rule(club):
    club.rule("Greta", condition=("Alcoholic", "Paranoid", "Stupidity", "Crippled Leg"))
    club.rule("Hans", status="dead")
    assert (club["Greta"].status, club["Greta"].move, club.open()) == ("ready", 3, set())


def test_removing_an_injury_gives_back_only_what_it_took(club):
    club.set("Greta", move=2)
    club.rule("Greta", condition=("crippled leg",))
    club.rule("Greta", remove_condition=("Crippled Leg",))
    assert club["Greta"].move == 2


@pytest.mark.parametrize(
    ("target", "values"), [("Reavers", {"favour": -1}), ("Hans", {"xp": 4}), ("Hans", {"bravery": 7})]
)
def test_a_ruling_keeps_values_in_range(club, target, values):
    with pytest.raises(Refusal, match="cannot be"):
        club.set(target, **values)


@pytest.mark.parametrize("options", [{"add": {"fame": 1}}, {"condition": ("Hiccups",)}, {"remove_item": ("Crown",)}])
def test_what_is_undeclared_or_absent_is_refused_even_by_force(club, options):
    with pytest.raises(Refusal):
        club.do(c.Ruling("Hans", "why not", **options), force="why not")


def test_the_dead_can_be_brought_back(club):
    club.rule("Hans", status="dead")
    club.rule("Hans", status="ready", leader="Hans")
    assert (club["Reavers"].leader, club["Reavers"].reputation) == ("Hans", 1)


def test_a_question_about_a_unit_ruled_dead_closes(club):
    club.battle("draw", Reavers={"out_of_action": {"Greta": None}}, Rats=None)
    club.rule("Greta", status="dead")
    assert club.open() == {"Reavers/bonus-xp", "Rats/bonus-xp"}


def test_a_transfer_takes_the_gear_along(club):
    club.do(c.Transfer("Greta", "Rats", "bribed"))
    assert (club["Greta"].warband, club["Greta"].items) == ("Rats", ["Sword"])


def test_an_operation_is_all_or_nothing(club):
    head = club.campaign.head
    with pytest.raises(Refusal, match="cannot afford"):
        club.do(c.Buy("Otto", "Hat", 400), c.Buy("Otto", "Coat", 400))
    assert (club.campaign.head, club["Reavers"].gold, club["Otto"].items) == (head, 495, [])


@pytest.mark.parametrize(
    "order", [c.Buy("Otto", "Hat", -1), c.Buy("Otto", "Hat", 1, count=0), c.Buy("Otto", "Hat", "1")]
)
def test_nonsense_is_refused_even_by_force(club, order):
    with pytest.raises(Refusal):
        club.do(order, force="why not")


def test_a_transferred_leader_leaves_a_vacancy(club):
    club.do(c.Transfer("Hans", "Rats", "bribed"))
    assert (club["Rats"].leader, club.open()) == ("Skit", {"Reavers/leader"})


def test_a_transferred_captain_and_his_group_are_ordinary_on_their_new_side():
    club = Club("coasts")
    club.found("Wolves")
    club.found("Ravens")
    club.recruit("Ravens", "Cadoc", "captain")
    club.recruit("Ravens", "Riders", tags=["captains-group"])
    outcome = club.do(c.Transfer("Cadoc", "Wolves", "bribed"), c.Transfer("Riders", "Wolves", "bribed"))
    assert (club["Cadoc"].role, club["Riders"].tags) == ("champion", ())
    assert "Ravens now have no" in outcome.warnings[0]
