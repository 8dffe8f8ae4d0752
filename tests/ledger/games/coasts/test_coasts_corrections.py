import pytest

from ledger.corrections.requests import Amend, Reopen, Retract
from ledger.demo.season import Season
from ledger.events import ConditionGained, TaskOpened, UnitTransferred
from ledger.rules.tables import gaps_and_overlaps
from tests.ledger.games.coasts.companies import defeat, equals, losing, wolves_and_ravens


def test_an_amended_roll_for_shame_changes_the_fame_that_landed():
    club = equals()
    club.fight(losing(defeat("Huscarls", bloodied=True)))
    club.answer("Wolves/shame", 5)
    club.correct(Amend("Wolves/shame", "1"))
    assert club.lines("Wolves", "fame") == [(-1, "Huscarls, the Captain's Group, routed: rolled 1")]


@pytest.mark.parametrize(("cascade", "fame"), [(False, 31), (True, 30)])
def test_a_later_skirmish_stays_as_played_unless_the_correction_cascades(cascade, fame):
    club = equals()
    club.fight({"refused_duels": ["Ragna"]}, {"ambitions": [{"vp": 2}]})
    club.answer("Wolves/duel", 6)
    club.fight(losing(defeat("Archers")))
    club.correct(Amend("Wolves/duel", "1"), cascade=cascade)
    assert club["Wolves"].fame == fame


def test_an_amended_report_takes_back_the_traits_that_it_brought():
    club = wolves_and_ravens()
    club.fight({"vp": 9})
    assert club["Wolves"].conditions == ["Competent", "Lucky"]
    club.correct(Amend("b1", report={"sides": {"Wolves": {"vp": 0}, "Ravens": {"vp": 1}}}))
    assert (club["Wolves"].fame, club["Wolves"].conditions, club["Ravens"].conditions) == (5, [], ["Competent"])


def test_requirements_count_the_history_as_it_now_stands():
    club = equals()
    for _ in range(2):
        club.fight({"vp": 1, "captain": {"ships_captured": 3}}, naval=True)
    club.correct(Retract("b1"))
    assert club.progress()["Sea Wolf"].text.startswith("1 of 10 naval wins, 3 of 20 ships")


def test_a_chosen_trait_that_is_no_longer_earned_is_a_conflict():
    club = wolves_and_ravens()
    club.fight({"captain": {"melee": ["Riders", "Spears"]}})
    club.fight({"vp": 1, "captain": {"melee": ["Slingers"]}})
    club.answer("Wolves/trait", "Willing")
    plan = club.campaign.plan(Amend("b1", report={"sides": {"Wolves": {"vp": 0}, "Ravens": {"vp": 0}}}), "misread")
    assert not plan.writable and "Willing" in plan.conflicts[0].breach.text


def defected():
    club = wolves_and_ravens()
    club.muster()
    for question, face in (("Archers/refusal", 1), ("Archers/defection", 1), ("Ulf/refusal", 6)):
        club.answer(question, face)
    return club


@pytest.mark.parametrize("correction", [Retract("b1"), Amend("Archers/refusal", "3"), Amend("Archers/defection", "2")])
def test_a_corrected_muster_brings_a_defector_home(correction):
    club = defected()
    club.correct(correction)
    assert (club["Archers"].warband, club.open()) == ("Wolves", set())
    assert "0 of 1 won over" in club.progress("Ravens")["Charismatic"].text


def test_a_defection_cannot_be_quietly_amended_once_the_defector_has_fought():
    club = defected()
    club.fight()
    plan = club.campaign.plan(Amend("Archers/defection", "2"), "misread")
    assert [conflict.breach.text for conflict in plan.conflicts] == ["Archers is with Wolves, and cannot fight."]


def test_undoing_a_post_game_returns_the_joiner_and_asks_again():
    club = equals()
    club.fight({"refused_duels": ["Ragna"]}, losing(defeat("Spears", "surrendered", "Ulf")))
    for question, answer in (("Wolves/duel", 3), ("Spears/join", 6), ("Spears/accept", "yes")):
        club.answer(question, answer)
    club.correct(Reopen("b1"))
    assert (club["Spears"].warband, club["Wolves"].fame, club["Ulf"].glory) == ("Ravens", 30, 10)
    assert club.open() == {"Wolves/duel"}


def test_no_table_has_a_gap_or_an_overlap():
    tables = wolves_and_ravens().state.tables
    assert len(tables) == 4 and not [fault for table in tables.values() for fault in gaps_and_overlaps(table)]


@pytest.mark.random
def test_a_long_season_uses_the_whole_game_and_replays_in_agreement():
    campaign = Season("coasts", 1).play(6, 40)
    events = [event for act in campaign.timeline.acts for event in act.events]
    slots = {event.task.slot for event in events if isinstance(event, TaskOpened)}
    assert slots >= {"resolve", "refusal", "defection", "duel", "shame", "join", "accept", "trait"}
    assert {event.condition.kind for event in events if isinstance(event, ConditionGained)} == {"trait", "byname"}
    assert any(isinstance(event, UnitTransferred) for event in events)
    assert {replayed.verdict for replayed in campaign.replay()} == {"agrees"}
