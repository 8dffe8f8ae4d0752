"""What holds of every entry because the ledger made it. Only a forged log, hashed afresh, can break these."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ledger import commands as c
from ledger import events as e
from ledger.dice import Dice
from ledger.entries import Act, Entry
from ledger.rulebook import RESULTS, SCORE, Rulebook, Setting, Table
from ledger.state import State
from ledger.tables import gaps_and_overlaps
from ledger.timeline import act_id, only_appends

_ACT = r"[1-9][0-9]{0,8}(\.[0-9]{1,9})?"
_BATTLE = r"b[1-9][0-9]{0,8}"
_REF = re.compile(rf"{_ACT}|{_BATTLE}|[wu][0-9.-]+/[^/]+|({_ACT}|{_BATTLE})/[wu][0-9.-]+/[^/]+")
_SUBJECT_FIELDS = {
    **dict.fromkeys((c.Buy, c.Sell, c.Give, c.Perform), "holder"),
    **dict.fromkeys((c.Dismiss, c.Ransom, c.Offer, c.Decline, c.Transfer), "unit"),
    **dict.fromkeys((c.Recruit, c.Retire, c.Confirm), "warband"),
    **dict.fromkeys((c.Rename, c.Check, c.Ruling), "target"),
}


def entry_faults(entry: Entry) -> Iterator[str]:
    if not entry.at.tzinfo or not 1900 < entry.at.year < 9000:
        yield "its time is impossible"
    if entry.about and not _REF.fullmatch(entry.about):
        yield "what it corrects is no reference"
    appends = only_appends(entry)
    for index, act in enumerate(entry.acts):
        if act.entry != entry.number:
            yield "it holds an act that claims another entry"
        if act.id != act_id(entry.number, index) if appends else not (act.place and re.fullmatch(_ACT, act.id)):
            yield "it holds an act with a wrong id or place"


def act_faults(state: State, act: Act) -> Iterator[str]:
    """Whether its command speaks of the same things as its events."""
    order = act.input
    if isinstance(order, c.Answer):
        if order.question not in state.asked:
            yield "it answers a question that was never asked"
    elif field := _SUBJECT_FIELDS.get(type(order)):
        if getattr(order, field) not in state.holders:
            yield f"its command names a {field} that does not exist"
    elif isinstance(order, c.Fight):
        if [order.report] != [event.report for event in act.events if isinstance(event, e.BattleFought)]:
            yield "its report is not that of the battle that it records"
    elif isinstance(order, c.Muster):
        if [(order.battle, order.sides)] != [(m.battle, m.sides) for m in act.events if isinstance(m, e.MusterCalled)]:
            yield "its sides are not those of the muster that it records"
    elif isinstance(order, c.Dispute | c.Uphold) and not _REF.fullmatch(order.ref):
        yield "what it disputes is no reference"


def _roll(state: State, roll: e.DiceRolled) -> Iterator[str]:
    dice = Dice.parse(roll.dice)
    if not all(1 <= face <= dice.sides for face in roll.faces):
        yield f"it holds a roll that {dice} cannot give"


def _battle(state: State, event: e.BattleFought | e.MusterCalled) -> Iterator[str]:
    if isinstance(event, e.MusterCalled):
        id, sides = event.battle, list(event.sides)
    else:
        id, sides = event.report.battle, [side.warband for side in event.report.sides]
        if any(unit not in state.units for side in event.report.sides for unit in side.absent):
            yield "its report leaves out somebody who was never recruited"
    if not re.fullmatch(_BATTLE, id) or not sides or len(set(sides)) < len(sides):
        yield "it holds a battle without a number or proper sides"


def _task(state: State, event: e.TaskOpened) -> Iterator[str]:
    if not _REF.fullmatch(event.task.id):
        yield "it opens a question without a proper reference"


def _newcomer(state: State, event: e.WarbandFounded | e.UnitRecruited) -> Iterator[str]:
    if not re.fullmatch(r"w[0-9.-]+" if isinstance(event, e.WarbandFounded) else r"u[0-9.-]+", event.subject):
        yield f"{event.name} has no proper id"
    if isinstance(event, e.UnitRecruited):
        yield from _role(state, event)


def _role(state: State, event: e.UnitRecruited | e.UnitChanged) -> Iterator[str]:
    if event.role is not None and all(role.name != event.role for role in state.rulebook.roles):
        yield f"this game has no role called {event.role}"


def _dispute(state: State, event: e.Disputed | e.DisputeSettled) -> Iterator[str]:
    if not _REF.fullmatch(event.ref):
        yield "what it disputes is no reference"


def _house(state: State, event: e.HouseRuleSet) -> Iterator[str]:
    yield from _setting(state.rulebook, event.name, event.value)


def _setting(book: Rulebook, name: str, value: Setting) -> Iterator[str]:
    if not any(rule.name == name and type(rule.default) is type(value) for rule in book.house):
        yield f"this game has no house rule {name} that can be {value}"
    elif name == "standings" and not {*str(value).split(",")} <= {"", *RESULTS, *_warband_numbers(book)}:
        yield "its standings go by something that warbands do not have"


def _table_set(state: State, event: e.TableSet) -> Iterator[str]:
    yield from _table(event.table) if event.name in state.tables else [f"this game has no table {event.name}"]


def _table(table: Table) -> Iterator[str]:
    return (f"in the table {table.label}, {fault}" for fault in gaps_and_overlaps(table))


def _warband_numbers(book: Rulebook) -> set[str]:
    stored = {value.name for value in book.values if value.of == "warband" and value.opens is not None}
    return stored | {derived.name for derived in book.derived if not derived.table}


def _start(state: State, event: e.CampaignStarted) -> Iterator[str]:
    book = event.rulebook
    named = {*book.standings, book.headline, book.purse or SCORE.name, SCORE.name}
    if unknown := named - _warband_numbers(book) - ({*RESULTS} - {book.headline, book.purse}):
        yield f"its rules speak of {min(unknown)}, which warbands do not have"
    if not book.roles or any(derived.table and derived.table not in book.tables for derived in book.derived):
        yield "its rules lack their roles or a table"
    for rule in book.house:
        yield from _setting(book, rule.name, rule.default)
    for table in book.tables.values():
        yield from _table(table)


EVENT_FAULTS: dict[type, Callable[[State, Any], Iterator[str]]] = {
    e.DiceRolled: _roll,
    e.BattleFought: _battle,
    e.MusterCalled: _battle,
    e.TaskOpened: _task,
    e.WarbandFounded: _newcomer,
    e.UnitRecruited: _newcomer,
    e.UnitChanged: _role,
    e.Disputed: _dispute,
    e.DisputeSettled: _dispute,
    e.HouseRuleSet: _house,
    e.TableSet: _table_set,
    e.CampaignStarted: _start,
}
