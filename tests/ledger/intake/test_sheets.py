from datetime import date

import pytest

from ledger.demo.season import Season
from ledger.errors import Overrulable
from ledger.games import GAMES
from ledger.intake.cells import conditions_cell, equipment_cell
from ledger.intake.rosters import read_rosters
from ledger.rules.values import shown_values
from tests.club import Club
from tests.ledger.intake.files import (
    ROSTERS,
    as_csv,
    as_ods,
    as_xlsx,
    bring,
    encoded,
    places,
    refusal,
    rows_of,
    stocked,
)

ROWS = rows_of(ROSTERS)
HEADER, *BODY = ROWS


def column(name, change):
    at = HEADER.index(name)
    return as_csv([HEADER, *([*row[:at], change(row[at]), *row[at + 1 :]] for row in BODY)])


def test_a_sheet_is_an_opening_balance():
    club = stocked()
    assert bring(club, ROSTERS) == ""
    wardens, severine = club["Ash Wardens"], club["Séverine"]
    assert (wardens.gold, wardens.favour, wardens.reputation) == (90, 12, 16)
    assert (wardens.player, wardens.leader) == ("Zoë", "Mother Ilse")
    assert (severine.move, severine.items, severine.conditions) == (3, ["Sword", "Sword"], ["Crippled Leg"])
    assert club["Eel Catchers"].gold == 1000 - 130 - 20 - 50 - 50 - 15
    assert club["Skipper O'Hare"].defense == 3 + 1
    assert club.open() == set()
    club.campaign.undo()
    assert not club.state.warbands


