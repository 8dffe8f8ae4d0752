from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from ledger import commands as c
from ledger.rulebook import Catalogue, Item, UnitType
from tests.cli.serve.hall import Hall, founded, noctvale

PLAY, TRADE = "/warbands/w2/play", "/warbands/w2/trade"


@pytest.fixture
def fought(hall):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta", "Otto"]}, Rats={"out_of_action": ["Nib"]})
    return hall


def throw(page, tens, ones):
    return page.press("Enter these dice", face0=tens, face1=ones)


def test_a_founder_recruits_and_is_asked_what_the_recruit_raises(hall):
    page = hall.phone("Dee").get("/").follow("Found or import").press("Found it", name="Crows")
    page = page.press("Recruit", name="Ulf", role="leader", cost="130", tag=["human"], **{"set.move": "5"})
    assert "What improves?" in page.text
    page.press("Move")
    assert (hall.club["Crows"].player, hall.club["Crows"].gold, hall.club["Ulf"].move) == ("Dee", 870, 6)


def test_a_sheet_that_is_sent_with_its_import_is_written_once_warns(hall):
    dee, sheet = hall.phone("Dee"), b"Warband,Name,Role,Cost,Mood\nCrows,Ulf,leader,100,grim\n"
    address, data = dee.get("/found").form("Read the file", do="import")
    pages = [dee.post(address, {**data.to_dict(), "file": (BytesIO(sheet), "crows.csv")}) for _ in range(2)]
    assert all(page.status == 200 and "Mood" in page.text for page in pages)
    assert (hall.club["Crows"].player, hall.club["Crows"].gold) == ("Dee", 900)


def test_buying_moving_selling_and_dismissing(hall):
    hall.club.do(c.Stock(Catalogue((UnitType("Scout", "henchman", 50),), (Item("Bow", "ranged", 30),))))
    page = hall.phone("Ann").get(TRADE).press("Recruit", name="Ulf").follow("Ulf").press("Buy", item="Bow")
    assert (hall.club["Ulf"].items, hall.club["Reavers"].gold) == (["Bow"], 415)
    page = page.press("Move").press("Dismiss Ulf").follow("its stash")
    page.press("Sell for 15 gc")
    assert (hall.club["Ulf"].status, hall.club["Reavers"].gold) == ("dismissed", 430)


def test_a_games_own_command_takes_a_suggestion_with_a_typed_name(tmp_path):
    club = noctvale()
    club.set("Tom", xp=9)
    club.set("Wardens", relics=2)
    hall = Hall(tmp_path / "c.warledger", club)
    trade = hall.phone("Ann").get(TRADE)
    page = trade.follow("Tom")
    assert page.soup.select("[name='arg.what'][value='feat:']")
    page.press("Buy an advance", action="advance", **{"arg.what": "feat:", "name.what": "Dodge"})
    assert hall.club["Tom"].conditions == ["Dodge"]
    trade.follow("its stash").press("Sell", count="2")
    assert hall.club["Wardens"].relics == 0


def test_a_refusal_keeps_what_was_typed_and_only_the_organiser_is_offered_to_overrule(hall):
    order = {"item": "Crown", "cost": "496"}
    page = hall.phone("Ann").get(f"{TRADE}?holder=w2").press("Buy", **order)
    assert page.status == 422 and "cannot afford" in page.text and "--force" not in page.text
    assert page.soup.select_one("[name=item]")["value"] == "Crown" and not page.soup.select("[name=overrule]")
    hall.phone("organiser").get(f"{TRADE}?holder=w2").press("Buy", **order).press("Overrule", overrule="on credit")
    assert hall.club["Reavers"].gold == -1 and hall.entries[-1].acts[0].waivers[0].reason == "on credit"


def test_a_report_is_marked_until_the_opponent_confirms_and_play_does_not_wait(hall):
    rats = hall.id("Rats")
    page = hall.phone("Ann").get(f"/report?side=w2&side={rats}")
    page.press("Record", winner="w2", **{"w2.favour": "4"}).press("Hans")
    assert hall.club["Reavers"].favour == 4
    viewer = hall.phone("viewer")
    assert "Not confirmed by Rats" in viewer.get("/battles").text
    hall.phone("Bob").get("/").press("Confirm")
    assert "Not confirmed" not in viewer.get("/battles").text


