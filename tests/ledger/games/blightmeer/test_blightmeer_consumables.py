import pytest

from ledger.errors import Overrulable, Refusal
from tests.club import refused
from tests.ledger.games.blightmeer.swords import CAP, asked, draw

WORKING = ["Training Manual", "Potion of Major Healing", "Potion of Cure Blight", "Tome of Spell Casting"]


def use(club, item, holder="Cap", **on):
    club.buy(holder, item)
    return club.perform("use", holder, item=item, **on)


@pytest.mark.parametrize("holder", ["Cap", "Swords"])
def test_a_plain_consumable_is_simply_spent(club, holder):
    use(club, "Bomb", holder)
    assert (club[holder].items, club.open()) == ([], set())


@pytest.mark.parametrize("target", ["melee", "ranged", "defence", "agility", "morale"])
def test_a_training_manual_betters_one_target_without_a_check(club, target):
    use(club, "Training Manual")
    club.answer("Cap/manual", target)
    assert (getattr(club["Cap"], target), club["Cap"].items) == (CAP[target] - 1, [])


def test_a_training_manual_offers_no_target_at_its_limit(club):
    club.set("Cap", morale=5, melee=5)
    use(club, "Training Manual")
    assert [option.value for option in asked(club, "Cap/manual").options] == ["ranged", "defence", "agility"]


@pytest.mark.parametrize(("potion", "left"), [("Major Healing", "Blighted"), ("Cure Blight", "Deathtouched")])
@pytest.mark.parametrize("holder", ["Cap", "Mage", "Swords"])
def test_each_potion_ends_its_own_scar(club, holder, potion, left):
    club.rule("Cap", condition=("Blighted", "Deathtouched"))
    use(club, f"Potion of {potion}", holder, on="Cap")
    assert (club["Cap"].conditions, club[holder].items) == ([left], [])


def test_a_cure_before_the_blight_roll_spares_it(club):
    club.buy("Swords", "Potion of Cure Blight")
    draw(club, infected=["Cap"])
    assert club.open() == {"Cap/blight"}
    club.perform("use", "Swords", item="potion of cure blight", on="Cap")
    assert club.open() == {"Cap/improve", "Mage/improve"}


def test_a_tome_teaches_a_skill(club):
    use(club, "Tome of Spell Casting", "Swords", on="Mage")
    club.answer("Mage/skill", "Fireball")
    assert club["Mage"].conditions == ["Fireball"]


def test_two_open_questions_cannot_pass_the_limit_of_skills_together(club):
    club.rule("Cap", condition=("skill:Dodge", "skill:Leap"))
    use(club, "Tome of Spell Casting")
    with pytest.raises(Overrulable, match="no more skills"):
        use(club, "Tome of Spell Casting")
    club.perform("advance", "Cap")
    club.answer("Cap/improve", 14)
    assert club.open() == {"Cap/skill", "Cap/improve"}


@pytest.mark.parametrize("item", WORKING)
def test_these_work_on_heroes_only(club, item):
    club.rule("Joe", condition=("Blighted", "Deathtouched"))
    with pytest.raises(Overrulable, match="heroes only"):
        use(club, item, "Swords", on="Joe")
    with refused(Refusal, "--on"):
        club.perform("use", "Swords", item=item)
    assert club["Swords"].items == [item]


@pytest.mark.parametrize("item", WORKING)
def test_nothing_is_wasted_by_mistake(club, item):
    club.set("Cap", melee=5, ranged=5, defence=5, agility=5, morale=5)
    club.rule("Cap", condition=("skill:Dodge", "skill:Leap", "skill:Parry"))
    with pytest.raises(Overrulable, match="would be wasted"):
        use(club, item)
    assert club["Cap"].items == [item]


def test_only_a_held_consumable_is_used_and_only_on_ones_own(club):
    with pytest.raises(Refusal, match="not a consumable"):
        use(club, "Sword")
    with pytest.raises(Refusal, match="Cap has no Bomb"):
        club.perform("use", "Cap", item="Bomb")
    with pytest.raises(Refusal, match="Zed"):
        use(club, "Bomb", on="Zed")
