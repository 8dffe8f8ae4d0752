"""Edition 1.0, step 1: thefts, injuries, Crimson Shade and the succession."""

import pytest

from ledger import Refusal
from ledger import commands as c
from tests.club import refused
from tests.ledger.games.wyrdcry.one.bands import HUMAN, bands, listed

SHADE = [{"unit": "Greta", "item": "Crimson Shade"}]
THREE = ("Stupidity", "Alcoholic", "Paranoia")
PERMANENT = [
    (21, "Wyrdlung Rot", {}),
    (22, "Crippled Leg", {"move": 4}),
    (23, "Damaged Sword Arm", {"fight": 2}),
    (24, "Devastated Eye", {"shoot": 2}),
    (25, "Festering Wound", {"health": 10}),
    (26, "Nervous Tick", {"bravery": 5}),
    (31, "Stupidity", {}),
    (32, "Hallucinations", {}),
    (33, "Claustrophobia", {}),
    (34, "Alcoholic", {}),
    (35, "Sticky Fingers", {}),
    (36, "Paranoia", {}),
]


@pytest.mark.parametrize(("roll", "name", "changed"), PERMANENT)
def test_a_permanent_injury_comes_once(roll, name, changed):
    club = bands()
    for _ in range(2):
        club.fell("Greta").play(f"Greta/injury={roll}").finish()
        club.shows("Greta", status="ready", conditions=[name], **HUMAN | changed)


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ((15, 16), {"status": "resting"}),
        ((41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55, 56), {}),
        ((61,), {"items": []}),
        ((63,), {"conditions": ["Hardened"], "bravery": 3}),
        ((64,), {"conditions": ["Hatred"]}),
        ((65,), {"conditions": ["Horrible Scars"]}),
    ],
)
def test_the_other_rows_that_ask_nothing_do_not_count_as_a_fourth_injury(rolls, expected):
    expected = {"status": "ready", "items": ["Mace"], **HUMAN, **expected}
    expected["conditions"] = sorted([*THREE, *expected.get("conditions", [])])
    for roll in rolls:
        club = bands().has("Greta", *THREE).fell("Greta").play(f"Greta/injury={roll}")
        club.shows("Greta", **expected)
        assert (club.asked(), club["Reavers"].items) == (["Reavers/marked"], [])


@pytest.mark.parametrize(
    ("answers", "status", "gold", "stash"),
    [
        ("Greta/injury=11; Greta/gear=2", "dead", 500, []),
        ("Greta/injury=11; Greta/gear=3", "dead", 500, ["Mace"]),
        ("Greta/injury=12; Greta/surgeon=no; Greta/gear=2", "dead", 500, []),
        ("Greta/injury=13; Greta/surgeon=yes; Greta/surgery=2", "dead", 485, ["Mace"]),
        ("Greta/injury=14; Greta/surgeon=yes; Greta/surgery=3", "ready", 485, []),
        ("Otto/injury=11", "dead", 500, []),
        ("Pip/injury=1; Pip/gear=2", "dead", 500, []),
        ("Pip/injury=1; Pip/gear=3", "dead", 500, ["Axe"]),
        ("Fang/injury=1", "dead", 500, []),
        *((f"Pip/injury={roll}", "ready", 500, []) for roll in range(2, 7)),
    ],
)
def test_death_the_surgeon_and_the_gear(answers, status, gold, stash):
    unit = answers.partition("/")[0]
    club = bands().fell(unit).play(answers)
    club.shows("Reavers", gold=gold, items=stash)
    assert (club[unit].status, club.asked()) == (status, ["Reavers/marked"])


@pytest.mark.parametrize(("gold", "asked"), [(14, "Greta/gear"), (15, "Greta/surgeon")])
def test_the_surgeon_needs_his_fee_in_hand(gold, asked):
    (club := bands()).set("Reavers", gold=gold)
    assert club.fell("Greta").play("Greta/injury=12").asked() == [asked]


@pytest.mark.parametrize(("roll", "status"), [(21, "dead"), (31, "ready")])
def test_a_fourth_injury_kills_unless_it_is_a_repeat(roll, status):
    club = bands().has("Greta", *THREE).fell("Greta").play(f"Greta/injury={roll}")
    assert (club["Greta"].status, "Greta/gear" in club.asked()) == (status, status == "dead")


