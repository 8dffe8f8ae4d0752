"""What is wrong with a change of the rules. It is judged on the rules as they would be afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger import events as e
from ledger.commands import House
from ledger.errors import likely_meant
from ledger.game import Game
from ledger.log.fold import apply
from ledger.rules.names import keyword
from ledger.rules.tables import condition_rules
from ledger.scripts.checks.declarations import MOST_DECLARED as MOST_DECLARED
from ledger.scripts.checks.declarations import clashes, declaration_faults, without
from ledger.scripts.checks.effects import effect_faults
from ledger.scripts.checks.fault import Fault as Fault
from ledger.scripts.checks.tables import table_faults
from ledger.scripts.in_force import effects_in_force, nodes_in_force
from ledger.state import State

_MOST_DOUBTS = 50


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


def doubts(state: State) -> list[str]:
    """`has` may name any item or tag, so a name that is only close to a known one is no fault."""
    book, conditions = state.rulebook, condition_rules(state).values()
    known = [
        *(word for rule in conditions for word in (rule.name, rule.kind)),
        *(item.name for item in state.item_types.values()),
        *(effect.what.rpartition(":")[2] for effect in effects_in_force(state) if effect.verb in ("gain", "condition")),
        *(asset.name for asset in book.assets),
        *book.free_conditions,
        *book.tags,
    ]
    asked = dict.fromkeys(node.word for node in nodes_in_force(state) if node.kind == "has")
    keywords = set(map(keyword, known))
    unknown = [name for name in asked if keyword(name) not in keywords][:_MOST_DOUBTS]
    guesses = ((name, likely_meant(name, known, cutoff=0.8)) for name in unknown)
    return [f"No rule or price list knows “{name}”, which `has` asks about.{guess}" for name, guess in guesses if guess]
