"""The planner: a pure function from a timeline and an edit to the entry that would make it so.

It walks the acts from the first one edited, holding two states. Each act is tried on the corrected state and,
unless that simply repeats the record, on the old state too as a control. Only a difference between those two runs
is the correction's doing; any other comes from rules that have changed since, and must not leak into the past.
"""

from collections.abc import Iterable, Mapping
from operator import attrgetter

from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.answers import GivenAnswers
from ledger.corrections.plan import Broken, Conflict, Difference, Edit, Plan
from ledger.corrections.salvage import salvage
from ledger.decide import Attempt, attempt, distinct, question_of, ready_tasks
from ledger.dice import Misfit
from ledger.entries import Act, Entry, Waiver
from ledger.errors import Refusal
from ledger.events import DisputeSettled, Event, Task
from ledger.fold import fold
from ledger.game import Game
from ledger.operations import Overrulable
from ledger.prepare import Preparer
from ledger.questions import Unanswered
from ledger.replay import alike
from ledger.timeline import Timeline, act_id
from ledger.values import mismatches


def plan(
    timeline: Timeline,
    game: Game,
    edit: Edit,
    entry: Entry,
    answers: Mapping[str, str],
    *,
    keep: bool = False,
    cascade: bool = False,
    force: bool = False,
) -> Plan:
    """`entry` says who, when and why. The plan's entry is a copy of it that holds the changed revisions."""
    return _Planner(timeline, game, edit, entry, answers, keep, cascade, force).walk()


def _rules(waivers: Iterable[Waiver]) -> set[tuple[str, str]]:
    return {(waiver.rule, waiver.subject) for waiver in waivers}


def _agree(trial: Attempt, control: Attempt) -> bool:
    if trial.stopped or control.stopped:
        return type(trial.stopped) is type(control.stopped)
    return alike(trial.events, control.events)


