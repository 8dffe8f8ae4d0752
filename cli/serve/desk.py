"""The organiser's pages: who owes what, links, rulings, printing and exports."""

from io import BytesIO
from typing import Any
from urllib.parse import urlencode

import segno
from flask import Response, abort, g, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from cli.serve.links import Link
from cli.serve.pages import page
from cli.serve.table import DEEDS, matters
from cli.serve.visit import Stale, Visit, number, numbers, text, words
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.entries import Entry
from ledger.history import export_history
from ledger.names import kind_of
from ledger.tables import condition_rules
from ledger.text import clean_name
from projections.concerns import concerns, disputes
from projections.export import FORMATS, write_export
from projections.export.sheets import roster_sheets
from projections.roster import rosters

_SHEETS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def _undo(visit: Visit) -> Outcome:
    if visit.missed():
        raise Stale
    if text("do") == "redo":
        return visit.campaign.redo(key=visit.key)
    return visit.campaign.undo(force=True, key=visit.key)


@page("/desk", "organiser", DEEDS | {"undo": _undo, "redo": _undo}, archive=True)
def desk(visit: Visit) -> str:
    timeline = visit.timeline
    active = [warband for warband in visit.state.warbands.values() if warband.status == "active" or warband.tasks]
    looked = None
    if "look" in request.args:
        looked = visit.copy.remember("concerns", lambda: concerns(timeline, visit.campaign.remarks()))
    return visit.render(
        "desk.html",
        tables=[(matters(visit, warband), visit.campaign.questions(warband.id)) for warband in active],
        disputes=disputes(timeline),
        concerns=looked,
    )


def _named_link(visit: Visit) -> Link:
    found = [link for link in visit.venue.links.all() if (link.role, link.player) == (text("role"), text("player"))]
    return found[0] if found else abort(404, "There is no such link.")


def _link_page(link: Link) -> str:
    return f"/desk/links?{urlencode({'role': link.role, 'player': link.player})}"


def _invite(visit: Visit) -> str:
    return _link_page(visit.venue.links.ensure("player", clean_name(text("player"), "A player's name")))


def _replace(visit: Visit) -> str:
    old = _named_link(visit)
    link = visit.venue.links.replace(old.role, old.player, was=text("was"))
    if link.role == "organiser":
        g.link = link  # this browser stays in
    return _link_page(link)


def _revoke(visit: Visit) -> str:
    if (link := _named_link(visit)).role == "organiser":
        raise Refusal("The organiser's link can be replaced, but not revoked.")
    visit.venue.links.revoke(link.role, link.player)
    return "/desk/links"


@page("/desk/links", "organiser", {"invite": _invite, "replace": _replace, "revoke": _revoke})
def links(visit: Visit) -> str:
    """One link is shown at a time, since a code on the screen lets in whoever scans it."""
    venue = visit.venue
    for player in {warband.player for warband in visit.state.warbands.values() if warband.player}:
        venue.links.ensure("player", player)
    known = sorted(venue.links.all(), key=lambda link: link.holder[1])
    wanted = (request.args.get("role"), request.args.get("player", ""))
    shown = [link for link in known if (link.role, link.player) == wanted]
    if "cards" in request.args:
        shown = [link for link in known if link.token and link.role != "organiser"]
    if not shown:
        return visit.render("links.html", links=known)
    bases = venue.site.bases()
    own = f"http://{request.host}"  # if the organiser came in over the network, that address is known to work
    base = own if own in bases and not own.startswith(("http://127.", "http://[::1]")) else bases[0]
    addresses = [venue.address_of(link, base) for link in shown]
    codes = [segno.make_qr(address, error="m").svg_data_uri(scale=6, light="#fff") for address in addresses]
    return visit.render("link.html", cards=list(zip(shown, addresses, codes, strict=True)))


def _ruling(visit: Visit) -> Outcome:
    lists = {
        name: words(name) for name in ("condition", "remove_condition", "item", "remove_item", "tag", "remove_tag")
    }
    single = {name: text(name) for name in ("reason", "about", "status", "captor", "role", "leader")}
    target = request.args.get("target", "")
    changes = {"add": numbers("add."), "cost": number("cost", "The cost"), "player": text("player") or None}
    given: dict[str, Any] = {**lists, **single, **changes}
    if all(value in (None, "", (), {}) for name, value in given.items() if name != "reason"):
        raise Refusal("Say what the ruling changes, or what it is about.")
    visit.about = [visit.state.warband_of(visit.holder(target)).id]
    return visit.do(c.Ruling(target, **given), if_unchanged=True)


def _transfer(visit: Visit) -> Outcome:
    return visit.do(c.Transfer(request.args.get("target", ""), text("warband"), text("reason")))


def _to_desk(visit: Visit, entry: Entry) -> str:
    return f"/desk?done={entry.number}"


@page("/desk/ruling", "organiser", {"ruling": _ruling, "transfer": _transfer}, _to_desk)
def ruling(visit: Visit) -> str:
    holder = visit.state.holders.get(request.args.get("target", ""))
    if not holder:
        return visit.render("targets.html")
    visit.about, of = [visit.state.warband_of(holder).id], kind_of(holder)
    return visit.render(
        "ruling.html",
        holder=holder,
        of=of,
        conditions=[rule.name for rule in condition_rules(visit.state).values() if rule.of == of],
    )


@page("/desk/print", "organiser", archive=True)
def sheets(visit: Visit) -> ResponseReturnValue:
    views = rosters(visit.timeline, request.args.get("warband", ""))
    views = [view for view in views if view.status == "active" or "warband" in request.args]
    return Response(roster_sheets(visit.timeline, views), headers={"Content-Security-Policy": _SHEETS_POLICY})


@page("/desk/export.<format>", "organiser", archive=True)
def export(visit: Visit, format: str) -> ResponseReturnValue:
    out = BytesIO()
    if format == "jsonl":
        if damage := export_history(visit.venue.where, out).damage:
            raise damage
    elif format in FORMATS:
        write_export(format, visit.timeline, out, receipt=visit.campaign.receipt())
    else:
        abort(404)
    out.seek(0)
    return send_file(
        out, as_attachment=True, download_name=f"{secure_filename(visit.state.name) or 'campaign'}.{format}"
    )
