"""The season as stories, gathered in one pass: of each battle, and of each unit from recruitment on."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger import events as e
from ledger.state import Unit
from ledger.text import listing
from ledger.timeline import Timeline
from projections.export.tales import Tale, deed
from projections.results import BattleView, battles


@dataclass
class SideStory:
    id: str
    name: str
    result: str = ""
    own: Tale = field(default_factory=Tale)
    units: dict[str, Tale] = field(default_factory=dict)


@dataclass
class BattleStory:
    view: BattleView
    sides: dict[str, SideStory]
    turns: dict[str, list[str]] = field(default_factory=dict)  # a turn of fate, with those whom it befell

    @property
    def lede(self) -> str:
        return " ".join(f"{listing(dict.fromkeys(names))} {turn}." for turn, names in self.turns.items())


class Chapter(NamedTuple):
    battle: str  # none before the warband's first
    during: bool  # else after it


@dataclass
class Life:
    unit: Unit
    fought: int = 0
    chapters: dict[Chapter, Tale] = field(default_factory=dict)
    end: Chapter | None = None
    cause: str = ""
    last_roll: e.DiceRolled | None = None


class Chronicle:
    def __init__(self, timeline: Timeline) -> None:
        self.state = state = timeline.state
        self.battles = {
            view.id: BattleStory(view, {id: SideStory(id, state.name_of(id)) for id in state.battles[view.id].warbands})
            for view in battles(timeline)
        }
        self.lives = {id: Life(unit) for id, unit in state.units.items()}
        self._sides: dict[str, str] = {}  # each unit's warband at the time
        self._latest: dict[str, str] = {}  # each warband's battle
        self._duels: defaultdict[str, set[frozenset[str]]] = defaultdict(set)  # who brought down whom, by battle
        self._fallen: dict[str, Life] = {}
        for act in timeline.acts:
            story = self.battles.get(act.origin)
            dying = {event.subject for event in act.events if isinstance(event, e.UnitDied)}
            for event in act.events:
                if not (isinstance(event, e.ItemLost) and event.subject in dying):
                    self._take(event, story)

    @property
    def fallen(self) -> list[Life]:
        """In the order in which they died."""
        return [life for life in self._fallen.values() if life.unit.status == "dead"]

    def _take(self, event: e.Event, story: BattleStory | None) -> None:
        who = event.subject
        match event:
            case e.BattleFought():
                self._fought(event.report, self.battles[event.report.battle])
            case e.UnitRecruited():
                self._sides[who] = event.warband
                self._tale(who, None).add(f"joined {self.state.name_of(event.warband)} as {event.role}")
            case e.ValueChanged(delta=delta) if delta and event.why != "opening":
                self._tale(who, story).changes.append(event)
                if story and who in self.lives:
                    self._feat(event, story)
            case e.DiceRolled() if who:
                self._tale(who, story).rolls.append(event)
            case e.Noted() if who:
                self._tale(who, story).remarks.append(event.text)
            case e.ItemMoved() if event.to in self.lives:
                self._tale(event.to, story).add("took up", event.name)
            case _ if told := deed(self.state, event):
                self._tale(who, story).add(*told)
                self._follow(event, story, told)

    def _chapter(self, who: str, story: BattleStory | None) -> Chapter:
        return Chapter(story.view.id, True) if story else Chapter(self._latest.get(self._sides[who], ""), False)

    def _tale(self, who: str, story: BattleStory | None) -> Tale:
        """A unit's tale of a battle is one object, shared by the battle's story and the unit's life."""
        side = story.sides.get(self._sides.get(who, who)) if story else None
        if who not in self.lives:
            return side.own if side else Tale()
        chapters, chapter = self.lives[who].chapters, self._chapter(who, story)
        if chapter not in chapters:
            chapters[chapter] = Tale()
            if side:
                side.units[who] = chapters[chapter]
        return chapters[chapter]

    def _follow(self, event: e.Event, story: BattleStory | None, told: tuple[str, str]) -> None:
        who = event.subject
        if story and isinstance(event, e.UnitDied | e.UnitCaptured | e.UnitTransferred | e.WarbandStatusChanged):
            story.turns.setdefault(" ".join(told).strip(), []).append(self.state.name_of(who))
        if isinstance(event, e.UnitTransferred):
            self._sides[who] = event.to
        elif isinstance(event, e.UnitDied):
            life, rolls = self.lives[who], self._tale(who, story).rolls
            life.end, life.cause, life.last_roll = self._chapter(who, story), event.why, rolls[-1] if rolls else None
            self._fallen.pop(who, None)
            self._fallen[who] = life

    def _fought(self, report: e.Report, story: BattleStory) -> None:
        for side in report.sides:
            story.sides[side.warband].result = side.result
            self._latest[side.warband] = report.battle
            for id in side.fought:
                self.lives[id].fought += 1
        casualties = [pair for side in report.sides for pair in self._casualties(side)]
        for victim, victor in casualties:
            if victor:
                self._duels[report.battle].add(frozenset((victim, victor)))
                self._tale(victor, story).add("brought down", self.state.name_of(victim))
        for victim, victor in casualties:
            self._tale(victim, story).add("went down to" if victor else "went down", self.state.name_of(victor))

    def _casualties(self, side: e.Side) -> Iterator[tuple[str, str]]:
        """Whatever a game calls them, a report lists casualties as its own units, each with an enemy or nobody."""
        for fact in side.facts.values():
            for unit, by in fact.items() if isinstance(fact, dict) else ():
                if unit in self.lives and (by is None or (isinstance(by, str) and by in self.lives)):
                    yield unit, by or ""

    def _feat(self, change: e.ValueChanged, story: BattleStory) -> None:
        """A reason that names an enemy, as in “won a Duel with Ortrud”, is a story. Any other is bookkeeping."""
        who, told = change.subject, self._duels[story.view.id]
        sides = self.state.battles[story.view.id].sides
        enemies = (id for side in sides if side.warband != self._sides[who] for id in side.fought)
        named = [id for id in enemies if f" {self.state.name_of(id)} " in f"{change.why} "]
        if named and not any(frozenset((who, id)) in told for id in named):
            self._tale(who, story).add(change.why)
