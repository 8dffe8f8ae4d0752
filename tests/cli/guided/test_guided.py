"""The prompts, in a real terminal."""

import json
import os
import sys
from pathlib import Path

import pytest

UP, DOWN = "\x1b[A", "\x1b[B"


def converse(line, *exchanges):
    """Wait for each text in turn, and type its keys. Gives the exit status."""
    import pexpect

    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    child = pexpect.spawn(sys.executable, ["-m", "cli", *line.split()], env=env, encoding="utf-8", dimensions=(40, 80))
    child.timeout = 60
    for text, keys in exchanges:
        child.expect_exact(text)
        child.send(keys)
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


@pytest.fixture
def roster(warledger):
    warledger("init club.warledger --game wyrdcry")
    for warband, hero in (("Reavers", "Greta"), ("Rats", "Skit")):
        warledger(f"found {warband}")
        warledger(f"recruit {warband} {hero} --role hero --cost 100 --set move=5")
    warledger("buy Greta Sword --cost 20")
    return lambda: json.loads(warledger("roster Reavers --all --json"))["warbands"][0]


def test_a_battle_and_its_post_game_survive_ctrl_c_and_can_be_amended(roster):
    assert not converse(
        "battle",
        ("Scenario", "\r"),
        ("Round", "\r"),
        ("Who won?", "\r"),
        ("take part?", "\r"),
        ("Favour earned", "4\r"),
        ("Space ticks", " \r"),
        ("by whom", "\r"),
        ("Favour earned", "\r"),
        ("Space ticks", "\r"),
        ("aftermath now?", "\r"),
        ("d66:", "17\r"),
        ("not a roll of D66", "\x7f\x7f13\r"),
        ("arrow keys", "\x03"),
        ("is saved", ""),
    )
    assert not converse(
        "postgame Reavers",
        ("arrow keys", "\r"),
        ("d6:", "4\r"),
        ("Finish trading", f"{DOWN * 3}\r"),
        ("Sell what?", "\r"),
        ("They have 1010 gc", "\r"),
        ("Gold 880 → 1010", ""),
    )
    assert roster()["values"]["gold"] == 1000 - 100 - 20 - 20 + 140 + 10
    assert converse("amend Greta/injury 22 --reason misread", ("Write this correction?", "n\r")) == 1
    assert not converse("amend Greta/injury 22 --reason misread", ("Write this correction?", "y\r"))
    assert roster()["units"][0]["values"]["move"] == 3


def test_an_amendment_asks_what_it_raises(roster, warledger):
    warledger("recruit Reavers Otto --role hero --cost 1")
    warledger("ruling Otto --leader --reason x")
    warledger("battle -", input="winner: draw\nsides: {Reavers: {out_of_action: [Greta]}, Rats: }")
    warledger("postgame Reavers", input="45\nOtto\n")
    assert not converse("amend Greta/injury 11 --reason misread", ("d6:", "5\r"), ("Write this correction?", "y\r"))
    assert [item["name"] for item in roster()["stash"]] == ["Sword"]


def test_the_market_returns_once_experience_has_landed(warledger):
    warledger("init club.warledger --game noctvale")
    for warband, leader in (("Lanterns", "Vera"), ("Crows", "Mora")):
        warledger(f"found {warband}")
        warledger(f"recruit {warband} {leader} --role leader")
    warledger("battle -", input="winner: draw\nsides: {Lanterns: {relics: 2, xp: {Vera: 2}}, Crows: }")
    assert not converse(
        "postgame Lanterns",
        ("All of them", "\r"),
        ("3d6:", "1,1,2\r"),
        ("Finish trading", f"{DOWN * 3}\r"),
        ("Relics (2)", "\r"),
        ("How many?", f"{DOWN}\r"),
        ("They have 905", "\r"),
        ("is finished", ""),
        ("Finish trading", f"{DOWN * 7}\r"),
        ("Who?", "\r"),
        ("3 XP", "\r"),
        ("Its name", "Dodge\r"),
        ("drops by 1", "\r"),
        ("Vera gains Dodge", ""),
        ("Finish trading", "\r"),
    )
    vera = json.loads(warledger("roster Lanterns --json"))["warbands"][0]["units"][0]
    assert (vera["values"]["xp"], [held["name"] for held in vera["conditions"]]) == (0, ["Dodge"])


