"""Types, traits, gear and the limits of a standard company."""

from pkgutil import get_data

import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from ledger.intake.price_lists import read_price_list
from tests.club import refused
from tests.ledger.games.coasts.companies import Listed, defeat, losing

TROOPS = """
Small Skirmishers|1|4|5|1|6/5/5|5/8|6/5/12|Elusive Nimble
Large Skirmishers|2|8|5|1|6/5/5|5/8|6/5/12|Elusive Nimble
Footmen|3|12|4|2|6/5/5|5/8|6/5/6|Defensive Shieldwall
Armoured Footmen|6|12|4|3|6/4/5|5/6|6/5/6|Shieldwall
Small Marines|3|6|4|2|6/4/5|5/8|6/5/6|Sealegged
Large Marines|6|12|4|2|6/4/5|5/8|6/5/6|Sealegged
Horsemen|6|6|4|3|5/4/5|5/12||Defiant
Heavy Beast|6|6|3|4|5/3/6|6/10||Reckless
Light Beast|4|6|4|3|5/4/6|6/12||Reckless Nimble
Elite Cavalry|6|6|3|4|5/3/5|7/10||Reckless Defiant
Heavy Cavalry|4|6|4|3|5/4/5|5/10||Defiant
Light Cavalry|4|6|5|3|7/5/6|5/12|6/5/12|
Elite Engine|6|6|4|3|-/-/5|7/4|5/4/24|Ponderous
Heavy Engine|4|6|5|2|-/-/6|8/2|6/5/24|Ponderous
Light Engine|4|6|5|1|-/-/6|8/4|6/5/18|
Elite Foot|5|12|3|4|5/3/4|5/6||
Heavy Foot|4|12|4|3|6/5/4|5/6||Defensive
Light Foot|3|12|4|2|6/5/4|5/8||Defensive
""".strip().splitlines()
PLAIN_TRAITS = {
    -2: ["Cowardly"],
    0: ["Unfeeling"],
    1: ["Well-Armed", "Troll-Foe"],
    2: ["Apprentice", "Move Freely", "Self-Destruct", "Terrifying"],
    3: ["Stealthy", "Summoner", "Unerring", "Vicious"],
    4: ["Caster", "Wyrmbane"],
}
CAPTAINS_TRAITS = (
    *("Reprehensible", "Vapid", "Blood-shy", "Feeble", "Wicked", "Shrewd", "Resolute", "Capable"),
    *("Compelling", "Prodding", "Aggressive", "Projectile", "Dangerous", "Calming", "Abjured", "Incredible"),
)


@pytest.mark.parametrize("row", TROOPS)
def test_a_type_gives_its_points_values_profile_and_traits(row):
    name, *numbers, melee, move, missile, traits = row.split("|")
    group = Listed().hire("Hird", name)
    assert [group.cost, group.fs, group.resolve, group.toughness] == list(map(int, numbers))
    assert group.profile == {"Melee": melee, "Move": move} | ({"Missile": missile} if missile else {})
    assert (group.role, group.tags, list(group.traits)) == ("group", (), traits.split())


@pytest.mark.parametrize(
    ("name", "values", "traits"),
    [
        ("Raft", {"fs": 2}, ["Beachable"]),
        ("Boat", {"fs": 4, "toughness": 1}, ["Beachable"]),
        ("Karvi", {"fs": 6, "toughness": 2}, ["Beachable"]),
        ("Knarr", {"fs": 6, "toughness": 2}, []),
        ("Snekkja", {"fs": 8, "toughness": 2}, ["Beachable"]),
        ("Noos Galley", {"fs": 8, "toughness": 3}, ["Ramming"]),
        ("Small Galley", {"fs": 8, "toughness": 3}, []),
        ("Large Galley", {"fs": 12, "toughness": 4}, []),
        ("Skeid", {"fs": 10, "toughness": 4}, ["Beachable"]),
    ],
)
def test_a_ship_is_tagged_and_worth_nothing(name, values, traits):
    ship = Listed("standard").hire("Gull", name)
    assert (ship.cost, ship.tags, ship.values, list(ship.traits)) == (0, ("ship",), {"glory": 0, **values}, traits)


@pytest.mark.parametrize(("points", "trait"), [(n, trait) for n, traits in PLAIN_TRAITS.items() for trait in traits])
def test_a_bought_trait_adds_its_points(points, trait):
    group = Listed().hire("Hird", "Elite Foot", trait)
    assert (group.cost, group.traits) == (5 + points, (trait,))


