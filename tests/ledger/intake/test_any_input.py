"""No file ends in a traceback, and a refused one leaves nothing behind."""

import io
import json
import re
import shutil
import zipfile
from functools import cache, partial

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ledger import Campaign, Refusal
from ledger.commands import House
from ledger.demo.season import Season
from ledger.facts import fields_of
from ledger.games import GAMES
from ledger.intake.house import house_file
from ledger.intake.reports import ABSENT, HEADING
from ledger.store import MemoryStore
from ledger.words.text import UNPRINTABLE
from tests.club import Club, reavers_and_rats
from tests.ledger.intake import files
from tests.ledger.intake.files import BUILDER_DATA, EXPORT, PRICES, ROSTERS, as_csv, as_xlsx, bring, report, stock
from tests.ledger.intake.test_house import RULES
from tests.ledger.intake.test_reports import REPORT

pytestmark = pytest.mark.random

WORDS = [
    *("", " ", "-", "0", "1", "-1", "3", "7", "41+", "1-6", "999999999", "1e9", "1.5", "true", "null", "draw", "u1"),
    *("x" * 200, "x" * 201, "\x1b", "\ud800", "é", "ß" * 150, "²", ",", "leader", "hero", "beast", "melee", "dies"),
    *("Sword", "3x Sword (ranged, 5, move -9)", "2x Crippled Leg", "talent:", "feat:A", "(", '"', "()", "item:"),
]
texts = st.sampled_from(WORDS) | st.text(max_size=8)
anything = st.recursive(
    texts | st.none() | st.integers() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


@cache
def log_of(game):
    if game != "sample":
        return list(Season(game, 1).play(2, 1).lines())
    stock(club := reavers_and_rats(), BUILDER_DATA)
    stock(club, PRICES)
    return list(club.campaign.lines())


def survives(read, content, game="sample"):
    club = Club(campaign=Campaign(MemoryStore(list(log_of(game))), "Ann"))
    try:
        read(club, content.encode(errors="surrogatepass") if isinstance(content, str) else content)
    except Refusal:
        assert list(club.campaign.lines()) == log_of(game)
    else:
        assert len(club.timeline.entries) <= len(log_of(game)) + 1
        club.campaign.verify()
        assert not any(UNPRINTABLE.search(holder.name) for holder in club.state.holders.values())


def house(club, content):
    if (order := files.house_of(club, content)) != House():
        club.do(order)
        assert files.house_of(club, house_file(club.state)) == House()


@st.composite
def damaged(draw, sample):
    data = files.encoded(sample)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=4) | st.sampled_from([*'\n\r\t",;:[]{}&*!|%#', *WORDS]))
        patch = patch.encode(errors="surrogatepass") if isinstance(patch, str) else patch
        data = data[:start] + patch + data[start + draw(st.integers(0, 12)) :]
    return data


@st.composite
def altered(draw, document):
    """The document with one or two of its values replaced by anything."""
    document = json.loads(json.dumps(document))
    for _ in range(draw(st.integers(1, 2))):
        parent, key = draw(st.sampled_from(list(slots(document))))
        parent[key] = draw(texts | anything)
    return json.dumps(document)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from slots(node[key])


SAMPLES = {
    "sheet": (bring, ROSTERS),
    "workbook": (bring, as_xlsx(S=files.rows_of(ROSTERS))),
    "old workbook": (bring, (files.FIXTURES / "sheets/clubs/noctvale-retinues-2025.xls").read_bytes()),
    "export": (bring, EXPORT),
    "prices": (stock, PRICES),
    "report": (report, REPORT),
    "house": (house, RULES),
}


@pytest.mark.parametrize("kind", SAMPLES)
@given(data=st.data())
def test_damaged_and_foreign_files(kind, data):
    read, sample = SAMPLES[kind]
    foreign = st.sampled_from([other for _, other in SAMPLES.values()])
    survives(read, data.draw(damaged(sample) | foreign.flatmap(damaged) | st.binary() | anything.map(json.dumps)))


@given(st.data())
def test_a_workbook_damaged_inside(data):
    with (
        zipfile.ZipFile(io.BytesIO(SAMPLES["workbook"][1])) as sample,
        zipfile.ZipFile(made := io.BytesIO(), "w") as new,
    ):
        hit = data.draw(st.sampled_from([name for name in sample.namelist() if re.search("sheet|work|styles", name)]))
        for name in sample.namelist():
            new.writestr(name, data.draw(damaged(sample.read(name))) if name == hit else sample.read(name))
    survives(bring, made.getvalue())


