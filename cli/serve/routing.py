"""How a page is served. Its forms post back to it, so that a refusal is shown in place with nothing typed lost."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, g, make_response, redirect, request
from flask.typing import ResponseReturnValue

from cli.serve.links import Role
from cli.serve.request import Request, Stale
from cli.serve.state import ServerState
from ledger import Outcome, Refusal
from ledger.errors import Forbidden
from ledger.log import Entry

View = Callable[..., ResponseReturnValue]
Handler = Callable[..., Outcome | str | None]  # what it wrote, or where to go, or nothing to show the page again
Onward = Callable[[Request, Entry], str]

pages = Blueprint("pages", __name__)
_RANKS: tuple[Role, ...] = ("viewer", "player", "organiser")


def server() -> ServerState:
    found: ServerState = current_app.extensions["server"]
    return found


def here(**changed: object) -> str:
    """This page's address, with some of its query changed."""
    query = [(name, value) for name, value in request.args.items(multi=True) if name not in (*changed, "done")]
    query += [(name, str(value)) for name, value in changed.items() if value]
    return f"{request.path}?{urlencode(query)}" if query else request.path


def require(least: Role) -> None:
    if _RANKS.index(g.link.role) < _RANKS.index(least):
        raise Forbidden("That is for the organiser." if least == "organiser" else "This link is for looking.")


def _same_page(req: Request, entry: Entry) -> str:
    return here(done=entry.number, q=None)


def back_to(path: str) -> Onward:
    return lambda req, entry: f"{path}?done={entry.number}"


def page(
    rule: str,
    least: Role = "viewer",
    handlers: Mapping[str, Handler] | None = None,
    onward: Onward = _same_page,
    *,
    long_read: bool = False,
) -> Callable[[View], View]:
    """Route a view. A form names one of the `handlers` in its field `do`, and `onward` says where its entry leads.

    A page for players whose rule holds a `<warband>` is only for that warband's player and the organiser.
    """

    def admit(req: Request, warband: str = "", **_: str) -> None:
        if warband:
            req.about = [req.warband(warband).id]
            if least == "player" and not req.rights.acts_for(warband):
                raise Forbidden(f"{req.state.name_of(warband)} are somebody else's.")

    def perform(ids: dict[str, str]) -> str | None:
        with server().writer.held(server().actor_of(g.link)):
            req = Request(server(), server().writer, g.link)
            if not (entry := req.timeline.keys.get(req.key)):
                admit(req, **ids)
                handler = (handlers or {}).get(request.form.get("do", "")) or abort(400)
                server().before_writing()
                if not isinstance(outcome := handler(req, **ids), Outcome):
                    return outcome
                entry = outcome.entry
                server().warnings[entry.number] = outcome.warnings
            return onward(req, entry) if entry.command != "undo" else _after_undo(req, entry, **ids)

    def decorate(view: View) -> View:
        def serve(**ids: Any) -> ResponseReturnValue:
            posted, refusal = request.method == "POST", None
            require("player" if posted and least == "viewer" else least)
            try:
                if posted and (address := perform(ids)):
                    return redirect(address, 303)
            except Refusal as refused:
                refusal = refused
            reader = server().desk if least == "organiser" else server().reader
            copy = reader if long_read else server().writer
            with copy.held(server().actor_of(g.link)):
                req = Request(server(), copy, g.link, refusal)
                try:
                    admit(req, **ids)
                    response = make_response(view(req, **ids))
                except Refusal as unshowable:
                    unshowable.args = (req.narrator.sentence(str(unshowable)),)
                    raise
            if req.refusal:
                response.status_code = {Stale: 409, Forbidden: 403}.get(type(req.refusal), 422)
            return response

        pages.add_url_rule(rule, view.__name__, serve, methods=["GET", "POST"] if handlers else ["GET"])
        return view

    return decorate


def _after_undo(req: Request, entry: Entry, warband: str = "") -> str:
    gone = warband and warband not in req.state.warbands
    return f"/?done={entry.number}" if gone else _same_page(req, entry)
