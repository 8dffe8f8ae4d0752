"""Numbers, flags and dates as people and spreadsheets write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

from ledger.errors import Refusal
from ledger.rulebook import Rulebook
from ledger.words.text import clean_name, folded, listing, whole_number

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NUMBER = re.compile(r"[£$€]? ?([+\-−–]?) ?([0-9]{1,3}(?:[, '][0-9]{3})+(?![0-9])|[0-9]+)(?:([.,])([0-9]+))? ?(.*)")
_MEASURES = ("", "+", '"', "”", "“", "″", "''", "in", "inch", "inches", "£", "$", "€", "pt", "pts", "points")
_MONEY = ("gc", "g", "gp", "gold", "c", "cr")
_DATES = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def single(typed: object) -> str:
    """A document's scalar as text."""
    if isinstance(typed, Mapping | list):
        raise Refusal("expected a single value here.")
    return "" if typed is None else str(typed)


def name_of(typed: object) -> str:
    return clean_name(single(typed))


def number(typed: str, what: str, book: Rulebook) -> int:
    """A whole number, which may carry its measure: `120gc`, `120.0`, `4+`, `5"`."""
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,15})?[eE]\+?[0-9]{1,2}", typed):
        return whole_number(f"{Decimal(typed).normalize():f}", what)
    found = _NUMBER.fullmatch(folded(typed))
    if not found or found[5].rstrip(".") not in (*_MEASURES, *_MONEY, folded(book.words.money), book.purse):
        return whole_number(typed, what)
    sign, digits, point, fraction, _ = found.groups("")
    if point == "." and len(fraction) == 3 and len(digits) <= 3 and digits != "0":
        raise Refusal(f"“{typed}” is ambiguous: its point may mark thousands or decimals. Write it without one.")
    if fraction.strip("0"):
        return whole_number(typed, what)
    return whole_number(("" if sign in "+" else "-") + re.sub("[, ']", "", digits), what)


def price(typed: str, what: str, book: Rulebook) -> int:
    if (amount := 0 if folded(typed) == "free" else number(typed, what, book)) < 0:
        raise Refusal(f"{what} cannot be negative, as {amount} is.")
    return amount


def flag(typed: str) -> bool:
    if folded(typed) not in _FLAGS:
        raise Refusal(f"write true or false, not “{typed[:40]}”.")
    return _FLAGS[folded(typed)]


def day(typed: str) -> str:
    """The date as 2026-03-14, if it can mean only one."""
    days = sorted(_readings(re.sub(r"[T ][0-9]{1,2}:[0-9]{2}[0-9:.+ Z-]*(?:[AaPp][Mm])?$", "", typed.strip())))
    if len(days) > 1:
        worded = listing((f"{one.day} {one:%B}" for one in days), "or")
        raise Refusal(f"“{typed}” is ambiguous: it may be {worded}. Write {listing(map(str, days), 'or')}.")
    if not days:
        raise Refusal(f"“{typed[:40]}” is not a date. Write it as 2026-03-14.")
    return days[0].isoformat()


def _readings(typed: str) -> set[date]:
    words = " ".join(re.split(r"[\s,./-]+", re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b", "", typed)))
    days = set()
    for form in (*_DATES, "%Y%m%d") if len(words) == 8 else _DATES:
        with suppress(ValueError):
            days.add(datetime.strptime(words, form).date())
    return days
