"""Who has confirmed a report. A confirmation is of the report as it then stood, and an amendment outdates it."""

from ledger.commands import Confirm, Dispute
from ledger.log.timeline import Timeline
from ledger.state import Battle, Warband
from ledger.words import ids
from ledger.words.text import folded


class Confirmations:
    """It holds until the next entry."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        corrections = filter(timeline.in_force, timeline.entries_of("correction"))
        self.amended = {entry.about: entry.number for entry in corrections if entry.command == "amend"}

    def given(self, battle: Battle) -> list[str]:
        if not (battle.confirmed and battle.id in self.amended):
            return list(battle.confirmed)
        later = (act.input for act in self.timeline.acts if act.place[0] > self.amended[battle.id])
        return [command.warband for command in later if isinstance(command, Confirm) and command.battle == battle.id]

    def missing(self, battle: Battle) -> list[str]:
        """Nobody is expected to confirm a report that no side ever has, such as one from the command line."""
        given = self.given(battle)
        return [id for id in battle.warbands if battle.confirmed and id not in given]

    def asked_of(self, battle: Battle, warband: Warband) -> bool:
        """A player who has disputed the report as it stands has given their answer."""
        if warband.id not in self.missing(battle):
            return False
        for act in reversed(self.timeline.acts):
            if act.place[0] <= self.amended.get(battle.id, 0) or act.ref == battle.id:
                break
            disputes_it = isinstance(act.input, Dispute) and ids.plain(act.input.ref) == battle.id
            if disputes_it and folded(self.timeline.entry(act.first_entry).actor) == folded(warband.player):
                return False
        return True
