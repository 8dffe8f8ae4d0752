"""What differs between two states, warband by warband."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.rules.ranking import champions
from ledger.rules.values import labels, shown_values
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import listing


class WarbandChanges(Struct):
    id: str
    name: str
    lines: list[str]


def differences(before: State, after: State) -> list[WarbandChanges]:
    found = {id: WarbandChanges(id, w.name, []) for id, w in (before.warbands | after.warbands).items()}
    for id, holder in (before.holders | after.holders).items():
        old, new = before.holders.get(id), after.holders.get(id)
        if old and new:
            parts = list(_compare(before, old, after, new))
        else:
            parts = ["is new" if new else "is no longer in the books"]
        if parts:
            subject = f"{holder.name}: " if isinstance(holder, Unit) or not (old and new) else ""
            found[holder.warband if isinstance(holder, Unit) else id].lines.append(subject + ", ".join(parts))
    was, now = ({warband.id for warband in champions(state)} for state in (before, after))
    for id in was ^ now:
        found[id].lines.append("now champions" if id in now else "no longer champions")
    return [changes for changes in found.values() if changes.lines]


def _compare(before: State, old: Holder, after: State, new: Holder) -> Iterator[str]:
    was, now = _facts(before, old), _facts(after, new)
    for label in was | now:
        if was.get(label) != now.get(label):
            yield f"{label} {was.get(label, 'none')} → {now.get(label, 'none')}".strip()
    gained, lost = ("stash gains", "stash loses") if isinstance(new, Warband) else ("gains", "loses")
    yield from _swapped((c.name for c in old.conditions), (c.name for c in new.conditions), "now has", "no longer has")
    if isinstance(old, Warband) and isinstance(new, Warband):
        held, holds = before.assets_of(old), after.assets_of(new)
        yield from _swapped((a.name for a in held), (a.name for a in holds), "now hold", "no longer hold")
    yield from _swapped((item.name for item in old.items), (item.name for item in new.items), gained, lost)


def _facts(state: State, holder: Holder) -> dict[str, object]:
    label = labels(state)
    facts: dict[str, object] = {"": holder.status, "name": holder.name}
    facts |= {label[name]: value for name, value in shown_values(state, holder).items()}
    if isinstance(holder, Unit):
        facts |= {"role": holder.role, "cost": holder.cost, "side": state.name_of(holder.warband)}
        facts |= {"tags": " ".join(holder.tags) or "none"}
        if holder.misses > 1:
            facts[f"{state.rulebook.words.battles} to miss"] = holder.misses
    elif isinstance(holder, Warband):
        results = Counter(s.result for b in state.battles.values() for s in b.sides if s.warband == holder.id)
        facts["won-drawn-lost"] = f"{results['won']}-{results['drawn']}-{results['lost']}"
        facts[state.rulebook.words.leader] = state.name_of(holder.leader) or "none"
        facts["player"] = holder.player or "none"
    return facts


def _swapped(old: Iterable[str], new: Iterable[str], gained: str, lost: str) -> Iterator[str]:
    was, now = Counter(old), Counter(new)
    for verb, names in ((gained, now - was), (lost, was - now)):
        if names:
            yield f"{verb} {listing(names.elements())}"
