"""Fixtures and helpers for the tests of storage: somewhere to keep a campaign, on either back end."""

import os
import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from hashlib import sha256
from io import BytesIO
from urllib.parse import urlsplit

import pytest

from ledger import Amend, Campaign, Retract
from ledger import commands as c
from ledger.demo.season import Season
from ledger.log.entries import GENESIS
from tests.club import reavers_and_rats


def server_url():
    if url := os.environ.get("WARLEDGER_TEST_POSTGRES"):
        return url
    if os.environ.get("WARLEDGER_TEST_EVERYTHING"):
        pytest.fail("CI must test PostgreSQL, but WARLEDGER_TEST_POSTGRES is not set")
    return pytest.skip("no PostgreSQL server: set WARLEDGER_TEST_POSTGRES to its URL, as .ci/postgres does")


def on_server(url, statement, *parameters):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def new_database():
    url, name = server_url(), f"warledger_test_{os.urandom(6).hex()}"
    on_server(url, f"CREATE DATABASE {name}")
    yield urlsplit(url)._replace(path=f"/{name}", query="").geturl()
    on_server(url, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def database():
    with new_database() as url:
        yield url


@pytest.fixture(params=["file", "postgresql"])
def place(request, tmp_path):
    """Gives the place of a campaign by its name. Nothing is there yet."""
    if request.param == "file":
        return lambda name="spring": str(tmp_path / f"{name}.warledger")
    url, prefix = request.getfixturevalue("database"), os.urandom(4).hex()
    return lambda name="spring": f"{url}?campaign={prefix}-{name}"


def in_file(path, statement, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


def tamper(where, statement, *parameters):
    """Run SQL behind the ledger's back. `{rows}` is the table, and `{entry}` picks an entry by number."""
    url, _, name = where.partition("?campaign=")
    entry = f"originator_id = '{name or 'campaign'}' AND originator_version"
    if name:
        on_server(url, statement.format(rows="warledger_entries", entry=entry).replace("?", "%s"), *parameters)
    else:
        in_file(where, statement.format(rows="stored_events", entry=entry), *parameters)


@cache
def eventful():
    """The lines of a short campaign with a battle, corrections, an undo, a redo and an open question."""
    club = reavers_and_rats()
    club.battle("Reavers", Reavers={"out_of_action": {"Greta": "Skit"}}, Rats={"out_of_action": {"Nib": "Hans"}})
    club.answer("Greta/injury", "22")
    club.correct(Amend("b1/Greta/injury", "24"))
    club.do(c.Dispute("b1/Greta/injury", "the die was cocked"))
    club.do(c.Ruling("Rats", "a gift from Zoë ⚔\u2028and friends", add={"gold": 5}))
    club.campaign.undo()
    club.campaign.redo()
    club.correct(Retract(str(club.do(c.Note("Hans", "wrong unit")).entry.number)))
    club.do(c.Rename("Pip", "Pippin"))
    club.campaign.undo()
    club.do(c.Check("Rats", {"gold": 765}))
    return tuple(club.campaign.lines())


@cache
def season(game="wyrdcry", warbands=4, rounds=3):
    return tuple(Season(game, seed=1).play(warbands, rounds).lines())


def body_of(line):
    return line.partition(b',"entry":')[2][:-1]


def rechained(bodies):
    """What a forger does: the entries as he likes them, with every hash worked out again."""
    lines = []
    for body in bodies:
        link = sha256((hash_of(lines[-1]) if lines else GENESIS).encode() + body).hexdigest()
        lines.append(b'{"hash":"%s","entry":%s}' % (link.encode(), body))
    return lines


def hash_of(line):
    return line.split(b'"', 4)[3].decode()


def stored(where):
    with Campaign.open(where) as campaign:
        campaign.verify()
        return tuple(campaign.lines())


def exported(where):
    out = BytesIO()
    result = Campaign.export_history(where, out)
    return tuple(out.getvalue().splitlines()), result
