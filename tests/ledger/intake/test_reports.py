import json
import re

import pytest
import yaml

from ledger.demo.season import Season
from ledger.games import GAMES
from ledger.intake.template import report_template
from tests.club import Club
from tests.ledger.intake.files import places, refusal, report

REPORT = """scenario: Café
date: 2026-03-14
winner: Reavers
sides:
  Reavers:
    favour: 4
    absent: [Otto, Fang]
    out_of_action:
      Greta: Skit
      Pip:
  Rats:
"""


@pytest.mark.parametrize(
    "content",
    [
        REPORT.encode("utf-8-sig"),
        REPORT.encode("utf-16"),
        REPORT.replace("\n", " \r\n\r\n").encode("cp1252"),
        REPORT.upper().replace("CAFÉ", "Café"),
        REPORT.replace("favour: 4", "favor: 4.0").replace("out_of_action", "Out of action"),
        REPORT.replace("2026-03-14", "14/03/2026").replace("Skit", "' Skit '"),
        REPORT.replace("[Otto, Fang]", "Otto, Fang").replace("Pip:", "Pip: nobody"),
        REPORT.replace("Greta:", "- Greta:").replace("Pip:", "- Pip"),
        json.dumps(yaml.safe_load(REPORT), default=str, indent="\t"),
    ],
    ids=["mark", "UTF-16", "Windows", "capitals", "spellings", "date and spaces", "commas", "list", "JSON"],
)
def test_a_report_as_people_save_it_gives_the_same_result(club, content):
    assert report(club, content, dry_run=True) == report(club, REPORT, dry_run=True)


def test_a_report_lists_who_fought_and_fell(club):
    stored, name = report(club, REPORT), club.state.name_of
    reavers, rats = stored.sides
    assert [name(id) for id in reavers.fought] == ["Hans", "Greta", "Pip"]
    assert {name(id): by and name(by) for id, by in reavers.facts["out_of_action"].items()} == {
        "Greta": "Skit",
        "Pip": None,
    }
    assert (reavers.result, rats.result, reavers.facts["favour"], stored.date) == ("won", "lost", 4, "2026-03-14")


def test_every_fault_is_reported_at_once_with_its_line(club):
    text = """date: 03/04/2026
winer: Reavers
sides:
  Reavers:
    favour: 1
    favour: 2
    absent:
      - Oto
      - Fnag
    out_of_action:
      Gerta: Skit
      Pip: Hans
      Pip: Nib
  Rats:
    favour: 1000000001
"""
    refused = refusal(report, club, text)
    assert places(refused) == [
        *("winner", "line 1, date", "line 2, winer", "line 6, favour", "line 8, absent", "line 9, absent"),
        *("line 11, Gerta", "line 12, Pip", "line 13, Pip", "line 15, favour"),
    ]
    assert "ambiguous" in refused and "favour is repeated" in refused and "Did you mean Greta?" in refused


def test_an_unknown_side_hides_no_other_fault_and_causes_none(club):
    text = REPORT.replace("Rats", "Rast").replace("favour: 4", "favour: x")
    assert places(refusal(report, club, text)) == ["line 6, favour", "line 11, Rast"]


def test_an_absent_unit_cannot_fall(club):
    assert "Pip is listed as absent" in refusal(report, club, REPORT.replace("Otto", "Pip"))


def template(club, *names):
    warbands = [club.state.warbands[club[name].id] for name in names]
    return report_template(club.state, club.campaign.game, warbands)


@pytest.mark.parametrize("game", GAMES)
def test_a_template_is_accepted_once_its_needed_keys_are_filled(game):
    club = Club(campaign=Season(game, 1).play(2, 1))
    names = [warband.name for warband in club.state.warbands.values()]
    blank = template(club, *names)
    assert all(unit.name in blank for name in names for unit in club[name].units)
    assert re.search(r"needs a value|say who won", refusal(report, club, blank))
    filled = re.sub(r"(?m)^( *\w+:) +# needed", r"\1 1 #", blank.replace("winner: ", "winner: draw"))
    assert [side.result for side in report(club, filled).sides] == ["drawn", "drawn"]


@pytest.mark.parametrize("name", ["No", "13", "null", "Rat #2", "a: b", "*Star, [the] 'Bold'", '"Q"'])
def test_a_templates_line_names_its_unit_whatever_the_name(club, name):
    club.recruit("Rats", name, cost=0)
    lines = template(club, "Reavers", "Rats").replace("winner: ", "winner: Rats").splitlines()
    last = max(place for place, line in enumerate(lines) if line.startswith("      #"))
    lines[last] = lines[last].replace("#", "", 1) + " Hans"
    fallen = report(club, "\n".join(lines)).sides[1].facts["out_of_action"]
    assert fallen == {club.state.warbands[club["Rats"].id].units[-1].id: club["Hans"].id}


def test_a_template_serves_for_a_forfeit(club):
    text = template(club, "Reavers", "Rats").replace("winner: ", "forfeit: yes\nwinner: Rats")
    assert "take no keys" in refusal(report, club, text.replace("favour: ", "favour: 2"))
    assert report(club, text).forfeit
