"""A whole log as a text file: one stored line for each entry, byte for byte, so the hashes carry over."""

import json
from collections.abc import Iterable
from contextlib import closing, suppress
from io import TextIOWrapper
from itertools import islice, tee
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ledger.errors import Caution, Damaged, Refusal, Remedy
from ledger.log.entries import unseal
from ledger.log.verify import check_log
from ledger.store import MemoryStore, Store, create_store, label_of, open_store
from ledger.words.text import counted


class Exported(NamedTuple):
    entries: int  # written
    damage: Damaged | None = None  # the `entry` at which it stopped, and the `cause`

    @property
    def summary(self) -> str:
        entries = counted(self.entries, "entry", "entries")
        if not self.damage:
            return f"It holds the whole log: {entries}."
        return Caution(
            "The campaign is damaged, so this is not its whole history.\n"
            f"Rescued {entries}, and stopped at entry {self.damage.entry}: {self.damage.cause}.\n"
            "Whatever was entered from there on is missing. Restore a later backup, or go on from this rescue.",
            Remedy("import"),
        )


def export_history(where: str | Path, out: BinaryIO) -> Exported:
    """Write the log up to its end, or up to the first entry that cannot be trusted."""
    with closing(open_store(where)) as store:
        lines, damage = _sound(store.lines())
    if damage and not lines:
        raise damage
    for line in lines:
        out.write(line + b"\n")
    return Exported(len(lines), damage)


def import_history(path: Path, where: str | Path, key: str, dry_run: bool) -> Store:
    """Store a history as a new campaign.

    A `key` cannot be recorded without changing the hashes, so a repeat is known by the history being there already.
    """
    lines = _read(path)
    if not (key and _begins_with(where, lines)):
        create_store(where, lines, dry_run=dry_run)
        if dry_run:
            return MemoryStore(lines)
    return open_store(where)


def _sound(lines: Iterable[bytes]) -> tuple[list[bytes], Damaged | None]:
    """The lines before any damage to the chain or the books, and that damage."""
    chained, passed = tee(lines)
    entries, damage = [], None
    try:
        for entry, _ in unseal(chained):
            entries.append(entry)
    except Damaged as broken:
        damage = broken
    try:
        check_log(entries)
    except Damaged as unsound:
        damage = unsound
    return list(islice(passed, damage.entry - 1 if damage else None)), damage


def _read(path: Path) -> list[bytes]:
    name, numbered = label_of(path), []

    def filled(text: Iterable[str]) -> Iterable[bytes]:
        for number, line in enumerate(map(str.strip, text), 1):
            if line:
                numbered.append((number, line.encode()))
                yield numbered[-1][1]

    try:
        with path.open("rb") as raw, TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), "replace") as text:
            lines, damage = _sound(filled(text))
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None
    if damage:
        number, line = numbered[damage.entry - 1]
        raise Refusal(
            f"{name}, line {number}: {_explained(line.decode(), damage)}.\n"
            "Nothing was imported. Export the history again, and pass the file on as it is, as an attachment."
        )
    if not lines:
        raise Refusal(f"{name} is empty.", Remedy("export"))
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
