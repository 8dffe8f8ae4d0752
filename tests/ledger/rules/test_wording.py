import re

import pytest

from ledger.demo.season import Season
from ledger.games import GAMES, load
from ledger.rules.wording import choice_in_words, in_words
from projections import log


@pytest.mark.parametrize(
    ("ref", "words"),
    [
        ("b1/{Greta}/injury", "Greta's injury in b1"),
        ("b2/{Reavers}/bonus-xp", "Reavers' extra experience point in b2"),
        ("12/{Greta}/advance.2", "Greta's advance no. 2 from entry 12"),
        ("{Greta}/xp", "Greta's XP"),
        ("b01", "b1"),
        ("12.1", "entry 12.1"),
    ],
)
def test_a_reference_in_words(club, ref, words):
    assert in_words(club.state, ref.format(Greta=club["Greta"].id, Reavers=club["Reavers"].id)) == words


@pytest.mark.parametrize(
    ("stored", "words"), [("exchange:u11", "exchange for Rot"), ("u11,u2-3", "Rot, Ash"), ("150", "150"), ("m", "m")]
)
def test_a_choice_in_words(stored, words):
    assert choice_in_words(stored, {"u11": "Rot", "u2-3": "Ash"}.get) == words


@pytest.mark.parametrize("game", GAMES)
def test_a_seasons_log_shows_no_id_and_no_slot(game):
    slots = [slot for slot in load(game).steps if "-" in slot]
    raw = re.compile("|".join([r"\b[uw][0-9]", r"\w/\w", "exchange:", *slots]))
    assert [line.text for line in log(Season(game, 1).play(4, 3).timeline) if raw.search(line.text)] == []
