"""The `game` section of a file that is a whole game."""

from functools import partial

from msgspec.structs import replace

from ledger.errors import Refusal
from ledger.intake.house.source import Source
from ledger.intake.records import Fields
from ledger.intake.scalars import name_of, single
from ledger.rulebook import Role, Rulebook, Words
from ledger.rules.names import keyword
from ledger.scripts.checks.declarations import BUILT_IN
from ledger.words.text import folded

GAME_KEYS = ("title", "edition", "words", "purse", "roles", "standings")
ROLE_KEYS = ("cost", "leads")
NO_GAME = Rulebook("", "", "", Words(), (), (Role("member"),), ("won", "drawn"), "score", from_file=True)


def read_game(source: Source, typed: object) -> Rulebook:
    """With no values yet, so that its purse and standings are only as they were typed."""
    fields = source.fields(typed, GAME_KEYS)
    title, purse = fields.name("title", needed=True), fields.name("purse")
    roles = fields.read("roles", partial(_roles, source), ()) or NO_GAME.roles
    book = replace(NO_GAME, game=keyword(title), title=title, edition=fields.name("edition"), purse=purse, roles=roles)
    standings = fields.read("standings", _listed, ()) or NO_GAME.standings
    return replace(book, words=_words(source, fields.inner("words"), book), standings=standings)


def _listed(typed: object) -> tuple[str, ...]:
    return tuple(map(name_of, typed if isinstance(typed, list) else single(typed).split(",")))


def _roles(source: Source, typed: object) -> tuple[Role, ...]:
    def role(name: str, said: object) -> Role:
        fields = source.fields(said or {}, ROLE_KEYS)
        leads = fields.flag("leads") or (keyword(name) == "leader" and "leads" not in fields)
        if keyword(name) in BUILT_IN and not (leads and keyword(name) == "leader"):
            raise Refusal("the name is taken: it is a word of the ledger's own.")
        return Role(folded(name), fields.price("cost"), leads)

    roles = tuple(source.each_named(typed, role))
    if any(role.leads for role in roles[1:]):
        source.faults.add("only the first role can lead, since they are listed from the highest down.")
    return roles


def _words(source: Source, fields: Fields, book: Rulebook) -> Words:
    source.faults.keys(fields.typed, Words.__struct_fields__)
    given = {key: word for key in Words.__struct_fields__ if (word := fields.name(key))}
    plurals = {f"{key}s": f"{given[key]}s" for key in ("warband", "unit", "battle") if key in given}
    implied = {"money": folded(book.purse).replace("_", " "), "leader": book.leading.name if book.leading else "leader"}
    return Words(**(implied | plurals | given))