def test_a_refused_report_comes_back_filled_in(hall):
    greta, skit = hall.id("Greta"), hall.id("Skit")
    told = {"w2.out_of_action": [greta], f"w2.out_of_action.{greta}": skit, "w2.absent": [greta]}
    page = hall.phone("Ann").get(f"/report?side=w2&side={hall.id('Rats')}").press("Record", winner="w2", **told)
    assert page.status == 422 and "absent" in page.text
    page.press("Record", **{"w2.absent": []})
    assert hall.club.state.battles["b1"].side("w2").facts["out_of_action"] == {greta: skit}


def test_rows_are_added_and_removed_and_may_name_a_unit_twice(tmp_path):
    hall = Hall(tmp_path / "c.warledger", founded("coasts"))
    own, enemy = hall.club.state.warbands.values()
    page, key = hall.phone(own.player).get(f"/report?side=w2&side={enemy.id}&played=1"), "w2.refused_duels"
    for _ in range(3):
        page = page.press("Record", more=key)
    page = page.press("Record", less=f"{key}.1", **{f"{key}.0": own.leader, f"{key}.2": own.leader})
    assert not hall.club.state.battles
    page.press("Record")
    assert hall.club.state.battles["b1"].side("w2").facts["refused_duels"] == [own.leader] * 2


def test_when_both_players_report_the_second_is_told_of_the_first(hall):
    address = f"/report?side=w2&side={hall.id('Rats')}&forfeit=1"
    ann, bob = hall.phone("Ann").get(address), hall.phone("Bob").get(address)
    ann.press("Record", winner="w2")
    page = bob.press("Record", winner="w2")
    assert page.status == 409 and "Reavers beat Rats" in page.text
    assert list(hall.club.state.battles) == ["b1"]


def test_one_face_of_two_is_not_taken_for_a_total(vale):
    vale.club.answer("Tom/ransom", "free")
    page = vale.phone("Ann").get(PLAY).press("Enter these dice", face0="4")
    assert page.status == 422 and "Tom/captured" in vale.club.open()


def test_the_same_form_from_many_threads_and_after_a_restart_acts_once(fought):
    form, before = fought.phone("Ann").get(PLAY).form("Roll for me"), len(fought.entries)
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda phone: phone.post(*form), [fought.phone("Ann") for _ in range(6)]))
    fought.start()
    pages.append(fought.phone("Ann").post(*form))
    assert len(fought.entries) == before + 1
    assert len({page.soup.select_one(".thrown").text for page in pages}) == 1


def test_the_same_purchase_from_a_fresh_page_is_a_second_purchase(hall):
    page = hall.phone("Ann").get(f"{TRADE}?holder=w2")
    page.press("Buy", item="Rope", cost="5").press("Buy", item="Rope", cost="5")
    assert hall.club["Reavers"].items == ["Rope", "Rope"]


def test_a_stale_question_says_what_changed(fought):
    page = fought.phone("Ann").get(PLAY)
    fought.club.answer("Greta/injury", 22)
    stale = throw(page, "4", "5")
    assert stale.status == 409 and "Crippled Leg" in stale.text and "Otto was taken out" in stale.text
    assert "Otto/injury" in fought.club.open()


def test_a_stale_page_never_answers_the_next_question_of_the_same_name(hall):
    hall.club.do(c.Ruling("Greta", "owed", set={"xp": 7}), force="owed")
    hall.club.battle("Rats", Reavers={}, Rats={})
    hall.club.answer("Reavers/bonus-xp", "Hans")
    page = hall.phone("Ann").get(PLAY)
    hall.club.answer("Greta/advance", "move")
    assert "Greta/advance" in hall.club.open()
    assert page.press("Fight").status == 409 and hall.club["Greta"].fight == 3


def test_a_stale_price_is_not_paid_but_other_tables_do_not_get_in_the_way(hall):
    hall.club.do(c.Stock(Catalogue(items=(Item("Bow", cost=30),))))
    page = hall.phone("Ann").get(f"{TRADE}?holder=w2")
    hall.club.do(c.Stock(Catalogue(items=(Item("Bow", cost=90),))))
    page = page.press("Buy", item="Bow")
    assert page.status == 409 and "Prices set: Bow 90 gc" in page.text and "Bow (90 gc)" in page.text
    hall.club.buy("Skit", "Bow")
    hall.club.do(c.Dispute("w2/gold", "too rich"))
    assert page.press("Buy").status == 200 and hall.club["Reavers"].gold == 405


