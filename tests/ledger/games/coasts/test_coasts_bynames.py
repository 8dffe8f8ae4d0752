import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from tests.ledger.games.coasts.companies import defeat, equals, losing

CHAMPIONS = {"Beautiful": 10, "Witch-Breaker": 15, "Cloak Dancer": 20, "Shiptaker": 20, "Berserker": 25, "Troll": 40}
GROUPS = {"Cloud of Steel": 15, "Swiftfeet": 15, "Hounds": 20, "Boar's Tusk": 25, "Unbreakable": 25, "Berserk Bane": 40}
SHIPS = {
    "Stormrider": 15,
    "Blood Otter": 20,
    "Waveflame": 20,
    "Boarder's Bane": 25,
    "Plankbreaker": 30,
    "Sea Eagle": 40,
}
BEARERS = {"Ulf": CHAMPIONS, "Ragna": CHAMPIONS, "Archers": GROUPS, "Longship": GROUPS | SHIPS}


@pytest.fixture
def club():
    club = equals()
    club.recruit("Wolves", "Longship", "group", 5, ["ship"])
    return club


@pytest.mark.parametrize("unit", BEARERS)
def test_each_byname_needs_its_glory(club, unit):
    for name, glory in BEARERS[unit].items():
        club.set(unit, glory=glory - 1)
        with pytest.raises(Overrulable, match=f"needs Glory {glory}"):
            club.perform("byname", unit, name=name)
        club.set(unit, glory=glory)
        club.perform("byname", unit, name=name.lower())
    assert club[unit].conditions == sorted(BEARERS[unit])


@pytest.mark.parametrize(
    ("unit", "name", "bearer"),
    [("Ulf", "Hounds", "a Group"), ("Archers", "Troll", "a Champion"), ("Archers", "Sea Eagle", "a ship")],
)
def test_a_byname_is_for_its_own_kind(club, unit, name, bearer):
    club.set(unit, glory=40)
    with pytest.raises(Overrulable, match=f"for {bearer}"):
        club.perform("byname", unit, name=name)


def test_an_unknown_or_repeated_byname_is_refused_as_is_one_for_the_departed(club):
    with pytest.raises(Refusal, match="Did you mean Beautiful"):
        club.perform("byname", "Ulf", name="Beutiful")
    club.perform("byname", "Ulf", name="Beautiful")
    with pytest.raises(Refusal, match="already"):
        club.perform("byname", "Ulf", name="Beautiful")
    club.do(c.Dismiss("Ragna"))
    with pytest.raises(Refusal, match="dismissed"):
        club.perform("byname", "Ragna", name="Beautiful")


def test_a_byname_lapses_below_its_glory_and_must_be_declared_again(club):
    club.set("Ulf", glory=15)
    club.perform("byname", "Ulf", name="Beautiful")
    club.perform("byname", "Ulf", name="Witch-Breaker")
    club.fight({"taunts": [{"unit": "Ulf"}]})
    club.fight({"taunts": [{"unit": "Ulf", "fulfilled": True}]})
    assert (club["Ulf"].glory, club["Ulf"].conditions) == (15, ["Beautiful"])
    club.perform("byname", "Ulf", name="Witch-Breaker")
    club.fight(losing(defeat("Ulf", "surrendered")))
    assert club["Ulf"].conditions == []


def test_a_byname_survives_a_loss_that_the_same_skirmish_makes_good(club):
    club.perform("byname", "Ulf", name="Beautiful")
    club.fight({"taunts": [{"unit": "Ulf"}, {"unit": "Ulf", "fulfilled": True}]})
    assert club["Ulf"].conditions == ["Beautiful"]


def test_only_bynames_within_reach_are_suggested(club):
    club.set("Longship", glory=15)
    club.perform("byname", "Longship", name="Swiftfeet")
    [parameter] = club.campaign.game.actions[0].parameters
    assert parameter.suggest(club.state, club.state.units[club["Longship"].id]) == ["Cloud of Steel", "Stormrider"]
