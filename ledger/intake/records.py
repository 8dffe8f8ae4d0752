"""Typed access to one mapping of a document. A fault is noted at its line, and a default stands in."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from ledger.errors import Refusal
from ledger.intake.faults import Faults, Place
from ledger.intake.scalars import flag, name_of, number, price, single
from ledger.rulebook import Rulebook
from ledger.rules.names import keyword
from ledger.words.text import LONGEST_NAME, clean_text

_T = TypeVar("_T")
_D = TypeVar("_D")


class Fields:
    """Keys that nobody asks for are ignored, since another program wrote them."""

    def __init__(self, typed: object, faults: Faults, book: Rulebook) -> None:
        if not isinstance(typed, Mapping):
            raise Refusal("expected keys and values here.")
        self.typed, self.faults, self.book = typed, faults, book
        self.place: Place = faults.place._replace(key="")
        self.keys: dict[str, str] = {}
        for key in typed:
            with faults.under(typed, key):
                if self.keys.setdefault(_plain(key), key) is not key:
                    raise Refusal("this key is repeated.")

    def __contains__(self, key: str) -> bool:
        value = self.typed.get(self.keys.get(_plain(key)))
        return bool(value.strip()) if isinstance(value, str) else value is not None

    def read(self, key: str, reader: Callable[[Any], _T], default: _D, *, needed: bool = False) -> _T | _D:
        with self.faults.at(self.place), self.faults.under(self.typed, typed := self.keys.get(_plain(key), key)):
            if key in self:
                return reader(self.typed[typed])
            if needed:
                raise Refusal("this needs a value.")
        return default

    def name(self, key: str, *, needed: bool = False) -> str:
        return self.read(key, name_of, "", needed=needed)

    def text(self, key: str) -> str:
        return self.read(key, lambda typed: clean_text(single(typed)), "")

    def flag(self, key: str) -> bool:
        return self.read(key, lambda typed: flag(single(typed)), False)

    def number(self, key: str) -> int | None:
        return self.read(key, lambda typed: number(single(typed), key, self.book), None)

    def price(self, key: str) -> int | None:
        return self.read(key, lambda typed: price(single(typed), key, self.book), None)

    def names(self, key: str) -> list[str]:
        return self.read(key, lambda typed: [name_of(part) for part in _listed(typed) if part], [])

    def inner(self, key: str) -> "Fields":
        empty = Fields({}, self.faults, self.book)
        return self.read(key, lambda typed: Fields(typed, self.faults, self.book), empty)

    def each(self, key: str) -> list["Fields"]:
        return self.read(key, lambda typed: list(each_of(typed, self.faults, self.book)), [])


def each_of(typed: object, faults: Faults, book: Rulebook) -> Iterator[Fields]:
    for place, part in enumerate(_listed(typed)):
        fields = None
        with faults.under(typed, place):
            fields = Fields(part, faults, book)
        if fields:
            yield fields


def _listed(typed: object) -> list[Any]:
    if not isinstance(typed, list):
        raise Refusal("expected a list here.")
    return typed


def _plain(key: str) -> str:
    return keyword(key[:LONGEST_NAME]).replace("_", "")
