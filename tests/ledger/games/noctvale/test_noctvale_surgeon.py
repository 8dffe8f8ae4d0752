import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from tests.ledger.games.noctvale.retinues import STEADY, Retinues


def visit(club, patient="Dov", injury="Chest Wound", escort="Vera"):
    club.perform("surgeon", patient, injury=injury, escort=escort)


@pytest.fixture
def wounded(club):
    club.doom("Dov", 9)
    club.to_economy()
    return club


@pytest.mark.parametrize(
    ("roll", "status", "mt", "conditions"),
    [
        (2, "dead", 2, ["Chest Wound"]),
        *((roll, "ready", 2, ["Chest Wound"]) for roll in (3, 4, 5)),
        *((roll, "ready", 3, ["Fear"]) for roll in (6, 7, 8)),
        *((roll, "ready", 3, []) for roll in (9, 10, 11)),
    ],
)
def test_the_barber_surgeons_table(wounded, roll, status, mt, conditions):
    visit(wounded)
    wounded.answer("Dov/surgery", roll)
    wounded.finish()
    dov = wounded["Dov"]
    assert (dov.status, dov.mt, dov.conditions, dov.xp, wounded["Lanterns"].crowns) == (status, mt, conditions, 0, 535)


@pytest.mark.parametrize("xp", [1, 2, 3])
def test_a_full_recovery_earns_a_d3_in_step_8(wounded, xp):
    visit(wounded)
    wounded.answer("Dov/surgery", 12)
    with pytest.raises(Refusal, match="not a roll"):
        wounded.answer("Dov/surgery-xp", 4)
    wounded.answer("Dov/surgery-xp", xp)
    assert (wounded["Dov"].mt, wounded["Dov"].conditions, wounded["Dov"].xp) == (3, [], 0)
    wounded.finish()
    assert wounded["Dov"].xp == xp


def test_after_step_8_the_experience_lands_at_once(wounded):
    wounded.finish()
    visit(wounded)
    wounded.play(Dov_surgery=12, Dov_surgery_xp=2)
    assert wounded["Dov"].xp == 2


def test_step_8_waits_for_the_surgeon(wounded):
    visit(wounded)
    wounded.finish()
    assert wounded["Vera"].xp == 0
    wounded.answer("Dov/surgery", 5)
    assert wounded["Vera"].xp == 1


@pytest.mark.parametrize(
    ("roll", "choice", "injury"),
    [
        (3, None, "Crippled"),
        (4, "rc", "Severed Hand"),
        (5, None, "shattered nerve"),
        (6, None, "Old Wound"),
        (8, "sa", "Head Wound"),
        (10, "sk", "Ruined Eye"),
    ],
)
def test_every_doom_injury_can_be_healed(club, roll, choice, injury):
    club.doom("Dov", roll, choice)
    club.to_economy()
    visit(club, injury=injury)
    club.answer("Dov/surgery", 9)
    assert (club.attributes("Dov"), club["Dov"].conditions) == (STEADY, [])


@pytest.mark.parametrize("condition", ["Marked", "Scarred", "Tormented", "Broken Mind", "Fear", "feat:Crippled"])
def test_nothing_else_is_treated(wounded, condition):
    wounded.rule("Dov", condition=(condition,))
    with pytest.raises(Refusal, match="Dov has Chest Wound,"):
        visit(wounded, injury=condition.removeprefix("feat:"))


@pytest.mark.parametrize(("name", "before"), [("Dov", 1), ("Cass", 7)])
def test_healing_gives_back_just_what_was_taken_even_above_6(club, name, before):
    club.set(name, m=before)
    club.doom(name, 3)
    club.to_economy()
    visit(club, name, "Crippled")
    club.answer(f"{name}/surgery", 9)
    assert club[name].m == before


@pytest.mark.parametrize(("injury", "cc", "rc"), [("Severed Hand", 3, 2), ("Severed Hand rc", 2, 3)])
def test_one_of_two_like_injuries_is_healed(club, injury, cc, rc):
    for choice in ("cc", "rc"):
        club.doom("Dov", 4, choice)
        club.finish("Lanterns", "Crows")
    visit(club, injury=injury)
    club.answer("Dov/surgery", 9)
    assert (club["Dov"].cc, club["Dov"].rc, club["Dov"].conditions) == (cc, rc, ["Severed Hand"])


def test_a_patient_goes_once_a_postgame(wounded):
    visit(wounded)
    wounded.answer("Dov/surgery", 3)
    with pytest.raises(Overrulable, match="already"):
        visit(wounded, escort="Bram")
    wounded.finish("Lanterns", "Crows")
    wounded.draw()
    wounded.to_economy()
    visit(wounded)
    assert wounded["Lanterns"].crowns == 485


@pytest.mark.parametrize("escort", ["Dov", "Vera", "Bram", "Cass", "Eli", "Hound", "Pell"])
def test_the_escort_ended_the_battle_active_and_did_not_scavenge(club, escort):
    club.rule("Dov", condition=("Chest Wound",))
    club.draw(out_of_action=["Bram"], downed=["Cass"], absent=["Eli"])
    club.answer("Bram/casualty", 5)
    club.to_economy(scavengers="Vera")
    club.recruit("Lanterns", "Pell")
    with pytest.raises(Overrulable, match=f"{escort} cannot escort"):
        visit(club, escort=escort)


@pytest.mark.parametrize(
    ("patient", "escort", "cause"),
    [("Bram", "Vera", "one patient only"), ("Bram", "Eli", "a patient is not"), ("Vera", "Cass", "is an escort")],
)
def test_an_escort_does_nothing_else(wounded, patient, escort, cause):
    for name in ("Vera", "Bram", "Eli"):
        wounded.rule(name, condition=("Chest Wound",))
    visit(wounded, "Eli")
    with pytest.raises(Overrulable, match=cause):
        visit(wounded, patient, escort=escort)


def test_there_is_no_escort_before_the_first_battle(club):
    club.rule("Dov", condition=("Chest Wound",))
    with pytest.raises(Overrulable, match="last battle"):
        visit(club)


def test_the_fee_must_be_afforded():
    club = Retinues(surgeon_fee=586)
    club.doom("Dov", 9)
    club.to_economy()
    with pytest.raises(Overrulable, match="cannot afford"):
        visit(club)


def test_a_leader_who_dies_on_the_table_is_succeeded(club):
    club.doom("Vera", 9)
    club.to_economy()
    visit(club, "Vera", escort="Dov")
    club.play(Vera_surgery=2, Lanterns_leader="Bram")
    assert club["Lanterns"].leader == "Bram"


@pytest.mark.parametrize("ruling", [{"remove_condition": ("Chest Wound",)}, {"status": "dead"}])
def test_the_roll_lapses_if_a_ruling_leaves_nothing_to_treat(wounded, ruling):
    visit(wounded)
    wounded.do(c.Ruling("Dov", "agreed", **ruling))
    assert wounded.asked() == {"Lanterns/economy"}
