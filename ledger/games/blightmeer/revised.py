"""The declarations of edition 0.99, as changes to those of 0.91."""

from typing import Annotated

from msgspec.structs import replace

from ledger.facts import About, Own
from ledger.game import read_toml
from ledger.games.blightmeer import book
from ledger.rulebook import Catalogue, ConditionRule, HouseRule, Rulebook

ARTIFACT_CAP = HouseRule("artifact_cap", 1, "Artifacts that income can find; 2 suits 5-6 players, and 3 suits 7-8")
ARTIFACT_ON = HouseRule(
    "artifact_on", 20, "The face of an income die that finds an Artifact or another die; 21 for never", floor=2, cap=21
)
PIT_PRIZE = HouseRule("pit_prize", 50, "Gold for a win in the pit")
SUPPORT_PER_WIN = HouseRule("support_per_win", 25, "Support for each win that a warband is behind its enemy")
SUPPORT_PER_GOLD = HouseRule("support_per_gold", 2, "Support that each gold of a warband's own buys", floor=1)
SUPPORT_UNITS = HouseRule("support_units", 3, "Units that Support may hire for a battle")

PIT_FIGHTER = ConditionRule("Pit Fighter", "trait", text="Has lost a fight in the pit.", permanent=True)
# Declared with no change, or a sheet or a ruling that names it would get the first row of its table.
MAJOR_WOUND = ConditionRule("Major Wound", "injury")

_LOOT_RULES = (book.LOOT_ON, book.CONSUMABLE_WORTH, book.MAGIC_WORTH)
_LOOT_TABLES = ("loot", "consumable", "magic_item")
_DEFAULTS = {
    book.BASE_INCOME: 40,
    book.HERO_BLIGHT_BONUS: 0,
    book.MAX_SKILLS: 2,
    book.SLOT_DISCOUNT: 5,
    book.PROMOTION_ADDS_SLOT: True,
    book.BEAST_HEROES: True,
}


class SideFacts(book.SideFacts):
    promoted: Annotated[list[Own], About("Henchmen promoted to hero", who=lambda unit: not book.is_hero(unit))] = []
    support_gold: Annotated[int, About("Own gold spent on Support")] = 0


def rulebook() -> Rulebook:
    old = book.rulebook()
    house = {rule: rule for rule in old.house if rule not in _LOOT_RULES}
    house |= {rule: replace(rule, default=default) for rule, default in _DEFAULTS.items()}
    tables = {name: table for name, table in old.tables.items() if name not in _LOOT_TABLES}
    items = {item.name: item for item in old.catalogue.items if not (book.consumable(item) or "magic" in item.tags)}
    items |= {item.name: item for item in read_toml(__package__, "catalogue-0.99.toml", Catalogue).items}
    return replace(
        old,
        edition="0.99",
        tags=(*old.tags, book.ARTIFACT, book.BANNER),
        house=(*house.values(), ARTIFACT_CAP, ARTIFACT_ON, PIT_PRIZE, SUPPORT_PER_WIN, SUPPORT_PER_GOLD, SUPPORT_UNITS),
        tables=tables | read_toml(__package__, "tables-0.99.toml"),
        conditions=(*old.conditions, PIT_FIGHTER, MAJOR_WOUND),
        catalogue=Catalogue(items=tuple(items.values())),
    )
