"""The hook for a game's own warband builder. A game names a module like this one in `Game.builder`."""

from importlib import import_module
from typing import Protocol, cast

from ledger.errors import Refusal
from ledger.game import Game
from ledger.intake.faults import Faults
from ledger.intake.folders import Folder
from ledger.intake.sheets import Arrival
from ledger.rulebook import Catalogue
from ledger.state import State


class Exports(Protocol):
    def read_export(self, data: bytes, source: str, state: State, faults: Faults) -> list[Arrival]: ...


class Builder(Exports, Protocol):
    FILES: tuple[str, ...]  # by which its data folder is known
    SOURCE: str  # where its source is published
    FOLDER: str  # where the data lies in that

    def read_data(self, folder: Folder, state: State, faults: Faults) -> Catalogue: ...


def builder_of(state: State, game: Game, source: str) -> Builder:
    if not game.builder:
        title = state.rulebook.title
        raise Refusal(f"{source} is read as a builder's. This campaign plays {title}, which takes only sheets.")
    return cast(Builder, import_module(game.builder))
