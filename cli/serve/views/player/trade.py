"""The market: recruits, gear, dismissals, and the game's own commands."""

from collections.abc import Callable
from typing import Any, get_args

from flask import abort, request

from cli.serve.forms import number, numbers, text, words
from cli.serve.handlers import HANDLERS, to_play
from cli.serve.request import Request
from cli.serve.routing import Handler, page
from ledger import commands as c
from ledger.log import Entry
from ledger.rulebook import ItemKind
from ledger.rules import pick_word
from projections.news import raised_by

KINDS = get_args(ItemKind)


def _recruit(warband: str) -> c.Command:
    cost = number("cost", "The cost")
    return c.Recruit(warband, text("name"), text("type"), text("role"), cost, words("tag"), {**numbers("set.")})


def _buy(warband: str) -> c.Command:
    kind: Any = pick_word(text("kind"), KINDS, "kind of item") if text("kind") else None
    return c.Buy(text("holder"), text("item"), number("cost", "The cost"), kind, words("tag"), _count())


def _count() -> int:
    count = number("count", "The count")
    return 1 if count is None else count


def _perform(warband: str) -> c.Command:
    """A choice that ends in a colon is followed by a name that the player has typed."""
    picked = {name.removeprefix("arg."): text(name) for name in request.form if name.startswith("arg.")}
    args = {key: word.lstrip(":") + text(f"name.{key}") if word.endswith(":") else word for key, word in picked.items()}
    return c.Perform(text("action"), text("holder"), {key: typed for key, typed in args.items() if typed})


def _handler(command: Callable[[str], c.Command]) -> Handler:
    return lambda req, warband: req.do(command(warband), if_unchanged=True)


_COMMANDS: dict[str, Callable[[str], c.Command]] = {
    "recruit": _recruit,
    "buy": _buy,
    "sell": lambda _: c.Sell(text("holder"), text("item"), _count()),
    "give": lambda _: c.Give(text("holder"), text("item"), text("to")),
    "dismiss": lambda _: c.Dismiss(text("holder")),
    "rename": lambda _: c.Rename(text("holder"), text("name")),
    "perform": _perform,
}


def _onward(req: Request, entry: Entry) -> str:
    """A question that a purchase raises is asked at once."""
    if any(map(req.state.open_task, raised_by(entry))):
        return to_play(req, entry)
    holder = req.state.holders.get(text("holder"))
    stays = f"&holder={holder.id}" if holder and holder.status != "dismissed" and "holder" in request.args else ""
    return f"{request.path}?done={entry.number}{stays}"


@page(
    "/warbands/<warband>/trade",
    "player",
    HANDLERS | {name: _handler(command) for name, command in _COMMANDS.items()},
    _onward,
)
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
