"""How each warband's values have moved from battle to battle."""

from ledger import events as e
from ledger.commands import Fight
from ledger.log import Act, Timeline
from ledger.log.fold import apply
from ledger.rules.values import shown_values
from ledger.state import State

_CHANGE_NO_VALUE = {*e.BOOKKEEPING, e.DiceRolled, e.ChoiceMade}  # over half of a log


class Course:
    """One that is asked again goes only through the acts added since, unless an earlier one has changed."""

    def __init__(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self._acts: list[Act] = []
        self._state = State()
        self._going_in: dict[str, list[dict[str, int | str]]] = {}

    def by_battle(self, timeline: Timeline, value: str) -> dict[str, list[int]]:
        """By warband id: where the value stood going into each of the warband's battles, and last today."""
        if timeline.acts[: len(self._acts)] != self._acts:
            self._begin()
        for act in timeline.acts[len(self._acts) :]:
            self._take(act)
        return {
            id: [
                int(shown.get(value, 0)) for shown in (*self._going_in.get(id, ()), shown_values(self._state, warband))
            ]
            for id, warband in self._state.warbands.items()
        }

    def _take(self, act: Act) -> None:
        state = self._state
        if isinstance(act.input, Fight) and not act.input.report.forfeit:
            for side in act.input.report.sides:
                self._going_in.setdefault(side.warband, []).append(shown_values(state, state.warbands[side.warband]))
        for event in act.events:
            if type(event) not in _CHANGE_NO_VALUE:
                apply(state, event)
        self._acts.append(act)
