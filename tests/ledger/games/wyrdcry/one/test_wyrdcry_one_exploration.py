"""Edition 1.0, step 3: the party, its aids, the encounters and loot."""

import pytest

from ledger import Refusal, Retract
from ledger import commands as c
from tests.club import refused
from tests.ledger.games.wyrdcry.one.bands import FIVE, MAGIC, bands, listed

LEVEL = "Greta/advance=move; Greta/talent=Endure"
PISTOL = "Reavers/greater=2"


def meet(number, club=None):
    return (club or bands()).explore(",".join(str(number)))


def sends(unit, outcome, *more):
    return "; ".join((f"Reavers/explorer={unit}", f"Reavers/outcome={outcome}", *more))


def test_up_to_five_who_stood_go_exploring():
    (club := bands()).recruit("Reavers", "Ulf", "hero", 0)
    club.recruit("Reavers", "Vera", "hero", 0)
    assert club.fell("Vera").skip_to("party").options() == [*FIVE, "Ulf"]
    club.refuses("Reavers/party", ",".join([*FIVE, "Ulf"]), "up to 5")
    club.play("Reavers/party=Hans, Ulf").refuses("Reavers/explore", "1,2,3", "2")
    assert club.play("Reavers/explore=1,2").asked() == []


def test_nobody_explores_if_no_roller_stood():
    club = bands().fell("Pip", absent=["Hans", "Greta", "Otto", "Kurt"])
    assert club.play("Pip/injury=2; Pip/renown=1; Pip/renown.2=1").asked() == []


@pytest.mark.parametrize(
    ("number", "answers", "reavers", "greta"),
    [
        (11, sends("Greta", 2, "Greta/injury=22"), {}, {"move": 4, "conditions": ["Crippled Leg"]}),
        (11, sends("Greta", 3), {"favour": 1, "gold": 610}, {}),
        (11, sends("Greta", 6), {"favour": 1, "gold": 610}, {}),
        (11, sends("Greta", 1, "Greta/injury=62", "Greta/ransom=later"), {}, {"held_by": "Rats"}),
        (11, sends("Greta", 1, "Greta/injury=64", "Greta/hated=Nib"), {}, {"conditions": ["Hatred"]}),
        (22, "", {}, {}),
        (33, "", {"conditions": ["Tower"]}, {}),
        (44, "Reavers/lesser=2", {"gold": 601}, {}),
        (55, "Reavers/choice=gold", {"gold": 610}, {}),
        (55, "Reavers/choice=die", {}, {}),
        (66, "Reavers/lesser=2; Reavers/lesser.2=2", {"gold": 602}, {}),
        (111, sends("Greta", 3), {}, {"conditions": ["Hallucinations"]}),
        (111, sends("Greta", 4), {"items": ["Lucky Charm"]}, {}),
        (222, "", {}, {}),
        (333, "Reavers/lesser=2; Reavers/lesser.2=2", {"gold": 602}, {}),
        (444, "", {}, {}),
        (555, "Reavers/choice=gold", {"gold": 630}, {}),
        (555, "Reavers/choice=favour", {"favour": 2}, {}),
        (666, sends("Greta", 1, "Greta/injury=61"), {}, {"items": []}),
        (666, sends("Greta", 2, LEVEL, PISTOL), {"items": ["Pistol"]}, {"renown": 1, "conditions": ["Endure"]}),
        (1111, sends("Greta", 3), {}, {"status": "dead", "items": []}),
        (1111, sends("Greta", 4), {}, {}),
        (2222, PISTOL, {"items": ["Pistol"]}, {}),
        (22222, PISTOL, {"items": ["Pistol"]}, {}),
        (3333, "", {"conditions": ["To the Rescue"]}, {}),
        (4444, sends("Greta", "1,2,3,4"), {"favour": 1, "gold": 610}, {"health": 12}),
        (4444, sends("Greta", "1,1,5,6"), {"favour": 2, "gold": 620}, {"health": 10}),
        (5555, f"Reavers/lesser=2; Reavers/lesser.2=2; {PISTOL}", {"gold": 602, "items": ["Pistol"]}, {}),
        (6666, sends("Greta", 2, "Greta/injury=15"), {}, {"status": "resting"}),
        (6666, sends("Greta", 1, "Greta/injury=62", "Greta/gear=3"), {"items": ["Mace"]}, {"status": "dead"}),
        (
            6666,
            sends("Greta", 3, LEVEL, PISTOL, "Reavers/greater.2=2"),
            {"items": ["Pistol"] * 2},
            {"conditions": ["Endure"]},
        ),
        (44446, sends("Greta", "2,2,3,3"), {}, {"health": 14}),
    ],
)
def test_each_encounter(number, answers, reavers, greta):
    club = meet(number).play(answers)
    assert club.asked() == []
    club.shows("Reavers", **{"gold": 600, "favour": 0, "items": [], "conditions": []} | reavers)
    club.shows("Greta", **{"status": "captive" if "held_by" in greta else "ready", "conditions": []} | greta)
    club.replays()


