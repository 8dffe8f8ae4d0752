"""How a page is served. Its forms post back to it, so that a refusal is shown in place with nothing typed lost."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, g, make_response, redirect, request
from flask.typing import ResponseReturnValue

from cli.serve.access import Forbidden
from cli.serve.links import Role
from cli.serve.venue import Venue
from cli.serve.visit import Stale, Visit
from ledger import Outcome, Refusal
from ledger.entries import Entry

View = Callable[..., ResponseReturnValue]
Deed = Callable[..., Outcome | str | None]  # what it wrote, or where to go, or nothing to show the page again
Onward = Callable[[Visit, Entry], str]

pages = Blueprint("pages", __name__)
_RANKS: tuple[Role, ...] = ("viewer", "player", "organiser")


def venue() -> Venue:
    found: Venue = current_app.extensions["venue"]
    return found


def here(**changed: object) -> str:
    """This page's address, with some of its query changed."""
    query = [(name, value) for name, value in request.args.items(multi=True) if name not in (*changed, "done")]
    query += [(name, str(value)) for name, value in changed.items() if value]
    return f"{request.path}?{urlencode(query)}" if query else request.path


def _same_page(visit: Visit, entry: Entry) -> str:
    return here(done=entry.number, q=None)


def page(
    rule: str,
    least: Role = "viewer",
    deeds: Mapping[str, Deed] | None = None,
    onward: Onward = _same_page,
    *,
    archive: bool = False,
) -> Callable[[View], View]:
    """Route a view. A form names one of the `deeds` in its field `do`, and `onward` says where its entry leads.

    A page for players whose rule holds a `<warband>` is only for that warband's player and the organiser.
    """

    def admit(visit: Visit, warband: str = "", **_: str) -> None:
        if warband:
            visit.about = [visit.warband(warband).id]
            if least == "player" and not visit.acts_for(warband):
                raise Forbidden(f"{visit.state.name_of(warband)} are somebody else's.")

    def perform(ids: dict[str, str]) -> str | None:
        with venue().table.held(venue().actor_of(g.link)):
            visit = Visit(venue(), venue().table, g.link)
            if not (entry := visit.timeline.keys.get(visit.key)):
                admit(visit, **ids)
                deed = (deeds or {}).get(request.form.get("do", "")) or abort(400)
                if not isinstance(outcome := deed(visit, **ids), Outcome):
                    return outcome
                entry = outcome.entry
                venue().warnings[entry.number] = outcome.warnings
            return onward(visit, entry) if entry.command != "undo" else _after_undo(visit, entry, **ids)

    def decorate(view: View) -> View:
        def serve(**ids: Any) -> ResponseReturnValue:
            posted, refusal = request.method == "POST", None
            if _RANKS.index(g.link.role) < max(_RANKS.index(least), posted):
                raise Forbidden("That is for the organiser." if least == "organiser" else "This link is for looking.")
            try:
                if posted and (address := perform(ids)):
                    return redirect(address, 303)
            except Forbidden:
                raise
            except Refusal as refused:
                refusal = refused
            copy = venue().archive if archive else venue().table
            with copy.held(venue().actor_of(g.link)):
                visit = Visit(venue(), copy, g.link, refusal)
                admit(visit, **ids)
                response = make_response(view(visit, **ids))
            if visit.refusal:
                response.status_code = 409 if isinstance(visit.refusal, Stale) else 422
            return response

        pages.add_url_rule(rule, view.__name__, serve, methods=["GET", "POST"] if deeds else ["GET"])
        return view

    return decorate


def _after_undo(visit: Visit, entry: Entry, warband: str = "") -> str:
    gone = warband and warband not in visit.state.warbands
    return f"/?done={entry.number}" if gone else _same_page(visit, entry)
