"""The organiser's pages: who owes what, links, rulings, printing and exports."""

from io import BytesIO
from typing import Any
from urllib.parse import urlencode

import segno
from flask import Response, abort, g, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from cli.serve.forms import number, numbers, text, words
from cli.serve.handlers import HANDLERS
from cli.serve.links import Link
from cli.serve.request import Request, Stale
from cli.serve.routing import page
from ledger import Campaign, Outcome, Refusal
from ledger import commands as c
from ledger.log import Entry
from ledger.rules import condition_rules, kind_of
from ledger.words.text import clean_name
from projections.audit_flags import audit_flags, disputes
from projections.export import FORMATS, write_export
from projections.export.page import roster_sheets
from projections.roster import rosters

_SHEETS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def _undo(req: Request) -> Outcome:
    if req.missed():
        raise Stale
    if text("do") == "redo":
        return req.campaign.redo(key=req.key)
    return req.campaign.undo(force=True, key=req.key)


@page("/desk", "organiser", HANDLERS | {"undo": _undo, "redo": _undo}, long_read=True)
def desk(req: Request) -> str:
    timeline = req.timeline
    active = [warband for warband in req.state.warbands.values() if warband.status == "active" or warband.tasks]
    looked = None
    if "look" in request.args:
        looked = req.copy.remember("flags", lambda: audit_flags(timeline, req.campaign.remarks()))
    owing = [(req.allowed.to_do(warband), req.campaign.questions(warband.id)) for warband in active]
    return req.render("desk.html", owing=owing, disputes=disputes(timeline), flags=looked)


def _named_link(req: Request) -> Link:
    found = [link for link in req.server.links.all() if (link.role, link.player) == (text("role"), text("player"))]
    return found[0] if found else abort(404, "There is no such link.")


def _link_page(link: Link) -> str:
    return f"/desk/links?{urlencode({'role': link.role, 'player': link.player})}"


def _invite(req: Request) -> str:
    return _link_page(req.server.links.ensure("player", clean_name(text("player"), "A player's name")))


def _replace(req: Request) -> str:
    old = _named_link(req)
    link = req.server.links.replace(old.role, old.player, was=text("was"))
    if link.role == "organiser":
        g.link = link  # this browser stays in
    return _link_page(link)


def _revoke(req: Request) -> str:
    if (link := _named_link(req)).role == "organiser":
        raise Refusal("The organiser's link can be replaced, but not revoked.")
    req.server.links.revoke(link.role, link.player)
    return "/desk/links"


@page("/desk/links", "organiser", {"invite": _invite, "replace": _replace, "revoke": _revoke})
def links(req: Request) -> str:
    """One link is shown at a time, since a code on the screen lets in whoever scans it."""
    server = req.server
    for player in {warband.player for warband in req.state.warbands.values() if warband.player}:
        server.links.ensure("player", player)
    known = sorted(server.links.all(), key=lambda link: link.holder[1])
    wanted = (request.args.get("role"), request.args.get("player", ""))
    shown = [link for link in known if (link.role, link.player) == wanted]
    if "cards" in request.args:
        shown = [link for link in known if link.token and link.role != "organiser"]
    if not shown:
        return req.render("links.html", links=known)
    bases = server.site.bases()
    own = f"http://{request.host}"  # if the organiser came in over the network, that address is known to work
    base = own if own in bases and not own.startswith(("http://127.", "http://[::1]")) else bases[0]
    addresses = [server.address_of(link, base) for link in shown]
    codes = [segno.make_qr(address, error="m").svg_data_uri(scale=6, light="#fff") for address in addresses]
    return req.render("link.html", cards=list(zip(shown, addresses, codes, strict=True)))


def _ruling(req: Request) -> Outcome:
    lists = {name: words(name) for kind in ("condition", "item", "tag") for name in (kind, f"remove_{kind}")}
    single = {name: text(name) for name in ("reason", "about", "status", "captor", "role", "leader")}
    target = request.args.get("target", "")
    changes = {"add": numbers("add."), "cost": number("cost", "The cost"), "player": text("player") or None}
    given: dict[str, Any] = {**lists, **single, **changes}
    if all(value in (None, "", (), {}) for name, value in given.items() if name != "reason"):
        raise Refusal("Say what the ruling changes, or what it is about.")
    req.about = [req.state.warband_of(req.holder(target)).id]
    return req.do(c.Ruling(target, **given), if_unchanged=True)


def _transfer(req: Request) -> Outcome:
    return req.do(c.Transfer(request.args.get("target", ""), text("warband"), text("reason")))


def _to_desk(req: Request, entry: Entry) -> str:
    return f"/desk?done={entry.number}"


@page("/desk/ruling", "organiser", {"ruling": _ruling, "transfer": _transfer}, _to_desk)
def ruling(req: Request) -> str:
    holder = req.state.holders.get(request.args.get("target", ""))
    if not holder:
        return req.render("targets.html")
    req.about, of = [req.state.warband_of(holder).id], kind_of(holder)
    conditions = [rule.name for rule in condition_rules(req.state).values() if rule.of == of]
    return req.render("ruling.html", holder=holder, of=of, conditions=conditions)


@page("/desk/print", "organiser", long_read=True)
def sheets(req: Request) -> ResponseReturnValue:
    views = rosters(req.timeline, request.args.get("warband", ""))
    views = [view for view in views if view.status == "active" or "warband" in request.args]
    return Response(roster_sheets(req.timeline, views), headers={"Content-Security-Policy": _SHEETS_POLICY})


@page("/desk/export.<format>", "organiser", long_read=True)
def export(req: Request, format: str) -> ResponseReturnValue:
    out = BytesIO()
    if format == "jsonl":
        if damage := Campaign.export_history(req.server.where, out).damage:
            raise damage
    elif format in FORMATS:
        write_export(format, req.timeline, out, receipt=req.campaign.receipt())
    else:
        abort(404)
    out.seek(0)
    return send_file(out, as_attachment=True, download_name=f"{secure_filename(req.state.name) or 'campaign'}.{format}")