@pytest.mark.parametrize(("dice", "hurt_on"), [("1,1", 3), ("6,6,6", 2), ("6,6,6,6", 3)])
def test_a_henchman_adds_nothing_to_an_outcome(dice, hurt_on):
    for roll in (hurt_on, hurt_on + 1):
        club = bands().explore(dice, FIVE[::-1]).play(sends("Pip", roll))
        assert (club.asked() == ["Pip/injury"]) == (roll == hurt_on)


def test_the_effigys_hallucinations_are_a_permanent_injury():
    meet(111, bands().has("Otto", "Hallucinations")).play(sends("Otto", 1)).shows("Otto", conditions=["Hallucinations"])
    club = bands().has("Greta", "Stupidity", "Alcoholic", "Paranoia")
    meet(111, club).play(sends("Greta", 1, "Greta/gear=3")).shows("Greta", status="dead")


def test_the_clusters_shards_land_at_once_even_if_the_digger_dies():
    (club := bands()).set("Greta", health=2)
    meet(4444, club).play(sends("Greta", "1,4,1,6")).shows("Reavers", shards=2)
    assert (club["Greta"].status, club.asked()) == ("dead", ["Greta/gear"])


@pytest.mark.parametrize(
    ("number", "answers", "gear"),
    [
        (11, sends("Hans", 1, "Hans/injury=11"), True),
        (11, sends("Hans", 1, "Hans/injury=13", "Hans/surgeon=yes", "Hans/surgery=1"), False),
        (1111, sends("Hans", 1), False),
        (4444, sends("Hans", "1,1,1,1"), True),
    ],
)
def test_a_leader_who_dies_exploring_is_replaced_once_his_gear_is_settled(number, answers, gear):
    (club := bands()).buy("Hans", "Rope", 0)
    club.set("Hans", health=2)
    meet(number, club).play(answers)
    if gear:
        assert club.asked() == ["Hans/gear"]
        club.play("Hans/gear=1")
    assert club.asked() == ["Reavers/leader"]
    club.play("Reavers/leader=Otto").shows("Reavers", leader="Otto", gold=585 if "surgeon" in answers else 600)


def test_an_injury_after_one_in_battle_counts_on_and_nine_lives_helps():
    club = (
        bands().has("Otto", "Nine Lives", "Paranoia").explore("2,2,2", ("Hans", "Greta", "Pip"), out_of_action=["Otto"])
    )
    club.play("Reavers/patient=Otto; Reavers/outcome=1; Otto/injury.2=11; Otto/reroll=yes; Otto/injury.3=62")
    assert (club["Otto"].status, club.asked()) == ("ready", [])


@pytest.mark.parametrize(
    ("answers", "greta"),
    [
        ("1; Greta/injury=61", {}),
        ("1; Greta/injury=62", {}),
        ("1; Greta/injury=23", {"fight": 2}),
        ("2", {}),
        ("3", {}),
        ("4; Greta/cure=Crippled Leg", {"move": 5, "conditions": ["Festering Wound", "Hardened"]}),
        ("6; Greta/cure=Festering Wound", {"health": 14, "conditions": ["Crippled Leg", "Hardened"]}),
    ],
)
def test_the_charlatan_takes_ten_gold(answers, greta):
    club = meet(222, bands().has("Greta", "Crippled Leg", "Festering Wound", "Hardened"))
    club.play(f"Reavers/patient=Greta; Reavers/outcome={answers}").shows("Reavers", gold=590)
    club.shows("Greta", **{"status": "ready", "items": ["Mace"], "move": 4, "health": 10} | greta)


