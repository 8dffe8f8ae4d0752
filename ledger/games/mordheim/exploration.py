"""Step 3: the exploration's dice, and the shards and the location that they make."""

from typing import NamedTuple

from ledger import effects
from ledger.games.mordheim import book, factions, gear, locations
from ledger.games.mordheim.advances import PROMOTED
from ledger.rulebook import Row
from ledger.rules.dice import D6, Dice
from ledger.rules.names import named
from ledger.rules.pools import Pool
from ledger.rules.questions import NEITHER, Option
from ledger.rules.tables import row_for, row_on
from ledger.state import State, Unit
from ledger.step import Rolled, Step
from ledger.words.ids import Packing
from ledger.words.text import counted, joined

EXPLORER = "explored"  # a tally, until the next battle
MOST_KEPT = 6
_PARTS = Packing("|")


class _Dice(NamedTuple):
    """As they lie between two questions. A task's amount is the rerolls that are left."""

    fresh: Pool
    rerolled: Pool
    kept: int

    @classmethod
    def of(cls, step: Step) -> "_Dice":
        fresh, rerolled, kept = _PARTS.unpack(step.task.about)
        return cls(Pool.parse(fresh), Pool.parse(rerolled), int(kept))

    @property
    def pool(self) -> Pool:
        return Pool(self.fresh.faces + self.rerolled.faces)

    def ask(self, step: Step, slot: str, rerolls: int = 0) -> None:
        step.open(slot, step.warband, about=_PARTS.pack(*map(str, self)), amount=rerolls)


def _explorers(step: Step) -> list[Unit]:
    fought, fallen = step.battle.side(step.warband.id).fought, book.reported(step).out_of_action

    def goes(hero: Unit) -> bool:
        fit = hero.id not in fallen or (step.state.flag(book.CASUALTIES_EXPLORE) and hero.status == "ready")
        return (hero.id in fought and fit) or bool(hero.tally(PROMOTED))

    return list(filter(goes, factions.heroes(step.warband)))


def explore(step: Step) -> None:
    warband, heroes = step.warband, _explorers(step)
    won = step.battle.side(warband.id).result == "won"
    if not (earned := len(heroes) + won):
        return
    spare = sum(factions.is_a(hero, "Augur") + gear.carries(hero, "All-seeing Eye") for hero in heroes)
    spare += warband.has("Straggler")
    causes = joined(counted(len(heroes), "hero", "heroes"), "the win" * won, f"{spare} to spare" * bool(spare))
    prompt = f"{warband.name} explore, with {counted(earned + spare, 'die', 'dice')}: {causes}."
    pool = step.roll_pool(Dice(earned + spare, 6), prompt, "Exploration", lambda _: "")
    for hero in heroes:
        effects.tally(step, hero, EXPLORER, passing=True)
    effects.lose_condition(step, warband, "Straggler", "it lasts for one exploration")
    hunters = sum(bool(named("Wyrdstone Hunter", it.conditions)) or gear.carries(it, "Master Map") for it in heroes)
    rerolls = hunters + warband.has("Entrance to the Catacombs") + warband.tally(locations.MAP_REROLLS)
    effects.tally(step, warband, locations.MAP_REROLLS, -warband.tally(locations.MAP_REROLLS))
    _go_on(step, _Dice(pool, Pool(()), min(earned, MOST_KEPT)), rerolls)


def _go_on(step: Step, dice: _Dice, rerolls: int) -> None:
    fought = step.battle.side(step.warband.id).fought
    if rerolls > 0 and dice.fresh.faces:
        dice.ask(step, "reroll", rerolls)
    elif any(factions.is_a(unit, "Elf Ranger") and unit.id in fought for unit in step.warband.units):
        dice.ask(step, "adjust")
    else:
        _set_aside(step, dice)


def reroll(step: Step) -> None:
    dice, left = _Dice.of(step), step.task.amount
    prompt = f"The dice show {dice.pool.shown}. With {counted(left, 'reroll')} left, is one rolled again?"
    faces = (Option(str(face), str(face)) for face in sorted(set(dice.fresh.faces)))
    options = [NEITHER._replace(hint=_makes(step.state, dice)), *faces]
    if (face := step.choose(prompt, options, rule="No die is rolled a third time.")) == NEITHER.value:
        _go_on(step, dice, 0)
    else:
        dice._replace(fresh=dice.fresh.changed(int(face))).ask(step, "die", left - 1)


def die(step: Step) -> None:
    dice = _Dice.of(step)
    face = step.roll(D6, joined("Roll that die again.", dice.pool.shown, between=" The others show "), "Reroll").total
    _go_on(step, dice._replace(rerolled=Pool((*dice.rerolled.faces, face))), step.task.amount)


def adjust(step: Step) -> None:
    state, dice = step.state, _Dice.of(step)
    ways = {}
    for face, to in dice.pool.turns(1):
        way, after = "up" if to > face else "down", _Dice(dice.pool.changed(face, to), Pool(()), dice.kept)
        ways[Option(f"{way}:{face}", f"{face} {way} to {to}", _makes(state, after))] = after
    prompt = f"The dice show {dice.pool.shown}. Does the Elf Ranger turn one by 1?"
    turn = step.choose(prompt, [NEITHER._replace(hint=_makes(state, dice)), *ways])
    _set_aside(step, next((after for way, after in ways.items() if way.value == turn), dice))


def _set_aside(step: Step, dice: _Dice) -> None:
    first, *others = dice.pool.keeping(dice.kept)
    if others:
        dice.ask(step, "keep")
    else:
        _arrive(step, first)


def keep(step: Step) -> None:
    dice = _Dice.of(step)
    options = [Option(str(way), str(way), _told(step.state, way)) for way in dice.pool.keeping(dice.kept)]
    prompt = f"The dice show {dice.pool.shown}. Which {dice.kept} are kept?"
    _arrive(step, Pool.parse(step.choose(prompt, options, faces=True)))


def _finds(state: State, kept: Pool) -> tuple[Row, Rolled | None]:
    """The shards, and the location of the largest set, then the highest."""
    sets = [int(str(face) * count) for face, count in kept.sets().items()]
    row = row_on(state.tables["location"], max(sets)) if sets else None
    return row_for(state.tables["shards"], sum(kept.faces)), Rolled(row, max(sets)) if row else None


def _told(state: State, kept: Pool) -> str:
    shards, place = _finds(state, kept)
    return joined(counted(shards.amount, "shard"), place.row.name if place else "")


def _makes(state: State, dice: _Dice) -> str:
    """Unless that is still to be chosen."""
    return _told(state, dice.pool) if len(dice.pool.faces) == dice.kept else ""


def _arrive(step: Step, kept: Pool) -> None:
    warband, (shards, place) = step.warband, _finds(step.state, kept)
    effects.change(step, warband, book.WYRDSTONE, shards.amount, f"exploration: {sum(kept.faces)} on {kept.shown}")
    if place:
        effects.no_effect(step, warband, f"{warband.name} come upon a location: {place.row.name}.")
        effects.apply_row(step, warband, row := step.follow("location", place))
        if row.then:
            locations.ask_gold(step, warband, row.then, row.name, row.amount)
