"""How each warband's values have moved from battle to battle."""

from ledger.log import Act, Timeline
from ledger.rules.values import shown_values


class Course:
    """One that is asked again works out only the battles added since, unless an act before them has changed."""

    def __init__(self) -> None:
        self._acts: list[Act] = []  # up to the latest battle, so that a slip undone in its post-game changes nothing
        self._shown: dict[str, list[dict[str, int | str]]] = {}

    def follow(self, timeline: Timeline) -> None:
        """After a correction, this spares a fold if it comes before anything else reads the timeline's state."""
        acts = timeline.acts
        if acts[: len(self._acts)] != self._acts:
            self._acts, self._shown = [], {}
        known = self._acts[-1].place if self._acts else ()
        fought = [(act, report) for act, report in timeline.fights() if act.place > known and not report.forfeit]
        for state, (_, report) in zip(timeline.before_each(act for act, _ in fought), fought, strict=True):
            for side in report.sides:
                self._shown.setdefault(side.warband, []).append(shown_values(state, state.warbands[side.warband]))
        if fought:
            self._acts = acts[: len(acts) - len(timeline.since(fought[-1][1].battle)) + 1]

    def going_in(self, timeline: Timeline, value: str) -> dict[str, list[int]]:
        """By warband id: where the value stood going into each of the warband's battles."""
        self.follow(timeline)
        return {id: [int(shown.get(value, 0)) for shown in self._shown.get(id, ())] for id in timeline.state.warbands}
