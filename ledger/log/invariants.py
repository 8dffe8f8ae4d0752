"""What must be true of the campaign for a command or an event to apply to it."""

from collections.abc import Container, Iterable

from ledger import commands as c
from ledger import events as e
from ledger.log.entries import Waiver
from ledger.rulebook import RESULTS, Additions, ConditionRule, Item, Row, Rulebook, Setting, Value
from ledger.rules.values import warband_numbers
from ledger.rules.wording import in_words
from ledger.state import Holder, State, Unit, Warband
from ledger.words import ids
from ledger.words.text import folded

_CREATING = (e.WarbandFounded, e.UnitRecruited)
_OF_NOBODY = (
    *(e.HouseRuleSet, e.TableSet, e.RulesAdded, e.RulebookExtended, e.CatalogueLoaded, e.MusterCalled),
    *(e.BattleFought, e.DiceRolled, e.Noted, e.Disputed, e.DisputeSettled, e.RoundDrawn, e.SeasonFinished),
)
# With `ValueChanged` these are nine tenths of a log, so they are looked at first.
_UNCONDITIONAL = frozenset({e.DiceRolled, e.ChoiceMade, e.Tallied, e.NothingChanged})
_OF_TASKS = (e.TaskOpened, e.TaskFinished)
_OF_THE_LIVING = (e.UnitRested, e.UnitCaptured, e.UnitDied, e.UnitDismissed, e.UnitTransferred, e.LeaderChosen)
_OF_UNITS = (
    *_OF_THE_LIVING,
    *(e.UnitChanged, e.UnitDescribed, e.UnitReleased, e.UnitRestored, e.UnitWithdrew, e.OfferMade),
)
_OF_WARBANDS = (e.WarbandStatusChanged, e.PlayerChanged, e.ReportConfirmed, e.AssetTaken, e.AssetLost)


def command_fault(state: State, command: c.Command) -> str:
    """Why the stored command cannot stand here, if it cannot."""
    if isinstance(command, c.Answer):
        return "" if command.question in state.asked else "it answers a question that was never asked"
    if (field := c.SUBJECT_FIELDS.get(type(command))) and getattr(command, field) not in state.holders:
        return f"its command names a {field} that does not exist"
    return ""


def fault(state: State, event: e.Event) -> str:
    """Why the event cannot happen now, if it cannot. Nobody can overrule these."""
    holder = state.holders.get(event.subject)
    if isinstance(event, e.ValueChanged) and holder:
        return _undeclared(state, holder, event.value)
    if holder and type(event) in _UNCONDITIONAL:
        return ""
    if not event.subject and isinstance(event, _OF_TASKS):
        return _task_fault(state, event)
    if isinstance(event, e.CampaignStarted):
        return "the campaign has already started" if state.id else ""
    if not state.id:
        return "the campaign has not started"
    if isinstance(event, _CREATING):
        return f"{event.subject} exists already" if holder else _creation_fault(state, event)
    if holder:
        return _holder_fault(state, holder, event) or _reference_fault(state, event)
    if event.subject or not isinstance(event, _OF_NOBODY):
        return _missing(event.subject)
    return _reference_fault(state, event)


def _missing(id: str) -> str:
    return f"{id} was never {'founded' if ids.is_warband(id) else 'recruited'}"


def _undeclared(state: State, holder: Holder, name: str) -> str:
    value = state.declared.get(name)
    fits = value and (value.of == "unit") == isinstance(holder, Unit)
    return "" if fits else f"{holder.name} has no value called {name}"


def _creation_fault(state: State, event: e.WarbandFounded | e.UnitRecruited) -> str:
    if isinstance(event, e.WarbandFounded):
        return _name_taken(state.warbands.values(), event.name)
    if event.warband not in state.warbands:
        return _missing(event.warband)
    return _name_taken(state.warbands[event.warband].units, event.name)


