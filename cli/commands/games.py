"""The commands that only some games have, made from the games' own declarations."""

from functools import cache
from typing import Any

import click

from cli.terminal.options import Session, command
from ledger import commands as c
from ledger import games
from ledger.games import Action


@cache
def action_commands() -> dict[str, click.Command]:
    """Games that share a name share a command, which takes what any of them does."""
    by_name: dict[str, dict[str, Action]] = {}
    for game, action in games.actions():
        by_name.setdefault(action.name, {}).setdefault(game, action)
    return {name: _command(name, actions) for name, actions in by_name.items()}


def _command(name: str, actions: dict[str, Action]) -> click.Command:
    """Where others may join the holder, they all come last, as in `seek ITEM HERO...`."""
    parameters = {parameter.name: parameter for action in actions.values() for parameter in action.parameters}
    others = next((key for key, parameter in parameters.items() if parameter.kind == "units"), "")

    def run(session: Session, holder: Any, **args: str | None) -> None:
        if others:
            holder, args[others] = holder[0], ",".join(holder[1:]) or None
        session.do(c.Perform(name, holder, {key: value for key, value in args.items() if value is not None}))

    made = command(writes=True)(run)
    made.name = name
    own: list[click.Parameter] = []
    for key, parameter in parameters.items():
        if parameter.option:
            own.append(click.Option([f"--{key}"], metavar=parameter.kind.upper(), help=f"{parameter.label}."))
        elif key != others:
            needed = all(any(it.name == key and it.required for it in each.parameters) for each in actions.values())
            own.append(click.Argument([key], required=needed))
    who = next(iter(actions.values())).on.upper() + "..." * bool(others)
    holder = click.Argument(["holder"], required=True, nargs=-1 if others else 1, metavar=who)
    made.params[:0] = [*own, holder] if others else [holder, *own]
    made.help = "\n\n".join(f"{game.title()}: {action.help}" for game, action in actions.items())
    return made
