"""The market: recruits, gear, dismissals, and the game's own commands."""

from typing import get_args

from flask import abort, request

from cli.serve.forms import number, text, words
from cli.serve.handlers import HANDLERS, to_play
from cli.serve.request import Request
from cli.serve.routing import page
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.errors import Remedy, at_field
from ledger.log import Entry
from ledger.rulebook import ItemKind
from ledger.rules import labels, pick_word
from projections.news import raised_by

KINDS: tuple[ItemKind, ...] = get_args(ItemKind)
_FORMS = ("recruit", "buy", "sell", "give", "dismiss", "perform")
_DASHES = ("-", "–", "—", "−")  # a phone's keyboard may put any of these for the first


def _recruit(req: Request, warband: str, count: int) -> c.Recruit:
    values: dict[str, int | None] = {}
    for field in (field for field in request.form if field.startswith("set.") and text(field)):
        name = field.removeprefix("set.")
        values[name] = None if text(field) in _DASHES else number(field, labels(req.state).get(name, "A value"))
    cost = number("cost", "A value")
    command = c.Recruit(warband, text("name"), text("type"), text("role"), cost, words("tag"), values, count=count)
    if word := req.allowed.market(req.warband(warband)).cost_wanted(command):
        raise Refusal(f"Fill in the {word} of {command.name}, which nothing lists.", Remedy("field", "cost"))
    return command


def _command(req: Request, warband: str) -> c.Command:
    holder, item, stated = text("holder"), text("item"), number("count", "The count")
    count = 1 if stated is None else stated
    match text("do"):
        case "recruit":
            return _recruit(req, warband, count)
        case "buy":
            kind = pick_word(text("kind"), KINDS, "kind of item") if text("kind") else None
            return c.Buy(holder, item, number("cost", "The cost"), kind, words("tag"), count)
        case "sell":
            return c.Sell(holder, item, count)
        case "give":
            return c.Give(holder, item, text("to"))
        case "dismiss":
            return c.Dismiss(holder, stated)
    # A choice that ends in a colon is followed by a name that the player has typed.
    picked = {name.removeprefix("arg."): ",".join(words(name)) for name in request.form if name.startswith("arg.")}
    args = {key: word.lstrip(":") + text(f"name.{key}") if word.endswith(":") else word for key, word in picked.items()}
    return c.Perform(text("action"), holder, {key: typed for key, typed in args.items() if typed})


def _trade(req: Request, warband: str) -> Outcome:
    return req.do(_command(req, warband), if_unchanged=True)


def _rename(req: Request, warband: str) -> Outcome:
    with at_field("name"):
        return req.do(c.Rename(text("holder"), text("name")), if_unchanged=True)


def _onward(req: Request, entry: Entry) -> str:
    """A question that a purchase raises is asked at once, and one that led here is gone back to."""
    if "q" in request.args or any(map(req.state.open_task, raised_by(entry))):
        return to_play(req, entry)
    holder = req.state.holders.get(text("holder"))
    stays = f"&holder={holder.id}" if holder and holder.status != "dismissed" and "holder" in request.args else ""
    return f"{request.path}?done={entry.number}{stays}"


@page("/warbands/<warband>/trade", "player", HANDLERS | dict.fromkeys(_FORMS, _trade) | {"rename": _rename}, _onward)
def trade(req: Request, warband: str) -> str:
    side = req.warband(warband)
    context = {"to_do": req.allowed.to_do(side), "market": req.allowed.market(side)}
    if "holder" not in request.args:
        return req.render("trade.html", **context)
    holder = req.holder(request.args["holder"])
    if req.state.warband_of(holder) is not side:
        abort(404, f"{holder.name} is not with {side.name}.")
    return req.render("holder.html", holder=holder, kinds=KINDS, **context)
