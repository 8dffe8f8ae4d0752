"""What changed in one round, besides its results."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Timeline
from ledger.rules.ranking import ranking
from ledger.state import State
from ledger.words.text import aside, folded, listing
from projections.narrator import Narrator, values_before
from projections.schedule import TableView, draws

_LEVELS = ("renown", "level")  # the values that count them
_ADVANCES = ("advance", "improve")  # how the cause begins, where a statistic has grown by experience
_EARNED = ("byname",)  # kinds of condition, besides those that players name


class RoundNews(NamedTuple):
    sections: dict[str, list[str]]  # sentences by heading, where there are any
    next_tables: list[TableView]


def round_news(narrator: Narrator, then: Timeline, round: int) -> RoundNews:
    """`then` is the campaign when that round was over."""
    timeline, words = narrator.timeline, narrator.words
    acts = list(_acts_of(timeline, round))
    sections = {
        "Up and down": _moves(timeline, round, then.state),
        f"{words.warbands.capitalize()} that came and went": _comings_and_goings(narrator, acts),
        "Levels and promotions": _growth(narrator, acts),
        "Changing hands": _assets(narrator, acts),
    }
    following = min((each for each in timeline.state.draws if each > round), default=None)
    tables = [] if following is None else draws(narrator, following)[following]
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


def _moves(timeline: Timeline, round: int, after: State) -> Iterator[str]:
    if not (earlier := [each for each in timeline.state.rounds if each < round]):
        return
    before = {row.warband.id: row for row in ranking(timeline.after_round(max(earlier)).state)}
    for rank, warband, *_ in ranking(after):
        was = before.get(warband.id)
        if was and was.results["played"] and was.rank != rank and warband.status == "active":
            yield f"{warband.name} {'rose' if rank < was.rank else 'fell'} from {_place(was.rank)} to {_place(rank)}."


def _place(rank: int) -> str:
    return f"{rank}{'th' if rank % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


def _comings_and_goings(narrator: Narrator, acts: list[Act]) -> Iterator[str]:
    for event in (event for act in acts for event in act.events):
        name = narrator.name(event.subject)
        if isinstance(event, e.WarbandFounded):
            yield f"{aside(name, narrator.state.warbands[event.subject].player)} joined."
        elif isinstance(event, e.WarbandStatusChanged):
            yield f"{name} came back." if event.status == "active" else f"{name} left: {event.status}."


def _growth(narrator: Narrator, acts: list[Act]) -> Iterator[str]:
    """A line for each who grew. What a recruit starts with is no news."""
    state, book = narrator.state, narrator.state.rulebook
    veterans = {id for battle in state.battles.values() for side in battle.sides for id in (side.warband, *side.fought)}
    recruits = {act.id for act in narrator.timeline.acts if isinstance(act.input, c.Recruit | c.Join | c.Found)}
    wanted, running = {act.id for act in acts}, values_before(narrator.timeline, acts[0]) if acts else {}
    told: dict[str, dict[str, str]] = {}
    for act in (act for act in narrator.timeline.acts if acts and act.place >= acts[0].place):
        for event in act.events:
            if isinstance(event, e.ValueChanged):
                running[event.subject, event.value] += event.delta
            if act.id not in wanted or event.subject not in veterans or not recruits.isdisjoint((act.id, act.origin)):
                continue
            deeds, unit = told.setdefault(event.subject, {}), event.subject in state.units
            match event:
                case e.ValueChanged() if unit and (event.delta < 0) == state.declared[event.value].lower_is_better:
                    label = narrator.labels[event.value]
                    if event.value in _LEVELS:
                        deeds[event.value] = f"reached {label} {running[event.subject, event.value]}"
                    elif folded(event.why).startswith(_ADVANCES):
                        deeds[event.value] = f"improved {label}"
                case e.ConditionGained(condition=held):
                    if held.kind in ((*book.free_conditions, *_EARNED) if unit else ("trait",)):
                        deeds[held.id] = f"gained {held.name}"
                case e.UnitChanged(role=str(role)):
                    deeds["role"] = f"became {'an' if role[:1] in 'aeiou' else 'a'} {role}"
                case e.LeaderChosen():
                    deeds["role"] = f"became the {book.words.leader}"
    for warband in state.warbands.values():
        for id in (id for id, deeds in told.items() if deeds and state.warband_of(state.holders[id]) is warband):
            who = warband.name if id == warband.id else f"{state.name_of(id)} of {warband.name}"
            yield f"{who} {listing(told[id].values())}."


def _assets(narrator: Narrator, acts: list[Act]) -> Iterator[str]:
    for act in acts:
        lost = {event.name: narrator.name(event.subject) for event in act.events if isinstance(event, e.AssetLost)}
        for event in act.events:
            if isinstance(event, e.AssetTaken):
                former = f" from {lost.pop(event.name)}" if event.name in lost else ""
                yield f"{narrator.name(event.subject)} took {event.name}{former}."
        yield from (f"{holder} lost {asset}." for asset, holder in lost.items())
