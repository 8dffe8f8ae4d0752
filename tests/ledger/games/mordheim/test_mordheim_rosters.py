import pytest

from tests.ledger.games.mordheim.city import bands, empty, profile
from tests.ledger.intake.files import FIXTURES, bring, refusal
from tests.projections.export.test_workbook import holdings

ROSTER = (FIXTURES / "mordheim/lamplighters.mordheim.yml").read_text("utf-8")


def imported(old="", new="", club=None):
    assert old in ROSTER
    warnings = bring(club := club or empty(), ROSTER.replace(old, new), "club.mordheim.yml")
    return club, warnings


def test_a_roster_is_an_opening_balance():
    club, warnings = imported()
    rating = 34 + 18 + 17 + 3 * 7 + 20
    club.shows("The Lamplighters", gold=42, wyrdstone=3, rating=rating, leader="Ottokar Brühl")
    club.shows("The Lamplighters", items=["Club", "Club", "Lantern"])
    club.shows("Ottokar Brühl", **profile("4 5 4 3 3 2 4 1 8"), cost=60, conditions=["Step Aside", "Streetwise"])
    club.shows("Ottokar Brühl", tags=("human",), items=["Gromril Hammer", "Light Armour", "Lucky Charm", "Pistol"])
    club.shows("Limping Edda", xp=13, m=3, conditions=["Leg Wound"], items=["Boathook", "Dagger"])
    club.shows("Tallow", role="hired-sword", upkeep=15, conditions=["Wizard (Guttering Flame)"])
    club.shows("The Wicks", role="henchman", count=3, cost=25, xp=2, bs=4, items=["Bow", "Helmet"])
    club.shows("Old Snuffer", count=1, cost=0, tags=("large", "animal"), conditions=[])
    assert club.asked("") == [] and "No catalogue prices Boathook" in warnings


def test_what_is_imported_works_as_if_it_had_been_rolled():
    club, _ = imported("The Lamplighters", "Reavers")
    club.found("Rats")
    club.recruit("Rats", "Skit", "leader", 60)
    club.fight(xp={"The Wicks": 2}, absent=["Tallow"])
    club.play("Limping Edda/advance=2; Limping Edda/skill=Dodge; The Wicks/advance=3; The Wicks/advance=6")
    club.play("The Wicks/increase=bs; exploration=1,2").shows("The Wicks", i=4, bs=5)
    club.perform("seek", "Ottokar Brühl", item="Pistol")
    club.play("Ottokar Brühl/rarity=6").buy("Limping Edda", "Pistol")
    club.rule("Limping Edda", remove_condition=("Leg Wound",))
    club.shows("Limping Edda", m=4)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("heros:", "Heroes:"), ("\n", "\r\n"), ("gc: 42", "gc: 42 gc"), ("XP]", " xp]"), ("Club, Club", "2 Clubs")),
        *(
            ("3 Marksmen", "3x marksman"),
            ("Leader, Streetwise", "LEADER; streetwise"),
            ("Bow, Dagger", "[Bow, Dagger]"),
        ),
        *(("M4, WS5, BS4, S3,", "m 4 ws 5 bs 4 S3(4)"), ("Light Armour", "light armor"), ("rules:\n", "rules: none\n")),
        ("M4, WS5, BS4, S3, T3, W2, I4, A1, Ld8, Sv6+", "{M: 4, WS: 5, BS: 4, S: 3, T: 3, W: 2, I: 4, A: 1, Ld: 8}"),
        ("stats: M4, WS2, BS2, S3, T3, W1, I4, A1, Ld8, Sv-", "stats:"),
        *(("weapons:\n", "weapons: Staff\n"), ("Helmet", "Helmet."), ("M4, WS3, BS4, S3, T3, W1, I4", "I4")),
    ],
)
def test_other_ways_to_type_it_read_the_same(old, new):
    assert holdings(imported(old, new)[0]) == holdings(imported()[0])


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("3 Marksmen", "8 Marksmen", "5 models at most"),
        ("Marksmen", "Dire Wolves", "No Dire Wolf fights for"),
        ("Dagger, Boathook", "Axe, Axe, Axe", "hand weapon"),
        ("Leader, ", "", "Nobody in The Lamplighters has the role leader"),
        ("M3, WS4, BS3, S4", "M3, BS3, Str4", "WS and S"),
    ],
)
def test_limits_and_gaps_only_warn(old, new, warning):
    assert warning in imported(old, new)[1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("warband: The", "band: The", "is not a roster"),
        ("gc: 42", "gc: plenty", "line 3"),
        ("shards: 3", "shards: -1", "line 4"),
        ("[13XP]", "[13.5XP]", "NAME (TYPE) [12XP]"),
        ("(Champion) [13XP]", "(Champion) 13XP", "NAME (TYPE) [12XP]"),
        ("(Champion) [13XP]", "(Champion [13XP]", "NAME (TYPE) [12XP]"),
        ("3 Marksmen", "0 Marksmen", "The number of models"),
        ("M3, WS4", "M2D6, WS4", "M needs a number"),
        ("M3, WS4", "M3, M4", "M is given twice"),
        ("Limping Edda", "Tallow", "a second Tallow"),
        ("- hero: Tallow", "- name: Tallow", "needs a value"),
        ("The Lamplighters", "Reavers", "in this campaign already"),
        ("    armour: Helmet", "  armour: Helmet", "is not YAML or JSON at line 28"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(old, new, cause):
    assert old in ROSTER and cause in refusal(bring, bands(), ROSTER.replace(old, new), "club.mordheim.yml")


@pytest.mark.parametrize(("last", "warned"), [("Halfling Scout", False), ("Pit Fighter", True)])
def test_the_size_is_judged_once_everybody_has_arrived(last, warned):
    groups = "".join(f"\nPyres,,{name},Zealot,4" for name in "ABC")
    sheet = (
        f"Warband,Faction,Name,Type,Models\nPyres,Witch Hunters,Bodo,Witch Hunter Captain,{groups}\nPyres,,Pim,{last},"
    )
    assert ("12 models at most" in bring(empty(), sheet, "club.csv")) == warned


def test_a_faction_with_no_list_is_kept_from_a_sheet():
    bring(club := empty(), "Warband,Faction,Name,Role,Cost\nPit Dogs,Pit Fighters,Brak,leader,80", "club.csv")
    assert club["Pit Dogs"].faction == "Pit Fighters"
