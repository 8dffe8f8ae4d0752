"""What the lists change after the first battle: advances, casualties and the Survival Roll."""

import pytest

from ledger.errors import Overrulable, Refusal
from tests.club import refused
from tests.ledger.games.noctvale.retinues import STEADY, listed


def with_dov(faction, **options):
    club = listed(faction)
    club.hire("Dov", **options)
    return club


@pytest.mark.parametrize(
    ("what", "args", "xp", "conditions", "changed"),
    [
        ("feat:archery", {}, 3, ["Archery"], {}),
        ("feat:Wind Walker", {}, 3, ["Wind Walker"], {"m": 7, "sk": 4, "mt": 2, "wi": 2}),
        ("feat:Wild Aspect", {"mark": "Bear"}, 3, ["Bear", "Wild Aspect"], {"mt": 4, "sa": 3}),
        ("outside-feat:Pathfinder", {}, 15, ["Pathfinder"], {}),
        ("outside-feat:Faceless Horror", {}, 15, ["Faceless Horror"], {"sa": 3}),
    ],
)
def test_a_feat_bought_with_experience_costs_no_crowns(what, args, xp, conditions, changed):
    club = with_dov("Folk/Witches")
    club.advance("Dov", what, **args)
    assert (club["Dov"].xp, club["Dov"].conditions, club.attributes("Dov")) == (20 - xp, conditions, STEADY | changed)
    assert (club["Dov"].cost, club["Lanterns"].crowns) == (40, 4960)


@pytest.mark.parametrize(
    ("what", "args", "cause"),
    [
        ("feat:Guard", {}, "already"),
        ("feat:Pathfinder", {}, "not among the feats"),
        ("feat:Dodge", {}, "no feat called"),
        ("outside-feat:Dodge", {}, "no feat called"),
        ("outside-feat:Acrobat", {}, "no outside feat"),
        ("outside-feat:Two-Handed", {}, "is a proficiency"),
        ("outside-feat:Convoke", {}, "for Casters"),
        ("caster", {"spell": "Heal"}, "no spell “Heal”"),
        ("mt", {"spell": "Leech"}, "brings Dov no spell"),
        ("feat:Acrobat", {"mark": "Wolf"}, "brings Dov no mark"),
    ],
)
def test_an_advance_outside_the_lists_is_refused(what, args, cause):
    with refused(Refusal, cause):
        with_dov("Folk/Revelers", feat="Guard").advance("Dov", what, **args)


def test_animal_handling_can_be_bought_again():
    club = with_dov("Folk/Witches", feat="Animal Handling")
    club.advance("Dov", "feat:Animal Handling")
    assert "2 companion places" in club.room("Lanterns")


@pytest.mark.parametrize(
    ("tradition", "attribute", "other"),
    [
        *((tradition, "wi", "sa") for tradition in ("Penitents", "Ritualists", "Witches")),
        *((tradition, "sa", "wi") for tradition in ("Diabolists", "Bell-keepers", "Courtiers")),
    ],
)
def test_a_new_caster_needs_4_in_the_domains_attribute(tradition, attribute, other):
    club = with_dov(f"Folk/{tradition}")
    club.set("Dov", **{attribute: 3, other: 6})
    with refused(Overrulable, f"needs {attribute.title()} of 4"):
        club.advance("Dov", "caster")
    club.set("Dov", **{attribute: 4, other: 1})
    assert "could have picked a spell" in club.advance("Dov", "caster").warnings[0]
    assert club["Dov"].tags == ("caster",)


@pytest.mark.parametrize(("faction", "most"), [("Folk/Constables", 0), ("Folk/Courtiers", 1), ("Cult/Courtiers", 3)])
def test_new_casters_take_a_spell_and_stop_at_the_cap(faction, most):
    club = with_dov(faction)
    for name in ("Ada", "Bel", "Cal")[:most]:
        club.hire(name)
        club.advance(name, "caster", spell="leech")
        assert (club[name].conditions, club[name].xp) == (["Leech"], 11)
    with refused(Overrulable, f"{most} Casters? at most" if most else "no Caster"):
        club.advance("Dov", "caster")


