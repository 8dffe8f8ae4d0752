"""Every effect and expression of the rules in force, wherever it stands."""

from collections.abc import Iterator
from itertools import chain

from ledger.rulebook import Effect
from ledger.rules.expressions import Node, parse
from ledger.state import State


def effects_in_force(state: State) -> Iterator[Effect]:
    book = state.rulebook
    rows = (row for table in state.tables.values() for row in table.rows if row.do)
    effects = chain((rule.effect for rule in book.steps), *(asset.do for asset in book.assets), *(r.do for r in rows))
    return (inner for effect in effects for inner in effect.walk())


def expressions_in_force(state: State) -> Iterator[str]:
    formulas = (derived.formula for derived in state.rulebook.derived if derived.formula)
    return chain(formulas, *(effect.expressions for effect in effects_in_force(state)))


def nodes_in_force(state: State) -> Iterator[Node]:
    return (node for text in dict.fromkeys(expressions_in_force(state)) for node in parse(text).walk())
