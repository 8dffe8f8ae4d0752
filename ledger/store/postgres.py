"""Campaigns in PostgreSQL: one table, and a stream for each campaign."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from threading import Thread
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict, timeout_from_conninfo
from psycopg.rows import DictRow, dict_row

from ledger.errors import Refusal, Remedy, near_miss
from ledger.store.address import Address, malformed
from ledger.store.base import LOCK_SECONDS, Store, WriteConflict, as_row
from ledger.words.text import printable

TABLE = "warledger_entries"
ANSWER_SECONDS = 3
_LONGEST_WAIT = 3600

# An address may override these. The keepalives end a statement whose server has vanished from the network.
_SETTINGS = {
    "application_name": "warledger",
    "client_encoding": "utf8",
    "connect_timeout": 2,
    "keepalives_idle": 1,
    "keepalives_interval": 1,
    "keepalives_count": 3,
}
_CAUSES: dict[type, str] = {
    errors.LockNotAvailable: "is locked by another program. Close that, and try again",
    errors.DiskFull: "could not be written: the server's disk is full. Free some space there and try again",
    errors.ReadOnlySqlTransaction: "could not be written: the database is read-only. Ask its administrator",
}


class _Datastore(PostgresDatastore):
    """Asks whether the server is there before each use, because the pool would wait for it without saying why."""

    def __init__(self, address: Address) -> None:
        self.label = address.label
        self.dropped = False  # in the middle of a statement, which the recorder then runs again
        try:
            given = conninfo_to_dict(address.url)
            seconds = min(timeout_from_conninfo(given), _LONGEST_WAIT) if "connect_timeout" in given else 0
        except (psycopg.Error, ValueError):
            raise malformed() from None
        # Linux gives up connecting after `tcp_user_timeout` too.
        self._settings: dict[str, Any] = _SETTINGS | {"tcp_user_timeout": 1000 * max(seconds, 4)} | given
        self._patience = seconds * len(str(given.get("host")).split(","))  # the timeout is for each host
        login: dict[str, Any] = {key: self._settings.get(key) for key in ("dbname", "host", "port", "user", "password")}
        # One connection is used at a time, but each that froze keeps its place in the pool.
        super().__init__(**login, pool_size=0, max_overflow=sys.maxsize, originator_id_type="text")
        self.pool.kwargs = self._settings | {"row_factory": dict_row}  # the library passes on no other parameter
        self.pool.timeout += self._patience
        self.pool.reconnect_timeout = 0  # its growing pauses would outlast the server's return

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        def configure(connection: psycopg.Connection[Any]) -> None:
            connection.autocommit = True
            connection.execute("SELECT set_config('lock_timeout', %s, false)", [f"{LOCK_SECONDS}s"])

        return configure

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        self._refuse_unreachable()
        with super().get_connection() as connection:
            try:
                yield connection
            except psycopg.Error as error:
                self.dropped |= connection.broken
                if cause := _CAUSES.get(type(error)):  # raised here, because the recorder would try ten times
                    raise Refusal(f"{self.label} {cause}.") from None
                raise

    def _refuse_unreachable(self) -> None:
        """Wait on a thread, as the driver limits neither a name lookup nor a frozen server."""
        answer: Future[None] = Future()

        def ask() -> None:
            try:
                if not self.pool.closed:
                    self.pool.check()
                if not self.pool.get_stats()["pool_available"]:
                    psycopg.connect(**self._settings).close()
                answer.set_result(None)
            except Exception as error:
                answer.set_exception(error)

        Thread(target=ask, daemon=True).start()
        try:
            return answer.result(ANSWER_SECONDS + self._patience)
        except (TimeoutError, errors.ConnectionTimeout):
            cause = "the server does not answer"
        except (psycopg.Error, ValueError) as error:
            cause = _first_line(error).rpartition("failed: ")[2].removeprefix("FATAL: ")
        raise Refusal(
            f"Cannot connect to {self.label}: {cause}.\n"
            "Check that the server is running, and that the address, the user and the password are right."
        )


class ServerStore(Store):
    recorder: PostgresAggregateRecorder

    def __init__(self, address: Address) -> None:
        self.label, self.stream, self.datastore = address.label, address.campaign, _Datastore(address)
        with self.explained():
            self.recorder = PostgresAggregateRecorder(self.datastore, events_table_name=TABLE)

    @classmethod
    def open(cls, address: Address) -> "ServerStore":
        store = cls(address)
        if not store._exists():
            with closing(store):
                guess = near_miss(store.stream, store._campaigns())
                raise Refusal(f"There is no campaign at {store.label}.{guess}", Remedy("init", "ADDRESS"))
        return store

    @classmethod
    def create(cls, address: Address, lines: Iterable[bytes], dry_run: bool) -> None:
        with closing(cls(address)) as store, suppress(WriteConflict):
            if not store._exists():
                if not dry_run:
                    store._create_table()
                    store.append(1, lines)
                return
        raise Refusal(f"{address.label} exists already, and was left as it is. Choose another name after campaign=.")

    def close(self) -> None:
        self.datastore.close()

    def _query(self, statement: str) -> list[Any]:
        with self.explained(), self.datastore.cursor() as cursor:
            cursor.execute(statement)
            return [value for row in cursor for value in row.values()] if cursor.description else []

    def _has_table(self) -> bool:
        return any(self._query(f"SELECT to_regclass('public.{TABLE}')"))

    def _exists(self) -> bool:
        return self._has_table() and bool(self._page(0, 1))

    def _campaigns(self) -> list[str]:
        statement = f"SELECT DISTINCT originator_id FROM public.{TABLE} ORDER BY 1"
        return [printable(name) for name in self._query(statement)] if self._has_table() else []

    def _create_table(self) -> None:
        self._query(f"SELECT pg_advisory_lock(hashtext('{TABLE}'))")  # two first campaigns at once would collide
        with self.explained():
            if not self._has_table():
                self.recorder.create_table()
                self._query(f"ALTER TABLE public.{TABLE} ALTER state SET NOT NULL")
            self.datastore.register_type_adapters()
        self._query("SELECT pg_advisory_unlock_all()")

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        self.datastore.dropped = False
        try:
            try:
                super()._insert(rows)
            except WriteConflict:
                # If only the reply was lost, the entry in the way is this very one, and must not be made again.
                if not (self.datastore.dropped and self._holds(as_row(rows[-1]))):
                    raise
        except Refusal as refusal:
            if not self.datastore.dropped:
                raise
            raise Refusal(
                f"{refusal}\nThe connection broke while entry {rows[-1].originator_version} was being written, so it "
                "may be there.",
                Remedy("repeat"),
            ) from None

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except PersistenceError as error:
            raise Refusal(
                f"{self.label} cannot be used: {_first_line(error)}. Ask the database's administrator."
            ) from None


def _first_line(error: Exception) -> str:
    return printable(" ".join(str(error).partition("\n")[0].split()))
