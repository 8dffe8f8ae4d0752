"""Campaigns and readers that the exports' tests share."""

import io
from functools import cache

from bs4 import BeautifulSoup
from openpyxl import load_workbook

from ledger.demo.season import Season
from projections.export import write_export
from tests.club import Club, reavers_and_rats

GAMES = ("wyrdcry", "noctvale", "coasts", "blightmeer", "mordheim")


@cache
def demo(game):
    """To be read, never written to."""
    return Club(campaign=Season(game, 1).play(4, 6))


def bridge(club=None):
    """The Reavers win b1. Skit cripples Greta, Pip dies, and the post-game is left unfinished."""
    club = club or reavers_and_rats()
    heading = {"scenario": "The Bridge", "round": 1, "date": "2026-03-14"}
    club.battle("Reavers", heading, Reavers={"out_of_action": {"Greta": "Skit", "Pip": "Nib"}}, Rats={})
    club.answer("Greta/injury", 22)
    club.answer("Pip/injury", 1)
    return club


def exported(club, format, **options):
    out = io.BytesIO()
    write_export(format, club.timeline, out, receipt=club.campaign.receipt(), **options)
    return out.getvalue()


def page(club):
    return BeautifulSoup(exported(club, "html"), "html.parser")


def workbook(club):
    return load_workbook(io.BytesIO(exported(club, "xlsx")))


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def words(tag):
    return " ".join(tag.get_text().split())
