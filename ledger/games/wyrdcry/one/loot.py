"""Lesser and Greater loot, and magic items."""

from msgspec.structs import replace

from ledger import effects
from ledger.games.wyrdcry.one import book, items
from ledger.games.wyrdcry.one.battle import reported
from ledger.rulebook import Effect, Row
from ledger.state import State
from ledger.step import Rolled, Step


def spoils(step: Step) -> None:
    """A `do` makes the scenario's rolls come one at a time."""
    rolls = Effect("roll", "lesser", times=str(reported(step).loot))
    step.follow("spoils", Rolled(Row("1", "The scenario's loot", do=(rolls,)), 0))


def loot(step: Step) -> None:
    """Of the table that the task's slot names."""
    table, warband = step.task.slot, step.warband
    row = step.roll_on(table, f"{step.task.about}: roll for {step.state.tables[table].label}.")
    effects.apply_row(step, warband, row)
    if row.then == "map":
        _half_map(step, row)
    elif row.then == "magic" and not all(_is_taken(step.state, it) for it in step.state.tables["magic"].rows):
        step.open("magic", warband)
    elif row.then == "magic":
        effects.no_effect(step, warband, f"No magic item is left to find, so {warband.name} roll again.")
        step.open(table, warband, about=step.task.about)


def _half_map(step: Step, row: Row) -> None:
    warband = step.warband
    effects.gain_item(step, warband, items.found(step, items.HALF_MAP), row.name)
    if len(halves := items.held((warband, *warband.units), items.HALF_MAP)[:2]) == 2:
        for holder, half in halves:
            effects.lose_item(step, holder, half, "joined to the other half")
        effects.gain_item(step, warband, items.found(step, items.MAP), "two halves")


def _is_taken(state: State, row: Row) -> bool:
    """The dead count while their gear may yet be recovered."""
    for warband in state.warbands.values():
        fallen = (state.holders[task.subject] for task in warband.tasks_for("gear"))
        if items.held((warband, *warband.units, *fallen), row.name) or warband.tally(items.handed_in(row.name)):
            return True
    return False


def magic(step: Step) -> None:
    warband = step.warband
    if all(_is_taken(step.state, row) for row in step.state.tables["magic"].rows):  # since this was opened
        return step.open("greater", warband, about="No magic item is left")
    rolled = step.look_up("magic", f"{warband.name} have found a magic item. Roll to see which.")
    if _is_taken(step.state, rolled.row):
        effects.no_effect(step, warband, f"The {rolled.row.name} has been found before, so {warband.name} roll again.")
        return step.open("magic", warband)
    item = items.found(step, step.follow("magic", rolled).name)
    return effects.gain_item(step, warband, replace(item, tags=tuple(dict.fromkeys((*item.tags, book.MAGIC)))), "found")
