"""Going into a battle: who can be fielded, and what its report asks."""

from collections.abc import Sequence

from ledger.decide.battles import Obstacle, obstacles
from ledger.events import Report
from ledger.facts import STAKE, About, Field, fields_of, stake_field
from ledger.game import Game
from ledger.rules.schedule import Schedule
from ledger.rules.values import money
from ledger.state import Battle, State, Unit, Warband
from ledger.words import ids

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
        self,
        state: State,
        game: Game,
        sides: Sequence[Warband],
        earlier: Report | None = None,
        forfeit: bool = False,
        round: int | None = None,
    ) -> None:
        self.state, self.game, self.sides = state, game, sides
        self.forfeit = earlier.forfeit if earlier else forfeit or len(sides) == 1
        self.muster = state.muster_between(sides) if game.musters else None
        self.to_muster = game.musters and not (self.muster or self.forfeit)
        self.asks_winner = game.names_winner or self.forfeit
        self.asks_teams = game.names_winner and len(sides) > 2
        self.teams: Sequence[Sequence[str]] = earlier.teams if earlier else ()  # as far as they are known yet
        self.table = None if earlier else Schedule(state).table_for([side.id for side in sides], round)
        self.heading = [HEADING[0]._replace(options=state.rulebook.scenarios), *HEADING[1:-1]]
        staked = [earlier.facts[STAKE]] if earlier and STAKE in earlier.facts else []
        stake = stake_field(dict.fromkeys([*state.stakes(side.id for side in sides), *staked]))
        self.battle_fields = (*(() if self.forfeit else fields_of(game.battle_facts)), *stake)
        self.side_fields = () if self.forfeit else game.side_fields(state.rulebook)
        self.absent = ABSENT
        self._named = {id for side in earlier.sides for id in (*side.fought, *side.absent)} if earlier else set()

    def presumed(self) -> dict[str, object]:
        """What a new report starts with. A battle away from the drawn tables is probably of tonight's round."""
        if self.table:
            return {"round": self.table.round, "scenario": self.table.scenario}
        return {} if (round := Schedule(self.state).tonight()) is None else {"round": round}

    def obstacles(self, side: Warband) -> list[Obstacle]:
        return list(obstacles(self.state, self.game, side, self.muster.id if self.muster else ""))

    def held_up(self) -> list[Obstacle]:
        """What stands in the way of this battle. Nobody takes the field for a forfeit."""
        return [] if self.forfeit else [obstacle for side in self.sides for obstacle in self.obstacles(side)]

    def meetings(self) -> dict[int, Battle]:
        """By number, the reported battles that this one could be taken for: of these sides, or of any two of them."""
        wanted = {side.id for side in self.sides}
        return {
            ids.number_of(battle.id): battle
            for battle in self.state.battles.values()
            if battle.report and (wanted == set(battle.warbands) or len(wanted.intersection(battle.warbands)) > 1)
        }

    def is_latest(self, battle: Battle) -> bool:
        """Whether no side has fought since, and they have not been mustered again."""
        last = (ids.number_of(id) for side in self.sides for id in side.battles[-1:])
        return not self.muster and max(last, default=0) <= ids.number_of(battle.id)

    def own(self, side: Warband) -> list[Unit]:
        fit = side.fieldable(self.muster)
        return [unit for unit in side.units if unit in fit or unit.id in self._named]

    def opponents(self, side: Warband) -> list[Warband]:
        team = next((team for team in self.teams if side.id in team), [side.id])
        return [other for other in self.sides if other.id not in team]

    def enemies(self, side: Warband) -> list[Unit]:
        return [unit for other in self.opponents(side) for unit in self.own(other)]

    def underdogs(self) -> list[str]:
        """Each in a sentence, by today's books."""
        behind = ((side, self.game.underdog(self.state, side, self.opponents(side))) for side in self.sides)
        return [f"{side.name} are underdogs: {how}." for side, how in behind if how and not self.forfeit]

    def hirelings(self, field: Field, side: Warband) -> dict[str, str]:
        """The types that the key can name for this side, with their prices. For an enemy, those of the others."""
        hires, own = field.about.hires, field.kind != "enemy"
        employers = [side] if own else self.opponents(side)
        kinds = (kind for other in employers for kind in (hires(self.state, other) if hires else ()))
        return {kind.name: money(self.state, kind.cost) if own else "if hired" for kind in kinds}

    @staticmethod
    def fitting(field: Field, own: Sequence[Unit]) -> list[Unit]:
        """Those of a side's units that the key can name."""
        who, gear = field.about.who, field.carries
        bearers = [unit for unit in own if Lineup.gear(gear, [unit])] if gear and gear.required else own
        return [unit for unit in bearers if not who or who(unit)]

    @staticmethod
    def gear(field: Field, bearers: Sequence[Unit]) -> list[str]:
        """The names of those of their items that the key can name."""
        what = field.about.what
        return sorted({item.name for unit in bearers for item in unit.items if not what or what(item)})

    @staticmethod
    def why_empty(field: Field, own: Sequence[Unit]) -> str:
        """Why this side can have nothing under a key that lists its units, or rows about them, if that is so."""
        if field.kind not in ("list", "map"):
            return ""
        [part] = field.parts
        for key in [field] if field.kind == "map" else [key for key in part.parts or [part] if key.kind == "own"]:
            if (key is field or key.required) and not Lineup.fitting(key, own):
                lack = f"carries any {key.carries.about.label.lower()}" if key.carries else "can be named here"
                return f"Nobody on this side {lack}."
        return ""

    @staticmethod
    def rare(fields: Sequence[Field]) -> list[Field]:
        """The keys that wait until a player asks for them, where there are too many to go through."""
        optional = [field for field in fields if not field.required]
        return [field for field in optional if len(optional) > _FEW_KEYS and not field.about.usual]
