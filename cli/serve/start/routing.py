"""How a start page is served. As on a campaign's pages, a form posts back, and a refusal is shown in place."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from flask import Blueprint, abort, current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from cli.serve.start.state import StartState
from ledger import Refusal

Handler = Callable[[StartState], str]  # gives where to go
View = Callable[[StartState], ResponseReturnValue]

pages = Blueprint("start", __name__)


def start_state() -> StartState:
    found: StartState = current_app.extensions["server"]
    return found


def render(template: str, **context: Any) -> ResponseReturnValue:
    g.seen, g.faults, refusal = 0, {}, g.get("refusal")
    html = render_template(f"start/{template}", start=start_state(), refusal=refusal, **context)
    return html, 422 if refusal else 200


def once(handler: Handler) -> Handler:
    """For a form that makes a file, so that a double click or a reload does not make two."""

    @wraps(handler)
    def perform(start: StartState) -> str:
        sent = ascii(list(request.form.items()))
        if sent not in start.done:
            start.done[sent] = handler(start)
        return start.done[sent]

    return perform


def page(rule: str, handlers: Mapping[str, Handler] | None = None) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        def serve() -> ResponseReturnValue:
            start = start_state()
            if request.method == "POST":
                handler = (handlers or {}).get(request.form.get("do", "")) or abort(400)
                try:
                    with start.lock:
                        return redirect(handler(start), 303)
                except Refusal as refusal:
                    g.refusal = refusal
            return view(start)

        pages.add_url_rule(rule, view.__name__, serve, methods=["GET", "POST"] if handlers else ["GET"])
        return view

    return decorate
