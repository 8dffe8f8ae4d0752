"""The market: recruits, gear, dismissals, and the game's own commands."""

from typing import get_args

from flask import abort, request

from cli.serve.forms import number, numbers, text, words
from cli.serve.handlers import HANDLERS, to_play
from cli.serve.request import Request
from cli.serve.routing import page
from ledger import Outcome
from ledger import commands as c
from ledger.log import Entry
from ledger.rulebook import ItemKind
from ledger.rules import pick_word
from projections.news import raised_by

KINDS: tuple[ItemKind, ...] = get_args(ItemKind)
_FORMS = ("recruit", "buy", "sell", "give", "dismiss", "rename", "perform")


def _command(warband: str) -> c.Command:
    holder, item, count = text("holder"), text("item"), number("count", "The count")
    cost, count = number("cost", "The cost"), 1 if count is None else count
    match text("do"):
        case "recruit":
            return c.Recruit(warband, text("name"), text("type"), text("role"), cost, words("tag"), {**numbers("set.")})
        case "buy":
            kind = pick_word(text("kind"), KINDS, "kind of item") if text("kind") else None
            return c.Buy(holder, item, cost, kind, words("tag"), count)
        case "sell":
            return c.Sell(holder, item, count)
        case "give":
            return c.Give(holder, item, text("to"))
        case "dismiss":
            return c.Dismiss(holder)
        case "rename":
            return c.Rename(holder, text("name"))
    # A choice that ends in a colon is followed by a name that the player has typed.
    picked = {name.removeprefix("arg."): text(name) for name in request.form if name.startswith("arg.")}
    args = {key: word.lstrip(":") + text(f"name.{key}") if word.endswith(":") else word for key, word in picked.items()}
    return c.Perform(text("action"), holder, {key: typed for key, typed in args.items() if typed})


def _trade(req: Request, warband: str) -> Outcome:
    return req.do(_command(warband), if_unchanged=True)


def _onward(req: Request, entry: Entry) -> str:
    """A question that a purchase raises is asked at once."""
    if any(map(req.state.open_task, raised_by(entry))):
        return to_play(req, entry)
    holder = req.state.holders.get(text("holder"))
    stays = f"&holder={holder.id}" if holder and holder.status != "dismissed" and "holder" in request.args else ""
    return f"{request.path}?done={entry.number}{stays}"


@page("/warbands/<warband>/trade", "player", HANDLERS | dict.fromkeys(_FORMS, _trade), _onward)
def trade(req: Request, warband: str) -> str:
    side = req.warband(warband)
    context = {"to_do": req.allowed.to_do(side), "market": req.allowed.market(side)}
    if "holder" not in request.args:
        statistics = [value for value in req.state.declared.values() if value.of == "unit" and value.opens is None]
        return req.render("trade.html", statistics=statistics, **context)
    holder = req.holder(request.args["holder"])
    if req.state.warband_of(holder) is not side:
        abort(404, f"{holder.name} is not with {side.name}.")
    return req.render("holder.html", holder=holder, kinds=KINDS, **context)
