"""Which warbands, units and battle a line of the log is about."""

from functools import cached_property

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Entry, Timeline
from ledger.state import State, Warband
from ledger.words.ids import is_unit, origin_of, plain, subject_of

SPEAKING = (c.Dispute, c.Uphold, c.Ruling)
_COMMON = (e.ValueChanged, e.DiceRolled)  # most of a log, and a `match` would try each case in turn


def ref_of(act: Act) -> str:
    """What a dispute, its settlement or a ruling is about."""
    given = act.input
    if not isinstance(given, SPEAKING):
        return ""
    return plain(given.about if isinstance(given, c.Ruling) else given.ref)


def roller(state: State, act: Act, roll: e.DiceRolled) -> Warband | None:
    """The warband whose dice these were. A question tells best, since its unit may have changed sides since."""
    if isinstance(act.input, c.Answer):
        return state.warbands[state.asked[act.input.question].warband]
    return state.warband_of(state.holders[roll.subject]) if roll.subject else None


class Involved:
    """It gives ids. `sides` holds each unit's warband at the point that the log has reached."""

    def __init__(self, timeline: Timeline, sides: dict[str, str]) -> None:
        self.timeline, self.sides = timeline, sides

    @cached_property
    def _ever(self) -> list[Act]:
        return [act for entry in self.timeline.entries for act in entry.acts]

    @cached_property
    def _by_ref(self) -> dict[str, Act]:
        return {ref: act for act in self._ever for ref in (act.id, act.ref)}

    @cached_property
    def _recruited_by(self) -> dict[str, str]:
        events = (event for act in self._ever for event in act.events)
        return {event.subject: event.warband for event in events if isinstance(event, e.UnitRecruited)}

    def in_event(self, act: Act, event: e.Event) -> set[str]:
        ids = self._named(event) | {act.origin}
        return ids | self._in_ref(ref) if (ref := ref_of(act)) else ids

    def in_correction(self, entry: Entry) -> set[str]:
        """Or in an undo or redo."""
        if number := entry.undoes or entry.redoes:
            entry = self.timeline.entry(number)
        struck = filter(None, map(self._by_ref.get, entry.struck))
        return self._in_ref(entry.about).union(*map(self._in_act, (*entry.acts, *struck)))

    def _in_ref(self, ref: str) -> set[str]:
        ids = {id for part in (origin_of(ref), subject_of(ref)) for id in self._with_side(part)}
        return ids | self._in_act(act) if (act := self._by_ref.get(ref)) else ids

    def _in_act(self, act: Act) -> set[str]:
        return {act.origin}.union(*map(self._named, act.events))

    def _named(self, event: e.Event) -> set[str]:
        ids = self._with_side(event.subject)
        if isinstance(event, _COMMON):
            return ids
        match event:
            case e.UnitRecruited(warband=id) | e.UnitTransferred(to=id) | e.ItemMoved(to=id) | e.UnitCaptured(by=id):
                ids.add(id)
            case e.MusterCalled():
                ids.update(event.sides)
            case e.RoundDrawn():
                ids.update(id for table in event.tables for id in table.sides)
            case e.BattleFought():
                ids.update(id for side in event.report.sides for id in (side.warband, *side.fought))
        return ids

    def _with_side(self, id: str) -> set[str]:
        return {id, self.sides.get(id) or self._recruited_by.get(id, "")} if is_unit(id) else {id}
