"""Taking a campaign out: as a page, a recap, a spreadsheet, a history, or sheets to print."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from cli.options import Session, command
from cli.show import say, warn
from ledger.errors import Refusal
from ledger.files import whole_file
from ledger.store import is_address, label_of
from ledger.text import listing
from ledger.timeline import Timeline
from projections.export import FORMATS, write_export
from projections.roster import WarbandView

_KINDS = (*FORMATS, "jsonl")


@command()
@click.argument("file")
@click.option("--format", type=click.Choice(_KINDS, case_sensitive=False), help="In place of a suffix, as for -.")
@click.option("--battle", default="", help="A recap of this battle alone.")
@click.option("--round", type=int, help="A recap of this round alone.")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def export(session: Session, file: str, format: str | None, battle: str, round: int | None, overwrite: bool) -> None:
    """Write the campaign as a page, recap, spreadsheet or history.

    \b
    warledger export season.html     a page to keep
    warledger export season.xlsx     standings, rosters, battles, events, dice
    warledger export events.csv      one row an event
    warledger export history.jsonl   the whole log, which imports again
    warledger export - --format md --round 3
    """
    if is_address(file):
        raise Refusal("An export goes to a file. To move a campaign, export history.jsonl and import it there.")
    kind = _kind(file, format)
    if (battle or round is not None) and kind != "md":
        raise click.UsageError("--battle and --round choose what a recap covers, so they go with .md only.")
    if battle and round is not None:
        raise click.UsageError("Give --battle or --round, not both.")
    summary, damaged = "", False
    with _output(session, file, kind, overwrite) as out:
        if kind == "jsonl":
            from ledger.history import export_history

            exported = export_history(session.where, out)  # never opened as a campaign, which refuses a damaged one
            summary, damaged = exported.summary, bool(exported.damage)
        else:
            campaign = session.campaign
            write_export(kind, campaign.timeline, out, receipt=campaign.receipt(), battle=battle, round=round)
    if file != "-":
        say(f"Wrote {label_of(file)}. {'It is only a rescue.' if damaged else summary}".strip())
    if damaged:
        warn(summary)


def print_rosters(session: Session, timeline: Timeline, views: list[WarbandView], path: Path, overwrite: bool) -> None:
    from projections.export.sheets import roster_sheets

    file = str(path)
    if file != "-" and (is_address(file) or path.suffix.lower() not in (".html", ".htm")):
        raise Refusal("The sheets are a web page, so their file's name ends in .html: --print rosters.html")
    if not views:
        raise Refusal(f"There are no {timeline.state.rulebook.words.warbands} to print yet.")
    with _output(session, file, "html", overwrite) as out:
        out.write(roster_sheets(timeline, views).encode())
    if file != "-":
        say(f"Wrote {label_of(file)}. Open it in a browser, and print it on A4 or Letter.")


def _kind(file: str, format: str | None) -> str:
    suffix = Path(file).suffix.lower().removeprefix(".")
    suffix = "html" if suffix == "htm" else suffix
    if format and suffix in _KINDS and suffix != format:
        raise click.UsageError(f"{label_of(file)} ends in .{suffix}, but --format says {format}. Leave one out.")
    if file == "-" and not format:
        raise click.UsageError(f"Standard output has no suffix, so add --format {listing(_KINDS, 'or')}.")
    if not format and suffix not in _KINDS:
        suffixes = listing((f".{kind}" for kind in _KINDS), "or")
        raise Refusal(f"The end of a file's name picks the format. End “{label_of(file)}” with {suffixes}.")
    return format or suffix


@contextmanager
def _output(session: Session, file: str, kind: str, overwrite: bool) -> Iterator[BinaryIO]:
    if file == "-":
        if kind == "xlsx" and sys.stdout.isatty():
            raise Refusal("A workbook cannot be shown in a terminal. Name a file: warledger export season.xlsx")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(file)
    if _holds_campaign(path, session.where):
        raise Refusal(f"{label_of(file)} holds the campaign itself, and was left as it is. Choose another name.")
    with suppress(OSError):  # a name that cannot even be looked up is explained when it is written
        if path.is_file() and not overwrite:
            raise Refusal(f"{label_of(file)} exists already. Choose another name, or replace it with --overwrite.")
    with whole_file(path, overwrite=overwrite) as scratch, scratch.open("wb") as out:
        yield out


def _holds_campaign(path: Path, where: str) -> bool:
    """Under any name or link. SQLite keeps the latest entries in a file beside the campaign while it is open."""
    for companion in () if is_address(where) else ("", "-wal", "-shm", "-journal"):
        with suppress(OSError, RuntimeError):
            own = Path(f"{Path(where).resolve()}{companion}")
            if path.resolve() == own or path.samefile(own):
                return True
    return False
