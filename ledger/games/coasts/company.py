"""Who is who in a company, who may be recruited, and changing sides."""

from collections.abc import Iterable, Sequence
from itertools import count

from ledger.errors import Remedy
from ledger.events import Renamed, UnitChanged, UnitTransferred
from ledger.games.coasts import book
from ledger.rulebook import Role
from ledger.rules.values import derived_sum
from ledger.state import State, Unit, Warband
from ledger.step import Step
from ledger.words.text import LONGEST_NAME, folded


def points(units: Iterable[Unit]) -> int:
    return sum(unit.cost for unit in units if unit.role == "group")


def captains_group(warband: Warband, fielded: Sequence[Unit]) -> Unit | None:
    """The Group that the Captain fights in; without one on the field, he is his own."""
    tagged = (unit for unit in fielded if unit.tagged(book.CAPTAINS_GROUP) and unit.id != warband.leader)
    return next(tagged, None) or next((unit for unit in fielded if unit.id == warband.leader), None)


def groups(warband: Warband, fielded: Sequence[Unit]) -> list[Unit]:
    """All that count as Groups, which is everybody but a Captain who fights in one."""
    own = captains_group(warband, fielded)
    return [unit for unit in fielded if unit.id != warband.leader or unit is own]


def cost_word(role: str) -> str:
    return "Points" if role == "group" else "Hit Dice"


def stated_values(state: State, warband: Warband, role: Role) -> dict[str, str]:
    """Fame limits a recruit's Glory. Nothing would limit the Captain's, which orders the standings."""
    limit = derived_sum(state, warband, book.RECRUIT_LIMIT)
    return {} if role.leads else {book.GLORY.name: f"up to {limit}; a Captain starts with none"}


def recruited(step: Step, unit: Unit) -> None:
    if unit.role == "captain":
        return
    warband = step.state.warband_of(unit)
    if unit.tagged(book.CAPTAINS_GROUP) and (first := captains_group(warband, warband.units)) and first is not unit:
        text = f"The Captain of {warband.name} fights in {first.name}, so {unit.name} cannot be his Group too."
        step.breach("captains-group", unit, text, remedies=[Remedy("at", "tag")])
    limit = derived_sum(step.state, warband, book.RECRUIT_LIMIT)
    # A roster sheet's veterans may have won their Glory since they were recruited.
    if unit[book.GLORY] > limit and not step.opening:
        text = (
            f"{warband.name} cannot recruit {unit.name}, with Glory {unit[book.GLORY]}: "
            f"at Fame {warband[book.FAME]} their recruits may have Glory {limit} at most."
        )
        step.breach("fame", unit, text, remedies=[Remedy("at", f"set.{book.GLORY.name}")])


def leave_captain(step: Step, unit: Unit) -> None:
    if unit.tagged(book.CAPTAINS_GROUP):
        tags = tuple(tag for tag in unit.tags if tag != book.CAPTAINS_GROUP)
        step.emit(UnitChanged(tags=tags, subject=unit.id, why="left its Captain"))


def change_sides(step: Step, unit: Unit, to: Warband, why: str, *, defected: bool) -> None:
    """A die cannot be refused because both companies have Archers, so a newcomer's name gives way."""
    if any(folded(other.name) == folded(unit.name) for other in to.units):
        taken = {folded(other.name) for other in (*to.units, *step.state.warband_of(unit).units)}
        names = (f"{unit.name[: LONGEST_NAME - 10]} {number}" for number in count(2))
        name = next(name for name in names if folded(name) not in taken)
        step.emit(Renamed(name, subject=unit.id, why=f"{to.name} have {unit.name} already"))
    step.emit(UnitTransferred(to.id, defected, subject=unit.id, why=why))
