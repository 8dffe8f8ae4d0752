import json
import re
import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from tests.ledger.intake.files import FIXTURES, ROSTERS

DOCS = FIXTURES.parent / "docs"


@pytest.fixture
def run(warledger):
    shutil.copytree(FIXTURES / "builder", "builder")
    shutil.copytree(FIXTURES / "sheets", ".", dirs_exist_ok=True)
    warledger("init club.warledger --game wyrdcry")
    return warledger


def stored():
    return Path("club.warledger").read_bytes()


def gold(run):
    return {warband["name"]: warband["values"]["gold"] for warband in json.loads(run("roster --json"))["warbands"]}


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_house_shows_what_is_in_force_and_what_changed(run):
    run("house --set surgeon_fee=30")
    assert re.search(r"surgeon_fee +30 .*\s*\(changed\s+from\s+20\)", run("house"))
    shown = json.loads(run("house --json"))
    assert shown["rules"]["surgeon_fee"] == 30
    assert shown["tables"]["standing"]["rows"][0]["amount"] == 100


def test_house_writes_a_file_that_loads_as_no_change_until_it_is_edited(run):
    run("house --write rules.yaml")
    before, rules = stored(), Path("rules.yaml")
    assert "Nothing was written" in run("house --file rules.yaml")
    assert stored() == before
    rules.write_text(rules.read_text("utf-8").replace("bounty: 40", "bounty: 45"), "utf-8")
    assert "exists already" in run("house --write rules.yaml", 1)
    run("house --file rules.yaml --set score_win=2")
    assert "bounty: 45" in run("house --write -") and "score_win: 2" in run("house --write -")


@pytest.mark.parametrize("line", ["house --write a --set bounty=1", "house --json --file a", "catalogue a --json"])
def test_showing_and_changing_do_not_mix(run, line):
    assert "one at a time" in run(line, 2)


def test_the_catalogue_is_loaded_and_shown(run):
    assert "empty" in run("catalogue")
    assert "tallow" in run("catalogue builder/data")
    run("catalogue prices.csv")
    assert re.search(r"Lamp Marshal +leader +120 +Move 5, Fight 3", run("catalogue"))
    shown = json.loads(run("catalogue --json"))
    assert {item["name"]: item["cost"] for item in shown["items"]}["Épée"] == 30
    assert shown["units"][0]["gear"] == []


def test_a_games_own_catalogue_and_tables_are_shown_in_words(warledger):
    warledger("init owls.warledger --game noctvale")
    assert re.search(r"keen +\+10 +M 7, CC 3", warledger("catalogue"), re.IGNORECASE)
    assert re.search(r"Severed Hand +[-−]1 to CC or RC", warledger("house"))


def test_an_export_and_a_sheet_are_imported(run):
    run("catalogue builder/data")
    run("catalogue prices.csv")
    run("import builder/night-shift.json --player Ann")
    run("import -", input=ROSTERS)
    assert gold(run) == {"Night Shift": 145, "Ash Wardens": 90, "Eel Catchers": 735}


@pytest.mark.parametrize("line", ["import rosters.csv", "catalogue prices.csv", "house --set bounty=1"])
def test_a_dry_run_and_a_repeated_key_write_nothing(run, line):
    before = stored()
    run(f"{line} --dry-run")
    assert stored() == before
    run(f"{line} --key once")
    after = stored()
    assert "Already done as entry 2" in run(f"{line} --key once")
    assert before != after == stored()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import missing.csv", "no file"),
        ("import builder", "folder"),
        ("import prices.csv", "no column called Warband"),
        ("import club.warledger", "not text"),
        ("import history.jsonl", "-c NEW.warledger"),
        ("catalogue builder/data/items.json", "their folder"),
        ("catalogue builder", "has no factions.json"),
        ("house --file rosters.csv", "lists no `rules`"),
        ("house --set surgeon_fe=1", "Did you mean surgeon_fee?"),
    ],
)
def test_the_wrong_file_is_refused(run, line, cause):
    before = stored()
    assert cause in run(line, 1)
    assert stored() == before


def test_an_import_ends_with_its_summary_and_warnings(run):
    Path("herons.csv").write_text("Name,Role,Gelt,Paint\nMaud,Leader,140,red\nTotal,,140,\n")
    printed = run("import herons.csv --warband Herons --column Gelt=cost --new")
    assert printed.startswith("Herons: 1 fighter, 860 gc left. Skipped: row 3 “Total”.\nWarning: The column “Paint”")
    assert "--column Paint=MEANING" in printed and "Maud/advance" in printed and "paid for" not in printed
    assert "HEADING=MEANING" in run("import herons.csv --column Gelt", 2)
    run("catalogue - --column Ware=name,Gelt=cost", input="Nr,Ware,Gelt\n1,Axe,5")
    assert re.search("Axe +gear +5", run("catalogue"))


def test_a_roster_beyond_its_purse_needs_force(run):
    Path("dear.csv").write_text("Warband,Name,Role,Cost\nA,B,Leader,1200\n")
    assert "--force" in run("import dear.csv", 1)
    assert "Waived" in run("import dear.csv --force --reason agreed")
    assert gold(run) == {"A": -200}


def test_a_history_becomes_the_campaign_that_is_named(run):
    run("import rosters.csv")
    with Campaign.open("club.warledger") as campaign:
        Path("history.jsonl").write_bytes(b"\n".join(campaign.lines()) + b"\n")
    run("-c copy.warledger import history.jsonl --dry-run")
    assert not Path("copy.warledger").exists()
    assert campaign.receipt() in run("-c copy.warledger import history.jsonl")
    run("-c copy.warledger import history.jsonl", 1)


def test_the_manuals_files_load_without_a_warning(run):
    rosters, prices = examples("importing.md", "csv")
    [rules] = examples("house-rules.md", "yaml")
    printed = run("catalogue -", input=prices) + run("import -", input=rosters) + run("house --file -", input=rules)
    assert "Warning" not in printed and "Recorded as entry 4" in printed
