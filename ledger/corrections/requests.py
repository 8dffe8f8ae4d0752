"""The corrections that can be asked for."""

from typing import Any

from msgspec import Struct


class Amend(Struct, frozen=True):
    """Give a question another `value`, a battle another `report`, or a battle or an act other `options`.

    An option given as text is read as the command line's is. Any other value replaces the act's own whole.
    """

    ref: str
    value: str = ""
    report: Any = None
    options: dict[str, Any] = {}


class Retract(Struct, frozen=True):
    ref: str


class Reinstate(Struct, frozen=True):
    ref: str


class Reopen(Struct, frozen=True):
    """Undo a battle's post-game, for one warband or for all."""

    battle: str
    warband: str = ""


class Insert(Struct, frozen=True):
    """A battle entered late."""

    report: Any
    before: str


Correction = Amend | Retract | Reinstate | Reopen | Insert
