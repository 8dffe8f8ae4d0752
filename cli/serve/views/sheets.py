"""A sheet that was sent, and waits while its sender looks at how it was read.

The address of that page holds all that they have said of it, so that nothing is written other than as it was shown.
"""

import secrets
from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from flask import request

from cli.serve.request import Request
from cli.serve.state import Upload
from ledger import Refusal
from ledger.intake.readers import Columns

_SAID = ("warband", "player", "new", "overrule")
_COLUMN = "column."


def keep(req: Request, name: str, data: bytes) -> str:
    """The address at which it is shown."""
    upload = req.server.uploads[req.actor] = Upload(secrets.token_hex(8), name, data)
    return _address(upload.token, request.form)


def waiting(req: Request) -> Upload | None:
    upload = req.server.uploads.get(req.actor)
    return upload if upload and upload.token == request.args.get("file") else None


def kept(req: Request) -> Upload:
    if not (upload := waiting(req)):
        raise Refusal("That file is no longer kept here. Choose it again.")
    return upload


def show(req: Request, go: str, read: Callable[[Request, Upload, Columns], dict[str, object]]) -> str:
    """`read` gives the `summary` and `warnings`, and `go` names the form that writes it."""
    upload, headings = kept(req), columns()
    try:
        shown = read(req, upload, headings)
    except Refusal as problem:
        shown = {"problem": problem}
    return req.render("sheet.html", name=upload.name, columns=headings, go=go, **shown)


def changed() -> str:
    """Where the form says other things than the page was read with: the address that shows what those give."""
    address = _address(request.args.get("file", ""), request.form)
    return address if address != _address(request.args.get("file", ""), request.args) else ""


def again(req: Request) -> str:
    return _address(kept(req).token, request.form)


def columns() -> Columns:
    return Columns({name.removeprefix(_COLUMN): meaning for name, meaning in _said(request.args) if name not in _SAID})


def _said(fields: Mapping[str, str]) -> list[tuple[str, str]]:
    said = ((name, text.strip()) for name, text in fields.items() if name in _SAID or name.startswith(_COLUMN))
    return sorted((name, text) for name, text in said if text)


def _address(token: str, fields: Mapping[str, str]) -> str:
    return f"{request.path}?{urlencode([('file', token), *_said(fields)])}"
