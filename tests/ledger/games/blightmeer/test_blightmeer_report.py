import pytest

from cli.terminal.remedies import worded
from ledger import events as e
from ledger.errors import Overrulable, Refusal
from tests.ledger.games.blightmeer.swords import (
    CAP,
    draw,
    equip,
    events,
    explanations,
    finish,
    swords_and_ghouls,
)


def shots(item, *turns_and_rolls, unit="Cap"):
    return [{"unit": unit, "item": item, "turn": turn, "roll": roll} for turn, roll in turns_and_rolls]


def test_only_the_first_battle_takes_unspent_gold(club):
    club.battle("Swords", {"forfeit": True}, Swords=None)
    assert club["Swords"].gold == 320
    draw(club)
    assert club["Swords"].gold == 30
    finish(club)
    draw(club)
    assert club["Swords"].gold == 60


def test_a_club_may_let_unspent_gold_stand():
    club = swords_and_ghouls(unspent_gold_lost=False)
    draw(club)
    assert club["Swords"].gold == 350


def test_each_shot_is_a_recorded_d20(club):
    club.buy("Cap", "Bow")
    rolls = events(draw(club, shots=shots("bow", (1, 1), (2, 17), (2, 4))), e.DiceRolled)
    assert [(roll.dice, roll.faces, roll.by) for roll in rolls] == [("d20", (n,), "person") for n in (1, 17, 4)]


@pytest.mark.parametrize(
    ("items", "fired", "says"),
    [
        (["Crossbow"], [(1, 9), (2, 9)], "reload"),
        (["Crossbow"], [(4, 9), (1, 9), (3, 9)], "turn 4: it shot in turn 3"),
        (["Crossbow"], [(1, 9), (1, 9)], "reload"),
        (["Pistol", "Pistol"], [(1, 9), (2, 9)], "reload"),
        (["Rifle"], [(1, 1), (4, 9)], "misfire in turn 1"),
        (["Rifle"], [(5, 9), (1, 1)], "misfire in turn 1"),
        (["Pistol", "Pistol"], [(1, 1), (3, 9)], "misfire"),
    ],
)
def test_a_weapon_that_is_reloading_or_has_misfired_cannot_shoot(club, items, fired, says):
    equip(club, "Cap", *items)
    with pytest.raises(Overrulable, match=says):
        draw(club, shots=shots(items[0], *fired))


def test_only_blackpowder_misfires(club):
    club.buy("Cap", "Crossbow")
    assert len(events(draw(club, shots=shots("Crossbow", (1, 1), (3, 1), (5, 9))), e.DiceRolled)) == 3


def test_a_misfire_touches_no_other_weapon_and_no_later_battle(club):
    club.buy("Cap", "Rifle")
    club.buy("Joe", "Rifle")
    outcome = draw(club, shots=shots("Rifle", (1, 1)) + shots("Rifle", (2, 9), unit="Joe"))
    assert ["misfire" in roll.why for roll in events(outcome, e.DiceRolled)] == [True, False]
    finish(club)
    draw(club, shots=shots("Rifle", (1, 9)))
    assert club["Cap"].items == ["Rifle"]


@pytest.mark.parametrize(
    ("report", "says"),
    [
        ({"shots": shots("Rifle", (1, 9))}, "Cap has no Rifle"),
        ({"shots": shots("Sword", (1, 9))}, "not a ranged weapon"),
        ({"shots": shots("Bow", (1, 21))}, "from 1 to 20"),
        ({"shots": shots("Bow", (0, 9))}, "1 or more"),
        ({"shots": [{"unit": "Cap", "item": "Bow"}]}, "needs a value"),
        ({"used": [{"unit": "Cap", "item": "Sword"}]}, "not a consumable"),
        ({"used": [{"unit": "Mage", "item": "Bomb"}]}, "Mage has no Bomb"),
        ({"used": [{"unit": "Cap", "item": "Bomb"}] * 2}, "Cap has no Bomb"),
        ({"improved": [{"unit": "Joe", "stat": "melee"}]}, "only heroes improve"),
        ({"improved": [{"unit": "Cap", "stat": "luck"}]}, "no choice for `stat` called"),
        ({"infected": ["Joe"], "absent": ["Joe"]}, "listed as absent"),
        ({"treasure": 91}, "from 0 to 90"),
    ],
)
def test_a_report_that_cannot_be_true_is_refused(club, report, says):
    equip(club, "Cap", "Sword", "Bow", "Bomb")
    with pytest.raises(Refusal, match=says):
        draw(club, **report)
    assert not club.state.battles


def test_a_used_consumable_is_gone(club):
    club.buy("Cap", "Bomb")
    draw(club, used=[{"unit": "Cap", "item": "Bomb"}])
    assert club["Cap"].items == club["Swords"].items == []


def test_a_potion_for_between_battles_does_nothing_in_one(club):
    club.buy("Cap", "Potion of Major Healing")
    club.rule("Cap", condition=("Deathtouched",))
    outcome = draw(club, used=[{"unit": "Cap", "item": "Potion of Major Healing"}])
    assert (club["Cap"].items, club["Cap"].conditions) == ([], ["Deathtouched"])
    assert "warledger use" in worded(outcome.warnings[0])


@pytest.mark.parametrize("stat", CAP)
def test_a_gain_in_battle_lands_with_the_report(club, stat):
    club.battle("Swords", Swords={"improved": [{"unit": "Cap", "stat": stat}]}, Ghouls={})
    better = -1 if stat in ("melee", "ranged", "defence", "agility", "morale") else 1
    assert getattr(club["Cap"], stat) == CAP[stat] + better


def test_gains_in_battle_stop_at_the_limit(club):
    outcome = draw(club, improved=[{"unit": "Cap", "stat": "morale"}] * 3)
    assert club["Cap"].morale == 5
    assert "cannot improve" in explanations(outcome)


def test_a_statistic_that_the_hero_lacks_cannot_be_gained(club):
    club.recruit("Swords", "Kit", "hero", 0, ranged=None)
    with pytest.raises(Refusal, match="Kit has no Ranged"):
        draw(club, improved=[{"unit": "Kit", "stat": "ranged"}])


def test_the_infected_are_blighted_with_the_report_and_only_once(club):
    club.rule("Cap", condition=("Blighted",))
    club.battle("Swords", Swords={"infected": ["Cap", "Joe", "Joe"]}, Ghouls={"infected": ["Zed"]})
    assert [club[name].conditions for name in ("Cap", "Joe", "Zed")] == [["Blighted"], ["Blighted"], []]
    assert club["Cap"].status == "ready"


def test_the_steps_come_in_order_and_trading_follows(club):
    club.battle("Swords", Swords={"out_of_action": ["Cap"], "infected": ["Joe"], "promoted": ["Joe"]}, Ghouls={})
    for waiting, answer in [("Swords/income", 20), ("Swords/loot-table", 1), ("Swords/loot", 1), ("Cap/scar", 8)]:
        assert club.open() == {waiting}
        club.answer(waiting, answer)
    assert club.open() == {"Joe/blight"}
    club.answer("Joe/blight", 10)
    assert club.open() == {"Cap/improve", "Mage/improve", "Joe/improve"}
    with pytest.raises(Overrulable, match="trading step"):
        club.buy("Cap", "Dagger")
    finish(club)
    club.buy("Cap", "Dagger")
