"""What reaches a player's own table, and what they can take back from it."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from ledger import Amend, Refusal, Retract
from ledger import commands as c
from projections import battles
from tests.cli.serve.hall import Hall
from tests.ledger.games.coasts.companies import defeat, equals, losing, wolves_and_ravens

PLAY = "/warbands/w2/play"


@pytest.fixture
def rolled(hall):
    """Bob has reported b1, and Ann has rolled a Crippled Leg for Greta."""
    report = {"winner": hall.id("Rats"), "w2.out_of_action": [hall.id("Greta")]}
    hall.phone("Bob").get(f"/report?side={hall.id('Rats')}&side=w2").press("Record", **report)
    hall.phone("Ann").get(PLAY).press("Enter these dice", face0="2", face1="2")
    return hall


def news(hall, who):
    return [
        " ".join(each.get_text(" ").split()) for each in hall.phone(who).get("/").soup.select(".news .entries > li")
    ]


def dispute(hall, who, ref):
    return hall.phone(who).get(f"/audit?ref={ref}").press("Dispute", reason="it was cocked")


@pytest.mark.parametrize(
    ("settle", "said"),
    [
        (lambda club: club.do(c.Uphold("b1/Greta/injury", "misread")), "the record stands"),
        (lambda club: club.correct(Amend("b1/Greta/injury", "24")), "Devastated Eye"),
        (lambda club: club.do(c.Ruling("Greta", "misread", "b1/Greta/injury", add={"xp": 1})), "XP +1"),
        (lambda club: club.correct(Retract("b1")), "Retracted battle 1"),
    ],
)
def test_both_sides_and_a_bystander_who_disputed_hear_how_it_ended_and_why(rolled, settle, said):
    rolled.club.do(c.Found("Moths", "Dee"), c.Found("Crows", "Eve"))
    for who in ("Bob", "Dee"):
        dispute(rolled, who, "b1/Greta/injury")
    settle(rolled.club)
    for who in ("Ann", "Bob", "Dee"):
        assert said in news(rolled, who)[-1] and "misread" in news(rolled, who)[-1], who
        assert "disputes" not in rolled.phone(who).get("/").text
    assert news(rolled, "Eve") == []


def test_news_stays_until_it_is_read_and_what_came_meanwhile_stays_after(hall):
    hall.club.rule("Reavers", add={"gold": 5})
    shown = hall.phone("Ann").get("/")
    hall.club.rule("Greta", add={"xp": 1})
    hall.start()
    assert "2 unread" in hall.phone("Ann").get("/standings").response.text
    shown.press("I have read this")
    hall.start()
    hall.links.replace("player", "Ann")
    [left] = news(hall, "Ann")
    assert "Greta: XP +1" in left


def test_news_is_not_lost_when_a_restored_backup_uses_its_numbers_again(hall):
    hall.club.rule("Reavers", add={"gold": 5})
    link, latest = hall.links.ensure("player", "Ann"), hall.entries[-1]
    before_the_restore = replace(latest, at=latest.at - timedelta(seconds=1), number=latest.number + 3)
    assert latest in hall.links.mark_seen(link, before_the_restore).unseen(hall.entries)
    assert not hall.links.mark_seen(link, latest).unseen(hall.entries)


def test_only_the_side_that_made_an_offer_hears_that_it_was_declined(vale):
    vale.phone("Ann").get(PLAY).press("Offer", typed="30")
    offered = vale.phone("Bob").get("/")
    assert "Ghouls have 755 Crowns" in offered.text
    offered.press("Decline")
    assert "Your terms for Tom were declined: 30 Crowns" in news(vale, "Ann")[-1]
    vale.phone("Ann").get(PLAY).press("Offer", typed="40").press("Withdraw")
    assert news(vale, "Bob") == []


def test_a_slip_that_is_taken_back_is_no_news_but_the_organisers_undo_is(rolled):
    rolled.phone("Ann").get("/").press("Take back").press("Redo")
    rolled.phone("Bob").get("/").press("I have read this")
    assert news(rolled, "Ann") == news(rolled, "Bob") == []
    rolled.phone("organiser").get("/desk").press("Undo entry")
    assert len(news(rolled, "Ann")) == 1 and news(rolled, "Bob") == []


@pytest.mark.parametrize("ref", ["b1", "w2/gold", "b1/Greta/injury"])
def test_a_dispute_heads_its_page_and_the_disputes_own_link_shows_the_outcome(rolled, ref):
    dispute(rolled, "Bob", ref)
    number, ann = len(rolled.entries), rolled.phone("Ann")
    assert "Bob disputes this: “it was cocked”" in ann.get(f"/audit?ref={ref}").soup.select_one("h1 + section").text
    assert "it was cocked" in ann.get("/warbands/w2").soup.select_one("h1 + section").text
    rolled.phone("organiser").get(f"/audit?ref={ref}").press("Let it stand", reason="I saw it")
    for address in (ref, number):
        assert "Cy let the record stand: “I saw it”" in ann.get(f"/audit?ref={address}").text
    assert "Take back" not in rolled.phone("Bob").get("/").text


def test_a_report_is_confirmed_again_once_amended_and_not_by_one_who_disputes_it(rolled):
    ann, bob, club = rolled.phone("Ann"), rolled.phone("Bob"), rolled.club
    assert "Confirm" in ann.get("/").text and "Confirm" not in bob.get("/").text
    assert "Confirm" not in dispute(rolled, "Ann", "b1").text + ann.get("/").text
    club.correct(Amend("b1", options={"scenario": "The Ford"}))
    assert battles(club.timeline)[0].unconfirmed_by == ["Rats", "Reavers"]
    for phone in (ann, bob):
        assert "Confirm" not in phone.get("/").press("Confirm").soup.select_one(".card ~ *").text
    assert battles(rolled.club.timeline)[0].unconfirmed_by == []
    with pytest.raises(Refusal, match="already confirmed"):
        club.do(c.Confirm("b1", "Rats"))


@pytest.mark.parametrize("change", [{"target": "Rot", "status": "ready"}, {"target": "Rot", "status": "dead"}])
def test_an_exchange_that_has_become_impossible_can_only_be_withdrawn(vale, change):
    vale.phone("Ann").get(PLAY).press("Exchange for Rot")
    vale.club.rule(**change)
    assert "Accept" not in vale.phone("Bob").get("/").text
    page = vale.phone("Ann").get("/")
    assert "cannot be met" in page.text and page.press("Withdraw").status == 200


def test_a_sum_that_is_no_longer_in_the_purse_is_not_offered_for_acceptance(vale):
    vale.phone("Bob").get(f"/warbands/{vale.id('Ghouls')}/ransom?unit={vale.id('Tom')}").press("Offer", typed="700")
    assert "Accept" in vale.phone("Ann").get("/").text
    vale.club.set("Wardens", crowns=699)
    assert "Accept" not in vale.phone("Ann").get("/").text


@pytest.mark.parametrize("others", ["nobody writes", "before the take-back", "after the take-back"])
def test_a_take_back_names_the_roll_and_is_redone_with_the_same_dice(rolled, others):
    page = rolled.phone("Ann").get("/")
    if others.startswith("before"):
        rolled.club.answer("Rats/bonus-xp", "Skit")
    page = page.press("Take back the answer for Greta's injury in battle 1")
    assert rolled.club["Greta"].move == 5 and "Crippled Leg" in page.soup.select_one(".result").text
    if others.startswith("after"):
        rolled.club.answer("Rats/bonus-xp", "Skit")
    page = page.press("Redo the answer for Greta's injury")
    assert (rolled.club["Greta"].move, rolled.club["Greta"].conditions) == (3, ["Crippled Leg"])
    assert "Redo" not in page.text and page.press("Take back").status == 200


def test_a_report_is_redone_whole_after_another_table_has_fought(hall):
    hall.club.do(c.Found("Moths"), c.Found("Crows"))
    report = {"winner": "w2", "w2.out_of_action": [hall.id("Greta")]}
    page = hall.phone("Ann").get(f"/report?side=w2&side={hall.id('Rats')}").press("Record", **report).press("Take back")
    hall.club.battle("Moths", {"forfeit": True}, Moths={}, Crows={})
    page.press("Redo the report")
    assert [(b.winner, b.unconfirmed_by) for b in battles(hall.club.timeline)] == [("Moths", []), ("Reavers", ["Rats"])]
    assert "Greta/injury" in hall.club.open()


def test_redo_is_refused_once_something_else_has_happened_to_the_warband(rolled):
    page = rolled.phone("Ann").get("/").press("Take back")
    rolled.club.answer("Greta/injury", 45)
    assert page.press("Redo").status == 409 and "Redo" not in rolled.phone("Ann").get("/").text


def test_a_report_that_the_opponent_has_built_on_is_not_offered_for_taking_back(rolled):
    assert "Take back" not in rolled.phone("Bob").get("/").text


def test_rolls_about_a_unit_of_the_other_side_can_be_taken_back(tmp_path):
    mustered, fought = wolves_and_ravens(), equals()
    mustered.muster()
    mustered.answer("Archers/refusal", 1)
    fought.fight(ravens=losing(defeat("Spears", "surrendered", "Huscarls")))
    for club, face, slot in ((mustered, "1", "Archers/defection"), (fought, "6", "Spears/join")):
        hall = Hall(tmp_path / f"{face}.warledger", club)
        page = hall.phone("Wolves player").get(PLAY)
        page.phone.post(*page.form("Roll for me", value=face)).press("Take back")
        assert slot in hall.club.open() and hall.club["Archers"].warband == "Wolves"
