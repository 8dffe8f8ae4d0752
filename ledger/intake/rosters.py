"""A builder's export or a roster sheet becomes one `Join` for each warband."""

from msgspec.structs import replace

from ledger.commands import Join
from ledger.decide.attempts import attempt
from ledger.decide.lists import with_lists
from ledger.errors import Overrulable, Refusal, Remedy
from ledger.events import LeaderChosen, UnitRecruited
from ledger.game import Game
from ledger.intake.builders import builder_of
from ledger.intake.documents import read_text, within_limit
from ledger.intake.faults import Faults
from ledger.intake.grids import is_workbook
from ledger.intake.sheets import Arrival, read_sheet
from ledger.state import State
from ledger.words.text import clean_name, folded


def read_rosters(
    data: bytes, filename: str, state: State, game: Game, player: str = "", *, overruled: bool = False
) -> tuple[list[Join], list[str]]:
    """The commands, and warnings. Broken game rules are refused at their rows too, unless they are `overruled`."""
    faults = Faults(f"Nothing was imported from {filename}:")
    exported = _is_export(within_limit(data, filename), filename)
    read = builder_of(state, game, filename).read_export if exported else read_sheet
    arrivals = read(data, filename, state, faults)
    if not arrivals and not faults:
        raise Refusal(f"{filename} lists no {state.rulebook.words.units}.")
    breaches = sum(_check(arrival, state, game, faults, overruled) for arrival in arrivals)
    if breaches and breaches == len(faults):
        raise Overrulable([faults.heading, *(f"  {fault}" for fault in faults.listed())])
    faults.refuse()
    joins = [arrival.join for arrival in arrivals]
    if player := player and clean_name(player):
        for join in joins:
            if join.player and folded(join.player) != folded(player):
                faults.warn(f"The player of {join.name} is {player}, and not {join.player} as in the sheet.")
        joins = [replace(join, player=player) for join in joins]
    return joins, faults.warnings


def _is_export(data: bytes, filename: str) -> bool:
    if is_workbook(data):
        return False
    return filename.lower().endswith(".json") or read_text(data, filename)[0].lstrip().startswith("{")


def _check(arrival: Arrival, state: State, game: Game, faults: Faults, overruled: bool) -> int:
    """Add what the ledger would refuse, each at its row. Gives how many of those could be overruled."""
    units, places, seen = [], [], set()
    for unit, place in zip(arrival.join.units, arrival.unit_places, strict=True):
        if folded(unit.name) in seen:
            faults.add(f"{arrival.join.name} have a second {unit.name}. Give each a name of its own.", place)
        elif unit.name:
            seen.add(folded(unit.name))
            units.append(unit)
            places.append(place)
    name = arrival.join.name
    if any(folded(other.name) == folded(name) and other.status == "active" for other in state.warbands.values()):
        faults.add(f"{name} are in this campaign already. Rename them in the file, or retire those.", arrival.place)
        return 0
    tried = attempt(state, game, "0", with_lists(state, game, replace(arrival.join, units=tuple(units))))
    if tried.stopped:
        faults.add(str(tried.stopped), arrival.place)
    recruits = (event.subject for event in tried.events if isinstance(event, UnitRecruited))
    place_of = dict(zip(recruits, places, strict=False))
    misread = {place._replace(key="") for place, _ in faults.found}  # a breach there may only follow from that fault
    placed = ((breach.text, place_of.get(breach.subject, arrival.place)) for breach in tried.breaches)
    breaches = [(text, place) for text, place in placed if not overruled and place not in misread]
    for text, place in breaches:
        faults.add(text, place)
    if units and not any(isinstance(event, LeaderChosen) for event in tried.events):
        role = leading.name if (leading := state.rulebook.leading) else ""
        faults.warn(f"Nobody in {name} has the role {role}.", remedy=Remedy("leader", name))
    return len(breaches)
