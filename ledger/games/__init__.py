"""The registry of games. A game's code is loaded only when a command needs its rules."""

from importlib import import_module
from importlib.util import find_spec

from ledger.errors import Refusal
from ledger.game import Action, Game

__all__ = ["GAMES", "Action", "load"]

GAMES = {
    "wyrdcry": "ledger.games.wyrdcry",
    "noctvale": "ledger.games.noctvale",
    "coasts": "ledger.games.coasts",
    "blightmeer": "ledger.games.blightmeer",
}


def load(name: str) -> Game:
    if name not in GAMES or not find_spec(GAMES[name]):
        raise Refusal(f"This warledger does not have the rules of “{name}”. It has: {', '.join(GAMES)}.")
    game: Game = import_module(GAMES[name]).GAME
    return game
