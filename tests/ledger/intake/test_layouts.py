"""Rosters as clubs lay them out."""

import pytest

from ledger import commands as c
from ledger.intake.grids import Columns
from ledger.intake.rosters import read_rosters
from tests.club import Club
from tests.ledger.intake.files import as_xlsx, bring, encoded, house_of, refusal, rows_of, stocked

HEADER = "Warband,Name,Role,Cost,Equipment\n"
MAUD, TIB, WAT = "Herons,Maud,Leader,140,\n", "Herons,Tib,Hero,95,\n", "Herons,Wat,Henchman,45,\n"
BARE = "Name,Role,Cost\nMaud,Leader,140\nTib,Hero,95\nWat,Henchman,45\n"
VOLES = "Name,Role,Cost\nRask,Leader,120\n"


def read(content, name="club.csv", club=None, **options):
    club = club or Club()
    return read_rosters(encoded(content), name, club.state, club.campaign.game, **options)


def brought(content, name="club.csv", game="wyrdcry", **options):
    bring(club := Club(game), content, name, **options)
    return club


def units(club, warband="Herons"):
    return [(unit.name, unit.role, unit.cost) for unit in club[warband].units]


THE_SAME = {
    **{f"a row {total}": f"{HEADER}{MAUD}{TIB}{WAT}{total}" for total in (
        "Herons,Subtotal,,280", "Herons,Warband total,,280", ",TOTAL:,,280", "Herons total,,,280", ",,Sub-total,280",
        "Herons,Total,3 models,280", "Herons,Subtotal,Henchmen,45", "Herons,Total cost (gc),,280", ",,,280",
    )},
    "headings": f"{HEADER}Herons,HEROES\n{MAUD}{TIB}— Henchmen —\n{WAT}Herons,Stash",
    "roles from headings": "Warband,Name,Cost\n,Heroes\nHerons,Maud (leader),140\n,Tib,95\n,Henchmen:\n,Wat,45",
    "a heading of the club's own": f"{HEADER}{MAUD}{TIB}Herons,THE RABBLE\n{WAT}",
    "the warband once": "Warband,Name,Role,Cost\nHerons,Maud,Leader,140\n,Tib,Hero,95\n,Wat,Hench,45",
    "the warband above": "Warband,Name,Role,Cost\nHerons\n,Maud,Leader,140\n,Tib,Hero,95\n,Wat,Henchman,45",
    "roles under Type": "Herons\n" + BARE.replace("Role", "Type"),
    "roles under another word": "Herons\n" + BARE.replace("Role", "Grade"),
    "a title": "Spring league\nHerons roster\n\n" + BARE,
    "a labelled title": "Wyrdcry\nName:,Herons,Date:,3 March\n" + BARE,
    "a tab": as_xlsx(Herons=rows_of("Spring league 2026\n" + BARE)),
    "a title on Sheet1": as_xlsx(Sheet1=rows_of("Herons\n" + BARE)),
    "a tab for each role": as_xlsx(
        Heroes=rows_of("Warband,Name,Cost\nHerons,Maud (leader),140\nHerons,Tib,95"),
        Henchmen=rows_of("Warband,Name,Cost\nHerons,Wat,45"),
    ),
    "a table for each role": "Herons\nHeroes\nName,Pts\nMaud - leader,140\nTib,95\n\nHenchmen\nPts,Fighter\n45,Wat",
    "ticks for roles": "Herons\nName,Hero?,Leader?,Gold (each)\nMaud,x,x,140\nTib,x,,95\nWat,no,,45",
    "a header of two rows": "Herons\nFighter,,Base gc\nName,Role,\nMaud,Leader,140\nTib,Hero,95\nWat,Hench,45",
    "the player first": "Player,Warband,Name,Role,Cost\nAnn,Herons,HEROES\nAnn,Herons,Maud,Leader,140\n"
    "Ann,Herons,Tib,,95\nAnn,Herons,Wat,Henchman,45\nAnn,Herons,Total,,280",
    "numbered rows": "Herons\n#,Unit,Role,Points\n1,Maud,Leader,140\n2,Tib,Hero,95\n3,Wat,Henchman,45",
    "the leader in a remark": "Herons\nName,Role,Cost,Notes\nMaud,Hero,140,Leader; old\nTib,Hero,95,Leader's son\n"
    "Wat,Henchman,45,",
    "an empty stash above the dead": "Herons\nName,Cost,Notes\nHEROES\nMaud,140,Leader\nTib,95\nHENCHMEN\nWat,45\n"
    "Total,280\n\nSTASH\n(nothing)\n\nTHE FALLEN\nCol,0",
    "two roles as a heading": "Herons\nName,Hero / Hench,Leader?,Cost\nMaud,Hero,Y,140\nTib,Hero,,95\nWat,Hench,,45",
    "a total beside a count": "Herons\nQty,Name,Role,Cost,Total\n1,Maud,Leader,140,140\n1,Tib,Hero,95,95\n"
    "1,Wat,Henchman,45,45\n3,models,,Spent,280",
    "tabs for roles, of which one has a title": as_xlsx(
        Heroes=rows_of("Warband: Herons\nName,Cost,Special\nMaud,140,Leader\nTib,95"),
        Henchmen=rows_of("Group,Cost\nWat,45"),
    ),
    "a star for the leader": "Herons\n" + BARE.replace("Maud,Leader", "★ Maud,Hero"),
    "the leader above": "Herons\nLeader,Maud\n" + BARE.replace("Leader", "Hero") + "Total models,3",
    "a remark below": "Herons\n" + BARE + "\nPlease keep this up to date\n\nNotes\nPaint,more,5",
}  # fmt: skip


