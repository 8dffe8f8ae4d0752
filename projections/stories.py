"""The whole story of a roll, an act or a battle: every version, and all that was said about it."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from ledger import commands as c
from ledger import events as e
from ledger.entries import Act, Entry
from ledger.refs import Ref, resolve
from ledger.timeline import Timeline
from projections.events import correction_text, fates
from projections.narrator import Narrator, values_before


class Moment(Struct):
    entry: int
    actor: str
    at: datetime
    ref: str
    lines: list[str]
    status: str = ""  # why it no longer counts, if it does not


class Story(Struct):
    ref: str
    title: str
    moments: list[Moment]
    open: bool  # a question that awaits its answer
    disputed: bool


def concerns(ref: Ref, act: Act) -> bool:
    """Whether the act is, or is a step of, what the reference names."""
    if ref.kind == "question" and e.TaskFinished(ref.id) in act.events:  # another's answer may have settled it
        return True
    return ref.id in (act.id, act.origin, act.ref) or (ref.kind == "act" and act.id.startswith(f"{ref.id}."))


def story(timeline: Timeline, typed: str) -> Story:
    state, ref = timeline.state, resolve(timeline, typed)
    narrator = Narrator(timeline)
    origin = ref.id.partition("/")[0]
    title = narrator.ref(ref.id) if ref.kind != "act" else f"Entry {ref.id}"
    if (battle := state.battles.get(origin)) and battle.report:
        title += f": {narrator.result(battle.report)}"
    moments = list(_moments(narrator, ref))
    return Story(narrator.ref(ref.id), title, moments, bool(state.open_task(ref.id)), ref.id in state.disputes)


def _moments(narrator: Narrator, ref: Ref) -> Iterator[Moment]:
    timeline = narrator.timeline
    fate = fates(timeline)
    told: set[str] = set()
    operations: set[int] = set()
    moments: dict[str, Moment] = {}  # each act's latest version in force at the time
    done = {entry.number for entry in timeline.done}
    for entry in timeline.entries:
        acts = [act for act in entry.acts if concerns(ref, act) or _speaks_of(act, ref, told)]
        struck = [id for id in entry.struck if id in told]
        asked = ref.id in (entry.about, str(entry.number))
        if not (acts or struck or asked or (entry.undoes or entry.redoes) in operations):
            continue
        operations.add(entry.number)
        if text := correction_text(narrator, entry):
            undone = entry.number not in done and not (entry.undoes or entry.redoes)
            yield Moment(entry.number, entry.actor, entry.at, str(entry.number), [text], "undone" * undone)
        for id in (*struck, *(act.id for act in acts)) if entry.number in done else ():
            if id in moments and moments[id].status:
                moments[id].status = f"{'unused since' if id in struck else 'replaced by'} {entry.number}"
                del moments[id]
        for act in acts:
            told.add(act.id)
            moment = _moment(narrator, entry, act, fate.get((act.id, act.entry), ""))
            if entry.number in done:
                moments[act.id] = moment
            if moment.lines:
                yield moment


def _speaks_of(act: Act, ref: Ref, told: set[str]) -> bool:
    order = act.input
    about = order.ref if isinstance(order, c.Dispute | c.Uphold) else order.about if isinstance(order, c.Ruling) else ""
    return bool(about) and (about in told or ref.id in (about, about.partition("/")[0]))


def _moment(narrator: Narrator, entry: Entry, act: Act, status: str) -> Moment:
    lines = list(narrator.tell(act.events, None if status else values_before(narrator.timeline, act)))
    if isinstance(act.input, c.Fight):
        lines[1:1] = narrator.report(act.input.report)
    follow_ups = [event.task.id for event in act.events if isinstance(event, e.TaskOpened)]
    if follow_ups and not isinstance(act.input, c.Fight):
        lines.append(f"Leads to {', '.join(map(narrator.ref, follow_ups))}")
    lines += [f"Waived: {waiver.text} “{waiver.reason}”" for waiver in act.waivers]
    if act.kept:
        lines.append("Kept as played, although a correction would have changed it")
    return Moment(entry.number, entry.actor, entry.at, narrator.ref(act.ref), lines, status)
