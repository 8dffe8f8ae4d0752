import pytest

from ledger import Refusal
from ledger import commands as c
from ledger.errors import Overrulable
from tests.club import refused
from tests.ledger.games.blightmeer.swords import finish, hire, locks_and_mud

BOTH = pytest.mark.parametrize("edition", ["0.91", "0.99"])


@pytest.fixture
def club():
    return locks_and_mud()


def market(club, name):
    return club.campaign.allowed.market(club.state.warbands[club[name].id])


@BOTH
def test_a_recruit_takes_its_type_and_its_gear_by_either_spelling(edition):
    hire(club := locks_and_mud(edition), "Locks", "Ada", "Warden", "Sword / Cleaver", "Eelskin Coat")
    assert (club["Locks"].gold, club["Locks"].leader) == (500 - 70 - 6 - 8, "Ada")
    ada = club["Ada"]
    assert (ada.role, ada.melee, ada.pierce, ada.defence, ada.conditions) == ("hero", 11, 1, 16, [])
    assert ada.items == ["Eelskin Coat", "Sword"]


def test_a_name_that_factions_share_means_the_warbands_own_type(club):
    hire(club, "Locks", "Al", "Hand")
    hire(club, "Mud", "Bo", "Hand", "Cudgel")
    assert (club["Al"].cost, club["Al"].melee, club["Bo"].cost, club["Bo"].melee) == (20, 14, 15, 16)


def test_cost_role_and_values_override_a_type(club):
    hire(club, "Locks", "Ada", "Warden", role="hero", cost=1, set={"melee": 9})
    hire(club, "Locks", "Pat", "Onlooker", cost=5)
    assert (club["Locks"].gold, club["Locks"].leader, club["Ada"].melee) == (494, "", 9)


@pytest.mark.parametrize(
    "order, cause",
    [
        (c.Recruit("Locks", "Al", "Stalker"), "none of the types of the Lockkeepers"),
        (c.Recruit("Locks", "Al", cost=10), "none of the types of the Lockkeepers"),
        (c.Recruit("Locks", "Al", "Onlooker"), "not for hire"),
        (c.Recruit("Free", "Al", "Onlooker"), "not for hire"),
        (c.Recruit("Locks", "Al", "Hand", item=("Sword", "Harpoon Gun")), "not on the list for the type Hand"),
        (c.Recruit("Locks", "Al", "Warden", item=("Rifle",)), "not on the list"),
        (c.Recruit("Mud", "Al", "Hand", item=("Sword",)), "not on the list"),
        (c.Buy("Locks", "Cudgel"), "no list of the Lockkeepers"),
        (c.Recruit("Locks", "Al", "Diver", item=("Sword", "Shield")), "Deathwish"),
        (c.Recruit("Locks", "Al", "Diver", item=("Bow",)), "Deathwish"),
        (c.Recruit("Locks", "Al", "Diver", item=("Eelskin Coat",)), "Deathwish"),
        (c.Recruit("Mud", "Al", "Stalker", item=("Sword", "Shield", "Bow")), "only a light weapon"),
        (c.Recruit("Free", "Al", "Warden", item=("Sword", "Shield", "Bow")), "only a light weapon"),
        (c.Recruit("Free", "Al", "Husk", item=("Sword",)), "carry nothing"),
    ],
)
@BOTH
def test_what_the_lists_forbid_can_only_be_overruled(edition, order, cause):
    club = locks_and_mud(edition)
    with refused(Overrulable, cause):
        club.do(order)
    assert club.state.units == {}


@pytest.mark.parametrize(
    "warband, kind, items",
    [
        ("Locks", "Warden", ("Sword", "Shield", "Harpoon Gun")),
        ("Locks", "Chaplain", ("Rapier", "Bomb")),
        ("Free", "Diver", ("Cudgel", "Rifle", "Mithril Armour")),
    ],
)
def test_heavy_gunners_loot_and_warbands_of_no_faction_go_beyond(club, warband, kind, items):
    hire(club, warband, "Al", kind, *items)
    assert club["Al"].items == sorted(items)


