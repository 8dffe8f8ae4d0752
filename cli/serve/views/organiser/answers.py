"""The questions that a correction raises. Its forms carry their answers from page to page."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from flask import request

from cli.serve.forms import text, typed_answer, words
from cli.serve.request import Request
from cli.serve.views.organiser.blank_form import fault_at
from ledger import Refusal
from ledger.corrections.plan import Plan
from ledger.rules import Question

Planner = Callable[[Mapping[str, str | None]], Plan]
_LATE = "late/"


def answer_field(at: str = "") -> str:
    """Where the refusal of an answer is shown."""
    return f"{at}typed" if text(f"{at}typed") else f"{at}value"


class Settled(NamedTuple):
    key: str
    question: Question
    answer: str | None  # none if it is left to its player


class Answers:
    """Each goes by a key, which starts the names of its fields. `question` is the one to ask now."""

    def __init__(self, req: Request) -> None:
        self.req, self.keys = req, list(dict.fromkeys(words("asked")))
        self.fields = [name for name in request.form if name.rpartition(":")[0] in self.keys]
        self.question: Question | None = None
        # A late battle's number goes to any other that is reported meanwhile, so no key holds it.
        self._late = f"{req.timeline.next_battle}/"

    def key(self, question: Question) -> str:
        return question.id.replace(self._late, _LATE, 1)

    def _id(self, key: str) -> str:
        return key.replace(_LATE, self._late, 1)

    def given(self, keys: list[str]) -> dict[str, str | None]:
        left = [key for key in keys if text(f"{key}:leave")]
        typed = {self._id(key): typed_answer(f"{key}:") for key in keys if key not in left}
        return {**self.req.names.exact(typed), **dict.fromkeys(map(self._id, left))}

    def settled(self, plan: Plan) -> list[Settled]:
        left = {question.id: (question, None) for question in plan.left}
        found = {key: plan.answered.get(self.req.names.exact(self._id(key))) for key in self.keys}
        return [Settled(key, *used) for key in self.keys if (used := found[key] or left.get(self._id(key)))]

    def work_out(self, planner: Planner) -> Plan:
        """As far as the answers go: up to one that is to be changed, or else to one that is refused."""
        stop, refusal = text("back"), None
        keys = self.keys[: self.keys.index(stop)] if stop in self.keys else list(self.keys)
        while True:
            try:
                plan = planner(self.given(keys))
                break
            except Refusal as refused:
                if not keys:
                    raise
                stop, refusal = keys.pop(), refused
        if refusal:
            self.req.refusal = fault_at(refusal, answer_field(f"{stop}:"))
        if plan.needed and not plan.broken:
            self.question = next((q for q in plan.needed if self.key(q) == stop), plan.needed[0])
            self.keys = [key for key in self.keys if key != stop or key == self.key(self.question)]
            return plan
        self.keys = [used.key for used in self.settled(plan)]
        return plan if self.keys == keys else planner(self.given(self.keys))
