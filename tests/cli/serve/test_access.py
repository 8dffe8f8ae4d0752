import logging
import os
import re
import stat
from io import BytesIO

import pytest

from cli.serve.addresses import Site
from cli.serve.links import Link
from ledger import commands as c
from ledger.rulebook import Catalogue, Faction, Item, UnitType
from tests.cli.serve.hall import Phone

# Every route, at an address that concerns the Reavers: who may open it, and a form of it that the organiser could send.
ANYBODY, PLAYERS, OWNER, ORGANISER = "viewer Bob Ann organiser", "Bob Ann organiser", "Ann organiser", "organiser"
ROUTES = {
    "/": ("/", ANYBODY, {"do": "confirm", "battle": "b1", "warband": "w2"}),
    "/standings": ("/standings", ANYBODY, None),
    "/warbands": ("/warbands", ANYBODY, None),
    "/warbands/<warband>": ("/warbands/w2", ANYBODY, {"do": "confirm", "battle": "b1", "warband": "w2"}),
    "/battles": ("/battles", ANYBODY, None),
    "/schedule": ("/schedule", ANYBODY, None),
    "/news": ("/news", ANYBODY, None),
    "/leaders": ("/leaders", ANYBODY, None),
    "/tonight": ("/tonight", ANYBODY, None),
    "/log": ("/log", ANYBODY, None),
    "/pulse": ("/pulse?seen=1", ANYBODY, None),
    "/audit": ("/audit?ref=b1", ANYBODY, {"do": "uphold", "reason": "fine"}),
    "/found": ("/found", PLAYERS, {"do": "found", "name": "Crows", "player": "Ann"}),
    "/report": ("/report?side=w2&side={third}&forfeit=1", OWNER, {"do": "report", "report": 1, "winner": "w2"}),
    "/warbands/<warband>/play": ("/warbands/w2/play", OWNER, {"do": "confirm", "battle": "b1", "warband": "w2"}),
    "/warbands/<warband>/trade": ("/warbands/w2/trade", OWNER, {"do": "rename", "holder": "w2", "name": "Fools"}),
    "/warbands/<warband>/recruit": ("/warbands/{listed}/recruit?pick=type:Crow", OWNER, {"do": "recruit"}),
    "/warbands/<warband>/ransom": ("/warbands/w2/ransom?unit={otto}", OWNER, {"do": "terms", "value": "gold"}),
    "/desk": ("/desk", ORGANISER, {"do": "undo"}),
    "/desk/links": ("/desk/links", ORGANISER, {"do": "revoke", "role": "player", "player": "Ann"}),
    "/desk/ruling": ("/desk/ruling?target=w2", ORGANISER, {"do": "ruling", "add.gold": 5, "reason": "found"}),
    "/desk/correct": ("/desk/correct?ref=b1&how=retract", ORGANISER, {"do": "preview", "reason": "friendly"}),
    "/desk/draw": ("/desk/draw?here=w2&here={third}", ORGANISER, {"do": "publish", "shown": "{shown}"}),
    "/desk/finish": ("/desk/finish", ORGANISER, {"do": "finish", "overrule": "it is late"}),
    "/desk/next-season": ("/desk/next-season?name=Autumn", ORGANISER, None),
    "/desk/rules": ("/desk/rules", ORGANISER, {"do": "save", "set.score_win": 2}),
    "/desk/rules/table": ("/desk/rules/table?name=hero_injury", ORGANISER, {"do": "save", "22.name": "Limp"}),
    "/desk/rules/value": ("/desk/rules/value", ORGANISER, {"do": "save", "label": "Shards"}),
    "/desk/rules/territory": ("/desk/rules/territory", ORGANISER, {"do": "save", "name": "Old Mill"}),
    "/desk/rules/download": ("/desk/rules/download", ORGANISER, None),
    "/desk/prices": ("/desk/prices", ORGANISER, {"do": "save", "type.crow": 5}),
    "/desk/print": ("/desk/print", ORGANISER, None),
    "/desk/export.<format>": ("/desk/export.csv", ORGANISER, None),
}


@pytest.fixture
def busy(hall):
    club = hall.club
    club.found("Moths")
    club.do(c.Stock(Catalogue((UnitType("Crow"),), factions=(Faction("birds", "Birds"),))))
    club.do(c.Found("Flock", "Ann", "birds"))
    club.rule("Otto", status="captive", captor="Rats")
    club.campaign.battle({"winner": "Rats", "sides": {"Reavers": {}, "Rats": {}}}, reported_by="Rats")
    club.do(c.Dispute("b1", "no"))
    return hall


def route(hall, rule):
    address, allowed, form = ROUTES[rule]
    if form and "shown" in form:
        tables = hall.phone("organiser").get(f"{address.format(third=hall.id('Moths'))}&step=tables")
        form = form | {"shown": tables.form("Publish")[1]["shown"]}
    return address.format(third=hall.id("Moths"), otto=hall.id("Otto"), listed=hall.id("Flock")), allowed.split(), form


