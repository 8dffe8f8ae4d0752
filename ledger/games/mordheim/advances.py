"""An advance: a skill, a higher statistic, or a henchman's Talent."""

from collections.abc import Iterable

from ledger import effects
from ledger.decide.groups import split_off
from ledger.events import UnitChanged
from ledger.games.mordheim import book, factions
from ledger.rulebook import ConditionRule, Row
from ledger.rules.dice import D6
from ledger.rules.names import named
from ledger.rules.questions import Option
from ledger.rules.tables import condition_rules
from ledger.state import State, Unit
from ledger.step import Step
from ledger.words.text import clean_name

PROMOTED = "promoted"  # a tally, until the next battle
_AFTER_TALENT = "After the Talent"


def _can_rise(state: State, unit: Unit, names: Iterable[str]) -> list[str]:
    race = factions.race(state, unit)

    def can(name: str) -> bool:
        most = race.change.get(name) if race else None
        below = most is None or unit.values[name] < most + (name == "ws" and unit.has("Training Manual"))
        return below and not (unit.role == book.GROUP and unit.tally(book.RAISED + name))

    return [name for name in names if name in book.STATISTICS and name in unit.values and can(name)]


def _applies(step: Step, unit: Unit, row: Row) -> bool:
    """To a group."""
    if row.then == "talent":
        unnamed = len(step.warband.tasks_for("name"))  # each will be a hero
        room = len(factions.heroes(step.warband)) + unnamed < step.state.number(book.MAX_HEROES)
        return room and step.task.about != _AFTER_TALENT
    return row.then != "choice" or bool(_can_rise(step.state, unit, row.options))


def advance(step: Step) -> None:
    state, unit, task = step.state, step.unit, step.task
    table = "group_advance" if unit.role == book.GROUP else "advance"
    if unit.role == book.GROUP and not any(_applies(step, unit, row) for row in state.tables[table].rows):
        return effects.no_effect(step, unit, f"No advance can apply to {unit.name}, so this one is lost.")
    rolled = step.look_up(table, f"Roll for an advance of {unit.name}.")
    if unit.role == book.GROUP and not _applies(step, unit, rolled.row):
        effects.no_effect(step, unit, f"{rolled.row.name} cannot apply to {unit.name}, who roll again.")
        return step.open("advance", unit, about=task.about)
    effects.apply_row(step, unit, row := step.follow(table, rolled))
    if row.then in ("skill", "talent"):
        return step.open("skill" if row.then == "skill" else "name", unit)
    return _improve(step, unit, row) if row.then else None


def _improve(step: Step, unit: Unit, row: Row) -> None:
    names = _can_rise(step.state, unit, row.options)
    if len(names) == 1:
        _raise(step, unit, names[0])
    elif len(names) == 2 and row.then == "either":
        step.open("characteristic", unit, about=",".join(names))
    else:
        step.open("increase", unit, about=",".join(names or book.STATISTICS))


def _raise(step: Step, unit: Unit, name: str) -> None:
    effects.change(step, unit, book.STATISTICS[name], 1, "an advance")
    effects.tally(step, unit, book.RAISED + name, int(unit.role == book.GROUP))


def characteristic(step: Step) -> None:
    first, second = step.task.about.split(",")
    prompt = f"{step.unit.name} gains {book.IN_FULL[first]} on 1-3, and {book.IN_FULL[second]} on 4-6."
    face = step.roll(D6, prompt, "Advance", lambda face: book.IN_FULL[first if face <= 3 else second]).total
    _raise(step, step.unit, first if face <= 3 else second)


def increase(step: Step) -> None:
    unit, names = step.unit, _can_rise(step.state, step.unit, step.task.about.split(","))
    options = [Option(name, book.IN_FULL[name], f"from {unit.values[name]}") for name in names]
    rule = "A statistic stops at the race's maximum, and a group raises each once."
    if name := step.choose(f"Which statistic of {unit.name} rises by 1?", options, rule=rule):
        _raise(step, unit, name)
    else:
        effects.no_effect(step, unit, f"No statistic of {unit.name} can rise, so the advance is lost.")


def skill(step: Step) -> None:
    """Those that the books go by are offered, so that they are spelt right."""
    unit, known = step.unit, [rule for rule in condition_rules(step.state).values() if rule.kind == "skill"]
    options = [Option(rule.name, rule.name, rule.text) for rule in known if not named(rule.name, unit.conditions)]
    typed = step.choose(f"Which skill or spell does {unit.name} learn?", options, text="")
    name = clean_name(typed.partition(":")[2]) if step.names.free_kind(typed) else typed
    if named(name, unit.conditions):
        step.breach("skill", unit, f"{unit.name} has {name} already. Name another.")
    effects.gain_condition(step, unit, named(name, known) or ConditionRule(name, "skill"))


def talent(step: Step) -> None:
    group = hero = step.unit
    if group.count > 1:
        name = step.choose(f"One of the {group.name} has Talent, and becomes a hero. By what name?", text="")
        hero = split_off(step, group, name, book.HERO, "Talent")
        step.open("advance", group, about=_AFTER_TALENT)
        step.follows = ()  # the group's next advance does not wait for the hero's
    else:
        step.emit(UnitChanged(role=book.HERO, subject=hero.id, why="Talent"))
    effects.tally(step, hero, PROMOTED, passing=True)
    step.open("advance", hero)
