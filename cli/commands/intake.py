"""Commands that bring in a club's own prices and rosters."""

import os
import sys
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

import click

from cli.terminal.files import source_of
from cli.terminal.options import Session, command, file_name, interactive
from cli.terminal.outcomes import report
from cli.terminal.remedies import warn
from cli.terminal.show import as_json, grid, in_full, quoted, say, suggest
from ledger import Campaign, Refusal
from ledger.intake.documents import read_bytes
from ledger.intake.readers import Columns, read_catalogue, read_rosters
from ledger.rulebook import Catalogue
from ledger.rules import faction_name
from ledger.state import State
from ledger.words.text import assignments, counted
from projections.house import item_in_words, type_in_words


def _sheet_options(function: Callable[..., None]) -> Callable[..., None]:
    help = "What a column holds, such as Pts=cost or Paint=skip. Repeatable."
    function = click.option("--yes", is_flag=True, help="Write it without asking how it was read.")(function)
    return click.option("--column", multiple=True, metavar="HEADING=MEANING", help=help)(function)


def _columns(typed: tuple[str, ...]) -> Columns:
    if bare := [text for text in typed if "=" not in text]:
        raise click.UsageError(f"Write --column HEADING=MEANING, as in Pts=cost, and not {quoted(bare[0])}.")
    return Columns(assignments(typed))


def _asks(session: Session, yes: bool) -> bool:
    return interactive() and sys.stdout.isatty() and not (yes or session.dry_run)


@command("catalogue prices.xlsx", "catalogue wyrdcry/src/data", reads=True, writes=True)
@click.argument("path", type=file_name, required=False)
@_sheet_options
def catalogue(session: Session, path: str | None, column: tuple[str, ...], yes: bool) -> None:
    """Show unit types and prices, or load them from now on.

    PATH is a price list (.csv, .xlsx, .xls or .ods), the data folder of the game's online builder, or a zip of it.
    """
    if path is not None and session.json:
        raise click.UsageError("Load a catalogue, or show it as --json: one at a time.")
    state = session.campaign.timeline.state
    if path is None:
        _show_catalogue(session, state)
    elif not session.done_before():
        read = partial(read_catalogue, path, state, session.campaign.game, columns := _columns(column))
        if path != "-" and _asks(session, yes):
            from cli.guided.sheets import review_prices

            read = partial(review_prices, read, columns)
        change, warnings = read()
        warn(*dict.fromkeys(warnings))
        session.do(change)


def _show_catalogue(session: Session, state: State) -> None:
    kinds, items = list(state.unit_types.values()), list(state.item_types.values())
    if session.json:
        as_json(in_full(Catalogue(tuple(kinds), tuple(items), tuple(state.factions.values()), state.aliases)))
        return
    if not (kinds or items):
        say("The catalogue is empty. Load a price list, or the online builder's data folder:")
        suggest("warledger catalogue PATH")
    if kinds:
        kinds.sort(key=lambda kind: kind.faction)
        for key, group in groupby(kinds, key=lambda kind: kind.faction):
            if key:
                say(faction_name(state, key), bold=True)
            grid(
                ["Type", "Role", "Cost", "Details"],
                [(kind.name, kind.role, *type_in_words(state, kind)) for kind in group],
            )
            say()
    if items:
        grid(
            ["Item", "Kind", "Cost", "Details"],
            [(item.name, item.kind, item.cost, item_in_words(state, item)) for item in items],
        )


@command(
    "import rosters.xlsx",
    "import list.csv --warband Herons --new --column Pts=cost",
    "import pack.json --player Ann",
    "-c copy.warledger import history.jsonl",
    writes=True,
)
@click.argument("file", type=file_name)
@click.option("--player", default="", help="Who plays what the file holds.")
@click.option("--warband", default="", metavar="NAME", help="The name of the one warband that the file holds.")
@click.option("--new", is_flag=True, help="They have no past: found them by the game's rules.")
@_sheet_options
def import_(
    session: Session, file: str, player: str, warband: str, new: bool, column: tuple[str, ...], yes: bool
) -> None:
    """Bring in a builder's export, a roster sheet, or a whole history.

    A sheet is a .csv, .xlsx, .xls or .ods file. In a terminal you see how it was read before it is written.
    A .jsonl history goes into the new campaign that -c names.
    """
    if file.lower().endswith(".jsonl"):
        if player:
            raise click.UsageError("A history names its own players, so it takes no --player.")
        if warband or new or column:
            raise click.UsageError("A history is taken as it is, without --warband, --new or --column.")
        if session.reason:
            warn("A history is stored exactly as it was exported, so the reason does not go on record.")
        _import_history(session, file)
    elif not session.done_before():
        campaign, columns, overruled = session.campaign, _columns(column), bool(session.writing["force"])
        given = (read_bytes(file), source_of(file), campaign.timeline.state, campaign.game, player)
        read = partial(read_rosters, *given, warband=warband, columns=columns, overruled=overruled)
        if _asks(session, yes):
            from cli.guided.sheets import review_rosters

            rosters = review_rosters(read, columns, new)
        else:
            rosters = read(new=new)
        outcome = campaign.do(*rosters.joins, **session.writing)
        warnings = [*dict.fromkeys((*rosters.warnings, *outcome.warnings))]
        report(campaign, outcome._replace(warnings=warnings), summary=rosters.summary)


def _import_history(session: Session, file: str) -> None:
    if not (session.named or os.environ.get("WARLEDGER_CAMPAIGN")):
        raise Refusal(f"A history is a new campaign. Name it: warledger -c NEW.warledger import {quoted(file)}")
    with Campaign.import_history(Path(file), session.where, key=session.key, dry_run=session.dry_run) as campaign:
        timeline = campaign.timeline
        say(f"{timeline.state.name}: {counted(len(timeline.entries), 'entry', 'entries')}, all sound. Its receipt:")
        suggest(campaign.receipt())
    say("A dry run: nothing was written." if session.dry_run else "The history is imported.", dim=True)