@pytest.mark.parametrize("layout", THE_SAME)
def test_each_layout_gives_the_same_warband(layout):
    club = brought(THE_SAME[layout])
    assert units(club) == [("Maud", "hero", 140), ("Tib", "hero", 95), ("Wat", "henchman", 45)]
    assert (club["Herons"].gold, club["Herons"].leader, len(club.state.warbands)) == (720, "Maud", 1)


@pytest.mark.parametrize(
    "content",
    [
        as_xlsx(Herons=rows_of("Mill Lane\n" + BARE), Voles=rows_of("Mill Lane\n" + VOLES)),
        as_xlsx(Ann=rows_of("Herons\n" + BARE), Bob=rows_of("Voles\n" + VOLES)),
        as_xlsx(One=rows_of(HEADER + MAUD + TIB + WAT), Voles=rows_of(VOLES)),
        f"Mill Lane\n\nHerons\n{BARE}Total,,280\n\nVoles\n{VOLES}",
        BARE.replace("Cost\n", "Cost\nHerons\n") + "Voles\nRask,Leader,120",
        f"Warband: Herons\n{BARE}Warband:,Voles\nRask,Leader,120",
    ],
    ids=["tabs", "titles", "a column and a tab", "stacked", "under one header", "labelled"],
)
def test_several_warbands_need_no_column(content):
    club = brought(content)
    assert {warband.name: club[warband.name].gold for warband in club.state.warbands.values()} == {
        "Herons": 720,
        "Voles": 880,
    }


def test_a_title_that_may_start_with_the_player_is_refused():
    assert "may name Stu or Grey Herons" in refusal(bring, Club(), "Stu - Grey Herons\n" + BARE)
    assert read("Stu - Warband: Grey Herons\n" + BARE).joins[0].name == "Grey Herons"


def test_one_warband_is_named_by_the_option_or_else_by_its_file():
    assert read(BARE, "lists/Grey_Herons roster.csv").joins[0].name == "Grey Herons"
    assert read("Moths\n" + BARE, warband="Owls").joins[0].name == "Owls"
    assert "--warband" in refusal(bring, Club(), BARE, "standard input")
    assert "Herons and Voles" in refusal(bring, Club(), HEADER + MAUD + "Voles,Rask", warband="Owls")


@pytest.mark.parametrize(
    "row",
    ["3x Spearman,,40", "3 × Spearman,,40", "Spearman x3,,40", "Spearman (x3),3,40", "Spearman,3,40", "Spearman,3x,40"],
)
def test_a_row_for_three_hires_and_arms_three(row):
    club = brought(f"Otters\nName,Qty,Cost,Weapon\n{row},Spear (10 gc)\n2x Spearman,,40,\nArcher,0,50,")
    assert [unit.name for unit in club["Otters"].units] == [f"Spearman {n}" for n in range(1, 6)]
    assert (club["Spearman 3"].items, club["Otters"].gold) == (["Spear"], 1000 - 3 * 50 - 2 * 40)