@pytest.mark.parametrize(
    ("kind", "traits", "cost", "line", "figures", "kept"),
    [
        ("Light Engine", ["Short-Ranged"], 3, "Missile", "6/5/9", []),
        ("Elite Foot", ["Throwers"], 6, "Missile", "6/5/6", []),
        ("Elite Foot", ["Shooters"], 7, "Missile", "6/5/18", []),
        ("Light Cavalry", ["Accurate"], 6, "Missile", "6/4/12", []),
        ("Elite Foot", ["Shooters", "Accurate", "Short-Ranged"], 8, "Missile", "6/4/9", []),
        ("Light Beast", ["Composed"], 6, "Move", "5/12", ["Nimble"]),
        ("Footmen", ["Offensive"], 5, "Melee", "6/4/5", ["Shieldwall"]),
    ],
)
def test_a_trait_changes_the_profile(kind, traits, cost, line, figures, kept):
    group = Listed().hire("Hird", kind, *traits)
    assert (group.cost, group.profile[line], list(group.traits)) == (cost, figures, kept + traits)


@pytest.mark.parametrize(
    ("kind", "cost", "toughness"),
    [("Horsemen", 8, 4), ("Elite Cavalry", 8, 5), ("Heavy Cavalry", 6, 4), ("Light Cavalry", 6, 4)],
)
def test_a_chariot_toughens_cavalry(kind, cost, toughness):
    group = Listed().hire("Hird", kind, "chariot")
    assert (group.cost, group.toughness, group.traits[-1]) == (cost, toughness, "Chariot")


@pytest.mark.parametrize(
    ("kind", "traits", "why"),
    [
        ("Elite Foot", ["Short-Ranged"], "with a Missile"),
        ("Elite Foot", ["Accurate", "Shooters"], "with a Missile"),
        ("Footmen", ["Throwers"], "with no Missile"),
        ("Elite Foot", ["Throwers", "Shooters"], "with no Missile"),
        ("Heavy Beast", ["Chariot"], "Cavalry"),
        ("Footmen", ["Composed"], "no Reckless"),
        ("Light Engine", ["Offensive"], "no Defensive"),
        ("Footmen", ["Caster", "caster"], "twice"),
        ("Footmen", ["Troll-Foe", "troll-foe"], "twice"),
        ("", ["Caster"], "no listed type"),
    ],
)
def test_a_trait_that_does_not_fit_is_refused_unless_overruled(kind, traits, why):
    club = Listed()
    with refused(Overrulable, why):
        club.hire("Hird", kind, *traits, cost=5)
    assert traits[0] in club.hire("Hird", kind, *traits, cost=5, force="agreed").traits


@pytest.mark.parametrize("trait", ["Stealthi", "Shrewd", "Defensive", "-Foe", "bane"])
def test_an_unknown_trait_is_refused(trait):
    with refused(Refusal, "no trait for a Group"):
        Listed().hire("Hird", "Elite Foot", trait)


def test_made_up_traits_each_cost_their_points_and_a_given_cost_replaces_the_whole():
    club = Listed()
    assert club.hire("Hird", "Footmen", "Elf-Foe", "Orc-Foe", "Elfbane").cost == 9
    assert club.hire("Levy", "Footmen", "Caster", cost=2).cost == 2


# Captains and Champions


@pytest.mark.parametrize("role", ["captain", "champion"])
def test_hit_dice_give_a_profile_and_no_points(role):
    club = Listed("standard")
    unit = club.hire("Ulf", role=role, cost=13)
    assert (unit.values, club["Wolves"].points) == ({"glory": 0, "fs": 26, "resolve": 4, "toughness": 1}, 0)
    assert unit.profile == {"Melee": "5/5/5", "Move": "5/8", "Missile": "6/5/-"}


def test_a_captain_of_the_core_game_has_no_profile():
    captain = Listed().captain(cost=0, item=("Heavy Weapon",))
    assert (captain.values, captain.profile) == ({"glory": 0}, {})


@pytest.mark.parametrize(("total", "trait"), list(enumerate(CAPTAINS_TRAITS, 3)))
def test_a_captains_trait_is_free_and_goes_by_name_or_roll(total, trait):
    for typed in (trait, str(total)):
        captain = Listed().captain(typed)
        assert (captain.traits, captain.cost) == ((trait,), 4)


