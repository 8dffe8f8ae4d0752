"""A campaign's first entry, from a game's name, a rules file or the season before."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.operations import Operation
from ledger.decide.prepare import Preparer
from ledger.errors import Refusal
from ledger.events import CampaignStarted
from ledger.founding.next_season import Veterans, rules_of
from ledger.game import Game
from ledger.games import editions, game_of, known_as, load
from ledger.intake.documents import read_bytes
from ledger.intake.house import RulesFile
from ledger.log import Act, Entry, Timeline
from ledger.log.fold import fold
from ledger.rulebook import Setting
from ledger.state import State
from ledger.words.ids import act_id
from ledger.words.text import listing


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


def first_entry_after(
    draft: Entry, start: c.Start, old: Timeline, receipt: str, settings: Mapping[str, Setting], warbands: bool
) -> tuple[Game, Entry, list[str]]:
    """It keeps the old campaign's copy of the rulebook, so a new release changes no rule between seasons."""
    book = old.state.first_rulebook
    started = Act("1", 1, (1, 0), start, (CampaignStarted(start.id, start.name, book, receipt),))
    operation = Operation(fold([started]), game := game_of(book), 1, "as the last season left it")
    operation.acts.append(started)
    if rules := tuple(rules_of(old)):
        operation.perform(c.Carry(rules))
    coming = [warband for warband in old.state.warbands.values() if warbands and warband.status == "active"]
    veterans = Veterans(old.state, coming, [act_id(1, len(operation.acts) + n) for n in range(len(coming))])
    for warband in coming:
        operation.perform(c.Carry(tuple(veterans.events(warband))))
    if settings:
        begun = Timeline([replace(draft, acts=tuple(operation.acts))])
        operation.perform(Preparer(begun, game, operation.state, None)(c.House(dict(settings))))
    busy = listing(warband.name for warband in coming if warband.tasks)
    warning = f"{busy} have open questions in {old.state.name}. Those, and what they would bring, do not come along."
    return game, replace(draft, acts=tuple(operation.acts)), [warning] if busy else []