def test_veterans_are_rolled_before_the_market_where_shards_are_sold_and_a_group_grows(warledger):
    warledger("init club.warledger --game mordheim")
    for warband, leader in (("Reavers", "Hans"), ("Rats", "Skit")):
        warledger(f"found {warband}")
        warledger(f"recruit {warband} {leader} --role leader --cost 60 --set xp=20")
    warledger("recruit Reavers Spearmen --role henchman --cost 25 --count 2")
    warledger("battle -", input="winner: Reavers\nsides: {Reavers: , Rats: }")
    assert not converse(
        "postgame Reavers",
        ("2d6:", "2,4\r"),
        ("veterans", "7\r"),
        ("Finish trading", f"{DOWN * 5}\r"),
        ("Wyrdstone (2)", "\r"),
        ("2, for 60 gc", f"{DOWN}\r"),
        ("They have 450 gc", f"{DOWN * 3}\r"),
        ("Which group?", "\r"),
        ("1, for 27 gc", "\r"),
        ("They have 423 gc", "\r"),
        ("Models 2 → 3", ""),
    )


def test_a_skirmish_is_reported_from_its_games_own_keys(warledger):
    warledger("init club.warledger --game coasts")
    for company, captain in (("Wolves", "Ragna"), ("Ravens", "Cadoc")):
        warledger(f"found {company}")
        warledger(f"recruit {company} {captain} --role captain")
    side = [("add one?", "n\r"), ("Nothing more", "\r")]
    opening = [("naval", "\r"), ("Scenario", "\r"), ("Round", "\r"), ("take part?", "\r")]
    assert not converse("battle", *opening, ("Victory points", "3\r"), *side, ("Victory points", "1\r"), *side)
    assert [row["values"]["fame"] for row in json.loads(warledger("standings --json"))["standings"]] == [2 + 1, 0]


@pytest.mark.parametrize(("keys", "round"), [("\r", None), ("0\r", 0), ("2\r", 2)])
def test_the_round_is_recorded_as_its_prompt_says(roster, warledger, keys, round):
    sides = [("Favour earned", "\r"), ("Space ticks", "\r")] * 2
    heading = [("Scenario", "\r"), ("them (Enter for none)", keys), ("Who won?", "\r"), ("take part?", "\r")]
    assert not converse("battle", *heading, *sides, ("Recorded as entry", "n\r"))
    assert json.loads(warledger("battles --json"))["battles"][0]["round"] == round


def test_a_warband_is_founded_by_picking(warledger):
    warledger("init club.warledger --game coasts")
    assert not converse(
        "found --player Ann",
        ("name:", "Gulls\r"),
        ("Faction:", "\r"),
        ("Finish trading", f"{DOWN}\r"),
        ("Role:", f"{DOWN}\r"),
        ("Type:", f"{DOWN * 2}\r"),
        ("So far Points 3", ""),
        ("Next:", "\r"),
        ("Traits:", "\r"),
        ("Footmen, Cowardly. So far Points 1", ""),
        ("Next:", f"{DOWN * 2}\r"),
        ("Enter for Footmen", "\r"),
        ("Finish trading", "\x03"),
        ("is saved", ""),
    )
    [gulls] = json.loads(warledger("roster --json"))["warbands"]
    assert (gulls["faction"], [(unit["name"], unit["cost"]) for unit in gulls["units"]]) == (
        "standard",
        [("Footmen", 1)],
    )


def test_a_sheet_is_shown_and_its_column_assigned_before_it_is_written(warledger):
    warledger("init club.warledger --game wyrdcry")
    Path("Herons.csv").write_text("Name,Role,Gelt\nMaud,Leader,140\n")
    assert converse("import Herons.csv", ("No column gives costs", ""), ("Stop", UP + "\r")) == 1
    assert not json.loads(warledger("roster --json"))["warbands"]
    assert not converse(
        "import Herons.csv",
        ("Say what “Gelt” (such as 140) holds", "\r"),
        ("hold?", DOWN * 6 + "\r"),
        ("860 gc left", ""),
        ("They are new", DOWN + "\r"),
        ("Take them as written", "\r"),
    )
    [herons] = json.loads(warledger("roster --json"))["warbands"]
    assert (herons["values"]["gold"], herons["units"][0]["values"]["renown"]) == (860, 1)


def test_a_price_list_stops_only_for_a_column_that_is_not_known(warledger):
    warledger("init club.warledger --game wyrdcry")
    Path("a.csv").write_text("Name,Gelt\nAxe,5\n")
    Path("b.csv").write_text("Name,Cost\nBow,9\n")
    assert not converse("catalogue a.csv", ("Say what “Gelt”", "\r"), ("hold?", DOWN + "\r"))
    assert not converse("catalogue b.csv")
    assert [item["cost"] for item in json.loads(warledger("catalogue --json"))["items"]] == [5, 9]