@pytest.mark.parametrize(
    ("role", "picked", "tag", "why"),
    [
        ("captain", ["", "Vapid", "Shrewd"], (), "takes one trait"),
        ("captain", ["", "Caster"], (), "no trait for a Captain"),
        ("captain", ["Footmen"], (), "in place of a type"),
        ("champion", ["Footmen"], (), "in place of a type"),
        ("champion", ["", "Vapid"], (), "takes no trait"),
        ("champion", [], ("captains-group",), "fights alone"),
    ],
)
def test_what_a_captain_or_champion_cannot_take(role, picked, tag, why):
    with refused(Refusal, why):
        Listed().hire("Ulf", *picked, role=role, cost=3, tag=tag)


@pytest.mark.parametrize(
    ("item", "kind", "value", "amount"),
    [
        ("Light Weapon", "melee", "dice", 4),
        ("Medium Weapon", "melee", "dice", 8),
        ("Heavy Weapon", "melee", "dice", 12),
        ("Light Armour", "armour", "toughness", 2),
        ("Heavy Armour", "armour", "toughness", 3),
        ("Shield", "shield", "toughness", 2),
    ],
)
def test_gear_is_free_one_of_a_kind_and_not_for_groups(item, kind, value, amount):
    club = Listed()
    assert getattr(club.captain(item=(item,)), value) == amount
    assert [(held.kind, held.cost) for held in club.state.units[club["Ragna"].id].items] == [(kind, 0)]
    with refused(Overrulable, "slot is full"):
        club.buy("Ragna", item)
    club.hire("Hird", "Footmen")
    for command in (c.Buy("Hird", item), c.Give("Ragna", item, "Hird")):
        with refused(Overrulable, "only a Captain or Champion"):
            club.do(command)


def test_armour_from_a_ruling_counts():
    club = Listed()
    club.captain()
    club.rule("Ragna", item=("Heavy Armour",))
    assert club["Ragna"].toughness == 3


# Limits


def filled(faction, kind, count, **house):
    club = Listed(faction, **house)
    for number in range(count):
        club.hire(f"Band {number}", kind)
    return club


@pytest.mark.parametrize(
    ("kind", "count", "house", "why", "room"),
    [
        ("Horsemen", 4, {}, "25 points.* 24 ", ["0 of 24 points", "4 of 8 Groups"]),
        ("Small Skirmishers", 8, {}, "9 Groups.* 8 ", ["16 of 24 points", "0 of 8 Groups"]),
        ("Horsemen", 1, {"company_points": 6}, "7 points", ["0 of 6 points", "7 of 8 Groups"]),
        ("Horsemen", 2, {"max_groups": 2}, "3 Groups", ["12 of 24 points", "0 of 2 Groups"]),
    ],
)
def test_a_standard_company_is_limited_until_its_first_skirmish(kind, count, house, why, room):
    club = filled("standard", kind, count, **house)
    club.hire("Gull", "Karvi", cost=13)
    club.captain()
    assert club.room("Wolves") == room
    with refused(Overrulable, why):
        club.hire("Scouts", "Small Skirmishers")
    club.rivals()
    club.fight()
    assert (club.hire("Scouts", "Small Skirmishers").cost, club.room("Wolves")) == (1, [])


@pytest.mark.parametrize(
    ("picked", "worth"),
    [
        (["Small Skirmishers", "Short-Ranged"], 0),
        (["Small Skirmishers", "Cowardly"], 0),
        (["Horsemen", "Caster", "Vicious"], 13),
    ],
)
def test_only_a_standard_companys_groups_are_always_worth_1_to_12(picked, worth):
    club = filled("standard", "Footmen", 1)
    club.rivals()
    club.fight()
    with refused(Overrulable, f"1 to 12 points.* {worth}"):
        club.hire("Hird", *picked)
    assert club.hire("Hird", "Horsemen", "Caster", "Chariot").cost == 12
    assert filled("open", "Horsemen", 9).hire("Hird", *picked).cost == worth


def test_group_points_is_a_house_rule():
    with refused(Overrulable, "1 to 5 points"):
        Listed("standard", group_points=5).hire("Hird", "Horsemen")


@pytest.mark.parametrize("faction", ["standard", "open"])
@pytest.mark.parametrize("kind", ["Footmen", "Karvi"])
def test_fame_limits_recruiting_in_both_factions(faction, kind):
    with refused(Overrulable, "Glory 0 at most"):
        Listed(faction).hire("Hird", kind, set={"glory": 1})


