"""The gear, conditions and notes that a row gives a unit or a warband."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from ledger.errors import Refusal
from ledger.intake import cells
from ledger.intake.faults import Faults
from ledger.intake.grids import Row
from ledger.intake.sheets.headings import learned
from ledger.rulebook import Item, UnitType
from ledger.rules.names import Names, keyword
from ledger.state import State
from ledger.words.text import clean_text, folded

MOST_PIECES = 10_000
_JOINED = re.compile(r"(?<![^,;\n])[^,;\n(+/]++[+/][^,;\n(]++")


@dataclass
class Past:
    items: list[Item] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Belongings:
    def __init__(self, state: State, faults: Faults) -> None:
        self.book, self.names, self.faults = state.rulebook, Names(state), faults
        self.armoury = cells.Armoury(state)
        self.unpriced: set[str] = set()
        self.pieces = 0
        self.verbatim = False  # the rows are an exported sheet's
        self.warned_of_shares = False

    def past(self, row: Row, of: str, copies: int, kind: UnitType | None = None, paid: int | None = None) -> Past:
        """Of each of the row's `copies`. `paid` is what the row says that this gear costs."""
        past = Past()
        with self.faults.at(row.of("notes")):
            if (note := row.cells.get("notes", "")) not in ("", "-"):
                past.notes.append(clean_text(note, "A note"))
        with self.faults.at(row.of("equipment")):
            if paid and self.book.purse and "equipment" not in row.stated():
                raise Refusal(f"the row pays {paid} for gear, and no column is known to list any.")
            own = [keyword(item.name) for item in kind.gear] if kind else []
            pieces: list[cells.Piece] = []
            for entry in self.entries(row, "equipment"):
                with self.faults.at(row.of("equipment")):
                    pieces += self.gear(self.armoury.recounted(entry), own, copies)
            past.items = self.priced(pieces, paid)
        for meaning, free in {"injuries": "", **learned(self.book)}.items():
            with self.faults.at(row.of(meaning)):
                for entry in self.entries(row, meaning):
                    self.count(entry.number * copies)
                    self.condition(entry, past, of, free)
        return past

    def entries(self, row: Row, meaning: str) -> Iterator[cells.Entry]:
        """Clubs also write `Sword + Shield` and `Sword / Shield`."""
        cell = row.cells.get(meaning, "")
        one_name = any(keyword(part) in self.armoury.listed for part in _JOINED.findall(cell))
        if not (self.verbatim or one_name or '"' in cell):
            cell = re.sub(r" [+/] (?![^(]{0,200}\))", ", ", cell)
        return cells.entries("" if cell == "0" else cell)

    def count(self, pieces: int) -> None:
        self.pieces += pieces
        if self.pieces > MOST_PIECES:
            self.faults.abandon(f"The sheet lists over {MOST_PIECES:,} items and conditions. Split it.")

    def gear(self, entry: cells.Entry, own: list[str], copies: int) -> list[cells.Piece]:
        """`own` names the gear that the unit's type brings anyway, and which is not added again."""
        self.count(entry.number * copies)
        if entry.number == copies > 1:
            raise Refusal(
                f"“{copies}x {entry.name}” is ambiguous in a row for {copies}: it may be one each or {copies} each. "
                f"Write what each has: {entry.name}, or {', '.join([entry.name] * min(copies, 3))}."
            )
        piece, count = self.armoury.piece(entry), entry.number
        while count and keyword(piece.item.name) in own and (piece.item.innate or not piece.described):
            own.remove(keyword(piece.item.name))
            count -= 1
        return [piece] * count

    def priced(self, pieces: list[cells.Piece], paid: int | None) -> list[Item]:
        """What was paid beyond the known prices is shared among the items that have none."""
        items = [piece.item for piece in pieces]
        unpriced = [at for at, piece in enumerate(pieces) if not piece.priced] if self.book.purse else []
        known = sum(item.cost for item in items)
        if paid is not None and not unpriced and len(items) == 1 and not pieces[0].described:
            return [replace(items[0], cost=paid)]
        if paid is not None and unpriced and paid >= known:
            share, rest = divmod(paid - known, len(unpriced))
            for nth, at in enumerate(unpriced):
                items[at] = replace(items[at], cost=share + (nth < rest))
            if len({items[at].name for at in unpriced}) > 1 and paid > known and not self.warned_of_shares:
                self.warned_of_shares = True
                self.faults.warn("gear that nothing else prices shares its row's cost evenly, here and below.")
            return items
        if paid not in (None, known) and self.book.purse:
            self.faults.warn(f"by its prices this comes to {known}, and not to the row's {paid}.")
        for name in (items[at].name for at in unpriced if folded(items[at].name) not in self.unpriced):
            self.unpriced.add(folded(name))
            self.faults.warn(f"no catalogue prices “{name}”, so it costs 0.{self.armoury.guess(name)}")
        return items

    def condition(self, entry: cells.Entry, past: Past, of: str, free: str) -> None:
        """What the game does not know is of the column's `free` kind, or else a note, as is `(Skit)` after `Hatred`."""
        for name in dict.fromkeys((entry.whole, entry.name)):
            try:
                rule = self.names.condition(name, of)
            except Refusal as refusal:
                unknown = str(refusal).partition(" There is: ")[0]
                continue
            typed_free = rule.kind in self.book.free_conditions and ":" in name
            past.conditions += [f"{rule.kind}:{rule.name}" if typed_free else rule.name] * entry.number
            if name != entry.whole:
                past.notes.append(entry.whole)
            return
        if free and of == "unit":
            past.conditions += [f"{free}:{entry.whole}"] * entry.number
        else:
            past.notes.append(entry.whole if entry.number == 1 else f"{entry.number}x {entry.whole}")
            self.faults.warn(f"{unknown} It is kept as a note.")
