"""What a correction may be aimed at, and what it says when it may not."""

import pytest

from ledger import Amend, Insert, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.store import create_store
from tests.ledger.games.blightmeer.swords import swords_and_ghouls
from tests.ledger.games.coasts.companies import equals

SHORT_HANDED = {"Reavers": {"absent": ["Otto", "Pip"], "out_of_action": ["Greta"]}, "Rats": {"absent": ["Gnaw"]}}


@pytest.fixture
def fought(club):
    """b1 is reported, and Greta's injury is still to roll."""
    club.battle("Reavers", **SHORT_HANDED)
    return club


@pytest.fixture
def finished(fought):
    for question, value in (("Greta/injury", 45), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        fought.answer(question, value)
    return fought


def refusal(club, correction):
    with pytest.raises(Refusal) as raised:
        club.campaign.plan(correction, "misread")
    return str(raised.value)


def amend(club, outcome, **options):
    club.correct(Amend(str(outcome.entry.number), options=options))


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (Amend("Reavers/gold", "5"), "Reavers' Gold is a value"),
        (Amend("b1/Greta/injury", "45"), "Greta's injury in b1 has not been answered yet"),
        (Retract("1"), "The start of the campaign cannot be corrected"),
        (Amend("9"), "This act has: holder, item, cost, kind, tag, count."),
        (Amend("9", options={"price": "3"}), "no option of this act called"),
        (Amend("9", options={"cost": "dear"}), "cost"),
        (Amend("9", options={"kind": "edible"}), "That option cannot take this value"),
        (Reinstate("9"), "9 has not been retracted"),
        (Reopen("b1", "Reavers"), "Nothing has been done in that post-game yet"),
        (Reopen("b1", "Moths"), "no side of b1"),
    ],
)
def test_a_wrong_aim_is_explained(fought, correction, cause):
    assert cause in refusal(fought, correction)


def test_a_step_that_asked_nothing_is_not_amended(finished):
    assert "Reavers' income in b1 asked nothing" in refusal(finished, Amend("b1/Reavers/income", "3"))


def test_an_undo_or_a_correction_is_not_itself_corrected(club):
    bought = club.buy("Otto", "Spear", 15).entry.number
    undone = club.campaign.undo().entry.number
    corrected = club.correct(Retract("9")).entry.number
    for entry in (undone, corrected):
        assert f"Entry {entry} is itself an undo or a correction" in refusal(club, Retract(str(entry)))
    for entry in (bought, 9):
        assert f"{entry} is not in force" in refusal(club, Retract(str(entry)))


def test_a_question_that_another_act_closed_names_that_act(fought):
    retired = fought.do(c.Retire("Reavers"), force="moved away").entry.number
    assert f"was settled by entry {retired}" in refusal(fought, Amend("b1/Greta/injury", "45"))


def test_the_ledgers_own_roll_can_be_retracted_but_not_amended(club):
    typed = club.do(c.Roll("1d6", "weather", "3"))
    rolled = str(club.do(c.Roll("1d6", "tides")).entry.number)
    amend(club, typed, faces="5")
    assert f"Entry {rolled} is the ledger's own roll" in refusal(club, Amend(rolled, options={"faces": "6"}))
    club.correct(Retract(rolled))
    assert [act.input.faces for act in club.timeline.acts if isinstance(act.input, c.Roll)] == ["5"]


def test_a_muster_has_no_report_to_amend_and_no_post_game_to_undo(warledger):
    club = equals()
    club.muster()
    assert "b1 has no report yet" in refusal(club, Amend("b1", options={"round": "2"}))
    assert "b1 has no post-game" in refusal(club, Reopen("b1"))
    create_store("club.warledger", list(club.campaign.lines()))
    assert "b1 has no report" in warledger("battle --template b1", status=1)


