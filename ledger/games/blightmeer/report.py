"""What lands with a battle's report, and the post-game that it opens."""

from functools import partial

from ledger import effects
from ledger.errors import Caution, Refusal, Remedy
from ledger.events import DiceRolled, Side
from ledger.facts import Key, facts_of
from ledger.games.blightmeer import book, consumables, heroes, improvement, scars
from ledger.rulebook import Item
from ledger.rules.dice import D20
from ledger.state import Unit, Warband
from ledger.step import Step
from ledger.words.text import folded

_Turns = dict[tuple[str, str], int]  # by bearer and weapon


def fought(step: Step, side: Side) -> None:
    warband, facts = step.state.warbands[side.warband], facts_of(side, book.SideFacts)
    _forfeit_unspent_gold(step, warband)
    key = partial(Key.side(warband.id, warband.name).of, book.SideFacts)
    _shoot(step, facts.shots, key("shots"))
    for place, use in enumerate(facts.used):
        if unit := _present(step, use.unit):
            with key("used").row(place).blamed(step):
                _use_up(step, unit, use.item)
    for place, gain in enumerate(facts.improved):
        if unit := _present(step, gain.unit):
            with key("improved").row(place).blamed(step):
                _improve(step, unit, gain.stat)
    for unit in _all_present(step, facts.infected):
        scars.infect(step, unit, "infected in battle")

    step.open("income", warband, book.INCOME)
    with key("promoted").blamed(step):
        heroes.open_promotions(step, warband, _all_present(step, facts.promoted))
    for unit in _all_present(step, list(facts.out_of_action)):
        step.open("scar", unit, book.SCARS, warband=warband)
    for unit in warband.units:
        scars.await_blight(step, unit)
    for hero in heroes.heroes_of(warband):
        step.open("improve", hero, book.IMPROVEMENT)


def _present(step: Step, id: str) -> Unit | None:
    """A correction may have removed a unit that the report names. The engine objects to fielding it."""
    unit = step.names.unit(id)
    return unit if unit.living else None


def _all_present(step: Step, ids: list[str]) -> list[Unit]:
    return [unit for id in dict.fromkeys(ids) if (unit := _present(step, id))]


def _forfeit_unspent_gold(step: Step, warband: Warband) -> None:
    if warband.fought == 1 and step.state.flag(book.UNSPENT_GOLD_LOST) and warband[book.GOLD] > 0:
        effects.earn(step, warband, -warband[book.GOLD], "unspent gold is lost at the first battle")


def _shoot(step: Step, shots: list[book.Shot], key: Key) -> None:
    fired: _Turns = {}
    misfired: _Turns = {}
    for place, shot in sorted(enumerate(shots), key=lambda row: row[1].turn):
        if unit := _present(step, shot.unit):
            with key.row(place).blamed(step):
                _fire(step, unit, shot, fired, misfired)


def _fire(step: Step, unit: Unit, shot: book.Shot, fired: _Turns, misfired: _Turns) -> None:
    """A weapon goes by its bearer and its name, so a pair shoots, reloads and misfires as one."""
    item = _ranged_weapon(step, unit, shot.item)
    weapon, barred = (unit.id, folded(item.name)), f"{unit.name}'s {item.name} cannot shoot in turn {shot.turn}"
    if weapon in misfired:
        step.breach("misfire", unit, f"{barred}: its misfire in turn {misfired[weapon]} put it out of this battle.")
    elif "long-reload" in item.tags and weapon in fired and shot.turn - fired[weapon] < 2:
        step.breach("reload", unit, f"{barred}: it shot in turn {fired[weapon]}, and takes a turn to reload.")
    fired[weapon] = shot.turn
    why = f"{item.name} shot in turn {shot.turn}"
    if shot.roll == 1 and "blackpowder" in item.tags:
        misfired.setdefault(weapon, shot.turn)
        why += ", a misfire"
    step.emit(DiceRolled(str(D20), shot.roll, (shot.roll,), subject=unit.id, why=why))


def _ranged_weapon(step: Step, unit: Unit, name: str) -> Item:
    items = step.names.held_items(unit, name)
    if not (weapons := [item for item in items if book.shoots(item)]):
        raise Refusal(f"{unit.name}'s {items[0].name} is not a ranged weapon, so it cannot shoot.")
    return weapons[0]


def _use_up(step: Step, unit: Unit, name: str) -> None:
    item = consumables.held(step, unit, name)
    effects.lose_item(step, unit, item, "used in battle")
    if consumables.effect_of(step.state, item):
        text = f"{unit.name}'s {item.name} is gone to no effect: it works only when used between battles."
        step.warnings.append(Caution(text, Remedy("action", consumables.USE.name, unit.warband)))


def _improve(step: Step, unit: Unit, stat: str) -> None:
    if not book.is_hero(unit):
        step.breach("improved", unit, f"{unit.name} is a henchman, and only heroes improve.")
    if stat in unit.lacks:
        raise Refusal(f"{unit.name} has no {step.state.declared[stat].label} to improve.")
    improvement.gain(step, unit, stat, "improved in battle")
