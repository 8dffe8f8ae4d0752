"""The planner: a pure function from a timeline and an edit to the entry that would make it so.

It walks the acts from the first one edited, holding two states. Each act is tried on the corrected state and,
unless that simply repeats the record, on the old state too as a control. Only a difference between those two runs
is the correction's doing; any other comes from rules that have changed since, and must not leak into the past.
"""

from collections.abc import Container, Mapping
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.answers import GivenAnswers
from ledger.corrections.plan import Broken, Conflict, Difference, Edit, Plan
from ledger.corrections.recorded import RecordedSteps
from ledger.corrections.salvage import salvage
from ledger.corrections.targets import rest_of_postgame
from ledger.corrections.waivers import breaches_as_played, degrees, review
from ledger.decide.attempts import Attempt, attempt, question_of, stuck_at, unanswered
from ledger.decide.prepare import Preparer
from ledger.decide.replay import alike, attempts
from ledger.errors import Overrulable, Refusal
from ledger.events import DisputeSettled, Event, Task, TaskFinished, WarbandStatusChanged
from ledger.game import Game
from ledger.log import Act, Entry, Timeline, Waiver
from ledger.log.fold import fold
from ledger.rules.questions import Unanswered
from ledger.rules.values import mismatches
from ledger.state import State
from ledger.words import ids
from ledger.words.ids import act_id


class Leeway(NamedTuple):
    """What the organiser gives along with a correction."""

    answers: Mapping[str, str | None] = {}  # None, by a question's id, leaves it open if that can be done
    keep: bool = False
    cascade: bool = False
    force: bool = False


def plan(timeline: Timeline, game: Game, edit: Edit, entry: Entry, leeway: Leeway) -> Plan:
    """`entry` says who, when and why. The plan's entry is a copy of it that holds the changed revisions."""
    planned, left = _planned(timeline, game, edit, entry, leeway), []
    while leaving := [q for q in planned.needed if q.id in planned.leavable and leeway.answers.get(q.id, "") is None]:
        left.append(leaving[0])
        edit = replace(edit, struck=edit.struck | planned.leavable[leaving[0].id])
        planned = _planned(timeline, game, edit, entry, leeway)
    return replace(planned, left=left)


def _planned(timeline: Timeline, game: Game, edit: Edit, entry: Entry, leeway: Leeway) -> Plan:
    planner = _Planner(timeline, game, edit, entry, leeway)
    planned = planner.walk()
    if not planner.answers.unused or edit.command != "amend":
        return planned
    # No question asked for these, so they are meant to replace answers of the same post-game.
    return _Planner(timeline, game, edit, entry, leeway, planner.answers.unused).walk()


def _agree(trial: Attempt, control: Attempt) -> bool:
    if trial.stopped or control.stopped:
        return type(trial.stopped) is type(control.stopped)
    return alike(trial.events, control.events)


def _cuts_short(act: Act, trial: Attempt) -> bool:
    """Whether a retirement would now close a question that it never did, as of a battle entered late before it."""
    if isinstance(act.input, c.Answer) or not any(isinstance(event, WarbandStatusChanged) for event in trial.events):
        return False
    return any(isinstance(event, TaskFinished) and event not in (act.played or act.events) for event in trial.events)


