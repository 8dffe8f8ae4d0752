import pytest
from bs4 import BeautifulSoup

from ledger import Amend, Retract
from ledger import commands as c
from projections import rosters
from projections.export.page import roster_sheets
from tests.club import Club
from tests.ledger.games.coasts.companies import defeat, losing, wolves_and_ravens
from tests.projections.export.seasons import GAMES, bridge, demo, exported, page, words, workbook

HOSTILE = '"><script>alert(1)</script><img src=x>'


def life(club, name):
    return [words(chapter) for chapter in page(club).select(f"#{club[name].id} .chapters li")]


def test_a_battle_tells_who_went_down_to_whom_and_what_came_of_it():
    battle = page(bridge()).select_one("#b1")
    assert [words(line) for line in battle.select(".beats p")] == [
        "Greta went down to Skit and suffered Crippled Leg.",
        "Pip went down to Nib and died.",
        "Skit brought down Greta.",
        "Nib brought down Pip.",
    ]
    assert [die["href"] for die in battle.select(".beats use")] == ["#face2", "#face2", "#face1"]
    assert "Pip died. Unfinished: Reavers and Rats" in words(battle.parent.summary)


def test_a_life_runs_from_recruitment_to_death():
    assert life(bridge(), "Pip") == [
        "At the start Joined Reavers as henchman and took up Axe.",
        "In b1 Went down to Nib and died. Henchman injury: Dead",
    ]


def test_trading_is_told_after_the_battle_although_it_came_before_the_last_step():
    club = bridge()
    club.do(c.Buy("Otto", "Club", 10), force="in a hurry")
    club.answer("Reavers/bonus-xp", "Otto")
    assert [chapter.split()[:2] for chapter in life(club, "Otto")] == [["At", "the"], ["In", "b1"], ["After", "b1"]]


def test_a_reason_that_names_an_enemy_is_a_deed_and_a_modifier_is_not():
    club = wolves_and_ravens()
    club.fight({}, losing(defeat("Spears", by="Archers")))
    told = {words(line) for line in page(club).select("#b1 .beats p")}
    assert {"Archers routed Spears.", "Spears got routed by Archers."} <= told


def test_the_fallen_are_those_who_are_dead_today():
    club = bridge()
    assert [words(stone) for stone in page(club).select(".stones li")] == [
        "Pip of Reavers Dead In b1, to Nib 1 battle fought"
    ]
    club.rule("Pip", status="ready")
    assert not page(club).select(".stones li")


def test_a_correction_shows_what_was_and_what_is_while_the_story_follows_it():
    club = bridge()
    club.do(c.Dispute("b1/Greta/injury", "the second die was a 4"))
    assert "Open dispute" in words(page(club).select_one("#rulings"))
    club.correct(Amend("b1/Greta/injury", "24"))
    shown = page(club)
    dispute, correction = map(words, shown.select(".decisions li"))
    assert dispute.startswith("Dispute") and "the second die was a 4" in dispute
    was, now = correction.split("Now.")
    assert "misread" in was and "Crippled Leg" in was and "Devastated Eye" in now
    assert "Crippled Leg" not in words(shown.select_one("#b1"))


def test_a_retracted_battle_is_left_only_among_the_corrections():
    club = bridge()
    club.correct(Retract("b1"))
    shown = page(club)
    assert not shown.select("#b1, .stones")
    assert "Retracted b1" in words(shown.select_one("#rulings"))


def test_waivers_and_house_rules_are_on_record(club):
    club.do(c.Buy("Rats", "Crown", 800), force="on credit")
    club.do(c.House({"score_win": 2}))
    rulings = words(page(club).select_one("#rulings"))
    assert "on credit" in rulings and "a debt of 40" in rulings and "score_win is now 2" in rulings


def test_namesakes_each_have_their_line_in_the_charts():
    club = bridge()
    club.do(c.Retire("Rats"), force="gone home")
    club.found("Rats")
    assert [len(chart.select("polyline")) for chart in page(club).select(".chart")] == [3, 3]


@pytest.mark.parametrize("game", GAMES)
def test_a_season_has_every_battle_and_unit_and_needs_nothing_outside_the_page(game):
    club, shown = demo(game), page(demo(game))
    ids = [tag["id"] for tag in shown.select("[id]")]
    assert len(ids) == len(set(ids)) and {*club.state.battles, *club.state.holders} <= set(ids)
    assert {tag["href"] for tag in shown.select("[href]")} <= {f"#{id}" for id in ids}
    assert not shown.select("script, [src], link") and "url(" not in shown.style.string
    assert club.campaign.receipt() in shown.footer.text


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_that_has_only_just_begun_exports(game):
    club = Club(game)
    assert all(b"Test club" in exported(club, format) for format in ("html", "md", "csv"))
    assert [sheet.max_row for sheet in workbook(club)] == [1, 1, 1, 2, 1]


def test_a_muster_is_shown_as_a_battle_still_to_come():
    club = wolves_and_ravens()
    club.muster()
    assert [words(badge) for badge in page(club).select("#b1 .badge")] == ["mustered", "mustered"]
    assert "**Wolves** are mustered." in exported(club, "md", battle="b1").decode()


def test_whatever_people_typed_stays_text_in_the_page_and_the_sheets(club):
    club.campaign.actor = HOSTILE
    club.buy("Greta", HOSTILE, 1)
    club.buy("Reavers", HOSTILE, 1)
    bridge(club)
    club.do(c.Note("b1", HOSTILE), c.Note("Greta", HOSTILE), c.Dispute("b1", HOSTILE))
    club.do(c.Ruling("Reavers", HOSTILE, player=HOSTILE))
    for name in ("Reavers", "Greta", "Pip", "Nib"):
        club.do(c.Rename(name, f"{HOSTILE} {name}"))
    sheets = BeautifulSoup(roster_sheets(club.timeline, rosters(club.timeline)), "html.parser")
    for shown in (page(club), sheets):
        assert not shown.select("script, img")
        assert f"{HOSTILE} Greta" in shown.text


def test_a_sheet_has_what_is_needed_at_the_table():
    club = bridge()
    club.rule("Otto", status="resting")
    reavers, rats = BeautifulSoup(roster_sheets(club.timeline, rosters(club.timeline)), "html.parser")("section")
    units = {unit.th.text: unit for unit in reavers("tbody")}
    assert (list(units), rats.h1.text) == (["Hans", "Greta", "Otto", "Fang"], "Rats")
    greta = dict(
        zip(map(words, reavers.select("th.number")), map(words, units["Greta"].select(".number")), strict=True)
    )
    assert (greta["Move"], greta["Health"]) == ("3", "14")
    assert "Sword" in units["Greta"].text and "Crippled Leg" in units["Greta"].text
    assert "Misses this battle" in units["Otto"].text
