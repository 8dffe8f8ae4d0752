"""A recruit's worth, values, profile and traits, in a company that has the lists."""

from msgspec.structs import replace

from ledger.commands import Recruit
from ledger.errors import Remedy, at_field
from ledger.events import UnitDescribed
from ledger.game import Hire
from ledger.games.coasts import book
from ledger.games.coasts.group_traits import with_traits
from ledger.games.coasts.lists import shipped, with_values
from ledger.rulebook import UnitType
from ledger.rules.names import named, pick
from ledger.state import State, Unit, Warband
from ledger.step import Step

TRAIT = "trait"
Description = tuple[tuple[str, ...], dict[str, str]]  # traits, and a profile


def captain_traits() -> dict[str, int]:
    """Each with its total on 3d6."""
    return {name: total for total, name in enumerate(shipped().captain_traits, 3)}


def as_hired(state: State, warband: Warband, recruit: Recruit, hire: Hire) -> Hire:
    if hire.role.name != "group":
        hit_dice = hire.price if recruit.cost is None else recruit.cost
        kind = hire.kind or UnitType(recruit.type)
        values = {
            book.FS.name: state.number(book.CHAMPION_FS) * (hit_dice or 0),
            book.RESOLVE.name: state.number(book.CHAMPION_RESOLVE),
            book.TOUGHNESS.name: state.number(book.CHAMPION_TOUGHNESS),
        }
        return hire._replace(kind=replace(kind, values=values | kind.values)) if hit_dice else hire
    if not hire.kind:
        return hire
    with at_field(TRAIT):
        kind, _ = with_traits(state, with_values(hire.kind), recruit.picks.get(TRAIT, ()), recruit.name)
    return Hire(hire.role, kind, kind.cost)


def picked(step: Step, unit: Unit, recruit: Recruit) -> None:
    kind = named(unit.type, shipped().types) or step.state.listed_type(unit)
    describe = _group if unit.role == "group" else _character
    with step.at_field(TRAIT):
        traits, profile = describe(step, unit, kind, recruit.picks.get(TRAIT, ()))
    if traits or profile:
        step.emit(UnitDescribed(traits, profile, subject=unit.id))


def _group(step: Step, unit: Unit, kind: UnitType | None, typed: tuple[str, ...]) -> Description:
    if typed and not kind:
        step.breach("trait", unit, f"{unit.name} has no listed type, and so can take no trait.")
    kind, faults = with_traits(step.state, kind or UnitType(""), typed, unit.name)
    if faults:
        step.breach("trait", unit, " ".join(faults))
    return kind.traits, kind.profile


def _character(step: Step, unit: Unit, kind: UnitType | None, typed: tuple[str, ...]) -> Description:
    if unit.type and not (kind and kind.role == unit.role):  # a club may list types for them
        text = f"{unit.name} is a {unit.role.title()}, and has Hit Dice in place of a type."
        step.breach("type", unit, text, remedies=[Remedy("at", "type")])
    if unit.role == "champion" and unit.tagged(book.CAPTAINS_GROUP):
        text = f"{unit.name} is a Champion, who always fights alone, and cannot be the Captain's Group."
        step.breach("alone", unit, text, remedies=[Remedy("at", "tag")])
    if unit.role == "champion" and typed:
        step.breach("trait", unit, f"{unit.name} is a Champion, and takes no trait.")
    elif len(typed) > 1:
        step.breach("trait", unit, f"A Captain takes one trait, and {unit.name} would have {len(typed)}.")
    totals = captain_traits()
    traits = (pick(name, totals, "trait for a Captain", lambda known: [known, str(totals[known])]) for name in typed)
    return tuple(traits), shipped().champion_profile if unit.cost else {}
