"""Acts that run a game's own code or a script: steps, ransoms and its own commands."""

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide.trade import must_be_active, open_for_trade
from ledger.errors import Refusal, Remedy
from ledger.game import Action, Game, GameStep
from ledger.rules.questions import RANSOM, Question, Unanswered
from ledger.rules.wording import in_words, spell, to_answer, topic
from ledger.scripts.agenda import run_script
from ledger.scripts.opening import open_rolled_row
from ledger.state import State, Unit
from ledger.words import ids
from ledger.words.text import upper_first


def answer(step: GameStep, command: c.Answer) -> None:
    state = step.state
    if not (task := state.open_task(command.question)):
        raise Refusal(f"{in_words(state, command.question)} is not open.")
    warband = state.warbands[task.warband]
    if earlier := warband.waits_for(task):
        first, remedies = to_answer(state, (other for other in earlier if not warband.waits_for(other)))
        text = f"{in_words(state, task.id)} comes later in the sequence: answer {first} first."
        step.breach("order", warband, text, remedies=remedies)
    if command.dice == "overruled":
        text = f"The ledger has rolled for {in_words(state, task.id)}, and those dice stand."
        step.breach("rolled", warband, text, remedies=[Remedy("ledger-dice", spell(state, task.id), warband.id)])
    step.rolled_by = "ledger" if command.dice == "ledger" else "person"
    if command.skipped:
        text = f"{upper_first(in_words(state, task.id))} is passed over: {command.skipped}"
        effects.no_effect(step, state.holders[task.subject], text)
    else:
        _run(step, task, command.value)
    step.close(task)


def _run(step: GameStep, task: e.Task, given: str) -> None:
    step.task, step.origin, step.phase, step.given = task, task.origin, task.phase, given
    step.follows = task.follows
    if task.script:
        return run_script(step, task.script)
    if task.slot not in step.game.steps:
        raise Refusal(f"{step.state.rulebook.title} has no step for {topic(task.slot)}.")
    gone = isinstance(step.subject, Unit) and not step.subject.living
    if not gone or task.slot in step.game.posthumous:
        step.game.steps[task.slot](step)
    return open_rolled_row(step)


def _ransom_task(act: str, unit: Unit) -> e.Task:
    if unit.status != "captive":
        raise Refusal(f"{unit.name} is not a captive.")
    return e.Task(ids.question_id(act, unit.id, RANSOM), unit.warband, 0)


def ransom_question(state: State, game: Game, unit: Unit) -> Question:
    """The terms on which a held captive can come home today."""
    with state.trial():
        try:
            _run(GameStep(state, game, "0"), _ransom_task("0", unit), "")
        except Unanswered as asked:
            return asked.question
    raise Refusal(f"{state.name_of(unit.warband)} cannot meet any terms for {unit.name} yet.")


def ransom(step: GameStep, command: c.Ransom) -> None:
    unit = step.names.unit(command.unit)
    must_be_active(step, step.state.warband_of(unit), f"ransom {unit.name}")
    _run(step, _ransom_task(step.act, unit), command.terms)
    if unit.status == "captive":
        raise Refusal(f"Those terms do not free {unit.name}.")


def offer(step: GameStep, command: c.Offer) -> None:
    unit = step.names.unit(command.unit)
    if unit.held_by and command.warband not in (unit.warband, unit.held_by):
        raise Refusal(f"Only {unit.name}'s own side and the captor can name terms.")
    must_be_active(step, step.state.warband_of(unit), f"ransom {unit.name}")
    step.emit(e.OfferMade(command.warband, command.terms, subject=unit.id))


def decline(step: GameStep, command: c.Decline) -> None:
    if command.unit not in step.state.offers:
        raise Refusal(f"There is no offer for {step.state.name_of(command.unit)}.")
    step.emit(e.OfferDeclined(subject=command.unit))


def action_named(state: State, game: Game, name: str) -> Action:
    for action in game.actions:
        if action.name == name:
            return action
    raise Refusal(f"{state.rulebook.title} has no action called “{name[:40]}”.")


def perform(step: GameStep, command: c.Perform) -> None:
    action, holder = action_named(step.state, step.game, command.action), step.names.holder(command.holder)
    if action.trading:
        open_for_trade(step, holder)
    action.run(step, holder, command.args)
