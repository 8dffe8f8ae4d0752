"""The finds that need more than their rows."""

from ledger import effects
from ledger.games.mordheim import book, gear, recruiting
from ledger.rulebook import Effect, Item, Row
from ledger.rules.dice import D6, MOST_DICE, Dice
from ledger.rules.names import keyword, named
from ledger.rules.pools import Pool
from ledger.state import State, Warband
from ledger.step import Rolled, Step
from ledger.words.ids import Packing
from ledger.words.text import listing

MAP, JEWEL, MAP_REROLLS = "Mordheim Map", "Jewel", "rerolls from maps"
_JOINING = {"prisoner": "group", "hired_sword": "hired-sword"}
_GOLD = Packing("|", 2)


def find(step: Step, warband: Warband, name: str, why: str, phase: int | None = None) -> None:
    effects.gain_item(step, warband, item := gear.listed(step.state, Item(name)), why)
    if named(item.name, step.state.tables["artefact"].rows):
        effects.tally(step, warband, f"artefact {keyword(item.name)}")
    elif keyword(item.name) == keyword(MAP):
        step.open("map", warband, phase)


def finds(step: Step, name: str, count: int, why: str) -> bool:
    if keyword(name) == "zombie":
        recruiting.raise_zombies(step, step.warband, count, why)
        return True
    for _ in range(count):
        if slot := _JOINING.get(keyword(name)):
            step.open(slot, step.warband, about=why)
        else:
            find(step, step.warband, name, why)
    return True


def ask_gold(step: Step, warband: Warband, kind: str, why: str, times: int, phase: int | None = None) -> None:
    """For a `sale`, a `merchant` or a jewel that is `appraised`."""
    step.open("gold", warband, phase, about=_GOLD.pack(kind, why), amount=times)


def gold(step: Step) -> None:
    warband, times, (kind, why) = step.warband, step.task.amount, _GOLD.unpack(step.task.about)
    dice = Dice(2, 6, each=True) if kind == "merchant" else D6
    double = ", or a Freetrader Symbol on a double" if kind == "merchant" else ""
    throw = step.roll(dice, f"{why}: roll for {dice} × {times} gc{double}.", why)
    if kind == "appraised":
        _jewel(step, throw.total * times)
    elif Pool(throw.faces).sets():
        find(step, warband, "Freetrader Symbol", why)
    else:
        effects.earn(step, warband, throw.total * times, f"{why}: {throw.total} × {times}")


def jewelsmith(step: Step) -> None:
    effects.apply_row(step, step.warband, row := step.roll_on("jewelsmith", "Roll for what the Jewelsmith has left."))
    if row.then == "appraised":
        ask_gold(step, step.warband, row.then, "The Jewel's worth", row.amount)
    elif row.then:
        _jewel(step, row.amount)


def _jewel(step: Step, worth: int) -> None:
    effects.gain_item(step, step.warband, Item(JEWEL, cost=worth, tags=(book.TREASURE,)), f"worth {worth} gc")


def search(step: Step) -> None:
    """A die for each row of the table that the slot names. A row keeps its place, so its answers stay with it."""
    table = step.state.tables[step.task.slot]
    rows = table.rows[:MOST_DICE]

    def found(pool: Pool) -> list[Row]:
        return [row for row, face in zip(rows, pool.faces, strict=True) if face >= row.amount]

    prompt = f"{table.label}: roll a die for each, in this order: {listing(f'{r.name} {r.amount}+' for r in rows)}."
    dice = Dice(len(rows), 6)
    pool = step.roll_pool(dice, prompt, table.label, lambda it: listing(row.name for row in found(it)) or "nothing")
    hits = found(pool)
    for row in hits:
        effects.apply_row(step, step.warband, row)
    if any(row.do for row in hits):
        do = tuple(Effect("do", do=row.do if row in hits else ()) for row in rows)
        step.follow(step.task.slot, Rolled(Row("1", table.label, do=do), 0))


def _has_been_found(state: State, row: Row) -> bool:
    bands = state.warbands.values()
    held = (gear.carries(holder, row.name) for warband in bands for holder in (warband, *warband.units))
    return any(held) or any(warband.tally(f"artefact {keyword(row.name)}") for warband in bands)


def artefact(step: Step) -> None:
    state, warband = step.state, step.warband
    if all(_has_been_found(state, row) for row in state.tables["artefact"].rows):
        return effects.no_effect(step, warband, "Every artefact has been found before.")
    rolled = step.look_up("artefact", f"{warband.name} have found an artefact. Roll to see which.")
    if _has_been_found(state, rolled.row):
        effects.no_effect(step, warband, f"{rolled.row.name} has been found before, so {warband.name} roll again.")
        return step.open("artefact", warband)
    return find(step, warband, step.follow("artefact", rolled).name, "an artefact")


def read_map(step: Step) -> None:
    """The task is `about` whoever it was bought for."""
    warband = step.warband
    effects.apply_row(step, warband, row := step.roll_on("map", f"Roll for how good the {MAP} of {warband.name} is."))
    effects.tally(step, warband, MAP_REROLLS, row.amount)
    holders = sorted((warband, *warband.units), key=lambda holder: holder.id != step.task.about)
    maps = ((holder, item) for holder in holders if (item := named(MAP, reversed(holder.items))))
    if row.then == "master" and (held := next(maps, None)):
        effects.lose_item(step, *held, "it is a Master Map")
        effects.gain_item(step, held[0], Item("Master Map", cost=gear.listed(step.state, held[1]).cost), "as rolled")
