import pytest

from ledger import events as e
from ledger.demo.season import Season
from ledger.games import GAMES
from ledger.log import Timeline, entries
from ledger.log.fold import fold


@pytest.mark.parametrize("game", GAMES)
def test_a_long_log_reads_the_same_with_one_copy_of_what_it_repeats(game, monkeypatch):
    lines = list(Season(game, 1).play(4, 2).lines())
    plain = [entry for entry, _ in entries.unseal(lines)]
    monkeypatch.setattr(entries, "_LONG_LOG", 0)
    monkeypatch.setattr(entries, "_BATCH", len(lines))
    shared = [entry for entry, _ in entries.unseal(lines)]
    assert shared == plain
    events = (event for entry in shared for act in entry.acts for event in act.events)
    causes = [event.why for event in events if isinstance(event, e.ValueChanged)]
    assert len(set(map(id, causes))) == len(set(causes)) < len(causes)


def test_the_pass_that_stops_before_each_battle_gives_todays_state_too(monkeypatch):
    played = Season("mordheim", 1).play(4, 2).timeline
    timeline, fights = Timeline(played.entries), [act for act, _ in played.fights()]
    assert [len(state.battles) for state in timeline.before_each(fights)] == [0, 1, 2, 3]
    monkeypatch.setattr("ledger.log.timeline.fold", None)
    values = [
        {id: holder.values for id, holder in state.holders.items()} for state in (timeline.state, fold(played.acts))
    ]
    assert values[0] == values[1]