def test_the_charlatans_patient_is_any_free_hero_with_a_permanent_injury():
    club = bands().has("Hans", "Hardened").has("Pip", "Paranoia").has("Greta", "Paranoia").has("Otto", "Paranoia")
    club.rule("Greta", status="captive", captor="Rats")
    club.set("Reavers", gold=10)
    assert club.explore("2,2,2", ("Hans", "Pip", "Kurt"), absent=["Otto"]).options() == ["Otto", "none"]
    club.play("Reavers/patient=none").shows("Reavers", gold=110)
    (poor := bands().has("Otto", "Paranoia")).set("Reavers", gold=9)
    assert meet(222, poor).asked() == []


def test_nothing_is_rolled_for_a_kept_patient_who_never_joined():
    club = meet(222, bands().has("Otto", "Paranoia"))
    joined = club.do(c.Recruit("Reavers", "Odo", role="hero", cost=0), force="late").entry
    hurt = club.rule("Odo", condition=("Paranoia",)).entry
    club.play("Reavers/patient=Odo")
    for entry in (hurt, joined):
        club.correct(Retract(str(entry.number)), keep=True)
    assert (club.asked(), club.campaign.stuck()) == ([], [])


def test_a_cure_returns_only_what_the_injury_took():
    (club := bands()).set("Otto", move=1)
    meet(222, club.has("Otto", "Crippled Leg")).play("Reavers/patient=Otto; Reavers/outcome=5")
    club.shows("Otto", move=1, conditions=[])


def test_a_cure_stops_at_the_best_bravery():
    (club := bands()).set("Otto", bravery=3)
    club.has("Otto", "Nervous Tick").set("Otto", bravery=2)
    meet(222, club).play("Reavers/patient=Otto; Reavers/outcome=5").shows("Otto", bravery=2, conditions=[])


def lone_survivor(faction, provinces="", **units):
    club = listed().raised(faction, provinces, **units).fight(warband="Band").skip_to("party", "Band")
    return club.play(f"Band/party={','.join(list(units)[:3])}; Band/explore=4,4,4", "Band")


def test_a_survivor_is_a_henchman_of_the_faction_listed_under_sixty_and_within_limits():
    three = {"Ulf": "paymaster", "Vera": "champion", "Youngblood": "youngblood"}
    assert lone_survivor("mercenaries", "Hardy,Huntsmen", **three, Eye="marksman").options("Band") == [
        "Youngblood",
        "none",
    ]
    assert lone_survivor("mercenaries", "Hardy,Desperate", **three).options("Band") == ["Youngblood", "none"]
    assert lone_survivor("undead", Vlad="vampire", Dig="sexton", Dug="sexton").asked("Band") == []
    club = lone_survivor("mercenaries", "Hardy,Unyielding", **three)
    assert club.options("Band") == ["Marksman", "Youngblood", "none"]
    club.play("Band/survivor=youngblood", "Band").shows("Youngblood 2", move=3, bravery=4, cost=42, role="henchman")
    club.shows("Band", gold=1000 - 111 - 93 - 42 + 100)


def test_a_survivor_who_is_a_mutant_rolls_for_it():
    club = lone_survivor("possessed", Hex="hex-caller", Ick="blotch", Ook="blotch")
    club.play("Band/survivor=Blotch; Blotch/mutation=66", "Band").shows("Blotch", conditions=["Scorpion Tail"])


def test_one_encounter_is_chosen_and_the_ones_are_forced():
    club = bands().explore("5,2,5,2,5")
    club.refuses("Reavers/encounter", "none")
    club.refuses("Reavers/encounter", "55")
    assert club.play("Reavers/encounter=22").asked() == []
    assert bands().explore("5,1,5,1,5").asked() == ["Reavers/explorer"]


