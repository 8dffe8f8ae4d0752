"""Who may join a warband: recruits, veterans, and those who come for nothing."""

from collections.abc import Iterator

from ledger import effects
from ledger.commands import Recruit
from ledger.decide.groups import gear_price, is_over_limit
from ledger.decide.lists import Lists
from ledger.decide.roster import enlist
from ledger.errors import Remedy
from ledger.events import ValueChanged
from ledger.game import GameStep, Hire, Pick
from ledger.games.mordheim import book, factions, gear
from ledger.games.mordheim.injuries import BEREFT
from ledger.rulebook import Role, UnitType
from ledger.rules.dice import Dice
from ledger.rules.names import keyword, named
from ledger.rules.questions import NEITHER, Option, option_for
from ledger.rules.wording import free_name
from ledger.state import State, Unit, Warband
from ledger.step import Step

_SIZE, _FEWEST = 15, 3
_POOL = "veterans"  # a tally, until the next battle
_HIRED = {book.UPKEEP.name: 0, book.BASE_RATING.name: 5}


def most_models(state: State, warband: Warband) -> int:
    faction = factions.faction_of(state, warband)
    scout = any(factions.is_a(unit, "Halfling Scout") for unit in warband.units)
    cookbook = any(gear.carries(holder, "Halfling Cookbook") for holder in (warband, *warband.units))
    return ((faction and faction.max_units) or _SIZE) + state.number(book.EXTRA_MODELS) + scout + cookbook


def places(state: State, warband: Warband) -> int:
    """Those that are left. A Wardog is an item, and takes one."""
    dogs = sum(keyword(item.name) == "wardog" for holder in (warband, *warband.units) for item in holder.items)
    return most_models(state, warband) - factions.models(warband) - dogs


def room(state: State, warband: Warband) -> list[str]:
    return [f"{max(0, places(state, warband))} of {most_models(state, warband)} places"]


def cautions(state: State, warband: Warband) -> list[str]:
    few = warband.units and factions.models(warband) < _FEWEST
    return [f"{warband.name} have fewer than {_FEWEST} models."] if few else []


def keep_to_size(step: Step, warband: Warband) -> None:
    if (over := -places(step.state, warband)) > 0:
        step.breach(
            "size", warband, f"{warband.name} may have {most_models(step.state, warband)} models at most.", over
        )


def picks(state: State, warband: Warband, draft: Recruit) -> Iterator[Pick]:
    kind = named(draft.type, state.unit_types.values())
    if not draft.type:
        yield Pick("type", "Type", required=True)
    elif kind and kind.role in ("", book.GROUP) and draft.count == 1:
        more = range(2, state.number(book.MAX_GROUP) + 1)
        yield Pick("count", "A group of more than one", [Option(str(count), f"{count} models") for count in more])


def stated_values(state: State, warband: Warband, role: Role) -> dict[str, str]:
    return {book.XP.name: "to start with"}


def _takes_the_lead(state: State, warband: Warband, kind: UnitType | None, recruit: Recruit) -> bool:
    """Undead who have fought again since they lost their Vampire may hire another."""
    leader, may = state.leader_of(warband), warband.fought and not warband.tally(BEREFT)
    vampire = kind and keyword(kind.name) == "vampire" and recruit.role in ("", "leader")
    undead = factions.is_of(state, warband, factions.UNDEAD)
    return bool(undead and may and vampire and leader and not factions.is_a(leader, "Vampire"))


def as_hired(state: State, warband: Warband, recruit: Recruit, hire: Hire) -> Hire:
    return hire._replace(role=Role(book.HERO)) if _takes_the_lead(state, warband, hire.kind, recruit) else hire


def picked(step: Step, unit: Unit, recruit: Recruit) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    if _takes_the_lead(state, warband, named(unit.type, state.unit_types.values()), recruit):
        effects.make_leader(step, unit)
    _as_a_warrior(step, unit)
    for row in factions.training(state, warband, unit.type):
        effects.adjust(step, unit, {name: by for name, by in row.change.items() if name not in recruit.set}, row.name)


def _as_a_warrior(step: Step, unit: Unit) -> None:
    """Whatever nobody has given. An imported injury counts against it."""
    for name, usual in (book.WARRIOR | (_HIRED if unit.role == book.HIRED else {})).items():
        if name not in (*unit.values, *unit.lacks):
            lost = sum(held.change.get(name, 0) for held in unit.conditions)
            step.emit(ValueChanged(name, max(min(usual, 1), usual + lost), subject=unit.id, why="opening"))


