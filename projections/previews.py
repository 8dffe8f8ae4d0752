"""A planned correction, in sentences that an organiser can read aloud."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.plan import Difference, Plan
from ledger.effects import within_range
from ledger.log.disputes import open_disputes
from ledger.log.entries import Act
from ledger.log.refs import call, parse, quoted
from ledger.log.timeline import Timeline
from ledger.state import Holder, Unit
from ledger.words.text import listing
from projections.contrasts import contrast, recounts
from projections.differences import WarbandChanges, differences
from projections.narrator import Narrator


class Preview(Struct):
    decision: list[str]  # what is corrected, and then from what to what
    changes: list[WarbandChanges]  # none while it is unknown what the correction comes to
    struck: list[str]
    reopened: list[str]
    dropped: list[str]  # from acts that otherwise stay as played
    kept: list[str]
    disputes: list[str]  # that end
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
    struck = (narrator.act(act) for act in plan.struck if next(narrator.tell(act.events), ""))
    return Preview(
        decision=list(_decision(narrator, plan)),
        changes=differences(plan.before, plan.after) if known else [],
        struck=list(dict.fromkeys(struck)) if known else [],
        reopened=[later.ref(task.id) for task in opened if known and not plan.before.open_task(task.id)],
        dropped=list(_dropped(narrator, plan)) if known else [],
        kept=list(dict.fromkeys(_kept(narrator, plan.differences))) if known else [],
        disputes=_disputes_ended(narrator, plan) if known else [],
        checks=[f"The check in entry {act.id} no longer holds: {listing(now)}." for act, now in plan.failed_checks],
        conflicts=[] if plan.broken else list(dict.fromkeys(_conflicts(narrator, plan))),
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
            yield f"At {narrator.act(act)}: {breach.text.splitlines()[0]}"
    for (_, text), battles in fielded.items():
        who, _, state = text.removesuffix(", and cannot fight.").rpartition(" is ")
        yield f"{who} would be {state}, but fought in {listing(battles)}."


def _decision(narrator: Narrator, plan: Plan) -> Iterator[str]:
    entry = plan.entry
    was = [act for act in narrator.timeline.acts if entry.about in (act.id, act.ref)][-1:]
    now = [act for act in entry.acts if entry.about in (act.id, act.ref)][-1:]
    verbs = {"undo battle": f"Undo the {narrator.words.postgame} of", "battle": "Enter late, as"}
    what = f"entry {entry.about}" if parse(entry.about).kind == "act" else narrator.ref(entry.about)
    yield f"{verbs.get(entry.command, entry.command.capitalize())} {what}"
    if entry.command == "amend" and was and now:
        before, after = _given(narrator, was[0]), _given(narrator, now[0])
        yield from (f"Was: {line}" for line in before if line not in after)
        yield from (f"Now: {line}" for line in after if line not in before)
    elif entry.command != "amend":
        yield from (line for act in was or now for line in _given(narrator, act)[:1])


def _given(narrator: Narrator, act: Act) -> list[str]:
    """What was entered, without all that followed from it."""
    if isinstance(act.input, c.Fight):
        return [narrator.result(act.input.report), *narrator.report(act.input.report)]
    return list(narrator.tell(act.events[:1] if isinstance(act.input, c.Answer) else act.events))


def _kept(narrator: Narrator, kept: list[Difference]) -> Iterator[str]:
    """A figure that differs in one battle tends to in all that follow, so it has one line, at the end."""
    recounted: dict[str, dict[str, str]] = {}
    for act, stands, would, rules_changed in kept:
        if rules_changed:
            yield f"{narrator.act(act)}: today's rules differ from its record, so it is left alone"
        elif would is None:
            yield f"{narrator.act(act)}: it could not be played that way now"
        else:
            yield from (f"{narrator.act(act)}: {line}" for line in contrast(narrator, stands, would))
            for figure, how in recounts(narrator, stands, would):
                recounted.setdefault(figure, {}).setdefault(act.origin, how)
    for figure, battles in recounted.items():
        (first, how), *later = battles.items()
        yield f"{first}: {figure} {how}" + (f" (and {len(later)} more after it)" if later else "")


def _dropped(narrator: Narrator, plan: Plan) -> Iterator[str]:
    stood = {act.id: act.events for act in narrator.timeline.acts}
    for act in plan.entry.acts:
        events = [event for event in act.dropped if event in stood.get(act.id, ())]
        stashed = {type(event) for event in act.events if event not in (act.played or act.events)}
        for event in events:
            instead = "; the stash stands in for the dead" if type(event) in stashed else ""
            yield from (f"{narrator.ref(act.ref)}: {line}{instead}" for line in narrator.tell([event]))


def _disputes_ended(narrator: Narrator, plan: Plan) -> list[str]:
    if not (disputed := open_disputes(narrator.timeline)):
        return []
    still = open_disputes(Timeline([*narrator.timeline.entries, plan.entry]))
    return [narrator.ref(ref) for ref in disputed if ref not in still]


def _rulings(narrator: Narrator, plan: Plan) -> Iterator[str]:
    about = plan.entry.about
    target = next((act for act in (*plan.entry.acts, *plan.struck) if act.ref == about), None)
    # A late battle shifts every later one, so no difference is its own.
    if not target or plan.entry.command == "battle":
        return
    subjects = [event.subject for event in target.events]
    if isinstance(target.input, c.Fight):
        subjects += [side.warband for side in target.input.report.sides]
    for id in dict.fromkeys(subjects):
        old, new = plan.before.holders.get(id), plan.after.holders.get(id)
        if old and new and (options := " ".join(_ruling_options(plan, old, new))):
            why = f"--about {quoted(narrator.ref(about))} --reason {quoted(plan.entry.reason)}"
            yield f"warledger ruling {quoted(call(plan.before, old))} {options} {why}"


def _ruling_options(plan: Plan, old: Holder, new: Holder) -> Iterator[str]:
    if old.status != new.status:
        yield f"--status {new.status}"
        if isinstance(new, Unit) and new.held_by:
            yield f"--captor {quoted(plan.before.name_of(new.held_by))}"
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
    within = {name: within_range(old, replace(plan.values[name], surplus=False), add[name]) for name in add}
    if changes := ",".join(f"{name}={delta}" for name, delta in within.items() if delta):
        yield f"--add {changes}"
