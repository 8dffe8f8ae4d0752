"""One company's part in a recorded skirmish. It reads the record alone, so it is the same whenever it is asked."""

from collections.abc import Iterator

from ledger.facts import facts_of
from ledger.games.coasts import figures
from ledger.games.coasts.report import BattleFacts, Defeat, SideFacts
from ledger.state import Battle


class SideRecord:
    def __init__(self, battle: Battle, warband: str) -> None:
        self.battle, self.side = battle, battle.side(warband)
        self.facts = facts_of(self.side, SideFacts)
        self.captain = battle.leaders[battle.warbands.index(warband)]
        with_captain = (id for id in self.side.fought if figures.figure(battle, id, figures.WITH_CAPTAIN))
        self.captains_group = next(with_captain, "")

    def enemies(self) -> list["SideRecord"]:
        return [SideRecord(self.battle, id) for id in self.battle.warbands if id != self.side.warband]

    def naval(self) -> bool:
        return bool(self.battle.report and facts_of(self.battle.report, BattleFacts).naval)

    def statures(self) -> tuple[figures.Stature, figures.Stature]:
        """Its own, and that of the strongest opposition."""
        battle, id = self.battle, self.side.warband
        return figures.stature(battle, id), figures.strongest(battle, figures.opponents(battle, id))

    def glory(self, unit: str) -> int:
        return figures.figure(self.battle, unit, "glory")

    def points(self, unit: str) -> int:
        return figures.figure(self.battle, unit, "points")

    def is_group(self, unit: str) -> bool:
        return unit != self.captain or unit == self.captains_group

    def unbroken(self) -> bool:
        return not any(defeat.broke and self.is_group(defeat.unit) for defeat in self.facts.defeats)

    def victories(self) -> Iterator[tuple["SideRecord", Defeat]]:
        """The defeats that its units dealt, each with the side that suffered it."""
        for enemy in self.enemies():
            for defeat in enemy.facts.defeats:
                if defeat.by in self.side.fought:
                    yield enemy, defeat

    def swept(self) -> bool:
        """Every enemy Group that fought was defeated, in whatever way."""
        enemies = self.enemies()
        groups = {id for enemy in enemies for id in enemy.side.fought if enemy.is_group(id)}
        return bool(groups) and groups <= {defeat.unit for enemy in enemies for defeat in enemy.facts.defeats}

    def refused_duels(self) -> list[int]:
        """The places in the report of the Duels that the Captain refused."""
        return [place for place, id in enumerate(self.facts.refused_duels) if id == self.captain]

    def shames(self) -> dict[int, Defeat]:
        """The routs and surrenders of the Captain's Group, by their place in the report."""
        defeats = enumerate(self.facts.defeats)
        return {place: defeat for place, defeat in defeats if defeat.broke and defeat.unit == self.captains_group}
