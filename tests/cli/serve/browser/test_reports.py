"""The muster and the report form, in a browser."""

from playwright.sync_api import expect

from ledger import Campaign
from tests.club import Club
from tests.ledger.games.blightmeer.swords import equip, swords_and_ghouls
from tests.ledger.games.coasts.companies import equals


def played_by_ann_and_bob(club):
    for warband, player in zip(list(club.state.warbands), ("Ann", "Bob"), strict=True):
        club.rule(warband, player=player)
    return club


def recorded():
    with Campaign.open("web.warledger") as campaign:
        return Club(campaign=campaign)


def test_two_players_at_one_table_make_one_muster_and_one_report(night):
    hall = night(played_by_ann_and_bob(equals()))
    ann, bob = hall.player("Ann"), hall.player("Bob")
    for thumb, opponent in ((ann, "Ravens"), (bob, "Wolves")):
        thumb.follow("Report a")
        thumb.follow(opponent)
    ann.press("Call the muster")
    bob.sees("Ann has called this muster")  # without touching his phone
    bob.inspect("muster-called")
    bob.follow("go to the report")
    ann.follow("Report")

    wolves = ann.page.locator("#w2")
    ann.unfold("Anything else", wolves)
    duels = wolves.get_by_role("group", name="Duels refused")
    ann.press("Add", duels)
    ann.press("Add", wolves.get_by_role("group", name="Defeats that"))
    ann.pick("Who was defeated", "Archers")
    ann.press("Record the")
    ann.sees("Wolves, Duels refused by the Captain or a Champion, no. 1: Choose who, or remove this row.")
    ann.sees("Wolves, Defeats that this side suffered, no. 1, How it was defeated: Choose one.")
    expect(duels.locator(".fault")).to_be_visible()
    ann.inspect("report-faults")
    ann.pick("No. 1", "Ulf", duels)
    ann.pick("How it was defeated", "Routed")
    ann.press("Record the")

    bob.sees("Ann has reported this skirmish")
    bob.inspect("reported")
    bob.press("Confirm it")
    club = recorded()
    [battle] = club.state.battles.values()
    assert len(battle.confirmed) == 2 and battle.side("w2").facts["refused_duels"] == [club["Ulf"].id]


def test_a_hero_uses_up_a_consumable_and_the_next_battle_waits_for_the_post_game(night):
    club = played_by_ann_and_bob(swords_and_ghouls())
    equip(club, "Cap", "Sword", "Bomb")
    equip(club, "Mage", "Poison")
    ann = night(club).player("Ann")
    ann.follow("Report a")
    ann.unfold("More sides")
    ann.inspect("report-sides")
    ann.follow("Ghouls")
    ann.pick("Who won?", "Swords")
    ann.unfold("Anything else")
    used = ann.page.get_by_role("group", name="Consumables used").first
    ann.press("Add", used)
    ann.pick("Hero", "Cap", used)
    expect(used.locator(".chip:visible")).to_have_text(["Cap", "Bomb", "Mage"])
    ann.inspect("report-gear")
    ann.press("Record the")
    club = recorded()
    assert (club["Cap"].items, club["Mage"].items) == (["Sword"], ["Poison"])

    ann.go(f"/report?side=w2&side={club['Ghouls'].id}")
    ann.sees("Swords cannot fight with open questions")
    expect(ann.page.get_by_role("button", name="Record")).to_have_count(0)
    ann.inspect("report-held-up")
