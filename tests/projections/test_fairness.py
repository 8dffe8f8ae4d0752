import pytest

from ledger import commands as c
from projections.fairness import chi_squared_tail, dice


def throw(club, actor, counts):
    club.campaign.actor = actor
    faces = [str(face) for face, count in enumerate(counts, 1) for _ in range(count)]
    club.do(c.Roll(f"{len(faces)}d6", "a test", ",".join(faces)))


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (30.144, 19)])
def test_the_tail_matches_the_published_five_percent_points(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


def test_a_small_sample_supports_no_claim(club):
    throw(club, "Ann", [0, 0, 0, 0, 0, 29])
    assert dice(club.timeline)[0].verdict == "too few to tell"


def test_a_result_that_is_suspect_alone_is_expected_in_a_club(club):
    throw(club, "Ann", [8, 8, 8, 8, 8, 20])  # chi-squared 12, which fair dice pass 3.5% of the time
    assert dice(club.timeline)[0].verdict == "unlikely for fair dice"
    throw(club, "Bo", [10] * 6)
    assert {row.verdict for row in dice(club.timeline)} == {"consistent with fair dice"}


def test_only_typed_faces_in_force_count_and_they_are_the_players(club):
    club.do(c.Roll("2d6", "the ledger's"), c.Roll("2d6", "a bare total", "7"))
    throw(club, "Ann", [1, 0, 0, 0, 0, 0])
    club.campaign.undo()
    club.battle("draw", Reavers={"out_of_action": {"Greta": None}}, Rats=None)
    club.answer("Greta/injury", 45)
    assert [(row.player, row.counts) for row in dice(club.timeline)] == [("Reavers player", [0, 0, 0, 1, 1, 0])]
