import pytest
from msgspec.structs import replace

from ledger import commands as c
from ledger.demo.season import Season
from ledger.games.blightmeer import EDITIONS, GAME
from ledger.rulebook import Row
from ledger.rules.tables import gaps_and_overlaps
from tests.ledger.games.blightmeer.swords import draw, scarred

TABLES = GAME.rulebook().tables


def always(club, table, **row):
    club.do(c.House(tables={table: replace(TABLES[table], rows=(Row("1-20", **row),))}))


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_table_has_a_gap_or_an_overlap(edition):
    tables = EDITIONS[edition]().rulebook().tables
    assert [(name, fault) for name in tables for fault in gaps_and_overlaps(tables[name])] == []


def test_a_club_may_send_henchmen_to_the_pit(club):
    always(club, "henchman_scar", name="Pit", then="pit", amount=5)
    scarred(club, "Joe", 1)
    club.answer("Joe/pit", "won")
    club.answer("Joe/improve", 19)
    assert (club["Swords"].gold, club["Joe"].attacks) == (35, 2)


def test_a_clubs_own_improvement_stops_at_the_limits(club):
    always(club, "improvement", name="Giant", change={"wounds": 5, "move": 2, "agility": 1, "pierce": 0})
    draw(club)
    club.answer("Cap/improve", 1)
    assert (club["Cap"].wounds, club["Cap"].move, club["Cap"].agility, club["Cap"].pierce) == (3, 7, 9, 0)


def test_a_clubs_own_loot_needs_no_catalogue_and_old_potions_still_work(club):
    club.buy("Cap", "Potion of Cure Blight")
    always(club, "consumable", name="Leeches", then="cures")
    draw(club, treasure=1, infected=["Cap", "Mage"])
    for slot, face in [("income", 20), ("loot-table", 1), ("loot", 1)]:
        club.answer(f"Swords/{slot}", face)
    club.perform("use", "Swords", item="Leeches", on="Mage")
    club.perform("use", "Cap", item="Potion of Cure Blight")
    assert club["Cap"].conditions == club["Mage"].conditions == []


@pytest.mark.random
@pytest.mark.parametrize("edition, action", [("0.91", "use"), ("0.99", "pit-fight")])
def test_a_long_season_reaches_every_step_and_command_and_replays_in_agreement(edition, action):
    campaign = Season("blightmeer", 1, edition).play(4, 40)
    inputs = [act.input for act in campaign.timeline.acts]
    assert {task.procedure for task in campaign.timeline.state.asked.values()} - {""} == set(campaign.game.steps)
    assert {order.action for order in inputs if isinstance(order, c.Perform)} == {"hero-slot", "advance", action}
    assert {replayed.verdict for replayed in campaign.replay()} == {"agrees"}
    assert not any(act.waivers for act in campaign.timeline.acts)
