"""A fault names the declaration or effect that has it, so that a reader of files can give its line."""

from typing import NamedTuple


class Fault(NamedTuple):
    thing: object
    key: str  # of the thing, as a file spells it
    owner: str  # the value, step, table or the like that it is part of
    text: str
