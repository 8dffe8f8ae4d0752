"""The organiser corrects the past, and loses nothing that was entered on the way."""

from playwright.sync_api import expect

from tests.cli.serve.hall import wyrdcry
from tests.club import first_battle, second_battle


def crippled():
    club = wyrdcry()
    first_battle(club)
    return club


def roll(thumb, faces, button="Go on"):
    thumb.page.get_by_label("What you rolled").fill(faces)
    thumb.press(button)


def amend_to_death(cy):
    cy.go("/audit?ref=b1/Greta/injury")
    cy.follow("Amend")
    cy.page.get_by_label("Why").fill("the photo shows 11")
    roll(cy, "11", "Preview")


def test_a_ruling_that_gave_a_sabre_is_amended(night):
    club = wyrdcry()
    ruled = club.rule("Hans", item=("Sabre",)).entry.number
    cy = night(club).organiser
    cy.go(f"/audit?ref={ruled}")
    cy.follow("Amend")
    expect(cy.page.get_by_label("Give an item")).to_have_value("Sabre")
    cy.page.get_by_label("Give an item").fill("Cudgel, spiked")
    cy.page.get_by_label("Move").fill("far")
    cy.page.get_by_label("Why").fill("misheard")
    cy.press("Preview")
    expect(cy.page.locator(".fault")).to_contain_text("Move must be a whole number")
    cy.inspect("amend-ruling")
    cy.page.get_by_label("Move").fill("")
    cy.press("Preview")
    cy.sees("Hans: gains Cudgel, spiked, loses Sabre")


def test_a_late_battle_survives_a_mistyped_die_and_a_conflict(night):
    cy = night(crippled()).organiser
    cy.go("/audit?ref=b1")
    cy.follow("played before it")
    for side in ("Reavers", "Rats"):
        cy.tap(cy.page.get_by_label(side))
    cy.press("Go on")
    cy.pick("Who won?", "Reavers")
    for name in ("Otto", "Pip"):
        cy.pick("Out of action", name)
    cy.page.get_by_label("Why").fill("never entered")
    cy.press("Preview")
    roll(cy, "45")
    roll(cy, "9")
    cy.sees("Otto's injury in battle 2, for Reavers: 4,5")
    cy.inspect("mistyped-die")
    roll(cy, "1")
    for name in ("Hans", "Skit"):
        cy.tap(cy.page.get_by_label(name))
        cy.press("Go on")
    cy.sees("Pip would be dead, but fought in battle 1")
    cy.inspect("late-conflict")
    cy.press("Let those acts stand")
    cy.press("Write this correction")
    cy.sees("Pip dies")


def test_a_new_question_is_left_to_its_player(night):
    hall = night(crippled())
    ann, cy = hall.player("Ann"), hall.organiser
    amend_to_death(cy)
    cy.inspect("raised")
    cy.press("Leave it to Ann")
    cy.sees("Questions left to Ann")
    cy.inspect("left")
    cy.press("Write this correction")
    ann.go("/warbands/w2/play")
    ann.sees("gear is recovered")


def test_the_suggested_ruling_arrives_filled_in(night):
    second_battle(club := crippled())
    cy = night(club).organiser
    amend_to_death(cy)
    roll(cy, "6")
    cy.inspect("conflict")
    cy.follow("make a ruling")
    expect(cy.page.get_by_label("Status")).to_have_value("dead")
    cy.inspect("suggested-ruling")
    cy.press("Make the ruling")
    cy.sees("(the photo shows 11)")
    cy.sees("Greta dies")
