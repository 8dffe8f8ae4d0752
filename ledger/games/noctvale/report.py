"""Step 1: what a report settles at once, and the steps that it opens."""

from ledger import effects
from ledger.events import Side
from ledger.facts import facts_of
from ledger.games.noctvale import book, economy, gear, survival
from ledger.games.noctvale.lists import is_skeleton
from ledger.rules.questions import RANSOM
from ledger.state import Battle, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted


def fought(step: Step, battle: Battle) -> None:
    for side in battle.sides:
        _open_postgame(step, side)


def _open_postgame(step: Step, side: Side) -> None:
    state, facts = step.state, facts_of(side, book.SideFacts)
    warband = state.warbands[side.warband]
    for id in facts.downed:
        if facts.fell(id):
            step.warnings.append(f"{state.name_of(id)} is listed as Downed too. Being out of action is what counts.")
    for id, captor in facts.captured.items():
        if facts.out_of_action.get(id) not in (None, captor):
            step.warnings.append(f"Two enemies are named for {state.name_of(id)}, and both earn the experience.")
    effects.earn(step, warband, facts.crowns, "scenario reward")
    if warband.lists:
        gear.use_up(step, (state.units[id] for id in side.fought))
    for unit in (state.units[id] for id in facts.out_of_action if id not in facts.captured):
        slot, phase = ("casualty", book.CASUALTIES) if book.is_fighter(unit) else ("recovery", book.COMPANIONS)
        step.open(slot, unit, phase, warband=warband)
    for id, captor in facts.captured.items():
        _capture(step, warband, state.units[id], state.units[captor])
    survival.begin(step, warband, won=side.result == "won")
    economy.set_aside(step, warband, facts.relics, "recovered in the battle")
    if facts.relics:
        effects.no_effect(step, warband, f"{warband.name} set {counted(facts.relics, 'Relic')} aside until step 7.")
    step.open("economy", warband, book.ECONOMY)
    step.open("battle-xp", warband, book.BATTLE_PASS)
    if any(facts.xp.values()):
        step.open("scenario-xp", warband, book.SCENARIO_PASS)
    for id, amount in facts.xp.items():
        if amount and not book.is_fighter(state.units[id]):
            step.warnings.append(f"{state.name_of(id)} is a Companion, and earns no experience.")
        elif amount and is_skeleton(state, state.units[id]):
            step.warnings.append(f"{state.name_of(id)} is a Skeleton, and earns no experience.")


def _capture(step: Step, warband: Warband, unit: Unit, captor: Unit) -> None:
    if not book.is_fighter(unit):
        step.breach("companion", unit, f"{unit.name} is a Companion, and cannot be captured. List it as out of action.")
    holder = next((side.warband for side in step.battle.sides if captor.id in side.fought), captor.warband)
    if unit.living and unit.warband != holder:
        effects.capture(step, unit, holder, f"taken by {captor.name}")
        step.open(RANSOM, unit, book.CAPTIVES, warband=warband)
