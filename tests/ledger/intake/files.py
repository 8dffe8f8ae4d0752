"""Sample files, and ways to hand them to a club."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from cli.terminal.remedies import worded
from ledger import Refusal
from ledger.intake.catalogues import read_catalogue
from ledger.intake.documents import read_document
from ledger.intake.house import read_house
from ledger.intake.price_lists import read_price_list
from ledger.intake.rosters import read_rosters
from tests.club import Club
from tests.ledger.intake.zips import packed

FIXTURES = Path(__file__).parents[3] / "fixtures"
ROSTERS = (FIXTURES / "sheets/rosters.csv").read_text("utf-8")
PRICES = (FIXTURES / "sheets/prices.csv").read_text("utf-8")
EXPORT = (FIXTURES / "builder/night-shift.json").read_text("utf-8")
BUILDER_DATA = FIXTURES / "builder/data"


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(*merged, hidden=(), **worksheets):
    """The ranges that are `merged` are those of the first worksheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if isinstance(cell, str) and cell.isdecimal() else cell for cell in row])
        sheet.sheet_state = "hidden" if title in hidden else "visible"
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def as_ods(rows):
    """A cell is a text, or a text and the XML of its attributes."""

    def cell(text, attributes=""):
        return f'<table:table-cell {attributes} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    cells = (
        "".join(
            cell(*each) if isinstance(each, tuple) else cell(each) if each else "<table:table-cell/>" for each in row
        )
        for row in rows
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    content = (
        f'<office:document-content><table:table table:name="Sheet1">{table}</table:table></office:document-content>'
    )
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return packed({"mimetype": kind, "META-INF/manifest.xml": b"<manifest:manifest/>", "content.xml": content.encode()})


def repacked(data, part, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    return packed({name: content.replace(old, new) if part in name else content for name, content in parts.items()})


def bring(club, content, name="club.csv", **options):
    """Import rosters, and give the warnings as one text."""
    joins, warnings, _ = read_rosters(encoded(content), name, club.state, club.campaign.game, **options)
    club.do(*joins, force="agreed" if options.get("overruled") else "")
    return "\n".join(map(worded, warnings))


def stock(club, content):
    if isinstance(content, Path):
        order, warnings = read_catalogue(content, club.state, club.campaign.game)
    else:
        order, warnings = read_price_list(encoded(content), "p", club.state, club.campaign.game)
    club.do(order)
    return "\n".join(map(worded, warnings))


def stocked(content=PRICES):
    stock(club := Club(), content)
    return club


def house_of(club, content):
    return read_house(encoded(content), "rules.yaml", club.timeline, club.campaign.game)[0]


def report(club, content, **options):
    """Record a report, and give it as it is stored."""
    outcome = club.campaign.battle(read_document(encoded(content), "week.yaml"), **options)
    return outcome.entry.acts[0].input.report


def refusal(read, club, content, *more, **options):
    """The refusal's text, once it is clear that nothing was written."""
    head = club.campaign.head
    with pytest.raises(Refusal) as refused:
        read(club, content, *more, **options)
    assert club.campaign.head == head
    return worded(refused.value)


def places(text):
    return [line.strip().partition(": ")[0] for line in text.splitlines() if line.startswith("  ")]
