from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger import commands as c
from ledger.rulebook import Asset, Effect, Row, Value
from tests.cli.serve.hall import Hall, jargon
from tests.club import Club
from tests.ledger.scripts.crews import add, started_from

EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"
INJURIES = "/desk/rules/table?name=hero_injury"
RUINS = """
values: {war_chest: {of: warband, cap: 9}}
tables:
  ruins:
    dice: d6
    rows:
      - {roll: 1-3, name: Rubble, text: "Dust.\\nMore dust.", do: [{when: victory, change: {gold: 1}}, gain: Rope]}
      - {roll: 4-6, name: Cache, change: {gold: 5}}
"""
GAMES = {
    "wyrdcry": lambda: add(add(Club(), RUINS), (EXAMPLES / "territories.yaml").read_text("utf-8")),
    "wyrdcry 1.0": lambda: Club(edition="1.0"),
    "noctvale": lambda: Club("noctvale"),
    "coasts": lambda: Club("coasts"),
    "blightmeer 0.91": lambda: Club("blightmeer", edition="0.91"),
    "blightmeer 0.99": lambda: Club("blightmeer", edition="0.99"),
    "mordheim": lambda: Club("mordheim"),
    "a file": lambda: started_from((EXAMPLES / "mudlark.yaml").read_text("utf-8")),
}


def save(page, typed=None, button="Save"):
    """With its text areas too, whose lines a browser ends as Windows does."""
    areas = {area["name"]: area.text.replace("\n", "\r\n") for area in page.soup.select("textarea")}
    return page.press(button, **areas | (typed or {}))


def faults(page):
    """What is said at each field that is at fault."""
    return {field["name"]: field.find_next(class_="fault").text for field in page.soup.select("[aria-invalid]")}


def rows(hall, table="hero_injury"):
    return {row.roll: row for row in hall.club.state.tables[table].rows}


def upload(cy, content):
    return cy.get("/desk/rules").press("Load the file", file=(BytesIO(content), "line 9.yaml"))


@pytest.mark.parametrize("game", GAMES)
def test_every_form_of_every_game_is_plain_and_saved_unchanged_writes_nothing(game, tmp_path):
    hall = Hall(tmp_path / "club.warledger", GAMES[game]())
    cy, before = hall.phone("organiser"), len(hall.entries)
    first = cy.get("/desk/rules")
    for page in (first, *(cy.get(link["href"]) for link in first.find(".menu a"))):
        assert not jargon(page.response.text)
        assert "Nothing was changed, so nothing was written." in save(page).response.text
    assert "in force already" in upload(cy, cy.client.get("/desk/rules/download").data).text
    assert len(hall.entries) == before


@pytest.mark.parametrize("game", GAMES)
def test_rewording_the_rows_of_any_table_keeps_all_else_that_they_hold(game, tmp_path):
    hall = Hall(tmp_path / "club.warledger", GAMES[game]())
    cy = hall.phone("organiser")
    for name, table in dict(hall.club.state.tables).items():
        reworded = tuple(replace(row, text="See the poster.") for row in table.rows)
        cy.send(f"/desk/rules/table?name={name}", "save", **{f"{row.roll}.text": row.text for row in reworded})
        assert hall.club.state.tables[name] == replace(table, rows=reworded)


def test_a_row_that_another_rule_needs_keeps_its_name(hall, cy):
    add(hall.club, (EXAMPLES / "territories.yaml").read_text("utf-8"))
    assert "“Hospice” would stop working" in save(cy.get(INJURIES), {"22.name": "Limp"}).text


def test_only_the_rules_that_were_changed_are_written(hall, cy):
    typed = {"set.surgeon_fee": "30", "set.xp_per_takedown": "True", "set.standings": ["won", "", "gold"]}
    page = save(cy.get("/desk/rules"), typed | {"set.sell_rounding": "up"})
    wanted = {"surgeon_fee": 30, "xp_per_takedown": True, "standings": "won,gold", "sell_rounding": "up"}
    assert hall.entries[-1].acts[0].input == c.House(wanted)
    assert "Gold that the surgeon takes Default: 20 Changed" in page.text
    assert "is now yes" in page.text and "is now won, then Gold" in page.text
    page.press("Take back")
    assert hall.club.state.house["surgeon_fee"] == 20


