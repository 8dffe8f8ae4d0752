"""Commands that export and copy a campaign."""

import os
from datetime import date
from itertools import count
from pathlib import Path

import click

from cli.terminal.files import output_file
from cli.terminal.options import Session, command, file_name
from cli.terminal.remedies import warn
from cli.terminal.show import quoted, say, suggest
from ledger import Campaign
from ledger.errors import Refusal
from ledger.store import create_store, is_address, label_of, stem_of, writing
from ledger.words.text import counted, listing
from projections.export import FORMATS, write_export

_KINDS = (*FORMATS, "jsonl")


@command(
    "export season.html",
    "export season.xlsx",
    "export recap.md --round 3",
    "export - --format csv",
)
@click.argument("file", type=file_name)
@click.option("--format", type=click.Choice(_KINDS, case_sensitive=False), help="In place of a suffix, as for -.")
@click.option("--battle", default="", help="A recap of this battle alone.")
@click.option("--round", type=int, help="A recap of this round alone.")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def export(session: Session, file: str, format: str | None, battle: str, round: int | None, overwrite: bool) -> None:
    """Write the campaign as a page, recap, spreadsheet or history.

    The end of FILE picks which: .html is a page to keep, .md a recap, .xlsx a workbook of standings, rosters, battles,
    events and dice, .csv one row an event, and .jsonl the whole log, which imports again.
    """
    if is_address(file):
        raise Refusal("An export goes to a file. To move a campaign, export history.jsonl and import it there.")
    kind = _kind(file, format)
    if (battle or round is not None) and kind != "md":
        raise click.UsageError("--battle and --round choose what a recap covers, so they go with .md only.")
    if battle and round is not None:
        raise click.UsageError("Give --battle or --round, not both.")
    summary, damaged = "", False
    with output_file(session, file, kind, overwrite) as out:
        if kind == "jsonl":  # never opened as a campaign, which refuses a damaged one
            exported = Campaign.export_history(session.where, out)
            summary, damaged = exported.summary, bool(exported.damage)
        else:
            campaign = session.campaign
            write_export(kind, campaign.timeline, out, receipt=campaign.receipt(), battle=battle, round=round)
    if file != "-":
        say(f"Wrote {label_of(file)}. {'It is only a rescue.' if damaged else summary}".strip())
    if damaged:
        warn(summary)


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


@command("backup", "backup /media/stick/spring.warledger")
@click.argument("file", type=file_name, required=False)
def backup(session: Session, file: str | None) -> None:
    """Make a complete, checked copy, even while others write.

    It goes to backups/ beside the campaign, unless FILE names a file or a folder.
    """
    if file and is_address(file):
        raise Refusal("A backup is a file. To put a campaign on a server, export history.jsonl and import it there.")
    campaign, where = session.campaign, session.where
    campaign.verify()
    entries = len(campaign.timeline.entries)
    home = Path() if is_address(where) else Path(where).parent
    path = Path(file) if file else home / "backups"
    with writing(path):
        if not file or file.endswith(("/", os.sep)) or path.is_dir():
            path = _free_name(path, f"{stem_of(where)}-{date.today()}-entry-{entries}")
    create_store(path, campaign.lines())
    say(f"Copied {counted(entries, 'entry', 'entries')} to {path}. It is a campaign like any other:")
    suggest(f"warledger -c {quoted(str(path))} standings")
    if path.suffix == ".warledger" and path.parent.samefile(Path()) and not is_address(where):
        say("Move it to another folder. While it is in this one, commands need -c to tell the campaigns apart.")


def _free_name(folder: Path, stem: str) -> Path:
    folder.mkdir(exist_ok=True)
    names = (folder / f"{stem}{f'-copy-{n}' if n > 1 else ''}.warledger" for n in count(1))
    return next(name for name in names if not name.exists())
