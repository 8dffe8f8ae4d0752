"""A sheet's own totals, as a check on how its costs were read."""

from contextlib import suppress
from itertools import accumulate, islice

from ledger.errors import Refusal, Remedy
from ledger.intake.faults import Faults
from ledger.intake.grids import Row
from ledger.intake.scalars import price
from ledger.intake.sheets.headings import GEAR_COST, SUM, TOTAL, WHOLE
from ledger.intake.sheets.units import is_for_several
from ledger.rulebook import Rulebook


def with_whole_costs(rows: list[Row], book: Rulebook, faults: Faults) -> list[Row]:
    """A Cost is for one, unless a total shows that it counts a row for several only once."""
    costs: list[int] = []  # the latest first
    since: int | None = None  # how many rows lie below the last that is for several
    for row in rows:
        if SUM not in row.cells:
            costs.insert(0, _figure(row.cells.get("cost") or row.cells.get(GEAR_COST, ""), book))
            since = 0 if "cost" in row.cells and is_for_several(row) else None if since is None else since + 1
        elif since is not None and _figure(row.cells[SUM], book) in islice(accumulate(costs), since, None):
            return [each._replace(cells=each.cells | {WHOLE: SUM}) if is_for_several(each) else each for each in rows]
    priced = [(row, _figure(row.cells["cost"], book)) for row in rows if "cost" in row.cells and TOTAL not in row.cells]
    dearest = max((cost for row, cost in priced if not is_for_several(row)), default=0)
    for row, cost in (each for each in priced if is_for_several(each[0]) and each[1] > dearest * 2 / 3 > 0):
        remedy = Remedy("column", f"{row.headings['cost']}=total")
        faults.warn(f"{cost} was read as the price of each, and not of them all.", row.of("cost"), remedy)
    return rows


def _figure(typed: str, book: Rulebook) -> int:
    with suppress(Refusal):
        return price(typed, "A cost", book)
    return 0


class Sums:
    def __init__(self, book: Rulebook, faults: Faults) -> None:
        self.book, self.faults = book, faults
        self.bare: list[int] = []  # what each row costs, the latest first
        self.armed: list[int] = []
        self.living: list[int] = []
        self.checked = 0

    def add(self, cost: int, gear: int, *, dead: bool = False) -> None:
        self.living.insert(0, 0 if dead else cost + gear)
        self.bare.insert(0, cost)
        self.armed.insert(0, cost + gear)

    def check(self, typed: str, *, paying: bool) -> None:
        """A total is of the last so many rows."""
        total, since = _figure(typed, self.book), self.armed[: len(self.armed) - self.checked]
        self.checked = len(self.armed)
        if not (total and since) or total in accumulate(self.armed) or total in accumulate(self.living):
            return
        if total not in accumulate(self.bare):
            self.faults.warn(f"the sheet's total is {total}, but the rows above come to {sum(since)}.")
        elif paying:
            self.faults.warn(f"the sheet's total is {total}. With their gear the rows above come to {sum(since)}.")
