import pytest

from ledger import Refusal
from ledger import commands as c
from tests.club import refused
from tests.ledger.games.mordheim.city import bands

GEAR = ["Helmet", "Lantern", "Sword"]
UNHURT = {"status": "ready", "rest": 0, "xp": 21, "m": 4, "ws": 3, "bs": 3, "t": 3, "i": 3, "items": GEAR}
DEAD = {"status": "dead", "xp": 20, "items": []}
BLIND = {"status": "dismissed", "xp": 20, "bs": 1, "items": []}


def resting(battles):
    return {"status": "resting", "rest": battles}


def injured(script, club=None):
    """Greta's answers, of which the first is her injury. A bare number is another."""
    lines = (line if "=" in line else f"injury d66={line}" for line in script.split("; "))
    return (club or bands()).fell("Greta").play("; ".join(f"Greta/{line}" for line in lines), alone=True)


@pytest.mark.parametrize(
    ("script", "conditions", "changed"),
    [
        *((roll, "", DEAD) for roll in ("11", "15")),
        ("16; multiple-injuries d6=1; 11; 15; 16; 21; 61; 22", "Leg Wound", {"m": 3}),
        ("21; multiple-injuries=3; 35; rest=2; 23; arm-wound=4; 66", "", resting(3) | {"xp": 22}),
        ("21; multiple-injuries=4; 26; 26; 26; 62", "Chest Wound,Chest Wound,Chest Wound,Hardened", {"t": 1}),
        ("21; multiple-injuries=4; 32; 32; 64; 64", "Horrible Scars,Old Battle Wound", {}),
        ("21; multiple-injuries=2; 24; madness=1; 24; madness=6", "Frenzy", {}),
        ("21; multiple-injuries=3; 24; madness=4; 24; madness=3; 24; madness=3", "Stupidity", {}),
        ("21; multiple-injuries=2; 56; bitter-enmity=1; 56; bitter-enmity=5", "Bitter Enmity", {}),
        ("21; multiple-injuries=6; 31; 31", "Blinded in One Eye,Blinded in One Eye", BLIND),
        ("23; arm-wound d6=1", "Arm Wound", {}),
        *((f"23; arm-wound={face}", "", resting(1)) for face in (2, 6)),
        ("25; smashed-leg d6=1", "Smashed Leg", {}),
        *((f"25; smashed-leg={face}", "", resting(1)) for face in (2, 6)),
        ("31", "Blinded in One Eye", {"bs": 2}),
        ("33", "Nervous Condition", {"i": 2}),
        ("34", "Hand Injury", {"ws": 2}),
        ("35; rest d3=3", "", resting(3)),
        ("36", "", {"items": []}),
        *((roll, "", {}) for roll in ("41", "55")),
        ("63", "Hardened", {}),
        ("65; duel=won", "", {"xp": 23}),
        ("65; duel=lost; 36; 61; 66; 35; rest=1", "", resting(1) | {"items": ["Lantern"]}),
        ("65; duel=lost; 11", "", DEAD),
        ("66", "", {"xp": 22}),
    ],
)
def test_a_heros_injury(script, conditions, changed):
    club = injured(script)
    club.shows("Greta", **UNHURT | changed, conditions=conditions.split(",") if conditions else [])
    club.shows("Reavers", gold=550 if "won" in script else 500, items=[])
    assert club.asked() == ["exploration"]


@pytest.mark.parametrize(
    ("victor", "face", "hated"),
    [
        *(("Nib", 1, "Nib"), (["Nib"], 3, "Nib"), ("Vermin", 3, "Skit"), (None, 1, "Skit")),
        *(("Nib", 4, "Skit"), ("Nib", 5, "Rats"), ("Nib", 6, "all Skaven")),
    ],
)
def test_whom_a_bitter_enmity_is_for(victor, face, hated):
    club = bands().fight(out_of_action={"Greta": victor}).play(f"Greta/injury=56; Greta/bitter-enmity d6={face}")
    assert club.state.name_of(club.state.units[club["Greta"].id].conditions[0].target) == hated


@pytest.mark.parametrize(
    ("script", "then"), [("61; Greta/captor", "Greta/ransom"), ("56; Greta/hated", "Greta/bitter-enmity")]
)
def test_among_several_enemies_one_is_asked_for_if_the_report_names_nobody(script, then):
    (club := bands()).found("Dogs")
    club.recruit("Dogs", "Rex", "leader", 60)
    club.battle("draw", Reavers={"out_of_action": ["Greta"]}, Rats={}, Dogs={})
    assert club.play(f"Greta/injury={script}=Dogs").asked() == [then]


@pytest.mark.parametrize(
    ("house", "face", "dies"), [({}, 2, True), ({}, 3, False), ({"henchman_dies_on": 1}, 2, False)]
)
def test_henchmen_and_hired_swords_roll_a_d6(house, face, dies):
    club = bands(**house).hire("Grim", "pit-fighter").fell("Spearmen", "Grim")
    club.play(f"Spearmen/injury d6={face}; Grim/injury d6={face}").shows("Grim", status="dead" if dies else "ready")
    club.shows("Spearmen", count=3 - dies, items=["Spear"])


