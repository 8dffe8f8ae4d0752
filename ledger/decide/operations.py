"""An operation: commands with all that they set off, decided against today's state."""

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.attempts import Attempt, attempt, ready_tasks, unanswered
from ledger.errors import Overrulable, Refusal
from ledger.game import Game
from ledger.log import Act
from ledger.log.fold import fold
from ledger.rules.questions import Stuck, Unanswered
from ledger.state import State
from ledger.words.ids import act_id


class Operation:
    """Collects the acts of one entry, and applies each to the state as it goes."""

    def __init__(self, state: State, game: Game, entry: int, force: str) -> None:
        self.state, self.game, self.entry, self.force = state, game, entry, force
        self.acts: list[Act] = []
        self.warnings: list[str] = []
        self._known = {task.id for task in ready_tasks(state)}  # if these are stuck, that is no news

    def perform(self, command: c.Command) -> None:
        tried = attempt(self.state, self.game, self._next_act, command)
        if isinstance(tried.stopped, Unanswered):
            raise Refusal(f"An answer is needed: {tried.stopped.question.prompt}")
        if tried.breaches and not self.force and not tried.stopped:
            raise Overrulable((breach.text for breach in tried.breaches), *tried.remedies)
        self._accept(command, tried)
        while self._run_one_unblocked():
            pass

    def _run_one_unblocked(self) -> bool:
        for task in ready_tasks(self.state):
            tried = unanswered(self.state, self.game, self._next_act, task)
            if not tried.stopped:
                self._accept(c.Answer(task.id), tried)
                return True
            if isinstance(tried.stopped, Refusal) and task.id not in self._known:
                self._known.add(task.id)
                self.warnings.append(Stuck(task, str(tried.stopped)).caution(self.state))
        return False

    @property
    def _next_act(self) -> str:
        return act_id(self.entry, len(self.acts))

    def _accept(self, command: c.Command, tried: Attempt) -> None:
        if tried.stopped:
            causes = [*(breach.text for breach in tried.breaches), str(tried.stopped)]
            raise Refusal("\n".join(causes), *tried.remedies, *getattr(tried.stopped, "remedies", ()))
        index = len(self.acts)
        waivers = tuple(replace(breach, reason=self.force or "set off by the rules") for breach in tried.breaches)
        act = Act(act_id(self.entry, index), self.entry, (self.entry, index), command, tried.events, waivers)
        fold([act], self.state)
        self.acts.append(act)
        self.warnings += tried.warnings
