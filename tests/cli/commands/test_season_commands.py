import json

import pytest

from ledger.store import create_store
from tests.club import four_warbands

WIN = "winner: Herons\nsides: {Herons: {favour: 2}, Voles: {out_of_action: {Rask: Maud}}}"


@pytest.fixture
def club(warledger):
    create_store("club.warledger", four_warbands().campaign.lines())


def test_a_round_is_drawn_played_and_shown(warledger, club):
    line = "pair --table Herons,Voles --absent Newts --scenario Raid --key k"
    shown = warledger(f"{line} --dry-run")
    assert shown.startswith("Round 1\n  Table 1: Herons against Voles (Raid)\n  Moths have the bye\n")
    assert warledger(line).splitlines()[:3] == shown.splitlines()[:3]
    assert "Already done" in warledger(line)
    assert "round: 1" in warledger("battle --template Voles Herons")
    warledger("battle -", input=WIN)
    told = json.loads(warledger("schedule --json"))
    tables = [[table[key] for key in ("round", "sides", "scenario", "battle")] for table in told["tables"]]
    assert tables == [[1, ["Herons", "Voles"], "Raid", "b1"], [1, ["Moths"], "", None]]
    assert len(told["unmet"]) == 5 and ["Herons", "Voles"] not in told["unmet"]
    lines = [" ".join(line.split()) for line in warledger("schedule").splitlines()]
    assert {"Table 1: Herons beat Voles (Raid, b1)", "1 Herons - 1 · ·", "4 Newts · · · -"} <= set(lines)
    assert "Round 2 is not drawn." in warledger("schedule --round 2")


def test_a_grid_that_would_not_fit_becomes_lists(warledger, club, monkeypatch):
    warledger("pair --table Herons,Voles")
    monkeypatch.setenv("COLUMNS", "20")
    assert "Herons: Moths and Newts" in warledger("schedule")


def test_the_finish_and_the_next_season(warledger, club):
    assert "nothing to rank" in warledger("leaders")
    warledger("battle -", input=WIN)
    assert "Rask's injury" in warledger("finish", status=1)
    warledger("answer Rask/injury 44")
    told = warledger("finish")
    assert "Herons (Ann) are the champions." in told and "Deadliest: Maud of Herons (Takedowns: 1)" in told
    assert "Score" not in told and json.loads(warledger("standings --json"))["standings"][0]["values"]["score"] == 3
    [first, *_] = json.loads(warledger("leaders --json"))["boards"]
    assert [first["name"], *map(first["rows"][0].get, ("name", "warband", "value"))] == [
        "takedowns",
        "Maud",
        "Herons",
        1,
    ]
    receipt = warledger("receipt").strip()
    assert "come along" in warledger(told.splitlines()[-1].strip().removeprefix("warledger "))
    assert receipt in warledger("-c NEXT.warledger log")
    warledger("-c NEXT.warledger check Herons favour=2 score=0")


@pytest.mark.parametrize("more", ["", "--warbands --game wyrdcry", "--from club.warledger --game wyrdcry"])
def test_init_takes_a_game_or_an_old_campaign(warledger, club, more):
    warledger(f"init next.warledger {more}", status=2)


@pytest.mark.parametrize(("options", "drawn"), [("--edition 1.0", 1), ("--game blightmeer --edition 0.99", 1), ("", 0)])
def test_the_new_editions_demos_draw_their_rounds_and_suggest_the_finish(warledger, options, drawn):
    assert ("demo.warledger finish" in warledger(f"demo --rounds 3 --warbands 5 {options}")) == drawn
    tables = json.loads(warledger("schedule --json"))["tables"]
    assert [bool(table["battle"] and table["scenario"]) for table in tables] == [True, True, False] * 3 * drawn
    assert "The season is finished" in warledger("finish")
