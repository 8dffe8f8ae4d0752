"""A command's blanks as a form. `blanks.html` draws what this reads."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from werkzeug.datastructures import MultiDict

from ledger import Refusal
from ledger import commands as c
from ledger.decide.offers import Blank, filled
from ledger.errors import Remedy, at_field

_C = TypeVar("_C", bound=c.Command)


def fault_at(refusal: Refusal, *fields: str) -> Refusal:
    refusal.remedies += tuple(Remedy("at", name) for name in fields)
    return refusal


class BlankForm(Generic[_C]):
    """`sent` is none while the form shows the command as it is. `at` starts the names of the fields."""

    def __init__(self, command: _C, blanks: Iterable[Blank], sent: "MultiDict[str, str] | None", at: str = "") -> None:
        self.original, self.sent, self.at = command, sent, at
        self.blanks = [blank for blank in blanks if blank.choices or blank.kind not in ("choice", "ticks")]
        self.changed = [blank for blank in self.blanks if blank.differs(self._meant(blank))]

    def shown(self, blank: Blank) -> list[str]:
        name = self.at + blank.name
        if self.sent is None or (name not in self.sent and blank.kind != "ticks"):
            return list(blank.given)
        return [word for typed in self.sent.getlist(name) if (word := typed.replace("\r\n", "\n").strip())]

    def _meant(self, blank: Blank) -> list[str]:
        shown = self.shown(blank)
        if not (self.sent and blank.asks_more and shown and shown[0].endswith(":")):
            return shown
        return [shown[0].lstrip(":") + self.sent.get(f"more.{self.at}{blank.name}", "").strip()]

    def command(self, without: Blank | None = None) -> _C:
        command = self.original
        for blank in (blank for blank in self.changed if blank is not without):
            with at_field(self.at + blank.name):
                command = filled(command, blank, self._meant(blank))
        return command

    def blamed(self, refusal: Refusal, rehearse: Callable[[_C], object]) -> Refusal:
        """A field is at fault if the ledger asks for it, or would say something else without what was put in it."""

        def matters(blank: Blank) -> bool:
            try:
                rehearse(self.command(without=blank))
            except Refusal as other:
                return str(other) != str(refusal)
            return True

        asked = {remedy.about for remedy in refusal.remedies if remedy.way == "field"}
        faulty = [blank for blank in self.blanks if blank.name.rpartition(".")[2] in asked]
        return fault_at(refusal, *(self.at + blank.name for blank in faulty or filter(matters, self.changed)))
