"""What every request shares: the open campaign, the links and the address."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cli.serve.addresses import Site
from cli.serve.links import Link, Links, links_file
from ledger import Campaign, Refusal
from ledger.words.text import clean_name
from projections.course import Course

_T = TypeVar("_T")
MOST_REMEMBERED = 32
MOST_DOWNLOADS = 4  # one being made, and the rest waiting


class Copy:
    """An open campaign that follows the file, and serves one request at a time."""

    def __init__(self, where: str) -> None:
        self.campaign, self.lock = Campaign.open(where), threading.Lock()
        self.course = Course()  # kept from entry to entry, for today's charts
        self._read_at = 0.0
        self._remembered: dict[Hashable, Any] = {}
        self._remembered_at = ""

    @contextmanager
    def held(self, actor: str, *, within: float = 0) -> Iterator[Campaign]:
        """The campaign as the file has it now, or had it at most `within` seconds ago."""
        with self.lock:
            if time.monotonic() - self._read_at >= within:
                self.campaign.refresh()
                self._read_at = time.monotonic()
            self.campaign.actor = actor
            yield self.campaign

    def remember(self, what: Hashable, work: Callable[[], _T]) -> _T:
        """Work something out once for each entry, however many phones ask. Only while the copy is held."""
        if self._remembered_at != self.campaign.head or len(self._remembered) > MOST_REMEMBERED:
            self._remembered_at, self._remembered = self.campaign.head, {}
        if what not in self._remembered:
            self._remembered[what] = work()
        result: _T = self._remembered[what]
        return result


class Upload(NamedTuple):
    token: str
    name: str
    data: bytes


class Downloads:
    """They are made one at a time, since each takes a share of the processor from the pages, and much memory."""

    def __init__(self) -> None:
        self._places, self._lock = threading.Semaphore(MOST_DOWNLOADS), threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Refusal("Other downloads are still being made. Try again when they have arrived.")
        try:
            with self._lock:
                yield
        finally:
            self._places.release()


class ServerState:
    """Pages that go through the whole log use the `reader`, so that they never hold up the `writer`.

    The organiser's use the `desk`, since they can take seconds and would hold up everybody's reading.
    """

    era = ""  # tells the pages of this campaign from those of others that were served at the same address
    no_link = "This page opens with a link from the organiser. If yours has stopped working, ask for a new one."

    def __init__(self, where: str, organiser: str, site: Site) -> None:
        self.where, self.organiser, self.site = where, clean_name(organiser, "Your name"), site
        self.writer, self.reader, self.desk = self.copies = Copy(where), Copy(where), Copy(where)
        self.downloads = Downloads()
        self.writer.campaign.questions()  # loads the game, which the first player would otherwise wait for
        self.links = Links(links_file(self.writer.campaign.timeline.state.id))
        self.cookie = f"warledger-{self.links.path.stem}"  # cookies ignore ports, and a laptop may serve two clubs
        self.warnings: dict[int, Sequence[str]] = {}  # by entry; the log does not keep them, and its page shows them
        self.summaries: dict[int, list[str]] = {}  # likewise, in place of an import's events
        self.uploads: dict[str, Upload] = {}  # each person's last, until it is written

    def admit(self, token: str) -> Link | None:
        return self.links.find(token)

    def before_writing(self) -> None:
        """Called for each form, while the writer is held."""

    def actor_of(self, link: Link) -> str:
        return self.organiser if link.role == "organiser" else link.player

    def close(self) -> None:
        for copy in self.copies:
            copy.campaign.close()
