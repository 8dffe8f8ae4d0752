import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from ledger.rulebook import Catalogue, Item
from tests.ledger.games.noctvale.retinues import Retinues

COLUMNS = [(2,), (3, 4), (5, 6), (7, 8), (9, 10), (11,), (12,)]
TABLES = {
    "generic": ["rests", "", "10C", "15C", "1R", "1R 10C", "2R"],
    "ruins": ["doom", "10C", "weapon", "1R", "1R 15C", "2R", "2R 30C"],
    "chapel": ["sa", "10C", "15C", "1R", "1R 15C", "2R", "2R xp"],
    "village": ["trap", "10C", "15C", "1R", "1R 15C", "2R", "2R 30C"],
    "grove": ["rests", "10C", "15C", "1R", "1R 15C", "2R", "2R xp"],
    "road": ["doom", "10C", "15C", "1R", "1R 15C", "2R", "2R 30C"],
    "graveyard": ["sa", "10C", "15C", "1R", "1R 15C", "2R", "2R xp"],
}
LOCATIONS = list(TABLES)[1:]


def search(club, table, roll):
    club.draw() if table == "generic" else club.win_at(table)
    club.play(Lanterns_scavengers="none", Lanterns_survival=roll)


def outcome(club):
    """What came of the roll, in the words of TABLES, with Dov chosen."""
    if "Lanterns/chosen" in club.asked():
        club.answer("Lanterns/chosen", "Dov")
    follow_ups = [question.partition("/")[2] for question in club.asked() - {"Lanterns/economy"}]
    if not follow_ups:
        club.finish()
    lanterns, dov = club["Lanterns"], club["Dov"]
    seen = {
        f"{lanterns.relics}R": lanterns.relics,
        f"{lanterns.crowns - 585}C": lanterns.crowns != 585,
        "rests": dov.status == "resting",
        "sa": dov.sa == 3,
        "xp": dov.xp == 2,
    }
    return " ".join([*(word for word, happened in seen.items() if happened), *follow_ups])


@pytest.mark.parametrize("table", TABLES)
def test_every_total_of_a_survival_table(table):
    for rolls, expected in zip(COLUMNS, TABLES[table], strict=True):
        for roll in rolls:
            club = Retinues()
            search(club, table, roll)
            assert (roll, outcome(club)) == (roll, expected)


@pytest.mark.parametrize(("number", "name"), list(enumerate(LOCATIONS, 1)))
@pytest.mark.parametrize("rolled", [True, False])
def test_a_location_goes_by_its_number(club, number, name, rolled):
    club.win_at(None if rolled else number)
    if rolled:
        club.answer("Lanterns/location", number)
    club.answer("Lanterns/scavengers", "none")
    assert club.campaign.questions("Lanterns")[0].table == f"survival_{name}"


@pytest.mark.parametrize("winner", ["Crows", "draw"])
def test_whoever_did_not_win_uses_the_generic_table(club, winner):
    club.battle(winner, {"location": "road"}, Lanterns={}, Crows={})
    club.play(Lanterns_scavengers="none", Lanterns_survival=7)
    assert outcome(club) == "15C"


@pytest.mark.parametrize(
    ("party", "faces"), [("none", "5,4"), ("Dov", "5,1,4"), ("Dov, Eli", "1,4,2,5"), ("all", "1,1,5,1,1,4,1")]
)
def test_each_scavenger_adds_a_die_and_the_best_two_count(club, party, faces):
    club.draw()
    club.answer("Lanterns/scavengers", party)
    with pytest.raises(Refusal, match="not a roll"):
        club.answer("Lanterns/survival", f"{faces},1")
    club.answer("Lanterns/survival", faces)
    assert outcome(club) == "1R"


def test_only_fighters_who_ended_the_battle_active_scavenge(club):
    club.draw(out_of_action=["Bram"], captured={"Cass": "Nix"}, downed=["Dov"], absent=["Eli"])
    club.play(Bram_casualty=5, Cass_ransom="free", Cass_captured=7)
    assert [option.label for option in club.campaign.questions("Lanterns")[0].options] == ["Vera"]


def test_with_nobody_active_the_roll_comes_straight_away(club):
    club.draw(downed=["Vera", "Bram", "Cass", "Dov", "Eli"])
    assert club.asked() == {"Lanterns/survival"}


def test_the_chosen_is_a_living_fighter_who_is_not_a_captive(club):
    club.draw(out_of_action=["Bram", "Dov"], captured={"Cass": "Nix"}, absent=["Eli"])
    club.play(Bram_casualty=1, Dov_casualty=5, Cass_ransom="later", Lanterns_scavengers="none", Lanterns_survival=2)
    assert [option.label for option in club.campaign.questions("Lanterns")[0].options] == ["Vera", "Dov", "Eli"]


@pytest.mark.parametrize(("before", "during"), [(3, 2), (1, 1)])
def test_lost_sanity_returns_once_the_next_battle_is_recorded(club, before, during):
    club.set("Dov", sa=before)
    search(club, "chapel", 2)
    club.answer("Lanterns/chosen", "Dov")
    club.finish("Lanterns", "Crows")
    assert club["Dov"].sa == during
    club.draw()
    assert (club["Dov"].sa, club["Dov"].conditions) == (before, [])


def test_a_trap_may_do_nothing(club):
    search(club, "village", 2)
    club.play(Lanterns_chosen="Dov", Dov_trap="unhurt")
    assert club.asked() == {"Lanterns/economy"}


def test_a_trap_may_lead_through_a_second_casualty_roll_to_doom(club):
    club.battle("Lanterns", {"location": "village"}, Lanterns={"out_of_action": ["Dov"]}, Crows={})
    club.play(Dov_casualty=5, Lanterns_scavengers="none", Lanterns_survival=2, Lanterns_chosen="Dov", Dov_trap="out")
    club.answer("Dov/casualty", 2)
    assert club.asked() == {"Dov/doom"}
    club.answer("Dov/doom", 3)
    assert club["Dov"].m == 5


@pytest.mark.parametrize("name", ["Rapier", "Rusty Hook"])
def test_a_found_weapon_goes_to_the_stash_at_no_price(club, name):
    club.do(c.Stock(Catalogue(items=(Item("Rapier", "melee", 30), Item("Maul", "two-handed", 30)))))
    search(club, "ruins", 5)
    with pytest.raises(Overrulable, match="one-handed"):
        club.answer("Lanterns/weapon", "Maul")
    club.answer("Lanterns/weapon", name)
    assert club["Lanterns"].items == [name]
    club.do(c.Sell("Lanterns", name))
    assert club["Lanterns"].crowns == 585


def test_a_house_row_cannot_take_more_than_the_retinue_has(club):
    club.house_row("survival_generic", "3-4", change={"crowns": -900, "relics": -2}, gives="curse", condition="Hexed")
    club.draw(relics=1)
    club.to_economy()
    assert (club["Lanterns"].crowns, club["Lanterns"].relics, club["Lanterns"].conditions) == (0, 0, ["Hexed"])
