"""Bynames: declared for a deed, and kept only with the Glory that they need."""

from collections.abc import Iterable, Mapping

from ledger import effects
from ledger.errors import Refusal
from ledger.game import Action, Parameter
from ledger.games.coasts import book
from ledger.rules.names import pick_word
from ledger.rules.tables import condition_rules
from ledger.state import Holder, State, Unit
from ledger.step import Step


def _needs(state: State, tables: Iterable[str] = book.BYNAME_TABLES) -> dict[str, int]:
    """The Glory that each Byname of these tables needs."""
    rules = condition_rules(state)
    listed = (pair for table in tables for pair in book.opens_at(state.tables[table]).items())
    return {name: glory for name, glory in listed if name in rules}


def _tables_for(unit: Unit) -> list[str]:
    if unit.role != "group":
        return ["champion_bynames"]
    return ["group_bynames", "ship_bynames"] if unit.tagged(book.SHIP) else ["group_bynames"]


def within_reach(state: State, holder: Holder) -> list[str]:
    needs = _needs(state, _tables_for(state.units[holder.id]))
    return [name for name, glory in needs.items() if glory <= holder[book.GLORY] and not holder.has(name)]


def _out_of_reach(state: State, holder: Holder) -> str:
    needs = _needs(state, _tables_for(state.units[holder.id]))
    if left := [glory for name, glory in needs.items() if not holder.has(name)]:
        return f"The next Byname needs Glory {min(left)}, and {holder.name} has {holder[book.GLORY]}."
    return f"No Byname is left for {holder.name}."


def declare(step: Step, unit: Unit, args: Mapping[str, str]) -> None:
    state, needs = step.state, _needs(step.state)
    if not unit.living:
        raise Refusal(f"{unit.name} is {unit.status}, and can take no Byname.")
    name = pick_word(args["name"], needs, "Byname")
    if unit.has(name):
        raise Refusal(f"{unit.name} has the Byname {name} already.")
    if name not in _needs(state, _tables_for(unit)):
        bearer = next(bearer for table, bearer in book.BYNAME_TABLES.items() if name in _needs(state, [table]))
        step.breach("byname", unit, f"{name} is a Byname for {bearer}, and {unit.name} is not one.")
    if unit[book.GLORY] < needs[name]:
        step.breach("glory", unit, f"The Byname {name} needs Glory {needs[name]}; {unit.name} has {unit[book.GLORY]}.")
    effects.gain_condition(step, unit, condition_rules(state)[name], f"declared at Glory {unit[book.GLORY]}")


def lapse(step: Step, unit: Unit) -> None:
    for held in unit.conditions:
        if unit[book.GLORY] < (needed := _needs(step.state).get(held.name, 0)) and needed:
            effects.remove_condition(step, unit, held, f"lapsed: it needs Glory {needed}")


_HELP = "Declare that a Group, Champion or Captain has done the deed for a Byname."
_NAME = Parameter("name", "The Byname", suggest=within_reach, lacking=_out_of_reach)
BYNAME = Action("byname", "Declare a Byname", _HELP, "unit", declare, (_NAME,))
