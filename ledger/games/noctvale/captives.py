"""Step 3: ransom, exchange and release, then the Captured Table."""

from ledger import effects
from ledger.games.noctvale import book
from ledger.games.noctvale.casualties import roll_for
from ledger.rules.questions import EXCHANGE, LATER, Option
from ledger.state import Unit
from ledger.step import Step


def worth(unit: Unit) -> int:
    return unit.cost + sum(item.cost for item in unit.items)


def ransom(step: Step) -> None:
    state, unit = step.state, step.unit
    warband = state.warband_of(unit)
    if not (holder := state.warbands.get(unit.held_by)):
        return
    terms = [
        Option("free", "free", f"{holder.name} ask for nothing"),
        *effects.held_from(holder, warband),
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
    elif agreed.startswith(EXCHANGE):
        _come_home(step, effects.exchange(step, unit, agreed))
    else:
        effects.buy_back(step, unit, int(agreed))
    _come_home(step, unit)


def _come_home(step: Step, unit: Unit) -> None:
    """The roll takes the place of the fighter's ransom question.

    Without one it joins the retinue's unfinished post-game, if any, so that its experience waits for step 8.
    """
    warband, asked = step.state.warband_of(unit), effects.close_ransom(step, unit)
    beside = asked or [task for task in warband.ready_tasks() if task.origin in step.state.battles]
    step.origin, phase = (beside[-1].origin, beside[-1].phase) if beside else (step.task.origin, book.ECONOMY)
    if book.is_fighter(unit):
        step.open("captured", unit, phase)


def captured(step: Step) -> None:
    roll_for(step, "captured", f"{step.unit.name} is home from captivity. Roll on the Captured Table.")
