"""What each event does to the state. No game rule runs here."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ledger import events as e
from ledger.errors import Damaged
from ledger.log.entries import Act
from ledger.rulebook import Catalogue, Item
from ledger.state import Battle, Holder, State, Unit, Warband
from ledger.words.text import ID, folded

_Handler = TypeVar("_Handler", bound=Callable[[State, Any], None])
_HANDLERS: dict[type, Callable[[State, Any], None]] = {}


def apply(state: State, event: e.Event) -> None:
    _HANDLERS[type(event)](state, event)


def fold(acts: Iterable[Act], state: State | None = None) -> State:
    state = state or State()
    handlers = _HANDLERS
    for act in acts:
        try:
            for event in act.events:
                handlers[type(event)](state, event)
        except (LookupError, AttributeError, ValueError):
            raise Damaged(act.entry, "it speaks of something that does not exist") from None
    return state


def _on(*kinds: type) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        _HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register


@_on(e.DiceRolled, e.ChoiceMade, e.NothingChanged, e.Checked, e.RulingMade)
def _on_record_only(state: State, event: e.Event) -> None:
    pass


@_on(e.CampaignStarted)
def _start(state: State, event: e.CampaignStarted) -> None:
    book = event.rulebook
    state.set(state, "id", event.id)
    state.set(state, "name", event.name)
    state.set(state, "rulebook", book)
    state.set(state, "declared", {value.name: value for value in book.values})
    state.set(state, "house", {rule.name: rule.default for rule in book.house})
    state.set(state, "tables", dict(book.tables))
    _stock(state, book.catalogue)


@_on(e.HouseRuleSet)
def _house(state: State, event: e.HouseRuleSet) -> None:
    state.put(state.house, event.name, event.value)


@_on(e.TableSet)
def _table(state: State, event: e.TableSet) -> None:
    state.put(state.tables, event.name, event.table)


@_on(e.CatalogueLoaded)
def _catalogue(state: State, event: e.CatalogueLoaded) -> None:
    _stock(state, event.catalogue)


def _stock(state: State, catalogue: Catalogue) -> None:
    for unit in catalogue.units:
        state.put(state.unit_types, folded(unit.key or unit.name), unit)
    for item in catalogue.items:
        state.put(state.item_types, folded(item.key or item.name), item)
    for faction in catalogue.factions:
        state.put(state.factions, faction.key, faction)


@_on(e.WarbandFounded)
def _found(state: State, event: e.WarbandFounded) -> None:
    warband = Warband(id=event.subject, name=event.name, status="active", player=event.player, faction=event.faction)
    state.put(state.warbands, warband.id, warband)
    state.put(state.holders, warband.id, warband)


@_on(e.WarbandStatusChanged)
def _warband_status(state: State, event: e.WarbandStatusChanged) -> None:
    state.set(state.warbands[event.subject], "status", event.status)


@_on(e.PlayerChanged)
def _player(state: State, event: e.PlayerChanged) -> None:
    state.set(state.warbands[event.subject], "player", event.player)


@_on(e.UnitRecruited)
def _recruit(state: State, event: e.UnitRecruited) -> None:
    unit = Unit(
        id=event.subject,
        name=event.name,
        status="ready",
        warband=event.warband,
        role=event.role,
        type=event.type,
        cost=event.cost,
        tags=event.tags,
    )
    state.put(state.units, unit.id, unit)
    state.put(state.holders, unit.id, unit)
    _enlist(state, unit)
    _note_name(state, unit.name)


def _note_name(state: State, name: str) -> None:
    if name[1:2].isdecimal() and re.fullmatch(ID, name.lower()):
        state.set(state, "named_like_ids", state.named_like_ids | {name.lower()})


def _enlist(state: State, unit: Unit) -> None:
    warband = state.warbands[unit.warband]
    state.set(warband, "units", (*warband.units, unit))


def _strike_off(state: State, unit: Unit) -> None:
    warband = state.warbands[unit.warband]
    state.set(warband, "units", tuple(other for other in warband.units if other is not unit))
    if warband.leader == unit.id:
        state.set(warband, "leader", "")


@_on(e.UnitChanged)
def _change_unit(state: State, event: e.UnitChanged) -> None:
    for field in ("role", "cost", "tags"):
        if (value := getattr(event, field)) is not None:
            state.set(state.units[event.subject], field, value)


@_on(e.LeaderChosen)
def _lead(state: State, event: e.LeaderChosen) -> None:
    state.set(state.warband_of(state.units[event.subject]), "leader", event.subject)


_STATUS: dict[type, str] = {
    e.UnitRested: "resting",
    e.UnitCaptured: "captive",
    e.UnitReleased: "ready",
    e.UnitRestored: "ready",
    e.UnitDied: "dead",
    e.UnitDismissed: "dismissed",
}


@_on(*_STATUS)
def _unit_status(state: State, event: e.Event) -> None:
    unit = state.units[event.subject]
    was_living = unit.living
    state.set(unit, "status", _STATUS[type(event)])
    state.set(unit, "held_by", event.by if isinstance(event, e.UnitCaptured) else "")
    if unit.living != was_living:
        (_enlist if unit.living else _strike_off)(state, unit)
    _withdraw_offer(state, event)


@_on(e.UnitTransferred)
def _transfer(state: State, event: e.UnitTransferred) -> None:
    unit = state.units[event.subject]
    _strike_off(state, unit)
    state.set(unit, "warband", event.to)
    if event.defected:
        state.set(state.warbands[event.to], "defectors", (*state.warbands[event.to].defectors, unit.id))
    _enlist(state, unit)


@_on(e.Renamed)
def _rename(state: State, event: e.Renamed) -> None:
    holder = state.holders[event.subject]
    state.set(holder, "former_names", (*holder.former_names, holder.name))
    state.set(holder, "name", event.name)
    _note_name(state, event.name)


@_on(e.ValueChanged)
def _value(state: State, event: e.ValueChanged) -> None:
    holder = state.holders[event.subject]
    state.put(holder.values, event.value, holder.values.get(event.value, 0) + event.delta)
    if holder.lacks:
        state.set(holder, "lacks", tuple(name for name in holder.lacks if name != event.value))


@_on(e.ValueVoided)
def _void(state: State, event: e.ValueVoided) -> None:
    holder = state.holders[event.subject]
    state.set(holder, "lacks", (*holder.lacks, event.value))


@_on(e.Tallied)
def _tally(state: State, event: e.Tallied) -> None:
    holder = state.holders[event.subject]
    tallies = holder.passing if event.passing else holder.tallies
    state.put(tallies, event.tally, tallies.get(event.tally, 0) + event.delta)


@_on(e.InjurySuffered, e.ConditionGained)
def _gain_condition(state: State, event: e.ConditionGained) -> None:
    holder = state.holders[event.subject]
    state.set(holder, "conditions", (*holder.conditions, event.condition))


@_on(e.ConditionRemoved)
def _remove_condition(state: State, event: e.ConditionRemoved) -> None:
    holder = state.holders[event.subject]
    state.set(holder, "conditions", tuple(held for held in holder.conditions if held.id != event.condition))


@_on(e.ItemPurchased, e.ItemGained)
def _gain_item(state: State, event: e.ItemGained) -> None:
    _hand(state, state.holders[event.subject], event.item)


def _hand(state: State, holder: Holder, item: Item) -> None:
    state.set(holder, "items", (*holder.items, item))


@_on(e.ItemMoved, e.ItemSold, e.ItemLost)
def _part_with_item(state: State, event: e.ItemMoved | e.ItemSold | e.ItemLost) -> None:
    holder = state.holders[event.subject]
    item = {held.id: held for held in holder.items}[event.item]
    state.set(holder, "items", tuple(held for held in holder.items if held is not item))
    if isinstance(event, e.ItemMoved):
        _hand(state, state.holders[event.to], item)


@_on(e.MusterCalled)
def _muster(state: State, event: e.MusterCalled) -> None:
    state.put(state.battles, event.battle, Battle(event.battle, event.sides, mustered=True))


@_on(e.UnitWithdrew)
def _withdraw(state: State, event: e.UnitWithdrew) -> None:
    battle = state.battles[event.battle]
    state.set(battle, "withdrawn", (*battle.withdrawn, event.subject))


@_on(e.BattleFought)
def _fight(state: State, event: e.BattleFought) -> None:
    report = event.report
    warbands = [state.warbands[side.warband] for side in report.sides]
    battle = state.battles.get(report.battle) or Battle(report.battle, ())
    state.put(state.battles, battle.id, battle)
    state.set(battle, "report", report)
    state.set(battle, "warbands", tuple(warband.id for warband in warbands))
    state.set(battle, "leaders", tuple(warband.leader for warband in warbands))
    if report.forfeit:
        return
    for warband in warbands:
        state.set(warband, "battles", (*warband.battles, battle.id))
        for holder in (warband, *warband.units):
            if holder.status == "resting":
                state.set(holder, "status", "ready")
            if holder.passing:
                state.set(holder, "passing", {})
            if holder.conditions and any(held.until_battle for held in holder.conditions):
                state.set(holder, "conditions", tuple(held for held in holder.conditions if not held.until_battle))


@_on(e.FiguresTaken)
def _figures(state: State, event: e.FiguresTaken) -> None:
    state.put(state.battles[event.battle].figures, event.subject, event.figures)


@_on(e.ReportConfirmed)
def _confirm(state: State, event: e.ReportConfirmed) -> None:
    battle = state.battles[event.battle]
    state.set(battle, "confirmed", (*battle.confirmed, event.subject))


@_on(e.TaskOpened)
def _open_task(state: State, event: e.TaskOpened) -> None:
    task = event.task
    warband = state.warbands[task.warband]
    state.put(state.asked, task.id, task)
    # A follow-up queues right behind the step that raised it, so that one unit's story is finished before the next.
    tasks, stem = warband.tasks, task.id[: task.id.rindex("/") + 1]
    place = len(tasks)
    for index, other in enumerate(tasks):
        if other.phase == task.phase and other.id.startswith(stem):
            place = index + 1
    state.set(warband, "tasks", (*tasks[:place], task, *tasks[place:]))


@_on(e.TaskFinished)
def _finish_task(state: State, event: e.TaskFinished) -> None:
    done = state.asked[event.task]
    warband = state.warbands[done.warband]
    state.set(warband, "tasks", tuple([task for task in warband.tasks if task is not done]))


@_on(e.OfferMade)
def _offer(state: State, event: e.OfferMade) -> None:
    state.put(state.offers, event.subject, event)


@_on(e.OfferDeclined)
def _withdraw_offer(state: State, event: e.Event) -> None:
    if event.subject in state.offers:
        state.set(state, "offers", {unit: offer for unit, offer in state.offers.items() if unit != event.subject})


@_on(e.Noted)
def _note(state: State, event: e.Noted) -> None:
    noted = state.battles[event.battle] if event.battle else state.holders[event.subject]
    state.set(noted, "notes", (*noted.notes, event.text))


@_on(e.Disputed)
def _dispute(state: State, event: e.Disputed) -> None:
    if event.ref not in state.disputes:
        state.set(state, "disputes", (*state.disputes, event.ref))


@_on(e.DisputeSettled)
def _settle(state: State, event: e.DisputeSettled) -> None:
    state.set(state, "disputes", tuple(ref for ref in state.disputes if ref != event.ref))
