import pytest

from tests.ledger.games.mordheim.city import STATISTICS, bands, profile, rows

WARRIOR = profile("4 3 3 3 3 1 3 1 7")
HERO_LEVELS = (2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
MAXIMA = """
    human | 4 6 6 4 4 3 6 4 9
    elf | 5 7 7 4 4 3 9 4 10
    dwarf | 3 7 6 4 5 3 5 4 10
    ogre | 6 6 5 5 5 5 6 5 9
    halfling | 4 5 7 3 3 3 9 4 10
    beastman | 4 7 6 4 5 4 6 4 9
    possessed | 6 8 0 6 6 4 7 5 10
    vampire | 6 8 6 7 6 4 9 4 10
    skaven | 6 6 6 4 4 3 7 4 7
    ghoul | 5 5 2 4 5 3 5 5 7
"""


def advanced(unit, script, club=None, times=1):
    """The unit alone fights, for so many advances. A bare number is a roll for one."""
    club = (club or bands()).given(unit, xp=1).only(unit, xp={unit: (0, 3, 7, 12)[times - 1]})
    lines = (line if "=" in line else f"advance 2d6={line}" for line in filter(None, script.split("; ")))
    return club.play("; ".join(f"{unit}/{line}" for line in lines), alone=True)


@pytest.mark.parametrize(
    ("house", "earned"),
    [
        ({}, (2, 3, 0, 1, 2, 0)),
        ({"xp_for_surviving": 0, "xp_for_winning": 3, "xp_for_takedown": 5}, (3, 10, 0, 0, 1, 0)),
        ({"henchman_xp": False}, (2, 3, 0, 0, 2, 0)),
    ],
)
def test_each_source_of_experience(house, earned):
    club = bands(**house).hire("Grim", "pit-fighter").hire("Dogs", "warhound").given("Nib", xp=70)
    units = ("Hans", "Greta", "Otto", "Spearmen", "Grim", "Dogs")
    before, fallen = (
        [club[name].xp for name in units],
        {"Vermin": ["Greta", "Greta"], "Nib": "Grim", "Skit": "Spearmen"},
    )
    club.fight("Reavers", absent=["Otto"], xp={"Grim": 1, "Dogs": 1}, rats={"out_of_action": fallen})
    assert tuple(club[name].xp - xp for name, xp in zip(units, before, strict=True)) == earned


def test_an_injurys_experience_waits_for_the_last_injury():
    club = bands().fell("Greta", "Otto").play("Greta/injury=66")
    club.shows("Greta", xp=20)
    club.play("Otto/injury=44").shows("Greta", xp=22)


@pytest.mark.parametrize(
    ("deficit", "bonus"), {50: 0, 51: 1, 75: 1, 76: 2, 100: 2, 101: 3, 150: 3, 151: 4, 300: 4, 301: 5}.items()
)
def test_an_underdogs_bonus_goes_by_the_ratings_before_the_battle(deficit, bonus):
    club = bands().given("Nib", xp=50 + deficit).fell("Otto").play("Otto/injury=11")
    assert (club["Hans"].xp, club["Spearmen"].xp, club["Skit"].xp) == (21 + bonus, 1 + bonus, 22)


def test_a_club_can_do_without_underdogs():
    bands(underdog_xp=False).given("Nib", xp=400).fight().shows("Hans", xp=21)


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize(
    ("role", "levels"), [("hero", HERO_LEVELS), *((r, (2, 5, 9, 14)) for r in ("henchman", "hired-sword"))]
)
def test_an_advance_comes_on_each_threshold_and_nowhere_else(role, levels, on):
    club = bands(underdog_xp=False, max_heroes=50, extra_models=50)
    for last, level in zip((0, *levels), (*levels, 200), strict=True):
        club.recruit("Reavers", f"To {level}", role, 0, xp=level - 1 if on else last)
    gaps = {f"To {level}": level - last - 2 for last, level in zip((0, *levels), (*levels, 200), strict=True)}
    asked = club.fight(xp={} if on else gaps).asked()
    assert asked == ([f"To {level}/advance" for level in levels] if on else ["exploration"])
    club.shows("To 200", xp=(200 if on else 199) if role == "hero" else (199 if on else 14))


def test_a_groups_experience_stops_at_14():
    bands().given("Spearmen", xp=13).fight(xp={"Spearmen": 5}).shows("Spearmen", xp=14)


@pytest.mark.parametrize(
    ("unit", "script", "risen"),
    [
        *(("Otto", f"{roll}; skill=Dodge", "") for roll in (2, 5, 10, 12)),
        *(("Otto", f"{roll}; characteristic d6=3", name) for roll, name in ((6, "s"), (8, "i"), (9, "w"))),
        *(("Otto", f"{roll}; characteristic=4", name) for roll, name in ((6, "a"), (8, "ld"), (9, "t"))),
        *(("Otto", f"7; increase={name}", name) for name in ("ws", "bs")),
        *(("Zed", "11; skill=Dodge", ""), ("Zed", "9; characteristic=6", "t")),
        *(("Spearmen", roll, name) for roll, name in (("2", "i"), ("4", "i"), ("5", "s"), ("8", "a"), ("9", "ld"))),
        *(("Spearmen", "6; increase=ws", "ws"), ("Spearmen", "7; increase=bs", "bs")),
    ],
)
def test_each_row_of_the_advances(unit, script, risen):
    club = advanced(unit, script, bands().hire("Zed", "warlock", **WARRIOR))
    club.shows(unit, **{name: usual + (name == risen) for name, usual in WARRIOR.items()})
    assert (club[unit].conditions, f"{unit}/advance" in club.asked()) == ([] if risen else ["Dodge"], False)


@pytest.mark.parametrize("below", [0, 1])
@pytest.mark.parametrize(("race", "numbers"), rows(MAXIMA))
def test_a_races_maxima(race, numbers, below):
    most, club = profile(numbers), bands()
    free = [name for name in STATISTICS if below and name not in ("s", "a") and most[name]]
    club.recruit("Reavers", "Odd", "hero", 0, [race], **most | {name: most[name] - 1 for name in free})
    advanced("Odd", "6", club)
    assert [option.value for option in club.campaign.questions("Reavers")[0].options] == free
    club = bands()
    club.recruit("Reavers", "Odd", "hero", 0, [race], **most | {(name := "sa"[below]): most[name] - 1})
    advanced("Odd", "6", club).shows("Odd", **most)


def test_without_a_race_there_are_no_maxima_and_a_manual_lifts_one():
    (club := bands()).recruit("Reavers", "Odd", "hero", 0, s=9)
    advanced("Odd", "6; characteristic=1", club).shows("Odd", s=10)
    club = bands().given("Otto", ws=6, bs=6).has("Otto", "Training Manual")
    advanced("Otto", "7; 7; increase=t", club, 2).shows("Otto", ws=7, bs=6, t=4)


def test_a_skill_is_not_learnt_twice():
    advanced("Otto", "2", bands().has("Otto", "skill:Dodge")).refuses("Otto/skill", "dodge", "already")


def test_a_group_rerolls_what_has_risen_once_or_is_at_its_maximum():
    club = advanced("Spearmen", "5; 3; 4; 6; increase=bs; 7; 7; 8", bands().given("Spearmen", s=4), 4)
    club.shows("Spearmen", **profile("4 4 4 4 3 1 4 2 7"))
    assert club.asked() == ["veterans"]


def test_with_six_heroes_talent_is_rerolled_and_an_advance_that_cannot_apply_is_lost():
    club = bands(heroes=6).given("Spearmen", ws=6, bs=6, s=4, i=6, a=4)
    assert advanced("Spearmen", "10; 9", club, 2).asked() == ["veterans"]


@pytest.mark.parametrize("roll", [10, 12])
def test_talent_makes_a_hero_who_explores_and_seeks_at_once(roll):
    club = advanced("Spearmen", f"5; {roll}; name=Pip", times=2)
    assert sorted(club.asked()) == ["Pip/advance", "Spearmen/advance"]
    club.play("Spearmen/advance=11; Spearmen/advance=8; Pip/advance=9; Pip/characteristic=1; exploration d6=1")
    club.shows("Pip", role="hero", xp=5, s=4, w=2, a=1, cost=25, tags=("human",), items=["Spear"])
    club.shows("Spearmen", count=2, xp=5, s=4, w=1, a=2, items=["Spear"])
    club.perform("seek", "Pip", item="Pistol")


def test_a_group_of_one_with_talent_keeps_its_name():
    club = advanced("Spearmen", "11; 2; skill=Dodge", bands().given("Spearmen", count=1))
    assert (club["Spearmen"].role, club.asked()) == ("hero", ["exploration"])


def test_two_groups_cannot_both_take_the_last_heros_place():
    club = bands(heroes=5).hire("Mob", "warrior", 2, xp=1).given("Spearmen", xp=1).fight()
    assert club.play("Spearmen/advance=11; Mob/advance=11").asked() == ["Spearmen/name", "Mob/advance"]
