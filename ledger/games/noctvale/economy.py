"""Step 7: Relics land and are sold, and the retinue trades."""

from ledger import effects
from ledger.errors import Refusal
from ledger.games.noctvale import book
from ledger.rules.names import keyword
from ledger.rules.questions import Option
from ledger.rules.tables import row_for, span
from ledger.state import Holder, State, Warband
from ledger.step import Step
from ledger.words.text import counted

_SOLD = "sold relics"


def set_aside(step: Step, warband: Warband, relics: int, why: str) -> None:
    if relics:
        step.open("haul", warband, book.HAUL, about=why, amount=relics)


def haul(step: Step) -> None:
    effects.adjust(step, step.warband, {book.RELICS.name: step.task.amount}, step.task.about)


def economy(step: Step) -> None:
    warband = step.warband
    prompt = (
        f"{warband.name} have {effects.money(step.state, warband[book.CROWNS])} and "
        f"{counted(warband[book.RELICS], 'Relic')}. Now is the time to sell Relics (in one sale), recruit, "
        "buy gear and see the Barber Surgeon. Have they finished?"
    )
    step.choose(prompt, [Option("done", "done", "experience is awarded next")], always=True)


def lot_sizes(state: State) -> range:
    """The numbers of Relics that the price list covers."""
    ends = [end for row in state.tables["relic_prices"].rows for end in span(row.roll)]
    return range(min(ends), max(ends) + 1)


def sell_relics(step: Step, holder: Holder, name: str, count: int) -> bool:
    wanted = keyword(name)
    if wanted not in ("relic", "relics") or any(keyword(item.name) == wanted for item in holder.items):
        return False
    warband, sizes = step.state.warband_of(holder), lot_sizes(step.state)
    if holder is not warband:
        raise Refusal(f"Relics belong to the retinue. Sell them for {warband.name}, not for {holder.name}.")
    if count > warband[book.RELICS]:
        raise Refusal(f"{warband.name} have {counted(warband[book.RELICS], 'Relic')}, and cannot sell {count}.")
    if count not in sizes:
        raise Refusal(f"A sale is of {sizes[0]} to {sizes[-1]} Relics, not {count}. Those left over keep.")
    if warband.tally(_SOLD):
        step.breach("relics", warband, f"{warband.name} have had their one sale of Relics until after the next battle.")
    effects.tally(step, warband, _SOLD, passing=True)
    effects.change(step, warband, book.RELICS, -count, "sold")
    price = row_for(step.state.tables["relic_prices"], count).amount
    effects.earn(step, warband, price, f"sold {counted(count, 'Relic')}")
    return True
