"""The campaign with only some of its battles, and nothing that the others caused. No game rule runs here.

What a warband does after a battle belongs to that battle, until it fights the next. A battle that counts is shown as it
was played, less what rested on one that does not.
"""

from collections.abc import Container

from msgspec.structs import replace

from ledger import commands as c
from ledger import events as e
from ledger.log.entries import Act
from ledger.log.fold import apply, fold
from ledger.log.invariants import command_fault, fault, out_of_bounds
from ledger.state import State
from ledger.words import ids


def acts_with_only(acts: list[Act], counted: Container[str]) -> list[Act]:
    """The view ends at the first battle after the counted ones, except for post-games that are unfinished then."""
    battles = {index: act.origin for index, act in enumerate(acts) if isinstance(act.input, c.Fight | c.Muster)}
    others = [index for index, battle in battles.items() if battle not in counted]
    if not others:
        return list(acts)
    last = max(index for index, battle in battles.items() if battle in counted)
    end = next((index for index in others if index > last), len(acts))
    view = _View(acts[: others[0]], counted)
    for act in acts[others[0] : end]:
        view.offer(act)
    view.end()
    for act in acts[end:]:
        view.offer(act)
    return view.acts


class _View:
    def __init__(self, acts: list[Act], counted: Container[str]) -> None:
        self.acts, self.counted, self.state = acts, counted, fold(acts)
        self.ahead: set[str] = set()  # warbands whose latest battle does not count
        self.unfinished: set[str] | None = None  # once the view has ended, those that were still in a post-game

    def end(self) -> None:
        warbands = self.state.warbands.values()
        self.unfinished = {w.id for w in warbands if any(task.origin in self.counted for task in w.tasks)}

    def offer(self, act: Act) -> None:
        command = act.input
        if isinstance(command, c.Fight) and not command.report.forfeit:
            sides = {side.warband for side in command.report.sides}
            self.ahead = self.ahead - sides if act.origin in self.counted else self.ahead | sides
        if isinstance(command, c.Fight | c.Muster):
            if act.origin in self.counted:
                self.take_what_applies(act)
        elif isinstance(command, c.Answer):
            if self.state.open_task(command.question):
                self.take_what_applies(act)
        elif self.belongs(act) and self.applies_whole(act):
            self.acts.append(act)
            fold([act], self.state)

    def belongs(self, act: Act) -> bool:
        command = act.input
        if isinstance(command, c.Finish):  # the season did not end with these battles
            return False
        holder = self.state.holders.get(command.target if isinstance(command, c.Note) else c.subject_of(command))
        warband = self.state.warband_of(holder).id if holder else ""
        if self.unfinished is not None and not (warband in self.unfinished and isinstance(command, c.TRADING)):
            return False
        about = ids.origin_of(command.about) if isinstance(command, c.Ruling) else act.origin
        return about in self.counted if ids.is_battle(about) else warband not in self.ahead

    def applies_whole(self, act: Act) -> bool:
        """A purchase does not, if it took money from a battle that is left out."""
        if isinstance(act.input, c.Found | c.Join):  # even with the name of a warband that such a battle disbanded
            return True
        if command_fault(self.state, act.input):
            return False
        with self.state.trial():
            for event in act.events:
                if fault(self.state, event):
                    return False
                apply(self.state, event)
            return not _new_breaches(self.state, act, list(act.events))

    def take_what_applies(self, act: Act) -> None:
        state, events = self.state, []
        unearned: set[str] = set()  # units whose surplus is not there to convert, and so lack what it would bring
        for event in act.events:
            if isinstance(event, e.BattleFought):
                event = _with_known_units(state, event)
            subject = event.task.subject if isinstance(event, e.TaskOpened) else event.subject
            if subject in unearned or fault(state, event):
                continue
            if _converts_too_much(state, event):
                unearned.add(subject)
                continue
            apply(state, event)
            events.append(event)
        for event in _back_in_range(state, act, events):
            apply(state, event)
            events.append(event)
        self.acts.append(replace(act, events=tuple(events)))


def _with_known_units(state: State, event: e.BattleFought) -> e.BattleFought:
    sides = (replace(side, fought=tuple(filter(state.units.__contains__, side.fought))) for side in event.report.sides)
    return replace(event, report=replace(event.report, sides=tuple(sides)))


def _converts_too_much(state: State, event: e.Event) -> bool:
    if not isinstance(event, e.ValueChanged):
        return False
    value = state.declared[event.value]
    return value.surplus and event.delta < 0 and state.holders[event.subject][value] + event.delta < 0


def _new_breaches(state: State, act: Act, events: list[e.Event]) -> list[tuple[str, str, int]]:
    """The bounds that these events pass only in this view: whose, which, and by how much."""
    waived = {(waiver.rule, waiver.subject) for waiver in act.waivers}
    passed = (breach for breach in out_of_bounds(state, events) if (breach.rule, breach.subject) not in waived)
    return [(breach.subject, breach.rule.removeprefix("bound:"), breach.degree) for breach in passed]


def _back_in_range(state: State, act: Act, events: list[e.Event]) -> list[e.Event]:
    stops: list[e.Event] = []
    for subject, name, excess in _new_breaches(state, act, events):
        if value := state.declared.get(name):
            too_low = value.floor is not None and state.holders[subject][value] < value.floor
            why = "stops at its limit, without what came later"
            stops.append(e.ValueChanged(name, excess if too_low else -excess, subject=subject, why=why))
    return stops
