"""From a reference as it is typed, such as `b3/Hans/injury` or `Hans/xp`, to what it means in a timeline."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ledger.commands import Answer
from ledger.errors import Refusal, Remedy, near_miss
from ledger.events import TaskOpened, UnitRecruited, WarbandFounded
from ledger.log.entries import Act
from ledger.log.fold import apply, fold
from ledger.log.timeline import Timeline
from ledger.rules.names import Names, kind_of
from ledger.rules.wording import in_words, spell
from ledger.state import State
from ledger.words import ids
from ledger.words.ids import Ref
from ledger.words.text import folded, listing


def resolve(timeline: Timeline, typed: str) -> Ref:
    """What a reference means. A short question is the latest answered, and struck things are found too."""
    state, text = timeline.state, typed.strip().removeprefix("#")
    if re.fullmatch(ids.ORIGIN, text.lower()):
        ref = ids.parse(ids.plain(text.lower()))
        if ref.kind == "act":
            timeline.entry(ids.entry_of(ref.id))
        elif not 0 < ids.number_of(ref.id) <= timeline.battles_numbered:
            Names(state).battle(text)
        return ref
    if "/" not in text:
        raise Refusal(
            f"“{text[:200]}” is not a reference. Write an entry (12), a battle (b3), "
            "a question (b3/Hans/injury) or a value (Hans/xp)."
        )
    if found := _value_or_question(timeline, Names(state), text):
        return found
    if found := _value_or_question(timeline, Names(_struck_out(timeline), state), text):
        return found
    holder = Names(state).holder(ids.readings(text)[0][1])
    known = [spell(state, id) for id in _answered(timeline.acts) if ids.subject_of(id) == holder.id][:8]
    known += [ids.value_id(holder.name, name) for name in holder.values]
    raise Refusal(f"There is no question or value “{text[:200]}”.{near_miss(text, known)}")


def _value_or_question(timeline: Timeline, names: Names, text: str) -> Ref | None:
    _, subject, last = ids.readings(text)[-1]
    with suppress(Refusal):
        holder = names.holder(subject)
        return Ref("value", ids.value_id(holder.id, names.value(last, kind_of(holder), derived=True)))
    if not (found := matching(names, text, _answered(timeline.acts))):
        ever = [act for entry in timeline.entries for act in entry.acts]
        opened = [event.task.id for act in reversed(ever) for event in act.events if isinstance(event, TaskOpened)]
        found = matching(names, text, [*reversed(timeline.state.asked), *_answered(ever), *opened])
    return Ref("question", _one_subject(names.state, text, found)) if found else None


def _answered(acts: Sequence[Act]) -> list[str]:
    """The latest first."""
    return [act.input.question for act in reversed(acts) if isinstance(act.input, Answer)]


def _struck_out(timeline: Timeline) -> State:
    """A state in which to look up, by the names that they arrived with, those who are no longer in the books."""
    state = fold(timeline.acts[:1])
    for event in (event for entry in timeline.entries for act in entry.acts for event in act.events):
        gone = isinstance(event, UnitRecruited) and event.subject not in timeline.state.units
        if gone or isinstance(event, WarbandFounded):
            apply(state, event)
    return state


def widened(timeline: Timeline, ref: Ref) -> Ref:
    """An act that is a step or a battle is better known as its question or its battle."""
    act = timeline.first_revision(ref.id) if ref.kind == "act" else None
    return ids.parse(act.ref) if act else ref


def open_question(state: State, typed: str) -> str:
    """The id of the open question that is meant."""
    names = Names(state)
    if state.open_task(typed) and names.exact(typed) == typed:
        return typed
    ready = [task.id for warband in state.warbands.values() for task in warband.ready_tasks()]
    waiting = [task.id for warband in state.warbands.values() for task in warband.tasks]
    if found := matching(names, typed, waiting):
        return _one_subject(state, typed, [id for id in found if id in ready] or found)
    if earlier := matching(names, typed, list(reversed(state.asked))):
        raise Refusal(f"{in_words(state, earlier[0])} is not open any more.", Remedy("amend", spell(state, earlier[0])))
    short = (spell(state, ids.value_id(ids.subject_of(id), ids.last_of(id))) for id in ready)
    spelt = (f'"{ref}"' if " " in ids.last_of(ref) else ref for ref in short)  # a shell would cut it at the space
    raise Refusal(f"There is no open question “{typed[:200]}”.{near_miss(typed, spelt)}", Remedy("pending"))


def matching(names: Names, typed: str, questions: Sequence[str]) -> list[str]:
    """Those of the questions that the reference can mean, in their order."""
    state = names.state
    for origin, subject, last in ids.readings(typed):
        slot = folded(last)
        fitting = [id for id in questions if slot in id and slot in (ids.last_of(id), ids.slot_of(id))]
        fitting = [id for id in fitting if origin in ("", ids.origin_of(id))]
        holders = [state.holders[id] for id in set(map(ids.subject_of, fitting)) if id in state.holders]
        meant = {holder.id for holder in names.matching(subject, holders)}
        if found := [id for id in fitting if ids.subject_of(id) in meant]:
            exact = [id for id in found if ids.last_of(id) == slot]
            return exact if origin and exact else found
    return []


def looseness(typed: str, question: str) -> tuple[bool, bool]:
    """For a reference that can mean the question. The one that leaves out least sorts first."""
    origin, _, last = ids.readings(typed)[0]
    return ids.last_of(question) != folded(last), ids.origin_of(question) != origin


def linked(state: State, ref: str) -> str:
    """A reference from a link or a route, in which an id is never somebody's name."""
    subject = ids.subject_of(ref)
    return ids.with_subject(ref, f"id:{subject}") if subject in state.named_like_ids else ref


def _one_subject(state: State, typed: str, found: list[str]) -> str:
    firsts = {ids.subject_of(id): id for id in reversed(found)}
    if len(firsts) > 1:
        meanings = (f"{in_words(state, id)} ({spell(state, id)})" for id in firsts.values())
        raise Refusal(f"“{typed}” could mean {listing(meanings, 'or')}.")
    return found[0]
