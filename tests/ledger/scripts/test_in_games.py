"""A club's additions among a game's own steps, and under corrections."""

import json

import pytest

from ledger import Amend, Insert, Refusal, Retract
from ledger import commands as c
from projections import trail
from projections.act_history import act_history
from projections.export.opening import rosters_grid
from projections.narrator import Narrator
from projections.previews import preview
from tests.club import Club, first_battle, refused
from tests.ledger.intake.files import as_csv, bring
from tests.ledger.scripts.crews import add, after_a_win, crews

ORDERED = """steps:
  last: [change: {gold: d6}]
  early: {before: injury, do: [{change: {gold: d6}, name: first}]}
  then: {after: injury, do: [{change: {gold: d6}, name: second}]}
assets: {Mill: {do: [{change: {gold: d6}, name: mill}]}}
"""


def slots_of(club, warband, answers):
    asked = []
    while questions := club.campaign.questions(warband):
        asked.append([question.task.slot for question in questions])
        club.answer(questions[0].id, answers.get(questions[0].task.slot, 1))
    return asked


def test_steps_take_their_places_and_a_replaced_one_keeps_its_own(club):
    add(club, ORDERED + "values: {n: {of: warband}}")
    add(club, "steps: {later: [{change: {n: d6}}], last: [{change: {gold: d6}, name: third}]}")
    club.battle("Reavers", {"stake": "Mill"}, Reavers={"out_of_action": ["Greta"]}, Rats={})
    with refused(Refusal, "have not reached the trading step"):
        club.buy("Hans", "Rope", 1)
    asked = slots_of(club, "Reavers", {"injury": 45, "bonus-xp": "Hans"})
    assert asked == [["first"], ["injury"], ["second"], ["bonus-xp"], ["third"], ["n"], ["mill"]]


def test_a_rows_do_waits_for_its_procedures_questions(club):
    row = next(row for row in club.state.tables["hero_injury"].rows if row.then == "surgeon")
    add(club, f"tables: {{hero_injury: [{{roll: {row.roll}, do: [change: {{renown: d3}}, change: {{favour: 1}}]}}]}}")
    club.battle("Rats", Reavers={"out_of_action": ["Greta", "Otto"]}, Rats={})
    face = row.roll.partition("-")[0]
    for question, value in (("Greta/injury", face), ("Otto/injury", face), ("Greta/surgeon", "yes")):
        club.answer(question, value)
    assert club.open() == {"Greta/surgery", "Otto/surgeon", "Rats/bonus-xp"}
    club.answer("Greta/surgery", 6)
    club.answer("Otto/surgeon", "no")
    assert (club.open(), club["Reavers"].favour) == ({"Greta/renown", "Rats/bonus-xp"}, 1)


def test_a_permanent_mutation_is_none_of_a_heros_injuries(club):
    add(club, "rules: {max_injuries: 1}\nconditions: {Claw: {kind: mutation, permanent: true}}")
    club.rule("Greta", condition=("Claw",))
    first_battle(club)
    assert club["Greta"].conditions == ["Claw", "Crippled Leg"]


@pytest.mark.parametrize(
    ("game", "role", "facts"),
    [
        ("noctvale", "leader", lambda own, enemy: {"captured": {own: enemy}}),
        ("blightmeer", "leader", lambda own, enemy: {"out_of_action": {own: enemy}}),
        ("coasts", "group", lambda own, enemy: {"vp": 0, "defeats": [{"unit": own, "how": "routed", "by": enemy}]}),
    ],
)
def test_each_game_says_who_fell(game, role, facts):
    club = Club(game)
    for warband, unit in (("A", "Al"), ("B", "Bo")):
        club.found(warband)
        club.recruit(warband, unit, role, 10)
    first = next(iter(club.campaign.game.phases))
    step = f"{{before: {first}, for: fought, do: [change: {{n: 10 * fell + takedowns}}]}}"
    add(club, f"values: {{n: {{of: unit}}}}\nsteps: {{it: {step}}}")
    club.battle(None if game == "coasts" else "B", A=facts("Al", "Bo"), B={"vp": 1} if game == "coasts" else {})
    assert (club["Al"].n, club["Bo"].n) == (10, 1)


def test_everybody_has_a_clubs_value_whatever_is_corrected(club):
    dismissal = club.do(c.Dismiss("Pip")).entry.number
    recruit = club.recruit("Rats", "Late", "henchman", 10).entry.number
    club.correct(Retract(str(recruit)))
    add(club, "values: {luck: {of: unit, opens: 2}, might: {is: total(luck)}}")
    assert (club["Pip"].luck, club["Reavers"].might) == (2, 8)
    club.correct(Retract(str(dismissal)))
    ruling = club.rule("Pip", add={"luck": 1}).entry.number
    changes = [(change.delta, change.text) for change in trail(club.timeline, "Pip/luck").changes]
    assert changes == [(2, "opening"), (1, "ruling: set up")]
    assert sum(change.delta for change in trail(club.timeline, "Reavers/might").changes) == 11
    assert "Luck 2 → 3" in str(act_history(Narrator(club.timeline), str(ruling)).moments)


def test_a_question_that_a_correction_puts_ahead_needs_its_answer_and_the_rest_stand():
    club = after_a_win("{each: not gear, do: [{if: d6 == 1, do: [die]}]}, change: {coins: d6}")
    for question, face in (("Wren/test", 4), ("Bly/test", 5), ("Eels/coins", 6)):
        club.answer(question, face)
    assert [q.task.slot for q in club.campaign.plan(Amend("Wren/test", "1"), "misread").needed] == ["leader"]
    club.correct(Amend("Wren/test", "1"), {"Eels/leader": "Ash"})
    assert (club["Eels"].leader, club["Bly"].status, club["Eels"].coins, club.open()) == ("Ash", "ready", 48, set())


