import pytest

from ledger import Amend, Refusal
from ledger import commands as c
from ledger.log import refs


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


@pytest.fixture
def muddled(club):
    """Skit of the Rats is now called U5, which is Greta's id, and Otto u3, which is Hans's."""
    club.do(c.Rename("Skit", "U5"), c.Rename("Otto", "u3"), c.Rename("Nib", "W2"), c.Rename("Gnaw", "B1"))
    return club


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("U5", "U5"), ("u5", "U5"), ("W2", "W2"), ("ID:U5", "Greta"), ("id:w2", "Reavers"), ("u7", "Pip")],
)
def test_a_typed_name_wins_over_an_id(muddled, typed, meant):
    [bought, paid] = muddled.buy(typed, "Hat", 1).entry.acts[0].events
    buyer = muddled.state.holders[bought.subject]
    assert (buyer.name, paid.subject) == (meant, muddled.state.warband_of(buyer).id)


def test_so_it_does_in_reports_questions_answers_and_notes(muddled):
    muddled.battle("draw", Reavers={"out_of_action": {"u3": "U5", "id:u3": None}}, Rats=None)
    muddled.answer("b1/u3/injury", 22)
    muddled.answer("b1/id:u3/injury", 45)
    muddled.answer("w2/bonus-xp", "U3")
    muddled.do(c.Note("b1", "a rat"), c.Note("id:b1", "a battle"))
    assert [(muddled[name].conditions, muddled[name].xp) for name in ("Otto", "Hans")] == [
        (["Crippled Leg"], 2),
        ([], 1),
    ]
    assert (muddled["Gnaw"].notes, muddled.state.battles["b1"].notes) == (("a rat",), ("a battle",))


def test_what_is_stored_is_never_read_as_a_name(muddled):
    bought = muddled.buy("Hans", "Hat", 1).entry.number
    muddled.battle("draw", Reavers={"out_of_action": ["Hans", "Otto"]}, Rats=None)
    for face in (22, 45):  # as a program answers: by the ids that it is given
        muddled.answer(muddled.campaign.questions("Reavers")[0].id, face)
    [question] = muddled.campaign.questions("Reavers")
    muddled.answer(question.id, question.options[0].value)
    muddled.correct(Amend(str(bought), options={"cost": "2"}), cascade=True)
    muddled.correct(Amend("b1", options={"round": "1"}))
    assert (muddled["Hans"].items, muddled["Hans"].conditions, muddled["Hans"].xp) == (["Hat"], ["Crippled Leg"], 2)
    assert {each.verdict for each in muddled.campaign.replay()} == {"agrees"}


@pytest.mark.parametrize("name", ["U5", "u5", "u99", "id:u5", "-Ace", "--help", "Greta"])
def test_a_reference_that_is_shown_means_the_same_typed_or_linked(club, name):
    club.do(c.Rename("Skit", name))
    for holder in club.state.holders.values():
        shown = refs.spell(club.state, f"{holder.id}/{next(iter(holder.values))}")
        assert not shown.startswith("-")
        for ref in (shown, refs.linked(club.state, shown)):
            assert refs.resolve(club.timeline, ref).id.startswith(f"{holder.id}/")
