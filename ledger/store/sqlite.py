"""One campaign in one SQLite file."""

import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteCursor, SQLiteDatastore

from ledger.errors import Damaged, Refusal, Remedy
from ledger.store.base import LOCK_SECONDS, TOPIC, Row, Store, WriteConflict
from ledger.store.files import NO_ROOM, refuse_taken, unwritable, whole_file, writing
from ledger.words.text import aside, printable

MARKER = b"WARL"
LAYOUT = 1
PAGE_BYTES = 4096
# Damage to the header, a name or a text, for which SQLite has no code of its own.
_GARBLED = ("unsupported file format", "no such table", "no such column", "has no column", "Could not decode")


class _Corrupt(Refusal):
    """SQLite cannot make sense of the file."""


class _Datastore(SQLiteDatastore):
    """Connects for each transaction, in place of the library's pool.

    The pool switches to WAL, under which a copy of the one file can lack the latest entries. It also keeps a
    connection, and its lock, after a failed commit.
    """

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        connection = sqlite3.connect(self.pool.db_name, timeout=LOCK_SECONDS, isolation_level=None, uri=True)
        with closing(connection):
            connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
            if commit:  # without it, a power cut can bring the journal back and undo an acknowledged entry
                connection.execute("PRAGMA synchronous = EXTRA")
            yield SQLiteConnection(connection, max_age=None)


