"""The rosters as an opening balance: a sheet that `warledger import` reads back with no catalogue."""

import re
from collections.abc import Iterator

from ledger.intake.cells import conditions_cell, equipment_cell
from ledger.rulebook import REST, SCORE, Value
from ledger.rules.names import faction_name
from ledger.rules.wording import changes_in_words
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import LONGEST_TEXT
from projections.export.grids import Cell, Grid

_LOOKS_GUARDED = re.compile(r"^(?='+[=+\-@])")  # an import drops one such apostrophe


def rosters_grid(state: State) -> Grid:
    of = {kind: [value.label for value in _stated(state, kind)] for kind in ("unit", "warband")}
    headers = ["Warband", "Name", "Type", "Role", "Cost", *of["unit"], "Equipment", "Injuries", "Tags", "Notes"]
    assets = ["Assets"] if state.rulebook.assets else []
    rows = (row for warband in state.warbands.values() if warband.status == "active" for row in _rows(state, warband))
    guarded = [[_LOOKS_GUARDED.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return Grid("Rosters", [*headers, "Player", "Faction", *of["warband"], *assets], guarded, naming=2)


def _rows(state: State, warband: Warband) -> Iterator[list[Cell]]:
    own = [warband.player, faction_name(state, warband.faction), *_values(state, warband, "warband")]
    own += ["\n".join(asset.name for asset in held)] if (held := state.assets_of(warband)) else []
    yield [warband.name, "", "", "", None, *_values(state, warband, "unit"), *_past(state, warband, ()), *own]
    leading = state.rulebook.leading
    for unit in warband.units:
        listed = state.listed_type(unit)
        role = leading.name if leading and unit.id == warband.leader else unit.role
        about: list[Cell] = [warband.name, unit.name, listed.name if listed else unit.type, role, unit.cost]
        yield [*about, *_values(state, unit, "unit"), *_past(state, unit, unit.tags)]


def _stated(state: State, of: str) -> list[Value]:
    """Score belongs to its season, and the sheet may open the next."""
    return [value for value in state.declared.values() if value.of == of and value.name != SCORE.name]


def _values(state: State, holder: Holder, of: str) -> Iterator[Cell]:
    """Without what gear adds, which the Equipment cell states."""
    stored = state.stored(holder)
    return ("-" if value.name in holder.lacks else stored.get(value.name) for value in _stated(state, of))


def _past(state: State, holder: Holder, tags: tuple[str, ...]) -> list[Cell]:
    """What a sheet has no column for is kept as a note."""
    notes = [f"{held.name} of {state.name_of(held.target)}." for held in holder.conditions if held.target]
    for held in holder.conditions:
        if held.effects:
            until = f" until the next {state.rulebook.words.battle}" if held.until_battle else ""
            notes.append(f"{held.name}: {changes_in_words(state, held.effects)}{until}.")
    if isinstance(holder, Unit) and (described := [*map(" ".join, holder.profile.items()), *holder.traits]):
        notes.append(f"{', '.join(described)}.")
    if isinstance(holder, Unit) and holder.held_by:
        notes.append(f"Held by {state.name_of(holder.held_by)}.")
    elif isinstance(holder, Unit) and holder.misses and not state.is_rest(REST.name):  # which has a column
        words = state.rulebook.words
        notes.append(f"Misses the next {f'{holder.misses} {words.battles}' if holder.misses > 1 else words.battle}.")
    noted = "\n".join([*notes, *holder.notes])
    noted = noted if len(noted) <= LONGEST_TEXT else noted[: LONGEST_TEXT - 1] + "…"
    return [equipment_cell(holder.items), conditions_cell(state, holder), ", ".join(tags), noted]
