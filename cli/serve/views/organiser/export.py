"""Sheets to print, and files to download."""

from io import BytesIO

from flask import Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from cli.serve.request import Request
from cli.serve.routing import page
from ledger import Campaign
from projections.export import FORMATS, write_export
from projections.export.page import roster_sheets
from projections.roster import rosters

_SHEETS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


@page("/desk/print", "organiser", long_read=True)
def sheets(req: Request) -> ResponseReturnValue:
    views = rosters(req.timeline, request.args.get("warband", ""))
    views = [view for view in views if view.status == "active" or "warband" in request.args]
    return Response(roster_sheets(req.timeline, views), headers={"Content-Security-Policy": _SHEETS_POLICY})


@page("/desk/export.<format>", "organiser", long_read=True)
def export(req: Request, format: str) -> ResponseReturnValue:
    out = BytesIO()
    if format == "jsonl":
        if damage := Campaign.export_history(req.server.where, out).damage:
            raise damage
    elif format in FORMATS:
        write_export(format, req.timeline, out, receipt=req.campaign.receipt())
    else:
        abort(404)
    out.seek(0)
    return send_file(out, as_attachment=True, download_name=f"{secure_filename(req.state.name) or 'campaign'}.{format}")
