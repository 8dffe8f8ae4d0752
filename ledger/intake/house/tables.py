"""A table of a rules file: a new one, or the rows that differ from those in force."""

from collections.abc import Collection
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger.errors import Refusal, likely_meant, near_miss
from ledger.intake.house.effects import one_roll, read_do
from ledger.intake.house.source import Source, as_known
from ledger.intake.records import Fields
from ledger.intake.scalars import name_of
from ledger.rulebook import Row, Table
from ledger.rules.dice import Dice
from ledger.rules.names import keyword
from ledger.rules.tables import condition_rules, gaps_and_overlaps, span
from ledger.state import State
from ledger.words.text import folded, label_for

MOST_ROWS = 200


def read_changes(fields: Fields, values: Collection[str]) -> dict[str, int]:
    """The `change` of a row or a condition."""
    inner = fields.inner("change")
    keys = inner.faults.keys(inner.typed, values, "value")
    return {name: amount for name, key in keys.items() if (amount := inner.number(key)) is not None}


class TableReader:
    """`values` and `kinds` include those that the file itself declares."""

    def __init__(self, source: Source, state: State, values: Collection[str], kinds: Collection[str]) -> None:
        self.source, self.state, self.values = source, state, values
        shipped = (row.gives for table in state.rulebook.tables.values() for row in table.rows if row.gives)
        self.kinds = dict.fromkeys(
            ("injury", *shipped, *(rule.kind for rule in condition_rules(state).values()), *kinds)
        )
        self.faulty: set[str] = set()  # tables whose rows could not all be read, so that a gap is no news

    def table(self, typed_name: str, typed: object) -> tuple[str, Table]:
        name, before = as_known(folded(typed_name), self.state.tables), len(self.source.faults)
        said = {"rows": typed} if isinstance(typed, list) else typed
        fields = self.source.fields(said, ["label", "dice", "whole", "rows"])
        old = self.state.tables.get(name) or Table(label_for(typed_name), ())
        coded = self.state.rulebook.has_coded(name)  # its dice cannot change, whatever they are
        dice = fields.read("dice", lambda said: name_of(said).lower() if coded else str(Dice.parse(name_of(said))), "")
        if "dice" not in fields and not old.rows:
            guess = near_miss(typed_name, self.state.tables)
            raise Refusal(f"There is no table called “{typed_name}”.{guess} A new table needs its `dice`.")
        if len(listed := fields.each("rows")) > MOST_ROWS:
            raise Refusal(f"a table has {MOST_ROWS} rows at most.")
        whole = fields.flag("whole") or (not coded and _complete(old, dice, listed))
        rows = [row for part in listed if (row := self.row(part, () if whole else old.rows))]
        if not whole:
            kept = (row for row in old.rows if not any(_overlap(row, new) for new in rows))
            rows = sorted((*kept, *rows), key=lambda row: span(row.roll))
        if len(self.source.faults) > before:
            self.faulty.add(name)
        dice = dice or old.dice or ("" if old.rows else "d6")
        table = Table(fields.name("label") or old.label, tuple(rows), dice, old.sparse)
        return name, self.source.placed(table, said)

    def row(self, fields: Fields, old: tuple[Row, ...]) -> Row | None:
        """On the same roll, and under no other name, a row keeps what the file does not mention."""
        with self.source.faults.at(fields.place):
            keys = self.source.keys(fields.typed, Row.__struct_fields__)
            if not (roll := fields.read("roll", one_roll, "", needed=True)):
                return None
            name = fields.name("name")
            same = (row for row in old if span(row.roll) == span(roll) and keyword(name) in ("", keyword(row.name)))
            row = next(same, None) or Row(roll, fields.name("name", needed=True))
            given: dict[str, Any] = {
                "text": fields.text("text"),
                "change": read_changes(fields, self.values),
                "gives": fields.read("gives", self.kind_of_condition, ""),
                "condition": fields.name("condition"),
                "permanent": fields.flag("permanent"),
                "then": fields.name("then"),
                "amount": fields.number("amount") or 0,
                "options": tuple(fields.names("options")),
                "do": fields.read("do", partial(read_do, self.source), ()),
            }
            row = replace(row, **{key: value for key, value in given.items() if key in keys})
            return self.source.placed(row, fields.typed)
        return None

    def kind_of_condition(self, typed: object) -> str:
        """A new kind needs no declaration, unless it looks like a slip."""
        kind = as_known(folded(name_of(typed)), self.kinds)
        if kind not in self.kinds and (guess := likely_meant(kind, self.kinds, cutoff=0.8)):
            raise Refusal(f"There is no kind of condition called “{kind}”.{guess} If it is new, list it in `kinds`.")
        return kind


def _complete(old: Table, dice: str, listed: list[Fields]) -> bool:
    """A file's own table is replaced by one that comes with other dice, or with dice and a row for every roll."""
    if not dice or dice != old.dice:
        return bool(dice)
    try:
        rows = tuple(Row(one_roll(row.typed.get(row.keys.get("roll"))), "") for row in listed)
    except Refusal:
        return False
    return not any(gaps_and_overlaps(Table("", rows, dice), open_ended=True))


def _overlap(one: Row, other: Row) -> bool:
    (low, high), (other_low, other_high) = span(one.roll), span(other.roll)
    return low <= other_high and other_low <= high
