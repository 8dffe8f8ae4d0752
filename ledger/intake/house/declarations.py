"""The values, conditions, report keys, steps and assets of a rules file."""

import re
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any, Literal

from ledger.errors import Refusal, near_miss
from ledger.intake.house.effects import read_do
from ledger.intake.house.source import Source, as_known, expression
from ledger.intake.house.tables import read_changes
from ledger.intake.records import Fields
from ledger.intake.scalars import name_of, single
from ledger.rulebook import Asset, ConditionRule, Derived, ReportKey, StepRule, Value
from ledger.rules.names import keyword, pick
from ledger.words.text import folded, label_for

Of = Literal["warband", "unit"]
KEYS = {
    "values": ("of", "opens", "floor", "cap", "label", "is"),
    "conditions": ("kind", "of", "text", "change", "permanent"),
    "report": ("label", "of"),
    "steps": ("for", "when", "after", "before", "do"),
    "assets": ("text", "do"),
}


class DeclarationReader:
    """Each method reads one name of its section. A name that is in force keeps its spelling."""

    def __init__(self, source: Source) -> None:
        self.source, self.book = source, source.book
        self.do = partial(read_do, source)

    def begin(self, section: str, name: str, typed: object, known: Iterable[Any]) -> tuple[str, Fields]:
        in_force = {each.name: each for each in known}
        name = as_known(name, in_force)
        said = (getattr(in_force.get(name), key, None) for key in ("text", "do", "change"))
        if typed is None and any(said):
            raise Refusal("only a step can be removed. To empty this one, write {} after its name.")
        return name, self.source.fields(typed or {}, KEYS[section])

    def of(self, fields: Fields, default: Of, *, needed: bool = False) -> Of:
        """In the game's own words too."""
        kinds: tuple[Of, ...] = ("warband", "unit")
        words = self.book.words

        def read(typed: object) -> Of:
            return pick(name_of(typed), kinds, "owner", lambda of: [of, getattr(words, of), getattr(words, f"{of}s")])

        if needed and "of" not in fields:
            self.source.faults.add("say whose it is, with `of: warband` or `of: unit`.")
        return fields.read("of", read, default)

    def value(self, typed_name: str, typed: object) -> Value | Derived:
        name, fields = self.begin("values", _as_a_word(typed_name), typed, (*self.book.values, *self.book.derived))
        label = fields.name("label") or label_for(typed_name)
        if "is" in fields:
            if self.of(fields, "warband") == "unit" or any(key in fields for key in ("opens", "floor", "cap")):
                self.source.faults.add("a value with `is` is a warband's, and has no `opens`, `floor` or `cap`.")
            return Derived(name, label, (), formula=fields.read("is", expression, "0"))
        of, opens = self.of(fields, "warband", needed=True), fields.number("opens") or 0
        floor = _limit(fields, "floor") if "floor" in fields.keys else 0
        return Value(name, label, of, opens, floor, _limit(fields, "cap"))

    def condition(self, values: Collection[str], name: str, typed: object) -> ConditionRule:
        name, fields = self.begin("conditions", name, typed, self.book.conditions)
        kind, change = folded(fields.name("kind")) or "condition", read_changes(fields, values)
        return ConditionRule(name, kind, self.of(fields, "unit"), fields.text("text"), change, fields.flag("permanent"))

    def report_key(self, typed_name: str, typed: object) -> ReportKey:
        said = {"label": typed} if isinstance(typed, str) else typed
        name, fields = self.begin("report", _as_a_word(typed_name), said, self.book.report)
        return ReportKey(name, fields.name("label") or label_for(typed_name), self.of(fields, "warband"))

    def step(self, anchors: Collection[str], ever: Collection[str], name: str, typed: object) -> StepRule | str:
        """Its name alone, for a step that is removed. `ever` names all that there have been."""
        if typed is None:
            if (name := as_known(name, ever)) not in ever:
                raise Refusal(
                    f"there is no declared step “{name}” to remove.{near_miss(name, ever)} A new one has a `do`."
                )
            return name
        name, fields = self.begin(
            "steps", as_known(name, ever), {"do": typed} if isinstance(typed, list) else typed, ()
        )
        each, when = (fields.read(key, expression, "") for key in ("for", "when"))
        after, before = (as_known(fields.name(key), anchors) for key in ("after", "before"))
        return StepRule(name, fields.read("do", self.do, (), needed=True), each, when, after, before)

    def asset(self, name: str, typed: object) -> Asset:
        name, fields = self.begin(
            "assets", name, {"text": typed} if isinstance(typed, str) else typed, self.book.assets
        )
        return Asset(name, fields.text("text"), fields.read("do", self.do, ()))


def _as_a_word(name: str) -> str:
    return re.sub(r"[ -]", "_", folded(name))


def _limit(fields: Fields, key: str) -> int | None:
    return None if fields.read(key, lambda typed: keyword(single(typed)), "") in ("", "none") else fields.number(key)
