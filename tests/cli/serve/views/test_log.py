"""The log page, the story of an act and the polls, in the players' words."""

import re

import pytest

from ledger import Amend, Reopen, Retract
from ledger import commands as c
from projections.act_history import act_history
from projections.kinds import KINDS
from projections.spoken import Spoken
from tests.club import second_battle


@pytest.fixture
def played(hall):
    """Greta's 22 in the first battle was amended to 24, and then there was a second."""
    club = hall.club
    club.battle("Reavers", Reavers={"out_of_action": ["Greta"], "absent": ["Hans"]}, Rats={"absent": ["Skit", "Nib"]})
    club.answer("Greta/injury", 22)
    club.correct(Amend("b1/Greta/injury", "24"))
    club.answer("Reavers/bonus-xp", "Otto")
    second_battle(club)
    return hall


def lines(page):
    return [line.get_text(" ", strip=True) for line in page.soup.select(".lines li")]


def test_a_correction_leads_to_the_story_of_what_it_corrected(played):
    page = played.phone("viewer").get("/log?battle=b1")
    assert page.soup.h1.text == "The log of battle 1" and not re.search(r"\bb[12]\b", page.soup.ol.get_text(" "))
    story = page.follow("Amended Greta's injury in battle 1")
    assert all(words in story.text for words in ("Crippled Leg", "Devastated Eye", "replaced by entry"))


def test_the_story_of_a_battle_and_of_a_step_have_no_id_for_a_title(played):
    narrator = Spoken(played.club.timeline, game=played.club.campaign.game)
    assert act_history(narrator, "b1").title == "Battle 1: Reavers beat Rats"
    step = next(act for act in narrator.timeline.acts if "." in act.id)
    assert act_history(narrator, step.id).title == f"Entry {step.first_entry}"


@pytest.mark.parametrize("more", ["", "&all=1"])
def test_an_earlier_week_has_its_own_lines_and_corrections_and_its_links_stay_in_it(played, more):
    club = played.club
    for name in ("Fang", "Pip"):
        noted = club.do(c.Note(name, f"{name} is late")).entry
    club.correct(Retract(str(noted.number)))
    club.correct(Amend("b1/Greta/injury", "25"))
    viewer = played.phone("viewer")
    page = viewer.get(f"/log?after=b1{more}")
    text, today = " ".join(lines(page)), " ".join(lines(viewer.get(f"/log?{more}")))
    assert "Battle 1: Reavers beat Rats" in text and text.count("Amended Greta's injury") == 2
    assert all(later in today and later not in text for later in ("Battle 2", "Fang is late", "Retracted"))
    assert "Pip is late" not in text
    assert all("after=b1" in link["href"] for link in page.soup.select(".lines a"))
    assert page.form("Show")[0] == "/log" and page.soup.select_one("form.stack [name=after]")["value"] == "b1"


def test_somebody_who_came_later_has_no_lines_in_an_earlier_week(played):
    played.club.found("Wolves")
    for week in ("after=b1", "known_at=3"):
        assert "Nothing matches" in played.phone("viewer").get(f"/log?{week}&warband={played.id('Wolves')}").text


def test_an_earlier_page_stays_put_while_others_write(played, monkeypatch):
    monkeypatch.setattr("cli.serve.views.browse.log.PAGE_OF_LINES", 5)
    latest = played.phone("viewer").get("/log")
    address = latest.soup.select_one("a[href*=until]")["href"]
    earlier = lines(latest.phone.get(address))
    played.club.do(c.Note("Hans", "late again"))
    assert len(earlier) == 5 and earlier != lines(latest) and lines(latest.phone.get(address)) == earlier


def test_every_kind_is_offered_in_words(hall):
    offered = {option["value"]: option.text for option in hall.phone("viewer").get("/log").soup.select("[name=kind] *")}
    assert set(KINDS) <= set(offered) and offered["roll"] == "Dice rolls" and offered["gold"] == "Changes to Gold"


def test_a_link_to_somebody_who_is_gone_names_no_id(hall):
    page = hall.phone("viewer").get("/log?unit=u999")
    assert page.status == 404 and "taken back" in page.text and "u999" not in page.text


def test_a_poll_says_what_was_undone_or_taken_back(hall, monkeypatch):
    monkeypatch.setattr("cli.serve.views.browse.pulse.POLL_SECONDS", 0)
    club, client = hall.club, hall.phone("viewer").client

    def news():
        return client.get("/pulse?seen=1").json["news"]

    bought = club.buy("Hans", "Rope", 3).entry.number
    club.campaign.actor = "Bob"
    club.do(c.Note("Nib", "hungry"))
    club.campaign.actor = "Cy"
    club.campaign.take_back(bought)
    assert news().startswith(f"Cy: Took back entry {bought}: Rope bought for Hans at 3 gc; Reavers: Gold -3")
    fought = club.battle("Reavers", Reavers={"out_of_action": ["Greta"]}, Rats={}).entry.number
    assert news() == "Cy: Battle 1: Reavers beat Rats"
    club.answer("Greta/injury", 22)
    club.campaign.undo()
    assert news().startswith(f"Cy: Undid entry {fought + 1}: Greta: ") and "answer" not in news()
    club.campaign.redo()
    club.correct(Reopen("b1"))
    club.campaign.redo()
    assert news().startswith("Cy: Brought back the aftermath of battle 1,")
