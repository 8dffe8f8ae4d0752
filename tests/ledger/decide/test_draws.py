"""Who plays whom."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Amend, Campaign, Insert, Refusal, Retract
from ledger import commands as c
from ledger.rules.schedule import Schedule
from ledger.store import MemoryStore
from projections import battles
from tests.club import Club, four_warbands, refused


def club_of(count, seed=0, players=()):
    """Warbands called A, B, C and so on. The seed is the campaign's id, from which its rotation comes."""
    (campaign := Campaign(MemoryStore(), "Ann")).start("wyrdcry", "Club", {}, id=f"{seed:012x}")
    names = [chr(ord("A") + place) for place in range(count)]
    campaign.do(*(c.Found(name, player) for name, player in zip(names, [*players, *[""] * count], strict=False)))
    return Club(campaign=campaign)


def draw(club, *tables, **options):
    """The tables, each as its sides' names in order and run together."""
    drawn = club.do(c.Pair(table=tables, **options)).entry.acts[0].input.drawn
    return sorted("".join(sorted(map(club.state.name_of, table.sides))) for table in drawn)


def result(club, winner, *others, **heading):
    return club.battle(winner, {"forfeit": True, **heading}, **dict.fromkeys((winner, *others)))


def whole_rotation(count):
    names = [chr(ord("A") + place) for place in range(count)]
    return Counter([*map("".join, combinations(names, 2)), *(names if count % 2 else ())])


def pairs_at(tables):
    return ["".join(pair) for table in tables for pair in combinations(table, 2)]


@pytest.mark.parametrize("count", range(3, 17))
@settings(max_examples=2)
@given(seed=st.integers(0, 2**40))
def test_a_full_rotation_has_every_pair_once_and_every_bye_once(count, seed):
    club, rounds = club_of(count, seed), count - 1 + count % 2
    assert Counter(table for _ in range(rounds) for table in draw(club)) == whole_rotation(count)


@pytest.mark.parametrize("count", [5, 6, 22])
def test_so_has_the_second_rotation_and_that_of_a_large_club(count):
    club, rounds = club_of(count), count - 1 + count % 2
    for _ in range(2 if count < 10 else 1):
        assert Counter(table for _ in range(rounds) for table in draw(club)) == whole_rotation(count)


@pytest.mark.parametrize("count", range(5, 13))
@pytest.mark.parametrize("seed", range(3))
def test_a_rotation_is_whole_after_a_round_played_by_hand_and_a_challenge(count, seed):
    club, names = club_of(count, seed), [chr(ord("A") + place) for place in range(count)]
    played = ["".join(names[place : place + 2]) for place in range(0, count, 2)]
    for table in played:
        result(club, *table, round=1)
    played += draw(club, "A,C")
    played += [table for _ in range(count - 3 + count % 2) for table in draw(club)]
    assert Counter(played) == whole_rotation(count)


@pytest.mark.parametrize("count", range(3, 17))
@settings(max_examples=3)
@given(seed=st.integers(0, 2**40), by=st.sampled_from(["rotation", "standings"]), three=st.booleans())
def test_with_absences_no_draw_repeats_a_meeting_that_it_could_avoid(count, seed, by, three):
    club, rng, met = club_of(count, seed), Random(seed), Counter()
    names = [warband.name for warband in club.state.warbands.values()]
    for _ in range(count + 2):
        here = sorted(rng.sample(names, rng.randint(2, count)))
        tables = draw(club, absent=tuple(set(names) - set(here)), by=by, odd="three" if three else "bye")
        assert sorted("".join(tables)) == here
        fewest = min(met[name] for name in here)
        byes = [table for table in tables if len(table) == 1]
        assert len(byes) == (len(here) % 2 and not three) and all(met[name] == fewest for name in byes)
        if any(met[pair] for pair in pairs_at(tables)):
            assert not can_avoid_repeats(here, met, three, fewest)
        met.update([*pairs_at(tables), *byes])
        for table in tables:
            if rng.random() < 0.5:  # a table counts once, whether it is played or not
                result(club, *table)


def can_avoid_repeats(names, met, three, fewest):
    """A search of every seating, which gives up on one at its first repeat."""
    if len(names) % 2:
        trios = (trio for trio in combinations(names, 3) if not any(met[pair] for pair in pairs_at([trio])))
        tables = trios if three else ([name] for name in names if met[name] == fewest)
    else:
        tables = ([names[0], other] for other in names[1:] if not met[names[0] + other])
    rests = ([name for name in names if name not in table] for table in tables)
    return not names or any(can_avoid_repeats(rest, met, three, fewest) for rest in rests)


def test_a_dry_run_shows_the_draw_that_is_then_written():
    club = club_of(9)
    shown = club.do(c.Pair(scenario=("Raid", "Ford")), dry_run=True).entry.acts
    assert not club.state.draws
    assert club.do(c.Pair(scenario=("Raid", "Ford"))).entry.acts == shown


