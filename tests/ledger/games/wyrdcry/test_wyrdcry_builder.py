import json
import shutil

import pytest

from ledger import Refusal
from ledger import commands as c
from tests.club import Club
from tests.ledger.intake.files import BUILDER_DATA, EXPORT, bring, places, refusal, stock, stocked

SPENT = (120 + 10 + 35 + 15) + (100 + 25) + (45 + 30 + 30) + 40 + 5


def export(fighters=None, **changes):
    """The sample, with these keys of the warband and of the fighters at some places."""
    warband = json.loads(EXPORT) | changes
    for place, keys in (fighters or {}).items():
        warband["fighters"][place] |= keys
    return json.dumps({key: value for key, value in warband.items() if value is not None}, indent=1)


def data_with(tmp_path, name, old, new, times=-1):
    folder = shutil.copytree(BUILDER_DATA, tmp_path / "data")
    (folder / name).write_text((folder / name).read_text().replace(old, new, times))
    return folder


@pytest.fixture
def club():
    return stocked(BUILDER_DATA)


def test_dangling_ids_and_unknown_factions_warn_and_load():
    warnings = stock(club := Club(), BUILDER_DATA)
    assert "“tallow”" in warnings and "“belfry”" in warnings
    assert club.state.unit_types["bell-ringer"].cost == 60


def test_the_data_gives_kinds_tags_and_limits(club):
    items = {item.key: item for item in club.state.item_types.values()}
    kinds = [items[key].kind for key in ("snuffer", "long-pole", "spark-gun", "pot-shield", "oilskin", "flare")]
    assert kinds == ["melee", "two-handed", "ranged", "shield", "armour", "consumable"]
    assert items["spark-gun"].profile == {"min_range": 3, "range": 9, "attacks": 3, "hit": 2, "crit": 4}
    assert club.state.unit_types["wick-seer"].tags == ("human", "wizard")
    assert club.state.factions["lamplighters"].heroes_only == ("long-pole", "oilskin")
    assert club.state.factions["lamplighters"].max_units == 12


def test_cash_is_the_budget_less_everything_pending_or_not(club):
    assert bring(club, EXPORT, "x.json", player="Ann") == "The Spark Gun is not on the list of Lamplighters."
    shift = club["Night Shift"]
    assert (shift.gold, shift.favour, shift.reputation, shift.leader) == (600 - SPENT, 2, 3, "Zoë")
    assert (shift.items, shift.player, shift.notes) == (["Flare"], "Ann", ("Won the bridge.",))
    assert (club["Zoë"].xp, club["Zoë"].defense, club["Tam"].cost, club["Cinder"].items) == (2, 5, 45, ["Sooty Jaws"])
    assert (club["Séverine"].move, club["Séverine"].conditions) == (3, ["Crippled Leg"])
    assert club.open() == set()
    with pytest.raises(Refusal, match="only heroes"):
        club.buy("Tam", "Oilskin")


def test_missing_gold_is_a_thousand(club):
    bring(club, export(gold=None))
    assert club["Night Shift"].gold == 1000 - SPENT


def test_notes_give_a_condition_only_where_a_phrase_is_its_name(club):
    warnings = bring(club, export({0: {"notes": "[Trait] Terrible scars. Not paranoid, FESTERING WOUND"}}))
    assert (club["Zoë"].conditions, club["Zoë"].health) == (["Festering Wound", "Terrible Scars"], 12)
    assert "unchanged Health" in warnings


def test_newer_exports_name_the_leader_and_talents(club):
    bring(club, export({1: {"isLeader": True, "talents": ["quick-step", "crippled-leg"]}, 2: {"renown": 4}}))
    assert (club["Night Shift"].leader, club["Zoë"].role, club["Tam"].role) == ("Séverine", "hero", "hero")
    assert club["Séverine"].conditions == ["Crippled Leg", "Quick Step"]


