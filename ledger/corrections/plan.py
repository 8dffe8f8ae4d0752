"""What goes into the planner, and what comes out."""

from typing import NamedTuple

from msgspec import Struct

from ledger.commands import Command
from ledger.events import Event, Report
from ledger.log import Act, Entry, Waiver
from ledger.rulebook import Value
from ledger.rules.questions import Question
from ledger.state import State


class Played(NamedTuple):
    """An act in force, with the campaign going into it and what it was asked."""

    act: Act
    state: State
    question: Question | None
    report: Report | None


class Edit(Struct, frozen=True):
    """A correction in the planner's terms."""

    command: str
    about: str
    own: frozenset[str]  # the origins whose steps are recomputed
    revised: dict[str, Command] = {}
    struck: frozenset[str] = frozenset()
    restored: tuple[Act, ...] = ()
    restored_from: tuple[Act, ...] = ()  # the account that last held them
    inserted: dict[str, Command] = {}  # by the act that it goes before


class Conflict(NamedTuple):
    act: Act
    breach: Waiver
    status: str  # of the breach's subject, going into the act


class Broken(NamedTuple):
    act: Act
    cause: str


class Difference(NamedTuple):
    """An act that stays as played. Today's rules would give it the events `would`, or else need a new answer."""

    act: Act
    stands: tuple[Event, ...]  # its events, less any that can no longer apply
    would: tuple[Event, ...] | None
    rules_changed: bool = False


class Plan(Struct):
    entry: Entry  # to be appended, if the log has not moved
    before: State
    after: State
    keep: bool
    cascade: bool
    values: dict[str, Value]  # with the limits in force today, for a ruling in its place
    conflicts: list[Conflict] = []
    broken: list[Broken] = []
    needed: list[Question] = []  # planning stopped here
    leavable: dict[str, frozenset[str]] = {}  # those that can stay open, with the acts that this would undo
    answered: dict[str, tuple[Question, str]] = {}  # by the given reference: the question, and its answer as stored
    left: list[Question] = []  # open as was asked, by undoing what waited on them
    differences: list[Difference] = []
    failed_checks: list[tuple[Act, list[str]]] = []
    struck: list[Act] = []
    warnings: list[str] = []

    @property
    def writable(self) -> bool:
        return not (self.broken or self.needed or (self.conflicts and not self.keep))
