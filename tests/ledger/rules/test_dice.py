import pytest

from ledger import Refusal
from ledger.rules.dice import D6, D66, Dice


@pytest.mark.parametrize(
    ("dice", "typed", "total", "faces"),
    [
        (D66, "34", 34, (3, 4)),
        (D66, " 3, 4 ", 34, (3, 4)),
        (D66, "3 4", 34, (3, 4)),
        (D6, "6", 6, (6,)),
        (Dice(2, 6), "7", 7, ()),
        (Dice(2, 6), "3+4", 7, (3, 4)),
        (Dice(4, 6, keep=2), "5,1,4,2", 9, (5, 1, 4, 2)),
        (Dice(4, 6, keep=2), "12", 12, ()),
    ],
)
def test_ways_to_type_a_throw(dice, typed, total, faces):
    assert dice.read(typed) == (total, faces)


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        *((D66, typed) for typed in ("17", "7", "70", "111", "3,4,5", "")),
        *((D6, typed) for typed in ("0", "7", "-1", "2.0", "²", "six")),
        (Dice(2, 6), "1"),
        (Dice(4, 6, keep=2), "13"),
        (Dice(2, 20, each=True), "25"),
    ],
)
def test_impossible_throws(dice, typed):
    with pytest.raises(Refusal, match="is not a roll"):
        dice.read(typed)


@pytest.mark.parametrize("text", ["101d6", "0d6", "d1", "2x6", "d"])
def test_impossible_dice(text):
    with pytest.raises(Refusal):
        Dice.parse(text)


def test_faces_already_rolled_stand_when_the_pool_grows():
    assert Dice(4, 6).roll(lambda sides: 1, "6,5").faces == (6, 5, 1, 1)