@pytest.mark.parametrize(
    "table",
    [
        "Name,Qty,Cost\nMaud,1,140\nPikes,3,120\nTotal,,260",
        "Name,Qty,Total\nMaud,1,140\nPikes,3,120",
        "Name,No.,Each,Cost\nMaud,1,140,140\nPikes,3,40,120\nPups,0,5,0",
    ],
)
def test_a_cost_is_for_the_whole_row_where_the_sheet_shows_that(table):
    club = brought("Herons\n" + table)
    assert (club["Pikes 2"].cost, club["Herons"].gold) == (40, 740)


def test_a_rows_total_includes_gear_that_only_the_catalogue_prices():
    bring(club := stocked(), "Herons\nName,Qty,Cost,Total,Gear\nPike,2,60,120,Sword")
    assert (club["Pike 1"].cost, club["Herons"].gold) == (60 - 20, 880)


def test_costs_that_may_be_misread_get_a_warning():
    assert "total is 300, but the rows above come to 280" in bring(Club(), f"Herons\n{BARE}Total,,300")
    assert "total is" not in bring(Club(), f"Herons\n{BARE}Col †,Henchman,45\nTotal,,280")
    assert "price of each" in bring(Club(), f"Herons\n{BARE}3x Pike,Henchman,150")
    assert "empty below hero" in bring(Club(), f"Herons\n{BARE.replace('Henchman', '')}")


@pytest.mark.parametrize(
    "columns", ["Gear cost\nMaud,140,Sword (20 gc) + Bow,35", "Total\nMaud,140,Sword (20 gc) / Bow,175"]
)
def test_gear_that_nothing_prices_takes_the_rest_of_what_the_row_paid(columns):
    club = brought("Herons\nName,Cost,Gear," + columns)
    assert [(item.name, item.cost) for item in club.state.units[club["Maud"].id].items] == [("Sword", 20), ("Bow", 15)]


@pytest.mark.parametrize(
    "rows",
    [
        "Stash,,,2x Rope (5 gc)",
        "Stash\nRope,,5\nRope,,5",
        "Stash\n2x Rope,,5",
        "Stash,,10,Rope (x2)",
        "STASH\nItem,Qty,Cost\nRope,2,5",
        "Stash,Qty,Cost\nRope,2,5\n\nLost so far: a hat",
        "Reserve equipment,2x Rope (5 gc)",
        "Stash: Rope (5 gc); Rope (5 gc)",
        "2x Rope,Stash,5",
        "In the stash\n2x Rope,,5\n\nTo buy: a bow",
    ],
)
def test_the_stash_is_no_fighter(rows):
    club = brought(f"Herons\nName,Role,Cost,Gear\nMaud,Leader,140,\n{rows}")
    assert (len(club["Herons"].units), club["Herons"].items, club["Herons"].gold) == (1, ["Rope", "Rope"], 850)


def test_the_stash_may_have_a_worksheet_and_other_lists_of_items_are_skipped():
    items = rows_of("Warband,Item,Qty,Cost\nHerons,Rope,2,5")
    warnings = bring(club := Club(), as_xlsx(Units=rows_of(HEADER + MAUD), Stash=items, Wishes=items))
    assert (club["Herons"].items, club["Herons"].gold) == (["Rope", "Rope"], 850)
    assert "Wishes was skipped" in warnings


def test_a_warband_has_no_units_only_where_their_own_table_says_so():
    assert brought("Warband,Name,Gold\nHerons,Maud,\nVoles,,35")["Voles"].gold == 35
    misspelt = as_xlsx(Table=rows_of("Warband,Player,Gold\nHerns,Ann,35"), Units=rows_of(HEADER + MAUD))
    assert "no fighter was found for Herns" in refusal(bring, Club(), misspelt)


def test_gear_may_stand_below_its_bearer():
    club = brought("Herons\nName,Role,Cost,Gear\nMaud,Leader,140,Axe (5 gc)\n,,,Bow (15 gc)\n,,3,Net\n - Sword,,20")
    assert (club["Maud"].items, club["Herons"].gold) == (["Axe", "Bow", "Net", "Sword"], 817)
    club = brought("Herons\nName,Cost,Kit,Kit cost\nMaud,140,Axe,5\n,,Bow,15")
    assert (club["Maud"].items, club["Herons"].gold) == (["Axe", "Bow"], 840)


