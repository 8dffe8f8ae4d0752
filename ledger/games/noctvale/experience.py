"""Step 8: experience, in three passes."""

from collections.abc import Iterator

from ledger import effects
from ledger.facts import facts_of
from ledger.games.noctvale import book
from ledger.games.noctvale.lists import is_skeleton
from ledger.state import Unit
from ledger.step import Step
from ledger.words import ids

_NEW = "xp since the capture"
_AWARD = ids.Packing(" ", 2)  # the fighter, and the cause


def _award(step: Step, unit: Unit, amount: int, why: str) -> None:
    if book.is_fighter(unit) and unit.status != "dismissed" and not is_skeleton(step.state, unit):
        effects.change(step, unit, book.XP, amount, why)
        if unit.status == "captive":
            effects.tally(step, unit, _NEW, amount, passing=True)


def _takedowns(step: Step) -> Iterator[tuple[str | None, Unit]]:
    """Each fighter who went out of action or was captured, with each enemy who did it."""
    for side in step.battle.sides:
        for id, by in book.fallen(side):
            if book.is_fighter(victim := step.state.units[id]):
                yield by, victim


def battle_pass(step: Step) -> None:
    state, side = step.state, step.battle.side(step.warband.id)
    facts, takedowns = facts_of(side, book.SideFacts), list(_takedowns(step))
    for id in side.fought:
        earned = [] if facts.fell(id) else [(state.number(book.XP_FOR_STANDING), "not out of action")]
        for victim in (victim for by, victim in takedowns if by == id):
            if victim.id in step.battle.leaders:
                earned.append((state.number(book.XP_FOR_LEADER), f"took out the Leader {victim.name}"))
            else:
                earned.append((state.number(book.XP_FOR_FIGHTER), f"took out {victim.name}"))
        for amount, why in earned:
            _award(step, state.units[id], amount, f"battle experience: {why}")


def scenario_pass(step: Step) -> None:
    for id, amount in facts_of(step.battle.side(step.warband.id), book.SideFacts).xp.items():
        _award(step, step.state.units[id], amount, "scenario experience")


def from_table(step: Step, unit: Unit, amount: int, why: str) -> None:
    """A gain waits for the third pass, and so lands at once if that has run. A loss spares this battle's gains."""
    if amount and is_skeleton(step.state, unit):
        effects.no_effect(step, unit, f"{unit.name} is a Skeleton, and has no experience.")
    elif amount > 0:
        # The task is the retinue's, since a fighter with a task of its own cannot be dismissed.
        warband = step.state.warband_of(unit)
        step.open("postgame-xp", warband, book.POSTGAME_PASS, about=_AWARD.pack(unit.id, why), amount=amount)
        if any(task.origin == step.origin for task in warband.tasks_for("battle-xp")):
            effects.no_effect(step, unit, f"{unit.name} is due {amount} XP, which waits for step 8.")
    elif amount:
        banked = max(0, unit[book.XP] - unit.tally(_NEW))
        effects.change(step, unit, book.XP, max(amount, -banked), why)
        if banked < -amount:
            effects.no_effect(step, unit, f"{unit.name} had only {banked} XP from before the latest battle to lose.")


def postgame_pass(step: Step) -> None:
    id, why = _AWARD.unpack(step.task.about)
    if (unit := step.state.units.get(id)) and unit.living:
        _award(step, unit, step.task.amount, f"post-game experience: {why}")
