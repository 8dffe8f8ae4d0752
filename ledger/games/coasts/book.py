"""The declarations of Flagrant Coasts."""

from ledger.game import read_toml
from ledger.rulebook import ConditionRule, Derived, Faction, HouseRule, Role, Rulebook, Table, Term, Value, Words
from ledger.rules.tables import span

# A skirmish's steps, as phases.
MUSTER, DISHONOUR, RECKONING, JOINING, TRAITS, RECRUITING = 1, 10, 15, 20, 30, 40

FAME = Value("fame", "Fame", "warband", opens=0)
GLORY = Value("glory", "Glory", "unit", opens=0)
WILLING_BONUS = HouseRule("willing_bonus", 3, "What Willing adds to the recruiting limit")
RECRUIT_LIMIT = Derived(
    "recruit_limit",
    "Recruit limit",
    (Term("own", "fame"), Term("own", "fame", when="Lucky"), Term("house", WILLING_BONUS.name, when="Willing")),
)
CAPTAINS_GROUP, SHIP = "captains-group", "ship"
BYNAME_TABLES = {"champion_bynames": "a Champion or Captain", "group_bynames": "a Group", "ship_bynames": "a ship"}

REFUSES_ON = HouseRule("refuses_on", 2, "The highest d6 on which a Group refuses to fight", cap=6)
DEFECTS_ON = HouseRule("defects_on", 1, "The highest d6 on which a refuser defects", cap=6)
JOINS_ON = HouseRule("joins_on", 5, "The lowest d6 on which a surrendered Group offers to join", floor=1, cap=7)
COMPETENT_SHIFT = HouseRule("competent_shift", 1, "Faces that Competent takes off a refusal", cap=6)
CHARISMATIC_SHIFT = HouseRule("charismatic_shift", 1, "Faces that Charismatic adds to refusal and defection", cap=6)

FAME_MORE_FAME = HouseRule("fame_more_fame", 1, "Fame for facing an enemy with more Fame")
FAME_MORE_POINTS = HouseRule("fame_more_points", 1, "Fame for facing an enemy worth more points")
FAME_SPELLS = HouseRule("fame_spells", 1, "Fame for facing an enemy that cast Spells")
FAME_UNBROKEN = HouseRule("fame_unbroken", 1, "Fame when no Group routs or surrenders")
FAME_SWEEP = HouseRule("fame_sweep", 1, "Fame for defeating every enemy Group")
FAME_CHAMPION_DUEL = HouseRule("fame_champion_duel", 1, "Fame lost when a Champion refuses a Duel")
FAME_DISGRACE = HouseRule("fame_disgrace", 1, "Fame lost for each thing that makes the Captain's shame worse")

GLORY_VICTORY = HouseRule("glory_victory", 1, "Glory for defeating an enemy")
GLORY_FEAT = HouseRule("glory_feat", 1, "Glory for each thing that makes a victory greater")
GLORY_DEFEAT = HouseRule("glory_defeat", 1, "Glory lost by routing or losing a Duel")
GLORY_DISGRACE = HouseRule("glory_disgrace", 1, "Glory lost for each thing that makes a defeat worse")
GLORY_TAUNT = HouseRule("glory_taunt", 1, "Glory for a fulfilled Taunt")
GLORY_FAILED_TAUNT = HouseRule("glory_failed_taunt", 1, "Glory lost by an unfulfilled Taunt")

WILLING_GROUPS = HouseRule("willing_groups", 3, "Willing: different Groups fought in melee")
BRAVE_ATTACKS = HouseRule("brave_attacks", 5, "Brave: attacks, while Bloodied, on Groups with more FS")
CLEVER_WINS = HouseRule("clever_wins", 3, "Clever: wins in a row against more Fame")
CHARISMATIC_DEFECTORS = HouseRule("charismatic_defectors", 1, "Charismatic: enemy Groups that have defected")
GENEROUS_SKIRMISHES = HouseRule("generous_skirmishes", 3, "Generous: skirmishes paid for generously")
GENEROUS_TIMES = HouseRule("generous_times", 2, "Generous: how many times the silver owed must be paid", floor=1)
PASSIONATE_TESTS = HouseRule("passionate_tests", 5, "Passionate: Resolve tests passed while Bloodied")
FEARLESS_ATTACKS = HouseRule("fearless_attacks", 20, "Fearless: attacks on Groups with more FS or Glory")
IMPLACABLE_COMPANIES = HouseRule("implacable_companies", 3, "Implacable: skirmishes with every enemy Group defeated")
SEA_WOLF_WINS = HouseRule("sea_wolf_wins", 10, "Sea Wolf: naval wins")
SEA_WOLF_SHIPS = HouseRule("sea_wolf_ships", 20, "Sea Wolf: ships captured")
BLESSED_WINS = HouseRule("blessed_wins", 20, "Blessed: wins")
BLESSED_UNBROKEN = HouseRule("blessed_unbroken", 3, "Blessed: wins with no rout or surrender")
CHIEFTAIN_DUELS = HouseRule("chieftain_duels", 5, "Chieftain: Duels won")
CHIEFTAIN_GLORY = HouseRule("chieftain_glory", 50, "Chieftain: the Captain's Glory")
TERROR_ROUTS = HouseRule("terror_routs", 25, "Terror: Groups routed by the Captain's Group")

