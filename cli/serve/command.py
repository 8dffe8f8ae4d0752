"""The `serve` command. It imports without the web stack, so that the help works everywhere."""

from importlib.util import find_spec

import click

from cli.options import Session, command
from ledger import Refusal

_WEB_STACK = ("flask", "ifaddr", "segno", "waitress")


@command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for phones.")
@click.option("--port", type=click.IntRange(0, 65535), default=8040, show_default=True, help="0 takes any free one.")
@click.option("--url", default="", help="Where players reach it, if through a proxy or by a name.")
def serve(session: Session, host: str, port: int, url: str) -> None:
    """Serve the campaign to the players' phones, with no internet.

    \b
    warledger serve --host 0.0.0.0
    """
    if not all(map(find_spec, _WEB_STACK)):
        raise Refusal(
            "`serve` needs warledger's web pages, which are not installed.\n"
            "Add them, in the folder that warledger was installed from, with: pip install '.[web]'"
        )
    from cli.serve.server import run

    run(session.where, session.actor, host, port, url)
