"""The command that copies a campaign."""

import os
from datetime import date
from itertools import count
from pathlib import Path

import click

from cli.options import Session, command
from cli.show import say, suggest
from ledger import Refusal
from ledger.files import writing
from ledger.refs import quoted
from ledger.store import create_store, is_address, stem_of
from ledger.text import counted


@command()
@click.argument("file", required=False)
def backup(session: Session, file: str | None) -> None:
    """Make a complete, checked copy, even while others write.

    It goes to backups/ beside the campaign, unless FILE names a file or a folder.

    \b
    warledger backup
    warledger backup /media/stick/spring.warledger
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
