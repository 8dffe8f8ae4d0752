"""Musters and battles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide.season import must_be_open, warn_of_round
from ledger.decide.trade import must_be_active
from ledger.errors import Caution, Refusal, Remedy
from ledger.facts import Key
from ledger.game import SCORES, Game, GameStep
from ledger.rulebook import SCORE
from ledger.rules.wording import to_answer
from ledger.scripts.opening import move_stake, open_steps, store_figures
from ledger.state import State, Unit, Warband

_UNFIT = ("resting", "captive", "dismissed", "dead")  # from the mildest


class Obstacle(NamedTuple):
    """Why a warband cannot fight now."""

    rule: str  # that the organiser could overrule; none where nobody can
    text: str
    remedies: Sequence[Remedy] = ()


def obstacles(state: State, game: Game, warband: Warband, battle: str = "") -> Iterator[Obstacle]:
    """What keeps the warband out of a new battle, or out of this one that it is mustered for."""
    if state.finished:
        yield Obstacle("", "The season is finished.", [Remedy("unfinish", state.finished)])
        return
    if warband.status != "active":
        yield Obstacle("", f"{warband.name} are {warband.status}.")
        return
    if warband.tasks:
        first, remedies = to_answer(state, warband.ready_tasks())
        yield Obstacle("order", f"{warband.name} cannot fight with open questions: answer {first} first.", remedies)
    yield from _musters(state, game, warband, f"{warband.name} are mustered for", but=battle)


def _musters(state: State, game: Game, warband: Warband, objection: str, but: str = "") -> Iterator[Obstacle]:
    for other in state.musters_of(warband) if game.musters else ():
        if other.id != but:
            text = f"{objection} {other.id}, which must first be reported or cancelled."
            yield Obstacle("muster", text, [Remedy("report"), Remedy("retract", other.id)])


def _object(step: GameStep, warband: Warband, found: Iterator[Obstacle]) -> None:
    for rule, text, remedies in found:
        if not rule:
            raise Refusal(text, *remedies)
        step.breach(rule, warband, text, remedies=remedies)


def _take_the_field(step: GameStep, warband: Warband, battle: str) -> None:
    _object(step, warband, obstacles(step.state, step.game, warband, battle))


def must_not_be_mustered(step: GameStep, warband: Warband, objection: str) -> None:
    """The `objection` is followed by the battle that is mustered and not yet reported."""
    _object(step, warband, _musters(step.state, step.game, warband, objection))


def muster(step: GameStep, command: c.Muster) -> None:
    if not step.game.musters:
        raise Refusal(f"{step.state.rulebook.title} has no muster.", Remedy("report"))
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


def fight(step: GameStep, command: c.Fight) -> None:
    state, report = step.state, command.report
    must_be_open(state)
    gone: list[Warband] = []  # refused last, so that a battle which is kept as played lists all that it breaks
    for side in report.sides:
        warband = step.names.warband(side.warband)
        if report.forfeit:
            if side.result != "lost":
                must_be_active(step, warband, "win or draw a forfeit")
            continue
        if warband.status == "active":
            _take_the_field(step, warband, report.battle)
        else:
            gone.append(warband)
        fit = warband.fieldable(state.battles.get(report.battle))
        with Key.side(warband.id, warband.name).blamed(step):
            for unit in map(step.names.unit, side.fought):
                if unit not in fit:
                    _object_to_fielding(step, warband, unit)
    for warband in gone:
        _take_the_field(step, warband, report.battle)
    _warn_of_twin(step, report)
    warn_of_round(step, report)
    step.emit(e.BattleFought(report))
    for side in report.sides:
        effects.change(step, state.warbands[side.warband], SCORE, state.number(SCORES[side.result]), side.result)
    if report.forfeit:
        return move_stake(step, report)
    step.origin = report.battle
    store_figures(step, step.battle)
    move_stake(step, report)
    step.game.fought(step, step.battle)
    return open_steps(step, step.battle)


def _object_to_fielding(step: GameStep, warband: Warband, unit: Unit) -> None:
    where, degree = "sitting this one out", 0
    if unit.status != "ready":
        where, degree = unit.status, _UNFIT.index(unit.status)
    elif unit.warband != warband.id:
        where = f"with {step.state.name_of(unit.warband)}"
    step.breach("fielding", unit, f"{unit.name} is {where}, and cannot fight.", degree)


def _warn_of_twin(step: GameStep, report: e.Report) -> None:
    def gist(told: e.Report) -> object:
        return told.scenario, told.date, told.round, told.facts, {s.warband: (s.result, s.facts) for s in told.sides}

    for id in step.state.warbands[report.sides[0].warband].battles[-10:]:
        if (earlier := step.state.battles[id].report) and gist(earlier) == gist(report):
            step.warnings.append(Caution(f"This report looks like {id}. Was it entered twice?", Remedy("undo")))
            return


def confirm(step: GameStep, command: c.Confirm) -> None:
    battle, warband = step.names.battle(command.battle), step.names.warband(command.warband)
    if warband.id not in battle.warbands or not battle.report:
        raise Refusal(f"{warband.name} did not fight in {battle.id}.")
    step.emit(e.ReportConfirmed(battle.id, subject=warband.id))
