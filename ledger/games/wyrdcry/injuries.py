"""Step 1, in both editions: injuries, the surgeon, captives, and who leads afterwards."""

from typing import NamedTuple

from ledger import effects
from ledger.events import Condition, WarbandStatusChanged
from ledger.facts import facts_of
from ledger.games.wyrdcry import book
from ledger.games.wyrdcry.renown import gain_renown
from ledger.rulebook import Row, Value
from ledger.rules.dice import D6
from ledger.rules.questions import LATER, Option, option_for
from ledger.rules.tables import condition_rules
from ledger.state import Unit, Warband
from ledger.step import Step


class Pledge(NamedTuple):
    """What frees a captive in place of gold."""

    word: str
    value: Value
    hint: str
    given: str


FAVOUR = Pledge("favour", book.FAVOUR, "concede 1 favour", "conceded")


def table_for(unit: Unit) -> str:
    return "hero_injury" if unit.role == "hero" else "henchman_injury"


def lasting(unit: Unit) -> list[Condition]:
    return [held for held in unit.conditions if held.permanent and held.kind == "injury"]


def injury(step: Step) -> None:
    unit = step.unit
    row = step.roll_on(table_for(unit), f"{unit.name} was taken out of action. Roll for the {unit.role}'s injury.")
    suffer(step, unit, row, INJURIES)


def suffer(step: Step, unit: Unit, row: Row, rules: effects.RowRules) -> None:
    worn_out = len(lasting(unit)) >= step.state.number(book.MAX_INJURIES)
    if row.permanent and row.gives in ("", "injury") and worn_out and not rules.repeats(unit, row):
        dies(step, unit, f"{row.name}, one permanent injury too many")
    else:
        rules.follow(step, unit, row)


def _mark(step: Step, unit: Unit, row: Row) -> None:
    held = any((held.name, held.kind) == (row.condition_name, row.gives) for held in unit.conditions)
    if row.then == "hates":
        _hates(step, unit, row)
    elif row.change or not held:
        effects.apply_row(step, unit, row)


def _taken_out_by(step: Step, unit: Unit) -> str:
    """An enemy's id, or a hired sword's type. An injury from a later step is nobody's doing."""
    side = facts_of(step.battle.side(step.warband.id), book.SideFacts)
    return (step.phase <= book.INJURIES and side.out_of_action.get(unit.id)) or ""


def felled_by(step: Step, unit: Unit) -> Warband | None:
    enemy, others = _taken_out_by(step, unit), step.battle.enemies(step.warband.id)
    side = next((side for side in others if enemy in (*side.fought, *side.facts.get("hired", ()))), None)
    return step.state.warbands[side.warband] if side else None


def _succeed(step: Step, unit: Unit) -> None:
    if unit.role == "hero":
        call_election(step, step.warband)


def call_election(step: Step, warband: Warband) -> None:
    """It waits for the battle's injuries. After a later death it is a follow-up."""
    effects.call_election(step, warband, max(step.phase, book.SUCCESSION))


def _recovered_on(step: Step, unit: Unit) -> int:
    return step.state.number(book.HERO_GEAR_ON if unit.role == "hero" else book.HENCHMAN_GEAR_ON)


def dies(step: Step, unit: Unit, why: str) -> None:
    """Follow-ups come one at a time, so past the succession's own row it is the gear roll that calls the election."""
    rolls = effects.loose_gear(unit) and _recovered_on(step, unit)
    effects.kill(step, unit, why)
    if not rolls or step.phase <= book.SUCCESSION:
        _succeed(step, unit)
    if rolls:
        step.open("gear", unit)
    else:
        effects.lose_gear(step, unit, "lost with the dead")


def gear(step: Step) -> None:
    if effects.loose_gear(step.unit):
        _recover(step, step.unit)
    if step.phase > book.SUCCESSION:
        _succeed(step, step.unit)


def _recover(step: Step, unit: Unit) -> None:
    target = _recovered_on(step, unit)
    prompt, saving = f"{unit.name} is dead. On a {target}+ the gear is recovered.", range(target or 7, 7)
    if step.roll(D6, prompt, "Gear", lambda face: "recovered" if face in saving else "lost").total in saving:
        effects.stash_gear(step, unit, "recovered")
    else:
        effects.lose_gear(step, unit, "lost with the dead")


