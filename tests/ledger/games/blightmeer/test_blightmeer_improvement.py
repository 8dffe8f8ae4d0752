import pytest

from ledger.errors import Overrulable, Refusal
from tests.ledger.games.blightmeer.swords import (
    CAP,
    asked,
    draw,
    equip,
    explanations,
    finish,
    scarred,
    swords_and_ghouls,
)

CHECKED = {
    **dict.fromkeys((1, 2, 3), "morale"),
    **dict.fromkeys((4, 5, 6), "agility"),
    **dict.fromkeys((12, 13), "defence"),
}
RAISED = {17: "injury", 18: "pierce", 19: "attacks", 20: "wounds"}
BEST = dict.fromkeys(("melee", "ranged", "defence", "agility", "morale", "injury", "pierce"), 5)
BEST |= {"attacks": 3, "wounds": 3}
THREE_SKILLS = ("skill:Dodge", "skill:Leap", "skill:Parry")


def attempt(club, face, hero="Cap"):
    club.perform("advance", hero)
    return club.answer(f"{hero}/improve", face)


def statistics(club):
    return {stat: getattr(club["Cap"], stat) for stat in CAP}


@pytest.mark.parametrize("over", [0, 1])
@pytest.mark.parametrize(("face", "stat"), CHECKED.items())
def test_a_target_improves_on_a_check_at_or_under_it(club, face, stat, over):
    attempt(club, face)
    club.answer("Cap/improve-check", CAP[stat] + over)
    assert (statistics(club), club.open()) == (CAP | {stat: CAP[stat] - 1 + over}, set())


@pytest.mark.parametrize("stat", ["melee", "ranged"])
@pytest.mark.parametrize("face", range(7, 12))
def test_the_player_picks_melee_or_ranged_before_the_check(club, face, stat):
    attempt(club, face)
    club.answer("Cap/improve-choice", stat)
    club.answer("Cap/improve-check", 12)
    assert statistics(club) == CAP | {stat: 11}


@pytest.mark.parametrize("face", [14, 15, 16])
def test_a_skill_is_named_by_the_player(club, face):
    attempt(club, face)
    club.answer("Cap/skill", "Iron Will")
    assert (club["Cap"].conditions, statistics(club)) == (["Iron Will"], CAP)


@pytest.mark.parametrize(("face", "stat"), RAISED.items())
def test_the_top_rows_add_one_without_a_check(club, face, stat):
    attempt(club, face)
    assert (statistics(club), club.open()) == (CAP | {stat: CAP[stat] + 1}, set())


def test_gear_counts_neither_for_the_check_nor_for_the_limit(club):
    club.set("Cap", defence=12)
    equip(club, "Cap", "Sword", "Tower Shield", "Heavy Armour")
    attempt(club, 12)
    club.answer("Cap/improve-check", 12)
    assert club["Cap"].defence == 11 - 8


def test_dual_wielding_does_not_count_towards_the_limit_of_attacks(club):
    club.set("Cap", attacks=2)
    equip(club, "Cap", "Sword", "Dagger")
    attempt(club, 19)
    assert club["Cap"].attacks == 4


def test_scars_count_for_the_check(club):
    scarred(club, "Cap", 9)
    club.answer("Cap/improve", 12)
    club.answer("Cap/improve-check", 19)
    assert club["Cap"].defence == 18


@pytest.mark.parametrize("face", range(1, 21))
def test_a_result_at_its_limit_is_rolled_again(club, face):
    spare = 20 if face == 19 else 19
    club.set("Cap", **BEST | {RAISED[spare]: 2})
    club.rule("Cap", condition=THREE_SKILLS)
    assert "rolls again" in explanations(attempt(club, face))
    assert club.open() == {"Cap/improve"}
    club.answer("Cap/improve", spare)
    assert (statistics(club), club.open()) == (CAP | BEST, set())


@pytest.mark.parametrize(("face", "stat", "short"), [(17, "injury", 4), (18, "pierce", 4), (1, "morale", 6)])
def test_one_short_of_the_limit_still_improves(club, face, stat, short):
    club.set("Cap", **{stat: short})
    attempt(club, face)
    if club.open():
        club.answer("Cap/improve-check", 1)
    assert getattr(club["Cap"], stat) == 5


