"""The templates' one environment, in which whatever is put into a page is text."""

from datetime import date, datetime
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger.words.text import counted, listing, printable, signed, upper_first
from projections.export.biographies import tallied
from projections.roster import gear_text


def long_date(day: date | str) -> str:
    day = date.fromisoformat(day) if isinstance(day, str) else day.astimezone() if isinstance(day, datetime) else day
    return f"{day.day} {day:%B %Y}"


def _text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("projections.export"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for function in (counted, gear_text, listing, long_date, signed, tallied, upper_first):
        environment.filters[function.__name__] = function
    return environment