def test_a_defector_ignores_the_limits():
    club = filled("standard", "Horsemen", 4)
    club.captain(set={"glory": 9})
    club.set("Wolves", fame=30)
    club.rivals()
    club.recruit("Ravens", "Giants", "group", 15)
    club.muster()
    club.answer("Giants/refusal", 1)
    club.answer("Giants/defection", 1)
    assert club["Wolves"].points == 39


def test_a_ship_musters_and_is_defeated_as_any_group_is():
    club = filled("standard", "Footmen", 1)
    club.hire("Gull", "Karvi")
    club.rivals(fame=1)
    club.muster()
    assert club.open() == {"Band 0/refusal", "Gull/refusal"}
    club.answer("Band 0/refusal", 6)
    club.answer("Gull/refusal", 6)
    club.fight(losing(defeat("Band 0")))
    assert "every enemy Group was defeated" not in [why for _, why in club.lines("Ravens", "fame")]
    assert (1, "the enemy had more points, 3 against 0") in club.lines("Ravens", "fame")


@pytest.mark.parametrize("faction", ["", "Seafolk"])
def test_any_other_faction_is_a_label(faction):
    club = Listed(faction)
    club.captain(item=("Heavy Weapon", "Light Weapon", "Shield"))
    group = club.hire("Hird", "Footmen", cost=30, tag=("captains-group",), item=("Shield",))
    assert (club["Wolves"].faction, club["Ragna"].values, group.values) == (faction, {"glory": 0}, {"glory": 0})
    assert club.market.draft() is None
    with refused(Refusal, "pick no trait"):
        club.hire("Levy", "", "Caster", cost=3)


# A club's own numbers


def test_a_price_list_changes_types_traits_and_gear():
    club = Listed()
    prices = """Name,Kind,Cost,Toughness
Horsemen,group,5,2
Berserks,group,7,3
Chariot,item,3,2
Cowardly,item,1,
Bane,item,2,
Shield,item,0,3
"""
    club.do(read_price_list(prices.encode(), "prices.csv", club.state, club.campaign.game)[0])
    riders = club.hire("Riders", "Horsemen", "Chariot", "Cowardly", "Elfbane")
    assert (riders.cost, riders.fs, riders.toughness) == (5 + 3 - 1 + 2, 6, 2 + 2)
    assert club.hire("Bears", "Berserks", "Vicious").cost == 10
    assert club.captain(item=("Shield",)).toughness == 4
    assert {"Chariot", "Cowardly", "Bane"}.isdisjoint(item.name for item in club.market.stock())


@pytest.mark.parametrize("weight", ["light", "medium", "heavy"])
def test_house_rules_change_a_champions_numbers(weight):
    club = Listed(champion_fs=3, champion_resolve=5, champion_toughness=2, **{f"{weight}_weapon_dice": 5})
    captain = club.captain(item=(f"{weight} weapon",))
    assert (captain.fs, captain.resolve, captain.toughness, captain.dice) == (12, 5, 2, 20)


def test_the_tables_ship_with_their_notice():
    notice = get_data("ledger.games.coasts", "NOTICE.txt").decode()
    assert "Copyright 2021 Michael T. Lombardi" in notice and "Permission is hereby granted" in notice


# Picking


def offered(club, *taken):
    shelves = club.market.draft(taken).shelves()
    return {shelf.pick.name: [option.value for option in shelf.options] for shelf in shelves if shelf.options}


def test_a_captain_is_picked_without_typing():
    club = Listed("standard")
    taken = [("role", "captain"), ("cost", "4"), ("trait", "Shrewd"), ("item", "Heavy Weapon"), ("item", "Shield")]
    for count, (pick, value) in enumerate(taken):
        assert value in offered(club, *taken[:count])[pick]
    assert offered(club, *taken) == {"item": ["Heavy Armour", "Light Armour"]}
    club.do(club.market.draft(taken).command("Ragna"))
    assert (club["Ragna"].dice, offered(club)) == (12, {"role": ["group", "champion"]})


def test_a_group_is_offered_what_fits_its_type_and_the_points_left():
    club = Listed("standard", company_points=4)
    types = offered(club, ("role", "group"))["type"]
    assert {"Heavy Foot", "Skeid"} <= set(types) and "Elite Foot" not in types
    assert offered(club, ("role", "group"), ("type", "Light Foot")) == {
        "trait": ["Cowardly", "Unfeeling", "Well-Armed", "Throwers"],
        "tag": ["captains-group"],
    }
