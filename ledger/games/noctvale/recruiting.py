"""Ancestries, and who may join a retinue."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import effects
from ledger.errors import Remedy
from ledger.games.noctvale import book, feats, prices
from ledger.games.noctvale.lists import Creed, creed_of, creeds
from ledger.rulebook import Role, UnitType
from ledger.rules.names import named
from ledger.rules.questions import Option
from ledger.state import State, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted, folded, joined, listing, upper_first


def _shipped(state: State, name: str) -> UnitType | None:
    return next((kind for kind in state.rulebook.catalogue.units if kind.name == folded(name)), None)


def ancestry_values(state: State, name: str) -> dict[str, int]:
    """A club's own catalogue need not repeat the attributes that it leaves as they are."""
    kinds = (_shipped(state, book.DEFAULT_ANCESTRY), _shipped(state, name), state.unit_types.get(folded(name)))
    return {value: amount for kind in kinds if kind for value, amount in kind.values.items()}


def type_values(state: State, kind: UnitType) -> dict[str, int]:
    """As `ancestry_values`, for a retinue whose lists have types of their own."""
    own, clubs = named(kind.name, prices.catalogue().units), state.unit_types.get(folded(kind.name))
    return kind.values | (own.values if own else {}) | (clubs.values if clubs else {})


def unit_type(state: State, role: Role, listed: UnitType | None) -> UnitType | None:
    if role.name == book.COMPANION:
        return None if listed and _shipped(state, listed.name) else listed
    kind = listed or state.unit_types[book.DEFAULT_ANCESTRY]
    price = max(0, state.number(book.ROLE_COSTS[role.name]) + kind.cost)
    # The engine adds the role's printed cost, which a house rule may have replaced.
    return replace(kind, cost=price - (role.cost or 0), values=ancestry_values(state, kind.stored_as))


def hires(state: State, warband: Warband, kind: UnitType) -> bool:
    creed = creed_of(state, warband)
    return not (creed and kind.hired_by) or creed.among(kind.hired_by)


def types_for(state: State, role: str) -> Iterator[Option]:
    own = prices.catalogue().units
    for kind in (*(kind for kind in state.unit_types.values() if not named(kind.name, own)), *own):
        if kind.role == role or not (kind.role or role == book.COMPANION):
            values = kind.values if role == book.COMPANION else type_values(state, kind)
            profile = (f"{value.label} {values[name]}" for name, value in book.ATTRIBUTES.items() if name in values)
            yield Option(kind.stored_as, upper_first(kind.name), joined(*profile))


def founded(step: Step, warband: Warband) -> None:
    """A purse that was stated or imported is taken as it is."""
    creed = creed_of(step.state, warband)
    if creed and not step.opening and warband[book.CROWNS] == step.state.house["opening_purse"]:
        effects.earn(step, warband, creed.tradition.purse, f"the wealth of the {creed.names[1]}")


def _places(state: State, creed: Creed, warband: Warband) -> dict[str, int]:
    handled = sum(gift.companions for unit in book.fighters(warband.units) for gift in feats.gifts(state, unit))
    return {"leader": 1, **creed.archetype.places, book.COMPANION: handled}


def _filled(warband: Warband, role: str) -> int:
    return sum(unit.role == role for unit in warband.units)


def places_left(state: State, warband: Warband) -> dict[str, int]:
    """For each role that the retinue can have at all."""
    fighters = state.number(book.MAX_UNITS) - len(book.fighters(warband.units))
    places = _places(state, creeds()[warband.faction], warband)
    left = {role: most - _filled(warband, role) for role, most in places.items() if most}
    return {role: max(0, count if role == book.COMPANION else min(count, fighters)) for role, count in left.items()}


def room(state: State, warband: Warband) -> Iterator[str]:
    creed = creeds()[warband.faction]
    casters = _caster_cap(state, creed) - sum(unit.tagged(book.CASTER) for unit in warband.units)
    for role, count in (places_left(state, warband) | {book.CASTER: casters}).items():
        if count > 0:
            yield counted(count, f"{role} place")


