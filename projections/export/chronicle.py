"""The season as stories, gathered in one pass: of each battle, and of each unit from recruitment on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from ledger import events as e
from ledger.log import Timeline
from ledger.rulebook import DIED, MODELS
from ledger.state import Unit
from ledger.words.text import listing
from projections.export.biographies import Episode, deed
from projections.leaders import casualties
from projections.results import BattleView, battles


@dataclass
class SideStory:
    id: str
    name: str
    result: str = ""
    own: Episode = field(default_factory=Episode)
    units: dict[str, Episode] = field(default_factory=dict)

    @property
    def beats(self) -> list[tuple[list[str], Episode]]:
        """The episodes worth telling, each with its units. Those with the same episode and no dice share a line."""
        shared: dict[str, tuple[list[str], Episode]] = {}
        for id, episode in self.units.items():
            if episode.deeds:
                shared.setdefault(id if episode.decisive else episode.sentence, ([], episode))[0].append(id)
        return list(shared.values())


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
    chapters: dict[Chapter, Episode] = field(default_factory=dict)
    end: Chapter | None = None
    cause: str = ""
    victor: str = ""  # who brought it down in the battle that it died of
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
        self._victors: dict[tuple[str, str], str] = {}  # by battle and victim
        self._fallen: dict[str, Life] = {}
        for act in timeline.acts:
            story = self.battles.get(act.origin)
            for event in self._worth_telling(act.events):
                self._take(event, story)
        places = {id: place for place, id in enumerate(("", *self.battles))}
        for life in self.lives.values():  # trading comes before a post-game's last steps, but is told after them
            joined, *later = life.chapters.items()
            later.sort(key=lambda item: (places[item[0].battle], not item[0].during))
            life.chapters = dict([joined, *later])

    @property
    def fallen(self) -> list[Life]:
        """In the order in which they died."""
        return [life for life in self._fallen.values() if life.unit.status == "dead"]

    def _worth_telling(self, events: tuple[e.Event, ...]) -> Iterator[e.Event]:
        """A death says enough about the gear that is lost with it, and a recruit who leads joins as the leader."""
        dying, recruits, leaders = (
            {event.subject for event in events if isinstance(event, kind)}
            for kind in (e.UnitDied, e.UnitRecruited, e.LeaderChosen)
        )
        implied: dict[type, set[str]] = {e.ItemLost: dying, e.LeaderChosen: recruits}
        for event in events:
            if isinstance(event, e.UnitRecruited) and event.subject in leaders:
                yield replace(event, role=self.state.rulebook.words.leader)
            elif event.subject not in implied.get(type(event), ()):
                yield event

    def _take(self, event: e.Event, story: BattleStory | None) -> None:
        who = event.subject
        match event:
            case e.BattleFought():
                self._fought(event.report, self.battles[event.report.battle])
            case e.UnitRecruited():
                self._sides[who] = event.warband
                self._episode(who, None).add(
                    f"joined {self.state.name_of(event.warband)} as {event.role.replace('-', ' ')}"
                )
            case e.ValueChanged(delta=delta) if delta and event.why != "opening":
                self._episode(who, story).changes.append(event)
                if (event.value, event.why) == (MODELS.name, DIED):
                    self._episode(who, story).add("buried their dead")
                elif story and who in self.lives:
                    self._feat(event, story)
            case e.DiceRolled() if who:
                self._episode(who, story).rolls.append(event)
            case e.Noted() if who:
                self._episode(who, story).remarks.append(event.text)
            case e.ItemMoved() if event.to in self.lives:
                self._episode(event.to, story).add("took up", event.name)
            case _ if told := deed(self.state, event):
                self._episode(who, story).add(*told)
                self._follow(event, story, told)

    def _chapter(self, who: str, story: BattleStory | None) -> Chapter:
        return Chapter(story.view.id, True) if story else Chapter(self._latest.get(self._sides[who], ""), False)

    def _episode(self, who: str, story: BattleStory | None) -> Episode:
        """A unit's episode of a battle is one object, shared by the battle's story and the unit's life."""
        side = story.sides.get(self._sides.get(who, who)) if story else None
        if who not in self.lives:
            return side.own if side else Episode()
        chapters, chapter = self.lives[who].chapters, self._chapter(who, story)
        if chapter not in chapters:
            chapters[chapter] = Episode()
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
            life, rolls = self.lives[who], self._episode(who, story).rolls
            life.end, life.cause, life.last_roll = self._chapter(who, story), event.why, rolls[-1] if rolls else None
            life.victor = self._victors.get((life.end.battle, who), "") if story else ""
            self._fallen.pop(who, None)
            self._fallen[who] = life

    def _fought(self, report: e.Report, story: BattleStory) -> None:
        for side in report.sides:
            story.sides[side.warband].result = side.result
            self._latest[side.warband] = report.battle
            for id in side.fought:
                self.lives[id].fought += 1
        # Somebody who was only hired has no story.
        fallen = [(id, by if by in self.lives else "") for side in report.sides for id, by in casualties(side)]
        for victim, victor in fallen:
            if victor:
                self._victors[report.battle, victim] = victor
                self._episode(victor, story).add("brought down", self.state.name_of(victim))
        for victim, victor in fallen:
            episode, by = self._episode(victim, story), self.state.name_of(victor)
            if not self.state.rulebook.is_group(self.state.units[victim].role):
                episode.add("went down to" if victor else "went down", by)
            elif victor or (report.battle, victim) not in self._victors:
                episode.add("took casualties from" if victor else "took casualties", by)

    def _feat(self, change: e.ValueChanged, story: BattleStory) -> None:
        """A reason that names an enemy, as in “won a Duel with Ortrud”, is a story. Any other is bookkeeping."""
        who, battle, victor = change.subject, story.view.id, self._victors.get
        enemies = (id for side in self.state.battles[battle].enemies(self._sides[who]) for id in side.fought)
        named = [id for id in enemies if f" {self.state.name_of(id)} " in f" {change.why} "]
        if change.why.startswith(tuple(map(self.state.name_of, named))):  # it speaks of the enemy, not of a deed
            return
        if named and not any(victor((battle, id)) == who or victor((battle, who)) == id for id in named):
            passive = change.why.split()[1:2] == ["by"]
            self._episode(who, story).add(f"got {change.why}" if passive else change.why)
