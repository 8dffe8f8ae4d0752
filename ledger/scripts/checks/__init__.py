"""What is wrong with a change of the rules. It is judged on the rules as they would be afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger import events as e
from ledger.commands import House
from ledger.game import Game
from ledger.log.fold import apply
from ledger.scripts.checks.declarations import clashes, declaration_faults, without
from ledger.scripts.checks.effects import effect_faults
from ledger.scripts.checks.fault import Fault as Fault
from ledger.scripts.checks.tables import table_faults
from ledger.state import State


@contextmanager
def as_if_changed(state: State, game: Game, change: House) -> Iterator[None]:
    """With its tables and declarations, less those whose name is taken."""
    sound = without(change.additions, [fault.thing for fault in clashes(state, game, change.additions)])
    with state.trial():
        apply(state, e.RulesAdded(sound))
        for name, table in change.tables.items():
            apply(state, e.TableSet(name, table))
        yield


def faults_of(state: State, game: Game, change: House) -> list[Fault]:
    """A correction can leave older rules with a fault, such as a table that is gone. No later change is blamed."""
    found = list(clashes(state, game, change.additions))
    with as_if_changed(state, game, change):
        found += [*declaration_faults(state, game, change.additions), *table_faults(state, game, change)]
        in_effects = effect_faults(state, game)
    older = {fault[2:] for fault in effect_faults(state, game)} if in_effects else set()
    return found + [fault for fault in in_effects if fault[2:] not in older]