def _name_taken(others: Iterable[Holder], name: str, but: Holder | None = None) -> str:
    wanted = folded(name)
    for other in others:
        if other is not but and other.status not in ("retired", "disbanded") and folded(other.name) == wanted:
            return f"the name {other.name} is taken"
    return ""


def _holder_fault(state: State, holder: Holder, event: e.Event) -> str:
    if isinstance(event, _OF_WARBANDS if isinstance(holder, Unit) else _OF_UNITS):
        return f"{holder.name} is not a {'warband' if isinstance(holder, Unit) else 'unit'}"
    if isinstance(holder, Unit) and not holder.living and isinstance(event, _OF_THE_LIVING):
        return f"{holder.name} is {holder.status}"
    match event:
        case e.ItemMoved() | e.ItemSold() | e.ItemLost() if not _among(holder.items, event.item, event.name):
            return f"{holder.name} has no {event.name}"
        case e.ItemMoved() if event.to not in state.holders:
            return _missing(event.to)
        case e.ItemPurchased() | e.ItemGained() if any(item.id == event.item.id for item in holder.items):
            return f"{holder.name} has that very {event.item.name} already"
        case e.ConditionRemoved() if not _among(holder.conditions, event.condition, event.name):
            return f"{holder.name} does not have {event.name}"
        case e.UnitReleased() | e.OfferMade() if holder.status != "captive":
            return f"{holder.name} is not a captive"
        case e.UnitCaptured(by=warband) | e.UnitTransferred(to=warband) if warband not in state.warbands:
            return _missing(warband)
        case e.UnitTransferred():
            return _name_taken(state.warbands[event.to].units, holder.name)
        case e.UnitRestored():
            return _name_taken(state.warband_of(holder).units, holder.name, but=holder)
        case e.WarbandStatusChanged(status="active"):
            return _name_taken(state.warbands.values(), holder.name, but=holder)
        case e.Renamed():
            peers = state.warbands.values() if isinstance(holder, Warband) else state.warband_of(holder).units
            return _name_taken(peers, event.name, but=holder)
        case e.ValueVoided():
            return _undeclared(state, holder, event.value)
        case e.AssetTaken() if all(asset.name != event.name for asset in state.rulebook.assets):
            return f"there is no asset called {event.name}"
        case e.AssetLost() if state.assets.get(event.name) != holder.id:
            return f"{holder.name} do not hold {event.name}"
    return ""


def _among(held: Iterable[Item | e.Condition], id: str, name: str) -> bool:
    return any((each.id, each.name) == (id, name) for each in held)


def _task_fault(state: State, event: e.TaskOpened | e.TaskFinished) -> str:
    if isinstance(event, e.TaskFinished):
        return "" if state.open_task(event.task) else f"{in_words(state, event.task)} is not open"
    task, parts = event.task, event.task.id.split("/")
    if len(parts) != 3 or (task.id in state.asked and state.open_task(task.id)):
        return f"{in_words(state, task.id)} cannot be opened"
    origin, subject, _ = parts
    if origin not in state.battles and ids.is_battle(origin):
        return f"there is no battle {origin}"
    if task.warband not in state.warbands:
        return _missing(task.warband)
    return "" if subject in state.holders else _missing(subject)


