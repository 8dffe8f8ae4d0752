import pytest

from ledger import commands as c
from tests.ledger.games.mordheim.city import bands, rows

SHARDS = {1: 1, 5: 1, 6: 2, 11: 2, 12: 3, 17: 3, 18: 4, 24: 4, 25: 5, 30: 5, 31: 6, 35: 6, 36: 7}
ARTEFACTS = "Boots of Pieter,Misericordia,Att'la's Plate Mail,Bow of Seeking,Executioner's Hood,All-seeing Eye"
# The faces, after any faction; the answers; and what is gained: gold, a count and an item, or a +condition.
LOCATIONS = """
    11 | hero=Otto; well d6=3 | 1 shard
    22 | gold d6=1 | 1 gold, 1 Lucky Charm
    22 | gold=2 | 2 gold
    Skaven 44 | gold 2d6=9 | 9 gold
    Reikland 44 | | +Straggler
    66 | gold d6=5 | 5 gold
    111 | tavern 2d6=8; gold 4d6=20 | 20 gold
    111 | tavern=9; gold d6=2 | 2 gold
    Undead 111 | gold 4d6=4 | 4 gold
    Sisters 111 | gold 4d6=4 | 4 gold
    Witch Hunters 111 | gold 4d6=4 | 4 gold
    Skaven 333 | gold 3d6=11 | 11 gold
    333 | gold 2d6=7; group=none | 7 gold
    555 | gold 2d6=12 | 12 gold
    666 | hired-sword=none |
    2222 | gold 3d6=10 | 10 gold
    Sisters 2222 | gold 3d6=10 | 10 gold, +Blessed Weapon
    3333 | gold 3d6=18 | 18 gold
    5555 | loot=no |
    5555 | loot=yes; gold d6=4 | 40 gold, +Grave Robbers
    6666 | | +Catacombs
    11111 | gold d6=6 | 60 gold
    44444 | gold 2d6=2,5 | 35 gold
    44444 | gold=4,4 | 1 Freetrader Symbol
    55555 | wyrdstone d3=2; shattered-building 2d6=8 | 2 shard, 1 Wardog
    55555 | wyrdstone=3; shattered-building=9 | 3 shard
    66666 | | +Entrance to the Catacombs
    111111 | hero=none |
    111111 | hero=Otto; the-pit d6=2; wyrdstone d6=6 | 7 shard
    111111 | hero=Otto; the-pit=6; wyrdstone=1 | 2 shard
    222222 | gold 5d6=6; hidden-treasure 7d6=3,3,4,4,4,4,4 | 30 gold
    222222 | gold=6; hidden-treasure=4,4,5,1,1,1,1; wyrdstone d3=1; count d3=2 | 30 gold, 1 shard, 2 Gem, 1 Holy Relic
    222222 | gold=6; hidden-treasure=1,1,1,5,5,1,1 | 30 gold, 1 Heavy Armour, 1 Elven Cloak
    222222 | gold=6; hidden-treasure=1,1,1,1,1,5,5; artefact d6=2 | 30 gold, 1 Holy Tome, 1 Misericordia
    444444 | gold 3d6=4; count d6=6; slaughtered-warband 8d6=1,1,2,3,3,3,4,4 | 20 gold, 6 Dagger
    555555 | hero=none | 100 gold
"""
# The faces, the slot, and each result from 1 to 6.
SUB_ROLLS = """
    33 corpse | d6 gold | d6 gold | Dagger | Axe | Sword | Light Armour
    55 overturned-cart | Mordheim Map | Mordheim Map | 2d6 gold | 2d6 gold | Jewelled | Jewelled
    222 smithy | Sword | Double-handed Weapon | Flail | d3 Halberd | Lance | 2d6 gold
    444 fletcher | d3 Short Bow | d3 Short Bow | d3 Bow | d3 Long Bow | Hunting Arrows | d3 Crossbow
    1111 gunsmith | Blunderbuss | Brace of Pistols | Brace of Duelling Pistols | d3 Handgun | d3 Superior Blackpowder \
        | Hochland Long Rifle
    4444 armourer | d3 Shield | d3 Shield | d3 Helmet | d3 Light Armour | d3 Heavy Armour | Ithilmar Armour
    333333 dwarf-smithy | d3 Double-handed Weapon | d3 Heavy Armour | Gromril Axe | Gromril Hammer \
        | Gromril Double-handed Weapon | Gromril Armour
    666666 nobles-villa | d6 tens | d6 tens | d6 Crimson Shade | d6 Crimson Shade | artefact | artefact
"""
SPECIAL = {
    "d6 gold": ("gold d6=2", "2 gold"),
    "2d6 gold": ("gold 2d6=2", "2 gold"),
    "d6 tens": ("gold d6=2", "20 gold"),
    "Mordheim Map": ("map d6=1", "1 Mordheim Map"),
    "Jewelled": ("", "1 Jewelled Sword, 1 Jewelled Dagger"),
    "artefact": ("artefact d6=1", "1 Boots of Pieter"),
}


