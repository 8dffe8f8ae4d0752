from io import BytesIO

import pytest
from openpyxl import load_workbook

from ledger import Campaign
from ledger import commands as c
from ledger.demo.season import Season
from ledger.facts import facts_of
from projections import rosters
from tests.cli.serve.hall import GAMES, Hall, crawl
from tests.club import Club
from tests.ledger.store.places import in_file


def amend(cy, ref, **typed):
    return cy.get(f"/audit?ref={ref}").follow("Amend").press("Preview", reason="misread", **typed)


def test_the_desk_shows_who_owes_what(hall, cy):
    assert len(cy.get("/desk").find(".owing .idle")) == 2
    hall.club.campaign.battle({"winner": "Rats", "sides": {"Reavers": {}, "Rats": {}}}, reported_by="Rats")
    hall.club.answer("Rats/bonus-xp", "Skit")
    [card] = cy.get("/desk").soup.select(".owing tbody tr:not(.idle)")
    assert all(words in card.text for words in ("Reavers", "Ann", "extra experience", "Has not confirmed"))


def test_a_ruling_settles_the_dispute_that_it_was_reached_from(played, cy):
    played.phone("Bob").get("/audit?ref=b1/Greta/injury").press("Dispute", reason="cocked")
    page = cy.get("/desk").follow("Greta's injury in battle 1").follow("Make a ruling")
    page.press("Make the ruling", reason="agreed", remove_condition=["Crippled Leg"], **{"add.xp": "+1"})
    assert (played.club["Greta"].move, played.club["Greta"].xp, played.club.state.disputes) == (5, 2, ())


def test_a_ruling_that_says_nothing_is_refused_and_a_transfer_moves_a_unit(hall, cy):
    page = cy.get("/desk/ruling").follow("Pip").press("Make the ruling", reason="none")
    assert page.status == 422
    page.press("Transfer", warband=hall.id("Rats"), reason="bribed")
    assert hall.club["Pip"].warband == "Rats"


def test_a_preview_writes_nothing_and_holds_while_other_tables_play(played, cy):
    before = len(played.entries)
    page = amend(cy, "b1/Greta/injury", typed="45")
    assert "no longer has Crippled Leg" in page.text and len(played.entries) == before
    played.club.buy("Skit", "Rope", 5)
    form = page.form("Write this correction")
    assert [cy.post(*form).status for _ in range(2)] == [200, 200]
    assert played.club["Greta"].move == 5 and len(played.entries) == before + 2


def test_a_correction_that_now_comes_to_something_else_is_shown_again(played, cy):
    page = amend(cy, "b1/Greta/injury", typed="45")
    played.club.rule("Greta", add={"move": 1})
    page = page.press("Write this correction")
    assert page.status == 409 and "Move 4 → 6" in page.text and played.club["Greta"].move == 4


def test_a_correction_asks_what_it_raises_and_offers_ways_past_a_conflict(played, cy):
    played.club.battle("draw", Reavers={}, Rats={})
    page = amend(cy, "b1/Greta/injury", typed="11")
    assert "gear is recovered" in page.text
    page = page.press("Go on", **{f"b1/{played.id('Greta')}/gear:typed": "6"})
    assert "fought in battle 2" in page.text and "Write this correction" not in page.text
    assert page.follow("make a ruling").status == 200
    page.press("Let those acts stand").press("Write this correction")
    assert (played.club["Greta"].status, played.club["Reavers"].items) == ("dead", ["Sword"])


def test_a_report_and_a_purchase_are_amended_from_what_they_were(played, cy):
    amend(cy, "b1", **{"w2.favour": "2"}).press("Write this correction")
    assert (played.club["Reavers"].favour, played.club["Greta"].move, played.club["Rats"].score) == (2, 3, 3)
    gold, bought = played.club["Reavers"].gold, played.club.buy("Hans", "Rope", 51).entry.number
    amend(cy, bought, **{"option.cost": "15"}).press("Write this correction")
    assert played.club["Reavers"].gold == gold - 15


def test_a_battle_is_retracted_reinstated_and_reopened(played, cy):
    for way, move in (("Retract", 5), ("Reinstate", 3), ("Undo its aftermath", 5)):
        cy.get("/audit?ref=b1").follow(way).press("Preview", reason="asked").press("Write this correction")
        assert played.club["Greta"].move == move
    assert "Greta/injury" in played.club.open()


def test_a_result_is_entered_late(played, cy):
    page = cy.get(f"/desk/correct?ref=b1&how=insert&side=w2&side={played.id('Rats')}&forfeit=1")
    page.press("Preview", winner="w2", reason="forgotten").press("Write this correction")
    assert list(played.club.state.battles) == ["b2", "b1"]


def test_undo_and_redo_act_only_on_what_the_desk_showed(hall, cy):
    page = cy.get("/desk")
    hall.club.buy("Hans", "Rope", 5)
    page = page.press("Undo entry")
    assert page.status == 409
    page = page.press("Undo entry")
    assert hall.club["Hans"].items == []
    page.press("Redo entry")
    assert hall.club["Hans"].items == ["Rope"]


