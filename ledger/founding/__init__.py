"""A campaign's first entry, from a game's name or from a rules file."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide import Operation, Preparer
from ledger.errors import Refusal
from ledger.game import Game
from ledger.games import editions, known_as, load
from ledger.intake.documents import read_bytes
from ledger.intake.house import RulesFile
from ledger.log import Entry, Timeline
from ledger.rulebook import Setting
from ledger.state import State


def first_entry(
    draft: Entry, start: c.Start, named: str | Path, edition: str | None, settings: Mapping[str, Setting]
) -> tuple[Game, Entry, list[str]]:
    """With the game, and any warnings about the file."""
    file = RulesFile(read_bytes(named), str(named)) if isinstance(named, Path) else None
    game = file.game() if file else str(named)
    if isinstance(game, str):
        game = known_as(game) or game
        editions(game)  # refuses a plug-in that could not be found again by its rulebook
        game = load(game, file.edition() if file and edition is None else edition)
    elif edition not in (None, game.rulebook().edition):
        raise Refusal(f"{named} is one edition, {game.rulebook().full_title}, and has no other.")
    operation = Operation(State(), game, 1, "")
    operation.perform(start)
    begun = Timeline([replace(draft, acts=tuple(operation.acts))])
    change = file.changes(begun, game) if file else c.House()
    if settings or change != c.House():
        operation.perform(Preparer(begun, game, operation.state, None)(replace(change, set={**change.set, **settings})))
    return game, replace(draft, acts=tuple(operation.acts)), file.warnings if file else []
