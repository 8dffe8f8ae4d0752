"""A report arrives: it is checked, the values from before it are taken down, and the post-games open."""

from collections import Counter

from ledger.errors import Refusal
from ledger.facts import facts_of
from ledger.games.coasts import book, company, figures, joining, muster
from ledger.games.coasts.part import Part
from ledger.games.coasts.report import SideFacts
from ledger.state import Battle
from ledger.step import Step


def fought(step: Step, battle: Battle) -> None:
    state, compared = step.state, _compared(battle)
    fielded = {state.warbands[side.warband]: [state.units[id] for id in side.fought] for side in battle.sides}
    for warband, units in fielded.items():
        figures.take_company(step, warband, units)
        own = company.captains_group(warband, units)
        for unit in units:
            if unit is own or unit.id in compared:
                figures.take_unit(step, unit, unit is own)
    for warband, units in fielded.items():
        part = Part(battle, warband.id)
        _check(step, part)
        if not battle.mustered:
            muster.note_skipped(step, warband, units)
        for place in part.refused_duels():
            step.open("duel", warband, book.DISHONOUR, amount=place)
        for place in part.shames():
            step.open("shame", warband, book.DISHONOUR, amount=place)
        step.open("reckoning", warband, book.RECKONING)
    for warband in fielded:
        joining.open_offers(step, Part(battle, warband.id))


def _compared(battle: Battle) -> set[str | None]:
    """The units whose Glory or points some rule will compare."""
    ids: set[str | None] = set()
    for side in battle.sides:
        facts = facts_of(side, SideFacts)
        ids.update(id for defeat in facts.defeats for id in (defeat.unit, defeat.by))
        ids.update(attack.target for attack in facts.captain.attacks)
    return ids


def _check(step: Step, part: Part) -> None:
    state = step.state
    if not part.captain:
        step.warnings.append(f"{state.name_of(part.side.warband)} have no Captain, so their Glory counts as 0.")
    for unit in (state.units[id] for id in part.facts.refused_duels):
        if unit.role == "group":
            step.breach("duel", unit, f"{unit.name} is a Group: only the Captain or a Champion can refuse a Duel.")
    for (id, how), times in Counter((defeat.unit, defeat.how) for defeat in part.facts.defeats).items():
        if times > 1 and how == "surrendered":
            raise Refusal(f"{state.name_of(id)} can surrender only once in a skirmish. List that defeat once.")
        if times > 1 and how != "duel":
            step.warnings.append(f"{state.name_of(id)} is listed as {how} {times} times, and each of them counts.")
