"""The keys of a battle report. A game declares them once, as Structs; readers, prompts and forms follow."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import msgspec

from ledger.events import Report, Side

_S = TypeVar("_S", bound=msgspec.Struct)
_SCALARS: dict[type, Literal["flag", "number"]] = {bool: "flag", int: "number"}

Own = Annotated[str, "own"]  # a unit that fought on this side
Enemy = Annotated[str, "enemy"]  # a unit that fought on another
Gear = Annotated[str, "gear"]  # the name of an item that this side holds


class About(NamedTuple):
    """Annotates a key."""

    label: str
    floor: int = 0
    cap: int | None = None
    numbered: bool = False  # a choice may also be given by its place in the list
    repeats: bool = False  # a list may name one unit more than once
    usual: bool = False  # most reports have it, so a prompt asks for it rather than waiting to be told


class Field(NamedTuple):
    name: str
    kind: Literal["number", "flag", "choice", "text", "own", "enemy", "gear", "list", "map", "record"]
    about: About
    required: bool = False
    options: tuple[str, ...] = ()
    parts: tuple["Field", ...] = ()  # a record's keys; or the one kind that a list, or a map by own unit, holds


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
        if kind := next((mark for mark in args if mark in ("own", "enemy", "gear")), None):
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
        return Field(name, "record", about, required, parts=fields_of(hint))
    return Field(name, _SCALARS.get(hint, "text"), about, required)


def facts_of(part: Side | Report, shape: type[_S]) -> _S:
    return msgspec.convert(part.facts, shape)
