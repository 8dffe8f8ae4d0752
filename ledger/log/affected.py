"""Whom an entry concerns: for their news, for taking it back, for open pages, and for forms that have gone stale."""

from collections.abc import Collection, Iterable, Iterator

from ledger import commands as c
from ledger import events as e
from ledger.log.entries import Act, Entry
from ledger.log.timeline import Timeline, only_appends
from ledger.state import Unit
from ledger.words import ids

_FOR_ALL = (c.House, c.Stock, c.Pair, c.Finish)
_TALK = (c.Confirm, c.Dispute, c.Uphold, c.Note, c.Check, c.Roll, c.Pair)


def taken_back(entry: Entry) -> int:
    """The operation that this entry took back, whether as the latest or after others had written."""
    return (entry.undoes or int(entry.about)) if entry.command == "undo" else 0


def touched(timeline: Timeline, entry: Entry) -> set[str]:
    """The warbands that it names, or whose units, captives or questions it does."""
    if earlier := entry.undoes or entry.redoes:
        return touched(timeline, timeline.entry(earlier))
    acts = [*entry.acts, *filter(None, map(timeline.first_revision, entry.struck))]
    return _warbands(timeline, (id for act in acts for id in _named(timeline, act)))


def touched_by_ref(timeline: Timeline, ref: str) -> set[str]:
    """The warbands whose battle, question, value or act it is."""
    return _warbands(timeline, _behind(timeline, ref))


def _warbands(timeline: Timeline, named: Iterable[str]) -> set[str]:
    state, found = timeline.state, set()
    for id in set(named):
        if isinstance(holder := state.holders.get(id), Unit):
            found |= {holder.warband, holder.held_by}
        else:
            found |= set(state.battles[id].warbands) if id in state.battles else {id}
    return found & state.warbands.keys()


def _behind(timeline: Timeline, typed: str) -> Iterator[str]:
    ref = ids.parse(ids.plain(typed))
    if ref.kind != "act":
        yield ref.subject or ref.id
        yield from [task.warband] if (task := timeline.state.asked.get(ref.id)) else ()
    elif ref.id and (act := timeline.first_revision(ref.id)):
        yield from (event.subject for event in act.events)
        yield from (event.warband for event in act.events if isinstance(event, e.UnitRecruited))


def _named(timeline: Timeline, act: Act) -> Iterator[str]:
    for event in act.events:
        yield event.subject
        match event:
            case e.UnitRecruited(warband=id) | e.ItemMoved(to=id) | e.UnitCaptured(by=id) | e.OfferMade(by=id):
                yield id
            case e.TaskOpened(task=task):
                yield task.warband
            case e.UnitTransferred():  # the unit itself now stands for its new side only
                yield side_before(timeline, act, event.subject)
            case e.TaskFinished(task=ref) | e.Disputed(ref=ref) | e.DisputeSettled(ref=ref) | e.RulingMade(about=ref):
                yield from _behind(timeline, ref)
            case e.Noted(battle=id):
                yield id
            case e.MusterCalled():
                yield from event.sides
            case e.BattleFought():
                yield from (side.warband for side in event.report.sides)


def side_before(timeline: Timeline, act: Act, unit: str) -> str:
    """The unit's warband going into the act, without a fold."""
    for event in (event for each in reversed(timeline.acts) if each.place < act.place for event in each.events[::-1]):
        match event:
            case e.UnitTransferred(to=side) | e.UnitRecruited(warband=side) if event.subject == unit:
                return side
    return ""


def concerns(timeline: Timeline, entry: Entry, warbands: Collection[str]) -> bool:
    """A correction, a change of rules, a draw or the finish may concern anybody."""
    if earlier := taken_back(entry) or entry.undoes or entry.redoes:
        return concerns(timeline, timeline.entry(earlier), warbands)
    if entry.about or any(isinstance(act.input, _FOR_ALL) for act in entry.acts):
        return True
    return not touched(timeline, entry).isdisjoint(warbands)


def only_talk(entry: Entry) -> bool:
    """Whether the entry changes nothing that a form could have been made for."""
    return only_appends(entry) and all(isinstance(act.input, _TALK) for act in entry.acts)


def since(timeline: Timeline, seen: int, warbands: Collection[str] = ()) -> list[Entry]:
    """The entries after `seen` that concern these warbands; with none given, all of them."""
    later = timeline.entries[max(seen, 0) :]
    return [entry for entry in later if not warbands or concerns(timeline, entry, warbands)]
