import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from ledger.games.noctvale.advancement import ACTION
from tests.club import refused
from tests.ledger.games.noctvale.retinues import STEADY, Retinues


def experience(club, *names):
    return [club[name].xp for name in names]


def advance(club, what, name="Dov", **lower):
    club.perform("advance", name, what=what, **lower)


def test_battle_experience(club):
    club.draw(
        downed=["Cass"],
        absent=["Eli"],
        out_of_action=["Dov"],
        crows={"out_of_action": {"Mora": "Vera", "Nix": "Vera", "Orr": "Dov"}},
    )
    club.answer("Dov/casualty", 5)
    club.finish()
    assert experience(club, "Vera", "Bram", "Cass", "Dov", "Eli") == [4, 1, 1, 1, 0]


def test_the_leader_is_whoever_led_in_the_battle(club):
    club.draw(crows={"out_of_action": {"Mora": "Vera", "Nix": "Dov"}})
    club.play(Mora_casualty=1, Crows_leader="Nix")
    club.finish()
    assert experience(club, "Vera", "Dov") == [3, 2]


@pytest.mark.parametrize("also", [{}, {"Vera": None}, {"Vera": "Nix"}])
def test_a_capture_counts_once_as_going_out_of_action(club, also):
    club.draw(captured={"Vera": "Nix"}, out_of_action=also)
    club.answer("Vera/ransom", "later")
    club.finish("Lanterns", "Crows")
    assert experience(club, "Vera", "Nix") == [0, 3]


def test_companions_earn_none_and_give_none(club):
    recorded = club.draw(out_of_action={"Hound": "Orr"}, xp={"Hound": 2}, crows={"out_of_action": {"Nix": "Hound"}})
    club.play(Hound_recovery=6, Nix_casualty=5)
    club.finish("Lanterns", "Crows")
    assert experience(club, "Hound", "Orr") == [0, 1]
    assert recorded.warnings == ["Hound is a Companion, and earns no experience."]


def test_the_three_passes_are_kept_apart_and_in_order(club):
    club.draw(out_of_action=["Dov"], xp={"Dov": 2}, crows={"out_of_action": {"Nix": "Dov"}})
    club.answer("Dov/casualty", 6)
    club.to_economy()
    assert club["Dov"].xp == 0
    club.finish()
    passes = [(delta, why.split()[0]) for delta, why in club.changes("Dov", "xp")]
    assert passes == [(1, "battle"), (2, "scenario"), (1, "post-game")]


def test_the_slain_keep_only_battle_and_scenario_experience(club):
    lanterns = {"out_of_action": ["Dov"], "xp": {"Dov": 2}}
    club.battle("Lanterns", {"location": "road"}, Lanterns=lanterns, Crows={"out_of_action": {"Nix": "Dov"}})
    club.play(Dov_casualty=6, Lanterns_scavengers="none", Lanterns_survival=2, Lanterns_chosen="Dov", Dov_doom=2)
    club.finish()
    assert (club["Dov"].status, club["Dov"].xp) == ("dead", 3)


def test_a_fighter_who_is_owed_experience_can_be_dismissed(club):
    club.draw(out_of_action=["Dov"])
    club.answer("Dov/casualty", 6)
    club.do(c.Dismiss("Dov"))
    club.finish()
    assert (club["Dov"].status, club["Dov"].xp) == ("dismissed", 0)


def test_house_rules_change_battle_experience():
    club = Retinues(xp_for_standing=0, xp_for_fighter=2, xp_for_leader=5)
    club.draw(crows={"out_of_action": {"Mora": "Vera", "Nix": "Dov"}})
    club.finish()
    assert experience(club, "Vera", "Dov", "Eli") == [5, 2, 0]


PRICES = {"wi": 6, "sa": 6, "mt": 7, "sk": 7, "w": 8, "m": 10, "df": 11, "cc": 12, "rc": 12}


