"""Thirty phones answering through `warledger serve`, on the loopback."""

import html
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from random import Random
from statistics import quantiles
from urllib.parse import urlencode, urlsplit

from cli.serve.links import Links, links_file
from ledger import Campaign
from ledger import commands as c
from tests.cli.serve.hall import serving

PHONES, CASUALTIES, POLL_SECONDS = 30, 14, 2.5


def seat_the_tables(path):
    """Fifteen more battles, which leave each phone's warband with injuries to roll. Gives (warband, secret)."""
    with Campaign.open(path, "Bench") as campaign:
        state, seats = campaign.timeline.state, {}
        for number in range(PHONES):
            name = f"Table {number}"
            recruits = [c.Recruit(name, f"{name}-{n}", cost=1) for n in range(CASUALTIES)]
            id = campaign.do(c.Found(name, name), *recruits).entry.acts[0].events[0].subject
            seats[id] = Links(links_file(state.id)).ensure("player", name).token
        ids = list(seats)
        for pair in zip(ids[::2], ids[1::2], strict=True):
            sides = {id: {"out_of_action": [unit.id for unit in state.warbands[id].units]} for id in pair}
            campaign.battle({"winner": "draw", "sides": sides})
    return list(seats.items())


def play(port, warband, secret, pause):
    """The seconds from each tap until its next page has arrived. Between taps the phone polls, as a page does."""
    connection, headers, rng = HTTPConnection("127.0.0.1", port), {}, Random(warband)

    def fetch(address, form=None):
        sent = headers | {"Content-Type": "application/x-www-form-urlencoded"} if form else headers
        connection.request("POST" if form else "GET", address, form and urlencode(form), sent)
        response = connection.getresponse()
        body = response.read().decode()
        assert response.status in (200, 303), (response.status, body)
        if cookie := response.getheader("Set-Cookie"):
            headers["Cookie"] = cookie.partition(";")[0]
        return fetch(response.getheader("Location")) if response.status == 303 else body

    fetch(f"/join?link={secret}")
    address, seconds = f"/warbands/{warband}/play", []
    page = fetch(address)
    for _ in range(CASUALTIES):
        asked = next(form for form in page.split("<form")[1:] if 'name="question"' in form)
        form = {
            name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', asked)
        }
        left = rng.uniform(0, 2 * pause)
        while left > 0:
            time.sleep(min(left, POLL_SECONDS))
            if (left := left - POLL_SECONDS) > 0:
                fetch(f"/pulse?seen={form['seen']}&about={warband}")
        start = time.perf_counter()
        page = fetch(address, form | {"value": "4"})
        seconds.append(time.perf_counter() - start)
    return seconds


def slowest_twentieth(path, pause):
    """The 95th percentile of an answer's seconds, when each player takes `pause` seconds on average to roll."""
    os.environ["XDG_CONFIG_HOME"] = str(path.parent / "settings")
    seats = seat_the_tables(path)
    with serving(path) as (link, _), ThreadPoolExecutor(PHONES) as pool:
        runs = list(pool.map(lambda seat: play(urlsplit(link).port, *seat, pause), seats))
    return quantiles([second for run in runs for second in run], n=20)[-1]
