import pytest

from ledger import commands as c
from ledger.errors import Overrulable
from tests.club import refused
from tests.ledger.games.noctvale.retinues import listed, several

# Who may carry it, its kind and slots, and the prices.
SHELVES = [
    ("Knights/Ironbound", "", "melee", 1, "Dagger 10"),
    ("Knights/Ironbound", "", "two-handed", 2, "Staff 20"),
    ("Knights/Ironbound", "One-Handed", "melee", 1, "Javelin 15; Hand Axe 20; Mace 20; Sword 25; Battle Axe 25"),
    ("Knights/Ironbound", "One-Handed", "melee", 1, "Flail 25; Spear 25; Rapier 40"),
    ("Knights/Ironbound", "Two-Handed", "two-handed", 2, "Maul 35; Halberd 45; War Axe 45; Greathammer 45"),
    ("Knights/Ironbound", "Two-Handed", "two-handed", 2, "Glaive 50; Great Sword 50"),
    ("Knights/Ironbound", "Archery", "ranged", 2, "Shortbow 40; Longbow 50; Crossbow 65; Heavy Crossbow 90"),
    ("Knights/Ironbound", "Thrown", "ranged", 1, "Throwing Stars 10; Sling 20"),
    ("Knights/Ironbound", "Firearms", "ranged", 2, "Musket 100; Blunderbuss 115; Long Rifle 125"),
    ("Folk/Alchemists", "Firearms", "ranged", 1, "Pistol 90; Bomb 40"),
    ("Knights/Ironbound", "Firearms", "gear", 1, "Brace of Pistols 25"),
    ("Knights/Ironbound", "", "shield", 1, "Buckler 10; Shield 25; Tower Shield 50"),
    ("Knights/Ironbound", "", "armour", 0, "Light Armor 50; Medium Armor 115; Heavy Armor 185"),
    ("Knights/Ironbound", "", "gear", 2, "Instrument 65; Icon 75"),
    ("Knights/Ironbound", "", "gear", 0, "Climbing Rope 35; Silver 40"),
    ("Cult/Binders", "", "gear", 1, "Wand 35"),
    ("Cult/Binders", "", "gear", 0, "Summoning Crystal 35"),
    ("Folk/Runecasters", "", "consumable", 1, "Rune-stones 15"),
    ("Folk/Alchemists", "", "consumable", 1, "Smoke Bomb 25"),
    ("Folk/Alchemists", "", "consumable", 0, "Adder's Kiss 25; Blight Extract 40; Vitriol 50; Silversbane 65"),
    ("Folk/Alchemists", "", "consumable", 0, "Widow's Tears 75"),
]
ITEMS = [(*shelf, *line.rsplit(" ", 1)) for *shelf, lines in SHELVES for line in several(lines)]
SCARCE = several("Bomb; Smoke Bomb; Adder's Kiss; Blight Extract; Vitriol; Silversbane; Widow's Tears")


def bought(club, holder, name, **options):
    before = club["Lanterns"].crowns
    club.buy(holder, name, **options)
    return before - club["Lanterns"].crowns


@pytest.mark.parametrize(("faction", "feat", "kind", "slots", "name", "cost"), ITEMS)
def test_an_items_price_kind_slots_and_feat(faction, feat, kind, slots, name, cost):
    club = listed(faction)
    club.hire("Vera", "leader", feat=feat, item=name)
    [item] = club.state.units[club["Vera"].id].items
    assert (item.kind, item.cost) == (kind, int(cost))
    club.buy("Vera", "Dagger", count=3 - slots)
    with refused(Overrulable, "3 slots, .* would take 4"):
        club.buy("Vera", "Dagger")
    if feat:
        with refused(Overrulable, f"fighters with {feat}"):
            club.hire("Bram", "elite", item=name)


def test_the_shop_has_nothing_else_and_only_with_lists():
    assert sorted(item.name for item in listed("Folk/Witches").market.stock()) == sorted(row[-2] for row in ITEMS)
    assert listed("Folk").market.stock() == []


@pytest.mark.parametrize(
    ("faction", "picks", "allowed"),
    [
        ("Knights/Paladins", (), "Tower Shield; Light Armor; Medium Armor; Heavy Armor"),
        ("Hunters/Paladins", (), "Light Armor; Medium Armor"),
        ("Folk/Witches", (), "Tower Shield; Light Armor"),
        ("Cult/Witches", (), "Wand"),
        ("Cult/Witches", ("feat:Magic Armor",), "Wand; Light Armor; Medium Armor; Heavy Armor"),
        ("Hunters/Binders", (), "Light Armor; Medium Armor; Summoning Crystal"),
        ("Hunters/Runecasters", (), "Light Armor; Medium Armor; Rune-stones"),
        ("Cult/Diabolists", ("spell:Summon Daemon",), "Wand; Summoning Crystal"),
        ("Cult/Bell-keepers", ("spell:Summon Skeleton",), "Wand; Summoning Crystal"),
        ("Cult/Vampires", ("spell:Summon Bats",), "Wand; Summoning Crystal"),
        ("Cult/Vampires", ("spell:Leech",), "Wand"),
    ],
)
def test_who_may_carry_what_needs_no_proficiency(faction, picks, allowed):
    anybodys = "Dagger; Staff; Buckler; Shield; Instrument; Icon; Climbing Rope; Silver"
    offered = listed(faction).offered("role:leader", "type:steady", *picks)["item"]
    assert set(offered) == set(several(f"{anybodys}; {allowed}"))


