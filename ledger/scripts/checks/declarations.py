"""The names, ranges and places of what a rules file declares."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ledger.errors import near_miss
from ledger.facts import fields_of
from ledger.game import Game
from ledger.rulebook import COLUMNS, RESULTS, Additions, Derived, ReportKey, Value
from ledger.rules.expressions import DICE, WORDS
from ledger.rules.names import keyword, named
from ledger.rules.scope import OF_A_UNIT, OF_A_WARBAND
from ledger.scripts.battle_scope import IN_BATTLE, OUTCOMES, ROLLED
from ledger.scripts.checks.fault import Fault
from ledger.state import State
from ledger.words import ids

MOST_DECLARED = 200  # of each kind
BUILT_IN = (*WORDS, *OF_A_UNIT, *OF_A_WARBAND, *IN_BATTLE, *OUTCOMES, ROLLED, *RESULTS)
_T = TypeVar("_T")


def without(added: Additions, things: Sequence[object]) -> Additions:
    def rest(declared: tuple[_T, ...]) -> tuple[_T, ...]:
        return tuple(each for each in declared if not any(each is thing for thing in things))

    return replace(added, values=rest(added.values), derived=rest(added.derived), report=rest(added.report))


def clashes(state: State, game: Game, added: Additions) -> Iterator[Fault]:
    """Values and report keys share one set of names with everything else that an expression can read."""
    book = state.rulebook
    taken = {
        **dict.fromkeys(BUILT_IN, "a word of the ledger's own"),
        **dict.fromkeys((rule.name for rule in book.house), "a house rule"),
        **dict.fromkeys((role.name for role in book.roles), "a role"),
        **dict.fromkeys(("absent", *(field.name for field in fields_of(game.side_facts))), "a key of the report"),
        **dict.fromkeys((value.name for value in state.first_rulebook.fixed), "one of the game's own values"),
    }
    taken = {keyword(name): what for name, what in taken.items()}
    known: list[Value | Derived | ReportKey] = [*book.values, *book.derived, *book.report]
    numbers: tuple[Value | Derived | ReportKey, ...] = (*added.values, *added.derived, *added.report)
    for number in numbers:
        name, earlier = number.name, named(number.name, known)
        if not re.fullmatch(r"[^\W\d]\w*", name) or re.fullmatch(DICE, name) or ids.is_id(name):
            cause = "a name is a word that starts with a letter, and looks like no roll or id. `label` takes any text."
        elif keyword(name) in taken:
            cause = f"the name is taken: it is {taken[keyword(name)]}."
        elif earlier and (_sort(earlier), earlier.name) != (_sort(number), name):
            cause = f"the name is taken: {earlier.name} is {_sort(earlier)}, and stays one."
        elif not isinstance(number, ReportKey) and (column := _column_taken(known, number)):
            cause = f"the name is taken: rosters and sheets have another column called {column}."
        else:
            known.append(number)
            continue
        yield Fault(number, "", name, cause)


def _sort(number: Value | Derived | ReportKey) -> str:
    if isinstance(number, Derived):
        return "a value that is worked out"
    return f"a {number.of}'s {'value' if isinstance(number, Value) else 'report key'}"


def _column_taken(known: Sequence[Value | Derived | ReportKey], value: Value | Derived) -> str:
    others = (other for other in known if other.name != value.name and not isinstance(other, ReportKey))
    headings = {*COLUMNS, "assets", *(keyword(word) for other in others for word in (other.name, other.label))}
    return next((word for word in (value.name, value.label) if keyword(word) in headings), "")


def declaration_faults(state: State, game: Game, added: Additions) -> Iterator[Fault]:
    """`state` holds them already."""
    book, shipped = state.rulebook, state.first_rulebook
    for value in added.values:
        opens = value.opens or 0
        if (value.floor is not None and opens < value.floor) or (value.cap is not None and opens > value.cap):
            yield Fault(value, "opens", value.name, f"it opens at {opens}, which is not between its floor and its cap.")
        if value.name == book.purse and any(old.name == book.purse and old.opens != opens for old in shipped.values):
            yield Fault(value, "opens", value.name, "the house rule opening_purse changes what the purse opens at.")
    rows = (row for name, table in shipped.tables.items() if shipped.has_coded(name) for row in table.rows)
    given = {keyword(row.condition_name) for row in rows if row.gives}
    for rule in added.conditions:
        if not book.from_file and (named(rule.name, shipped.conditions) or keyword(rule.name) in given):
            yield Fault(rule, "", rule.name, "the name is taken: it is one of the game's own conditions.")
        values = [value.name for value in book.values if value.of == rule.of]
        for name in (name for name in rule.change if name not in values):
            yield Fault(rule, "change", rule.name, f"a {rule.of} has no value “{name}”.{near_miss(name, values)}")
    for kind in added.kinds:
        if fault := slot_fault(kind, ":"):
            yield Fault(added.kinds, "", kind, fault)
    for step in added.steps:
        if step.name in game.steps:
            yield Fault(step, "", step.name, "the name is taken: it is one of the game's own steps.")
        if step.after and step.before:
            yield Fault(step, "before", step.name, "a step has `after` or `before`, and not both.")
        for key, anchor in (("after", step.after), ("before", step.before)):
            if anchor and anchor not in (known := game.anchors()):
                yield Fault(step, key, step.name, f"the game has no step “{anchor}”.{near_miss(anchor, known)}")
    sizes = {"values": (*book.values, *book.derived), "report": book.report, "steps": book.steps, "assets": book.assets}
    for section, declared in {**sizes, "conditions": book.conditions, "tables": tuple(state.tables)}.items():
        if len(declared) > MOST_DECLARED:
            yield Fault(None, "", section, f"a campaign has {MOST_DECLARED} of these at most.")


def slot_fault(name: str, also: str = "") -> str:
    """Why it cannot stand in the reference to a question, if it cannot."""
    held = [mark for mark in f"/.@{also}" if mark in name]
    return f"“{name}” names a question, so it cannot hold “{held[0]}”." if held else ""
