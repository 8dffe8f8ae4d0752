"""The values that follow from Hit Dice: a Captain's or Champion's FS and dice, and the FS of the Captain's Group.

A tally holds how much of a value each share is, so that it can change without undoing what a ruling has added.
"""

from ledger import effects
from ledger.events import ValueChanged
from ledger.games.coasts import book, company
from ledger.rules.names import keyword
from ledger.state import State, Unit
from ledger.step import Step

_OWN_FS, _CAPTAINS_FS, _WEAPON_DICE = "own fs", "captain's fs", "weapon dice"


def recruited(step: Step, unit: Unit) -> None:
    if unit.role != "group":
        effects.tally(step, unit, _OWN_FS, step.state.number(book.CHAMPION_FS) * unit.cost)


def follow(step: Step) -> None:
    state = step.state
    if not (listed := {warband.id for warband in state.warbands.values() if warband.lists}):
        return
    for unit in (unit for unit in state.units.values() if unit.warband in listed or unit.tallies):
        if unit.tally(_OWN_FS):
            _share(step, unit, _OWN_FS, book.FS.name, state.number(book.CHAMPION_FS) * unit.cost, "its Hit Dice")
        _share(step, unit, _CAPTAINS_FS, book.FS.name, _captains(state, unit), "the Captain's Hit Dice")
        _share(step, unit, _WEAPON_DICE, book.DICE.name, _dice(state, unit), "its weapon and Hit Dice")


def _captains(state: State, unit: Unit) -> int:
    if unit.role != "group" or not unit.tagged(book.CAPTAINS_GROUP):
        return 0
    warband = state.warband_of(unit)
    captain = state.leader_of(warband)
    return captain.cost if captain and warband.lists and unit is company.captains_group(warband, warband.units) else 0


def _dice(state: State, unit: Unit) -> int:
    if unit.role == "group":
        return 0
    held = {keyword(item.name) for item in unit.items}
    each = (state.number(rule) for weapon, rule in book.WEAPON_DICE.items() if keyword(weapon) in held)
    return unit.cost * max(each, default=0)


def _share(step: Step, unit: Unit, tally: str, name: str, share: int, why: str) -> None:
    if not (delta := share - unit.tally(tally)):
        return
    effects.tally(step, unit, tally, delta)
    if step.opening:  # the sheet's number includes it
        return
    if name in unit.values:
        effects.adjust(step, unit, {name: delta}, why)
    elif tally == _WEAPON_DICE and name not in unit.lacks:
        step.emit(ValueChanged(name, share, subject=unit.id, why=why))
