"""What the traits that a Group buys make of its type."""

from collections.abc import Iterable
from itertools import zip_longest

from msgspec.structs import replace

from ledger.games.coasts.lists import Trait, as_priced, shipped
from ledger.rulebook import UnitType
from ledger.rules.names import keyword, pick
from ledger.state import State
from ledger.words.text import folded

MISSILE = "Missile"


def trait_named(state: State, typed: str) -> Trait:
    for trait in shipped().traits:
        if trait.ending and folded(typed)[1:].endswith(folded(trait.ending)):
            return replace(as_priced(state, trait), name=typed)
    fixed = (trait for trait in shipped().traits if not trait.ending)
    return as_priced(state, pick(typed, fixed, "trait for a Group", lambda trait: [trait.name]))


def with_traits(state: State, kind: UnitType, typed: Iterable[str], group: str) -> tuple[UnitType, list[str]]:
    """The type with each trait applied in turn, and why the Group may not have some of them."""
    faults = []
    for trait in (trait_named(state, name) for name in typed):
        if fault := _fault(kind, trait):
            faults.append(f"{group} cannot take {trait.name}{fault}.")
        kind = _applied(kind, trait)
    return replace(kind, cost=max(kind.cost, 0)), faults


def _fault(kind: UnitType, trait: Trait) -> str:
    shoots = MISSILE in kind.profile
    met = {"a Missile": shoots, "no Missile": not shoots, "a Cavalry type": kind.name in shipped().cavalry}
    if keyword(trait.name) in map(keyword, kind.traits):
        return " twice"
    if trait.needs and not met[trait.needs]:
        return f", which is for a Group with {trait.needs}"
    if trait.replaces and trait.replaces not in kind.traits:
        return f", having no {trait.replaces} for it to replace"
    return ""


def _applied(kind: UnitType, trait: Trait) -> UnitType:
    profile = kind.profile | ({MISSILE: trait.missile} if trait.missile else {})
    for line in filter(profile.__contains__, trait.shifts):
        figures = zip_longest(profile[line].split("/"), trait.shifts[line], fillvalue=0)
        profile[line] = "/".join(str(int(figure) + by if by and figure != "-" else figure) for figure, by in figures)
    if trait.halves_range and MISSILE in profile:
        rolls, _, inches = profile[MISSILE].rpartition("/")
        profile[MISSILE] = f"{rolls}/{int(inches) // 2}"
    values = {name: amount + trait.change.get(name, 0) for name, amount in kind.values.items()}
    traits = (*(name for name in kind.traits if name != trait.replaces), trait.name)
    return replace(kind, cost=kind.cost + trait.points, values=values, traits=traits, profile=profile)
