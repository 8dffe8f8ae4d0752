"""The lists that a sheet's Equipment and Injuries cells hold, read and written. docs/importing.md has the grammar."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ledger.errors import Refusal, likely_meant
from ledger.intake.scalars import price
from ledger.rulebook import Item, ItemKind
from ledger.rules.names import Names, by_keyword, keyword
from ledger.state import Holder, State
from ledger.words.text import clean_name, clean_tag, clean_text, folded, whole_number

MOST_IN_A_CELL = 1000
_LONGEST_ENTRY = 1000
NOTHING = ("", "-", "–", "—", "none", "n/a")
KINDS: dict[str, ItemKind] = {keyword(kind): kind for kind in get_args(ItemKind)}

_QUOTED = r'"(?:[^"]|"")*+"'
_BRACKETED = rf'\((?:{_QUOTED}|[^()"])*+\)'
_COUNT = r"([0-9]{1,12}) ?(?:[xX] |× ?|x(?=[A-Z]))"
# A quote counts only where a name starts, so that an inch mark is just a mark.
_ENTRY = re.compile(rf"\s*+(?:(?:{_COUNT})?{_QUOTED})?(?:{_BRACKETED}|[^,;\n(]++|\()*+")
_PARTS = re.compile(rf"(?:{_COUNT})?({_QUOTED}|.+?)(?: [xX×] ?([0-9]{{1,12}}))? ?({_BRACKETED})?", re.DOTALL)
_FIGURE = re.compile(r"([^\W\d][\w ]*?) ?(= ?[+-]?|[+\-−])([0-9]+)")
_PLAIN = re.compile(r"[^\W\d][\w '’:.!?/&+-]*")


class Entry(NamedTuple):
    """One of a cell's list: `2x Sword (melee, 20)`."""

    number: int
    name: str
    details: tuple[str, ...]
    whole: str  # the name with its brackets, for when they hold no details


def entries(cell: str) -> Iterator[Entry]:
    total = 0
    for typed in _split("" if folded(cell) in NOTHING else cell):
        clean_text(typed, "An entry", _LONGEST_ENTRY)
        if not (found := _PARTS.fullmatch(" ".join(typed.split()))):
            continue
        before, name, after, brackets = found.groups("")
        total += (count := int(before or after or 1))
        if not count or total > MOST_IN_A_CELL:
            raise Refusal(f"a count is 1 or more, and a cell lists {MOST_IN_A_CELL:,} things at most.")
        name = clean_name(_unquoted(name))
        yield Entry(count, name, tuple(_split(brackets[1:-1])), f"{name} {brackets}".strip())


def _split(text: str) -> Iterator[str]:
    return filter(None, (found[0].strip() for found in _ENTRY.finditer(text)))


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def tags(cell: str) -> tuple[str, ...]:
    typed = [] if folded(cell) in NOTHING else re.split(r"[,;\n]", cell)
    return tuple(dict.fromkeys(clean_tag(part) for part in typed if part.strip()))


class Piece(NamedTuple):
    item: Item
    priced: bool  # by the catalogue or the cell
    described: bool  # the cell says more than its name