def test_printing_and_exporting(played, cy, tmp_path):
    assert "Crippled Leg" in cy.get("/desk").follow("Roster sheets").text
    assert load_workbook(BytesIO(cy.client.get("/desk/export.xlsx").data)).sheetnames
    (history := tmp_path / "history.jsonl").write_bytes(cy.client.get("/desk/export.jsonl").data)
    assert Campaign.import_history(history, tmp_path / "copy.warledger").head == played.club.campaign.head


def test_an_earlier_week_and_its_numbers_stay_in_that_week(played):
    played.club.battle("Reavers", {"round": 2}, Reavers={}, Rats={})
    viewer = played.phone("viewer")
    weeks = [option["value"] for option in viewer.get("/standings").soup.select("[label=Weeks] option")]
    assert weeks == ["round 2", f"{played.entries[-1].at.astimezone():%Y-%m-%d}"]
    for query, score in (("", 3), ("?after=b1", 0), ("?after=round 2", 3)):
        link = viewer.get(f"/warbands/w2{query}").soup.select_one("a[href*='w2%2Fscore']")
        assert link.text == str(score) and f"Score of Reavers: {score}" in viewer.get(link["href"]).text
    assert "not been founded" in viewer.get("/warbands/w2?known_at=1").text


def test_names_stay_text_on_every_page(hall, cy):
    name = "<img src=x>\"'{{7*7}}/../?&"
    hall.club.do(c.Rename("Greta", name), c.Rename("Rats", f"{name}s"), c.Ruling("w2", name, player=name))
    hall.club.battle("draw", {"scenario": name}, Reavers={"out_of_action": [name]}, **{f"{name}s": {}})
    for page in crawl(cy, 2):
        assert page.status == 200 and not page.soup.select("img[src=x]")


@pytest.mark.parametrize("game", GAMES)
def test_every_link_in_a_played_season_leads_somewhere(tmp_path, game):
    hall = Hall(tmp_path / "season.warledger", Club(campaign=Season(game, 2).play(2, 3)))
    pages = list(crawl(hall.phone("organiser"), 2))
    assert len(pages) > 30
    assert not [(page.response.request.url, page.text) for page in pages if page.status != 200]
    for page in (page for page in pages if page.find(".figure")):
        assert all(figure.a for figure in page.soup.select(".figures dd, .figure:not(.none)"))


@pytest.mark.parametrize("game", GAMES)
def test_amending_any_report_without_touching_it_changes_nothing(tmp_path, game):
    hall = Hall(tmp_path / "season.warledger", Club(campaign=Season(game, 2).play(2, 4)))
    cy, before, reports = hall.phone("organiser"), rosters(hall.club.timeline), hall.club.state.battles.values()

    def told(battle):
        return [(s.result, s.fought, s.absent, facts_of(s, hall.club.campaign.game.side_facts)) for s in battle.sides]

    for battle in list(reports):
        page = amend(cy, battle.id)
        assert "No roster would change" in page.text
        page.press("Write this correction")
        assert told(hall.club.state.battles[battle.id]) == told(battle)
    assert rosters(hall.club.timeline) == before


@pytest.mark.parametrize(
    "address",
    [
        "/audit",
        "/audit?ref=9999",
        "/audit?ref=%00/%ff",
        "/standings?after=b9",
        "/standings?known_at=x",
        "/warbands/w99",
        "/log?kind=nonsense",
        "/report?side=Reavers",
        "/warbands/w2/trade?holder=w99",
        "/warbands/w2/ransom",
        "/desk/correct?ref=w2/gold",
        "/desk/correct?ref=1&how=bend",
        "/desk/export.exe",
    ],
)
def test_a_bad_address_gets_an_explanation(cy, address):
    page = cy.get(address)
    assert page.status in (404, 422) and "Back to the campaign" in page.text


def test_a_rescue_is_never_offered_as_the_history(played, cy):
    in_file(played.path, "UPDATE stored_events SET state = ? WHERE originator_version = 9", b"{}")
    page = cy.get("/desk").follow("The whole history")
    assert page.status == 422 and "damaged at entry 9" in page.text
    assert "Content-Disposition" not in page.response.headers


def test_a_round_leaves_out_one_that_was_played_ahead_of_it(hall):
    hall.club.battle("Rats", {"round": 2, "forfeit": True}, Reavers={}, Rats={})
    hall.club.battle("Reavers", {"round": 1, "forfeit": True}, Reavers={}, Rats={})
    page = hall.phone("viewer").get("/standings?after=round+1")
    assert "after round 1" in page.text and "1-0-0" in page.text and "1-0-1" not in page.text


def test_only_the_organiser_passes_over_a_step_that_cannot_run(hall, monkeypatch):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    game = type(hall.club.campaign.game)
    monkeypatch.setattr(game, "steps", {slot: run for slot, run in game.steps.items() if slot != "injury"})
    play, ann = f"/warbands/{hall.id('Reavers')}/play", hall.phone("Ann")
    assert "Ask the organiser" in ann.get(play).text
    assert ann.send(play, "skip", question=f"b1/{hall.id('Greta')}/injury", reason="please").status == 403
    desk = hall.phone("organiser").get("/desk")
    assert "Greta's injury in battle 1 cannot run" in desk.text
    desk.phone.get(play).press("Pass it over", reason="gone")
    assert "Reavers/bonus-xp" in hall.club.open()
