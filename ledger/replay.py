"""Running today's code over recorded inputs, to see whether it agrees with the record."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.commands import Start
from ledger.decide import attempt
from ledger.entries import Act
from ledger.events import Event
from ledger.fold import fold
from ledger.game import Game
from ledger.state import State
from ledger.timeline import Timeline


class Replayed(NamedTuple):
    act: Act
    verdict: Literal["agrees", "kept", "differs"]
    would: tuple[Event, ...] = ()  # by today's rules, where they do not agree
    objection: str = ""


def alike(these: Sequence[Event], those: Sequence[Event]) -> bool:
    """Whether two runs did the same. The wording of a cause may change from one release to the next."""
    if these == those:
        return True
    return len(these) == len(those) and all(
        replace(this, why="") == replace(that, why="") for this, that in zip(these, those, strict=True)
    )


def replay(timeline: Timeline, game: Game, wanted: Callable[[Act], bool]) -> Iterator[Replayed]:
    state = State()
    for act in timeline.acts:
        if wanted(act) and not isinstance(act.input, Start):
            tried = attempt(state, game, act.id, act.input)
            if not (tried.stopped or act.kept) and alike(tried.events, act.events):
                yield Replayed(act, "agrees")
            else:
                objection = str(tried.stopped or "")
                yield Replayed(act, "kept" if act.kept else "differs", () if objection else tried.events, objection)
        fold([act], state)
