"""What becomes of acts that stay as played: their waivers, their gear, and their rolls."""

import pytest

from ledger import Amend, Retract
from ledger import commands as c
from ledger.games.wyrdcry import GAME
from projections.audit_flags import audit_flags
from projections.previews import preview
from tests.club import Club, second_battle
from tests.ledger.games.blightmeer.swords import swords_and_ghouls

DIES = Amend("b1/Greta/injury", "11"), {"Greta/gear": "1"}


@pytest.fixture
def club(club):
    """After b1, in which Greta had a flesh wound. The Reavers have 595 gc."""
    club.battle("Reavers", Reavers={"absent": ["Otto", "Pip"], "out_of_action": ["Greta"]}, Rats={"absent": ["Gnaw"]})
    for question, value in (("Greta/injury", 45), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        club.answer(question, value)
    return club


def waivers(club):
    return [waiver.rule for act in club.timeline.acts for waiver in act.waivers]


def test_a_waiver_outlasts_a_release_that_stops_objecting(club, monkeypatch):
    club.do(c.Buy("Otto", "Pike", 10, "two-handed", count=2), force="an ogre")
    monkeypatch.setattr(GAME, "gear_faults", lambda state, unit: ())
    club.correct(Amend("b1/Greta/injury", "22"))
    assert waivers(club) == ["slot:melee"]


def test_what_was_handed_to_the_dead_goes_to_the_stash(club):
    club.do(c.Give("Pip", "Axe", "Greta"))
    club.correct(*DIES, keep=True)
    assert (club["Reavers"].items, club["Greta"].items, club["Pip"].items) == (["Axe"], [], [])


@pytest.mark.parametrize(("die", "stash"), [("1", []), ("6", ["Sword"])])
def test_what_the_dead_sold_of_their_later_shopping_comes_out_of_the_stash(club, die, stash):
    club.buy("Greta", "Rope", 10)
    club.do(c.Sell("Greta", "Rope"))
    gold = club["Reavers"].gold
    club.correct(DIES[0], {"Greta/gear": die}, keep=True)
    assert (club["Reavers"].items, club["Reavers"].gold) == (stash, gold)


@pytest.mark.parametrize(("die", "writable"), [("1", False), ("6", True)])
def test_gear_that_the_dead_handed_on_must_have_been_recovered(club, die, writable):
    club.do(c.Give("Greta", "Sword", "Otto"))
    assert club.campaign.plan(DIES[0], "misread", {"Greta/gear": die}, keep=True).writable is writable


def test_the_gear_roll_of_one_who_died_later_stands(club):
    second_battle(club, out_of_action=["Greta"])
    for question, value in (("Greta/injury", 11), ("Greta/gear", 6), ("Reavers/bonus-xp", "Otto")):
        club.answer(question, value)
    club.correct(Amend("b1", options={"Reavers.favour": "11"}))
    assert (club["Greta"].status, club["Reavers"].items) == ("dead", ["Sword"])


def test_a_dismissal_that_is_kept_drops_only_what_is_moot(club):
    bought = club.buy("Otto", "Spear", 15).entry.number
    club.buy("Otto", "Rope", 5)
    club.do(c.Dismiss("Otto"))
    club.correct(Retract(str(bought)))
    assert (club["Otto"].status, club["Reavers"].items, club["Reavers"].gold) == ("dismissed", ["Rope"], 590)


def test_a_debts_waiver_lapses_when_the_debt_does(club):
    club.do(c.Buy("Otto", "Relic", 600), force="on credit")
    assert waivers(club) == ["bound:gold"]
    club.correct(Amend("b1", options={"Reavers.favour": "11"}))
    assert waivers(club) == []


def test_a_debt_that_a_correction_deepens_is_a_conflict_though_it_was_forced(club):
    club.do(c.Buy("Otto", "Relic", 600), force="on credit")
    plan = club.campaign.plan(Amend("9", options={"cost": "30"}), "misread")
    assert [(conflict.breach.rule, conflict.breach.degree) for conflict in plan.conflicts] == [("bound:gold", 15)]


@pytest.mark.parametrize(("gold", "waived"), [(320, []), (20, ["bound:gold"])])
def test_a_debt_is_reckoned_on_what_was_paid_and_not_on_the_corrected_price(gold, waived):
    club = swords_and_ghouls()
    club.set("Swords", gold=gold)
    priced = club.do(c.House({"advance_cost": "30"})).entry.number
    club.do(c.Perform("advance", "Cap"), force="on credit")
    club.correct(Amend(str(priced), options={"set": "advance_cost=400"}))
    assert (club["Swords"].gold, waivers(club)) == (gold - 30, waived)


def test_a_ransom_paid_for_the_dead_cannot_be_kept(club):
    second_battle(club, out_of_action=["Greta"])
    for question, value in (("Greta/injury", 62), ("Greta/ransom", "later"), ("Reavers/bonus-xp", "Otto")):
        club.answer(question, value)
    paid = club.do(c.Ransom("Greta", "gold")).entry.number
    plan = club.campaign.plan(DIES[0], "misread", {"b1/Greta/gear": "1"}, keep=True)
    assert [broken.act.id for broken in plan.broken] == [str(paid)]


def test_a_purchase_for_the_dead_is_not_listed_as_lost(club):
    bought = club.do(c.Buy("Greta", "Rope", 5)).entry.number
    shown = preview(club.timeline, club.campaign.plan(DIES[0], "misread", DIES[1], keep=True))
    assert shown.dropped == [f"entry {bought}: Rope bought for Greta at 5 gc; the stash stands in for the dead"]


def test_a_roll_is_not_handed_to_another_cause_that_takes_over_its_name():
    club = Club("noctvale")
    for warband, unit in (("Lanterns", "Bram"), ("Crows", "Mora")):
        club.found(warband)
        club.recruit(warband, unit, "leader")
    club.recruit("Lanterns", "Tom")
    club.battle("Lanterns", {"location": "ruins"}, Lanterns={"out_of_action": ["Bram"]}, Crows=None)
    club.answer("Bram/casualty", 2)
    for step, value in (
        ("scavengers", "none"),
        ("survival", "2"),
        ("chosen", "Bram"),
    ):  # ahead of the wound's Doom roll
        club.do(c.Answer(f"Lanterns/{step}", value), force="in a hurry")
    club.answer("b1/Bram/doom", 9)
    club.answer("b1/Bram/doom.2", 3)
    club.correct(Amend("b1/Bram/casualty", "5"))
    assert club["Bram"].conditions == ["Crippled"]


def test_experience_that_is_taken_away_is_not_listed_as_staying(club):
    second_battle(club)
    shown = preview(club.timeline, club.campaign.plan(DIES[0], "misread", DIES[1], keep=True))
    assert shown.decision == [
        "Amend Greta's injury in b1 (b1/Greta/injury)",
        "Was: Greta: Hero injury: rolled 45 on d66 at the table: Flesh Wound",
        "Now: Greta: Hero injury: rolled 11 on d66 at the table: Dead",
    ]
    assert (shown.kept, shown.dropped) == (
        [],
        ["Reavers' extra experience point in b2 (b2/Reavers/bonus-xp): Greta: XP +2 (fought, stayed standing)"],
    )


def test_each_difference_has_one_short_line(club):
    second_battle(club)
    plan = club.campaign.plan(Amend("b1", options={"Reavers.favour": "11"}), "misread")
    assert preview(club.timeline, plan).kept == [
        "Reavers' income in b2 (b2/Reavers/income): Reavers: Gold +100, which would now be +160"
    ]
    club.campaign.apply(plan)
    assert [kept.ref for kept in audit_flags(club.timeline).kept] == ["b2/Reavers/income"]


def test_a_figure_that_a_muster_and_later_reports_all_took_is_listed_once():
    club = Club("coasts")
    for warband in ("Wolves", "Ravens"):
        club.found(warband)
        club.recruit(warband, f"{warband} captain", "captain", 3)
    ruled = club.rule("Wolves", add={"fame": 2}).entry.number
    for _ in range(2):
        club.do(c.Muster(("Wolves", "Ravens")))
        club.battle(Wolves={"vp": 0}, Ravens={"vp": 0})
    shown = preview(club.timeline, club.campaign.plan(Amend(str(ruled), options={"add": "fame=3"}), "misread"))
    assert [line for line in shown.kept if "Wolves: Fame counted" in line] == [
        "b1: Wolves: Fame counted as 2, which would now be 3 (and 1 more after it)"
    ]
