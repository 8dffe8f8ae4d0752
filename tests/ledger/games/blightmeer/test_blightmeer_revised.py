"""Edition 0.99, but for the pit."""

import pytest
from msgspec.structs import replace

from ledger import Refusal
from ledger import commands as c
from ledger.corrections.requests import Amend
from ledger.errors import Overrulable
from ledger.rulebook import Effect, Row
from tests.club import refused
from tests.ledger.games.blightmeer.swords import (
    CAP,
    draw,
    effects_of,
    equip,
    finish,
    hire,
    locks_and_mud,
    scarred,
    swords_and_ghouls,
    weapon,
)


def answers(club, *pairs):
    for question, value in pairs:
        assert question in club.open()
        club.answer(question, value)


def find(club, name):
    draw(club, treasure=1)
    answers(club, ("Swords/income", 20), ("Swords/artifact", name))
    finish(club)


@pytest.mark.parametrize(
    "name, cost, to_hit",
    [
        *(("Torch", 5, 12), ("Pike", 10, 6), ("Great Sword", 10, 8), ("Great Hammer", 10, 8)),
        *(("Divine Great Hammer", 30, 8), ("Blowpipe", 10, 12), ("Spear", 5, 10)),
    ],
)
def test_weapons(revised, name, cost, to_hit):
    revised.buy("Cap", name)
    assert (revised["Swords"].gold, weapon(revised, "Cap")["to_hit"]) == (320 - cost, to_hit)


def test_there_is_no_loot(revised):
    assert [i.name for i in revised.state.item_types.values() if "magic" in i.tags or i.kind == "consumable"] == []
    revised.buy("Cap", "Leeches", 3, "consumable")
    revised.perform("use", "Cap", item="Leeches")
    assert revised["Cap"].items == []


@pytest.mark.parametrize("name", ["Bravery", "Marching", "Protection"])
def test_a_banner_is_not_a_weapon(revised, name):
    revised.buy("Cap", f"Banner of {name}")
    assert (revised["Swords"].gold, effects_of(revised, "Cap")) == (310, ["unarmed"])
    revised.buy("Cap", "Spear")
    assert (effects_of(revised, "Cap"), revised["Cap"].defence) == ([], 17)


@pytest.mark.parametrize(
    "unit, held, cause",
    [
        ("Cap", ["Banner of Marching"], "banner slot is full"),
        ("Cap", ["Pike"], "melee slot is full"),
        ("Mage", ["Dagger"], "melee slot is full"),
        ("Joe", ["Dagger", "Bow"], "flexible slot is full"),
    ],
)
def test_a_banner_takes_a_hand_and_a_unit_has_one(revised, unit, held, cause):
    equip(revised, unit, *held)
    with refused(Overrulable, cause):
        revised.buy(unit, "Banner of Bravery")


def test_a_banner_must_be_on_the_list():
    with refused(Overrulable, "not on the list"):
        hire(locks_and_mud("0.99"), "Locks", "Ada", "Warden", "Banner of Bravery")


def test_each_twenty_in_turn_finds_an_artifact_and_then_dice_that_explode():
    draw(club := swords_and_ghouls("0.99", artifact_cap=2), treasure=5)
    club.answer("Swords/income", "20,20,19,20,20")
    for slot, value in [("artifact", "Urn"), ("artifact", "Sword"), *(("income-extra", n) for n in (20, 20, 3, 5))]:
        assert [task.slot for task in club["Swords"].tasks if task.slot != "improve"] == [slot]
        club.answer(f"Swords/{slot}", value)
    assert (club["Swords"].gold, club["Ghouls"].gold) == (40 + 99 + 48, 40)
    stash = club.state.warbands[club["Swords"].id].items
    assert [(i.name, i.kind, i.tags) for i in stash] == [(name, "gear", ("artifact",)) for name in ("Urn", "Sword")]


def test_the_first_to_answer_finds_the_last_artifact_and_an_amendment_puts_it_back(revised):
    revised.battle("Ghouls", Swords={"treasure": 1}, Ghouls={})
    answers(revised, ("Ghouls/income", 20), ("Swords/income", 20))
    assert revised.open() == {"Ghouls/artifact", "Swords/income-extra"}
    revised.correct(Amend("b1/Ghouls/income", "19"))
    assert revised.open() == {"Swords/artifact"}