class FileStore(Store):
    stream = "campaign"

    def __init__(self, path: Path, name: Path) -> None:
        self.path, self.label = path.absolute(), printable(str(name))
        # A plain path would create a missing file, and read `file:x` and `:memory:` as something else.
        # `as_uri` would make a host of a network path's server, which SQLite refuses.
        uri = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        self.datastore = _Datastore(uri, originator_id_type="text")
        self.recorder: SQLiteApplicationRecorder = SQLiteApplicationRecorder(self.datastore)

    @classmethod
    def open(cls, path: Path) -> "FileStore":
        store = cls(path, path)
        store._refuse_unreadable()
        return store

    @classmethod
    def create(cls, path: Path, lines: Iterable[bytes], dry_run: bool) -> None:
        refuse_taken(path)
        with writing(path), suppress(FileNotFoundError):
            Path(f"{path}-journal").lstat()  # SQLite would play it into the new file
            cause = "the -journal file of an earlier campaign of that name is still there. Choose another name"
            raise unwritable(printable(str(path)), cause)
        if dry_run:
            return
        with whole_file(path) as scratch:
            if os.name == "nt":  # only making a file shows whether a name as long as the journal's is allowed
                (probe := Path(f"{path}{os.urandom(4).hex()}")).touch(exist_ok=False)
                probe.unlink()
            store = cls(scratch, path)
            with store.explained():
                with store.datastore.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA page_size = {PAGE_BYTES}")
                    cursor.execute(f"PRAGMA application_id = {int.from_bytes(MARKER)}")
                    cursor.execute(f"PRAGMA user_version = {LAYOUT}")
                store.recorder.create_table()
            store.append(1, lines)

    def lines(self, after: int = 0) -> Iterator[bytes]:
        try:
            last = 0 if self._latest else self._last_entry()
            for line in super().lines(after):
                yield line
                after += 1
            if after < last:
                raise Damaged(after + 1, "it is missing")
        except _Corrupt:
            yield from self._salvaged(after)

    def _page(self, after: int, limit: int) -> list[Row]:
        """As plain rows: an object for each, as the recorder makes, slows every command by a twentieth."""
        query = (
            "SELECT originator_version, topic, state FROM stored_events "
            "WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version LIMIT ?"
        )
        with self.explained(), self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, [self.stream, after, limit])
            return list(cursor.fetchall())

    def _last_entry(self) -> int:
        """Read without the index, because damage there can hide the latest entries without any error."""
        with self.explained(), self.datastore.transaction(commit=False) as cursor:
            self._check_header(cursor)
            cursor.execute("SELECT CAST(originator_version AS INTEGER) FROM stored_events ORDER BY rowid DESC LIMIT 1")
            row = cursor.fetchone()
            return int(row[0]) if row and row[0] else 0

    def _check_header(self, cursor: SQLiteCursor) -> None:
        def pragma(name: str) -> int:
            cursor.execute(f"PRAGMA {name}")
            return int(cursor.fetchone()[0])

        if pragma("application_id") != int.from_bytes(MARKER):
            raise _Corrupt
        if (layout := pragma("user_version")) > LAYOUT:
            raise Refusal(
                f"{self.label} was written by a newer warledger (file layout {layout}; this one reads {LAYOUT}). "
                "Upgrade warledger to open it."
            )
        if self.path.stat().st_size % pragma("page_size"):  # SQLite would read the rest of a cut page as zeros
            raise _Corrupt

    def _salvaged(self, after: int) -> Iterator[bytes]:
        """What can still be found after that entry. It always ends in a refusal."""
        from ledger.store.pages import Pages

        self._refuse_unreadable()
        with closing(Pages(self.path, PAGE_BYTES)) as pages:  # Windows cannot replace a file that is mapped
            found = pages.rows(self.stream.encode(), TOPIC.encode())
            if pages.marker != MARKER and not found:
                cause = f"{self.label} is not a warledger campaign: {pages.kind}. It was left as it is."
                raise (Refusal(cause, Remedy("import")) if pages.is_history else Refusal(cause)) from None
        while after + 1 in found:
            after += 1
            yield found[after]
        cause = "is cut off, as by a copy or download that did not finish" if pages.cut_off else "is corrupt"
        raise Damaged(after + 1, f"{self.label} {cause}") from None

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        try:
            super()._insert(rows)
        except WriteConflict:
            if not self._page(rows[0].originator_version - 1, 1):  # else the writer would try again for ever
                raise Damaged(rows[0].originator_version, f"{self.label} is corrupt") from None
            raise

    def _refuse_unreadable(self) -> None:
        try:
            found = self.path.stat()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise Refusal(f"There is no campaign at {self.label}.", Remedy("init", "FILE")) from None
        except OSError as error:
            raise Refusal(f"{self.label} cannot be read: {error.strerror}.") from None
        if not stat.S_ISREG(found.st_mode):
            kind = "a folder" if stat.S_ISDIR(found.st_mode) else "not an ordinary file"
            raise Refusal(f"{self.label} is {kind}. Name the campaign's own file, such as spring.warledger.")
        if not found.st_size:
            raise Refusal(f"{self.label} is empty (0 bytes). Copy the campaign again, or restore a backup.")
        if not os.access(self.path, os.R_OK):
            raise Refusal(f"You have no permission to read {self.label}. Ask its owner for that, or for a copy.")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError) as error:
            cause = error if isinstance(error, sqlite3.Error) else error.__cause__
            raise self._refusal(getattr(cause, "sqlite_errorname", ""), str(error)) from None
        except (UnicodeDecodeError, IndexError, MemoryError):  # how garbled names and lengths reach Python
            raise self._refusal("SQLITE_CORRUPT", "") from None

    def _refusal(self, code: str, text: str) -> Refusal:
        match code.split("_")[1:]:
            case ["BUSY" | "LOCKED", *_]:
                return Refusal(
                    f"{self.label} is locked by another program, and still was after {LOCK_SECONDS} seconds. "
                    "Close whatever has it open, such as a database viewer, and try again."
                )
            case ["FULL"] | ["IOERR", "WRITE"]:
                return unwritable(self.label, NO_ROOM)
            case ["READONLY", "ROLLBACK"]:
                return Refusal(
                    f"A write to {self.label} was interrupted, and cannot be cleared up while it is read-only. "
                    "Copy it, together with its -journal file, to a folder of your own."
                )
            case ["READONLY" | "CANTOPEN" | "PERM" | "IOERR", *_]:
                self._refuse_unreadable()
                if not os.access(self.path, os.W_OK):
                    return unwritable(self.label, "the file is read-only. Allow writing to it, or work on a copy")
                if not os.access(self.path.resolve().parent, os.W_OK):
                    return unwritable(self.label, "its folder is read-only. Allow writing there, or work on a copy")
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or any(sign in text for sign in _GARBLED):
            return _Corrupt(f"{self.label} is corrupt. Restore a backup.", Remedy("rescue"))
        return Refusal(
            f"{self.label} cannot be used: {aside(printable(text), code)}. "
            "Close any program that has it open, check the disk, or work on a copy."
        )
