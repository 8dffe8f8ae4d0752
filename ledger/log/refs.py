"""References: `12`, `b3`, `b3/Hans/injury`, `Hans/injury` and `Hans/xp`.

Inside the ledger a reference holds ids, as in `b3/u5/injury`; `spell` gives the form that people type.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ledger.commands import Answer
from ledger.errors import Refusal, near_miss
from ledger.events import TaskOpened, UnitRecruited, WarbandFounded
from ledger.log.entries import Act
from ledger.log.fold import apply, fold
from ledger.log.timeline import Timeline
from ledger.rules.names import Names, kind_of
from ledger.state import Holder, State, Unit
from ledger.words.text import folded, listing

_ORIGIN = re.compile(r"b[0-9]{1,9}|[0-9]{1,9}(\.[0-9]{1,9})?")


class Ref(NamedTuple):
    kind: Literal["act", "battle", "question", "value"]
    id: str


def parse(ref: str) -> Ref:
    """The kind of a reference that is already in ids."""
    if "/" in ref:
        return Ref("question" if ref.count("/") == 2 else "value", ref)
    return Ref("battle" if ref.startswith("b") else "act", ref)


def plain(ref: str) -> str:
    """`b01` is b1, `02` is 2, and so is `2.0`."""
    if not _ORIGIN.fullmatch(ref):
        return ref
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", ref).removesuffix(".0")


def resolve(timeline: Timeline, typed: str) -> Ref:
    """What a reference means. A short question is the latest answered, and struck things are found too."""
    state, text = timeline.state, typed.strip().removeprefix("#")
    if _ORIGIN.fullmatch(text.lower()):
        ref = parse(plain(text.lower()))
        if ref.kind == "act":
            timeline.entry(int(ref.id.partition(".")[0]))
        elif not 0 < int(ref.id[1:]) <= timeline.battles_numbered:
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
    holder = Names(state).holder(_split(text)[0][1])
    known = [spell(state, id) for id in _answered(timeline.acts) if id.split("/")[1] == holder.id][:8]
    known += [f"{holder.name}/{name}" for name in holder.values]
    raise Refusal(f"There is no question or value “{text[:200]}”.{near_miss(text, known)}")


def _value_or_question(timeline: Timeline, names: Names, text: str) -> Ref | None:
    subject, _, last = text.rpartition("/")
    with suppress(Refusal):
        holder = names.holder(subject)
        return Ref("value", f"{holder.id}/{names.value(last, kind_of(holder), derived=True)}")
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
    return parse(act.ref) if act else ref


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
        ref = spell(state, earlier[0])
        raise Refusal(
            f"{ref} is not open any more. To change its answer: warledger amend {quoted(ref)} VALUE --reason …"
        )
    hint = near_miss(typed, (spell(state, id).partition("/")[2] for id in ready)) or " `warledger pending` lists them."
    raise Refusal(f"There is no open question “{typed[:200]}”.{hint}")


def _split(typed: str) -> list[tuple[str, str, str]]:
    """The readings as (origin, subject, slot). A name may itself hold a slash, or look like an origin."""
    head, _, slot = typed.strip().rpartition("/")
    origin, slash, subject = head.partition("/")
    readings = [("", head, folded(slot))]
    if slash and _ORIGIN.fullmatch(origin.lower()):
        readings.insert(0, (plain(origin.lower()), subject, folded(slot)))
    return readings


def matching(names: Names, typed: str, questions: Sequence[str]) -> list[str]:
    """Those of the questions that the reference can mean, in their order."""
    state = names.state
    for origin, subject, slot in _split(typed):
        parts = [id.split("/") for id in questions if slot in id]
        parts = [p for p in parts if origin in ("", p[0]) and slot in (p[2], p[2].partition(".")[0])]
        holders = [state.holders[id] for id in {p[1] for p in parts} if id in state.holders]
        meant = {holder.id for holder in names.matching(subject, holders)}
        if found := ["/".join(p) for p in parts if p[1] in meant]:
            exact = [id for id in found if id.endswith(f"/{slot}")]
            return (exact or found) if origin else found
    return []


def looseness(typed: str, question: str) -> tuple[bool, bool]:
    """For a reference that can mean the question. The one that leaves out least sorts first."""
    origin, _, slot = _split(typed)[0]
    return not question.endswith(f"/{slot}"), not question.startswith(f"{origin}/")


def exact(state: State, ref: str) -> str:
    """A reference from a link or a route, in which an id is never somebody's name."""
    head, slash, last = ref.rpartition("/")
    origin, within, subject = head.rpartition("/")
    return f"{origin}{within}id:{subject}{slash}{last}" if subject in state.named_like_ids else ref


def _one_subject(state: State, typed: str, found: list[str]) -> str:
    firsts = {id.split("/")[1]: id for id in reversed(found)}
    if len(firsts) > 1:
        raise Refusal(f"“{typed}” could mean {listing((spell(state, id) for id in firsts.values()), 'or')}.")
    return found[0]


def spell(state: State, ref: str) -> str:
    parts = ref.split("/")
    if len(parts) > 1 and parts[-2] in state.holders:
        parts[-2] = call(state, state.holders[parts[-2]])
    return "/".join(parts)


def call(state: State, holder: Holder) -> str:
    """The shortest way to write a warband or unit that means it alone, in a link too, and is no option of a command."""
    rivals = [other for warband in state.warbands.values() for other in (warband, *warband.units)]
    rivals = [holder, *(other for other in rivals if other is not holder and other.name.lower() == holder.name.lower())]
    spellings = [holder.name] if len(rivals) == 1 and holder.name not in state.named_like_ids else []
    if isinstance(holder, Unit):
        spellings.append(f"{state.warband_of(holder).name}:{holder.name}")
    names = Names(state)
    for spelling in spellings:
        if not spelling.startswith("-") and names.matching(spelling, rivals) == [holder]:
            return spelling
    return names.exact(holder.id)


def quoted(word: str) -> str:
    """As it must be typed in a shell, in the commands that the ledger suggests."""
    import shlex

    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return f'"{word}"' if re.fullmatch(r"[\w '@+=:,./-]+", word) else shlex.quote(word)
