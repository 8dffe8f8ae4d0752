"""The form of an entry: what holds of it whatever else has happened, because the ledger made it."""

import re
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from ledger import commands as c
from ledger import events as e
from ledger.errors import Refusal
from ledger.log.entries import Act, Entry
from ledger.log.invariants import standings_fault
from ledger.log.timeline import only_appends
from ledger.rulebook import RESULTS, SCORE, Derived, Rulebook, Table
from ledger.rules.dice import sides_rolled
from ledger.rules.expressions import parse
from ledger.rules.tables import gaps_and_overlaps
from ledger.rules.values import warband_numbers
from ledger.words import ids

# Twenty digits as a field's value. Only a quote that ends a field's name has a letter before it and a colon after.
_ABSURD_NUMBER = re.compile(rb'"(?<=\w"):-?[0-9]{20}')
# Most of a log, so passed by at once.
_FORMLESS = frozenset({e.ValueChanged, e.TaskFinished, e.Tallied, e.ChoiceMade, e.NothingChanged})
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def form_fault(entry: Entry, first: Entry) -> str:
    """`first` is the log's first entry, which holds the rulebook."""
    start = first.acts[0].events[0] if first.acts and first.acts[0].events else None
    if not (isinstance(start, e.CampaignStarted) and only_appends(first)):
        return "it does not start a campaign"
    try:
        return next(_entry_faults(start.rulebook, entry), "")
    except Refusal as refusal:  # from reading its dice, an expression or a table's rolls
        return str(refusal).partition(".")[0]


def _entry_faults(book: Rulebook, entry: Entry) -> Iterator[str]:
    encoded = msgspec.json.encode(entry)
    if b"0" * 20 in encoded.translate(_DIGITS_AS_ZEROS) and _ABSURD_NUMBER.search(encoded):  # the first is far quicker
        yield "it holds a number far beyond any that the ledger takes"
    if not entry.at.tzinfo or not 1900 < entry.at.year < 9000:
        yield "its time is impossible"
    if entry.about and not re.fullmatch(ids.REFERENCE, entry.about):
        yield "what it corrects is no reference"
    if not all(_revisable(id, entry) for id in entry.struck):
        yield "it strikes out something that is no act, or the start of the campaign"
    appends = only_appends(entry)
    for index, act in enumerate(entry.acts):
        if act.entry != entry.number:
            yield "it holds an act that claims another entry"
        if appends:
            placed = act.id == ids.act_id(entry.number, index)
        else:
            placed = _revisable(act.id, entry) and act.place > (1, 0)
        if not placed:
            yield "it holds an act with a wrong id or place"
        if cause := _input_fault(act):
            yield cause
        for event in act.events:
            if type(event) not in _FORMLESS:
                yield from _event_faults(book, event)


def _revisable(id: str, entry: Entry) -> bool:
    return bool(re.fullmatch(ids.ACT, id)) and id != "1" and ids.entry_of(id) <= entry.number


def _input_fault(act: Act) -> str:
    """Whether its command speaks of the same things as its events."""
    command = act.input
    if isinstance(command, c.Answer):  # most are
        return ""
    if isinstance(command, c.Fight):
        if [command.report] != [event.report for event in act.events if isinstance(event, e.BattleFought)]:
            return "its report is not that of the battle that it records"
    elif isinstance(command, c.Muster):
        called = [(event.battle, event.sides) for event in act.events if isinstance(event, e.MusterCalled)]
        if called != [(command.battle, command.sides)]:
            return "its sides are not those of the muster that it records"
    elif isinstance(command, c.Dispute | c.Uphold) and not re.fullmatch(ids.DISPUTED, command.ref):
        return "what it disputes is no reference"
    return ""


def _event_faults(book: Rulebook, event: e.Event) -> Iterator[str]:
    match event:
        case e.TaskOpened():
            if not re.fullmatch(ids.REFERENCE, event.task.id):
                yield "it opens a question without a proper reference"
            if event.task.script and not event.task.script.due:
                yield "it opens a step with nothing to do"
        case e.DiceRolled(faces=faces):
            sides = sides_rolled(event.dice, faces)
            if faces and not 1 <= min(faces) <= max(faces) <= sides:
                yield f"it holds a roll that {event.dice} cannot give"
        case e.BattleFought(report=report):
            yield from _battle(report.battle, [side.warband for side in report.sides])
            allies, sides_in = [id for team in report.teams for id in team], {side.warband for side in report.sides}
            if not _each_once(report.teams) or not sides_in >= {*allies} or sides_in in map(set, report.teams):
                yield "its teams are not made of its sides, or leave them no enemy"
        case e.RoundDrawn() if event.round < 1 or not _each_once([table.sides for table in event.tables]):
            yield "it holds a draw without a round or proper tables"
        case e.SeasonFinished() if not re.fullmatch(ids.ACT, event.act):
            yield "it finishes the season by no act"
        case e.MusterCalled():
            yield from _battle(event.battle, event.sides)
        case e.WarbandFounded() if not re.fullmatch(ids.WARBAND, event.subject):
            yield f"{event.name} has no proper id"
        case e.UnitRecruited() if not re.fullmatch(ids.UNIT, event.subject):
            yield f"{event.name} has no proper id"
        case e.UnitRecruited() | e.UnitChanged() if event.role not in (None, *(role.name for role in book.roles)):
            yield f"this game has no role called {event.role}"
        case e.Disputed() | e.DisputeSettled() if not re.fullmatch(ids.DISPUTED, event.ref):
            yield "what it disputes is no reference"
        case e.TableSet():
            yield from _table(event.table) if event.name in book.tables else [f"this game has no table {event.name}"]
        case e.RulesAdded(additions=added):
            yield from _declarations(added.derived, added.tables.values(), open_ended=True)
        case e.CampaignStarted():
            yield from _start(event.rulebook)


def _battle(id: str, sides: Sequence[str]) -> Iterator[str]:
    if not re.fullmatch(ids.BATTLE, id) or not _each_once([sides]):
        yield "it holds a battle without a number or proper sides"


def _each_once(groups: Sequence[Sequence[str]]) -> bool:
    members = [id for group in groups for id in group]
    return all(groups) and len(set(members)) == len(members)


def _table(table: Table, open_ended: bool = False) -> Iterator[str]:
    return (f"in the table {table.label}, {fault}" for fault in gaps_and_overlaps(table, open_ended))


def _declarations(derived: Iterable[Derived], tables: Iterable[Table], open_ended: bool) -> Iterator[str]:
    for each in derived:
        if each.formula:
            parse(each.formula)
    for table in tables:
        yield from _table(table, open_ended)


def _start(book: Rulebook) -> Iterator[str]:
    named = {*book.standings, book.headline, book.purse or SCORE.name, SCORE.name}
    if unknown := named - warband_numbers(book) - ({*RESULTS} - {book.headline, book.purse}):
        yield f"its rules speak of {min(unknown)}, which warbands do not have"
    if not book.roles or any(derived.table and derived.table not in book.tables for derived in book.derived):
        yield "its rules lack their roles or a table"
    for rule in book.house:
        yield from filter(None, [standings_fault(book, rule.name, rule.default)])
    yield from _declarations(book.derived, book.tables.values(), book.from_file)
