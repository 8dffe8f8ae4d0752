"""The whole story of a roll, an act or a battle: every version, and all that was said about it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Entry, Ref, Timeline, disputes, resolve
from ledger.words import ids
from ledger.words.text import upper_first
from projections.authors import Authors, Signed, same_play, signature_of
from projections.events import fates
from projections.involved import ref_of
from projections.narrator import LAPSED, Narrator, Running, values_before
from projections.news import correction_text


class Moment(Signed):
    ref: str
    lines: list[str]
    status: str = ""  # why it no longer counts, if it does not

    @property
    def is_step(self) -> bool:
        return bool(ids.subject_of(self.ref))


class ActHistory(Struct):
    ref: str
    title: str
    moments: list[Moment]
    open: bool  # a question that awaits its answer
    disputed: bool


def belongs_to(ref: Ref, act: Act) -> bool:
    """Whether the act is, or is a step of, what the reference names."""
    if ref.kind == "question":  # another's answer may have settled it
        return act.ref == ref.id or e.TaskFinished(ref.id) in act.events
    return act.origin == ref.id or (ref.kind == "act" and ref.id in (act.id, str(act.first_entry)))


def act_history(narrator: Narrator, typed: str) -> ActHistory:
    timeline = narrator.timeline
    state, ref = timeline.state, resolve(timeline, typed)
    if ref.kind == "act":
        title = upper_first(narrator.origin(ref.id))
    else:
        title = narrator.heading(ref.id) if ref.kind == "battle" else narrator.about(ref.id)
    if (battle := state.battles.get(ref.origin)) and battle.report:
        title += f": {narrator.result(battle.report)}"
    unsettled = disputes.unsettled(timeline)
    lapsed = {dispute.act.id for dispute in unsettled if dispute.lapsed}
    disputed = any(dispute.about == ref.id and not dispute.lapsed for dispute in unsettled)
    moments = _Teller(narrator, list(_story(timeline, ref)), lapsed).moments()
    return ActHistory(narrator.ref(ref.id), title, moments, bool(state.open_task(ref.id)), disputed)


class _Part(NamedTuple):
    """What one entry adds to a story."""

    entry: Entry
    acts: list[Act]
    struck: list[str]


def _story(timeline: Timeline, ref: Ref) -> Iterator[_Part]:
    own: set[str] = set()
    operations: set[int] = set()

    def speaks_of(act: Act) -> bool:
        about = ref_of(act)
        return bool(about) and (about in own or ref.id in (about, ids.origin_of(about)))

    for entry in timeline.entries:
        acts = [act for act in entry.acts if belongs_to(ref, act) or speaks_of(act)]
        struck = [id for id in entry.struck if id in own]
        asked = ref.id in (entry.about, str(entry.number))
        if acts or struck or asked or (entry.undoes or entry.redoes) in operations:
            operations.add(entry.number)
            own.update(act.id for act in acts)
            yield _Part(entry, acts, struck)


def _values_before(timeline: Timeline, acts: list[Act]) -> dict[str, Running]:
    """For each act by its id, the values that it changes as they were before it, all in one pass."""
    found: dict[str, Running] = {act.id: {} for act in acts}
    holders = {event.subject for act in acts for event in act.events if isinstance(event, e.ValueChanged)}
    running = values_before(timeline, min(acts, key=lambda act: act.place), holders) if holders else {}
    first, last = (end((act.place for act in acts), default=()) for end in (min, max))
    for act in (act for act in takewhile(lambda act: act.place <= last, timeline.acts) if first <= act.place):
        for event in act.events:
            if isinstance(event, e.ValueChanged) and event.subject in holders:
                value = event.subject, event.value
                before = running[value]
                running[value] = before + event.delta
                if act.id in found:
                    found[act.id].setdefault(value, before)
    return found


class _Teller:
    def __init__(self, narrator: Narrator, story: list[_Part], lapsed: set[str]) -> None:
        self.narrator, self.story, self.lapsed = narrator, story, lapsed
        timeline, acts = narrator.timeline, [act for part in story for act in part.acts]
        self.authors, self.fate = Authors(timeline), fates(timeline, acts)
        self.before = _values_before(timeline, acts)
        self.told: list[Moment] = []
        self.latest: dict[str, tuple[Act, int]] = {}  # each act's version in force at the time, and its place in `told`

    def moments(self) -> list[Moment]:
        for part in self.story:
            self._tell(*part)
        return [moment for moment in self.told if moment.lines]

    def _tell(self, entry: Entry, acts: list[Act], struck: list[str]) -> None:
        in_force, called = self.narrator.timeline.in_force(entry), self.narrator.heading(str(entry.number)).lower()
        if text := correction_text(self.narrator, entry):
            status = "" if in_force or entry.undoes or entry.redoes else "undone"
            self.told.append(Moment(str(entry.number), [text], status, **signature_of(entry)))
        for id in struck if in_force else ():
            if id in self.latest:
                self.told[self.latest.pop(id)[1]].status = f"unused since {called}"
        for act in acts:
            earlier, place = self.latest.get(act.id, (None, 0))
            if earlier and same_play(earlier, act):  # it is told once, where it was played
                if in_force:
                    self.told[place], self.latest[act.id] = self._moment(act), (act, place)
                continue
            if in_force:
                if earlier:
                    self.told[place].status = f"replaced by {called}"
                self.latest[act.id] = act, len(self.told)
            self.told.append(self._moment(act))

    def _moment(self, act: Act) -> Moment:
        status = self.fate.get((act.id, act.entry), "")
        lines = list(self._lines(act, status))
        return Moment(self.narrator.ref(act.ref), lines, status, **self.authors.signature(act))

    def _lines(self, act: Act, status: str) -> Iterator[str]:
        narrator = self.narrator
        lines = list(narrator.tell(act.events, None if status else dict(self.before[act.id])))
        if isinstance(act.input, c.Fight):
            lines[1:1] = narrator.report(act.input.report)
        yield from lines
        follow_ups = [event.task.id for event in act.events if isinstance(event, e.TaskOpened)]
        if follow_ups and not isinstance(act.input, c.Fight):
            yield f"Leads to {', '.join(map(narrator.about, follow_ups))}"
        yield from (f"Waived: {narrator.waiver(waiver)} “{waiver.reason}”" for waiver in act.waivers)
        if act.kept:
            yield "Kept as played, although a correction would have changed it"
        yield from (f"No longer applies: {line}" for line in narrator.tell(act.dropped))
        if act.id in self.lapsed and not status:
            yield LAPSED


def roll_of(timeline: Timeline, ref: Ref) -> e.DiceRolled | None:
    """The dice in force for a question."""
    acts = (act for act in timeline.acts if ref.kind == "question" and belongs_to(ref, act))
    return next((event for act in acts for event in act.events if isinstance(event, e.DiceRolled)), None)
