"""Musters and battles."""

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide.trade import must_be_active, still_playing
from ledger.errors import Refusal
from ledger.game import SCORES
from ledger.log.refs import spell
from ledger.rulebook import SCORE
from ledger.state import Warband
from ledger.step import Step
from ledger.words.text import listing

_UNFIT = ("resting", "captive", "dismissed", "dead")  # from the mildest


def _take_the_field(step: Step, warband: Warband, battle: str) -> None:
    state = step.state
    still_playing(warband)
    if warband.tasks:
        refs = listing(spell(state, task.id) for task in warband.ready_tasks())
        step.breach("order", warband, f"{warband.name} cannot fight with open questions: answer {refs} first.")
    must_not_be_mustered(step, warband, f"{warband.name} are mustered for", but=battle)


def must_not_be_mustered(step: Step, warband: Warband, objection: str, but: str = "") -> None:
    """The `objection` is followed by the battle that is mustered and not yet reported."""
    for other in step.state.battles.values() if step.game.musters else ():
        if not other.report and other.id != but and warband.id in other.warbands:
            text = f"{objection} {other.id}: report it, or cancel it with `retract {other.id}`."
            step.breach("muster", warband, text)


def muster(step: Step, command: c.Muster) -> None:
    if not step.game.musters:
        raise Refusal(f"{step.state.rulebook.title} has no muster. Record the result with `warledger battle`.")
    if len(set(command.sides)) != len(command.sides) or len(command.sides) < 2:
        raise Refusal("A muster needs two or more different sides.")
    for id in command.sides:
        _take_the_field(step, step.names.warband(id), command.battle)
    step.emit(e.MusterCalled(command.battle, command.sides))
    for unit in map(step.names.unit, command.absent):
        if unit.warband not in command.sides:
            raise Refusal(f"{unit.name} is on none of these sides.")
        step.emit(e.UnitWithdrew(command.battle, subject=unit.id, why="absent"))
    step.origin = command.battle
    step.game.mustered(step, step.battle)


def fight(step: Step, command: c.Fight) -> None:
    state, report = step.state, command.report
    withdrawn = state.battles[report.battle].withdrawn if report.battle in state.battles else ()
    for side in report.sides:
        warband = step.names.warband(side.warband)
        if report.forfeit:
            if side.result != "lost":
                must_be_active(step, warband, "win or draw a forfeit")
            continue
        _take_the_field(step, warband, report.battle)
        for unit in map(step.names.unit, side.fought):
            if unit.status != "ready":
                step.breach(
                    "fielding", unit, f"{unit.name} is {unit.status}, and cannot fight.", _UNFIT.index(unit.status)
                )
            elif unit.warband != warband.id:
                step.breach("fielding", unit, f"{unit.name} is with {state.name_of(unit.warband)}, and cannot fight.")
            elif unit.id in withdrawn:
                step.breach("fielding", unit, f"{unit.name} is sitting this one out, and cannot fight.")
    _warn_of_twin(step, report)
    step.emit(e.BattleFought(report))
    for side in report.sides:
        effects.change(step, state.warbands[side.warband], SCORE, state.number(SCORES[side.result]), side.result)
    if not report.forfeit:
        step.origin = report.battle
        step.game.fought(step, step.battle)


def _warn_of_twin(step: Step, report: e.Report) -> None:
    def gist(told: e.Report) -> object:
        return told.scenario, told.date, told.round, told.facts, {s.warband: (s.result, s.facts) for s in told.sides}

    for id in step.state.warbands[report.sides[0].warband].battles[-10:]:
        if (earlier := step.state.battles[id].report) and gist(earlier) == gist(report):
            step.warnings.append(
                f"This report looks like {id}. If it was entered twice, `warledger undo` takes it back."
            )
            return


def confirm(step: Step, command: c.Confirm) -> None:
    battle, warband = step.names.battle(command.battle), step.names.warband(command.warband)
    if warband.id not in battle.warbands or not battle.report:
        raise Refusal(f"{warband.name} did not fight in {battle.id}.")
    if warband.id in battle.confirmed:
        raise Refusal(f"{warband.name} have already confirmed {battle.id}.")
    step.emit(e.ReportConfirmed(battle.id, subject=warband.id))
