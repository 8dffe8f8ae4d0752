import json

import pytest

from ledger import Campaign, Refusal
from ledger import commands as c
from ledger.store import MemoryStore
from tests.club import refused
from tests.ledger.games.mordheim.city import City, bands, empty
from tests.ledger.intake.files import as_csv, bring, refusal
from tests.projections.export.seasons import exported, workbook
from tests.projections.export.test_workbook import holdings


def with_a_pair():
    return bands().hire("Pair", "warrior", 2).given("Pair", "Bow").given("Reavers", "Axe", "Axe", "Axe", gold=500)


@pytest.mark.parametrize(
    ("command", "gold", "count", "carried", "stashed"),
    [
        (c.Recruit("Reavers", "spearmen", count=2), -70, 5, "Spear", "Axe Axe Axe"),
        (c.Recruit("Reavers", "Spearmen", role="henchman", cost=20), -30, 4, "Spear", "Axe Axe Axe"),
        (c.Recruit("Reavers", "Mob", "warrior", item=("Club",), count=4), -112, 3, "Spear", "Axe Axe Axe"),
        (c.Buy("Spearmen", "Shield"), -15, 3, "Shield Spear", "Axe Axe Axe"),
        (c.Sell("Spearmen", "Spear"), 15, 3, "", "Axe Axe Axe"),
        (c.Give("Reavers", "Axe", "Spearmen"), 0, 3, "Axe Spear", ""),
        (c.Give("Spearmen", "Spear", "Reavers"), 0, 3, "", "Axe Axe Axe Spear Spear Spear"),
        (c.Give("Spearmen", "Spear", "Otto"), 0, 3, "", "Axe Axe Axe Spear Spear"),
        (c.Give("Spearmen", "Spear", "Pair"), 0, 3, "", "Axe Axe Axe Spear"),
        (c.Dismiss("Spearmen", 2), 0, 1, "Spear", "Axe Axe Axe Spear Spear"),
        *((c.Dismiss("Spearmen", count), 0, 3, "", "Axe Axe Axe Spear Spear Spear") for count in (3, None)),
    ],
)
def test_a_group_trades_one_for_each_model(command, gold, count, carried, stashed):
    (club := with_a_pair()).do(command)
    club.shows("Spearmen", count=count, items=carried.split())
    club.shows("Reavers", gold=500 + gold, items=stashed.split())
    club.replays()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (c.Give("Pair", "Bow", "Spearmen"), "Spearmen need 3 × Bow, .* Pair can give 2"),
        (c.Give("Greta", "Helmet", "Spearmen"), "need 3 × Helmet, .* Greta can give 1"),
        (c.Dismiss("Spearmen", 4), "only 3 models"),
        (c.Dismiss("Spearmen", 0), "count"),
        (c.Recruit("Reavers", "Twins", "champion", count=2), "one model"),
        (c.Recruit("Reavers", "Spearmen", "marksman"), "a group already"),
        (c.Recruit("Reavers", "Spearmen", set={"ws": 5}), "a group already"),
        (c.Ruling("Spearmen", "paper", set={"count": -1}), "below 0"),
        (c.Ruling("Otto", "paper", set={"count": 2}), "one model"),
        (c.Ruling("Otto", "paper", set={"count": 0}), "one model"),
        (c.Ruling("Spearmen", "paper", role="hero"), "one model"),
    ],
)
def test_what_cannot_be_done_with_models(command, cause):
    with refused(Refusal, cause):
        with_a_pair().do(command)


def test_a_ruling_changes_the_count_and_a_group_lives_while_it_has_a_model():
    club = bands().given("Spearmen", count=5, xp=2)
    club.shows("Reavers", rating=75 + 35, gold=500)
    club.given("Spearmen", count=0).shows("Spearmen", status="dead", items=[])
    club.rule("Spearmen", status="ready")
    club.shows("Spearmen", status="ready", count=1)


def test_a_hero_who_is_ruled_a_henchman_is_a_group_of_one():
    (club := bands()).rule("Otto", role="henchman")
    club.rule("Otto", add={"count": 1})
    club.shows("Otto", count=2)


def test_a_group_that_is_ruled_to_rest_sits_out_and_still_counts():
    club = bands().given("Spearmen", rest=2).fight().finish()
    club.shows("Spearmen", status="resting", rest=1, xp=0)
    club.shows("Reavers", rating=78 + 15)
    club.given("Spearmen", rest=0).shows("Spearmen", status="ready")


def test_the_roster_gives_every_units_count(warledger):
    warledger("init club.warledger --game mordheim")
    for line in ("found W", "recruit W Hans --type champion", "recruit W Mob --role henchman --cost 25 --count 3"):
        warledger(line)
    warledger("dismiss Mob --count 1")
    [warband] = json.loads(warledger("roster --json"))["warbands"]
    assert ([unit["count"] for unit in warband["units"]], warband["values"]["gold"]) == ([1, 2], 390)


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Name", "3x Spearmen"),
        ("Name", "Spearmen (x3)"),
        *((f"Name,{h}", "Spearmen,3") for h in ("Qty", "Models", "Count")),
    ],
)
@pytest.mark.parametrize("new", [False, True])
def test_a_sheets_row_for_several_henchmen_is_one_group(heading, name, new):
    bring(club := empty(), f"Warband,{heading},Type,Equipment\nHerons,{name},Warrior,Spear", new=new)
    club.shows("Spearmen", count=3, items=["Spear"])
    club.shows("Herons", gold=500 - 3 * 35, rating=15)


def test_a_sheets_row_for_several_heroes_is_several_units():
    bring(club := empty(), "Warband,Name,Type\nHerons,2x Lad,Youngblood")
    assert [(unit.name, unit.count) for unit in club["Herons"].units] == [("Lad 1", 1), ("Lad 2", 1)]


def test_a_sheet_that_counts_a_group_in_two_ways_is_refused():
    assert "it says 3, and the column Models says 2" in refusal(
        bring, empty(), "Warband,Name,Models,Cost\nH,3x Mob,2,25"
    )


def seasoned():
    club = bands("Reikland").hire("Bows", "marksman", 2, xp=1).hire("Grim", "pit-fighter").given("Hans", "Gromril Axe")
    club.fell("Greta").play("Greta/injury=22; Bows/advance=3").finish()
    return club.has("Hans", "skill:Dodge", "Streetwise").has("Reavers", "Straggler").given("Reavers", "Gem")


@pytest.mark.parametrize("way", ["xlsx", "csv", "next season"])
def test_groups_come_along_as_they_stand(way):
    club, fresh = seasoned(), empty()
    if way == "next season":
        fresh = City(campaign=Campaign(MemoryStore(), "Ann"))
        fresh.campaign.start_after(club.campaign, "Next", {}, warbands=True)
    else:
        sheet = exported(club, way) if way == "xlsx" else as_csv(workbook(club)["Rosters"].values)
        bring(fresh, sheet, f"season.{way}")
    assert holdings(fresh) == holdings(club)
    fresh.only("Bows", xp={"Bows": 2}).play("Bows/advance=3; Bows/advance=7; Bows/increase=bs")
    fresh.shows("Bows", count=2, i=4, bs=5)


def test_a_workbook_keeps_a_rest_and_comes_back_without_a_warning():
    club = bands().hire("Lad", "youngblood", rest=2)
    assert (bring(fresh := empty(), exported(club, "xlsx"), "season.xlsx"), fresh["Lad"].rest) == ("", 2)
