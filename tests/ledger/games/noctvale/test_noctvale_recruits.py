import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from ledger.rulebook import Catalogue, Item, UnitType
from tests.club import refused
from tests.ledger.games.noctvale.retinues import ATTRIBUTES, STEADY, listed

COMPANIONS = {"Giant Rat": 30, "Cat": 35, "Hound": 40, "Rat Swarm": 45, "Hawk": 50, "Giant Spider": 100, "Bear": 150}


@pytest.mark.parametrize(
    ("faction", "places", "free"),
    [
        ("Knights/Paladins", (4, 5, 0), ["One-Handed"]),
        ("Hunters/Paladins", (4, 3, 4), ["Marked Quarry"]),
        ("Folk/Penitents", (3, 5, 6), ["Two-Handed"]),
        ("Cult/Penitents", (0, 2, 7), []),
    ],
)
def test_an_archetype_has_its_places_and_its_specialists_feat(faction, places, free):
    club = listed(faction, max_units=20)
    for role, count in zip(("leader", "elite", "specialist", "rank"), (1, *places), strict=True):
        for number in range(count):
            club.hire(f"{role} {number}", role)
        with refused(Overrulable, "only one Leader" if role == "leader" else f"for the role {role}"):
            club.hire("Another", role)
    assert (club["specialist 0"].conditions, club["leader 0"].conditions, club.offered()) == (free, [], {})


def test_a_new_leader_frees_a_place():
    club = listed("Cult/Witches")
    for name, role in (("Vera", "leader"), ("Ada", "specialist"), ("Bel", "specialist")):
        club.hire(name, role)
    assert club.room("Lanterns") == ["7 rank places", "2 caster places"]
    club.do(c.Dismiss("Vera"))
    club.answer("Lanterns/leader", "Ada")
    assert club.room("Lanterns") == ["1 specialist place", "7 rank places", "3 caster places"]


@pytest.mark.parametrize(
    ("faction", "options", "cost", "tags"),
    [
        ("Hunters/Spellblades", {"type": "stunty"}, 35, ()),
        ("Cult/Vampires", {}, 40, ()),
        ("Cult/Vampires", {"role": "specialist"}, 80, ("vampire",)),
        ("Knights/Vampires", {"role": "elite", "type": "keen", "cost": 7}, 7, ("vampire",)),
        ("Folk/Damned", {}, 30, ()),
        ("Folk/Damned", {"role": "elite", "tag": "caster", "type": "stout"}, 110, ("caster",)),
        ("Cult/Witches", {"role": "leader"}, 125, ("caster",)),
        ("Cult/Witches", {"role": "leader", "tag": "caster"}, 125, ("caster",)),
        ("Cult/Witches", {"role": "specialist", "tag": "caster"}, 85, ("caster",)),
        ("Cult/Witches", {"feat": "Wild Aspect", "mark": "Wolf"}, 50, ()),
        ("Cult/Sorcerers", {"role": "leader", "spell": "Slow; Fireball"}, 125, ("caster",)),
        ("Cult/Sorcerers", {"role": "leader", "spell": "Slow; Fireball; Hoarfrost"}, 135, ("caster",)),
        ("Cult/Sorcerers", {"role": "specialist", "tag": "caster", "spell": "Slow; Fireball"}, 95, ("caster",)),
        ("Cult/Bone-priests", {"type": "skeleton"}, 40, ()),
    ],
)
def test_what_a_recruit_costs(faction, options, cost, tags):
    club = listed(faction)
    club.hire("Dov", **options)
    assert (club["Dov"].cost, club["Dov"].tags, club["Lanterns"].crowns) == (cost, tags, 5000 - cost)


@pytest.mark.parametrize(
    ("faction", "options", "changed"),
    [
        *(
            ("Folk/Witches", {"role": role, "boost": name}, {name: STEADY[name] + 1})
            for role in ("leader", "specialist")
            for name in ("cc", "rc", "mt", "sk", "df", "wi", "sa")
        ),
        ("Folk/Witches", {"role": "leader", "boost": "CC; df"}, {"cc": 4, "df": 4}),
        ("Folk/Witches", {"role": "elite", "boost": "mt", "feat": "wind walker"}, {"m": 7, "sk": 4, "wi": 2}),
        ("Folk/Witches", {"role": "elite", "boost": "sk"}, {"sk": 4}),
        ("Folk/Damned", {"feat": "Faceless Horror"}, {"sa": 3}),
        ("Cult/Werebeasts", {"mark": "Bear"}, {"mt": 4, "sa": 3}),
        ("Cult/Werebeasts", {"mark": "Wolf; Serpent", "feat": "Wild Aspect"}, {}),
        ("Cult/Bone-priests", {"type": "Skeleton"}, dict(zip(ATTRIBUTES, (5, 3, 3, 4, 5, 3, 1, 1, 1), strict=True))),
    ],
)
def test_what_picks_do_to_attributes(faction, options, changed):
    club = listed(faction)
    club.hire("Dov", **options)
    assert club.attributes("Dov") == STEADY | changed


