"""Entries and acts, and the hash chain that seals them.

A stored line is `{"hash":"…","entry":{…}}`. Its hash is SHA-256 over the previous line's hash and this
entry's bytes as they are stored, never over a re-encoding.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from hashlib import sha256
from itertools import repeat
from operator import attrgetter
from sys import intern
from typing import Any

import msgspec
from msgspec.structs import fields, force_setattr

from ledger import events as e
from ledger.commands import Answer, Carry, Command, Confirm, Dismiss, Fight, Join, Muster, Note, Recruit
from ledger.errors import Damaged, Refusal
from ledger.events import Event
from ledger.rulebook import Catalogue, Record, Table
from ledger.words import ids

FORMAT = 2  # the newest that this release reads
GENESIS = "0" * 64
_HEAD = b'{"hash":"%b","entry":'
_LONG_LOG, _BATCH = 20_000, 200  # entries
_REPEATING = "actor command question id warband task subject why value tally dice table row choice"


class Waiver(Record, frozen=True):
    """A game rule that an act breaks. With a `reason`, somebody has let it stand."""

    rule: str
    subject: str
    text: str
    reason: str = ""
    degree: int = 0  # how badly; a waiver does not cover a worse breach of its rule


class Act(Record, frozen=True):
    """One revision of something done."""

    id: str
    entry: int  # that wrote this revision
    place: tuple[int, ...]
    input: Command
    events: tuple[Event, ...]
    waivers: tuple[Waiver, ...] = ()
    kept: bool = False  # stands as played, although a correction would have changed it
    played: tuple[Event, ...] | None = None  # its events before those that could no longer apply were dropped

    @property
    def first_entry(self) -> int:
        """The entry that made the act."""
        return ids.entry_of(self.id)

    @property
    def dropped(self) -> list[Event]:
        """The events that it had as it was played, and that can no longer apply."""
        return [event for event in self.played or () if event not in self.events]

    @property
    def origin(self) -> str:
        """The battle that it belongs to, or the act that raised its question."""
        match self.input:
            case Answer(question=question):
                return ids.origin_of(question)
            case Fight(report=report):
                return report.battle
            case Muster(battle=battle) | Confirm(battle=battle):
                return battle
            case Note(target=target) if ids.is_battle(target):
                return target
        return ""

    @property
    def ref(self) -> str:
        """The reference by which people know it: its question, its battle, or else its id."""
        if isinstance(self.input, Answer):
            return self.input.question
        return self.origin if isinstance(self.input, Fight | Muster) else self.id


class Entry(Record, frozen=True):
    """One atomic write."""

    number: int
    at: datetime
    actor: str
    command: str
    acts: tuple[Act, ...] = ()
    struck: tuple[str, ...] = ()
    undoes: int = 0
    redoes: int = 0
    about: str = ""  # what a correction corrects
    reason: str = ""
    key: str = ""
    format: int = 0  # stated by the first entry, and by any that a later format writes

    @property
    def kind(self) -> str:
        return "correction" if self.about else self.command


class Line(Record, frozen=True):
    hash: str
    entry: Entry


class _Versioned(msgspec.Struct):
    format: int = 0


_decode = msgspec.json.Decoder(Entry).decode


def format_needed(entry: Entry) -> int:
    """Only an entry that needs a later format states it, so that most campaigns still open in earlier releases."""
    for act in entry.acts:
        if isinstance(act.input, Answer) and (act.input.path or act.input.skipped):
            return 2
        if isinstance(act.input, Carry) or (isinstance(act.input, Recruit) and (act.input.item or act.input.picks)):
            return 2
        if (isinstance(act.input, Join) and act.input.new) or (isinstance(act.input, Dismiss) and act.input.count):
            return 2
        if any(map(_of_format_2, (*act.events, *(act.played or ())))):
            return 2
    return 1 if entry.number == 1 else 0


def _of_format_2(event: e.Event) -> bool:
    match event:
        case e.TaskOpened(task=task):
            return bool(task.script or task.follows)
        case e.UnitRested():
            return bool(event.battles)
        case e.BattleFought():
            return bool(event.report.teams)
        case e.RoundDrawn() | e.SeasonFinished():
            return True
        case e.TableSet():
            return _has_scripts(event.table)
        case e.CatalogueLoaded():
            return _has_lists(event.catalogue)
        case e.WarbandFounded():
            return event.lists
        case e.CampaignStarted(rulebook=book):
            terms = (term.source == "items" or term.times != 1 for each in book.derived for term in each.terms)
            parts = (*map(_has_scripts, book.tables.values()), *terms, *(each.formula for each in book.derived))
            added = book.report, book.steps, book.assets, book.condition_tags, book.scenarios, book.follow_ups_last
            kinds = book.has_groups, *(value.least is not None for value in book.values)
            return any((event.follows, book.from_file, _has_lists(book.catalogue), *added, *parts, *kinds))
    return isinstance(event, e.RulesAdded | e.RulebookExtended | e.UnitDescribed | e.AssetTaken | e.AssetLost)


def _has_scripts(table: Table) -> bool:
    return table.sparse or any(row.do for row in table.rows)


def _has_lists(catalogue: Catalogue) -> bool:
    kinds = (kind.lacks or kind.traits or kind.profile for kind in catalogue.units)
    factions = (faction.gear or faction.traits for faction in catalogue.factions)
    return any((catalogue.aliases, *kinds, *factions, *(item.faction for item in catalogue.items)))


def seal(entry: Entry, previous: str) -> bytes:
    body = msgspec.json.encode(entry)
    return _HEAD % sha256(previous.encode() + body).hexdigest().encode() + body + b"}"


def unseal(lines: Iterable[bytes], number: int = 0, previous: str = GENESIS) -> Iterator[tuple[Entry, str]]:
    """Check and decode the lines that follow entry `number`, each with its hash."""
    chain = previous.encode()
    start, unshared = len(_HEAD % chain), []
    for line in lines:
        number += 1
        body = line[start:-1]
        link = sha256(chain + body).hexdigest()
        chain = link.encode()
        if line[:start] != _HEAD % chain or line[-1:] != b"}":
            raise Damaged(number, "it does not match its hash, so it was changed, moved or removed")
        try:
            entry = _decode(body)
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            _refuse_newer(_format_of(body))
            raise Damaged(number, f"it cannot be read ({error})") from None
        if entry.number != number:
            raise Damaged(number, f"entry {entry.number} stands in its place")
        if entry.format:
            _refuse_newer(entry.format)
        if number > _LONG_LOG:
            unshared.append(entry)
            if len(unshared) == _BATCH:
                _share_words(unshared)
                unshared.clear()
        yield entry, link


def _share_words(entries: list[Entry]) -> None:
    """A log repeats its ids, names and causes. Keeping one copy of each trades time for a quarter of the memory."""
    by_kind: defaultdict[type[Record], list[Any]] = defaultdict(list, {Entry: entries})
    for act in (act for entry in entries for act in entry.acts):
        by_kind[type(act.input)].append(act.input)
        for event in act.events:
            by_kind[type(event)].append(event)
    by_kind[e.Task] = [opened.task for opened in by_kind[e.TaskOpened]]
    for kind, records in by_kind.items():
        for field in _repeating(kind):  # a column at a time, which spares a loop in Python
            list(map(force_setattr, records, repeat(field), map(intern, map(attrgetter(field), records))))


@cache
def _repeating(kind: type[Record]) -> list[str]:
    return [field.name for field in fields(kind) if field.name in _REPEATING.split() and field.type is str]


def _format_of(body: bytes) -> int:
    try:
        return msgspec.json.decode(body, type=_Versioned).format
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return 0


def _refuse_newer(version: int) -> None:
    if version > FORMAT:
        raise Refusal(
            f"This campaign was written by a newer warledger (format {version}; this one reads {FORMAT}). "
            "Upgrade warledger to open it."
        )
