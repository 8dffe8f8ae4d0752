import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from tests.ledger.games.blightmeer.swords import effects_of, equip, weapon


@pytest.mark.parametrize(
    ("name", "hands", "gold", "melee", "injury", "pierce"),
    [
        ("Dagger", 1, 2, 0, 0, 0),
        ("Sword", 1, 5, 0, 0, 3),
        ("Spear", 1, 5, 2, 0, 0),
        ("Hammer", 1, 5, 0, 4, 0),
        ("Torch", 1, 10, 0, 0, 0),
        ("Divine Hammer", 1, 15, 0, 4, 3),
        ("Pike", 2, 10, 7, 3, 0),
        ("Great Sword", 2, 10, 5, 3, 3),
        ("Great Hammer", 2, 10, 5, 7, 0),
        ("Divine Great Hammer", 2, 30, 5, 7, 3),
        ("Fighting Claws", 2, 20, 0, 0, 3),
        ("Zweihander", 2, 20, 7, 4, 0),
        ("Standard Banner", 2, 20, 2, 0, 0),
        ("Rapier", 1, 20, 3, 0, 0),
    ],
)
def test_a_melee_weapon_adds_its_figures_to_its_bearers(club, name, hands, gold, melee, injury, pierce):
    club.set("Cap", injury=1, pierce=2)
    club.buy("Cap", name)
    assert club["Swords"].gold == 320 - gold
    assert weapon(club, "Cap") == {"to_hit": 12 - melee, "injury": 1 + injury, "pierce": 2 + pierce}
    if hands == 2:
        with pytest.raises(Overrulable, match=f"melee slot is full.*{name}"):
            club.buy("Cap", "Shield")
    else:
        club.buy("Cap", "Shield")


@pytest.mark.parametrize(
    ("name", "gold", "reach", "injury", "pierce", "tags"),
    [
        ("Sling", 5, 15, 0, 0, "light"),
        ("Short Bow", 5, 20, 0, 0, "light"),
        ("Throwing Stars", 10, 10, 0, 0, "light"),
        ("Bow", 10, 25, 0, 0, ""),
        ("Long Bow", 15, 30, 0, 0, ""),
        ("Elvish Bow", 20, 35, 0, 0, ""),
        ("Hand Crossbow", 15, 10, 2, 0, "long-reload dual-wield light"),
        ("Crossbow", 20, 30, 2, 0, "long-reload"),
        ("Pistol", 15, 10, 2, 3, "long-reload dual-wield light blackpowder"),
        ("Rifle", 25, 30, 2, 3, "long-reload blackpowder"),
        ("Blunderbuss", 30, 5, -2, 0, "long-reload blackpowder"),
        ("Shotgun", 20, 10, 0, 0, "magic long-reload"),
        ("Blowpipe", 20, 15, -3, 0, "magic"),
        ("Repeater Crossbow", 20, 30, 0, 0, "magic"),
    ],
)
def test_a_ranged_weapon_hits_on_its_bearers_ranged(club, name, gold, reach, injury, pierce, tags):
    club.set("Cap", ranged=9, injury=1, pierce=2)
    club.buy("Cap", name)
    assert club["Swords"].gold == 320 - gold
    assert weapon(club, "Cap") == {"range": reach, "to_hit": 9, "injury": 1 + injury, "pierce": 2 + pierce}
    assert set(club.state.item_types[name.lower()].tags) == set(tags.split())


@pytest.mark.parametrize(
    ("name", "gold", "better"),
    [
        ("Shield", 5, 4),
        ("Tower Shield", 15, 6),
        ("Light Armour", 10, 1),
        ("Heavy Armour", 20, 2),
        ("Mithril Armour", 40, 3),
    ],
)
def test_armour_and_shields_better_defence_and_are_no_weapons(club, name, gold, better):
    equip(club, "Cap", "Dagger", name)
    assert (club["Swords"].gold, club["Cap"].defence, club["Cap"].attacks) == (318 - gold, 17 - better, 1)
    assert (weapon(club, "Cap"), effects_of(club, "Cap")) == ({}, [])


