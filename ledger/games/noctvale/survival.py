"""Step 6: the Survival Roll, with its finds and Mishaps."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from ledger import effects
from ledger.events import Condition, ConditionGained
from ledger.facts import facts_of
from ledger.games.noctvale import book, economy, experience, feats, gear, prices
from ledger.games.noctvale.casualties import RESULTS, row_rolled
from ledger.rulebook import Item, Row
from ledger.rules.dice import MOST_DICE, Dice
from ledger.rules.names import named
from ledger.rules.questions import Option
from ledger.rules.tables import span
from ledger.state import Battle, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted

SCAVENGED = "scavenged"
KEPT_DICE = 2


def _table_at(location: str) -> str:
    return f"survival_{location or 'generic'}"


TABLES = tuple(map(_table_at, ("", *get_args(book.Location))))


def at_large(warband: Warband) -> list[Unit]:
    return [unit for unit in book.fighters(warband.units) if unit.status != "captive"]


def active(battle: Battle, warband: Warband) -> list[Unit]:
    """The fighters who ended the battle Active, and are still with the retinue."""
    side = battle.side(warband.id)
    facts = facts_of(side, book.SideFacts)
    standing = [id for id in side.fought if id not in facts.downed and not facts.fell(id)]
    return [unit for unit in at_large(warband) if unit.id in standing]


def begin(step: Step, warband: Warband, *, won: bool) -> None:
    assert step.battle.report
    named = facts_of(step.battle.report, book.BattleFacts).location
    if won and not named:
        step.open("location", warband, book.SURVIVAL)
    else:
        step.open("scavengers", warband, book.SURVIVAL, about=_table_at(named if won and named else ""))


def location(step: Step) -> None:
    row = step.roll_on("location", f"{step.warband.name} won, and search the field. Roll for the location.")
    step.open("scavengers", step.warband, about=_table_at(row.then))


def scavengers(step: Step) -> None:
    prompt = (
        f"Who scavenges for {step.warband.name}? Each adds a die to the Survival Roll, "
        "but cannot escort anybody to the Barber Surgeon."
    )
    rule = "Only a fighter who ended the battle Active can."
    party = step.choose_units(prompt, active(step.battle, step.warband), rule)
    for unit in party:
        effects.tally(step, unit, SCAVENGED, passing=True)
    step.open("survival", step.warband, about=step.task.about, amount=len(party))


def survival(step: Step) -> None:
    warband, table, helpers = step.warband, step.task.about, step.task.amount
    label = step.state.tables[table].label
    pool = Dice(min(KEPT_DICE + helpers, MOST_DICE), 6, keep=KEPT_DICE)
    party = f" With {counted(helpers, 'scavenger')} it is {pool}, and the best two count." if helpers else ""
    gifts = (gift for unit in active(step.battle, warband) for gift in feats.gifts(step.state, unit))
    least = max((gift.least_survival for gift in gifts), default=0)
    guided = f" Thanks to a feat, a total below {least} counts as {least}." if least else ""
    bonus = max(0, least - pool.read(step.given).total) if step.given else 0
    row = step.roll_on(table, f"{warband.name} make their {label}.{party}{guided}", dice=pool, bonus=bonus)
    found, why = dict(row.change), f"Survival Roll: {row.name}"
    economy.set_aside(step, warband, found.pop(book.RELICS.name, 0), why)
    effects.adjust(step, warband, found, why)
    if row.gives and not RESULTS.repeats(warband, row):
        effects.apply_row(step, warband, replace(row, change={}))
    if row.then:
        step.open("weapon" if row.then == "weapon" else "chosen", warband, about=table, amount=span(row.roll)[0])


def weapon(step: Step) -> None:
    own = prices.catalogue().items if step.warband.lists else ()
    listed = dict.fromkeys(item.name for item in (*own, *step.state.item_types.values()) if item.kind == "melee")
    name = step.choose(f"{step.warband.name} have found a one-handed weapon. Which is it?", listed, text="")
    item = step.names.listed_item(name) or named(name, own) or Item(name, "melee")
    if item.kind not in ("melee", "ranged", "gear"):
        step.breach("find", step.warband, f"The {item.name} is listed as {item.kind}. Name a one-handed weapon.")
    elif named(name, own) and not gear.one_handed(item):
        step.breach("find", step.warband, f"The {item.name} is not a one-handed weapon. Name one that is.")
    effects.gain_item(step, step.warband, replace(item, cost=0), "found on the Survival Roll")


def chosen(step: Step) -> None:
    row = row_rolled(step)
    if fate := _FATES.get(row.then):
        prompt = f"{row.name}: which fighter of {step.warband.name} {fate.wording.format(abs(row.amount))}?"
        if unit := step.choose_unit(prompt, at_large(step.warband)):
            fate.befall(step, unit, row)


def _unnerve(step: Step, unit: Unit, row: Row) -> None:
    sanity = book.ATTRIBUTES["sa"]
    loss = {sanity.name: effects.within_range(unit, sanity, row.amount)}
    condition = Condition(step.new_id("c"), row.condition or "Unnerved", "mishap", effects=loss, until_battle=True)
    step.emit(ConditionGained(condition, subject=unit.id, why=row.name))


def trap(step: Step) -> None:
    outcomes = [Option("unhurt", "unhurt", "nothing happens"), Option("out", "out", "out of action: a casualty roll")]
    if step.choose(f"{step.unit.name} springs a trap. Resolve it at the table: how does it end?", outcomes) == "out":
        step.open("casualty", step.unit)


class _Fate(NamedTuple):
    wording: str
    befall: effects.Procedure


_FATES = {
    "rests": _Fate("sits out the next battle", lambda step, unit, row: effects.rest(step, unit, row.name)),
    "doom": _Fate("rolls on the Doom Table", lambda step, unit, row: step.open("doom", unit)),
    "trap": _Fate("faces the trap", lambda step, unit, row: step.open("trap", unit)),
    "unnerved": _Fate("has {} less Sa for the next battle", _unnerve),
    "learns": _Fate(
        "gains {} XP", lambda step, unit, row: experience.from_table(step, unit, row.amount, "Survival Roll")
    ),
}
PROCEDURES = (*_FATES, "weapon")
