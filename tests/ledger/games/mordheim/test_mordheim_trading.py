import re

import pytest

from ledger import Refusal
from ledger import commands as c
from projections import standings
from tests.club import built_once, refused
from tests.ledger.games.mordheim.city import band, bands, empty, profile, rows

WYRDSTONE = """
    1 | 45 | 40 | 35 | 30 | 30 | 25
    2 | 60 | 55 | 50 | 45 | 40 | 35
    3 | 75 | 70 | 65 | 60 | 55 | 50
    4 | 90 | 80 | 70 | 65 | 60 | 55
    5 | 110 | 100 | 90 | 80 | 70 | 65
    6 | 120 | 110 | 100 | 90 | 80 | 70
    7 | 145 | 130 | 120 | 110 | 100 | 90
    8 | 155 | 140 | 130 | 120 | 110 | 100
    20 | 155 | 140 | 130 | 120 | 110 | 100
"""
COMMON = """Garlic 1; Dagger, Sling 2; Club, Mace, Hammer 3; Axe, Short Bow, Shield, Buckler, Net, Rope and Hook 5; \
Sword, Spear, Halberd, Bow, Helmet, Lantern 10; Flail, Morning Star, Double-handed Weapon, Long Bow 15; \
Light Armour 20; Crossbow 25; Heavy Armour 50"""
RARE = """
    5 | Throwing Knives 15
    6 | Lucky Charm 10; Blessed Water 10+3d6
    7 | Halfling Cookbook 30+3d6; Tears of Shallaya 10+2d6
    8 | Pistol 15; Brace of Pistols 30; Handgun 35; Lance, Repeater Crossbow, Horse 40; Barding 80; Holy Relic 15+3d6
    8 | Healing Herbs 20+2d6; Hunting Arrows, Mandrake Root 25+d6; Dark Venom 30+2d6; Crimson Shade 35+d6
    8 | Holy Tome 100+d6×10
    9 | Ithilmar Sword 30; Ithilmar Flail 45; Blunderbuss 30; Crossbow Pistol 35; Black Lotus 10+d6
    9 | Mordheim Map 20+4d6; Mad Cap Mushrooms 30+3d6; Cathayan Silk Clothes 50+2d6; Bugman's Ale 50+3d6
    10 | Duelling Pistol 30; Brace of Duelling Pistols 60; Wardog 25+2d6
    11 | Gromril Axe 20; Gromril Dagger 8; Superior Blackpowder 30; Warhorse 80; Ithilmar Armour 90; Gromril Armour 150
    11 | Hochland Long Rifle 200
    12 | Elf Bow 35+3d6; Elven Cloak 100+d6×10; Tome of Magic 200+d6×25
"""
# The role, cost, experience, limit, profile and any tags.
TYPES = {
    "Marienburg": "Mercenary Captain L 60 20 1 4 4 4 3 3 1 4 1 8; Champion H 35 8 2 4 4 3 3 3 1 3 1 7; "
    "Youngblood H 15 0 2 4 2 2 3 3 1 3 1 6; Warrior G 25 0 - 4 3 3 3 3 1 3 1 7; Marksman G 25 0 7 4 3 3 3 3 1 3 1 7; "
    "Swordsman G 35 0 5 4 4 3 3 3 1 3 1 7",
    "Reikland": "Marksman G 25 0 7 4 3 4 3 3 1 3 1 7; Champion H 35 8 2 4 4 3 3 3 1 3 1 7",
    "Middenheim": "Mercenary Captain L 60 20 1 4 4 4 4 3 1 4 1 8; Champion H 35 8 2 4 4 3 4 3 1 3 1 7; "
    "Marksman G 25 0 7 4 3 3 3 3 1 3 1 7",
    "Possessed": "Magister L 70 20 1 4 4 4 3 3 1 3 1 8; Possessed H 90 8 2 5 4 0 4 4 2 4 2 7 possessed; "
    "Mutant H 25 0 2 4 3 3 3 3 1 3 1 7; Brethren G 25 0 - 4 3 3 3 3 1 3 1 7; Darksoul G 35 0 5 4 2 2 4 3 1 3 1 6; "
    "Beastman G 45 0 3 4 4 3 3 4 2 3 1 7 beastman",
    "Witch Hunters": "Witch Hunter Captain L 60 20 1 4 4 4 3 3 1 4 1 8; Warrior-Priest H 40 12 1 4 3 3 3 3 1 3 1 8; "
    "Witch Hunter H 25 8 3 4 3 3 3 3 1 3 1 7; Zealot G 20 0 - 4 2 2 3 3 1 3 1 7; "
    "Flagellant G 40 0 5 4 3 3 4 4 1 3 1 10; Warhound G 15 0 5 6 4 0 4 3 1 4 1 5 animal",
    "Sisters": "Sigmarite Matriarch L 70 20 1 4 4 4 3 3 1 4 1 8; Sister Superior H 35 8 3 4 4 3 3 3 1 3 1 7; "
    "Augur H 25 0 1 4 2 2 3 3 1 3 1 7; Sigmarite Sister G 25 0 - 4 3 3 3 3 1 3 1 7; "
    "Novice G 15 0 10 4 2 2 3 3 1 3 1 6",
    "Undead": "Vampire L 110 20 1 6 4 4 4 4 2 5 2 8 vampire; Necromancer H 35 8 1 4 3 3 3 3 1 3 1 7; "
    "Dreg H 20 0 3 4 2 2 3 3 1 3 1 7; Zombie G 15 0 - 4 2 0 3 3 1 1 1 5 animal; "
    "Ghoul G 40 0 - 4 2 2 3 4 1 3 2 5 ghoul; Dire Wolf G 50 0 5 9 3 0 4 3 1 2 1 4 animal",
    "Skaven": "Assassin Adept L 60 20 1 6 4 4 4 3 1 5 1 7; Black Skaven H 40 8 2 6 4 3 4 3 1 5 1 6; "
    "Eshin Sorcerer H 45 8 1 5 3 3 3 3 1 4 1 6; Night Runner H 20 0 2 6 2 3 3 3 1 4 1 4; "
    "Verminkin G 20 0 - 5 3 3 3 3 1 4 1 5; Giant Rat G 15 0 - 6 2 0 3 3 1 4 1 4 animal; "
    "Rat Ogre G 210 0 1 6 3 3 5 5 3 4 3 4 animal large",
}
HIRED = """
    Pit Fighter | 30 15 22 | 4 4 3 4 4 1 4 2 7 | human | Undead Skaven
    Ogre Bodyguard | 80 30 25 | 6 3 2 4 4 3 3 2 7 | ogre | Skaven
    Halfling Scout | 15 5 5 | 4 2 4 2 2 1 4 1 8 | halfling | Possessed Undead Skaven
    Warlock | 30 15 16 | 4 2 2 3 3 1 4 1 8 | human | Witch Hunters Sisters
    Freelancer | 50 20 21 | 4 4 3 4 3 1 4 1 7 | human | Sisters Possessed Undead Skaven
    Elf Ranger | 40 20 12 | 5 4 5 3 3 1 6 1 8 | elf | Sisters Possessed Undead Skaven
    Troll Slayer | 25 10 12 | 3 4 3 3 4 1 2 1 9 | dwarf | Sisters Possessed Undead Skaven
"""


