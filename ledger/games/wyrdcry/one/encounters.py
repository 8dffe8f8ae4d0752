"""The encounters that need more than their rows: an explorer's outcome, the Charlatan and the Lone Survivor."""

from ledger import effects
from ledger.commands import Recruit
from ledger.decide.roster import enlist
from ledger.game import GameStep
from ledger.games.wyrdcry import injuries, renown
from ledger.games.wyrdcry.one import book, casualties, factions
from ledger.games.wyrdcry.one.battle import party
from ledger.games.wyrdcry.one.levels import gain_level
from ledger.rulebook import Row, UnitType
from ledger.rules.dice import Dice
from ledger.rules.pools import Pool
from ledger.rules.questions import NEITHER, Option, option_for
from ledger.rules.tables import row_for, row_on
from ledger.rules.wording import free_name
from ledger.state import Unit
from ledger.step import Rolled, Step
from ledger.words.text import joined, listing

_SLOTS = {"explorer": "explorer", "digger": "explorer", "patient": "patient", "survivor": "survivor"}
_SURVIVORS_MOVE = 3
_MOST_DICE = 12


def meet(step: Step, row: Row, number: str) -> None:
    """Each task that follows has the encounter's number as its amount."""
    effects.no_effect(step, step.warband, f"{step.warband.name} come upon an encounter: {row.name} ({number}).")
    effects.apply_row(step, step.warband, row)
    if row.then:
        step.open(_SLOTS[row.then], step.warband, amount=int(number))


def _encounter(step: Step) -> Row:
    """The club may have changed the table since."""
    return row_on(step.state.tables["encounter"], step.task.amount) or Row("", "An encounter")


def explorer(step: Step) -> None:
    row, ready = _encounter(step), (unit for unit in party(step) if unit.status == "ready")
    prompt = joined(f"{row.name}.", row.text, "Who of the party is the explorer?", between=" ")
    if unit := step.choose_unit(prompt, ready, "It is one of the party who is still ready."):
        step.open("outcome", step.warband, about=unit.id, amount=step.task.amount)


def outcome(step: Step) -> None:
    """A correction can keep the choice of a patient whom it takes out of the books."""
    unit, met = step.state.units.get(step.task.about), _encounter(step)
    table = "charlatan" if met.then == "patient" else "".join(met.options[:1])
    if unit and unit.living and table in step.state.tables:
        (_dig if met.then == "digger" else _try_luck)(step, unit, met, table)


def _try_luck(step: Step, unit: Unit, met: Row, table: str) -> None:
    bonus = met.amount if met.then == "explorer" and unit.role == "hero" else 0
    prompt = f"{met.name}: roll for {unit.name}{f', who adds {bonus} as a hero' if bonus else ''}."
    row = step.follow(table, step.look_up(table, prompt, bonus=bonus)._replace(subject=unit.id))
    effects.apply_row(step, unit, row)
    if row.then in casualties.KINDS_OF_INJURY:
        step.open("injury", unit, about=row.then)
    elif row.then == "level":
        gain_level(step, unit, met.name)
    elif row.then == "cure":
        step.open("cure", unit)


def _dig(step: Step, unit: Unit, met: Row, table: str) -> None:
    """Each die has a row of its own."""

    def rows(pool: Pool) -> list[Row]:
        return [row_for(step.state.tables[table], face) for face in pool.faces]

    dice, prompt = Dice(max(1, min(met.amount, _MOST_DICE)), 6), f"{met.name}: roll for {unit.name}."
    pool = step.roll_pool(dice, prompt, met.name, lambda pool: listing(row.name for row in rows(pool)))
    for row in rows(pool):
        effects.apply_row(step, unit, row)
    best_first = rows(Pool(tuple(sorted(pool.faces, reverse=True))))  # so that no find waits for a death's questions
    together = Row(str(pool), met.name, do=tuple(effect for row in best_first for effect in row.do))
    step.follow(table, Rolled(together, sum(pool.faces), unit.id))


def patient(step: Step) -> None:
    warband, met = step.warband, _encounter(step)
    ailing = (unit for unit in warband.units if unit.role == "hero" and injuries.lasting(unit) and not unit.held_by)
    options = [option_for(unit, hint=listing(held.name for held in injuries.lasting(unit))) for unit in ailing]
    options = options if warband[book.GOLD] >= met.amount else []
    prompt = f"{met.name}: for {met.amount} gc he treats a hero's permanent injury. Whose?"
    if unit := step.state.units.get(step.choose(prompt, [*options, NEITHER])):
        effects.pay(step, warband, met.amount, f"{unit.name}'s treatment")
        step.open("outcome", warband, about=unit.id, amount=step.task.amount)


def cure(step: Step) -> None:
    ailments = {held.name: held for held in injuries.lasting(step.unit)}
    if name := step.choose(f"Which injury of {step.unit.name} is cured?", ailments):
        effects.remove_condition(step, step.unit, ailments[name], "cured")


def survivor(step: Step) -> None:
    assert isinstance(step, GameStep)
    warband, met = step.warband, _encounter(step)
    own = (kind for kind in step.state.unit_types.values() if warband.faction and kind.faction == warband.faction)
    kinds = {kind.stored_as: kind for kind in own if kind.cost < met.amount and _would_fit(step, kind)}
    options = [Option(key, kind.name) for key, kind in kinds.items()]
    prompt = f"{met.name}: a henchman would join for nothing, with Move {_SURVIVORS_MOVE}. Of which type?"
    if kind := kinds.get(step.choose(prompt, [*options, NEITHER])):
        _take_in(step, kind)


def _take_in(step: GameStep, kind: UnitType) -> Unit:
    warband = step.warband
    recruit = Recruit(warband.id, free_name(warband, kind.name), kind.stored_as, set={"move": _SURVIVORS_MOVE})
    unit = enlist(step, warband, recruit, paying=False)
    factions.train(step, unit, recruit)
    step.game.recruited(step, unit)
    return unit


def _would_fit(step: GameStep, kind: UnitType) -> bool:
    if book.HIRED in kind.tags:
        return False
    trial = GameStep(step.state, step.game, step.act)
    trial.task = step.task
    with step.state.trial():
        unit = _take_in(trial, kind)
        return unit.role != "hero" and renown.learns(unit) and not trial.breaches
