"""Looking things up in a game's tables, and checking that a table is whole."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ledger.errors import Refusal
from ledger.rulebook import ConditionRule, Row, Table
from ledger.rules.dice import Dice
from ledger.state import State
from ledger.words.text import LARGEST_NUMBER

_FEW_TOTALS = 100


@lru_cache(maxsize=1024)
def span(roll: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(\+)|[-–]\s*([0-9]{1,9}))?\s*", roll)
    if not match:
        raise Refusal(f"“{roll}” is not a roll: write 7, 3-6 or 41+.")
    return int(match[1]), LARGEST_NUMBER if match[2] else int(match[3] or match[1])


def among(rolls: str, number: int) -> bool:
    """Whether a list such as `11-21, 61` holds the number."""
    return any(low <= number <= high for low, high in map(span, filter(None, rolls.split(","))))


def covers(rolls: str, dice: Dice) -> bool:
    """Whether such a list holds every total of the dice."""
    edges = {span(roll)[1] + 1 for roll in rolls.split(",")}
    return all(among(rolls, total) for total in _telling_totals(dice, edges))


def _telling_totals(dice: Dice, edges: Iterable[int]) -> Iterable[int]:
    """Of big dice, only the totals at which a row or the dice begin or end can show anything new."""
    totals = dice.totals()
    return totals if len(totals) <= _FEW_TOTALS else {totals[0], totals[-1], *filter(totals.__contains__, edges)}


def row_for(table: Table, number: int) -> Row:
    """The row that holds the number. One beyond either end, by a bonus or a debt, takes the nearest row."""
    for row in table.rows:
        low, high = span(row.roll)
        if low <= number <= high:
            return row
    return min(table.rows, key=lambda row: min(abs(number - end) for end in span(row.roll)))


def row_on(table: Table, number: int) -> Row | None:
    """Of a sparse table."""
    return next((row for row in table.rows if among(row.roll, number)), None)


def gaps_and_overlaps(table: Table, open_ended: bool = False) -> Iterator[str]:
    """An `open_ended` table may have rows past the ends of its dice, for a bonus to reach."""
    if not table.rows:
        yield "it has no rows"
        return
    spans = [(*span(row.roll), row) for row in table.rows]
    first, last = min(low for low, _, _ in spans), max(high for _, high, _ in spans)
    edges = {edge for low, high, _ in spans for edge in (low - 1, low, high, high + 1)}
    numbers = sorted(edge for edge in edges if first <= edge <= last)
    if table.dice:
        totals = (dice := Dice.parse(table.dice)).totals()
        beyond = [edge for edge in numbers if open_ended and not totals[0] <= edge <= totals[-1]]
        numbers = sorted({*_telling_totals(dice, edges), *beyond})
    for low, high, row in spans:
        if not any(low <= number <= high for number in numbers):
            yield f"{row.name} is on {row.roll}, which cannot come up"
    for number in numbers:
        names = [row.name for low, high, row in spans if low <= number <= high]
        if not (names or table.sparse):
            yield f"there is a gap: no row for {number}"
        elif len(names) > 1:
            yield f"there is an overlap: {number} is both {names[0]} and {names[1]}"


def condition_of(row: Row) -> ConditionRule:
    return ConditionRule(row.condition_name, row.gives, text=row.text, change=row.change, permanent=row.permanent)


def condition_rules(state: State) -> dict[str, ConditionRule]:
    """Every condition that the game declares or that a table in force can give, by name."""
    rules = {rule.name: rule for rule in state.rulebook.conditions}
    for table in state.tables.values():
        for row in table.rows:
            if row.gives:
                rules.setdefault(row.condition_name, condition_of(row))
    return rules
