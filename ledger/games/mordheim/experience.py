"""Step 2: who earns experience, and the advances that it brings."""

from collections.abc import Mapping

from ledger import effects
from ledger.facts import by_model
from ledger.games.mordheim import book
from ledger.rulebook import Value
from ledger.rules.tables import span
from ledger.state import Unit
from ledger.step import Step

UNDERDOG, _INJURY = "underdog", "experience from injuries"  # figures of the battle
_DUE = "advances due"


def gain(step: Step, unit: Unit, amounts: Mapping[str, int]) -> int:
    """The amounts are by their causes. Gives the number of advances that they earn."""
    state, before = step.state, unit[book.XP]
    if unit.tagged(book.ANIMAL) or (unit.role == book.GROUP and not state.flag(book.HENCHMAN_XP)):
        return 0
    table = state.tables["hero_levels" if unit.role == book.HERO else "group_levels"]
    levels = [span(row.roll)[0] for row in table.rows]
    for why, amount in amounts.items():
        room = amount if unit.role == book.HERO else max(0, max(levels) - unit[book.XP])
        effects.change(step, unit, book.XP, min(amount, room), why)
    return sum(before < level <= unit[book.XP] for level in levels)


def experience(step: Step) -> None:
    state, warband, battle = step.state, step.warband, step.battle
    side, awards = battle.side(warband.id), book.reported(step).xp
    victors = [by for enemy in battle.enemies(warband.id) for _, by in by_model(enemy.facts.get("out_of_action", {}))]
    for unit in (unit for unit in warband.units if unit.id in side.fought):
        amounts = {
            "survived": state.number(book.XP_FOR_SURVIVING),
            "led the winners": state.number(book.XP_FOR_WINNING) * (side.result == "won" and unit.id in battle.leaders),
            "takedowns": state.number(book.XP_FOR_TAKEDOWN) * victors.count(unit.id) * (unit.role == book.HERO),
            "the scenario": awards.get(unit.id, 0),
            "underdog": battle.figures.get(warband.id, {}).get(UNDERDOG, 0),
            "after an injury roll": battle.figures.get(unit.id, {}).get(_INJURY, 0),
        }
        step.open_times("advance", unit, gain(step, unit, amounts))


def earns(step: Step, unit: Unit, value: Value, amount: int, why: str) -> bool:
    """An injury's experience waits for step 2. A location's advances wait until all of it is shared out."""
    if value.name != book.XP.name or amount <= 0:
        return False
    battle, warband = step.state.battles.get(step.origin), step.state.warband_of(unit)
    to_come = any(task.origin == step.origin for task in warband.tasks_for("experience"))
    if battle and to_come and step.phase == book.INJURIES and unit.id in battle.side(warband.id).fought:
        effects.take_figures(step, unit, {_INJURY: battle.figures.get(unit.id, {}).get(_INJURY, 0) + amount})
        effects.no_effect(step, unit, f"{unit.name} earns {amount} XP ({why}), which lands with the battle's.")
    elif step.phase != book.EXPLORATION:
        step.open_times("advance", unit, gain(step, unit, {why: amount}))
    elif due := gain(step, unit, {why: amount}):
        if not unit.tally(_DUE):
            step.open("advances", unit, book.EXPLORED)
        effects.tally(step, unit, _DUE, due, passing=True)
    return True


def put_off_advances(step: Step) -> None:
    due = step.unit.tally(_DUE)
    effects.tally(step, step.unit, _DUE, -due, passing=True)
    step.open_times("advance", step.unit, due)
