import json
import shutil

import pytest

from ledger.rulebook import Item
from tests.ledger.games.blightmeer.swords import DATA, begun, stocked
from tests.ledger.intake.files import bring, places, refusal, stock

EXPORT = json.loads((DATA.parent / "low-water.json").read_text("utf-8"))
LOCKS = "warbands/Lockkeepers.json"


def exported(**changes):
    return json.dumps(EXPORT | changes, indent=1)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DATA, tmp_path / "data")


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


@pytest.mark.parametrize(
    "item",
    [
        Item("Sword", "melee", 6, profile={"to_hit": -1, "pierce": 2}),
        Item("Shield", "shield", 7, effects={"defence": -4}),
        Item("Fighting Claws", "two-handed", 18, effects={"attacks": 1}, profile={"injury": 1, "pierce": 2}),
        Item("Boathook", "two-handed", 9, profile={"to_hit": -3, "injury": 2}),
        Item("Cudgel", "melee", 3, profile={"injury": 1}),
        Item("Darts", "ranged", 4, ("light",), profile={"range": 8, "injury": -1}),
        Item("Harpoon Gun", "ranged", 24, ("long-reload", "blackpowder"), {}, {"range": 12, "injury": 3, "pierce": 1}),
        Item("Eelskin Coat", "armour", 8, effects={"defence": -1}),
        Item("Mithril Armour", "armour", 45, effects={"defence": -4}),
    ],
    ids=lambda item: item.name,
)
def test_an_item_takes_the_datas_numbers_and_a_known_one_keeps_its_nature(item):
    assert stocked().state.item_types[item.name.lower()] == item


@pytest.mark.parametrize(
    "name, role, limit, tags, lacks",
    [
        ("bog mother", "leader", 1, ("arcane",), ()),
        ("chaplain", "hero", None, (), ("ranged",)),
        ("heron", "henchman", 3, ("animal",), ("ranged", "defence")),
        ("onlooker", "henchman", None, ("no-equipment",), ()),
        ("husk", "henchman", None, ("undead", "no-equipment"), ()),
        ("peat giant", "henchman", 1, ("large",), ()),
    ],
)
def test_a_type_has_its_role_its_cap_and_the_tags_of_its_skills(name, role, limit, tags, lacks):
    kind = stocked().state.unit_types[name]
    assert (kind.role, kind.limit, kind.tags, kind.lacks) == (role, limit, tags, lacks)


def test_the_draft_and_other_files_are_not_read_and_a_second_load_changes_nothing(folder):
    for name in ("warbands/Cultists.json", "skills.json"):
        (folder / name).write_text("{")
    club = stocked()
    assert stock(club, folder) == ""
    assert (club.state.unit_types, list(club.state.factions)) == (
        stocked().state.unit_types,
        ["Lockkeepers", "Mudfolk"],
    )


@pytest.mark.parametrize(
    "file, old, new, place",
    [
        ("melee-weapons.json", '"Cost": "9"', '"Cost": "lots"', "line 5, Cost"),
        ("melee-weapons.json", '"Cost": "3", "Slots": "1"', '"Cost": "3", "Slots": "3"', "line 6, Slots"),
        ("armour.json", ', "Cost": "8"', "", "line 2, Cost"),
        ("armour.json", '"Eelskin Coat"', '"Sword"', "line 2, Sword"),
        ("aliases.json", '"Boathook"', "[]", "line 4, Oar"),
        (LOCKS, '"6"', '"six"', "line 3, Max Units"),
        (LOCKS, '"Melee": "11"', '"Melee": "good"', "line 7, Melee"),
        (LOCKS, '"Name": "Armourer"', '"Name": "Warden"', "line 8"),
        (LOCKS, '["All"]', '"All"', "line 24, Aliases"),
    ],
)
def test_a_fault_in_the_data_is_named_at_its_place(folder, file, old, new, place):
    edit(folder / file, old, new)
    assert places(refusal(stock, begun("0.99"), folder)) == [f"{file}, {place}"]


def test_a_name_that_leads_nowhere_is_a_warning_and_a_missing_file_a_refusal(folder):
    edit(folder / LOCKS, '["Warden", "Armourer"], "Melee Weapons": ["Oar"]', '["Ward"], "Melee Weapons": ["Ore"]')
    warnings = stock(begun("0.91"), folder)
    assert "“Ore” is no weapon" in warnings and "“Ward”, which is no type" in warnings
    shutil.rmtree(folder / "warbands")
    assert "has no warbands/*.json" in refusal(stock, begun("0.91"), folder)


