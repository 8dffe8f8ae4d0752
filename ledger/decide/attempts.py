"""Deciding an act: a stored command and a state give events. Play, corrections and replay all come through here."""

import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide import battles, groups, house, imports, records, roster, rulings, season, tasks, trade
from ledger.errors import Refusal, Remedy, rules_fitting
from ledger.events import Event, RulebookExtended, Task
from ledger.game import Game, GameStep
from ledger.log import Waiver
from ledger.log.invariants import out_of_bounds
from ledger.rules.names import Names
from ledger.rules.questions import Question, Stuck, Unanswered
from ledger.state import State

_DECIDERS: dict[type, Callable[[GameStep, Any], object]] = {
    c.Start: house.start,
    c.Carry: season.carry,
    c.Pair: season.pair,
    c.Finish: season.finish,
    c.House: house.house,
    c.Stock: house.stock,
    c.Found: roster.found,
    c.Recruit: roster.recruit,
    c.Join: imports.join,
    c.Dismiss: roster.dismiss,
    c.Retire: roster.retire,
    c.Buy: trade.buy,
    c.Sell: trade.sell,
    c.Give: trade.give,
    c.Muster: battles.muster,
    c.Fight: battles.fight,
    c.Confirm: battles.confirm,
    c.Answer: tasks.answer,
    c.Ransom: tasks.ransom,
    c.Offer: tasks.offer,
    c.Decline: tasks.decline,
    c.Perform: tasks.perform,
    c.Rename: records.rename,
    c.Note: records.note,
    c.Roll: records.roll,
    c.Dispute: records.dispute,
    c.Uphold: records.uphold,
    c.Check: records.check,
    c.Ruling: rulings.ruling,
    c.Transfer: rulings.transfer,
}


class Attempt(NamedTuple):
    events: tuple[Event, ...]
    breaches: tuple[Waiver, ...]
    warnings: list[str]
    remedies: list[Remedy]
    stopped: Refusal | Unanswered | None
    new_rule: str  # see `Step.new_rule`
    proper: tuple[Event, ...] = ()  # the events without what keeps the books in step, which corrections redo
    applied: bool = False  # it did just what was expected


def attempt(state: State, game: Game, act: str, command: c.Command, expected: tuple[Event, ...] = ()) -> Attempt:
    """What the command would do. The state is left as it was, unless it gives the `expected` events with no breach."""
    step = GameStep(state, game, act)
    stopped, applied = None, False
    proper: list[Event] = []
    with state.trial() as keep, rules_fitting():
        try:
            _DECIDERS[type(command)](step, command)
            proper = [event for event in step.events if not isinstance(event, RulebookExtended)]
            groups.keep_in_step(step)
            game.acted(step)
            step.breaches += out_of_bounds(state, step.events)
            if expected and (applied := not step.breaches and tuple(step.events) == expected):
                keep()
        except (Refusal, Unanswered) as stop:
            stopped = stop.with_traceback(None)
    events, breaches = tuple(step.events), distinct(step.breaches)
    return Attempt(events, breaches, step.warnings, step.remedies, stopped, step.new_rule, tuple(proper), applied)


def distinct(breaches: list[Waiver]) -> tuple[Waiver, ...]:
    """The first wording of each broken rule, with its worst degree."""
    firsts: dict[tuple[str, str], Waiver] = {}
    for breach in breaches:
        first = firsts.get((breach.rule, breach.subject), breach)
        firsts[breach.rule, breach.subject] = replace(first, degree=max(first.degree, breach.degree))
    return tuple(firsts.values())


def unanswered(state: State, game: Game, act: str, task: Task) -> Attempt:
    """The open task, run with no answer. One that stops with a refusal is stuck, and must hold up nobody else."""
    try:
        return attempt(state, game, act, c.Answer(task.id))
    except Exception as error:  # whatever a plug-in may raise
        if os.environ.get("WARLEDGER_DEBUG"):
            raise
        cause = error.__context__ if isinstance(error, Refusal) else error
        return Attempt((), (), [], [], Refusal(f"The game's code fails on it: {cause!r}."), "")


def question_of(state: State, game: Game, task: Task) -> Question | None:
    """What the open task asks now, if anything."""
    stopped = unanswered(state, game, "0", task).stopped
    return stopped.question if isinstance(stopped, Unanswered) else None


def stuck_at(state: State, game: Game, task: Task) -> Stuck | None:
    stopped = unanswered(state, game, "0", task).stopped
    return Stuck(task, str(stopped).partition("\n")[0]) if isinstance(stopped, Refusal) else None


def ready_tasks(state: State) -> Iterator[Task]:
    for warband in state.warbands.values():
        if warband.tasks:
            yield from warband.ready_tasks()


def open_questions(state: State, game: Game, warband: str = "") -> list[Question]:
    """What can be answered now, by anybody or by the warband of that name."""
    names, asked = Names(state), (question_of(state, game, task) for task in ready_of(state, warband))
    return [question.exact(names) for question in asked if question]


def stuck_steps(state: State, game: Game, warband: str = "") -> list[Stuck]:
    return [stuck for task in ready_of(state, warband) if (stuck := stuck_at(state, game, task))]


def ready_of(state: State, warband: str) -> list[Task]:
    """Those of the warband of that name, or with no name everybody's."""
    return Names(state).warband(warband).ready_tasks() if warband else list(ready_tasks(state))
