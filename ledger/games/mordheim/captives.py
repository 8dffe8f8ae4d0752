"""What becomes of a captive."""

from ledger import effects
from ledger.events import ItemMoved
from ledger.games.mordheim import book, experience, factions, injuries, locations, recruiting
from ledger.rules.questions import EXCHANGE, LATER, Option
from ledger.state import Unit, Warband
from ledger.step import Step

_PRICE = 5  # times a d6
# Each with the faction that it is open to, and the cause of death.
_FATES = {
    Option("sell", "sell", f"gone for good; the captors get the gear and d6 × {_PRICE} gc"): ("", "sold"),
    Option("zombie", "zombie", "dies; the captors get the gear and a Zombie"): (factions.UNDEAD, "made a Zombie"),
    Option("sacrifice", "sacrifice", "dies; the captors get the gear, and their leader 1 XP"): (
        "Possessed",
        "sacrificed",
    ),
}


def ransom(step: Step) -> None:
    state, unit = step.state, step.unit
    warband = state.warband_of(unit)
    if not (captors := state.warbands.get(unit.held_by)):
        return
    fates = {fate: why for fate, (of, why) in _FATES.items() if not of or factions.is_of(state, captors, of)}
    terms = [*effects.held_from(captors, warband), *fates, Option(LATER, LATER, "stays a captive for now")]
    prompt = f"{captors.name} hold {unit.name}. What have the two players agreed?"
    agreed = step.choose(prompt, terms, most=max(warband[book.GOLD], 0))
    if agreed.startswith(EXCHANGE):
        effects.close_ransom(step, effects.exchange(step, unit, agreed))
    elif agreed.isdecimal():
        effects.buy_back(step, unit, int(agreed))
    elif agreed != LATER:
        _do_away_with(step, unit, captors, agreed, next(why for fate, why in fates.items() if fate.value == agreed))


def _do_away_with(step: Step, unit: Unit, captors: Warband, fate: str, why: str) -> None:
    """What it brings the captors is theirs to answer at once, wherever they are in their post-game."""
    for item in effects.loose_gear(unit):
        step.emit(ItemMoved(item.id, item.name, captors.id, subject=unit.id, why=why))
    injuries.dies(step, unit, why)
    why = f"{unit.name}, {why}"
    if fate == "sell":
        locations.ask_gold(step, captors, "sale", why, _PRICE, book.INJURIES)
    elif fate == "zombie":
        recruiting.raise_zombies(step, captors, 1, why)
    elif leader := step.state.leader_of(captors):
        step.open_times("advance", leader, experience.gain(step, leader, {why: 1}), book.INJURIES)