def sub_rolls():
    for place, *results in rows(SUB_ROLLS):
        faces, slot = place.split()
        for face, result in enumerate(results, 1):
            dice, _, item = result.partition(" ")
            plain = (f"count {dice}=2", f"2 {item}") if dice in ("d3", "d6") else ("", f"1 {result}")
            script, gains = SPECIAL.get(result, plain)
            yield faces, f"{slot} d6={face}; {script}", gains


def explored(faces, script="", faction="", club=None):
    return (club or bands(faction, 6)).explore(faces).play(script, alone=True)


@pytest.mark.parametrize(("place", "script", "gains"), [*rows(LOCATIONS), *sub_rolls()])
def test_what_a_location_asks_and_gives(place, script, gains):
    faction, _, faces = place.rpartition(" ")
    club, gains = explored(faces, script, faction), list(filter(None, gains.split(", ")))
    things = [name for gain in gains if gain[0] != "+" for n, name in [gain.split(" ", 1)] for _ in range(int(n))]
    shards = max(shards for total, shards in SHARDS.items() if total <= sum(map(int, faces))) + things.count("shard")
    club.shows("Reavers", gold=500 + things.count("gold"), wyrdstone=shards)
    club.shows("Reavers", items=sorted(name for name in things if name not in ("gold", "shard")))
    assert (club["Reavers"].conditions, club.asked()) == ([gain[1:] for gain in gains if gain[0] == "+"], [])


def test_all_that_a_slaughtered_warband_leaves_is_asked_in_the_order_written():
    script = "gold=3; count=1; slaughtered-warband=2,2,3,4,4,4,5,5; count d3=1; count d3=2; count d3=3; count d3=1"
    stash = explored("444444", f"{script}; map=1; count d3=2; count d3=3")["Reavers"].items
    singles = dict.fromkeys(("Dagger", "Shield", "Light Armour", "Mordheim Map", "Heavy Armour"), 1)
    assert {name: stash.count(name) for name in stash} == singles | {"Helmet": 2, "Sword": 3, "Bow": 2, "Halberd": 3}


@pytest.mark.parametrize(
    ("faction", "faces", "script", "unit", "expected"),
    [
        ("", "11", "hero=Otto; well=4", "Otto", {"status": "resting", "rest": 1}),
        ("Possessed", "44", "", "Hans", {"xp": 22}),
        ("Undead", "44", "", "Zombies", {"count": 1, "tags": ("animal",), "i": 1}),
        ("Possessed", "333", "xp d3=2; hero=Veit; hero=Veit", "Veit", {"xp": 22}),
        ("Undead", "333", "count d3=3", "Zombies", {"count": 3}),
        ("", "333", "gold=10; group=Spearmen", "Spearmen", {"count": 4}),
        ("", "666", "hired-sword=elf-ranger", "Elf Ranger", {"role": "hired-sword", "bs": 5, "upkeep": 20}),
        ("Witch Hunters", "5555", "xp d6=1; hero=Greta", "Greta", {"xp": 22}),
        ("", "111111", "hero=Greta; the-pit=1", "Greta", {"status": "dead", "items": []}),
        ("", "111111", "hero=Hans; the-pit=1; leader=Udo", "Reavers", {"leader": "Udo"}),
        ("", "555555", "hero=Otto", "Otto", {"conditions": ["Training Manual"]}),
    ],
)
def test_what_a_location_does_to_a_unit(faction, faces, script, unit, expected):
    (club := explored(faces, script, faction)).shows(unit, **expected)
    assert (club["Reavers"].gold, club["Reavers"].conditions, club.asked()) == (500, [], [])


