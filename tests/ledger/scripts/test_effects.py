"""Each effect and each name, as the manual gives them."""

import pytest

from ledger import Refusal
from ledger import commands as c
from projections import log
from tests.club import refused
from tests.ledger.intake.files import stock
from tests.ledger.scripts.crews import add, after_a_win, crews

CHEST = """tables:
  chest:
    dice: d6
    rows:
      - {roll: 1-2, name: Moths}
      - {roll: 3-5, name: Coins, do: [change: {coins: rolled}]}
      - {roll: 6, name: Gem, change: {coins: 50}, do: [change: {coins: coins}]}
"""


def told(club):
    return "\n".join(line.text for line in log(club.timeline))


@pytest.mark.parametrize(
    ("expression", "number"),
    [
        ("2 + 3 * 4 - 7 / 2", 11),
        ("-7 / 2", -4),
        ("5 / (loot - 4)", 0),
        ("min(loot, 9, 6) + max(1, 2)", 6),
        ("(loot >= 4) + (loot != 4) + (not loot) + (0 or 7) + (3 and 0)", 2),
        ("victory * 10 + defeat", 10),
        ("played + won + assets + score", 5),
        ("sell_percent / 10", 5),
        ("count(fought) * 10 + count(fell)", 21),
        ("total(takedowns) * 10 + total(deeds)", 13),
        ("count(hand) + 10 * count(leader and skipper)", 12),
        ("total(cost) + total(gear)", 58),
        ('count(has("hook")) + has("Hook")', 1),
        ("own(coins) - enemy(coins) + enemy(total(grit))", -12),
    ],
)
def test_an_expression(expression, number):
    club = crews(f"values: {{n: {{of: warband, floor: none}}}}\nsteps: {{it: {{do: [change: {{n: '{expression}'}}]}}}}")
    eels = {"loot": 4, "deeds": {"Wren": 3}, "absent": ["Bly"], "out_of_action": {"Ash": "Cob"}}
    club.battle("Eels", Eels=eels, Pikes={"out_of_action": {"Dun": "Wren"}})
    assert club["Eels"].n == number


def test_changes_are_made_in_turn_and_stop_at_their_limits():
    club = after_a_win("{each: leader, do: [change: {grit: 9, coins: grit, cost: -99}]}")
    assert (club["Wren"].grit, club["Wren"].cost, club["Eels"].coins) == (5, 0, 47)
    assert "Grit stops at 5, short of a change by +9" in told(club)


def test_each_roll_of_a_change_is_a_question_of_its_own():
    club = after_a_win("{each: leader, do: [change: {coins: 2d6 * 5, grit: d2}]}")
    club.answer("Wren/coins", "3,4")
    club.answer("Wren/grit", 1)
    assert (club["Eels"].coins, club["Wren"].grit, club.open()) == (77, 4, set())


@pytest.mark.parametrize(("bonus", "face", "coins"), [(0, 2, 42), (2, 2, 46), (-9, 6, 42), (9, 1, 184)])
def test_a_bonus_moves_the_row_and_a_rows_do_comes_last(bonus, face, coins):
    club = after_a_win(f"{{roll: chest, bonus: {bonus}}}", CHEST)
    club.answer("Eels/chest", face)
    assert club["Eels"].coins == coins


def test_a_reroll_looks_at_the_dice_before_the_bonus():
    club = after_a_win('{roll: chest, bonus: 2, reroll: "1, 5-6"}', CHEST)
    for face in (1, 6, 3):
        club.answer("Eels/chest", face)
    assert (club["Eels"].coins, club.open()) == (47, set())
    assert told(club).count("roll again") == 2


def test_a_test_says_what_passes_and_takes_its_branch():
    club = after_a_win("{each: hand, do: [{if: d6 + 1 > grit, do: [role: mate], else: [robbed, rest: 1]}]}")
    assert "It passes on 3-6." in club.campaign.questions()[0].prompt
    club.answer("Ash/test", 2)
    club.answer("Bly/test", 3)
    assert (club["Ash"].items, club["Ash"].status, club["Bly"].role) == ([], "resting", "mate")


