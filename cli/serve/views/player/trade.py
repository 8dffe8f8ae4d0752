"""The market: recruits, gear, dismissals, and the game's own commands."""

from collections.abc import Callable
from typing import Any, get_args

from flask import abort, request

from cli.serve.request import Request, number, numbers, text, words
from cli.serve.routing import Handler, page
from cli.serve.views.player.play import HANDLERS, to_do, to_play
from ledger import commands as c
from ledger.effects import loose_gear
from ledger.events import TaskOpened
from ledger.game import Action
from ledger.log.entries import Entry
from ledger.rulebook import ItemKind, UnitType
from ledger.rules.names import kind_of, pick_word
from ledger.state import Holder, State, Warband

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


def _deed(command: Callable[[str], c.Command]) -> Handler:
    return lambda req, warband: req.do(command(warband), if_unchanged=True)


_ORDERS: dict[str, Callable[[str], c.Command]] = {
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
    opened = (event.task.id for act in entry.acts for event in act.events if isinstance(event, TaskOpened))
    if any(map(req.state.open_task, opened)):
        return to_play(req, entry)
    holder = req.state.holders.get(text("holder"))
    stays = f"&holder={holder.id}" if holder and holder.status != "dismissed" and "holder" in request.args else ""
    return f"{request.path}?done={entry.number}{stays}"


def _types(state: State, warband: Warband) -> list[UnitType]:
    """As the guided market lists them."""
    return [k for k in state.unit_types.values() if warband.faction in ("", k.faction, *k.hired_by) or not k.faction]


def _actions(req: Request, holder: Holder) -> list[tuple[Action, dict[str, list[str]]]]:
    """The game's own commands for this holder, with likely values for each parameter."""
    state, found = req.state, []
    for action in req.game.actions:
        if action.on in ("holder", kind_of(holder)):
            own = [unit.id for unit in state.warband_of(holder).units]
            likely = {
                p.name: list(p.suggest(state, holder)) if p.suggest else own * (p.kind == "unit")
                for p in action.parameters
            }
            found.append((action, likely))
    return found


@page(
    "/warbands/<warband>/trade",
    "player",
    HANDLERS | {name: _deed(command) for name, command in _ORDERS.items()},
    _onward,
)
def trade(req: Request, warband: str) -> str:
    state, waiting = req.state, to_do(req, req.warband(warband))
    if "holder" not in request.args:
        statistics = [value for value in state.declared.values() if value.of == "unit" and value.opens is None]
        return req.render("trade.html", to_do=waiting, types=_types(state, waiting.warband), statistics=statistics)
    holder = req.holder(request.args["holder"])
    if state.warband_of(holder) is not waiting.warband:
        abort(404, f"{holder.name} is not with {waiting.warband.name}.")
    goods = [value for value in state.declared.values() if value.sold and holder[value] > 0]
    gear = {item.name: item for item in loose_gear(holder)}
    return req.render(
        "holder.html",
        to_do=waiting,
        holder=holder,
        gear=gear.values(),
        goods=goods,
        kinds=KINDS,
        actions=_actions(req, holder),
    )