def test_a_recruit_beyond_a_limit_is_not_pulled_back(club):
    club.recruit("Swords", "Kit", "hero", 0, wounds=4, morale=3)
    attempt(club, 20, "Kit")
    club.answer("Kit/improve", 1)
    assert (club["Kit"].wounds, club["Kit"].morale, club.open()) == (4, 3, {"Kit/improve"})


@pytest.mark.parametrize("ranged", [5, None])
def test_with_ranged_out_of_the_question_melee_is_taken_unasked(club, ranged):
    club.recruit("Swords", "Kit", "hero", 0, melee=13, ranged=ranged)
    attempt(club, 7, "Kit")
    club.answer("Kit/improve-check", 13)
    assert club["Kit"].melee == 12


def test_a_rerolled_attempt_keeps_its_two_dice(club):
    club.set("Cap", wounds=3)
    scarred(club, "Cap", 20)
    club.answer("Cap/improve", "20,1")
    club.answer("Cap/improve", "2,19")
    assert club["Cap"].attacks == 2


def test_a_hero_with_nothing_left_to_improve_is_not_asked(club):
    club.set("Cap", **BEST)
    club.rule("Cap", condition=THREE_SKILLS)
    with pytest.raises(Overrulable, match="nothing left to improve"):
        club.perform("advance", "Cap")
    draw(club)
    assert club.open() == {"Mage/improve"}


def test_an_unset_statistic_stays_unset_and_the_log_says_so(club):
    attempt(club, 1, "Mage")
    assert "never entered" in explanations(club.answer("Mage/improve-check", 1))
    draw(club)
    assert "never entered" in explanations(club.answer("Mage/improve", 20))
    assert not {"morale", "wounds"} & set(vars(club["Mage"]))


def test_an_unset_bonus_counts_from_nothing(club):
    attempt(club, 17, "Mage")
    assert club["Mage"].injury == 1


@pytest.mark.parametrize(("name", "says"), [("dodge", "has dodge already"), ("blighted", "is a scar")])
def test_a_skill_needs_a_name_of_its_own(club, name, says):
    club.rule("Cap", condition=("skill:Dodge",))
    attempt(club, 14)
    with pytest.raises(Refusal, match=says):
        club.answer("Cap/skill", name)


def test_traits_from_scars_are_not_skills(club):
    club.rule("Cap", condition=("Fear", "Hatred", "skill:Dodge", "skill:Leap"))
    attempt(club, 14)
    assert club.open() == {"Cap/skill"}


def test_a_hero_buys_one_attempt_between_two_battles(club):
    attempt(club, 19)
    assert club["Swords"].gold == 295
    with pytest.raises(Overrulable, match="1 attempt at most"):
        club.perform("advance", "Cap")
    draw(club)
    with pytest.raises(Overrulable, match="trading step"):
        club.perform("advance", "Cap")
    finish(club)
    attempt(club, 19)
    assert (club["Swords"].gold, club["Cap"].attacks) == (5, 3)
    with pytest.raises(Overrulable, match="cannot afford"):
        club.perform("advance", "Mage")


def test_a_henchman_buys_no_attempt(club):
    with pytest.raises(Overrulable, match="only heroes"):
        club.perform("advance", "Joe")


def test_a_bought_attempt_holds_up_battles_but_not_trading(club):
    club.perform("advance", "Cap")
    club.buy("Cap", "Dagger")
    with pytest.raises(Overrulable, match="open questions"):
        draw(club)


def test_house_rules_move_the_limits():
    club = swords_and_ghouls(best_target=12, max_attacks=4, advance_cost=10, max_advances=2)
    club.set("Cap", attacks=3, ranged=13)
    attempt(club, 19)
    attempt(club, 7)
    assert "Ranged" in asked(club, "Cap/improve-check").prompt
    assert (club["Cap"].attacks, club["Swords"].gold) == (4, 300)


@pytest.mark.parametrize("face", [7, 12])
def test_a_ruling_that_reaches_the_limit_first_reopens_the_attempt(club, face):
    attempt(club, face)
    club.set("Cap", melee=5, ranged=5, defence=5)
    assert club.open() == {"Cap/improve"}
