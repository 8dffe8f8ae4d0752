"""What changed in one round, besides its results."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Timeline
from ledger.rules.ranking import ranking
from ledger.state import Holder, State, Unit
from ledger.words.text import aside, folded, listing
from projections.narrator import Narrator
from projections.schedule import TableView, draws

_LEVELS = ("renown", "level")  # the values that count them
_ADVANCES = ("advance", "improve")  # how the cause begins, where a statistic has grown by experience


class RoundNews(NamedTuple):
    sections: dict[str, list[str]]  # sentences by heading, where there are any
    next_tables: list[TableView]


def round_news(narrator: Narrator, then: Timeline, round: int) -> RoundNews:
    """`then` is the campaign when that round was over."""
    timeline, words = narrator.timeline, narrator.words
    acts = list(_acts_of(timeline, round))
    sections = {
        "Up and down": _moves(timeline, acts, round, then.state),
        f"{words.warbands.capitalize()} that came and went": _comings_and_goings(narrator, acts),
        "Levels and promotions": _growth(narrator, acts, then.state),
        "Changing hands": _assets(narrator, acts),
    }
    following = min((each for each in timeline.state.draws if each > round), default=None)
    tables = [] if following is None else draws(narrator, following)[following]
    tables = [table for table in tables if table.to_play or table.battle or not table.sides[1:]]
    return RoundNews({title: told for title, lines in sections.items() if (told := list(lines))}, tables)


def _acts_of(timeline: Timeline, round: int) -> Iterator[Act]:
    """A battle's are of its round, and the others of the latest that had begun.

    Joining or leaving is news of the next battle's round, since the last recap may be out by then.
    """
    state, waiting = timeline.state, list[Act]()
    reached: int | None = None
    rounds: dict[str, int | None] = {}
    for act in timeline.acts:
        if isinstance(act.input, c.Fight):
            given = act.input.report.round
            reached = reached if given is None else max(given, reached or 0)
            rounds[act.origin] = reached if given is None else given
            yield from waiting if reached == round else ()
            waiting = []
        if rounds and act.origin not in state.battles and any(map(_comes_or_goes, act.events)):
            waiting.append(act)
        elif rounds.get(act.origin, reached) == round:
            yield act
    yield from waiting if reached == round else ()


def _comes_or_goes(event: e.Event) -> bool:
    return isinstance(event, e.WarbandFounded | e.WarbandStatusChanged)


def _moves(timeline: Timeline, acts: list[Act], round: int, after: State) -> Iterator[str]:
    if not (earlier := [each for each in timeline.state.rounds if each < round]):
        return
    before = {row.warband.id: row.rank for row in ranking(timeline.after_round(max(earlier)).state)}
    newcomers = {event.subject for act in acts for event in act.events if isinstance(event, e.WarbandFounded)}
    for rank, warband, *_ in ranking(after):
        if (was := before.get(warband.id, rank)) != rank and warband.status == "active" and warband.id not in newcomers:
            yield f"{warband.name} {'rose' if rank < was else 'fell'} from {_place(was)} to {_place(rank)}."


def _place(rank: int) -> str:
    return f"{rank}{'th' if rank % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


def _comings_and_goings(narrator: Narrator, acts: list[Act]) -> Iterator[str]:
    for event in (event for act in acts for event in act.events):
        name = narrator.name(event.subject)
        if isinstance(event, e.WarbandFounded):
            yield f"{aside(name, narrator.state.warbands[event.subject].player)} joined."
        elif isinstance(event, e.WarbandStatusChanged):
            yield f"{name} came back." if event.status == "active" else f"{name} left: {event.status}."


def _growth(narrator: Narrator, acts: list[Act], after: State) -> Iterator[str]:
    """A line for each who grew. What a recruit starts with is no news."""
    state = narrator.state
    arrivals = {act.id for act in narrator.timeline.acts if isinstance(act.input, c.Recruit | c.Join | c.Found)}
    told: dict[Holder, dict[str, None]] = {}
    for act in (act for act in acts if arrivals.isdisjoint((act.id, act.origin))):
        recruits = {event.subject for event in act.events if isinstance(event, e.UnitRecruited)}
        for event in act.events:
            if event.subject in recruits or not (holder := state.holders.get(event.subject)):
                continue
            if step := _step_up(narrator, event, after.holders.get(holder.id, holder)):
                told.setdefault(holder, {})[step] = None
    for warband in state.warbands.values():
        for holder in (holder for holder in told if state.warband_of(holder) is warband):
            who = warband.name if holder is warband else f"{holder.name} of {warband.name}"
            yield f"{who} {listing(told[holder])}."


def _step_up(narrator: Narrator, event: e.Event, holder: Holder) -> str:
    """`holder` is its subject when the round was over."""
    state, book, unit = narrator.state, narrator.state.rulebook, isinstance(holder, Unit)
    match event:
        case e.ValueChanged(value=name) if unit and (event.delta < 0) == state.declared[name].lower_is_better:
            if name in _LEVELS:
                return f"reached {narrator.labels[name]} {holder.values.get(name, 0)}"
            return f"improved {narrator.labels[name]}" if folded(event.why).startswith(_ADVANCES) else ""
        case e.ConditionGained(condition=held) if held.kind in (
            (*book.free_conditions, "byname") if unit else ["trait"]
        ):
            return f"gained {held.name}"
        case e.UnitChanged(role=str(role)) if any(role == each.shown and not each.leads for each in book.roles[:-1]):
            return f"became {'an' if role[:1] in 'aeiou' else 'a'} {role}"
        case e.LeaderChosen():
            return f"became the {book.words.leader}"
    return ""


def _assets(narrator: Narrator, acts: list[Act]) -> Iterator[str]:
    for act in acts:
        lost = {event.name: narrator.name(event.subject) for event in act.events if isinstance(event, e.AssetLost)}
        for event in act.events:
            if isinstance(event, e.AssetTaken):
                former = f" from {lost.pop(event.name)}" if event.name in lost else ""
                yield f"{narrator.name(event.subject)} took {event.name}{former}."
        yield from (f"{holder} lost {asset}." for asset, holder in lost.items())
