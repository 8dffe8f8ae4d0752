"""Recruiting and trading with a thumb."""

from playwright.sync_api import expect

from ledger import commands as c
from tests.cli.serve.hall import noctvale, wyrdcry
from tests.cli.serve.views.test_trade import SISTERS
from tests.ledger.games.blightmeer.swords import draw, swords_and_ghouls
from tests.ledger.games.coasts.companies import wolves_and_ravens


def ann_with(night, club):
    club.rule("w2", player="Ann")
    ann = night(club).player("Ann")
    ann.go("/warbands/w2/trade")
    return ann


def test_a_newcomer_recruits_a_matriarch_mends_a_price_and_is_warned_before_dismissing_her(night):
    club = wyrdcry()
    club.do(c.Stock(SISTERS))
    ann = night(club).player("Ann")
    ann.go("/found")
    ann.page.get_by_label("Its name").fill("Crows")
    ann.pick("Faction", "None no lists")
    ann.press("Found it")
    ann.page.get_by_label("Name").fill("Bertha")
    ann.page.get_by_label("Type").first.select_option("Matriarch")
    ann.inspect("recruit-by-type")
    ann.press("Recruit")
    ann.leave_by(ann.page.locator(".options button"))
    ann.follow("Recruit and trade")
    ann.leave_by(ann.page.locator(".menu a", has_text="Bertha"))
    ann.unfold("Something that is not listed")
    ann.page.get_by_label("Item").fill("Bow")
    ann.page.get_by_label("Cost of one").fill("25")
    ann.press("Buy this")
    expect(ann.page.locator(".fault.said")).to_contain_text("The Bow is listed at 30 gc")
    ann.inspect("wrong-price")
    ann.page.get_by_label("Cost of one").fill("30")
    ann.press("Buy this")
    ann.sees("Crows have 850 gc")
    ann.unfold("Dismiss")
    expect(ann.page.get_by_text("Crows would be disbanded")).to_be_visible()
    ann.inspect("dismiss")


def test_the_blight_question_leads_to_its_cure_and_back(night):
    club = swords_and_ghouls()
    club.buy("Swords", "Potion of Cure Blight")
    draw(club, infected=["Cap"])
    ann = ann_with(night, club)
    ann.inspect("not-trading")
    ann.follow("Answer the open questions first")
    ann.inspect("blight")
    ann.follow("First use the Potion of Cure Blight")
    ann.inspect("cure")
    ann.press("Use a consumable")
    expect(ann.page.locator(".question")).to_contain_text("improvement attempt")


def test_a_blightmeer_recruit_gets_a_dash_for_a_statistic(night):
    ann = ann_with(night, swords_and_ghouls())
    ann.sees("Unspent gold is lost")
    ann.unfold("Recruit a unit")
    for label, typed in (("Name", "Ox"), ("Cost", "20"), ("Ranged", "-"), ("Move", "far")):
        ann.page.get_by_label(label).fill(typed)
    ann.press("Recruit")
    ann.inspect("statistics")
    ann.page.get_by_label("Move").fill("5")
    ann.press("Recruit")
    ann.leave_by(ann.page.locator(".menu a", has_text="Ox"))
    expect(ann.page.get_by_role("option", name="Sling")).to_be_disabled()


def test_a_group_joins_with_its_points_and_glory(night):
    ann = ann_with(night, wolves_and_ravens())
    ann.unfold("Recruit a Group")
    for label, typed in (("Name", "Slings"), ("Points or Hit Dice", "2"), ("Glory", "3")):
        ann.page.get_by_label(label).fill(typed)
    ann.inspect("points")
    ann.press("Recruit")
    expect(ann.page.locator(".menu")).to_contain_text("Slings")


def test_relics_and_an_advance_show_their_prices_before_the_tap(night):
    club = noctvale()
    club.set("Wardens", relics=3)
    club.set("Tom", xp=7)
    ann = ann_with(night, club)
    ann.follow("its stash")
    ann.unfold("Relics: 3")
    ann.pick("How many", "3 for 40 Crowns")
    ann.inspect("relics")
    ann.press("Sell")
    ann.sees("Wardens have 795 Crowns")
    ann.go("/warbands/w2/trade")
    ann.follow("Tom")
    ann.unfold("Buy an advance")
    ann.pick("The advance", "Feat 3 XP")
    ann.page.get_by_label("Its name").first.fill("Dodge")
    ann.inspect("advance")
    ann.press("Buy an advance")
    ann.sees("Tom has 4 XP")
