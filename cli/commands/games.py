"""The commands that only some games have, made from the games' own declarations."""

from contextlib import suppress
from functools import cache

import click

from cli.terminal.options import Session, command
from ledger import Refusal
from ledger import commands as c
from ledger.games import Action, installed, load


@cache
def action_commands() -> dict[str, click.Command]:
    """Games that share a name share a command, which takes what any of them does."""
    by_name: dict[str, dict[str, Action]] = {}
    for offered in installed()[0]:
        with suppress(Refusal):
            for action in load(offered.game, offered.edition).actions:
                by_name.setdefault(action.name, {}).setdefault(offered.game, action)
    return {name: _command(name, actions) for name, actions in by_name.items()}


def _command(name: str, actions: dict[str, Action]) -> click.Command:
    def run(session: Session, holder: str, **args: str | None) -> None:
        session.do(c.Perform(name, holder, {key: value for key, value in args.items() if value is not None}))

    made = command(writes=True)(run)
    made.name = name
    parameters = {parameter.name: parameter for action in actions.values() for parameter in action.parameters}
    own: list[click.Parameter] = [click.Argument(["holder"], metavar=next(iter(actions.values())).on.upper())]
    for key, parameter in parameters.items():
        if parameter.option:
            own.append(click.Option([f"--{key}"], metavar=parameter.kind.upper(), help=f"{parameter.label}."))
        else:
            own.append(click.Argument([key], required=parameter.required and len(actions) == 1))
    made.params[:0] = own
    made.help = "\n\n".join(f"{game.title()}: {action.help}" for game, action in actions.items())
    return made
