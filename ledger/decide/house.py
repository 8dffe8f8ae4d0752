"""Acts that set the rules in force."""

from collections.abc import Iterator

from ledger import commands as c
from ledger import events as e
from ledger.errors import refuse_all
from ledger.game import Game, GameStep, complete
from ledger.rulebook import Table
from ledger.rules.tables import gaps_and_overlaps
from ledger.state import State
from ledger.words.text import listing


def start(step: GameStep, command: c.Start) -> None:
    step.emit(e.CampaignStarted(command.id, command.name, complete(step.game.rulebook())))


def house(step: GameStep, command: c.House) -> None:
    tables = command.tables.items()
    faults = (f"{name}: {text}" for name, table in tables for text in table_faults(step.state, step.game, name, table))
    refuse_all(faults, "The house rules were not changed:")
    for name, value in command.set.items():
        step.emit(e.HouseRuleSet(name, value))
    for name, table in command.tables.items():
        step.emit(e.TableSet(name, table))


def table_faults(state: State, game: Game, name: str, table: Table) -> Iterator[str]:
    if name not in state.tables:
        yield "this game has no such table"
        return
    if table.dice != state.tables[name].dice:
        yield f"its dice cannot change from {state.tables[name].dice or 'none'}"
        return
    yield from gaps_and_overlaps(table)
    shipped = state.rulebook.tables[name].rows
    procedures = sorted({row.then for row in shipped if row.then}.union(game.procedures.get(name, ())))
    options = {option for row in shipped for option in row.options}
    # A table is rolled for units or for warbands, as its own rows show.
    of = next((state.declared[value].of for row in shipped for value in row.change), "unit")
    values = [value.name for value in state.declared.values() if value.of == of]
    for row in table.rows:
        if row.then and row.then not in procedures:
            yield f"{row.name} goes on to “{row.then}”; this table knows {listing(procedures) or 'no procedure'}"
        if not row.options and any(other.options and other.then == row.then for other in shipped):
            yield f"{row.name} needs options"
        for value in {*row.change, *(set(row.options) - options)}.difference(values):
            yield f"{row.name} names “{value}”; the values are {listing(values)}"


def stock(step: GameStep, command: c.Stock) -> None:
    step.emit(e.CatalogueLoaded(command.catalogue))
