"""The log, a page at a time."""

from typing import Any

from flask import request

from cli.serve.request import Request
from cli.serve.routing import page
from projections import events
from projections.narrator import KINDS

PAGE_OF_LINES = 120


def _latest(rows: list[Any], size: int) -> dict[str, Any]:
    """One page of the rows, from the end or from the request's `until`."""
    end = min(max(request.args.get("until", len(rows), int), 0), len(rows))
    return {"rows": rows[max(end - size, 0) : end], "earlier": max(end - size, 0)}


@page("/log", long_read=True)
def log(req: Request) -> str:
    """It stands `still` and offers a reload, since telling a long log anew for every entry would slow the tables."""
    wanted = {name: request.args.get(name, "") for name in ("warband", "unit", "battle", "kind")}
    wanted["unit"], everything = req.names.exact(wanted["unit"]), "all" in request.args

    def work() -> list[events.LogLine]:
        return events.log(req.timeline, everything=everything, **wanted)

    shown = _latest(req.copy.remember(("log", everything, *wanted.values()), work), PAGE_OF_LINES)
    groups: list[list[events.LogLine]] = []
    for line in shown["rows"]:
        if groups and (groups[-1][0].played_entry, groups[-1][0].mark) == (line.played_entry, line.mark):
            groups[-1].append(line)
        else:
            groups.append([line])
    kinds = {kind: kind.capitalize() for kind in KINDS} | {v.name: v.label for v in req.state.declared.values()}
    return req.render("log.html", groups=groups[::-1], earlier=shown["earlier"], kinds=kinds, still=True)