class _Planner:
    def __init__(
        self, timeline: Timeline, game: Game, edit: Edit, entry: Entry, leeway: Leeway, spare: Container[str] = ()
    ) -> None:
        self.timeline, self.game, self.edit, self.entry, self.force = timeline, game, edit, entry, leeway.force
        self.restored = {act.id for act in edit.restored}
        # The old state never held these, so their controls are run on the account that did.
        controls = attempts(edit.restored_from, game, lambda act: act.id in self.restored)
        self.controls = {act.id: control for act, control in controls}
        acts = sorted([*timeline.acts, *edit.restored], key=attrgetter("place"))
        edited = {*edit.revised, *edit.struck, *edit.inserted, *self.restored}
        first = next(i for i, act in enumerate(acts) if act.id in edited)
        self.new, self._old, self._behind = fold(acts[:first]), State(), acts[:first]
        self.later, self.anchor = acts[first:], acts[first - 1].place
        standing = [act for act in self.later if act.id not in edit.struck]
        self.steps = RecordedSteps(standing, timeline.state, edit.restored)
        given = {ref: answer for ref, answer in leeway.answers.items() if answer is not None}
        self.answers = GivenAnswers(given, Preparer(timeline, game, self.new, None), spare)
        self.revisions: list[Act] = []
        self.minted = 0
        values = {name: game.in_force(timeline.state, value) for name, value in timeline.state.declared.items()}
        self.plan = Plan(entry, timeline.state, self.new, leeway.keep, leeway.cascade, values)

    @property
    def old(self) -> State:
        """The state before the act that is visited, as it was played. Most acts never ask for it."""
        behind, self._behind = self._behind, []
        return fold(behind, self._old)

    def walk(self) -> Plan:
        self.run_new_steps()  # a question may have been open since before the first edited act
        for act in self.later:
            if act.id in self.edit.inserted:
                self.add(self.edit.inserted[act.id])
                self.run_new_steps()
            self.visit(act)
            if self.plan.needed:
                rests = ((q.id, rest_of_postgame(self.timeline, self.edit, q.task, act)) for q in self.plan.needed)
                self.plan.leavable = {id: rest for id, rest in rests if rest - self.edit.struck}
                break
            if act.id not in self.restored:
                self._behind.append(act)
            self.anchor = act.place
            self.run_new_steps()
        else:
            self.end_disputes()
        self.plan.warnings += [f"Nothing asked for the answer given to {ref}." for ref in self.answers.unused]
        self.plan.answered = self.answers.used
        struck = tuple(act.id for act in self.plan.struck)
        self.plan.entry = replace(self.entry, acts=tuple(self.revisions), struck=struck)
        return self.plan

    def visit(self, act: Act) -> None:
        command = act.input
        if isinstance(command, c.Answer):
            return self.visit_step(act, command)
        if act.id in self.edit.struck:
            return self.strike(act)
        if not self.clear_the_way(act):
            return None
        if act.id in self.edit.revised:
            return self.take_given(act, self.edit.revised[act.id], self.control(act))
        if isinstance(command, c.Check):
            self.recheck(act, command)
        about = ids.parse(self.edit.about)
        amends_its_muster = about.kind == "question" and about.origin == act.origin
        if isinstance(command, c.Fight) and amends_its_muster:
            warning = f"Who fought in {act.origin} stays as reported. Amend {act.origin} to work that out again."
            self.plan.warnings.append(warning)
        return self.compare(act)

    def visit_step(self, act: Act, command: c.Answer) -> None:
        if not self.steps.reach(act) or not (self.steps.task_of(act, self.new) or self.steps.leading_to(act, self.new)):
            return self.strike(act)
        if not self.clear_the_way(act):
            return None
        if not (task := self.steps.task_of(act, self.new)):
            return self.strike(act)
        if act.id in self.edit.revised:
            return self.take_given(act, self.edit.revised[act.id])
        own = act.origin in self.edit.own
        if command.value and self.answers.unused and (given := self.answers.replace(task.id, own)):
            return self.take_given(act, given)
        if task.id != command.question:
            return self.rerun(act, replace(command, question=task.id))
        return self.compare(act)

    def compare(self, act: Act) -> None:
        plain = not (act.waivers or act.kept or act.id in self.restored) and act.played is None
        trial = attempt(self.new, self.game, act.id, act.input, act.events if plain else ())
        if trial.applied:  # as with most acts, which are then not rolled back only to be folded again
            return None
        played = act.played or act.events
        repeats = not trial.stopped and alike(trial.events, played)
        if repeats and degrees(trial.breaches) == degrees(act.waivers):
            return self.adopt(act, act.input, played, trial.breaches)
        control, restored = self.control(act), act.id in self.restored
        if repeats:
            return self.adopt(act, act.input, played, trial.breaches, control)
        if _agree(trial, control) and not (act.kept and self.plan.cascade):
            self.stand(act, trial, control, self.new if restored else self.old, kept=act.kept)
            return None
        if restored:
            return self.recompute(act, trial, control)
        if not act.kept and (control.stopped or not alike(control.events, act.events)):
            stands = self.stand(act, trial, control, self.old, kept=False)
            self.plan.differences.append(Difference(act, stands, None, rules_changed=True))
            return None
        own = isinstance(act.input, c.Answer) and act.origin in self.edit.own
        same_play = not act.kept and not trial.stopped and alike(trial.proper, control.proper)
        if own or same_play or (self.plan.cascade and not _cuts_short(act, trial)):
            return self.recompute(act, trial, control)
        return self.keep_as_played(act, trial, control)

    def control(self, act: Act) -> Attempt:
        return self.controls.get(act.id) or attempt(self.old, self.game, act.id, act.input)

    def recompute(self, act: Act, trial: Attempt, control: Attempt) -> None:
        if not trial.stopped:
            return self.adopt(act, act.input, trial.events, trial.breaches, control)
        if not isinstance(act.input, c.Answer):
            return self.keep_as_played(act, trial, control)
        return self.rerun(act, act.input)

    def rerun(self, act: Act, command: c.Answer) -> None:
        """With its recorded answer if that is legal, else one given now, else none. Failing all, it is open again."""
        if not (trial := attempt(self.new, self.game, act.id, command)).stopped:
            return self.adopt(act, command, trial.events, trial.breaches)
        if given := self.answers.take(command.question):
            return self.take_given(act, given)
        if (trial := attempt(self.new, self.game, act.id, afresh := c.Answer(command.question))).stopped:
            return self.strike(act)
        return self.adopt(act, afresh, trial.events, trial.breaches)

    def keep_as_played(self, act: Act, trial: Attempt, control: Attempt) -> None:
        stands = self.stand(act, trial, control, self.old, kept=True)
        self.plan.differences.append(Difference(act, stands, None if trial.stopped else trial.events))

    def stand(self, act: Act, trial: Attempt, control: Attempt, old: State, *, kept: bool) -> tuple[Event, ...]:
        """Gives those of its events that still apply. `old` says who was dead when it was played."""
        try:
            events, bounds = salvage(act, old, self.new)
        except Refusal as cause:
            self.plan.broken.append(Broken(act, str(cause)))
            return ()
        played = act.played or act.events
        breaches = breaches_as_played(trial, bounds)
        self.adopt(act, act.input, events, breaches, control, kept, played if events != played else None)
        return events

    def take_given(self, act: Act, command: c.Command, control: Attempt | None = None) -> None:
        """An input that the organiser has just given is refused outright if it cannot be run."""
        trial = attempt(self.new, self.game, act.id, command)
        if isinstance(trial.stopped, Unanswered):
            raise Refusal(f"An answer is needed: {trial.stopped.question.prompt}")
        if trial.stopped:
            raise trial.stopped
        overruled = [breach for breach in trial.breaches if breach.rule == "rolled"]
        if overruled and not self.force and command != act.input:
            raise Overrulable((breach.text for breach in overruled), *trial.remedies)
        self.plan.warnings += trial.warnings
        self.adopt(act, command, trial.events, trial.breaches, control, forced=self.force)

    def adopt(
        self,
        act: Act,
        command: c.Command,
        events: tuple[Event, ...],
        breaches: tuple[Waiver, ...],
        control: Attempt | None = None,
        kept: bool = False,
        played: tuple[Event, ...] | None = None,
        forced: bool = False,
    ) -> None:
        """Apply this version of the act, and store it as a revision if it is not the one in force."""
        waivers: tuple[Waiver, ...] = ()
        if breaches or act.waivers:
            standing, fresh = review(act.waivers, breaches, control)
            waivers = (*standing, *(replace(breach, reason=self.entry.reason) for breach in fresh))
            for breach in () if forced else fresh:
                subject = self.new.holders.get(breach.subject)
                self.plan.conflicts.append(Conflict(act, breach, subject.status if subject else ""))
        version = (command, events, waivers, kept, played)
        if version != (act.input, act.events, act.waivers, act.kept, act.played) or act.id in self.restored:
            act = Act(act.id, self.entry.number, act.place, *version)
            self.revisions.append(act)
        fold([act], self.new)

    def strike(self, act: Act) -> None:
        if act.id not in self.restored:
            self.plan.struck.append(act)

    def add(self, command: c.Command) -> None:
        """A new act, placed right after the latest one walked."""
        place = (*self.anchor, -self.entry.number, self.minted)
        self.take_given(Act(act_id(self.entry.number, self.minted), self.entry.number, place, command, ()), command)
        self.minted += 1

    def run_new_steps(self) -> None:
        """Run each newly opened step that asks nothing, or whose answer came with the correction."""
        while step := next(filter(None, map(self.new_step, self.steps.unrecorded(self.new))), None):
            self.add(step)

    def new_step(self, task: Task) -> c.Answer | None:
        stopped = unanswered(self.new, self.game, "0", task).stopped
        if isinstance(stopped, Unanswered):
            return self.answers.take(task.id)
        return None if stopped else c.Answer(task.id)

    def clear_the_way(self, act: Act) -> bool:
        """Settle the open questions that a finished step or a later battle waits on, or else list them as needed."""
        while waiting := self.awaited(act):
            recorded = ((task, self.steps.ahead_for(task) or self.steps.choice_for(task)) for task in waiting)
            task, early = next((pair for pair in recorded if pair[1]), (waiting[0], None))
            if not early:
                self.plan.needed = [q for task in waiting if (q := question_of(self.new, self.game, task))]
                if not self.plan.needed and (stuck := stuck_at(self.new, self.game, task)):
                    raise Refusal(f"This correction raises a step that later ones wait for. {stuck.caution(self.new)}")
                return False
            # The correction has moved this step ahead in the sequence, so it takes a new place with its answer.
            assert isinstance(early.input, c.Answer)
            self.steps.reach(early)
            if not attempt(self.new, self.game, early.id, moved := replace(early.input, question=task.id)).stopped:
                self.add(moved)
            self.run_new_steps()
        return True

    def awaited(self, act: Act) -> list[Task]:
        command, state = act.input, self.new
        if isinstance(command, c.Answer):
            if task := self.steps.task_of(act, state):
                waiting = state.warbands[task.warband].waits_for(task)
            elif task := self.steps.leading_to(act, state):
                waiting = [*state.warbands[task.warband].waits_for(task), task]
            else:
                return []
        elif isinstance(command, c.Muster) or (isinstance(command, c.Fight) and not command.report.forfeit):
            sides = command.sides if isinstance(command, c.Muster) else [side.warband for side in command.report.sides]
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
        number, reason = self.entry.number, self.entry.reason
        for ref in self.new.disputes if self.edit.command == "amend" else ():
            if ids.plain(ref) == self.edit.about:
                command, events = c.Uphold(ref, reason, True), (DisputeSettled(ref, "corrected", why=reason),)
                self.revisions.append(Act(act_id(number, self.minted), number, (number, self.minted), command, events))
                fold(self.revisions[-1:], self.new)
                self.minted += 1
