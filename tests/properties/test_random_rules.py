"""Any rules file gives a campaign or a refusal, and any expression a number or a refusal.

WARLEDGER_FILES and WARLEDGER_EXPRESSIONS set how many are tried; WARLEDGER_SEED picks others.
"""

import json
import os
from collections import Counter
from io import BytesIO
from random import Random

import pytest

from ledger import Refusal
from ledger.commands import House
from ledger.demo.season import Season
from ledger.games import GAMES, load
from ledger.intake.house import house_file
from ledger.rules.expressions import FUNCTIONS, evaluate, parse
from ledger.rules.scope import Scope
from projections import log
from projections.export import FORMATS, write_export
from tests.club import Club
from tests.ledger.intake.files import house_of
from tests.ledger.scripts.crews import crews
from tests.properties.random_rules import RandomRules

pytestmark = pytest.mark.random

FILES = int(os.environ.get("WARLEDGER_FILES", "150"))
EXPRESSIONS = int(os.environ.get("WARLEDGER_EXPRESSIONS", "30000"))
SEED = int(os.environ.get("WARLEDGER_SEED", "1"))


@pytest.mark.parametrize("game", ["a file", *GAMES])
def test_a_random_file_plays_a_season_or_is_refused(game, tmp_path):
    path, outcomes = tmp_path / "rules.json", Counter()
    for number in range(FILES // (len(GAMES) + 1)):
        rng = Random(f"{game} {SEED} {number}")
        slips = rng.choice([0, 0, 0.004, 0.03])
        if game in GAMES:
            roles = [role.name for role in load(game).rulebook().roles]
            rules = {"game": game} | RandomRules(rng, roles, list(load(game).anchors()), slips).additions()
        else:
            rules = RandomRules(rng, slips=slips).whole_game()
        path.write_text(json.dumps(rules))
        try:
            season = Season(path, number)
        except Refusal as refusal:
            assert slips, f"file {number}: {refusal}"
            outcomes["refused"] += 1
            continue
        club = Club(campaign=season.play(2, 2))
        club.campaign.verify()
        assert {each.verdict for each in club.campaign.replay()} == {"agrees"}, f"file {number}"
        assert house_of(club, house_file(club.state)) == House(), f"file {number}"
        assert log(club.timeline)
        write_export(rng.choice(FORMATS), club.timeline, BytesIO(), receipt="")
        outcomes["played"] += 1
    print(game, dict(outcomes))
    assert outcomes["played"] and outcomes["refused"]


PIECES = [
    *"+-*/(),<>= '\"0123456789",
    *("==", "!=", "<=", " and ", " or ", " not ", "d6", "2d6", "d66", "0d0", "101d6", "gold", "true", '"Sword"', "**"),
    *(f"{name}(" for name in FUNCTIONS),
    *("9" * 12, "(" * 40, "-" * 40, "not " * 40, "é", "²", "٣", "ß", "İ", "×", "\0", "\ud800", "__import__", ".", "\n"),
]


def arithmetic(rng, depth):
    """As a file writes it, and as Python does."""
    if not depth or rng.random() < 0.2:
        return (number := str(rng.randint(0, 9))), number
    (left, left_too), (right, right_too) = arithmetic(rng, depth - 1), arithmetic(rng, depth - 1)
    sign = rng.choice([" + ", " - ", " * ", " * -", " / "])
    if sign == " / ":
        right = right_too = str(rng.randint(1, 9))
    form = rng.choice(["{}{}{}", "{}{}{}", "({}{}{})", "({}{}{} > 3)", "min({}{}{}, 5)", "(not {}{}{})"])
    return form.format(left, sign, right), form.format(left_too, sign.replace("/", "//"), right_too)


def test_a_random_expression_is_a_number_or_is_refused():
    rng, outcomes, state = Random(SEED), Counter(), crews().state
    warband = next(iter(state.warbands.values()))
    for _ in range(EXPRESSIONS):
        sound, in_python = arithmetic(rng, 4)
        assert next(evaluate(parse(sound), None)) == eval(in_python), sound
        cut = rng.randrange(len(sound))
        noise = "".join(rng.choices(PIECES, k=rng.choice([1, 1, 2, 4, 12, 200])))
        try:
            tree = parse(rng.choice([noise, sound[:cut] + noise + sound[cut + rng.randint(0, 2) :]]))
        except Refusal:
            outcomes["refused"] += 1
        else:
            assert type(Scope(state, warband).worked_out(tree, warband, 3)) is int
            outcomes["read"] += 1
    print(dict(outcomes))
    assert outcomes["read"] and outcomes["refused"]
