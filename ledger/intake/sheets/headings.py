"""The columns that a roster sheet may have."""

import re
from functools import partial

from ledger.game import Game
from ledger.intake.grids import SKIPPED, Layout, is_figure
from ledger.intake.vocabulary import each, short_forms, value_columns
from ledger.rulebook import COLUMNS, Rulebook
from ledger.rules.names import keyword
from ledger.words.text import folded, upper_first

QTY, STATUS, GEAR_COST, TOTAL, STASH, ALIVE, DEAD = "Qty", "Status", "Gear cost", "Total", "Stash", "Alive", "Dead"
BUDGET, SECTION, SUM, WHOLE = "Budget", "Section", "Sum", "Whole"  # cells that a row gets from those around it

_EVERYDAY = (
    each("cost", "price")
    | each("tags", "tag keywords")
    | each("equipment", "gear items item kit wargear weapons weapon armour melee ranged missile")
    | each("equipment", "melee_weapon melee_weapons ranged_weapon ranged_weapons other_gear other_equipment")
    | each("injuries", "injury conditions scars traits")
    | each("notes", "note comments comment remarks")
    | each(QTY, "qty quantity count amount how_many")
    | each(STATUS, "status state")
    | each(ALIVE, "alive active")
    | each(DEAD, "dead killed")
    | each(STASH, "stash vault storage in_storage spare_kit spare_gear")
    | each(GEAR_COST, "gear_cost equipment_cost kit_cost wargear_cost")
    | each(TOTAL, "total total_cost cost_total subtotal")
    | each(SKIPPED, "id")
)
_EACH = r"(cost|price)_(each|ea|per_\w+)|each|(unit|base)_(cost|price)"
_STAND_INS = (
    ("warband(_name)?|band|gang|crew|team", "warband"),
    ("(unit|fighter)_name", "name"),
    ("fighter|unit|character|warrior|model|member|group|who", "name"),
    ("(unit|fighter)_type|unit|fighter|class|profile|model", "type"),
    ("rank|tier", "role"),
    (r"sum|\w+_total|total_(pts|points|price|value)", TOTAL),
    (_EACH, "cost"),
    (r"points|pts|value|costs|cr|gp|base|hire|((base|role|hire|fighter|model)_)(cost|price|fee|pts|points)", "cost"),
    (r"(\w+_)?player(_name)?|owner|played_by", "player"),
)
_PURSE = "treasury purse cash bank coffers money left rest remaining unspent balance"


def learned(book: Rulebook) -> dict[str, str]:
    """The kinds of condition that players name, by the meaning of a column that lists them."""
    return {upper_first(f"{kind}s"): kind for kind in book.free_conditions}


def purse_words(book: Rulebook) -> dict[str, str]:
    moneys = filter(None, (book.purse, keyword(book.words.money), "money"))
    left = (f"{money}_left {money}_remaining remaining_{money} unspent_{money} {money}_in_hand" for money in moneys)
    return each(book.purse, " ".join([_PURSE, f"{book.purse}_crowns", *left])) if book.purse else {}


def layout(book: Rulebook, game: Game) -> Layout:
    kinds, unit, money = learned(book), keyword(book.words.unit), keyword(book.words.money)
    labels = {name: name.capitalize() for name in (*COLUMNS, *["assets"] * bool(book.assets))}
    labels |= {name: name for name in (QTY, STATUS, ALIVE, DEAD, GEAR_COST, TOTAL, STASH, *kinds)}
    labels |= {value.name: value.label for value in book.values}
    columns = _EVERYDAY | each(next(iter(kinds), "injuries"), "skills skill abilities talents")
    columns |= {keyword(word): meaning for meaning, kind in kinds.items() for word in (meaning, kind)}
    columns |= {keyword(word): SKIPPED for derived in book.derived for word in (derived.name, derived.label)}
    columns |= {"exp": "xp"} if "xp" in labels else {}
    columns |= short_forms(book.values, game) | value_columns(book.values)
    columns |= {name: name for name in (*COLUMNS, "assets") if name in labels}
    warband, unit = re.escape(keyword(book.words.warband)), re.escape(unit)
    stand_ins = [(f"{warband}(_name)?", "warband"), ("unit", "name"), (f"{unit}(_name)?", "name"), *_STAND_INS]
    stand_ins += [(unit, "type"), *((re.escape(word), book.purse) for word in purse_words(book))]
    stand_ins += [(re.escape(money), "cost")] if money else []
    lists, purses = ("equipment", "injuries", "notes", "tags", *kinds), ("warband", book.purse) if book.purse else ()
    by_content = partial(_by_content, [role.name for role in book.roles])
    return Layout(labels, columns, stand_ins, ("name",), lists, "rosters", purses, by_content=by_content)


def _by_content(roles: list[str], word: str, meaning: str, cells: list[str], words: list[str]) -> str:
    figures = [cell for cell in cells if is_figure(cell)]
    if word in ("no", "nr", "#", "number") and not meaning:  # the rows' numbers only ever go up
        numbers = [int(cell[:9]) for cell in figures if cell.isdecimal()]
        return (
            SKIPPED if len(numbers) == len(figures) and numbers == sorted(set(numbers)) and numbers[:1] == [1] else QTY
        )
    if meaning == "equipment" and cells and all(re.fullmatch(r"[0-9]+\+?|-", cell) for cell in cells) and figures:
        return GEAR_COST if word in ("gear", "equipment", "kit", "wargear") else ""
    if word == "cost" and any(re.fullmatch(_EACH, other) for other in words):
        return TOTAL
    if re.fullmatch(_EACH, word) and not meaning:
        return "cost"
    if not meaning and len(set(cells)) > 1:
        return (
            "role" if all(any(role.startswith(folded(cell)) for role in ("leader", *roles)) for cell in cells) else ""
        )
    return meaning


def is_our_own(header: list[str]) -> bool:
    """An exported workbook has names that mean just what they say, whatever they are."""
    text = ",".join(header)
    return text.startswith("Warband,Name,Type,Role,Cost,") and ",Equipment,Injuries,Tags,Notes,Player,Faction" in text