class Armoury:
    """Turns a cell's entries into items. What an entry does not state comes from the catalogue."""

    def __init__(self, state: State) -> None:
        self.names, self.book = Names(state), state.rulebook
        self.guesses = 0
        self.listed = by_keyword(state.item_types.values())

    def piece(self, entry: Entry) -> Piece:
        listed = self.listed.get(keyword(entry.name))
        if keyword(entry.whole) not in self.listed and (described := self._described(entry, listed)):
            return described
        listed = self.listed.get(keyword(entry.whole))
        return Piece(listed or Item(clean_name(entry.whole)), bool(listed), False)

    def guess(self, name: str) -> str:
        """Comparing names is slow, so only the first few misses get a suggestion."""
        self.guesses += 1
        return likely_meant(name, (item.name for item in self.listed.values())) if self.guesses <= 20 else ""

    def recounted(self, entry: Entry) -> Entry:
        """`2 Swords` is two of a listed item. Any other name may start with a number. `Rope (x2)` is two of any."""
        if entry.number > 1 or keyword(entry.whole) in self.listed:
            return entry
        if found := re.fullmatch(r"[xX×] ?([1-9][0-9]?)", ",".join(entry.details)):
            return Entry(int(found[1]), entry.name, (), entry.name)
        if found := re.fullmatch(r"([1-9][0-9]?) (.+)", entry.whole):
            for name in (found[2], found[2].removesuffix("s")):
                if keyword(name) in self.listed:
                    return Entry(int(found[1]), name, (), name)
        return entry

    def _described(self, entry: Entry, listed: Item | None) -> Piece | None:
        """None if the brackets give neither a kind nor a price, and are not just the game's tags."""
        item, priced, understood = listed or Item(entry.name), bool(listed), False
        if len(entry.details) == 1 and entry.details[0].isdecimal():
            figure = entry.details[0][:20]
            raise Refusal(
                f"“{entry.whole}” is ambiguous: it may be a count or a price. "
                f"Write {figure}x {entry.name}, or {entry.name} ({item.kind}, {figure})."
            )
        for detail in entry.details:
            if keyword(detail) in KINDS:
                item, understood = replace(item, kind=KINDS[keyword(detail)]), True
            elif folded(detail) == "innate":
                item, priced, understood = replace(item, innate=True), True, True
            elif (cost := self._price(detail, entry)) is not None:
                item, priced, understood = replace(item, cost=cost), True, True
            else:
                item = self._with_detail(item, detail)
        if entry.details and (understood or all(folded(detail) in self.book.tags for detail in entry.details)):
            return Piece(replace(item, cost=0) if item.innate else item, priced, True)
        return None

    def _price(self, detail: str, entry: Entry) -> int | None:
        if re.fullmatch(r"[-−]?[0-9.]+", detail):
            return price(detail, f"The price of {entry.name}", self.book)
        with suppress(Refusal):
            if not re.search(r'["”+]', detail):
                return price(detail, "A price", self.book)
        return None

    def _with_detail(self, item: Item, detail: str) -> Item:
        if found := _FIGURE.fullmatch(detail):
            name, sign, digits = found.groups()
            amount = whole_number(sign.lstrip("= ") + digits, name)
            if sign.startswith("="):
                return replace(item, profile=item.profile | {"_".join(folded(name).split()): amount})
            with suppress(Refusal):
                return replace(item, effects=item.effects | {self.names.value(name, "unit"): amount})
        return replace(item, tags=tuple(dict.fromkeys((*item.tags, clean_tag(_unquoted(detail))))))


def equipment_cell(items: Iterable[Item]) -> str:
    """The items in full, so that they read back the same with no catalogue."""
    return _cell(f"{_name(item.name)} ({', '.join(_details(item))})" for item in items)


def conditions_cell(state: State, holder: Holder) -> str:
    free = state.rulebook.free_conditions
    return _cell(_name(f"{held.kind}:{held.name}" if held.kind in free else held.name) for held in holder.conditions)


def _cell(written: Iterable[str]) -> str:
    return ", ".join(text if count == 1 else f"{count}x {text}" for text, count in Counter(written).items())


def _name(name: str) -> str:
    plain = _PLAIN.fullmatch(name) and not re.search(r" [xX] ?[0-9]+$", name) and folded(name) not in NOTHING
    return name if plain else _quoted(name)


def _details(item: Item) -> Iterator[str]:
    yield item.kind
    yield "innate" if item.innate else str(item.cost)
    for name in item.tags:
        plain = re.fullmatch(r"[a-z][a-z-]*", name) and keyword(name) not in (*KINDS, "innate", "free")
        yield name if plain else _quoted(name)
    yield from (f"{name} {amount:+d}" for name, amount in item.effects.items())
    yield from (f"{name}={amount}" for name, amount in item.profile.items())
