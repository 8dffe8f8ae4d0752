"""What the catalogue and the rules fix, and only the organiser may change."""

from ledger import commands as c
from ledger.decide.roster import hire
from ledger.errors import Forbidden
from ledger.game import Game
from ledger.rules.names import Names
from ledger.state import State


def keep_what_is_listed(state: State, game: Game, command: c.Command) -> None:
    if _overrules(state, game, command):
        raise Forbidden("Only the organiser can change a listed price or statistic, or an opening balance.")


def _overrules(state: State, game: Game, command: c.Command) -> bool:
    """The organiser's word beats the catalogue. A player only fills in what the catalogue leaves open."""
    names = Names(state)
    match command:
        case c.Found():
            return bool(command.set)
        case c.Buy() if names.listed_item(command.item):
            return command.cost is not None or bool(command.kind or command.tag)
        case c.Recruit():
            listed = names.unit_type(command.type) if command.type else None
            role, kind, price = hire(state, game, listed, command.role)
            fixed = {value.name for value in state.declared.values() if value.opens is not None}
            if kind:
                fixed.update(kind.values, kind.lacks)
            return (
                (price is not None and command.cost is not None)
                or bool(listed and listed.role not in ("", role.name))
                or any(names.value(name, "unit") in fixed for name in command.set)
            )
    return False