@pytest.mark.parametrize("roll", [22, 63])
def test_only_a_new_injury_kills_a_hero_who_is_over_a_lowered_limit(roll):
    club = bands(max_injuries=1).has("Greta", "Crippled Leg", "Paranoia").fell("Greta").play(f"Greta/injury={roll}")
    club.shows("Greta", status="ready")


@pytest.mark.parametrize(("health", "left", "status"), [(5, 1, "ready"), (4, 0, "dead"), (3, 0, "dead")])
def test_no_health_left_is_death(health, left, status):
    (club := bands()).set("Greta", health=health)
    club.fell("Greta").play("Greta/injury=25").shows("Greta", health=left, status=status)


def test_an_infected_hero_misses_one_battle():
    club = bands().fell("Greta").play("Greta/injury=15").finish().fight()
    assert (club["Greta"].status, club.options()) == ("ready", ["Hans", "Otto", "Pip", "Kurt"])


def test_against_all_odds_is_a_level():
    club = bands().fell("Greta").play("Greta/injury=66; Greta/advance=fight; Greta/talent=Scout")
    club.shows("Greta", renown=1, fight=4, conditions=["Scout"])


@pytest.mark.parametrize(
    ("terms", "status", "reavers", "rats"),
    [
        ("gold", "ready", (448, 1), (852, 0)),
        ("shard", "ready", (500, 0), (800, 1)),
        ("later", "captive", (500, 1), (800, 0)),
    ],
)
def test_a_ransom_goes_to_the_captor(terms, status, reavers, rats):
    club = bands().fell("Greta", shards=1).play(f"Greta/injury=62; Greta/ransom={terms}")
    club.shows("Greta", status=status, items=["Mace"])
    assert [(club[side].gold, club[side].shards) for side in ("Reavers", "Rats")] == [reavers, rats]


def test_only_terms_that_can_be_paid_are_offered_and_a_captive_still_rolls_for_renown():
    assert bands().fell("Greta").play("Greta/injury=62").options() == ["gold", "later"]
    (club := bands()).set("Reavers", gold=51)
    assert "Greta" in club.fell("Greta").play("Greta/injury=62").options()
    assert (club["Greta"].held_by, club.asked()) == ("Rats", ["Reavers/marked"])
    club.finish().do(c.Ransom("Greta", "gold"))
    club.shows("Reavers", gold=51 + 100 - 52)


def test_a_shard_frees_a_captive_later_too():
    club = bands().fell("Greta").play("Greta/injury=62; Greta/ransom=later").finish().fight(shards=1)
    club.do(c.Ransom("Greta", "shard"))
    assert (club["Greta"].status, club["Reavers"].shards, club["Rats"].shards) == ("ready", 0, 1)


def three_sided(club, **reavers):
    club.found("Crows")
    club.recruit("Crows", "Caw", "hero", 10)
    club.battle("draw", Rats={}, Reavers=reavers, Crows={"hired": ["Lookout"]})
    return club


@pytest.mark.parametrize(("by", "answers"), [("Caw", ""), ("lookout", ""), (None, "; Greta/captor=Crows")])
def test_the_captor_is_the_side_or_employer_of_whoever_struck(by, answers):
    club = three_sided(listed(), out_of_action={"Greta": by}).play(f"Greta/injury=62{answers}; Greta/ransom=later")
    club.shows("Greta", held_by="Crows")


@pytest.mark.parametrize(
    ("by", "answers", "hated"), [("Caw", "", "Caw"), (None, "; Greta/hated=Nib", "Nib"), ("Lookout", "", None)]
)
def test_hatred_remembers_an_enemy_unit(by, answers, hated):
    club = three_sided(listed(), out_of_action={"Greta": by}).play(f"Greta/injury=64{answers}")
    [hatred] = club.state.units[club["Greta"].id].conditions
    assert (hatred.target, club.asked()) == (club[hated].id if hated else "", ["Reavers/marked"])


