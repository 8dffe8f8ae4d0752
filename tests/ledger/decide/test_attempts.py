import pytest

from ledger import commands as c
from ledger.decide.attempts import attempt


@pytest.mark.parametrize(
    ("cost", "expected_cost", "applied"),
    [(5, 5, True), (5, 6, False), (5, None, False), (5000, 5000, False)],
    ids=["as expected", "other events", "nothing expected", "as expected, but into debt"],
)
def test_an_attempt_stays_applied_only_if_it_does_what_was_expected_and_breaks_no_rule(
    club, cost, expected_cost, applied
):
    state, reavers = club.timeline.state, club.timeline.state.warbands[club["Reavers"].id]
    gold = reavers.values["gold"]

    def buy(cost, expected=()):
        return attempt(state, club.campaign.game, "99", c.Buy(reavers.id, "Rope", cost=cost), expected)

    tried = buy(cost, buy(expected_cost).events if expected_cost else ())
    assert tried.events
    assert (tried.applied, reavers.values["gold"]) == (applied, gold - cost * applied)
