"""One campaign in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from ledger.errors import Refusal
from ledger.files import whole_file
from ledger.store.base import RecordedStore

APPLICATION_ID = int.from_bytes(b"WARL")
LOCK_SECONDS = 20


class FileStore(RecordedStore):
    stream = "campaign"

    def __init__(self, path: Path, label: str) -> None:
        self.label = label
        # A plain path would create a missing file, and read `file:x` and `:memory:` as something else.
        uri = f"{path.absolute().as_uri()}?mode=rw"
        self.datastore = SQLiteDatastore(uri, lock_timeout=LOCK_SECONDS, originator_id_type="text")
        # Skips the switch to WAL, under which a copy of the one file can lack the latest entries.
        self.datastore.pool.is_journal_mode_wal = True
        self.recorder: SQLiteApplicationRecorder = SQLiteApplicationRecorder(self.datastore)

    @classmethod
    def open(cls, path: Path) -> "FileStore":
        if not path.is_file():
            raise Refusal(f"There is no campaign at {path}. Start one with: warledger init FILE --game GAME")
        store = cls(path, str(path))
        with store.explained(), store.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA application_id")
            if cursor.fetchone()[0] != APPLICATION_ID:
                raise Refusal(f"{path} is not a warledger campaign.")
        return store

    @classmethod
    def create(cls, path: Path, lines: Sequence[bytes]) -> None:
        with whole_file(path) as scratch, closing(cls(scratch, str(path))) as store:
            with store.explained():
                with store.datastore.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                store.recorder.create_table()
            store.append(1, lines)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError) as error:
            raise Refusal(f"{self.label} cannot be used as a campaign: {error}.") from None

    def close(self) -> None:
        self.datastore.close()
