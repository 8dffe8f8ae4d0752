"""What the catalogue and the rules fix, and only the organiser may change. A player may repeat it."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.groups import group_named
from ledger.decide.lists import Lists
from ledger.decide.roster import opening_purse
from ledger.errors import Forbidden, Remedy, at_field
from ledger.game import Game
from ledger.rules.names import Names
from ledger.rules.values import money
from ledger.state import State
from ledger.words.text import clean_tag, listing


def keep_what_is_listed(state: State, game: Game, command: c.Command) -> None:
    match command:
        case c.Found():
            _keep_values(state, "warband", command.name, command.set, _opening(state) | opening_purse(state))
        case c.Buy():
            _keep_item(state, game, command)
        case c.Recruit():
            _keep_recruit(state, game, command)


def _fixed(field: str, fact: str) -> Forbidden:
    return Forbidden(f"{fact}. Only the organiser can change that.", Remedy("at", field))


def _opening(state: State) -> dict[str, int]:
    return {value.name: value.opens for value in state.declared.values() if value.opens is not None}


def _keep_item(state: State, game: Game, command: c.Buy) -> None:
    holder = Names(state).holder(command.holder)
    lists = Lists(state, game, state.warband_of(holder))
    if not (item := lists.item_named(command.item)):
        return
    with at_field("tag"):
        added = [tag for part in command.tag for tag in map(clean_tag, part.split(",")) if tag not in item.tags]
    variants = [tag for tag in added if lists.warband.lists and tag in game.variants]
    item = lists.as_bought(holder, replace(item, tags=(*item.tags, *variants)))
    if command.cost not in (None, item.cost):
        raise _fixed("cost", f"The {item.name} is listed at {money(state, item.cost)}")
    if command.kind not in (None, item.kind):
        raise _fixed("kind", f"The {item.name} is listed as {item.kind}")
    if added := [tag for tag in added if tag not in variants]:
        raise _fixed("tag", f"The {item.name} is not listed as {listing(added, 'or')}")


def _keep_recruit(state: State, game: Game, command: c.Recruit) -> None:
    names = Names(state)
    lists = Lists(state, game, names.warband(command.warband))
    if group := group_named(state, lists.warband, command.name):
        if command.cost not in (None, group.cost):
            raise _fixed("cost", f"Each of {group.name} costs {money(state, group.cost)}")
        return
    with at_field("type"):
        listed = lists.type_named(command.type) if command.type else None
    with at_field("role"):
        role, kind, price = lists.hire(command, listed)
    if listed and command.role and listed.role not in ("", role.name):
        raise _fixed("role", f"The type {listed.name} is listed with the role {listed.role}")
    if price is not None and command.cost not in (None, price):
        what = f"type {kind.name}" if kind and kind.role else f"role {role.name}"
        of_type = f", for the type {kind.name}" if kind and not kind.role else ""
        raise _fixed("cost", f"The {what} is listed at {money(state, price)}{of_type}")
    stated = game.stated_values(state, lists.warband, role)
    fixed: dict[str, int | None] = {name: opens for name, opens in _opening(state).items() if name not in stated}
    if kind:
        fixed |= {**kind.values, **dict.fromkeys(kind.lacks)}
    _keep_values(state, "unit", command.name, command.set, fixed)


def _keep_values(
    state: State, of: str, name: str, typed: Mapping[str, int | None], fixed: Mapping[str, int | None]
) -> None:
    for spelt, amount in typed.items():
        value = state.declared[Names(state).value(spelt, of)]
        if (listed := fixed.get(value.name, amount)) != amount:
            has = f"no {value.label}" if listed is None else f"{value.label} {listed}"
            raise _fixed(f"set.{spelt}", f"{name} would start with {has}")
