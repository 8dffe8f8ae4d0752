"""A report arrives: it is checked, the values from before it are taken down, and the post-games open."""

from collections import Counter

from ledger.errors import Refusal
from ledger.facts import Key, facts_of
from ledger.games.coasts import book, company, figures, joining, muster
from ledger.games.coasts.report import SideFacts, duels
from ledger.games.coasts.side_record import SideRecord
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
        record = SideRecord(battle, warband.id)
        _check(step, record)
        if not battle.mustered:
            muster.note_skipped(step, warband, units)
        for place in record.refused_duels():
            step.open("duel", warband, book.DISHONOUR, amount=place)
        for place in record.shames():
            step.open("shame", warband, book.DISHONOUR, amount=place)
        step.open("reckoning", warband, book.RECKONING)
    for warband in fielded:
        joining.open_offers(step, SideRecord(battle, warband.id))


def _compared(battle: Battle) -> set[str | None]:
    """The units whose Glory or points some rule will compare."""
    ids: set[str | None] = set()
    for side in battle.sides:
        facts = facts_of(side, SideFacts)
        ids.update(id for defeat in facts.defeats for id in (defeat.unit, defeat.by))
        ids.update(attack.target for attack in facts.captain.attacks)
    return ids


def _check(step: Step, record: SideRecord) -> None:
    state = step.state
    if not record.captain:
        step.warnings.append(f"{state.name_of(record.side.warband)} have no Captain, so their Glory counts as 0.")
    side = Key.side(record.side.warband, state.name_of(record.side.warband))
    for place, unit in enumerate(state.units[id] for id in record.facts.refused_duels):
        if not duels(unit):
            with side.of(SideFacts, "refused_duels").row(place).blamed(step):
                step.breach("duel", unit, f"{unit.name} is a Group: only the Captain or a Champion can refuse a Duel.")
    for (id, how), times in Counter((defeat.unit, defeat.how) for defeat in record.facts.defeats).items():
        if times > 1 and how == "surrendered":
            last = max(at for at, defeat in enumerate(record.facts.defeats) if (defeat.unit, defeat.how) == (id, how))
            with side.of(SideFacts, "defeats").row(last).blamed(step):
                raise Refusal(f"{state.name_of(id)} can surrender only once in a skirmish. List that defeat once.")
        if times > 1 and how != "duel":
            step.warnings.append(f"{state.name_of(id)} is listed as {how} {times} times, and each of them counts.")
