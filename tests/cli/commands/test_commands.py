import json
from pathlib import Path

import pytest

from ledger.games import GAMES

REPORT = "winner: Rats\nsides:\n  Reavers: {out_of_action: {Hans: Skit}}\n  Rats:\n"


@pytest.fixture
def run(warledger):
    warledger("init club.warledger --game wyrdcry")
    for warband, leader in (("Reavers", "Hans"), ("Rats", "Skit")):
        warledger(f"found {warband}")
        warledger(f"recruit {warband} {leader} --role leader --cost 100 --set move=5 --set health=10,bravery=4")
        warledger(f"answer {leader}/advance move")
    return warledger


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("buy Hans Crown --cost 901", "they have 900"),
        ("buy Hanz Hat --cost 1", "Did you mean Hans"),
        ("buy Hans Hat", "--cost"),
        ("buy Hans Hat --cost 2000000000", "billion"),
        ("recruit Rats Nib --cost 1 --set move=fast", "whole number"),
        ("battle missing.yaml", "missing.yaml"),
        ("answer Hans/injury 22", "no open question"),
        ("audit b7", "no record of b7"),
        ("audit 99", "no entry 99"),
        ("audit Hans/luck", "no question or value"),
        ("roster --after b1", "no record of b1"),
        ("roster --known-at 0", "no entry 0"),
        ("log --kind injurie", "Did you mean injury"),
        ("roll 101d6 --reason x", "100 dice"),
        ("check Reavers gold=1", "900"),
        ("muster Reavers Rats", "no muster"),
        ("hero-slot Reavers", "no action called “hero-slot”"),
        ("retract 1 --reason x --yes", "start of the campaign"),
        ("amend 2 colour=red --reason x --yes", "no option"),
        ("-c nowhere.warledger roster", "no campaign"),
        ("init club.warledger --game coasts", "exists"),
    ],
)
def test_bad_input_gets_its_cause_and_writes_nothing(run, line, cause):
    before = Path("club.warledger").read_bytes()
    assert cause in run(line, status=1)
    assert Path("club.warledger").read_bytes() == before


@pytest.mark.parametrize(
    "line", ["rooster", "buy Hans", "buy Hans Hat --cost 1 --force", "undo b1", "battle", "ruling Hans --reason x"]
)
def test_wrong_usage_exits_2(run, line):
    assert "Error" in run(line, status=2)


@pytest.mark.parametrize(
    "line", ["buy Hans Hat --cost 5", "undo", "roll d6 --reason x", "retract 7 --reason x", "battle -"]
)
def test_a_dry_run_writes_nothing(run, line):
    run("buy Hans Cap --cost 1" if "retract" not in line else "undo")
    line = line.replace("retract 7", "retract 6")
    before = Path("club.warledger").read_bytes()
    assert "dry run" in run(f"{line} --dry-run", input=REPORT)
    assert Path("club.warledger").read_bytes() == before


def test_a_repeated_key_succeeds_even_when_its_target_is_gone(run):
    run("buy Hans Hat --cost 5")
    for line in ("retract 8 --reason x --yes --key k", "init club2.db --game coasts --key k"):
        run(line)
        assert "Already done" in run(line)


def test_the_campaign_and_the_actor_may_come_before_or_after(run):
    run("init other.warledger --game coasts")
    assert "-c" in run("roster", status=1)
    run("-c other.warledger found Wolves --as Bo")
    run("--as Cy found Ravens -c other.warledger")
    events = json.loads(run("log -c other.warledger --kind roster --json"))["events"]
    assert [event["actor"] for event in events] == ["Bo", "Cy"]


def test_piped_answers_stop_and_resume_and_end_with_a_receipt(run):
    run("battle -", input=REPORT)
    assert "saved" in run("postgame Reavers", input="13\n")
    assert "saved" in run("postgame Reavers", input="yes\n9\n", status=1)
    printed = run("postgame Reavers", input="4\nfight\n")
    receipt = next(word for word in printed.split() if word.startswith("warledger:"))
    assert "Gold 880 → 980" in printed
    assert "untouched" in run(f"verify --receipt {receipt}")


def test_a_correction_without_a_terminal_needs_yes(run):
    run("buy Hans Hat --cost 51")
    assert "--yes" in run("amend 8 cost=15 --reason x", status=1)
    assert "Gold 849 → 885" in run("amend 8 cost=15 --reason x --yes")


def test_an_amendment_takes_several_values_at_once(run):
    run("amend 3 set=health=12,bravery=5 cost=90 --reason x --yes")
    hans = json.loads(run("roster Reavers --json"))["warbands"][0]["units"][0]
    assert (hans["values"]["health"], hans["values"]["bravery"], hans["values"]["move"], hans["cost"]) == (12, 5, 6, 90)