def test_the_alchemists_notebook_goes_to_a_ready_hero():
    club = explored("22222", "gold 3d6=9", club=bands(heroes=6).given("Veit", rest=2))
    assert club.options() == ["Hans", "Greta", "Otto", "Kurt", "Udo"]
    assert (club.play("hero=Udo")["Udo"].conditions, club["Reavers"].gold) == (["Notebook"], 509)


def test_a_six_fails_the_well_whatever_the_toughness():
    explored("11", "hero=Otto; well=6", club=bands().given("Otto", t=6)).shows("Otto", rest=1)


@pytest.mark.parametrize(
    ("script", "worth"), [("1; gold d6=3", 15), ("2; gold=1", 5), (3, 20), (4, 20), (5, 50), ("6; gold d6=3", 45)]
)
def test_what_a_jewel_sells_for(script, worth):
    (club := explored("33333", f"jewelsmith d6={script}")).shows("Reavers", gold=500, items=["Jewel"])
    club.do(c.Sell("Reavers", "Jewel"))
    club.shows("Reavers", gold=500 + worth)


def test_a_prisoner_joins_only_a_human_group_with_room():
    club = bands().hire("Full", "warrior", 5).hire("Gors", "beastman")
    assert explored("333", "gold=2", club=club).options() == ["Spearmen", "none"]


def test_a_favour_is_returned_by_a_hired_sword_that_may_be_hired():
    club = bands("Undead").hire("Zed", "warlock")
    assert explored("666", club=club).options() == ["Ogre Bodyguard", "none"]


def test_shared_experience_is_all_given_before_any_advance():
    club = explored("5555", "xp=4; hero=Otto; hero=Otto; hero=Otto; hero=Udo", "Sisters")
    assert club.play("Otto/advance=2; Otto/skill=Dodge", alone=True).asked() == []


def test_free_zombies_fill_a_group_then_begin_another_and_stop_at_the_size():
    club = bands("Undead", extra_models=-3).hire("Shamblers", "zombie", 4)
    explored("333", "count=3", club=club)
    assert (club["Shamblers"].count, club["Zombies"].count) == (5, 1)


@pytest.mark.parametrize(
    ("condition", "enemy", "kept"),
    [("Catacombs", "", False), ("Grave Robbers", "Skaven", True), ("Grave Robbers", "Sisters", False)],
)
def test_how_long_a_find_lasts(condition, enemy, kept):
    bands(enemy=enemy).has("Reavers", condition).fight().shows("Reavers", conditions=[condition] * kept)


@pytest.mark.parametrize(("face", "name"), list(enumerate(ARTEFACTS.split(","), 1)))
def test_an_artefact_that_anybody_has_found_is_rolled_again(face, name):
    others = [other for other in ARTEFACTS.split(",") if other != name]
    club = explored("666666", f"nobles-villa=5; artefact={face % 6 + 1}", club=bands(heroes=6).given("Nib", *others))
    club.play(f"artefact={face}").finish().do(c.Give("Reavers", name, "Otto"))
    club.shows("Otto", items=[name], w=1 + (face == 3))
    club.rule("Otto", remove_item=(name,))
    assert explored("666666", "nobles-villa=6", club=club).asked() == []


def test_an_artefact_from_a_scenario_stays_found_when_it_is_lost():
    (club := bands(heroes=6).only(items=["Misericordia"]).finish()).rule("Reavers", remove_item=("Misericordia",))
    assert explored("666666", "nobles-villa=5; artefact=2", club=club).asked() == ["artefact"]


