"""Sheets to print, and files to download."""

from io import BytesIO

from flask import Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from cli.serve.request import Request
from cli.serve.routing import page, pages, require, server
from ledger import Campaign
from ledger.log import Timeline
from projections.export import FORMATS, write_export
from projections.export.page import roster_sheets
from projections.roster import rosters

_SHEETS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


@page("/desk/print", "organiser", long_read=True)
def sheets(req: Request) -> ResponseReturnValue:
    views = rosters(req.timeline, request.args.get("warband", ""))
    views = [view for view in views if view.status == "active" or "warband" in request.args]
    return Response(roster_sheets(req.timeline, views), headers={"Content-Security-Policy": _SHEETS_POLICY})


@pages.get("/desk/export.<format>")
def export(format: str) -> ResponseReturnValue:
    """It is made from a timeline of its own, so that no copy of the campaign is held meanwhile."""
    require("organiser")
    if format not in (*FORMATS, "jsonl"):
        abort(404)
    out = BytesIO()
    with server().downloads.turn():
        with server().desk.held("") as campaign:
            timeline, receipt = Timeline(campaign.timeline.entries), campaign.receipt()
        if format != "jsonl":
            write_export(format, timeline, out, receipt=receipt, round=request.args.get("round", type=int))
        elif damage := Campaign.export_history(server().where, out).damage:
            raise damage
        name = secure_filename(timeline.state.name) or "campaign"
    out.seek(0)
    return send_file(out, as_attachment=True, download_name=f"{name}.{format}")
