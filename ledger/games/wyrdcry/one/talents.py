"""The talents that a hero may choose from."""

from collections.abc import Iterator

from ledger import effects
from ledger.games.wyrdcry import book as older
from ledger.games.wyrdcry.one import book, factions
from ledger.rulebook import ConditionRule, Row
from ledger.rules.names import named
from ledger.rules.questions import Option
from ledger.rules.tables import condition_of
from ledger.rules.wording import changes_in_words
from ledger.state import State, Unit
from ledger.step import Rolled, Step
from ledger.words.text import joined

GROUPS = ("strength", "toughness", "agility", "perception", "wits")
VAMPIRES = "vampire_talents"
MOST_GROUPS, LEGENDARY_AT = 2, 5
_RULE = (
    "A hero learns no talent twice, and draws on two groups at most. A legendary one needs renown "
    f"{LEGENDARY_AT}, and nobody else in the warband may have it."
)


def _open_to(state: State, unit: Unit) -> Iterator[tuple[str, Row]]:
    warband, known = state.warband_of(unit), {held.name for held in unit.conditions}
    taken = {held.name for other in warband.units for held in other.conditions}
    begun = [group for group in GROUPS if any(row.condition_name in known for row in state.tables[group].rows)]
    groups = begun if len(begun) >= MOST_GROUPS else GROUPS
    for table in (*groups, *[VAMPIRES] * factions.is_a(state, unit, "vampire")):
        for row in state.tables[table].rows:
            legendary = unit[book.RENOWN] >= LEGENDARY_AT and row.condition_name not in taken
            needs = {"leader": warband.leader == unit.id, "legendary": legendary}
            if needs.get(row.then, True) and row.condition_name not in known:
                yield table, row


def talent(step: Step) -> None:
    state, unit = step.state, step.unit
    if sum(held.kind in ("talent", "spell") for held in unit.conditions) >= state.number(older.MAX_TALENTS):
        return
    rows = {row.name: (table, row) for table, row in _open_to(state, unit)}
    options = [
        Option(name, name, joined(changes_in_words(state, row.change), row.text), state.tables[table].label)
        for name, (table, row) in rows.items()
    ]
    casts = unit.tagged("wizard") or factions.has_type(state, unit, "matriarch")
    choice = step.choose(f"Which talent does {unit.name} learn?", options, text="spell:" if casts else None, rule=_RULE)
    if choice in rows:
        table, row = rows[choice]
        effects.gain_condition(step, unit, condition_of(step.follow(table, Rolled(row, 0))))
    elif choice:
        spell = ConditionRule(choice.removeprefix("spell:"), "spell")
        if named(spell.name, unit.conditions):
            step.breach("talent", unit, f"{unit.name} knows {spell.name} already.")
        effects.gain_condition(step, unit, spell)