def test_one_players_warbands_meet_only_if_nobody_else_is_there():
    club = club_of(4, players=("Ann", "ann", "Bo", "Cy"))
    assert {table for _ in range(4) for table in draw(club)} == {"AC", "AD", "BC", "BD"}
    assert all("AB" not in draw(club, absent=("D",)) for _ in range(4))
    assert draw(club, absent=("C", "D")) == ["AB"]


def test_by_standings_neighbours_meet_unless_they_have():
    club = club_of(5)
    for name, favour in zip("EACBD", (9, 7, 5, 3, 1), strict=True):
        club.set(name, favour=favour)
    assert draw(club, by="standings") == ["AE", "BC", "D"]
    # B is now the lowest without a bye, and of E, A, C and D only the first two have met.
    assert draw(club, by="standings") == ["AD", "B", "CE"]


def test_a_table_of_three_takes_the_place_of_the_bye():
    assert sorted(map(len, draw(club_of(7), odd="three"))) == [2, 2, 3]
    assert draw(club_of(5), by="standings", odd="three") == ["AB", "CDE"]
    assert draw(club_of(3), "A,B", odd="three") == ["ABC"]
    assert sorted(map(len, draw(club_of(23), odd="three"))) == [2] * 10 + [3]


@pytest.mark.parametrize("by", ["rotation", "standings"])
@pytest.mark.parametrize(("count", "odd", "sizes"), [(4, "bye", [1, 3]), (6, "bye", [1, 2, 3]), (6, "three", [3, 3])])
def test_a_challenge_of_three_leaves_an_odd_number_of_an_even_club(by, count, odd, sizes):
    assert sorted(map(len, draw(club_of(count), "A,B,C", by=by, odd=odd))) == sizes


def test_a_bye_that_was_entered_by_hand_counts_as_one():
    club = club_of(3)
    result(club, "A")
    result(club, "B")
    assert draw(club) == ["AB", "C"]


def test_the_round_follows_the_highest_drawn_or_reported():
    club = club_of(2)
    result(club, "A", "B", round=4)
    draw(club), draw(club)
    assert list(club.state.draws) == [5, 6]


def test_each_table_gets_the_scenario_that_its_sides_have_played_least():
    club = club_of(4)
    result(club, "A", "C", scenario="raid")
    result(club, "B", "D", scenario="Ford")
    result(club, "D", "C", scenario="Mill")
    result(club, "D", "C", scenario="Mill")
    result(club, "D", "C", scenario="Ford")
    club.do(c.Pair(table=("A,B", "C,D"), scenario=("Raid", "Ford", "Mill")))
    assert [table.scenario for table in club.state.draws[1].tables] == ["Mill", "Raid"]


def test_the_games_own_scenarios_all_come_up_before_one_returns():
    club = Club(edition="1.0")
    club.do(c.Found("A"), c.Found("B"), *[c.Pair()] * 6)
    assert {each.tables[0].scenario for each in club.state.draws.values()} == set(club.state.rulebook.scenarios)
    assert club.do(c.Pair(scenario=("hidden vault",))).entry.acts[0].input.drawn[0].scenario == "Hidden Vault"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": ("A,A",)}, "A are named twice"),
        ({"table": ("A,B", "B,C")}, "B are named twice"),
        ({"table": ("A",)}, "two or more"),
        ({"table": ("A,D",)}, "D are retired"),
        ({"table": ("A,Z",)}, "no warband called “Z”"),
        ({"table": ("A,B",), "absent": ("B",)}, "B are absent"),
        ({"absent": ("A,B",)}, "this one has 1"),
        ({"absent": ("," * 9000,)}, "more warbands than there are"),
        ({"scenario": (" ",)}, "A scenario cannot be empty"),
        ({"by": "lot"}, "malformed"),
    ],
)
def test_a_draw_that_cannot_be_made_is_refused(options, cause):
    club = club_of(4)
    club.do(c.Retire("D"))
    with refused(Refusal, cause):
        club.do(c.Pair(**options))


def test_a_name_may_hold_what_separates_names():
    club = club_of(2)
    club.do(c.Found("Salt, Ash and Bone"), c.Found("Salt"))
    assert draw(club, "salt, ash and bone, A", "Salt and B") == ["ASalt, Ash and Bone", "BSalt"]


def test_a_warband_is_drawn_with_its_post_game_open_and_the_draw_says_so():
    club = four_warbands()
    club.battle("Herons", Herons={}, Voles={"out_of_action": ["Rask"]})
    assert club.do(c.Pair()).warnings == ["The aftermath of Voles is open. They must finish it before they fight."]


# Reports


def headings(club):
    return [(battle.round, battle.scenario) for battle in battles(club.timeline)]