def test_the_walk_knows_every_route(hall):
    rules = {rule.rule: "POST" in rule.methods for rule in hall.app.url_map.iter_rules()}
    open_to_all = {"/join": False, "/static/<path:filename>": False}
    assert rules == open_to_all | {rule: bool(form) for rule, (_, _, form) in ROUTES.items()}


@pytest.mark.parametrize("rule", ROUTES)
def test_every_route_as_nobody_a_viewer_the_wrong_player_and_a_revoked_player(busy, rule):
    address, allowed, form = route(busy, rule)
    phones = {who: busy.phone(who) for who in ANYBODY.split()}
    for who, phone in phones.items():
        assert phone.get(address).status == (200 if who in allowed else 403), who
    busy.links.revoke("player", "Ann")
    strangers = [Phone(busy.app.test_client(), Link("organiser")), phones["Ann"]]
    for phone in strangers:
        page = phone.get(address)
        assert page.status == 403
        assert not re.search("Reavers|Rats|Test club", page.response.text)
    before = len(busy.entries), busy.links.all()
    for phone in [*strangers, phones["viewer"], phones["Bob"]] if form else ():
        assert phone.send(address, **form).status == 403
    assert (len(busy.entries), busy.links.all()) == before
    assert not form or phones["organiser"].send(address, **form).status == 200


@pytest.mark.parametrize(
    "form",
    [
        {"do": "buy", "holder": "Greta", "item": "Rope", "cost": 1},
        {"do": "buy", "holder": "{Greta}", "item": "Rope", "cost": 1},
        {"do": "sell", "holder": "{Greta}", "item": "Sword"},
        {"do": "give", "holder": "{Greta}", "item": "Sword", "to": "{Skit}"},
        {"do": "give", "holder": "{Skit}", "item": "Curse", "to": "{Greta}"},
        {"do": "dismiss", "holder": "{Greta}"},
        {"do": "rename", "holder": "{Reavers}", "name": "Fools"},
        {"do": "perform", "holder": "{Greta}", "action": "advance"},
        {"do": "buy", "holder": "{Skit}", "item": "Crown", "cost": 9999, "overrule": "I want it"},
    ],
)
def test_a_player_cannot_reach_another_warband_or_overrule_from_their_own_page(hall, form):
    hall.club.buy("Skit", "Curse", 0)
    ids, before = {name: hall.id(name) for name in ("Greta", "Skit", "Reavers")}, len(hall.entries)
    form = {name: str(value).format(**ids) for name, value in form.items()}
    assert hall.phone("Bob").send(f"/warbands/{hall.id('Rats')}/trade", **form).status == 403
    assert len(hall.entries) == before


def test_a_player_cannot_answer_another_players_question_from_their_own_page(hall):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    _, form = hall.phone("Ann").get("/warbands/w2/play").form("Roll for me")
    fields = {name: form[name] for name in ("question", "prompt")}
    assert hall.phone("Bob").send(f"/warbands/{hall.id('Rats')}/play", "answer", value="11", **fields).status == 403
    assert hall.club["Greta"].status == "ready"


@pytest.mark.parametrize(
    "form",
    [
        {"do": "buy", "holder": "w2", "item": "bow", "cost": 1},
        {"do": "buy", "holder": "w2", "item": "Bow", "kind": "gear"},
        {"do": "recruit", "name": "Ulf", "type": "Scout", "cost": 1},
        {"do": "recruit", "name": "Ulf", "type": "Scout", "role": "hero"},
        {"do": "recruit", "name": "Ulf", "type": "Scout", "set.move": 9},
        {"do": "recruit", "name": "Ulf", "cost": 10, "set.renown": 9},
    ],
)
def test_only_the_organiser_departs_from_the_catalogue(hall, form):
    scout = UnitType("Scout", "henchman", 50, values={"move": 5})
    hall.club.do(c.Stock(Catalogue((scout,), (Item("Bow", "ranged", 30),))))
    assert hall.phone("Ann").send("/warbands/w2/trade", **form).status == 403
    assert hall.phone("organiser").send("/warbands/w2/trade", **form).status == 200


def test_a_player_cannot_found_with_a_purse_of_their_choosing_or_give_themselves_a_bye(hall):
    ann = hall.phone("Ann")
    assert ann.send("/found", "found", name="Rich", **{"set.gold": 9000}).status == 403
    assert ann.send("/report?side=w2&forfeit=1", "report", report=1).status == 403
    assert hall.phone("organiser").get("/report?side=w2&forfeit=1").press("Record").status == 200
    assert hall.club["Reavers"].score == 3


def test_a_player_cannot_import_a_row_that_is_somebody_elses(hall):
    sheet = b"Warband,Name,Player,Cost\nCrows,Ulf,Ann,10\nMoths,Una,Bob,10\n"
    ann = hall.phone("Ann")
    assert "Bob plays Moths" in ann.get("/found").press("Read", file=(BytesIO(sheet), "club.csv")).text
    page = ann.send("/found", "import", file=(BytesIO(sheet), "club.csv"))
    assert page.status == 422 and "Bob plays Moths" in page.text
    assert len(hall.club.state.warbands) == 2