def test_a_leader_is_named_on_the_unit_or_on_the_warband(run):
    run("recruit Reavers Otto --role hero --cost 1")
    assert "Otto is now the leader" in run("ruling Otto --leader --reason x")
    assert "Hans is now the leader" in run("ruling Reavers --leader Hans --reason x")


@pytest.mark.parametrize("line", ["import", "battle", "catalogue", "house --file", "export"])
def test_an_address_typed_in_place_of_a_file_keeps_its_password(run, line):
    assert "hunter2" not in run(f"{line} postgresql://ann:hunter2@127.0.0.1/league.md", status=1)


def test_markup_in_a_name_is_shown_as_typed(run):
    run("found '[bold]K[/]'")
    assert "[bold]K[/]" in run("standings")


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_one_season_whose_suggested_commands_work(warledger, game):
    printed = warledger(f"demo --game {game}")
    warledger(f"demo --game {game}")
    assert warledger("-c demo.warledger receipt") == warledger("-c demo-2.warledger receipt")
    suggested = [
        line.strip().removeprefix("warledger ") for line in printed.splitlines() if line.startswith("  warledger")
    ]
    assert len(suggested) == (5 if game == "mordheim" else 3)  # its demo draws rounds
    for line in suggested:
        assert warledger(line)
    for view in ("roster --all", "battles", "log --all", "audit", "audit b1", "dice", "replay b1", "pending", "verify"):
        assert warledger(f"-c demo.warledger {view}")
        assert json.loads(warledger(f"-c demo.warledger {view} --json"))


def test_the_plain_demo_has_deaths_a_ransom_a_dispute_and_its_ruling(warledger):
    warledger("demo")
    for kind in ("death", "dispute", "ruling"):
        assert json.loads(warledger(f"log --kind {kind} --json"))["events"]
    assert "ransomed" in warledger("log --kind ransom")


@pytest.mark.parametrize(
    "line",
    [
        *("buy Hans Hat --cost 1", "buy Hans Hat --cost 1 --force", "found Moths", "rename Hans Bea", "retire Rats"),
        *("house --set score_win=2", "battle -", "check Rats score=0", "note Hans tall", "undo"),
    ],
)
def test_a_reason_goes_on_record(run, line):
    run(f"{line} --reason 'a birthday'", input=REPORT)
    assert "a birthday" in run("log --all") and "a birthday" in run("audit 8")


def test_so_it_does_for_a_redo_and_in_a_trail(run):
    run("buy Hans Hat --cost 1 --reason 'a birthday'")
    run("undo")
    assert "a change of heart" in run("redo --reason 'a change of heart'")
    assert "paid for the Hat [Ann, “a birthday”]" in run("audit Reavers/gold")


def test_a_suggested_command_works_for_a_name_that_begins_with_a_dash(run):
    run("recruit Reavers Otto --role hero --cost 1")
    run("rename -- Hans -Ace")
    run("battle -", input=REPORT.replace("Hans", "-Ace"))
    run("answer -- -Ace/injury 45")
    run("answer -- Reavers/bonus-xp -Ace")
    run("postgame", input="fight\n")
    run("battle -", input="winner: Rats\nsides: [Reavers, Rats]")
    refused = run("amend b1/-Ace/injury 15 --reason misread", status=1)
    [suggested] = [
        line.strip().removeprefix("warledger ") for line in refused.splitlines() if "warledger ruling" in line
    ]
    run(suggested)


def test_a_preview_puts_the_decision_first(run):
    run("battle -", input=REPORT)
    run("postgame", input="45\nfight\n")
    run("buy Hans Crown --cost 1000")
    lines = run("retract b1 --reason friendly", status=1).splitlines()
    assert lines[:2] == ["Retract b1", "  Rats beat Reavers"] and "conflicts with what was played" in lines[2]
    assert "What would change:" in lines[3:]


def test_two_answers_for_one_question_are_refused(run):
    run("battle -", input=REPORT)
    assert "two answers" in run("retract b1 --reason x --with Hans/injury=11 --with Hans/injury=12", status=2)


def test_the_audit_and_both_sides_hear_of_a_conceded_favour(run):
    run("ruling Reavers --add favour=1 --reason start")
    run("battle -", input=REPORT)
    run("answer Hans/injury 62")
    said = "conceded reached Rats"
    assert said in run("answer Hans/ransom favour")
    assert all(said in run(line) for line in ("pending Reavers", "pending Rats", "pending", "audit"))
