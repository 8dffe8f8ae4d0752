"""Everything that deserves an organiser's look."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger import commands as c
from ledger import events as e
from ledger.log import Timeline, open_disputes
from ledger.log.fold import fold
from ledger.rules.values import mismatches
from ledger.state import State
from ledger.words import ids
from ledger.words.text import aside
from projections.authors import Authors
from projections.events import fates
from projections.narrator import Narrator

if TYPE_CHECKING:
    from ledger.game import Remark


class Flag(Struct):
    ref: str  # to type
    about: str  # the same in words
    text: str

    def __str__(self) -> str:
        """With the reference beside the words, unless they hold it."""
        return f"{aside(self.about, '' if self.about.endswith(self.ref) else self.ref)}: {self.text}"


class LostRolls(Struct):
    person: str  # who entered the rolls
    replaced: int
    abandoned: int


class AuditFlags(Struct):
    disputes: list[Flag]
    waivers: list[Flag]
    debts: list[Flag]
    kept: list[Flag]
    checks: list[Flag]
    remarks: list[Flag]  # the game's own, rolls that were skipped, and rolls of the ledger's that were dropped
    rolls: list[LostRolls]


def _flag(narrator: Narrator, ref: str, text: str) -> Flag:
    return Flag(narrator.ref(ref), narrator.about(ref), text)


def disputes(narrator: Narrator) -> list[Flag]:
    timeline, authors = narrator.timeline, Authors(narrator.timeline)
    return [
        _flag(narrator, ref, "; ".join(f"{authors.played(each.act).actor}: “{each.reason}”" for each in raised))
        for ref, raised in open_disputes(timeline).items()
    ]


def remarked(narrator: Narrator, remarks: "Iterable[Remark]") -> list[Flag]:
    return [_flag(narrator, remark.act.ref, narrator.sentence(remark.text)) for remark in remarks]


def audit_flags(
    timeline: Timeline, remarks: "Iterable[Remark]" = (), voice: Callable[[Timeline], Narrator] = Narrator
) -> AuditFlags:
    """The remarks come from `Campaign.remarks`, since only the game can make them."""
    narrator, authors, state = voice(timeline), Authors(timeline), timeline.state
    checks, lost = _failed_checks(narrator), _lost_rolls(timeline)
    found = AuditFlags(disputes(narrator), [], [], [], checks, remarked(narrator, remarks), lost)
    for act in timeline.acts:
        if isinstance(act.input, c.Answer) and act.input.skipped:
            text = f"{authors.played(act).actor} passed it over: “{act.input.skipped}”"
            found.remarks.append(_flag(narrator, act.ref, text))
        if not (act.waivers or act.kept or isinstance(act.input, c.Fight)):
            continue
        flag, entry = partial(_flag, narrator, act.ref), timeline.entry(act.entry)
        for waiver in act.waivers:
            who = authors.waived(act, waiver).actor
            found.waivers.append(flag(f"{narrator.waiver(waiver)} {who}: “{waiver.reason}”"))
        if act.kept:
            found.kept.append(
                flag(f"{entry.actor}'s correction in entry {entry.number} would have changed it: “{entry.reason}”")
            )
        found.remarks += [flag(event.text) for event in act.events if isinstance(event, e.Noted)]
    answers = (act.input for act in timeline.acts if isinstance(act.input, c.Answer))
    counting = {ids.roll_key(answer.question, answer.path) for answer in answers if answer.dice == "ledger"}
    counting |= {ids.roll_key(task.id, task.path) for warband in state.warbands.values() for task in warband.tasks}
    for key, faces in timeline.ledger_rolls.items():
        if key not in counting:
            text = f"The ledger rolled {faces} for this, which no longer counts."
            found.remarks.append(_flag(narrator, ids.question_of_roll(key), text))
    for warband in state.warbands.values():
        for holder in (warband, *warband.units):
            for name, amount in holder.values.items():
                if state.declared[name].is_debt(amount):
                    text = f"{holder.name}: {narrator.labels[name]} is {amount}, a debt of {-amount}"
                    found.debts.append(_flag(narrator, ids.value_id(holder.id, name), text))
    return found


def _failed_checks(narrator: Narrator) -> list[Flag]:
    timeline = narrator.timeline
    checks = [i for i, act in enumerate(timeline.acts) if isinstance(act.input, c.Check)]
    state, failed = State(), []
    for act in timeline.acts[: checks[-1] + 1] if checks else ():
        if isinstance(act.input, c.Check):
            differing = mismatches(state, state.holders[act.input.target], act.input.values)
            failed += [_flag(narrator, act.id, text) for text in differing]
        fold([act], state)
    return failed


def _lost_rolls(timeline: Timeline) -> list[LostRolls]:
    """A roll is replaced if its question now has other dice, and abandoned if it has none."""
    fate = fates(timeline)
    if not fate:
        return []
    standing = {act.ref: _throws(act.events) for act in timeline.acts}
    counts: Counter[tuple[str, bool]] = Counter()
    seen = set()
    for entry in timeline.entries:
        for act in entry.acts:
            ref = act.ref
            for throw in _throws(act.events) if (act.id, act.entry) in fate else ():
                if throw not in standing.get(ref, ()) and (act.id, throw) not in seen:
                    seen.add((act.id, throw))
                    counts[entry.actor, bool(standing.get(ref))] += 1
    return [LostRolls(who, counts[who, True], counts[who, False]) for who in dict.fromkeys(who for who, _ in counts)]


def _throws(events: tuple[e.Event, ...]) -> list[object]:
    return [(event.total, event.faces, event.by) for event in events if isinstance(event, e.DiceRolled)]
