"""Step 2: marks, renown rolls, and what a level brings."""

from ledger import effects
from ledger.games.wyrdcry import renown
from ledger.games.wyrdcry.one import book, factions
from ledger.games.wyrdcry.one.battle import MARKED, UNDERDOG, note, noted, reported, rollers, standing
from ledger.rules.dice import D6
from ledger.rules.tables import row_for
from ledger.state import State, Unit
from ledger.step import Rolled, Step
from ledger.words.text import aside, listing

_UNMARKED = "A mark goes to a living fighter who fought and has none, and never to a beast or thrall."


def _is_marked(step: Step, unit: Unit) -> bool:
    return noted(step, unit, MARKED) or factions.is_a(step.state, unit, "possessed")


def _mark(step: Step, prompt: str, candidates: list[Unit]) -> None:
    if unit := step.choose_unit(prompt, (unit for unit in candidates if not _is_marked(step, unit)), _UNMARKED):
        note(step, unit, MARKED)


def marked(step: Step) -> None:
    _mark(step, f"Which fighter of {step.warband.name} is marked, and rolls twice for renown?", rollers(step))
    for unit in standing(step):
        if unit.has("Drillmaster"):
            step.open("pupil", unit, book.PUPILS)


def pupil(step: Step) -> None:
    henchmen = [unit for unit in rollers(step) if unit.role != "hero"]
    _mark(step, f"{step.unit.name} is a Drillmaster. Which henchman is marked too?", henchmen)


def open_rolls(step: Step) -> None:
    for unit in rollers(step):
        step.open("renown", unit)
        if _is_marked(step, unit):
            step.open("renown", unit, book.SECOND_ROLLS)


def renown_roll(step: Step) -> None:
    unit, facts, needed = step.unit, reported(step), step.state.number(book.RENOWN_ON)
    takers = [by for side in step.battle.sides for by in side.facts.get("out_of_action", {}).values()]
    bonuses = {
        "stood": unit.id not in facts.out_of_action,
        "a takedown": unit.id in (*takers, *facts.felled_hired),
        "underdog": noted(step, step.warband, UNDERDOG),
    }
    told = [f"+1 {why}" for why, earned in bonuses.items() if earned]
    face, again = needed - len(told), "a second time " * (step.phase == book.SECOND_ROLLS)
    counting = f" That already counts {listing(told)}." if told else ""
    prompt = f"{unit.name} rolls {again}for renown, and gains a level on a {max(face, 1)}+.{counting}"
    if step.roll(D6, prompt, aside("Renown", *told), lambda n: "a level" if n >= face else "no level").total >= face:
        gain_level(step, unit, "renown roll")


def gain_level(step: Step, unit: Unit, why: str) -> None:
    if unit.living and renown.learns(unit):
        renown.rise(step, unit, why)
        step.open("stability" if unit.tagged(book.MUTANT) else "advance", unit)


def advance(step: Step) -> None:
    statistics = (value for value in book.STATISTICS if value.name != "armour")
    renown.improve(step, statistics, "Statistics stop at the race's cap, and a henchman improves each once.")
    if step.unit.role == "hero" and step.unit[book.RENOWN] % 2:
        step.open("talent", step.unit)


def drill(step: Step) -> None:
    henchmen = (unit for unit in step.warband.units if unit.role != "hero" and renown.learns(unit))
    if unit := step.choose_unit(f"{step.warband.name} are Well Drilled. Which henchman gains a level?", henchmen):
        gain_level(step, unit, "Well Drilled")


def stability(step: Step) -> None:
    unit, table = step.unit, step.state.tables["stability"]
    held = sum(condition.kind == "mutation" for condition in unit.conditions)

    def result(face: int) -> Rolled:
        total = face if face == 1 else face + held
        return Rolled(row_for(table, total), total)

    prompt = (
        f"{unit.name} is a mutant, and has gained a level. Roll for stability: mutations add {held}, except to a 1."
    )
    face = step.roll(D6, prompt, f"{table.label}, {held:+d}", lambda face: result(face).row.name).total
    row = step.follow("stability", result(face))
    effects.apply_row(step, unit, row)
    if row.then:
        step.open(row.then, unit)


def mutation(step: Step) -> None:
    unit = step.unit
    if all(unit.has(row.condition_name) for row in step.state.tables["mutation"].rows):
        return
    rolled = step.look_up("mutation", f"Roll for a mutation of {unit.name}.")
    if unit.has(name := rolled.row.condition_name):
        effects.no_effect(step, unit, f"{unit.name} has {name} already, and rolls again.")
        step.open("mutation", unit)
    else:
        effects.apply_row(step, unit, step.follow("mutation", rolled))


def hands_taken(state: State, unit: Unit) -> int:
    return sum(row.amount for row in state.tables["mutation"].rows if unit.has(row.condition_name))
