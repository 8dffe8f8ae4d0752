"""Edition 1.0: factions, provinces and the builder's files."""

import json
import shutil

import pytest

from ledger import Refusal
from ledger import commands as c
from projections import rosters
from tests.club import Club, refused
from tests.ledger.games.wyrdcry.one.bands import DATA, bands, empty, listed
from tests.ledger.intake.files import BUILDER_DATA, bring, places, refusal, stock

EXPORT = (DATA.parent / "toll-keepers.json").read_text("utf-8")
COMPANY = {"Ulf": "paymaster", "Vera": "champion", "Wat": "Warrior", "Eye": "marksman", "Kid": "youngblood"}


def company(provinces="Deeply Religious,Well-connected"):
    return listed().raised("mercenaries", provinces, **COMPANY)


def test_mercenaries_choose_two_provinces_before_they_recruit():
    club = listed().raised("Mercenaries")
    assert club.options("Band") == [
        *("Huntsmen", "Hardy", "State Troopers", "Well Drilled", "Unyielding", "Wealthy Patrons"),
        *("Deeply Religious", "Desperate", "Well-connected"),
    ]
    with refused(Refusal, "province"):
        club.recruit("Band", "Ulf", type="paymaster")
    for answer in ("Hardy", "Hardy,Hardy", "Hardy,Huntsmen,Desperate", "none", "all"):
        club.refuses("Band/province", answer, "Choose 2")
    club.play("Band/province=well drilled, Hardy", "Band").shows("Band", conditions=["Hardy", "Well Drilled"])


@pytest.mark.parametrize(
    ("province", "changed"),
    [
        ("Huntsmen", {"Eye": {"shoot": 3}}),
        ("Hardy", {"Wat": {"health": 13}, "Vera": {"health": 13}}),
        ("State Troopers", {"Wat": {"fight": 4}}),
        ("Unyielding", {name: {"bravery": 3 if name == "Ulf" else 4} for name in COMPANY}),
        *((province, {}) for province in ("Well Drilled", "Wealthy Patrons", "Well-connected")),
    ],
)
def test_a_province_changes_its_recruits(province, changed):
    club, plain = (
        company(f"{province},Deeply Religious"),
        {"move": 5, "fight": 3, "shoot": 2, "health": 11, "bravery": 5},
    )
    printed = {"Ulf": {"shoot": 3, "health": 15, "bravery": 4}, "Vera": {"fight": 4}}
    for name in COMPANY:
        club.shows(name, **plain | printed.get(name, {}) | changed.get(name, {}))
    club.shows("Band", gold=1000 - 111 - 93 - 60 - 59 - 42)


def test_a_province_needs_a_type_but_no_catalogue():
    club = bands().raised("mercenaries", "Hardy,Unyielding")
    club.recruit("Band", "Wat", cost=10, type="Warrior", health=10, bravery=5)
    club.recruit("Band", "Nob", cost=10, health=10, bravery=5)
    club.shows("Wat", health=12, bravery=4)
    club.shows("Nob", health=10, bravery=5)


def test_a_champion_trains_fight_or_shoot():
    (club := listed().raised("mercenaries", "Hardy,Huntsmen")).recruit("Band", "Vera", type="champion")
    assert club.options("Band") == ["fight", "shoot"]
    club.play("Vera/training=shoot", "Band").shows("Vera", fight=3, shoot=3)


def test_the_desperate_recruit_cheap_youngbloods_and_no_warriors_or_marksmen():
    club = listed().raised("mercenaries", "Desperate,Hardy", Kid="youngblood")
    assert (club["Kid"].cost, club["Band"].gold) == (21, 979)
    for type in ("merc-foot", "marksman"):
        with refused(Refusal, "no Warrior or Marksman"):
            club.recruit("Band", "Wat", type=type)


def test_patrons_pay_thirty_and_the_drill_comes_between_income_and_trading():
    (club := company("Well Drilled,Wealthy Patrons")).recruit("Band", "Billy", type="pack-goat")
    club.set("Band", gold=0)
    assert club.fight(warband="Band", absent=["Kid"]).skip_to("drill", "Band").options("Band") == ["Wat", "Eye", "Kid"]
    with refused(Refusal, "trading step"):
        club.buy("Kid", "Sword")
    club.shows("Band", gold=130)
    club.play("Band/drill=Kid; Kid/advance=fight", "Band").buy("Kid", "Sword")
    club.shows("Kid", renown=1, fight=4, items=["Sword"])


