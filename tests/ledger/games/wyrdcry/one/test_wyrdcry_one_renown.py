"""Edition 1.0, step 2: marks, renown rolls, advances, talents and mutations."""

import pytest

from projections import rosters
from tests.ledger.games.wyrdcry.one.bands import HUMAN, bands, listed

GROUPS = [
    text.split(", ")
    for text in (
        "Fearsome, Drillmaster, Oppressor, Staggering Blows, Weapon Master, Shield Bash, Maintain Momentum, "
        "Executioner's Strike",
        "Second Wind, Nine Lives, Tough as Nails, Bulwark, Endure, Bodyguard, Indomitable",
        "Acrobatic, Duelist, Infiltrator, Opportunist, Stealthy, Wall-Runner, Step-Aside, Disengage, Rain of Blows",
        "Eagle Eyes, Reckless, Rapid Reload, Scout, Surgical Precision, Trick Shot, Patient Hunter, Killing Shot",
        "Bootlicker, Charismatic, Master Tactician, Well-Connected, Fall Back!, Warcry, Coordinated Assault",
    )
]
TALENTS = [talent for group in GROUPS for talent in group]
VAMPIRES = [
    "Dark Allure",
    "Royal Blood",
    "Thrill of the Hunt",
    "Transfixing Glare",
    "Bat Form",
    "Blood-maddened Frenzy",
]
MUTATIONS = [
    *("Vessel of the Gods", "Deformed Wings", "Tentacles", "Black Blood", "Temporal Instability"),
    *("Horrific Appearance", "Cloud of Flies", "Great Claw", "Metabolic Overdrive", "Rapid Regeneration"),
    *("Daemonic Chitin", "Scorpion Tail"),
]


def terrifying(club, name):
    return any("terrifying" in unit.tags for unit in rosters(club.timeline)[0].units if unit.name == name)


def choosing(club, unit, renown):
    """The unit has reached this renown and taken its advance."""
    club.set(unit, renown=renown - 1)
    return club.level(unit).play(f"{unit}/advance=move")


def test_marks_and_rolls_come_row_by_row():
    club = bands().has("Hans", "Drillmaster").has("Greta", "Drillmaster").fell("Greta", "Kurt").skip_to("marked")
    assert club.options() == ["Hans", "Greta", "Otto", "Pip", "Kurt"]
    assert (club.play("Reavers/marked=Otto").asked(), club.options()) == (["Hans/pupil"], ["Pip", "Kurt"])
    first = [f"{unit}/renown" for unit in ("Hans", "Greta", "Otto", "Pip", "Kurt")]
    assert club.play("Hans/pupil=Kurt").asked() == first
    assert club.play("Hans/renown=6").asked() == [*first[1:], "Hans/advance"]
    club.play("; ".join(f"{question}=1" for question in first[1:])).play("Hans/advance=move")
    assert club.asked() == ["Otto/renown.2", "Kurt/renown.2"]


def test_the_only_unmarked_pupil_is_taken_without_asking_and_marks_last_one_aftermath():
    club = bands().has("Hans", "Drillmaster").fight(absent=["Hans", "Greta"]).play("Reavers/marked=Otto").finish()
    club.fight(absent=["Greta"]).play("Reavers/marked=Pip; Hans/renown=1; Otto/renown=1; Pip/renown=1; Kurt/renown=1")
    assert club.asked() == ["Pip/renown.2", "Kurt/renown.2"]


def test_the_dead_the_absent_beasts_and_thralls_do_not_roll():
    (club := bands()).rule("Kurt", tag=("thrall",))
    club.fell("Otto", absent=["Pip"]).play("Otto/injury=11; Reavers/marked=Hans")
    assert club.asked() == ["Hans/renown", "Greta/renown"]


@pytest.mark.parametrize(
    ("reavers", "rats", "behind", "needs"),
    [
        ({"out_of_action": ["Hans"]}, {}, 0, 6),
        ({}, {}, 4, 5),
        ({}, {}, 5, 4),
        ({}, {}, 10, 4),
        ({}, {"favour": 9}, 0, 5),
        ({}, {"out_of_action": {"Nib": "Hans", "Skit": "Hans"}}, 0, 4),
        ({}, {"out_of_action": {"Nib": "Greta"}}, 0, 5),
        ({"felled_hired": ["Hans"]}, {"hired": ["lookout"]}, 0, 4),
        ({"felled_hired": ["Hans"], "favour": 9}, {"hired": ["lookout"], "out_of_action": {"Nib": "Hans"}}, 5, 3),
    ],
)
def test_a_renown_roll_adds_one_for_standing_a_takedown_and_an_underdog(reavers, rats, behind, needs):
    for roll, renown in ((needs - 1, 1), (needs, 2)):
        (club := listed()).set("Rats", favour=behind)
        club.fight(rats=rats, **reavers).skip_to("renown").play(f"Hans/renown={roll}").shows("Hans", renown=renown)


