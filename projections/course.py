"""How each warband's values have moved from battle to battle."""

from ledger import events as e
from ledger.commands import Fight
from ledger.log import Act, Timeline
from ledger.log.fold import apply
from ledger.rules.values import shown_values
from ledger.state import State

_CHANGE_NO_VALUE = {*e.BOOKKEEPING, e.DiceRolled, e.ChoiceMade}  # over half of a log


class Course:
    """One that is asked again goes only through the acts added since, unless an earlier one has changed.

    It stops at the latest battle, so that a slip undone in a post-game does not send it back to the start.
    """

    def __init__(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self._acts: list[Act] = []
        self._state = State()
        self._shown: dict[str, list[dict[str, int | str]]] = {}

    def going_in(self, timeline: Timeline, value: str) -> dict[str, list[int]]:
        """By warband id: where the value stood going into each of the warband's battles."""
        acts = timeline.acts
        if acts[: len(self._acts)] != self._acts:
            self._begin()
        end = next((end for end in range(len(acts), 0, -1) if isinstance(acts[end - 1].input, Fight)), 0)
        for act in acts[len(self._acts) : end]:
            self._take(act)
        return {id: [int(shown.get(value, 0)) for shown in self._shown.get(id, ())] for id in timeline.state.warbands}

    def _take(self, act: Act) -> None:
        state = self._state
        if isinstance(act.input, Fight) and not act.input.report.forfeit:
            for side in act.input.report.sides:
                self._shown.setdefault(side.warband, []).append(shown_values(state, state.warbands[side.warband]))
        for event in act.events:
            if type(event) not in _CHANGE_NO_VALUE:
                apply(state, event)
        self._acts.append(act)
