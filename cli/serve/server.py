"""Listening for phones, under waitress."""

import gc
import logging
import socket
import sys
from contextlib import closing

import segno
from waitress.server import create_server

from cli.serve.addresses import Site
from cli.serve.app import LARGEST_UPLOAD, create_app
from cli.serve.state import ServerState
from cli.terminal.show import say, suggest
from ledger import Refusal

THREADS = 40  # one for each phone, so that those waiting for a slow page never hold up an answer
CONNECTIONS = 400  # a browser keeps several open


def run(where: str, organiser: str, host: str, port: int, url: str) -> None:
    site = Site(host, port, url)
    with closing(ServerState(where, organiser, site)) as state, _listen(site) as listener:
        site.port = listener.getsockname()[1]
        server = create_server(
            create_app(state),
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=30,
            max_request_header_size=32_000,
            max_request_body_size=LARGEST_UPLOAD,
            ident="warledger",
        )
        logging.getLogger("waitress").setLevel(logging.ERROR)
        gc.freeze()  # the log stays for good, and a collection that walked it would stall every table
        sys.setswitchinterval(0.001)  # an answer gets its turn sooner while a long page is being made
        _announce(state)
        server.run()
    say("Stopped. Everything that was entered is in the campaign.")


def _listen(site: Site) -> socket.socket:
    family = socket.AF_INET6 if site.ip.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(site.ip), site.port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0].lower()
        raise Refusal(f"Cannot listen on {site.ip}, port {site.port}: {cause}. Try another --port or --host.") from None


def _announce(server: ServerState) -> None:
    first, *others = server.site.bases()
    link = server.address_of(server.links.ensure("organiser"), first)
    say("The organiser's link, which is for you alone:", bold=True)
    suggest(link)
    if server.site.ip.is_loopback and not server.site.url:
        say("Only this computer can open it. For phones, start again with --host 0.0.0.0")
    elif sys.stdout.isatty():
        segno.make_qr(link).terminal(compact=True, border=2)
    if others:
        say(f"This computer is also at {', '.join(others)}.", dim=True)
    say("The players' links and QR codes are on its Links page. Ctrl-C stops serving.")
