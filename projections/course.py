"""How each warband's values have moved from battle to battle."""

import math
from collections import Counter
from typing import Self

from ledger.log import Act, Timeline
from ledger.rules.values import shown_values

MOST_POINTS = 120  # on one line, with today's; a phone has no pixels for more


class Course:
    """One that follows the log again works out only the battles added since, unless an act before them has changed."""

    def __init__(self) -> None:
        self._acts: list[Act] = []  # up to the latest battle, so that a slip undone in its post-game changes nothing
        self._every = 1  # of so many battles of a warband, one is worked out
        self._shown: dict[str, list[dict[str, int | str] | None]] = {}

    def follow(self, timeline: Timeline) -> Self:
        """After a correction, this spares a fold if it comes before anything else reads the timeline's state."""
        acts, fought = timeline.acts, [(act, report) for act, report in timeline.fights() if not report.forfeit]
        longest = max(Counter(side.warband for _, report in fought for side in report.sides).values(), default=1)
        every = math.ceil(longest / (MOST_POINTS - 1))
        if every != self._every or acts[: len(self._acts)] != self._acts:
            self._acts, self._every, self._shown = [], every, {}
        known = self._acts[-1].place if self._acts else ()
        added = [(act, report) for act, report in fought if act.place > known]
        for state, (_, report) in zip(timeline.before_each(act for act, _ in added), added, strict=True):
            for side in report.sides:
                shown = self._shown.setdefault(side.warband, [])
                shown.append(None if len(shown) % every else shown_values(state, state.warbands[side.warband]))
        if added:
            self._acts = acts[: len(acts) - len(timeline.since(added[-1][1].battle)) + 1]
        return self

    def line(self, warband: str, value: str, today: int) -> dict[int, int]:
        """By the number of battles that the warband had fought: where the value stood going into the next one."""
        shown = self._shown.get(warband, [])
        earlier = {fought: int(then.get(value, 0)) for fought, then in enumerate(shown) if then is not None}
        return earlier | {len(shown): today}
