"""The registry of games. A game's code is loaded only when a command needs its rules."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from ledger.errors import Refusal, Remedy
from ledger.game import Action, Game
from ledger.rulebook import Rulebook
from ledger.scripts.file_game import FileGame
from ledger.words.text import folded, listing

__all__ = ["GAMES", "Action", "Edition", "actions", "editions", "game_of", "installed", "known_as", "load"]

ENTRY_POINTS = "warledger.games"
GAMES = {
    "wyrdcry": "ledger.games.wyrdcry",
    "noctvale": "ledger.games.noctvale",
    "coasts": "ledger.games.coasts",
    "blightmeer": "ledger.games.blightmeer",
    "mordheim": "ledger.games.mordheim",
}


class Edition(NamedTuple):
    game: str
    edition: str
    title: str
    current: bool  # the newest
    default: bool  # what the game's name alone means


class _Offer(NamedTuple):
    default: Game
    editions: Mapping[str, Callable[[], Game]]  # the oldest first


@cache
def _plug_ins() -> dict[str, Callable[[], object]]:
    from importlib.metadata import entry_points

    return {point.name: point.load for point in entry_points(group=ENTRY_POINTS)}


def known_as(typed: str) -> str:
    """The name of the game that is meant, in any letter case, if there is one."""
    shipped = next((name for name in GAMES if folded(name) == folded(typed)), "")
    return shipped or next((name for name in _plug_ins() if folded(name) == folded(typed)), "")


def _offer(name: str) -> _Offer:
    """An entry point names a module with `GAME` and perhaps `EDITIONS`, or the game itself."""
    shipped = name in GAMES and find_spec(GAMES[name])
    if not shipped and name not in _plug_ins():
        known = ", ".join(dict.fromkeys([*GAMES, *_plug_ins()]))
        raise Refusal(f"This warledger does not have the rules of “{name}”. It has: {known}.")
    try:
        found = import_module(GAMES[name]) if shipped else _plug_ins()[name]()
        if not isinstance(game := getattr(found, "GAME", found), Game):
            raise TypeError("it offers no GAME")
        return _Offer(game, getattr(found, "EDITIONS", None) or {game.rulebook().edition: lambda: game})
    except (Exception, SystemExit) as error:
        raise _failed(name, error) from None


def _failed(name: str, error: BaseException) -> Refusal:
    if os.environ.get("WARLEDGER_DEBUG"):
        raise error
    return Refusal(f"The game “{name}” is installed, but failed to load: {error!r}.")


def load(name: str, edition: str | None = None) -> Game:
    """Without an edition, the one that the name has always meant."""
    offer = _offer(name)
    if edition is None:
        return offer.default
    if edition not in offer.editions:
        there = f"It has {listing(filter(None, offer.editions)) or 'only one, with no number'}."
        raise Refusal(f"This warledger has no edition “{edition[:40]}” of {name}. {there}", Remedy("games"))
    try:
        return offer.editions[edition]()
    except Exception as error:
        raise _failed(name, error) from None


def game_of(book: Rulebook) -> Game:
    """The game of the campaign that began with this rulebook."""
    return FileGame(book) if book.from_file else load(book.game, book.edition)


def editions(name: str) -> list[Edition]:
    """The newest first."""
    offer = _offer(name)
    try:
        book, newest = offer.default.rulebook(), [*offer.editions][-1]
        if book.game != name:
            raise ValueError(f"its rulebook calls it {book.game}")
    except Exception as error:
        raise _failed(name, error) from None
    return [Edition(name, each, book.title, each == newest, each == book.edition) for each in [*offer.editions][::-1]]


def actions() -> Iterator[tuple[str, Action]]:
    """Those of every edition that loads, the newest first, each with its game's name. No rulebook is read for it."""
    for name in dict.fromkeys([*GAMES, *sorted(_plug_ins())]):
        with suppress(Refusal):
            for edition in [*_offer(name).editions][::-1]:
                with suppress(Refusal):
                    yield from ((name, action) for action in load(name, edition).actions)


def installed() -> tuple[list[Edition], list[str]]:
    """Every edition of every game that loads, and a warning for each game that does not."""
    found = []
    warnings = [
        f"A plug-in offers “{name}”, which warledger has itself. It is not used."
        for name in GAMES
        if name in _plug_ins()
    ]
    for name in dict.fromkeys([*GAMES, *sorted(_plug_ins())]):
        try:
            found += editions(name)
        except Refusal as failure:
            warnings.append(str(failure))
    return found, warnings
