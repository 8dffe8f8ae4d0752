"""A dispute from both phones, a take-back, and dice in a browser that runs little or none of the script."""

import pytest
from playwright.sync_api import expect

from tests.cli.serve.hall import wyrdcry


@pytest.fixture
def hall(night):
    club = wyrdcry()
    report = {"winner": "Rats", "sides": {"Reavers": {"out_of_action": ["Greta"]}, "Rats": {}}}
    club.campaign.battle(report, reported_by="Rats")
    return night(club)


def test_both_players_learn_that_a_disputed_roll_stands_and_why(hall):
    ann, bob, cy = hall.player("Ann"), hall.player("Bob"), hall.organiser
    bob.press("I have read this")  # that he now plays the Rats
    ann.follow("Go on with the aftermath")
    ann.throw(2, 2)
    ann.follow("My table")
    bob.go("/audit?ref=b1/Greta/injury")
    bob.unfold("Dispute this")
    bob.page.get_by_label("What looks wrong").fill("it was cocked")
    bob.press("Dispute")
    bob.inspect("disputed")
    bob.follow("My table")
    ann.sees("Bob disputes Greta's injury in battle 1: “it was cocked”")
    cy.go("/desk")
    cy.inspect("desk-with-a-dispute")
    cy.follow("Greta's injury")
    cy.page.get_by_label("Why the record stands").fill("I saw it land")
    cy.press("Let it stand")
    for thumb in (ann, bob):  # neither touches their phone
        expect(thumb.page.locator(".news")).to_contain_text("the record stands (I saw it land)", timeout=20_000)
        expect(thumb.page.locator("main")).not_to_contain_text("Bob disputes")
    ann.inspect("news")
    bob.follow("The whole story")
    bob.sees("Cy let the record stand: “I saw it land”")
    bob.inspect("settled")
    bob.follow("My table")
    bob.press("I have read this")
    expect(bob.page.locator(".news")).to_have_count(0)
    expect(ann.page.locator(".news")).to_be_visible()


def test_a_roll_is_taken_back_by_name_and_redone(hall):
    ann = hall.player("Ann")
    ann.follow("Go on with the aftermath")
    ann.throw(2, 2)
    ann.press("Take back the answer for Greta's injury in battle 1")
    expect(ann.page.locator(".result")).to_contain_text("Crippled Leg")
    ann.inspect("taken-back")
    ann.press("Redo")
    ann.follow("My table")
    ann.follow("Reavers")
    ann.sees("Crippled Leg")


@pytest.mark.parametrize("script", ["switched off", "not loaded", "without requestSubmit"])
def test_dice_can_be_entered_whatever_becomes_of_the_script(hall, script):
    ann = hall.player("Ann", java_script_enabled=script != "switched off")
    if script == "not loaded":
        ann.page.route("**/*.js", lambda route: route.abort())
    elif script == "without requestSubmit":
        ann.page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    ann.follow("Go on with the aftermath")
    if script == "without requestSubmit":
        ann.throw(2, 2)
    else:
        for die in range(2):
            ann.tap(ann.page.locator(f"[name=face{die}][value='2']"))
        ann.press("Enter these dice")
    ann.sees("Crippled Leg")
