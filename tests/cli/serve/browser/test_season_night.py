"""A round from the draw to the projector, and the end of the season."""

from ledger.demo.season import Season
from tests.club import Club, four_warbands


def test_a_round_is_drawn_on_the_desk_played_on_a_phone_and_followed_on_the_wall(night):
    hall = night(four_warbands())
    ann, cy = hall.player("Ann"), hall.organiser
    cy.go("/desk/links")
    cy.follow("Looking")
    wall = hall.phone(cy.page.locator("code.copy").inner_text())
    wall.follow("Projector")
    wall.sees("No round is drawn yet")

    cy.go("/desk")
    cy.follow("Draw a round")
    cy.inspect("attendance")
    cy.tap(cy.page.get_by_label("Newts"))
    cy.tap(cy.page.get_by_label("neighbours in the table"))
    cy.page.get_by_label("Scenarios").fill("Night Raid")
    cy.press("See the tables")
    for name in ("Voles", "Moths"):
        cy.tap(cy.page.get_by_label(name))
    cy.press("Swap them")
    cy.inspect("draw")
    cy.press("Publish round 1")
    cy.inspect("desk-with-tables")

    wall.sees("Herons against Moths")
    ann.sees("Against Moths")
    ann.inspect("my-table")
    ann.taps = 0
    ann.follow("Report this battle")
    ann.sees("Who won?")
    assert ann.taps == 1
    ann.pick("Who won?", "Moths")
    ann.press("Record the battle")
    wall.sees("Moths beat Herons")
    wall.inspect("wall")

    cy.go("/report?" + "&".join(f"side={id}" for id in four_warbands().state.warbands))
    cy.follow("we fought again")
    cy.unfold("allies")
    for name in ("Herons", "Voles"):
        cy.pick(name, "Team 1")
    cy.press("Set the teams")
    cy.inspect("teams")
    cy.pick("Who won?", "Voles with Herons")
    cy.press("Record the battle")
    wall.sees("Herons and Voles beat Moths and Newts")


def test_a_demo_season_is_read_and_finished(night):
    cy = night(Club(campaign=Season("wyrdcry", 6, "1.0").play(7, 4))).organiser
    cy.go("/standings")
    for name in ("Schedule", "News", "Leaders"):
        cy.follow(name)
        cy.inspect(name.lower())
    cy.go("/desk")
    cy.follow("Finish the season")
    cy.inspect("finish")
    cy.press("Finish the season")
    cy.sees("are the champions")
    cy.inspect("champions")