@pytest.mark.parametrize(
    ("faction", "options", "cause"),
    [
        ("Folk/Witches", {"role": "leader", "boost": "cc; cc"}, "different attributes"),
        ("Folk/Witches", {"role": "leader", "boost": "cc; rc; mt"}, "2 boosts, not 3"),
        ("Folk/Witches", {"role": "leader", "boost": "m"}, "not M"),
        ("Folk/Witches", {"role": "specialist", "boost": "w"}, "not W"),
        ("Folk/Witches", {"role": "specialist", "boost": "cc; rc"}, "1 boost, not 2"),
        ("Folk/Witches", {"role": "elite", "boost": "cc"}, "Mt or Sk, not CC"),
        ("Folk/Witches", {"role": "elite", "boost": "mt; sk"}, "1 boost, not 2"),
        ("Folk/Witches", {"boost": "mt"}, "no boost"),
        ("Folk/Witches", {"role": "leader", "feat": "Guard; Acrobat; Thrown"}, "2 feats, not 3"),
        ("Folk/Witches", {"role": "elite", "feat": "Guard; Acrobat; Thrown"}, "2 feats, not 3"),
        ("Folk/Witches", {"role": "specialist", "feat": "Guard; Acrobat"}, "1 feat, not 2"),
        ("Folk/Witches", {"feat": "Guard; Acrobat"}, "1 feat, not 2"),
        ("Folk/Witches", {"role": "elite", "feat": "Guard; guard"}, "Guard already"),
        ("Folk/Witches", {"feat": "Two-Handed"}, "not among the feats"),
        ("Folk/Witches", {"feat": "Gaurd"}, "Did you mean Guard"),
        ("Knights/Paladins", {"role": "specialist", "feat": "One-Handed"}, "already"),
        ("Cult/Witches", {"feat": "Convoke"}, "for Casters"),
        ("Cult/Ritualists", {"feat": "Steady Weave"}, "for Casters"),
        ("Cult/Bell-keepers", {"feat": "Bind the Dead"}, "for Casters"),
        ("Folk/Witches", {"role": "specialist", "tag": "caster"}, "only as leader or elite"),
        ("Hunters/Paladins", {"tag": "caster"}, "only as leader or elite"),
        ("Knights/Paladins", {"role": "specialist", "tag": "caster"}, "only as leader or elite"),
        ("Cult/Witches", {"tag": "caster"}, "only as leader or specialist"),
        ("Folk/Constables", {"role": "leader", "tag": "caster"}, "no Caster"),
        ("Folk/Witches", {"role": "leader", "spell": "Venom"}, "no spell to pick"),
        ("Cult/Sorcerers", {"role": "specialist", "spell": "Slow"}, "no spell to pick"),
        ("Cult/Witches", {"role": "leader", "spell": "Heal"}, "no spell “Heal”"),
        ("Cult/Witches", {"role": "leader", "spell": "Venom; Venom"}, "already"),
        ("Cult/Witches", {"role": "leader", "spell": "Venom; Entangle; Shadowmeld"}, "2 spells, not 3"),
        ("Folk/Witches", {"role": "elite", "tag": "caster", "spell": "Venom; Entangle; Shadowmeld"}, "2 spells"),
        ("Cult/Sorcerers", {"role": "leader", "spell": "Slow; Fireball; Hoarfrost; Telekinesis"}, "3 spells, not 4"),
        ("Cult/Werebeasts", {}, "bears a mark"),
        ("Cult/Werebeasts", {"mark": "Wolf; Rat"}, "1 mark, not 2"),
        ("Cult/Werebeasts", {"mark": "Wolf; Wolf", "feat": "Wild Aspect"}, "already"),
        ("Cult/Witches", {"mark": "Wolf"}, "no mark"),
        ("Cult/Witches", {"type": "skeleton"}, "Only Bone-priests"),
        ("Cult/Bone-priests", {"type": "skeleton", "role": "specialist"}, "has the role rank"),
        ("Cult/Bone-priests", {"type": "skeleton", "feat": "Guard"}, "no feat"),
        ("Cult/Bone-priests", {"type": "skeleton", "item": "Climbing Rope"}, "no gear"),
        ("Cult/Witches", {"type": "Hound", "role": "rank"}, "has the role companion"),
        ("Cult/Witches", {"role": "companion", "cost": 5}, "Animal Handling"),
    ],
)
def test_a_recruit_that_breaks_a_rule_is_refused(faction, options, cause):
    with refused(Overrulable, cause):
        listed(faction).hire("Dov", **options)


