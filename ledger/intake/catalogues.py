"""A club's price list, or the builder's data, becomes a catalogue."""

import re
from collections.abc import Sequence
from pathlib import Path

from ledger.commands import Stock
from ledger.errors import Refusal
from ledger.game import Game
from ledger.intake import folders
from ledger.intake.builders import builder_of
from ledger.intake.documents import first_bytes, read_bytes
from ledger.intake.faults import Faults
from ledger.intake.grids import Columns
from ledger.intake.price_lists import read_price_list
from ledger.state import State


def read_catalogue(
    path: str | Path, state: State, game: Game, columns: Columns | None = None
) -> tuple[Stock, list[str]]:
    """The command, and warnings."""
    if path != "-" and Path(path).is_dir():
        return _read_data(folders.on_disk(Path(path)), state, game, search=False)
    if str(path).lower().endswith(".zip"):
        return read_chosen([(str(path), first_bytes(path, folders.LARGEST_ZIP + 1))], state, game)
    if str(path).lower().endswith(".json"):
        raise Refusal(f"The builder's data is several files. Name their folder, and not {path} alone.")
    return read_price_list(read_bytes(path), str(path), state, game, columns)


def read_chosen(
    files: Sequence[tuple[str, bytes]], state: State, game: Game, columns: Columns | None = None
) -> tuple[Stock, list[str]]:
    """A price list, a zip or the builder's files, each with its name."""
    (name, data), *others = files
    if others and any(re.fullmatch(r"[^/]*\.(csv|xlsx?|ods|zip)", name.lower()) for name, _ in files):
        raise Refusal("Choose a price list or a zip by itself.")
    if others or name.endswith(".json"):
        return _read_data(folders.chosen(files), state, game)
    if name.lower().endswith(".zip"):
        return _read_data(folders.zipped(data, name), state, game)
    return read_price_list(data, name, state, game, columns)


def _read_data(folder: folders.Folder, state: State, game: Game, *, search: bool = True) -> tuple[Stock, list[str]]:
    faults, builder = Faults(f"Nothing was loaded from {folder.name}:"), builder_of(state, game, folder.name)
    data = folder.data(builder.FILES, builder.FOLDER, state.rulebook.edition) if search else folder
    catalogue = builder.read_data(data, state, faults)
    faults.refuse()
    return Stock(catalogue), faults.warnings
