"""Founding by picking, and an aftermath of Wyrdcry 1.0, on a phone."""

from playwright.sync_api import expect

from ledger import commands as c
from tests.club import Club
from tests.properties.pickers import season_of


def take(phone, *options):
    for option in options:
        phone.leave_by(phone.page.locator(".options a", has_text=option))


def recruit(phone, name):
    phone.page.locator("#finish [name=name]").fill(name)
    phone.press("Recruit")


def found(hall, faction):
    ann = hall.player("Ann")
    ann.go("/found")
    ann.page.locator("[name=name]").fill("Herons")
    if ann.page.locator("select").count():
        ann.page.get_by_label("Faction").select_option(faction)
    else:
        ann.pick("Faction", faction)
    ann.inspect("picking-faction")
    ann.press("Found it")
    return ann


def test_mercenaries_are_founded_and_explore(night):
    club = Club(campaign=season_of("wyrdcry 1.0", 1).campaign)
    club.do(c.Found("Moles", "Ann"), c.Recruit("Moles", "Dig", role="hero", cost=1))
    ann = found(night(club), "Mercenaries")
    for province in ("Hardy", "Wealthy Patrons"):
        ann.tap(ann.page.locator(f"[name=pick][value='{province}']"))
    ann.inspect("picking-provinces")
    ann.press("Just these")
    ann.follow("Recruit and trade")
    take(ann, "Condottiere", "Billhook")
    ann.sees("So far 161 gc, which leaves 839 gc.")
    expect(ann.page.locator(".options a", has_text="Sabre")).to_have_count(0)  # both hands are full
    ann.inspect("picking-gear")
    recruit(ann, "Ulf")
    ann.inspect("picking-talent")
    ann.press("Warcry")
    ann.follow("Recruit and trade")
    expect(ann.page.locator(".options a")).to_have_count(2)  # no second leader
    take(ann, "Pikeman")
    recruit(ann, "")
    ann.sees("Herons recruit Pikeman")

    herons = ann.page.url.split("/")[4]
    ann.go(f"/report?side={herons}&side={club['Moles'].id}")
    side = ann.page.locator(f"#{herons}")
    ann.pick("Who won?", "Herons")
    side.get_by_label("Shards won").fill("2")
    ann.unfold("Anything else", side)
    ann.press("Add one", side.get_by_role("group", name="Hired swords"))
    ann.tap(ann.page.locator("[name$='hired.0'][value=Ratcatcher]"))
    ann.inspect("picking-report")
    ann.press("Record")
    ann.go(f"/warbands/{herons}/play")
    ann.press("Ulf")
    for _ in range(3):
        ann.throw(1)
    ann.press("All of them")
    ann.inspect("picking-dice")
    ann.throw(5, 5)
    ann.sees("Shrine")
    ann.press("Gold")
    ann.sees("The aftermath is finished")
    ann.sees("911 gc")  # 839 - 56 - 32 for the hire + 10 + 100 + 2 x 10 + 30


def test_a_noctvale_fighter_takes_feats_from_a_list_and_can_put_one_back(night):
    club = Club("noctvale")
    club.do(c.Found("Moles", "Ann"))
    ann = found(night(club), "Hunters/Alchemists")
    take(ann, "Leader", "Steady")
    expect(ann.page.locator(".options a", has_text="Musket")).to_have_count(0)
    take(ann, "Archery")
    ann.follow("Remove Archery")
    take(ann, "Firearms", "Musket")
    ann.sees("So far 225 Crowns, which leaves 775 Crowns.")
    ann.inspect("picking-feats")
    recruit(ann, "Vera")
    ann.sees("leader · Musket")


def test_a_coasts_group_takes_a_trait_that_the_player_names(night):
    club = Club("coasts")
    club.do(c.Found("Moles", "Ann"))
    ann = found(night(club), "Standard")
    take(ann, "Group", "Elite Foot")
    ann.page.locator("[name=typed]").fill("Wyrmbane")
    ann.press("Add")
    ann.sees("So far Points 9.")
    ann.inspect("picking-traits")
    recruit(ann, "Bronzeclad")
    ann.sees("15 of 24 points, 7 of 8 Groups")