def test_units_roll_together_in_roster_order_and_a_groups_models_in_turn():
    club = bands().hire("Grim", "pit-fighter").fight(out_of_action={"Grim": None, "Spearmen": [None] * 3, "Hans": None})
    assert club.asked() == ["Hans/injury", "Spearmen/injury", "Grim/injury"]
    assert club.play("Hans/injury=23").asked() == ["Hans/arm-wound", "Spearmen/injury", "Grim/injury"]
    club.play("Spearmen/injury=1; Spearmen/injury=1; Spearmen/injury=2")
    club.shows("Spearmen", status="dead", count=0, items=[])


def test_a_units_next_roll_keeps_its_place_in_the_roster():
    club = bands().hire("Grim", "pit-fighter").fight(out_of_action={"Spearmen": [None] * 2, "Grim": None})
    assert club.play("Spearmen/injury=1").asked() == ["Spearmen/injury", "Grim/injury"]


def test_each_battle_takes_one_off_a_rest():
    club = injured("35; rest=2").finish().fight().finish()
    club.shows("Greta", **resting(1), xp=21)
    club.fight().shows("Greta", status="ready", xp=21)


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    ("captors", "terms", "script", "paid", "gained"),
    [
        *(("Skaven", "0", "", 0, 0), ("Skaven", "500", "", 500, 500), ("Skaven", "sell", "gold d6=4", 0, 20)),
        *(("Undead", "zombie", "", 0, 0), ("Possessed", "sacrifice", "", 0, 0)),
    ],
)
def test_a_captives_fate(captors, terms, script, paid, gained, later):
    club = injured("61", bands(enemy=captors))
    club.shows("Greta", status="captive", held_by="Rats")
    club.play(f"Greta/ransom={'later' if later else terms}")
    if later:
        club.finish().do(c.Ransom("Greta", terms))
    club.play(script, "Rats", alone=True).shows("Reavers", gold=500 - paid)
    home = terms.isdecimal()
    club.shows("Greta", status="ready" if home else "dead", items=GEAR * home, xp=20 + (home or later))
    club.shows("Rats", gold=500 + gained, items=GEAR * (not home))
    club.shows("Skit", xp=22 + (terms == "sacrifice"))
    assert [unit.name for unit in club["Rats"].units[3:]] == ["Zombies"] * (terms == "zombie")


def test_terms_that_the_captor_or_the_purse_does_not_allow_are_refused():
    club = injured("61")
    for terms in ("zombie", "sacrifice", "exchange:Nib", "501"):
        club.refuses("Greta/ransom", terms, "not a legal answer|cannot be paid")


def test_an_exchange_answers_for_both():
    club = bands().fell("Greta", rats={"out_of_action": {"Nib": "Otto"}}).play("Nib/injury=61", "Rats")
    club.play("Greta/injury=61; Greta/ransom=exchange:Nib")
    assert (club["Greta"].status, club["Nib"].status, club.asked("Rats")) == ("ready", "ready", ["exploration"])


def test_a_sacrifice_can_bring_an_advance_at_once():
    club = injured("61; ransom=sacrifice", bands(enemy="Possessed").given("Skit", xp=21))
    assert club.asked("Rats") == ["Skit/advance"]


@pytest.mark.parametrize(("greta", "otto"), [({"xp": 30}, {"ld": 8}), ({}, {"xp": 21})])
@pytest.mark.parametrize("end", ["11", "61; Hans/ransom=sell", "31"])
def test_the_heir_has_most_leadership_and_then_most_experience(greta, otto, end):
    club = bands().given("Greta", "Axe", **greta).given("Otto", **otto).has("Hans", "Blinded in One Eye")
    club.fell("Hans").play(f"Hans/injury={end}").shows("Reavers", leader="Otto")


def test_tied_heirs_are_asked_for_last_and_no_second_leader_is_recruited():
    club = bands(heroes=4).fell("Hans", "Kurt").play("Hans/injury=11").play("Kurt/injury=11", alone=True)
    assert club.options() == ["Greta", "Otto"]
    club.play("leader=Otto").finish().fight().finish()
    with refused(Refusal, "only one leader"):
        club.hire("Karl", "mercenary-captain")


def test_a_leader_who_is_sold_later_is_followed_at_once():
    club = bands(heroes=2).fell("Hans").play("Hans/injury=61; Hans/ransom=later").finish()
    club.do(c.Ransom("Hans", "sell"))
    club.shows("Reavers", leader="Greta")


@pytest.mark.parametrize(("faction", "type"), [("Witch Hunters", "flagellant"), ("Undead", "dreg")])
def test_with_no_heir_the_warband_disbands_and_its_steps_do_not_run(faction, type):
    (club := bands(faction, 2)).do(c.Dismiss("Greta"), c.Recruit("Reavers", "Odo", type, "hero"))
    club.fell("Hans").play("Hans/injury=11").shows("Reavers", status="disbanded")
    assert (club.asked(), club["Odo"].xp) == ([], 0)


def test_undead_follow_a_necromancer_until_they_have_fought_again_and_hire_a_vampire():
    club = bands("Undead").hire("Morbus", "necromancer").fell("Hans").play("Hans/injury=11").finish()
    club.shows("Reavers", leader="Morbus")
    with refused(Refusal, "only one leader"):
        club.hire("Mircalla", "vampire")
    club.fight().finish().hire("Mircalla", "vampire").shows("Reavers", leader="Mircalla", gold=500 - 35 - 110)
    club.shows("Morbus", role="hero")
