import pytest

from ledger import Refusal, refs
from ledger import commands as c


def test_a_near_miss_gets_a_suggestion(club):
    with pytest.raises(Refusal, match="Did you mean Greta"):
        club.buy("Gretta", "Hat", 1)


def test_names_match_whatever_their_case_or_composition(club):
    club.recruit("Rats", "Zoë", cost=1)
    club.buy("ZOE\u0308", "Hat", 1)
    assert club["zoë"].items == ["Hat"]


def test_a_name_in_two_warbands_needs_its_warband(club):
    club.recruit("Rats", "Hans", cost=1)
    with pytest.raises(Refusal, match=r"Reavers:Hans .* or Rats:Hans"):
        club.buy("Hans", "Hat", 1)
    club.battle("draw", Reavers={"out_of_action": {"Hans": "Hans"}}, Rats={"out_of_action": {"Hans": None}})
    assert club.open() == {"Reavers:Hans/injury", "Rats:Hans/injury"}
    club.answer("rats:hans/injury", 1)
    club.answer("Hans/injury", 22)
    assert club["Hans"].move == 3


def test_a_name_means_the_living_unit_and_an_old_name_still_finds_it(club):
    club.rule("Pip", status="dead")
    club.recruit("Reavers", "Pip", cost=1)
    club.do(c.Rename("Otto", "Ottokar"))
    assert (club["Pip"].status, club["otto"].name) == ("ready", "Ottokar")
    with pytest.raises(Refusal, match="taken"):
        club.recruit("Reavers", "PIP", cost=1)


@pytest.mark.parametrize("name", ["13", "No", "a/b", "b1/x", "x:y", "u5", "roll", "later"])
def test_any_text_can_name_a_unit(club, name):
    unit = club.recruit("Rats", name, cost=1).entry.acts[0].events[0].subject
    club.battle("draw", Reavers=None, Rats={"out_of_action": {unit: None}})
    ref = refs.spell(club.state, f"b1/{unit}/injury")
    club.answer(ref, 3)
    assert refs.resolve(club.timeline, ref).id == f"b1/{unit}/injury"


@pytest.mark.parametrize("name", ["Draw", "b3", "12", "w2", "", "x" * 201, "\x1b[31mRed", "a\u202eb"])
def test_names_that_a_warband_cannot_have(club, name):
    with pytest.raises(Refusal):
        club.found(name)


def test_a_slot_asked_twice_is_numbered_and_the_short_form_finds_the_open_one(club):
    club.set("Greta", xp=3)
    club.battle("draw", Reavers={"out_of_action": {"Greta": None}}, Rats=None)
    club.answer("Greta/injury", 66)
    club.answer("Greta/advance", "move")
    club.answer("Reavers/bonus-xp", "Hans")
    assert club.answer("Greta/advance", "fight").entry.acts[0].ref.endswith("/advance.2")
    assert refs.resolve(club.timeline, "Greta/advance").id.endswith("/advance.2")
    assert refs.resolve(club.timeline, "b1/Greta/advance").id.endswith("/advance")
