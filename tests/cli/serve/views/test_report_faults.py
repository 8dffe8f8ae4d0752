"""A report's faults are shown where they are, and its keys offer only what fits them."""

import pytest

from cli.terminal.remedies import worded
from ledger import Refusal
from ledger import commands as c
from ledger.intake.template import report_template
from tests.cli.serve.hall import Hall
from tests.ledger.games.blightmeer.swords import equip, swords_and_ghouls
from tests.ledger.games.coasts.companies import equals


@pytest.fixture
def coast(tmp_path):
    return Hall(tmp_path / "coast.warledger", equals())


@pytest.fixture
def meer(tmp_path):
    club = swords_and_ghouls()
    equip(club, "Cap", "Sword", "Bomb", "Rifle")
    equip(club, "Joe", "Bow")
    return Hall(tmp_path / "meer.warledger", club)


def blank_report(hall):
    own, enemy = hall.club.state.warbands
    return hall.phone("organiser").get(f"/report?side={own}&side={enemy}&played=1")


def summary(page):
    return page.soup.select_one("[role=alert] .said").text.split("\n• ")[1:]


def faults(page):
    """Each with the row or side that it is in. None may lie in a closed fold."""
    assert not page.find("details:not([open]) .fault")
    return [(fault.find_parent(id=True)["id"], fault.text) for fault in page.soup.select(".fault")]


def offered(page, name):
    return [choice.find_next("span").text for choice in page.soup.select(f"input[name='{name}']")]


@pytest.mark.parametrize("correction", ["", "ref=b1", "ref=b1&how=insert&side=w2&side={enemy}"])
def test_unfinished_rows_are_named_and_marked(coast, correction):
    page, button = blank_report(coast), "Preview" if correction else "Record"
    if correction:
        page.press("Record")
        page = page.phone.get(f"/desk/correct?{correction.format(enemy=coast.id('Ravens'))}")
    entries = len(coast.entries)
    rows = {"w2.refused_duels": "2", "w2.refused_duels.0": coast.id("Ulf"), "w2.ambitions": "1"}
    rows |= {"w2.defeats": "1", "w2.defeats.0.unit": coast.id("Archers")}
    page = page.press(button, **rows, date="soon", reason="misread")
    assert summary(page) == [
        "Date: “soon” is not a date. Write it as 2026-03-14.",
        "Wolves, Revealed Ambitions, no. 1, Its worth in VP: Enter a number.",
        "Wolves, Duels refused by the Captain or a Champion, no. 2: Choose who, or remove this row.",
        "Wolves, Defeats that this side suffered, no. 1, How it was defeated: Choose one.",
    ]
    assert not page.find("details:not([open]) .fault") and len(page.find(".fault")) == 4
    for row in ("ambitions.0", "refused_duels.1", "defeats.0"):
        assert page.find(f"[id='row-w2.{row}'] .fault")
    assert summary(page.press(button)) == summary(page) and len(coast.entries) == entries


def test_a_capture_without_its_captor_is_marked_at_the_captive(vale):
    form = vale.phone("organiser").get(f"/desk/correct?ref=b1&how=insert&side=w2&side={vale.id('Ghouls')}")
    page = form.press("Preview", winner="draw", reason="late", **{"w2.captured": [vale.id("Wick")]})
    assert summary(page) == ["Wardens, Captured, Wick: Choose an enemy."]
    assert faults(page) == [("w2", "Choose an enemy.")]


def test_a_unit_that_left_while_the_form_was_open_is_named(hall):
    form = blank_report(hall)
    hall.club.do(c.Dismiss("Pip"))
    page = form.press("Record", winner="draw", **{"w2.out_of_action": [hall.id("Pip")]})
    assert summary(page) == ["Reavers, Out of action: Pip is no longer on this side."]


