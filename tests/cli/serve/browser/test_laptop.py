"""The organiser at a wide screen."""

import pytest
from playwright.sync_api import expect

from ledger import Amend
from tests.cli.serve.hall import wyrdcry
from tests.cli.serve.thumb import LAPTOP, PHONE
from tests.club import first_battle


@pytest.fixture
def cy(night):
    """Greta's roll in round 1 has been amended from 22 to 24. The Rats have not finished round 2."""
    club = wyrdcry()
    first_battle(club, round=1)
    club.buy("Otto", "Rope", 7)
    club.correct(Amend("b1/Greta/injury", "24"))
    club.found("Moths")
    club.battle("Rats", {"round": 2}, Rats={"out_of_action": ["Nib"]}, Moths={})
    return night(club).organiser


def in_one_row(cells):
    boxes = [cell.bounding_box() for cell in cells.all()]
    return len(boxes) > 3 and max(box["y"] for box in boxes) < min(box["y"] + box["height"] for box in boxes)


def test_standings_rosters_and_the_desk_use_the_width(cy):
    for address in ("/standings", "/warbands/w2"):
        cy.go(address)
        for width in (PHONE, LAPTOP):
            cy.resize(width)
            assert in_one_row(cy.page.locator(".sheet tbody tr").first.locator("> :visible")) == (width == LAPTOP)
    cy.go("/desk")
    for glance in ("Rats beat Moths", "Unfinished: Rats", "Nib was taken out of action", "Make a ruling"):
        expect(cy.page.get_by_text(glance).first).to_be_in_viewport()
    cy.inspect("desk-tonight")


def test_a_correction_leads_to_the_rosters_before_it_and_that_time_stays_chosen(cy):
    cy.go("/audit?ref=b1/Greta/injury")
    cy.follow("The rosters before it")
    cy.follow("Reavers")
    cy.sees("Crippled Leg")
    cy.inspect("roster-before")
    for name in ("Standings", "Battles", "Log", "Rosters"):
        cy.leave_by(cy.page.locator("nav").get_by_role("link", name=name))
        cy.sees("just before the correction")
        expect(cy.page.locator("main")).not_to_contain_text("Moths", use_inner_text=True)
    cy.follow("Back to today")
    cy.sees("Moths")


def test_a_summary_has_its_dice_and_adds_up_to_the_purse_whose_trail_names_the_battle(cy):
    cy.go("/warbands/w2/play")
    cy.sees("rolled 24 on d66")
    assert cy.page.locator(".sum td:last-child").all_inner_texts() == ["495", "+100", "-7", "588 gc"]
    cy.inspect("summary")
    cy.follow("588 gc")
    expect(cy.page.locator(".trail tr", has_text="Income")).to_contain_text("Battle 1: Rats beat Reavers")
