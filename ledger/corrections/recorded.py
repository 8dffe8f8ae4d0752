"""The recorded steps that a walk has not reached yet, and which open task each one answers."""

from collections.abc import Iterable, Iterator

from ledger.commands import Answer
from ledger.events import ChoiceMade, Task, TaskOpened
from ledger.log import Act
from ledger.state import State
from ledger.words import ids

_Kind = tuple[str, int | str]


def _point(task: Task) -> int | str:
    """Where in the sequence it is asked."""
    return task.path if task.script else task.phase


def _kind(task: Task) -> _Kind:
    return ids.uncounted(task.id), _point(task)


class RecordedSteps:
    """A step is known by its battle, subject and slot.

    Where a slot is asked at two points of the sequence, such as a Doom roll for a wound and one for a Mishap, a
    correction can change which is `doom` and which `doom.2`. The phase then keeps each roll with its own cause.
    A script's question is known by its path instead, so that no answer passes to another effect or repetition.
    """

    def __init__(self, acts: list[Act], today: State, restored: Iterable[Act]) -> None:
        opened = (event.task for act in restored for event in act.events if isinstance(event, TaskOpened))
        self._tasks = today.asked | {task.id: task for task in opened}
        self._ahead: dict[_Kind, list[Act]] = {}
        self._choices: dict[str, Act] = {}
        self._looked_up: dict[str, tuple[Task, list[Act]]] = {}
        for act in acts:
            if isinstance(act.input, Answer) and (task := self._tasks.get(act.ref)):
                self._ahead.setdefault(_kind(task), []).append(act)
                if isinstance(act.events[0], ChoiceMade) and not task.script:
                    self._choices[task.id] = act

    def reach(self, act: Act) -> bool:
        """Take the step off the list, and say whether it was still on it."""
        ref = act.ref
        ahead = self._steps_for(self._tasks[ref]) if ref in self._tasks else []
        if self._choices.get(ref) is act:
            del self._choices[ref]
        if act not in ahead:
            return False
        ahead.remove(act)
        return True

    def ahead_for(self, task: Task) -> Act | None:
        return next(iter(self._steps_for(task)), None)

    def unrecorded(self, state: State) -> Iterator[Task]:
        """The tasks that are ready, and have no step ahead."""
        for warband in state.warbands.values():
            if warband.tasks and not all(map(self._steps_for, warband.tasks)):
                yield from (task for task in warband.ready_tasks() if not self._steps_for(task))

    def _steps_for(self, task: Task) -> list[Act]:
        """Remembered, since every open task is looked up after every act."""
        known = self._looked_up.get(task.id)
        if not known or (known[0] is not task and known[0] != task):
            known = self._looked_up[task.id] = task, self._ahead.get(_kind(task), [])
        return known[1]

    def choice_for(self, task: Task) -> Act | None:
        """A choice stands even when a correction moves its question ahead in the sequence."""
        return None if task.script else self._choices.get(task.id)

    def task_of(self, act: Act, state: State) -> Task | None:
        """The open task that the step answers now."""
        was, same = self._tasks[act.ref], state.open_task(act.ref)
        if same and (same == was or _point(same) == _point(was)):
            return same
        owner = state.warbands.get(was.warband)
        renumbered = (task for task in (owner.tasks if owner else ()) if _kind(task) == _kind(was))
        moved = same and not (same.script or was.script) and isinstance(act.events[0], ChoiceMade)
        return next(renumbered, same if moved else None)

    def leading_to(self, act: Act, state: State) -> Task | None:
        """The open task of a script that has not come to this answer's effect yet, and still may."""
        was = self._tasks[act.ref]
        owner = state.warbands.get(was.warband)
        for task in owner.tasks if owner and was.script and isinstance(act.input, Answer) and act.input.value else ():
            ahead = (path for due in task.script.due for path in due.paths()) if task.script else ()
            if task.origin == was.origin and any(f"{was.path}/".startswith(f"{path}/") for path in ahead):
                return task
        return None
