"""A sheet's own totals, as a check on how its costs were read."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from ledger.errors import Refusal
from ledger.intake.faults import Faults
from ledger.intake.grids import Row
from ledger.intake.scalars import price
from ledger.intake.sheets.headings import GEAR_COST, SUM, TOTAL
from ledger.intake.sheets.units import is_for_several
from ledger.rulebook import Item, Rulebook


def with_whole_costs(rows: list[Row], book: Rulebook) -> list[Row]:
    """A Cost is for one, unless a total shows that it counts a row for several only once."""
    above: list[Row] = []
    for row in rows:
        if SUM not in row.cells:
            above.insert(0, row)
            continue
        sums = list(
            accumulate(_figure(each.cells.get("cost") or each.cells.get(GEAR_COST, ""), book) for each in above)
        )
        total = _figure(row.cells[SUM], book)
        if total in sums and any(
            "cost" in each.cells and is_for_several(each) for each in above[: sums.index(total) + 1]
        ):
            return [_as_a_total(each) if is_for_several(each) and TOTAL not in each.cells else each for each in rows]
    return rows


def _as_a_total(row: Row) -> Row:
    cells = {TOTAL if meaning == "cost" else meaning: text for meaning, text in row.cells.items()}
    return row._replace(cells=cells, headings=row.headings | {TOTAL: row.headings.get("cost", TOTAL)})


def _figure(typed: str, book: Rulebook) -> int:
    with suppress(Refusal):
        return price(typed, "A cost", book)
    return 0


class Sums:
    def __init__(self, book: Rulebook, faults: Faults) -> None:
        self.book, self.faults = book, faults
        self.rows: list[tuple[int, int]] = []  # without gear and with it, the latest first
        self.checked = 0
        self.known = True

    def add(self, cost: int | None, gear: Sequence[Item]) -> None:
        """None for a row whose cost is not on the sheet, or is not paid."""
        self.rows.insert(0, (cost or 0, (cost or 0) + sum(item.cost for item in gear)))
        self.known &= cost is not None

    def check(self, typed: str) -> None:
        """A total is of the last so many rows."""
        total, since = _figure(typed, self.book), self.rows[: len(self.rows) - self.checked]
        if (
            total
            and since
            and self.known
            and not any(total in accumulate(costs) for costs in zip(*self.rows, strict=True))
        ):
            self.faults.warn(
                f"the sheet's total is {total}, but the rows above come to {sum(cost for _, cost in since)}."
            )
        self.checked, self.known = len(self.rows), True
