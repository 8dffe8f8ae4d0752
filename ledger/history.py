"""A whole log as a text file: one stored line for each entry, byte for byte, so the hashes carry over."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from io import TextIOWrapper
from itertools import islice, tee
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ledger.books import Books
from ledger.campaign import Campaign
from ledger.entries import unseal
from ledger.errors import Damaged, Refusal
from ledger.store import MemoryStore, create_store, label_of, open_store
from ledger.text import counted

# Twenty digits as a field's value. Only a quote that ends a field's name has a letter before it and a colon after.
_ABSURD_NUMBER = re.compile(rb'"(?<=\w")\s*:\s*-?[0-9]{20}')


class Exported(NamedTuple):
    entries: int  # written
    damage: Damaged | None = None  # the `entry` at which it stopped, and the `cause`

    @property
    def summary(self) -> str:
        entries = counted(self.entries, "entry", "entries")
        if not self.damage:
            return f"It holds the whole log: {entries}."
        return (
            f"Rescued {entries}, and stopped at entry {self.damage.entry}: {self.damage.cause}.\n"
            "To go on from there, import this history into a new campaign: warledger -c NEW.warledger import FILE"
        )


def export_history(where: str | Path, out: BinaryIO) -> Exported:
    """Write the log up to its end, or up to the first entry that cannot be trusted."""
    written = 0
    with closing(open_store(where)) as store:
        try:
            for line in _sound(store.lines()):
                out.write(line + b"\n")
                written += 1
        except Damaged as damage:
            if not written:
                raise
            return Exported(written, damage)
    return Exported(written)


def import_history(path: Path, where: str | Path, *, key: str = "", dry_run: bool = False) -> Campaign:
    """Store a history as a new campaign.

    A `key` cannot be recorded without changing the hashes, so a repeat is known by the history being there already.
    """
    lines = _read(path)
    if not (key and _begins_with(where, lines)):
        create_store(where, lines, dry_run=dry_run)
        if dry_run:
            return Campaign(MemoryStore(lines), "someone")
    return Campaign.open(where)


def _sound(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Each line, once its hash and its events have been checked."""
    books, (checked, passed) = Books(), tee(lines)
    for entry, _ in unseal(checked):
        line = next(passed)
        if _ABSURD_NUMBER.search(line):
            raise Damaged(entry.number, "it holds a number far beyond any that the ledger takes")
        books.enter(entry)
        yield line


def _read(path: Path) -> list[bytes]:
    name, number, line = label_of(path), 0, ""

    def filled(text: Iterable[str]) -> Iterator[bytes]:
        nonlocal number, line
        for line in map(str.strip, text):
            number += 1
            if line:
                yield line.encode()

    try:
        with path.open("rb") as raw, TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), "replace") as text:
            lines = list(_sound(filled(text)))
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None
    except Damaged as damage:
        raise Refusal(
            f"{name}, line {number}: {_explained(line, damage)}.\n"
            "Nothing was imported. Export the history again, and pass the file on as it is, as an attachment."
        ) from None
    if not lines:
        raise Refusal(f"{name} is empty. A history is written by: warledger export history.jsonl")
    return lines


def _explained(line: str, damage: Damaged) -> str:
    if not line.startswith('{"hash":"'):
        return "this is not an entry as warledger exports it"
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return f"entry {damage.entry} is cut off, garbled or broken over several lines"
    return f"entry {damage.entry} is refused: {damage.cause}"


def _begins_with(where: str | Path, lines: list[bytes]) -> bool:
    with suppress(Refusal), closing(open_store(where)) as store:
        return list(islice(store.lines(), len(lines))) == lines
    return False
