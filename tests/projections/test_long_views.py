"""What is worked out a piece at a time, for the pages, against what is worked out whole."""

from random import Random

import pytest

from ledger.rules.values import labels, shown_values
from projections import log
from projections.charts import line_chart, value_charts
from projections.course import Course
from projections.events import Wanted, log_page
from projections.narrator import Narrator
from projections.results import distinct_names, standings
from tests.cli.serve.hall import GAMES
from tests.ledger.scripts.crews import crews
from tests.properties.league import League, opening


def evening(game):
    """The timeline after each of some battles, whims, undos, redos, take-backs and corrections."""
    league, rng = League(list(opening(game, 1))), Random(1)
    for _ in range(2):
        for move in (
            league.fight,
            league.answer,
            lambda _: league.campaign.undo(force=True),
            lambda _: league.campaign.redo(),
            lambda _: next(plan for _ in range(20) if (plan := league.correct(rng, league.some_correction(rng)))),
            league.meddle,
            league.take_back,
            lambda _: league.campaign.undo(force=True),
        ):
            move(rng)
            yield league.timeline


@pytest.mark.parametrize("game", GAMES)
def test_a_course_that_has_followed_the_log_gives_the_values_as_they_stood(game):
    course = Course()
    for timeline in evening(game):
        course.follow(timeline)
        book, today, rows = timeline.state.rulebook, timeline.state, standings(timeline)
        names = distinct_names(rows)
        fought = [(timeline.before(act), report) for act, report in timeline.fights() if not report.forfeit]
        for value in filter(None, (book.headline, book.purse, "score")):
            expected = {}
            for row in rows:
                states = [state for state, report in fought if row.id in (side.warband for side in report.sides)]
                levels = [shown_values(state, state.warbands[row.id])[value] for state in (*states, today)]
                expected[names[row.id]] = dict(enumerate(levels))
            chart = line_chart(labels(today)[value], expected, across=book.words.battles)
            assert value_charts(timeline, rows, [value], course) == [chart]


def test_a_long_course_keeps_both_its_ends_and_an_even_share_of_the_rest(monkeypatch):
    monkeypatch.setattr("projections.course.MOST_POINTS", 4)
    club, course, lines = crews("steps: {it: [change: {coins: 10}]}"), Course(), []
    for _ in range(7):
        club.battle("Eels", Eels={}, Pikes={})
        lines.append(course.follow(club.timeline).line(club["Pikes"].id, "coins", club["Pikes"].coins))
    assert lines[2] == {0: 60, 1: 70, 2: 80, 3: 90}
    assert lines[4] == {0: 60, 2: 80, 4: 100, 5: 110}
    assert lines[6] == {0: 60, 3: 90, 6: 120, 7: 130}


@pytest.mark.parametrize("game", GAMES)
def test_the_pages_of_the_log_add_up_to_the_log(game):
    *_, today = evening(game)
    unit = next(unit.id for unit in today.state.units.values())
    filters = [{}, {"warband": "w2"}, {"unit": unit}, {"battle": "b2"}, {"kind": "score"}, {"kind": "correction"}]
    cases = [(today, typed) for typed in filters] + [(today.after("b2"), {})]
    for timeline, typed, everything in ((*case, everything) for case in cases for everything in (False, True)):
        typed = dict.fromkeys(("warband", "unit", "battle", "kind"), "") | typed | {"everything": everything}
        whole, wanted = log(timeline, **typed), Wanted.typed(timeline, **typed)
        size = len(whole) // 7 + 1
        lines, until = log_page(Narrator(timeline), wanted, size)
        assert len(lines) == size
        while until:
            earlier, until = log_page(Narrator(timeline), wanted, size, until)
            assert earlier
            lines = earlier + lines
        assert lines == whole
