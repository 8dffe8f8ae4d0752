"""Applying an act's events as they were played to a state that a correction has changed."""

from msgspec.structs import replace

from ledger import commands as c
from ledger import events as e
from ledger.errors import Refusal
from ledger.log import Act, Waiver
from ledger.log.fold import apply
from ledger.log.invariants import fault, out_of_bounds
from ledger.state import State, Unit

_RECORDS = (
    e.DiceRolled,
    e.ChoiceMade,
    e.NothingChanged,
    e.Noted,
    e.Renamed,
    e.Checked,
    e.RulingMade,
    e.FiguresTaken,
)
# These commands act on whatever happens to be there. They cannot be retracted piecemeal, so what is moot is dropped.
_SWEEPING = (c.Answer, c.Dismiss, c.Retire, c.Uphold)
_MOOT = (e.ItemLost, e.ItemMoved, e.ConditionRemoved, e.TaskFinished, e.UnitReleased)


def salvage(act: Act, old: State, new: State) -> tuple[tuple[e.Event, ...], list[Waiver]]:
    """The events that can still apply, and the bounds that they pass. Refuses if the act breaks structure."""
    played = act.played or act.events
    subjects = {id for event in played for id in (event.subject, getattr(event, "to", ""))}
    gone = {id: unit for id in subjects if (unit := new.units.get(id)) and not unit.living}
    events = []
    with new.trial():
        for original in played:
            # What was done to a unit that was dead at the time, such as rolling for its gear, stands.
            stood = original in act.events and all(not old.units[id].living for id in gone if id in old.units)
            event = original if stood else _spare_the_dead(act, original, gone)
            if event is None:
                continue
            if cause := fault(new, event):
                if isinstance(event, e.AssetLost) or (isinstance(event, _MOOT) and isinstance(act.input, _SWEEPING)):
                    continue
                raise Refusal(cause)
            apply(new, event)
            events.append(event)
        for unit in filter(None, map(new.units.get, sorted(subjects))):
            if unit.living and unit.count < 1:
                raise Refusal(f"{unit.name} would have no model left")
        return tuple(events), out_of_bounds(new, events)


def _spare_the_dead(act: Act, event: e.Event, gone: dict[str, Unit]) -> e.Event | None:
    """The dead stay dead: effects on them are dropped, and what was bought for them goes to the stash."""
    if isinstance(event, e.ItemMoved) and event.to in gone:
        event = replace(event, to=gone[event.to].warband)
    unit = gone.get(event.subject)
    if unit is None or unit.living or isinstance(event, _RECORDS):
        return event
    if isinstance(event, e.UnitRestored) and isinstance(act.input, c.Ruling):
        return event
    if isinstance(event, e.ItemPurchased | e.ItemGained):
        return replace(event, subject=unit.warband)
    if isinstance(event, e.ItemSold | e.ItemMoved) and not isinstance(act.input, _SWEEPING):
        on_the_body = any(item.id == event.item for item in unit.items)
        return event if on_the_body else replace(event, subject=unit.warband)
    return event if isinstance(act.input, c.Ransom) and isinstance(event, e.UnitReleased) else None
