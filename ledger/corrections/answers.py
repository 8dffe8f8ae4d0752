"""Answers given along with a correction, for the questions that it raises."""

from collections.abc import Container, Mapping

from ledger import refs
from ledger.commands import Answer
from ledger.prepare import Preparer


class GivenAnswers:
    """Each is used once, by the first question that it fits."""

    def __init__(self, typed: Mapping[str, str], prepare: Preparer, spare: Container[str]) -> None:
        self.unused, self.prepare, self.spare = dict(typed), prepare, spare

    def take(self, question: str) -> Answer | None:
        return self._take(question, list(self.unused))

    def replace(self, question: str, own: bool) -> Answer | None:
        """An answer in place of a recorded one: given in full, or `spare` and for the corrected battle."""
        origin, _, slot = question.split("/")
        in_full = [
            ref for ref in self.unused if ref.lower().startswith(f"{origin}/") and ref.lower().endswith(f"/{slot}")
        ]
        return self._take(question, [*in_full, *(ref for ref in self.unused if own and ref in self.spare)])

    def _take(self, question: str, candidates: list[str]) -> Answer | None:
        for ref in candidates:
            if refs.matching(self.prepare.names, ref, [question]):
                return self.prepare.answer(question, self.unused.pop(ref))
        return None
