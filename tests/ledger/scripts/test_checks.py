"""What a rules file is refused for, and that what is accepted is written back."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from ledger import Refusal
from ledger.commands import House
from ledger.intake.house import effects, house_file, read_house, sections, whole_game
from ledger.intake.house.declarations import KEYS
from ledger.rulebook import Additions, Effect, Row, StepRule
from tests.club import refused
from tests.ledger.intake.files import house_of, places, refusal
from tests.ledger.scripts.crews import GAME, add, crews, started_from

DOCS = Path(__file__).parents[3] / "docs"
SCHEMA = json.loads((DOCS / "rules.schema.json").read_text("utf-8"))
EXAMPLES = sorted((DOCS / "examples").glob("*.yaml"))
D2 = "dice: d2, rows: [{roll: 1-2, name: A, %s}]"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("values: {gold: {of: warband, label: Gold, opens: 1000}}", "one of the game's own values"),
        ("values: {Victory: {of: warband}}", "a word of the ledger's own"),
        ("values: {hero: {of: unit}}", "a role"),
        ("values: {bounty: {of: warband}}", "a house rule"),
        ("values: {d6: {of: warband}}", "looks like no roll"),
        ("values: {notes: {of: unit}}", "another column"),
        ("values: {n: {of: unit, label: Move}}", "another column called Move"),
        ("values: {n: }", "say whose it is"),
        ("values: {n: {of: unit, opens: 5, cap: 3}}", "not between its floor and its cap"),
        ("values: {n: {is: d6}}", "`is` takes no dice"),
        ("values: {n: {is: victory}}", "belongs to a battle"),
        ("values: {n: {is: enemy(gold)}}", "neither in an `is`"),
        ("values: {n: {is: renown}}", "renown is a unit's"),
        ("values: {n: {is: standing}}", "no number called “standing”"),
        ("values: {a: {is: b}, b: {is: a + 1}}", "worked out from itself"),
        ("values: {n: {of: warband}}\nreport: [n]", "n is a warband's value"),
        ("report: [out_of_action]", "a key of the report"),
        ("conditions: {crippled leg: {}}", "one of the game's own conditions"),
        ("conditions: {Rich: {change: {gold: 1}}}", "a unit has no value “gold”"),
        ("territories: [Mill]", "They go under `assets`"),
        ("assets: {Mill: {text: Old, and slow}}", "needs 'quotes'"),
        ("steps: {income: [gain: A]}", "one of the game's own steps"),
        ("steps: {a: {after: incme, do: [gain: A]}}", "Did you mean income?"),
        ("steps: {a: null}", "no declared step “a” to remove"),
        ("steps: {a: {for: d6 > 3, do: [die]}}", "`for` takes no dice"),
        ("steps: {a: {for: hero, when: fell, do: [die]}}", "fell is a unit's"),
        ("steps: {a: [chnage: {gold: 1}]}", "Did you mean change?"),
        ("steps: {a: [{gain: A, roll: B}]}", "separate effects"),
        ("steps: {a: [gain: A, count: 2]}", "names no effect"),
        ("steps: {a: [{gain: A, bonus: 2}]}", "`gain` takes no `bonus`"),
        ("steps: {a: [change: {gold: min(1, 2)}]}", "needs 'quotes'"),
        ("steps: {a: [change: {gold: d6 + d6}]}", "one roll at most"),
        ("steps: {a: [change: {gold: total(d6)}]}", "`total` takes no dice"),
        ("steps: {a: [change: {gold: rolled}]}", "only in the `do` of a table's row"),
        ("steps: {a: [change: {gold: two words}]}", "as in two_words"),
        ("steps: {a: [change: {gold: " + "1+" * 250 + "1}]}", "500 characters at most"),
        ("assets: [" + ",".join(f"a{n}" for n in range(201)) + "]", "over 200 names"),
        ("steps: {a: [change: {xp: 1}]}", "xp is a unit's"),
        ("steps: {a: [change: {reputation: 1}]}", "no stored value"),
        ("steps: {a: [die]}", "`die` is for a unit"),
        ("steps: {a: [stop]}", "none is around this one"),
        ("steps: {a: [condition: Crippled Leg]}", "Crippled Leg is a unit's"),
        ('steps: {a: [condition: "spell:"]}', "no condition of the kind “spell”"),
        ("steps: {a: {for: fell, do: [role: heroe]}}", "Did you mean hero?"),
        ("steps: {a: {for: fell, do: [roll: hero_injury]}}", "only the game can roll"),
        ("steps: {a: [roll: standing]}", "has no dice"),
        ("steps: {a: [{gain: A, count: d3, name: a.b}]}", "cannot hold “.”"),
        ("steps: {a: [{gain: A, count: d3, name: injury}]}", "has a question called injury"),
        ("tables: {hero_injry: [{roll: 11, name: A}]}", "Did you mean hero_injury?"),
        ("tables: {t: {dice: d6, rows: [{roll: 1-5, name: A}]}}", "no row for 6"),
        ("tables: {t: {dice: d2, rows: [{roll: 1-2, name: A}, {roll: 3, name: B}]}}", "cannot come up"),
        ("tables: {t: {%s}}" % (D2 % "then: dies"), "only the game's code reads"),
        ("tables: {t: {%s}}" % (D2 % "gives: injry"), "Did you mean injury?"),
        ("tables: {t: {%s}}\nsteps: {a: [roll: t]}" % (D2 % "do: [rest: 1]"), "`rest` is for a unit"),
        ("tables: {t: {%s}}\nsteps: {a: [roll: t]}" % (D2 % "change: {xp: 1}"), "rolled for a warband"),
        ("tables: {t: {%s}}\nsteps: {a: [{roll: t, reroll: 1-2}]}" % (D2 % ""), "covers every roll"),
        (f"tables: {{t: {{{D2 % 'do: [roll: u]'}}}, u: {{{D2 % 'do: [roll: t]'}}}}}", "none to an end"),
        ("tables: {standing: [{roll: 41+, do: [gain: A]}]}", "would never run"),
        ("game: {title: Other}", "this is a whole game"),
    ],
)
def test_a_fault_is_named_with_its_line(club, rules, cause):
    said = refusal(house_of, club, rules)
    assert cause in said and all(place.startswith("line ") for place in places(said)), said


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        ("values: {n: {of: unit}}", "n is a warband's value, and stays one"),
        ("values: {n: {is: 1}}", "stays one"),
        ("assets: {Mill: null}", "only a step can be removed"),
        ("tables: {t: [{roll: 1-2, do: [die]}]}", "`die` is for a unit"),
    ],
)
def test_a_later_file_is_judged_with_the_rules_in_force(club, later, cause):
    add(club, "values: {n: {of: warband}}\nassets: {Mill: {do: [roll: t]}}\ntables: {t: {%s}}" % (D2 % ""))
    assert cause in refusal(house_of, club, later)


def test_all_expressions_together_have_a_limit(club):
    effects = [{"change": {"gold": "1+" * 249 + "1"}}] * 201
    assert "100,000 characters at most" in refusal(house_of, club, json.dumps({"steps": {"a": effects}}))


def test_a_program_cannot_get_round_the_checks(club):
    with refused(Refusal, "a: `die` is for a unit"):
        club.do(House(additions=Additions(steps=(StepRule("a", (Effect("die"),)),))))


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        ("title: Low Tide, ", "", "line 1, title: this needs a value"),
        ("purse: coins", "purse: coin", "Did you mean coins?"),
        ("purse: coins", "standings: [grit]", "no warband value called “grit”"),
        ("mate: {cost: 20}", "mate: {leads: true}", "only the first role can lead"),
        ("mate:", "fell:", "the name is taken"),
        ("grit:", "score:", "line 4, score: the name is taken"),
    ],
)
def test_a_whole_games_faults(was, now, cause):
    with pytest.raises(Refusal) as said:
        started_from(GAME.replace(was, now))
    assert cause in str(said.value)


def test_a_whole_game_takes_its_file_again_only_with_the_same_game_section():
    club = crews()
    assert house_of(club, GAME) == House()
    assert "another `roles`" in refusal(house_of, club, GAME.replace("cost: 20", "cost: 21"))
    assert add(club, GAME.replace("cap: 5", "cap: 9")).state.declared["grit"].cap == 9


def test_a_likely_slip_in_has_is_warned_of(club):
    rules = 'steps: {a: {for: has("Cripled Leg") or has("Teapot"), do: [die]}}'
    [warning] = read_house(rules.encode(), "r.yaml", club.timeline, club.campaign.game)[1]
    assert "Did you mean Crippled Leg?" in warning


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_and_its_written_form_fit_the_schema_and_say_the_same(example):
    state = started_from(text := example.read_text("utf-8")).state
    for form in (text, written := house_file(state)):
        Draft202012Validator(SCHEMA).validate(yaml.safe_load(form))
    again = started_from(written).state
    assert (again.rulebook, again.tables, again.house) == (state.rulebook, state.tables, state.house)


def test_the_schema_has_the_readers_keys_and_no_others():
    keys = {name: set(shape.get("properties", ())) for name, shape in SCHEMA["$defs"].items()}
    shapes = {"values": "value", "conditions": "condition", "report": "reportKey", "steps": "step", "assets": "asset"}
    assert {section: keys[shape] for section, shape in shapes.items()} == {name: set(own) for name, own in KEYS.items()}
    assert (keys["game"], keys["role"]) == (set(whole_game.GAME_KEYS), set(whole_game.ROLE_KEYS))
    assert (keys["keyedEffect"], keys["row"]) == (set(effects.KEYS), set(Row.__struct_fields__))
    assert set(SCHEMA["properties"]) == set(sections.SECTIONS)
    assert not Draft202012Validator(SCHEMA).is_valid({"steps": {"a": {"do": [{"gain": "A", "bonus": 1}]}}})
