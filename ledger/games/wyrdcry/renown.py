"""Step 2: experience in edition 0.5, and renown and advances in both."""

from collections import Counter
from collections.abc import Iterable

from ledger import effects
from ledger.events import UnitChanged
from ledger.facts import facts_of
from ledger.games.wyrdcry import book
from ledger.rulebook import ConditionRule, Value
from ledger.rules.questions import Option
from ledger.state import State, Unit
from ledger.step import Step
from ledger.words.text import folded

MOST_LEVELS = 20  # at once, since each asks a question; a larger surplus waits for the next aftermath
_PLACES = {value.name: place for place, value in enumerate(book.STATISTICS)}
_ADVANCES = (
    "Statistics stop at the race's cap, a henchman improves each once, and only a hero with room learns a talent."
)


def learns(unit: Unit) -> bool:
    return not unit.tagged("beast", "thrall")


def experience(step: Step) -> None:
    state, side = step.state, step.battle.side(step.warband.id)
    earners = [unit for id in side.fought if (unit := state.units[id]).living and learns(unit)]
    rule = "It goes to a living fighter who fought, and never to a beast or thrall."
    prompt = f"Which fighter of {step.warband.name} earns the extra experience point?"
    favourite = step.choose_unit(prompt, earners, rule)
    fallen = {other.warband: facts_of(other, book.SideFacts).out_of_action for other in step.battle.sides}
    takedowns = Counter(by for casualties in fallen.values() for by in casualties.values())
    level = state.number(book.XP_PER_LEVEL)
    for unit in earners:
        earned = {
            "fought": 1,
            "stayed standing": unit.id not in fallen[side.warband],
            "takedown": takedowns[unit.id] if state.flag(book.XP_PER_TAKEDOWN) else min(takedowns[unit.id], 1),
            "the extra point": unit is favourite,
        }
        effects.change(step, unit, book.XP, sum(earned.values()), ", ".join(why for why, xp in earned.items() if xp))
        for _ in range(min(unit[book.XP] // level, MOST_LEVELS)):
            effects.change(step, unit, book.XP, -level, "turned into renown")
            gain_renown(step, unit, f"{level} experience")


def gain_renown(step: Step, unit: Unit, why: str) -> None:
    if learns(unit):
        rise(step, unit, why)
        step.open("advance", unit)


def rise(step: Step, unit: Unit, why: str) -> None:
    effects.change(step, unit, book.RENOWN, 1, why)
    if unit.role == "henchman" and unit[book.RENOWN] >= step.state.number(book.HERO_AT_RENOWN):
        step.emit(UnitChanged(role="hero", subject=unit.id, why=f"renown {unit[book.RENOWN]}"))


def _gain(state: State, unit: Unit, value: Value) -> int:
    """What an advance would do to the statistic: nothing at its cap, or if a henchman has improved it before."""
    if unit.role == "henchman" and unit.tally(f"advanced {value.name}"):
        return 0
    size = state.number(book.HEALTH_ADVANCE) if value.name == book.HEALTH.name else 1
    gain = effects.within_range(unit, value, -size if value.lower_is_better else size)
    race = next(filter(book.BEST_BY_RACE.__contains__, unit.tags), None)
    if race and value.name in unit.values:
        room = book.BEST_BY_RACE[race][_PLACES[value.name]] - unit[value]
        return max(gain, min(room, 0)) if value.lower_is_better else min(gain, max(room, 0))
    return gain


def improve(step: Step, statistics: Iterable[Value], rule: str, text: str | None = None) -> str:
    """Ask for an advance, and make it. Gives the answer if that is a `text`, and no statistic."""
    unit = step.unit
    gains = {value.name: gain for value in statistics if (gain := _gain(step.state, unit, value))}
    options = [
        Option(name, name, f"{unit.values[name]} → {unit.values[name] + gain}" if name in unit.values else "")
        for name, gain in gains.items()
    ]
    choice = step.choose(f"{unit.name} has gained a level of renown. What improves?", options, text=text, rule=rule)
    if choice not in gains:
        return choice
    effects.change(step, unit, step.state.declared[choice], gains[choice], "advance")
    effects.tally(step, unit, f"advanced {choice}")
    return ""


def advance(step: Step) -> None:
    unit = step.unit
    talents = sum(held.kind == "talent" for held in unit.conditions)
    may_learn = unit.role == "hero" and talents < step.state.number(book.MAX_TALENTS)
    if choice := improve(step, book.STATISTICS, _ADVANCES, "talent:" if may_learn else None):
        talent = ConditionRule(choice.removeprefix("talent:"), "talent")
        if any(held.kind == "talent" and folded(held.name) == folded(talent.name) for held in unit.conditions):
            step.breach("talent", unit, f"{unit.name} has the talent {talent.name} already.")
        effects.gain_condition(step, unit, talent, "advance")