def test_unused_picks_are_warned_of():
    club = listed("Cult/Sorcerers")
    [warning] = club.hire("Vera", "leader", boost="wi", spell="Slow").warnings
    assert "1 boost, 2 feats and 1 spell" in warning
    assert not club.hire("Ada", "specialist", tag="caster", boost="wi", feat="Chant", spell="Slow").warnings


@pytest.mark.parametrize(
    ("faction", "role", "house", "most"),
    [
        ("Folk/Witches", "elite", {}, 1),
        ("Folk/Witches", "elite", {"max_casters": 2}, 2),
        ("Cult/Witches", "specialist", {"cult_casters": 2}, 2),
    ],
)
def test_the_cap_on_casters(faction, role, house, most):
    club = listed(faction, **house)
    club.hire("Vera", "leader", tag="caster")
    for number in range(1, most):
        club.hire(f"Caster {number}", role, tag="caster")
    with refused(Overrulable, f"{most} Casters? at most"):
        club.hire("Another", role, tag="caster")


@pytest.mark.parametrize(("kind", "cost"), COMPANIONS.items())
def test_each_animal_handling_brings_one_companion(kind, cost):
    club = listed("Hunters/Werebeasts")
    club.hire("Vera", "leader", feat="Animal Handling; Animal Handling", mark="Wolf")
    assert not club.hire("Tib", "companion", kind).warnings
    club.hire("Tab", type=kind)
    assert (club["Tib"].cost, club["Tab"].role) == (cost, "companion")
    with refused(Overrulable, "Animal Handling"):
        club.hire("Tub", "companion", kind)


def test_a_clubs_catalogue_overrides_the_lists():
    club = listed("Hunters/Bone-priests")
    types = (UnitType("Hound", "companion", 55, values={"m": 8}), UnitType("skeleton", "rank", -10, values={"df": 4}))
    club.do(c.Stock(Catalogue(types, (Item("Sword", cost=30),))))
    club.hire("Vera", "leader", feat="One-Handed; Animal Handling", item="Sword")
    club.hire("Tib", type="Hound")
    club.hire("Bones", type="skeleton")
    assert (club["Lanterns"].roster_cost, club["Tib"].m, club["Bones"].df, club["Bones"].w) == (240, 8, 4, 1)


def test_a_retinue_without_lists_has_no_picks():
    with refused(Refusal, "pick no feat"):
        listed("Cult").hire("Dov", feat="Guard")


def test_a_draft_asks_for_role_ancestry_and_mark_in_turn():
    club = listed("Cult/Werebeasts")
    assert club.offered() == {
        "role": {
            "leader": "from 125 Crowns, 1 left",
            "specialist": "from 60 Crowns, 2 left",
            "rank": "from 40 Crowns, 7 left",
        }
    }
    assert list(club.offered("role:rank")["type"]) == ["steady", "keen", "stout", "stunty"]
    assert club.offered("role:rank", "type:keen") == {
        "mark": {
            "Wolf": "60 Crowns",
            "Serpent": "60 Crowns",
            "Bear": "60 Crowns, Mt +1, Sa -1",
            "Rat": "60 Crowns, +1 weapon slot",
        }
    }


def test_a_draft_offers_an_option_once_its_need_is_met():
    club, taken = listed("Cult/Witches"), ("role:specialist", "type:steady")
    before, after = club.offered(*taken), club.offered(*taken, "tag:caster")
    assert (before["tag"], "spell" in before, "tag" in after) == ({"caster": "25 Crowns"}, False, False)
    assert (set(after["feat"]) - set(before["feat"]), set(after["item"]) - set(before["item"])) == (
        {"Convoke"},
        {"Wand"},
    )
    assert list(club.offered(*taken, "feat:Wild Aspect", "boost:cc")) == ["tag", "mark", "item"]


def test_a_draft_reaches_companions_skeletons_and_the_last_crowns():
    club = listed("Cult/Bone-priests")
    club.hire("Dov", feat="Animal Handling")
    assert club.offered("role:companion")["type"] == {kind: f"{cost} Crowns" for kind, cost in COMPANIONS.items()}
    assert club.offered("role:companion", "type:Cat") == club.offered("role:rank", "type:skeleton") == {}
    club.set("Lanterns", crowns=30)
    assert list(club.offered()["role"]) == ["rank", "companion"]
