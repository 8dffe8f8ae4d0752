import pytest

from ledger import commands as c
from ledger.corrections.requests import Amend, Reopen, Retract
from tests.ledger.games.blightmeer.swords import draw, finish, scarred


def test_an_amended_scar_gives_back_what_it_took(club):
    scarred(club, "Cap", 10)
    finish(club)
    club.correct(Amend("b1/Cap/scar", "9"))
    assert (club["Cap"].melee, club["Cap"].defence, club["Cap"].conditions) == (12, 19, ["Chest Wound"])


def test_a_scar_amended_to_twenty_leaves_the_usual_attempt_as_rolled(club):
    scarred(club, "Cap", 8)
    club.answer("Cap/improve", 19)
    finish(club)
    assert [q.task.slot for q in club.campaign.plan(Amend("b1/Cap/scar", "20"), "misread").needed] == ["improve"]
    club.correct(Amend("b1/Cap/scar", "20"), {"Cap/improve": "20,2"})
    assert (club["Cap"].attacks, club["Cap"].wounds, club["Cap"].conditions) == (2, 2, [])
    club.correct(Amend("b1/Cap/scar", "8"))
    assert (club["Cap"].attacks, club["Cap"].wounds) == (2, 1)


def test_income_amended_from_twenty_takes_the_loot_back(club):
    draw(club, treasure=1)
    for slot, face in [("income", 20), ("loot-table", 14), ("loot", 8)]:
        club.answer(f"Swords/{slot}", face)
    finish(club)
    club.correct(Amend("b1/Swords/loot-table", "13"))
    assert club["Swords"].items == ["Scroll of Demon Summoning"]
    club.correct(Amend("b1/Swords/income", "12"))
    assert (club["Swords"].gold, club["Swords"].items) == (42, [])


def test_without_the_promotion_the_same_die_is_a_henchmans_scar(club):
    scarred(club, "Joe", 3, promoted=["Joe"])
    finish(club)
    report = {"winner": "draw", "sides": {"Swords": {"out_of_action": ["Joe"]}, "Ghouls": {}}}
    club.correct(Amend("b1", report=report))
    assert (club["Joe"].role, club["Joe"].status, club.open()) == ("henchman", "dead", set())


def test_a_leader_who_should_have_died_of_the_blight_conflicts_with_the_next_battle(club):
    club.buy("Cap", "Rifle")
    club.buy("Cap", "Bomb")
    draw(club, infected=["Cap"])
    finish(club)
    cap = {"unit": "Cap", "item": "Rifle", "turn": 1, "roll": 9}
    draw(club, shots=[cap], used=[{"unit": "Cap", "item": "Bomb"}], improved=[{"unit": "Cap", "stat": "melee"}])
    finish(club)
    assert "fielding" in [x.breach.rule for x in club.campaign.plan(Amend("b1/Cap/blight", "1"), "misread").conflicts]
    club.correct(Amend("b1/Cap/blight", "1"), keep=True, cascade=True)
    assert (club["Cap"].status, club["Cap"].melee, club["Swords"].leader) == ("dead", 12, "Mage")


def test_undoing_a_post_game_takes_back_slots_attempts_and_potions(club):
    club.buy("Cap", "Training Manual")
    draw(club, treasure=4)
    club.answer("Swords/income", "19,19,19,19")
    finish(club)
    club.perform("hero-slot", "Swords")
    club.perform("advance", "Cap")
    club.answer("Cap/improve", 19)
    club.perform("use", "Cap", item="Training Manual")
    club.answer("Cap/manual", "melee")
    club.correct(Reopen("b1"))
    assert (club["Swords"].gold, club["Swords"].hero_slots, club.open()) == (0, 3, {"Swords/income"})
    assert (club["Cap"].attacks, club["Cap"].melee, club["Cap"].items) == (1, 12, ["Training Manual"])


def test_a_retracted_advance_refunds_and_takes_its_gain(club):
    entry = club.perform("advance", "Cap").entry.number
    club.answer("Cap/improve", 19)
    club.correct(Retract(str(entry)))
    assert (club["Swords"].gold, club["Cap"].attacks) == (320, 1)


def test_a_retracted_slot_leaves_its_hero_in_conflict(club):
    club.recruit("Swords", "Kit", "hero", 0)
    entry = club.perform("hero-slot", "Swords").entry.number
    club.recruit("Swords", "Lem", "hero", 0)
    assert [x.breach.rule for x in club.campaign.plan(Retract(str(entry)), "misread").conflicts] == ["hero slots"]


@pytest.mark.parametrize(
    "meddling",
    [
        c.Ruling("Cap", "agreed", status="dead"),
        c.Ruling("Cap", "agreed", role="henchman"),
        c.Ruling("Cap", "agreed", remove_condition=("Blighted",)),
        c.Ruling("Joe", "agreed", role="hero"),
        c.Transfer("Cap", "Ghouls", "agreed"),
        c.Transfer("Joe", "Ghouls", "agreed"),
    ],
)
def test_a_post_game_can_be_finished_whatever_is_ruled_meanwhile(club, meddling):
    draw(club, treasure=1, out_of_action=["Cap", "Joe"], infected=["Cap"], promoted=["Joe"])
    club.do(meddling)
    club.answer("Swords/income", 5)
    finish(club)
    assert not any(warband.tasks for warband in club.state.warbands.values())
