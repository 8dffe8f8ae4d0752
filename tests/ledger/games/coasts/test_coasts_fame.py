import pytest

from ledger.errors import Overrulable, Refusal
from tests.ledger.games.coasts.companies import defeat, equals, losing, wolves_and_ravens

UNBROKEN = (1, "no Group routed or surrendered")
SWEPT = (1, "every enemy Group was defeated")
ALL_RAVENS = [defeat("Riders", "captured"), defeat("Spears"), defeat("Slingers", "surrendered")]


def test_every_gain_and_loss_is_a_line_of_its_own():
    club = wolves_and_ravens()
    ambitions = [{"vp": 3, "fulfilled": True}, {"vp": 2}]
    club.fight({"vp": 7, "ambitions": ambitions, "refused_duels": ["Ulf"]}, {"vp": 3, "cast_spells": True})
    assert club.lines("Wolves", "fame") == [
        (4, "won by 7 VP to 3"),
        (3, "fulfilled an Ambition worth 3 VP"),
        (-2, "failed an Ambition worth 2 VP"),
        (1, "the enemy had more Fame, 4 against 3"),
        (1, "the enemy had more points, 10 against 8"),
        (1, "the enemy cast Spells"),
        UNBROKEN,
        (-1, "Ulf refused a Duel"),
    ]
    assert club.lines("Ravens", "fame") == [(-4, "lost by 3 VP to 7"), UNBROKEN]
    assert (club["Wolves"].fame, club["Ravens"].fame) == (11, 1)


def test_fame_is_added_up_before_it_stops_at_zero():
    club = wolves_and_ravens()
    club.fight({"vp": 0}, {"vp": 9})
    assert club.deltas("Wolves", "fame") == [-9, 1, 1, 1, 3]
    assert club.lines("Wolves", "fame")[-1] == (3, "Fame stops at 0")
    assert club["Wolves"].fame == 0


def test_a_draw_between_equals_gives_only_the_bonus_for_standing_firm():
    club = equals()
    club.fight({"vp": 2}, {"vp": 2})
    assert club.lines("Wolves", "fame") == club.lines("Ravens", "fame") == [UNBROKEN]
    assert [side.result for side in club.state.battles["b1"].sides] == ["drawn", "drawn"]


def test_points_are_those_of_the_groups_that_fought():
    club = equals()
    club.fight({"absent": ["Ulf"]}, {"absent": ["Slingers"]})
    assert club.lines("Ravens", "fame") == [(1, "the enemy had more points, 10 against 9"), UNBROKEN]
    assert club.lines("Wolves", "fame") == [UNBROKEN]


@pytest.mark.parametrize("unit", ["Archers", "Ulf"])
@pytest.mark.parametrize(("how", "kept"), [("routed", 0), ("surrendered", 0), ("captured", 1), ("duel", 1)])
def test_only_a_rout_or_a_surrender_spoils_the_companys_own_bonus(unit, how, kept):
    club = equals()
    club.fight(losing(defeat(unit, how)))
    assert club["Wolves"].fame == 30 + kept


@pytest.mark.parametrize(
    ("ravens", "swept"),
    [
        (losing(*ALL_RAVENS), True),
        (losing(*ALL_RAVENS[:2]), False),
        (losing(*ALL_RAVENS[:2], absent=["Slingers"]), True),
        (losing(*ALL_RAVENS[1:], absent=["Riders"]), False),
        (losing(*ALL_RAVENS[1:], defeat("Cadoc", "duel"), absent=["Riders"]), True),
        ({"absent": ["Cadoc", "Riders", "Spears", "Slingers"]}, False),
    ],
)
def test_any_defeat_counts_toward_every_enemy_group_that_fought(ravens, swept):
    club = equals()
    club.fight(ravens=ravens)
    assert (SWEPT in club.lines("Wolves", "fame")) == swept


@pytest.mark.parametrize("champion_too", [False, True])
def test_a_champion_is_one_of_every_enemy_group(champion_too):
    club = equals()
    club.fight(losing(defeat("Huscarls", "captured"), defeat("Archers"), *[defeat("Ulf", "duel")] * champion_too))
    assert (SWEPT in club.lines("Ravens", "fame")) == champion_too


def test_nothing_lands_until_each_refused_duel_is_rolled_for():
    club = equals()
    club.fight({"refused_duels": ["Ragna", "Ulf", "Ragna"], "taunts": [{"unit": "Ulf", "fulfilled": True}]})
    club.answer("Wolves/duel", 2)
    assert (club["Wolves"].fame, club["Ulf"].glory, club["Ravens"].fame) == (30, 10, 31)
    club.answer("Wolves/duel", 5)
    assert club.deltas("Wolves", "fame") == [1, -2, -1, -5]
    assert (club["Wolves"].fame, club["Ulf"].glory) == (23, 11)


