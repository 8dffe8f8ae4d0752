"""The house-rules file, read and written. It may hold everything in force, or only what differs."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger.commands import House
from ledger.decide.house import table_faults
from ledger.decide.prepare import Preparer
from ledger.errors import Refusal, Remedy
from ledger.game import Game
from ledger.intake.documents import parse_document, quoted, read_text
from ledger.intake.faults import Faults
from ledger.intake.records import Fields
from ledger.intake.scalars import flag, number, single
from ledger.log import Timeline
from ledger.rulebook import HouseRule, Row, Setting, Table
from ledger.rules.names import keyword, pick_word
from ledger.rules.tables import condition_rules, span
from ledger.state import State
from ledger.words.text import aside, clean_name, clean_text

MOST_ROWS = 200


def read_house(data: bytes, source: str, timeline: Timeline, game: Game) -> tuple[House, list[str]]:
    """What the file would change, and warnings."""
    text, warnings = read_text(data, source)
    if not isinstance(document := parse_document(text, source), Mapping):
        raise Refusal(f"{source} lists no `rules` or `tables`.", Remedy("house"))
    reader = _Reader(timeline, game, Faults(f"The house rules were not changed by {source}:"))
    reader.section(document, ["game", "rules", "tables", *timeline.state.house, *timeline.state.tables], "house rule")
    reader.faults.refuse()
    state = timeline.state
    rules = {name: value for name, value in reader.rules.items() if value != state.house[name]}
    return House(rules, {name: table for name, table in reader.tables.items() if table != state.tables[name]}), warnings


class _Reader:
    def __init__(self, timeline: Timeline, game: Game, faults: Faults) -> None:
        self.state, self.game, self.faults = timeline.state, game, faults
        self.book = self.state.rulebook
        self.prepare = Preparer(timeline, game, self.state, None)
        self.rules: dict[str, Setting] = {}
        self.tables: dict[str, Table] = {}

    def section(self, typed: object, known: list[str], what: str) -> None:
        """Rules and tables may stand under their headings or at the top."""
        if not isinstance(typed := typed or {}, Mapping):
            raise Refusal(f"expected names with their settings here, such as `{known[0]}: …`.")
        for name, key in self.faults.keys(typed, known, what).items():
            with self.faults.under(typed, key):
                self.entry(name, typed[key], what)

    def entry(self, name: str, typed: Any, what: str) -> None:
        if name == "game":
            if keyword(single(typed)) not in ("", keyword(self.book.game), keyword(self.book.title)):
                raise Refusal(f"these rules are for {typed[:60]}, and this campaign plays {self.book.title}.")
        elif name == "rules":
            self.section(typed, list(self.state.house), "house rule")
        elif name == "tables":
            self.section(typed, list(self.state.tables), "table")
        elif name in (self.rules if (is_rule := name in self.state.house and what != "table") else self.tables):
            raise Refusal(f"{name} is repeated.")
        elif is_rule:
            self.rules[name] = self.setting(next(rule for rule in self.book.house if rule.name == name), typed)
        else:
            self.tables[name] = self.table(name, typed)

    def setting(self, rule: HouseRule, typed: object) -> Setting:
        text = ",".join(map(single, typed)) if isinstance(typed, list) else single(typed)
        value: Setting = clean_text(text, longest=1000)
        if isinstance(rule.default, bool):
            value = flag(text)
        elif isinstance(rule.default, int):
            value = number(text, rule.name, self.book)
        prepared = self.prepare(House({rule.name: value}))
        assert isinstance(prepared, House)
        return prepared.set[rule.name]

    def table(self, name: str, typed: object) -> Table:
        old, before = self.state.tables[name], len(self.faults)
        fields = self.fields({"rows": typed} if isinstance(typed, list) else typed, ["label", "dice", "whole", "rows"])
        whole, listed = fields.flag("whole"), fields.each("rows")
        if len(listed) > MOST_ROWS:
            raise Refusal(f"a table has {MOST_ROWS} rows at most.")
        rows = [row for part in listed if (row := self.row(part, () if whole else old.rows))]
        if not whole:
            kept = (row for row in old.rows if not any(_overlap(row, new) for new in rows))
            rows = sorted((*kept, *rows), key=lambda row: span(row.roll))
        table = Table(fields.name("label") or old.label, tuple(rows), fields.name("dice").lower() or old.dice)
        if len(self.faults) == before and table != old:
            for fault in table_faults(self.state, self.game, name, table):
                self.faults.add(f"{fault}.")
        return table

    def fields(self, typed: object, known: list[str]) -> Fields:
        fields = Fields(typed, self.faults, self.book)
        self.faults.keys(fields.typed, known)
        return fields

    def row(self, fields: Fields, old: tuple[Row, ...]) -> Row | None:
        """On the same roll, and under no other name, a row keeps what the file does not mention."""
        with self.faults.at(fields.place):
            keys = self.faults.keys(fields.typed, Row.__struct_fields__)
        roll = fields.read("roll", lambda typed: _roll(single(typed)), "", needed=True)
        if not roll:
            return None
        name = fields.name("name")
        same = (row for row in old if span(row.roll) == span(roll) and keyword(name) in ("", keyword(row.name)))
        row = next(same, None) or Row(roll, fields.name("name", needed=True))
        given: dict[str, Any] = {
            "text": fields.text("text"),
            "change": self.change(fields.inner("change")),
            "gives": fields.read("gives", self.kind_of_condition, ""),
            "condition": fields.name("condition"),
            "permanent": fields.flag("permanent"),
            "then": fields.name("then"),
            "amount": fields.number("amount") or 0,
            "options": tuple(fields.names("options")),
        }
        return replace(row, **{key: value for key, value in given.items() if key in keys})

    def change(self, fields: Fields) -> dict[str, int]:
        keys = self.faults.keys(fields.typed, self.state.declared, "value")
        return {name: amount for name, key in keys.items() if (amount := fields.number(key)) is not None}

    def kind_of_condition(self, typed: object) -> str:
        shipped = (row.gives for table in self.book.tables.values() for row in table.rows if row.gives)
        kinds = dict.fromkeys(("injury", *shipped, *(rule.kind for rule in condition_rules(self.state).values())))
        return pick_word(clean_name(single(typed)), kinds, "kind of condition")


def _roll(typed: str) -> str:
    low, high = span(roll := clean_name(typed, "A roll"))
    if low > high:
        raise Refusal(f"“{roll}” runs backwards: write {high}-{low}.")
    return "".join(roll.split()).replace("–", "-")


def _overlap(one: Row, other: Row) -> bool:
    (low, high), (other_low, other_high) = span(one.roll), span(other.roll)
    return low <= other_high and other_low <= high


def house_file(state: State) -> str:
    """The rules and tables in force, as a file that changes nothing when it is read back."""
    return "\n".join(_lines(state)) + "\n"


def _lines(state: State) -> Iterator[str]:
    yield "# A rule or a table that is left out stays as it is."
    yield f"game: {state.rulebook.game}"
    yield "\nrules:"
    for rule in state.rulebook.house:
        setting = f"  {rule.name}: {_written(state.house[rule.name])}"
        yield aside(f"{setting:<32}  # {' '.join(rule.text.split())}", *rule.choices)
    if state.tables:
        yield "\n# `whole: true` says that these are all of a table's rows. Without it, list only the rows that differ."
        yield "tables:"
    for name, table in state.tables.items():
        yield f"  {name}:\n    label: {quoted(table.label)}"
        if table.dice:
            yield f"    dice: {table.dice}"
        yield "    whole: true\n    rows:"
        yield from (f"      - {_written(msgspec.to_builtins(row))}" for row in table.rows)


def _written(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{quoted(key)}: {_written(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    return quoted(value) if isinstance(value, str) else str(value).lower()
