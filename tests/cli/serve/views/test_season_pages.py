import re
from urllib.parse import urlencode

import pytest

from ledger import Campaign
from ledger import commands as c
from projections import battles
from tests.cli.serve.hall import Hall, jargon
from tests.club import four_warbands


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path / "club.warledger", four_warbands())


def ask(page, button, **typed):
    """Press a button of a form that only asks for a page."""
    address, data = page.form(button, **typed)
    return page.phone.get(f"{address}?{urlencode(list(data.items(multi=True)))}")


def seats(page):
    return [[chip.contents[0].strip() for chip in table.select(".chip span")] for table in page.soup.select(".seats")]


def published(hall):
    return [list(map(hall.club.state.name_of, table.sides)) for table in hall.club.state.draws[1].tables]


def test_the_organiser_ticks_who_is_here_swaps_the_bye_and_publishes_what_was_shown(hall):
    cy, here = hall.phone("organiser"), [hall.id(name) for name in ("Herons", "Voles", "Moths")]
    page = ask(cy.get("/desk/draw"), "See the tables", here=here, by="standings", scenario="Raid\r\n\r\nFord")
    assert seats(page) == [["Herons", "Voles"], ["Moths"]] and not hall.club.state.draws
    refused = ask(page, "Swap", tick=here).text
    assert "Tick exactly two" in refused and "Since you opened" not in refused
    page = ask(page, "Swap", tick=here[1:])
    assert seats(page) == [["Herons", "Moths"], ["Voles"]] and "Table 1 · Raid" in page.text
    hall.club.set("Voles", favour=9)
    assert "Round 1 is drawn: Herons against Moths (Raid); Voles have the bye" in page.press("Publish").text
    assert published(hall) == [["Herons", "Moths"], ["Voles"]]
    assert "You have the bye" in hall.phone("Bob").get("/").text
    cy.get("/schedule").follow("Voles have the bye").press("Record")
    assert [(battle.round, battle.winner) for battle in battles(hall.club.timeline)] == [(1, "Voles")]


def test_a_challenge_keeps_its_table_and_a_repeat_is_pointed_out(hall):
    hall.club.battle("Herons", Herons={}, Newts={})
    page = ask(hall.phone("organiser").get("/desk/draw"), "See the tables")
    assert "have met" not in page.text
    page = ask(page, "Seat them together", tick=[hall.id("Newts"), hall.id("Herons")])
    assert seats(page) == [["Newts", "Herons"], ["Voles", "Moths"]]
    assert "Newts and Herons have met once" in page.text


def test_a_draw_is_not_published_as_another_round_and_too_few_are_refused_in_place(hall):
    start = hall.phone("organiser").get("/desk/draw")
    refused = ask(start, "See the tables", here=[hall.id("Voles")])
    assert refused.status == 422 and [box["value"] for box in refused.find("[name=here][checked]")] == [
        hall.id("Voles")
    ]
    page = ask(start, "See the tables")
    hall.club.do(c.Pair())
    assert page.press("Publish").status == 409 and list(hall.club.state.draws) == [1]


def test_a_phone_opens_on_its_table_one_tap_from_the_report(hall):
    hall.club.do(c.Pair(table=("Herons,Voles",), scenario=("Raid",)))
    home = hall.phone("Ann").get("/")
    assert "Round 1, table 1 · Raid Against Voles" in home.text
    home.follow("Report this battle").press("Record", winner=hall.id("Voles"))
    assert [(b.round, b.scenario, b.winner) for b in battles(hall.club.timeline)] == [(1, "Raid", "Voles")]
    assert "Against Voles" not in hall.phone("Ann").get("/").text
    wall = hall.phone("viewer").get("/tonight").text
    assert "Voles beat Herons" in wall and "Moths against Newts" in wall


def test_a_battle_away_from_the_tables_is_of_tonights_round_and_on_the_projector(hall):
    hall.club.do(c.Pair(table=("Herons,Voles",)))
    hall.phone("Ann").get("/").follow("Report another").follow("Newts").press("Record", winner="draw")
    assert battles(hall.club.timeline)[0].round == 1
    assert "Herons and Newts drew" in hall.phone("viewer").get("/tonight").text