def test_a_player_takes_back_their_latest_after_another_table_has_written(fought):
    page = throw(fought.phone("Ann").get(PLAY), "2", "2")
    fought.phone("Bob").get(f"/warbands/{fought.id('Rats')}/play").press("Roll for me")
    page = page.press("Take back")
    assert fought.club["Greta"].move == 5 and "Greta was taken out" in page.text
    assert "Nib/injury" not in fought.club.open()


def test_what_something_later_depends_on_is_not_taken_back(hall):
    page = hall.phone("Ann").get(f"/report?side=w2&side={hall.id('Rats')}").press("Record", winner="w2")
    hall.club.answer("Rats/bonus-xp", "Skit")
    page = page.press("Take back")
    assert page.status == 422 and "depends on" in page.text and "b1" in hall.club.state.battles


def test_taking_back_a_founding_leads_home(hall):
    page = hall.phone("Dee").get("/found").press("Found it", name="Crows").press("Take back")
    assert page.status == 200 and "You have no warband" in page.text


def test_the_ledgers_roll_stands_after_it_is_taken_back(fought):
    rolled = fought.phone("Ann").get(PLAY).press("Roll for me")
    again = rolled.press("Take back")
    assert not again.soup.select(".pool")
    assert again.press("Show that roll").soup.select_one(".thrown").text == rolled.soup.select_one(".thrown").text


def test_a_ransom_that_needs_no_consent_is_paid_at_once_even_weeks_later(hall):
    hall.club.rule("Otto", status="captive")
    hall.phone("Ann").get("/").follow("Name terms").press("Gold")
    assert (hall.club["Otto"].status, hall.club["Reavers"].gold) == ("ready", 495 - 52)


def test_a_sum_is_an_offer_and_accepting_it_is_the_answer(vale):
    page = vale.phone("Ann").get(PLAY).press("Offer", typed="30")
    assert vale.club["Tom"].status == "captive" and "Tom/ransom" in vale.club.open()
    assert page.form("Later")
    vale.phone("Bob").get("/").press("Accept")
    assert (vale.club["Tom"].status, vale.club["Wardens"].crowns, vale.club["Ghouls"].crowns) == ("ready", 725, 785)
    assert vale.entries[-1].acts[0].input.question == f"b1/{vale.id('Tom')}/ransom"


def test_an_exchange_can_be_accepted_after_later(vale):
    vale.phone("Ann").get(PLAY).press("Exchange for Rot").press("Later")
    assert vale.club["Rot"].status == "captive"
    page = vale.phone("Bob").get("/")
    assert "exchange for Rot" in page.text
    page.press("Accept")
    assert (vale.club["Tom"].status, vale.club["Rot"].status) == ("ready", "ready")


def test_a_declined_offer_is_logged_and_the_captor_may_name_other_terms(vale):
    vale.phone("Ann").get(PLAY).press("Free")
    bob = vale.phone("Bob")
    bob.get("/").press("Decline")
    assert vale.entries[-1].command == "decline" and vale.club["Tom"].status == "captive"
    bob.get(f"/warbands/{vale.id('Ghouls')}/ransom?unit={vale.id('Tom')}").press("Offer", typed="100")
    assert vale.club["Wardens"].crowns == 755
    vale.phone("Ann").get(PLAY).press("Accept")
    assert vale.club["Wardens"].crowns == 655


def test_nobody_accepts_their_own_offer_or_a_strangers_or_terms_that_have_changed(vale):
    vale.club.do(c.Found("Moths", "Dee"))
    ann, offer = vale.phone("Ann"), {"unit": vale.id("Tom"), "by": "w2", "terms": "30"}
    ann.get(PLAY).press("Offer", typed="30")
    shown = vale.phone("Bob").get("/")
    assert [phone.send("/", "accept", **offer).status for phone in (ann, vale.phone("Dee"))] == [403, 403]
    assert vale.phone("Dee").send("/", "decline", **offer).status == 403
    ann.get(PLAY).press("Offer", typed="1")
    assert shown.press("Accept").status == 409
    assert vale.club["Tom"].status == "captive"


