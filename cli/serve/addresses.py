"""Where the pages can be reached. Nothing here looks up a name or sends a packet."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from ledger.errors import Refusal
from ledger.words.text import printable

_URL = r"https?://(\[[0-9a-f:]+\]|[a-z0-9.-]+)(:[0-9]{1,5})?"


class Site:
    def __init__(self, host: str = "127.0.0.1", port: int = 0, url: str = "") -> None:
        try:
            self.ip = ip_address("127.0.0.1" if host == "localhost" else host)
        except ValueError:
            raise Refusal(
                f"--host takes an address in numbers, and “{printable(host)}” is not one. "
                "0.0.0.0 listens on all of this computer's; a name goes in --url."
            ) from None
        self.port, self.url = port, url.lower().rstrip("/")
        if url and not re.fullmatch(_URL, self.url):
            raise Refusal("--url is the start of an address with no path, such as https://club.example.org")
        self.url = self.url.removesuffix(":443" if self.secure else ":80")  # as a browser writes its origin

    @property
    def secure(self) -> bool:
        return self.url.startswith("https:")

    def bases(self) -> list[str]:
        """What links may start with, the likeliest to reach from a phone first."""
        if self.url:
            return [self.url]
        return [f"http://{_written(ip)}:{self.port}" for ip in self._addresses()]

    def answers_to(self, host: str) -> bool:
        """A foreign name may be one that its owner has pointed here, to read the pages from a site of theirs."""
        name = re.sub(r":[0-9]+$", "", host.lower())
        if name in ("localhost", _written(self.ip)) or (self.url and name.strip("[]") == urlsplit(self.url).hostname):
            return True
        return name in map(_written, self._addresses())

    def _addresses(self) -> list[IPv4Address | IPv6Address]:
        if not self.ip.is_unspecified:
            return [self.ip]
        held = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        found = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in held)
        usable = [ip for ip in found if ip.version == self.ip.version] or [self.ip]
        return sorted(usable, key=lambda ip: (ip.is_loopback, ip.is_link_local, not str(ip).startswith("192.168.")))


def _written(ip: IPv4Address | IPv6Address) -> str:
    return f"[{ip}]" if ip.version == 6 else str(ip)