def test_the_stash_buys_from_any_group_but_hands_out_by_each(club):
    hire(club, "Locks", "Al", "Hand")
    club.buy("Locks", "Oar")
    with refused(Overrulable, "not on the list"):
        club.do(c.Give("Locks", "Oar", "Al"))
    club.buy("Al", "Trident", 4, "melee")
    assert (club["Locks"].items, club["Al"].items) == (["Boathook"], ["Trident"])


def test_an_unknown_faction_is_refused(club):
    with refused(Refusal, "no faction called “Cultists”"):
        club.do(c.Found("Coven", faction="Cultists"))


def test_a_cap_counts_the_promoted_and_binds_only_a_faction(club):
    for name in ("Al", "Bo"):
        hire(club, "Locks", name, "Diver")
    club.rule("Al", role="hero")
    with refused(Overrulable, "2 of the type Diver"):
        hire(club, "Locks", "Cy", "Diver")
    for name in "DEF":
        hire(club, "Free", name, "Diver")
    assert len(club["Free"].units) == 3


@pytest.mark.parametrize("warband, house, most", [("Locks", {}, 6), ("Mud", {}, 20), ("Mud", {"max_units": 4}, 4)])
def test_a_faction_has_its_own_size_unless_the_club_lowers_it(warband, house, most):
    club = locks_and_mud(**house)
    for number in range(most):
        hire(club, warband, f"Hand {number}", "Hand")
    with refused(Overrulable, f"{most} units at most"):
        hire(club, warband, "Al", "Hand")


def test_followers_take_no_room(club):
    hire(club, "Locks", "Beak", "Heron")
    hire(club, "Locks", "Ada", "Warden")
    assert club.room("Locks") == ["5 of 6 units", "2 of 3 hero slots"]
    for name in "VWXYZ":
        hire(club, "Locks", name, "Hand")
    hire(club, "Locks", "Bill", "Heron")
    assert (len(club["Locks"].units), club["Bill"].defence) == (8, "-")


def test_the_leader_type_leads_only_if_nobody_does(club):
    hire(club, "Locks", "Cy", "Chaplain", role="leader")
    hire(club, "Locks", "Ada", "Warden")
    assert (club["Locks"].leader, club["Ada"].role) == ("Cy", "hero")


def test_mithril_needs_a_living_armourer_in_the_older_edition_only(club):
    hire(club, "Locks", "Smith", "Armourer", "Bright Mail")
    club.rule("Smith", status="dead")
    with refused(Overrulable, "need an Armourer"):
        club.buy("Locks", "Mithril Armour")
    hire(later := locks_and_mud("0.99"), "Locks", "Ada", "Warden", "Mithril Armour")
    assert later["Ada"].defence == 13


def test_initiation_opens_the_heroes_list_to_the_promoted(club):
    hire(club, "Mud", "Al", "Hand")
    club.battle("draw", Mud={"promoted": ["Al"]}, Free={})
    finish(club)
    club.do(c.Buy("Al", "Fighting Claws"), c.Buy("Al", "Darts"))
    assert club["Al"].items == ["Darts", "Fighting Claws"]


@BOTH
def test_a_spreader_of_the_blight_is_immune_only_with_a_faction(edition):
    hire(club := locks_and_mud(edition), "Mud", "Al", "Stalker")
    hire(club, "Free", "Bo", "Stalker")
    club.battle("draw", Mud={"infected": ["Al"]}, Free={"infected": ["Bo"]})
    assert (club["Al"].conditions, club["Bo"].conditions) == ([], ["Blighted"])


def test_a_draft_offers_what_can_be_hired_and_then_what_it_can_carry():
    draft = market(locks_and_mud("0.99"), "Locks").draft()
    [types], [_, gear] = draft.shelves(), draft.plus("type", "Hand").shelves()
    assert [option.label for option in types.options] == ["Warden", "Armourer", "Chaplain", "Hand", "Diver", "Heron"]
    assert {option.label for option in gear.options} == {"Sword", "Bow", "Eelskin Coat"}
