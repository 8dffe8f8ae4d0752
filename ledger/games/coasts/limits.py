"""How large a standard company and its Groups may be. Ships are outside all of this."""

from ledger.games.coasts import book, company
from ledger.state import State, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted


def _limited(warband: Warband) -> list[Unit]:
    return [unit for unit in warband.units if unit.role == "group" and not unit.tagged(book.SHIP)]


def _totals(state: State, warband: Warband) -> list[tuple[str, int, int]]:
    """What it has and may have, of each thing that is limited until its first skirmish."""
    if warband.faction != book.STANDARD.key or warband.fought:
        return []
    groups = _limited(warband)
    return [
        ("point", company.points(groups), state.number(book.COMPANY_POINTS)),
        ("Group", len(groups), state.number(book.MAX_GROUPS)),
    ]


def room(state: State, warband: Warband) -> list[str]:
    return [f"{max(most - has, 0)} of {counted(most, thing)}" for thing, has, most in _totals(state, warband)]


def check(step: Step, unit: Unit) -> None:
    warband = step.state.warband_of(unit)
    if step.opening or warband.faction != book.STANDARD.key or unit not in _limited(warband):
        return
    most = step.state.number(book.GROUP_POINTS)
    if not 1 <= unit.cost <= most:
        text = f"A standard company's Groups are worth 1 to {most} points, and {unit.name} would be worth {unit.cost}."
        step.breach("worth", unit, text)
    for thing, has, most in _totals(step.state, warband):
        if has > most:
            text = (
                f"{unit.name} would bring {warband.name} to {counted(has, thing)}, "
                f"and they may have {most} until their first skirmish."
            )
            step.breach(f"{thing.lower()}s", unit, text, has - most)
