import zipfile

import pytest

from ledger import Refusal
from ledger.intake.catalogues import read_catalogue, read_chosen
from ledger.intake.price_lists import read_price_list
from ledger.rulebook import Item
from tests.club import Club
from tests.ledger.intake import files
from tests.ledger.intake.files import PRICES, as_csv, as_xlsx, encoded, places, refusal, rows_of, stock, stocked
from tests.ledger.intake.zips import files_of, packed, zip_of

ROWS = rows_of(PRICES)
DATA = {"wyrdcry": files.BUILDER_DATA, "blightmeer": files.FIXTURES / "blightmeer/data"}
EDITION_ONE = files.FIXTURES / "builder-1.0/data"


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
    club = Club()
    given = ("x", club.state, club.campaign.game)
    assert read_price_list(encoded(content), *given)[0] == read_price_list(PRICES.encode(), *given)[0]


@pytest.mark.parametrize(
    "content",
    [
        "Faction;Item;Price\nWardens;Cudgel;4\n;Glaive;18\nRaiders;cudgel;4",
        "Equipment,Pts\nWARDENS\nCudgel,4\nGlaive,18\nSubtotal,22\n\nRAIDERS\nCudgel,4gc",
        "Wardens,gc\nCudgel,4\nGlaive,18\nRaiders,gc\nCudgel,4",
        "Item,Category,Cost\nCudgel,Weapons,4\nGlaive,Misc,18",
        as_xlsx(Wardens=rows_of("Name,Cost\nCudgel,4\nGlaive,18"), Raiders=rows_of("Item,Price\nCudgel,4")),
    ],
    ids=["by faction", "under headings", "under headers", "vague kinds", "by tab"],
)
def test_an_item_may_be_repeated_at_one_price(content):
    assert list(stocked(content).state.item_types.values()) == [Item("Cudgel", cost=4), Item("Glaive", cost=18)]


def test_an_item_with_two_prices_and_a_sheet_of_rosters_are_refused():
    assert "row 3: Cudgel costs 4 in row 2, and 5 here" in refusal(stock, Club(), "Name,Cost\nCudgel,4\nCudgel,5")
    assert "looks like a sheet of rosters" in refusal(stock, Club(), files.ROSTERS)


def test_below_a_roles_heading_stand_unit_types():
    state = stocked("Name,Cost,Max,M\nHEROES\nWarden,100,0-2,5\nHenchmen\nPike,40,any,\nWeapons\nAxe,5").state
    kinds = [(kind.name, kind.role, kind.limit, kind.values) for kind in state.unit_types.values()]
    assert kinds == [("Warden", "hero", 2, {"move": 5}), ("Pike", "henchman", None, {})]
    assert list(state.item_types) == ["axe"]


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
        club.do(read_price_list(prices.encode(), "prices.csv", club.state, club.campaign.game)[0])
        club.recruit("A", name, type="Hound")
    assert [club[name].ranged for name in ("Rex", "Fido", "Bran")] == ["-", "-", 14]
    assert [entry.format for entry in club.timeline.entries] == [1, 0, 2, 0, 2, 0, 0, 0]


def chosen(club, named):
    return read_chosen(list(named.items()), club.state, club.campaign.game)[0]


def from_folder(club, folder):
    return read_catalogue(folder, club.state, club.campaign.game)[0]


def by_macos(data):
    twins = {"__MACOSX/" + "/._".join(name.rsplit("/", 1)): b"\0\5\26\7" for name in data}
    return data | twins | {"data/.DS_Store": b"\0", "data/warbands/._Mudfolk.json": b"\0\5\26\7"}


@pytest.mark.parametrize("game", DATA)
@pytest.mark.parametrize(
    "given",
    [
        lambda folder: {"data.ZIP": zip_of(folder)},
        lambda folder: {"a.zip": packed(by_macos(files_of(folder, "data/")))},
        lambda folder: {"a.zip": packed({k.replace("/", "\\"): v for k, v in files_of(folder, "data/").items()})},
        lambda folder: {"a.zip": zip_of(folder, "../../outside/")},
        lambda folder: files_of(folder, "data/") | {"data/notes.csv": b""},
        lambda folder: (
            {path.name: path.read_bytes() for path in folder.rglob("*.json")}
            | {"skills.json": b'{"Name": "Dodge"}', "warband template.json": b'{"Name": "", "Heroes": []}'}
        ),
    ],
    ids=["zip", "macOS", "PowerShell", "climbing", "with folders", "without folders"],
)
def test_the_builders_data_gives_the_same_however_it_comes(game, given):
    club = Club(game)
    assert chosen(club, given(DATA[game])) == from_folder(club, DATA[game])


def test_of_the_copies_in_a_builders_source_that_of_the_campaigns_edition_is_read():
    old = dict.fromkeys(files_of(EDITION_ONE, "main/src/data/old/"), b"[]") | {"main/package.json": b"{"}
    source = files_of(EDITION_ONE, "main/src/data/") | files_of(DATA["wyrdcry"], "main/archive/0.5/data/") | old
    for club, folder in ((Club(), DATA["wyrdcry"]), (Club(edition="1.0"), EDITION_ONE)):
        assert chosen(club, {"main.zip": packed(source)}) == from_folder(club, folder)


def test_a_zip_is_named_on_the_command_line_too(tmp_path):
    (path := tmp_path / "main.zip").write_bytes(packed(files_of(DATA["wyrdcry"]) | {"art.png": bytes(6 * 10**6)}, 0))
    assert from_folder(Club(), path) == from_folder(Club(), DATA["wyrdcry"])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda data: packed(data)[:-30], "not a readable zip"),
        (lambda data: packed(data, zipfile.ZIP_STORED).replace(b'"cost"', b'"cosh"'), "fighters.json: it is damaged"),
        (lambda data: packed(data, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (lambda data: packed(data | {"items.json": bytes(5 * 10**6)}), "5 MB of data"),
        (lambda data: packed(data | {f"{n}.json": b"" for n in range(197)}), "over 200 files"),
        (lambda data: packed(data | {str(n): b"" for n in range(19_997)}, zipfile.ZIP_STORED), "20,000 files"),
        (lambda data: packed({f"{copy}/{name}": data[name] for copy in "ab" for name in data}), "in “a/” and “b/”"),
        (lambda data: packed({"x/factions.json": b"[]", "x/items.json": b"[]"}), "no fighters.json or weapons.json"),
    ],
)
def test_a_zip_that_is_damaged_too_large_or_unclear_is_refused(given, cause):
    with pytest.raises(Refusal, match=cause):
        chosen(Club(), {"a.zip": given(files_of(DATA["wyrdcry"]))})


def test_no_file_among_those_chosen_is_passed_over_in_silence():
    data = {path.name: path.read_bytes() for path in DATA["blightmeer"].rglob("*.json")}
    for more, cause in (({"Mudfolk.json": b"{"}, "Mudfolk.json is not"), ({"prices.csv": b""}, "by itself")):
        with pytest.raises(Refusal, match=cause):
            chosen(Club("blightmeer"), data | more)


def test_a_weapons_figures_may_be_written_with_a_point():
    data = files_of(DATA["wyrdcry"]) | {"weapons.json": b'[{"id": "axe", "attacks": 3.0, "crit": 2.5}]'}
    assert chosen(Club(), data).catalogue.items[0].profile == {"attacks": 3}