@pytest.mark.parametrize(
    "tags, role", [([], "henchman"), *(([t], "hero") for t in ("large", "animal", "no-equipment"))]
)
def test_who_carries_no_artifact(revised, tags, role):
    find(revised, "Urn")
    revised.recruit("Swords", "Kit", role, 0, tags)
    with refused(Overrulable, "no (Artifact|equipment) slot"):
        revised.do(c.Give("Swords", "Urn", "Kit"))


def test_a_hero_carries_any_number_of_artifacts_whatever_the_list():
    hire(club := locks_and_mud("0.99", artifact_cap=2), "Mud", "Ma", "Bog Mother", "Sword")
    club.battle("draw", Mud={"treasure": 2}, Free={})
    answers(club, ("Mud/income", "20,20"), ("Mud/artifact", "Rifle"), ("Mud/artifact", "Urn"))
    finish(club)
    club.do(c.Give("Mud", "Rifle", "Ma"), c.Give("Mud", "Urn", "Ma"))
    assert club["Ma"].items == ["Rifle", "Sword", "Urn"]


def test_an_artifact_is_never_sold_and_outlasts_its_bearer(revised):
    revised.buy("Cap", "Sword")
    find(revised, "Urn")
    with refused(Overrulable, "never sold"):
        revised.do(c.Sell("Swords", "Urn"))
    revised.do(c.Give("Swords", "Urn", "Cap"))
    revised.rule("Cap", condition=("Deathtouched",))
    scarred(revised, "Cap", 2)
    assert (revised["Cap"].status, revised["Cap"].items, revised["Swords"].items) == ("dead", [], ["Urn"])


@pytest.mark.parametrize("before, after", [(3, 4), (5, 6), (6, 6)])
def test_a_promotion_always_adds_a_slot_up_to_six(revised, before, after):
    revised.set("Swords", hero_slots=before)
    draw(revised, promoted=["Dog"])
    assert (revised["Dog"].role, revised["Swords"].hero_slots) == ("hero", after)


@pytest.mark.parametrize(
    "ruling, asks",
    [
        ({"condition": ("skill:A",)}, "skill"),
        ({"condition": ("skill:A", "skill:B")}, "improve"),
        ({"tag": ("large",)}, "improve"),
        ({"tag": ("animal",)}, "improve"),
    ],
)
def test_a_hero_learns_two_skills_and_a_beast_none(revised, ruling, asks):
    revised.rule("Cap", **ruling)
    revised.perform("advance", "Cap")
    revised.answer("Cap/improve", 14)
    assert revised.open() == {f"Cap/{asks}"}


@pytest.mark.parametrize(
    "slots, battles, house, price",
    [(3, 0, {}, 60), (4, 0, {}, 100), (5, 0, {}, 140), (4, 2, {}, 90), (3, 2, {"slot_discount": 40}, 0)],
)
def test_a_hero_slot_is_cheaper_for_each_battle_but_not_for_a_forfeit(slots, battles, house, price):
    club = swords_and_ghouls("0.99", **house)
    club.battle("Swords", {"forfeit": True}, Swords={}, Ghouls={})
    for _ in range(battles):
        draw(club)
        finish(club)
    club.set("Swords", hero_slots=slots, gold=200)
    club.perform("hero-slot", "Swords")
    assert (club["Swords"].gold, club["Swords"].hero_slots) == (200 - price, slots + 1)


HERO_SCARS = {1: "Blighted", **dict.fromkeys(range(2, 8), "Deathtouched"), 8: "Madness", 9: "Slow"}
HERO_SCARS |= {17: "Berserker", 18: "Fear", 19: "Hatred"}
ASKS = {1: "blight", 10: "wound", 15: "pit", 16: "pit"}


@pytest.mark.parametrize("face", range(1, 21))
def test_scars(revised, face):
    scarred(revised, "Cap", face)
    cap = revised["Cap"]
    assert cap.conditions == ([HERO_SCARS[face]] if face in HERO_SCARS else [])
    assert cap.status == ("resting" if face == 11 else "ready")
    assert f"Cap/{ASKS.get(face, 'improve')}" in revised.open()
    scarred(club := swords_and_ghouls("0.99"), "Joe", face)
    assert (club["Joe"].status == "dead", club["Joe"].conditions) == (2 <= face <= 4, ["Blighted"] * (face == 1))


