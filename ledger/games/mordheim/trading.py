"""Step 4: sales, purchases and upkeep."""

from ledger import effects
from ledger.errors import Refusal
from ledger.events import UnitDismissed
from ledger.game import share_of
from ledger.games.mordheim import book, factions, gear, locations, rare, recruiting
from ledger.rulebook import Item
from ledger.rules.names import keyword
from ledger.rules.questions import Option
from ledger.rules.tables import row_for, span
from ledger.state import Holder, State, Warband
from ledger.step import Step
from ledger.words.text import counted

_SOLD = "sold wyrdstone"  # a tally, until the next battle
_GRUDGES = {"elf_ranger": "dwarf", "troll_slayer": "elf"}  # by type: the race that doubles its upkeep


def sell_wyrdstone(step: Step, holder: Holder, name: str, count: int) -> bool:
    if keyword(name) not in ("wyrdstone", "shards", "shard") or not isinstance(holder, Warband):
        return False
    if count > holder[book.WYRDSTONE]:
        raise Refusal(f"{holder.name} have only {counted(holder[book.WYRDSTONE], 'shard')} of wyrdstone.")
    if not holder.fought or holder.tally(_SOLD):
        step.breach("wyrdstone", holder, f"{holder.name} can sell wyrdstone once after each battle, and not now.")
    table, models = step.state.tables["wyrdstone"], factions.models(holder)
    most = max(span(row.roll)[0] for row in table.rows) // 100
    price = row_for(table, min(count, most) * 100 + min(models, 99)).amount
    effects.tally(step, holder, _SOLD, passing=True)
    effects.change(step, holder, book.WYRDSTONE, -count, "sold")
    effects.earn(step, holder, price, f"sold {counted(count, 'shard')}, with {counted(models, 'model')} to feed")
    return True


def sale_price(state: State, item: Item) -> int:
    line = gear.listed(state, item)
    return line.cost if book.TREASURE in line.tags else share_of(state, line.cost)


def bought(step: Step, holder: Holder, item: Item) -> None:
    warband = step.state.warband_of(holder)
    if not gear.for_sale(step.state, gear.listed(step.state, Item(item.name))):
        step.breach("treasure", warband, f"The {item.name} is found while exploring, and cannot be bought.")
    rare.take_find(step, warband, item)
    if keyword(item.name) == "wardog":
        recruiting.keep_to_size(step, warband)
    elif keyword(item.name) == keyword(locations.MAP):
        step.open("map", warband, about=holder.id)


def upkeep(step: Step) -> None:
    """An answer to pay stays legal when a correction empties the purse, so that it shows as overspending."""
    state, unit, warband = step.state, step.unit, step.warband
    grudge = _GRUDGES.get(keyword(unit.type), "")
    doubled = factions.has_any(state, warband, grudge)
    fee = unit[book.UPKEEP] * (1 + doubled)
    can = fee <= max(warband[book.GOLD], 0) or step.given == "pay"
    options = [*[Option("pay", "pay", f"{fee} gc")] * can, Option("leave", "leave", f"{unit.name} is dismissed")]
    short = "" if can else " That is more than they have: sell something first, to pay it."
    prompt = f"{unit.name} asks {fee} gc of upkeep{f', double beside any {grudge}' * doubled}.{short}"
    if step.choose(prompt, options, always=True) == "pay":
        effects.pay(step, warband, fee, f"{unit.name}'s upkeep")
    else:
        step.emit(UnitDismissed(subject=unit.id, why="not paid"))
