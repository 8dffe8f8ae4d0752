"""Leaderboards, a round's news, and the columns of the standings."""

import pytest

from ledger import Amend
from ledger import commands as c
from projections.leaders import awards, boards
from projections.narrator import Narrator
from projections.results import columns
from projections.round_news import round_news
from tests.club import Club, four_warbands, reavers_and_rats
from tests.ledger.games.wyrdcry.one.bands import listed
from tests.ledger.intake.files import house_of
from tests.projections.export.seasons import demo, exported
from tests.projections.export.test_recap import MARKDOWN


def rows(club):
    return {board.name: [(row.name, row.value) for row in board.rows] for board in boards(club.timeline) if board.rows}


def news(club, round):
    return round_news(Narrator(club.timeline), club.timeline.after_round(round), round).sections


@pytest.fixture
def bloody():
    """Maud fells Rask twice, to a Crippled Leg and then into captivity, and dies to Ysa."""
    club = four_warbands()
    for roll in (22, 62):
        club.battle("Herons", Herons={"favour": 1}, Voles={"out_of_action": {"Rask": "Maud"}})
        club.answer("Rask/injury", roll)
    club.answer("Rask/ransom", "gold")
    club.battle("Moths", Herons={"out_of_action": {"Maud": "Ysa"}}, Moths={})
    club.answer("Maud/injury", 11)
    club.battle("Newts", {"forfeit": True}, Newts={}, Moths={})
    return club


def test_the_boards_count_what_was_played(bloody):
    assert rows(bloody) == {
        "takedowns": [("Maud", 2), ("Ysa", 1)],
        "survived": [("Maud", 2), ("Rask", 2), ("Ysa", 1)],
        "injuries": [("Rask", 1)],
        "warband_takedowns": [("Herons", 2), ("Moths", 1)],
        "winning_run": [("Herons", 2), ("Moths", 1)],
        "captives": [("Herons", 1)],
        "fallen": [("Herons", 1)],
    }
    bloody.correct(Amend("b3/Maud/injury", "44"))
    assert (rows(bloody)["survived"][0], "fallen" in rows(bloody)) == (("Maud", 3), False)


def test_the_page_and_the_recap_of_a_finished_season_open_with_its_champion_and_awards(bloody):
    assert not awards(bloody.timeline) and b"Herons lead" in exported(bloody, "html")
    bloody.do(c.Finish(), force="the hall closes")
    assert awards(bloody.timeline)[:2] == [
        ("Deadliest", "Maud of Herons (dead)", "Takedowns: 2"),
        ("Old hand", "Maud of Herons (dead) and Rask of Voles", "Battles survived: 2"),
    ]
    for told in (exported(bloody, kind).decode() for kind in ("html", "md")):
        assert " lead," not in told
        assert told.index("are the champions") < told.index("Deadliest") < told.index("Herons beat Voles")


def test_a_takedown_counts_once_however_a_game_reports_it():
    vale = Club("noctvale")
    for retinue, leader in (("Lamps", "Dov"), ("Crows", "Una")):
        vale.found(retinue)
        vale.recruit(retinue, leader, "leader")
    vale.battle("Crows", Lamps={"captured": {"Dov": "Una"}, "out_of_action": {"Dov": "Una"}}, Crows={"xp": {"Una": 1}})
    assert rows(vale)["takedowns"] == [("Una", 1)]
    assert rows(listed().fight(felled_hired=["Otto"], out_of_action={"Pip": "Nib"}))["takedowns"] == [
        ("Nib", 1),
        ("Otto", 1),
    ]
    coasts = demo("coasts")
    named = [
        by for _, report in coasts.timeline.fights() for s in report.sides for _, by in coasts.campaign.game.fallen(s)
    ]
    assert sum(value for _, value in rows(coasts)["takedowns"]) == len(list(filter(None, named))) > 0


def test_a_rounds_news_has_moves_newcomers_leavers_assets_and_the_next_tables():
    club = four_warbands()
    club.do(house_of(club, "assets: {Mill: }"))
    club.battle("Herons", {"round": 1, "stake": "Mill"}, Herons={"favour": 4}, Voles={"favour": 1})
    club.battle("Moths", {"round": 1}, Moths={"favour": 3}, Newts={})
    club.do(c.Found("- Larks", "Flo"), c.Retire("Newts"))
    club.battle("Voles", {"round": 2, "stake": "Mill"}, Herons={}, Voles={"favour": 5})
    club.do(c.Pair(table=("- Larks,Voles",), scenario=("Raid",)))
    assert news(club, 1) == {"Changing hands": ["Herons took Mill."]}
    assert news(club, 2) == {
        "Up and down": ["Voles rose from 3rd to 1st.", "Herons fell from 1st to 2nd.", "Moths fell from 2nd to 3rd."],
        "Warbands that came and went": ["- Larks (Flo) joined.", "Newts left: retired."],
        "Changing hands": ["Voles took Mill from Herons."],
    }
    told = MARKDOWN.render(exported(club, "md", round=2).decode())
    assert "<li>- Larks (Flo) joined.</li>" in told and "<li>Voles took Mill from Herons.</li>" in told
    assert "<h2>The tables of round 3</h2>\n<ul>\n<li>- Larks against Voles (Raid)</li>" in told
    assert "Ordered by Favour, then Reputation, then wins." in told


def test_one_who_sat_a_round_out_can_rise_and_a_newcomer_only_joins():
    club = four_warbands()
    club.battle("Herons", {"round": 1}, Herons={"favour": 2}, Voles={"favour": 1})
    club.do(c.Found("Larks"))
    club.battle("Moths", {"round": 2}, Moths={"favour": 9}, Larks={"favour": 5})
    assert [line.split()[:2] for line in news(club, 2)["Up and down"]] == [
        ["Moths", "rose"],
        *([name, "fell"] for name in ("Herons", "Voles", "Newts")),
    ]


def test_levels_and_promotions_are_news_of_their_battles_round_however_late_they_are_entered():
    club = reavers_and_rats()
    club.set("Pip", xp=3, renown=3)
    club.found("Moths")
    club.battle("Rats", {"round": 1}, Reavers={"absent": ["Hans", "Greta", "Otto"]}, Rats={"absent": ["Nib", "Gnaw"]})
    club.battle("Rats", {"round": 2, "forfeit": True}, Rats={}, Moths={})
    while asked := club.campaign.questions():
        club.answer(asked[0].id, "move" if asked[0].task.slot == "advance" else asked[0].options[0].value)
    [line] = news(club, 1)["Levels and promotions"]
    assert line == "Pip of Reavers reached Renown 4, became a hero and improved Move."
    assert "Levels and promotions" not in news(club, 2)


@pytest.mark.parametrize(("game", "word"), [("noctvale", "gained"), ("blightmeer", "improved"), ("coasts", "gained")])
def test_every_game_has_growth_to_tell(game, word):
    club = demo(game)
    lines = [line for round in club.state.rounds for line in news(club, round).get("Levels and promotions", ())]
    assert any(f" {word} " in line for line in lines)


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (c.Note("Herons", "nothing"), False),
        (c.House({"standings": "score,won"}), True),
        (c.House({"score_draw": 2}), True),
        (c.Ruling("Voles", "painted", add={"score": 1}), True),
    ],
)
def test_score_is_shown_only_where_it_orders_the_table_or_the_club_has_changed_it(change, shown):
    club = four_warbands()
    club.battle("Herons", Herons={}, Voles={})
    club.do(change)
    assert ("score" in columns(club.state)) == shown


def test_nor_is_it_where_it_is_the_games_headline():
    assert columns(Club("blightmeer").state) == ["gold"]
