"""Invented sheets, laid out by a model that had not seen the reader. Their contents are model-labelled."""

import json

import pytest

from tests.club import Club
from tests.ledger.intake.files import FIXTURES, bring, refusal, stock

FOLDER = FIXTURES / "sheets/clubs"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def sheets(key):
    return pytest.mark.parametrize("name", [name for name, expected in EXPECTED.items() if key in expected])


@sheets("warbands")
def test_rosters_are_read_as_a_person_reads_them(name):
    bring(club := Club(EXPECTED[name]["game"]), (FOLDER / name).read_bytes(), name)
    assert EXPECTED[name]["warbands"] == {
        warband.name: {
            "units": len(warband.units),
            "leader": club.state.name_of(warband.leader),
            "purse": warband.values[club.state.rulebook.purse],
            "stash": sorted(item.name.lower() for item in warband.items),
        }
        for warband in club.state.warbands.values()
    }


@sheets("prices")
def test_prices_are_read_as_a_person_reads_them(name):
    club = Club(EXPECTED[name]["game"])
    shipped = set(club.state.unit_types)
    stock(club, (FOLDER / name).read_bytes())
    lines = [
        *club.state.item_types.values(),
        *(kind for key, kind in club.state.unit_types.items() if key not in shipped),
    ]
    assert {line.name: line.cost for line in lines} == EXPECTED[name]["prices"]


@sheets("refused")
def test_the_others_are_refused_with_the_cause(name):
    assert EXPECTED[name]["refused"] in refusal(bring, Club(EXPECTED[name]["game"]), (FOLDER / name).read_bytes(), name)
