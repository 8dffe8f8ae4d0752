"""The keys of a battle report. A game declares them once, as Structs; readers, prompts and forms follow."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Protocol, TypeVar, Union, get_args, get_origin

import msgspec

from ledger.errors import Refusal, Remedy
from ledger.events import Report, Side
from ledger.rulebook import Item, Rulebook, UnitType

_S = TypeVar("_S", bound=msgspec.Struct)
_SCALARS: dict[type, Literal["flag", "number"]] = {bool: "flag", int: "number"}

Own = Annotated[str, "own"]  # a unit that fought on this side
Enemy = Annotated[str, "enemy"]  # a unit that fought on another
Gear = Annotated[str, "gear"]  # the name of an item that this side holds
Kind = Annotated[str, "type"]  # the name of a type in the catalogue


class About(NamedTuple):
    """Annotates a key."""

    label: str
    floor: int = 0
    cap: int | None = None
    numbered: bool = False  # a choice may also be given by its place in the list
    repeats: bool = False  # a list may name one unit more than once
    usual: bool = False  # most reports have it, so a prompt asks for it rather than waiting to be told
    who: Callable[[Any], bool] | None = None  # which of its own side's units the key can name
    what: Callable[[Item], bool] | None = None  # which items
    # Given a state and a warband, the types that may fight for it without being on its roster. An enemy can be one.
    hires: Callable[[Any, Any], Iterable[UnitType]] | None = None
    by_model: bool = False  # a map may give a list for a group, with something for each of several models


class Field(NamedTuple):
    name: str
    kind: Literal["number", "flag", "choice", "text", "own", "enemy", "gear", "type", "list", "map", "record"]
    about: About
    required: bool = False
    options: tuple[str, ...] = ()
    parts: tuple["Field", ...] = ()  # a record's keys; or the one kind that a list, or a map by own unit, holds
    carries: "Field | None" = None  # of a row's unit: the key that names an item of theirs


class _Deciding(Protocol):
    breaches: list[Any]
    remedies: list[Remedy]


class Key(NamedTuple):
    """A place in a report, as a path and by its labels."""

    path: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()

    @staticmethod
    def side(id: str, name: str) -> "Key":
        return Key((id,), (name,))

    def within(self, name: str, label: str) -> "Key":
        return Key((*self.path, name), (*self.labels, label))

    def field(self, field: Field) -> "Key":
        return self.within(field.name, field.about.label)

    def of(self, shape: type[msgspec.Struct], name: str) -> "Key":
        return self.field(next(field for field in fields_of(shape) if field.name == name))

    def row(self, place: int) -> "Key":
        return self.within(str(place), f"no. {place + 1}")

    def fault(self, cause: str) -> Remedy:
        return Remedy("at", ".".join(self.path), label=", ".join(self.labels), cause=cause)

    @contextmanager
    def blamed(self, step: _Deciding) -> Iterator[None]:
        """Whatever the rules object to inside is this key's fault."""
        earlier = len(step.breaches)
        try:
            yield
        except Refusal as refusal:
            step.remedies.append(self.fault(str(refusal)))
            raise
        if causes := [breach.text for breach in step.breaches[earlier:]]:
            step.remedies.append(self.fault("\n".join(causes)))


STAKE = "stake"
Casualties = Annotated[dict[Own, Enemy | None], About("Out of action", usual=True)]


@cache
def fields_of(shape: type[msgspec.Struct]) -> tuple[Field, ...]:
    return tuple(
        _field(field.name, field.type, field.required, About(field.name.replace("_", " ").capitalize()))
        for field in msgspec.structs.fields(shape)
    )


def _field(name: str, hint: Any, required: bool, about: About) -> Field:
    """`msgspec.inspect` would drop the annotations, and sort the choices that are given by their place."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        about = next((mark for mark in args if isinstance(mark, About)), about)
        if kind := next((mark for mark in args if mark in ("own", "enemy", "gear", "type")), None):
            return Field(name, kind, about, required)
        return _field(name, args[0], required, about)
    if origin in (Union, UnionType):
        return _field(name, next(arg for arg in args if arg is not NoneType), False, about)
    if origin is Literal:
        return Field(name, "choice", about, required, options=args)
    if origin in (list, dict):
        part = _field(name, args[-1], True, about)
        return Field(name, "list" if origin is list else "map", about, required, parts=(part,))
    if issubclass(hint, msgspec.Struct):
        return Field(name, "record", about, required, parts=_with_bearer(fields_of(hint)))
    return Field(name, _SCALARS.get(hint, "text"), about, required)


def _with_bearer(parts: tuple[Field, ...]) -> tuple[Field, ...]:
    """A row's gear is that of the first unit that it names."""
    gear = next((part for part in parts if part.kind == "gear"), None)
    bearer = next((part for part in parts if part.kind == "own"), None)
    return tuple(part._replace(carries=gear) if part is bearer else part for part in parts)


def added_fields(book: Rulebook) -> Iterator[Field]:
    """The numbers that a rules file has added to each side."""
    for key in book.report:
        number = Field(key.name, "number", About(key.label, usual=True))
        yield number._replace(kind="map", parts=(number._replace(required=True),)) if key.of == "unit" else number


def stake_field(assets: Iterable[str]) -> Iterator[Field]:
    """Only where there is something to stake."""
    if options := tuple(assets):
        yield Field(STAKE, "choice", About("At stake", usual=True), options=options)


def by_model(told: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """A map's units, each with what is said of it. A group comes once for each model that it lists."""
    return [(id, each) for id, said in told.items() for each in (said if isinstance(said, list) else [said])]


def facts_of(part: Side | Report, shape: type[_S]) -> _S:
    return msgspec.convert(part.facts, shape)
