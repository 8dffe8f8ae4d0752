"""The names that a battle adds to an expression."""

from collections.abc import Callable
from functools import cached_property

from ledger.events import Side
from ledger.facts import Field
from ledger.game import Game
from ledger.rulebook import Rulebook
from ledger.rules.expressions import Node
from ledger.rules.names import keyword, named
from ledger.rules.scope import Scope
from ledger.state import Battle, Holder, State, Warband

OUTCOMES = {"victory": "won", "defeat": "lost"}
ROLLED = "rolled"
IN_BATTLE: dict[str, Callable[["BattleScope", Side, str], int]] = {
    "fought": lambda scope, side, id: id in side.fought,
    "fell": lambda scope, side, id: any(fallen == id for fallen, _ in scope.fallen),
    "takedowns": lambda scope, side, id: sum(by == id for _, by in scope.fallen),
}


def reported_numbers(game: Game, book: Rulebook) -> list[Field]:
    """The keys of a side that an expression can name. A map holds a number for each unit."""
    fields = game.side_fields(book)
    return [field for field in fields if (field.parts[0] if field.kind == "map" else field).kind in ("number", "flag")]


def figure_key(node: Node) -> str:
    """`own(x)` and `enemy(x)` read the same figure, of different warbands."""
    return "own" + node.source[node.source.index("(") :]


class BattleScope(Scope):
    """Between battles, as when a surgeon's table is rolled, the names of a battle are 0."""

    def __init__(self, state: State, warband: Warband, game: Game, battle: Battle | None, rolled: int = 0) -> None:
        super().__init__(state, warband)
        self.game, self.battle, self.rolled = game, battle, rolled
        self.sides = battle.sides if battle else ()
        self.side = next((side for side in self.sides if side.warband == warband.id), None)

    @cached_property
    def fallen(self) -> list[tuple[str, str | None]]:
        return [pair for side in self.sides for pair in self.game.fallen(side)]

    def otherwise(self, word: str, subject: Holder) -> int:
        if word == ROLLED:
            return self.rolled
        if side := self.side:
            if word in OUTCOMES:
                return side.result == OUTCOMES[word]
            if word in IN_BATTLE:
                return IN_BATTLE[word](self, side, subject.id)
            if key := named(word, reported_numbers(self.game, self.state.rulebook)):
                fact = side.facts.get(key.name, 0)
                return int((fact.get(subject.id) if isinstance(fact, dict) else fact) or 0)
        return super().otherwise(word, subject)

    def has(self, word: str, subject: Holder) -> int:
        own = subject is self.warband and word in map(keyword, self.game.allegiances(self.state, self.warband))
        return super().has(word, subject) + own

    def figure(self, node: Node) -> int:
        enemies = self.battle.enemies(self.warband.id) if self.battle else []
        sides = filter(None, [self.side]) if node.word == "own" else enemies
        return max((self._figure_of(self.state.warbands[side.warband], node) for side in sides), default=0)

    def _figure_of(self, warband: Warband, node: Node) -> int:
        """A table that was changed since the report may ask for one that the report did not store."""
        assert self.battle
        stored = self.battle.figures.get(warband.id, {}).get(figure_key(node))
        if stored is not None:
            return stored
        return BattleScope(self.state, warband, self.game, self.battle).worked_out(node.parts[0], warband)
