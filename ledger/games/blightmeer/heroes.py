"""Who may join, hero slots, promotions (step 2) and the lead."""

from collections.abc import Iterator, Mapping

from ledger import effects
from ledger.errors import Remedy
from ledger.events import UnitChanged
from ledger.game import Action
from ledger.games.blightmeer import book, lists
from ledger.rules.tables import row_for
from ledger.state import State, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted, listing


def heroes_of(warband: Warband) -> list[Unit]:
    return [unit for unit in warband.units if unit.role == "hero"]


def recruited(step: Step, unit: Unit) -> None:
    warband = step.state.warband_of(unit)
    with step.at_field("type"):
        lists.check_type(step, warband, unit)
    members, most = lists.members(step.state, warband), lists.most_units(step.state, warband)
    if len(members) > most and unit in members:
        step.breach("size", warband, f"{warband.name} may have {counted(most, 'unit')} at most.")
    # A sheet may bring a warband that fought its first battle on paper.
    if unit.tagged("large") and not (warband.fought or step.opening):
        text = f"{unit.name} is large, and cannot be recruited before the first battle."
        step.breach("large", unit, text, remedies=[Remedy("at", "tag")])
    if unit.role == "hero":
        with step.at_field("role"):
            _needs_a_slot(step, warband, unit)
        _leads_if_alone(step, warband, unit)


def _open_slots(state: State, warband: Warband) -> int:
    closed = max(0, (book.HERO_SLOTS.opens or 0) - state.number(book.MAX_HEROES))  # of those that it starts with
    return warband[book.HERO_SLOTS] - closed


def room(state: State, warband: Warband) -> Iterator[str]:
    for taken, most, word in (
        (lists.members(state, warband), lists.most_units(state, warband), "unit"),
        (heroes_of(warband), _open_slots(state, warband), "hero slot"),
    ):
        yield f"{max(0, most - len(taken))} of {counted(most, word)}"


def _needs_a_slot(step: Step, warband: Warband, unit: Unit) -> None:
    others = [hero.name for hero in heroes_of(warband) if hero is not unit]
    slots = _open_slots(step.state, warband)
    if len(others) < slots:
        return
    filled = f", filled by {listing(others)}" if others else ""
    text = f"{warband.name} have no hero slot free for {unit.name}: they have {slots}{filled}."
    remedies = []
    if step.opening:
        text += " A Hero slots column states how many they have."
    elif slots < step.state.number(book.MAX_HEROES):
        text += f" Another costs {_next_slot_price(step, warband)} gold."
        remedies.append(Remedy("action", HERO_SLOT.name, warband.id))
    step.breach("hero slots", warband, text, remedies=remedies)


def _leads_if_alone(step: Step, warband: Warband, hero: Unit) -> None:
    """A new warband may recruit its heroes first and its leader after them, so it must have had one or fought."""
    if not warband.leader and heroes_of(warband) == [hero] and (warband.fought or warband.tally("vacancies")):
        effects.make_leader(step, hero)


def leader(step: Step) -> None:
    if heroes := heroes_of(step.warband):
        effects.elect_leader(step, heroes)
    else:
        effects.tally(step, step.warband, "vacancies")


def slot_price(state: State, slot: int, battles: int = 0) -> int:
    return max(0, row_for(state.tables["hero_slot"], slot).amount - battles * state.number(book.SLOT_DISCOUNT))


def _next_slot_price(step: Step, warband: Warband) -> int:
    return slot_price(step.state, warband[book.HERO_SLOTS] + 1, warband.fought)


def buy_slot(step: Step, warband: Warband, _: Mapping[str, str]) -> None:
    if warband[book.HERO_SLOTS] >= (most := step.state.number(book.MAX_HEROES)):
        step.breach("hero slots", warband, f"{warband.name} can have {counted(most, 'hero slot')} at most.")
    effects.pay(step, warband, _next_slot_price(step, warband), f"hero slot {warband[book.HERO_SLOTS] + 1}")
    effects.change(step, warband, book.HERO_SLOTS, 1, "bought")


def open_promotions(step: Step, warband: Warband, promoted: list[Unit]) -> None:
    heroes, most = len(heroes_of(warband)), step.state.number(book.MAX_HEROES)
    for unit in promoted:
        if unit.role == "hero":
            step.breach("promotion", unit, f"{unit.name} is a hero already, and cannot be promoted.")
            continue
        if not (book.promotable(unit) or step.state.flag(book.BEAST_HEROES)):
            step.breach("promotion", unit, f"{unit.name} cannot be promoted: no large unit or animal becomes a hero.")
        if (heroes := heroes + 1) > most:
            text = f"{unit.name} cannot be promoted: {warband.name} may have {counted(most, 'hero', 'heroes')} at most."
            step.breach("heroes", warband, text)
        step.open("promotion", unit, book.PROMOTION, warband=warband)


def promotion(step: Step) -> None:
    unit, warband = step.unit, step.state.warband_of(step.unit)
    if unit.role != "hero":
        step.emit(UnitChanged(role="hero", subject=unit.id, why="promoted"))
        slots = warband[book.HERO_SLOTS]
        granted = step.state.flag(book.PROMOTION_ADDS_SLOT) and slots < step.state.number(book.MAX_HEROES)
        if granted or len(heroes_of(warband)) > slots:
            effects.change(step, warband, book.HERO_SLOTS, 1, f"{unit.name}'s promotion")
        _leads_if_alone(step, warband, unit)
    step.open("improve", unit, book.IMPROVEMENT, warband=step.warband)


HERO_SLOT = Action(
    "hero-slot", "Buy a hero slot", "Buy a warband its next hero slot.", "warband", buy_slot, trading=True
)
