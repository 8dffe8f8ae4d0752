"""Running today's code over recorded inputs, to see whether it agrees with the record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.commands import Start
from ledger.decide.attempts import Attempt, attempt
from ledger.events import Event
from ledger.game import Game
from ledger.log import Act, Timeline
from ledger.log.fold import fold
from ledger.state import State


class Replayed(NamedTuple):
    act: Act
    verdict: Literal["agrees", "kept", "differs"]
    would: tuple[Event, ...] = ()  # by today's rules, where they do not agree
    objection: str = ""
    new_rule: str = ""  # that the release which stored it did not have


def alike(these: Sequence[Event], those: Sequence[Event]) -> bool:
    """Whether two runs did the same. The wording of a cause may change from one release to the next."""
    return these == those or [replace(this, why="") for this in these] == [replace(that, why="") for that in those]


def attempts(acts: Iterable[Act], game: Game, wanted: Callable[[Act], bool]) -> Iterator[tuple[Act, Attempt]]:
    """Each wanted act of an account, tried on the state before it."""
    state = State()
    for act in acts:
        if wanted(act) and not isinstance(act.input, Start):
            yield act, attempt(state, game, act.id, act.input)
        fold([act], state)


def replay(timeline: Timeline, game: Game, wanted: Callable[[Act], bool]) -> Iterator[Replayed]:
    return (_judged(act, tried) for act, tried in attempts(timeline.acts, game, wanted))


def _judged(act: Act, tried: Attempt) -> Replayed:
    if tried.stopped:
        return Replayed(act, "kept" if act.kept else "differs", objection=str(tried.stopped))
    if act.kept:
        return Replayed(act, "kept", tried.events)
    if not alike(tried.events, act.events):
        return Replayed(act, "kept" if tried.new_rule else "differs", tried.events, new_rule=tried.new_rule)
    waived = {(waiver.rule, waiver.subject) for waiver in act.waivers}
    if unwaived := [breach.text for breach in tried.breaches if (breach.rule, breach.subject) not in waived]:
        return Replayed(act, "kept", tried.events, new_rule=" ".join(unwaived))
    return Replayed(act, "agrees")
