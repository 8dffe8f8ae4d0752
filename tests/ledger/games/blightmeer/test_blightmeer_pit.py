"""The pit of edition 0.99."""

import pytest

from ledger import Refusal
from ledger import commands as c
from ledger.corrections.requests import Amend
from ledger.errors import Overrulable
from tests.club import built_once, refused
from tests.ledger.games.blightmeer.swords import CAP, draw, finish, scarred, swords_and_ghouls


@built_once
def cap_in_the_pit():
    """The Swords have 40 gold. The Crows and their hero Kit have not fought."""
    club = swords_and_ghouls("0.99")
    club.found("Crows")
    club.recruit("Crows", "Kit", "leader", 0, **CAP)
    club.buy("Cap", "Sword")
    scarred(club, "Cap", 15)
    club.answer("Cap/pit", "lost")
    club.answer("Cap/improve", 17)
    finish(club)
    return club


@pytest.fixture
def club():
    return cap_in_the_pit()


def miss(club, battles):
    for _ in range(battles):
        draw(club)
        finish(club)


def kit_fights(club, outcome):
    club.battle("draw", Crows={"out_of_action": ["Kit"]}, Ghouls={})
    club.answer("Kit/scar", 16)
    club.answer("Kit/pit", outcome)


def test_a_winner_gets_gold_and_an_attempt(revised):
    scarred(revised, "Cap", 16)
    revised.answer("Cap/pit", "won")
    for _ in range(2):
        revised.answer("Cap/improve", 17)
    assert (revised["Swords"].gold, revised["Cap"].injury, revised["Cap"].conditions) == (90, 2, [])


def test_a_loser_keeps_place_gear_and_attempts_but_fights_no_battle(club):
    miss(club, 2)
    cap = club["Cap"]
    assert (cap.status, cap.items, cap.conditions, cap.injury) == ("resting", ["Sword"], ["Pit Fighter"], 1)
    assert club["Swords"].leader == "Cap"
    with refused(Overrulable, "Cap is resting"):
        draw(club, out_of_action=["Cap"])


@pytest.mark.parametrize("outcome, gold, kit", [("won", 40, "ready"), ("lost", 90, "resting")])
def test_anothers_fight_frees_the_held_hero_who_wins_if_the_other_loses(club, outcome, gold, kit):
    kit_fights(club, outcome)
    assert (club["Cap"].status, club["Swords"].gold, club["Kit"].status) == ("ready", gold, kit)
    assert (club["Cap"].conditions, "Cap/improve" in club.open()) == (["Pit Fighter"], outcome == "lost")


@pytest.mark.parametrize("missed, price", [(1, 50), (2, 25), (3, 0), (4, 0)])
@pytest.mark.parametrize("outcome, prize", [("won", 50), ("lost", 0)])
def test_a_bought_fight_frees_either_way(club, missed, price, outcome, prize):
    miss(club, missed)
    club.perform("pit-fight", "Cap")
    with refused(Refusal, "a pit fight to play already"):
        club.perform("pit-fight", "Cap")
    club.answer("Cap/pit", outcome)
    assert (club["Swords"].gold, club["Cap"].status) == (40 + 40 * missed - price + prize, "ready")
    assert (club["Cap"].conditions, club.open()) == (["Pit Fighter"], {"Cap/improve"} if prize else set())


def test_a_fight_is_bought_only_in_the_pit_after_a_missed_battle_and_when_trading(club):
    club.battle("Ghouls", {"forfeit": True}, Swords={}, Ghouls={})
    with refused(Overrulable, "must miss a battle"):
        club.perform("pit-fight", "Cap")
    with refused(Refusal, "not held in the pit"):
        club.perform("pit-fight", "Mage")
    draw(club)
    with refused(Overrulable, "trading step"):
        club.perform("pit-fight", "Cap")


def test_a_hero_whom_the_organiser_lets_out_stays_out_and_a_second_stay_counts_afresh(club):
    miss(club, 1)
    club.rule("Cap", status="ready")
    scarred(club, "Cap", 15)
    assert club["Cap"].status == "ready"
    club.answer("Cap/pit", "lost")
    finish(club)
    with refused(Overrulable, "must miss a battle"):
        club.perform("pit-fight", "Cap")
    assert club["Cap"].conditions == ["Pit Fighter"]


@pytest.mark.parametrize("gone", [c.Dismiss("Cap"), c.Retire("Swords"), c.Ruling("Cap", "agreed", status="dead")])
def test_a_held_hero_who_is_gone_wins_nothing(club, gone):
    club.do(gone)
    kit_fights(club, "lost")
    assert (club["Swords"].gold, club.open()) == (40, {"Kit/improve"})


def test_a_release_that_stands_as_played_does_not_raise_a_hero_whom_a_correction_killed(club):
    club.rule("Cap", condition=("Blighted", "Deathtouched"))
    miss(club, 1)
    kit_fights(club, "won")
    club.correct(Amend("b2/Cap/blight", "1"), keep=True)
    assert club["Cap"].status == "dead"
