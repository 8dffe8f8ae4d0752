"""Rulings and transfers, which change the books as of today."""

from typing import Any

from flask import request

from cli.serve.forms import number, numbers, text, words
from cli.serve.request import Request
from cli.serve.routing import page
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.log import Entry
from ledger.rules import condition_rules, kind_of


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
