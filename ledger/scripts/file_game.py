"""A game that is nothing but its rules file."""

from msgspec import Struct
from msgspec.structs import replace

from ledger import effects
from ledger.facts import Casualties
from ledger.game import Game
from ledger.rulebook import Role, Rulebook, UnitType
from ledger.rules.questions import LEADER
from ledger.state import Battle, State
from ledger.step import Step

_APART = 10  # phases, so that a club's step fits between two of the game's


class SideFacts(Struct):
    out_of_action: Casualties = {}


class FileGame(Game):
    side_facts = SideFacts
    steps = {LEADER: lambda step: effects.elect_leader(step, step.warband.units)}
    leader_lost = staticmethod(effects.call_election)

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.phases = {rule.name: place * _APART for place, rule in enumerate(book.steps, 1)}
        self.trading_phase = (len(book.steps) + 1) * _APART

    def rulebook(self) -> Rulebook:
        return self._book

    def unit_type(self, state: State, role: Role, listed: UnitType | None) -> UnitType | None:
        """The engine adds the role's cost, and a type that has a role is listed at its whole price."""
        return replace(listed, cost=listed.cost - (role.cost or 0)) if listed and listed.role else listed

    def fought(self, step: Step, battle: Battle) -> None:
        """Its whole post-game is declared steps, which the engine opens."""