def test_each_faulty_rule_is_explained_at_its_field_and_nothing_typed_is_lost(hall, cy):
    page = save(cy.get("/desk/rules"), {"set.surgeon_fee": "x", "set.hero_gear_on": "7", "set.bounty": "45"})
    assert faults(page) == {
        "set.surgeon_fee": "This must be a whole number, not “x”.",
        "set.hero_gear_on": "This must be from 0 to 6, not 7.",
    }
    assert hall.club.state.house["bounty"] == 40
    save(page, {"set.surgeon_fee": "20", "set.hero_gear_on": "6"})
    assert hall.entries[-1].acts[0].input.set == {"hero_gear_on": 6, "bounty": 45}


def test_an_old_form_keeps_a_later_change_and_replaces_one_only_when_saved_again(hall, cy):
    old = cy.get("/desk/rules")
    hall.club.do(c.House({"bounty": 50, "score_win": 2}))
    save(old, {"set.surgeon_fee": "30"})
    assert (hall.club.state.house["bounty"], hall.club.state.house["surgeon_fee"]) == (50, 30)
    refused = save(old, {"set.bounty": "60"})
    assert (refused.status, list(faults(refused)), hall.club.state.house["bounty"]) == (409, ["set.bounty"], 50)
    save(refused)
    assert hall.entries[-1].acts[0].input.set == {"bounty": 60}


def test_a_boundary_moves_when_both_rows_do_and_half_of_it_is_refused_at_that_row(hall, cy):
    dead = rows(hall)["11-12"]
    gap = save(cy.get(INJURIES), {"11-12.roll": "11"})
    assert faults(gap) == {"11-12.roll": "There is a gap: no row for 12. Widen a row next to it, or add one."}
    assert list(faults(save(cy.get(INJURIES), {"13-14.roll": "12-14"}))) == ["13-14.roll"]
    save(gap, {"13-14.roll": "12 – 14"})
    assert rows(hall)["11"] == replace(dead, roll="11") and rows(hall)["12-14"].then == "surgeon"


def test_rows_are_added_in_their_place_and_removed(hall, cy):
    ear = {"roll": "55", "name": "Lost Ear", "change.bravery": "-1", "gives": "injury", "permanent": ["", "yes"]}
    page = save(cy.get(INJURIES), {"41-56.roll": "41-54"} | {f"new0.{k}": v for k, v in ear.items()}, "Another")
    limp = {"new1.roll": "56", "new1.name": "Limp", "new1.do0.what": "rest", "new1.do0.by": "d3"}
    page = save(page, limp)
    assert list(rows(hall)) == sorted(rows(hall))
    assert rows(hall)["55"] == Row("55", "Lost Ear", change={"bravery": -1}, gives="injury", permanent=True)
    assert rows(hall)["56"] == Row("56", "Limp", do=(Effect("rest", amount="d3"),))
    save(page, {"56.remove": "yes", "55.roll": "55-56", "55.permanent": "", "11-12.then": ""})
    assert (rows(hall)["55-56"].permanent, rows(hall)["11-12"].then, "56" in rows(hall)) == (False, "", False)


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"22.roll": "two"}, "22.roll", "is not a roll"),
        ({"22.name": ""}, "22.name", "needs a value"),
        ({"22.change.move": "a lot"}, "22.change.move", "whole number"),
        ({"22.change.gold": "5"}, "22.roll", "names “gold”"),
        ({"22.do0.what": "change.xp", "22.do0.by": "luck"}, "22.do0.by", "luck"),
        ({"22.do0.what": "gain"}, "22.do0.by", "Name the item"),
        ({"22.do0.by": "3"}, "22.do0.by", "Choose what"),
        ({"new0.roll": "70", "new0.name": "Odd"}, "new0.roll", "cannot come up"),
        ({"new0.text": "Odd"}, "new0.roll", "needs a value"),
    ],
)
def test_a_fault_in_a_row_is_at_its_field(hall, cy, typed, field, cause):
    page = save(cy.get(INJURIES), typed)
    assert list(faults(page)) == [field] and cause in faults(page)[field] and not jargon(page.response.text)
    assert page.form("Save")[1][field] == typed.get(field, "22" * (field == "22.roll"))