@pytest.mark.parametrize("edition, slot", [("0.91", 50), ("0.99", 60)])
def test_an_export_pays_for_its_units_gear_and_slots(edition, slot):
    club = stocked(edition)
    assert bring(club, exported(), "x.json") == ""
    band, warden = club["Low Water"], club["Warden"]
    assert band.gold == 500 - (20 + 45 + 70 + 20) - (6 + 7 + 9 + 24 + 8) - slot
    assert (band.hero_slots, band.leader, band.lists, band.notes) == (4, "Warden", True, ())
    assert [(unit.name, unit.role) for unit in band.units] == [
        *(("Hand", "henchman"), ("Zoë", "hero"), ("Warden", "hero"), ("Hand 2", "hero"))
    ]
    assert (warden.defence, warden.pierce, warden.items) == (14, 2, ["Boathook", "Eelskin Coat", "Harpoon Gun"])
    assert (warden.conditions, club["Hand 2"].conditions) == (["Blighted", "Deathtouched", "Sidestep"], [])
    assert (club["Zoë"].ranged, club["Zoë"].notes, club.open()) == ("-", ("Owes the ferryman",), set())


def test_without_the_leader_type_the_first_hero_leads_and_custom_names_are_kept_free():
    units = [{"typeName": "Hand"}, {"typeName": "Chaplain", "customName": "Hand"}, {"typeName": "Armourer"}]
    bring(club := stocked(), exported(units=units), "x.json")
    assert (club["Low Water"].leader, club["Hand 2"].role) == ("Hand", "henchman")


@pytest.mark.parametrize("bought, promoted, slots, paid", [(0, 2, 5, 0), (2, 2, 6, 160), (9, 0, 6, 300)])
def test_hero_slots_stop_at_six(bought, promoted, slots, paid):
    bring(club := stocked("0.99"), exported(units=[], heroSlotsPurchased=bought, promotedHeroSlots=promoted), "x.json")
    assert (club["Low Water"].hero_slots, club["Low Water"].gold) == (slots, 500 - paid)


@pytest.mark.parametrize("reserve, gold", [({"goldReserve": 37}, 37), ({}, 0)])
def test_a_warband_in_campaign_mode_brings_its_gold_its_player_and_a_note(reserve, gold):
    past = {"wins": 2, "losses": 1, "storedEquipment": ["Bow", "Oar"], "neutralHeroes": [{"name": "Moss", "favour": 3}]}
    export = exported(campaignMode=True, campaign={"playerName": "Bo", **past, **reserve})
    club = stocked()
    assert ("will be lost" in bring(club, export, "x.json")) == bool(gold)
    band = club["Low Water"]
    assert (band.gold, band.player, band.items) == (gold, "Bo", [])
    assert band.notes == ("Wins: 2. Losses: 1. Stored equipment: Bow, Oar. Neutral Heroes: Moss (favour 3).",)


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"type": "Lockkeeper"}, "line 4, type: There is no faction called “Lockkeeper”"),
        ({"name": None}, "name: this needs a value"),
        ({"heroSlotsPurchased": -1}, "cannot be negative"),
        ({"units": [{"typeName": "Stalker"}]}, "line 8, typeName: There is no type"),
        ({"units": [{"typeName": "Hand", "category": "boss"}]}, "no category called “boss”"),
        ({"units": [{"typeName": "Hand", "statOverrides": {"Move": "far"}}]}, "Move must be a whole number"),
        ({"units": [{"typeName": "Hand", "equipment": {"melee": ["Swrod"]}}]}, "no item “Swrod”. Did you mean Sword"),
        ({"units": [{"typeName": "Hand", "equipment": {"melee": ["Oar"]}}]}, "line 7: Hand cannot carry the Boathook"),
        ({"units": [{"typeName": "Hand", "equipment": {"melee": ["Sword"] * 21}}]}, "over 20 items"),
        ({"units": [{"typeName": "Diver"}] * 3}, "2 of the type Diver"),
    ],
)
def test_a_faulty_export_is_refused_with_its_cause(changes, cause):
    assert cause in refusal(bring, stocked(), exported(**changes), "x.json")


def test_an_export_is_known_by_its_keys_and_needs_the_catalogue():
    assert "not a builder's export" in refusal(bring, stocked(), '{"name": "A", "fighters": []}')
    assert "warledger catalogue" in refusal(bring, begun("0.99"), exported())
