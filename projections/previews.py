"""A planned correction, in sentences that an organiser can read aloud."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.plan import Difference, Plan
from ledger.effects import within_range
from ledger.entries import Act
from ledger.events import Event, FiguresTaken, TaskOpened
from ledger.refs import call, quoted
from ledger.state import Holder, State, Unit
from ledger.text import listing
from ledger.timeline import Timeline
from projections.differences import WarbandChanges, differences
from projections.narrator import Narrator


class Preview(Struct):
    changes: list[WarbandChanges]  # none while it is unknown what the correction comes to
    struck: list[str]
    reopened: list[str]
    kept: list[str]
    checks: list[str]
    conflicts: list[str]
    impossible: list[str]
    questions: list[str]
    rulings: list[str]  # commands that would make the same change as of today instead
    writable: bool


def preview(timeline: Timeline, plan: Plan) -> Preview:
    narrator, later = Narrator(timeline), Narrator(timeline, plan.after)
    known = not (plan.needed or plan.broken)
    opened = (task for warband in plan.after.warbands.values() for task in warband.ready_tasks())
    return Preview(
        changes=differences(plan.before, plan.after) if known else [],
        struck=[narrator.act(act) for act in plan.struck if known and next(narrator.tell(act.events), "")],
        reopened=[later.ref(task.id) for task in opened if known and not plan.before.open_task(task.id)],
        kept=[_kept(narrator, difference) for difference in plan.differences if known],
        checks=[f"The check in entry {act.id} no longer holds: {listing(now)}." for act, now in plan.failed_checks],
        conflicts=[] if plan.broken else list(_conflicts(narrator, plan)),
        impossible=[
            f"{narrator.act(act)} would be impossible: {_with_names(narrator, cause)}. Retract or amend it first."
            for act, cause in plan.broken
        ],
        questions=[f"{later.ref(question.task.id)}: {question.prompt} {question.hint()}" for question in plan.needed],
        rulings=list(_rulings(narrator, plan)) if known and later_conflicts(plan) else [],
        writable=plan.writable,
    )


def later_conflicts(plan: Plan) -> list[Act]:
    """The acts in conflict, other than the corrected one itself."""
    return list({act.id: act for act, _ in plan.conflicts if act.ref != plan.entry.about}.values())


def _with_names(narrator: Narrator, cause: str) -> str:
    id, space, rest = cause.partition(" ")
    return narrator.name(id) + space + rest


def _conflicts(narrator: Narrator, plan: Plan) -> Iterator[str]:
    fielded: dict[tuple[str, str], list[str]] = {}
    for act, breach in plan.conflicts:
        if breach.rule == "fielding":
            fielded.setdefault((breach.subject, breach.text), []).append(act.origin)
        else:
            yield f"At {narrator.act(act)}: {breach.text}"
    for (_, text), battles in fielded.items():
        who, _, state = text.removesuffix(", and cannot fight.").rpartition(" is ")
        yield f"{who} would be {state}, but fought in {listing(battles)}."


def _kept(narrator: Narrator, difference: Difference) -> str:
    act, would = difference.act, difference.would
    if difference.rules_changed:
        return f"{narrator.act(act)}: today's rules differ from its record, so it is left alone."
    if would is None:
        return f"{narrator.act(act)}: it could not be played that way now."
    return f"{narrator.act(act)}: {contrast(narrator, act, would)}."


def contrast(narrator: Narrator, act: Act, would: tuple[Event, ...]) -> str:
    played, fresh = Counter(narrator.tell(act.played or act.events)), Counter(narrator.tell(would))
    figures = {event.subject: event.figures for event in would if isinstance(event, FiguresTaken)}
    for event in act.events:
        for name, figure in event.figures.items() if isinstance(event, FiguresTaken) else ():
            if name in narrator.labels and (now := figures.get(event.subject, {}).get(name, figure)) != figure:
                played[f"{narrator.name(event.subject)} at {narrator.labels[name]} {figure}"] += 1
                fresh[f"{narrator.name(event.subject)} at {narrator.labels[name]} {now}"] += 1
    for counter, events in ((played, act.played or act.events), (fresh, would)):
        counter.update(f"the step {narrator.ref(event.task.id)}" for event in events if isinstance(event, TaskOpened))
    had, lacks = "; ".join(played - fresh), "; ".join(fresh - played)
    if had and lacks:
        return f"it has {had}, where it would now have {lacks}"
    if had or lacks:
        return f"it has {had}, which would not happen now" if had else f"it lacks {lacks}, which would happen now"
    return "no roster is any different for it"


def _rulings(narrator: Narrator, plan: Plan) -> Iterator[str]:
    about = plan.entry.about
    target = next((act for act in (*plan.entry.acts, *plan.struck) if act.ref == about), None)
    if (
        not target or plan.entry.command == "battle"
    ):  # a late battle shifts every later one, so no difference is its own
        return
    subjects = [event.subject for event in target.events]
    if isinstance(target.input, c.Fight):
        subjects += [side.warband for side in target.input.report.sides]
    for id in dict.fromkeys(subjects):
        old, new = plan.before.holders.get(id), plan.after.holders.get(id)
        if old and new and (options := " ".join(_ruling_options(plan.before, old, new))):
            why = f"--about {quoted(narrator.ref(about))} --reason {quoted(plan.entry.reason)}"
            yield f"warledger ruling {quoted(call(plan.before, old))} {options} {why}"


def _ruling_options(state: State, old: Holder, new: Holder) -> Iterator[str]:
    if old.status != new.status:
        yield f"--status {new.status}"
        if isinstance(new, Unit) and new.held_by:
            yield f"--captor {quoted(state.name_of(new.held_by))}"
        if new.status == "dead":
            return
    add = Counter({name: amount - old.values.get(name, 0) for name, amount in new.values.items()})
    for option, sign, these, those in (("--condition", -1, new, old), ("--remove-condition", 1, old, new)):
        for held in these.conditions:
            if not those.has(held.name):
                yield f"{option} {quoted(held.name)}"
                add.update({name: sign * delta for name, delta in held.change.items() if name in old.values})
    for option, these, those in (("--item", new, old), ("--remove-item", old, new)):
        extra = Counter(item.name for item in these.items) - Counter(item.name for item in those.items)
        yield from (f"{option} {quoted(name)}" for name in extra.elements())
    # A ruling keeps values in range, so it can take no more than there is.
    within = {name: within_range(old, replace(state.declared[name], surplus=False), add[name]) for name in add}
    if changes := ",".join(f"{name}={delta}" for name, delta in within.items() if delta):
        yield f"--add {changes}"