def test_an_option_is_offered_by_its_first_effect_and_a_sole_one_is_taken():
    choice = "{choose: {Buy: [{when: coins >= 30, change: {coins: -30}}, gain: Net], Leave: []}, times: 2}"
    club = after_a_win(choice)
    assert club.campaign.questions()[0].options[0].hint == "Coins -30; gain Net"
    club.answer("Eels/choice", "buy")
    assert (club["Eels"].coins, club["Eels"].items, club.open()) == (12, ["Net"], set())


def test_a_pick_of_nobody_does_nothing():
    club = after_a_win("{pick: mate, do: [change: {coins: 1}]}, change: {coins: 10}")
    assert club["Eels"].coins == 52


def test_each_fixes_its_units_on_starting_and_passes_over_the_dead():
    club = after_a_win("{each: grit == 3, do: [{each: hand, do: [change: {grit: 1}]}, {each: gear, do: [die]}]}")
    assert (club["Ash"].grit, club["Bly"].grit) == (4, 5)  # for Wren and Bly, but not for Ash


def test_a_gain_is_worth_the_catalogues_price_and_stops_at_a_hundred():
    club = crews("steps: {it: {do: [{gain: net, count: d3}, {gain: Eel, count: 500, when: defeat}]}}")
    stock(club, "Name,Cost\nNet,7\n")
    club.battle("Eels", Eels={}, Pikes={})
    club.answer("Eels/count", 2)
    club.answer("Pikes/count", 1)
    assert [(item.name, item.cost) for item in club.state.warbands[club["Eels"].id].items] == [("Net", 7)] * 2
    assert club["Pikes"].items.count("Eel") == 100


def test_a_cure_gives_back_what_the_condition_took():
    rules = "conditions: {Cough: {kind: injury, change: {grit: -5}, permanent: true}}"
    club = after_a_win("{each: leader, do: [{condition: Cough, times: 2}, {if: d2 == 2, do: [cure: cough]}]}", rules)
    assert (club["Wren"].grit, club["Wren"].conditions) == (1, ["Cough"])
    club.answer("Wren/test", 2)
    assert (club["Wren"].grit, club["Wren"].conditions) == (3, [])


def test_a_player_names_a_condition_once():
    club = after_a_win('{each: leader, do: [{condition: "knack:", times: 2}]}', "kinds: [knack]")
    club.answer("Wren/knack", "Swimming")
    with refused(Refusal, "held already"):
        club.answer("Wren/knack", "swimming")
    club.answer("Wren/knack", "knack:Knots")
    assert club["Wren"].conditions == ["Knots", "Swimming"]


def test_rests_add_up_and_a_forfeit_is_none():
    club = after_a_win("{each: gear and played == 1, do: [rest: 1, rest: 1]}")
    club.battle("Eels", {"forfeit": True}, Eels={}, Pikes={})
    statuses = []
    for _ in range(2):
        club.battle("Pikes", Eels={}, Pikes={})
        statuses.append(club["Ash"].status)
    assert statuses == ["resting", "ready"]
    assert all(club["Ash"].id not in club.state.battles[id].sides[0].fought for id in ("b3", "b4"))


def test_the_leading_role_passes_and_the_leader_keeps_it():
    club = after_a_win("{each: gear, do: [role: skipper, role: hand]}")
    assert (club["Eels"].leader, club["Ash"].role, club["Wren"].role) == ("Ash", "skipper", "mate")


def test_a_step_waits_for_the_election_that_it_sets_off():
    club = after_a_win(
        "{each: leader, do: [die, change: {grit: d2}, change: {coins: 5}]}, {each: leader, do: [robbed]}"
    )
    assert (club.open(), club["Eels"].coins) == ({"Eels/leader"}, 42)
    club.answer("Eels/leader", "Ash")
    assert (club["Ash"].role, club["Ash"].items, club["Eels"].coins, club.open()) == ("skipper", [], 47, set())


