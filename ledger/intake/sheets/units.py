"""A row of a roster sheet becomes its units."""

import re
from collections import Counter

from msgspec.structs import replace

from ledger.commands import Veteran
from ledger.decide.lists import Lists
from ledger.errors import Refusal
from ledger.intake import cells
from ledger.intake.grids import Row
from ledger.intake.scalars import number, price
from ledger.intake.sheets.belongings import Belongings
from ledger.intake.sheets.fates import is_away, is_ticked
from ledger.intake.sheets.headings import GEAR_COST, QTY, SECTION, STATUS, TOTAL, WHOLE, ticked
from ledger.intake.vocabulary import role_in, role_named
from ledger.rulebook import MODELS, Role, UnitType
from ledger.words.text import LONGEST_NAME, clean_name, folded, within

MOST_UNITS = 200
_COUNTED = re.compile(r"([0-9]{1,12}) ?(?:[xX] |× ?|x(?=[A-Z]))(.+)|(.+?) \(?(?:x|×|X(?= ?[0-9]+\))) ?([0-9]{1,12})\)?")
_PERHAPS_COUNTED = re.compile(r"([2-9]|1[0-9]) (\D+(?:s|men))|(\D+(?:s|men)) \(([2-9]|1[0-9])\)")
_LEADS = re.compile(r"(.+?) (?:\(leader\)|\[leader\]|[-–] leader)", re.IGNORECASE)


def is_for_several(row: Row) -> bool:
    name = row.cells.get("name") or row.cells.get("type", "")
    return row.stated().get(QTY, "1").strip("xX× ") != "1" or bool(_COUNTED.fullmatch(name[:LONGEST_NAME]))


