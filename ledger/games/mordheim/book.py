"""Mordheim's declarations. Its tables are in rules.yaml, and its lists in lists.toml."""

from functools import cache
from typing import Annotated

from msgspec import Struct

from ledger.facts import About, Enemy, Own, facts_of
from ledger.game import read_toml
from ledger.rulebook import REST, Catalogue, Derived, HouseRule, Role, Rulebook, Value, Words
from ledger.step import Step

# The post-game's steps, as phases. What a location's experience earns comes once the location is done.
INJURIES, SUCCESSION, EXPERIENCE, EXPLORATION, EXPLORED, TRADING = 10, 15, 20, 30, 32, 40

GOLD = Value("gold", "Gold", "warband", opens=500)
WYRDSTONE = Value("wyrdstone", "Wyrdstone", "warband", opens=0, sold=True)
XP = Value("xp", "XP", "unit", opens=0)
UPKEEP, BASE_RATING = Value("upkeep", "Upkeep", "unit"), Value("base_rating", "Base rating", "unit")
WARRIOR = {"m": 4, "ws": 3, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7}
STATISTICS = {name: Value(name, "Ld" if name == "ld" else name.upper(), "unit", least=1) for name in WARRIOR}
_IN_FULL = "Movement, Weapon Skill, Ballistic Skill, Strength, Toughness, Wounds, Initiative, Attacks, Leadership"
IN_FULL = dict(zip(WARRIOR, _IN_FULL.split(", "), strict=True))
SHORT_FORMS = {name: (word,) for name, word in IN_FULL.items()} | {"wyrdstone": ("Shards",)}
RATING = Derived(
    "rating",
    "Rating",
    (),
    formula='total(max(count, 1) * (xp + hired_sword * base_rating + (not hired_sword) * (5 + 15 * has("large"))))',
)

HERO, HIRED, GROUP = "hero", "hired-sword", "henchman"
LARGE, ANIMAL, TREASURE = "large", "animal", "treasure"
RAISED = "raised "  # before a statistic: a tally of the group that has had its one rise
RACES = ("human", "elf", "dwarf", "ogre", "halfling", "beastman", "possessed", "vampire", "skaven", "ghoul")

MAX_HEROES = HouseRule("max_heroes", 6, "Heroes in a warband", floor=1, cap=50)
MAX_GROUP = HouseRule("max_group", 5, "Models in a henchman group", floor=1, cap=20)
EXTRA_MODELS = HouseRule("extra_models", 0, "Models that every warband may have beyond its usual size", floor=-10)
DIES_ON = HouseRule("henchman_dies_on", 2, "The highest d6 that kills a henchman or a hired sword", cap=6)
XP_FOR_SURVIVING = HouseRule("xp_for_surviving", 1, "Experience for fighting and living")
XP_FOR_WINNING = HouseRule("xp_for_winning", 1, "Experience for the winner's leader")
XP_FOR_TAKEDOWN = HouseRule("xp_for_takedown", 1, "A hero's experience for each enemy put out of action")
HENCHMAN_XP = HouseRule("henchman_xp", True, "Henchman groups earn experience")
UNDERDOG_XP = HouseRule("underdog_xp", True, "Underdogs earn more experience")
VETERAN_COST = HouseRule("veteran_cost", 2, "Gold for each point of experience of a model that joins a group")
CASUALTIES_EXPLORE = HouseRule("casualties_explore", False, "Heroes who were out of action explore, if they are ready")


class SideFacts(Struct):
    out_of_action: Annotated[
        dict[Own, Enemy | list[Enemy | None] | None], About("Out of action", usual=True, by_model=True)
    ] = {}
    wyrdstone: Annotated[int, About("Wyrdstone carried off", usual=True)] = 0
    gold: Annotated[int, About("Gold from the scenario")] = 0
    xp: Annotated[dict[Own, int], About("Experience from the scenario")] = {}
    items: Annotated[list[str], About("Items found")] = []


def reported(step: Step) -> SideFacts:
    return facts_of(step.battle.side(step.warband.id), SideFacts)


@cache
def rulebook() -> Rulebook:
    from ledger.intake.house.shipped import with_shipped

    book = Rulebook(
        game="mordheim",
        title="Mordheim",
        edition="",
        words=Words(unit="warrior", units="warriors", money="gc"),
        values=(GOLD, WYRDSTONE, XP, *STATISTICS.values(), REST, UPKEEP, BASE_RATING),
        derived=(RATING,),
        roles=(Role("leader", leads=True, shown_as=HERO), Role(HERO), Role(HIRED), Role(GROUP, group=True)),
        standings=("rating", "won"),
        headline="rating",
        purse="gold",
        tags=(*RACES, LARGE, ANIMAL, TREASURE),
        house=(
            *(MAX_HEROES, MAX_GROUP, EXTRA_MODELS, DIES_ON, XP_FOR_SURVIVING, XP_FOR_WINNING, XP_FOR_TAKEDOWN),
            *(HENCHMAN_XP, UNDERDOG_XP, VETERAN_COST, CASUALTIES_EXPLORE),
        ),
        free_conditions=("skill",),
        catalogue=read_toml(__package__, "lists.toml", Catalogue),
    )
    return with_shipped(book, __package__, "rules.yaml")