def priced(line):
    for part in line.split("; "):
        names, base, dice, times = re.fullmatch(r"(.+) (\d+)\+?(\d?d6)?×?(\d+)?", part).groups()
        yield from ((name, int(base), dice, int(times or 1)) for name in names.split(", "))


@built_once
def trading(faction="", **house):
    """After a draw. All three heroes have explored, and the Spearmen have 1 xp."""
    return bands(faction, **house).fight().skip_to("veterans")


def allowed(club, command):
    try:
        return bool(club.do(command, dry_run=True))
    except Refusal:
        return False


@pytest.mark.parametrize("models", [3, 4, 6, 7, 9, 10, 12, 13, 15, 16, 20])
def test_wyrdstone_sells_by_the_shards_and_the_models(models):
    club = trading().hire("Grim", "pit-fighter").given("Reavers", gold=0, wyrdstone=30)
    club.set("Spearmen", count=models - 3)
    for shards, *prices in rows(WYRDSTONE):
        club.do(c.Sell("Reavers", "wyrdstone", int(shards)))
        club.shows("Reavers", gold=int(prices[min((models - 1) // 3, 5)]), wyrdstone=30 - int(shards))
        club.campaign.undo()


def test_wyrdstone_sells_once_after_each_battle():
    club, sale = bands().given("Reavers", wyrdstone=5), c.Sell("Reavers", "wyrdstone")
    assert not allowed(club, sale) and not allowed(club.fight(), sale)
    club.finish().do(sale)
    assert not allowed(club, sale) and allowed(club.fight().finish(), sale)


def test_before_a_battle_everything_has_its_base_price_and_sells_for_half():
    club, gold = band(), 5000
    for name, base, *_ in priced("; ".join([COMMON, *(line for _, line in rows(RARE))])):
        club.do(c.Buy("Reavers", name), c.Buy("Reavers", name, 1), c.Sell("Reavers", name))
        assert club["Reavers"].gold == (gold := gold - base - 1 + base // 2), name


@pytest.mark.parametrize(("rarity", "line"), rows(RARE))
def test_a_rare_item_is_found_on_its_rarity_and_bought_once_at_its_rolled_price(rarity, line):
    for name, base, dice, times in priced(line):
        (club := trading()).perform("seek", "Hans", item=name)
        assert not allowed(club.play(f"Hans/rarity 2d6={int(rarity) - 1}"), c.Buy("Reavers", name, base))
        club.perform("seek", "Otto", item=name)
        club.play(f"Otto/rarity={rarity}").play((dice and f"Otto/price {dice}=5") or "").buy("Reavers", name)
        assert (club["Reavers"].gold, allowed(club, c.Buy("Reavers", name))) == (
            500 - base - 5 * times * bool(dice),
            False,
        )


def test_common_items_need_no_seeking_and_unlisted_ones_sell_for_half_their_cost():
    club = trading()
    assert all(allowed(club, c.Buy("Reavers", name)) for name, *_ in priced(COMMON))
    club.do(c.Buy("Hans", "Parrot", 9), c.Sell("Hans", "Parrot"))
    club.shows("Reavers", gold=495)


@pytest.mark.parametrize(("name", "price"), {"Gem": 10, "Jewelled Sword": 10, "Jewelled Dagger": 2}.items())
def test_treasure_sells_for_its_worth(name, price):
    (club := bands().given("Reavers", name)).do(c.Sell("Reavers", name))
    club.shows("Reavers", gold=500 + price)


@pytest.mark.parametrize(("house", "price"), [({}, 7), ({"sell_rounding": "up"}, 8), ({"sell_percent": 100}, 15)])
def test_the_house_rules_of_every_game_apply(house, price):
    (club := bands(**house).given("Otto", "Flail")).do(c.Sell("Otto", "Flail"))
    club.shows("Reavers", gold=500 + price)


def test_a_master_map_sells_as_a_map_whatever_was_paid():
    (club := bands()).buy("Hans", "Mordheim Map", 40)
    club.play("map=6").do(c.Sell("Hans", "Master Map"))
    club.shows("Reavers", gold=470)


@pytest.mark.parametrize(
    ("faction", "has", "item", "least"),
    [
        *(("", {"condition": ("skill:Streetwise",)}, "Pistol", 6), ("", {"item": ("Jewel", "Jewel")}, "Pistol", 7)),
        *(("Marienburg", {"condition": ("Streetwise",), "item": ("Jewel",)}, "Pistol", 4),),
        *(("Sisters", {}, "Holy Relic", 6), ("Witch Hunters", {}, "Holy Relic", 8), ("Skaven", {}, "Black Lotus", 7)),
    ],
)
def test_what_makes_seeking_easier(faction, has, item, least):
    for total in (least - 1, least):
        (club := trading(faction)).rule("Otto", add={"xp": 1}, **has)
        club.perform("seek", "Otto", item=item)
        club.play(f"Otto/rarity={total}").skip_to()
        assert allowed(club, c.Buy("Hans", item)) == (total == least)


@pytest.mark.parametrize(("faction", "type"), [("Sisters", "sister-superior"), ("Witch Hunters", "warrior-priest")])
def test_holy_things_come_easily_to_sisters_and_priests(faction, type):
    club = bands(faction).hire("Pia", type).fight().finish()
    club.perform("seek", "Pia", item="Blessed Water")
    assert club.asked() == ["Pia/price"]
    club.campaign.undo()
    club.perform("seek", "Pia", item="Holy Relic")
    assert club.play("Pia/rarity=6").asked() == ["Pia/price"]


def test_only_explorers_seek_once_each_and_a_find_lasts_until_the_next_battle():
    club = bands().fell("Greta", absent=["Otto"]).finish()
    club.perform("seek", "Hans", item="Pistol")
    assert not any(allowed(club, c.Perform("seek", name, {"item": "Pistol"})) for name in ("Hans", "Greta", "Otto"))
    assert allowed(club.play("Hans/rarity=12"), c.Buy("Otto", "Pistol"))
    assert not allowed(club, c.Buy("Spearmen", "Pistol"))
    assert not allowed(club.fight().finish(), c.Buy("Otto", "Pistol"))


def test_a_misspelt_rare_item_gets_a_suggestion():
    with refused(Refusal, "Did you mean Pistol"):
        trading().perform("seek", "Hans", item="pistl")


def test_upkeep_is_asked_of_those_who_fought_even_with_an_empty_purse():
    club = bands().hire("Grim", "pit-fighter").hire("Zed", "warlock").hire("Ug", "ogre-bodyguard")
    club.given("Reavers", gold=14).fight(absent=["Zed"]).skip_to("upkeep").refuses(
        "Grim/upkeep", "pay", "more than they have"
    )
    assert club.asked() == ["Grim/upkeep", "Ug/upkeep", "veterans"]
    club.do(c.Sell("Greta", "Sword"))
    club.play("Grim/upkeep=pay; Ug/upkeep=leave").shows("Reavers", gold=4)
    club.shows("Ug", status="dismissed")


@pytest.mark.parametrize(
    ("type", "beside", "fee"),
    [("elf-ranger", "dwarf", 40), ("elf-ranger", "elf", 20), ("troll-slayer", "elf", 20), ("troll-slayer", "ogre", 10)],
)
def test_elves_and_dwarfs_ask_double_beside_each_other(type, beside, fee):
    (club := bands().hire("Sword", type).given("Reavers", gold=100)).recruit("Reavers", "Odd", "hero", 0, [beside])
    club.fight().skip_to("upkeep").play("Sword/upkeep=pay").shows("Reavers", gold=100 - fee)


@pytest.mark.parametrize(("house", "price"), [({}, 25 + 10 + 6), ({"veteran_cost": 5}, 25 + 10 + 15)])
def test_veterans_cost_gold_and_come_from_a_pool_that_lasts_until_the_next_battle(house, price):
    club, another = trading(**house).given("Spearmen", xp=3), c.Recruit("Reavers", "Spearmen")
    assert not allowed(club, another)
    club.play("veterans 2d6=5").do(another)
    assert (club["Reavers"].gold, allowed(club, another)) == (500 - price, False)
    assert not allowed(club.given("Spearmen", xp=1).finish().only("Hans").skip_to("veterans"), another)


@pytest.mark.parametrize("faction", TYPES)
def test_a_factions_types(faction):
    for line in TYPES[faction].split("; "):
        type, role, cost, xp, most, numbers, tags = re.fullmatch(
            r"(\D+) ([LHG]) (\d+) (\d+) (\S+) ([\d ]+)(.*)", line
        ).groups()
        club = band(faction, extra_models=5).hire("First", type.upper())
        club.shows("First", **profile(numbers), xp=int(xp), role="henchman" if role == "G" else "hero")
        club.shows("First", tags=tuple(tags.split() or ["skaven" if faction == "Skaven" else "human"]))
        rating = int(xp) + (20 if "large" in tags else 5)
        club.shows("Reavers", gold=5000 - int(cost), leader="First" * (role == "L"), rating=rating)
        if more := [c.Recruit("Reavers", f"No {n}", type) for n in range(1, 11 if most == "-" else int(most))]:
            club.do(*more)
        assert allowed(club, c.Recruit("Reavers", "Last", type, "hero")) == (most == "-"), type
        assert not allowed(band("Undead" if faction == "Skaven" else "Skaven"), c.Recruit("Reavers", "Stray", type))


@pytest.mark.parametrize(("type", "prices", "numbers", "race", "not_for"), rows(HIRED))
def test_a_hired_sword(type, prices, numbers, race, not_for):
    (cost, upkeep, rating), club = map(int, prices.split()), band().hire("Sword", type)
    club.shows("Sword", **profile(numbers), role="hired-sword", xp=0, upkeep=upkeep, tags=(race,))
    club.given("Sword", xp=3).shows("Reavers", gold=5000 - cost, rating=rating + 3)
    another = c.Recruit("Reavers", "Another", type)
    assert not allowed(club, another)
    assert [faction for faction in TYPES if allowed(band(faction), another) == (faction in not_for)] == []


@pytest.mark.parametrize(
    ("faction", "gold", "size", "hires"),
    [
        *(("Traders of MARIENBURG", 600, 15, False), ("Ostland", 500, 15, True), ("", 500, 15, True)),
        *(("the witch hunter's own", 500, 12, False), ("Skaven of Clan Eshin", 500, 20, False)),
    ],
)
def test_a_faction_is_known_by_a_word_in_its_name(faction, gold, size, hires):
    (club := empty()).do(c.Found("Reavers", "Ann", faction))
    assert (club["Reavers"].gold, allowed(club, c.Recruit("Reavers", "Odd", "ghoul"))) == (gold, hires)
    club.do(*(c.Recruit("Reavers", f"No {n}", cost=0) for n in range(size)))
    assert not allowed(club, c.Recruit("Reavers", "Last", cost=0))


def test_what_takes_a_place_and_what_adds_one():
    club, another = bands(extra_models=-9).hire("Grim", "pit-fighter"), c.Recruit("Reavers", "Spearmen")
    assert not allowed(club, another) and not allowed(club, c.Buy("Hans", "Wardog"))
    club.hire("Tuck", "halfling-scout").buy("Hans", "Wardog")
    assert not allowed(club, another)
    club.given("Reavers", "Halfling Cookbook", "Halfling Cookbook").do(another)
    assert not allowed(club, another)


@pytest.mark.parametrize(("house", "heroes", "group"), [({}, 6, 5), ({"max_heroes": 3, "max_group": 7}, 3, 7)])
def test_the_most_heroes_and_the_largest_group(house, heroes, group):
    club = bands(heroes=heroes - 1, **house).hire("Pip", "youngblood").hire("Mob", "warrior", group)
    for command in (("Pop", "youngblood"), ("Mob",)):
        assert not allowed(club, c.Recruit("Reavers", *command))


def test_fewer_than_three_models_only_warns():
    (club := bands()).do(c.Dismiss("Vermin"))
    assert club.battle("draw", Reavers={}, Rats={}).warnings == ["Rats have fewer than 3 models."]


@pytest.mark.parametrize(
    ("unit", "items", "cause"),
    [
        ("Otto", "Dagger,Halberd,Shield,Ithilmar Sword", "hand weapon"),
        ("Otto", "Pistol,Pistol,Bow,Pistol,Sling", "missile weapon"),
        ("Spearmen", "Bow,Helmet,Shield,Lantern", "Only heroes"),
        *(("Grim", "Sword", "fixed"), ("Dogs", "Helmet", "animal")),
    ],
)
def test_the_last_of_these_items_is_one_too_many(unit, items, cause):
    club, (*held, last) = bands().hire("Grim", "pit-fighter").hire("Dogs", "warhound"), items.split(",")
    for item in held:
        club.buy(unit, item)
    with refused(Refusal, cause):
        club.buy(unit, last)


def test_the_dismissed_leave_their_gear_and_the_leader_stays():
    (club := bands()).do(c.Dismiss("Greta"))
    assert (club["Reavers"].items, allowed(club, c.Dismiss("Hans"))) == (["Helmet", "Lantern", "Sword"], False)


def test_a_reports_spoils_land_at_once_and_the_standings_go_by_rating():
    club = bands().fell("Otto", winner="Rats", gold=15, wyrdstone=2, items=["2x Sword", "Odd Key"])
    club.shows("Reavers", gold=515, wyrdstone=2, items=["Odd Key", "Sword", "Sword"])
    assert [line.name for line in standings(club.timeline)] == ["Reavers", "Rats"]
