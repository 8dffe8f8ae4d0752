"""Printing. Users' text is never read as markup, and control characters never reach the terminal."""

import os
import re
import shlex
import sys
import textwrap
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any
from unicodedata import combining, east_asian_width

import click
import msgspec

from ledger.words.text import printable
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


def suggest(command: str) -> None:
    """A command to copy, which is never wrapped."""
    click.echo("  " + styled(printable(command), fg="cyan"))


def styled(text: str, **style: Any) -> str:
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def section(title: str, lines: Iterable[str]) -> None:
    """A heading with its lines, if there are any."""
    if listed := list(lines):
        say()
        say(title, bold=True)
        for line in listed:
            say(line, 2)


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
    """Columns, with numbers to the right. Nothing is cut off: a narrow terminal folds the widest text.

    Table libraries take a sixth as long to import as all the rest of `standings` takes to run.
    """
    lines = [[printable(str(cell)) for cell in row] for row in (headers, *rows)]
    columns = range(len(headers))
    worded = [at for at in columns if any(not isinstance(row[at], int) and row[at] not in ("", "-") for row in rows)]
    widths = [max(_width(line[at]) for line in lines) for at in columns]
    room = terminal_width() - 2 * len(headers[1:])
    while sum(widths) > room and (foldable := [at for at in worded if widths[at] > 1]):
        widths[max(foldable, key=widths.__getitem__)] -= 1
    for line in lines:
        for parts in zip_longest(*map(_folded, line, widths), fillvalue=""):
            gaps = [" " * (width - _width(part)) for part, width in zip(parts, widths, strict=True)]
            cells = (parts[at] + gaps[at] if at in worded else gaps[at] + parts[at] for at in columns)
            click.echo(styled("  ".join(cells).rstrip(), bold=line is lines[0]))
        if line is lines[0]:
            click.echo("─" * (sum(widths) + 2 * len(headers[1:])))


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text if not combining(letter))


def _folded(text: str, width: int) -> list[str]:
    if _width(text) <= width and "\n" not in text:
        return [text]
    return textwrap.wrap(text, max(1, width * len(text) // max(1, _width(text))))


def quoted(word: str) -> str:
    """As it must be typed in the commands that the ledger suggests: in a form that suits every shell, if one does."""
    if re.fullmatch(r"[\w./-][\w@%+=:,./-]*(?<!,)", word):
        return word
    if not re.search(r'[$`"“”„]|\\$' if sys.platform == "win32" else r'[$`"“”„\\!]', word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    if "PROMPT" in os.environ:  # cmd sets it, and PowerShell does not
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"


def in_full(line: object) -> Any:
    """With the keys that the log leaves out when they are at their defaults."""
    if isinstance(line, tuple):
        return list(map(in_full, line))
    if isinstance(line, msgspec.Struct):
        return {name: in_full(getattr(line, name)) for name in line.__struct_fields__ if name != "id"}
    return line