@pytest.mark.parametrize(("scout", "asked"), [("Otto", ["Reavers/encounter.2"]), ("Kurt", [])])
def test_a_scout_in_the_party_offers_another_once_the_first_is_resolved(scout, asked):
    club = bands().has(scout, "Scout").explore("4,5,4,5").play("Reavers/encounter=44")
    assert (club.asked(), club.play("Reavers/lesser=2").asked()) == (["Reavers/lesser"], asked)
    assert club.play("Reavers/encounter.2=none" * len(asked)).asked() == []


@pytest.mark.parametrize(("roll", "asked"), [(44, ["Reavers/encounter.2"]), (11, [])])
def test_a_scout_must_outlive_the_first_encounter(roll, asked):
    club = bands().has("Otto", "Scout").explore("1,1,2,2").play(sends("Otto", 1))
    assert (club.asked(), club.play(f"Otto/injury={roll}").asked()) == (["Otto/injury"], asked)


def test_a_second_explorer_must_still_be_ready():
    club = bands().has("Hans", "Scout").explore("1,1,6,6,6").play(sends("Greta", 1, "Greta/injury=15"))
    assert club.play("Reavers/encounter.2=666").asked() == ["Reavers/explorer.2"]
    assert club.options() == ["Hans", "Otto", "Pip", "Kurt"]


@pytest.mark.parametrize(("holder", "dice"), [("Hans", "2,2,2,2,2"), ("Kurt", "2,2,2,2"), ("Reavers", "2,2,2,2")])
def test_the_compass_adds_a_die_in_the_party(holder, dice):
    (club := bands()).buy(holder, "Von Adelbrecht’s Compass", 0, tags=["magic"])
    club.fight().skip_to("party").play(f"Reavers/party=Hans,Greta,Otto,Pip; Reavers/explore={dice}")
    assert club.asked() == ["Reavers/greater"]


def aided(**items):
    club = bands()
    for holder, item in items.items():
        club.buy(holder, item, 0)
    return club


def test_the_aids_come_in_order_and_never_touch_a_one():
    club = aided(Hans="Wyrdstone Pendulum", Kurt="Ornate Key").has("Reavers", "Tower").explore("1,2,6")
    assert club.options() == ["none", *(f"{a} to {b}" for a in (2, 6) for b in range(2, 7) if a != b)]
    assert club.play("Reavers/adjust=6:4").options() == ["none", "2 to 3", "4 to 3", "4 to 5"]
    assert club.play("Reavers/adjust.2=2:3").options() == ["none", "3 to 2", "3 to 4", "4 to 3", "4 to 5"]
    assert club.play("Reavers/adjust.3=3:4").asked() == ["Reavers/lesser"]
    assert (club["Reavers"].conditions, club["Hans"].items, club["Kurt"].items) == ([], ["Wyrdstone Pendulum"], [])


@pytest.mark.parametrize(
    ("items", "times"),
    [
        ({"Kurt": "Wyrdstone Pendulum", "Reavers": "Wyrdstone Pendulum"}, 0),
        ({"Hans": "Wyrdstone Pendulum", "Greta": "Wyrdstone Pendulum"}, 1),
        ({"Reavers": "Ornate Key", "Hans": "Ornate Key"}, 1),
    ],
)
def test_one_aid_of_a_kind_counts_and_an_unused_one_is_kept(items, times):
    club = aided(**items).explore("2,5").play("Reavers/adjust=none" * times)
    assert (club.asked(), [club[holder].items.count(item) for holder, item in items.items()]) == ([], [1, 1])


