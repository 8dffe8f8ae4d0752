"""Whether a row's unit still lives."""

import re

from ledger.errors import Refusal
from ledger.intake.grids import Row
from ledger.intake.sheets.headings import ALIVE, DEAD, SECTION, STATUS
from ledger.words.text import folded

_DEAD = r"dead|died|killed|slain|deceased|kia|r\.?i\.?p\.?|†|✝|☠"
# What may follow such a word, and so not `Killed the ogre`.
_WHEN = r"(?:$|[.!,;]| ?[(:]| [-–] | (?:in|at|by|during|while|on|after|game|round|week|wk|battle)\b)"
_TOLD = re.compile(rf"(?:^|[,;] )(?:(?:{_DEAD}){_WHEN}|died |rip [0-9]|[†✝☠])")
_IN_A_NAME = re.compile(rf"[(\[](?:{_DEAD})(?!\w)|[†✝☠]")
_GONE = re.compile(rf"(?:{_DEAD})(?!\w)|(?:dismissed|retired|left(?! at)|fired|sold|deserted|gone){_WHEN}")
_READY = re.compile(r"(?:ready|active|alive|ok|okay|fit|healthy|fine|well|available|living|new|full recovery|✓)\W*")
_AWAY = re.compile(r"injur|wound|hurt|recover|rest|miss|mng|\bout\b|capt|prison|bench|reserve")


def is_ticked(cell: str) -> bool:
    return bool(cell) and not re.fullmatch(r"no?|false|0|✗|✘", folded(cell))


def marked_gone(row: Row) -> str:
    """The word by which the row says that its unit is dead or has left, if it does."""
    status, alive, dead = (folded(row.stated().get(meaning, "")) for meaning in (STATUS, ALIVE, DEAD))
    if row.cells.get(SECTION) == DEAD:
        return "among the dead"
    if _GONE.match(status.lstrip("([ ")):
        return status[:40]
    if dead.isdecimal() and dead not in ("0", "1"):
        raise Refusal(f"it has {dead[:9]} under {row.headings[DEAD]}. Give the living and the dead a row each.")
    if is_ticked(dead) or (alive and (not is_ticked(alive) or _GONE.match(alive))):
        return "dead"
    names = [row.cells.get(meaning) for meaning in ("warband", "name", "type", "faction")]
    told = any(_TOLD.search(folded(text)) for text in row.texts if text not in names)
    marked = told or _IN_A_NAME.search(folded(row.cells.get("name", "")))
    return "dead" if marked and not (alive or _READY.fullmatch(status)) else ""


def is_away(status: str, name: str) -> bool:
    """Of one who is not gone."""
    if not status or _READY.fullmatch(folded(status)):
        return False
    if not _AWAY.search(folded(status)):
        raise Refusal(f"“{status[:40]}” does not say whether {name} lives. Write Ready, Injured, Captive or Dead.")
    return True
