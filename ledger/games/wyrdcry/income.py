"""Steps 3 and 4: favour, standing and income."""

from ledger import effects
from ledger.facts import facts_of
from ledger.games.wyrdcry import book
from ledger.state import State, Warband
from ledger.step import Step
from ledger.tables import row_for, span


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
