"""The Reavers start with 495 gc and the Rats with 760. Up to 10 favour, an income is 100."""

import pytest

from ledger import Refusal
from ledger import commands as c
from projections import rosters, standings, trail
from projections.export.recap import recap
from tests.club import Club


@pytest.fixture
def club(club):
    """With the Moths and the Newts, who have 900 gc each."""
    for warband, hero in (("Moths", "Ysa"), ("Newts", "Orm")):
        club.found(warband)
        club.recruit(warband, hero, "leader", 100, renown=1)
    return club


def finish(club, *warbands):
    for warband in warbands:
        while questions := club.campaign.questions(warband):
            club.answer(questions[0].id, 45 if questions[0].dice else questions[0].options[0].value)


def play(club, round, winner, **sides):
    club.battle(winner, {"round": round}, **sides)
    finish(club, *sides)


def table(timeline, *keys):
    return {row.name: tuple(row.values[key] for key in keys) for row in standings(timeline)}


def test_a_round_played_early_is_left_out_with_all_that_it_paid_for(club):
    play(club, 2, "Moths", Moths={"favour": 2}, Reavers={"favour": 1})
    club.buy("Ysa", "Sword", 20)
    club.rule("Newts", add={"score": 1})
    club.rule("Rats", add={"score": 5}, about="b1")
    play(club, 1, "Rats", Rats={"favour": 1}, Newts=None)
    assert table(club.timeline.after_round(1), "gold", "favour", "score") == {
        "Rats": (860, 1, 3),
        "Reavers": (495, 0, 0),
        "Moths": (900, 0, 0),
        "Newts": (1000, 0, 1),
    }
    assert standings(club.timeline, 1)[0].name == "Rats"
    assert "Moths** (Moths player): won 0, drew 0, lost 0; Favour 0" in recap(club.timeline, "", round=1)
    assert table(club.timeline.after_round(2), "gold") == table(club.timeline, "gold")


def test_a_warband_that_played_round_2_first_shows_its_round_1_alone(club):
    play(club, 2, "Moths", Moths={"favour": 2}, Newts=None)  # Ysa: 3 XP
    club.recruit("Moths", "Wat", cost=50)
    play(club, 1, "Moths", Moths={"favour": 1}, Rats=None)  # Ysa: 3 XP more, of which 4 make a level
    club.buy("Ysa", "Sword", 20)
    club.buy("Ysa", "Crown", 1000)
    view = club.timeline.after_round(1)
    [moths] = rosters(view, "Moths")
    assert (club["Moths"].gold, club["Moths"].reputation) == (30, 5)
    assert (moths.values["gold"], moths.values["favour"], moths.values["reputation"]) == (980, 1, 2)
    assert [(unit.name, unit.values["xp"], len(unit.items)) for unit in moths.units] == [("Ysa", 3, 1)]
    assert [change.delta for change in trail(view, "Moths/gold").changes] == [1000, -100, 100, -20]


def test_a_loss_stops_at_its_floor_without_the_gain_that_came_from_a_later_round(club):
    play(club, 2, "Moths", Moths={"favour": 2}, Newts=None)
    club.battle("Rats", {"round": 1}, Moths={"out_of_action": {"Ysa": "Skit"}}, Rats=None)
    club.answer("Ysa/injury", 62)
    club.answer("Ysa/ransom", "favour")
    assert table(club.timeline.after_round(1), "favour")["Moths"] == (0,)


def test_a_post_game_finished_late_brings_its_trading_and_no_later_battle(club):
    club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats=None)
    finish(club, "Rats")
    play(club, 2, "Moths", Moths={"favour": 2}, Newts=None)
    club.buy("Ysa", "Sword", 20)
    club.buy("Skit", "Knife", 5)
    finish(club, "Reavers")
    club.buy("Otto", "Spear", 15)
    play(club, 3, "Rats", Reavers=None, Rats=None)
    club.buy("Otto", "Bow", 30)
    expected = {"Reavers": (580, 0), "Rats": (860, 3), "Moths": (900, 0), "Newts": (900, 0)}
    assert table(club.timeline.after("b1"), "gold", "score") == expected
    assert table(club.timeline.after("b2"), "gold")["Reavers"] == (580,)


def test_a_night_is_known_by_its_date_whenever_it_was_entered(club):
    club.battle("Moths", {"date": "2026-03-12"}, Moths=None, Newts=None)
    club.battle("Rats", {"date": "2026-03-05"}, Reavers=None, Rats=None)
    assert list(club.timeline.after_night("2026-03-05").state.battles) == ["b2"]
    with pytest.raises(Refusal, match="No battle"):
        club.timeline.after_night("2026-03-04")


def test_a_battle_is_later_by_its_report_and_not_by_its_muster():
    club = Club("coasts")
    for warband in ("Wolves", "Ravens", "Otters", "Seals"):
        club.found(warband)
        club.recruit(warband, f"{warband} captain", "captain", 3)
    club.do(c.Muster(("Wolves", "Ravens")))
    club.battle(Otters={"vp": 2}, Seals={"vp": 1})
    club.battle(Wolves={"vp": 2}, Ravens={"vp": 1})
    assert list(club.timeline.after("b2").state.battles) == ["b2"]
    assert list(club.timeline.after("b1").state.battles) == ["b1", "b2"]
