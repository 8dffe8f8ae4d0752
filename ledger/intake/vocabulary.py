"""The words of a game as roster sheets and price lists have them."""

import re
from collections.abc import Iterable, Iterator

from ledger.errors import Refusal
from ledger.game import Game
from ledger.rulebook import Role, Rulebook, Value
from ledger.rules.names import keyword, pick
from ledger.words.text import LONGEST_NAME, clean_name, listing

_TOTAL = re.compile(
    r"(\w+_)?(sub_?)?totals?|sum|spent|overall|all_(warbands|retinues|companies)|\w+_(value|worth|rating)"
    r"|sub_?total_\w+|totals?_((for|of)_\w+|models|fighters|units|(\w+_)?(cost|points|pts|spen[dt]))"
)


def each(meaning: str, headings: str) -> dict[str, str]:
    return dict.fromkeys(headings.split(), meaning)


def bare(text: str) -> str:
    """A label as a keyword, without its brackets, figures and ornament."""
    return keyword(re.sub(r"\(.*\)|[\W\d_]", " ", text[:LONGEST_NAME]))


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(bare(text)))


def moneys(book: Rulebook) -> list[str]:
    return [word for word in (book.purse, keyword(book.words.money)) if word]


def value_columns(values: Iterable[Value]) -> dict[str, str]:
    return {keyword(word): value.name for value in values for word in (value.label, value.name)}


def short_forms(values: Iterable[Value], game: Game) -> dict[str, str]:
    return {keyword(word): value.name for value in values for word in game.short_forms.get(value.name, ())}


def _spellings(role: Role) -> Iterator[str]:
    yield from (role.name, f"{role.name}s", f"{role.name}es", role.name.replace("man", "men"))
    yield from ["leader", "leaders", "ldr"] * role.leads


def role_named(typed: str, book: Rulebook) -> Role:
    """A role by its name, its plural or its first letters. `Leader` is the leading role of any game."""
    start = keyword(clean_name(typed).rstrip("."))
    begun = [role for role in book.roles if any(word.startswith(start) for word in _spellings(role))]
    if not (role := role_in(typed, book)) and len(begun) > 1 and start:
        raise Refusal(f"“{typed}” may be {listing((role.name for role in begun), 'or')}. Write it out.")
    return role or (begun[0] if len(begun) == 1 else pick(clean_name(typed), book.roles, "role", _spellings))


def role_in(text: str, book: Rulebook) -> Role | None:
    """Also in `Hero (leader)` and `Henchmen groups`."""
    parts = [
        bare(part).removesuffix("_groups").removesuffix("_group")
        for part in re.split(r"[(/&,]| [-–] ", text, maxsplit=3)
    ]
    found = [role for part in (keyword(text), *parts) for role in book.roles if part in map(keyword, _spellings(role))]
    return max(found, key=lambda role: role.leads, default=None)
