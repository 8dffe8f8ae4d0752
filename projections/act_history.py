"""The whole story of a roll, an act or a battle: every version, and all that was said about it."""

from collections.abc import Iterator

from msgspec import Struct

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Entry, Ref, Timeline, disputes, resolve
from ledger.words import ids
from projections.authors import Authors, Signed, same_play, signature_of
from projections.events import correction_text, fates
from projections.involved import ref_of
from projections.narrator import LAPSED, Narrator, values_before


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
    if ref.kind == "question" and e.TaskFinished(ref.id) in act.events:  # another's answer may have settled it
        return True
    return ref.id in (act.id, act.origin, act.ref) or (ref.kind == "act" and str(act.first_entry) == ref.id)


def act_history(timeline: Timeline, typed: str) -> ActHistory:
    state, ref = timeline.state, resolve(timeline, typed)
    narrator = Narrator(timeline)
    title = f"Entry {ref.id}" if ref.kind == "act" else narrator.about(ref.id)
    if (battle := state.battles.get(ref.origin)) and battle.report:
        title += f": {narrator.result(battle.report)}"
    moments = [moment for moment in _Teller(narrator, ref).moments() if moment.lines]
    disputed = ref.id in disputes.open_disputes(timeline)
    return ActHistory(narrator.ref(ref.id), title, moments, bool(state.open_task(ref.id)), disputed)


class _Teller:
    def __init__(self, narrator: Narrator, ref: Ref) -> None:
        self.narrator, self.timeline, self.ref = narrator, narrator.timeline, ref
        self.authors, self.fate = Authors(self.timeline), fates(self.timeline)
        self.done = {entry.number for entry in self.timeline.done}
        self.lapsed = {dispute.act.id for dispute in disputes.unsettled(self.timeline) if dispute.lapsed}
        self.told: list[Moment] = []
        self.acts: set[str] = set()
        self.latest: dict[str, tuple[Act, int]] = {}  # each act's version in force at the time, and its place in `told`

    def moments(self) -> list[Moment]:
        operations: set[int] = set()
        for entry in self.timeline.entries:
            acts = [act for act in entry.acts if belongs_to(self.ref, act) or self._speaks_of(act)]
            struck = [id for id in entry.struck if id in self.acts]
            asked = self.ref.id in (entry.about, str(entry.number))
            if acts or struck or asked or (entry.undoes or entry.redoes) in operations:
                operations.add(entry.number)
                self._tell(entry, acts, struck)
        return self.told

    def _speaks_of(self, act: Act) -> bool:
        about = ref_of(act)
        return bool(about) and (about in self.acts or self.ref.id in (about, ids.origin_of(about)))

    def _tell(self, entry: Entry, acts: list[Act], struck: list[str]) -> None:
        in_force = entry.number in self.done
        if text := correction_text(self.narrator, entry):
            status = "" if in_force or entry.undoes or entry.redoes else "undone"
            self.told.append(Moment(str(entry.number), [text], status, **signature_of(entry)))
        for id in struck if in_force else ():
            if id in self.latest:
                self.told[self.latest.pop(id)[1]].status = f"unused since {entry.number}"
        for act in acts:
            self.acts.add(act.id)
            earlier, place = self.latest.get(act.id, (None, 0))
            if earlier and same_play(earlier, act):  # it is told once, where it was played
                if in_force:
                    self.told[place], self.latest[act.id] = self._moment(act), (act, place)
                continue
            if in_force:
                if earlier:
                    self.told[place].status = f"replaced by {entry.number}"
                self.latest[act.id] = act, len(self.told)
            self.told.append(self._moment(act))

    def _moment(self, act: Act) -> Moment:
        status = self.fate.get((act.id, act.entry), "")
        lines = list(self._lines(act, status))
        return Moment(self.narrator.ref(act.ref), lines, status, **self.authors.signature(act))

    def _lines(self, act: Act, status: str) -> Iterator[str]:
        narrator = self.narrator
        lines = list(narrator.tell(act.events, None if status else values_before(self.timeline, act)))
        if isinstance(act.input, c.Fight):
            lines[1:1] = narrator.report(act.input.report)
        yield from lines
        follow_ups = [event.task.id for event in act.events if isinstance(event, e.TaskOpened)]
        if follow_ups and not isinstance(act.input, c.Fight):
            yield f"Leads to {', '.join(map(narrator.about, follow_ups))}"
        yield from (f"Waived: {waiver.text} “{waiver.reason}”" for waiver in act.waivers)
        if act.kept:
            yield "Kept as played, although a correction would have changed it"
        yield from (f"No longer applies: {line}" for line in narrator.tell(act.dropped))
        if act.id in self.lapsed and not status:
            yield LAPSED


def roll_of(timeline: Timeline, ref: Ref) -> e.DiceRolled | None:
    """The dice in force for a question."""
    acts = (act for act in timeline.acts if ref.kind == "question" and belongs_to(ref, act))
    return next((event for act in acts for event in act.events if isinstance(event, e.DiceRolled)), None)
