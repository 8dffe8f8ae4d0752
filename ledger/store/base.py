"""The log as rows of an eventsourcing recorder: one stream, one row an entry."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from ledger.errors import Damaged

TOPIC = "warledger.entry"
PAGE = 2000


class Moved(Exception):
    """Somebody else has written the entry with that number."""


class Store(Protocol):
    label: str  # names the campaign in messages, and never holds a password

    def lines(self, after: int = 0) -> Iterator[bytes]: ...

    def append(self, first: int, lines: Sequence[bytes]) -> None: ...

    def close(self) -> None: ...


class RecordedStore:
    label: str
    recorder: AggregateRecorder
    stream: str

    def explained(self) -> AbstractContextManager[None]:
        """Turn the database's failures into refusals."""
        raise NotImplementedError

    def lines(self, after: int = 0) -> Iterator[bytes]:
        while True:
            with self.explained():
                page = self.recorder.select_events(self.stream, gt=after, limit=PAGE)
            for row in page:
                after += 1
                if row.originator_version != after:
                    raise Damaged(after, "it is missing")
                if row.topic != TOPIC or not isinstance(row.state, bytes):
                    raise Damaged(after, "it was changed")
                yield row.state
            if len(page) < PAGE:
                return

    def append(self, first: int, lines: Sequence[bytes]) -> None:
        rows = [StoredEvent(self.stream, number, TOPIC, line) for number, line in enumerate(lines, first)]
        with self.explained():
            try:
                self.recorder.insert_events(rows)
            except IntegrityError:
                raise Moved from None


class MemoryStore:
    """For simulations, and for a campaign that is checked whole before it is stored."""

    label = "a campaign in memory"

    def __init__(self, lines: Sequence[bytes] = ()) -> None:
        self._lines = list(lines)

    def lines(self, after: int = 0) -> Iterator[bytes]:
        return iter(self._lines[after:])

    def append(self, first: int, lines: Sequence[bytes]) -> None:
        if first != len(self._lines) + 1:
            raise Moved
        self._lines += lines

    def close(self) -> None:
        pass
