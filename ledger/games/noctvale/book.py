"""Noctvale's declarations."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct

from ledger.events import Side
from ledger.facts import About, Casualties, Enemy, Own, facts_of
from ledger.game import read_toml
from ledger.rulebook import Catalogue, Derived, HouseRule, Role, Rulebook, Term, Value, Words
from ledger.state import Unit

# Steps 2 to 8 of the sequence, as phases. Step 1 lands with the report.
CASUALTIES, CAPTIVES, COMPANIONS, DOOM, SURVIVAL, HAUL, ECONOMY = 20, 30, 40, 50, 60, 65, 70
BATTLE_PASS, SCENARIO_PASS, POSTGAME_PASS = 81, 82, 83

CROWNS = Value("crowns", "Crowns", "warband", opens=1000)
RELICS = Value("relics", "Relics", "warband", opens=0, sold=True)
SHORT_FORMS = {
    "m": ("Move", "Movement"),
    "cc": ("Close Combat",),
    "rc": ("Ranged Combat",),
    "mt": ("Might",),
    "df": ("Def", "Defense"),
    "wi": ("Will",),
    "sa": ("Sanity",),
    "w": ("Wounds",),
}
XP = Value("xp", "XP", "unit", opens=0)
# An attribute has no cap of its own: the limit stops only raises, and the keen start above it.
ATTRIBUTES = {
    label.lower(): Value(label.lower(), label, "unit", floor=1)
    for label in ("M", "CC", "RC", "Mt", "Sk", "Df", "Wi", "Sa", "W")
}
CASTER, VAMPIRE, COMPANION = "caster", "vampire", "companion"
DEFAULT_ANCESTRY, SKELETON = "steady", "skeleton"
FEAT, SPELL, MARK, FLINTLOCK = "feat", "spell", "mark", "flintlock"
FEAT_KINDS, LIST_KINDS = (FEAT, "outside-feat"), (SPELL, MARK)
VETERANS = "imported with experience"  # a tally

# A recruit takes the last role unless another is named, so the Companion comes before it.
ROLES = (Role("leader", 125, leads=True), Role("elite", 75), Role("specialist", 60), Role(COMPANION), Role("rank", 40))
ROLE_COSTS = {
    role.name: HouseRule(f"cost_{role.name}", role.cost, f"Crowns to recruit the role {role.name}, before ancestry")
    for role in ROLES
    if role.cost
}
_PRICES = {"feat": 3, "wi": 6, "sa": 6, "mt": 7, "sk": 7, "w": 8, CASTER: 9, "m": 10, "df": 11, "cc": 12, "rc": 12}
ADVANCE_PRICES = {
    what: HouseRule(f"advance_{what.replace('-', '_')}", price, f"Experience that the advance “{what}” costs")
    for what, price in {**_PRICES, "outside-feat": 15}.items()
}
VAMPIRE_SURCHARGE = HouseRule("vampire_surcharge", 2, "Experience that a vampire adds to the price of an advance")
MAX_ATTRIBUTE = HouseRule("max_attribute", 6, "The highest that a raise can take an attribute", floor=1)
FREE_RAISES = HouseRule("free_raises", 1, "How far above its ancestry an attribute goes before another must drop")
CASTER_NEEDS = HouseRule("caster_needs", 4, "The Wi or Sa that a Caster needs")
MAX_CASTERS = HouseRule("max_casters", 1, "Casters in a retinue")
MAX_UNITS = HouseRule("max_units", 15, "Fighters in a retinue, Companions not counted", floor=1)
SURGEON_FEE = HouseRule("surgeon_fee", 50, "Crowns that the Barber Surgeon takes")
SURGERY_XP_DIE = HouseRule("surgery_xp_die", 3, "Sides of the die for experience from surgery", floor=2, cap=100)
XP_FOR_STANDING = HouseRule("xp_for_standing", 1, "Experience for fighting without going out of action")
XP_FOR_FIGHTER = HouseRule("xp_for_fighter", 1, "Experience for putting an enemy fighter out of action")
XP_FOR_LEADER = HouseRule("xp_for_leader", 2, "Experience instead, if that enemy was the Leader")
CASTER_COST = HouseRule("cost_caster", 25, "Crowns more to recruit a Caster, in a retinue with a faction")
CULT_CASTERS = HouseRule("cult_casters", 3, "Casters in a Cult")
KIT_SLOTS = HouseRule("kit_slots", 3, "A fighter's slots for gear, in a retinue with a faction")
LIST_RULES = (CASTER_COST, CULT_CASTERS, KIT_SLOTS)

Location = Literal["ruins", "chapel", "village", "grove", "road", "graveyard"]


def is_fighter(unit: Unit) -> bool:
    return unit.role != COMPANION


class BattleFacts(Struct):
    location: Annotated[Location | None, About("Location, for the winner's Survival Roll", numbered=True)] = None


class SideFacts(Struct):
    out_of_action: Casualties = {}
    captured: Annotated[dict[Own, Enemy], About("Captured", who=is_fighter)] = {}
    downed: Annotated[list[Own], About("Downed or Stunned at the end")] = []
    crowns: Annotated[int, About("Crowns from the scenario", usual=True)] = 0
    relics: Annotated[int, About("Relics recovered", usual=True)] = 0
    xp: Annotated[dict[Own, int], About("Scenario experience", who=is_fighter)] = {}

    def fell(self, id: str) -> bool:
        """A capture counts as going out of action."""
        return id in self.out_of_action or id in self.captured


def fallen(side: Side) -> list[tuple[str, str | None]]:
    """A capture counts too, and where two enemies are named, both do."""
    facts = facts_of(side, SideFacts)
    return list(dict.fromkeys([*facts.out_of_action.items(), *facts.captured.items()]))


def fighters(units: Iterable[Unit]) -> list[Unit]:
    return list(filter(is_fighter, units))


def rulebook() -> Rulebook:
    return Rulebook(
        game="noctvale",
        title="Noctvale",
        edition="",
        words=Words("retinue", "retinues", "fighter", "fighters", leader="Leader", money="Crowns"),
        values=(CROWNS, RELICS, XP, *ATTRIBUTES.values()),
        derived=(Derived("roster_cost", "Roster Cost", (Term("units", "cost"), Term("gear"))),),
        roles=ROLES,
        standings=("won", "drawn", "roster_cost"),
        headline="roster_cost",
        purse="crowns",
        tags=(CASTER, VAMPIRE, FLINTLOCK),
        house=(
            *(MAX_UNITS, *ROLE_COSTS.values(), SURGEON_FEE, SURGERY_XP_DIE),
            *(XP_FOR_STANDING, XP_FOR_FIGHTER, XP_FOR_LEADER, *ADVANCE_PRICES.values(), VAMPIRE_SURCHARGE),
            *(MAX_ATTRIBUTE, FREE_RAISES, CASTER_NEEDS, MAX_CASTERS, *LIST_RULES),
        ),
        tables=read_toml(__package__, "tables.toml"),
        free_conditions=(*FEAT_KINDS, *LIST_KINDS),
        catalogue=read_toml(__package__, "catalogue.toml", Catalogue),
    )
