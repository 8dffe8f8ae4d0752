"""Edition 1.0 with the rest of the ledger: house rules, a club's tables, corrections and the workbook."""

import pytest

from ledger import Refusal
from ledger import commands as c
from ledger.corrections.requests import Amend
from ledger.demo.season import Season
from ledger.intake.house.writing import house_file
from ledger.scripts.checks.effects import effect_faults
from tests.club import refused
from tests.ledger.games.wyrdcry.one.bands import DATA, MAGIC, bands, empty, listed
from tests.ledger.intake.files import bring, house_of, stock
from tests.projections.export.seasons import exported
from tests.projections.export.test_workbook import holdings

DEFAULTS = {
    "surgeon_fee": 15,
    "surgery_survives_on": 3,
    "hero_gear_on": 3,
    "henchman_gear_on": 3,
    "max_injuries": 3,
    "ransom_percent": 50,
    "renown_on": 6,
    "hero_at_renown": 3,
    "health_advance": 2,
    "max_talents": 5,
    "max_units": 15,
    "party_size": 5,
    "rarity_on": 6,
    "underdog_gap": 5,
    "sell_step": 5,
}


def test_the_house_rules_have_their_defaults():
    assert {rule.name: rule.default for rule in empty().campaign.game.rulebook().house} == DEFAULTS


@pytest.mark.parametrize(
    ("house", "answers", "holder", "expected"),
    [
        ({"surgeon_fee": 40}, "Greta/injury=12; Greta/surgeon=yes", "Reavers", {"gold": 460}),
        (
            {"surgery_survives_on": 5},
            "Greta/injury=12; Greta/surgeon=yes; Greta/surgery=4",
            "Greta",
            {"status": "dead"},
        ),
        ({"hero_gear_on": 2}, "Greta/injury=11; Greta/gear=2", "Reavers", {"items": ["Mace"]}),
        ({"henchman_gear_on": 2}, "Pip/injury=1; Pip/gear=2", "Reavers", {"items": ["Axe"]}),
        ({"max_injuries": 0}, "Greta/injury=21", "Greta", {"status": "dead"}),
        ({"ransom_percent": 100}, "Greta/injury=62; Greta/ransom=gold", "Rats", {"gold": 905}),
        ({"renown_on": 3}, "Pip/injury=2; Reavers/marked=Pip; Hans/renown=2", "Hans", {"renown": 2}),
        ({"health_advance": 3}, "Greta/injury=66; Greta/advance=health", "Greta", {"health": 17}),
        (
            {"max_talents": 1},
            "Hans/injury=66; Hans/advance=move; Reavers/marked=Hans; Hans/renown=6",
            "Hans",
            {"renown": 3},
        ),
    ],
)
def test_a_house_rule_of_the_aftermath(house, answers, holder, expected):
    bands(**house).fell(answers.partition("/")[0]).play(answers).shows(holder, **expected)


def test_the_house_rules_of_growth():
    club = bands(hero_at_renown=1, max_talents=1).level("Pip").play("Pip/advance=move; Pip/talent=Scout")
    club.shows("Pip", role="hero")
    club.set("Pip", renown=2)
    assert club.play("Pip/renown.2=6; Pip/advance.2=fight").asked() == ["Reavers/party"]


def test_the_house_rules_of_numbers_and_prices():
    club = listed(max_units=6, party_size=2, rarity_on=3, underdog_gap=2, sell_step=3)
    with refused(Refusal, "6 fighters at most"):
        club.recruit("Reavers", "Ulf", cost=0)
    club.perform("seek", "Hans", item="Owl Glass")
    club.play("Reavers/rarity=3").buy("Hans", "Owl Glass")
    club.do(c.Sell("Hans", "Owl Glass"))
    club.shows("Reavers", gold=500 - 38 + 18)
    club.set("Rats", favour=2)
    club.fight(underdog=["bounty"]).skip_to("party").refuses("Reavers/party", "Hans,Greta,Otto", "up to 2")


def test_the_shipped_tables_pass_a_clubs_checks():
    club = empty()
    assert effect_faults(club.state, club.campaign.game) == []


def changed(table, row, club=None):
    (club := club or listed()).do(house_of(club, f"tables: {{{table}: {{rows: [{row}]}}}}"))
    return club


