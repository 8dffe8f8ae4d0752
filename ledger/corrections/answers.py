"""Answers given along with a correction, for the questions that it raises."""

from collections.abc import Container, Mapping

from ledger.commands import Answer
from ledger.decide.attempts import question_of
from ledger.decide.prepare import Preparer
from ledger.log import refs
from ledger.rules.questions import Question


class GivenAnswers:
    """Each is used once. A question takes the one that names it most exactly."""

    def __init__(self, typed: Mapping[str, str], prepare: Preparer, spare: Container[str]) -> None:
        self.unused, self.prepare, self.spare = dict(typed), prepare, spare
        self.used: dict[str, tuple[Question, str]] = {}

    def take(self, question: str) -> Answer | None:
        return self._take(question, list(self.unused))

    def replace(self, question: str, own: bool) -> Answer | None:
        """An answer in place of a recorded one: given in full, or `spare` and for the corrected battle."""
        in_full = [ref for ref in self.unused if not any(refs.looseness(ref, question))]
        return self._take(question, [*in_full, *(ref for ref in self.unused if own and ref in self.spare)])

    def _take(self, question: str, candidates: list[str]) -> Answer | None:
        if not candidates:
            return None
        # `b1/Nib/improve` is not for `improve.2` while the question that it names exactly is still to come.
        asked = [task.id for warband in self.prepare.state.warbands.values() for task in warband.tasks]
        fitting = [ref for ref in candidates if question in refs.matching(self.prepare.names, ref, asked)]
        if not fitting:
            return None
        closest = min(fitting, key=lambda ref: refs.looseness(ref, question))
        state, answer = self.prepare.state, self.prepare.answer(question, self.unused.pop(closest))
        if put := question_of(state, self.prepare.game, state.asked[question]):
            self.used[closest] = put, answer.value
        return answer