def test_only_a_warbands_latest_post_game_is_undone(finished):
    finished.battle("Rats", {"forfeit": True}, Reavers=None, Rats=None)
    assert "b2 has no post-game" in refusal(finished, Reopen("b2"))
    finished.battle("Rats", Reavers=None, Rats=None)
    assert "Reavers have fought b3 since" in refusal(finished, Reopen("b1"))


def test_undoing_one_sides_post_game_leaves_the_others_and_what_came_before(finished):
    finished.do(c.Note("Greta", "limps"))
    finished.buy("Otto", "Spear", 15)
    finished.buy("Skit", "Knife", 5)
    finished.correct(Reopen("b1", "Rats"))
    assert (finished["Rats"].gold, finished["Skit"].items, finished["Otto"].items) == (760, [], ["Spear"])
    assert finished.open() == {"Rats/bonus-xp"}
    assert [act.input.text for act in finished.timeline.acts if isinstance(act.input, c.Note)] == ["limps"]


def test_an_option_that_is_a_number_a_list_or_a_pair_is_read_as_one(club):
    amend(club, club.buy("Reavers", "Rope", 5), count="3", cost="4")
    assert (club["Reavers"].items, club["Reavers"].gold) == (["Rope"] * 3, 495 - 3 * 4)
    amend(club, club.recruit("Rats", "Snik", cost=5, move=6, fight=2), tag="sly, small,", set="move=7")
    assert (sorted(club["Snik"].tags), club["Snik"].move, club["Snik"].fight) == (["sly", "small"], 7, 2)


def test_a_checks_figure_may_be_amended_to_a_word(club):
    standing = club["Rats"].standing
    amend(club, club.do(c.Check("Rats", {"gold": "760"})), values=f"standing={standing}")
    assert club.timeline.acts[-1].input.values == {"gold": 760, "standing": standing}


def test_a_games_own_command_keeps_the_arguments_that_are_not_amended():
    club = swords_and_ghouls()
    club.buy("Cap", "Training Manual")
    used = club.perform("use", "Cap", item="Training Manual")
    assert not club.campaign.plan(Amend(str(used.entry.number)), "the same").entry.acts
    assert "Rope" in refusal(club, Amend(str(used.entry.number), options={"item": "Rope"}))


def test_a_report_is_read_with_todays_names(finished):
    finished.do(c.Rename("Rats", "Vermin"))
    sides = {"Reavers": SHORT_HANDED["Reavers"], "Vermin": SHORT_HANDED["Rats"]}
    finished.correct(Amend("b1", report={"winner": "Vermin", "sides": sides}))
    assert (finished["Vermin"].score, finished["Reavers"].score) == (3, 0)


def test_a_step_is_not_reinstated_by_itself(finished):
    finished.correct(Retract("b1"))
    assert "A single step is not reinstated" in refusal(finished, Reinstate("b1/Greta/injury"))


def test_one_purchase_comes_back_from_an_undone_post_game_without_the_rest(finished):
    spear = finished.buy("Otto", "Spear", 15).entry.number
    finished.buy("Otto", "Rope", 5)
    finished.correct(Reopen("b1", "Reavers"))
    finished.correct(Reinstate(str(spear)), keep=True)
    assert (finished["Otto"].items, finished["Reavers"].gold) == (["Spear"], 495 - 15)
    assert f"{spear} has not been retracted" in refusal(finished, Reinstate(str(spear)))


def test_a_retracted_recruit_comes_back_with_the_steps_that_went_with_it(club):
    before = club["Skit"]
    club.correct(Retract("12"))
    club.correct(Reinstate("12"))
    assert (club["Skit"], club.open()) == (before, set())


def test_a_late_battle_goes_before_the_muster_of_the_one_named():
    club = equals()
    club.muster()
    club.fight()
    club.correct(Insert({"sides": {"Wolves": {"vp": 0}, "Ravens": {"vp": 0}}}, "b1"))
    assert [act.ref for act in club.timeline.acts if act.ref in ("b1", "b2")] == ["b2", "b1", "b1"]