STANDARD = Faction("standard", "Standard")
FACTIONS = (STANDARD, Faction("open", "Open"))

FS = Value("fs", "FS", "unit")
RESOLVE = Value("resolve", "Resolve", "unit", lower_is_better=True)
TOUGHNESS = Value("toughness", "Toughness", "unit")
DICE = Value("dice", "Dice", "unit")
SHORT_FORMS = {"resolve": ("R", "Res"), "toughness": ("T", "Tough")}
LIST_VALUES = (FS, RESOLVE, TOUGHNESS, DICE)

MAX_GROUPS = HouseRule("max_groups", 8, "The most Groups in a standard company before its first skirmish")
COMPANY_POINTS = HouseRule("company_points", 24, "The most points in a standard company before its first skirmish")
GROUP_POINTS = HouseRule("group_points", 12, "The most points that a Group of a standard company is worth", floor=1)
CHAMPION_FS = HouseRule("champion_fs", 2, "FS for each Hit Die of a Captain or Champion", floor=1)
CHAMPION_RESOLVE = HouseRule("champion_resolve", 4, "The Resolve of a new Captain or Champion")
CHAMPION_TOUGHNESS = HouseRule("champion_toughness", 1, "The Toughness of a new Captain or Champion, without gear")
WEAPON_DICE = {
    "Light Weapon": HouseRule("light_weapon_dice", 1, "Dice for each Hit Die, with a Light Weapon"),
    "Medium Weapon": HouseRule("medium_weapon_dice", 2, "Dice for each Hit Die, with a Medium Weapon"),
    "Heavy Weapon": HouseRule("heavy_weapon_dice", 3, "Dice for each Hit Die, with a Heavy Weapon"),
}
LIST_RULES = (
    *(MAX_GROUPS, COMPANY_POINTS, GROUP_POINTS, CHAMPION_FS, CHAMPION_RESOLVE, CHAMPION_TOUGHNESS),
    *WEAPON_DICE.values(),
)


def opens_at(table: Table) -> dict[str, int]:
    """The least Fame or Glory for each of a band's options, lowest first."""
    least: dict[str, int] = {}
    for row in sorted(table.rows, key=lambda row: span(row.roll)):
        for option in row.options:
            least.setdefault(option, span(row.roll)[0])
    return least


def rulebook() -> Rulebook:
    tables = read_toml(__package__, "tables.toml")
    traits = (
        ConditionRule(name, "trait", "warband", text, permanent=True)
        for name, text in read_toml(__package__, "traits.toml", dict[str, str]).items()
    )
    bynames = (
        ConditionRule(name, "byname", text=f"A Byname for {bearer}.", permanent=True)
        for table, bearer in BYNAME_TABLES.items()
        for name in opens_at(tables[table])
    )
    return Rulebook(
        game="coasts",
        title="Flagrant Coasts",
        edition="",
        words=Words("company", "companies", "Group", "Groups", "skirmish", "skirmishes", leader="Captain"),
        values=(FAME, GLORY, *LIST_VALUES),
        derived=(
            Derived("glory", "Glory", (Term("leader", "glory"),)),
            Derived("points", "Points", (Term("units", "cost", role="group"),)),
            RECRUIT_LIMIT,
        ),
        roles=(Role("captain", leads=True), Role("champion"), Role("group")),
        standings=("fame", "glory", "won"),
        headline="fame",
        tags=(CAPTAINS_GROUP, SHIP),
        house=(
            *(REFUSES_ON, DEFECTS_ON, JOINS_ON, COMPETENT_SHIFT, CHARISMATIC_SHIFT, WILLING_BONUS),
            *(FAME_MORE_FAME, FAME_MORE_POINTS, FAME_SPELLS, FAME_UNBROKEN, FAME_SWEEP, FAME_CHAMPION_DUEL),
            *(FAME_DISGRACE, GLORY_VICTORY, GLORY_FEAT, GLORY_DEFEAT, GLORY_DISGRACE, GLORY_TAUNT, GLORY_FAILED_TAUNT),
            *(WILLING_GROUPS, BRAVE_ATTACKS, CLEVER_WINS, CHARISMATIC_DEFECTORS, GENEROUS_SKIRMISHES, GENEROUS_TIMES),
            *(PASSIONATE_TESTS, FEARLESS_ATTACKS, IMPLACABLE_COMPANIES, SEA_WOLF_WINS, SEA_WOLF_SHIPS, BLESSED_WINS),
            *(BLESSED_UNBROKEN, CHIEFTAIN_DUELS, CHIEFTAIN_GLORY, TERROR_ROUTS),
            *LIST_RULES,
        ),
        tables=tables,
        conditions=(*traits, *bynames),
    )
