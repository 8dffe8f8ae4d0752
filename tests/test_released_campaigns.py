"""Campaigns stored by a release keep opening. The files in fixtures/campaigns are never regenerated.

A name ends in the format of its release. Beside each campaign, a JSON file holds the views that its release gave, the
answers that finish its open post-game, and the values that the game's rules say those lead to. Any exported history
dropped into the folder is a test too.
"""

import json
import shutil
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent.parent / "fixtures" / "campaigns"


def cut_to(shape, data):
    """Later releases may add keys, and reword sentences."""
    if isinstance(shape, dict) and isinstance(data, dict):
        return {key: cut_to(shape[key], data[key]) for key in shape if key in data}
    if isinstance(shape, list) and isinstance(data, list) and len(shape) == len(data):
        return [cut_to(*pair) for pair in zip(shape, data, strict=True)]
    return data


@pytest.mark.parametrize("stored", sorted(FOLDER.glob("*.warledger")), ids=lambda path: path.stem)
def test_a_stored_campaign_reads_the_same_and_plays_on(warledger, stored):
    shutil.copy(stored, "club.warledger")
    expected = json.loads(stored.with_suffix(".json").read_text(encoding="utf-8"))
    if stored.stem == "wyrdcry-1":  # a corrected result: this dispute ended when b9 was retracted
        expected["views"]["pending"]["disputes"].remove({"ref": "b9/Ashen Crows/income"})
    for view, shown in expected["views"].items():
        assert cut_to(shown, json.loads(warledger(f"{view} --json"))) == shown, view
    for line in expected["finish"]:
        warledger(line)
    assert json.loads(warledger("pending --json"))["questions"] == []
    warbands = {warband["name"]: warband["values"] for warband in json.loads(warledger("roster --json"))["warbands"]}
    assert cut_to(expected["then"], warbands) == expected["then"]
    warledger("verify")


@pytest.mark.parametrize("history", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.name)
def test_an_exported_history_imports_and_replays(warledger, history):
    shutil.copy(history, "history.jsonl")
    warledger("-c club.warledger import history.jsonl")
    assert json.loads(warledger("replay --json"))["ok"]


def stored_with_an_edge(name):
    """Release 1.0 accepted each of these, and then exported it in part, or let it get round a rule."""
    shutil.copy(FOLDER / "edges" / f"{name}.warledger", "club.warledger")


@pytest.mark.parametrize("name", sorted(path.stem for path in (FOLDER / "edges").iterdir()))
def test_whatever_the_release_accepted_exports_whole(warledger, name):
    stored_with_an_edge(name)
    verified = json.loads(warledger("verify --json"))
    assert f"whole log: {verified['entries']} entries" in warledger("export history.jsonl")
    for line in (
        "backup",
        "log --all",
        "audit",
        "replay",
        "export season.html",
        "-c copy.warledger import history.jsonl",
    ):
        warledger(line)
    assert json.loads(warledger("-c copy.warledger verify --json")) == verified


def test_a_dispute_stored_with_a_leading_zero_is_found_and_settled_by_its_number(warledger):
    stored_with_an_edge("leading-zeros")
    assert [dispute["ref"] for dispute in json.loads(warledger("pending --json"))["disputes"]] == ["2", "b1"]
    assert "typed from a photo" in warledger("audit 2")
    warledger("uphold 2 --reason fine")
    warledger("amend b1 round=1 --reason fine --yes")
    assert json.loads(warledger("pending --json"))["disputes"] == []


def test_a_report_that_lists_a_retracted_recruit_as_absent_can_be_amended(warledger):
    stored_with_an_edge("absent-retracted")
    warledger("amend b1 - --reason same --yes", input=warledger("battle --template b1"))
    assert "Score 3 → 0" in warledger("amend b1 winner=Voles --reason slip --yes")


DODGES = {"wyrdcry": ["18", "19", "21", "b2"], "blightmeer": ["8"], "noctvale": ["9"], "coasts": ["7"]}


@pytest.mark.parametrize("game", DODGES)
def test_what_got_round_a_later_rule_stands(warledger, game):
    stored_with_an_edge(f"dodges-{game}")
    roster = warledger("roster --all --json")
    replayed = json.loads(warledger("replay --json"))
    assert replayed["ok"] and [act["ref"] for act in replayed["acts"] if act["verdict"] == "kept"] == DODGES[game]
    for line in ("amend 2 player=Al", "amend 2 player=Ann --cascade", "amend b1 round=1 --cascade"):
        warledger(f"{line} --reason tidy --yes")
    assert warledger("roster --all --json") == roster
    assert json.loads(warledger("audit --json"))["waivers"] == []


@pytest.mark.parametrize(
    ("game", "ref"), [("wyrdcry", "18"), ("wyrdcry", "b2"), ("noctvale", "9"), ("blightmeer", "8")]
)
def test_it_is_reinstated_as_it_was(warledger, game, ref):
    stored_with_an_edge(f"dodges-{game}")
    roster = warledger("roster --all --json")
    warledger(f"retract {ref} --reason test --yes")
    warledger(f"reinstate {ref} --reason test --yes")
    assert warledger("roster --all --json") == roster


def test_a_forfeit_that_a_retired_warband_won_can_be_given_its_round(warledger):
    stored_with_an_edge("dodges-wyrdcry")
    assert "Now: round 2" in warledger("amend b2 round=2 --reason tidy --yes")
