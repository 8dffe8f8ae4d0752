"""Edition 1.0: the report's keys, income and trading."""

import pytest

from ledger import Refusal
from ledger import commands as c
from projections import standings
from tests.club import refused
from tests.ledger.games.wyrdcry.one.bands import MAGIC, bands, empty, listed
from tests.ledger.intake.files import stock

HIRES = ["lookout", "Door Breaker", "lock-picker"]  # at 23, 81 and 45


def behind(reputation, club=None):
    (club := club or listed()).set("Rats", favour=reputation)
    return club


def test_a_warband_opens_with_a_thousand_and_a_unit_has_no_experience():
    (club := empty()).found("Crows")
    club.shows("Crows", gold=1000, favour=0, shards=0, reputation=0, standing="Disposable")
    with refused(Refusal, "xp"):
        club.recruit("Crows", "Caw", "hero", 10, xp=1)
    with refused(Refusal, "price"):
        club.recruit("Crows", "Caw", "hero")


def test_reputation_counts_favour_the_living_and_magic_items():
    club = behind(2, bands())
    club.rule("Nib", set={"renown": 2}, item=(MAGIC[0],))
    club.buy("Rats", MAGIC[1], 0, tags=["magic"])
    club.shows("Rats", reputation=2 + 3 + 10)
    club.rule("Nib", status="dead")
    club.shows("Rats", reputation=2 + 1 + 5)


def test_standings_go_by_favour_then_reputation_then_wins():
    club = bands().fight("Rats").finish()
    for favour, renown, first in ((1, 0, "Rats"), (1, 1, "Reavers"), (0, 5, "Rats")):
        club.set("Reavers", favour=favour)
        club.set("Otto", renown=renown)
        assert standings(club.timeline)[0].name == first


def test_winnings_land_with_the_report():
    bands().fight(shards=2, favour=3).shows("Reavers", shards=2, favour=3, gold=500)


@pytest.mark.parametrize(
    ("gap", "side", "cause"),
    [
        (4, {"underdog": ["informants"]}, "earns 0"),
        (9, {"underdog": ["debt", "saboteurs"]}, "earns 1"),
        (10, {"underdog": ["bounty", "bounty"]}, "only once"),
        (10, {"underdog": ["informants", "informants"]}, "only once"),
        (10, {"underdog": ["luck"]}, "luck"),
        (0, {"shards": -1}, "-1|−1"),
        (0, {"hired": ["youngblood"]}, "no hired sword"),
        (0, {"hired": ["nobody"]}, "nobody"),
        (0, {"hired": ["door-breaker"] * 7}, "cannot afford"),
        (0, {"out_of_action": {"Greta": "lookout"}}, "hired"),
        (0, {"out_of_action": {"Greta": "lookout"}, "hired": ["lookout"]}, "hired"),
        (0, {"used": [{"unit": "Greta", "item": "Mace"}]}, "consumable"),
        (0, {"used": [{"unit": "Otto", "item": "Mace"}]}, "Mace"),
        (0, {"mutated": ["Nib"]}, "Nib"),
        (0, {"felled_hired": ["Nib"]}, "Nib"),
    ],
)
def test_a_report_is_refused(gap, side, cause):
    with refused(Refusal, cause):
        behind(gap).fight(**side)


def test_an_underdog_is_measured_against_the_highest_side():
    (club := bands()).found("Crows", favour=16)
    club.recruit("Crows", "Caw", "hero", 0)
    club.battle("draw", Reavers={"underdog": ["informants", "saboteurs", "saboteurs"]}, Rats={}, Crows={})
    club.shows("Reavers", gold=500, reputation=1)


@pytest.mark.parametrize(
    ("conditions", "side", "price"),
    [
        ((), {}, 81 + 45 + 23),
        ((), {"underdog": ["debt"]}, 45 + 23),
        ((), {"underdog": ["debt", "debt"]}, 23),
        ((), {"haggled": True}, 41 + 45 + 23),
        (("To the Rescue",), {"underdog": ["debt"], "haggled": True}, 12),
        (("Well-connected",), {"haggled": True}, 41 + 23 + 23),
        (("Well-connected", "To the Rescue"), {}, 23 + 23),
    ],
)
def test_discounts_go_to_the_dearest_hires(conditions, side, price):
    (club := behind(10)).rule("Reavers", condition=conditions, set={"gold": price + 1})
    club.fight(hired=HIRES, **side).shows("Reavers", gold=1, conditions=[n for n in conditions if "Rescue" not in n])
    assert len(club["Reavers"].units) == 6


def test_to_the_rescue_ends_with_the_next_battle_even_unused():
    bands().has("Reavers", "To the Rescue").fight().shows("Reavers", conditions=[])


def test_a_hired_sword_fights_for_its_factions_and_for_those_with_none():
    listed().fight(hired=["grave-guide"]).shows("Reavers", gold=469)
    listed().raised("undead", Dig="sexton").fight(warband="Band", hired=["grave-guide"]).shows("Band", gold=912)
    with refused(Refusal, "does not fight for"):
        listed().raised("witch-hunters", Wulf="pyre-warden").fight(warband="Band", hired=["grave-guide"])
    with refused(Refusal, "hired sword"):
        listed().recruit("Reavers", "Eyes", type="lookout")