@pytest.mark.parametrize(
    ("faction", "type", "item", "cause"),
    [
        ("undead", "sexton", "Sword", ""),
        ("undead", "sexton", "Heavy Armour", ""),
        ("undead", "sexton", "Crimson Shade", ""),
        ("undead", "sexton", "Sickle", "not on the list"),
        ("undead", "sexton", "Dart Thrower", "not on the list"),
        ("undead", "sexton", "Lid Shield", "not on the list"),
        ("undead", "sexton", "Quilted Coat", "not on the list"),
        ("undead", "sexton", "Censer", "Only Sisters of Sigmar"),
        ("undead", "bone-porter", "Sword", "carry nothing"),
        ("mercenaries", "champion", "Dart Thrower", ""),
        ("mercenaries", "youngblood", "Dart Thrower", "only heroes"),
        ("possessed", "possessed", "Sword", "carry nothing"),
        ("possessed", "possessed", "Crimson Shade", "carry nothing"),
        ("witch-hunters", "flagellant", "Sickle", ""),
        ("witch-hunters", "flagellant", "Lid Shield", ""),
        ("witch-hunters", "flagellant", "Quilted Coat", "Flagellant"),
        ("witch-hunters", "flagellant", "Dart Thrower", "Flagellant"),
        ("sisters-of-sigmar", "augur", "Censer", ""),
        ("sisters-of-sigmar", "augur", "Dart Thrower", ""),
        ("sisters-of-sigmar", "augur", "Quilted Coat", "Augur"),
        *(
            ("", type, item, "")
            for type, item in (("possessed", "Sickle"), ("augur", "Quilted Coat"), ("sexton", "Censer"))
        ),
    ],
)
def test_what_a_faction_and_a_type_may_carry(faction, type, item, cause):
    club = listed().raised(faction, "Hardy,Huntsmen" * (faction == "mercenaries"), Buyer=type)
    if cause:
        with refused(Refusal, cause):
            club.buy("Buyer", item)
    else:
        club.buy("Buyer", item)
        club.shows("Buyer", items=[item])


def test_a_list_binds_neither_the_stash_nor_a_unit_without_a_type_nor_a_clubs_own_item():
    club = listed().raised("undead", Dig="sexton")
    stock(club, "Name,Kind,Cost\nSpade,melee,5")
    club.recruit("Band", "Nob", cost=0)
    for holder, item in (("Band", "Sickle"), ("Nob", "Sickle"), ("Dig", "Spade")):
        club.buy(holder, item)
        club.shows(holder, items=[item])
    with refused(Refusal, "not on the list"):
        club.do(c.Give("Band", "Sickle", "Dig"))


def test_a_type_must_be_the_factions_which_is_never_inferred():
    with refused(Refusal, "does not fight for Undead"):
        listed().raised("undead", Kid="youngblood")
    club = listed().raised("", Vlad="vampire", Kid="youngblood")
    assert club.fight(warband="Band", out_of_action=["Vlad"]).asked("Band") == ["Vlad/injury"]


def test_a_vampire_makes_no_injury_roll_and_has_not_stood():
    club = listed().raised("undead", Vlad="vampire").fight(warband="Band", out_of_action=["Vlad"])
    assert club.play("Vlad/renown=5; Vlad/renown.2=5", "Band").asked("Band") == []


def test_the_possessed_are_always_marked():
    club = listed().raised("possessed", Hex="hex-caller", Maw="possessed", Ick="blotch").fight(warband="Band")
    assert club.options("Band") == ["Hex", "Ick"]
    club.play("Band/marked=Ick; Hex/renown=1; Maw/renown=1; Ick/renown=1", "Band")
    assert club.asked("Band") == ["Maw/renown.2", "Ick/renown.2"]


@pytest.mark.parametrize(("faction", "most"), [("", 15), ("undead", 15), ("mercenaries", 15), ("elf-rangers", 10)])
def test_a_warbands_size_is_not_the_catalogues_to_say(faction, most):
    club = listed().raised(faction, "Hardy,Huntsmen" * (faction == "mercenaries"))
    club.do(*(c.Recruit("Band", f"Extra {number}", cost=0) for number in range(most)))
    with refused(Refusal, f"{most} fighters at most"):
        club.recruit("Band", "Last", cost=0)


