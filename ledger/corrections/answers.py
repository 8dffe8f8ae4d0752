"""Answers given along with a correction, for the questions that it raises."""

from collections.abc import Mapping

from ledger import refs
from ledger.commands import Answer
from ledger.prepare import Preparer


class GivenAnswers:
    """Each is used once, by the first question that it fits."""

    def __init__(self, typed: Mapping[str, str], prepare: Preparer) -> None:
        self.unused, self.prepare = dict(typed), prepare

    def take(self, question: str, *, only_in_full: bool = False) -> Answer | None:
        """`only_in_full` passes over short references, which mean a question that is being asked."""
        origin, _, slot = question.split("/")
        for ref, value in self.unused.items():
            typed = ref.strip().lower()
            in_full = typed.startswith(f"{origin}/") and typed.endswith(f"/{slot}")
            if (in_full or not only_in_full) and refs.matching(self.prepare.state, ref, [question]):
                del self.unused[ref]
                return self.prepare.answer(question, value)
        return None
