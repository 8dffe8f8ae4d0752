from io import BytesIO

from tests.cli.serve.hall import jargon

HERONS = b"Name,Role,Pts,Mut\nMaud,Leader,140,4\nWat,Henchman,45\nSubtotal,,185\n"


def read(phone, sheet=HERONS):
    return phone.get("/found").press("Read the file", file=(BytesIO(sheet), "Herons.csv"))


def test_a_sheet_is_written_only_as_it_was_last_shown(hall):
    before = len(hall.entries)
    page = read(hall.phone("Dee"))
    assert "Herons: 2 fighters, 815 gc left. Skipped: row 4 “Subtotal”." in page.text
    assert not jargon(page.response.text)
    page = page.press("Import it", new="1", warband="Egrets", **{"column.Mut": "bravery"})
    assert "Egrets: 2 fighters, 815 gc left" in page.text and len(hall.entries) == before
    results = [page.press("Import it") for _ in range(2)]
    assert all("Egrets: 2 fighters, 815 gc left" in result.text for result in results)
    assert (hall.club["Egrets"].player, hall.club["Maud"].renown, len(hall.entries)) == ("Dee", 1, before + 1)
    assert hall.club["Maud"].bravery == 4


def test_a_refused_sheet_is_mended_by_its_columns(hall):
    page = read(hall.phone("organiser"), b"Wer,Role,Gold\nMaud,Leader,140\nWat,Henchman,45\n")
    assert "no column called Name" in page.text and "Import it" not in page.text
    page = page.press("Read it again", **{"column.Wer": "name"})
    assert "Gold means the purse" in page.text
    page.press("Read it again", player="Eve", **{"column.Gold": "cost"}).press("Import it")
    assert (hall.club["Herons"].player, hall.club["Herons"].gold) == ("Eve", 815)


def test_only_the_organiser_lets_a_broken_rule_stand(hall):
    dear = b"Name,Role,Cost\nMaud,Leader,1400\n"
    page = read(hall.phone("Dee"), dear)
    assert "Only the organiser can overrule" in page.text
    assert "Import it" not in page.press("Read it again", overrule="please").text
    read(hall.phone("organiser"), dear).press("Read it again", overrule="agreed").press("Import it")
    assert hall.club["Herons"].gold == -400


def test_a_file_is_kept_for_its_sender_until_their_next(hall):
    first = read(dee := hall.phone("Dee"))
    assert "Maud" not in hall.phone("Ann").get(first.form("Import it")[0]).text
    read(dee, b"Name\nRask\n")
    assert "Choose it again" in first.press("Import it").text
    assert len(hall.club.state.warbands) == 2


def test_a_price_list_with_a_column_that_is_not_known_is_shown_first(hall):
    sheet = (BytesIO(b"Name,Gelt\nAxe,5\n"), "prices.csv")
    page = hall.phone("organiser").get("/desk/prices").press("Load", files=[sheet])
    page = page.press("Read it again", **{"column.Gelt": "cost"})
    assert "It prices 1 item and 0 types" in page.text and not hall.club.state.item_types
    assert "Save the prices" in page.press("Load the prices").text
    assert hall.club.state.item_types["axe"].cost == 5
