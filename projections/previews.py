"""A planned correction, in sentences that an organiser can read aloud."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.plan import Difference, Plan
from ledger.effects import within_range
from ledger.events import Condition, Task
from ledger.log import Act, Timeline, open_disputes
from ledger.rules.tables import condition_rules
from ledger.rules.wording import call
from ledger.state import Holder, State
from ledger.words.text import listing
from projections.contrasts import contrast, recounts
from projections.differences import WarbandChanges, differences
from projections.narrator import Narrator

_TYPED = partial(Narrator, typed=True)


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
    rulings: list[c.Ruling]  # that would make the same change as of today instead
    writable: bool


def preview(timeline: Timeline, plan: Plan, voice: Callable[..., Narrator] = _TYPED) -> Preview:
    """`voice` makes a narrator of a timeline and a state."""
    narrator, later = voice(timeline, timeline.state), voice(timeline, plan.after)
    known = not (plan.needed or plan.broken)
    struck = (narrator.act(act) for act in plan.struck if next(narrator.tell(act.events), ""))
    return Preview(
        decision=list(_decision(narrator, plan)),
        changes=differences(plan.before, plan.after) if known else [],
        struck=list(dict.fromkeys(struck)) if known else [],
        reopened=[later.about(task.id) for task in opened(plan)] if known else [],
        dropped=list(_dropped(narrator, plan)) if known else [],
        kept=list(dict.fromkeys(_kept(narrator, plan.differences))) if known else [],
        disputes=_disputes_ended(narrator, plan) if known else [],
        checks=[
            f"The check in {narrator.origin(act.id)} no longer holds: {listing(now)}."
            for act, now in plan.failed_checks
        ],
        conflicts=[] if plan.broken else list(dict.fromkeys(_conflicts(narrator, plan))),
        impossible=[
            f"{narrator.act(act)} would be impossible: {narrator.naming(cause)}. Retract or amend it first."
            for act, cause in plan.broken
        ],
        questions=[f"{later.about(question.task.id)}: {question.prompt} {question.hint()}" for question in plan.needed],
        rulings=list(_rulings(narrator, plan)) if known and later_conflicts(plan) else [],
        writable=plan.writable,
    )


def opened(plan: Plan) -> list[Task]:
    """What the correction leaves for the players to answer next."""
    ready = (task for warband in plan.after.warbands.values() for task in warband.ready_tasks())
    return [task for task in ready if not plan.before.open_task(task.id)]


def later_conflicts(plan: Plan) -> list[Act]:
    """The acts in conflict, other than the corrected one itself."""
    return list({act.id: act for act, *_ in plan.conflicts if act.ref != plan.entry.about}.values())


def _conflicts(narrator: Narrator, plan: Plan) -> Iterator[str]:
    fielded: dict[tuple[str, str], list[str]] = {}
    for act, breach, status in plan.conflicts:
        if breach.rule == "fielding" and status != "ready":
            fielded.setdefault((breach.subject, status), []).append(narrator.origin(act.origin))
        else:
            yield f"At {narrator.act(act)}: {narrator.naming(breach.text.splitlines()[0])}"
    for (unit, status), battles in fielded.items():
        yield f"{narrator.name(unit)} would be {status}, but fought in {listing(battles)}."


def _decision(narrator: Narrator, plan: Plan) -> Iterator[str]:
    entry = plan.entry
    was = [act for act in narrator.timeline.acts if entry.about in (act.id, act.ref)][-1:]
    now = [act for act in entry.acts if entry.about in (act.id, act.ref)][-1:]
    verbs = {"undo battle": f"Undo the {narrator.words.postgame} of", "battle": "Enter late, as"}
    yield f"{verbs.get(entry.command, entry.command.capitalize())} {narrator.about(entry.about)}"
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
        yield f"{narrator.heading(first)}: {figure} {how}" + (f" (and {len(later)} more after it)" if later else "")


def _dropped(narrator: Narrator, plan: Plan) -> Iterator[str]:
    stood = {act.id: act.events for act in narrator.timeline.acts}
    for act in plan.entry.acts:
        events = [event for event in act.dropped if event in stood.get(act.id, ())]
        stashed = {type(event) for event in act.events if event not in (act.played or act.events)}
        for event in events:
            instead = "; the stash stands in for the dead" if type(event) in stashed else ""
            yield from (f"{narrator.about(act.ref)}: {line}{instead}" for line in narrator.tell([event]))


def _disputes_ended(narrator: Narrator, plan: Plan) -> list[str]:
    if not (disputed := open_disputes(narrator.timeline)):
        return []
    still = open_disputes(Timeline([*narrator.timeline.entries, plan.entry]))
    return [narrator.about(ref) for ref in disputed if ref not in still]


def _rulings(narrator: Narrator, plan: Plan) -> Iterator[c.Ruling]:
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
        if old and new:
            blank = c.Ruling(call(plan.before, old), plan.entry.reason, narrator.ref(about))
            if (ruling := _filled_in(blank, plan, old, new)) != blank:
                yield ruling


def _as_given(state: State, held: Condition) -> str:
    """One that its player named is known by its kind."""
    listed = any(rule.name == held.name for rule in condition_rules(state).values())
    return f"{held.kind}:{held.name}" if held.kind in state.rulebook.free_conditions and not listed else held.name


def _filled_in(ruling: c.Ruling, plan: Plan, old: Holder, new: Holder) -> c.Ruling:
    if old.status != new.status:
        ruling = replace(ruling, status=new.status, captor=plan.before.name_of(getattr(new, "held_by", "")))
        if new.status == "dead":
            return ruling
    gained = [held for held in new.conditions if not old.has(held.name)]
    lost = [held for held in old.conditions if not new.has(held.name)]
    add = Counter(
        {name: amount - old.values.get(name, 0) for name, amount in new.values.items() if name in plan.values}
    )
    for sign, conditions in ((-1, gained), (1, lost)):  # a ruling's conditions bring their own changes
        for held in conditions:
            add.update({name: sign * delta for name, delta in held.change.items() if name in old.values})
    # A ruling keeps values in range, so it can take no more than there is.
    within = {name: within_range(old, replace(plan.values[name], surplus=False), add[name]) for name in add}
    had, has = (Counter(item.name for item in holder.items) for holder in (old, new))
    owned, owns = ({name for name, id in state.assets.items() if id == old.id} for state in (plan.before, plan.after))
    return replace(
        ruling,
        asset=tuple(sorted(owns - owned)),
        remove_asset=tuple(sorted(owned - owns)),
        add={name: delta for name, delta in within.items() if delta},
        condition=tuple(_as_given(plan.before, held) for held in gained),
        remove_condition=tuple(held.name for held in lost),
        item=tuple((has - had).elements()),
        remove_item=tuple((had - has).elements()),
    )
