"""The sections of a rules file, read against the rules in force."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.commands import House
from ledger.decide.house import setting
from ledger.errors import Refusal
from ledger.game import Game
from ledger.intake.house.declarations import DeclarationReader
from ledger.intake.house.source import Source
from ledger.intake.house.tables import TableReader
from ledger.intake.scalars import flag, number, single
from ledger.rulebook import Additions, Derived, Setting, StepRule, Table, Value
from ledger.rules.names import Names
from ledger.scripts.checks import as_if_changed, faults_of
from ledger.state import State
from ledger.words.text import clean_text, folded

SECTIONS = ("game", "edition", "rules", "tables", "values", "conditions", "kinds", "report", "steps", "assets")
_T = TypeVar("_T")
_D = TypeVar("_D")


class Sections:
    """Rules and the game's tables may stand under their headings, or at the top."""

    def __init__(self, source: Source, state: State, document: Mapping[str, Any]) -> None:
        self.source, self.faults, self.state, self.document = source, source.faults, state, document
        self.keys = source.keys(document, [*SECTIONS, *state.house, *state.tables], "section, house rule or table")
        self.faulty_tables: set[str] = set()

    def section(self, name: str, read: Callable[[Any], _T], default: _D) -> _T | _D:
        if name in self.keys:
            with self.faults.under(self.document, self.keys[name]):
                return read(self.document[self.keys[name]])
        return default

    def named(self, section: str, read: Callable[[str, Any], _T]) -> tuple[_T, ...]:
        return self.section(section, lambda typed: tuple(self.source.each_named(typed, read)), ())

    def declarations(self, anchors: list[str], ever: list[str]) -> House:
        read = DeclarationReader(self.source)
        numbers = self.named("values", read.value)
        values = tuple(number for number in numbers if isinstance(number, Value))
        stored = [*self.state.declared, *(value.name for value in values)]
        conditions = self.named("conditions", partial(read.condition, stored))
        kinds = self.section("kinds", self.kinds, ())
        steps = self.named("steps", partial(read.step, anchors, ever))
        tables = self.tables(
            TableReader(self.source, self.state, stored, [*kinds, *(rule.kind for rule in conditions)])
        )
        coded = {name: table for name, table in tables.items() if self.state.rulebook.has_coded(name)}
        additions = Additions(
            values=values,
            derived=tuple(number for number in numbers if isinstance(number, Derived)),
            conditions=conditions,
            kinds=kinds,
            report=self.named("report", read.report_key),
            tables={name: table for name, table in tables.items() if name not in coded},
            steps=tuple(step for step in steps if isinstance(step, StepRule)),
            dropped=tuple(step for step in steps if isinstance(step, str)),
            assets=self.named("assets", read.asset),
        )
        return House({}, coded, additions)

    def kinds(self, typed: object) -> tuple[str, ...]:
        listed = typed if isinstance(typed, list) else [*filter(None, single(typed).split(","))]
        return self.source.placed(tuple(self.source.each_named(listed, lambda kind, _: folded(kind))))

    def tables(self, read: TableReader) -> dict[str, Table]:
        tables = dict(self.named("tables", read.table))

        def at_the_top(name: str, typed: object) -> None:
            tables.update([_once(tables, read.table(name, typed))])

        for name in self.keys:
            if name not in (*SECTIONS, *self.state.house):
                self.section(name, partial(at_the_top, name), None)
        self.faulty_tables = read.faulty
        return tables

    def checked(self, game: Game, change: House) -> House:
        """With the house rules that differ, which may name what the file itself declares."""
        for fault in faults_of(self.state, game, change):
            if not (isinstance(fault.thing, Table) and fault.owner in self.faulty_tables):
                self.source.blame(fault)
        settings: dict[str, Setting] = {}
        with as_if_changed(self.state, game, change):
            self.section("rules", partial(self.rules, settings), None)
            for name in filter(self.state.house.__contains__, self.keys):
                self.section(name, partial(self.rule, settings, name), None)
        return replace(change, set={name: value for name, value in settings.items() if value != self.state.house[name]})

    def rules(self, settings: dict[str, Setting], typed: object) -> None:
        if not isinstance(typed := typed or {}, Mapping):
            raise Refusal(f"expected names with their settings here, such as `{next(iter(self.state.house))}: …`.")
        for name, key in self.faults.keys(typed, self.state.house, "house rule").items():
            with self.faults.under(typed, key):
                self.rule(settings, name, typed[key])

    def rule(self, settings: dict[str, Setting], name: str, typed: object) -> None:
        text = ",".join(map(single, typed)) if isinstance(typed, list) else single(typed)
        value: Setting = clean_text(text, longest=1000)
        if isinstance(self.state.house[name], bool):
            value = flag(text)
        elif isinstance(self.state.house[name], int):
            value = number(text, name, self.state.rulebook)
        settings.update([_once(settings, setting(Names(self.state), name, value))])


def _once(found: Mapping[str, object], pair: tuple[str, _T]) -> tuple[str, _T]:
    if pair[0] in found:
        raise Refusal(f"{pair[0]} is repeated.")
    return pair