def test_a_player_with_the_organisers_name_cannot_take_back_a_ruling(hall):
    hall.club.rule("Reavers", player="Cy")
    hall.club.rule("Reavers", add={"gold": -100})
    page = hall.phone("Cy").send("/", "take-back", entry=len(hall.entries))
    assert page.status == 409 and hall.club["Reavers"].gold == 395


def test_the_link_sets_the_actor(hall):
    hall.phone("Bob").get("/audit?ref=w2/gold").press("Dispute", reason="too rich", actor="Ann")
    assert hall.entries[-1].actor == "Bob"


@pytest.mark.parametrize(
    ("headers", "changed"),
    [
        ({"Origin": "http://elsewhere.example"}, {}),
        ({"Origin": "null"}, {}),
        ({"Origin": "http://localhost:9"}, {}),
        ({"Sec-Fetch-Site": "same-site"}, {}),
        ({}, {"token": ""}),
        ({}, {"token": "é"}),
    ],
)
def test_a_form_from_another_site_is_refused(hall, headers, changed):
    ann = hall.phone("Ann")
    address, data = ann.get("/found").form("Found it", name="Crows", **changed)
    assert ann.post(address, data, headers=headers).status == 403
    assert len(hall.club.state.warbands) == 2


@pytest.mark.parametrize("host", ["elsewhere.example", "127.0.0.1.elsewhere.example:8040", "localhost@x", "10.9.8.7"])
def test_a_foreign_host_header_is_refused_even_with_a_link(hall, host):
    response = hall.app.test_client().get(f"/join?link={hall.links.ensure('viewer').token}", headers={"Host": host})
    assert response.status_code == 421 and "Set-Cookie" not in response.headers


def test_behind_tls_the_cookie_is_secure_and_links_use_the_public_address(hall):
    hall.start(Site(port=8040, url="https://Club.example:443/"))
    client, base = hall.app.test_client(), "https://club.example"
    cookie = client.get(f"/join?link={hall.links.ensure('organiser').token}", base_url=base).headers["Set-Cookie"]
    assert all(flag in cookie for flag in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert f"{base}/join?link=" in client.get("/desk/links?role=viewer", base_url=base).text


@pytest.mark.parametrize("address", ["/standings", "/nowhere", "/desk"])
def test_every_response_carries_the_policies(hall, address):
    headers = hall.phone("viewer").client.get(address).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")


def test_requests_are_capped(hall):
    ann = hall.phone("Ann")
    assert ann.send("/found", "found", name="x" * 300_000).status == 413
    assert ann.send("/found", "import", file=(BytesIO(bytes(6 * 2**20)), "big.csv")).status == 413


def test_links_survive_a_restart_and_so_does_a_revocation(hall):
    ann, bob = (hall.phone(name).link for name in ("Ann", "Bob"))
    hall.phone("organiser").get("/desk/links").follow("Bob").press("Revoke")
    hall.start()
    assert "revoked" in hall.phone("organiser").get("/desk/links").text
    assert [Phone(hall.app.test_client(), link).get("/").status for link in (ann, bob)] == [200, 403]


def test_replacing_a_link_shuts_out_the_old_one_and_acts_once(hall):
    old, cy = hall.phone("Ann"), hall.phone("organiser")
    form = cy.get("/desk/links").follow("Ann").form("Replace")
    assert cy.post(*form).soup.code.text == cy.post(*form).soup.code.text
    assert (old.get("/").status, hall.phone("Ann").get("/").status) == (403, 200)


def test_the_organiser_stays_in_after_replacing_their_own_link(hall):
    cy, thief = hall.phone("organiser"), hall.phone("organiser")
    assert cy.get("/desk/links").follow("Your own link").press("Replace").status == 200
    assert thief.get("/desk").status == 403


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_the_organiser_can_read_the_links_file(hall):
    assert stat.S_IMODE(hall.links.path.stat().st_mode) == 0o600


def test_no_secret_enters_the_campaign_an_export_a_page_or_a_log_line(hall, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    ann, cy = hall.phone("Ann"), hall.phone("organiser")
    page = ann.get("/found").press("Found it", name="Crows")
    exports = [cy.client.get(f"/desk/export.{kind}").data for kind in ("html", "md", "csv", "jsonl")]
    assert all(b"Crows" in export for export in exports)
    hall.app.testing = False
    monkeypatch.setattr(hall.links, "find", lambda token: 1 / 0)
    assert ann.get(f"/join?link={ann.link.token}").status == 500 and "ZeroDivisionError" in caplog.text
    kept = b"".join([hall.path.read_bytes(), *exports, caplog.text.encode()])
    for link in hall.links.all():
        assert link.token.encode() not in kept + page.response.data and link.form_token.encode() not in kept