@pytest.mark.parametrize("change", [{"move": 6}, {"fight": 4}, {"shoot": 4}, {"health": 16}, {"bravery": 3}])
def test_an_advance_improves_one_statistic_which_a_henchman_takes_once(change):
    club = bands().level("Pip").play(f"Pip/advance={min(change)}; Pip/renown.2=6")
    club.shows("Pip", renown=2, role="henchman", **HUMAN | change)
    assert club.options() == [name for name in ("move", "fight", "shoot", "health", "bravery") if name not in change]


@pytest.mark.parametrize(
    ("race", "caps"),
    [
        ("human", (6, 6, 6, 24, 3)),
        ("skaven", (8, 6, 6, 20, 5)),
        ("vampire", (8, 8, 6, 30, 2)),
        ("ghoul", (6, 6, 3, 24, 4)),
        ("daemon", (8, 8, 4, 30, 2)),
    ],
)
def test_advances_stop_at_the_caps_and_talents_do_not(race, caps):
    caps, club = dict(zip(("move", "fight", "shoot", "health", "bravery"), caps, strict=True)), bands()
    club.recruit("Reavers", "Best", "hero", 0, [race], **caps)
    club.recruit("Reavers", "Near", "hero", 0, [race], **{n: cap + (n == "bravery") * 2 - 1 for n, cap in caps.items()})
    club.level("Best").play("Best/talent=Tough as Nails").shows("Best", **caps | {"health": caps["health"] + 4})
    assert club.finish().level("Near").options() == list(caps)
    club.play("Near/advance=health").shows("Near", health=caps["health"])


def test_a_henchman_at_three_chooses_as_a_hero():
    club = bands().level("Pip").play("Pip/advance=fight; Pip/renown.2=6; Pip/advance.2=move").finish()
    club.level("Pip").play("Pip/advance=fight; Pip/talent=Duelist").shows("Pip", role="hero", renown=3, fight=5)


@pytest.mark.parametrize(("renown", "asked"), [(1, "talent"), (2, "renown.2"), (3, "talent"), (4, "renown.2")])
def test_a_talent_comes_at_odd_renown(renown, asked):
    assert choosing(bands(), "Greta", renown).asked() == [f"Greta/{asked}"]


@pytest.mark.parametrize("talent", TALENTS)
def test_each_talent(talent):
    (club := bands()).rule("Greta", leader="Greta")
    choosing(club, "Greta", 5).play(f"Greta/talent={talent}")
    club.shows("Greta", conditions=[talent], **HUMAN | {"move": 6, "health": 18 if talent == "Tough as Nails" else 14})
    assert terrifying(club, "Greta") == (talent == "Fearsome")


def test_legendary_talents_need_renown_five_and_master_tactician_the_lead():
    ordinary = [talent for group in GROUPS for talent in group[:-1] if talent != "Master Tactician"]
    assert choosing(bands(), "Greta", 3).options() == ordinary


@pytest.mark.parametrize(
    ("holder", "status", "free"), [("Otto", "resting", False), ("Otto", "dead", True), ("Skit", "", True)]
)
def test_a_legendary_talent_has_one_living_holder_in_a_warband(holder, status, free):
    (club := bands()).rule(holder, condition=("Killing Shot",), status=status)
    assert ("Killing Shot" in choosing(club, "Greta", 5).options()) == free


@pytest.mark.parametrize("second", range(1, 5))
def test_talents_come_from_two_groups_and_never_twice(second):
    club = bands().has("Hans", GROUPS[0][1], GROUPS[second][1])
    club.rule("Hans", remove_condition=("Second Wind",))
    expected = [talent for group in (GROUPS[0], GROUPS[second]) for talent in group if talent != group[1]]
    club.set("Hans", renown=4)
    assert club.level("Hans").play("Hans/advance=move").options() == expected


