"""The columns that a roster sheet may have."""

from ledger.game import Game
from ledger.intake.grids import SKIPPED, Layout
from ledger.intake.vocabulary import each, short_forms, value_columns
from ledger.rulebook import COLUMNS, Rulebook
from ledger.rules.names import keyword
from ledger.words.text import upper_first

QTY, STATUS, GEAR_COST, TOTAL = "Qty", "Status", "Gear cost", "Total"
BUDGET, SECTION, SUM = "Budget", "Section", "Sum"  # cells that the outline gives a row
OF_THE_WARBAND = ("warband", "player", "faction", "assets")

_EVERYDAY = (
    each("cost", "price base_cost cost_each each unit_cost hire_cost hire")
    | each("tags", "tag keywords")
    | each("equipment", "gear items item kit wargear weapons weapon armour melee_weapons ranged_weapons other_gear")
    | each("injuries", "injury conditions scars traits")
    | each("notes", "note comments remarks")
    | each(QTY, "qty quantity count how_many")
    | each(STATUS, "status state")
    | each(GEAR_COST, "gear_cost equipment_cost kit_cost")
    | each(TOTAL, "total total_cost cost_total total_pts total_points subtotal")
)
_STAND_INS = (
    *each("warband", "warband_name band gang crew team").items(),
    *each("name", "unit_name fighter_name fighter unit character warrior model member").items(),
    *each("type", "unit_type fighter_type unit fighter class profile model").items(),
    *each("role", "rank").items(),
    *each("cost", "points pts value").items(),
    *each("player", "player_name owner played_by").items(),
)
_PURSE = "treasury purse cash left remaining unspent balance"


def learned(book: Rulebook) -> dict[str, str]:
    """The kinds of condition that players name, by the meaning of a column that lists them."""
    return {upper_first(f"{kind}s"): kind for kind in book.free_conditions}


def purse_words(book: Rulebook) -> dict[str, str]:
    moneys = filter(None, (book.purse, keyword(book.words.money), "money"))
    left = (f"{money}_left {money}_remaining remaining_{money} unspent_{money} {money}_in_hand" for money in moneys)
    return each(book.purse, " ".join([_PURSE, "money", *left])) if book.purse else {}


def layout(book: Rulebook, game: Game) -> Layout:
    kinds, unit, money = learned(book), keyword(book.words.unit), keyword(book.words.money)
    labels = {name: name.capitalize() for name in (*COLUMNS, *["assets"] * bool(book.assets))}
    labels |= {name: name for name in (QTY, STATUS, GEAR_COST, TOTAL, *kinds)}
    labels |= {value.name: value.label for value in book.values}
    columns = _EVERYDAY | each(next(iter(kinds), "injuries"), "skills skill abilities talents")
    columns |= {keyword(word): meaning for meaning, kind in kinds.items() for word in (meaning, kind)}
    columns |= {keyword(word): SKIPPED for derived in book.derived for word in (derived.name, derived.label)}
    columns |= {"exp": "xp"} if "xp" in labels else {}
    columns |= short_forms(book.values, game) | value_columns(book.values)
    columns |= {name: name for name in (*COLUMNS, "assets") if name in labels}
    warband = keyword(book.words.warband)
    stand_ins = [(warband, "warband"), (f"{warband}_name", "warband"), ("unit", "name"), (f"{unit}_name", "name")]
    stand_ins += [(unit, "name"), *_STAND_INS, (unit, "type"), *purse_words(book).items(), *each("cost", money).items()]
    return Layout(labels, columns, stand_ins, ("name",), ("equipment", "injuries", "notes", "tags", *kinds), "rosters")


def is_our_own(header: list[str]) -> bool:
    """An exported workbook has names that mean just what they say, whatever they are."""
    text = ",".join(header)
    return text.startswith("Warband,Name,Type,Role,Cost,") and ",Equipment,Injuries,Tags,Notes,Player,Faction" in text
