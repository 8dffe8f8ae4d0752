"""The trail of one value: every change, adding up to what the roster shows."""

from collections.abc import Iterator

from msgspec import Struct

from ledger import events as e
from ledger.errors import Refusal
from ledger.log import Act, Timeline, resolve
from ledger.log.fold import apply
from ledger.rules.values import derived_sum, shown_values
from ledger.state import Holder, State, Warband
from ledger.words import ids
from projections.authors import Authors, Signed
from projections.narrator import Narrator

_OF_ANYBODY = (e.BattleFought, e.ItemMoved, e.UnitTransferred, e.RulesAdded, e.HouseRuleSet, e.AssetTaken)
_OPENINGS = (e.RulesAdded, e.WarbandFounded, e.UnitRecruited)


class Change(Signed):
    delta: int
    total: int
    text: str
    ref: str  # of the act, for `audit`
    kept: bool = False  # as played, through a correction

    @property
    def battle(self) -> str:
        return ids.battle_of(self.ref)


class Trail(Struct):
    ref: str
    title: str
    value: int | str | None  # for a band such as a standing, the changes are those of the number behind it
    changes: list[Change]


def trail(timeline: Timeline, ref: str) -> Trail:
    return trail_told(Narrator(timeline), ref)


def trail_told(narrator: Narrator, ref: str) -> Trail:
    timeline, authors = narrator.timeline, Authors(narrator.timeline)
    kind, id = resolve(timeline, ref)
    if kind != "value":
        raise Refusal(f"{ref} is not a value. Write one as NAME/VALUE.")
    subject, name = ids.subject_of(id), ids.last_of(id)
    title = f"{narrator.labels[name]} of {narrator.name(subject)}"
    if not (holder := timeline.state.holders.get(subject)):
        return Trail(narrator.ref(id), f"{title}, who is no longer in the books", None, [])
    changes, total = list[Change](), 0
    for act, event, delta in _moves(timeline, holder, name):
        total += delta
        direct = isinstance(event, e.ValueChanged) and (event.subject, event.value) == (subject, name)
        opens = not changes and name in timeline.state.added and isinstance(event, _OPENINGS)
        text = event.why if direct else "opening" if opens else narrator.event(event)
        changes.append(Change(delta, total, text, narrator.ref(act.ref), act.kept, **authors.signature(act)))
    return Trail(narrator.ref(id), title, shown_values(timeline.state, holder).get(name), changes)


def _moves(timeline: Timeline, holder: Holder, name: str) -> Iterator[tuple[Act, e.Event, int]]:
    if isinstance(holder, Warband) and name in holder.values and name not in timeline.state.added:  # needs no fold
        for act in timeline.acts:
            for event in act.events:
                if event.subject == holder.id and isinstance(event, e.ValueChanged) and event.value == name:
                    yield act, event, event.delta
        return
    state, before = State(), 0
    for act in timeline.acts:
        for event in act.events:
            apply(state, event)
            if (then := state.holders.get(holder.id)) and _touches(state, then, event):
                now = _number(state, then, name)
                if now != before:
                    yield act, event, now - before
                before = now


def _touches(state: State, holder: Holder, event: e.Event) -> bool:
    if isinstance(event, _OF_ANYBODY) or event.subject == holder.id:
        return True
    return event.subject in state.units and state.units[event.subject].warband == holder.id


def _number(state: State, holder: Holder, name: str) -> int:
    for derived in state.rulebook.derived:
        if derived.name == name and isinstance(holder, Warband):
            return derived_sum(state, holder, derived)
    shown = shown_values(state, holder).get(name)
    return shown if isinstance(shown, int) else 0
