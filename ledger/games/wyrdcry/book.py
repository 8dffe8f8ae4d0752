"""Wyrdcry's declarations for edition 0.5. Edition 1.0 takes over those that it keeps."""

from typing import Annotated

from msgspec import Struct

from ledger.facts import About, Casualties
from ledger.game import read_toml
from ledger.rulebook import Derived, Faction, HouseRule, Role, Rulebook, Term, Value, Words

# The aftermath's steps, as phases.
INJURIES, SUCCESSION, EXPERIENCE, INCOME, TRADING = 10, 15, 20, 30, 50

GOLD = Value("gold", "Gold", "warband", opens=1000)
FAVOUR = Value("favour", "Favour", "warband", opens=0)
XP = Value("xp", "XP", "unit", opens=0, cap=3, surplus=True)
RENOWN = Value("renown", "Renown", "unit", opens=0)
HEALTH = Value("health", "Health", "unit", floor=1)
SHORT_FORMS = {
    "favour": ("Fav",),
    "renown": ("Rn", "Ren", "Rnwn"),
    "move": ("M", "Mv", "Mov", "Movement"),
    "fight": ("F", "Fi", "Fgt"),
    "shoot": ("S", "Sh"),
    "defense": ("D", "Def"),
    "health": ("H", "HP", "W", "Wounds"),
    "bravery": ("B", "Br", "Brv", "Brav"),
}
STATISTICS = (
    Value("move", "Move", "unit", floor=1),
    Value("fight", "Fight", "unit", floor=1),
    Value("shoot", "Shoot", "unit", floor=1),
    Value("defense", "Defense", "unit", floor=1),
    HEALTH,
    Value("bravery", "Bravery", "unit", floor=2, cap=6, lower_is_better=True),
)
BEST_BY_RACE = {
    "human": (6, 6, 6, 4, 24, 3),
    "skaven": (8, 6, 6, 4, 20, 5),
    "vampire": (8, 8, 6, 5, 30, 2),
    "ghoul": (6, 6, 3, 4, 24, 4),
    "daemon": (8, 8, 4, 5, 30, 2),
}
NOT_FOR_SALE = "not-for-sale"  # the tag of a catalogue's weapon that only comes with a fighter

SURGEON_FEE = HouseRule("surgeon_fee", 20, "Gold that the surgeon takes")
SURGERY_ON = HouseRule("surgery_survives_on", 4, "The d6 that survives surgery", floor=1, cap=7)
HERO_GEAR_ON = HouseRule("hero_gear_on", 5, "The d6 that recovers a dead hero's gear; 0 for never", cap=6)
HENCHMAN_GEAR_ON = HouseRule("henchman_gear_on", 0, "The d6 that recovers a dead henchman's gear; 0 for never", cap=6)
MAX_INJURIES = HouseRule("max_injuries", 3, "Permanent injuries that a hero can live with")
FAVOUR_TO_CAPTOR = HouseRule("favour_to_captor", True, "A favour conceded for a captive goes to the captor")
XP_PER_TAKEDOWN = HouseRule("xp_per_takedown", False, "Every takedown earns experience, not just the first")
XP_PER_LEVEL = HouseRule("xp_per_renown", 4, "Experience that makes a level of renown", floor=1)
HEALTH_ADVANCE = HouseRule("health_advance", 2, "Health that one advance adds", floor=1)
RANSOM_PERCENT = HouseRule("ransom_percent", 50, "A ransom, as a percentage of the recruitment cost")
HERO_AT_RENOWN = HouseRule("hero_at_renown", 4, "The renown at which a henchman becomes a hero", floor=1)
MAX_TALENTS = HouseRule("max_talents", 5, "Talents that a hero can hold")
PERKS_ACCUMULATE = HouseRule("perks_accumulate", True, "A warband keeps the perks of lower standings")
BOUNTY = HouseRule("bounty", 40, "Gold that the Bounty perk adds")
BOUNTY_FAVOUR = HouseRule("bounty_favour", 4, "Favour from one battle that earns the Bounty")
KLEPTOMANIA = HouseRule("kleptomania_cost", 10, "Gold that each Kleptomaniac takes from an income")
MAX_UNITS = HouseRule("max_units", 15, "Fighters in a warband, unless its faction says otherwise", floor=1)


class SideFacts(Struct):
    favour: Annotated[int, About("Favour earned", usual=True)] = 0
    out_of_action: Casualties = {}


def faction_called(key: str) -> Faction:
    """One that no catalogue describes."""
    return Faction(key, key.replace("-", " ").title().replace(" Of ", " of "))


def rulebook() -> Rulebook:
    return Rulebook(
        game="wyrdcry",
        title="Wyrdcry",
        edition="0.5",
        words=Words(unit="fighter", units="fighters", postgame="aftermath", money="gc"),
        values=(GOLD, FAVOUR, XP, RENOWN, *STATISTICS),
        derived=(
            Derived("standing", "Standing", (Term("own", "favour"),), table="standing"),
            Derived("reputation", "Reputation", (Term("own", "favour"), Term("units", "renown"))),
        ),
        roles=(Role("leader", leads=True, shown_as="hero"), Role("hero"), Role("henchman")),
        standings=("favour", "reputation", "won"),
        headline="reputation",
        purse="gold",
        tags=("beast", "thrall", "wizard", "brace", *BEST_BY_RACE),
        house=(
            *(SURGEON_FEE, SURGERY_ON, HERO_GEAR_ON, HENCHMAN_GEAR_ON, MAX_INJURIES, FAVOUR_TO_CAPTOR, XP_PER_TAKEDOWN),
            *(XP_PER_LEVEL, HEALTH_ADVANCE, RANSOM_PERCENT),
            *(HERO_AT_RENOWN, MAX_TALENTS, PERKS_ACCUMULATE, BOUNTY, BOUNTY_FAVOUR, KLEPTOMANIA, MAX_UNITS),
        ),
        tables=read_toml(__package__, "tables.toml"),
        free_conditions=("talent",),
    )
