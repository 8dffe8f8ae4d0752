"""A club's additions on a phone."""

from playwright.sync_api import expect

from tests.cli.serve.hall import wyrdcry
from tests.ledger.scripts.crews import add

RULES = """
values: {shards: {of: warband}}
report: {tokens: {label: Tokens carried off}, deeds: {of: unit}}
kinds: [omen]
steps:
  haul: [change: {shards: tokens}]
  shrine:
    for: deeds
    do: [choose: {Loot: [change: {gold: 10}], Pray: [{if: d6 <= fight, do: [condition: "omen:"], else: [rest: 2]}]}]
assets: {Old Mill: {text: The wheel still turns., do: [change: {gold: d6 * 10}]}}
"""


def test_a_clubs_keys_stake_and_steps_are_played_on_a_phone(night):
    club = add(wyrdcry(), RULES)
    hall = night(club)
    ann = hall.player("Ann")
    ann.follow("Report a")
    ann.follow("Rats")
    side = ann.page.locator(f"#{club['Reavers'].id}")
    ann.pick("Who won?", "Reavers")
    side.get_by_label("Tokens carried off").fill("3")
    for name in ("Greta", "Otto"):
        ann.pick("Deeds", name, side)
        side.get_by_label(f"{name}, deeds").fill("1")
    ann.pick("At stake", "Old Mill")
    ann.inspect("own-report")
    ann.press("Record")
    ann.sees("Reavers take Old Mill")
    ann.press("Hans")
    ann.inspect("own-choice")
    ann.press("Pray")
    ann.sees("It passes on 1-3")
    ann.inspect("own-test")
    ann.throw(2)
    ann.page.locator("[name=typed]").fill("Two Crows")
    ann.inspect("own-name")
    ann.press("Enter")
    ann.press("Pray")
    ann.throw(6)
    ann.throw(4)
    ann.sees("The aftermath is finished")
    ann.inspect("own-finished")
    ann.follow("The roster")
    for text in ("Two Crows", "resting, 2 to miss", "The wheel still turns. After each battle: Gold +(d6 * 10)."):
        ann.sees(text)
    for label, number in (("Shards", "3"), ("Gold", "635")):  # 495, an income of 100, and 40 from the mill
        expect(ann.page.locator(".figures div", has_text=label).locator("dd")).to_have_text(number)
    ann.inspect("own-roster")

    desk = hall.organiser
    desk.go(f"/desk/ruling?target={club['Rats'].id}")
    desk.unfold("Conditions, gear and more")
    desk.pick("Hand over to them", "Old Mill")
    desk.page.locator("[name=reason]").first.fill("a raid")
    desk.inspect("own-ruling")
    desk.press("Make the ruling")
    desk.sees("Rats take Old Mill")