def _reference_fault(state: State, event: e.Event) -> str:
    match event:
        case e.TaskOpened() | e.TaskFinished():
            return _task_fault(state, event)
        case e.MusterCalled() | e.BattleFought() | e.RoundDrawn() | e.SeasonFinished() if state.finished:
            return "the season is finished"
        case e.RoundDrawn():
            return _any_missing(state.warbands, (id for table in event.tables for id in table.sides))
        case e.MusterCalled() if event.battle in state.battles:
            return f"{event.battle} exists already"
        case e.MusterCalled():
            return _any_missing(state.warbands, event.sides)
        case e.BattleFought(report=report):
            if (earlier := state.battles.get(report.battle)) and earlier.report:
                return f"{report.battle} is already recorded"
            units = [unit for side in report.sides for unit in side.fought]
            return _any_missing(state.warbands, [s.warband for s in report.sides]) or _any_missing(state.units, units)
        case e.UnitWithdrew() | e.FiguresTaken() | e.ReportConfirmed() if event.battle not in state.battles:
            return f"there is no battle {event.battle}"
        case e.Noted() if not event.subject and event.battle not in state.battles:
            return f"there is no battle {event.battle}"
        case e.HouseRuleSet(name=name, value=value) if type(state.house.get(name)) is not type(value):
            return f"this game has no house rule {name} that can be {value}"
        case e.HouseRuleSet():
            return standings_fault(state.rulebook, event.name, event.value)
        case e.RulesAdded(additions=added):
            known = {*state.declared, *(value.name for value in added.values)}
            rows = (row for table in added.tables.values() for row in table.rows)
            return _recast(state, added) or _unknown_change(known, [*added.conditions, *rows])
        case e.TableSet():
            return _unknown_change(state.declared, event.table.rows)
        case e.RulebookExtended() if any(value.name in state.declared for value in event.values):
            return "it declares a value that the campaign has already"
    return ""


def standings_fault(book: Rulebook, rule: str, setting: Setting) -> str:
    if rule == "standings" and not {*str(setting).split(",")} <= {"", *RESULTS, *warband_numbers(book)}:
        return "the standings go by something that warbands do not have"
    return ""


def _recast(state: State, added: Additions) -> str:
    """A value stays what it is: a warband's, a unit's, or worked out."""
    kinds = {derived.name: "derived" for derived in state.rulebook.derived}
    kinds |= {name: value.of for name, value in state.declared.items()}
    wanted = [*((value.name, value.of) for value in added.values), *((each.name, "derived") for each in added.derived)]
    for name, kind in wanted:
        if kinds.setdefault(name, kind) != kind:
            return f"{name} is another kind of value already"
    if any(value.opens is None for value in added.values) or any(derived.table for derived in added.derived):
        return "a club's value is a number that everybody has"
    return ""


def _unknown_change(known: Container[str], rules: Iterable[Row | ConditionRule]) -> str:
    for rule in rules:
        for name in rule.change:
            if name not in known:
                return f"{rule.name} changes {name}, and there is no such value"
    return ""


def _any_missing(known: Container[str], wanted: Iterable[str]) -> str:
    for id in wanted:
        if id not in known:
            return _missing(id)
    return ""


def out_of_bounds(state: State, events: Iterable[e.Event]) -> list[Waiver]:
    """The game's bounds that these events, just applied, have passed. These can be overruled."""
    moved: dict[tuple[str, str], int] = {}
    found = []
    for event in events:
        if isinstance(event, e.ValueChanged):
            moved[event.subject, event.value] = moved.get((event.subject, event.value), 0) + event.delta
        elif isinstance(event, e.InjurySuffered | e.ConditionGained) and event.condition.permanent:
            holder, name = state.holders[event.subject], event.condition.name
            if sum(held.name == name and held.permanent for held in holder.conditions) > 1:
                found.append(Waiver(f"bound:{name}", holder.id, f"{holder.name} would have {name} twice."))
    for (subject, name), delta in moved.items():
        holder, value = state.holders[subject], state.declared[name]
        if (bound := _bound_passed(value, now := holder.values[name], delta)) is not None:
            side = "above" if now > bound else "below"
            text = f"{holder.name} would have {value.label} {now}, and it cannot be {side} {bound}."
            found.append(Waiver(f"bound:{name}", subject, text, degree=abs(now - bound)))
    return found


def _bound_passed(value: Value, now: int, delta: int) -> int | None:
    """Moving back toward its range, as when part of a debt is paid, is no breach."""
    if (delta < 0 or now == delta) and value.floor is not None and now < value.floor:
        return value.floor
    if delta > 0 and value.cap is not None and now > value.cap and not value.surplus:
        return value.cap
    return None
