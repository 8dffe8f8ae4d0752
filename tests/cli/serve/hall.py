"""A served campaign for the tests, and phones that use its pages as they are written."""

import os
import re
import signal
from contextlib import contextmanager
from functools import cached_property
from subprocess import PIPE, STDOUT, Popen
from sys import executable

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict

from cli.serve.addresses import Site
from cli.serve.app import create_app
from cli.serve.state import ServerState
from ledger import Campaign
from ledger import commands as c
from ledger.demo.season import Season
from ledger.store import create_store
from tests.club import Club, reavers_and_rats

GAMES = ("wyrdcry", "noctvale", "coasts", "blightmeer", "mordheim")
_JARGON = ("--", "`", r"\b[buw][0-9]+\b", r"[Ee]ntry [0-9]+\.[0-9]", "[a-z]_[a-z]", "[a-z]:[A-Za-z]", r"\w=\w", r"\('")
_READ_OUT = ("aria-label", "placeholder", "title", "data-label", "label")


def wyrdcry():
    club = reavers_and_rats()
    club.rule("Reavers", player="Ann")
    club.rule("Rats", player="Bob")
    return club


def noctvale():
    """Wardens (Ann) and Ghouls (Bob), each with 755 Crowns."""
    club = Club("noctvale")
    for warband, player, names in (("Wardens", "Ann", "Mara Tom Wick Lark"), ("Ghouls", "Bob", "Grim Rot Ash Fen")):
        club.do(c.Found(warband, player))
        for name in names.split():
            club.recruit(warband, name, "leader" if names.startswith(name) else "rank")
    return club


def founded(game):
    """Two warbands as the demo founds them, for Player 1 and Player 2."""
    season = Season(game, 1)
    season.found()
    season.found()
    return Club(campaign=season.campaign)


class Hall:
    """`club` writes to the same file as the pages, as the command line would."""

    def __init__(self, path, club, site=None):
        create_store(path, list(club.campaign.lines()))
        self.path, self._club = path, Club(campaign=Campaign.open(path, "Cy"))
        self.start(site)

    def start(self, site=None):
        self.server = ServerState(str(self.path), "Cy", site or Site(port=8040))
        self.links, self.app = self.server.links, create_app(self.server)
        self.app.testing = True

    @property
    def club(self):
        self._club.campaign.refresh()
        return self._club

    @property
    def entries(self):
        return self.club.timeline.entries

    def id(self, name):
        return self.club[name].id

    def phone(self, who):
        link = self.links.ensure(who) if who in ("organiser", "viewer") else self.links.ensure("player", who)
        return Phone(self.app.test_client(), link)


class Page:
    def __init__(self, phone, response):
        self.phone, self.response, self.status = phone, response, response.status_code

    @cached_property
    def soup(self):
        return BeautifulSoup(self.response.text, "html.parser")

    @cached_property
    def text(self):
        return " ".join(self.soup.get_text(" ").split())

    def find(self, selector):
        """The attributes of each match. Far quicker than a soup, for tests that read hundreds of pages."""
        return [node.attributes for node in LexborHTMLParser(self.response.text).css(selector)]

    def form(self, button, **typed):
        """The address and fields that pressing the button would send."""
        [pressed, *_] = [b for b in self.soup.select("form button") if b.get_text().strip().startswith(button)]
        form, data = pressed.find_parent("form"), MultiDict()
        for field in form.select("input[name], select[name]"):
            if field.name == "select":
                data.add(field["name"], (field.select_one("[selected]") or field.option)["value"])
            elif field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
                data.add(field["name"], field.get("value", ""))
        if pressed.get("name"):
            data[pressed["name"]] = pressed["value"]
        for name, value in typed.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        return form["action"], data

    def press(self, button, **typed):
        return self.phone.post(*self.form(button, **typed))

    def follow(self, words):
        return self.phone.get(next(a["href"] for a in self.soup.select("main a") if words in a.get_text()))


class Phone:
    def __init__(self, client, link):
        self.client, self.link, self.sent = client, link, 0
        client.get(f"/join?link={link.token}")

    def get(self, address):
        return Page(self, self.client.get(address, follow_redirects=True))

    def post(self, address, data, **options):
        return Page(self, self.client.post(address, data=data, follow_redirects=True, **options))

    def send(self, address, do, **fields):
        """A form that no page offered."""
        self.sent += 1
        return self.post(address, {"token": self.link.form_token, "page": self.sent, "seen": 10**6, "do": do, **fields})


def shape_of(address):
    """Of a recruit's picks after the first, only the kinds count, since their combinations are endless."""
    first, *picks = re.sub("[0-9]", "", address.partition("%2F")[0]).split("&pick=")
    return "&".join([first, *sorted({pick.partition("%A")[0] for pick in picks})])


def crawl(phone, each):
    """Follow the links, a few of each shape."""
    queue, shapes = ["/"], {}
    for address in queue:
        page = phone.get(address)
        yield page
        for link in (a["href"] for a in page.find("a[href^='/']:not([href^='/desk/export.'])")):
            seen = shapes.setdefault(shape_of(link), set())
            if len(seen) < each and link not in seen:
                seen.add(link)
                queue.append(link)


def jargon(html, *more):
    """Flags, backticks, ids and names from the code that a reader would see, each with the words around it."""
    tree = LexborHTMLParser(html)
    for node in tree.css("style, code.copy"):  # a receipt or a link is for copying
        node.decompose()
    labels = [node.attributes[name] or "" for name in _READ_OUT for node in tree.css(f"[{name}]")]
    text = " ".join(" ".join([tree.root.text(separator=" "), *labels]).split())
    return [
        text[max(found.start() - 40, 0) : found.end() + 20] for found in re.finditer("|".join((*_JARGON, *more)), text)
    ]


@contextmanager
def serving(path):
    """The real command on a free port of the loopback. Gives the organiser's link, and the process."""
    line = [executable, "-m", "cli", "serve", "-c", str(path), "--port", "0", "--as", "Cy"]
    # A test run in the background ignores Ctrl-C, and the server would inherit that.
    heed_ctrl_c = None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with Popen(line, stdout=PIPE, stderr=STDOUT, text=True, preexec_fn=heed_ctrl_c) as server:
        try:
            said = server.stdout.readline() + server.stdout.readline()
            link = re.search(r"http://\S+", said)
            assert link, said
            yield link[0], server
        finally:
            server.terminate()
