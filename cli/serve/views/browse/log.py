"""The log, a page at a time."""

from functools import partial
from itertools import groupby

from flask import abort, request

from cli.serve.request import Request
from cli.serve.routing import page
from cli.serve.views.browse.as_of import chosen_time, render_as_of
from ledger import Refusal
from ledger.log import Timeline
from projections.events import LogLine, Wanted, log_page
from projections.kinds import kind_labels

PAGE_OF_LINES = 120


@page("/log", long_read=True)
def log(req: Request) -> str:
    """It stands `still` and offers a reload, so that a line does not move from under a thumb."""
    then, wanted, until = chosen_time(req), _wanted(req), request.args.get("until", 0, int)
    work = partial(log_page, req.voice(then), wanted, PAGE_OF_LINES, until)
    lines, earlier = req.copy.remember((wanted, until, *req.week.items()), work)
    groups = [list(group) for _, group in groupby(lines, lambda line: (line.played_entry, line.mark))]
    return render_as_of(
        req,
        then,
        "log.html",
        groups=groups[::-1],
        earlier=earlier,
        wanted=wanted,
        about=[req.state.name_of(id) if id in req.state.holders else req.narrator.about(id) for id in wanted.ids],
        kinds=kind_labels(req.state),
        story=partial(_story, req.timeline),
        still=True,
    )


def _wanted(req: Request) -> Wanted:
    """Names are read as of today, since an earlier week may not know them yet."""
    warband, unit, battle, kind = (request.args.get(name, "") for name in ("warband", "unit", "battle", "kind"))
    try:
        return Wanted.typed(req.timeline, warband, req.names.exact(unit), battle, kind, "all" in request.args)
    except Refusal:  # its cause would quote the id from a link
        abort(404, "The log cannot be narrowed down to that. It may have been taken back.")


def _story(timeline: Timeline, line: LogLine) -> str:
    """Where the line leads: for a correction or an undo, to the story of what it changed."""
    if line.kind != "correction":
        return line.ref
    entry = timeline.entry(line.entry)
    entry = timeline.entry(entry.undoes or entry.redoes or entry.number)
    return entry.about or str(entry.number)
