"""Campaigns stored by a release keep opening. The files in fixtures/campaigns are never regenerated.

Beside each campaign, a JSON file holds the views that its release gave, the answers that finish its open post-game,
and the values that the game's rules say those lead to. Any exported history dropped into the folder is a test too.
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


@pytest.mark.parametrize("game", ["wyrdcry", "noctvale", "coasts", "blightmeer"])
def test_a_stored_campaign_reads_the_same_and_plays_on(warledger, game):
    shutil.copy(FOLDER / f"{game}-1.warledger", "club.warledger")
    expected = json.loads((FOLDER / f"{game}-1.json").read_text(encoding="utf-8"))
    if game == "wyrdcry":  # a corrected result: this dispute ended when b9 was retracted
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
