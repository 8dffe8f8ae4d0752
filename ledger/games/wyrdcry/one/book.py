"""The declarations of edition 1.0. Its tables are in rules.yaml."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.facts import About, Enemy, Gear, Kind, Own
from ledger.games.wyrdcry import book as older
from ledger.games.wyrdcry.book import FAVOUR as FAVOUR
from ledger.games.wyrdcry.book import GOLD as GOLD
from ledger.games.wyrdcry.book import INJURIES as INJURIES
from ledger.games.wyrdcry.book import RENOWN as RENOWN
from ledger.games.wyrdcry.book import SUCCESSION as SUCCESSION
from ledger.games.wyrdcry.renown import learns
from ledger.rulebook import Derived, HouseRule, Rulebook, Term, UnitType, Value
from ledger.rules.names import keyword
from ledger.state import State, Warband

# The rows of the aftermath, as phases. Injuries and the succession keep theirs.
THEFTS, SHADE, LOOT, MARK, PUPILS, FIRST_ROLLS, SECOND_ROLLS = 5, 12, 20, 30, 32, 34, 36
EXPLORATION, SCOUTING, POCKETS, INCOME, DRILL, TRADING = 40, 42, 50, 52, 54, 60

SHARDS = Value("shards", "Shards", "warband", opens=0)
HEALTH = replace(older.HEALTH, floor=0)
_CHANGED = {"defense": Value("armour", "Armour", "unit"), "health": HEALTH}
SHORT_FORMS = older.SHORT_FORMS | {"armour": ("A", "Arm"), "shards": ("Wyrdstone",)}
STATISTICS = tuple(_CHANGED.get(value.name, value) for value in older.STATISTICS)
MUTANT, HIRED, RARE, MAGIC = "mutant", "hired", "rare", "magic"

RENOWN_ON = HouseRule("renown_on", 6, "The total of a renown roll that gains a level", floor=1)
PARTY_SIZE = HouseRule("party_size", 5, "Fighters who can go exploring", floor=1, cap=10)
RARITY_ON = HouseRule("rarity_on", 6, "The total that finds a rare item", floor=1)
UNDERDOG_GAP = HouseRule("underdog_gap", 5, "Reputation behind the highest side for each underdog's bonus", floor=1)
SELL_STEP = HouseRule("sell_step", 5, "Gear sells for a multiple of this, and for no less", floor=1)
MAX_UNITS = replace(older.MAX_UNITS, text="Fighters in a warband; Elf Rangers have 10 at most")


def for_hire(state: State, warband: Warband) -> Iterator[UnitType]:
    """The hired swords that would fight for the warband."""
    for kind in state.unit_types.values():
        willing = not (warband.faction and kind.hired_by) or keyword(warband.faction) in map(keyword, kind.hired_by)
        if HIRED in kind.tags and willing:
            yield kind


class Use(Struct):
    unit: Annotated[Own, About("Who")]
    item: Annotated[Gear, About("Consumable", what=lambda item: item.kind == "consumable")]


Bonus = Literal["informants", "bounty", "debt", "saboteurs"]


class SideFacts(Struct):
    shards: Annotated[int, About("Shards won", usual=True)] = 0
    favour: Annotated[int, About("Favour from the scenario", usual=True)] = 0
    loot: Annotated[int, About("Rolls for Lesser loot", cap=20)] = 0
    out_of_action: Annotated[dict[Own, Enemy | None], About("Out of action", usual=True, hires=for_hire)] = {}
    underdog: Annotated[list[Bonus], About("Underdog's bonuses")] = []
    hired: Annotated[list[Kind], About("Hired swords", hires=for_hire)] = []
    haggled: Annotated[bool, About("A Well-Connected hero haggled")] = False
    felled_hired: Annotated[list[Own], About("Took out a hired sword", who=learns)] = []
    used: Annotated[list[Use], About("Consumables used")] = []
    mutated: Annotated[list[Own], About("Became mutants")] = []


def rulebook() -> Rulebook:
    from ledger.intake.house.shipped import with_shipped

    book = older.rulebook()
    reputation = (Term("own", "favour"), Term("units", "renown"), Term("items", MAGIC, times=5))
    changed = {older.SURGEON_FEE: 15, older.SURGERY_ON: 3, older.HERO_GEAR_ON: 3, older.HENCHMAN_GEAR_ON: 3}
    book = replace(
        book,
        edition="1.0",
        values=(GOLD, FAVOUR, SHARDS, RENOWN, *STATISTICS),
        derived=(book.derived[0], Derived("reputation", "Reputation", reputation)),
        tags=(*book.tags, MUTANT, "terrifying", HIRED, RARE, MAGIC),
        house=(
            *(replace(rule, default=default) for rule, default in changed.items()),
            *(older.MAX_INJURIES, older.RANSOM_PERCENT, RENOWN_ON, replace(older.HERO_AT_RENOWN, default=3)),
            *(older.HEALTH_ADVANCE, older.MAX_TALENTS, MAX_UNITS, PARTY_SIZE, RARITY_ON, UNDERDOG_GAP, SELL_STEP),
        ),
        free_conditions=("talent", "spell"),
        condition_tags=dict.fromkeys(("Horrible Scars", "Fearsome", "Horrific Appearance"), "terrifying"),
        scenarios=("Occupy", "Escape", "Defend the Find", "Wyrdstone Hunt", "Hidden Vault", "Reckoning"),
        follow_ups_last=True,
    )
    return with_shipped(book, __package__, "rules.yaml")
