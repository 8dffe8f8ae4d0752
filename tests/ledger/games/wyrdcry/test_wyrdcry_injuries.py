import pytest

from ledger import Refusal
from ledger import commands as c
from ledger.games import GAMES, load
from ledger.rules.dice import D66
from ledger.rules.tables import gaps_and_overlaps
from tests.club import reavers_and_rats

UNHURT = {"move": 5, "fight": 3, "shoot": 3, "defense": 3, "health": 14, "bravery": 4, "renown": 0}
UNHURT |= {"status": "ready", "conditions": [], "items": ["Sword"], "held_by": "", "next": "Reavers/bonus-xp"}
HERO_TABLE = {
    **{roll: {"status": "dead", "next": "Greta/gear"} for roll in [11, 12]},
    **{roll: {"next": "Greta/surgeon"} for roll in [13, 14]},
    **{roll: {"status": "resting"} for roll in [15, 16]},
    21: {"conditions": ["Wyrdlung Rot"]},
    22: {"conditions": ["Crippled Leg"], "move": 3},
    23: {"conditions": ["Fractured Arm"], "fight": 2, "shoot": 2},
    24: {"conditions": ["Devastated Eye"]},
    25: {"conditions": ["Festering Wound"], "health": 10},
    26: {"conditions": ["Nervous Tick"], "bravery": 5},
    31: {"conditions": ["Stupidity"]},
    32: {"conditions": ["Hallucinations"]},
    33: {"conditions": ["Claustrophobic"]},
    34: {"conditions": ["Alcoholic"]},
    35: {"conditions": ["Kleptomania"]},
    36: {"conditions": ["Paranoid"]},
    **{roll: {} for roll in [41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55, 56]},
    61: {"items": []},
    62: {"status": "captive", "held_by": "Rats", "next": "Greta/ransom"},
    63: {"conditions": ["Hatred"]},
    64: {"conditions": ["Hardened"], "bravery": 3},
    65: {"conditions": ["Terrible Scars"]},
    66: {"renown": 1, "next": "Greta/advance"},
}


def fell(club, **casualties):
    club.battle("Rats", Reavers={"out_of_action": casualties}, Rats=None)


@pytest.mark.parametrize("roll", D66.totals())
def test_each_hero_injury(club, roll):
    fell(club, Greta="Skit")
    club.answer("Greta/injury", roll)
    expected = UNHURT | HERO_TABLE[roll]
    assert club.open() == {expected.pop("next"), "Rats/bonus-xp"}
    assert {key: getattr(club["Greta"], key) for key in expected} == expected


@pytest.mark.parametrize(("roll", "dead"), [(1, True), (2, True), (3, False), (4, False), (5, False), (6, False)])
def test_each_henchman_injury(club, roll, dead):
    fell(club, Pip=None)
    club.answer("Pip/injury", roll)
    assert (club["Pip"].status, club["Pip"].items) == (("dead", []) if dead else ("ready", ["Axe"]))
    assert club["Reavers"].items == []


@pytest.mark.parametrize("game", GAMES)
def test_no_table_has_a_gap_or_an_overlap(game):
    tables = load(game).rulebook().tables
    assert {name: list(gaps_and_overlaps(table)) for name, table in tables.items()} == {name: [] for name in tables}


@pytest.mark.parametrize(("roll", "stash"), [(4, []), (5, ["Sword"])])
def test_a_dead_heros_gear_comes_home_on_five(club, roll, stash):
    fell(club, Greta="Skit")
    club.answer("Greta/injury", 11)
    club.answer("Greta/gear", roll)
    assert (club["Reavers"].items, club["Greta"].items) == (stash, [])


def test_a_house_rule_recovers_a_henchmans_gear():
    club = reavers_and_rats(henchman_gear_on=4)
    fell(club, Pip=None)
    club.answer("Pip/injury", 1)
    club.answer("Pip/gear", 4)
    assert club["Reavers"].items == ["Axe"]


