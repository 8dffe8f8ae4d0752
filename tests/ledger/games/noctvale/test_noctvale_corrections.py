import pytest

from ledger import commands as c
from ledger.corrections.requests import Amend, Reopen, Retract
from ledger.demo.season import Season
from ledger.games import load
from ledger.rules.tables import gaps_and_overlaps


def test_amending_a_death_brings_back_gear_and_earns_experience(club):
    club.draw(out_of_action=["Bram"])
    club.answer("Bram/casualty", 1)
    club.finish()
    club.correct(Amend("Bram/casualty", "6"))
    assert (club["Bram"].status, club["Bram"].items, club["Bram"].xp) == ("ready", ["Sword"], 1)


def test_amending_one_hardy_fighter_leaves_the_other(club):
    club.draw(out_of_action=["Bram", "Dov"])
    club.play(Bram_casualty=6, Dov_casualty=6)
    club.finish()
    club.correct(Amend("Bram/casualty", "2"), {"Bram/doom": "12"})
    assert (club["Bram"].xp, club["Dov"].xp) == (2, 1)


def test_amending_the_survival_roll_changes_the_relics(club):
    club.draw(relics=1)
    club.finish()
    club.correct(Amend("Lanterns/survival", "12"))
    assert club["Lanterns"].relics == 3


def test_amending_the_winner_changes_the_table(club):
    club.draw()
    club.finish()
    club.correct(Amend("b1", report={"winner": "Lanterns", "location": "road", "sides": ["Lanterns", "Crows"]}))
    assert club["Lanterns"].crowns == 595


def test_amending_an_exchange_asks_the_other_retinue_again(club):
    club.draw(captured={"Dov": "Mora"}, crows={"captured": {"Nix": "Vera"}})
    club.play(Dov_ransom="exchange:Nix", Dov_captured=7, Nix_captured=4)
    club.correct(Amend("Dov/ransom", "50"))
    assert (club["Nix"].status, club["Nix"].sa, club["Crows"].crowns) == ("captive", 4, 845)
    assert club.asked("Crows") == {"Nix/ransom"}


def test_amending_a_late_homecoming_changes_what_step_8_gave(club):
    club.draw(captured={"Dov": "Mora"})
    club.answer("Dov/ransom", "later")
    club.to_economy()
    club.do(c.Ransom("Dov", "free"))
    club.answer("Dov/captured", 8)
    club.finish()
    club.correct(Amend("Dov/captured", "10"))
    assert club["Dov"].xp == 3


@pytest.fixture
def operated(club):
    club.doom("Dov", 4, "cc")
    club.to_economy()
    club.visit = club.perform("surgeon", "Dov", injury="Severed Hand", escort="Vera").entry.number
    club.answer("Dov/surgery", 7)
    club.finish()
    return club


def test_surgery_follows_an_amended_choice(operated):
    operated.correct(Amend("Dov/doom-choice", "rc"))
    assert (operated["Dov"].cc, operated["Dov"].rc, operated["Dov"].conditions) == (3, 3, ["Fear"])


@pytest.mark.parametrize("cascade", [False, True])
def test_treating_an_injury_that_was_amended_away_is_a_conflict(operated, cascade):
    plan = operated.campaign.plan(Amend("Dov/doom", "3"), "misread", cascade=cascade)
    assert [conflict.act.id for conflict in plan.conflicts] == [str(operated.visit)]


def test_retracting_a_visit_returns_fee_and_injury(operated):
    operated.correct(Retract(str(operated.visit)))
    assert (operated["Lanterns"].crowns, operated["Dov"].cc, operated["Dov"].conditions) == (585, 2, ["Severed Hand"])


def test_undoing_the_postgame_takes_back_surgery_and_experience(operated):
    operated.correct(Reopen("b1"))
    assert (operated["Lanterns"].crowns, operated["Dov"].conditions, operated["Vera"].xp) == (585, [], 0)
    assert operated.asked() == {"Dov/casualty"}


def test_an_advance_bought_with_experience_that_was_amended_away_is_a_conflict(club):
    club.draw(xp={"Dov": 2})
    club.finish()
    club.perform("advance", "Dov", what="feat:Dodge")
    plan = club.campaign.plan(Amend("b1", report={"winner": "draw", "sides": ["Lanterns", "Crows"]}), "misread")
    assert [conflict.breach.rule for conflict in plan.conflicts] == ["bound:xp"]


def test_no_table_has_a_gap_or_an_overlap():
    tables = load("noctvale").rulebook().tables
    assert [fault for table in tables.values() for fault in gaps_and_overlaps(table)] == []


@pytest.mark.parametrize("seed", range(5))
def test_a_season_breaks_no_rule_and_replays_in_agreement(seed):
    campaign = Season("noctvale", seed).play(4, 6)
    assert {replayed.verdict for replayed in campaign.replay()} == {"agrees"}
    assert not any(act.waivers for act in campaign.timeline.acts)
    assert campaign.questions() == []