def test_the_data_gives_tags_armour_and_innate_weapons():
    club = empty()
    assert "“toasting-fork”" in stock(club, DATA)
    types, items = club.state.unit_types, {item.key: item for item in club.state.item_types.values()}
    tags = {"lookout": "hired", "pack-goat": "beast", "bone-porter": "thrall", "blotch": "mutant"}
    assert {key: types[key].tags[-1] for key in tags} == tags
    assert (types["sexton"].values["armour"], "defense" in types["sexton"].values) == (0, False)
    assert [items[key].effects for key in ("heavy-armour", "quilted-coat")] == [
        {"armour": 2, "move": -1},
        {"armour": 1},
    ]
    assert [key for key, item in items.items() if "rare" in item.tags] == ["eel-tonic", "owl-glass"]
    assert (items["barbed-tongue"].cost, items["barbed-tongue"].innate) == (0, True)


def test_each_edition_refuses_the_others_data(tmp_path):
    folder = shutil.copytree(DATA, tmp_path / "data")
    (folder / "fighters.json").write_text((DATA / "fighters.json").read_text().replace('"defense": 0', '"armour": 1'))
    for club, data in ((Club(), DATA), (Club(), folder), (empty(), BUILDER_DATA)):
        assert all(edition in refusal(stock, club, data) for edition in ("edition 0.5", "edition 1.0"))
    stock(club := empty(), folder)
    assert club.state.unit_types["sexton"].values["armour"] == 1


def test_an_export_is_an_opening_balance_that_asks_only_for_provinces():
    club = listed()
    assert "Fingers is a hired sword" in bring(club, EXPORT, "x.json")
    spent = (111 + 22 + 64) + (93 + 27) + (60 + 19) + 42 + 42 + 30 + 38
    club.shows("Toll Keepers", gold=900 - spent, items=["Owl Glass"], leader="Zoë", reputation=7 + 3 + 3)
    assert club.asked("Toll Keepers") == ["Toll Keepers/province"]
    club.play("Toll Keepers/province=Hardy,Unyielding", "Toll Keepers")
    club.shows("Zoë", move=4, armour=2, health=15, bravery=4, conditions=["Executioner's Strike", "Tough as Nails"])
    club.shows("Brand", move=4, armour=1, health=11, conditions=["Crippled Leg", "Horrible Scars"])
    club.shows("Tam", role="hero")
    club.shows("Wick", armour=0, items=["Barbed Tongue"], conditions=["Daemonic Chitin", "Horrific Appearance"])
    units = {unit.name: "terrifying" in unit.tags for unit in rosters(club.timeline)[-1].units}
    assert units == {"Zoë": False, "Brand": True, "Tam": False, "Wick": True, "Wick 2": False, "Wick 3": False}


def test_an_imported_mutant_or_leader_is_asked_nothing():
    fighters = [{"fighterId": "hex-caller"}, {"fighterId": "blotch", "talents": ["mutation-great-claw"]}]
    bring(club := listed(), json.dumps({"name": "Coven", "factionId": "possessed", "fighters": fighters}), "x.json")
    assert (club.asked("Coven"), club["Hex Caller"].renown, club["Blotch"].conditions) == ([], 0, ["Great Claw"])


def test_an_export_may_hold_more_than_a_mutation_leaves_hands_for():
    fighter = {"fighterId": "blotch", "equipment": ["maul"], "talents": ["mutation-tentacles"]}
    bring(club := listed(), json.dumps({"name": "Coven", "factionId": "possessed", "fighters": [fighter]}), "x.json")
    club.shows("Blotch", items=["Maul"], conditions=["Tentacles"])
    fighter["equipment"].append("sword")
    third_hand = json.dumps({"name": "Circle", "factionId": "possessed", "fighters": [fighter]})
    assert "melee slot" in refusal(bring, club, third_hand, "x.json")


def test_an_exports_loot_and_magic_items_are_known_by_their_ids():
    export = json.loads(EXPORT) | {"stash": ["von-adelbrechts-compass", "lucky-charm", "ornate-key"]}
    bring(club := listed(), json.dumps(export), "x.json")
    club.perform("use", "Toll Keepers", item="Lucky Charm")
    club.shows("Toll Keepers", items=["Ornate Key", "Von Adelbrecht's Compass"], reputation=13 + 5)


def test_a_roster_sheet_with_a_hired_sword_is_refused_at_its_row():
    text = refusal(bring, listed(), "Warband,Name,Type\nCrows,Caw,sexton\nCrows,Eyes,lookout")
    assert "hired sword" in text and [place[:5] for place in places(text)] == ["row 3"]
