"""What lands with the report, and the steps that it opens."""

import re
from collections.abc import Sequence

from ledger import effects
from ledger.facts import Key, by_model, facts_of
from ledger.games.mordheim import book, experience, factions, locations, recruiting
from ledger.rules.tables import row_for
from ledger.rules.values import derived_sum
from ledger.state import Battle, State, Warband
from ledger.step import Step
from ledger.words.text import counted

_WHY = "won in the scenario"
_SEVERAL = re.compile(r"([1-9][0-9]?) ?[xX×] (.+)")


def _rating(state: State, warband: Warband) -> int:
    return derived_sum(state, warband, state.rulebook.derived[0])


def _bonus(state: State, own: int, *others: int) -> tuple[int, int]:
    """How far behind that rating is, and what that earns each."""
    behind = max([own, *others]) - own
    return behind, row_for(state.tables["underdog"], behind).amount * state.flag(book.UNDERDOG_XP)


def underdog(state: State, warband: Warband, enemies: Sequence[Warband]) -> str:
    behind, bonus = _bonus(state, *(_rating(state, side) for side in (warband, *enemies)))
    return f"{behind} rating behind, which earns each {bonus} more experience" if bonus else ""


def fought(step: Step, battle: Battle) -> None:
    state = step.state
    ratings = {id: _rating(state, state.warbands[id]) for id in battle.warbands}
    for side in battle.sides:
        warband, facts = state.warbands[side.warband], facts_of(side, book.SideFacts)
        enemies = [state.warbands[other.warband] for other in battle.enemies(warband.id)]
        if bonus := _bonus(state, *(ratings[each.id] for each in (warband, *enemies)))[1]:
            effects.take_figures(step, warband, {experience.UNDERDOG: bonus})
        effects.lose_condition(step, warband, "Catacombs", "it lasts for one battle")
        if any(factions.is_of(state, enemy, factions.DEVOUT) for enemy in enemies):
            effects.lose_condition(step, warband, "Grave Robbers", "they have met the devout")
        effects.change(step, warband, book.GOLD, facts.gold, _WHY)
        effects.change(step, warband, book.WYRDSTONE, facts.wyrdstone, _WHY)
        for typed in facts.items:
            several = _SEVERAL.fullmatch(typed)
            for name in [several[2]] * int(several[1]) if several else [typed]:
                locations.find(step, warband, name, _WHY, book.EXPLORED)
        step.warnings += recruiting.cautions(state, warband)
        with Key.side(warband.id, warband.name).of(book.SideFacts, "out_of_action").blamed(step):
            _open_injuries(step, warband, [id for id, _ in by_model(facts.out_of_action)])
        step.open("experience", warband, book.EXPERIENCE)
        step.open("exploration", warband, book.EXPLORATION)
        for unit in warband.units:
            if unit.role == book.HIRED and unit.id in side.fought:
                step.open("upkeep", unit, book.TRADING)
        step.open("veterans", warband, book.TRADING)


def _open_injuries(step: Step, warband: Warband, fallen: list[str]) -> None:
    for unit in warband.units:
        if (down := fallen.count(unit.id)) > unit.count:
            text = f"{down} of {unit.name} are listed as out of action, of only {counted(unit.count, 'model')}."
            step.breach("casualties", unit, text, down - unit.count)
        step.open_times("injury", unit, min(down, unit.count), book.INJURIES)
