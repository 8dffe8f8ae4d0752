"""Which acts a correction strikes, revises, restores or inserts."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ledger import commands as c
from ledger.corrections.plan import Edit
from ledger.corrections.requests import Amend, Correction, Insert, Reinstate, Reopen, Retract
from ledger.decide.prepare import Preparer
from ledger.errors import Refusal
from ledger.events import ChoiceMade, DiceRolled, Report, TaskFinished, UnitRecruited
from ledger.game import Game
from ledger.log import refs
from ledger.log.entries import Act
from ledger.log.fold import fold
from ledger.log.timeline import Timeline, only_appends
from ledger.rules.names import Names, pick_word
from ledger.state import State
from ledger.words.text import assignments, whole_number

_NOT_OPTIONS = ("units", "stash", "tables", "catalogue", "battle", "by", "corrected", "action", "args", "id")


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


def acts_of(acts: list[Act], ref: refs.Ref) -> list[Act]:
    """The acts that a reference names. For a battle these are its muster and report, without the steps."""
    return [act for act in acts if ref.id in (act.id, act.ref)]


def _live(timeline: Timeline, typed: str) -> tuple[refs.Ref, list[Act]]:
    ref = refs.resolve(timeline, typed)
    if ref.kind == "value":
        raise Refusal(f"{typed} is a value. Correct the act that changed it, which `audit` shows, or make a ruling.")
    if not (acts := acts_of(timeline.acts, ref)):
        if ref.kind == "question" and timeline.state.open_task(ref.id):
            raise Refusal(f"{typed} has not been answered yet. Use `warledger answer`.")
        if closer := next((act for act in timeline.acts if TaskFinished(ref.id) in act.events), None):
            raise Refusal(f"{typed} was settled by {refs.spell(timeline.state, closer.ref)}. Correct that instead.")
        if ref.kind == "act" and not only_appends(timeline.entry(int(ref.id.partition(".")[0]))):
            raise Refusal(
                f"Entry {ref.id} is itself an undo or a correction. Take it back with `undo`, or correct again."
            )
        raise Refusal(f"{typed} is not in force: it was undone or struck out. `warledger audit` tells its story.")
    act = acts[-1]
    if isinstance(act.input, c.Start):
        raise Refusal("The start of the campaign cannot be corrected.")
    ref = refs.parse(act.ref)
    return ref, acts_of(timeline.acts, ref)


def report_of(timeline: Timeline, battle: str) -> tuple[Report, State]:
    """The report in force, and the campaign going into it."""
    ref, acts = _live(timeline, battle)
    if not isinstance(command := acts[-1].input, c.Fight):
        raise Refusal(f"{ref.id} has no report.")
    return command.report, _before(timeline, acts[-1])


def _before(timeline: Timeline, act: Act) -> State:
    return fold(earlier for earlier in timeline.acts if earlier.place < act.place)


def _fight(timeline: Timeline, game: Game, state: State, data: Any, battle: str) -> c.Fight:
    from ledger.intake.reports import read_report

    return c.Fight(read_report(data, Names(state, timeline.state), game, battle, fresh=False))


def _amend(timeline: Timeline, game: Game, amend: Amend) -> Edit:
    ref, acts = _live(timeline, amend.ref)
    act = acts[-1]
    state = _before(timeline, act)
    prepare = Preparer(timeline, game, state, None)
    revised: c.Command
    if ref.kind == "question":
        if not any(isinstance(event, DiceRolled | ChoiceMade) for event in act.events):
            raise Refusal(f"{amend.ref} asked nothing. Amend the report or the answer that it follows from.")
        revised = prepare.answer(ref.id, amend.value)
    elif ref.kind == "battle":
        if not isinstance(act.input, c.Fight):
            raise Refusal(f"{ref.id} has no report yet. To cancel its muster: warledger retract {ref.id}")
        report = amend.report
        if report is None:
            from ledger.intake.recorded import with_changes

            report = with_changes(act.input.report, prepare.names, game, amend.options)
        revised = _fight(timeline, game, state, report, ref.id)
    elif isinstance(act.input, c.Roll) and act.input.by == "ledger":
        raise Refusal(f"Entry {act.id} is the ledger's own roll, which stands. It can be retracted.")
    else:
        revised = prepare(_with_options(prepare.names.exact_command(act.input), amend.options))
    return Edit("amend", ref.id, frozenset({act.id, act.origin}), revised={act.id: revised})


def _with_options(command: c.Command, options: Mapping[str, str]) -> c.Command:
    fields: dict[str, Any] = {name: getattr(command, name) for name in command.__struct_fields__}
    known = [name for name in fields if name not in _NOT_OPTIONS]
    if isinstance(command, c.Perform):
        return msgspec.structs.replace(command, args=command.args | dict(options))
    if not options:
        raise Refusal(f"Say what changes, as NAME=VALUE. This act has: {', '.join(known) or 'nothing to amend'}.")
    for typed, text in options.items():
        name = pick_word(typed, known, "option of this act")
        if isinstance(fields[name], dict):
            pairs = assignments([text]).items()
            worded = isinstance(command, c.House | c.Check)
            fields[name] = fields[name] | {key: word if worded else whole_number(word, key) for key, word in pairs}
        elif isinstance(fields[name], tuple):
            fields[name] = tuple(part.strip() for part in text.split(",") if part.strip())
        else:
            fields[name] = whole_number(text, name) if name in ("cost", "count", "budget") else text
    try:
        amended: c.Command = msgspec.convert(fields, type(command), from_attributes=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"That option cannot take this value: {error}.") from None
    return amended


def _retract(timeline: Timeline, retract: Retract) -> Edit:
    ref, acts = _live(timeline, retract.ref)
    if ref.kind == "question":
        raise Refusal("A single step is amended, never retracted. `undo BATTLE` reopens its whole post-game.")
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
            ref = refs.parse(targets[0].ref)
            whole, struck_at = entry.command == "retract", index
            struck_with = [act for act in gone if whole or ref.id in (act.id, act.origin)]
        latest.update((act.id, act) for act in entry.acts)
    targets = acts_of(struck_with, ref)
    if not targets or any(act.id in live for act in targets):
        raise Refusal(f"{reinstate.ref} has not been retracted. What `undo` took back, `redo` brings back.")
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
        raise Refusal(f"{battle.id} has no post-game. To strike it out: warledger retract {battle.id} --reason …")
    for warband in sides:
        if warband.battles[-1] != battle.id:
            raise Refusal(
                f"{warband.name} have fought {warband.battles[-1]} since. Correct the older post-game one answer "
                f"at a time instead: warledger amend {battle.id}/NAME/SLOT VALUE --reason …"
            )
    if not (struck := _postgame_acts(timeline, battle.id, {warband.id for warband in sides})):
        raise Refusal(f"Nothing has been done in that post-game yet. `retract {battle.id}` strikes out the battle.")
    return Edit("undo battle", battle.id, frozenset({battle.id}), struck=frozenset(struck))


def _postgame_acts(timeline: Timeline, battle: str, warbands: set[str]) -> set[str]:
    """The steps of these warbands, their trading since, and whatever else was about a recruit who goes with it."""
    fight = acts_of(timeline.acts, refs.Ref("battle", battle))[-1]
    state = _before(timeline, fight)
    struck: set[str] = set()
    recruits: set[str] = set()
    for act in (act for act in timeline.acts if act.place >= fight.place):
        command = act.input
        if isinstance(command, c.Answer):
            if act.origin == battle and state.asked[command.question].warband in warbands:
                struck.add(act.id)
        elif isinstance(command, c.TRADING):
            if state.warband_of(state.holders[c.subject_of(command)]).id in warbands:
                struck.add(act.id)
                recruits.update(event.subject for event in act.events if isinstance(event, UnitRecruited))
        elif isinstance(command, c.Rename | c.Note | c.Check) and command.target in recruits:
            struck.add(act.id)
        fold([act], state)
    return struck


def _insert(timeline: Timeline, game: Game, insert: Insert) -> Edit:
    later = acts_of(timeline.acts, refs.Ref("battle", Names(timeline.state).battle(insert.before).id))[0]
    battle = f"b{timeline.battles_numbered + 1}"
    fight = _fight(timeline, game, _before(timeline, later), insert.report, battle)
    return Edit("battle", battle, frozenset({battle}), inserted={later.id: fight})
