"""Each player's faces against what fair dice give.

Only faces typed from table dice count: never the ledger's rolls, bare totals, or rolls no longer in force.
The test is Pearson's chi-squared, made only where each face is expected often enough for it to hold. The 5% chance
of a false alarm is shared among all the tests made (Bonferroni), so a large club does not produce a suspect by chance.
"""

import math
from typing import Literal

from msgspec import Struct

from ledger.events import DiceRolled
from ledger.log import Timeline
from ledger.rules.dice import sides_rolled
from projections.involved import roller

LEAST_EXPECTED = 5
FALSE_ALARM = 0.05


class Faces(Struct):
    player: str
    sides: int
    counts: list[int]  # from face 1 up
    expected: float
    verdict: Literal["too few to tell", "consistent with fair dice", "unlikely for fair dice"] = "too few to tell"
    chance: float | None = None  # that any of the tests would be this uneven with fair dice


def dice(timeline: Timeline) -> list[Faces]:
    counts: dict[tuple[str, int], list[int]] = {}
    for act in timeline.acts:
        for roll in act.events:
            if isinstance(roll, DiceRolled) and roll.by == "person" and roll.faces:
                # One person often types for everybody, so dice belong to the player whose warband they were for.
                warband = roller(timeline.state, act, roll)
                player = (warband.player or warband.name) if warband else timeline.entry(act.first_entry).actor
                sides = sides_rolled(roll.dice, roll.faces)
                for face in roll.faces:
                    counts.setdefault((player, sides), [0] * sides)[face - 1] += 1
    rows = [Faces(player, sides, seen, sum(seen) / sides) for (player, sides), seen in sorted(counts.items())]
    tested = [row for row in rows if row.expected >= LEAST_EXPECTED]
    for row in tested:
        statistic = sum((count - row.expected) ** 2 / row.expected for count in row.counts)
        row.chance = min(1.0, chi_squared_tail(statistic, row.sides - 1) * len(tested))
        row.verdict = "unlikely for fair dice" if row.chance < FALSE_ALARM else "consistent with fair dice"
    return rows


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom: a Poisson sum, with an error function if they are odd."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (freedom % 2 / 2 + step for step in range(freedom // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0.0)