@pytest.mark.parametrize(
    ("faces", "shards"),
    [
        *{"1": 1, "5": 1, "6": 2, "56": 2, "246": 3, "566": 3, "3456": 4, "6666": 4, "55555": 5}.items(),
        *{"66666": 5, "666661": 6, "666665": 6, "666666": 7}.items(),
    ],
)
def test_shards_go_by_the_total(faces, shards):
    explored(faces).shows("Reavers", wyrdstone=shards)


@pytest.mark.parametrize(
    ("faces", "slot"), [("11166", "tavern"), ("113355", "overturned-cart"), ("222444", "fletcher")]
)
def test_the_location_is_of_the_largest_set_and_then_the_higher_face(faces, slot):
    assert explored(faces).asked() == [slot]


@pytest.mark.parametrize(
    ("house", "winner", "dice"),
    [({}, "Rats", "d6"), ({}, "Reavers", "2d6"), ({"casualties_explore": True}, "draw", "2d6")],
)
def test_heroes_who_fought_and_stood_explore_and_a_win_adds_a_die(house, winner, dice):
    club = bands(heroes=4, **house).fell("Greta", "Otto", winner=winner, absent=["Kurt"])
    club.play("Greta/injury=44; Otto/injury=35; Otto/rest=1")
    assert str(club.campaign.questions("Reavers")[0].dice) == dice


def test_spare_dice_are_rolled_and_not_kept():
    club = bands().hire("Sibyl", "augur").has("Reavers", "Straggler").given("Hans", "All-seeing Eye")
    club.only("Hans", "Sibyl").play("exploration 5d6=1,2,3,4,6").refuses("Reavers/keep", "3,4,6")
    club.play("keep=6,4").shows("Reavers", wyrdstone=2, conditions=[])
    club.finish().only("Greta").play("exploration d6=1")


def test_six_dice_are_kept_at_most_and_like_ones_unasked():
    bands(heroes=6).fight("Reavers").play("exploration 7d6=1,2,3,4,5,6,6; keep=1,2,3,4,5,6").shows(
        "Reavers", wyrdstone=4
    )
    assert bands(heroes=6).fight("Reavers").play("exploration=3,3,3,3,3,3,3").asked() == ["dwarf-smithy"]


def test_each_source_gives_a_reroll_and_no_die_is_rerolled_twice():
    club = bands(heroes=6).has("Hans", "skill:wyrdstone hunter").has("Veit", "Wyrdstone Hunter")
    club.given("Greta", "Master Map").has("Reavers", "Entrance to the Catacombs")
    explored("1123", "reroll=1; die d6=6; reroll=1; die=5", club=club).refuses("Reavers/reroll", "6")
    club.play("reroll=2; die=4").shows("Reavers", wyrdstone=4)
    assert explored("12", "reroll=none", club=club.finish()).asked() == []


@pytest.mark.parametrize(("face", "rerolls"), {1: 0, 2: 1, 3: 1, 4: 0, 5: 3, 6: 1}.items())
def test_a_map_gives_rerolls_next_time_and_a_master_map_always(face, rerolls):
    (club := bands(heroes=4)).buy("Hans", "Mordheim Map")
    club.play(f"map d6={face}").shows("Hans", items=["Master Map" if face == 6 else "Mordheim Map"])
    script = "; ".join(f"reroll={die}; die={die}" for die in range(1, rerolls + 1))
    assert explored("1234", script, club=club).asked() == []
    assert explored("1234", club=club.finish()).asked() == ["reroll"] * (face == 6)


def test_a_ranger_who_fought_turns_a_die_between_the_rerolls_and_the_keeping():
    club = bands().hire("Ilyan", "elf-ranger").has("Reavers", "Straggler", "Entrance to the Catacombs")
    club.only("Hans", "Greta", "Ilyan").play("exploration=1,4,6; reroll=none")
    assert club.options() == ["none", "1 up to 2", "4 down to 3", "4 up to 5", "6 down to 5"]
    club.play("adjust=up:4; keep=5,6").finish()
    assert club.only("Hans").play("exploration=1; reroll=none").asked() == []