@pytest.mark.parametrize(("roll", "status", "stash"), [(3, "dead", ["Sword"]), (4, "ready", [])])
def test_the_surgeon_is_paid_whatever_happens(club, roll, status, stash):
    club.set("Reavers", gold=20)
    fell(club, Greta="Skit")
    club.answer("Greta/injury", 13)
    club.answer("Greta/surgeon", "yes")
    club.answer("Greta/surgery", roll)
    assert (club["Greta"].status, club["Reavers"].items, club["Reavers"].gold) == (status, stash, 0)


def test_without_the_fee_bleeding_out_is_death(club):
    club.set("Reavers", gold=19)
    fell(club, Greta="Skit")
    club.answer("Greta/injury", 14)
    assert club["Greta"].status == "dead"
    assert "Greta/gear" in club.open()


@pytest.mark.parametrize(("roll", "status"), [(34, "ready"), (22, "dead"), (65, "ready")])
def test_only_a_new_fourth_permanent_injury_kills(club, roll, status):
    club.rule("Greta", condition=("Alcoholic", "Paranoid", "Stupidity"))
    fell(club, Greta="Skit")
    club.answer("Greta/injury", roll)
    assert club["Greta"].status == status
    assert club["Greta"].conditions.count("Alcoholic") == 1


def test_statistics_stop_at_their_bounds(club):
    club.set("Greta", move=2)
    club.set("Otto", bravery=6)
    fell(club, Greta=None, Otto=None)
    club.answer("Greta/injury", 22)
    club.answer("Otto/injury", 26)
    assert (club["Greta"].move, club["Otto"].bravery) == (1, 6)


def test_a_follow_up_is_asked_before_the_next_fighter(club):
    fell(club, Greta=None, Otto=None)
    club.answer("Greta/injury", 13)
    assert [q.task.slot for q in club.campaign.questions("Reavers")] == ["surgeon", "injury"]


def test_hatred_asks_for_a_target_that_the_report_left_out(club):
    fell(club, Greta=None)
    club.answer("Greta/injury", 63)
    with pytest.raises(Refusal, match="not a legal answer"):
        club.answer("Greta/hated", "Otto")
    club.answer("Greta/hated", "nib")
    assert club.state.name_of(club.state.units[club["Greta"].id].conditions[0].target) == "Nib"


def test_a_ransom_is_half_the_cost_rounded_down(club):
    fell(club, Greta="Nib")
    club.answer("Greta/injury", 62)
    club.answer("Greta/ransom", "gold")
    assert (club["Reavers"].gold, club["Rats"].gold, club["Greta"].status) == (495 - 52, 760 + 52, "ready")


@pytest.mark.parametrize("to_captor", [True, False])
def test_a_conceded_favour(to_captor):
    club = reavers_and_rats(favour_to_captor=to_captor)
    club.set("Reavers", favour=1)
    fell(club, Greta="Nib")
    club.answer("Greta/injury", 62)
    club.answer("Greta/ransom", "later")
    club.do(c.Ransom("Greta", "favour"))
    assert (club["Reavers"].favour, club["Rats"].favour) == (0, int(to_captor))


def test_a_captive_can_be_the_new_leader(club):
    fell(club, Hans="Nib", Greta="Nib")
    club.answer("Hans/injury", 12)
    assert "Reavers/leader" not in club.open()
    club.answer("Greta/injury", 62)
    club.answer("Greta/ransom", "later")
    club.answer("Reavers/leader", "Greta")
    assert club["Reavers"].leader == "Greta"


def test_a_warband_without_heroes_disbands_and_frees_its_captives(club):
    club.battle(
        "draw", Reavers={"out_of_action": {"Greta": "Nib"}}, Rats={"favour": 3, "out_of_action": {"Skit": None}}
    )
    club.answer("Greta/injury", 62)
    club.answer("Skit/injury", 11)
    assert (club["Rats"].status, club["Rats"].gold, club["Rats"].favour) == ("disbanded", 760, 0)
    assert club["Greta"].status == "ready"
    assert club.open() == {"Reavers/bonus-xp"}
