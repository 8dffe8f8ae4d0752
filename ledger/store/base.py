"""The log as rows of an eventsourcing recorder: one stream, one row an entry."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent
from eventsourcing.popo import POPOAggregateRecorder

from ledger.errors import Damaged, Refusal

TOPIC = "warledger.entry"
PAGE = 2000
LOCK_SECONDS = 20


class WriteConflict(Exception):
    """Somebody else has written the entry with that number."""


class Store:
    label: str  # names the campaign in messages, and never holds a password
    recorder: AggregateRecorder
    stream: str
    _latest: StoredEvent | None = None  # the furthest row that was read or written here

    def explained(self) -> AbstractContextManager[None]:
        """Turn the database's failures into refusals."""
        return nullcontext()

    def close(self) -> None:
        pass

    def lines(self, after: int = 0) -> Iterator[bytes]:
        self._refuse_replaced()
        while True:
            page = self._select(after, PAGE)
            for row in page:
                after += 1
                if row.originator_version != after:
                    raise Damaged(after, "it is missing")
                if row.topic != TOPIC or not isinstance(row.state, bytes):
                    raise Damaged(after, "it was changed")
                yield row.state
            if page:
                self._reached(page[-1])
            if len(page) < PAGE:
                break
        if not after:
            raise Damaged(1, "it is missing")

    def append(self, first: int, lines: Iterable[bytes]) -> None:
        rows = [StoredEvent(self.stream, number, TOPIC, line) for number, line in enumerate(lines, first)]
        self._insert(rows)
        self._reached(rows[-1])

    def _select(self, after: int, limit: int) -> Sequence[StoredEvent]:
        with self.explained():
            return self.recorder.select_events(self.stream, gt=after, limit=limit)

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        with self.explained():
            try:
                self.recorder.insert_events(rows)
            except IntegrityError:
                raise WriteConflict from None

    def _holds(self, row: StoredEvent) -> bool:
        return list(self._select(row.originator_version - 1, 1)) == [row]

    def _reached(self, row: StoredEvent) -> None:
        if not self._latest or row.originator_version > self._latest.originator_version:
            self._latest = row

    def _refuse_replaced(self) -> None:
        """A backup restored under a running `serve` must not be given entries that follow ones it lacks."""
        if self._latest and not self._holds(self._latest):
            raise Refusal(
                f"{self.label} was replaced while it was open: its entry {self._latest.originator_version} is gone "
                "or different. Start warledger again to use it as it is now."
            )


class MemoryStore(Store):
    """For simulations, and for a campaign that is checked whole before it is stored."""

    label = "a campaign in memory"
    stream = "campaign"

    def __init__(self, lines: Sequence[bytes] = ()) -> None:
        self.recorder = POPOAggregateRecorder()
        if lines:
            self.append(1, lines)

    def lines(self, after: int = 0) -> Iterator[bytes]:
        # Each select scans the whole log, and nobody else writes here, so ask only when there is something to find.
        if self._latest and after < self._latest.originator_version:
            yield from super().lines(after)