def surgeon(step: Step) -> None:
    unit, fee = step.unit, step.state.number(book.SURGEON_FEE)
    options = [Option("no", "no", f"{unit.name} dies")]
    if step.warband[book.GOLD] >= fee:
        options.insert(0, Option("yes", "yes", f"pay {fee} gc and roll"))
    if step.choose(f"{unit.name} is bleeding out. Pay the surgeon {fee} gc?", options) == "yes":
        effects.pay(step, step.warband, fee, f"{unit.name}'s surgeon")
        step.open("surgery", unit)
    else:
        dies(step, unit, step.task.about or "Bleeding Out")


def surgery(step: Step) -> None:
    """The fee is paid. A failure kills, but the gear always comes home."""
    unit, target = step.unit, step.state.number(book.SURGERY_ON)
    prompt = f"The surgeon sets to work. {unit.name} survives on a {target}+."
    if step.roll(D6, prompt, "Surgery", lambda face: "fails" if face < target else "survives").total < target:
        effects.stash_gear(step, unit, "kept by the surgeon")
        effects.kill(step, unit, "the surgery failed")
        _succeed(step, unit)


def _captured(step: Step, unit: Unit, row: Row) -> None:
    if enemies := felled_by(step, unit):
        effects.hold(step, unit, enemies.id)
    else:
        step.open("captor", unit)


def captor(step: Step) -> None:
    enemies = [step.state.warbands[side.warband] for side in step.battle.enemies(step.warband.id)]
    effects.hold(step, step.unit, step.choose(f"Who has captured {step.unit.name}?", map(option_for, enemies)))


def ransom(step: Step, pledge: Pledge = FAVOUR) -> None:
    unit, warband = step.unit, step.warband
    price = unit.cost * step.state.number(book.RANSOM_PERCENT) // 100
    if not (holder := step.state.warbands.get(unit.held_by)):
        return
    terms = [
        *([Option("gold", "gold", f"pay {price} gc")] if warband[book.GOLD] >= price else []),
        *([Option(pledge.word, pledge.word, pledge.hint)] if warband[pledge.value] >= 1 else []),
        Option(LATER, LATER, "stays a captive, and cannot fight"),
    ]
    match step.choose(f"{holder.name} hold {unit.name}. What do you give?", terms, rule="Terms must be paid in full."):
        case "gold":
            effects.buy_back(step, unit, price)
        case pledge.word:
            effects.change(step, warband, pledge.value, -1, f"{pledge.given} for {unit.name}")
            if pledge is not FAVOUR or step.state.flag(book.FAVOUR_TO_CAPTOR):
                effects.change(step, holder, pledge.value, 1, f"ransom for {unit.name}")
            effects.release(step, unit, "ransomed")


def _hates(step: Step, unit: Unit, row: Row) -> None:
    if enemy := _taken_out_by(step, unit):
        effects.apply_row(step, unit, row, target=enemy if enemy in step.state.units else "")
    elif row.gives:
        step.open("hated", unit, about=row.condition_name)


def hated(step: Step) -> None:
    enemies = [step.state.units[id] for side in step.battle.enemies(step.warband.id) for id in side.fought]
    enemy = step.choose_unit(f"Whom does {step.unit.name} now hate?", enemies)
    if rule := condition_rules(step.state).get(step.task.about):
        effects.gain_condition(step, step.unit, rule, target=enemy.id if enemy else "")


def leader(step: Step) -> None:
    warband = step.warband
    if heroes := [unit for unit in warband.units if unit.role == "hero"]:
        effects.elect_leader(step, heroes)
    else:
        effects.close_warband(step, warband, WarbandStatusChanged("disbanded", subject=warband.id, why="no hero left"))


PROCEDURES: dict[str, effects.Procedure] = {
    "dies": lambda step, unit, row: dies(step, unit, row.name),
    "surgeon": lambda step, unit, row: step.open("surgeon", unit),
    "rests": lambda step, unit, row: effects.rest(step, unit, row.name),
    "robbed": lambda step, unit, row: effects.lose_gear(step, unit, row.name),
    "captured": _captured,
    "renown": lambda step, unit, row: gain_renown(step, unit, row.name),
}
INJURIES = effects.RowRules(PROCEDURES, "{unit} has {condition} already, so it is a flesh wound.", _mark, voids=True)