@pytest.mark.parametrize(
    ("items", "shown", "effects"),
    [
        ([], {"attacks": 1}, ["unarmed"]),
        (["Bow"], {"attacks": 1}, ["unarmed"]),
        (["Sword", "Dagger"], {"attacks": 2}, ["dual-wielding"]),
        (["Fighting Claws"], {"attacks": 2}, []),
        (["Sword", "Pistol"], {"attacks": 1}, []),
        (["Sword", "Pistol", "Pistol"], {"attacks": 1}, ["ranged advantage"]),
        (["Sword", "Shield", "Heavy Armour"], {"defence": 11}, []),
        (["Zweihander"], {"defence": 20}, []),
        (["Sword", "Elven Boots"], {"move": 6}, []),
    ],
)
def test_the_roster_shows_a_unit_as_it_fights(club, items, shown, effects):
    equip(club, "Cap", *items)
    assert {name: getattr(club["Cap"], name) for name in shown} == shown
    assert effects_of(club, "Cap") == effects


def test_an_unset_statistic_shows_no_number(club):
    club.recruit("Swords", "Kit", "hero", 0)
    equip(club, "Kit", "Hammer", "Sword", "Light Armour", "Bow")
    assert not {"attacks", "defence"} & set(vars(club["Kit"]))
    assert "to_hit" not in weapon(club, "Kit")


@pytest.mark.parametrize(
    ("unit", "items"),
    [
        ("Cap", ["Sword", "Hammer", "Rifle", "Heavy Armour", "Bomb", "Horn"]),
        ("Cap", ["Divine Hammer", "Divine Hammer"]),
        ("Cap", ["Spear", "Tower Shield", "Pistol", "Pistol"]),
        ("Cap", ["Pike", "Bow", "Assassin Garb"]),
        ("Joe", ["Sword", "Bow", "Heavy Armour"]),
        ("Joe", ["Bow", "Sword"]),
        ("Joe", ["Sword", "Dagger"]),
        ("Joe", ["Divine Hammer", "Shield"]),
        ("Joe", ["Spear", "Hand Crossbow", "Hand Crossbow"]),
        ("Joe", ["Pike"]),
        ("Mage", ["Sword", "Bomb", "Assassin Garb"]),
        ("Mage", ["Rapier"]),
    ],
)
def test_these_fit(club, unit, items):
    equip(club, unit, *items)
    assert club[unit].items == sorted(items)


@pytest.mark.parametrize(
    ("unit", "items", "says"),
    [
        ("Cap", ["Sword", "Hammer", "Dagger"], "melee slot is full.*Sword, Hammer and Dagger"),
        ("Cap", ["Sword", "Pike"], "melee slot is full.*Sword and Pike"),
        ("Cap", ["Sword", "Shield", "Dagger"], "melee slot is full.*Shield"),
        ("Cap", ["Rifle", "Bow"], "ranged slot is full.*Rifle and Bow"),
        ("Cap", ["Bow", "Bow"], "ranged slot is full"),
        ("Cap", ["Pistol", "Hand Crossbow"], "ranged slot is full.*Pistol"),
        ("Cap", ["Pistol", "Pistol", "Pistol"], "ranged slot is full"),
        ("Cap", ["Heavy Armour", "Light Armour"], "armour slot is full.*Heavy Armour"),
        ("Cap", ["Bomb", "Poison"], "consumable slot is full.*Bomb"),
        ("Cap", ["Horn", "Rapier"], "magic item slot is full.*Horn"),
        ("Cap", ["Bow", "Blowpipe"], "ranged slot is full.*Bow"),
        ("Cap", ["Shield"], "Shield needs a melee weapon"),
        ("Cap", ["Sword", "Shield", "Tower Shield"], "one shield at most"),
        ("Cap", ["Sword", "Shield", "Bow"], "only a light weapon in the ranged slot.*Bow"),
        ("Cap", ["Sword", "Bow", "Shield"], "only a light weapon in the ranged slot.*Bow"),
        ("Cap", ["Spear", "Dagger"], "melee slots would hold Spear and Dagger"),
        ("Cap", ["Dagger", "Spear"], "only a shield goes beside a Spear"),
        ("Cap", ["Spear", "Spear"], "only a shield goes beside a Spear"),
        ("Cap", ["Light Armour", "Assassin Garb"], "no armour or shield.*Light Armour"),
        ("Cap", ["Assassin Garb", "Sword", "Shield"], "no armour or shield.*Shield"),
        ("Joe", ["Sword", "Bow", "Dagger"], "flexible slot is full.*Dagger and Bow"),
        ("Joe", ["Sword", "Dagger", "Sling"], "flexible slot is full.*Dagger and Sling"),
        ("Joe", ["Sword", "Shield", "Sling"], "flexible slot is full.*Shield and Sling"),
        ("Joe", ["Pike", "Sling"], "flexible slot is full.*Pike and Sling"),
        ("Joe", ["Sling", "Pike"], "flexible slot is full.*Pike and Sling"),
        ("Joe", ["Sling", "Bow"], "flexible slot is full.*Sling and Bow"),
        ("Joe", ["Pike", "Dagger"], "melee slot is full.*Pike"),
        ("Joe", ["Light Armour", "Light Armour"], "armour slot is full"),
        ("Joe", ["Divine Hammer", "Dagger"], "only heroes dual-wield a Divine Hammer"),
        ("Joe", ["Dagger", "Divine Hammer"], "only heroes dual-wield a Divine Hammer"),
        ("Joe", ["Divine Great Hammer"], "only heroes carry"),
        ("Joe", ["Bomb"], "no consumable slot"),
        ("Joe", ["Horn"], "no magic item slot"),
        ("Mage", ["Pike"], "melee slot is full.*Arcane Caster"),
        ("Mage", ["Sword", "Dagger"], "melee slot is full.*Sword"),
        ("Mage", ["Sword", "Shield"], "no shield slot"),
        ("Mage", ["Sling"], "no ranged slot"),
        ("Mage", ["Light Armour"], "no armour slot"),
        ("Dog", ["Dagger"], "carry nothing"),
    ],
)
def test_the_last_item_is_refused_with_the_slot_and_what_fills_it(club, unit, items, says):
    equip(club, unit, *items[:-1])
    with pytest.raises(Overrulable, match=says):
        club.buy(unit, items[-1])
    club.buy("Swords", items[-1])
    with pytest.raises(Overrulable, match=says):
        club.do(c.Give("Swords", items[-1], unit))


