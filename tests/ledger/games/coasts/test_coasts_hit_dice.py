"""The values that follow from Hit Dice, through play, corrections, imports and campaigns of the first release."""

import json
import shutil
from pathlib import Path

import pytest

from ledger import commands as c
from ledger.corrections.requests import Amend, Retract
from tests.ledger.games.coasts.companies import Listed

RELEASED = Path(__file__).parents[4] / "fixtures" / "campaigns" / "coasts-1.warledger"
either_first = pytest.mark.parametrize("order", [("captain", "hearth"), ("hearth", "captain")], ids=" then ".join)


def led(order=("captain", "hearth")):
    """Entries 3 and 4 are the Captain, with 4 HD, and his Group."""
    club = Listed()
    for who in order:
        getattr(club, who)()
    club.hire("Levy", "Footmen")
    club.hire("Ulf", role="champion", cost=3)
    club.rivals("open")
    return club


@either_first
def test_the_captains_group_has_his_hit_dice(order):
    club = led(order)
    assert [club[name].fs for name in ("Hearth", "Levy", "Ragna")] == [16, 12, 8]


@pytest.mark.parametrize(
    ("commands", "hearth", "levy"),
    [
        ([c.Dismiss("Ragna")], 12, 12),
        ([c.Dismiss("Ragna"), c.Recruit("Wolves", "Orm", role="captain", cost=2)], 14, 12),
        ([c.Dismiss("Hearth"), c.Ruling("Levy", "agreed", tag=("captains-group",))], 12, 16),
        ([c.Transfer("Ragna", "Ravens", "bribed")], 12, 12),
        ([c.Transfer("Hearth", "Ravens", "bribed")], 12, 12),
        ([c.Found("Seals"), c.Transfer("Hearth", "Seals", "bribed")], 12, 12),
        ([c.Ruling("Ragna", "drowned", status="dead")], 12, 12),
        ([c.Ruling("Ragna", "grew", cost=6)], 18, 12),
        ([c.Ruling("Wolves", "mutiny", leader="Ulf")], 15, 12),
        ([c.Ruling("Hearth", "losses", add={"fs": -2}), c.Dismiss("Ragna")], 10, 12),
    ],
)
def test_it_follows_whoever_leaves_or_changes(commands, hearth, levy):
    club = led()
    club.do(*commands)
    assert (club["Hearth"].fs, club["Levy"].fs) == (hearth, levy)


def test_dice_follow_the_weapon_and_its_bearer():
    club = led()
    club.buy("Wolves", "Heavy Weapon")
    club.do(c.Give("Wolves", "Heavy Weapon", "Ragna"))
    assert club["Ragna"].dice == 12
    club.do(c.Give("Ragna", "Heavy Weapon", "Ulf"))
    assert (club["Ragna"].dice, club["Ulf"].dice) == (0, 9)
    club.rule("Ulf", cost=5)
    assert (club["Ulf"].fs, club["Ulf"].dice) == (10, 15)
    club.do(c.Sell("Ulf", "Heavy Weapon"))
    assert club["Ulf"].dice == 0


@either_first
def test_a_correction_of_the_captain_reaches_his_group_and_his_weapon(order):
    club, entry = led(order), str(3 + order.index("captain"))
    club.buy("Ragna", "Medium Weapon")
    club.correct(Amend(entry, options={"cost": "2"}))
    assert (club["Hearth"].fs, club["Ragna"].fs, club["Ragna"].dice) == (14, 4, 4)
    assert {replayed.verdict for replayed in club.campaign.replay()} == {"agrees"}


@either_first
@pytest.mark.parametrize(("gone", "left", "fs"), [("captain", "Hearth", 12), ("hearth", "Ragna", 8)])
def test_either_can_be_retracted(order, gone, left, fs):
    club = led(order)
    club.correct(Retract(str(3 + order.index(gone))))
    assert club[left].fs == fs


def shown(warledger, company, key="values"):
    [warband] = json.loads(warledger(f"roster {company} --json"))["warbands"]
    return {unit["name"]: unit[key] for unit in warband["units"]}


def test_a_workbook_reads_back_with_nothing_counted_twice(warledger):
    warledger("init club.warledger --game coasts")
    warledger("found Wolves --faction standard")
    warledger("recruit Wolves Ragna --role captain --cost 4 --item 'Heavy Weapon' --item Shield")
    warledger("recruit Wolves Hearth --type Horsemen --trait Chariot --tag captains-group")
    warledger("export club.xlsx")
    Path("club.warledger").unlink()
    warledger("init new.warledger --game coasts")
    warledger("import club.xlsx")
    assert shown(warledger, "Wolves") == {
        "Ragna": {"glory": 0, "fs": 8, "resolve": 4, "toughness": 2, "dice": 12},
        "Hearth": {"glory": 0, "fs": 10, "resolve": 4, "toughness": 4},
    }
    assert shown(warledger, "Wolves", "cost") == {"Ragna": 4, "Hearth": 8}
    warledger("dismiss Ragna")
    assert shown(warledger, "Wolves")["Hearth"]["fs"] == 6


def test_a_sheet_is_taken_as_written_and_has_the_lists_from_then_on(warledger):
    Path("sheet.csv").write_text(
        "Warband,Faction,Name,Role,Type,Cost,Tags,Equipment\n"
        'Wolves,Standard,Ragna,captain,Jarl,4,,"Heavy Weapon, 2x Shield"\n'
        "Wolves,,Hearth,group,Footmen,30,captains-group,Shield\n"
        "Wolves,,Levy,group,Footmen,,,\n"
    )
    warledger("init club.warledger --game coasts")
    warledger("import sheet.csv")
    assert shown(warledger, "Wolves") == {name: {"glory": 0} for name in ("Ragna", "Hearth", "Levy")}
    assert shown(warledger, "Wolves", "cost") == {"Ragna": 4, "Hearth": 30, "Levy": 0}
    assert "33 points" in warledger("recruit Wolves Hird --type Footmen", status=1)
    assert "slot is full" in warledger("buy Ragna 'Light Weapon'", status=1)


@pytest.fixture
def first_listed(warledger):
    """The entry that founds the first company with lists, in a campaign from before the game had any."""
    shutil.copy(RELEASED, "club.warledger")
    warledger("found Wolves --faction standard")
    return json.loads(warledger("verify --json"))["entries"]


def test_a_released_campaign_gains_the_values_and_house_rules(warledger, first_listed):
    warledger("house --set max_groups=1")
    warledger("recruit Wolves Hird --type Footmen")
    assert "2 Groups" in warledger("recruit Wolves Levy --type Footmen", status=1)
    assert shown(warledger, "Wolves") == {"Hird": {"glory": 0, "fs": 12, "resolve": 4, "toughness": 2}}
    warledger("verify")
    assert "max_groups" in warledger(f"retract {first_listed} --reason slip --yes", status=1)


def test_they_go_with_an_undone_founding_and_come_with_the_next(warledger, first_listed):
    warledger("undo --yes")
    assert "max_groups" not in warledger("house")
    warledger("found Ravens --faction open")
    assert "max_groups" in warledger("house")


def test_they_pass_to_the_next_company_when_that_founding_is_retracted(warledger, first_listed):
    warledger("found Ravens --faction open")
    warledger("recruit Ravens Hird --type Footmen")
    for verb in ("retract", "reinstate"):
        warledger(f"{verb} {first_listed} --reason slip --yes")
        assert shown(warledger, "Ravens")["Hird"]["fs"] == 12
        assert json.loads(warledger("replay --json"))["ok"]
        warledger("verify")
