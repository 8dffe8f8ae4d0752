"""The forms that many pages carry: taking back and redoing, confirming a report, and replying to an offer."""

from flask import request

from cli.serve.forms import number, text
from cli.serve.request import Request, Stale
from cli.serve.routing import Handler
from ledger import Outcome
from ledger import commands as c
from ledger.log import Entry


def _take_back(req: Request, warband: str = "") -> Outcome:
    entry = req.rights.latest()
    if not entry or entry.number != number("entry", "The entry"):
        raise Stale("That is not your latest operation")
    return req.campaign.take_back(entry.number, force=req.organiser, key=req.key)


def _put_back(req: Request, warband: str = "") -> Outcome:
    entry = req.rights.may_put_back()
    if not entry or entry.number != number("entry", "The entry"):
        raise Stale("More has happened since that was taken back")
    return req.campaign.put_back(entry.number, force=req.force, key=req.key)


def _confirm(req: Request, warband: str = "") -> Outcome:
    command = c.Confirm(text("battle"), text("warband"))
    req.rights.permit(command)
    if any(entry.about == command.battle for entry in req.missed()):
        raise Stale("That report has been changed")
    return req.do(command)


def _offer_shown(req: Request, command: c.Command) -> Outcome:
    """Carry out a reply to an offer, provided that it is still the one that the page showed."""
    offer = req.state.offers.get(text("unit"))
    if not offer or (offer.by, offer.terms) != (text("by"), text("terms")):
        req.rights.permit(c.Decline(text("unit")))
        raise Stale("That offer no longer stands")
    return req.do(command)


HANDLERS: dict[str, Handler] = {
    "take-back": _take_back,
    "put-back": _put_back,
    "confirm": _confirm,
    "accept": lambda req, **_: _offer_shown(req, c.Ransom(text("unit"), text("terms"))),
    "decline": lambda req, **_: _offer_shown(req, c.Decline(text("unit"))),
}


def to_play(req: Request, entry: Entry) -> str:
    return f"/warbands/{(request.view_args or {})['warband']}/play?done={entry.number}"