def test_a_unit_that_can_no_longer_fight_stays_on_the_form_to_be_unticked(hall):
    form = blank_report(hall)
    hall.club.rule("Pip", status="resting")
    page = form.press("Record", winner="draw", **{"w2.out_of_action": [hall.id("Pip")]})
    assert faults(page) == [("w2", "Pip is resting, and cannot fight.")]
    assert [box["value"] for box in page.find("[name='w2.out_of_action'][checked]")] == [hall.id("Pip")]


def test_a_second_surrender_is_marked_at_its_row(coast):
    defeat = {"unit": coast.id("Archers"), "how": "surrendered"}
    rows = {f"w2.defeats.{row}.{key}": value for row in range(2) for key, value in defeat.items()}
    [(row, cause)] = faults(blank_report(coast).press("Record", **rows, **{"w2.defeats": "2"}))
    assert row == "row-w2.defeats.1" and "only once" in cause


def test_a_shot_while_reloading_is_marked_at_its_row_whatever_their_order(meer):
    cap, rows = meer.id("Cap"), {"w2.shots": "2"}
    for row, turn in enumerate("21"):
        shot = {"unit": cap, f"item.{cap}": "Rifle", "turn": turn, "roll": "9"}
        rows |= {f"w2.shots.{row}.{key}": value for key, value in shot.items()}
    page = blank_report(meer).press("Record", winner="draw", **rows)
    cause = "Cap's Rifle cannot shoot in turn 2: it shot in turn 1, and takes a turn to reload."
    assert faults(page) == [("row-w2.shots.0", cause)]
    assert summary(page) == [f"Swords, Shots to check for reloads and misfires, no. 1: {cause}"]


def test_the_terminal_adds_nothing_for_the_place_of_a_fault(meer):
    with pytest.raises(Refusal) as refused:
        meer.club.battle("draw", Swords={"used": [{"unit": "Cap", "item": "Sword"}]}, Ghouls={})
    assert worded(refused.value) == "Cap's Sword is not a consumable, so it cannot be used up."


def test_a_key_offers_only_the_units_and_items_that_fit_it(meer):
    page = blank_report(meer).press("Record", **{"w2.used": "1", "w2.improved": "1"}, more="w2.shots")
    cap, joe = meer.id("Cap"), meer.id("Joe")
    assert (offered(page, "w2.used.0.unit"), offered(page, f"w2.used.0.item.{cap}")) == (["Cap"], ["Bomb"])
    assert offered(page, "w2.shots.0.unit") == ["Cap", "Joe"]
    assert [offered(page, f"w2.shots.0.item.{unit}") for unit in (cap, joe)] == [["Rifle"], ["Bow"]]
    assert (offered(page, "w2.improved.0.unit"), offered(page, "w2.promoted")) == (["Cap", "Mage"], ["Joe"])
    ghouls = page.soup.find(id=f"{meer.id('Ghouls')}.used")
    assert "Nobody on this side carries any consumable" in ghouls.text and not ghouls.button


def test_the_template_lists_the_items_that_fit(meer):
    club = meer.club
    text = report_template(club.state, club.campaign.game, list(club.state.warbands.values()))
    hints = [line.rpartition(": ")[2] for line in text.splitlines() if "#     item:" in line]
    assert hints == ["Bomb for Cap", "Rifle for Cap, Bow for Joe", "none is carried", "none is carried"]


def test_an_amendment_keeps_an_item_and_a_unit_that_the_form_would_not_offer(meer):
    told = {"used": [{"unit": "Cap", "item": "bomb"}], "improved": [{"unit": "Joe", "stat": "melee"}]}
    meer.club.campaign.battle({"winner": "draw", "sides": {"Swords": told, "Ghouls": {}}}, force="agreed")
    _, sent = meer.phone("organiser").get("/desk/correct?ref=b1").form("Preview")
    assert (sent[f"w2.used.0.item.{meer.id('Cap')}"], sent["w2.improved.0.unit"]) == ("Bomb", meer.id("Joe"))
