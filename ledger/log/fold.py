"""What each event does to the state. No game rule runs here."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, assert_never

from msgspec.structs import replace

from ledger import events as e
from ledger.errors import Damaged
from ledger.log.entries import Act
from ledger.rulebook import Additions, Catalogue
from ledger.state import Battle, Draw, Holder, State, Unit, Warband
from ledger.words import ids
from ledger.words.text import folded

_UNTIL_BATTLE = attrgetter("until_battle")
_BECOMES: dict[type, str] = {
    e.UnitRested: "resting",
    e.UnitCaptured: "captive",
    e.UnitReleased: "ready",
    e.UnitRestored: "ready",
    e.UnitDied: "dead",
    e.UnitDismissed: "dismissed",
}


def fold(acts: Iterable[Act], state: State | None = None) -> State:
    state, handler = state or State(), _COMMON.get
    for act in acts:
        try:
            for event in act.events:
                handler(type(event), _apply_other)(state, event)
        except (LookupError, AttributeError, ValueError):
            raise Damaged(act.entry, "it speaks of something that does not exist") from None
    return state


def apply(state: State, event: e.Event) -> None:
    _COMMON.get(type(event), _apply_other)(state, event)


def _apply_other(state: State, event: e.Event) -> None:
    id = event.subject
    match event:
        case e.ItemPurchased() | e.ItemGained():
            state.append(state.holders[id], "items", event.item)
        case e.ItemMoved() | e.ItemSold() | e.ItemLost():
            holder = state.holders[id]
            item = {held.id: held for held in holder.items}[event.item]
            state.set(holder, "items", tuple(held for held in holder.items if held is not item))
            if isinstance(event, e.ItemMoved):
                state.append(state.holders[event.to], "items", item)
        case e.InjurySuffered() | e.ConditionGained():
            state.append(state.holders[id], "conditions", event.condition)
        case e.ConditionRemoved():
            holder = state.holders[id]
            state.set(holder, "conditions", tuple(held for held in holder.conditions if held.id != event.condition))
        case e.BattleFought():
            _fight(state, event.report)
        case e.FiguresTaken():
            state.put(state.battles[event.battle].figures, id, event.figures)
        case e.UnitRecruited():
            _recruit(state, event)
        case e.UnitRested() | e.UnitCaptured() | e.UnitReleased() | e.UnitRestored() | e.UnitDied() | e.UnitDismissed():
            _unit_status(state, state.units[id], event)
        case e.UnitChanged():
            for field in ("role", "cost", "tags"):
                if (value := getattr(event, field)) is not None:
                    state.set(state.units[id], field, value)
        case e.UnitDescribed():
            state.set(state.units[id], "traits", event.traits)
            state.set(state.units[id], "profile", event.profile)
        case e.LeaderChosen():
            state.set(state.warband_of(state.units[id]), "leader", id)
        case e.UnitTransferred():
            _strike_off(state, state.units[id])
            state.set(state.units[id], "warband", event.to)
            state.append(state.warbands[event.to], "units", state.units[id])
            if event.defected:
                state.append(state.warbands[event.to], "defectors", id)
        case e.ValueVoided():
            state.append(state.holders[id], "lacks", event.value)
        case e.Renamed():
            state.append(state.holders[id], "former_names", state.holders[id].name)
            state.set(state.holders[id], "name", event.name)
            _note_name(state, event.name)
        case e.WarbandFounded():
            warband = Warband(id=id, name=event.name, status="active", player=event.player, faction=event.faction)
            warband.lists, warband.earlier = event.lists, event.fought
            state.put(state.warbands, id, warband)
            state.put(state.holders, id, warband)
            _open_values(state, warband, state.added)
        case e.WarbandStatusChanged():
            state.set(state.warbands[id], "status", event.status)
        case e.PlayerChanged():
            state.set(state.warbands[id], "player", event.player)
        case e.MusterCalled():
            state.put(state.battles, event.battle, Battle(event.battle, event.sides, mustered=True))
        case e.UnitWithdrew():
            state.append(state.battles[event.battle], "withdrawn", id)
        case e.ReportConfirmed():
            state.append(state.battles[event.battle], "confirmed", id)
        case e.OfferMade():
            state.put(state.offers, id, event)
        case e.OfferDeclined():
            _withdraw_offer(state, id)
        case e.Noted():
            state.append(state.battles[event.battle] if event.battle else state.holders[id], "notes", event.text)
        case e.Disputed():
            if event.ref not in state.disputes:
                state.append(state, "disputes", event.ref)
        case e.DisputeSettled():
            state.set(state, "disputes", tuple(ref for ref in state.disputes if ref != event.ref))
        case e.CampaignStarted():
            _start(state, event)
        case e.RoundDrawn():
            first = state.draws.get(event.round)
            ahead = first.ahead if first else event.round - 1 not in state.rounds
            state.put(state.draws, event.round, Draw(event.tables, ahead))
        case e.SeasonFinished():
            state.set(state, "finished", event.act)
        case e.HouseRuleSet():
            state.put(state.house, event.name, event.value)
        case e.TableSet():
            state.put(state.tables, event.name, event.table)
        case e.RulesAdded():
            _add_rules(state, event.additions)
        case e.RulebookExtended():
            _extend(state, event)
        case e.AssetTaken() | e.AssetLost():
            state.put(state.assets, event.name, id if isinstance(event, e.AssetTaken) else "")
        case e.CatalogueLoaded():
            _stock(state, event.catalogue)
        case e.NothingChanged() | e.Checked() | e.RulingMade():
            pass
        case e.ValueChanged() | e.TaskOpened() | e.TaskFinished() | e.Tallied() | e.DiceRolled() | e.ChoiceMade():
            apply(state, event)
        case _:
            assert_never(event)


def _start(state: State, event: e.CampaignStarted) -> None:
    book = event.rulebook
    state.set(state, "id", event.id)
    state.set(state, "name", event.name)
    state.set(state, "rulebook", book)
    state.set(state, "first_rulebook", book)
    state.set(state, "declared", {value.name: value for value in book.values})
    state.set(state, "house", {rule.name: rule.default for rule in book.house})
    state.set(state, "tables", dict(book.tables))
    _stock(state, book.catalogue)


def _add_rules(state: State, additions: Additions) -> None:
    new = [value.name for value in additions.values if value.name not in state.declared]
    state.set(state, "rulebook", state.rulebook.plus(additions))
    state.set(state, "declared", {value.name: value for value in state.rulebook.values})
    state.set(state, "tables", state.tables | additions.tables)
    state.set(state, "added", (*state.added, *new))
    for holder in state.holders.values():
        _open_values(state, holder, new)


def _extend(state: State, event: e.RulebookExtended) -> None:
    for field in ("first_rulebook", "rulebook"):
        book = getattr(state, field)
        book = replace(book, free_conditions=book.free_conditions + event.kinds, tags=book.tags + event.tags)
        state.set(state, field, replace(book, values=book.values + event.values, house=book.house + event.house))
    state.set(state, "declared", {value.name: value for value in state.rulebook.values})
    state.set(state, "house", {rule.name: rule.default for rule in event.house} | state.house)


def _open_values(state: State, holder: Holder, names: Iterable[str]) -> None:
    """No event does this, so that it holds for whoever a correction brings into the books, early or late."""
    for name in names:
        if (state.declared[name].of == "unit") == isinstance(holder, Unit):
            state.put(holder.values, name, state.declared[name].opens or 0)


def _stock(state: State, catalogue: Catalogue) -> None:
    for unit in catalogue.units:
        state.put(state.unit_types, folded(unit.key or unit.name), unit)
    for item in catalogue.items:
        state.put(state.item_types, folded(item.key or item.name), item)
    for faction in catalogue.factions:
        state.put(state.factions, faction.key, faction)
    for spelling, name in catalogue.aliases.items():
        state.put(state.aliases, spelling, name)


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
    state.append(state.warbands[unit.warband], "units", unit)
    _open_values(state, unit, state.added)
    _note_name(state, unit.name)


def _note_name(state: State, name: str) -> None:
    if ids.is_id(name.lower()):
        state.set(state, "named_like_ids", state.named_like_ids | {name.lower()})


def _strike_off(state: State, unit: Unit) -> None:
    warband = state.warbands[unit.warband]
    state.set(warband, "units", tuple(other for other in warband.units if other is not unit))
    if warband.leader == unit.id:
        state.set(warband, "leader", "")


def _unit_status(state: State, unit: Unit, event: e.Event) -> None:
    was_living, status = unit.living, _BECOMES[type(event)]
    if isinstance(event, e.UnitRested) and event.battles:
        state.set(unit, "owes", max(0, unit.misses + event.battles))
        if unit.held_by:
            return
        status = "ready"
    elif isinstance(event, e.UnitRestored | e.UnitDied | e.UnitDismissed):
        state.set(unit, "owes", 0)
    state.set(unit, "status", "resting" if status == "ready" and unit.owes else status)
    state.set(unit, "held_by", event.by if isinstance(event, e.UnitCaptured) else "")
    if unit.living and not was_living:
        state.append(state.warbands[unit.warband], "units", unit)
    elif was_living and not unit.living:
        _strike_off(state, unit)
    _withdraw_offer(state, unit.id)


def _fight(state: State, report: e.Report) -> None:
    warbands = [state.warbands[side.warband] for side in report.sides]
    battle = state.battles.get(report.battle) or Battle(report.battle, ())
    state.put(state.battles, battle.id, battle)
    state.set(battle, "report", report)
    state.set(battle, "warbands", tuple(warband.id for warband in warbands))
    state.set(battle, "leaders", tuple(warband.leader for warband in warbands))
    if report.round is not None:
        state.put(state.rounds, report.round, (*state.rounds.get(report.round, ()), battle))
    if report.forfeit:
        return
    for warband in warbands:
        state.append(warband, "battles", battle.id)
        for unit in warband.units:
            if unit.owes:
                state.set(unit, "owes", unit.owes - 1)
            if unit.status == "resting" and not unit.owes:
                state.set(unit, "status", "ready")
        for holder in (warband, *warband.units):
            if holder.passing:
                state.set(holder, "passing", {})
            if any(map(_UNTIL_BATTLE, holder.conditions)):
                state.set(holder, "conditions", tuple(held for held in holder.conditions if not held.until_battle))


def _open_task(state: State, event: e.TaskOpened) -> None:
    task, warband = event.task, state.warbands[event.task.warband]
    state.put(state.asked, task.id, task)
    tasks = warband.tasks
    # A follow-up queues right behind the step that raised it, so that one unit's story is finished before the next.
    if tasks and not state.rulebook.follow_ups_last:
        stem, place = ids.stem_of(task.id), len(tasks)
        for other in reversed(tasks):
            if other.phase == task.phase and other.id.startswith(stem):
                return state.set(warband, "tasks", (*tasks[:place], task, *tasks[place:]))
            place -= 1
    return state.set(warband, "tasks", (*tasks, task))


def _withdraw_offer(state: State, captive: str) -> None:
    if captive in state.offers:
        state.set(state, "offers", {unit: offer for unit, offer in state.offers.items() if unit != captive})


def _finish_task(state: State, event: e.TaskFinished) -> None:
    done = state.asked[event.task]
    warband = state.warbands[done.warband]
    tasks = warband.tasks
    rest = tasks[1:] if tasks and tasks[0] is done else tuple([task for task in tasks if task is not done])
    state.set(warband, "tasks", rest)


def _change_value(state: State, event: e.ValueChanged) -> None:
    holder = state.holders[event.subject]
    state.put(holder.values, event.value, holder.values.get(event.value, 0) + event.delta)
    if holder.lacks:
        state.set(holder, "lacks", tuple(name for name in holder.lacks if name != event.value))


def _tally(state: State, event: e.Tallied) -> None:
    tallies = state.holders[event.subject].passing if event.passing else state.holders[event.subject].tallies
    state.put(tallies, event.tally, tallies.get(event.tally, 0) + event.delta)


# These are nine tenths of a log, and a `match` would try each case in turn.
_COMMON: dict[type, Callable[[State, Any], None]] = {
    e.ValueChanged: _change_value,
    e.TaskOpened: _open_task,
    e.TaskFinished: _finish_task,
    e.Tallied: _tally,
    **dict.fromkeys((e.DiceRolled, e.ChoiceMade, e.NothingChanged), lambda state, event: None),
}
