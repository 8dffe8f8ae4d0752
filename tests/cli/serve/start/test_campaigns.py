from io import BytesIO
from pathlib import Path

import pytest

from ledger import Campaign
from tests.cli.serve.hall import noctvale, wyrdcry
from tests.cli.serve.start.laptop import Laptop

EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"


def test_a_new_campaign_takes_the_chosen_edition_and_a_double_click_makes_one(empty):
    assert empty.cy.get("/desk").soup.h1.text == "Welcome to warledger"
    form = empty.cy.get("/start/new").form("Start the campaign", game="wyrdcry 1.0", name="Spring League")
    assert all("Before the first night" in empty.cy.post(*form).text for _ in range(2))
    assert empty.files() == ["spring-league.warledger"]
    timeline = empty.stored("spring-league")
    assert (timeline.state.rulebook.edition, timeline.entries[0].actor) == ("1.0", "Cy")


def test_every_game_on_offer_starts_and_only_some_come_with_their_prices(empty):
    for game in (field["value"] for field in empty.cy.get("/start/new").find("[name=game]")):
        desk = empty.cy.get("/start/new").press("Start the campaign", game=game, name="Ours")
        assert ("prices are listed" in desk.text) == game.startswith(("noctvale", "coasts", "mordheim"))
    assert len(empty.files()) == 7


def test_a_name_is_not_used_again_while_its_backups_remain(laptop):
    laptop.cy.get("/desk").follow("Backups").press("Back up now")
    (laptop.folder / "spring.warledger").unlink()
    laptop.cy.get("/start/new").press("Start the campaign", game="wyrdcry 1.0", name="Spring")
    assert laptop.files() == ["spring-2.warledger"]


def test_a_game_is_made_of_a_rules_file(empty):
    file = (BytesIO((EXAMPLES / "mudlark.yaml").read_bytes()), "mudlark.yaml")
    empty.cy.get("/start/new").press("Start from the file", name="Ours", file=file)
    assert empty.stored("ours").state.rulebook.from_file


def test_a_faulty_rules_file_is_refused_by_its_own_name_and_the_typed_name_is_kept(empty):
    file = (BytesIO(b"game: wyrdcry\nrules:\n  score_wn: 2\n"), "ours.yaml")
    page = empty.cy.get("/start/new").press("Start from the file", name="Ours", file=file)
    said = page.soup.select_one("[role=alert]").text
    assert " ours.yaml" in said and "score_win" in said and empty.files() == []
    assert page.form("Start from the file")[1]["name"] == "Ours"


def test_the_next_season_is_started_from_the_desk(laptop):
    laptop.cy.get("/desk/ruling?target=w2").press("Make the ruling", reason="a feast", **{"add.favour": "3"})
    page = laptop.cy.get("/desk/finish").follow("Start the next season").press("Start the season", name="Autumn")
    assert "do not start level" in page.text and laptop.start.opened.file.stem == "autumn"
    laptop.cy.get("/start/next?after=spring.warledger").press("Start the season", name="Bare", warbands=[])
    assert not laptop.stored("bare").state.warbands


@pytest.mark.parametrize("kind", ["history", "backup"])
def test_what_is_brought_in_keeps_its_receipt_and_replaces_nothing(laptop, kind):
    old = laptop.folder / "spring.warledger"
    receipt = Campaign.open(old).receipt()
    data = old.read_bytes() if kind == "backup" else laptop.cy.client.get("/desk/export.jsonl").data

    def bring():
        return laptop.cy.get("/start/bring").press("Bring it in", file=(BytesIO(data), "spring.warledger.txt")).text

    assert "You have this campaign already" in bring() and laptop.files() == ["spring.warledger"]
    laptop.cy.get("/found").press("Found it", name="Crows")
    assert "You have another copy" in bring() and laptop.files() == ["spring.warledger", "test-club.warledger"]
    assert Campaign.open(laptop.folder / "test-club.warledger").receipt() == receipt


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "sent.warledger is empty"),
        (lambda data: b"Name,Cost\n", "sent.warledger, line 1"),
        (lambda data: data[: len(data) // 2], "sent.warledger is cut off"),
        (lambda data: data.replace(b"Greta", b"Grete"), "damaged at entry"),
    ],
)
def test_a_bad_file_is_not_brought_in(laptop, change, cause):
    data = change((laptop.folder / "spring.warledger").read_bytes())
    page = laptop.cy.get("/start/bring").press("Bring it in", file=(BytesIO(data), "sent.warledger"))
    assert page.status == 422 and f" {cause}" in page.text and laptop.files() == ["spring.warledger"]


def test_a_page_of_one_campaign_enters_nothing_in_another_nor_in_a_copy(laptop):
    laptop.keep("copy", wyrdcry())
    laptop.keep("vale", noctvale())
    page = laptop.cy.get("/found")
    form, pulse = page.form("Found it", name="Crows"), f"/pulse?page={page.soup.main['data-page']}"
    for other in ("copy", "vale"):
        laptop.open(other)
        assert (laptop.cy.post(*form).status, laptop.cy.get(pulse).status) == (409, 409)
    laptop.open("spring")
    assert (laptop.cy.post(*form).status, laptop.cy.get(pulse).status) == (200, 200)
    assert [len(laptop.stored(name).state.warbands) for name in ("spring", "copy", "vale")] == [3, 2, 2]


def test_the_organisers_name_is_remembered(laptop):
    laptop.cy.get("/start").press("Change it", name="Di")
    laptop.cy.get("/found").press("Found it", name="Crows")
    assert laptop.stored("spring").entries[-1].actor == "Di" == Laptop(laptop.folder).start.organiser


def test_a_campaign_from_elsewhere_is_listed_and_backed_up_where_it_lies(empty, tmp_path):
    laptop = Laptop(tmp_path / "documents", empty.keep("spring", wyrdcry()))
    laptop.cy.get("/start").press("Open")
    laptop.cy.get("/found").press("Found it", name="Crows")
    assert len(list(empty.folder.glob("backups/spring/*"))) == 1 and not laptop.folder.exists()


def test_the_checklist_follows_the_campaign_and_ends_with_the_first_draw(laptop):
    def done():
        return [item.b.text.split()[0] for item in laptop.cy.get("/desk").soup.select(".checklist .done")]

    laptop.player("Ann")
    assert done() == ["Bring"]
    laptop.player("Bob")
    assert done() == ["Bring", "Invite"]
    laptop.cy.get("/desk/draw?here=w2&here=w11&step=tables").press("Publish")
    assert "Before the first night" not in laptop.cy.get("/desk").text


def test_a_file_that_is_no_campaign_does_not_spoil_the_list(laptop):
    (laptop.folder / "notes.warledger").write_text("to do")
    page = laptop.cy.get("/start")
    assert "notes.warledger is not a warledger campaign" in page.text and "Test club" in page.text