def test_an_offer_that_was_accepted_is_not_taken_back(vale):
    page = vale.phone("Ann").get(PLAY).press("Offer", typed="30")
    vale.phone("Bob").get("/").press("Accept")
    assert "depends on" in page.press("Take back").text


def test_the_organiser_enters_agreed_terms_directly(vale):
    vale.phone("organiser").get("/desk").follow("Answer for Wardens").press("Pay", typed="30")
    assert (vale.club["Tom"].status, vale.entries[-1].actor) == ("ready", "Cy")


def test_a_poll_says_what_is_new_and_whether_it_concerns_the_page(hall, monkeypatch):
    monkeypatch.setattr("cli.serve.views.browse.pulse.POLL_SECONDS", 0)
    client, seen = hall.phone("Ann").client, len(hall.entries)
    assert client.get(f"/pulse?seen={seen}&about=w2").json == {"entry": seen}
    hall.club.buy("Skit", "Rope", 5)
    pulse = client.get(f"/pulse?seen={seen}&about=w2").json
    assert (pulse["entry"], pulse["concerns"]) == (seen + 1, False) and "Rope" in pulse["news"]
    assert client.get(f"/pulse?seen={seen}&about={hall.id('Rats')}").json["concerns"]


def test_a_player_cannot_escape_the_ledgers_roll_by_taking_back_the_report(hall):
    ann, report = hall.phone("Ann"), {"winner": "w2", "w2.out_of_action": [hall.id("Greta")]}
    reported = ann.get(f"/report?side=w2&side={hall.id('Rats')}").press("Record", **report)
    reported.press("Roll for me").press("Take back")
    assert "Take back" not in ann.get("/").text
    page = reported.press("Take back")
    assert "taking back its report is the organiser's" in page.text and "b1" in hall.club.state.battles
    hall.phone("organiser").get("/desk").press("Undo entry")
    assert not hall.club.state.battles


def test_a_form_or_link_means_the_id_although_somebody_has_it_as_a_name(hall):
    hall.club.do(c.Rename("Skit", "u5"), c.Rename("Nib", "W2"), c.Rename("Otto", "U3"))
    ann = hall.phone("Ann")
    for holder in ("u5", "w2"):
        ann.send(TRADE, "buy", holder=holder, item="Hat", cost="1")
    page = ann.get(f"/report?side=w2&side={hall.id('Rats')}").press(
        "Record", winner="w2", **{"w2.out_of_action": ["u5"]}
    )
    throw(page, "2", "2").press("Hans")
    club = hall.club
    assert (club["Greta"].items, club["Reavers"].items, club["Rats"].gold) == (["Hat", "Sword"], ["Hat"], 760)
    assert (club["Greta"].conditions, club["Hans"].xp, club["Otto"].xp) == (["Crippled Leg"], 3, 2)
    assert "Move of Greta" in ann.get("/audit?ref=u5/move").text and "recruit Greta" in ann.get("/log?unit=u5").text
    correct = hall.phone("organiser").get("/audit?ref=b1/u5/injury").follow("Amend")
    assert "no longer has Crippled Leg" in correct.press("Preview", reason="misread", typed="45").text


def test_both_phones_hear_whether_a_conceded_favour_came_in_time(hall):
    hall.club.set("Reavers", favour=1)
    hall.club.battle("Rats", Reavers={"out_of_action": {"Greta": "Skit"}}, Rats={})
    page = throw(hall.phone("Ann").get(PLAY), "6", "2").press("Favour")
    assert all("reached Rats before their income" in each.text for each in (page, hall.phone("Bob").get("/")))


def test_a_refusal_leads_to_its_remedy_by_a_link_and_names_no_command(hall):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    refused = hall.phone("Ann").send("/warbands/w2/trade", "buy", holder=hall.id("Otto"), item="Rope", cost="1")
    assert "answer Greta's injury in battle 1 first" in refused.text
    assert "--" not in refused.text and "b1/" not in refused.text
    assert "Greta was taken out of action" in refused.follow("Go to the open questions").text


def test_a_refusal_for_want_of_a_field_leads_to_that_field(hall):
    refused = hall.phone("Ann").send("/warbands/w2/trade", "recruit", name="Wat")
    assert [field["name"] for field in refused.find("input[autofocus]")] == ["cost"]