def test_a_tower_waits_for_a_roll_and_ends_with_it_even_if_all_are_ones():
    club = aided(Reavers="Ornate Key").has("Reavers", "Tower").fight().finish()
    club.shows("Reavers", conditions=["Tower"])
    assert (club.explore("1,1").asked(), club["Reavers"].conditions) == (["Reavers/explorer"], [])


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("2", {"gold": 501}),
        ("3", {"items": ["Lucky Charm"]}),
        ("4", {"items": ["Looted Dagger"]}),
        ("5", {"items": ["Ornate Key"]}),
        ("6", {"items": ["Sword"]}),
        ("7; Reavers/amount=1", {"gold": 510}),
        ("7; Reavers/amount=3", {"gold": 530}),
        ("8", {"items": ["Half Map"]}),
        ("9", {"items": ["Light Armour"]}),
        ("10", {"shards": 1}),
        ("11; Reavers/choice=favour", {"favour": 1}),
        ("11; Reavers/choice=gold", {"gold": 520}),
        ("12; Reavers/greater=1; Reavers/amount=3", {"shards": 3}),
        ("12; Reavers/greater=2", {"items": ["Pistol"]}),
        ("12; Reavers/greater=3", {"items": ["Looted Grimoire"]}),
        ("12; Reavers/greater=4; Reavers/amount=2", {"items": ["Crimson Shade"] * 3}),
        ("12; Reavers/greater=5", {"items": ["Holy Relic"]}),
        *(
            (f"12; Reavers/greater=6; Reavers/magic={roll}", {"items": [name], "reputation": 6})
            for roll, name in enumerate(MAGIC, 1)
        ),
    ],
)
def test_each_row_of_loot_lands_before_the_next_is_rolled(answers, expected):
    club = bands().fight(loot=2).play(f"Reavers/lesser={answers}")
    club.shows("Reavers", **{"gold": 500, "favour": 0, "shards": 0, "items": []} | expected)
    assert club.asked() == ["Reavers/lesser.2"]


def test_a_d3_is_typed_as_one_to_three_and_amounts_are_numbered():
    club = bands().fight(loot=2).play("Reavers/lesser=7")
    club.refuses("Reavers/amount", 4, "3")
    club.play("Reavers/amount=2; Reavers/lesser.2=7; Reavers/amount.2=1").shows("Reavers", gold=530)


@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        *(("3", "consumable"), ("4", "melee"), ("5", "gear"), ("6", "melee"), ("8", "gear"), ("9", "armour")),
        *(("12; Reavers/greater=2", "ranged"), ("12; Reavers/greater=4; Reavers/amount=1", "consumable")),
        ("12; Reavers/greater=6; Reavers/magic=2", "melee"),
    ],
)
def test_loot_that_no_catalogue_lists_is_unpriced_and_of_its_obvious_kind(answers, kind):
    club = bands().fight(loot=1).play(f"Reavers/lesser={answers}")
    assert {(item.kind, item.cost) for item in club.state.warbands[club["Reavers"].id].items} == {(kind, 0)}


@pytest.mark.parametrize(
    ("answers", "item", "price"),
    [
        ("4", "Looted Dagger", 15),
        ("12; Reavers/greater=3", "Looted Grimoire", 40),
        ("6", "Sword", 10),
        ("9", "Light Armour", 0),
    ],
)
def test_what_loot_sells_for(answers, item, price):
    club = listed().fight(loot=1).play(f"Reavers/lesser={answers}").finish()
    club.do(c.Sell("Reavers", item))
    club.shows("Reavers", gold=600 + price)


def test_two_half_maps_become_one_wherever_the_first_is():
    club = aided(Otto="Half Map").fight(loot=2).play("Reavers/lesser=8; Reavers/lesser.2=8")
    assert (club["Reavers"].items, club["Otto"].items) == (["Half Map", "Mordheim Map"], [])


def test_a_magic_item_that_is_held_or_handed_in_is_rolled_again():
    club = listed().raised("witch-hunters")
    for holder, name in zip(("Skit", "Reavers", "Band"), MAGIC, strict=False):
        club.buy(holder, name, 0, tags=["magic"])
    club.perform("hand-in", "Band", item=MAGIC[2])
    meet(2222, club).play("Reavers/greater=6; Reavers/magic=1; Reavers/magic.2=2; Reavers/magic.3=3; Reavers/magic.4=4")
    club.shows("Reavers", items=[MAGIC[3], MAGIC[1]])
    with refused(Refusal, "cannot be sold"):
        club.do(c.Sell("Reavers", MAGIC[3]))


def test_greater_loot_is_rolled_again_when_no_magic_item_is_left():
    club = bands()
    for name in MAGIC:
        club.buy("Rats", name, 0, tags=["magic"])
    meet(2222, club).play("Reavers/greater=6; Reavers/greater.2=5").shows("Reavers", items=["Holy Relic"])
