"""Chromium at phone size, against the real command. Every screen that is passed is checked with axe."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from ledger.demo.season import Season
from tests.cli.serve.hall import GAMES, founded, noctvale, wyrdcry
from tests.club import Club

MOST_TAPS = 15


@pytest.fixture
def same_rosters(warledger):
    """Runs the command lines on the twin, and compares."""

    def compare(*lines):
        for line in lines:
            report = None if isinstance(line, str) else json.dumps(line)
            warledger(f"-c typed.warledger {'battle -' if report else line}", input=report)
        web, typed = (warledger(f"-c {name}.warledger roster --all --json") for name in ("web", "typed"))
        assert json.loads(web) == json.loads(typed)

    return compare


def answer_all(thumb, rng, name=""):
    """Answer with table dice and first choices. Gives the command lines that say the same."""
    page, lines, inspected = thumb.page, [], set()
    while page.locator(".question").count():
        question = page.locator("[name=question]").first.get_attribute("value")
        shape = page.locator(".question form").first.inner_html().count("<input"), page.locator(".keys *").count()
        if name and shape not in inspected:
            inspected.add(shape)
            thumb.inspect(f"{name}-{question.rpartition('/')[2]}")
        pools = page.locator(".pool fieldset, .keys").all()
        if faces := [rng.randint(1, pool.locator(".die").count()) for pool in pools]:
            value = sum(faces) if page.locator("[name=total]").count() else ",".join(map(str, faces))
            thumb.throw(*faces)
        elif (options := page.locator(".options button")).count():
            value = options.first.get_attribute("value")
            thumb.leave_by(options)
        else:
            page.locator("[name=typed]").fill(value := "Sidestep")
            thumb.press("Enter")
        expect(page.locator(".result")).to_be_visible()
        lines.append(f"answer {question} {value}")
    return lines


def report_losses(thumb, game, own, enemy):
    """Three of `own` fall to the enemy's first unit, and `own` wins. Gives the same report as it would be typed."""
    fallen, victor, page = [unit.name for unit in own.units[-3:]], enemy.units[0].name, thumb.page
    side = page.locator(f"#{own.id}")
    if game == "coasts":
        side.get_by_label("Victory points").fill("4")
        thumb.tap(page.locator(f"#{enemy.id}").get_by_role("button", name="More"))
        for row, name in enumerate(fallen):
            thumb.press("Add", side.get_by_role("group", name="Defeats that"))
            defeat = side.locator(".then").nth(row)
            for group, choice in (("Who was", name), ("How it", "Surrendered"), ("Who defeated", victor)):
                thumb.pick(group, choice, defeat)
        thumb.unfold("Anything else", side)
        duels, captain = side.get_by_role("group", name="Duels refused"), own.units[0].name
        thumb.press("Add", duels)
        thumb.pick("No. 1", captain, duels)
        defeats = [{"unit": name, "how": "surrendered", "by": victor} for name in fallen]
        return {"sides": {own.name: {"vp": 4, "defeats": defeats, "refused_duels": [captain]}, enemy.name: {"vp": 1}}}
    thumb.pick("Who won?", own.name)
    for name in fallen:
        thumb.pick("Out of action", name, side)
        thumb.pick(f"{name}, by whom?", victor, side)
    thumb.tap(side.get_by_role("button", name="More"))
    earned = {"wyrdcry": "favour", "noctvale": "crowns", "blightmeer": "treasure"}[game]
    told = {earned: 1, "out_of_action": dict.fromkeys(fallen, victor)}
    return {"winner": own.name, "sides": {own.name: told, enemy.name: {}}}


@pytest.mark.parametrize("game", [game for game in GAMES if game != "mordheim"])
def test_two_phones_play_a_battle_and_both_post_games_as_the_command_line_would(game, night, same_rosters):
    club, rng, lines = founded(game), Random(3), []
    own, enemy = club.state.warbands.values()
    if game == "coasts":  # with some Fame, the muster and a surrender lead to rolls
        club.set(own.id, fame=4)
        club.set(enemy.id, fame=3)
    hall = night(club)
    first, second = hall.player(own.player), hall.player(enemy.player)
    first.follow("Report a")
    first.follow(enemy.name)
    if club.campaign.game.musters:
        first.inspect("muster")
        first.press("Call the muster")
        lines = [f"muster {own.id} {enemy.id}", *answer_all(first, rng)]
        second.go(f"/warbands/{enemy.id}/play")
        lines += answer_all(second, rng)
        first.page.reload()
        first.inspect("mustered")
        first.follow("Report the mustered")
    lines.append(report_losses(first, game, own, enemy))
    first.inspect(f"{game}-report")
    first.press("Record the")
    first.taps = 0
    lines += answer_all(first, rng, game)
    first.sees("is finished")
    print(f"{game}: {first.taps} taps after the report")
    assert 0 < first.taps <= MOST_TAPS
    second.go("/")
    second.press("Confirm")
    second.go(f"/warbands/{enemy.id}/play")
    lines += answer_all(second, rng)
    second.sees("is finished")
    expect(second.page.locator(".result")).to_be_visible()  # they too had something to answer
    second.go(f"/warbands/{own.id}")
    second.inspect(f"{game}-roster")
    same_rosters(*lines)