def test_teams_are_set_on_the_form_which_then_offers_only_enemies_and_keeps_them_when_amended(hall):
    herons, _, moths, _ = ids = list(hall.club.state.warbands)
    form = hall.phone("Ann").get(f"/report?side={'&side='.join(ids)}")
    victors = f"[name='{herons}.out_of_action.{hall.id('Maud')}']"
    assert hall.id("Ysa") in [box["value"] for box in form.find(victors)]
    form = form.press("Set the teams", **{f"team.{herons}": "2", f"team.{moths}": "2"})
    assert hall.id("Ysa") not in [box["value"] for box in form.find(victors)] and "Herons with Moths" in form.text
    form.press("Record", winner=moths)
    amended = hall.phone("organiser").get("/desk/correct?ref=b1").press("Preview", reason="late", round="3")
    amended.press("Write this correction")
    assert [(b.round, b.winners) for b in battles(hall.club.timeline)] == [(3, ["Moths", "Herons"])]


def test_published_tables_are_changed_for_a_newcomer_around_one_that_is_played(hall):
    hall.club.do(c.Pair(table=("Herons,Moths",)))
    hall.club.battle("Herons", Herons={}, Moths={})
    hall.club.found("Larks")
    form = hall.phone("organiser").get("/desk").follow("Change the tables of round 1")
    assert len(form.find("[name=here][checked]")) == 4
    page = ask(form, "See the tables", here=list(hall.club.state.warbands))
    assert seats(page) == [[], ["Voles", "Newts"], ["Larks"]] and "have met" not in page.text
    ask(page, "Swap", tick=[hall.id("Newts"), hall.id("Larks")]).press("Publish")
    assert published(hall) == [["Herons", "Moths"], ["Voles", "Larks"], ["Newts"]]


def test_a_table_left_unplayed_hides_nobodys_next_and_is_still_offered(hall):
    hall.club.do(c.Pair(table=("Herons,Voles",)), c.Pair(table=("Herons,Moths",)))
    hall.club.battle("Herons", Herons={}, Voles={})
    assert "Round 2, table 1 Against Moths Report this" in hall.phone("Ann").get("/").text
    assert "Still to play · Round 2, table 1 Against Herons" in hall.phone("Dee").get("/").text
    assert "Voles against Newts" in hall.phone("viewer").get("/schedule").follow("Round 2 for a projector").text
    hall.club.battle("Herons", Herons={}, Moths={})
    hall.phone("Dee").get("/").follow("Round 1, table 2").press("Record", winner="draw")
    assert [battle.round for battle in battles(hall.club.timeline)] == [1, 2, 1]


def test_a_report_that_the_finish_overtakes_keeps_what_was_entered(hall):
    hall.club.do(c.Pair(table=("Herons,Voles",)))
    form = hall.phone("Ann").get("/").follow("Report this")
    assert "Herons and Voles have not played" in hall.phone("organiser").get("/desk/finish").text
    hall.club.do(c.Finish())
    page = form.press("Record", winner="draw")
    assert "season is finished" in page.text and page.find("[name=winner][value=draw][checked]")


def test_the_season_is_finished_reopened_and_followed_by_the_next(hall, tmp_path):
    cy = hall.phone("organiser")
    hall.club.battle("Voles", {"round": 1}, Herons={"out_of_action": {"Maud": "Rask"}}, Voles={"favour": 2})
    page = cy.get("/desk/finish")
    assert "Voles would be the champions" in page.text and "no answer yet to Maud" in page.text
    page = page.press("Finish the season").press("Overrule", overrule="they went home")
    assert re.search(r"Voles \(Bob\) are the champions. Deadliest Rask of Voles", page.text)
    assert "Report" not in hall.phone("Dee").get("/").text
    for address in ("/", "/desk", "/desk/finish", "/schedule", "/news", "/leaders", "/tonight"):
        assert not jargon(cy.get(address).response.text), address
    assert cy.get("/report").status == cy.get("/desk/draw").status == 422
    sent = ask(cy.get("/desk/finish"), "Download", name="Autumn / 2").response
    assert "Autumn_2.warledger" in sent.headers["Content-Disposition"]
    (tmp_path / "next.warledger").write_bytes(sent.data)
    with Campaign.open(tmp_path / "next.warledger") as next_season:
        assert (next_season.timeline.state.name, len(next_season.timeline.state.warbands)) == ("Autumn / 2", 4)
    cy.get("/desk/finish").follow("Reopen").press("Preview", reason="one more").press("Write this correction")
    assert not hall.club.state.finished


def test_the_news_page_leads_to_its_rounds_recap(hall):
    cy = hall.phone("organiser")
    assert "There is news once" in cy.get("/news").text
    for round in (1, 2):
        hall.club.battle("Voles", {"round": round}, Herons={"favour": 2 - round}, Voles={"favour": 2 * round - 2})
    assert "Voles rose from 2nd to 1st." in cy.get("/news").text
    assert cy.get("/news?round=1").follow("recap").response.text.startswith("# Test club: round 1")
    assert cy.get("/news?round=7").status == 422
