"""The log as rows of an eventsourcing recorder: one stream, one row an entry."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from ledger.errors import Damaged, Refusal

TOPIC = "warledger.entry"
PAGE = 1000  # rows; a larger page costs more in fresh memory than it saves in queries
LOCK_SECONDS = 20
Row = tuple[int, str, bytes]  # an entry's number, topic and line


def as_row(stored: StoredEvent) -> Row:
    return stored.originator_version, stored.topic, stored.state


class WriteConflict(Exception):
    """Somebody else has written the entry with that number."""


class Store:
    label: str  # names the campaign in messages, and never holds a password
    recorder: AggregateRecorder
    stream: str
    _latest: Row | None = None  # the furthest row that was read or written here

    def explained(self) -> AbstractContextManager[None]:
        """Turn the database's failures into refusals."""
        return nullcontext()

    def close(self) -> None:
        pass

    def lines(self, after: int = 0) -> Iterator[bytes]:
        self._refuse_replaced()
        while True:
            page = self._page(after, PAGE)
            for number, topic, line in page:
                after += 1
                if number != after:
                    raise Damaged(after, "it is missing")
                if topic != TOPIC or not isinstance(line, bytes):
                    raise Damaged(after, "it was changed")
                yield line
            if page:
                self._reached(page[-1])
            if len(page) < PAGE:
                break
        if not after:
            raise Damaged(1, "it is missing")

    def append(self, first: int, lines: Iterable[bytes]) -> None:
        rows = [StoredEvent(self.stream, number, TOPIC, line) for number, line in enumerate(lines, first)]
        self._insert(rows)
        self._reached(as_row(rows[-1]))

    def _page(self, after: int, limit: int) -> list[Row]:
        with self.explained():
            return list(map(as_row, self.recorder.select_events(self.stream, gt=after, limit=limit)))

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        with self.explained():
            try:
                self.recorder.insert_events(rows)
            except IntegrityError:
                raise WriteConflict from None

    def _holds(self, row: Row) -> bool:
        return self._page(row[0] - 1, 1) == [row]

    def _reached(self, row: Row) -> None:
        if not self._latest or row[0] > self._latest[0]:
            self._latest = row

    def _refuse_replaced(self) -> None:
        """A backup restored under a running `serve` must not be given entries that follow ones it lacks."""
        if self._latest and not self._holds(self._latest):
            raise Refusal(
                f"{self.label} was replaced while it was open: its entry {self._latest[0]} is gone "
                "or different. Start warledger again to use it as it is now."
            )


class MemoryStore(Store):
    """For simulations, and for a campaign that is checked whole before it is stored."""

    label = "a campaign in memory"
    stream = "campaign"

    def __init__(self, lines: Sequence[bytes] = ()) -> None:
        from eventsourcing.popo import POPOAggregateRecorder

        self.recorder = POPOAggregateRecorder()
        if lines:
            self.append(1, lines)

    def lines(self, after: int = 0) -> Iterator[bytes]:
        # Each select scans the whole log, and nobody else writes here, so ask only when there is something to find.
        if self._latest and after < self._latest[0]:
            yield from super().lines(after)
