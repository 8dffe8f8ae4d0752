"""Which of an act's breaches are a correction's doing, and which of its waivers still apply."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.decide.attempts import Attempt, distinct
from ledger.errors import Refusal
from ledger.log import Waiver
from ledger.rules.dice import Misfit

_ILLEGAL = "illegal"


def degrees(waivers: Iterable[Waiver]) -> dict[tuple[str, str], int]:
    return {(waiver.rule, waiver.subject): waiver.degree for waiver in waivers}


def _is_bound(waiver: Waiver) -> bool:
    """Bounds are declared in the log, so unlike other rules they are the same in every release."""
    return waiver.rule.startswith("bound:")


def breaches_as_played(trial: Attempt, bounds: list[Waiver]) -> tuple[Waiver, ...]:
    """For an act that keeps its events: the trial's objections to its input, and the bounds that those events pass."""
    passed = degrees(bounds)
    breaches = [
        replace(breach, degree=0) if _is_bound(breach) else breach
        for breach in trial.breaches
        if not _is_bound(breach) or (breach.rule, breach.subject) in passed
    ]
    if isinstance(trial.stopped, Refusal) and not isinstance(trial.stopped, Misfit) and not breaches:
        breaches.append(Waiver(_ILLEGAL, "", str(trial.stopped)))
    return distinct(breaches + bounds)


def review(
    waivers: Sequence[Waiver], breaches: Sequence[Waiver], control: Attempt | None
) -> tuple[list[Waiver], list[Waiver]]:
    """The waivers that stand, and the breaches that are new or worse than what was waived."""
    waived, anyway = degrees(waivers), degrees(control.breaches if control else ())
    if control and isinstance(control.stopped, Refusal):
        anyway[_ILLEGAL, ""] = 0
    fresh = [
        breach
        for breach in breaches
        if breach.degree > waived.get(key := (breach.rule, breach.subject), -1)
        and (_is_bound(breach) or breach.degree > anyway.get(key, -1))
    ]
    covered, outgrown = degrees(breaches), degrees(fresh)
    standing = []
    for waiver in waivers:
        key = waiver.rule, waiver.subject
        # A waiver lapses when the correction ends its breach, not when a later release stops objecting.
        forgotten = control and not _is_bound(waiver) and key not in anyway
        if key not in outgrown and (key in covered or forgotten):
            standing.append(waiver)
    return standing, fresh
