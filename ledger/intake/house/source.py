"""What the readers of a rules file's sections share: its faults, and the line that each thing came from."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from ledger.errors import Refusal
from ledger.intake.faults import Faults, Place
from ledger.intake.records import Fields
from ledger.intake.scalars import name_of, single
from ledger.rulebook import Rulebook
from ledger.rules.names import keyword
from ledger.scripts.checks import MOST_DECLARED, Fault
from ledger.words.text import clean_text

_T = TypeVar("_T")
_COMMA = "Inside { }, a text or an expression with a comma needs 'quotes' around it."
_HINTS = {
    "then": "What follows goes under `do`.",
    "territories": "They go under `assets`.",
    **dict.fromkeys(("lose", "spend", "remove"), "No effect takes one item away. Count what is spent as a value."),
}


def expression(typed: object) -> str:
    """Its sense is for the checks to judge."""
    return " ".join(clean_text(single(typed), "An expression").split())


def as_known(typed: str, known: Iterable[str]) -> str:
    """In the spelling that is in force, if any is."""
    return next((name for name in known if keyword(name) == keyword(typed)), typed)


class Source:
    def __init__(self, faults: Faults, book: Rulebook) -> None:
        self.faults, self.book = faults, book
        self._origins: dict[int, tuple[object, Place, object]] = {}

    def keys(self, typed: Mapping[Any, Any], known: Collection[str], what: str = "key") -> dict[str, Any]:
        """YAML makes a key with no value of what follows a comma, in a text that has no quotes."""
        cut_off = [key for key in list(typed)[1:] if typed[key] is None and as_known(str(key), known) not in known]
        return self.faults.keys(typed, known, what, _HINTS | dict.fromkeys(cut_off, _COMMA))

    def fields(self, typed: object, known: Collection[str]) -> Fields:
        fields = Fields(typed, self.faults, self.book)
        self.keys(fields.typed, known)
        return fields

    def placed(self, thing: _T, typed: object = None) -> _T:
        """Remember that it stands here, with the keys of this mapping."""
        self._origins[id(thing)] = thing, self.faults.place, typed
        return thing

    def each_named(self, typed: object, read: Callable[[str, Any], _T]) -> Iterator[_T]:
        """A section of names, each with what is said of it. A list of names says nothing of them."""
        if not isinstance(typed, Mapping | list | None):
            raise Refusal("expected names here, each with a colon after it.")
        if len(typed or ()) > MOST_DECLARED:
            raise Refusal(f"this lists over {MOST_DECLARED} names, the most that one section may have.")
        seen = set()
        for key, said in typed.items() if isinstance(typed, Mapping) else enumerate(typed or ()):
            found = []
            with self.faults.under(typed, key):
                name, said = (name_of(said), None) if isinstance(typed, list) else (name_of(key), said)
                if keyword(name) in seen:
                    raise Refusal(f"{name} is repeated.")
                seen.add(keyword(name))
                found.append(self.placed(read(name, said), said))
            yield from found

    def blame(self, fault: Fault) -> None:
        """One in the rules that were in force before has no line."""
        _, place, typed = self._origins.get(id(fault.thing), (None, Place(), None))
        lines = (line for key, line in getattr(typed, "lines", {}).items() if keyword(str(key)) == fault.key)
        self.faults.add(fault.text, place._replace(number=next(lines, place.number), key=fault.owner))
