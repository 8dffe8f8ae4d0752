"""Anybody can edit a history and work its hashes out again. It is then refused, or else it can be used."""

import json
import shlex
from collections import defaultdict
from contextlib import chdir
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.main import warledger
from ledger import Campaign, Refusal
from ledger import commands as c
from ledger.games import GAMES
from tests.ledger.store.places import body_of, eventful, rechained, season

USES = [
    *("roster --all", "standings", "battles", "pending", "log --all", "audit", "audit b1", "dice", "replay", "house"),
    *("catalogue", "export - --format html", "export - --format md", "export - --format csv", "postgame --roll"),
    *("undo b1 --reason x --dry-run", "retract 3 --reason x --cascade --dry-run", "found Z", "recruit Z z --cost 1"),
]
AS_A_USER = CliRunner(env={"WARLEDGER_DEBUG": None}, catch_exceptions=False)
GONE = object()
FORGED = {
    str: ["", "zz", "u3", "w2", "b1", "b9", "b²", "1/u3/x", "a/b", "9", "\x1b[1m", "0001-01-01T00:00:00+23:00"],
    int: [0, -1, 2, 99, 10**400],
    bool: [False, True],
    list: [[], None, ["zz"], [1], [{}]],
    dict: [{}, None, {"zz": 1}, {"": []}],
}


@cache
def original(game):
    return [body_of(line) for line in (season(game, 2, 1) if game else eventful())]


@cache
def fields(game):
    """The places of the history's values, grouped by field, so that a rare field is forged as often as any."""
    found = defaultdict(list)

    def visit(node, path, field):
        found[field].append(path)
        if isinstance(node, dict):
            kind = node.get("event") or node.get("command", "") * (len(path) > 1)
            for key, child in node.items():
                visit(child, (*path, key), (kind, key) if kind else (*field[:3], key)[:4])
        elif isinstance(node, list):
            for index, child in enumerate(node):
                visit(child, (*path, index), (*field, "each"))

    for number, body in enumerate(original(game)):
        visit(json.loads(body), (number,), ())
    del found[()]
    return list(found.values())


def forge(game, path, choose):
    bodies = list(original(game))
    entry = json.loads(bodies[path[0]])
    parent = reduce(getitem, path[1:-1], entry)
    value = choose([GONE, *FORGED.get(type(parent[path[-1]]), ["zz"])])
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    bodies[path[0]] = json.dumps(entry).encode()
    return rechained(bodies)


def refused_or_usable(lines):
    with TemporaryDirectory() as folder, chdir(folder):
        Path("forged.jsonl").write_bytes(b"\n".join(lines))
        try:
            Campaign.import_history(Path("forged.jsonl"), "forged.warledger").close()
        except Refusal as refusal:
            assert "line" in str(refusal) or "newer warledger" in str(refusal)
            assert not Path("forged.warledger").exists()
            return
        for line in [*USES, "verify"]:
            result = AS_A_USER.invoke(warledger, shlex.split(line))
            assert result.exit_code in (0, 1), result.output
        assert result.exit_code == 0, result.output


@pytest.mark.random
@pytest.mark.parametrize("game", [None, *GAMES])
@settings(max_examples=12)
@given(random=st.randoms(use_true_random=True))
def test_a_forged_history_is_refused_or_usable(game, random):
    refused_or_usable(forge(game, random.choice(random.choice(fields(game))), random.choice))


@pytest.mark.parametrize(
    ("honest", "forged", "cause"),
    [
        (b'"headline":"reputation"', b'"headline":"fame"', "speak of fame"),
        (b'"table":"standing"', b'"table":"sitting"', "lack their roles or a table"),
        (b'"roll":"22"', b'"roll":"23"', "no row for 22"),
        (b'"at":"2', b'"at":"0', "time is impossible"),
        (b'"id":"5"', b'"id":"3"', "wrong id"),
        (b'"role":"henchman"', b'"role":"king"', "no role called king"),
        (b'"holder":"u5"', b'"holder":"u99"', "holder that does not exist"),
        (b'"question":"b1/u5/injury"', b'"question":"b1/u5/luck"', "never asked"),
        (b'"Fight","report":{"battle":"b1"', b'"Fight","report":{"battle":"b2"', "report is not that of"),
        (b'"faces":[2,2]', b'"faces":[2,7]', "d66 cannot give"),
        (b'"ref":"b1/u5/injury"', b'"ref":"that one"', "no reference"),
        (b'"delta":1000', b'"delta":1' + b"0" * 30, "number far beyond"),
    ],
)
def test_a_forgery_that_makes_no_sense_is_refused_by_name(tmp_path, honest, forged, cause):
    history = tmp_path / "forged.jsonl"
    history.write_bytes(b"\n".join(rechained(body.replace(honest, forged) for body in original(None))))
    with pytest.raises(Refusal, match=cause):
        Campaign.import_history(history, tmp_path / "forged.warledger")


def test_text_that_looks_like_a_forgery_is_only_text(club, tmp_path):
    for text in (":" + "9" * 30, '"delta":' + "9" * 30):
        club.do(c.Note("Hans", text))
    history = tmp_path / "honest.jsonl"
    history.write_bytes(b"\n".join(club.campaign.lines()))
    assert Campaign.import_history(history, tmp_path / "honest.warledger", dry_run=True).head == club.campaign.head
