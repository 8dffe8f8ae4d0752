"""Steps 3 and 4 of edition 0.5: favour, standing and income."""

from collections.abc import Iterator, Sequence

from ledger import effects
from ledger.commands import Answer, Fight, Ransom
from ledger.events import ValueChanged
from ledger.facts import facts_of
from ledger.game import Remark
from ledger.games.wyrdcry import book
from ledger.log import Act
from ledger.rules.tables import row_for, span
from ledger.state import State, Warband
from ledger.step import Step
from ledger.words import ids


def perks(state: State, warband: Warband) -> set[str]:
    table = state.tables["standing"]
    standing = row_for(table, warband[book.FAVOUR])
    lower = [row for row in table.rows if span(row.roll) < span(standing.roll) and state.flag(book.PERKS_ACCUMULATE)]
    return {row.then for row in (standing, *lower)}


def income(step: Step) -> None:
    state, warband = step.state, step.warband
    earned = facts_of(step.battle.side(warband.id), book.SideFacts).favour
    effects.change(step, warband, book.FAVOUR, earned, "earned in battle")
    standing = row_for(state.tables["standing"], warband[book.FAVOUR])
    purse_before = warband[book.GOLD]
    effects.earn(step, warband, standing.amount, f"income at {standing.name}")
    if "bounty" in perks(state, warband) and earned >= state.number(book.BOUNTY_FAVOUR):
        effects.earn(step, warband, state.number(book.BOUNTY), "Bounty")
    for unit in warband.units:
        if any(held.name == "Kleptomania" and held.kind != "talent" for held in unit.conditions):
            pocketed = min(state.number(book.KLEPTOMANIA), warband[book.GOLD] - purse_before)
            effects.earn(step, warband, -pocketed, f"{unit.name}'s Kleptomania")


def conceded_favours(state: State, acts: Sequence[Act]) -> Iterator[Remark]:
    """Each warband goes through its aftermath at its own pace, so the favour may reach the captor before or after."""
    for index, act in enumerate(acts):
        command = act.input
        terms = command.value if isinstance(command, Answer) else command.terms if isinstance(command, Ransom) else ""
        if terms != "favour":
            continue
        changes = (event for event in act.events if isinstance(event, ValueChanged))
        favours = {change.delta: change.subject for change in changes if change.value == book.FAVOUR.name}
        if not (-1 in favours and 1 in favours):
            continue
        giver, captor = favours[-1], favours[1]
        text = f"The favour that {state.name_of(giver)} conceded reached {state.name_of(captor)}"
        if battle := _income_to_come(state, acts[index:], captor):
            text += f" before their income in {battle}, so it counts for it. Had it come later, it would not."
        else:
            text += " after their income, so that stays as it was. It counts for an income only if it arrives first."
        yield Remark(act, (giver, captor), text)


def _income_to_come(state: State, later: Sequence[Act], warband: str) -> str:
    """The battle whose income the warband takes among the later acts, or has yet to, before it fights again."""
    for act in later:
        command = act.input
        if isinstance(command, Answer) and act.ref == ids.question_id(act.origin, warband, "income"):
            return act.origin
        if isinstance(command, Fight) and not command.report.forfeit and warband in state.battles[act.origin].warbands:
            return ""
    return next((task.origin for task in state.warbands[warband].tasks_for("income")), "")
