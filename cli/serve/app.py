"""The application that serves one campaign."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import Flask, g, redirect
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from cli.serve import remedies
from cli.serve.guards import guarded_app
from cli.serve.report_form import ticked
from cli.serve.request import STAMPS
from cli.serve.routing import pages, server
from cli.serve.state import ServerState
from cli.serve.views import house  # noqa: F401
from cli.serve.views.browse import audit, books, log, pulse, season  # noqa: F401 (importing a view routes it)
from cli.serve.views.organiser import correct, desk, draw, export, finish, invite, ruling  # noqa: F401
from cli.serve.views.player import found, play, recruit, report, trade  # noqa: F401
from ledger.errors import Overrulable, Refusal
from ledger.intake.readers import by_labels
from ledger.log import act_of, value_id
from ledger.rules import LATER
from ledger.words.text import signed
from projections.charts import CHART_CSS
from projections.news import called
from projections.roster import gear_text, unit_columns


def create_app(served: ServerState) -> Flask:
    app = guarded_app(served, pages)
    app.add_url_rule("/join", view_func=join)
    jinja = app.jinja_env
    jinja.filters.update(signed=signed, act_of=act_of, by_labels=by_labels, address=recruit.address)
    jinja.tests["ticked"] = ticked
    jinja.tests["overrulable"] = lambda refusal: isinstance(refusal, Overrulable)
    jinja.globals.update(STAMPS=STAMPS, LATER=LATER, CHART_CSS=Markup(CHART_CSS))
    jinja.globals.update(links=remedies.links, value_id=value_id, at=at, called=called)
    jinja.globals.update(gear_text=gear_text, unit_columns=unit_columns)
    for template in jinja.list_templates():
        jinja.get_template(template)
    return app


def at(path: str, **query: object) -> str:
    """The address of a page that can show the past, at the time that this one shows."""
    return f"{path}?{urlencode(query)}" if (query := g.week | query) else path


def join() -> ResponseReturnValue:
    if g.link.role == "player" and not g.link.joined:
        with suppress(Refusal):  # a full disk must not keep a player out
            server().links.mark_joined(g.link)
    return redirect("/", 303)
