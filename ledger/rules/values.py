"""Values as people see them, worked out from the declarations stored in the log."""

from collections.abc import Mapping

from ledger.rulebook import Derived, Rulebook
from ledger.rules.modifiers import modified
from ledger.rules.scope import Scope
from ledger.rules.tables import row_for
from ledger.state import Holder, State, Warband
from ledger.words.text import folded


def shown_values(state: State, holder: Holder) -> dict[str, int | str]:
    """Stored and derived values, with every modifier applied. `-` is a statistic that the unit lacks."""
    stored: dict[str, int | str] = {**modified(state, holder), **dict.fromkeys(holder.lacks, "-")}
    shown = {name: stored[name] for name in state.declared if name in stored}
    if isinstance(holder, Warband):
        scope = Scope(state, holder)
        for derived in state.rulebook.derived:
            total = scope.derived(derived)
            shown[derived.name] = row_for(state.tables[derived.table], total).name if derived.table else total
    return shown


def derived_sum(state: State, warband: Warband, derived: Derived) -> int:
    return Scope(state, warband).derived(derived)


def warband_numbers(book: Rulebook) -> set[str]:
    """The values that can order the standings."""
    stored = {value.name for value in book.values if value.of == "warband" and value.opens is not None}
    return stored | {derived.name for derived in book.derived if not derived.table}


def money(state: State, amount: int) -> str:
    return f"{amount} {state.rulebook.words.money}".strip()


def labels(state: State) -> dict[str, str]:
    book = state.rulebook
    return {value.name: value.label for value in book.values} | {value.name: value.label for value in book.derived}


def mismatches(state: State, holder: Holder, claimed: Mapping[str, int | str]) -> list[str]:
    """Where a paper roster differs from the books."""
    shown, label = shown_values(state, holder), labels(state)
    return [
        f"{holder.name}'s {label.get(name, name)} is {shown.get(name, 'not set')} in the ledger, and {claim} on paper"
        for name, claim in claimed.items()
        if folded(str(shown.get(name))) != folded(str(claim))
    ]