@pytest.mark.parametrize(
    "content",
    [
        f"Herons\nPlayer: Ann,Gold: 35,Favour: 2,Spent,280\n{BARE}",
        f"Herons - played by Ann\n{BARE}Treasury,,35 gc\nFavour,2",
        f"Herons\nPlayer,Ann\n{BARE}Stash: 35 gc\nFavour 2",
        "Herons\nName,Role,Cost,,Player,Ann\nMaud,Leader,140,,Left to spend,35\nWat,Henchman,45,,Favour,2",
        as_xlsx(Table=rows_of("Warband,Player,W,Gold,Favour\nHerons,Ann,3,35,2"), Units=rows_of(HEADER + MAUD)),
    ],
    ids=["above", "below", "in the stash", "in a box", "on another worksheet"],
)
def test_a_warbands_own_figures_may_stand_beside_its_table(content):
    herons = brought(content)["Herons"]
    assert (herons.player, herons.gold, herons.favour) == ("Ann", 35, 2)


@pytest.mark.parametrize(
    ("column", "tib"),
    [
        *(("Status", f"Tib,Hero,95,3,{word}") for word in ("Dead", "KILLED in week 2", "retired")),
        ("Alive?", "Tib,Hero,95,3,N"), ("Dead", "Tib,Hero,95,3,x"), ("Notes", "Tib,Hero,95,3,Died (game 3)"),
        ("Fate", "Tib,Hero,95,3,RIP 14/2"), ("Notes", "Tib †,Hero,95,3,"), ("Notes", "Graveyard\nTib,Hero,95,3,"),
        ("Notes", "Tib,Hero,95,3,† fell in battle 3"), ("Notes", "Tib,Hero,95,3,Slain at the chapel"),
        ("Notes", "Tib,Hero,95,3,Died holding the bridge"),
    ],
)  # fmt: skip
def test_the_dead_are_paid_for_and_do_not_join(column, tib):
    club = brought(f"Herons\nName,Role,Cost,Renown,{column}\nMaud,Leader,140,1,\n{tib}")
    assert (units(club), club["Herons"].reputation, club["Herons"].gold) == ([("Maud", "hero", 140)], 1, 765)
    assert "95 went on Tib" in club["Herons"].notes[0]


@pytest.mark.parametrize("rest", [",Killed 3 ogres", ",Dead-eye", "Ready,Died in game 2; raised", "Left eye injured,"])
def test_other_talk_of_death_kills_nobody(rest):
    assert len(brought(f"Herons\nName,Cost,Status,Notes\nMaud,5,{rest}")["Herons"].units) == 1


@pytest.mark.parametrize("item", ["Key", "Loot", "Total", "Hero"])
def test_a_stash_item_may_have_the_name_of_a_heading(item):
    club = brought(f"{HEADER}{MAUD}Herons,,,,{item}\nHerons,Wat,,45")
    assert (club["Herons"].items, len(club["Herons"].units)) == ([item], 2)


def test_one_who_has_killed_or_is_hurt_lives():
    sheet = "Herons\nName,Cost,Status,Notes\nMaud,5,OK,Killed the ogre\nDead Eye,5,Injured,"
    assert "Dead Eye joins ready" in bring(club := Club(), sheet)
    assert [unit.notes for unit in club["Herons"].units] == [("Killed the ogre",), ("Injured",)]


def test_everyday_headings():
    sheet = (
        "Gang,Name,Unit,Pts,Weapon 1,Weapon 2,Armour,Skills,M,Wounds\nHerons,Maud,Captain,140,Sword,-,Mail,Dodge,5,16"
    )
    bring(club := stocked(), sheet)
    maud = club["Maud"]
    assert (maud.type, maud.items, maud.conditions, maud.move, maud.health) == (
        "Captain",
        ["Mail", "Sword"],
        ["Dodge"],
        5,
        16,
    )