class Units:
    """Of one warband."""

    def __init__(self, lists: Lists, belongings: Belongings, *, new: bool) -> None:
        self.lists, self.belongings, self.new = lists, belongings, new
        self.faults, self.verbatim = belongings.faults, belongings.verbatim
        self.state, self.book = lists.state, lists.state.rulebook
        self.numbered: Counter[str] = Counter()

    def counted(self, row: Row, typed: str) -> tuple[str, int]:
        """The name, and how many the row is for."""
        name, count = " ".join(typed.split()), None
        if QTY in row.stated():
            with self.faults.at(row.of(QTY)):
                count = within(price(row.cells[QTY].strip("xX× "), "Qty", self.book), "Qty", 0, MOST_UNITS)
        with self.faults.at(row.of("name")):
            name = clean_name(typed)
            if (found := _COUNTED.fullmatch(name)) and self.verbatim:
                self.faults.warn(f"“{name}” is one name, as every name of an exported sheet is.")
            elif found:
                named = within(int(found[1] or found[4]), "A count", 0, MOST_UNITS)
                if count not in (None, named):
                    raise Refusal(f"it says {named}, and the column {row.headings[QTY]} says {count}.")
                return (found[2] or found[3]).strip(), named
            elif (found := _PERHAPS_COUNTED.fullmatch(name)) and count is None and not self.names_groups():
                many, who = found[1] or found[4], found[2] or found[3]
                raise Refusal(f"“{name}” is ambiguous. For {many}, write {many}x {who}. For one, give a Qty of 1.")
        return name, 1 if count is None else count

    def names_groups(self) -> bool:
        """Where a unit is itself a group, `12 Spearmen` is its name."""
        return self.verbatim or folded(self.book.words.unit) == "group"

    def read(self, row: Row) -> list[Veteran]:
        typed = row.stated()
        name, count = self.counted(row, row.cells.get("name") or typed["type"])
        if "name" not in row.cells:
            typed["type"] = name
        if not self.verbatim and (led := _LEADS.fullmatch(name)):
            name, typed["role"] = led[1], "leader"
        if not self.verbatim and (led := _LEADS.fullmatch(typed.get("type", ""))):
            typed |= {"type": "" if role_in(led[1], self.book) else led[1], "role": "leader"}
        unit, listed = self.hired(row, typed, name, count if WHOLE in row.cells else 1)
        paid = self.paid_for_gear(row, unit.cost, count)
        past = self.belongings.past(row, "unit", count, listed, paid)
        # A row's Total is all that was paid, unless the row prices its gear beside a Cost.
        all_in = self.book.purse and paid is None and "(" not in typed.get("equipment", "")
        if TOTAL in typed and count and (unit.cost is None or all_in):
            with self.faults.at(row.of(TOTAL)):
                rest = self.share(row.cells[TOTAL], "A total", count) - sum(item.cost for item in past.items)
                unit = replace(unit, cost=within(rest, "Without the gear it", 0, None))
        elif unit.cost is None and not listed:
            unit = self.unpriced(unit)
        with self.faults.at(row.of(STATUS)):
            if is_away(status := typed.get(STATUS, ""), name):
                past.notes.append(clean_name(status, "A status"))
                self.faults.warn(f"{name} joins ready, with “{status[:40]}” as a note. A ruling can change that.")
        unit = replace(unit, items=tuple(past.items), conditions=tuple(past.conditions), notes="\n".join(past.notes))
        if count > 1 and self.book.is_group(self.lists.hire(unit, listed).role.name):
            unit, count = replace(unit, set=unit.set | {MODELS.name: count}), 1
        if count == 1 and folded(name) not in self.numbered:
            self.numbered.update([] if "name" in row.cells else [folded(name)])
            return [unit]
        first = self.numbered[folded(name)] + 1
        self.numbered[folded(name)] += count
        return [replace(unit, name=f"{name[: LONGEST_NAME - 4]} {nth}") for nth in range(first, first + count)]

    def costs(self, units: list[Veteran]) -> tuple[int, int]:
        """Of one row's units, and of their gear."""
        if not units:
            return 0, 0
        first, models = units[0], sum(unit.set.get(MODELS.name) or 1 for unit in units)
        if (cost := first.cost) is None:
            cost = self.lists.hire(first, self.lists.type_named(first.type) if first.type else None).price or 0
        return models * cost, models * sum(item.cost for item in first.items)

    def hired(self, row: Row, typed: dict[str, str], name: str, sharing: int) -> tuple[Veteran, UnitType | None]:
        kind, role, cost, listed = "", None, None, None
        tags: tuple[str, ...] = ()
        with self.faults.at(row.of("role")):
            role = role_named(typed["role"], self.book) if "role" in typed else None
        with self.faults.at(row.of("cost")):
            cost = self.share(typed["cost"], "Cost", sharing) if "cost" in typed else None
        with self.faults.at(row.of("tags")):
            tags = cells.tags(typed.get("tags", ""))
        with self.faults.at(row.of("type")):
            if typed.get("type"):
                kind, listed, role = self.typed(clean_name(typed["type"]), role, bool({"cost", TOTAL} & set(typed)))
        for meaning, marked in ticked(self.book).items():  # from the highest
            if is_ticked(typed.get(meaning, "")):
                tick = role_named(marked, self.book)
                role = tick if tick.leads else role or tick
        if not role and not (listed and listed.role):
            role = role_in(row.cells.get(SECTION, ""), self.book)
        return Veteran(name, kind, role.name if role else "", cost, tags, self.values(row)), listed

    def typed(self, kind: str, role: Role | None, priced: bool) -> tuple[str, UnitType | None, Role | None]:
        """The type, as it is stored and listed, and the role. Many clubs' Type is our Role."""
        try:
            listed = self.lists.type_named(kind)
        except Refusal as unlisted:
            if not role and (role := role_in(kind, self.book)):
                return "", None, role
            if self.lists.types and not priced:
                raise Refusal(f"{unlisted} An unlisted type needs a Cost.") from None
            return kind, None, role
        return listed.stored_as, listed, role

    def share(self, typed: str, what: str, count: int) -> int:
        share, rest = divmod(total := price(typed, what, self.book), count or 1)
        if rest:
            raise Refusal(f"{total} cannot be shared among {count}.")
        return share

    def paid_for_gear(self, row: Row, cost: int | None, count: int) -> int | None:
        with self.faults.at(row.of(GEAR_COST)):
            if GEAR_COST in row.stated():
                return price(row.cells[GEAR_COST], "The gear's cost", self.book)
        with self.faults.at(row.of(TOTAL)):
            if TOTAL in row.stated() and cost is not None and count and self.book.purse:
                if (beyond := self.share(row.cells[TOTAL], "A total", count) - cost) < 0:
                    raise Refusal(f"it is less than the {count * cost} that the row costs.")
                (many, rest), unread = divmod(beyond, cost or 1), set(row.texts) - {*row.cells.values()}
                if many and not rest and QTY not in row.headings and str(many + 1) in unread:
                    raise Refusal(f"it is {many + 1} × {cost}, and no column is known to give the Qty.")
                return beyond or None
        return None

    def unpriced(self, unit: Veteran) -> Veteran:
        by_role = (role_named(unit.role, self.book) if unit.role else self.book.roles[-1]).cost
        if by_role is None and self.book.purse and self.new:
            self.faults.add(f"nothing prices {unit.name}. Give a Cost, or a listed Type.")
        elif by_role is None and self.book.purse:
            self.faults.warn(f"nothing prices {unit.name}, who costs 0.")
        needed = unit.type or (self.new and by_role is None and self.book.purse)  # an unlisted type needs a cost
        return replace(unit, cost=by_role or 0) if needed else unit

    def values(self, row: Row) -> dict[str, int | None]:
        values: dict[str, int | None] = {}
        for column, typed in row.cells.items():
            if (value := self.state.declared.get(column)) and value.of == "unit":
                with self.faults.at(row.of(column)):
                    if folded(typed) not in cells.NOTHING:
                        values[column] = number(typed, value.label, self.book)
                    elif value.opens is None:
                        values[column] = None
        return values
