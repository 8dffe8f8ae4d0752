"""Drawing a round. Like the ledger's dice, it is done once, as the command is prepared, and stored with it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.matching import Seating, Table
from ledger.decide.season import MOST_DRAWN, must_be_open
from ledger.errors import Refusal
from ledger.events import Pairing
from ledger.rules.names import Names
from ledger.rules.ranking import ranking
from ledger.rules.schedule import Fixture, Schedule
from ledger.words.text import clean_name, folded, listing


def drawn(names: Names, command: c.Pair) -> c.Pair:
    state, schedule = names.state, Schedule(names.state)
    must_be_open(state)
    if not (round := schedule.tonight() if command.again else schedule.next_round()):
        raise Refusal("The latest round was not drawn, so it has no tables to change.")
    absent = tuple(dict.fromkeys(side.id for typed in command.absent for side in names.several(typed)))
    challenges, earlier = list(_challenges(names, command.table, absent)), schedule.tables(round)
    everybody = [row.warband for row in ranking(state)] if command.by == "standings" else state.warbands.values()
    here = [warband.id for warband in everybody if warband.status == "active" and warband.id not in absent]
    if not 2 <= len(here) <= MOST_DRAWN:
        raise Refusal(f"A draw takes 2 to {MOST_DRAWN} active {names.words.warbands}, and this one has {len(here)}.")
    players = {id: folded(state.warbands[id].player) for id in here if state.warbands[id].player}
    fixed, three = _still_to_play(names, challenges, earlier, here), command.odd == "three"
    tables = [table.sides for table in earlier if table.battle]
    waiting = [id for id in here if not any(id in table for table in tables)]
    seating = Seating(waiting, schedule.meetings(but=round), players)
    if command.by == "standings":
        tables += seating.by_standings(fixed, three)
    else:
        tables += seating.by_rotation(fixed, three, state.id)
    scenarios = _scenarios(state.rulebook.scenarios, command.scenario)
    return replace(
        command,
        absent=absent,
        table=tuple(map(",".join, challenges)),
        scenario=scenarios,
        round=round,
        drawn=tuple(_with_scenarios(schedule, _in_their_places(tables, earlier), scenarios, round)),
    )


def _challenges(names: Names, typed: Sequence[str], absent: Sequence[str]) -> Iterator[Table]:
    seated: set[str] = set()
    for table in map(names.several, typed):
        if len(table) < 2:
            raise Refusal(f"A table needs two or more {names.words.warbands}, with commas between them.")
        for side in table:
            if side.id in absent or side.status != "active":
                raise Refusal(f"{side.name} are {'absent' if side.id in absent else side.status}, so have no table.")
            if side.id in seated:
                raise Refusal(f"{side.name} are named twice, and can have only one seat.")
            seated.add(side.id)
        yield tuple(side.id for side in table)


def _still_to_play(names: Names, challenges: list[Table], earlier: list[Fixture], here: list[str]) -> list[Table]:
    """The challenges, and each unplayed table of the round's earlier draw that nothing has disturbed."""
    challenged = {id for table in challenges for id in table}
    if done := [names.state.name_of(id) for table in earlier if table.battle for id in table.sides if id in challenged]:
        raise Refusal(f"{listing(done)} have played their table of this round, so it stays.")
    whole = (table.sides for table in earlier if table.sides[1:] and not table.battle and {*table.sides} <= {*here})
    return [*challenges, *filter(challenged.isdisjoint, whole)]


def _in_their_places(tables: list[Table], earlier: list[Fixture]) -> list[Table]:
    """One that stays keeps its number, as far as new ones fill the gaps. Byes come last."""
    staying = {frozenset(table): table for table in tables}
    places = [staying.pop(frozenset(table.sides), None) for table in earlier if table.sides[1:]]
    new = [table for table in staying.values() if table[1:]]
    filled = [table or (new.pop(0) if new else ()) for table in places]
    return [*filter(None, filled), *new, *(table for table in staying.values() if not table[1:])]


def _scenarios(own: Sequence[str], typed: Sequence[str]) -> tuple[str, ...]:
    """One of the game's own keeps the game's spelling."""
    given = {folded(name): clean_name(name, "A scenario") for name in typed}
    return tuple((given | {folded(name): name for name in own if folded(name) in given}).values())


def _with_scenarios(schedule: Schedule, tables: list[Table], given: Sequence[str], round: int) -> Iterator[Pairing]:
    """Of those that a table's sides have played least, the one that fewest tables have tonight, for the terrain."""
    played = Counter((id, folded(scenario)) for sides, scenario, _ in schedule.encounters(but=round) for id in sides)
    earlier = [table for table in schedule.tables(round) if table.scenario]
    scenarios = given or schedule.state.rulebook.scenarios or [table.scenario for table in earlier]
    kept = {frozenset(t.sides): t.scenario for t in earlier if t.battle or not given or t.scenario in given}
    tonight = Counter(kept.get(frozenset(table)) for table in tables)
    for table in tables:
        use = {name: (sum(played[id, folded(name)] for id in table), tonight[name]) for name in scenarios if table[1:]}
        if not (scenario := kept.get(frozenset(table))):
            scenario = min(use, key=use.__getitem__, default="")
            tonight[scenario] += 1
        yield Pairing(table, scenario)
