"""Blightmeer's declarations for edition 0.91, and those that shared code needs of 0.99."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from msgspec import Struct

from ledger.facts import About, Casualties, Gear, Own
from ledger.game import read_toml
from ledger.rulebook import Catalogue, ConditionRule, HouseRule, Item, Loadout, Profile, Role, Rulebook, Value, Words
from ledger.state import State, Unit

# The post-game's steps, as phases.
INCOME, PROMOTION, SCARS, BLIGHT, IMPROVEMENT, TRADING = 10, 20, 30, 40, 50, 60

GOLD = Value("gold", "Gold", "warband", opens=500)
HERO_SLOTS = Value("hero_slots", "Hero slots", "warband", opens=3)
# The limits of improvement are house rules and not bounds, since a recruit may start beyond them.
ATTACKS, WOUNDS = Value("attacks", "Attacks", "unit"), Value("wounds", "Wounds", "unit", floor=1)
SHORT_FORMS = {
    "move": ("M", "Mv", "Mov", "Movement"),
    "melee": ("Me", "Mel"),
    "ranged": ("Ra", "Ran", "Rng"),
    "defence": ("D", "De", "Def"),
    "agility": ("Ag", "Agi"),
    "morale": ("Mor", "Mrl"),
    "attacks": ("A", "At", "Atk", "Att"),
    "wounds": ("W", "Wo", "Wnd", "HP", "Health"),
    "pierce": ("Prc",),
}
BONUSES = tuple(Value(name.lower(), name, "unit", floor=None) for name in ("Injury", "Pierce"))
TARGETS = tuple(
    Value(name.lower(), name, "unit", floor=1, lower_is_better=True)
    for name in ("Melee", "Ranged", "Defence", "Agility", "Morale")
)

BLIGHTED = ConditionRule("Blighted", "injury", text="Rolls on the Blight table after every battle.", permanent=True)
DEATHTOUCHED = ConditionRule("Deathtouched", "injury", text="A second such scar kills.", permanent=True)
SKILL = "skill"

MAX_UNITS = HouseRule("max_units", 18, "Units in a warband", floor=1)
MAX_HEROES = HouseRule("max_heroes", 6, "Heroes in a warband, and so the last hero slot", floor=1)
UNSPENT_GOLD_LOST = HouseRule("unspent_gold_lost", True, "A warband's first battle takes the gold that it has left")
BASE_INCOME = HouseRule("base_income", 30, "Gold for every battle, before the dice")
WINNER_DICE = HouseRule("winner_dice", 1, "Extra income dice for the winner", cap=10)
LOOT_ON = HouseRule("loot_on", 20, "The face of an income die that finds loot; 21 for never", floor=1, cap=21)
CONSUMABLE_WORTH = HouseRule("consumable_worth", 10, "Gold that a looted consumable counts as")
MAGIC_WORTH = HouseRule("magic_worth", 20, "Gold that a looted magic item counts as")
HERO_BLIGHT_BONUS = HouseRule("hero_blight_bonus", 2, "What a hero adds to a Blight roll")
ADVANCE_COST = HouseRule("advance_cost", 25, "Gold for one more improvement attempt")
MAX_ADVANCES = HouseRule("max_advances", 1, "Attempts that one hero can buy between two battles")
BEST_TARGET = HouseRule("best_target", 5, "The lowest number to which a d20 target improves", floor=1, cap=20)
MAX_SKILLS = HouseRule("max_skills", 3, "Skills that a hero can learn")
MAXIMA = {
    value.name: HouseRule(f"max_{value.name}", most, f"The most {value.label} that a hero can improve to")
    for value, most in ((ATTACKS, 3), (WOUNDS, 3), (BONUSES[0], 5), (BONUSES[1], 5))
}
# Only 0.99 declares these, so the defaults are how 0.91 plays.
SLOT_DISCOUNT = HouseRule("slot_discount", 0, "Gold off a hero slot for each battle that the warband has fought")
PROMOTION_ADDS_SLOT = HouseRule("promotion_adds_slot", False, "A promotion adds a hero slot even if one is free")
BEAST_HEROES = HouseRule("beast_heroes", False, "Large units and animals may be promoted, and learn no skills")

BEASTS = ("large", "animal")
CARRY_NOTHING = ("animal", "no-equipment")
ITEM_TAGS = (
    *("magic", "light", "dual-wield", "long-reload", "blackpowder"),
    *("sole-weapon", "heroes-only", "heroes-dual-wield", "no-armour"),
)
ARTIFACT, BANNER = "artifact", "banner"
MELEE_WEAPONS: Final = ("melee", "two-handed")
WEAPONS: Final = ("melee", "two-handed", "ranged")

Statistic = Literal["melee", "ranged", "defence", "agility", "morale", "move", "attacks", "wounds", "injury", "pierce"]


def is_hero(unit: Unit) -> bool:
    return unit.role == "hero"


def promotable(unit: Unit) -> bool:
    return not (is_hero(unit) or unit.tagged(*BEASTS))


def marked(state: State, items: Iterable[Item], tag: str) -> list[Item]:
    """Those with the tag. In an edition that does not declare it, it means nothing."""
    return [item for item in items if tag in item.tags and tag in state.rulebook.tags]


def consumable(item: Item) -> bool:
    return item.kind == "consumable" and not item.innate


def shoots(item: Item) -> bool:
    return item.kind == "ranged"


class Gain(Struct):
    unit: Annotated[Own, About("Hero", who=is_hero)]
    stat: Annotated[Statistic, About("Statistic")]


class Use(Struct):
    unit: Annotated[Own, About("Hero")]
    item: Annotated[Gear, About("Consumable", what=consumable)]


class Shot(Struct):
    unit: Annotated[Own, About("Shooter")]
    item: Annotated[Gear, About("Ranged weapon", what=shoots)]
    turn: Annotated[int, About("Turn", floor=1)]
    roll: Annotated[int, About("The d20's face", floor=1, cap=20)]


class SideFacts(Struct):
    # With the winner's dice, the cap keeps an income within the largest roll that the ledger takes.
    treasure: Annotated[int, About("Treasure carried off", cap=90, usual=True)] = 0
    out_of_action: Casualties = {}
    promoted: Annotated[list[Own], About("Henchmen promoted to hero", who=promotable)] = []
    infected: Annotated[list[Own], About("Infected with the Blight")] = []
    improved: Annotated[list[Gain], About("Statistics that heroes improved during the battle")] = []
    used: Annotated[list[Use], About("Consumables used")] = []
    shots: Annotated[list[Shot], About("Shots to check for reloads and misfires")] = []


def rulebook() -> Rulebook:
    return Rulebook(
        game="blightmeer",
        title="Blightmeer",
        edition="0.91",
        words=Words(money="gold"),
        values=(GOLD, HERO_SLOTS, Value("move", "Move", "unit"), *TARGETS, ATTACKS, WOUNDS, *BONUSES),
        roles=(Role("leader", leads=True, shown_as="hero"), Role("hero"), Role("henchman")),
        standings=("won", "drawn"),
        headline="score",
        purse="gold",
        loadouts=(
            Loadout("dual-wielding", MELEE_WEAPONS, at_least=2, effects={"attacks": 1}),
            Loadout("unarmed", MELEE_WEAPONS, at_most=0, unless_tags=CARRY_NOTHING),
            Loadout("ranged advantage", ("ranged",), "dual-wield", at_least=2),
        ),
        profiles=(
            Profile("to_hit", "To hit", MELEE_WEAPONS, "melee"),
            Profile("to_hit", "To hit", ("ranged",), "ranged"),
            *(Profile(bonus.name, bonus.label, WEAPONS, bonus.name) for bonus in BONUSES),
        ),
        tags=("arcane", *CARRY_NOTHING, "large", "undead", *ITEM_TAGS),
        house=(
            *(MAX_UNITS, MAX_HEROES, UNSPENT_GOLD_LOST, BASE_INCOME, WINNER_DICE, LOOT_ON, CONSUMABLE_WORTH),
            *(MAGIC_WORTH, HERO_BLIGHT_BONUS, ADVANCE_COST, MAX_ADVANCES, BEST_TARGET, MAX_SKILLS, *MAXIMA.values()),
        ),
        tables=read_toml(__package__, "tables.toml"),
        conditions=(BLIGHTED, DEATHTOUCHED),
        free_conditions=(SKILL,),
        catalogue=read_toml(__package__, "catalogue.toml", Catalogue),
    )
