"""Who may be recruited, and what a fighter may carry."""

from collections import Counter
from collections.abc import Iterator

from ledger import effects
from ledger.errors import Refusal, Remedy
from ledger.games.wyrdcry import limits as older
from ledger.games.wyrdcry.one import book, factions, items, levels
from ledger.rulebook import UnitType
from ledger.rules.names import keyword
from ledger.rules.slots import GearFault, Slot, of_kind
from ledger.rules.wording import to_answer
from ledger.state import State, Unit, Warband
from ledger.step import Step

_ELVES = 10
# By type: the kinds of gear that it does without.
_FORGOES = {"flagellant": ("armour", "ranged"), "augur": ("armour",)}


def most_units(state: State, warband: Warband) -> int:
    most = state.number(book.MAX_UNITS)
    return min(most, _ELVES) if factions.is_of(warband, "elf-rangers") else most


def hires(state: State, warband: Warband, kind: UnitType) -> bool:
    faction = factions.ruling(state, warband)
    return book.HIRED not in kind.tags and (not faction or kind.faction in ("", faction.key))


def recruited(step: Step, unit: Unit) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    kind, faction = state.listed_type(unit), factions.ruling(state, unit)
    if unit.tagged(book.HIRED):
        cause = f"{unit.name} would be a hired sword, who joins no roster. A battle's report lists those."
        if not step.opening:
            raise Refusal(cause, Remedy("at", "type"))
        step.breach("hired", unit, cause)  # which an import can place at its row
        return
    older.keep_to_size(step, warband, most_units(state, warband))
    if faction and kind and not hires(state, warband, kind):
        older.stranger(step, unit, kind, faction)
    first_leader = older.counts_as_first_leader(step, unit)
    if step.opening:
        return
    if factions.is_of(warband, factions.MERCENARIES):
        _mercenary(step, warband, unit)
    if first_leader and not unit[book.RENOWN]:
        effects.change(step, unit, book.RENOWN, 1, "the first leader")
        step.open("talent", unit)
    if unit.tagged(book.MUTANT):
        step.open("mutation", unit)


def _mercenary(step: Step, warband: Warband, unit: Unit) -> None:
    if waiting := warband.tasks_for("province"):
        first, remedies = to_answer(step.state, waiting)
        step.breach("order", warband, f"{warband.name} cannot recruit yet: answer {first} first.", remedies=remedies)
    for row in factions.province(step.state, warband, "desperate"):
        if factions.has_type(step.state, unit, "warrior", "marksman"):
            text = f"{warband.name} are {row.name}, and recruit no Warrior or Marksman."
            step.breach("province", unit, text, remedies=[Remedy("at", "type")])
    if factions.has_type(step.state, unit, "champion"):
        step.open("training", unit)


def gear_faults(state: State, unit: Unit) -> Iterator[GearFault]:
    carried, taken = effects.loose_gear(unit), levels.hands_taken(state, unit)
    hands = Slot("melee", max(0, older.MELEE.size - taken), "A mutation takes a hand." if taken else "")
    for fault in older.slot_faults(unit, hands):
        yield fault._replace(tolerated=fault.rule == "slot:melee" and hands.size + fault.excess <= older.MELEE.size)
    yield from Slot("magic", 1).overfilled(unit, items.magic(unit))
    sundries = of_kind(carried, "gear", "consumable")
    spelt = {keyword(item.name): item.name for item in sundries}
    for word, count in Counter(keyword(item.name) for item in sundries).items():
        if count > 1:
            yield GearFault(f"alike:{word}", count - 1, f"{unit.name} cannot carry a second {spelt[word]}.")
    if unit.tagged("vampire", "daemon") and items.held([unit], "Phylactery of Cassandora"):
        yield GearFault("phylactery", 1, "No vampire or daemon carries the Phylactery of Cassandora.")
    if not (faction := factions.ruling(state, unit)):
        return
    yield from older.reserved_for_heroes(faction, unit)
    yield from older.off_the_list(faction, unit)
    if factions.has_type(state, unit, "possessed"):
        yield from Slot("equipment", 0, "The Possessed carry nothing.").overfilled(unit, carried)
    for name, kinds in _FORGOES.items():
        for kind in kinds if factions.has_type(state, unit, name) else ():
            yield from Slot(kind, 0, f"No {name.title()} has one.").overfilled(unit, of_kind(carried, kind))
