"""Drawing a round. Like the ledger's dice, it is done once, as the command is prepared, and stored with it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.matching import Seating, Table
from ledger.decide.season import MOST_DRAWN, must_be_open
from ledger.errors import Refusal, at_field
from ledger.events import Pairing
from ledger.rules.names import Names
from ledger.rules.ranking import ranking
from ledger.rules.schedule import Schedule
from ledger.words.text import clean_name, folded


def drawn(names: Names, command: c.Pair) -> c.Pair:
    state, words, schedule = names.state, names.words, Schedule(names.state)
    must_be_open(state)
    with at_field("absent"):
        absent = tuple(dict.fromkeys(side.id for typed in command.absent for side in names.several(typed)))
    with at_field("table"):
        fixed = list(_challenges(names, command.table, absent))
    with at_field("scenario"):
        scenarios = _scenarios(state.rulebook.scenarios, command.scenario)
    everybody = [row.warband for row in ranking(state)] if command.by == "standings" else state.warbands.values()
    here = [warband for warband in everybody if warband.status == "active" and warband.id not in absent]
    if not 2 <= len(here) <= MOST_DRAWN:
        raise Refusal(f"A draw takes from 2 to {MOST_DRAWN} active {words.warbands}, and this one has {len(here)}.")
    players = {warband.id: folded(warband.player) for warband in here if warband.player}
    seating, three = Seating([warband.id for warband in here], schedule.meetings(), players), command.odd == "three"
    if command.by == "standings":
        tables = seating.by_standings(fixed, three)
    else:
        tables = seating.by_rotation(fixed, three, state.id)
    tables.sort(key=lambda table: len(table) == 1)
    return replace(
        command,
        absent=absent,
        table=tuple(map(",".join, fixed)),
        scenario=scenarios,
        round=schedule.next_round(),
        drawn=tuple(_with_scenarios(schedule, tables, scenarios or state.rulebook.scenarios)),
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


def _scenarios(own: Sequence[str], typed: Sequence[str]) -> tuple[str, ...]:
    """One of the game's own keeps the game's spelling."""
    given = {folded(name): clean_name(name, "A scenario") for name in typed}
    return tuple((given | {folded(name): name for name in own if folded(name) in given}).values())


def _with_scenarios(schedule: Schedule, tables: Sequence[Table], scenarios: Sequence[str]) -> Iterator[Pairing]:
    """Of those that a table's sides have played least, the one that fewest tables have tonight, for the terrain."""
    played = Counter((id, folded(scenario)) for sides, scenario, _ in schedule.encounters() for id in sides)
    tonight: Counter[str] = Counter()
    for table in tables:
        use = {name: (sum(played[id, folded(name)] for id in table), tonight[name]) for name in scenarios if table[1:]}
        scenario = min(use, key=use.__getitem__, default="")
        tonight[scenario] += 1
        yield Pairing(table, scenario)