def test_an_arcane_henchman_has_no_flexible_slot(club):
    club.recruit("Swords", "Imp", "henchman", 0, ["arcane"])
    club.buy("Imp", "Dagger")
    with pytest.raises(Overrulable, match="no ranged slot"):
        club.buy("Imp", "Sling")


@pytest.mark.parametrize("tag", ["animal", "no-equipment"])
def test_some_units_carry_nothing_and_are_never_unarmed(club, tag):
    club.recruit("Swords", "Kit", "hero", 0, [tag])
    assert effects_of(club, "Kit") == []
    with pytest.raises(Overrulable, match="no equipment slot for Horn"):
        club.buy("Kit", "Horn")


@pytest.mark.parametrize("role", ["hero", "henchman"])
def test_a_unit_with_no_ranged_carries_no_ranged_weapon(club, role):
    club.recruit("Swords", "Kit", role, 0, ranged=None)
    assert club["Kit"].ranged == "-"
    with pytest.raises(Overrulable, match="no ranged slot for Sling"):
        club.buy("Kit", "Sling")


@pytest.mark.parametrize("command", [c.Sell("Cap", "Sword"), c.Give("Cap", "Sword", "Swords")])
def test_the_weapon_beside_a_shield_stays_until_the_shield_goes(club, command):
    equip(club, "Cap", "Sword", "Shield")
    with pytest.raises(Overrulable, match="Shield needs a melee weapon"):
        club.do(command)
    club.do(c.Sell("Cap", "Shield"), command)
    assert club["Cap"].items == []


def test_an_unlisted_magic_item_takes_the_slot_of_its_kind(club):
    club.buy("Cap", "Light Armour")
    with pytest.raises(Refusal, match="armour slot is full"):
        club.buy("Cap", "Rune Plate", 20, "armour", ["magic"])


def test_an_item_sells_for_half_rounded_down(club):
    club.buy("Cap", "Sword")
    club.do(c.Sell("Cap", "Sword"))
    assert club["Swords"].gold == 320 - 5 + 2


def test_an_overruled_slot_does_not_hold_up_other_trades(club):
    club.do(c.Buy("Mage", "Light Armour"), force="a scenario's gift")
    club.buy("Mage", "Dagger")
    assert club["Mage"].items == ["Dagger", "Light Armour"]
