"""A Mordheim post-game on a phone, with every expected number worked out from the rules."""

from ledger import Campaign
from ledger import commands as c
from tests.club import Club


def reavers_and_rats():
    """The Reavers have 500 - 60 - 35 - 3 × (25 + 10) = 300 gc."""
    club = Club("mordheim")
    club.do(c.Found("Reavers", "Ann", "Reikland"), c.Found("Rats", "Bob", "Skaven"))
    club.recruit("Reavers", "Hans", type="Mercenary Captain")
    club.recruit("Reavers", "Greta", type="Champion")
    club.do(c.Recruit("Reavers", "Spearmen", "Warrior", count=3, item=("Spear",)))
    club.recruit("Rats", "Skit", type="Assassin Adept")
    club.do(c.Recruit("Rats", "Vermin", "Verminkin", count=2))
    return club


def as_stored():
    with Campaign.open("web.warledger") as campaign:
        return Club(campaign=campaign)


def test_a_groups_casualties_an_exploration_a_sale_and_a_rare_item(night):
    ann = night(reavers_and_rats()).player("Ann")
    page = ann.page
    ann.follow("Report a")
    ann.follow("Rats")
    ann.pick("Who won?", "Reavers")
    ann.pick("Out of action", "Spearmen")
    ann.pick("Spearmen no. 1, by whom?", "Skit")
    ann.tap(page.get_by_label("Another of the Spearmen"))
    ann.pick("Spearmen no. 2, by whom?", "Nobody")
    ann.inspect("mordheim-report")
    ann.press("Record the")

    ann.sees("One of the Spearmen was taken out of action")
    ann.throw(2)
    ann.sees("Models 3 → 2")
    ann.throw(5)
    ann.sees("3 dice: 2 heroes, the win")
    ann.inspect("mordheim-exploration")
    ann.throw(6, 6, 2)  # 14 is 3 shards, and two sixes are the Ruined Hovels
    ann.sees("Ruined Hovels")
    ann.inspect("mordheim-location")
    ann.throw(4)
    ann.throw(3, 4)  # the veterans

    ann.go(f"/warbands/{as_stored()['Reavers'].id}/trade")
    ann.follow("and its stash")
    ann.unfold("Wyrdstone: 3")
    ann.tap(page.get_by_label("2 for 55 gc"))  # by four models
    ann.inspect("mordheim-sale")
    ann.press("Sell", page.locator("details[open]", has_text="Wyrdstone: 3"))

    ann.follow("Reavers")
    ann.follow("Hans")
    ann.unfold("Seek a rare item")
    ann.tap(page.get_by_label("Holy Relic"))
    ann.inspect("mordheim-seek")
    ann.press("Seek a rare item")
    ann.sees("finds one on 8 or more")
    ann.throw(4, 4)
    ann.throw(1, 2, 3)
    ann.sees("may buy one Holy Relic, for 21 gc")
    ann.inspect("mordheim-found")
    ann.go(f"/warbands/{as_stored()['Reavers'].id}/trade")
    ann.follow("Hans")
    page.get_by_label("From the catalogue").select_option(label="Holy Relic (21 gc)")
    ann.press("Buy")

    ann.follow("Reavers")
    ann.inspect("mordheim-trade")
    ann.follow("Spearmen")
    ann.unfold("Add to the group")
    ann.tap(page.get_by_label("1 for 37 gc"))  # 25, a Spear, and 2 for their 1 XP
    ann.inspect("mordheim-group")
    ann.press("Recruit")
    ann.go(f"/warbands/{as_stored()['Reavers'].id}")
    ann.inspect("mordheim-roster")

    club = as_stored()
    assert (club["Reavers"].gold, club["Reavers"].wyrdstone) == (300 + 4 + 55 - 21 - 37, 1)
    assert (club["Spearmen"].count, club["Spearmen"].xp, club["Hans"].items) == (3, 1, ["Holy Relic"])
    assert club["Reavers"].rating == (5 + 22) + (5 + 9) + 3 * (5 + 1)


def test_a_group_is_picked_from_the_lists_with_its_gear(night):
    bob = night(reavers_and_rats()).player("Bob")
    bob.go(f"/warbands/{as_stored()['Rats'].id}/trade")
    bob.follow("Verminkin")
    bob.follow("4 models")
    bob.follow("Sling")
    bob.inspect("mordheim-recruit")
    bob.page.get_by_label("Name").fill("Slingers")
    bob.press("Recruit")
    bob.follow("Slingers")
    bob.page.get_by_label("From the catalogue").select_option(label="Club (3 gc)")
    bob.press("Buy")
    bob.unfold("Dismiss")
    bob.pick("How many", "1", bob.page.locator("details[open]", has_text="Dismiss them"))
    bob.press("Dismiss them")
    club = as_stored()
    assert (club["Slingers"].count, club["Rats"].items) == (3, ["Club", "Sling"])
    assert club["Rats"].gold == 400 - 4 * (20 + 2 + 3)
    bob.go("/found")
    bob.page.get_by_label("Its name").fill("Herd")
    bob.tap(bob.page.get_by_label("Another"))
    bob.page.get_by_label("What they are").fill("Beastmen")
    bob.press("Found it")
    assert as_stored()["Herd"].faction == "Beastmen"