def test_the_ledgers_dice_stay_with_their_repetition():
    club = after_a_win("{times: 2, do: [{if: d6 > 3, do: [change: {coins: d6}]}]}")
    club.campaign._roller = lambda sides: 6
    for question, value in (("test", 1), ("test", 4), ("coins", "roll")):
        club.answer(f"Eels/{question}", value)
    club.correct(Amend("b1/Eels/test", "4"), {"Eels/coins": "2"})
    assert club["Eels"].coins == 50
    with refused(Refusal, "The ledger has rolled"):
        club.correct(Amend("b1/Eels/coins.2", "1"))


def test_a_late_battle_has_the_steps_and_keys_of_its_place():
    club = crews()
    club.battle("Eels", Eels={}, Pikes={})
    add(club, "report: [nets]\nsteps: {it: [change: {coins: 5 + nets}]}")
    with refused(Refusal, "no key called “nets”"):
        club.correct(Insert({"winner": "Eels", "sides": {"Eels": {"nets": 1}, "Pikes": {}}}, "b1"))
    club.correct(Insert({"winner": "Eels", "sides": {"Eels": {}, "Pikes": {}}}, "b1"))
    club.battle("Eels", Eels={"nets": 1}, Pikes={})
    club.correct(Amend("b3", options={"Eels.nets": "3"}))
    assert club["Eels"].coins == 50


def test_an_amended_winner_takes_the_stake_and_its_income():
    club = crews("assets: {Weir: {do: [change: {coins: 5}]}}")
    club.battle("Eels", {"stake": "Weir"}, Eels={}, Pikes={})
    club.correct(Amend("b1", options={"winner": "Pikes"}))
    assert (club["Eels"].coins, club["Pikes"].coins, club.state.assets) == (42, 65, {"Weir": club["Pikes"].id})


def test_the_rosters_sheet_carries_values_conditions_and_assets():
    rules = "values: {shards: {of: warband}}\nkinds: [spell]\nassets: ['Mill, Old', Weir]"
    club = crews(rules)
    club.rule("Eels", add={"shards": 3}, asset=("Mill, Old", "Weir"))
    club.rule("Ash", condition=("spell:Spark",))
    grid, copy = rosters_grid(club.state), crews(rules)
    for warband in ("Eels", "Pikes"):
        copy.do(c.Retire(warband))
    bring(copy, as_csv([grid.headers, *grid.rows]))
    assert (copy["Eels"].shards, len(copy.state.assets_of(copy.state.warbands[copy["Eels"].id]))) == (3, 2)
    assert [held.name for unit in copy["Eels"].units for held in unit.conditions] == ["Spark"]


def test_only_entries_that_need_format_2_state_it(club):
    first_battle(club)
    add(club, "tables: {hero_injury: [{roll: 22, text: Slow.}]}")
    plain = len(club.timeline.entries)
    add(club, "steps: {it: [change: {gold: 1}]}")
    club.buy("Hans", "Rope", 1)
    club.battle("Rats", Reavers={}, Rats={})
    formats = [json.loads(line)["entry"].get("format") for line in club.campaign.lines()]
    assert formats == [1, *[None] * (plain - 1), 2, None, 2]


def test_retracting_a_file_that_a_later_one_needs_is_a_conflict_that_names_the_cause():
    club = crews("tables: {chest: {dice: d2, rows: [{roll: 1-2, name: Moths}]}}")
    file = club.timeline.entries[-1].number
    add(club, "steps: {it: [roll: chest]}")
    [conflict] = preview(club.timeline, club.campaign.plan(Retract(str(file)), "a slip")).conflicts
    assert "no table called “chest”" in conflict
    club.correct(Retract(str(file)), keep=True)
    assert "cannot run" in club.battle("Eels", Eels={}, Pikes={}).warnings[0]
    club.do(c.Skip("Eels/it-step", "its table is gone"))
    assert not club["Eels"].tasks


@pytest.mark.parametrize("needing", ["change: {pearls: d6}", "change: {pearls: 1}", "roll: chest", "condition: Wet"])
def test_an_answer_stands_although_the_rest_of_its_step_needs_a_retracted_file(needing):
    club = crews(
        "values: {pearls: {of: warband, opens: 0}}\nconditions: {Wet: {of: warband}}\n"
        "tables: {chest: {dice: d2, rows: [{roll: 1-2, name: Moths}]}}"
    )
    file = club.timeline.entries[-1].number
    add(club, f"steps: {{it: {{when: victory, do: [change: {{coins: d6}}, {needing}, change: {{coins: 1}}]}}}}")
    club.correct(Retract(str(file)), keep=True)
    club.battle("Eels", Eels={}, Pikes={})
    assert "cannot run" in club.answer("Eels/coins", 5).warnings[0]
    [stuck] = club.campaign.stuck()
    club.do(c.Skip(stuck.task.id, "its rules are gone"))
    assert (club["Eels"].coins, club["Eels"].tasks) == (42 + 5, ())


@pytest.mark.parametrize(
    "later",
    [
        "tables: {chest: {dice: d2, rows: [{roll: 1-2, name: Oyster, change: {pearls: 1}}]}}",
        "tables: {hero_injury: [{roll: 22, name: Oyster, change: {pearls: 1}}]}",
        "conditions: {Oyster: {change: {pearls: 1}}}",
    ],
)
def test_a_row_or_a_condition_cannot_be_kept_without_the_value_that_it_changes(club, later):
    file = add(club, "values: {pearls: {of: unit, opens: 0}}").timeline.entries[-1].number
    add(club, later)
    [broken] = club.campaign.plan(Retract(str(file)), "a slip", keep=True).broken
    assert broken.cause == "Oyster changes pearls, and there is no such value"
