"""What may be done now. The prompts and the pages show these answers, and work out none of their own."""

from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from ledger import commands as c
from ledger.decide.battles import obstacles
from ledger.decide.lineup import Lineup
from ledger.decide.market import Market
from ledger.decide.prepare import Preparer
from ledger.decide.quotes import quote
from ledger.decide.rights import Rights
from ledger.decide.season import loose_ends, must_be_open, unplayed
from ledger.decide.tasks import ransom_question
from ledger.errors import Refusal
from ledger.game import Game
from ledger.log import Timeline
from ledger.log.confirmations import Confirmations
from ledger.rulebook import StepRule
from ledger.rules.names import Names
from ledger.rules.questions import Question
from ledger.rules.schedule import Fixture, Schedule
from ledger.scripts.opening import place_of
from ledger.state import Battle, Unit, Warband

RECENT_BATTLES = 5  # that a warband is still asked to confirm


class Terms(NamedTuple):
    """An offer for a captive that has had no reply."""

    captive: Unit
    by: str
    terms: str
    possible: bool  # to accept now


class ToDo(NamedTuple):
    """What waits for one warband, besides its questions."""

    warband: Warband
    muster: Battle | None
    may_trade: bool
    unconfirmed: list[Battle]
    captives: list[Unit]  # its own, and those that it holds
    offers: list[Terms]
    table: Fixture | None  # tonight's, until it is played, and then the next round's
    other_tables: list[Fixture]  # that it has still to play
    bye: Fixture | None  # tonight


class Allowed:
    """It holds until the next entry."""

    def __init__(self, timeline: Timeline, game: Game) -> None:
        self.timeline, self.state, self.game = timeline, timeline.state, game

    def sequence(self) -> list[tuple[list[str], StepRule | None]]:
        """A post-game's steps in order: the game's own by the names that go together, and the declared ones."""
        book, game = self.state.rulebook, self.game
        coded = {phase: [slot for slot in game.phases if game.phases[slot] == phase] for phase in game.phases.values()}
        steps: list[tuple[tuple[int, int], list[str], StepRule | None]] = [
            ((game.trading_phase, -1), ["trading"], None)
        ]
        steps += [((phase, 0), slots, None) for phase, slots in coded.items() if not book.from_file]
        steps += [(place_of(game, book, rule), [rule.name], rule) for rule in book.steps]
        return [(names, rule) for _, names, rule in sorted(steps, key=itemgetter(0))]

    @cached_property
    def confirmations(self) -> Confirmations:
        return Confirmations(self.timeline)

    @cached_property
    def tonight(self) -> list[Fixture]:
        return [] if self.state.finished else self.tables(Schedule(self.state).tonight() or 0)

    def tables(self, round: int) -> list[Fixture]:
        return Schedule(self.state).tables(round)

    @cached_property
    def open_tables(self) -> list[Fixture]:
        return Schedule(self.state).open_tables()

    def underdogs(self, sides: Sequence[str]) -> list[str]:
        return self.lineup([self.state.warbands[id] for id in sides]).underdogs()

    def draw(self, command: c.Pair) -> c.Pair:
        """With the round and the tables that it would come to."""
        from ledger.decide.draws import drawn

        return drawn(Names(self.state), command)

    def must_be_open(self) -> None:
        must_be_open(self.state)

    def loose_ends(self) -> list[str]:
        return list(loose_ends(self.timeline, self.state))

    def unplayed(self) -> list[str]:
        return list(unplayed(self.state))

    def to_do(self, warband: Warband) -> ToDo:
        state, confirmations = self.state, self.confirmations
        own = [battle for battle in state.battles.values() if warband.id in battle.warbands]
        recent = [b for b in own[:-RECENT_BATTLES] if b.id in confirmations.amended] + own[-RECENT_BATTLES:]
        held = (unit for unit in state.captives() if warband.id in (unit.warband, unit.held_by))
        captives = [unit for unit in held if state.warband_of(unit).status == "active"]
        tables = [table for table in self.open_tables if warband.id in table.sides]
        table = next((table for table in tables if self.tonight and table.round >= self.tonight[0].round), None)
        return ToDo(
            warband,
            next((battle for battle in own if not battle.report), None),
            self.market(warband).may_trade,
            [battle for battle in recent if confirmations.asked_of(battle, warband)],
            captives,
            [self._offered(unit) for unit in captives if unit.id in state.offers],
            table,
            [other for other in tables if other is not table],
            next((table for table in self.tonight if table.sides == (warband.id,)), None),
        )

    def _offered(self, captive: Unit) -> Terms:
        offer = self.state.offers[captive.id]
        accepting = Names(self.state).exact_command(c.Ransom(captive.id, offer.terms))
        try:
            accepting = Preparer(self.timeline, self.game, self.state, None)(accepting)
        except Refusal:
            return Terms(captive, offer.by, offer.terms, possible=False)
        quoted = quote(self.state, self.game, self.state.warband_of(captive), accepting)
        return Terms(captive, offer.by, offer.terms, possible=not quoted.obstacle)

    def market(self, warband: Warband) -> Market:
        return Market(self.state, self.game, warband)

    def may_fight(self, warband: Warband) -> bool:
        return not any(obstacles(self.state, self.game, warband))

    def lineup(self, sides: Sequence[Warband], forfeit: bool = False, round: int | None = None) -> Lineup:
        return Lineup(self.state, self.game, sides, forfeit=forfeit, round=round)

    def briefing(self, muster: Battle) -> list[str]:
        return self.game.briefing(self.state, muster)

    def terms(self, captive: Unit) -> Question:
        return ransom_question(self.state, self.game, captive)

    def rights(self, person: str, *, organiser: bool = False) -> Rights:
        return Rights(self.timeline, self.game, person, organiser)
