from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Refusal
from ledger.intake.cells import KINDS, Armoury, entries, equipment_cell
from ledger.rulebook import Item
from ledger.words.text import clean_tag, printable
from tests.club import Club
from tests.ledger.intake.files import stocked

SWORD, MACE = Item("Sword", "melee", 20), Item("Mace", "melee", 15)
LISTED, UNLISTED = stocked().state, Club().state


def read(cell, state=LISTED):
    armoury = Armoury(state)
    return [
        item for entry in map(armoury.recounted, entries(cell)) for item in [armoury.piece(entry).item] * entry.number
    ]


@pytest.mark.parametrize(
    "cell", ["2x Sword", "2 × sword", "2X SWORD", "2xSword", "Sword x2", "2 Swords", "Sword,Sword"]
)
def test_counts(cell):
    assert read(cell) == [SWORD, SWORD]


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("Sword; Mace\n Sword,", [SWORD, MACE, SWORD]),
        ("None", []),
        ("Sword (12 gc)", [Item("Sword", "melee", 12)]),
        ("Pike (Two handed, 0), Mace", [Item("Pike", "two-handed"), MACE]),
        ("Pistol (ranged, 30, Brace)", [Item("Pistol", "ranged", 30, ("brace",))]),
        ("Sword (brace)", [Item("Sword", "melee", 20, ("brace",))]),
        ("Plate (armor, 70, Defence +2, move -1)", [Item("Plate", "armour", 70, effects={"defense": 2, "move": -1})]),
        ("Bow (ranged, 15, range=18)", [Item("Bow", "ranged", 15, profile={"range": 18})]),
        ("Sword (innate)", [Item("Sword", "melee", innate=True)]),
        ("Potion (blue, fizzy)", [Item("Potion (blue, fizzy)")]),
        ('"Rope, 50 ft" (gear, 5)', [Item("Rope, 50 ft", cost=5)]),
        ('6" nail, 9" nail, 10 Foot Pole, Hex2', [Item(n) for n in ('6" nail', '9" nail', "10 Foot Pole", "Hex2")]),
    ],
)
def test_an_entry_states_what_it_likes_and_the_catalogue_gives_the_rest(cell, items):
    assert read(cell) == items


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("Dagger (2)", "ambiguous"),
        ("0x Sword", "1 or more"),
        ("1001x Sword", "at most"),
        ("Axe (melee, -5)", "negative"),
    ],
)
def test_doubtful_entries_are_refused(cell, cause):
    with pytest.raises(Refusal, match=cause):
        read(cell)


def test_a_written_cell_groups_equal_items():
    assert equipment_cell([SWORD, MACE, SWORD]) == "2x Sword (melee, 20), Mace (melee, 15)"


tricky = st.lists(st.sampled_from([*'",;()x2 -+=', "melee", "innate", "none", "Sword", "free", "move"])).map("".join)
names = (st.text(max_size=20) | tricky).map(lambda text: " ".join(printable(text).split())[:60].strip()).filter(bool)
figures = st.integers(-9, 9)
items = st.builds(
    Item,
    names,
    st.sampled_from(list(KINDS.values())),
    st.integers(0, 10**9),
    st.lists(names.map(clean_tag), unique=True, max_size=3).map(tuple),
    st.dictionaries(st.sampled_from(["move", "defense"]), figures),
    st.dictionaries(st.sampled_from(["range", "to_hit"]), figures),
)


@given(st.lists(items | st.builds(Item, names, innate=st.just(True)), max_size=4))
def test_any_items_read_back_with_no_catalogue(held):
    assert Counter(map(repr, read(equipment_cell(held * 2), UNLISTED))) == Counter(map(repr, held * 2))
