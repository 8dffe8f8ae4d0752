import pytest

from ledger import commands as c
from ledger.errors import Refusal
from tests.club import refused
from tests.ledger.games.noctvale.retinues import ATTRIBUTES, STEADY


@pytest.mark.parametrize(
    ("roll", "status", "xp"), [(1, "dead", 0), (4, "resting", 0), (5, "ready", 0), (6, "ready", 1)]
)
def test_casualty_results_that_ask_nothing_more(club, roll, status, xp):
    club.draw(out_of_action=["Dov"])
    club.answer("Dov/casualty", roll)
    club.finish()
    assert (club["Dov"].status, club["Dov"].xp, club["Dov"].conditions) == (status, xp, [])
    assert club.attributes("Dov") == STEADY


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_a_scar_lowers_the_chosen_attribute(club, attribute):
    club.draw(out_of_action=["Dov"])
    club.play(Dov_casualty=3, Dov_scar=attribute)
    assert club.attributes("Dov") == STEADY | {attribute: STEADY[attribute] - 1}
    assert club["Dov"].conditions == ["Scarred"]


def test_a_scar_needs_an_attribute_above_1(club):
    club.set("Dov", w=1)
    club.draw(out_of_action=["Dov"])
    club.answer("Dov/casualty", 3)
    with pytest.raises(Refusal, match="not a legal answer"):
        club.answer("Dov/scar", "w")


@pytest.mark.parametrize("m", [1, 2])
def test_a_scar_with_no_choice_left_asks_nothing(club, m):
    club.set("Dov", **dict.fromkeys(ATTRIBUTES, 1) | {"m": m})
    club.draw(out_of_action=["Dov"])
    club.answer("Dov/casualty", 3)
    assert club.asked() == {"Lanterns/scavengers"}
    assert (club["Dov"].m, club["Dov"].conditions) == (1, ["Scarred"])


@pytest.mark.parametrize(
    ("roll", "choice", "lowered", "conditions", "status", "xp"),
    [
        (2, None, None, [], "dead", 0),
        (3, None, "m", ["Crippled"], "ready", 0),
        (4, "cc", "cc", ["Severed Hand"], "ready", 0),
        (4, "rc", "rc", ["Severed Hand"], "ready", 0),
        (5, None, "sa", ["Shattered Nerve"], "ready", 0),
        (6, None, "w", ["Old Wound"], "ready", 0),
        (7, None, None, ["Marked"], "ready", 0),
        (8, "wi", "wi", ["Head Wound"], "ready", 0),
        (8, "sa", "sa", ["Head Wound"], "ready", 0),
        (9, None, "mt", ["Chest Wound"], "ready", 0),
        (10, "rc", "rc", ["Ruined Eye"], "ready", 0),
        (10, "sk", "sk", ["Ruined Eye"], "ready", 0),
        (11, None, None, [], "resting", 0),
        (12, None, None, [], "ready", 2),
    ],
)
def test_the_doom_table(club, roll, choice, lowered, conditions, status, xp):
    club.doom("Dov", roll, choice)
    club.finish()
    assert club.attributes("Dov") == {name: value - (name == lowered) for name, value in STEADY.items()}
    assert (club["Dov"].conditions, club["Dov"].status, club["Dov"].xp) == (conditions, status, xp)


def test_a_doom_choice_is_between_its_two_attributes(club):
    club.doom("Dov", 4)
    with refused(Refusal, "cc or rc"):
        club.answer("Dov/doom-choice", "sk")


def test_injuries_stack_and_stop_at_1(club):
    for _ in range(2):
        club.doom("Eli", 6)
        club.finish("Lanterns", "Crows")
    assert (club["Eli"].w, club["Eli"].conditions) == (1, ["Old Wound", "Old Wound"])


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_companion_rests_on_1_to_4(club, roll):
    club.draw(out_of_action=["Hound"])
    assert club.asked() == {"Hound/recovery"}
    club.answer("Hound/recovery", roll)
    assert club["Hound"].status == ("resting" if roll <= 4 else "ready")


def test_the_steps_come_in_order(club):
    club.battle(
        "Lanterns", Lanterns={"out_of_action": ["Dov", "Hound"], "captured": {"Cass": "Nix"}, "downed": "Eli"}, Crows={}
    )
    for question, value in [
        ("Dov/casualty", 2),
        ("Cass/ransom", "free"),
        ("Cass/captured", 7),
        ("Hound/recovery", 6),
        ("Dov/doom", 7),
        ("Lanterns/location", 5),
        ("Lanterns/scavengers", "none"),
        ("Lanterns/survival", 4),
        ("Lanterns/economy", "done"),
    ]:
        assert club.asked() == {question}
        club.answer(question, value)
    assert club.asked() == set()


def test_the_slain_lose_their_gear(club):
    club.draw(out_of_action=["Bram"])
    club.answer("Bram/casualty", 1)
    assert (club["Bram"].items, club["Lanterns"].items, club["Lanterns"].roster_cost) == ([], [], 415 - 85 - 25)


def test_a_new_leader_takes_the_role_and_keeps_their_cost(club):
    club.draw(out_of_action=["Vera"])
    club.answer("Vera/casualty", 1)
    with pytest.raises(Refusal, match="not a legal answer"):
        club.answer("Lanterns/leader", "Hound")
    club.answer("Lanterns/leader", "Dov")
    assert (club["Lanterns"].leader, club["Dov"].role, club["Dov"].cost) == ("Dov", "leader", 40)


def test_a_successor_who_dies_too_is_succeeded(club):
    club.draw(out_of_action=["Vera", "Dov"])
    club.play(Vera_casualty=1, Lanterns_leader="Dov", Dov_casualty=1)
    assert club.asked() == {"Lanterns/leader"}


def test_dismissing_the_leader_asks_for_another(club):
    club.do(c.Dismiss("Vera"))
    assert club.asked() == {"Lanterns/leader"}


def test_a_retinue_that_is_wiped_out_finishes_its_postgame(club):
    club.draw(crows={"out_of_action": ["Mora", "Nix", "Orr"]})
    club.play(Nix_casualty=1, Orr_casualty=1, Mora_casualty=1, Crows_survival=2, Crows_economy="done")
    assert (club.asked("Crows"), club["Crows"].leader) == (set(), "")


def test_resting_does_not_stack_and_ends_with_the_next_battle(club):
    club.draw(out_of_action=["Dov"])
    club.play(Dov_casualty=4, Lanterns_scavengers="none", Lanterns_survival=2, Lanterns_chosen="Dov")
    club.finish("Lanterns", "Crows")
    club.draw()
    assert club["Dov"].status == "ready"
    club.finish()
    assert club["Dov"].xp == 0


def test_a_house_row_may_ask_for_any_attribute(club):
    club.house_row("doom", "9", then="scar", amount=-2, change={})
    club.doom("Dov", 9)
    club.answer("Dov/scar", "m")
    assert (club["Dov"].m, club["Dov"].conditions) == (4, ["Chest Wound"])


@pytest.mark.parametrize(
    ("roll", "explanation"), [(6, "W is at its limit"), (7, "has Marked already"), (12, "2 XP, which waits for step 8")]
)
def test_a_result_that_changes_no_number_now_says_why(club, roll, explanation):
    club.rule("Dov", set={"w": 1}, condition=("Marked",))
    club.doom("Dov", roll)
    assert any(explanation in event.why for event in club.timeline.acts[-1].events)