def test_a_group_cannot_refuse_a_duel():
    with pytest.raises(Overrulable, match="only the Captain or a Champion"):
        equals().fight({"refused_duels": ["Archers"]})


@pytest.mark.parametrize("how", ["routed", "surrendered"])
@pytest.mark.parametrize(
    ("by", "their_glory", "bloodied", "extra"),
    [
        ("Riders", 10, True, 0),
        ("Riders", 9, True, 1),
        ("Spears", 10, True, 1),
        ("Riders", 10, False, 1),
        ("Spears", 9, False, 3),
        (None, 9, False, 1),
    ],
)
def test_shame_is_a_die_and_its_modifiers_add_up(how, by, their_glory, bloodied, extra):
    club = equals()
    club.set(by or "Spears", glory=their_glory)
    club.fight(losing(defeat("Huscarls", how, by, bloodied=bloodied)))
    assert club.open() == {"Wolves/shame"}
    club.answer("Wolves/shame", 4)
    assert club.deltas("Wolves", "fame") == [-4] + [-1] * extra


@pytest.mark.parametrize("lost", [defeat("Huscarls", "captured"), defeat("Ragna", "duel"), defeat("Archers")])
def test_other_defeats_bring_no_shame(lost):
    club = equals()
    club.fight(losing(lost))
    assert club.open() == set()


def test_a_captain_who_fights_alone_is_his_own_group():
    club = equals()
    club.rule("Huscarls", remove_tag=("captains-group",))
    club.fight(losing(defeat("Ragna", bloodied=True), defeat("Huscarls")))
    club.answer("Wolves/shame", 6)
    assert (club["Wolves"].fame, club.open()) == (24, set())


def test_with_three_sides_each_measure_is_compared_with_the_strongest_opponents():
    club = wolves_and_ravens()
    club.third(fame=0, points=11)
    club.fight({"vp": 1}, {"vp": 2}, Seals={"vp": 5, "cast_spells": True})
    assert [why for _, why in club.lines("Wolves", "fame")][:4] == [
        "lost by 1 VP to 5",
        "the enemy had more Fame, 4 against 3",
        "the enemy had more points, 11 against 8",
        "the enemy cast Spells",
    ]
    assert club.deltas("Seals", "fame") == [3, 1, 1]


def test_sides_that_share_the_most_vp_draw_and_the_rest_lose():
    club = equals()
    club.third(fame=4)
    club.fight({"vp": 4}, {"vp": 4}, Seals={"vp": 1})
    assert [side.result for side in club.state.battles["b1"].sides] == ["drawn", "drawn", "lost"]
    assert club.deltas("Wolves", "fame") == [1]


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ({"winner": "Wolves", "sides": {"Wolves": {"vp": 1}, "Ravens": {"vp": 0}}}, "leave this key out"),
        ({"sides": {"Wolves": {"vp": 1}, "Ravens": None}}, "vp: this needs a value"),
        ({"sides": {"Wolves": {"vp": 1, **losing(defeat("Ulf", "eaten"))}, "Ravens": {"vp": 0}}}, "eaten"),
        (
            {"sides": {"Wolves": {"vp": 1, **losing(defeat("Ulf", by="Archers"))}, "Ravens": {"vp": 0}}},
            "on the same side",
        ),
        ({"sides": {"Wolves": {"vp": 1, **losing(*[defeat("Ulf", "surrendered")] * 2)}, "Ravens": {"vp": 0}}}, "once"),
    ],
)
def test_a_faulty_report_is_refused(report, cause):
    club = equals()
    with pytest.raises(Refusal, match=cause):
        club.campaign.battle(report)
    assert not club.state.battles


def test_house_rules_change_what_each_line_of_fame_is_worth():
    worth = {"more_fame": 2, "more_points": 3, "spells": 4, "unbroken": 5, "sweep": 6, "champion_duel": 7}
    club = wolves_and_ravens(**{f"fame_{name}": number for name, number in worth.items()}, fame_disgrace=8)
    club.set("Ravens", fame=20)
    club.fight({"refused_duels": ["Ulf"]}, losing(defeat("Riders"), *ALL_RAVENS[1:], cast_spells=True))
    club.answer("Ravens/shame", 1)
    assert club.deltas("Wolves", "fame") == [2, 3, 4, 5, 6, -7]
    assert club.deltas("Ravens", "fame") == [-1, -8]
