"""Whether a table is whole, and keeps to what the game's code expects of it."""

from collections.abc import Iterator
from functools import partial

from ledger.commands import House
from ledger.errors import Refusal
from ledger.game import Game
from ledger.rulebook import Table
from ledger.rules.names import keyword
from ledger.rules.tables import gaps_and_overlaps
from ledger.scripts.checks.declarations import slot_fault
from ledger.scripts.checks.fault import Fault
from ledger.scripts.in_force import effects_in_force
from ledger.state import State
from ledger.words.text import listing


def table_faults(state: State, game: Game, change: House) -> Iterator[Fault]:
    """`state` holds the change already."""
    with_bonus = {keyword(effect.what) for effect in effects_in_force(state) if effect.verb == "roll" and effect.amount}
    of_the_games, of_a_files = partial(_of_the_games, state, game), partial(_of_a_files, state, with_bonus)
    for tables, faults in ((change.tables, of_the_games), (change.additions.tables, of_a_files)):
        for name, table in tables.items():
            try:
                yield from (Fault(table, "", name, f"{text}.") for text in faults(name, table))
            except Refusal as unreadable:  # its dice or a roll
                yield Fault(table, "dice", name, str(unreadable))


def _of_the_games(state: State, game: Game, name: str, table: Table) -> Iterator[str]:
    if not state.rulebook.has_coded(name):
        yield "this game has no such table"
        return
    shipped, dice = state.rulebook.tables[name].rows, state.rulebook.tables[name].dice
    if table.dice != dice:
        yield f"its dice cannot change from {dice or 'none'}"
        return
    yield from gaps_and_overlaps(table)
    procedures = sorted({row.then for row in shipped if row.then}.union(game.procedures.get(name, ())))
    options = {option for row in (table.rows if name in game.free_options else shipped) for option in row.options}
    # A table is rolled for units or for warbands, as its own rows show.
    of = next((state.declared[value].of for row in shipped for value in row.change), "unit")
    owners = (of, "warband") if name in game.rolled_for_warbands and any(row.do for row in shipped) else (of,)
    values = [value.name for value in state.declared.values() if value.of in owners]
    for row in table.rows:
        if row.then and row.then not in procedures:
            yield f"{row.name} goes on to “{row.then}”; this table knows {listing(procedures) or 'no procedure'}"
        if not row.options and any(other.options and other.then == row.then for other in shipped):
            yield f"{row.name} needs options"
        for value in sorted({*row.change, *(set(row.options) - options)}.difference(values)):
            yield f"{row.name} names “{value}”; the values are {listing(values)}"
        if row.do and not dice and not any(other.do for other in shipped):
            yield f"{row.name} has a `do`, which would never run: this table is looked up, and not rolled"


def _of_a_files(state: State, with_bonus: set[str], name: str, table: Table) -> Iterator[str]:
    if state.rulebook.has_coded(name):
        yield "the name is taken: it is one of the game's own tables"
    if fault := slot_fault(name):
        yield fault.removesuffix(".")
    if not table.dice:
        yield "it needs its `dice`"
    yield from gaps_and_overlaps(table, open_ended=keyword(name) in with_bonus)
    for row in table.rows:
        if row.then or row.amount or row.options:
            yield f"{row.name} has `then`, `amount` or `options`, which only the game's code reads. Give it a `do`"
        for value in (value for value in row.change if value not in state.declared):
            yield f"{row.name} names “{value}”; the values are {listing(state.declared)}"
