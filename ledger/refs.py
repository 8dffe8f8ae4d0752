"""References: `12`, `b3`, `b3/Hans/injury`, `Hans/injury` and `Hans/xp`.

Inside the ledger a reference holds ids, as in `b3/u5/injury`; `spell` gives the form that people type.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ledger.commands import Answer
from ledger.errors import Refusal, near_miss
from ledger.names import Names, kind_of
from ledger.state import Holder, State, Unit
from ledger.text import folded, listing
from ledger.timeline import Timeline

_ORIGIN = re.compile(r"b[0-9]{1,9}|[0-9]{1,9}(\.[0-9]{1,9})?")


class Ref(NamedTuple):
    kind: Literal["act", "battle", "question", "value"]
    id: str


def parse(ref: str) -> Ref:
    """The kind of a reference that is already in ids."""
    if "/" in ref:
        return Ref("question" if ref.count("/") == 2 else "value", ref)
    return Ref("battle" if ref.startswith("b") else "act", ref)


def resolve(timeline: Timeline, typed: str) -> Ref:
    """What a reference means. A short question is the latest answered, and struck things are found too."""
    state, text = timeline.state, typed.strip().removeprefix("#")
    if _ORIGIN.fullmatch(text.lower()):
        ref = parse(text.lower())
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
    subject, _, last = text.rpartition("/")
    with suppress(Refusal):
        holder = Names(state).holder(subject)
        return Ref("value", f"{holder.id}/{Names(state).value(last, kind_of(holder), derived=True)}")
    answered = [act.input.question for act in reversed(timeline.acts) if isinstance(act.input, Answer)]
    if found := matching(Names(state), text, answered):
        return Ref("question", _one_subject(state, text, found))
    ever = [act.input.question for e in timeline.entries for act in e.acts if isinstance(act.input, Answer)]
    if found := matching(Names(state), text, [*reversed(state.asked), *reversed(ever)]):
        return Ref("question", _one_subject(state, text, found))
    holder = Names(state).holder(_split(text)[0][1])
    known = [spell(state, id) for id in answered if id.split("/")[1] == holder.id][:8]
    known += [f"{holder.name}/{name}" for name in holder.values]
    raise Refusal(f"There is no question or value “{text[:200]}”.{near_miss(text, known)}")


def widened(timeline: Timeline, ref: Ref) -> Ref:
    """An act that is a step or a battle is better known as its question or its battle."""
    acts = (act for entry in timeline.entries for act in entry.acts if act.id == ref.id) if ref.kind == "act" else ()
    act = next(iter(acts), None)
    return parse(act.ref) if act else ref


def open_question(state: State, typed: str) -> str:
    """The id of the open question that is meant."""
    if state.open_task(typed):
        return typed
    ready = [task.id for warband in state.warbands.values() for task in warband.ready_tasks()]
    waiting = [task.id for warband in state.warbands.values() for task in warband.tasks]
    if found := matching(Names(state), typed, ready) or matching(Names(state), typed, waiting):
        return _one_subject(state, typed, found)
    if earlier := matching(Names(state), typed, list(reversed(state.asked))):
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
        readings.insert(0, (origin.lower(), subject, folded(slot)))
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
    """The shortest way to write a warband or unit that means it alone."""
    rivals = [other for warband in state.warbands.values() for other in (warband, *warband.units)]
    rivals = [holder, *(other for other in rivals if other is not holder and other.name.lower() == holder.name.lower())]
    if len(rivals) == 1 and holder.name not in state.holders:
        return holder.name
    if isinstance(holder, Unit):
        qualified = f"{state.warband_of(holder).name}:{holder.name}"
        if Names(state).matching(qualified, rivals) == [holder]:
            return qualified
    return holder.id


def quoted(word: str) -> str:
    """As it must be typed in a shell, in the commands that the ledger suggests."""
    import shlex

    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return f'"{word}"' if re.fullmatch(r"[\w '@+=:,./-]+", word) else shlex.quote(word)