@pytest.mark.parametrize("read", [bring, stock])
@given(data=st.data(), game=st.sampled_from(list(GAMES)))
def test_any_cells_in_any_games_columns(read, data, game):
    state = Club(game).state
    known = ["Type", "Role", "Kind", "Tags", "Equipment", "Injuries", "Notes", "Player", "Limit", *state.declared]
    header = data.draw(st.lists(st.sampled_from(known), unique=True, max_size=4))
    cell = st.sampled_from(["", "3", *(role.name for role in state.rulebook.roles), *state.item_types][:12]) | texts
    row = st.tuples(st.just("New") | texts, texts, st.just("5") | texts, *[cell] * len(header))
    rows = data.draw(st.lists(row, min_size=1, max_size=3))
    survives(read, as_csv([["Warband", "Name", "Cost", *header], *rows]), game)


CLUBS_WORDS = [
    *("", "", "Name", "Warband", "Role", "Type", "Cost", "Total", "Qty", "Gear", "Gold", "Status", "Stash", "Notes"),
    *("Heroes", "Leader", "Dead", "Graveyard", "Player: Ann", "Gold: 5", "3x Pike", "- Axe", "Maud", "Herons", "FALSE"),
    *("0", "3", "40", "Item", "Leader?", "Player", "Gear cost", "Faction", "Skills", "Stu - Grey Herons", "5 gc"),
]  # fmt: skip


@pytest.mark.parametrize("read", [bring, stock, partial(bring, new=True)], ids=["rosters", "prices", "new"])
@given(data=st.data(), game=st.sampled_from(list(GAMES)))
def test_any_layout(read, data, game):
    row = st.lists(st.sampled_from(CLUBS_WORDS), max_size=5).map(lambda cells: cells + [""] * (5 - len(cells)))
    above, header, below = data.draw(st.lists(row, max_size=2)), data.draw(row), data.draw(st.lists(row, max_size=8))
    survives(read, as_csv([*above, ["Name", *header[1:]], *below]), game)


@given(altered(json.loads(EXPORT) | {"customWeapons": [{"id": "c", "name": "Ladle", "range": "1"}]}))
def test_any_values_in_an_export(content):
    survives(bring, content)


@given(data=st.data())
def test_any_values_in_the_builders_data(tmp_path_factory, data):
    folder = shutil.copytree(BUILDER_DATA, tmp_path_factory.getbasetemp() / "builder", dirs_exist_ok=True)
    path = data.draw(st.sampled_from(sorted(folder.iterdir())))
    path.write_text(data.draw(altered(json.loads(path.read_text()))))
    survives(stock, folder)


@cache
def rules_of(game):
    return yaml.load(house_file(Club(game).state), yaml.BaseLoader)


@given(st.data(), st.sampled_from(list(GAMES)))
def test_any_values_in_house_rules(data, game):
    name, table = data.draw(st.sampled_from(list(rules_of(game)["tables"].items())))
    survives(house, data.draw(altered({"tables": {name: table}}) | altered(rules_of(game)["rules"])), game)


def typed_for(field, names):
    if field.kind == "record":
        return keys_of(field.parts, names)
    if field.kind == "list":
        return st.lists(typed_for(field.parts[0], names), max_size=2)
    if field.kind == "map":
        return st.dictionaries(names["own"], typed_for(field.parts[0], names) | st.none(), max_size=2)
    likely = {"number": st.integers(0, 21), "flag": st.booleans(), "choice": st.sampled_from(field.options or [""])}
    return (likely | names).get(field.kind, st.just("2026-03-14"))


def keys_of(fields, names):
    typed = {field: typed_for(field, names) for field in fields}
    return st.fixed_dictionaries(
        {field.name: value for field, value in typed.items() if field.required},
        optional={field.name: value for field, value in typed.items() if not field.required},
    )


@given(st.data(), st.sampled_from(list(GAMES)))
def test_any_values_in_any_games_report(data, game):
    campaign = Campaign(MemoryStore(list(log_of(game))), "Ann")
    sides, rules = list(campaign.timeline.state.warbands.values()), campaign.game
    typed = data.draw(keys_of([*HEADING[:4], *fields_of(rules.battle_facts)], {}))
    typed |= {"sides": {}, "winner": sides[0].name if rules.names_winner else None}
    for own, enemy in (sides, sides[::-1]):
        gear = ["Rope", *(item.name for unit in own.units for item in unit.items)]
        names = {"own": [unit.name for unit in own.units], "enemy": [unit.name for unit in enemy.units], "gear": gear}
        fields = (*fields_of(rules.side_facts), ABSENT)
        typed["sides"][own.name] = data.draw(keys_of(fields, {k: st.sampled_from(v) for k, v in names.items()}))
    survives(report, data.draw(st.just(json.dumps(typed)) | altered(typed)), game)
