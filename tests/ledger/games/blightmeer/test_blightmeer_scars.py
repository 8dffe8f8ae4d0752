import pytest

from ledger import commands as c
from ledger.errors import Overrulable
from tests.ledger.games.blightmeer.swords import CAP, asked, draw, equip, explanations, finish, scarred

LASTING = {
    1: ("Blighted", {}),
    **dict.fromkeys(range(2, 8), ("Deathtouched", {})),
    8: ("Madness", {}),
    9: ("Chest Wound", {"defence": 19}),
    10: ("Hand Injury", {"melee": 14}),
    11: ("Blinded in One Eye", {"ranged": 14}),
    12: ("Nervous Condition", {"agility": 11}),
    13: ("Slow", {}),
    17: ("Berserker", {}),
    18: ("Fear", {}),
    19: ("Hatred", {}),
}


@pytest.mark.parametrize("face", LASTING)
def test_a_heros_lasting_scars(club, face):
    scarred(club, "Cap", face)
    name, changed = LASTING[face]
    assert (club["Cap"].status, club["Cap"].conditions) == ("ready", [name])
    assert {stat: getattr(club["Cap"], stat) for stat in CAP} == CAP | changed


@pytest.mark.parametrize("face", range(1, 21))
def test_a_henchmans_scars(club, face):
    club.buy("Joe", "Sword")
    scarred(club, "Joe", face)
    joe = club["Joe"]
    assert (joe.status, joe.items) == (("dead", []) if 2 <= face <= 5 else ("ready", ["Sword"]))
    assert (joe.conditions, club["Swords"].items) == (["Blighted"] if face == 1 else [], [])


def test_fourteen_loses_all_gear(club):
    equip(club, "Cap", "Sword", "Shield", "Bomb", "Horn")
    scarred(club, "Cap", 14)
    assert (club["Cap"].items, club["Swords"].items, club["Cap"].status) == ([], [], "ready")


def test_fifteen_rests_through_one_battle_and_still_improves(club):
    scarred(club, "Cap", 15)
    assert (club["Cap"].status, club.open()) == ("resting", {"Cap/improve", "Mage/improve"})
    finish(club)
    with pytest.raises(Overrulable, match="Cap is resting"):
        draw(club, out_of_action=["Cap"])
    draw(club)
    assert (club["Cap"].status, club.open()) == ("ready", {"Cap/improve", "Mage/improve"})


def test_a_won_pit_fight_pays_and_gives_an_attempt_beside_the_usual_one(club):
    scarred(club, "Cap", 16)
    club.answer("Cap/pit", "won")
    assert (club["Swords"].gold, club.open()) == (80, {"Cap/improve"})
    club.answer("Cap/improve", 19)
    club.answer("Cap/improve", 19)
    assert (club["Cap"].attacks, club.open()) == (3, {"Mage/improve"})


def test_a_lost_pit_fight_takes_the_hero_and_the_gear(club):
    club.buy("Cap", "Sword")
    scarred(club, "Cap", 16)
    club.answer("Cap/pit", "lost")
    assert (club["Cap"].status, club["Cap"].items, club["Swords"].items) == ("dismissed", [], [])
    assert (club["Swords"].leader, club.open()) == ("Mage", {"Mage/improve"})


def test_twenty_gives_an_attempt_on_the_higher_of_two_faces(club):
    scarred(club, "Cap", 20)
    club.answer("Cap/improve", "20,3")
    assert (club["Cap"].wounds, str(asked(club, "Cap/improve").dice)) == (2, "d20")


@pytest.mark.parametrize(
    ("unit", "held", "face"), [("Cap", "Blighted", 1), ("Joe", "Blighted", 1), ("Cap", "Deathtouched", 7)]
)
def test_a_second_blighted_or_deathtouched_kills(club, unit, held, face):
    club.buy(unit, "Sword")
    club.rule(unit, condition=(held,))
    scarred(club, unit, face)
    assert (club[unit].status, club[unit].items, club["Swords"].items) == ("dead", [], [])
    assert not [question for question in club.open() if question.startswith(unit)]


def test_one_of_each_does_not_kill(club):
    scarred(club, "Cap", 2, infected=["Cap"])
    assert (club["Cap"].status, club["Cap"].conditions) == ("ready", ["Blighted", "Deathtouched"])


def test_a_blighted_scar_kills_a_unit_infected_in_the_same_battle(club):
    scarred(club, "Joe", 1, infected=["Joe"])
    assert club["Joe"].status == "dead"


@pytest.mark.parametrize("tag", ["large", "undead"])
@pytest.mark.parametrize("unit", ["Cap", "Joe"])
def test_the_large_and_the_undead_never_catch_the_blight(club, unit, tag):
    club.rule(unit, tag=(tag,))
    outcome = scarred(club, unit, 1, infected=[unit])
    assert (club[unit].status, club[unit].conditions) == ("ready", [])
    assert "never catch the Blight" in explanations(outcome)


def test_a_scar_with_a_number_adds_up_and_one_without_is_held_once(club):
    for face in (10, 10, 18, 18):
        scarred(club, "Cap", face)
        finish(club)
    assert (club["Cap"].melee, club["Cap"].conditions) == (16, ["Fear", "Hand Injury", "Hand Injury"])


@pytest.mark.parametrize("face", range(1, 21))
@pytest.mark.parametrize(("unit", "bonus"), [("Joe", 0), ("Cap", 2)])
def test_the_blight_kills_lingers_or_passes(club, unit, bonus, face):
    club.buy(unit, "Sword")
    draw(club, infected=[unit])
    club.answer(f"{unit}/blight", face)
    assert (club[unit].status, club[unit].items) == (("dead", []) if face + bonus <= 4 else ("ready", ["Sword"]))
    assert club[unit].conditions == ([] if face + bonus >= 16 else ["Blighted"])


def test_the_blight_is_rolled_at_once_and_after_every_battle_fought_or_not(club):
    scarred(club, "Joe", 1)
    assert club.open() == {"Joe/blight"}
    finish(club)
    draw(club, absent=["Joe"])
    assert club.open() == {"Joe/blight"}


def test_a_unit_cured_and_blighted_again_rolls_once(club):
    club.buy("Cap", "Potion of Cure Blight")
    draw(club, infected=["Cap"], out_of_action=["Cap"])
    club.do(c.Perform("use", "Cap", {"item": "Potion of Cure Blight"}))
    club.answer("Cap/scar", 1)
    club.answer("Cap/blight", 10)
    assert club.open() == {"Cap/improve", "Mage/improve"}
