"""No page or refusal of any game shows what only the command line's user would know."""

import re
import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict

from ledger import Amend, Campaign, Retract
from ledger import commands as c
from ledger.store import MemoryStore
from tests.cli.serve.hall import GAMES, Hall, crawl, jargon, shape_of
from tests.club import Club
from tests.properties.pickers import WITH_LISTS, season_of

RELEASED = Path(__file__).parents[3] / "fixtures" / "campaigns"
FILLINGS = ("", "x", "1", "-1", "99999")


@pytest.fixture(scope="module", params=[*GAMES, *WITH_LISTS])
def season(request):
    return season_of(request.param, 3).play(4, 3)


def up_to(season, entries):
    return Club(campaign=Campaign(MemoryStore(list(season.lines())[:entries]), "Cy"))


def troubled(club):
    """Add one of each thing that an organiser does, and leave a battle unfinished."""
    campaign = club.campaign
    one, two, *_ = (side.id for side in club.state.warbands.values() if side.status == "active")
    club.do(c.Note("b1", "it rained"), c.Check(one, {"score": club[one].score}), c.Roll("2d6", "weather"))
    club.do(c.House({"score_win": 4}), c.Dispute("b2", "a draw"), c.Dispute(f"{one}/score", "too high"))
    club.do(c.Uphold("b2", "no"), c.Transfer(club[two].units[-1].id, one, "a swap"), force="agreed")
    club.correct(Amend("b1", options={"scenario": "The Ford"}), keep=True)
    club.correct(Retract(str(club.do(c.Note(one, "a slip")).entry.number)))
    club.do(c.Rename(one, "Slip"))
    for move in (campaign.undo, campaign.redo, campaign.undo):
        move()
    sides = [club.state.warbands[id] for id in (one, two)]
    campaign.battle(campaign.game.bot().report(Random(1), club.state, sides), reported_by=one)
    club.do(c.Recruit(one, "Late", cost=99999), force="owed")
    return club


def filled_in(form, button, filling):
    """Every empty field is filled in alike, and with a `filling` something is picked in every choice."""
    data = MultiDict({button["name"]: button["value"]} if "name" in button else {})
    for node in form.css("input[name]:not([type=file]), select[name]"):
        field, name = node.attributes, node.attributes["name"]
        if node.tag == "select":
            data.add(name, node.css("option")[-1 if filling else 0].attributes["value"] or "")
        elif field.get("type") not in ("radio", "checkbox"):
            data.add(name, field.get("value") or filling)
        elif "checked" in field or (filling and name not in data):
            data.add(name, field["value"] or "")
    return data


def sendings(page):
    """Each with what kind of sending it is."""
    for form in LexborHTMLParser(page.response.text).css("main form[method=post]"):
        address = form.attributes["action"]
        where = "/audit" if address.startswith("/audit") else shape_of(address)
        buttons = form.css("button:not([type=reset], [type=button], [disabled])")[:2]
        for button, filling in product((each.attributes for each in buttons), FILLINGS):
            data = filled_in(form, button, filling)
            yield (where, data.get("do"), data.get("action"), button.get("name"), filling), address, data


def with_refusals(pages, tried):
    """The pages, and what comes of sending each kind of form once in each way."""
    for page in pages:
        yield page
        for kind, address, data in sendings(page):
            if kind not in tried and data.get("do") not in ("revoke", "replace"):
                tried.add(kind)
                data["seen"] = 10**6
                yield from with_refusals([page.phone.post(address, data)], tried)


def assert_plain(pages, club):
    game = club.campaign.game
    slots = {*game.steps, *(action.name for action in game.actions)} - {role.name for role in club.state.rulebook.roles}
    names = [re.escape(name) for name in slots if "-" in name]
    found = {said: page.response.request.url for page in pages for said in jargon(page.response.text, *names)}
    assert not found, "\n".join(f"{said}  at {address}" for said, address in found.items())


def test_every_page_and_what_its_forms_are_answered(season, tmp_path):
    club, pages = troubled(up_to(season, None)), []
    player = next(side.player for side in club.state.warbands.values() if side.status == "active")
    for who in ("viewer", player, "organiser"):
        hall = Hall(tmp_path / f"{who}.warledger", club)
        pages += with_refusals(list(crawl(hall.phone(who), 1)), set())
    assert sum(page.status == 422 for page in pages) > 30 and all(page.status < 500 for page in pages)
    assert_plain(pages, club)


def test_every_kind_of_question(season, tmp_path):
    first_asked = {}
    for act in season.timeline.acts:
        if isinstance(act.input, c.Answer) and act.input.value:
            first_asked.setdefault(season.timeline.state.asked[act.ref].slot, act)
    assert len(first_asked) >= 4
    for slot, act in first_asked.items():
        hall = Hall(tmp_path / f"{slot}.warledger", club := up_to(season, act.entry - 1))
        side = club.state.warbands[club.state.asked[act.ref].warband]
        phone, play = hall.phone(side.player), f"/warbands/{side.id}/play"
        pages = [phone.get(address) for address in ("/", f"/warbands/{side.id}/trade", f"{play}?q={act.ref}")]
        asked = {"question": act.ref, "prompt": pages[-1].find("[name=prompt]")[0]["value"]}
        pages += [phone.send(play, "answer", value=value, **asked) for value in ("x,y", act.input.value)]
        assert_plain([*pages, hall.phone("organiser").get(f"/desk/correct?ref={act.ref}")], club)


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*.warledger")), ids=lambda path: path.stem)
def test_a_campaign_that_a_release_stored(stored, tmp_path):
    with Campaign.open(shutil.copy(stored, tmp_path)) as campaign:
        hall = Hall(tmp_path / "served.warledger", Club(campaign=campaign))
    cy, waived = hall.phone("organiser"), [act.id for act in hall.club.timeline.acts if act.waivers]
    pages = [cy.get(address) for address in ("/desk?look=1", "/log?all=1", *(f"/audit?ref={id}" for id in waived))]
    assert all(page.status == 200 for page in pages)
    assert_plain(pages, hall.club)


@pytest.mark.parametrize(
    "text", ["use --force", "say `draw`", "in b12", "u5.1 dies", "at w2", "score_win", "entry 4.1"]
)
def test_the_walk_knows_jargon_when_it_sees_it(text):
    assert jargon(f"<main><p>{text}</p></main>") and jargon(f"<select><option>{text}</option></select>")
    assert not jargon(f'<a href="{text}">Battle 12, rolled 2d6</a>')


def test_peoples_own_words_are_never_spelt_out(hall):
    hall.club.do(c.Rename("Greta", "b1"), c.Note("Otto", "see b1"))
    hall.club.battle("Rats", Reavers={"out_of_action": ["id:u5"]}, Rats={})
    ann = hall.phone("Ann")
    assert (
        "Note on Otto: see b1" in ann.get("/log").text
        and "b1's injury in battle 1" in ann.get("/audit?ref=b1/u5/injury").text
    )
