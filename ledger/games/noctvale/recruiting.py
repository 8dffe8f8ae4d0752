"""Ancestries, and who may join a retinue."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.errors import Remedy
from ledger.games.noctvale import book
from ledger.rulebook import Role, UnitType
from ledger.state import State, Unit
from ledger.step import Step
from ledger.words.text import folded, listing


def _shipped(state: State, name: str) -> UnitType | None:
    return next((kind for kind in state.rulebook.catalogue.units if kind.name == folded(name)), None)


def ancestry_values(state: State, name: str) -> dict[str, int]:
    """A club's own catalogue need not repeat the attributes that it leaves as they are."""
    kinds = (_shipped(state, book.DEFAULT_ANCESTRY), _shipped(state, name), state.unit_types.get(folded(name)))
    return {value: amount for kind in kinds if kind for value, amount in kind.values.items()}


def unit_type(state: State, role: Role, listed: UnitType | None) -> UnitType | None:
    if role.name == book.COMPANION:
        return None if listed and _shipped(state, listed.name) else listed
    kind = listed or state.unit_types[book.DEFAULT_ANCESTRY]
    price = max(0, state.number(book.ROLE_COSTS[role.name]) + kind.cost)
    # The engine adds the role's printed cost, which a house rule may have replaced.
    return replace(kind, cost=price - (role.cost or 0), values=ancestry_values(state, kind.key or kind.name))


def recruited(step: Step, unit: Unit) -> None:
    warband, most = step.state.warband_of(unit), step.state.number(book.MAX_UNITS)
    if book.is_fighter(unit) and len(book.fighters(warband.units)) > most:
        step.breach("size", warband, f"{warband.name} may have {most} fighters at most, Companions not counted.")
    if unit.tagged(book.CASTER):
        for rule, text in caster_faults(step.state, unit):
            if rule == "casters" or not step.opening:  # a veteran may have been injured since
                step.breach(rule, unit, text, remedies=[Remedy("at", "tag")])


def caster_faults(state: State, unit: Unit) -> Iterator[tuple[str, str]]:
    warband, needed, most = state.warband_of(unit), state.number(book.CASTER_NEEDS), state.number(book.MAX_CASTERS)
    will, sanity = unit[book.ATTRIBUTES["wi"]], unit[book.ATTRIBUTES["sa"]]
    if max(will, sanity) < needed:
        yield "caster", f"A Caster needs Wi or Sa of {needed}, and {unit.name} has Wi {will} and Sa {sanity}."
    others = [other.name for other in warband.units if other is not unit and other.tagged(book.CASTER)]
    if len(others) >= most:
        held = listing(others) or "none"
        yield "casters", f"A retinue may have {most} Caster at most, and {warband.name} have {held}."