@pytest.mark.parametrize(("held", "asked"), [(4, "talent"), (5, "renown.2")])
def test_five_talents_at_most_and_a_spell_is_one(held, asked):
    club = bands().has("Greta", "spell:Spark", *GROUPS[2][: held - 1])
    assert choosing(club, "Greta", 1).asked() == [f"Greta/{asked}"]


def test_a_wizard_may_learn_a_spell_outside_the_groups_once():
    choosing(bands(), "Greta", 1).refuses("Greta/talent", "spell:Spark")
    (club := bands()).rule("Greta", tag=("wizard",), condition=("Scout", "Endure", "spell:Spark"))
    choosing(club, "Greta", 1).refuses("Greta/talent", "spell:spark", "already")
    club.play("Greta/talent=spell:Frost").shows("Greta", conditions=["Endure", "Frost", "Scout", "Spark"])


def test_a_matriarch_casts_and_a_first_leader_asks_only_a_talent():
    (club := listed().raised("sisters-of-sigmar")).recruit("Band", "Ada", type="Matriarch")
    club.play("Ada/talent=spell:Hymn", "Band").shows("Ada", renown=1, conditions=["Hymn"])
    assert club.asked("Band") == []


@pytest.mark.parametrize("talent", VAMPIRES)
def test_a_vampires_talents_are_in_no_group(talent):
    club = listed().raised("undead", Vlad="vampire").has("Vlad", "Scout")
    club.set("Vlad", renown=2)
    assert club.level("Vlad", "Band").play("Vlad/advance=move", "Band").options("Band")[-6:] == VAMPIRES
    club.play(f"Vlad/talent={talent}", "Band").shows("Vlad", conditions=sorted([talent, "Scout", "Warcry"]))


@pytest.mark.parametrize(("place", "name"), list(enumerate(MUTATIONS)))
def test_each_mutation_has_three_rolls_and_a_repeat_is_rolled_again(place, name):
    club, first = bands(), 10 * (place // 2 + 1) + 3 * (place % 2) + 1
    club.recruit("Reavers", "Blob", "henchman", 0, ["mutant"], **HUMAN)
    club.play(f"Blob/mutation={first}").level("Blob")
    club.play(f"Blob/stability=2; Blob/mutation={first + 1}; Blob/mutation.2={first + 2}")
    club.shows("Blob", conditions=[name], **HUMAN | {"armour": int(name == "Daemonic Chitin")})
    assert (club.asked(), terrifying(club, "Blob")) == (["Blob/mutation.3"], name == "Horrific Appearance")


def test_a_conditions_tag_lasts_as_long_as_the_condition():
    club = bands().fell("Otto").play("Otto/injury=65")
    assert terrifying(club, "Otto")
    club.rule("Otto", remove_condition=("Horrible Scars",))
    assert not terrifying(club, "Otto")


@pytest.mark.parametrize(
    ("held", "roll", "asked"),
    [(0, 2, "advance"), (0, 3, "mutation"), (1, 2, "mutation"), (2, 6, "mutation"), (8, 1, "advance")],
)
def test_stability_adds_the_mutations_except_to_a_one(held, roll, asked):
    (club := bands()).rule("Greta", tag=("mutant",), condition=tuple(MUTATIONS[:held]))
    assert club.level("Greta").play(f"Greta/stability={roll}").asked() == [f"Greta/{asked}"]
    club.play("Greta/advance=move; Greta/talent=Scout" if asked == "advance" else "Greta/mutation=66")
    assert (club.asked(), club["Greta"].renown) == (["Greta/renown.2"], 1)


@pytest.mark.parametrize(("unit", "asked"), [("Greta", []), ("Hans", ["Reavers/leader"])])
def test_nine_on_stability_kills_and_earns_a_favour_at_once(unit, asked):
    (club := bands()).rule(unit, tag=("mutant",), condition=tuple(MUTATIONS[:3]))
    club.level(unit).play(f"{unit}/stability=6").shows("Reavers", favour=1, items=[])
    assert (club[unit].status, club[unit].items, club.asked()) == ("dead", [], asked)


def test_a_unit_mutated_in_battle_makes_no_roll_until_its_level():
    club = bands().fight(mutated=["Hans"])
    assert (club.asked(), club["Hans"].tags) == (["Reavers/marked"], ("human", "mutant"))
    assert club.skip_to("renown").play("Hans/renown=6").asked()[-1] == "Hans/stability"