def test_a_heading_that_names_a_value_means_that_value():
    bring(club := Club(edition="1.0"), "Herons\nName,Cost,Armour\nMaud,5,3")
    assert (club["Maud"].armour, club["Maud"].items) == (3, [])
    assert brought("Herons\nName,Cost,Melee,Wounds\nKev,5,12,2", game="blightmeer")["Kev"].wounds == 2
    (club := Club()).do(house_of(club, "values: {qty: {of: unit}, m: {of: unit}}"))
    bring(club, "Herons\nName,Cost,Qty,M\nMaud,5,3,7")
    assert (club["Maud"].qty, club["Maud"].m) == (3, 7)


def test_the_worksheet_of_a_role_is_never_skipped():
    book = as_xlsx(Heroes=rows_of("Hero,Cost\nMaud,140"), Henchmen=rows_of("Group,Cost\nWat,45"))
    assert "The worksheet Heroes has no column called Name" in refusal(bring, Club(), book)
    assert brought(book, "Herons.xlsx", columns=Columns({"Hero": "name"}))["Herons"].gold == 815


def test_a_purse_that_may_be_costs_is_asked_about():
    refusal(bring, Club(), "Herons\n" + BARE.replace("Cost", "Gold"), columns=(columns := Columns()))
    assert columns.unknown == ["Gold"]