@pytest.mark.parametrize(
    ("side", "warning"), [({"haggled": True}, "Well-Connected"), ({"felled_hired": ["Hans"]}, "no enemy")]
)
def test_an_unlikely_report_only_warns(side, warning):
    assert warning in " ".join(bands().battle("draw", Reavers=side, Rats={}).warnings)


@pytest.mark.parametrize(
    ("favour", "standing", "pay", "bounty"),
    [
        *((favour, "Disposable", 100 + 2 * 10, 140 + 2 * 15) for favour in (2, 5)),
        *((favour, "Recognized", 140 + 2 * 15, 180 + 2 * 20) for favour in (6, 15)),
        *((favour, "Valued", 180 + 2 * 20, 220 + 2 * 25) for favour in (16, 30)),
        *((favour, "Favoured", 220 + 2 * 25, 220 + 2 * 25) for favour in (31, 90)),
    ],
)
def test_the_standing_after_delivery_pays(favour, standing, pay, bounty):
    for underdog, gold in (([], pay), (["bounty"], bounty)):
        club = behind(5, bands()).fight(shards=2, favour=favour - 2, underdog=underdog).skip_to()
        club.shows("Reavers", favour=favour, standing=standing, shards=0, gold=500 + gold)


@pytest.mark.parametrize(("winner", "favour"), [("Reavers", 2), ("Rats", 1), ("draw", 1)])
def test_a_win_and_each_bootlicker_who_stood_earn_favour(winner, favour):
    club = bands().has("Hans", "Bootlicker").has("Greta", "Bootlicker").has("Otto", "Bootlicker")
    club.fight(winner, out_of_action=["Greta"], absent=["Otto"]).skip_to().shows("Reavers", favour=favour, gold=600)


@pytest.mark.parametrize(
    ("shards", "answers", "delivered"),
    [
        (0, "", 0),
        (1, "Greta/sticky=1", 0),
        (1, "Greta/sticky=4; Otto/sticky=6", 1),
        (3, "Greta/sticky=2; Otto/sticky=3", 1),
    ],
)
def test_sticky_fingers_roll_while_there_is_a_shard(shards, answers, delivered):
    club = bands().has("Greta", "Sticky Fingers").has("Otto", "Sticky Fingers")
    club.fight(shards=shards, absent=["Otto"]).skip_to("sticky").play(answers)
    club.shows("Reavers", favour=delivered, gold=600 + 10 * delivered)


@pytest.mark.parametrize(("paid", "fetches"), [(0, 0), (1, 5), (9, 5), (19, 5), (20, 10), (45, 20), (70, 35)])
def test_gear_sells_for_half_in_fives(paid, fetches):
    (club := bands()).buy("Reavers", "Rope", paid)
    club.do(c.Sell("Reavers", "Rope"))
    club.shows("Reavers", gold=500 - paid + fetches)


@pytest.mark.parametrize(("price", "fetches"), [(61, 30), (0, 0)])
def test_todays_price_comes_before_what_was_paid(price, fetches):
    stock(club := bands(), f"Name,Kind,Cost\nMace,melee,{price}")
    club.do(c.Sell("Greta", "Mace"))
    club.shows("Reavers", gold=500 + fetches)


@pytest.mark.parametrize("kind", ["gear", "consumable"])
@pytest.mark.parametrize("again", ["Wet Rag", "wet rag"])
def test_a_unit_carries_no_two_alike(kind, again):
    (club := bands()).buy("Otto", "Wet Rag", 1, kind)
    club.buy("Reavers", again, 1, kind, count=2)
    with refused(Refusal, "second"):
        club.buy("Otto", again, 1, kind)
    with refused(Refusal, "second"):
        club.do(c.Give("Reavers", again, "Otto"))


def test_a_unit_carries_one_magic_item_and_no_vampire_or_daemon_the_phylactery():
    (club := bands()).buy("Hans", MAGIC[0], 0, tags=["magic"])
    with refused(Refusal, "magic"):
        club.buy("Hans", MAGIC[2], 0, tags=["magic"])
    for unit, race in (("Greta", "vampire"), ("Otto", "daemon")):
        club.rule(unit, tag=(race,))
        with refused(Refusal, "Phylactery"):
            club.do(c.Give("Hans", MAGIC[0], unit))


def test_a_magic_item_bought_by_name_is_what_loot_would_be():
    (club := bands()).buy("Greta", MAGIC[1], 0)
    club.shows("Reavers", reputation=6)
    with refused(Refusal, "melee"):
        club.buy("Greta", "Club", 0, "melee")


