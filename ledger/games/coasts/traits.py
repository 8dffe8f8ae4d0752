"""Thresholds of Fame, and the trait that each one brings."""

from typing import NamedTuple

from ledger import effects
from ledger.errors import Refusal
from ledger.game import Progress
from ledger.games.coasts import book, figures
from ledger.games.coasts.requirements import requirements
from ledger.rules.questions import Option
from ledger.rules.tables import condition_rules, span
from ledger.state import State, Warband
from ledger.step import Step

REACHED = "threshold reached"


class Threshold(NamedTuple):
    rank: int  # from 1. A trait remembers this, so that it still holds its place if a club moves the numbers
    fame: int


def _thresholds(state: State) -> list[Threshold]:
    lows = sorted(span(row.roll)[0] for row in state.tables["fame_traits"].rows)
    return [Threshold(rank, fame) for rank, fame in enumerate(lows, 1)]


def _free(state: State, warband: Warband) -> list[Threshold]:
    """A trait that came by a ruling or a roster sheet has no rank, and takes the lowest threshold then free."""
    free = _thresholds(state)
    for held in warband.conditions:
        if held.kind == "trait" and free:
            rank = warband.tally(f"rank of {held.id}")
            free.remove(next((threshold for threshold in free if threshold.rank == rank), free[0]))
    return free


def _offer(state: State, warband: Warband) -> tuple[Threshold, list[str]] | None:
    """The lowest threshold that is reached, is unused and has a trait to give, with those traits."""
    if not (free := _free(state, warband)):
        return None
    peak = max((figures.figure(state.battles[id], warband.id, REACHED) for id in warband.battles), default=0)
    if not (reached := [threshold for threshold in free if threshold.rank <= peak]):
        return None
    needs, least = requirements(state, warband), book.opens_at(state.tables["fame_traits"])
    met = [name for name in least if name in needs and not warband.has(name) and all(n.met for n in needs[name])]
    offers = ((threshold, [name for name in met if least[name] <= threshold.fame]) for threshold in reached)
    return next((offer for offer in offers if offer[1]), None)


def review(step: Step) -> None:
    """Fame has just landed. A threshold that it reached going in or coming out is earned for good."""
    warband = step.warband
    fame = max(figures.stature(step.battle, warband.id).fame, warband[book.FAME])
    if rank := sum(threshold.fame <= fame for threshold in _thresholds(step.state)):
        effects.take_figures(step, warband, {REACHED: rank})
    if _offer(step.state, warband):
        step.open("trait", warband, book.TRAITS)


def trait(step: Step) -> None:
    state, warband = step.state, step.warband
    if not (offer := _offer(state, warband)):
        if step.given:
            raise Refusal(f"{warband.name} have not earned {step.given}, or have no threshold of Fame left for it.")
        return
    (threshold, names), rules = offer, condition_rules(state)
    prompt = f"{warband.name} have reached {threshold.fame} Fame. Which trait does their Captain take?"
    rule = "A trait needs its requirement met; the roster shows how near each is."
    name = step.choose(prompt, (Option(name, name, rules[name].text) for name in names), rule=rule)
    effects.gain_condition(step, warband, rules[name], f"reached {threshold.fame} Fame")
    effects.tally(step, warband, f"rank of {warband.conditions[-1].id}", threshold.rank)
    if _offer(state, warband):
        step.open("trait", warband)


def progress(state: State, warband: Warband) -> list[Progress]:
    """Each trait that the company lacks, with the lowest unused threshold that could bring it."""
    needs, free = requirements(state, warband), _free(state, warband)
    lines = []
    for name, least in book.opens_at(state.tables["fame_traits"]).items():
        if name in needs and not warband.has(name):
            when = next((f"from {t.fame} Fame" for t in free if t.fame >= least), "no threshold left")
            text = ", ".join(need.text for need in needs[name])
            lines.append(Progress(name, f"{text} ({when})", all(need.met for need in needs[name])))
    return lines