def test_stop_ends_only_the_nearest_times():
    inner = "{times: 5, do: [change: {coins: 1}, {each: hand, do: [stop]}, change: {coins: 100}]}"
    club = after_a_win(f"{{times: d3, do: [{inner}, change: {{coins: 10}}]}}")
    club.answer("Eels/times", 2)
    assert club["Eels"].coins == 42 + 2 * 11


def test_when_and_times_are_read_once():
    assert after_a_win("{when: coins < 43, times: coins / 10, change: {coins: coins}}")["Eels"].coins == 42 * 2**4


def test_a_name_renames_the_question():
    club = after_a_win("{change: {coins: d6}, name: Toll}, {times: d3, name: nets, gain: Net}")
    club.answer("Eels/toll", 4)
    club.answer("Eels/nets", 2)
    assert (club["Eels"].coins, club["Eels"].items) == (46, ["Net", "Net"])


def test_a_step_stops_after_a_thousand_effects_and_the_next_still_runs():
    club = crews("steps: {a: {do: [{times: 100, do: [{times: 100, change: {coins: 1}}]}]}, b: [gain: Net]}")
    warnings = club.battle("Eels", Eels={}, Pikes={}).warnings
    assert "A was stopped for Eels after 1,000 effects" in warnings[0]
    assert 900 < club["Eels"].coins - 42 < 1000 and club["Eels"].items == ["Net"] and not club["Eels"].tasks


def test_a_table_that_keeps_leading_to_itself_is_stopped():
    rows = "[{roll: 1, name: End}, {roll: 2, name: On, do: [roll: loop, gain: Net]}]"
    club = after_a_win("roll: loop", f"tables: {{loop: {{dice: d2, rows: {rows}}}}}")
    for _ in range(101):
        warnings = club.answer("Eels/loop", 2).warnings
    assert "100 lists within each other" in warnings[0] and not club["Eels"].tasks


def test_a_do_finishes_as_written_and_a_table_is_read_when_it_is_rolled():
    club = after_a_win("roll: chest, change: {coins: 1}", CHEST)
    add(club, "steps: {it: [change: {coins: 500}]}\ntables: {chest: [{roll: 1-2, change: {coins: 7}}]}")
    club.answer("Eels/chest", 1)
    assert club["Eels"].coins == 50


def test_figures_are_those_of_the_report_before_the_stake_moved():
    do = "[change: {coins: 100}, change: {coins: own(coins) + 1000 * enemy(assets) + assets}]"
    club = crews(f"assets: [Weir]\nsteps: {{it: {{when: victory, do: {do}}}}}")
    club.rule("Pikes", asset=("weir",))
    club.battle("Eels", {"stake": "Weir"}, Eels={}, Pikes={})
    assert club["Eels"].coins == 42 + 100 + 42 + 1000 + 1


def test_a_draw_moves_no_stake_and_a_retirement_frees_it():
    club = crews("assets: {Weir: {do: [change: {coins: 5}]}}")
    club.rule("Pikes", asset=("Weir",))
    club.battle("draw", {"stake": "Weir"}, Eels={}, Pikes={})
    assert (club["Eels"].coins, club["Pikes"].coins) == (42, 65)
    club.do(c.Retire("Pikes"))
    assert not club.state.assets["Weir"]


def test_a_listed_type_with_a_role_costs_its_price_and_one_without_adds_to_the_role():
    stock(club := crews(), "Name,Kind,Role,Cost\nDiver,,mate,25\nBig,unit,,4\n")
    club.recruit("Pikes", "Eve", type="Diver")
    club.recruit("Pikes", "Fay", type="Big")
    assert (club["Eve"].cost, club["Fay"].cost) == (25, 14)