@pytest.mark.parametrize(
    ("table", "row", "dice", "answers", "expected"),
    [
        ("encounter", "{roll: 22, name: Fence, do: [change: {gold: 7}]}", "2,2", "", {"gold": 607}),
        ("encounter", "{roll: 11, amount: 3}", "1,1", "Reavers/explorer=Hans; Reavers/outcome=1", {"favour": 1}),
        (
            "encounter",
            "{roll: 22, name: Niche, then: explorer, options: [effigy]}",
            "2,2",
            "Reavers/explorer=Hans; Reavers/outcome=6",
            {"items": ["Lucky Charm"]},
        ),
        (
            "encounter",
            "{roll: 4444, amount: 2}",
            "4,4,4,4",
            "Reavers/explorer=Hans; Reavers/outcome=4,5",
            {"favour": 2},
        ),
        (
            "mugged",
            "{roll: 4-6, do: [change: {gold: 5}]}",
            "1,1",
            "Reavers/explorer=Hans; Reavers/outcome=6",
            {"gold": 605},
        ),
        (
            "lesser",
            "{roll: 2, name: Boots, do: [gain: Boots]}",
            "4,4",
            "Reavers/lesser=2",
            {"gold": 600, "items": ["Boots"]},
        ),
        ("greater", "{roll: 5, name: Plate, change: {gold: 50}}", "2,2,2,2", "Reavers/greater=5", {"gold": 650}),
        (
            "magic",
            "{roll: 3, name: Bell}",
            "2,2,2,2",
            "Reavers/greater=6; Reavers/magic=3",
            {"items": ["Bell"], "reputation": 6},
        ),
        ("standing", "{roll: 0-5, amount: 60}", "1,2", "", {"gold": 560}),
    ],
)
def test_a_club_changes_a_row_of_the_exploration(table, row, dice, answers, expected):
    club = changed(table, row).explore(dice).play(answers)
    club.shows("Reavers", **expected)
    club.replays()


def test_a_club_changes_a_talent_a_mutation_and_a_province():
    club = changed("agility", "{roll: 1, name: Sprinter, gives: talent, change: {move: 2}}")
    changed("mutation", "{roll: 11-13, change: {fight: 1}}", club)
    changed("province", "{roll: 7, name: Horsemen, options: [Youngblood], change: {move: 1}, amount: 5}", club)
    club.raised("mercenaries", "Horsemen,Hardy", Kid="youngblood", Wat="Warrior").shows("Kid", move=6)
    club.shows("Wat", move=5)
    club.recruit("Reavers", "Blob", "henchman", 0, ["mutant"], fight=3)
    club.play("Blob/mutation=12").shows("Blob", fight=4)
    club.level("Otto").play("Otto/advance=fight").refuses("Otto/talent", "Acrobatic")
    club.play("Otto/talent=Sprinter").shows("Otto", move=7)


def test_a_province_of_the_clubs_own_survives_the_workbook():
    def started():
        club = changed("province", "{roll: 7, name: Horsemen}", empty())
        club.do(house_of(club, "conditions: {Horsemen: {kind: province, of: warband}}"))
        return club

    club = started().raised("mercenaries", "Horsemen,Hardy")
    club.recruit("Band", "Nob", "hero", 0)
    bring(fresh := started(), exported(club, "xlsx"), "season.xlsx")
    assert (fresh["Band"].conditions, fresh.asked("Band")) == (["Hardy", "Horsemen"], [])


def test_the_written_rules_read_back_as_no_change():
    for club in (empty(), changed("lesser", "{roll: 2, name: Boots, do: [gain: Boots]}")):
        assert house_of(club, house_file(club.state)) == c.House()


def long_aftermath():
    """Greta gains a level, the scenario's loot is 20 gc and a Sword, and the party meets the Courier and a Store."""
    club = bands().has("Otto", "Scout").fight(loot=2)
    club.play("Reavers/lesser=7; Reavers/amount=2; Reavers/lesser.2=6; Reavers/marked=Greta; Hans/renown=1")
    club.play("Greta/renown=6; Otto/renown=1; Pip/renown=1; Kurt/renown=1; Greta/advance=fight; Greta/talent=Endure")
    club.play("Greta/renown.2=1; Reavers/party=Hans,Greta,Otto,Pip,Kurt; Reavers/explore=5,5,5,4,4")
    club.play("Reavers/encounter=555; Reavers/choice=gold; Reavers/encounter.2=44; Reavers/lesser.3=9")
    club.buy("Otto", "Rope", 5)
    return club


