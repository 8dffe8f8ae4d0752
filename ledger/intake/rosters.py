"""A builder's export or a roster sheet becomes one `Join` for each warband."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, cast

from msgspec.structs import replace

from ledger.commands import Join
from ledger.decide.attempts import attempt
from ledger.decide.lists import with_lists
from ledger.errors import Overrulable, Refusal, Remedy
from ledger.events import Event, LeaderChosen, UnitRecruited, ValueChanged
from ledger.game import Game
from ledger.intake.builders import Exports, builder_of
from ledger.intake.documents import read_text, within_limit
from ledger.intake.faults import Faults
from ledger.intake.grids import Columns, is_workbook
from ledger.intake.sheets import Arrival, read_sheet
from ledger.rulebook import Rulebook
from ledger.rules.names import warband_name
from ledger.state import State
from ledger.words.text import aside, clean_name, counted, first_few, folded, joined, printable


class Rosters(NamedTuple):
    joins: list[Join]
    warnings: list[str]
    summary: list[str]  # how the file was read: a line for each warband, and one for what else was skipped


def read_rosters(
    data: bytes,
    filename: str,
    state: State,
    game: Game,
    player: str = "",
    *,
    warband: str = "",
    new: bool = False,
    columns: Columns | None = None,
    overruled: bool = False,
) -> Rosters:
    """`warband` names the file's only one. Broken game rules are refused at their rows too, unless `overruled`."""
    faults, columns = Faults(f"Nothing was imported from {filename}:"), columns or Columns()
    warband, player = warband and warband_name(warband), player and clean_name(player)
    if not (reader := _reader_of(within_limit(data, filename), filename, state, game)):
        arrivals = read_sheet(data, filename, state, game, faults, columns, warband, new)
    elif columns.assigned:
        raise Refusal(f"{filename} is a builder's export, which has no columns.")
    else:
        arrivals = reader.read_export(data, filename, state, faults)
    if not arrivals and not faults:
        raise Refusal(f"{filename} lists no {state.rulebook.words.units}.")
    joins, summary, breaches = [], [], 0
    for arrival in arrivals:
        join = arrival.join
        if player and join.player and folded(join.player) != folded(player):
            faults.warn(f"The player of {join.name} is {player}, and not {join.player} as in the sheet.")
        joins.append(join := replace(join, name=warband or join.name, player=player or join.player, new=new))
        events, overrulable = _check(arrival._replace(join=join), state, game, faults, overruled)
        summary.append(_in_a_line(join, events, arrival.skipped, state.rulebook))
        breaches += overrulable
    if breaches and breaches == len(faults):
        raise Overrulable([faults.heading, *(f"  {fault}" for fault in faults.listed())])
    columns.refuse(faults)
    if not new and all(arrival.typed and not _has_a_past(arrival.join, state) for arrival in arrivals):
        words = state.rulebook.words
        text = (
            f"The sheet has no experience in it. Its {words.warbands} join as written, without what new ones are due."
        )
        faults.warn(text, remedy=Remedy("new"))
    return Rosters(joins, list(dict.fromkeys(faults.warnings)), [*summary, *filter(None, [_skipped(faults.skipped)])])


def _has_a_past(join: Join, state: State) -> bool:
    """What is earned opens at 0."""
    stated = [*join.set.items(), *(pair for unit in join.units for pair in unit.set.items())]
    injured = any(":" not in condition for unit in join.units for condition in unit.conditions)
    return injured or any(amount and state.declared[name].opens == 0 for name, amount in stated)


def _in_a_line(join: Join, events: Sequence[Event], skipped: Sequence[str], book: Rulebook) -> str:
    purse = sum(event.delta for event in events if isinstance(event, ValueChanged) and event.value == book.purse)
    money = f"{purse} {book.words.money} left{', as stated' if book.purse in join.set else ''}" if book.purse else ""
    stash = f"{counted(len(join.stash), 'item')} in the stash" if join.stash else ""
    about = joined(counted(len(join.units), book.words.unit, book.words.units), stash, money)
    return printable(joined(f"{aside(join.name, join.player)}: {about}.", _skipped(skipped), between=" "))


def _skipped(things: Sequence[str]) -> str:
    return f"Skipped: {', '.join(first_few(list(things), 8))}." if things else ""


def _reader_of(data: bytes, filename: str, state: State, game: Game) -> Exports | None:
    """None for a sheet."""
    if is_workbook(data):
        return None
    name, text = filename.lower(), "" if filename.lower().endswith(".json") else read_text(data, filename)[0]
    is_json = name.endswith(".json") or text.lstrip().startswith("{")
    if game.yaml_rosters and (is_json or name.endswith((".yml", ".yaml")) or re.search("(?im)^heroe?s *: *$", text)):
        return cast(Exports, import_module(game.yaml_rosters))
    return builder_of(state, game, filename) if is_json else None


def _check(arrival: Arrival, state: State, game: Game, faults: Faults, overruled: bool) -> tuple[Sequence[Event], int]:
    """Add what the ledger would refuse, each at its row. Gives the events, and how many faults could be overruled."""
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
        return (), 0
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
    faults.warnings += tried.warnings
    return tried.events, len(breaches)
