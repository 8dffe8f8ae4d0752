"""Step 1: injuries, and who leads afterwards."""

from ledger import effects
from ledger.events import UnitDied, UnitDismissed, WarbandStatusChanged
from ledger.games.mordheim import book, factions, gear
from ledger.rulebook import DIED, Row
from ledger.rules.dice import D6
from ledger.rules.modifiers import modified
from ledger.rules.questions import Option, option_for
from ledger.rules.tables import condition_rules, row_for
from ledger.state import Unit, Warband
from ledger.step import Rolled, Step

BEREFT = "lost the leader"  # a tally, until the next battle


def injury(step: Step) -> None:
    """A roll that a row asks for is `about` that row."""
    unit, task = step.unit, step.task
    if unit.role != book.HERO:
        return _lesser_injury(step, unit)
    cause = f"{task.about}: roll" if task.about else f"{unit.name} was taken out of action. Roll"
    again = f" On {task.reroll} it is rolled again." if task.reroll else ""
    if rolled := step.throw_on("injury", f"{cause} for {unit.name}'s injury.{again}", None, 0, str, task.reroll):
        return _INJURIES.follow(step, unit, step.follow("injury", rolled))
    return step.open("injury", unit, about=task.about, reroll=task.reroll)


def _lesser_injury(step: Step, unit: Unit) -> None:
    most, who = step.state.number(book.DIES_ON), f"One of the {unit.name}" if unit.count > 1 else unit.name
    prompt = f"{who} was taken out of action, and dies on a roll of {most} or less."
    if step.roll(D6, prompt, "Injury", lambda face: "Dead" if face <= most else "Recovers").total > most:
        return
    if unit.role == book.GROUP:
        effects.resize(step, unit, -1, DIED)
    else:
        dies(step, unit, "of the injury")


def dies(step: Step, unit: Unit, why: str) -> None:
    _leaves(step, unit, UnitDied(subject=unit.id, why=why))


def _leaves(step: Step, unit: Unit, event: UnitDied | UnitDismissed) -> None:
    warband = step.state.warband_of(unit)
    led = warband.leader == unit.id
    step.emit(event)
    effects.lose_gear(step, unit, f"lost with {unit.name}")
    if led:
        leader_lost(step, warband)


def _blinded(step: Step, unit: Unit, row: Row) -> None:
    if sum(held.name == row.condition_name for held in unit.conditions) > 1:
        _leaves(step, unit, UnitDismissed(subject=unit.id, why="blind in both eyes"))


def _felled_by(step: Step, unit: Unit) -> tuple[str, str] | None:
    """The enemy that the report names, and its warband."""
    battle = step.state.battles.get(step.origin)
    enemy = book.reported(step).out_of_action.get(unit.id) if battle and unit.warband in battle.warbands else None
    sides = battle.enemies(unit.warband) if battle else []
    return next(((id, side.warband) for side in sides for id in side.fought if id == enemy), None)


def _choose_enemy(step: Step, prompt: str) -> str:
    battle = step.state.battles.get(step.origin)
    enemies = (step.state.warbands[side.warband] for side in (battle.enemies(step.warband.id) if battle else ()))
    return step.choose(prompt, map(option_for, enemies))


def _hates(step: Step, unit: Unit, row: Row) -> None:
    if enemy := _felled_by(step, unit):
        step.open("bitter-enmity", unit, about=enemy[1])
    else:
        step.open("hated", unit)


def hated(step: Step) -> None:
    if enemies := _choose_enemy(step, f"Which warband is {step.unit.name} bitter about?"):
        step.open("bitter-enmity", step.unit, about=enemies)


def enmity(step: Step) -> None:
    state, unit, enemies = step.state, step.unit, step.state.warbands[step.task.about]
    row = step.roll_on("bitter-enmity", f"Roll for whom of {enemies.name} {unit.name} now hates.")
    leader = step.battle.leaders[step.battle.warbands.index(enemies.id)] or enemies.id
    victor = state.units[felled[0]] if (felled := _felled_by(step, unit)) else None
    target = {
        "victor": victor.id if victor and victor.role == book.HERO else leader,
        "leader": leader,
        "warband": enemies.id,
        "faction": f"all {enemies.faction}" if enemies.faction else f"all who are like {enemies.name}",
    }.get(row.then)
    effects.apply_row(step, unit, row)
    if target and unit.has("Bitter Enmity"):
        effects.no_effect(step, unit, f"{unit.name} has Bitter Enmity already, and hates {state.name_of(target)} too.")
    elif target:
        effects.gain_condition(step, unit, condition_rules(state)["Bitter Enmity"], target=target)


def duel(step: Step) -> None:
    unit, table = step.unit, step.state.tables["duel"]
    prompt = f"{unit.name} is sold to the pits. Fight it out against a Pit Fighter: how did it end?"
    number = 1 if step.choose(prompt, [Option("won", "won"), Option("lost", "lost")]) == "won" else 2
    row = step.follow("duel", Rolled(row_for(table, number), number))
    effects.apply_row(step, unit, row)
    for item in filter(gear.is_arms, effects.loose_gear(unit) if row.then == "disarmed" else ()):
        effects.lose_item(step, unit, item, row.name)


def _captured(step: Step, unit: Unit, row: Row) -> None:
    if enemy := _felled_by(step, unit):
        effects.hold(step, unit, enemy[1])
    else:
        step.open("captor", unit)


def captor(step: Step) -> None:
    if enemies := _choose_enemy(step, f"Who has captured {step.unit.name}?"):
        effects.hold(step, step.unit, enemies)


_INJURIES = effects.RowRules(
    {
        "dies": lambda step, unit, row: dies(step, unit, row.name),
        "blinded": _blinded,
        "hates": _hates,
        "captured": _captured,
        "duel": lambda step, unit, row: step.open("duel", unit),
    }
)


def leader_lost(step: Step, warband: Warband) -> None:
    """The heir waits for the battle's injuries. After a later death it is a follow-up."""
    effects.tally(step, warband, BEREFT, passing=True)
    effects.call_election(step, warband, max(step.phase, book.SUCCESSION))


def heir(step: Step) -> None:
    state, warband = step.state, step.warband
    undead = factions.is_of(state, warband, factions.UNDEAD)
    able = [unit for unit in factions.heroes(warband) if not factions.is_a(unit, "Flagellant")]
    able = [unit for unit in able if not undead or factions.is_a(unit, "Necromancer")]
    claims = {unit: (modified(state, unit).get("ld", 0), unit[book.XP]) for unit in able}
    if claims or warband.leader:
        effects.elect_leader(step, (unit for unit in able if claims[unit] == max(claims.values())))
    else:
        why = f"no {'Necromancer' if undead else 'hero'} to lead them"
        effects.close_warband(step, warband, WarbandStatusChanged("disbanded", subject=warband.id, why=why))
