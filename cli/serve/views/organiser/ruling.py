"""Rulings and transfers, which change the books as of today."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from flask import request
from msgspec.structs import asdict

from cli.serve.forms import text
from cli.serve.request import Request, Stale
from cli.serve.routing import page
from cli.serve.views.organiser.blank_form import BlankForm, fault_at
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.corrections.plan import Plan
from ledger.decide.offers import Blanks
from ledger.errors import at_field
from ledger.log import Entry
from ledger.state import Holder, Unit
from ledger.words.text import needed_reason

_PAGE = "/desk/ruling"


def in_place_of(req: Request, plan: Plan, rulings: Sequence[c.Ruling]) -> str:
    """The address of a ruling about what the plan would correct. Those suggested are filled in, one after another."""
    about, query = {"about": plan.entry.about, "reason": plan.entry.reason}, ""
    for ruling in reversed(rulings):
        fields: dict[str, Any] = asdict(ruling) | about
        fields |= {f"add.{name}": delta for name, delta in ruling.add.items()}
        fields |= {name: req.names.holder(fields[name]).id for name in ("target", "captor") if fields[name]}
        fields |= {"add": None, "then": query}
        query = urlencode({name: value for name, value in fields.items() if value}, doseq=True)
    return f"{_PAGE}?{query or urlencode(about)}"


def _form(req: Request, holder: Holder) -> BlankForm[c.Ruling]:
    """Until it is sent, it holds what its address does."""
    sent = request.form if text("do") == "ruling" else request.args
    command = c.Ruling(holder.id, sent.get("reason", ""), sent.get("about", ""))
    req.about = [req.state.warband_of(holder).id]
    return BlankForm(command, Blanks(req.state, req.campaign.game, command).ruling(command), sent)


def _ruling(req: Request) -> Outcome:
    form = _form(req, req.holder(request.args.get("target", "")))
    command = form.command()
    if not (form.changed or command.about):
        raise Refusal("Say what the ruling changes.")
    if command.captor and command.status != "captive":
        raise fault_at(Refusal("Only a captive is held by anybody. Change the status too."), "captor")
    with at_field("reason"):
        needed_reason(command.reason)
    try:
        return req.do(command, if_unchanged=True)
    except Stale:
        raise
    except Refusal as refusal:
        exact, force = req.names.exact_command, req.force
        raise form.blamed(refusal, lambda less: req.campaign.do(exact(less), force=force, dry_run=True)) from None


def _transfer(req: Request) -> Outcome:
    with at_field("reason"):
        reason = needed_reason(text("reason"))
    with at_field("warband"):
        return req.do(c.Transfer(request.args.get("target", ""), text("warband"), reason))


def _onward(req: Request, entry: Entry) -> str:
    then = request.args.get("then", "")
    return f"{_PAGE}?{then}&done={entry.number}" if then and then.isprintable() else f"/desk?done={entry.number}"


@page(_PAGE, "organiser", {"ruling": _ruling, "transfer": _transfer}, _onward)
def ruling(req: Request) -> str:
    holder = req.state.holders.get(request.args.get("target", ""))
    if not holder:
        return req.render("targets.html")
    destinations = req.campaign.correctable.destinations(holder) if isinstance(holder, Unit) else []
    choices = [(warband.id, warband.name) for warband in destinations]
    return req.render("ruling.html", holder=holder, form=_form(req, holder), destinations=choices)
