"""The hook for a game's own warband builder. `Game.builder` names a module that is a `Builder`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from ledger.errors import Refusal, Remedy
from ledger.game import Game
from ledger.intake.documents import parse_document, read_text
from ledger.intake.faults import Faults
from ledger.intake.folders import Folder
from ledger.intake.sheets import Arrival
from ledger.rulebook import Catalogue
from ledger.state import State
from ledger.words.text import folded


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


def export_with(keys: set[str], data: bytes, source: str, faults: Faults, otherwise: str) -> Mapping[str, Any]:
    """The file's document. One without these keys is refused, and may have been meant as a report."""
    text, warnings = read_text(data, source)
    faults.warnings += warnings
    if not isinstance(document := parse_document(text, source), Mapping) or not keys <= {*map(folded, document)}:
        raise Refusal(f"{source} {otherwise}", Remedy("report"))
    return document