def test_an_effect_that_the_form_cannot_hold_is_kept_until_it_is_dropped(hall, cy):
    add(hall.club, RUINS)
    complicated = rows(hall, "ruins")["1-3"].do[0]
    page = save(cy.get("/desk/rules/table?name=ruins"), {"1-3.do1.by": "Chain"})
    assert rows(hall, "ruins")["1-3"] == Row(
        "1-3", "Rubble", "Dust.\nMore dust.", do=(complicated, Effect("gain", "Chain"))
    )
    save(page, {"1-3.do0.what": ""})
    assert rows(hall, "ruins")["1-3"].do == (Effect("gain", "Chain"),)


def test_the_options_of_a_row_are_ticked(tmp_path):
    hall = Hall(tmp_path / "club.warledger", Club("coasts"))
    save(hall.phone("organiser").get("/desk/rules/table?name=fame_traits"), {"5-9.options": ["", "Brave", "Sea Wolf"]})
    assert rows(hall, "fame_traits")["5-9"].options == ("Brave", "Sea Wolf")


def test_an_old_form_of_a_table_comes_back_with_both_peoples_changes(hall, cy):
    old = cy.get(INJURIES)
    add(hall.club, "hero_injury: [{roll: 22, change: {}}, {roll: 41-55, name: Graze}, {roll: 56, name: Nick}]")
    refused = save(old, {"22.name": "Limp", "41-56.text": "Only a scratch."})
    assert refused.status == 409 and "Only a scratch." in refused.text
    save(refused, {"41-56.remove": "yes"})
    assert (rows(hall)["22"].name, rows(hall)["22"].change, rows(hall)["56"].name) == ("Limp", {}, "Nick")


def test_a_value_is_added_once_and_then_changed(hall, cy):
    typed = {"label": "Captain’s luck", "of": "unit", "opens": "2", "floor": "", "cap": "5"}
    page = save(cy.get("/desk/rules/value"), typed, "Add")
    luck = Value("captains_luck", "Captain’s luck", "unit", 2, None, 5)
    assert hall.club.state.declared["captains_luck"] == luck and hall.club["Greta"].captains_luck == 2
    for label in ("captains LUCK", "XP", "3rd eye", "?", ""):
        again = save(cy.get("/desk/rules/value"), {"label": label, "of": "unit"}, "Add")
        assert list(faults(again)) == ["label"] and not jargon(again.response.text)
    assert list(faults(save(page.follow("Captain’s luck"), {"cap": "1"}))) == ["opens"]
    save(page.follow("Captain’s luck"), {"label": "Luck"})
    assert hall.club.state.declared["captains_luck"] == replace(luck, label="Luck")


def test_a_territory_is_added_once_and_then_changed(hall, cy):
    typed = {"name": "Mill: <old> & #1", "text": "no", "do0.what": "change.gold", "do0.by": "d6 * 10"}
    page = save(cy.get("/desk/rules/territory"), typed, "Add")
    mill = Asset("Mill: <old> & #1", "no", (Effect("change", change={"gold": "d6 * 10"}),))
    assert hall.club.state.rulebook.assets == (mill,)
    for name in ("MILL: <old> & #1", ""):
        assert list(faults(save(cy.get("/desk/rules/territory"), {"name": name, "text": "x"}, "Add"))) == ["name"]
    save(page.follow("Mill"), {"text": "It turns."})
    assert hall.club.state.rulebook.assets == (replace(mill, text="It turns."),)


def test_a_rules_file_is_loaded(hall, cy):
    assert upload(cy, RUINS.encode("utf-16")).follow("Ruins").status == 200
    assert hall.club.state.declared["war_chest"].cap == 9


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (
            "rules:\r\n  surgeon_fee: <b>\r\n\r\nassets: {Mill: {do: [lose: x]}}",
            ["Line 2surgeon_fee: <b>", "Line 4assets: {Mill: {do: [lose: x]}}"],
        ),
        ("rules:\n  bounty: [1\n  score_win: 2\n", ["Line 2bounty: [1", "Line 3score_win: 2"]),
        ("rules:\n  bounty: *x\n", ["Line 2bounty: *x"]),
        ("just words", []),
    ],
)
def test_a_rules_files_faults_stand_beside_their_lines(hall, cy, text, quoted):
    page = upload(cy, text.encode())
    assert page.status == 422 and page.find(".faults li") and not jargon(page.response.text)
    assert [line.text for line in page.soup.select(".quoted")] == quoted
