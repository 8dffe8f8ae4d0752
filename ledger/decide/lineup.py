"""Going into a battle: who can be fielded, and what its report asks."""

from collections.abc import Sequence

from ledger.events import Report
from ledger.facts import About, Field, fields_of
from ledger.game import Game
from ledger.state import State, Unit, Warband

HEADING = (
    Field("scenario", "text", About("Scenario")),
    Field("date", "text", About("Date")),
    Field("round", "number", About("Round")),
    Field("notes", "text", About("Notes")),
    Field("forfeit", "flag", About("A forfeit or bye")),
)
ABSENT = Field("absent", "list", About("Absent"), parts=(Field("absent", "own", About("Absent")),))
_FEW_KEYS = 3


class Lineup:
    """`earlier` is a report that is being amended, whose units can be named whatever has become of them."""

    def __init__(
        self, state: State, game: Game, sides: Sequence[Warband], earlier: Report | None = None, forfeit: bool = False
    ) -> None:
        self.state, self.sides = state, sides
        self.forfeit = earlier.forfeit if earlier else forfeit or len(sides) == 1
        self.muster = state.muster_between(sides) if game.musters else None
        self.to_muster = game.musters and not (self.muster or self.forfeit)
        self.asks_winner = game.names_winner or self.forfeit
        self.heading = [field for field in HEADING if field.name != "forfeit"]
        self.battle_fields = () if self.forfeit else fields_of(game.battle_facts)
        self.side_fields = () if self.forfeit else fields_of(game.side_facts)
        self.absent = ABSENT
        self._named = {id for side in earlier.sides for id in (*side.fought, *side.absent)} if earlier else set()

    def own(self, side: Warband) -> list[Unit]:
        fit = side.fieldable(self.muster)
        return [unit for unit in side.units if unit in fit or unit.id in self._named]

    def enemies(self, side: Warband) -> list[Unit]:
        return [unit for other in self.sides if other is not side for unit in self.own(other)]

    @staticmethod
    def rare(fields: Sequence[Field]) -> list[Field]:
        """The keys that wait until a player asks for them, where there are too many to go through."""
        optional = [field for field in fields if not field.required]
        return [field for field in optional if len(optional) > _FEW_KEYS and not field.about.usual]
