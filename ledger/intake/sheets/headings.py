"""The columns that a roster sheet may have."""

import re
from functools import partial
from itertools import product

from ledger.game import Game
from ledger.intake.grids import SKIPPED, STASH, Layout, is_figure
from ledger.intake.vocabulary import each, moneys, role_in, short_forms, value_columns
from ledger.rulebook import COLUMNS, MODELS, Rulebook
from ledger.rules.names import keyword
from ledger.words.text import folded, upper_first

QTY, STATUS, GEAR_COST, TOTAL, ALIVE, DEAD = "Qty", "Status", "Gear cost", "Total", "Alive", "Dead"
BUDGET, SECTION, SUM, WHOLE = "Budget", "Section", "Sum", "Whole"  # cells that a row gets from those around it

_EVERYDAY = (
    each("cost", "price")
    | each("tags", "tag keywords")
    | each("equipment", "gear items item kit wargear weapons weapon wpn arms loadout armour melee ranged missile")
    | each("equipment", "melee_weapon melee_weapons ranged_weapon ranged_weapons other_gear other_equipment")
    | each("equipment", "main_hand off_hand carries carrying")
    | each(GEAR_COST, "gear_each kit_each")
    | each("injuries", "injury lasting_injuries conditions scars traits")
    | each("notes", "note comments comment remarks")
    | each(QTY, "qty quantity count amount pcs how_many")
    | each(STATUS, "status state condition")
    | {"alive": ALIVE, "dead": DEAD}
    | each(STASH, "stash vault storage in_storage spare_kit spare_gear")
    | each(TOTAL, "total subtotal")
    | each(SKIPPED, "id timestamp")
)
# Each of these is joined to a word for money, before it or after it: `Gear cost`, `Base gc`, `Gold (each)`.
_AMOUNTS = (
    each("cost", "each ea base hire unit") | each(GEAR_COST, "gear equipment kit wargear") | each(TOTAL, "total sum")
)
_STAND_INS = (
    ("warband(_name)?|band|gang|crew|team", "warband"),
    ("(unit|fighter|model|character)_name", "name"),
    ("fighter|unit|character|warrior|model|member|group|who", "name"),
    ("(unit|fighter)_type|unit|fighter|class|profile|model", "type"),
    ("rank|tier", "role"),
    (r"sum|\w+_total|total_(value|cost_\w+)", TOTAL),
    (r"each|points|pts|value|costs|cr|gp|base|basic|hire|paid|\w+_(cost|price|fee)|(cost|price)_\w+", "cost"),
    (r"(\w+_)?player(_name)?|owner|played_by|your_name", "player"),
)
PURSE_WORDS = "treasury purse cash bank coffers kitty money left rest remaining unspent balance"


def learned(book: Rulebook) -> dict[str, str]:
    """The kinds of condition that players name, by the meaning of a column that lists them."""
    return {upper_first(f"{kind}s"): kind for kind in book.free_conditions}


def ticked(book: Rulebook) -> dict[str, str]:
    """The roles, by the meaning of a column with a tick for those who have one."""
    return {f"Is {role.name}": role.name for role in book.roles}


def layout(book: Rulebook, game: Game) -> Layout:
    labels = {name: name.capitalize() for name in (*COLUMNS, *["assets"] * bool(book.assets))}
    labels |= {
        name: name for name in (QTY, STATUS, ALIVE, DEAD, GEAR_COST, TOTAL, STASH, *learned(book), *ticked(book))
    }
    labels |= {value.name: value.label for value in book.values if value != MODELS}
    lists = ("equipment", "injuries", "notes", "tags", *learned(book))
    beside = tuple(("warband", other) for other in (book.purse, "equipment") if other)
    plain = Layout(labels, _columns(book, game), _stand_ins(book), ("name",), lists, "rosters", beside)
    return plain._replace(vital=partial(role_in, book=book), by_content=partial(_by_content, book))


def _columns(book: Rulebook, game: Game) -> dict[str, str]:
    """The later ones win."""
    columns = _EVERYDAY | each(next(iter(learned(book)), "injuries"), "skills skill abilities talents")
    for money, (word, meaning) in product(("cost", "price", "pts", "points", *moneys(book)), _AMOUNTS.items()):
        columns |= each(meaning, f"{word}_{money} {money}_{word}")
    columns |= {keyword(word): meaning for meaning, kind in learned(book).items() for word in (meaning, kind)}
    columns |= {keyword(word): SKIPPED for derived in book.derived for word in (derived.name, derived.label)}
    columns |= {f"current_{word}": name for word, name in value_columns(book.values).items()}
    columns |= {"exp": "xp"} if any(value.name == "xp" for value in book.values) else {}
    columns |= short_forms(book.values, game) | value_columns(book.values)
    columns |= dict.fromkeys(value_columns([MODELS]), QTY) if book.has_groups else {}
    return columns | {name: name for name in (*COLUMNS, *["assets"] * bool(book.assets))}


def _stand_ins(book: Rulebook) -> list[tuple[str, str]]:
    warband, unit = (re.escape(keyword(word)) for word in (book.words.warband, book.words.unit))
    found = [
        (f"{warband}(_name)?", "warband"),
        ("unit", "name"),
        (f"{unit}(_name)?", "name"),
        *_STAND_INS,
        (unit, "type"),
    ]
    if book.purse:
        money, purse = "|".join(map(re.escape, moneys(book))), PURSE_WORDS.replace(" ", "|")
        found += [(f"({purse})(_({money}))?|({money})_(in_)?({purse}|hand)", book.purse), (money, "cost")]
    return found


def _by_content(book: Rulebook, word: str, meaning: str, cells: list[str], words: list[str]) -> str:
    figures = [cell for cell in cells if is_figure(cell)]
    if meaning == "equipment" and figures and all(re.fullmatch(r"[0-9]+\+?|-", cell) for cell in cells):
        return GEAR_COST if _AMOUNTS.get(word) == GEAR_COST else ""
    if word == "cost" and any({"each", "ea"} & set(other.split("_")) for other in words):
        return TOTAL
    if meaning:
        return meaning
    if word in ("no", "nr", "#", "number") or (word == "models" and folded(book.words.unit) != "group"):
        numbers = [int(cell[:9]) for cell in figures if cell.isdecimal()]  # those of the rows only ever go up
        return SKIPPED if numbers[:1] == [1] and numbers == sorted(set(numbers)) and word != "models" else QTY
    if word == "each":
        return "cost"
    fitting = [cell for cell in cells if _may_be_a_role(cell, book)]
    if len(set(fitting)) > 1 and len(fitting) > 0.7 * len(cells):
        return "role"
    ticks = all(len(cell) <= len("false") and not is_figure(cell) for cell in cells)
    return f"Is {role.name}" if ticks and (role := role_in(word, book)) else ""


def _may_be_a_role(cell: str, book: Rulebook) -> bool:
    """Also by its first letters, or as the last word of `Keen Leader`."""
    roles, text = ("leader", *(role.name for role in book.roles)), folded(cell)
    return bool(role_in(cell, book)) or text.rpartition(" ")[2] in roles or any(role.startswith(text) for role in roles)


def is_our_own(header: list[str]) -> bool:
    """An exported workbook has names that mean just what they say, whatever they are."""
    text = ",".join(header)
    return text.startswith("Warband,Name,Type,Role,Cost,") and ",Equipment,Injuries,Tags,Notes,Player,Faction" in text