def test_a_post_game_with_three_casualties_takes_few_taps(night, same_rosters):
    ann = night(wyrdcry()).player("Ann")
    ann.inspect("home")
    ann.follow("Report a battle")
    ann.inspect("sides")
    ann.follow("Rats")
    ann.pick("Who won?", "Rats")
    for name in ("Greta", "Otto", "Pip"):
        ann.pick("Out of action", name)
    ann.press("Record the battle")
    ann.taps = 0
    ann.throw(2, 2)
    ann.sees("Crippled Leg")
    ann.inspect("result")
    ann.throw(1, 3)
    ann.sees("Pay the surgeon")
    ann.inspect("choice")
    ann.press("Yes")
    ann.throw(5)
    ann.throw(1)
    ann.sees("Pip dies")
    ann.press("Hans")
    ann.sees("The aftermath is finished")
    print(f"{ann.taps} taps after the report")
    assert ann.taps <= MOST_TAPS
    ann.inspect("finished")
    answers = ("Greta/injury 22", "Otto/injury 13", "Otto/surgeon yes", "Otto/surgery 5", "Pip/injury 1")
    report = {"winner": "Rats", "sides": {"Reavers": {"out_of_action": ["Greta", "Otto", "Pip"]}, "Rats": {}}}
    same_rosters(report, *(f"answer {answer}" for answer in (*answers, "Reavers/bonus-xp Hans")))


def test_two_players_and_the_organiser_go_through_a_capture_a_dispute_and_an_amendment(night, same_rosters):
    hall = night(noctvale())
    ann, bob, cy = hall.player("Ann"), hall.player("Bob"), hall.organiser
    ann.follow("Report a battle")
    ann.follow("Ghouls")
    ann.pick("Who won?", "Ghouls")
    ann.unfold("Anything else")
    ann.pick("Captured", "Tom")
    ann.pick("Tom, by whom?", "Grim", ann.page.get_by_role("group", name="Captured"))
    ann.press("Record the battle")
    ann.page.get_by_label("A sum").fill("30")
    ann.press("Offer")
    ann.sees("Waiting for Ghouls")
    ann.inspect("offered")

    bob.sees("name terms for Tom: 30 Crowns")  # without touching his phone
    bob.inspect("offer")
    bob.follow("Name terms")
    bob.inspect("terms")
    bob.press("Accept")
    ann.sees("Tom is home from captivity")
    dice = ann.page.locator(".pool fieldset, .keys").count()
    ann.throw(*[1] * dice)

    bob.go("/log")
    bob.follow("Tom: Captured")
    bob.unfold("Dispute this")
    bob.page.get_by_label("What looks wrong").fill("it was cocked")
    bob.press("Dispute")
    cy.go("/desk")
    cy.inspect("desk")
    cy.follow("Tom's return from captivity in battle 1")
    cy.inspect("story")
    cy.follow("Amend")
    cy.page.get_by_label("What you rolled").fill(amended := ",".join("5" * dice))
    cy.page.get_by_label("Why").fill("rolled again")
    cy.inspect("amend")
    cy.press("Preview")
    cy.sees("What would change")
    cy.inspect("preview")
    cy.press("Write this correction")
    cy.sees("The dispute over Tom's return from captivity in battle 1 ends: corrected")
    same_rosters(
        {"winner": "Ghouls", "sides": {"Wardens": {"captured": {"Tom": "Grim"}}, "Ghouls": {}}},
        "answer Tom/ransom 30",
        f"answer Tom/captured {','.join('1' * dice)}",
        "dispute b1/Tom/captured --reason cocked",
        f"amend b1/Tom/captured {amended} --reason again --yes",
    )


def test_an_open_page_notices_the_command_line_and_keeps_what_was_typed(night, warledger):
    hall = night(wyrdcry())
    looking, typing = hall.player("The club’s link"), hall.player("Ann")
    typing.follow("Recruit and trade")
    typing.unfold("Recruit a fighter")
    typing.page.get_by_label("Name").fill("Ulf")
    warledger("-c web.warledger rename Reavers Raiders")
    expect(looking.page.locator(".league")).to_contain_text("Raiders", timeout=20_000)
    typing.sees("Reavers is renamed Raiders")
    expect(typing.page.get_by_label("Name")).to_have_value("Ulf")
    typing.page.get_by_label("Cost").fill("50")
    typing.press("Recruit")
    typing.sees("Since you opened this page")
    expect(typing.page.get_by_label("Name")).to_have_value("Ulf")
    typing.inspect("stale-trade")


def test_the_other_screens_have_no_serious_fault(night):
    club = Club(campaign=Season("noctvale", 1).play(4, 3))
    warband = next(warband for warband in club.state.warbands.values() if warband.status == "active")
    cy, unit = night(club).organiser, warband.units[0].id
    screens = {
        "standings": "/standings?after=b4",
        "rosters": "/warbands",
        "battles": "/battles",
        "log": "/log?all=1&battle=b1",
        "trail": f"/audit?ref={warband.id}/crowns",
        "battle": "/audit?ref=b1",
        "found": "/found",
        "any-sides": "/report",
        "holder": f"/warbands/{warband.id}/trade?holder={unit}",
        "links": "/desk/links",
        "link": "/desk/links?cards=1",
        "targets": "/desk/ruling",
        "ruling": f"/desk/ruling?target={unit}",
        "amend-report": "/desk/correct?ref=b1",
        "trouble": "/nowhere",
    }
    for name, address in screens.items():
        cy.go(address)
        cy.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        cy.inspect(name)
