"""One battle has one report, and what stands in a report's way is said before its form."""

import pytest

from ledger import commands as c
from tests.cli.serve.hall import GAMES, Hall, founded
from tests.ledger.games.coasts.companies import equals


@pytest.fixture
def coast(tmp_path):
    club = equals()
    club.rule("Wolves", player="Ann")
    club.rule("Ravens", player="Bob")
    return Hall(tmp_path / "coast.warledger", club)


def address(hall, *sides, more=""):
    return f"/report?{'&'.join(f'side={hall.id(side)}' for side in sides)}{more}"


def reloaded(page):
    return page.phone.get(page.response.request.url)


@pytest.mark.parametrize("game", GAMES)
def test_a_report_that_the_opponent_has_recorded_is_not_recorded_again(tmp_path, game):
    hall = Hall(tmp_path / "club.warledger", founded(game))
    own, enemy = hall.club.state.warbands.values()
    link, told = address(hall, own.name, enemy.name, more="&played=1"), {} if game == "coasts" else {"winner": "draw"}
    first, second = hall.phone(own.player).get(link), hall.phone(enemy.player).get(link)
    refused = second.press("Record", **told, round="x")
    first.press("Record", **told)
    sent = refused.press("Record", round="7")
    assert sent.status == 409
    for page in (sent, reloaded(second), second.press("Record", **told), second.phone.get(link)):
        assert f"{own.player} has reported this" in page.text and not page.find("main .card h2")
        assert page.find(f"a[href='/warbands/{enemy.id}/play']") and page.find("main a[href='/audit?ref=b1']")
    assert "You have reported this" in reloaded(first).text
    reloaded(second).press("Confirm it")
    assert {id: battle.confirmed for id, battle in hall.club.state.battles.items()} == {"b1": (own.id, enemy.id)}


def test_a_second_battle_is_entered_on_purpose_with_what_was_typed(hall):
    link = address(hall, "Reavers", "Rats", more="&forfeit=1")
    ann, bob = hall.phone("Ann").get(link), hall.phone("Bob").get(link)
    ann.press("Record", winner="w2")
    form = bob.press("Record", winner="draw", scenario="The rematch")
    _, kept = form.form("Yes: go back")
    form.phone.post(form.find("button[formaction]")[0]["formaction"], kept).press("Record")
    assert [battle.report.scenario for battle in hall.club.state.battles.values()] == ["", "The rematch"]


def test_a_report_that_is_taken_back_frees_the_opponents_form(hall):
    link = address(hall, "Reavers", "Rats")
    ann, bob = hall.phone("Ann").get(link), hall.phone("Bob").get(link)
    ann.press("Record", winner="w2").press("Take back")
    bob.press("Record", winner="draw")
    assert [side.result for battle in hall.club.state.battles.values() for side in battle.sides] == ["drawn"] * 2


def test_one_muster_serves_both_and_they_can_muster_again_after_the_skirmish(coast):
    link = address(coast, "Wolves", "Ravens")
    ann, bob = coast.phone("Ann").get(link), coast.phone("Bob").get(link)
    ann.press("Call the muster", absent=[coast.id("Ulf")])
    for page in (reloaded(bob), bob.press("Call the muster")):
        assert "Ann has called this muster" in page.text and "Sitting out: Ulf." in page.text
    report = reloaded(bob).follow("go to the report")
    ann.phone.get(link).press("Record")
    for page in (reloaded(report), bob.press("Call the muster"), bob.phone.get(link)):
        assert "Ann has reported this skirmish" in page.text
    assert list(coast.club.state.battles) == ["b1"]
    reloaded(report).follow("we fought again").press("Call the muster")
    assert list(coast.club.state.battles) == ["b1", "b2"]


def test_open_questions_are_told_before_the_form_which_only_the_organiser_then_gets(hall):
    hall.club.found("Moths")
    hall.club.battle("Rats", Moths={}, Rats={})
    link = address(hall, "Reavers", "Rats")
    assert "Bob · has open questions" in hall.phone("Ann").get("/report?side=w2").text
    for who, forms in (("Ann", 0), ("organiser", 1)):
        page = hall.phone(who).get(link)
        assert "Rats cannot fight with open questions" in page.text and len(page.find("[name=report]")) == forms
    assert hall.phone("Ann").get(f"{link}&forfeit=1").find("[name=report]")


def test_a_company_that_is_mustered_elsewhere_is_not_offered_a_muster(coast):
    coast.club.found("Seals")
    coast.club.do(c.Muster(("Ravens", "Seals")))
    assert "Bob · mustered against somebody else" in coast.phone("Ann").get(address(coast, "Wolves")).text
    page = coast.phone("Ann").get(address(coast, "Wolves", "Ravens"))
    assert "Ravens are mustered for skirmish 1" in page.text and not page.find("main form")


def test_a_player_who_ticks_one_side_for_a_forfeit_is_told_at_once_and_keeps_the_ticks(hall):
    page = hall.phone("Ann").get("/report?side=w2&forfeit=1")
    assert page.status == 403 and "organiser's to enter" in page.text
    assert [box["value"] for box in page.find("input[checked]")] == ["w2", "1"]
