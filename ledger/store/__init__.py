"""Where a log is kept. Only this package imports eventsourcing."""

from collections.abc import Sequence
from pathlib import Path

from ledger.store.base import MemoryStore, Moved, Store
from ledger.store.sqlite import FileStore

__all__ = ["MemoryStore", "Moved", "Store", "create_store", "open_store"]


def open_store(where: str | Path) -> Store:
    return FileStore.open(Path(where))


def create_store(where: str | Path, lines: Sequence[bytes]) -> None:
    """Store a whole log as a new campaign, or nothing."""
    FileStore.create(Path(where), lines)
