"""The muster's sheet: each Captain's traits, and who has the Glory edge over whom."""

from collections.abc import Iterator, Sequence

from ledger.games.coasts import book, company
from ledger.rules.tables import condition_rules
from ledger.state import Battle, State, Unit, Warband
from ledger.words.text import counted, listing


def briefing(state: State, battle: Battle) -> list[str]:
    sides = [state.warbands[id] for id in battle.warbands]
    groups = {side.id: company.groups(side, side.fieldable(battle)) for side in sides}
    lines: list[str] = []
    for side in sides:
        enemies = [unit for other in sides if other is not side for unit in groups[other.id]]
        lines += _command(state, side, side.fieldable(battle))
        for unit in groups[side.id]:
            lines.append(f"  {unit.name}, Glory {unit[book.GLORY]}")
            lines += [f"    {edge}" for edge in _edges(unit, groups[side.id], enemies)] or ["    no Glory effects"]
        if out := [unit.name for unit in side.units if unit.id in battle.withdrawn]:
            lines.append(f"  Sitting out: {listing(out)}")
    return lines


def _command(state: State, side: Warband, fielded: Sequence[Unit]) -> Iterator[str]:
    yield f"{side.name}: Fame {side[book.FAME]}, {counted(company.points(fielded), 'point')}"
    if (captain := state.leader_of(side)) and captain in fielded:
        group = company.captains_group(side, fielded)
        where = f"in {group.name}" if group and group is not captain else "alone"
        yield f"  Captain {captain.name}, Glory {captain[book.GLORY]}, fights {where}"
    rules = condition_rules(state)
    for held in side.conditions:
        yield f"  {held.name}: {rules[held.name].text}" if held.name in rules else f"  {held.name}"


def _edges(unit: Unit, friends: Sequence[Unit], enemies: Sequence[Unit]) -> Iterator[str]:
    glory = unit[book.GLORY]
    for effect, others, above in (
        ("−1 to activate an Attack on", enemies, glory),
        ("tests Resolve when attacked by", enemies, 2 * glory),
        ("rerolls failed activations within 6 inches of", friends, 2 * glory),
    ):
        if names := [other.name for other in others if other is not unit and other[book.GLORY] > above]:
            yield f"{effect} {listing(names, 'or')}"
