"""Closing the season, and the file that opens the next."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from cli.serve.request import Request
from cli.serve.routing import back_to, page
from ledger import Campaign
from ledger import commands as c
from ledger.store import MemoryStore, create_store
from projections import results


@page(
    "/desk/finish",
    "organiser",
    {"finish": lambda req: req.do(c.Finish(), if_unchanged=True)},
    back_to("/standings"),
    long_read=True,
)
def finish(req: Request) -> str:
    first = [row for row in results.standings(req.timeline) if row.rank == 1]
    return req.render("finish.html", first=first, verdict=results.verdict(req.state))


@page("/desk/next-season", "organiser", long_read=True)
def next_season(req: Request) -> ResponseReturnValue:
    draft, name = Campaign(MemoryStore(), req.actor), request.args.get("name", "")
    draft.start_after(req.campaign, name, {}, warbands="warbands" in request.args)
    with TemporaryDirectory() as folder:
        create_store(file := Path(folder, "next.warledger"), draft.lines())
        made = BytesIO(file.read_bytes())
    return send_file(made, as_attachment=True, download_name=f"{secure_filename(name) or 'next'}.warledger")
