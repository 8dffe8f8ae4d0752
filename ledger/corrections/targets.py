"""Which acts a correction strikes, revises, restores or inserts."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ledger import commands as c
from ledger.corrections.plan import Edit, Played
from ledger.corrections.requests import Amend, Correction, Insert, Reinstate, Reopen, Retract
from ledger.decide.attempts import question_of
from ledger.decide.prepare import Preparer
from ledger.errors import Refusal, Remedy
from ledger.events import ChoiceMade, DiceRolled, Task, TaskFinished, UnitRecruited, UnitTransferred
from ledger.game import Game
from ledger.intake.recorded import with_changes
from ledger.intake.reports import read_report
from ledger.log import Act, Timeline, only_appends, refs
from ledger.log.affected import side_before
from ledger.rules.names import Names, pick_word
from ledger.rules.wording import in_words, spell, to_answer
from ledger.state import State
from ledger.words import ids
from ledger.words.text import assignments, upper_first, whole_number


def edit_for(timeline: Timeline, game: Game, correction: Correction) -> Edit:
    match correction:
        case Amend():
            return _amend(timeline, game, correction)
        case Retract():
            return _retract(timeline, correction)
        case Reinstate():
            return _reinstate(timeline, correction)
        case Reopen():
            return _reopen(timeline, correction)
        case Insert():
            return _insert(timeline, game, correction)


def acts_of(acts: list[Act], ref: ids.Ref) -> list[Act]:
    """The acts that a reference names. For a battle these are its muster and report, without the steps."""
    if ref.kind == "act":
        return [act for act in acts if act.id == ref.id]
    if ref.kind == "question":
        return [act for act in acts if type(act.input) is c.Answer and act.input.question == ref.id]
    return [act for act in acts if type(act.input) in (c.Fight, c.Muster) and act.origin == ref.id]


def live_acts_of(timeline: Timeline, ref: ids.Ref) -> list[Act]:
    return acts_of(timeline.acts_given(c.Fight, c.Muster) if ref.kind == "battle" else timeline.acts, ref)


def _live(timeline: Timeline, typed: str) -> tuple[ids.Ref, list[Act]]:
    ref = refs.resolve(timeline, typed)
    if not (acts := live_acts_of(timeline, ref)):
        raise _not_live(timeline, ref, typed)
    if isinstance(acts[-1].input, c.Start):
        raise Refusal("The start of the campaign cannot be corrected.")
    ref = ids.parse(acts[-1].ref)
    return ref, live_acts_of(timeline, ref)


def _not_live(timeline: Timeline, ref: ids.Ref, typed: str) -> Refusal:
    state = timeline.state
    what = upper_first(in_words(state, ref.id, timeline.name_of))
    if ref.kind == "value":
        return Refusal(f"{what} is a value. Correct the act that changed it, or make a ruling.", Remedy("audit", typed))
    if task := state.open_task(ref.id):
        return Refusal(f"{what} has not been answered yet.", *to_answer(state, [task])[1])
    if closer := next((act for act in timeline.acts if TaskFinished(ref.id) in act.events), None):
        cause = f"{what} was settled by {in_words(state, closer.ref)}. Correct that instead."
        return Refusal(cause, Remedy("audit", spell(state, closer.ref)))
    if ref.kind == "act" and not only_appends(timeline.entry(ids.entry_of(ref.id))):
        return Refusal(f"{what} is itself an undo or a correction. Undo it, or correct again.", Remedy("undo"))
    return Refusal(f"{what} is not in force: it was undone or struck out.", Remedy("audit", typed))


def as_played(timeline: Timeline, game: Game, typed: str, *, first: bool = False) -> Played:
    """Of a battle, `first` gives the muster, where it has one, in place of the report."""
    act = _live(timeline, typed)[1][0 if first else -1]
    state = timeline.before(act)
    question = question_of(state, game, state.asked[act.ref]) if isinstance(act.input, c.Answer) else None
    return Played(act, state, question, act.input.report if isinstance(act.input, c.Fight) else None)


def _fight(timeline: Timeline, game: Game, state: State, data: Any, battle: str) -> c.Fight:
    return c.Fight(read_report(data, Names(state, timeline.state), game, battle, fresh=False))


def amendable(timeline: Timeline, typed: str) -> tuple[ids.Ref, Act]:
    """What an amendment of this reference would revise."""
    ref, (*_, act) = _live(timeline, typed)
    if ref.kind == "question" and not any(isinstance(event, DiceRolled | ChoiceMade) for event in act.events):
        what = in_words(timeline.state, ref.id)
        raise Refusal(f"{what} asked nothing. Amend the report or the answer that it follows from.")
    if isinstance(act.input, c.Muster):
        raise Refusal(f"{ref.id} has no report yet, only a muster.", Remedy("retract", ref.id))
    if isinstance(act.input, c.Pair):
        raise Refusal("A draw is not amended, since its tables may have begun.", Remedy("redraw"))
    if isinstance(act.input, c.Roll) and act.input.by == "ledger":
        raise Refusal(f"Entry {act.id} is the ledger's own roll, which stands. It can be retracted.")
    return ref, act


def _amend(timeline: Timeline, game: Game, amend: Amend) -> Edit:
    ref, act = amendable(timeline, amend.ref)
    state = timeline.before(act)
    prepare = Preparer(timeline, game, state, None)
    revised: c.Command
    if isinstance(act.input, c.Answer):
        revised = prepare.answer(ref.id, amend.value)
    elif isinstance(act.input, c.Fight):
        report = amend.report
        if report is None:
            report = with_changes(act.input.report, prepare.names, game, amend.options)
        revised = _fight(timeline, game, state, report, ref.id)
    else:
        revised = _revised(prepare, act.input, amend.options)
    return Edit("amend", ref.id, frozenset({act.id, act.origin}), revised={act.id: revised})


def _revised(prepare: Preparer, was: c.Command, options: Mapping[str, Any]) -> c.Command:
    """A faction that the amendment leaves alone stays what it was: a label, or one with lists."""
    amended = _with_options(prepare.game, prepare.names.exact_command(was), options)
    if isinstance(was, c.Found | c.Join) and isinstance(amended, c.Found | c.Join) and amended.faction == was.faction:
        prepared = prepare(msgspec.structs.replace(amended, faction=""))
        return msgspec.structs.replace(prepared, faction=was.faction, lists=was.lists)
    return prepare(amended)


def _with_options(game: Game, command: c.Command, options: Mapping[str, Any]) -> c.Command:
    fields: dict[str, Any] = {name: getattr(command, name) for name in command.__struct_fields__}
    picks = {name: command.picks.get(name, ()) for name in game.pick_names} if isinstance(command, c.Recruit) else {}
    fields |= picks
    known = [*c.option_names(command), *picks]
    if isinstance(command, c.Perform):
        return msgspec.structs.replace(command, args=command.args | dict(options))
    if not options:
        raise Refusal(f"Say what changes, as NAME=VALUE. This act has: {', '.join(known) or 'nothing to amend'}.")
    for typed, given in options.items():
        name = pick_word(typed, known, "option of this act")
        if not isinstance(given, str):
            fields[name] = given
        elif isinstance(fields[name], dict):
            pairs = assignments([given]).items()
            worded = isinstance(command, c.House | c.Check)
            fields[name] = fields[name] | {key: word if worded else whole_number(word, key) for key, word in pairs}
        elif isinstance(fields[name], tuple):
            fields[name] = tuple(part.strip() for part in given.split(",") if part.strip())
        else:
            fields[name] = whole_number(given, name) if name in ("cost", "count", "budget") else given
    if picks:
        fields["picks"] = {name: fields.pop(name) for name in picks}
    try:
        amended: c.Command = msgspec.convert(fields, type(command), from_attributes=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"That option cannot take this value: {error}.") from None
    return amended


def retractable(timeline: Timeline, typed: str) -> tuple[ids.Ref, list[Act]]:
    ref, acts = _live(timeline, typed)
    if ref.kind == "question":
        reopen = [Remedy("reopen", ref.origin)] if ids.is_battle(ref.id) else []
        raise Refusal("A single step is amended, never retracted.", Remedy("amend", typed), *reopen)
    return ref, acts


def _retract(timeline: Timeline, retract: Retract) -> Edit:
    ref, acts = retractable(timeline, retract.ref)
    if ref.kind == "battle":
        acts = [act for act in timeline.acts if act.origin == ref.id]
    return Edit("retract", ref.id, frozenset({ref.id}), struck=frozenset(act.id for act in acts))


def _reinstate(timeline: Timeline, reinstate: Reinstate) -> Edit:
    ref = refs.resolve(timeline, reinstate.ref)
    live = {act.id for act in timeline.acts}
    latest: dict[str, Act] = {}
    struck_with: list[Act] = []
    struck_at = 0
    for index, entry in enumerate(timeline.done):
        gone = [latest[id] for id in entry.struck if id in latest]
        if targets := acts_of(gone, ref):
            ref = ids.parse(targets[0].ref)
            whole, struck_at = entry.command == "retract", index
            struck_with = [act for act in gone if whole or ref.id in (act.id, act.origin)]
        latest.update((act.id, act) for act in entry.acts)
    targets = acts_of(struck_with, ref)
    if not targets or any(act.id in live for act in targets):
        what = upper_first(in_words(timeline.state, ref.id, timeline.name_of))
        raise Refusal(f"{what} has not been retracted. What was only undone is redone.", Remedy("redo"))
    if isinstance(targets[0].input, c.Answer):
        raise Refusal("A single step is not reinstated. Answer its question again, or amend the step that led to it.")
    restored = tuple(act for act in struck_with if act.id not in live)
    account = tuple(Timeline(timeline.done[:struck_at]).acts)
    return Edit("reinstate", ref.id, frozenset({ref.id}), restored=restored, restored_from=account)


def _reopen(timeline: Timeline, reopen: Reopen) -> Edit:
    state = timeline.state
    battle = Names(state).battle(reopen.battle)
    sides = [state.warbands[id] for id in battle.warbands]
    if reopen.warband:
        sides = [Names(state).among(reopen.warband, sides, f"side of {battle.id}")]
    if not battle.report or battle.report.forfeit:
        raise Refusal(f"{battle.id} has no post-game.", Remedy("retract", battle.id))
    for warband in sides:
        if warband.battles[-1] != battle.id:
            cause = f"{warband.name} have fought {warband.battles[-1]} since, so amend its answers one at a time."
            raise Refusal(cause, Remedy("amend-steps", battle.id))
    if not (struck := _postgame_acts(timeline, battle.id, {warband.id for warband in sides})):
        raise Refusal("Nothing has been done in that post-game yet.", Remedy("retract", battle.id))
    return Edit("undo battle", battle.id, frozenset({battle.id}), struck=frozenset(struck))


def _postgame_acts(timeline: Timeline, battle: str, warbands: set[str]) -> set[str]:
    """The steps of these warbands, their trading since, and whatever else was about a recruit who goes with it."""
    state, acts = timeline.state, timeline.since(battle)
    moved = {event.subject for act in acts for event in act.events if isinstance(event, UnitTransferred)}
    struck: set[str] = set()
    recruits: set[str] = set()
    for act in acts:
        command = act.input
        if isinstance(command, c.Answer):
            if act.origin == battle and state.asked[command.question].warband in warbands:
                struck.add(act.id)
        elif isinstance(command, c.TRADING):
            holder = state.holders[c.subject_of(command)]
            if (
                side_before(timeline, act, holder.id) if holder.id in moved else state.warband_of(holder).id
            ) in warbands:
                struck.add(act.id)
                recruits.update(event.subject for event in act.events if isinstance(event, UnitRecruited))
        elif isinstance(command, c.Rename | c.Note | c.Check) and command.target in recruits:
            struck.add(act.id)
    return struck


def rest_of_postgame(timeline: Timeline, edit: Edit, task: Task, waiting: Act) -> frozenset[str]:
    """What has to be undone, from the step that is `waiting` on, for the question to stay open. Empty if it cannot.

    As with the undo of a whole post-game, the warband must not have gone on to another battle.
    """
    warband = timeline.state.warbands.get(task.warband)
    if not warband or warband.battles[-1:] != (task.origin,) or timeline.state.musters_of(warband):
        return frozenset()
    own = _postgame_acts(timeline, task.origin, {warband.id})
    rest = frozenset(act.id for act in timeline.acts if act.id in own and act.place >= waiting.place)
    return rest if waiting.id in rest and rest.isdisjoint(edit.revised) else frozenset()


def _insert(timeline: Timeline, game: Game, insert: Insert) -> Edit:
    later = live_acts_of(timeline, ids.Ref("battle", Names(timeline.state).battle(insert.before).id))[0]
    battle = timeline.next_battle
    fight = _fight(timeline, game, timeline.before(later), insert.report, battle)
    return Edit("battle", battle, frozenset({battle}), inserted={later.id: fight})