@pytest.mark.parametrize(
    ("faction", "picks", "kit", "extra", "cause"),
    [
        ("Knights/Ironbound", {}, "Light Armor", "Heavy Armor", "armor slot is full"),
        ("Cult/Binders", {}, "Summoning Crystal; Summoning Crystal", "Summoning Crystal", "2 × Summoning Crystal"),
        ("Folk/Constables", {"feat": "Firearms"}, "Brace of Pistols; Pistol; Pistol; Staff", "Pistol", "would take 4"),
        ("Cult/Werebeasts", {"mark": "Rat"}, "Staff; Shield; Dagger", "Dagger", "4 slots"),
        ("Hunters/Werebeasts", {"mark": "Rat", "feat": "Thrown"}, "Staff; Shield; Sling", "Dagger", "4 slots"),
        ("Cult/Werebeasts", {"mark": "Rat"}, "Staff; Shield", "Buckler", "only for a one-handed weapon"),
    ],
)
def test_a_full_kit_takes_no_more(faction, picks, kit, extra, cause):
    club = listed(faction)
    club.hire("Vera", "leader", item=kit, **picks)
    with refused(Overrulable, cause):
        club.buy("Vera", extra)


def test_the_rats_slot_takes_no_firearm():
    club = listed("Cult/Werebeasts")
    club.hire("Dov", mark="Rat", item="Staff; Shield")
    club.advance("Dov", "outside-feat:Firearms")
    with refused(Overrulable, "no firearm"):
        club.buy("Dov", "Pistol")


def test_a_brace_that_is_needed_cannot_be_sold():
    club = listed("Folk/Constables")
    club.hire("Dov", feat="Firearms", item="Brace of Pistols; Pistol; Pistol; Staff")
    with refused(Overrulable, "would take 4"):
        club.do(c.Sell("Dov", "Brace of Pistols"))


def test_the_stash_has_no_limits_until_its_gear_is_handed_out():
    club = listed("Cult/Witches")
    club.hire("Dov")
    assert bought(club, "Lanterns", "Great Sword", count=5) == 250
    with refused(Overrulable, "Two-Handed"):
        club.do(c.Give("Lanterns", "Great Sword", "Dov"))


def test_an_unlisted_item_needs_no_feat_and_takes_the_slots_of_its_kind():
    club = listed("Cult/Witches", kit_slots=2)
    club.hire("Dov")
    club.buy("Dov", "Scythe", 30, "two-handed")
    club.buy("Dov", "Lantern", 5)
    with refused(Overrulable, "2 slots"):
        club.buy("Dov", "Sickle", 10, "melee")


def test_a_companion_carries_no_fighters_gear():
    club = listed("Cult/Witches")
    club.hire("Dov", feat="Animal Handling")
    club.hire("Tib", type="Cat")
    assert bought(club, "Tib", "Bell", cost=1) == 1
    with refused(Overrulable, "is a Companion"):
        club.buy("Tib", "Dagger")


@pytest.mark.parametrize(
    ("faction", "name", "options", "paid"),
    [
        ("Knights/Hellknights", "Heavy Armor", {}, 195),
        ("Hunters/Hellknights", "Buckler", {}, 20),
        ("Knights/Hellknights", "Sword", {}, 25),
        ("Knights/Hellknights", "Shield", {"cost": 3}, 3),
        *(
            ("Knights/Ironbound", gun, {"tags": ["flintlock"]}, paid)
            for gun, paid in (("Musket", 75), ("Blunderbuss", 90), ("Long Rifle", 100), ("Pistol", 65))
        ),
    ],
)
def test_surcharges_and_discounts(faction, name, options, paid):
    assert bought(listed(faction), "Lanterns", name, **options) == paid


@pytest.mark.parametrize("name", ["Sword", "Bomb", "Brace of Pistols"])
def test_only_a_gun_is_a_flintlock(name):
    with refused(Overrulable, "not a gun"):
        listed("Folk/Alchemists").buy("Lanterns", name, tags=["flintlock"])


@pytest.mark.parametrize("name", SCARCE)
def test_alchemy_is_for_everybody_after_their_first_battle(name):
    club = listed("Folk/Constables")
    club.hire("Dov", feat="Firearms")
    for holder in ("Dov", "Lanterns"):
        with refused(Overrulable, "Only Alchemists"):
            club.buy(holder, name)
    club.draw()
    club.to_economy()
    club.buy("Dov", name)
    assert club["Dov"].items == [name]


def test_a_battle_uses_up_the_consumables_of_those_who_fought():
    club = listed("Folk/Alchemists")
    club.hire("Dov", feat="Firearms", item="Vitriol; Smoke Bomb; Bomb")
    club.hire("Eli", item="Vitriol")
    club.buy("Lanterns", "Vitriol")
    club.buy("Mora", "Vitriol", 50, "consumable")
    club.draw(absent=["Eli"])
    assert [club[name].items for name in ("Dov", "Eli", "Lanterns", "Mora")] == [["Bomb"], *[["Vitriol"]] * 3]


def test_a_found_weapon_comes_from_the_price_list():
    club = listed("Folk/Witches")
    club.hire("Dov")
    club.win_at("ruins")
    club.play(Lanterns_scavengers="none", Lanterns_survival=5)
    assert "Rapier" in [option.value for option in club.campaign.questions("Lanterns")[0].options]
    for name in ("Great Sword", "Longbow", "Silver"):
        with refused(Overrulable, "one-handed"):
            club.answer("Lanterns/weapon", name)
    club.answer("Lanterns/weapon", "sling")
    [item] = club.state.warbands[club["Lanterns"].id].items
    assert (item.name, item.kind, item.cost) == ("Sling", "ranged", 0)