def test_a_report_takes_what_it_does_not_give_from_its_table():
    club = club_of(7)
    draw(club, "A,B", "C,D", "E,F", scenario=("Raid",))
    result(club, "B", "A")
    result(club, "A", "B")
    result(club, "C", "D", scenario="Ford")
    result(club, "E", "F", round=7)
    result(club, "E", "F", "G")
    result(club, "E", "F", round=1)
    result(club, "G")
    assert headings(club) == [(1, "Raid"), (None, ""), (1, "Ford"), (7, ""), (None, ""), (1, "Raid"), (1, "")]
    assert [table.battle.id for table in Schedule(club.state).tables(1)] == ["b1", "b3", "b6", "b7"]


def test_a_season_that_is_drawn_ahead_is_played_from_its_start():
    club = club_of(4)
    for _ in range(3):
        draw(club, "A,B")
    tonight = [Schedule(club.state).tonight()]
    for table in ("AB", "CD", "AB"):
        result(club, *table)
        tonight.append(Schedule(club.state).tonight())
    assert (tonight, [round for round, _ in headings(club)]) == ([1, 1, 2, 2], [1, 1, 2])


def test_a_table_that_was_never_played_gives_way_to_tonights():
    club = club_of(4)
    draw(club, "A,B")
    result(club, "C", "D")
    draw(club, "A,B")
    result(club, "A", "B")
    result(club, "A", "B")
    assert [round for round, _ in headings(club)] == [1, 2, 1]


def test_corrections_free_and_fill_tables():
    club = club_of(4)
    draw(club, "A,B", scenario=("Raid",))
    result(club, "A", "B")
    club.correct(Amend("b1", report={"winner": "B", "forfeit": True, "sides": ["A", "B"]}))
    club.correct(Insert({"winner": "C", "forfeit": True, "sides": ["C", "D"]}, "b1"))
    assert headings(club) == [(1, "Raid")] * 2
    club.correct(Retract("b1"))
    assert [table.battle and table.battle.id for table in Schedule(club.state).tables(1)] == [None, "b2"]


def test_a_report_with_no_round_or_a_far_one_is_warned_of_only_where_rounds_are_drawn():
    club = club_of(4)
    assert not result(club, "A", "C").warnings
    draw(club, "A,B")
    assert "b2 is at no table and gives no round" in result(club, "A", "D").warnings[0]
    assert not result(club, "B", "C", round=2).warnings
    assert result(club, "B", "D", round=22).warnings == ["b4 gives round 22, although the next would be 3."]


def test_two_tables_that_join_in_one_battle_are_both_played_and_count_once():
    club = club_of(4)
    draw(club, "A,B")
    result(club, "A", "B", "C", "D", round=1, teams=[["A", "C"], ["B", "D"]])
    schedule = Schedule(club.state)
    assert [table.battle.id for table in schedule.tables(1)] == ["b1", "b1"]
    assert list(schedule.meetings().values()) == [1] * 4


# Drawing again


def seated(club):
    tables = club.state.draws[1].tables
    return [("".join(map(club.state.name_of, table.sides)), table.scenario) for table in tables]


@pytest.fixture
def begun():
    """A and B have played, G have the bye, and H are absent."""
    club = club_of(8)
    draw(club, "A,B", "C,D", "E,F", absent=("H",), scenario=("Raid", "Ford", "Mill", "Well"))
    result(club, "A", "B")
    return club


def test_a_latecomer_and_a_newcomer_are_seated_and_nobody_else_moves(begun):
    draw(begun, again=True)
    assert seated(begun) == [("AB", "Raid"), ("CD", "Ford"), ("EF", "Mill"), ("GH", "Raid")]
    begun.do(c.Found("I"))
    draw(begun, again=True)
    assert seated(begun)[3:] == [("GH", "Raid"), ("I", "")] and list(begun.state.draws) == [1]
    begun.campaign.undo()
    assert len(seated(begun)) == 4


def test_a_leavers_opponent_meets_the_bye_at_the_same_table(begun):
    assert begun.do(c.Retire("C")).warnings == ["C leave table 2 of round 1 unplayed."]
    draw(begun, again=True, absent=("H", "A"), scenario=("Well", "Mill"))
    assert seated(begun) == [("AB", "Raid"), ("DG", "Well"), ("EF", "Mill")]


def test_a_played_table_stays_and_takes_no_third(begun):
    with refused(Refusal, "A have played their table"):
        draw(begun, "A,G", again=True)
    result(begun, "C", "D")
    result(begun, "E", "F")
    assert draw(begun, again=True, absent=("H",), odd="three") == ["AB", "CD", "EF", "G"]
    result(begun, "G")
    assert draw(begun, again=True, absent=("H",)) == ["AB", "CD", "EF", "G"]


def test_a_draw_is_drawn_again_and_never_amended(begun):
    with refused(Refusal, "warledger pair --again"):
        begun.correct(Amend("3", options={"absent": ""}))
    with refused(Refusal, "no tables to change"):
        draw(club_of(2), again=True)
