import json
import subprocess
import sys

import pytest

from ledger import Amend
from ledger import commands as c
from ledger.games import GAMES
from ledger.rulebook import Catalogue, Item
from projections import battles, log, rosters, standings, trail
from projections.act_history import act_history
from projections.audit_flags import LostRolls, audit_flags
from projections.charts import value_charts
from projections.course import Course
from projections.narrator import Narrator


def play(club, winner, round=None, favour=0):
    club.battle(winner, {"round": round}, Reavers={"favour": favour}, Rats=None)
    while questions := club.campaign.questions():
        club.answer(questions[0].task.id, questions[0].options[0].value)


def test_warbands_level_on_every_tie_break_share_a_rank(club):
    club.found("Late")
    assert [(row.rank, row.name) for row in standings(club.timeline)] == [(1, "Reavers"), (1, "Rats"), (3, "Late")]


def test_a_house_rule_orders_the_standings(club):
    play(club, "Rats", favour=2)
    assert standings(club.timeline)[0].name == "Reavers"
    club.do(c.House({"standings": "score, wins"}))
    assert [(row.name, row.values["score"]) for row in standings(club.timeline)] == [("Rats", 3), ("Reavers", 0)]


def test_standings_and_battles_of_a_round(club):
    play(club, "Rats", 1)
    play(club, "Reavers", 2)
    assert {row.name: row.won for row in standings(club.timeline, 1)} == {"Rats": 1, "Reavers": 0}
    assert [(battle.id, battle.winner) for battle in battles(club.timeline, 2)] == [("b2", "Reavers")]
    assert Course().follow(club.timeline).line(club["Reavers"].id, "gold", 695) == {0: 495, 1: 595, 2: 695}
    [chart] = value_charts(club.timeline, standings(club.timeline), ["gold"])
    assert "Reavers from 495 to 695" in chart


def test_a_trail_explains_gear_too(club):
    club.do(c.Stock(Catalogue(items=(Item("Mail", "armour", 30, effects={"defense": 1}),))))
    club.buy("Otto", "Mail")
    found = trail(club.timeline, "Otto/defence")
    assert (found.value, [change.delta for change in found.changes]) == (4, [3, 1])
    assert "Mail" in found.changes[1].text


def test_a_derived_trail_shows_the_renown_that_died(club):
    club.rule("Hans", status="dead")
    assert [change.delta for change in trail(club.timeline, "Reavers/reputation").changes] == [1, -1]


def test_a_story_holds_every_version_and_what_was_said(club):
    club.battle("Rats", Reavers={"out_of_action": {"Greta": "Nib"}}, Rats=None)
    rolled = club.answer("Greta/injury", 22).entry.number
    club.campaign.actor = "Bo"
    club.do(c.Dispute("Greta/injury", "the second die was a 4"))
    club.correct(Amend("Greta/injury", "24"))
    first, dispute, *correction = act_history(Narrator(club.timeline), "b1/Greta/injury").moments
    assert (first.entry, first.actor, first.status) == (rolled, "Ann", f"replaced by {rolled + 2}")
    assert "rolled 22 on d66 at the table: Crippled Leg" in first.lines[0]
    assert dispute.actor == "Bo" and "second die" in dispute.lines[0]
    assert any("Devastated Eye" in line for moment in correction for line in moment.lines)
    assert [line.status for line in log(club.timeline, kind="roll", everything=True)] == ["replaced", ""]


def test_replaced_and_abandoned_rolls_are_counted_for_whoever_entered_them(club):
    club.battle("Rats", Reavers={"out_of_action": {"Greta": None, "Otto": None}}, Rats=None)
    for unit, roll in (("Greta", 11), ("Greta", 12), ("Otto", 11)):
        club.answer(f"{unit}/injury", roll)
        club.campaign.undo()
    club.answer("Greta/injury", 45)
    assert audit_flags(club.timeline).rolls == [LostRolls("Ann", replaced=2, abandoned=1)]


def test_an_injury_shows_its_modifier_without_statistics(club):
    club.rule("Nib", condition=("Crippled Leg",))
    nib = rosters(club.timeline, "Rats")[0].units[1]
    assert "move" not in nib.values and nib.conditions[0].text == "Move -2."


@pytest.mark.parametrize("game", GAMES)
def test_views_need_no_games_code(warledger, game):
    warledger(f"demo --game {game} --rounds 3")
    script = """
import sys, cli.main, ledger.games
sys.modules.update(dict.fromkeys(ledger.games.GAMES.values()))
ledger.games.GAMES.clear()
cli.main.main()
"""
    for view, key in (("standings", "standings"), ("roster", "warbands")):
        without = subprocess.run([sys.executable, "-c", script, view, "--json"], capture_output=True, check=True)
        rows = [json.loads(text)[key] for text in (without.stdout, warledger(f"{view} --json"))]
        assert [row | {"progress": []} for row in rows[0]] == [row | {"progress": []} for row in rows[1]]


def test_a_rest_without_a_length_is_the_number_one(club):
    club.campaign.do(c.Ruling("Greta", "a bad cold", status="resting"))
    [greta] = [unit for unit in rosters(club.timeline, "Reavers")[0].units if unit.name == "Greta"]
    assert repr(greta.misses) == "1"
