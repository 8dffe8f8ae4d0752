"""Phones using `warledger serve`, on the loopback."""

import html
import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlencode, urlsplit

from cli.serve.links import Links, links_file
from ledger import Amend, Campaign
from ledger import commands as c
from tests.cli.serve.hall import serving

SEATS, CASUALTIES, POLL_SECONDS = 30, 14, 2.5


def seat_the_tables(path):
    """Fifteen more battles, which leave each phone's warband with injuries to roll. Gives (warband, secret)."""
    with Campaign.open(path, "Bench") as campaign:
        state, seats = campaign.timeline.state, {}
        for number in range(SEATS):
            name = f"Table {number}"
            recruits = [c.Recruit(name, f"{name}-{n}", cost=1) for n in range(CASUALTIES)]
            id = campaign.do(c.Found(name, name), *recruits).entry.acts[0].events[0].subject
            seats[id] = Links(links_file(state.id)).ensure("player", name).token
        ids = list(seats)
        for pair in zip(ids[::2], ids[1::2], strict=True):
            sides = {id: {"out_of_action": [unit.id for unit in state.warbands[id].units]} for id in pair}
            campaign.battle({"winner": "draw", "sides": sides})
    return list(seats.items())


class Phone:
    """`seconds` has the time of each of its requests, together with the page that it was sent on to."""

    def __init__(self, port, secret):
        self.connection, self.headers, self.seconds = HTTPConnection("127.0.0.1", port), {}, []
        self._fetch(f"/join?link={secret}")

    def _fetch(self, address, form=None):
        sent = self.headers | {"Content-Type": "application/x-www-form-urlencoded"} if form else self.headers
        self.connection.request("POST" if form else "GET", address, form and urlencode(form), sent)
        response = self.connection.getresponse()
        body = response.read().decode(errors="replace")
        assert response.status in (200, 303), (response.status, body)
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return self._fetch(response.getheader("Location")) if response.status == 303 else body

    def fetch(self, address, form=None):
        start = time.perf_counter()
        body = self._fetch(address, form)
        self.seconds.append(time.perf_counter() - start)
        return body

    def time(self, address):
        self.fetch(address)
        return self.seconds[-1]


class Player(Phone):
    def __init__(self, port, warband, secret):
        super().__init__(port, secret)
        self.warband, self.address, self.taps = warband, f"/warbands/{warband}/play", []
        self.page = self._fetch(self.address)

    def answer(self):
        asked = next(form for form in self.page.split("<form")[1:] if 'name="question"' in form)
        hidden = re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', asked)
        self.page = self.fetch(self.address, {name: html.unescape(value) for name, value in hidden} | {"value": "4"})
        self.taps.append(self.seconds[-1])
        return self.taps[-1]

    def play(self, pause):
        """It takes `pause` seconds on average to roll, and meanwhile polls, as a page does."""
        rng = Random(self.warband)
        for _ in range(CASUALTIES):
            left = rng.uniform(0, 2 * pause)
            while left > 0:
                time.sleep(min(left, POLL_SECONDS))
                if (left := left - POLL_SECONDS) > 0:
                    self.fetch(f"/pulse?seen={seen_by(self.page)}&about={self.warband}")
            self.answer()


def seen_by(page):
    return re.search(r'data-seen="(\d+)"', page)[1]


def watch(phone, delay, games):
    """Keeps the standings up to date as ledger.js does, until the games are over."""
    time.sleep(delay)
    seen = seen_by(phone.fetch("/standings"))
    while not all(game.done() for game in games):
        time.sleep(POLL_SECONDS)
        pulse = json.loads(phone.fetch(f"/pulse?seen={seen}&about="))
        if pulse.get("concerns"):
            phone.fetch("/standings")
        seen = pulse["entry"]


@contextmanager
def hall(path):
    """Serves the campaign with its tables seated. Gives the port, the organiser's secret and the seats."""
    os.environ["XDG_CONFIG_HOME"] = str(path.parent / "settings")
    seats = seat_the_tables(path)
    with serving(path) as (link, _):
        yield urlsplit(link).port, link.partition("=")[2], seats


def club_night(path, playing, watching, pause=3):
    """The players and the watchers, once every injury is rolled."""
    with hall(path) as (port, _, seats), ThreadPoolExecutor(playing + watching) as pool:
        players = [Player(port, *seat) for seat in seats[:playing]]
        watchers = [Phone(port, secret) for _, secret in seats[playing : playing + watching]]
        games = [pool.submit(player.play, pause) for player in players]
        looks = [pool.submit(watch, each, POLL_SECONDS * n / watching, games) for n, each in enumerate(watchers)]
        for task in games + looks:
            task.result()
    return players, watchers


def first_pages(path, addresses, floor, times=9):
    """For each kind of write and each address, the first request's seconds and those of `floor`, taken in turns."""
    with hall(path) as (port, secret, _), Campaign.open(path, "Bench") as campaign:
        phone = Phone(port, secret)
        founding = next(act for act in campaign.timeline.acts if isinstance(act.input, c.Found))

        def write():
            campaign.do(c.Ruling(founding.events[0].subject, "a prize", add={"gold": 1}))

        def undo():
            write()
            phone.fetch("/standings")
            campaign.undo()

        def correct():
            amendment = Amend(founding.id, options={"player": f"Player at {len(campaign.timeline.entries)}"})
            campaign.apply(campaign.plan(amendment, "misspelt"))

        for kind, change in (("a write", write), ("an undo", undo), ("a correction", correct)):
            for address in addresses:
                pairs = []
                for _ in range(times):
                    phone.fetch(address)
                    change()
                    pairs.append((phone.time(address), floor()))
                yield kind, address, pairs


def during_downloads(path, addresses):
    """For each address, the seconds of the slowest roster and of the slowest answer or poll while it is made."""
    with Campaign.open(path) as campaign:
        oldest = next(iter(campaign.timeline.state.warbands))
    with hall(path) as (port, secret, seats), ThreadPoolExecutor(1) as pool:
        players = (Player(port, *seat) for seat in seats)
        player = next(players)
        for address in addresses:
            download, rosters, others = pool.submit(Phone(port, secret).fetch, address), [], []
            while not (rosters and download.done()):
                player = player if len(player.taps) < CASUALTIES else next(players)
                rosters.append(player.time(f"/warbands/{oldest}"))
                others += [player.answer(), player.time("/pulse?seen=1")]
                time.sleep(0.2)
            download.result()
            yield address, max(rosters), max(others)
