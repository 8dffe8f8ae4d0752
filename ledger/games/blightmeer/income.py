"""Step 1: income and loot."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import effects
from ledger.facts import facts_of
from ledger.games.blightmeer import book
from ledger.rulebook import Item
from ledger.rules.dice import Dice
from ledger.state import State, Warband
from ledger.step import Step
from ledger.words.text import listing


def unspent_gold(state: State, warband: Warband) -> Iterator[str]:
    gold, yet_to_fight = warband[book.GOLD], warband.status == "active" and not warband.fought
    if gold > 0 and yet_to_fight and state.flag(book.UNSPENT_GOLD_LOST):
        yield f"Unspent gold is lost when their first battle is recorded. {warband.name} have {gold} left."


def collect(step: Step, lucky: int, luck: str) -> int:
    """Gives the number of faces that are `lucky` or higher."""
    state, warband = step.state, step.warband
    side, base = step.battle.side(warband.id), state.number(book.BASE_INCOME)
    dice = {
        "Treasure": facts_of(side, book.SideFacts).treasure,
        "the win": state.number(book.WINNER_DICE) if side.result == "won" else 0,
    }
    sources = listing(f"{count} for {source}" for source, count in dice.items() if count)
    faces: tuple[int, ...] = ()
    if sources:
        prompt = f"{warband.name} earn {base} gold plus their income dice: {sources}."
        if lucky <= 20:
            prompt += f" Each {lucky}{'+' if lucky < 20 else ''} also {luck}."
        faces = step.roll(Dice(sum(dice.values()), 20, each=True), prompt, "Income").faces
    effects.earn(step, warband, base, "income for a battle")
    effects.earn(step, warband, sum(faces), f"income dice, {sources}")
    return sum(face >= lucky for face in faces)


def income(step: Step) -> None:
    for _ in range(collect(step, step.state.number(book.LOOT_ON), "finds loot")):
        step.open("loot-table", step.warband)


def loot_table(step: Step) -> None:
    if table := step.roll_on("loot", f"{step.warband.name} have found loot. Roll for its kind.").then:
        step.open("loot", step.warband, about=table)


def loot(step: Step) -> None:
    state, table = step.state, step.task.about
    name = step.roll_on(table, f"Roll for the {state.tables[table].label.lower()} that {step.warband.name} found.").name
    item = step.names.listed_item(name) or Item(name)
    if table == "consumable":
        item = replace(item, kind="consumable", cost=state.number(book.CONSUMABLE_WORTH))
    else:
        item = replace(item, tags=tuple(dict.fromkeys((*item.tags, "magic"))), cost=state.number(book.MAGIC_WORTH))
    effects.gain_item(step, step.warband, item, "loot")