def recruited(step: Step, unit: Unit) -> None:
    warband, most = step.state.warband_of(unit), step.state.number(book.MAX_UNITS)
    if book.is_fighter(unit) and len(book.fighters(warband.units)) > most:
        step.breach("size", warband, f"{warband.name} may have {most} fighters at most, Companions not counted.")
    creed = creed_of(step.state, unit)
    if creed and step.opening:
        _admit_veteran(step, creed, unit)
    elif creed:
        _admit(step, creed, unit)
    elif unit.tagged(book.CASTER):
        for rule, text in caster_faults(step.state, unit):
            if rule == "casters" or not step.opening:  # a veteran may have been injured since
                step.breach(rule, unit, text, remedies=[Remedy("at", "tag")])


def _admit_veteran(step: Step, creed: Creed, unit: Unit) -> None:
    """Its faction refuses nothing that a retinue without one could bring."""
    warband = step.state.warband_of(unit)
    if unit[book.XP] and not warband.tally(book.VETERANS):
        effects.tally(step, warband, book.VETERANS)
    most = max(_caster_cap(step.state, creed), step.state.number(book.MAX_CASTERS))
    if unit.tagged(book.CASTER) and (text := _one_caster_too_many(warband, unit, most)):
        step.breach("casters", unit, text)


def _admit(step: Step, creed: Creed, unit: Unit) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    most = _places(state, creed, warband)[unit.role]
    if unit.role != "leader" and (excess := _filled(warband, unit.role) - most) > 0:  # the engine counts Leaders
        text = f"{warband.name} have {counted(most, 'place') if most else 'no place'} for the role {unit.role}."
        if not book.is_fighter(unit):
            text = f"Each Companion needs an Animal Handling of its own, and {warband.name} have none to spare."
        step.breach(f"places:{unit.role}", unit, text, excess, [Remedy("at", "role")])
    if kind := named(unit.type, prices.catalogue().units):
        if not hires(state, warband, kind):
            text = f"Only {listing(kind.hired_by)} recruit the type {kind.name}."
            step.breach("type", unit, text, remedies=[Remedy("at", "type")])
        elif kind.role != unit.role:
            text = f"The type {kind.name} has the role {kind.role}."
            step.breach("type", unit, text, remedies=[Remedy("at", "role")])
    if unit.tagged(book.CASTER):
        if creed.domain.attribute and unit.role not in creed.archetype.casters:
            text = f"{warband.name} recruit a Caster only as {listing(creed.archetype.casters, 'or')}."
            step.breach("caster", unit, text, remedies=[Remedy("at", "tag")])
        if text := _one_caster_too_many(warband, unit, _caster_cap(state, creed)):
            step.breach("casters", unit, text, remedies=[Remedy("at", "tag")])


def _caster_cap(state: State, creed: Creed | None) -> int:
    if not creed:
        return state.number(book.MAX_CASTERS)
    return int(state.house[creed.archetype.caster_cap]) if creed.domain.attribute else 0


def _one_caster_too_many(warband: Warband, unit: Unit, most: int) -> str:
    others = [other.name for other in warband.units if other is not unit and other.tagged(book.CASTER)]
    if len(others) < most:
        return ""
    if not most:
        return f"{warband.name} can have no Caster."
    return f"A retinue may have {counted(most, 'Caster')} at most, and {warband.name} have {listing(others)}."


def caster_faults(state: State, unit: Unit) -> Iterator[tuple[str, str]]:
    creed, needed = creed_of(state, unit), state.number(book.CASTER_NEEDS)
    values = [book.ATTRIBUTES[name] for name in ([creed.domain.attribute] if creed else ["wi", "sa"]) if name]
    if values and max(unit[value] for value in values) < needed:
        either, has = listing((v.label for v in values), "or"), listing(f"{v.label} {unit[v]}" for v in values)
        yield "caster", f"A Caster needs {either} of {needed}, and {unit.name} has {has}."
    if text := _one_caster_too_many(state.warband_of(unit), unit, _caster_cap(state, creed)):
        yield "casters", text
