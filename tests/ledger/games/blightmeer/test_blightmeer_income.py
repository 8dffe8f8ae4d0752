import pytest

from ledger import commands as c
from ledger.errors import Refusal
from tests.ledger.games.blightmeer.swords import asked, draw, finish, swords_and_ghouls

CONSUMABLES = [
    *("Potion of Teleport", "Potion of Frenzy", "Potion of Healing", "Poison", "Bomb", "Kev's Brew", "Bounty Poster"),
    *("Scroll of Demon Summoning", "Magic Arrow", "Potion of Invisibility", "Pocket Ladder", "Holy Water"),
    *("Training Manual", "Potion of Major Healing", "Potion of Cure Blight", "Potion of Animal Friendship"),
    *("Potion of Flying", "Potion of Heroism", "Potion of Speed", "Tome of Spell Casting"),
]
MAGIC = [
    *[("Tower Shield", "shield")] * 2,
    *[("Assassin Garb", "gear")] * 2,
    *[("Elven Boots", "gear")] * 3,
    *[("Elven Cloak", "gear")] * 3,
    *[("Horn", "gear")] * 2,
    *[("Wardog", "gear")] * 2,
    *[("Zweihander", "two-handed"), ("Standard Banner", "two-handed"), ("Rapier", "melee")],
    *[("Shotgun", "ranged"), ("Blowpipe", "ranged"), ("Repeater Crossbow", "ranged")],
]


def looted(club, kind, face):
    draw(club, treasure=1)
    club.answer("Swords/income", 20)
    club.answer("Swords/loot-table", kind)
    club.answer("Swords/loot", face)
    [item] = club.state.warbands[club["Swords"].id].items
    return item


@pytest.mark.parametrize(
    ("winner", "treasure", "dice"), [("Swords", 0, 1), ("Swords", 2, 3), ("draw", 2, 2), ("Ghouls", 1, 1)]
)
def test_income_is_thirty_and_a_die_for_each_treasure_and_the_win(club, winner, treasure, dice):
    club.battle(winner, Swords={"treasure": treasure}, Ghouls={})
    assert asked(club, "Swords/income").dice.number == dice
    club.answer("Swords/income", ",".join(["19"] * dice))
    assert club["Swords"].gold == 30 + 19 * dice
    assert "Swords/loot-table" not in club.open()


def test_income_without_dice_is_not_asked(club):
    draw(club)
    assert (club["Ghouls"].gold, club.open()) == (30, {"Cap/improve", "Mage/improve"})


def test_a_total_will_not_do_since_a_twenty_matters(club):
    draw(club, treasure=2)
    with pytest.raises(Refusal, match="2 faces"):
        club.answer("Swords/income", 25)


def test_every_twenty_finds_loot(club):
    draw(club, treasure=3)
    club.answer("Swords/income", "20,3,20")
    for kind, face in [(13, 5), (14, 11)]:
        club.answer("Swords/loot-table", kind)
        club.answer("Swords/loot", face)
    assert (club["Swords"].gold, club["Swords"].items) == (73, ["Bomb", "Horn"])


@pytest.mark.parametrize("face", range(1, 21))
def test_loot_is_a_consumable_up_to_thirteen_and_else_magic(club, face):
    assert looted(club, face, 5).name == ("Bomb" if face <= 13 else "Elven Boots")


@pytest.mark.parametrize(("face", "name"), list(enumerate(CONSUMABLES, 1)))
def test_every_consumable(club, face, name):
    item = looted(club, 1, face)
    assert (item.name, item.kind, item.cost) == (name, "consumable", 10)
    assert club.state.item_types[name.lower()].kind == "consumable"


@pytest.mark.parametrize(("face", "expected"), list(enumerate(MAGIC, 1)))
def test_every_magic_item(club, face, expected):
    item = looted(club, 20, face)
    assert (item.name, item.kind, item.cost, item.tags.count("magic")) == (*expected, 20, 1)


@pytest.mark.parametrize(("kind", "price"), [(1, 5), (20, 10)])
def test_loot_sells_for_half_of_what_it_counts_as(club, kind, price):
    item = looted(club, kind, 1)
    finish(club)
    club.do(c.Sell("Swords", item.name))
    assert club["Swords"].gold == 50 + price


def test_a_looted_tower_shield_is_magic_and_a_bought_one_is_not(club):
    club.buy("Joe", "Sword")
    club.buy("Cap", "Sword")
    looted(club, 20, 1)
    finish(club)
    with pytest.raises(Refusal, match="no magic item slot"):
        club.do(c.Give("Swords", "Tower Shield", "Joe"))
    club.do(c.Give("Swords", "Tower Shield", "Cap"))
    club.buy("Joe", "Tower Shield")
    assert (club["Cap"].defence, club["Joe"].defence) == (11, 12)


def test_house_rules_change_the_income():
    club = swords_and_ghouls(base_income=10, winner_dice=2, loot_on=18)
    club.battle("Swords", Swords={}, Ghouls={})
    club.answer("Swords/income", "17,18")
    assert (club["Swords"].gold, len(club.campaign.questions())) == (45, 1)
    assert club.open() == {"Swords/loot-table"}
