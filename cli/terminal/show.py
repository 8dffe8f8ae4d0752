"""Printing. Users' text is never read as markup, and control characters never reach the terminal."""

import os
import re
import shlex
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

import click
import msgspec

from ledger.words.text import printable
from projections.audit_flags import Flag
from projections.authors import Signed


def say(text: str = "", indent: int = 0, hang: int = 2, **style: Any) -> None:
    """One paragraph, wrapped in a terminal and left on one line in a pipe."""
    lines = [" " * indent + line for line in printable(text).split("\n")]
    if sys.stdout.isatty():
        width = terminal_width() - 1
        lines = [
            textwrap.fill(line, width, subsequent_indent=" " * (indent + hang), break_on_hyphens=False)
            for line in lines
        ]
    click.echo(styled("\n".join(lines), **style))


def terminal_width() -> int:
    from shutil import get_terminal_size

    return get_terminal_size().columns


def suggest(command: str, indent: int = 2) -> None:
    """A command to copy, which is never wrapped."""
    click.echo(" " * indent + styled(printable(command), fg="cyan"))


def styled(text: str, **style: Any) -> str:
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def section(title: str, lines: Iterable[str]) -> None:
    """A heading with its lines, if there are any."""
    if listed := list(lines):
        say()
        say(title, bold=True)
        for line in listed:
            say(line, 2)


def flagged(flags: Iterable[Flag]) -> Iterator[str]:
    for flag in flags:
        beside = "" if flag.about.endswith(flag.ref) else f" ({flag.ref})"
        yield f"{flag.about}{beside}: {flag.text}"


def as_json(data: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(data)))


def when(at: datetime) -> str:
    local = at.astimezone()
    return f"{local.day} {local:%b %H:%M}"


def byline(signed: Signed, *more: str) -> str:
    """The entry, time and person of what was played, and what a correction has done to it."""
    after = [f"“{signed.reason}”" if signed.reason else "", f"({signed.mark})" if signed.mark else ""]
    return "  ".join(filter(None, [str(signed.played_entry), when(signed.played_at), signed.author, *more, *after]))


def grid(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns of numbers are right-aligned. Nothing is cut off: a narrow terminal folds the cells."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    for index, header in enumerate(headers):
        numeric = all(isinstance(row[index], int) or row[index] in ("", "-") for row in rows)
        drawn.add_column(
            Text(printable(header)), justify="right" if numeric else "left", overflow="fold", no_wrap=numeric
        )
    for row in rows:
        drawn.add_row(*(Text(printable(str(cell))) for cell in row))
    Console().print(drawn)


def quoted(word: str) -> str:
    """As it must be typed in a shell, in the commands that the ledger suggests."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return f'"{word}"' if re.fullmatch(r"[\w '@+=:,./-]+", word) else shlex.quote(word)