def test_a_column_is_assigned():
    sheet, columns = "Herons\nKämpfer,Kosten,Gold,Farbe\nMaud,140,3,rot", Columns()
    assert "no column called Name" in refusal(bring, Club(), sheet, columns=columns)
    assert columns.unknown == ["Kämpfer", "Kosten", "Farbe"]
    columns.assigned = {"kämpfer": "Name", "Kosten": "cost", "Gold": "Renown", "Farbe": "skip"}
    assert "not known" not in bring(club := Club(), sheet, columns=columns)
    assert (club["Herons"].gold, club["Maud"].renown) == (860, 3)
    assert read("Herons\nName,Paint\nMaud,", columns=Columns({"Paint": "skip"})).joins
    assert "Did you mean Cost?" in refusal(bring, Club(), "A\n" + BARE, columns=Columns({"Role": "cots"}))
    assert "no column called “Pts”" in refusal(bring, Club(), "A\n" + BARE, columns=Columns({"Pts": "cost"}))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,Cost\n3 Spearmen,40", "write 3x Spearmen"),
        ("Name,Qty\n3x Spearman,2", "it says 3, and the column Qty says 2"),
        ("Name,Cost,Gear\n3x Spearman,40,3x Spear", "one each or 3 each"),
        ("Name,Qty,Total\nPike,3,100", "cannot be shared among 3"),
        ("Name,Qty\nPike,201", "from 0 to 200"),
        ("Name,Status\nTib,Muerto", "does not say whether Tib lives"),
        ("Name,Role,Gold\nMaud,Leader,140\nWat,Henchman,45", "--column Gold=cost"),
        (BARE + "Col\nNed,Henchman,45", "“Col” stands alone"),
        (BARE + "Total,,280\nWinnings,,35", "“Winnings” may be no fighter"),
        ("Name,Role,Cost,M,F,S\nA,Leader,5,5,3,3\nB,Hero,5,5,3,3\nPrize,,35", "“Prize” may be no fighter"),
        ("Name,Qty,Dead\nPike,4,2", "the living and the dead a row each"),
        ("Stk,Name,Cost,Total\n3,Pike,40,120", "no column is known to give the Qty"),
        ("Name,Cost,Total\nMaud,140,3", "less than the 140"),
        ("Name,Gelt\nMaud,140", "--column Gelt=cost"),
        (BARE + "Stash,,35", "money or its worth"),
        ("Fighter,Pts,,Fighter,Pts\nMaud,140,,Rask,120", "not side by side"),
        ("Name,Maud,Wat\nRole,Leader,Henchman\nMove,5,5\nCost,140,45", "down the side"),
        ("Name,Maud,Wat\nType,Captain,Warrior\nRole,Leader,Henchman\nMove,5,5\nCost,140,45", "down the side"),
        ("Name,Waffe,Cost,Kit cost\nMaud,Axe,140,10", "pays 10 for gear, and no column is known"),
        ("Name,Gear,Kit,Gold\nMaud,Axe,10,150\nWat,Axe,10,55", "--column Gold=total"),
        ("Name:,Maud,Role:,Leader,Cost:,140\nMove,Fight,Shoot,Health\n5,3,3,8", "a card for each name"),
        ("Name,Maud\nRole,Leader\nBorn,Nuln\nMove,5\nFight,3\nShoot,3\nCost,140", "down the side"),
        ("Name,Gear,Gold\nMaud,,140\n,Axe,10\nWat,,45\n,Bow,15", "--column Gold=cost"),
        ("Name,Maud,Role,Leader,Cost,140\nMove,Fight,Shoot,Health\n5,3,3,8", "a card for each name"),
        ("Name,Cost,,Warband,Voles\nMaud,140,,Player,Ann", "box beside the table"),
        ("Name,Sort,Cost\nMaud,Tall Leader,140\nWat,Short Henchman,45", "no role called “Tall Leader”"),
        ("Nr,Name,Cost,Gear\n1,A,5,Axe\n2,B,5,Bow\nIn the cart,Rope", "“In the cart” may be no fighter"),
        ("Name,Qty,Cost,Gear\nMaud,,140,\n,2,,Axe", "may go on with row 3"),
        ("Name,Status\nTib,Left at home", "does not say whether Tib lives"),
        ("Name,Kind,Cost\nAxe,melee,5", "looks like a price list"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(table, cause):
    assert cause in refusal(bring, Club(), "Herons\n" + table)


def test_a_fighter_with_a_role_may_be_called_total_and_a_group_after_its_size():
    assert units(brought(HEADER + "Herons,Total,Hero,95")) == [("Total", "hero", 95)]
    assert units(brought("Company,Name,Points\nWolves,12 Spearmen,4", game="coasts"), "Wolves")[0][0] == "12 Spearmen"


def test_a_fighter_whose_words_are_all_headings_is_no_header():
    club = brought("Owls\nName,Role\nAda,Leader\nWarrior,Rank", game="noctvale")
    assert units(club, "Owls") == [("Ada", "leader", 125), ("Warrior", "rank", 40)]


def test_the_summary_has_a_line_for_each_warband():
    sheet = (
        f"{HEADER}Herons,HEROES\n{MAUD}Herons,Stash,,,Rope (5 gc)\nHerons,Total,,145\nVoles,Rask,Leader,120,\n,Gold,,7"
    )
    assert read(sheet, player="Ann").summary == [
        "Herons (Ann): 1 fighter, 1 item in the stash, 855 gc left. Skipped: row 2 “HEROES”, row 5 “Total”.",
        "Voles (Ann): 1 fighter, 7 gc left, as stated.",
    ]


def test_new_is_mentioned_only_where_the_sheet_has_no_experience():
    assert "--new" in bring(Club(), "Herons\nName,XP,Move\nMaud,0,5")
    assert "--new" not in bring(Club(), "Herons\nName,XP\nMaud,1") + bring(Club(), "Herons\n" + BARE, new=True)


def test_a_new_leader_has_renown_and_an_advance():
    club = brought("Herons\n" + BARE, new=True)
    assert (club["Maud"].renown, club["Tib"].renown, club["Herons"].gold, len(club.open())) == (1, 0, 720, 1)
    assert club.timeline.entries[-1].format == 2
    club.campaign.verify()


@pytest.mark.parametrize(
    ("game", "faction", "row", "recruit"),
    [
        (
            "noctvale",
            "Folk/Courtiers",
            "Ada,Leader,keen,Sword,One-Handed",
            {"item": ("Sword",), "picks": {"feat": ("One-Handed",)}},
        ),
        ("coasts", "standard", "Ada,Group,Footmen,,", {}),
    ],
)
def test_a_new_warband_with_lists_is_what_typing_it_gives(game, faction, row, recruit):
    sheet = brought(f"Owls\nFaction: {faction}\nName,Role,Type,Gear,Skills\n{row}", game=game, new=True)
    name, role, kind, *_ = row.split(",")
    (typed := Club(game)).do(c.Found("Owls", faction=faction), c.Recruit("Owls", name, kind, role, **recruit))
    for holder in ("Owls", "Ada"):
        assert (sheet[holder].values, sheet[holder].items) == (typed[holder].values, typed[holder].items)
    assert (sheet["Ada"].conditions, sheet["Ada"].cost) == (typed["Ada"].conditions, typed["Ada"].cost)