@pytest.mark.parametrize(
    ("by", "roll", "holder"),
    [("Caw", 3, "Greta"), ("Caw", 4, "Crows"), ("Lookout", 5, "Crows"), ("Nib", 6, "Rats"), (None, 4, "Rats")],
)
def test_a_magic_item_is_stolen_on_a_four(by, roll, holder):
    (club := listed()).buy("Greta", "Skitterflute", 0, tags=["magic"])
    three_sided(club, out_of_action={"Greta": by}).play(f"Greta/stolen={roll}")
    assert [name for name in ("Greta", "Rats", "Crows") if "Skitterflute" in club[name].items] == [holder]


@pytest.mark.parametrize(
    ("answers", "asked"),
    [
        ("Otto/injury=11; Otto/reroll=no", "Reavers/marked"),
        ("Otto/injury=12; Otto/reroll=no", "Otto/surgeon"),
        ("Otto/injury=11; Otto/reroll=yes; Otto/injury.2=12", "Otto/surgeon"),
        ("Otto/injury=12; Otto/reroll=yes; Otto/injury.2=66", "Otto/advance"),
        ("Otto/injury=13", "Otto/surgeon"),
    ],
)
def test_nine_lives_rolls_an_eleven_or_twelve_again_once(answers, asked):
    club = bands().has("Otto", "Nine Lives").fell("Otto").play(answers)
    assert (club.asked(), club["Otto"].status) == ([asked], "dead" if asked == "Reavers/marked" else "ready")


def shaded(*conditions):
    (club := bands()).buy("Greta", "Crimson Shade", 0, "consumable")
    return club.has("Greta", *conditions) if conditions else club


@pytest.mark.parametrize("roll", range(1, 7))
def test_crimson_shade_gives_sticky_fingers_on_a_one_or_two(roll):
    club = shaded().fight(used=SHADE).play(f"Greta/shade={roll}")
    club.shows("Greta", items=["Mace"], conditions=["Sticky Fingers"] * (roll <= 2))


def test_sticky_fingers_from_crimson_shade_is_a_permanent_injury():
    shaded("Sticky Fingers").fight(used=SHADE).play("Greta/shade=1").shows("Greta", conditions=["Sticky Fingers"])
    shaded(*THREE).fight(used=SHADE).play("Greta/shade=1; Greta/gear=3").shows("Greta", status="dead")


def test_the_dead_are_asked_only_for_their_gear():
    club = shaded().fell("Greta", used=SHADE).play("Greta/injury=11; Greta/gear=3")
    assert (club.asked(), club["Reavers"].items) == (["Reavers/marked"], ["Mace"])


def test_the_rows_of_step_one_come_in_order_and_follow_ups_queue_last():
    (club := shaded()).buy("Otto", "Skitterflute", 0, tags=["magic"])
    assert club.fell("Pip", "Otto", "Hans", used=SHADE, loot=2).asked() == ["Otto/stolen"]
    assert club.play("Otto/stolen=1").asked() == ["Hans/injury", "Otto/injury", "Pip/injury"]
    assert club.play("Hans/injury=12").asked() == ["Otto/injury", "Pip/injury", "Hans/surgeon"]
    club.play("Otto/injury=44; Pip/injury=1; Hans/surgeon=no")
    for question, answer in [
        ("Pip/gear", 1), ("Greta/shade", 6), ("Reavers/leader", "Otto"), ("Reavers/lesser", 2), ("Reavers/lesser.2", 2),
    ]:  # fmt: skip
        assert club.asked() == [question]
        club.play(f"{question}={answer}")
    assert (club.asked(), club["Reavers"].leader, club["Otto"].renown) == (["Reavers/marked"], "Otto", 0)


def test_a_warband_without_a_hero_disbands_and_earns_nothing():
    club = bands().fight(rats={"shards": 2, "out_of_action": ["Skit"]}).play("Skit/injury=11", "Rats")
    club.shows("Rats", status="disbanded", gold=800)
    assert club.asked("Rats") == []


def test_a_dismissed_leader_is_replaced_and_a_later_one_brings_no_renown():
    (club := bands()).do(c.Dismiss("Hans"))
    assert club.options() == ["Greta", "Otto"]
    club.recruit("Reavers", "Ulf", "leader", 10)
    assert (club["Ulf"].renown, club.asked()) == (0, [])
    with refused(Refusal, "only one leader"):
        club.recruit("Reavers", "Vera", "leader", 10)