@pytest.mark.parametrize(
    ("mutations", "hands"),
    [(["Black Blood"], 2), (["Tentacles"], 1), (["Great Claw"], 1), (["Tentacles", "Great Claw"], 0)],
)
def test_a_mutation_takes_a_hand(mutations, hands):
    club = bands().has("Otto", *mutations)
    for _ in range(hands):
        club.buy("Otto", "Club", 0, "melee")
    with refused(Refusal, "melee"):
        club.buy("Otto", "Club", 0, "melee")


def test_gear_that_a_mutation_crowds_out_stays():
    (club := bands().has("Greta", "Tentacles", "Great Claw")).buy("Greta", "Rope", 0)
    club.shows("Greta", items=["Mace", "Rope"])


def sought(item, *heroes, club=None):
    (club := club or listed()).perform("seek", heroes[0], item=item, others=",".join(heroes[1:]))
    return club


def buys(club, item):
    """How many of it the Reavers can buy."""
    for count in range(9):
        try:
            club.buy("Reavers", item)
        except Refusal as refusal:
            assert "is rare" in str(refusal)
            return count
    return None


@pytest.mark.parametrize(("heroes", "needs"), [(1, 6), (2, 5), (3, 4), (6, 2)])
def test_each_further_seeker_adds_one_but_a_one_never_finds(heroes, needs):
    for roll, found in ((needs - 1, 0), (needs, 1)):
        club = listed()
        for name in "ABC":
            club.recruit("Reavers", name, "hero", 0)
        sought("Owl Glass", *["Hans", "Greta", "Otto", *"ABC"][:heroes], club=club).play(f"Reavers/rarity={roll}")
        assert (club.asked(), buys(club, "Owl Glass"), club["Reavers"].gold) == ([], found, 500 - 38 * found)


def test_a_find_of_a_consumable_is_a_d3_for_that_warband_alone():
    club = sought("eel-tonic", "Hans").play("Reavers/rarity=6; Reavers/stock=3")
    with refused(Refusal, "is rare"):
        club.buy("Rats", "Eel Tonic")
    assert (buys(club, "Owl Glass"), buys(club, "Eel Tonic")) == (0, 3)


def test_a_find_and_a_search_last_until_the_next_battle():
    club = sought("Owl Glass", "Hans", "Otto").play("Reavers/rarity=6")
    with refused(Refusal, "already"):
        sought("Eel Tonic", "Greta", "Otto", club=club)
    club.fight(absent=["Otto"])
    with refused(Refusal, "trading step"):
        sought("Eel Tonic", "Otto", club=club)
    assert buys(club.skip_to(), "Owl Glass") == 0
    assert sought("Eel Tonic", "Hans", "Otto", club=club).asked() == ["Reavers/rarity"]


@pytest.mark.parametrize(
    ("item", "heroes", "cause"),
    [
        ("Sword", ["Hans"], "no rare item"),
        ("Unheard Of", ["Hans"], "no rare item"),
        ("Owl Glass", ["Pip"], "no ready hero"),
        ("Owl Glass", ["Hans", "Otto"], "no ready hero"),
        ("Owl Glass", ["Hans", "Skit"], "no fighter on this roster"),
        ("Owl Glass", ["Hans", "Hans"], "already"),
    ],
)
def test_a_search_is_refused(item, heroes, cause):
    (club := listed()).rule("Otto", status="resting")
    with refused(Refusal, cause):
        sought(item, *heroes, club=club)


@pytest.mark.parametrize("faction", ["witch-hunters", "sisters-of-sigmar"])
def test_the_pious_hand_in_a_magic_item_for_three_favour(faction):
    club = bands().raised(faction)
    for holder in ("Band", "Reavers"):
        club.rule(holder, item=(MAGIC[2], "Rope"))
    club.perform("hand-in", "Band", item=MAGIC[2])
    club.shows("Band", favour=3, items=["Rope"], reputation=3)
    with refused(Refusal, "no magic item"):
        club.perform("hand-in", "Band", item="Rope")
    with refused(Refusal, "Only Witch Hunters"):
        club.perform("hand-in", "Reavers", item=MAGIC[2])


def test_a_consumable_is_used_at_any_time_and_only_a_unit_rolls_for_crimson_shade():
    (club := listed()).buy("Reavers", "Crimson Shade", count=2)
    club.buy("Greta", "Crimson Shade")
    club.fight().perform("use", "Reavers", item="Crimson Shade")
    assert (club["Reavers"].items, club.asked()) == (["Crimson Shade"], ["Reavers/marked"])
    club.perform("use", "Greta", item="Crimson Shade")
    club.answer("Greta/shade", 2)
    club.shows("Greta", items=["Mace"], conditions=["Sticky Fingers"])
    with refused(Refusal, "no consumable"):
        club.perform("use", "Greta", item="Mace")


def test_crimson_shade_can_kill_a_leader_between_battles():
    (club := listed().has("Hans", "Stupidity", "Alcoholic", "Paranoia")).buy("Hans", "Crimson Shade")
    club.buy("Hans", "Sword")
    club.perform("use", "Hans", item="Crimson Shade")
    club.play("Hans/shade=1; Hans/gear=3; Reavers/leader=Otto").shows("Reavers", leader="Otto", items=["Sword"])