@pytest.mark.parametrize(
    ("what", "price"), [*PRICES.items(), ("feat:Dodge", 3), ("caster", 9), ("outside-feat:Dodge", 15)]
)
@pytest.mark.parametrize("vampire", [False, True])
def test_the_price_of_an_advance(club, what, price, vampire):
    club.rule("Dov", set={"m": 5, "xp": price + 2 * vampire - 1}, tag=("vampire",) * vampire)
    with pytest.raises(Overrulable, match="cannot afford"):
        advance(club, what)
    club.rule("Dov", add={"xp": 1})
    advance(club, what)
    assert club["Dov"].xp == 0
    assert club.attributes("Dov") == {name: value + (name == what) for name, value in (STEADY | {"m": 5}).items()}
    assert (club["Dov"].conditions, "caster" in club["Dov"].tags) == (["Dodge"] * (":" in what), what == "caster")


@pytest.fixture
def veteran(club):
    club.set("Dov", xp=50)
    return club


def test_a_raise_stops_at_6(veteran):
    with pytest.raises(Overrulable, match="stops at 6"):
        advance(veteran, "m")


def test_a_raise_far_above_the_ancestry_lowers_another_attribute(veteran):
    advance(veteran, "Mt")
    with refused(Overrulable, "--lower"):
        advance(veteran, "mt")
    advance(veteran, "mt", lower="RC")
    assert veteran.attributes("Dov") == STEADY | {"mt": 5, "rc": 2}


def test_the_ancestry_sets_the_mark(club):
    club.set("Bram", xp=7)
    advance(club, "mt", "Bram")
    assert club["Bram"].mt == 5


@pytest.mark.parametrize(
    ("what", "lower", "cause"),
    [
        ("mt", "mt", "another attribute"),
        ("mt", "w", "below 1"),
        ("mt", "xp", "no attribute"),
        ("sk", "rc", "lowers none of Dov's attributes, so name none to drop"),
        ("feat:Dodge", "rc", "lowers none of Dov's attributes, so name none to drop"),
        ("feat", "", "feat:NAME"),
        ("feat: ", "", "feat:NAME"),
        ("sk:Dodge", "", "as sk"),
        ("luck", "", "no advance called"),
    ],
)
def test_a_malformed_advance_is_refused(veteran, what, lower, cause):
    veteran.set("Dov", mt=4, w=1)
    with refused(Refusal, cause):
        advance(veteran, what, lower=lower)


def test_a_feat_is_learnt_once(veteran):
    advance(veteran, "feat:Dodge")
    with pytest.raises(Overrulable, match="already"):
        advance(veteran, "outside-feat:dodge")


def test_a_caster_needs_wi_or_sa_of_4_and_is_the_only_one(veteran):
    for name in ("Bram", "Cass"):
        veteran.set(name, xp=9)
    with pytest.raises(Overrulable, match="Wi or Sa of 4"):
        advance(veteran, "caster", "Bram")
    advance(veteran, "caster", "Cass")
    with pytest.raises(Overrulable, match="have Cass"):
        advance(veteran, "caster")


def test_advances_are_bought_whenever_the_retinue_may_trade(veteran):
    veteran.draw()
    with pytest.raises(Overrulable, match="trading step"):
        advance(veteran, "wi")
    veteran.to_economy()
    advance(veteran, "wi")
    assert veteran["Dov"].wi == 4


def test_a_companion_does_not_advance(club):
    club.set("Hound", xp=3)
    with pytest.raises(Overrulable, match="Companion"):
        advance(club, "feat:Dodge", "Hound")


def test_the_prompts_offer_what_a_fighter_can_afford_with_its_price(club):
    club.set("Dov", xp=7, mt=4, wi=6)
    what, dov = ACTION.parameters[0], club.state.units[club["Dov"].id]
    assert {word: what.hint(club.state, dov, word) for word in what.suggest(club.state, dov)} == {
        "mt": "7 XP: Mt 4 → 5, and another attribute drops by 1",
        "sk": "7 XP: Sk 3 → 4",
        "sa": "6 XP: Sa 4 → 5",
        "feat:": "3 XP",
    }
