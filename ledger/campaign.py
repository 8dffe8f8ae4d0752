"""The public face of the ledger: commands in, entries out."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from ledger import commands as c
from ledger.corrections.requests import Correction
from ledger.errors import Refusal, rules_fitting
from ledger.log import Act, Entry, Timeline, receipts
from ledger.log.entries import GENESIS, format_needed, seal, unseal
from ledger.log.undo import redo, undo
from ledger.log.verify import check_log, check_next
from ledger.rulebook import Setting
from ledger.rules.dice import Roller, fair
from ledger.rules.names import Names
from ledger.rules.questions import Question, Stuck
from ledger.store import MemoryStore, Store, WriteConflict, create_store, history, open_store
from ledger.words.text import clean_name, clean_text, needed_reason

# Reading needs no rules, so whatever loads them is imported by the methods that use it.
if TYPE_CHECKING:
    from ledger.corrections.allowed import Correctable
    from ledger.corrections.plan import Plan, Played
    from ledger.decide.offers import Allowed, Replayed
    from ledger.game import Game, Progress, Remark

Clock = Callable[[], datetime]


class Outcome(NamedTuple):
    entry: Entry
    timeline: Timeline  # with the entry in it
    warnings: Sequence[str] = ()
    written: bool = True  # false for a dry run, and for a key that was used before


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Campaign:
    """An open campaign. Others may write to it meanwhile: every write decides on the latest entries.

    Each writing method takes `key`, with which a repeat writes nothing, and `dry_run`. `force` is the reason
    for overruling game rules, and any other `reason` goes on record too. One object serves one thread at a time.
    """

    def __init__(self, store: Store, actor: str, clock: Clock = _now, roller: Roller = fair) -> None:
        self.actor = actor
        self._store, self._clock, self._roller = store, clock, roller
        self._hashes: list[str] = []
        self.timeline = Timeline()
        self.refresh()

    @classmethod
    def open(cls, where: str | Path, actor: str = "someone") -> Self:
        return cls(open_store(where), actor)

    @classmethod
    def create(
        cls,
        where: str | Path,
        game: str | Path,
        name: str,
        house: Mapping[str, Setting] | None = None,
        actor: str = "someone",
        *,
        edition: str | None = None,
    ) -> Self:
        """The `game` is a name, or the path of a rules file."""
        draft = cls(MemoryStore(), actor)
        draft.start(game, name, house or {}, edition=edition)
        create_store(where, list(draft.lines()))
        return cls.open(where, actor)

    @classmethod
    def import_history(cls, path: Path, where: str | Path, *, key: str = "", dry_run: bool = False) -> Self:
        return cls(history.import_history(path, where, key, dry_run), "someone")

    export_history = staticmethod(history.export_history)  # by its place, since a damaged campaign does not open

    def start(
        self,
        game: str | Path,
        name: str,
        house: Mapping[str, Setting],
        *,
        edition: str | None = None,
        id: str = "",
        key: str = "",
    ) -> list[str]:
        """Write the first entry of an empty store. Gives any warnings about a rules file."""
        from ledger.founding import first_entry

        self.game, entry, warnings = first_entry(*self._opening(name, id, key), game, edition, house)
        self._append(entry)
        return warnings

    def start_after(
        self, old: "Campaign", name: str, house: Mapping[str, Setting], *, warbands: bool = False, key: str = ""
    ) -> list[str]:
        """As `start`, with the game, rules and catalogue of the season before, and perhaps its active warbands."""
        from ledger.founding import first_entry_after

        opening = self._opening(name, "", key)
        self.game, entry, warnings = first_entry_after(*opening, old.timeline, old.receipt(), house, warbands)
        self._append(entry)
        return warnings

    def _opening(self, name: str, id: str, key: str) -> tuple[Entry, c.Start]:
        draft = replace(self._draft("init"), key=key and clean_name(key, "A key"))
        return draft, c.Start(id or os.urandom(6).hex(), clean_name(name))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Reading

    def refresh(self) -> None:
        """Take in what others have written since."""
        self._take_in(self._store.lines(len(self._hashes)))

    def _take_in(self, lines: Iterator[bytes]) -> None:
        for entry, link in unseal(lines, len(self._hashes), self.head):
            self.timeline.add(entry)
            self._hashes.append(link)

    @property
    def head(self) -> str:
        return self._hashes[-1] if self._hashes else GENESIS

    @cached_property
    def game(self) -> "Game":
        from ledger.games import game_of

        return game_of(self.timeline.state.first_rulebook)

    @property
    def playable(self) -> bool:
        """Whether the game's code is at hand. Reading needs none."""
        try:
            return bool(self.game)
        except Refusal:
            return False

    def lines(self) -> Iterator[bytes]:
        """The log as it is stored, up to the latest entry taken in."""
        return (line for _, line in zip(self._hashes, self._store.lines(), strict=False))

    @property
    def allowed(self) -> "Allowed":
        from ledger.decide.allowed import Allowed

        return Allowed(self.timeline, self.game)

    def questions(self, warband: str = "") -> list[Question]:
        """What can be answered now."""
        from ledger.decide.attempts import open_questions

        return open_questions(self.timeline.state, self.game, warband)

    def stuck(self, warband: str = "") -> list[Stuck]:
        """The steps that have come up and cannot run. Without the game's code, none can."""
        from ledger.decide.attempts import ready_of, stuck_steps

        state = self.timeline.state
        try:
            game = self.game
        except Refusal as missing:
            return [Stuck(task, str(missing)) for task in ready_of(state, warband)]
        return stuck_steps(state, game, warband)

    def written_with(self, key: str) -> Outcome | None:
        """What an earlier write with this key came to."""
        earlier = self.timeline.keys.get(key and clean_name(key, "A key"))
        return Outcome(earlier, self.timeline, written=False) if earlier else None

    def progress(self, warband: str, timeline: Timeline | None = None) -> "list[Progress]":
        """How near the warband with this id is to each trait. Without the game's code there is nothing to tell."""
        state = (timeline or self.timeline).state
        if all(rule.of != "warband" for rule in state.rulebook.conditions):
            return []
        try:
            with rules_fitting():
                return self.game.progress(state, state.warbands[warband])
        except Refusal:
            return []

    def remarks(self, *warbands: str) -> "list[Remark]":
        """What the game has to tell of the acts in force: all, or what is news to these warbands since they fought."""
        state, acts = self.timeline.state, self.timeline.acts
        if not self.playable:
            return []
        game = self.game
        if not warbands:
            return list(game.remarks(state, acts))
        news: dict[str, Remark] = {}
        for warband in map(Names(state).warband, warbands):
            since = self.timeline.since(warband.battles[-1]) if warband.battles else acts
            news |= {remark.act.id: remark for remark in game.remarks(state, since) if warband.id in remark.warbands}
        return list(news.values())

    def replay(self, wanted: Callable[[Act], bool] = bool) -> "Iterator[Replayed]":
        from ledger.decide.replay import replay

        return replay(self.timeline, self.game, wanted)

    def receipt(self) -> str:
        return receipts.receipt(self.timeline.state.id, self._hashes)

    def verify(self, receipt: str = "") -> int:
        """Check the books; the chain was checked as it was read. Gives the entry that the receipt vouches for."""
        check_log(self.timeline.entries)
        return receipts.check_receipt(receipt, self.timeline.state.id, self._hashes) if receipt else 0

    # Playing

    def do(
        self, *commands: c.Command, force: str = "", reason: str = "", key: str = "", dry_run: bool = False
    ) -> Outcome:
        """Carry out the commands, with all that they set off, as one operation."""
        if not commands or any(isinstance(command, c.Start | c.Carry | c.Fight) for command in commands):
            raise Refusal("Give one or more commands. A battle is recorded by its own method.")
        for command in commands:
            try:
                msgspec.convert(msgspec.to_builtins(command), type(command))
            except (msgspec.ValidationError, TypeError) as error:
                raise Refusal(f"That {type(command).__name__} is malformed: {error}.") from None
        return self._operate(lambda: commands, force, reason, key, dry_run)

    def battle(
        self,
        report: Any,
        *,
        reported_by: str = "",
        force: str = "",
        reason: str = "",
        key: str = "",
        dry_run: bool = False,
    ) -> Outcome:
        """Record a report, given as a mapping with names. The warband that it is `reported_by` confirms it."""
        from ledger.intake.reports import read_report

        def commands() -> list[c.Command]:
            number = self.timeline.next_battle
            fight = c.Fight(read_report(report, Names(self.timeline.state), self.game, number))
            return [fight, c.Confirm(fight.report.battle, reported_by)] if reported_by else [fight]

        return self._operate(commands, force, reason, key, dry_run)

    def _operate(
        self, commands: Callable[[], Sequence[c.Command]], force: str, reason: str, key: str, dry_run: bool
    ) -> Outcome:
        from ledger.decide.operations import Operation
        from ledger.decide.prepare import Preparer

        def decide() -> tuple[Entry, list[str]]:
            state, given = self.timeline.state, commands()
            prepare = Preparer(self.timeline, self.game, state, None if dry_run else self._roller)
            operation = Operation(state, self.game, len(self._hashes) + 1, force and needed_reason(force))
            with state.trial():
                for command in given:
                    operation.perform(prepare(command))
                remarks = [remark.text for remark in self.game.remarks(state, operation.acts)]
            why = reason or force
            if any(getattr(command, "reason", "") == why for command in given):  # such a command keeps it itself
                why = ""
            entry = replace(self._draft(c.verb(given[0]), why), acts=tuple(operation.acts))
            return entry, [*prepare.warnings, *operation.warnings, *remarks]

        return self._write(decide, key, dry_run)

    # Taking back

    def undo(self, *, force: bool = False, reason: str = "", key: str = "", dry_run: bool = False) -> Outcome:
        """Take back the latest operation. Another person's needs `force`, as does a report with the ledger's rolls."""
        return self._write(lambda: (undo(self.timeline, self._draft("undo", reason), force), []), key, dry_run)

    def redo(self, *, reason: str = "", key: str = "", dry_run: bool = False) -> Outcome:
        return self._write(lambda: (redo(self.timeline, self._draft("redo", reason)), []), key, dry_run)

    def take_back(self, entry: int, *, force: bool = False, key: str = "", dry_run: bool = False) -> Outcome:
        """Take back an operation of one's own that others have written after, if nothing later depends on it."""
        from ledger.corrections.take_back import take_back

        def decide() -> tuple[Entry, list[str]]:
            return take_back(self.timeline, self.game, self._draft("undo"), entry, force), []

        return self._write(decide, key, dry_run)

    @property
    def correctable(self) -> "Correctable":
        from ledger.corrections.allowed import Correctable

        return Correctable(self.timeline, self.game)

    def put_back(self, entry: int, *, force: str = "", key: str = "") -> Outcome:
        """Redo an operation that was taken back. Once others have written, it is entered anew."""
        from ledger.corrections.take_back import given_again

        self.refresh()
        operation = self.timeline.entry(entry)
        if self.timeline.undone[-1:] == [operation]:
            return self.redo(key=key)
        return self._operate(lambda: given_again(self.timeline, operation), force, operation.reason, key, dry_run=False)

    def as_played(self, ref: str, *, first: bool = False) -> "Played":
        """What a correction of this reference would start from."""
        from ledger.corrections.targets import as_played

        return as_played(self.timeline, self.game, ref, first=first)

    def plan(
        self,
        correction: Correction,
        reason: str,
        answers: Mapping[str, str | None] | None = None,
        *,
        keep: bool = False,
        cascade: bool = False,
        force: bool = False,
    ) -> "Plan":
        """Work out what a correction would change. Nothing is written and nothing is rolled."""
        from ledger.corrections import planner, targets

        self.refresh()
        edit = targets.edit_for(self.timeline, self.game, correction)
        entry = replace(self._draft(edit.command), about=edit.about, reason=needed_reason(reason))
        return planner.plan(self.timeline, self.game, edit, entry, planner.Leeway(answers or {}, keep, cascade, force))

    def apply(self, plan: "Plan", *, key: str = "") -> Outcome:
        """Write a plan, provided that the log has not moved since it was made."""

        def decide() -> tuple[Entry, list[str]]:
            if not plan.writable:
                raise Refusal("This correction has conflicts or open questions, so nothing was written.")
            if plan.entry.number != len(self._hashes) + 1:
                raise Refusal("Somebody has written to the campaign since this preview. Run the correction again.")
            return replace(plan.entry, at=self._clock()), plan.warnings

        return self._write(decide, key, dry_run=False)

    # Writing

    def _draft(self, command: str, reason: str = "") -> Entry:
        actor, reason = clean_name(self.actor, "Your name"), clean_text(reason, "The reason")
        return Entry(len(self._hashes) + 1, self._clock(), actor, command, reason=reason)

    def _write(self, decide: Callable[[], tuple[Entry, list[str]]], key: str, dry_run: bool) -> Outcome:
        key = key and clean_name(key, "A key")
        while True:  # each pass that fails means that another writer's has succeeded
            self.refresh()
            if earlier := self.written_with(key):
                return earlier
            entry, warnings = decide()
            entry = replace(entry, key=key)
            if dry_run:
                return Outcome(entry, Timeline([*self.timeline.entries, entry]), warnings, written=False)
            try:
                return Outcome(self._append(entry), self.timeline, warnings)
            except WriteConflict:
                continue

    def _append(self, entry: Entry) -> Entry:
        line = seal(replace(entry, format=format_needed(entry)), self.head)
        [(stored, link)] = unseal([line], len(self._hashes), self.head)  # msgspec validates only as it decodes
        check_next(self.timeline, stored)
        self._store.append(entry.number, [line])
        self.timeline.add(stored)
        self._hashes.append(link)
        return stored
