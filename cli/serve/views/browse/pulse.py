"""What keeps an open page up to date."""

from flask import jsonify, request
from flask.typing import ResponseReturnValue

from cli.serve.routing import pages, server
from ledger.log import since
from projections.news import gist
from projections.spoken import Spoken

POLL_SECONDS = 0.5  # how stale a poll's view of the file may be


@pages.get("/pulse")
def pulse() -> ResponseReturnValue:
    """What an open page asks every few seconds: has anything been entered, and does it concern me?"""
    seen = request.args.get("seen", 0, int)
    with server().writer.held("", within=POLL_SECONDS) as campaign:
        timeline = campaign.timeline
        if seen >= len(timeline.entries):
            return jsonify(entry=seen)
        concerning = since(timeline, seen, request.args.get("about", "").split())
        latest = (concerning or timeline.entries)[-1]
        said = f"{latest.actor}: {gist(Spoken(timeline, game=campaign.game), latest, most=1)}"
        return jsonify(entry=len(timeline.entries), news=said, concerns=bool(concerning))