@pytest.mark.parametrize(
    ("question", "value", "answers", "reavers", "greta"),
    [
        ("Reavers/explore", "4,5,4,5,5", {}, {}, {}),
        ("Reavers/explore", "1,2,3,4,5", {}, {"gold": 615, "items": ["Sword"]}, {}),
        ("Reavers/explore", "5,5,5,1,2", {}, {"items": ["Sword"]}, {}),
        ("Reavers/explore", "1,2,6,4,4", {"Reavers/lesser.3": "2"}, {"gold": 616, "items": ["Sword"]}, {}),
        ("Reavers/explore", "5,5,5,3,3", {"Reavers/encounter.2": "none"}, {"items": ["Sword"]}, {}),
        (
            "Reavers/encounter",
            "44",
            {"Reavers/lesser.3": "9", "Reavers/encounter.2": "555", "Reavers/choice": "gold"},
            {},
            {},
        ),
        ("Reavers/party", "none", {}, {"gold": 615, "items": ["Sword"]}, {}),
        ("Reavers/party", "Hans,Greta,Pip", {"Reavers/explore": "5,5,5"}, {"items": ["Sword"]}, {}),
        ("Reavers/lesser", "2", {}, {"gold": 626}, {}),
        ("Reavers/lesser", "11", {"Reavers/choice": "favour"}, {"gold": 625, "favour": 1}, {}),
        ("Reavers/lesser.2", "7", {"Reavers/amount.2": "1"}, {"gold": 655, "items": ["Light Armour"]}, {}),
        ("Reavers/lesser.3", "10", {}, {"gold": 655, "favour": 1, "items": ["Sword"]}, {}),
        ("Greta/renown", "2", {}, {}, {"renown": 0, "fight": 3, "conditions": []}),
        ("Greta/renown.2", "6", {"Greta/advance.2": "move"}, {}, {"renown": 2, "move": 6}),
        ("Pip/renown", "6", {"Pip/advance": "move"}, {"reputation": 3}, {}),
    ],
)
def test_an_amendment_keeps_the_later_answers_that_still_belong(question, value, answers, reavers, greta):
    (club := long_aftermath()).correct(Amend(f"b1/{question}", value), answers)
    club.shows("Reavers", **{"gold": 645, "favour": 0, "items": ["Light Armour", "Sword"]} | reavers)
    club.shows("Greta", **{"renown": 1, "fight": 4, "conditions": ["Endure"]} | greta)
    assert (club.asked(), club["Otto"].items) == ([], ["Rope"])
    club.replays()


def test_more_loot_in_an_amended_report_does_not_take_an_encounters_roll():
    (club := long_aftermath()).correct(Amend("b1", options={"Reavers.loot": "3"}), {"b1/Reavers/lesser.3": "2"})
    club.shows("Reavers", gold=646, items=["Light Armour", "Sword"])
    club.correct(Amend("b1", options={"Reavers.loot": "1"}))
    club.shows("Reavers", gold=645, items=["Light Armour"])
    club.replays()


def test_an_amended_roll_keeps_the_advance_of_the_later_level():
    club = bands().level("Pip").play("Pip/advance=fight; Pip/renown.2=6; Pip/advance.2=move").skip_to()
    club.correct(Amend("b1/Pip/renown", "1"))
    club.shows("Pip", renown=1, fight=3, move=6)
    club.replays()


def test_an_amended_party_keeps_its_dice_and_its_explorer():
    club = bands().explore("1,1").play("Reavers/explorer=Greta; Reavers/outcome=1; Greta/injury=22")
    club.correct(Amend("b1/Reavers/party", "Greta,Kurt"))
    assert (club["Greta"].move, club.asked()) == (4, [])
    club.correct(Amend("b1/Reavers/party", "Hans,Otto"), {"Reavers/explorer": "Otto", "Otto/injury": "23"})
    assert (club["Greta"].move, club["Otto"].fight) == (5, 2)
    club.replays()


def test_a_workbook_imports_back_the_same():
    stock(club := empty(), DATA)
    bring(club, (DATA.parent / "toll-keepers.json").read_text("utf-8"), "x.json")
    club.answer("Toll Keepers/province", "Well-connected,Desperate")
    club.rule("Toll Keepers", condition=("Tower", "To the Rescue"), set={"shards": 2}, item=(MAGIC[1], "Lucky Charm"))
    club.rule("Brand", condition=("Well-Connected", "Fall Back!", "Hatred", "spell:Spark"), item=(MAGIC[4],))
    bring(fresh := empty(), exported(club, "xlsx"), "season.xlsx")
    assert (holdings(fresh), fresh.asked("")) == (holdings(club), [])
    for each in (club, fresh):
        each.rule("Brand", remove_condition=("Horrible Scars", "Crippled Leg"))
    assert holdings(fresh) == holdings(club)


@pytest.mark.parametrize("seed", range(3))
def test_a_demo_season_replays_and_imports_back_the_same(seed):
    (club := empty()).campaign = Season("wyrdcry", seed, edition="1.0").play(4, 6)
    club.replays()
    assert bring(fresh := empty(), exported(club, "xlsx"), "season.xlsx") == ""
    assert holdings(fresh) == holdings(club)