class _Planner:
    def __init__(
        self,
        timeline: Timeline,
        game: Game,
        edit: Edit,
        entry: Entry,
        answers: Mapping[str, str],
        keep: bool,
        cascade: bool,
        force: bool,
    ) -> None:
        self.game, self.edit, self.entry, self.force = game, edit, entry, force
        self.restored = {act.id for act in edit.restored}
        acts = sorted([*timeline.acts, *edit.restored], key=attrgetter("place"))
        edited = {*edit.revised, *edit.struck, *edit.inserted, *self.restored}
        first = next(i for i, act in enumerate(acts) if act.id in edited)
        self.old, self.new = fold(acts[:first]), fold(acts[:first])
        self.later, self.anchor = acts[first:], acts[first - 1].place
        self.dropped = set(edit.struck)
        self.upcoming = {
            act.input.question: act
            for act in reversed(self.later)
            if isinstance(act.input, c.Answer) and act.id not in edit.struck
        }
        self.answers = GivenAnswers(answers, Preparer(timeline, game, self.new, None))
        self.revisions: list[Act] = []
        self.minted = 0
        self.plan = Plan(entry, timeline.state, self.new, keep, cascade)

    def walk(self) -> Plan:
        for act in self.later:
            if act.id in self.edit.inserted:
                self.add(self.edit.inserted[act.id])
                self.run_new_steps()
            self.visit(act)
            if self.plan.needed:
                break
            if act.id not in self.restored:
                fold([act], self.old)
            self.anchor = act.place
            self.run_new_steps()
        else:
            self.end_disputes()
            self.plan.warnings += [f"Nothing asked for --with {ref}." for ref in self.answers.unused]
        struck = tuple(act.id for act in self.plan.struck)
        self.plan.entry = replace(self.entry, acts=tuple(self.revisions), struck=struck)
        return self.plan

    def visit(self, act: Act) -> None:
        order = act.input
        if isinstance(order, c.Answer) and self.upcoming.get(order.question) is act:
            del self.upcoming[order.question]
        if act.id in self.dropped or (isinstance(order, c.Answer) and not self.new.open_task(order.question)):
            return self.strike(act)
        if not self.clear_the_way(act):
            return None
        if isinstance(order, c.Answer) and not self.new.open_task(order.question):
            return self.strike(act)
        if act.id in self.edit.revised:
            return self.take_given(act, self.edit.revised[act.id])
        if isinstance(order, c.Answer) and order.value and self.answers.unused:
            own = act.origin in self.edit.own and self.edit.command == "amend"
            if given := self.answers.take(order.question, only_in_full=not own):
                return self.take_given(act, given)
        if isinstance(order, c.Check):
            self.recheck(act, order)
        return self.compare(act)

    def compare(self, act: Act) -> None:
        trial = attempt(self.new, self.game, act.id, act.input)
        played = act.played or act.events
        repeats = not trial.stopped and alike(trial.events, played)
        if repeats and _rules(trial.breaches) == _rules(act.waivers):
            return self.adopt(act, act.input, played, trial.breaches)
        if act.id in self.restored:  # the old state never held it, so there is no control
            return self.recompute(act, trial, None)
        control = attempt(self.old, self.game, act.id, act.input)
        if repeats:
            return self.adopt(act, act.input, played, trial.breaches, control)
        if _agree(trial, control) and not (act.kept and self.plan.cascade):
            return self.stand(act, trial, control, kept=act.kept)
        if not act.kept and (control.stopped or not alike(control.events, act.events)):
            self.plan.differences.append(Difference(act, None, rules_changed=True))
            return self.stand(act, trial, control, kept=False)
        if self.plan.cascade or (isinstance(act.input, c.Answer) and act.origin in self.edit.own):
            return self.recompute(act, trial, control)
        return self.keep_as_played(act, trial, control)

    def recompute(self, act: Act, trial: Attempt, control: Attempt | None) -> None:
        if not trial.stopped:
            return self.adopt(act, act.input, trial.events, trial.breaches, control)
        if not isinstance(act.input, c.Answer):
            return self.keep_as_played(act, trial, control)
        if given := self.answers.take(act.input.question):
            return self.take_given(act, given)
        afresh = c.Answer(act.input.question)
        if (trial := attempt(self.new, self.game, act.id, afresh)).stopped:
            return self.strike(act)  # its question is open again
        return self.adopt(act, afresh, trial.events, trial.breaches)

    def keep_as_played(self, act: Act, trial: Attempt, control: Attempt | None) -> None:
        self.plan.differences.append(Difference(act, None if trial.stopped else trial.events))
        self.stand(act, trial, control, kept=True)

    def stand(self, act: Act, trial: Attempt, control: Attempt | None, *, kept: bool) -> None:
        try:
            events, bounds = salvage(act, self.old, self.new)
        except Refusal as cause:
            self.plan.broken.append(Broken(act, str(cause)))
            return
        # Of the trial's objections, those to its own numbers do not concern the events that were played.
        breaches = [b for b in trial.breaches if not b.rule.startswith("bound:") or _rules([b]) <= _rules(bounds)]
        if isinstance(trial.stopped, Refusal) and not isinstance(trial.stopped, Misfit) and not breaches:
            breaches.append(Waiver("illegal", "", str(trial.stopped)))
        played = act.played or act.events
        self.adopt(
            act, act.input, events, distinct(breaches + bounds), control, kept, played if events != played else None
        )

    def take_given(self, act: Act, order: c.Command) -> None:
        """An input that the organiser has just given is refused outright if it cannot be run."""
        trial = attempt(self.new, self.game, act.id, order)
        if isinstance(trial.stopped, Unanswered):
            raise Refusal(f"An answer is needed: {trial.stopped.question.prompt}")
        if trial.stopped:
            raise trial.stopped
        overruled = [breach for breach in trial.breaches if breach.rule == "rolled"]
        if overruled and not self.force and order != act.input:
            raise Overrulable(breach.text for breach in overruled)
        self.plan.warnings += trial.warnings
        self.adopt(act, order, trial.events, trial.breaches, forced=self.force)

    def adopt(
        self,
        act: Act,
        order: c.Command,
        events: tuple[Event, ...],
        breaches: tuple[Waiver, ...],
        control: Attempt | None = None,
        kept: bool = False,
        played: tuple[Event, ...] | None = None,
        forced: bool = False,
    ) -> None:
        """Apply this version of the act, and store it as a revision if it is not the one in force."""
        waivers = self.waivers(act, breaches, control, forced) if breaches or act.waivers else ()
        version = (order, events, waivers, kept, played)
        if version != (act.input, act.events, act.waivers, act.kept, act.played) or act.id in self.restored:
            act = Act(act.id, self.entry.number, act.place, *version)
            self.revisions.append(act)
        fold([act], self.new)

    def waivers(
        self, act: Act, breaches: tuple[Waiver, ...], control: Attempt | None, forced: bool
    ) -> tuple[Waiver, ...]:
        now, anyway = _rules(breaches), _rules(control.breaches) if control else set()
        if control and isinstance(control.stopped, Refusal):
            anyway.add(("illegal", ""))
        # A waiver lapses when the correction ends its breach, not when a later release stops objecting.
        waivers = [
            waiver
            for waiver in act.waivers
            if _rules([waiver]) <= now
            or (control and not waiver.rule.startswith("bound:") and not _rules([waiver]) <= anyway)
        ]
        for breach in breaches:
            if _rules([breach]) <= _rules(waivers) or (
                _rules([breach]) <= anyway and not breach.rule.startswith("bound:")
            ):
                continue
            waivers.append(replace(breach, reason=self.entry.reason))
            if not forced:
                self.plan.conflicts.append(Conflict(act, breach))
        return tuple(waivers)

    def strike(self, act: Act) -> None:
        if act.id not in self.restored:
            self.plan.struck.append(act)

    def add(self, order: c.Command) -> None:
        """A new act, placed right after the latest one walked."""
        place = (*self.anchor, -self.entry.number, self.minted)
        self.take_given(Act(act_id(self.entry.number, self.minted), self.entry.number, place, order, ()), order)
        self.minted += 1

    def run_new_steps(self) -> None:
        """Run each newly opened step that asks nothing, or whose answer came with the correction."""
        while step := next(filter(None, map(self.new_step, ready_tasks(self.new))), None):
            self.add(step)

    def new_step(self, task: Task) -> c.Answer | None:
        if task.id in self.upcoming:
            return None
        return self.answers.take(task.id) if question_of(self.new, self.game, task) else c.Answer(task.id)

    def clear_the_way(self, act: Act) -> bool:
        """Settle the open questions that a finished step or a later battle waits on, or else list them as needed."""
        while waiting := self.awaited(act):
            early = next((self.upcoming[task.id] for task in waiting if task.id in self.upcoming), None)
            if not early:
                self.plan.needed = [q for task in waiting if (q := question_of(self.new, self.game, task))]
                return False
            # The correction has moved this step ahead in the sequence, so it takes a new place with its answer.
            assert isinstance(early.input, c.Answer)
            del self.upcoming[early.input.question]
            self.dropped.add(early.id)
            if not attempt(self.new, self.game, early.id, early.input).stopped:
                self.add(early.input)
            self.run_new_steps()
        return True

    def awaited(self, act: Act) -> list[Task]:
        order, state = act.input, self.new
        if isinstance(order, c.Answer):
            if not (task := state.open_task(order.question)):
                return []
            waiting = state.warbands[task.warband].waits_for(task)
        elif isinstance(order, c.Muster) or (isinstance(order, c.Fight) and not order.report.forfeit):
            sides = order.sides if isinstance(order, c.Muster) else [side.warband for side in order.report.sides]
            waiting = [task for id in sides if id in state.warbands for task in state.warbands[id].tasks]
        else:
            return []
        overruled = {waiver.subject for waiver in act.waivers if waiver.rule == "order"}
        return [t for t in waiting if t.warband not in overruled and not state.warbands[t.warband].waits_for(t)]

    def recheck(self, act: Act, check: c.Check) -> None:
        if check.target in self.new.holders and check.target in self.old.holders:
            held = not mismatches(self.old, self.old.holders[check.target], check.values)
            if held and (now := mismatches(self.new, self.new.holders[check.target], check.values)):
                self.plan.failed_checks.append((act, now))

    def end_disputes(self) -> None:
        about, number = self.edit.about, self.entry.number
        corrected = {about, *self.edit.revised, *(act.id for act in self.plan.struck)}
        corrected.update(act.input.question for act in self.plan.struck if isinstance(act.input, c.Answer))
        for ref in [ref for ref in self.new.disputes if ref in corrected and self.edit.command != "reinstate"]:
            order, event = (
                c.Uphold(ref, self.entry.reason, True),
                DisputeSettled(ref, "corrected", why=self.entry.reason),
            )
            self.revisions.append(Act(act_id(number, self.minted), number, (number, self.minted), order, (event,)))
            fold(self.revisions[-1:], self.new)
            self.minted += 1