FORMS = {
    "byte-order mark": ROSTERS.encode("utf-8-sig"),
    "Windows text": ROSTERS.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 with tabs": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "old Mac line ends": ROSTERS.replace("\n", "\r"),
    "semicolons": as_csv(ROWS, delimiter=";"),
    "Excel's separator line": "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "title": 'Spring league; week 3, "final"\n\n' + ROSTERS,
    "empty rows": ROSTERS.replace("\n", "\n\n,,,\n"),
    "empty columns": as_csv(["", *row, "", ""] for row in ROWS),
    "columns reversed": as_csv(row[::-1] for row in ROWS),
    "repeated header": as_csv([*ROWS[:4], HEADER, *ROWS[4:]]),
    "total": ROSTERS + "Total,,,,460\n",
    "capital headings": as_csv([[cell.upper() for cell in HEADER], *BODY]),
    "small roles": column("Role", str.lower),
    "capital equipment": column("Equipment", str.upper),
    "small injuries": column("Injuries", str.lower),
    "stray spaces": as_csv([f" {cell}\xa0 " for cell in row] for row in ROWS).replace('",', '" , '),
    "120gc": column("Cost", "{}gc".format),
    "120.0": column("Cost", "{}.0".format),
    "4+": column("Bravery", "{}+".format),
    '5"': column("Move", '{}"'.format),
    '5" unquoted': ROSTERS.replace(",5,3,", ',5",3,'),
    "favor and defence": ROSTERS.replace("Favour", "Favor").replace("Defense", "Defence"),
    "measures in headings": ROSTERS.replace("Cost", "Cost (gc)").replace("Name", "Fighter"),
    "workbook": as_xlsx(Sheet1=ROWS),
    "workbook with a title": as_xlsx(Notes=[["Bring dice"]], Week=[["Spring"], [], *ROWS]),
    "worksheet called Rosters": as_xlsx(Old=ROWS[:2], Rosters=ROWS),
    "OpenDocument": as_ods(ROWS),
    "worksheet for each warband": as_xlsx(Ash=ROWS[:4], Eel=[HEADER, *ROWS[4:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_as_people_save_it_gives_the_same_result(form):
    club = stocked()
    state, game = club.state, club.campaign.game
    assert (
        read_rosters(encoded(FORMS[form]), "x", state, game)[0] == read_rosters(ROSTERS.encode(), "x", state, game)[0]
    )


def test_every_fault_is_reported_at_once_with_its_row():
    sheet = """Title
Warband,Name,Role,Cost,Move,Gold,Equipment
A,One,Leader,fifty,fast,10,
A,Two,Hreo,1,5,20,

A,one,Hero,1,5,,
A,Four,H,1,5,,
A,,Hero,1,5,,
A,Six,Hero,1,5,,Sword,Mace
B,Seven,Hero,1,0,,
B,Eight,Hero,1,5,,3x Sword
"""
    text = refusal(bring, stocked(), sheet)
    assert places(text) == [
        *("row 3, Cost", "row 3, Move", "row 4, Gold", "row 4, Role", "row 6", "row 7, Role", "row 8, Name"),
        *("row 9", "row 10", "row 11"),
    ]
    assert "“fifty”" in text and "Did you mean hero?" in text and "melee slot" in text


def test_a_broken_game_rule_can_be_overruled():
    club, sheet = stocked(), "Warband,Name,Role,Cost\nA,One,Leader,600\nA,Two,Hero,600"
    with pytest.raises(Overrulable, match="cannot afford"):
        bring(club, sheet)
    bring(club, sheet, overruled=True)
    assert club["A"].gold == -200


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Warband,Kämpfer\nA,B", "no column called Name"),
        ("Warband,Name\n,B", "no row above names a warband"),
        ("Warband,Name\n", "no rows"),
        ("Warband,Name,Cost,Price\nA,B,1,2", "are the same"),
        ('Warband,Name,Notes\nA,B,"open\nA,C,"x, y"\n', "row 2: a quote is left open"),
        ("Warband,Name,Type\nA,B,Wardn", "Did you mean Warden?"),
        ("Warband,Name\ndraw,B", "cannot be used"),
        ("Warband,Name\nA," + "x" * 201, "200 characters"),
        ("Warband,Name,Cost\nA,B,1000000001", "beyond a billion"),
        ("Warband,Name\nA,\x1b[31mB", "control characters"),
        ("Warband,Name\n" + "A,B\n" * 2001, "over 2,000 rows"),
        (b"x" * 5_000_001, "over 5 MB"),
        (as_xlsx(S=ROWS)[:-200], "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it again as .xlsx"),
        (as_xlsx(S=[["Warband", "Name", "Cost"], ["A", "B", "=1+1"]]), "row 2, Cost: its formula has no result"),
        (as_xlsx(S=[["Warband", "Name"], ["A", "#REF!"]]), "#REF!"),
        (as_xlsx(S=[["Warband", "Name", "Move"], ["A", "B", date(2026, 3, 4)]]), "into a date"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal(bring, stocked(), content)


def test_a_warband_cannot_join_twice():
    bring(club := stocked(), ROSTERS)
    assert places(refusal(bring, club, ROSTERS)) == ["row 2", "row 5"]


def test_what_is_unknown_warns_and_a_derived_value_does_not():
    club = stocked()
    sheet = (
        "Warband,Name,Cost,Paint,Reputation,Equipment,Injuries\nA,B,5,red,99,Swrod,Bad Knee;Hatred (Skit);talent:Dodge"
    )
    warnings = bring(club, sheet)
    assert all(word in warnings for word in ("“Paint”", "costs 0. Did you mean Sword?", "“Bad Knee”", "--leader"))
    assert "Reputation" not in warnings
    assert (club["A"].gold, club["A"].reputation) == (995, 0)
    assert (club["B"].conditions, club["B"].notes) == (["Dodge", "Hatred"], ("Bad Knee\nHatred (Skit)",))


def test_a_row_without_a_name_is_the_stash():
    bring(club := stocked(), "Warband,Name,Cost,Equipment,Notes\nA,B,5,,\nA,,,2x Mace,In debt")
    assert (club["A"].items, club["A"].gold, club["A"].notes) == (["Mace", "Mace"], 965, ("In debt",))


def test_a_type_fills_in_what_the_row_leaves_out():
    club = stocked()
    bring(
        club, "Warband,Name,Type,Move,Equipment,Injuries\nA,B,warden,,,Crippled Leg\nA,C,Mastiff,2,Fangs,Crippled Leg"
    )
    assert (club["B"].role, club["B"].move, club["C"].items, club["A"].gold) == ("hero", 3, ["Fangs"], 855)
    club.rule("C", remove_condition=("Crippled Leg",))
    assert club["C"].move == 4


def test_the_player_option_replaces_the_sheets():
    club = stocked()
    assert "not Zoë" in bring(club, ROSTERS, player="Ann")
    assert club["Ash Wardens"].player == "Ann"


def test_only_an_apostrophe_that_guards_a_formula_is_dropped():
    bring(club := Club(), "Warband,Name,Score\n'=A,'Ard,'-3\n'=A,''+B,")
    assert [unit.name for unit in club["=A"].units] == ["'Ard", "'+B"]
    assert club["=A"].score == -3


def test_a_noctvale_sheet_is_priced_by_role_and_ancestry():
    sheet = "Retinue,Fighter,Role,Type,Mt,XP,Relics,Injuries\nOwls,Ada,Leader,keen,,4,2,feat:Aim\nOwls,Bo,,,2,,,"
    bring(club := Club("noctvale"), sheet)
    assert (club["Owls"].crowns, club["Owls"].relics) == (1000 - 135 - 40, 2)
    assert (club["Ada"].m, club["Ada"].xp, club["Ada"].conditions, club["Bo"].mt) == (7, 4, ["Aim"], 2)


def test_a_coasts_sheet_has_points_glory_and_traits():
    sheet = """Company,Name,Role,Points,Glory,Fame,Injuries
Wolves,Ulf,Leader,3,12,6,Beautiful
Wolves,Spears,Group,4,2,,
Wolves,,,,,,Lucky"""
    club = Club("coasts")
    assert bring(club, sheet) == ""
    wolves = club["Wolves"]
    assert (wolves.fame, wolves.glory, wolves.points, wolves.conditions) == (6, 12, 4, ["Lucky"])
    assert club["Ulf"].conditions == ["Beautiful"]


def test_a_blightmeer_sheet_is_without_gear_and_may_lack_a_statistic():
    sheet = "Warband,Name,Role,Cost,Defense,Ranged,Injury,Equipment\nA,Kev,Leader,60,14+,-,1,Sword;Light Armor"
    bring(club := Club("blightmeer"), sheet)
    assert (club["Kev"].defence, club["Kev"].ranged, club["Kev"].injury, club["A"].gold) == (13, "-", 1, 425)


def sheet_of(state):
    yield ["Warband", "Name", "Type", "Role", "Cost", "Tags", "Equipment", "Injuries", *state.declared]
    for warband in state.warbands.values():
        for holder in (warband, *warband.units):
            own = [""] * 5
            if holder is not warband:
                role = "leader" if holder.id == warband.leader else holder.role
                own = [holder.name, holder.type, role, holder.cost, ",".join(holder.tags)]
            values = ["-" if name in holder.lacks else state.stored(holder).get(name, "") for name in state.declared]
            yield [warband.name, *own, equipment_cell(holder.items), conditions_cell(state, holder), *values]


def rosters_of(state):
    return [
        (holder.name, holder.values, sorted(c.name for c in holder.conditions), sorted(i.name for i in holder.items))
        + ((shown_values(state, holder),) if not any(held.effects for held in holder.conditions) else ())
        for warband in state.warbands.values()
        for holder in (warband, *warband.units)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_seasons_rosters_come_back_through_a_sheet(game):
    played = Season(game, 1).play(3, 6).timeline.state
    bring(club := Club(game), as_csv(sheet_of(played)))
    for before, after in zip(rosters_of(played), rosters_of(club.state), strict=True):
        assert after[: len(before)] == before