@pytest.mark.parametrize("face", range(1, 21))
def test_major_wounds_add_up(revised, face):
    for _ in range(2):
        scarred(revised, "Cap", 10)
        revised.answer("Cap/wound", face)
        finish(revised)
    worse = ("defence", "melee", "ranged", "agility")[(face - 1) // 5]
    assert {name: getattr(revised["Cap"], name) for name in CAP} == CAP | {worse: CAP[worse] + 4}
    assert revised["Cap"].conditions == ["Major Wound"] * 2


@pytest.mark.parametrize(
    "unit, ruling, status, conditions",
    [
        ("Cap", {"condition": ("Blighted",)}, "ready", ["Blighted", "Deathtouched"]),
        ("Cap", {"tag": ("undead",)}, "ready", ["Deathtouched"]),
        ("Cap", {"tag": ("large",), "condition": ("Deathtouched",)}, "dead", ["Deathtouched"]),
        ("Joe", {"condition": ("Blighted",)}, "dead", ["Blighted"]),
        ("Joe", {"tag": ("undead",)}, "dead", []),
    ],
)
def test_a_one_is_worse_for_the_blighted_and_the_immune(revised, unit, ruling, status, conditions):
    revised.rule(unit, **ruling)
    scarred(revised, unit, 1)
    assert (revised[unit].status, revised[unit].conditions) == (status, conditions)


@pytest.mark.parametrize(
    "face, hero, henchman",
    [
        *((face, ["Blighted", "Deathtouched"], "dead") for face in (1, 4)),
        *((face, ["Blighted"], "ready") for face in (5, 15)),
        *((face, [], "ready") for face in (16, 20)),
    ],
)
def test_the_blight_roll_has_no_bonus_and_spares_a_heros_life(revised, face, hero, henchman):
    draw(revised, infected=["Cap", "Joe"])
    answers(revised, ("Cap/blight", face), ("Joe/blight", face))
    assert (revised["Cap"].conditions, revised["Cap"].status, revised["Joe"].status) == (hero, "ready", henchman)


def test_a_twenty_gives_a_pick_of_two_faces_and_a_pick_at_its_limit_is_rolled_again(revised):
    revised.set("Cap", wounds=3)
    scarred(revised, "Cap", 20)
    with refused(Refusal, "2 faces"):
        revised.answer("Cap/improve", 18)
    answers(revised, ("Cap/improve", "20,4"), ("Cap/improve-pick", 20), ("Cap/improve", "19,17"))
    with refused(Refusal, "not a legal answer"):
        revised.answer("Cap/improve-pick", 18)
    revised.answer("Cap/improve-pick", 17)
    assert (revised["Cap"].injury, revised["Cap"].attacks, revised["Cap"].wounds) == (1, 1, 3)


def test_a_double_needs_no_pick_and_a_clubs_row_runs_its_do(revised):
    row = Row("1-20", "Windfall", change={"move": 1}, do=(Effect("change", change={"gold": "7"}),))
    revised.do(c.House(tables={"improvement": replace(revised.state.tables["improvement"], rows=(row,))}))
    scarred(revised, "Cap", 20)
    revised.answer("Cap/improve", "3,3")
    assert (revised["Cap"].move, revised["Swords"].gold) == (6, 47)


def test_support_comes_out_of_the_purse_before_income(revised):
    draw(revised, support_gold=320)
    finish(revised)
    with refused(Overrulable, "cannot afford 82 Support"):
        draw(revised, support_gold=41)
    draw(revised, support_gold=15)
    assert revised["Swords"].gold == 40 - 15 + 40


def test_the_market_tells_the_side_with_fewer_wins_its_support(revised):
    for _ in range(2):
        revised.battle("Ghouls", Swords={}, Ghouls={})
        revised.answer("Ghouls/income", 1)
        finish(revised)
    swords, ghouls = (revised.campaign.allowed.market(side).cautions() for side in revised.state.warbands.values())
    assert ("Support is 50 against Ghouls" in swords[0], ghouls) == (True, [])
