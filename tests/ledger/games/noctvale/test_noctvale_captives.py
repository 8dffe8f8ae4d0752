import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from tests.ledger.games.noctvale.retinues import STEADY


def held(club):
    """Dov has stayed with the Crows, and both post-games are over."""
    club.draw(captured={"Dov": "Mora"})
    club.answer("Dov/ransom", "later")
    club.finish("Lanterns", "Crows")


@pytest.mark.parametrize(
    ("roll", "changed", "conditions", "status", "xp"),
    [
        (2, {"sa": 3, "wi": 2}, ["Broken Mind"], "ready", 7),
        (3, {}, [], "ready", 2),
        (4, {"sa": 3}, ["Tormented"], "ready", 7),
        (5, {"wi": 2}, ["Interrogated"], "ready", 7),
        (6, {}, [], "resting", 7),
        (7, {}, [], "ready", 7),
        (8, {}, [], "ready", 8),
        (9, {}, [], "ready", 9),
        (10, {}, [], "ready", 10),
        (11, {}, ["Fear"], "ready", 7),
    ],
)
def test_the_captured_table(club, roll, changed, conditions, status, xp):
    club.set("Dov", xp=7)
    club.draw(captured={"Dov": "Mora"})
    club.play(Dov_ransom="free", Dov_captured=roll)
    club.finish()
    assert club.attributes("Dov") == STEADY | changed
    assert (club["Dov"].conditions, club["Dov"].status, club["Dov"].xp) == (conditions, status, xp)


@pytest.mark.parametrize(("attribute", "before", "after"), [("sa", 4, 5), ("wi", 5, 6), ("wi", 6, 6)])
def test_hardened_raises_sa_or_wi_as_far_as_6(club, attribute, before, after):
    club.set("Dov", **{attribute: before})
    club.draw(captured={"Dov": "Mora"})
    club.play(Dov_ransom="free", Dov_captured=12, Dov_hardened=attribute)
    assert (club.attributes("Dov"), club["Dov"].conditions) == (STEADY | {attribute: after}, ["Hardened"])


def test_fear_does_not_stack(club):
    club.rule("Dov", condition=("Fear",))
    club.draw(captured={"Dov": "Mora"})
    club.play(Dov_ransom="free", Dov_captured=11)
    assert club["Dov"].conditions == ["Fear"]


@pytest.mark.parametrize("amount", [0, 60, 605])
def test_any_affordable_ransom_is_paid_and_scenario_crowns_help(club, amount):
    club.draw(captured={"Dov": "Mora"}, crowns=20)
    club.answer("Dov/ransom", amount)
    assert (club["Lanterns"].crowns, club["Crows"].crowns) == (605 - amount, 795 + amount)
    assert club.asked() == {"Dov/captured"}


@pytest.mark.parametrize("terms", [586, -1, "exchange:Nix"])
def test_impossible_terms_are_refused(club, terms):
    club.draw(captured={"Dov": "Mora"})
    with pytest.raises(Refusal):
        club.answer("Dov/ransom", terms)


def test_a_capture_names_its_captor(club):
    with pytest.raises(Refusal, match="say by whom"):
        club.draw(captured=["Dov"])


def test_a_captive_skips_the_casualty_table(club):
    club.draw(out_of_action={"Dov": "Mora"}, captured={"Dov": "Mora"})
    assert club.asked() == {"Dov/ransom"}


def test_a_companion_cannot_be_captured(club):
    with pytest.raises(Overrulable, match="Companion"):
        club.draw(captured={"Hound": "Mora"})


def test_an_exchange_answers_both_questions_and_each_rolls_in_turn(club):
    club.draw(captured={"Dov": "Mora"}, crows={"captured": {"Nix": "Vera"}, "out_of_action": ["Orr"]})
    club.answer("Dov/ransom", "exchange:Nix")
    assert club.open() == {"Dov/captured", "Orr/casualty"}
    club.answer("Orr/casualty", 5)
    assert club.open() == {"Dov/captured", "Nix/captured"}
    assert (club["Dov"].status, club["Nix"].status) == ("ready", "ready")


def test_only_a_captive_of_the_holder_can_be_exchanged(club):
    club.found("Owls")
    club.recruit("Owls", "Pell", "leader")
    club.battle("draw", Lanterns={"captured": {"Dov": "Mora"}}, Crows={}, Owls={"captured": {"Pell": "Vera"}})
    with pytest.raises(Refusal, match="not a legal answer"):
        club.answer("Dov/ransom", "exchange:Pell")


def test_an_old_captive_is_exchanged_for_a_new_one(club):
    held(club)
    club.draw(crows={"captured": {"Nix": "Vera"}})
    club.play(Nix_ransom="exchange:Dov", Dov_captured=9)
    assert (club["Dov"].status, club["Dov"].xp) == ("ready", 0)
    club.finish()
    assert club["Dov"].xp == 2


def test_a_captive_keeps_place_and_gear_for_weeks_and_is_not_asked_about_again(club):
    club.buy("Dov", "Club", 10)
    held(club)
    club.draw()
    assert club.asked() == {"Lanterns/scavengers"}
    club.finish()
    dov = club["Dov"]
    assert (dov.status, dov.held_by, dov.items, dov.xp) == ("captive", "Crows", ["Club"], 0)
    assert club["Lanterns"].roster_cost == 425


@pytest.mark.parametrize(
    "attempt",
    [
        lambda club: club.buy("Dov", "Club", 10),
        lambda club: club.perform("advance", "Dov", what="wi"),
        lambda club: club.perform("surgeon", "Dov", injury="Crippled", escort="Vera"),
        lambda club: club.draw(downed=["Dov"]),
    ],
)
def test_a_captive_can_do_nothing(club, attempt):
    club.rule("Dov", add={"xp": 9}, condition=("Crippled",))
    held(club)
    with pytest.raises(Overrulable, match="captive"):
        attempt(club)


def test_experience_from_a_late_homecoming_lands_at_once(club):
    held(club)
    club.do(c.Ransom("Dov", "30"))
    club.answer("Dov/captured", 10)
    assert (club["Dov"].xp, club["Lanterns"].crowns, club["Crows"].crowns) == (3, 555, 825)


def test_experience_from_a_homecoming_during_a_postgame_waits_for_step_8(club):
    held(club)
    club.draw()
    club.to_economy()
    club.do(c.Ransom("Dov", "free"))
    club.answer("Dov/captured", 10)
    assert club["Dov"].xp == 0
    club.finish()
    assert club["Dov"].xp == 3


@pytest.mark.parametrize("late", [False, True])
def test_memory_loss_spares_the_experience_of_this_battle(club, late):
    club.set("Dov", xp=3)
    club.draw(captured={"Dov": "Mora"}, xp={"Dov": 2})
    if late:
        club.answer("Dov/ransom", "later")
        club.finish()
    club.do(c.Ransom("Dov", "free"))
    club.answer("Dov/captured", 3)
    if not late:
        club.finish()
    assert club["Dov"].xp == 2


def test_memory_loss_takes_the_experience_of_earlier_battles(club):
    club.draw(captured={"Dov": "Mora"}, xp={"Dov": 2})
    club.answer("Dov/ransom", "later")
    club.finish("Lanterns", "Crows")
    club.draw()
    club.do(c.Ransom("Dov", "free"))
    club.answer("Dov/captured", 3)
    assert club["Dov"].xp == 0


def test_the_ransom_question_lapses_when_the_captor_retires(club):
    club.draw(captured={"Dov": "Mora"})
    club.do(c.Retire("Crows"))
    assert (club["Dov"].status, club.asked()) == ("ready", {"Lanterns/scavengers"})
