"""What lands with the report: the scenario's winnings, underdogs, hired swords and spent consumables."""

from collections.abc import Sequence

from ledger import effects
from ledger.errors import Refusal
from ledger.events import Side, UnitChanged
from ledger.facts import Key, facts_of
from ledger.games.wyrdcry import limits
from ledger.games.wyrdcry.one import book, factions, items
from ledger.games.wyrdcry.one.battle import UNDERDOG, note
from ledger.rules.names import named
from ledger.rules.scope import Scope
from ledger.state import Battle, State, Warband
from ledger.step import Step
from ledger.words.text import counted

_RESCUE = "To the Rescue"


def fought(step: Step, battle: Battle) -> None:
    warbands = [step.state.warbands[id] for id in battle.warbands]
    enemies = [[step.state.warbands[side.warband] for side in battle.enemies(id)] for id in battle.warbands]
    gaps = [_behind(step.state, warband, others) for warband, others in zip(warbands, enemies, strict=True)]
    for side, warband, behind in zip(battle.sides, warbands, gaps, strict=True):
        facts, key = facts_of(side, book.SideFacts), Key.side(warband.id, warband.name)
        with key.of(book.SideFacts, "underdog").blamed(step):
            _underdog(step, warband, facts, behind)
        with key.of(book.SideFacts, "hired").blamed(step):
            _hire(step, warband, facts)
        with key.of(book.SideFacts, "out_of_action").blamed(step):
            _check_takedowns(step, side, facts)
        with key.of(book.SideFacts, "used").blamed(step):
            for use in facts.used:
                items.spend(step, step.state.units[use.unit], use.item, book.SHADE)
        for unit in map(step.state.units.__getitem__, dict.fromkeys(facts.mutated)):
            if not unit.tagged(book.MUTANT):
                step.emit(UnitChanged(tags=(*unit.tags, book.MUTANT), subject=unit.id, why="mutated in battle"))
        effects.change(step, warband, book.SHARDS, facts.shards, "won in the scenario")
        effects.change(step, warband, book.FAVOUR, facts.favour, "won in the scenario")
        step.warnings += limits.too_few(warband, len(side.fought) + len(facts.hired))
        _open_aftermath(step, warband, facts)


def _open_aftermath(step: Step, warband: Warband, facts: book.SideFacts) -> None:
    for unit in (unit for unit in warband.units if unit.id in facts.out_of_action):
        if items.magic(unit):
            step.open("stolen", unit, book.THEFTS)
        step.open("injury", unit, book.INJURIES)
    effects.call_election(step, warband, book.SUCCESSION)
    if facts.loot:
        step.open("spoils", warband, book.LOOT)
    step.open("marked", warband, book.MARK)
    step.open("rollers", warband, book.FIRST_ROLLS)
    step.open("party", warband, book.EXPLORATION)
    step.open("pockets", warband, book.POCKETS)
    step.open("income", warband, book.INCOME)
    if factions.province(step.state, warband, "drills"):
        step.open("drill", warband, book.DRILL)


def _behind(state: State, warband: Warband, enemies: Sequence[Warband]) -> int:
    own, *others = (Scope(state, side).number("reputation") for side in (warband, *enemies))
    return max([own, *others]) - own


def underdog(state: State, warband: Warband, enemies: Sequence[Warband]) -> str:
    behind = _behind(state, warband, enemies)
    bonuses = behind // state.number(book.UNDERDOG_GAP)
    return f"{behind} reputation behind, which earns {counted(bonuses, 'bonus', 'bonuses')}" if bonuses else ""


def _underdog(step: Step, warband: Warband, facts: book.SideFacts, behind: int) -> None:
    if bonuses := behind // step.state.number(book.UNDERDOG_GAP):
        note(step, warband, UNDERDOG)
    if (over := len(facts.underdog) - bonuses) > 0:
        earned = counted(bonuses, "underdog's bonus", "underdog's bonuses")
        text = f"{warband.name} were {behind} reputation behind, which earns {earned}, not {len(facts.underdog)}."
        step.breach("underdog", warband, text, over)
    for bonus in ("informants", "bounty"):
        if facts.underdog.count(bonus) > 1:
            step.breach(f"underdog:{bonus}", warband, f"{warband.name} can take the bonus {bonus} only once.")


def _hire(step: Step, warband: Warband, facts: book.SideFacts) -> None:
    """The discounts go to the dearest first: those that make one free, then those that halve one."""
    state = step.state
    swords = [named(name, book.for_hire(state, warband)) or step.names.unit_type(name) for name in facts.hired]
    rescues = [held for held in warband.conditions if held.name == _RESCUE]
    free = ["a debt"] * facts.underdog.count("debt") + [held.name for held in rescues]
    halved = [row.name for row in factions.province(state, warband, "connected")] + ["haggling"] * facts.haggled
    for kind in sorted(swords, key=lambda kind: -kind.cost):
        if book.HIRED not in kind.tags:
            raise Refusal(f"A {kind.name} is no hired sword.")
        if kind not in book.for_hire(state, warband):
            step.breach(
                f"hired:{kind.name}", warband, f"A {kind.name} does not fight for the faction of {warband.name}."
            )
        if free:
            effects.no_effect(step, warband, f"{warband.name} hire a {kind.name} for nothing ({free.pop(0)}).")
        elif halved:
            effects.pay(step, warband, -(-kind.cost // 2), f"a hired {kind.name}, at half price by {halved.pop(0)}")
        else:
            effects.pay(step, warband, kind.cost, f"a hired {kind.name}")
    effects.lose_condition(step, warband, _RESCUE, "it lasts for one battle")
    if facts.haggled and not any(unit.has("Well-Connected") for unit in warband.units):
        step.warnings.append(f"{warband.name} haggled, although none of them is Well-Connected.")


def _check_takedowns(step: Step, side: Side, facts: book.SideFacts) -> None:
    hired = [name for other in step.battle.enemies(side.warband) for name in other.facts.get("hired", ())]
    for enemy in facts.out_of_action.values():
        if enemy and enemy not in step.state.units and enemy not in hired:
            raise Refusal(f"No enemy of {step.state.name_of(side.warband)} hired a {enemy}.")
    if facts.felled_hired and not hired:
        step.warnings.append(f"{step.state.name_of(side.warband)} took out a hired sword, although no enemy lists one.")
