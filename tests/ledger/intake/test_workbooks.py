import re
import zipfile
from io import BytesIO

import pytest

from tests.club import Club
from tests.ledger.intake.files import (
    FIXTURES,
    ROSTERS,
    as_ods,
    as_xlsx,
    bring,
    refusal,
    repacked,
    rows_of,
    stock,
    stocked,
)

ROWS = rows_of(ROSTERS)
HERONS = rows_of("Warband,Role,Name,Cost\nHerons,Leader,Maud,140\n,Hero,Tib,95\n,,Col,90")


def empty_value(book):
    return re.search(rb"<v ?/>|<v></v>", zipfile.ZipFile(BytesIO(book)).read("xl/worksheets/sheet1.xml"))[0]


def test_a_workbook_may_unpack_to_fifty_megabytes():
    swollen = repacked(as_xlsx(S=ROWS), "sheet1", b"</sheetData>", b" " * 50_000_000 + b"</sheetData>")
    assert "over 50 MB" in refusal(bring, stocked(), swollen)


def test_a_long_worksheet_beside_the_rosters_is_no_obstacle():
    events = b"<row><c><v>1</v></c></row>" * 60_000 + b"</sheetData>"
    bring(club := stocked(), repacked(as_xlsx(Events=[["Entry"]], Rosters=ROWS), "sheet1", b"</sheetData>", events))
    assert club["Ash Wardens"].gold == 90


def test_a_formula_gives_its_saved_result():
    book = as_xlsx(S=[["Warband", "Name", "Cost"], ["A", "B", "=1.1*100"]])
    saved = repacked(book, "sheet1", empty_value(book), b"<v>110.00000000000001</v>")
    bring(club := Club(), saved)
    assert club["B"].cost == 110


def test_a_formula_with_no_result_does_no_harm_in_a_total():
    bring(club := Club(), as_xlsx(S=[*HERONS[:2], ["", "", "Subtotal", "=SUM(D2:D2)"]]))
    assert club["Herons"].gold == 860


def test_a_merged_cell_holds_for_each_row_that_it_covers():
    bring(club := Club(), as_xlsx("A2:A4", "B3:B4", S=HERONS))
    assert (club["Col"].role, club["Herons"].gold) == ("hero", 675)


def test_a_merged_name_is_one_unit_with_a_row_for_each_item():
    rows = rows_of("Name,Role,Cost,Weapons\nMaud,Leader,140,Sword (20 gc)\n,,,Bow (15 gc)\nWat,Henchman,45,")
    bring(club := Club(), as_xlsx("A2:A3", "B2:B3", "C2:C3", Herons=rows))
    assert (club["Maud"].items, club["Herons"].gold) == (["Bow", "Sword"], 780)


def test_a_blank_that_may_be_a_merged_cell_of_an_ods_file_gets_a_warning():
    merged = [*HERONS[:2], ["", ("Hero", 'table:number-rows-spanned="2"'), "Tib", "95"], HERONS[3]]
    assert re.search("Merged cells cannot be seen.* Role in row 4", bring(Club(), as_ods(merged)))
    assert "Merged" not in bring(Club(), as_ods(HERONS))


def test_excels_code_for_a_line_end_stays_out_of_names():
    book = repacked(as_xlsx(S=HERONS), "xl/", b"Maud", b"Old_x000D_\nMaud_x000D_\n")
    for content in (book, 'Warband,Name\nHerons,"Old_x000D_\nMaud"'):
        bring(club := Club(), content)
        assert club["Herons"].units[0].name == "Old Maud"


def test_every_worksheet_that_is_left_out_is_named():
    tabs = {"Notes": [["Bring dice"]], "Old": HERONS, "Prices": rows_of("Name,Cost\nAxe,5"), "Empty": []}
    warnings = bring(club := Club(), as_xlsx(hidden=["Old"], Week=HERONS, **tabs))
    assert re.findall("The worksheet (.*) was skipped", warnings) == ["Notes", "Old", "Prices"]
    assert len(club.state.units) == 3
    assert "Armour was skipped" in stock(club, as_xlsx(Arms=rows_of("Name,Cost\nAxe,5"), Armour=[["Mail", "50"]]))


def test_a_stray_cell_in_the_last_row_is_passed_over():
    stray = b'<row r="1048576"><c r="Z1048576"><v>1</v></c></row></sheetData>'
    warnings = bring(club := Club(), repacked(as_xlsx(S=HERONS), "sheet1", b"</sheetData>", stray))
    assert "below row 10,000" in warnings and len(club.state.units) == 3


def repeated(times, text):
    book = as_ods([*HERONS, [(text, 'table:number-columns-repeated="200"')]])
    last = b"<table:table-row><table:table-cell table:number-columns"
    return repacked(book, "content", last, last.replace(b"row>", b'row table:number-rows-repeated="%d">' % times))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: repeated(400_000, "x"), "holds too much"),
        (lambda: repeated(5000, "x" * 30_000), "holds too much"),
        (lambda: (FIXTURES / "sheets/stray-cell.xls").read_bytes(), "stray cell"),
        (lambda: (FIXTURES / "sheets/stray-cell.xls").read_bytes()[:3000], "not a readable"),
        (lambda: as_ods([HERONS[0], *[HERONS[1]] * 2001]), "over 2,000 rows"),
        (lambda: as_ods([HERONS[0], ["A", "", "x" * 40_000]]), "32,767 characters"),
        (lambda: repacked(as_ods(HERONS), "content", b"Maud", b" " * 50_000_000), "over 50 MB"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\x08\x06\xff\xfe\x81", "a picture"),
    ],
)
def test_the_limits_hold_for_every_format(content, cause):
    assert cause in refusal(bring, Club(), content())
