"""Step 3: ransom, exchange and release, then the Captured Table."""

from ledger import effects
from ledger.games.noctvale import book
from ledger.games.noctvale.casualties import roll_for
from ledger.rules.questions import LATER, RANSOM, Option, option_for
from ledger.state import Unit
from ledger.step import Step

_EXCHANGE = "exchange:"


def worth(unit: Unit) -> int:
    return unit.cost + sum(item.cost for item in unit.items)


def ransom(step: Step) -> None:
    state, unit = step.state, step.unit
    warband = state.warband_of(unit)
    if not (holder := state.warbands.get(unit.held_by)):
        return
    held = [other for other in holder.units if other.held_by == warband.id]
    terms = [
        Option("free", "free", f"{holder.name} ask for nothing"),
        *(option_for(other, _EXCHANGE, f"{other.name} goes home too") for other in held),
        Option(LATER, LATER, "no deal yet: stays a captive, and cannot fight"),
    ]
    prompt = (
        f"{holder.name} hold {unit.name}, who is worth {effects.money(state, worth(unit))} with gear, before advances. "
        "The usual ransom is a little less. What have the two players agreed?"
    )
    agreed = step.choose(prompt, terms, most=max(warband[book.CROWNS], 0))
    if agreed == LATER:
        return
    if agreed == "free":
        effects.release(step, unit, "let go for nothing")
    elif agreed.startswith(_EXCHANGE):
        other = state.units[agreed.removeprefix(_EXCHANGE)]
        effects.release(step, unit, f"exchanged for {other.name}")
        effects.release(step, other, f"exchanged for {unit.name}")
        _come_home(step, other)
    else:
        effects.buy_back(step, unit, int(agreed))
    _come_home(step, unit)


def _come_home(step: Step, unit: Unit) -> None:
    """The roll takes the place of the fighter's ransom question.

    Without one it joins the retinue's unfinished post-game, if any, so that its experience waits for step 8.
    """
    warband = step.state.warband_of(unit)
    asked = [task for task in warband.tasks if (task.subject, task.procedure) == (unit.id, RANSOM)]
    for task in asked:
        if task.id != step.task.id:
            step.close(task)
    beside = asked or [task for task in warband.ready_tasks() if task.origin in step.state.battles]
    step.origin, phase = (beside[-1].origin, beside[-1].phase) if beside else (step.task.origin, book.ECONOMY)
    if book.is_fighter(unit):
        step.open("captured", unit, phase)


def captured(step: Step) -> None:
    roll_for(step, "captured", f"{step.unit.name} is home from captivity. Roll on the Captured Table.")