def test_with_no_leading_type_the_first_hero_leads(tmp_path):
    club = stocked(data_with(tmp_path, "fighters.json", '"LEADER"', '"BOSS"'))
    assert "first hero leads: Zoë" in bring(club, EXPORT)
    assert club["Night Shift"].leader == "Zoë"


def test_a_renamed_item_takes_the_latest_price(club, tmp_path):
    stock(club, data_with(tmp_path, "items.json", '"Flare"', '"Flares"'))
    stock(club, BUILDER_DATA)
    bring(club, EXPORT)
    assert club["Night Shift"].items == ["Flare"]


def test_fighters_without_a_name_are_called_after_their_type(club):
    bring(club, export({2: {"customName": ""}, 3: {"customName": " ", "fighterId": "link-bearer"}}))
    assert [unit.name for unit in club["Night Shift"].units[2:]] == ["Link Bearer", "Link Bearer 2"]


def test_custom_weapons_cost_nothing(club):
    weapons = [{"id": "c1", "name": "Ladle", "range": '1"', "hit": "two"}, {"id": "c2", "name": "Spoon"}]
    warnings = bring(club, export({2: {"equipment": ["spark-gun", "spark-gun", "c1"]}}, customWeapons=weapons))
    assert "Ladle" in club["Tam"].items and club["Night Shift"].gold == 600 - SPENT
    assert "“Ladle”" in warnings and "nobody carries Spoon" in warnings


def test_every_fault_is_reported_at_once_with_its_line(club):
    text = export({0: {"xp": "lots"}, 1: {"fighterId": "wick-sear"}, 2: {"equipment": "sling"}}, favour=[1])
    lines = {key: 1 + text[: text.index(value)].count("\n") for key, value in FAULTS.items()}
    assert places(refusal(bring, club, text)) == [f"line {line}, {key}" for key, line in lines.items()]


FAULTS = {"favour": '"favour"', "xp": "lots", "fighterId": "wick-sear", "equipment": '"sling"'}


def test_an_export_needs_its_catalogue_and_its_game(club, tmp_path):
    assert "warledger catalogue" in refusal(bring, Club(), EXPORT)
    assert "plays Noctvale" in refusal(bring, Club("noctvale"), EXPORT)
    assert "plays Flagrant Coasts" in refusal(stock, Club("coasts"), BUILDER_DATA)
    assert "not a builder's export" in refusal(bring, club, '{"sides": {}}')
    assert "has no factions.json" in refusal(stock, club, tmp_path)


def test_a_fault_in_the_data_names_its_file_and_line(tmp_path):
    text = refusal(stock, Club(), data_with(tmp_path, "items.json", '"cost": 35', '"cost": "dear"'))
    assert places(text) == ["items.json, line 10, cost"]


def test_the_shop_leaves_out_a_natural_weapon(tmp_path):
    club = stocked(
        data_with(tmp_path, "weapons.json", "[", '[{"id": "claw", "name": "Claw", "type": "natural", "cost": 15},', 1)
    )
    club.found("Crows")
    shop = {item.name for item in club.campaign.allowed.market(club.state.warbands[club["Crows"].id]).stock()}
    assert "Snuffer" in shop and "Claw" not in shop and "claw" in club.state.item_types


@pytest.mark.parametrize(("faction", "warns"), [("lamplighters", True), ("", False)])
def test_gear_off_the_list_warns_in_a_warband_that_was_founded_with_its_faction(tmp_path, faction, warns):
    club = stocked(data_with(tmp_path, "weapons.json", "[", '[{"id": "awl", "name": "Awl", "type": "melee"},', 1))
    club.do(c.Found("Crows", faction=faction))
    club.recruit("Crows", "Tam", type="link-bearer")
    assert not club.buy("Tam", "Snuffer").warnings
    assert list(club.buy("Tam", "Awl").warnings) == ["The Awl is not on the list of Lamplighters."] * warns
    assert club["Tam"].items == ["Awl", "Snuffer"]
