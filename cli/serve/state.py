"""What every request shares: the open campaign, the links and the address."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from cli.serve.addresses import Site
from cli.serve.links import Link, Links, links_file
from ledger import Campaign
from ledger.words.text import clean_name

_T = TypeVar("_T")
MOST_REMEMBERED = 32


class Copy:
    """An open campaign that follows the file, and serves one request at a time."""

    def __init__(self, where: str) -> None:
        self.campaign, self._lock = Campaign.open(where), threading.Lock()
        self._read_at = 0.0
        self._remembered: dict[Hashable, Any] = {}
        self._remembered_at = ""

    @contextmanager
    def held(self, actor: str, *, within: float = 0) -> Iterator[Campaign]:
        """The campaign as the file has it now, or had it at most `within` seconds ago."""
        with self._lock:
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


class ServerState:
    """Pages that go through the whole log use the `reader`, so that they never hold up the `writer`."""

    def __init__(self, where: str, organiser: str, site: Site) -> None:
        self.where, self.organiser, self.site = where, clean_name(organiser, "Your name"), site
        self.writer, self.reader = Copy(where), Copy(where)
        self.writer.campaign.questions()  # loads the game, which the first player would otherwise wait for
        self.links = Links(links_file(self.writer.campaign.timeline.state.id))
        self.cookie = f"warledger-{self.links.path.stem}"  # cookies ignore ports, and a laptop may serve two clubs
        self.warnings: dict[int, Sequence[str]] = {}  # by entry; the log does not keep them, and its page shows them

    def actor_of(self, link: Link) -> str:
        return self.organiser if link.role == "organiser" else link.player

    def address_of(self, link: Link, base: str) -> str:
        """The secret is in the query, which neither Flask nor waitress ever logs."""
        return f"{base}/join?link={link.token}"

    def close(self) -> None:
        self.writer.campaign.close()
        self.reader.campaign.close()
