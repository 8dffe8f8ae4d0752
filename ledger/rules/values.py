"""Values as people see them, worked out from the declarations stored in the log."""

from collections.abc import Iterator, Mapping

from ledger.rulebook import Derived, Item, Loadout, Term
from ledger.rules.tables import row_for
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import folded


def shown_values(state: State, holder: Holder) -> dict[str, int | str]:
    """Stored and derived values, with every modifier applied. `-` is a statistic that the unit lacks."""
    shown: dict[str, int | str] = {}
    bonuses = list(modifiers(state, holder))
    for name in state.declared:
        if name in holder.lacks:
            shown[name] = "-"
        elif name in holder.values:
            shown[name] = holder.values[name] + sum(effects.get(name, 0) for _, _, effects in bonuses)
    if isinstance(holder, Warband):
        for derived in state.rulebook.derived:
            shown[derived.name] = derive(state, holder, derived)
    return shown


def modifiers(state: State, holder: Holder) -> Iterator[tuple[str, str, Mapping[str, int]]]:
    """What adds to the stored values for as long as it is held: (id, name, effects)."""
    for condition in holder.conditions:
        if condition.effects:
            yield condition.id, condition.name, condition.effects
    if isinstance(holder, Unit):
        for item in holder.items:
            if item.effects:
                yield item.id, item.name, item.effects
        for loadout in loadouts(state, holder):
            yield "", loadout.name, loadout.effects


def loadouts(state: State, unit: Unit) -> Iterator[Loadout]:
    for loadout in state.rulebook.loadouts:
        held = sum(item.kind in loadout.kinds and loadout.tag in ("", *item.tags) for item in unit.items)
        within = loadout.at_least <= held and (loadout.at_most is None or held <= loadout.at_most)
        if within and not unit.tagged(*loadout.unless_tags):
            yield loadout


def weapon_profile(state: State, values: Mapping[str, int | str], item: Item) -> dict[str, int]:
    """The item's figures in the hands of a unit with these values."""
    profile = dict(item.profile)
    for line in state.rulebook.profiles:
        if item.kind in line.kinds:
            own = profile.pop(line.name, 0)
            if isinstance(base := values.get(line.value), int):
                profile[line.name] = base + own
            elif line.name == line.value:  # an unset bonus is none; an unset target gives no number
                profile[line.name] = own
    return profile


def derive(state: State, warband: Warband, derived: Derived) -> int | str:
    total = derived_sum(state, warband, derived)
    return row_for(state.tables[derived.table], total).name if derived.table else total


def derived_sum(state: State, warband: Warband, derived: Derived) -> int:
    return sum(_amount(state, warband, term) for term in derived.terms)


def _amount(state: State, warband: Warband, term: Term) -> int:
    if term.when and not warband.has(term.when):
        return 0
    units = [unit for unit in warband.units if term.role in ("", unit.role)]
    match term.source:
        case "house":
            setting = state.house.get(term.value)
            return setting if isinstance(setting, int) else 0
        case "own":
            return warband.values.get(term.value, 0)
        case "leader":
            units = [unit for unit in units if unit.id == warband.leader]
        case "gear":
            return sum(item.cost for unit in units for item in unit.items)
    return sum(unit.cost if term.value == "cost" else unit.values.get(term.value, 0) for unit in units)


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
