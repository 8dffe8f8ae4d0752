"""Who may ask what of the ledger. Whatever is not listed here as a player's is the organiser's.

Commands must name warbands and units by id. A name is never accepted, since it might be taken for somebody else's.
"""

from collections.abc import Sequence
from itertools import takewhile

from ledger import commands as c
from ledger.decide.listed import keep_what_is_listed
from ledger.errors import Forbidden
from ledger.game import Game
from ledger.log import Entry, Timeline, only_appends, taken_back, touched
from ledger.log.undo import own_latest, rolled_for
from ledger.rules.questions import LATER, RANSOM
from ledger.words.text import folded

_PLAYERS_OWN = (*c.TRADING, c.Found, c.Join, c.Rename, c.Muster, c.Fight, c.Confirm, c.Answer, c.Dispute)


class Rights:
    """Those of one person. Somebody without a name only looks on."""

    def __init__(self, timeline: Timeline, game: Game, person: str, organiser: bool) -> None:
        self.timeline, self.state, self.game = timeline, timeline.state, game
        self.person, self.organiser = person, organiser

    def plays(self, id: str) -> bool:
        """Whether the warband or unit is this player's. The organiser acts for all, and plays none."""
        if self.organiser or not (self.person and (holder := self.state.holders.get(id))):
            return False
        return folded(self.state.warband_of(holder).player) == folded(self.person)

    def acts_for(self, id: str) -> bool:
        return self.organiser or self.plays(id)

    def may_name_terms(self, side: str, captive: str) -> bool:
        return self.game.negotiates_ransoms or self.state.units[captive].warband == side

    def needs_consent(self, captive: str) -> bool:
        """Whether terms that this person names are only an offer."""
        holds_both = self.acts_for(captive) and self.acts_for(self.state.units[captive].held_by)
        return self.game.negotiates_ransoms and not holds_both

    def naming_terms(self, side: str, captive: str, terms: str) -> c.Offer | c.Ransom:
        return c.Offer(captive, terms, side) if self.needs_consent(captive) else c.Ransom(captive, terms)

    def answering(self, question: str, value: str) -> c.Command:
        """An answer that names terms for a captive may be only an offer."""
        task = self.state.asked.get(question)
        if task and task.procedure == RANSOM and value != LATER:
            return self.naming_terms(task.warband, task.subject, value)
        return c.Answer(question, value)

    def latest(self) -> Entry | None:
        """What this person may try to take back."""
        entry = own_latest(self.timeline, self.person) if self.person else None
        return entry if entry and self._theirs(entry) else None

    def may_take_back(self) -> Entry | None:
        """The latest, unless what has been entered or rolled since may depend on it."""
        if not (entry := self.latest()) or (not self.organiser and rolled_for(self.timeline, entry)):
            return None
        later = list(takewhile(lambda each: each is not entry, reversed(self.timeline.done)))
        return None if later and (not only_appends(entry) or self._overtaken(entry, later)) else entry

    def may_put_back(self) -> Entry | None:
        """What this person has just taken back, while nothing else has happened to those whom it is about."""
        timeline = self.timeline
        latest = next(
            (entry for entry in reversed(timeline.entries) if folded(entry.actor) == folded(self.person)), None
        )
        if not (latest and (number := taken_back(latest))) or not self._theirs(entry := timeline.entry(number)):
            return None
        later = timeline.entries[latest.number :]
        if folded(entry.actor) != folded(self.person) or (later and not only_appends(entry)):
            return None
        return None if self._overtaken(entry, later) else entry

    def _theirs(self, entry: Entry) -> bool:
        """A player may share the organiser's name, but not those powers."""
        if self.organiser:
            return True
        first = entry.acts[0] if entry.acts else None
        if not first or entry.about or first.waivers or not isinstance(first.input, _PLAYERS_OWN):
            return False
        sides = touched(self.timeline, entry)  # none, once a founding has been taken back
        return isinstance(first.input, c.Dispute) or not sides or any(map(self.plays, sides))

    def _overtaken(self, entry: Entry, later: Sequence[Entry]) -> bool:
        """Only the planner can tell for certain, which takes too long for every page."""
        sides, begun = touched(self.timeline, entry), {ref for act in entry.acts for ref in (act.id, act.ref)}
        own = set(filter(self.plays, sides)) or sides
        return any(
            not own.isdisjoint(touched(self.timeline, each)) or any(act.origin in begun for act in each.acts)
            for each in later
        )

    def permit_overruling(self) -> None:
        if not self.organiser:
            raise Forbidden("Only the organiser can overrule a rule.")

    def permit_sides(self, sides: Sequence[str], *, recording: bool = False) -> None:
        if sides and not any(map(self.acts_for, sides)):
            raise Forbidden("You can report only what you played in yourself.")
        if recording and len(sides) < 2 and not self.organiser:
            raise Forbidden("A bye is the organiser's to enter.")

    def permit(self, *commands: c.Command) -> None:
        for command in () if self.organiser else commands:
            if not self.owns(command):
                warbands = self.state.rulebook.words.warbands
                raise Forbidden(f"{self.person}, you can act only for your own {warbands}. Ask the organiser for this.")
            keep_what_is_listed(self.state, self.game, command)

    def owns(self, command: c.Command) -> bool:
        if self.organiser:
            return True
        match command:
            case c.Found() | c.Join():
                return folded(command.player) == folded(self.person)
            case c.Recruit() | c.Confirm() | c.Dismiss() | c.Rename() | c.Buy() | c.Sell() | c.Perform():
                return self.plays(c.subject_of(command))
            case c.Give():
                return self.plays(command.holder) and self.plays(command.to)
            case c.Muster():
                return any(map(self.plays, command.sides))
            case c.Answer() if task := self.state.asked.get(command.question):
                only_offers = isinstance(self.answering(command.question, command.value), c.Offer)
                return self.plays(task.warband) and not only_offers
            case c.Offer() | c.Decline() | c.Ransom() if command.unit in self.state.units:
                return self._may_bargain(command)
        return isinstance(command, c.Dispute)

    def _may_bargain(self, command: c.Offer | c.Decline | c.Ransom) -> bool:
        unit = self.state.units[command.unit]
        sides = list(filter(self.plays, (unit.warband, unit.held_by)))
        if isinstance(command, c.Offer):
            return self.game.negotiates_ransoms and command.warband in sides
        if isinstance(command, c.Decline):
            return bool(sides)
        if not self.needs_consent(unit.id):
            return unit.warband in sides
        offer = self.state.offers.get(unit.id)
        if not (sides and offer and offer.terms == command.terms):
            return False
        return {offer.by, *sides} == {unit.warband, unit.held_by}
