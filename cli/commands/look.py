"""Commands that show the campaign."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins

from cli.terminal.files import output_file
from cli.terminal.options import Session, command, file_name
from cli.terminal.show import as_json, byline, grid, say, terminal_width
from ledger import Refusal
from ledger.log import Timeline
from ledger.rules import labels
from ledger.state import State
from ledger.store import is_address, label_of
from ledger.words.text import aside, folded, joined
from projections import events, results
from projections.roster import UnitView, WarbandView, gear_text, rosters, unit_columns


def _earlier(function: Callable[..., None]) -> Callable[..., None]:
    after = click.option("--after", metavar="BATTLE", help="Today's account of how things stood after that battle.")
    known_at = click.option("--known-at", type=int, metavar="ENTRY", help="What the ledger said at that entry.")
    return after(known_at(function))


def _timeline(session: Session, after: str | None, known_at: int | None) -> Timeline:
    timeline = session.campaign.timeline
    if known_at is not None:
        timeline = timeline.known_at(known_at)
    return timeline.after(folded(after)) if after else timeline


@command("roster Reavers --after b2", "roster --print rosters.html", reads=True)
@click.argument("warband", default="")
@click.option("--all", "everyone", is_flag=True, help="Add the dead and dismissed.")
@_earlier
@click.option("--print", "sheet", type=file_name, metavar="FILE.html", help="Write sheets to print.")
@click.option("--overwrite", is_flag=True, help="Let --print replace a file.")
def roster(session: Session, warband: str, everyone: bool, sheet: str | None, overwrite: bool, **as_of: Any) -> None:
    """Show each warband with its units, gear and injuries."""
    timeline = _timeline(session, **as_of)
    state, views = timeline.state, rosters(timeline, warband, everyone=everyone)
    if sheet:
        return _print_rosters(session, timeline, views, Path(sheet), overwrite)
    progress = {view.id: session.campaign.progress(view.id, timeline) for view in views}
    if session.json:
        traits = {id: {"progress": [line._asdict() for line in lines]} for id, lines in progress.items()}
        return as_json({"warbands": [to_builtins(view) | traits[view.id] for view in views]})
    if not views:
        say(f"There are no {state.rulebook.words.warbands} yet. `warledger found` and `warledger import` add one.")
    for view in views:
        if view is not views[0]:
            say()
        _show_warband(view, state)
        for line in progress[view.id]:
            say(f"Toward {line.name}: {line.text}", 2, dim=not line.met)
    return None


def _print_rosters(session: Session, timeline: Timeline, views: list[WarbandView], path: Path, overwrite: bool) -> None:
    from projections.export.page import roster_sheets

    file = str(path)
    if file != "-" and (is_address(file) or path.suffix.lower() not in (".html", ".htm")):
        raise Refusal("The sheets are a web page, so their file's name ends in .html: --print rosters.html")
    if not views:
        raise Refusal(f"There are no {timeline.state.rulebook.words.warbands} to print yet.")
    with output_file(session, file, "html", overwrite) as out:
        out.write(roster_sheets(timeline, views).encode())
    if file != "-":
        say(f"Wrote {label_of(file)}. Open it in a browser, and print it on A4 or Letter.")


def _show_warband(view: WarbandView, state: State) -> None:
    label = labels(state)
    say(aside(view.name, view.player, view.faction, view.id, "" if view.status == "active" else view.status), bold=True)
    say(", ".join(aside(f"{label[name]} {value}", _debt(state, name, value)) for name, value in view.values.items()))
    columns = unit_columns(label, view.units)
    rows = [[u.name, "leader" if u.name == view.leader and u.role == "hero" else u.role] for u in view.units]
    if rows:
        headers = [label[name] for name in columns]
        if max(len(" ".join(row)) for row in rows) + len("  ".join(headers)) + 4 > terminal_width():
            headers = [header[:3] for header in headers]
        numbers = [[unit.values.get(name, "") for name in columns] for unit in view.units]
        grid(["Name", "Role", *headers], [[*row, *values] for row, values in zip(rows, numbers, strict=True)])
    for unit in view.units:
        if details := _details(unit):
            say(f"{unit.name}: {'; '.join(details)}", 2)
    if view.stash:
        say(f"Stash: {', '.join(map(gear_text, view.stash))}", 2)
    for asset in view.assets:
        say(joined(f"Holds {asset.name}", asset.text, between=": "), 2)
    for line in (*(f"{held.name}: {held.text or held.kind}" for held in view.conditions), *view.notes):
        say(line, 2)


def _debt(state: State, name: str, value: int | str) -> str:
    declared = state.declared.get(name)
    return "in debt" if declared and isinstance(value, int) and declared.is_debt(value) else ""


def _details(unit: UnitView) -> list[str]:
    conditions = [f"{held.name} ({held.text.rstrip('.') or held.kind})" for held in unit.conditions]
    gear = ", ".join(map(gear_text, unit.items))
    notes = [f"“{note}”" for note in unit.notes]
    return list(filter(None, [unit.absence, unit.type, gear, *unit.particulars, *conditions, *notes]))


@command("standings --after b4", reads=True)
@click.option("--round", type=int, help="As they stood when that round was over.")
@_earlier
def standings(session: Session, round: int | None, **as_of: Any) -> None:
    """Show the league table."""
    timeline = _timeline(session, **as_of)
    if round is not None:
        timeline = timeline.after_round(round)
    if session.json:
        return as_json({"standings": results.standings(timeline), "finished": bool(timeline.state.finished)})
    return show_standings(timeline)


def show_standings(timeline: Timeline) -> None:
    state = timeline.state
    label, shown = labels(state), results.columns(state)
    rows = []
    for row in results.standings(timeline):
        name = aside(row.name, "" if row.status == "active" else row.status)
        rows.append([row.rank, name, row.player, f"{row.won}-{row.drawn}-{row.lost}", *(row.values[k] for k in shown)])
    grid(["", state.rulebook.words.warband.capitalize(), "Player", "W-D-L", *(label[key] for key in shown)], rows)
    say(results.ordering(state), dim=True)
    if verdict := results.verdict(state):
        say(verdict, bold=True)


@command("battles --warband Reavers", reads=True)
@click.option("--round", type=int)
@click.option("--warband", default="")
def battles(session: Session, round: int | None, warband: str) -> None:
    """List who has played whom, and which post-games are unfinished."""
    views = results.battles(session.campaign.timeline, round, warband)
    if session.json:
        return as_json({"battles": views})
    for view in views:
        say(aside(f"{view.id:<4} {view.result}", "" if view.round is None else f"round {view.round}", view.date))
        if view.waiting_for:
            say(f"Unfinished: {', '.join(view.waiting_for)}", 5, fg="yellow")
        if view.unconfirmed_by:
            say(f"Not confirmed by {', '.join(view.unconfirmed_by)}", 5, fg="yellow")
        for note in view.notes:
            say(f"“{note}”", 5)
    return None if views else say("There are none.")


@command("log --unit Greta --kind roll", reads=True)
@click.option("--warband", default="")
@click.option("--unit", default="")
@click.option("--battle", default="")
@click.option("--kind", default="", help="Such as roll, injury, capture, purchase, or a value's name.")
@click.option("--all", "everything", is_flag=True, help="Add what was undone or replaced, marked.")
def log(session: Session, warband: str, unit: str, battle: str, kind: str, everything: bool) -> None:
    """List what happened, event by event."""
    timeline = session.campaign.timeline
    lines = events.log(timeline, warband=warband, unit=unit, battle=battle, kind=kind, everything=everything)
    if session.json:
        return as_json({"events": lines})
    heading = None
    for line in lines:
        if heading != (heading := byline(line, line.battle)):
            say(heading, dim=True)
        say(f"{line.text} [{line.status}]" if line.status else line.text, 4)
    return None if lines else say("Nothing matches.")