def recruited(step: Step, unit: Unit) -> None:
    state, warband = step.state, step.state.warband_of(unit)
    _as_a_warrior(step, unit)
    if (kind := named(unit.type, state.unit_types.values())) and not factions.hires(state, warband, kind):
        text = f"No {kind.name} fights for {warband.name}, who are {warband.faction}."
        step.breach("faction", unit, text, remedies=[Remedy("at", "type")])
    if unit.role == book.HERO and len(factions.heroes(warband)) > (most := state.number(book.MAX_HEROES)):
        step.breach("heroes", warband, f"{warband.name} may have {most} heroes at most.")
    _keep_to_limits(step, unit)
    if step.opening and kind and unit.role == book.GROUP and unit[book.XP]:
        for name, usual in factions.usual_profile(state, warband, kind).items():
            effects.tally(step, unit, book.RAISED + name, int(unit.values.get(name, 0) > usual))


def joined(step: Step, warband: Warband) -> None:
    """The limits only warn. The size is judged last, since any unit may raise it."""
    keep_to_size(step, warband)
    limits = [breach for breach in step.breaches if not breach.rule.startswith(("bound:", "asset"))]
    step.breaches = [breach for breach in step.breaches if breach not in limits]
    step.warnings += [breach.text for breach in limits]
    step.warnings += [fault.text for unit in warband.units for fault in gear.gear_faults(step.state, unit)]


def _keep_to_limits(step: Step, unit: Unit) -> None:
    if unit.count > (most := step.state.number(book.MAX_GROUP)):
        step.breach("group", unit, f"A group has {most} models at most, and {unit.name} would be {unit.count}.")
    if unit.role != book.HIRED and not step.opening:
        keep_to_size(step, step.state.warband_of(unit))


def veterans(step: Step) -> None:
    warband = step.warband
    if any(unit.role == book.GROUP and unit[book.XP] > 0 for unit in warband.units):
        prompt = f"Roll for the experience that the veterans who would join the groups of {warband.name} have in all."
        effects.tally(step, warband, _POOL, step.roll(Dice(2, 6), prompt, "Veterans").total, passing=True)


def reinforced(step: Step, group: Unit, count: int) -> None:
    warband, xp = step.state.warband_of(group), count * max(group[book.XP], 0)
    _keep_to_limits(step, group)
    effects.pay(step, warband, xp * step.state.number(book.VETERAN_COST), f"their {xp} XP")
    if xp > (left := max(warband.tally(_POOL), 0)):
        unrolled = " Roll for the veterans first." * bool(warband.tasks_for("veterans"))
        text = f"{count} more of {group.name} would need {xp} XP of veterans, and {left} are to be had.{unrolled}"
        step.breach("veterans", warband, text, xp - left)
    effects.tally(step, warband, _POOL, -xp, passing=True)


def _lists(step: Step, warband: Warband) -> Lists:
    assert isinstance(step, GameStep)
    return Lists(step.state, step.game, warband)


def _has_room(step: Step, group: Unit) -> bool:
    warband = step.state.warband_of(group)
    fits = group.role == book.GROUP and group.count < step.state.number(book.MAX_GROUP)
    return fits and not is_over_limit(warband, _lists(step, warband).type_of(group), more=1)


def _take_in(step: Step, warband: Warband, kind: str, name: str, why: str) -> None:
    assert isinstance(step, GameStep)
    unit = enlist(step, warband, Recruit(warband.id, free_name(warband, name), kind), paying=False)
    _as_a_warrior(step, unit)
    effects.no_effect(step, unit, f"{warband.name} pay nothing for {unit.name} ({why}).")


def raise_zombies(step: Step, warband: Warband, count: int, why: str) -> None:
    for _ in range(count):
        if places(step.state, warband) < 1:
            return effects.no_effect(step, warband, f"{warband.name} have no room for another Zombie.")
        if group := next((it for it in warband.units if factions.is_a(it, "Zombie") and _has_room(step, it)), None):
            effects.resize(step, group, 1, why)
        else:
            _take_in(step, warband, "Zombie", "Zombies", why)
    return None


def prisoner(step: Step) -> None:
    state, warband, lists = step.state, step.warband, _lists(step, step.warband)
    human = (unit for unit in warband.units if (race := factions.race(state, unit)) and race.name == "human")
    prices = {unit: gear_price(lists, unit) for unit in human if places(state, warband) > 0 and _has_room(step, unit)}
    affordable = {unit: price for unit, price in prices.items() if price <= max(warband[book.GOLD], 0)}
    options = [option_for(unit, hint=f"{price} gc for gear") for unit, price in affordable.items()]
    prompt, rule = "A freed prisoner would join a group. Which?", "It is human, has room, and its gear can be paid for."
    if group := state.units.get(step.choose(prompt, [*options, NEITHER], rule=rule)):
        effects.resize(step, group, 1, "a freed prisoner")
        effects.pay(step, warband, prices[group], "a freed prisoner's gear")


def favour(step: Step) -> None:
    warband = step.warband
    kinds = (kind for kind in _lists(step, warband).hirelings() if kind.role == book.HIRED)
    names = [kind.name for kind in kinds if not is_over_limit(warband, kind, more=1)]
    name = step.choose(f"A hired sword owes {warband.name} a favour, and joins for no fee. Who?", [*names, NEITHER])
    if name in names:
        _take_in(step, warband, name, name, step.task.about)