def test_without_lists_an_advance_brings_no_spell():
    with refused(Refusal, "no spell"):
        listed("Cult/Witches").advance("Mora", "caster", spell="Venom")


@pytest.mark.parametrize(
    ("xp", "parameters"), [(3, ["what", "lower", "mark"]), (9, ["what", "lower", "spell", "mark"])]
)
def test_a_page_offers_the_feats_spells_and_marks_within_reach(xp, parameters):
    club = with_dov("Cult/Werebeasts", type="keen", mark="Wolf", feat="Guard")
    club.set("Dov", xp=xp)
    market, dov = club.market, club.state.units[club["Dov"].id]
    [action] = (action for action in market.actions(dov) if action.name == "advance")
    offered = {each.name: [way.value for way in ways] for each, ways in market.deal(action, dov).choices.items()}
    assert list(offered) == [each.name for each in market.parameters(action, dov)] == parameters
    assert offered["mark"] == ["", "Serpent", "Bear", "Rat"]
    assert {"feat:Chant", "feat:Guard", "feat:Convoke", "feat:"}.intersection(offered["what"]) == {"feat:Chant"}


def test_a_skeleton_has_no_experience():
    club = with_dov("Cult/Bone-priests", type="skeleton")
    club.hire("Bones", type="skeleton")
    assert (
        "Skeleton" in club.draw({"out_of_action": {"Mora": "Dov"}}, out_of_action=["Bones"], xp={"Dov": 1}).warnings[0]
    )
    club.answer("Bones/casualty", 6)
    club.finish()
    assert (club["Dov"].xp, club["Bones"].xp) == (0, 0)
    with refused(Overrulable, "does not advance"):
        club.advance("Dov", "feat:Guard")


@pytest.mark.parametrize(
    ("faction", "options", "roll", "status"),
    [
        ("Folk/Damned", {}, 1, "dead"),
        ("Folk/Damned", {}, 2, "dead"),
        ("Folk/Damned", {}, 5, "resting"),
        ("Folk/Damned", {"role": "elite", "tag": "caster"}, 5, "ready"),
        ("Folk/Diabolists", {}, 5, "ready"),
        ("Folk/Witches", {"feat": "Primal Ward"}, "1,4", "resting"),
        ("Folk/Witches", {"feat": "Primal Ward"}, "5,1", "ready"),
        ("Folk/Witches", {"feat": "Primal Ward"}, "1,1", "dead"),
    ],
)
def test_the_casualty_roll(faction, options, roll, status):
    club = with_dov(faction, **options)
    club.draw(out_of_action=["Dov"])
    club.answer("Dov/casualty", roll)
    assert club["Dov"].status == status


def test_primal_ward_wants_both_faces_and_is_only_a_name_without_lists():
    club = with_dov("Folk/Witches", feat="Primal Ward")
    club.advance("Mora", "feat:Primal Ward")
    club.draw({"out_of_action": ["Mora"]}, out_of_action=["Dov"])
    for name, roll in (("Dov", "4"), ("Mora", "1,4")):
        with refused(Refusal, "not a roll"):
            club.answer(f"{name}/casualty", roll)


@pytest.mark.parametrize(
    ("facts", "roll", "asked"),
    [
        ({}, "1,1", "economy"),
        ({}, "4", "economy"),
        ({"downed": ["Dov"]}, "1,1", "chosen"),
        ({"absent": ["Dov"]}, "2", "chosen"),
    ],
)
def test_an_active_pathfinder_turns_a_2_into_a_3(facts, roll, asked):
    club = with_dov("Hunters/Zealots", feat="Pathfinder")
    club.hire("Eli")
    club.draw(**facts)
    club.play(Lanterns_scavengers="none", Lanterns_survival=roll)
    assert (club.asked(), club["Lanterns"].crowns) == ({f"Lanterns/{asked}"}, 4920)
