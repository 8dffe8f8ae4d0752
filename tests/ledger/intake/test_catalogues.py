import pytest

from ledger.intake.catalogues import read_price_list
from ledger.rulebook import Item
from tests.club import Club
from tests.ledger.intake.files import PRICES, as_csv, as_xlsx, encoded, places, refusal, rows_of, stock, stocked

ROWS = rows_of(PRICES)


def test_a_price_list_prices_units_and_items():
    club = stocked()
    club.found("A")
    club.recruit("A", "Ilse", type="warden")
    club.recruit("A", "Rex", type="Mastiff")
    club.buy("Ilse", "mail")
    assert (club["A"].gold, club["Ilse"].role, club["Ilse"].defense) == (805, "hero", 4)
    assert (club["Rex"].tags, club["Rex"].items, club.state.unit_types["warden"].limit) == (("beast",), ["Fangs"], 2)


@pytest.mark.parametrize(
    "content",
    [
        as_csv([["Club prices"], [], *ROWS], delimiter=";").encode("cp1252"),
        PRICES.replace("Name,Kind,Role,Cost", "ITEM,Type,role,Price (gc)").replace("armour", "Armor"),
        PRICES.replace("Sword,melee,,20", "Weapons\nSword, melee ,,20gc") + "Total,,,275\n",
        as_xlsx(Items=ROWS[:7], Units=[ROWS[0], *ROWS[7:]]),
    ],
    ids=["Windows", "other headings", "subheading and total", "workbook"],
)
def test_a_price_list_as_people_save_it_gives_the_same_result(content):
    state = Club().state
    assert read_price_list(encoded(content), "x", state)[0] == read_price_list(PRICES.encode(), "x", state)[0]


def test_a_new_price_changes_nothing_else():
    club = stocked()
    stock(club, "Name,Cost\nMAIL,60\nWarden,110")
    assert club.state.item_types["mail"] == Item("Mail", "armour", 60, effects={"defense": 1})
    warden = club.state.unit_types["warden"]
    assert (warden.cost, warden.role, warden.values) == (110, "hero", {"move": 5, "defense": 3})
    assert club.state.item_types["sword"].cost == 20


def test_every_fault_is_reported_at_once_with_its_row():
    text = "Name,Kind,Role,Cost,Move\nAxe,mele,,5,\nBow,ranged,,,\nbow,ranged,,5,\nScout,,,40,6\nOgre,,boss,-1,\n"
    assert places(refusal(stock, Club(), text)) == [
        *("row 2, Kind", "row 3, Cost", "row 4", "row 5", "row 6, Cost", "row 6, Role")
    ]


@pytest.mark.parametrize("dash", ["-", "–", "n/a"])
def test_a_type_may_lack_a_statistic_until_a_later_list_gives_it_one(dash):
    club = Club("blightmeer")
    club.found("A")
    for name, ranged in (("Rex", dash), ("Fido", ""), ("Bran", "14")):
        prices = f"Name,Role,Cost,Melee,Ranged\nHound,henchman,20,12,{ranged}\nBolas,,5,{dash},{dash}\n"
        club.do(read_price_list(prices.encode(), "prices.csv", club.state)[0])
        club.recruit("A", name, type="Hound")
    assert [club[name].ranged for name in ("Rex", "Fido", "Bran")] == ["-", "-", 14]
    assert [entry.format for entry in club.timeline.entries] == [1, 0, 2, 0, 2, 0, 0, 0]
