"""Rare items: an explorer seeks one, and each find allows one purchase until the next battle."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ledger import effects
from ledger.errors import Refusal, Remedy, near_miss
from ledger.events import Tallied
from ledger.game import Action, Parameter
from ledger.games.mordheim import factions, gear, locations
from ledger.games.mordheim.advances import PROMOTED
from ledger.games.mordheim.exploration import EXPLORER
from ledger.rulebook import Item
from ledger.rules.dice import Dice
from ledger.rules.names import keyword, named
from ledger.state import Holder, State, Unit, Warband
from ledger.step import Step
from ledger.words.ids import Packing
from ledger.words.text import aside, joined

_SOUGHT = "sought a rare item"  # a tally, until the next battle; so is each find
_FIND = Packing("|", 3)
_RARITY = re.compile(r"rare-([0-9]{1,2})(?:-for-(.+))?")
_PLUS = re.compile(r"plus-([1-9]?)d([2-9]|[12][0-9])(?:[x×]([0-9]{1,3}))?")


def _rarity(state: State, holder: Holder, item: Item) -> int | None:
    """The lowest that applies to this seeker, if it is rare for them at all."""
    warband, marks = state.warband_of(holder), filter(None, map(_RARITY.fullmatch, item.tags))

    def applies(to: str | None) -> bool:
        return not to or factions.is_of(state, warband, to) or (isinstance(holder, Unit) and factions.is_a(holder, to))

    return min((int(mark[1]) for mark in marks if applies(mark[2])), default=None)


def _plus(item: Item) -> tuple[Dice, int] | None:
    """The dice that are added to its price, and what they are multiplied by."""
    mark = next(filter(None, map(_PLUS.fullmatch, item.tags)), None)
    return (Dice(int(mark[1] or 1), int(mark[2])), int(mark[3] or 1)) if mark else None


def _price_in_words(item: Item) -> str:
    dice, times = _plus(item) or ("", 1)
    return f"{joined(str(item.cost), str(dice), between=' + ')}{f' × {times}' * (times > 1)} gc"


def seek(step: Step, hero: Unit, args: Mapping[str, str]) -> None:
    item = gear.listed(step.state, Item(args["item"]))
    if (needed := _rarity(step.state, hero, item)) is None:
        guess = near_miss(args["item"], _seekable(step.state, hero)) * (not step.names.listed_item(item.name))
        raise Refusal(f"The catalogue has no rare item called “{args['item']}”.{guess}", Remedy("at", "item"))
    if not (hero.tally(EXPLORER) or hero.tally(PROMOTED)):
        step.breach("seeker", hero, f"{hero.name} cannot seek: only a hero who explored after the last battle can.")
    elif hero.tally(_SOUGHT):
        step.breach("sought", hero, f"{hero.name} has {_SOUGHT} already, and cannot again before a battle.")
    effects.tally(step, hero, _SOUGHT, passing=True)
    effects.no_effect(step, hero, f"{hero.name} goes to seek the {item.name}.")
    step.open("rarity" if needed else "price", hero, about=item.name, amount=needed)


def rarity(step: Step) -> None:
    hero, name, needed = step.unit, step.task.about, step.task.amount
    bonuses = {
        "Streetwise": 2 * bool(named("Streetwise", hero.conditions)),
        "a Jewel": int(gear.carries(hero, locations.JEWEL)),
        "Marienburg": int(factions.is_of(step.state, step.warband, "Marienburg")),
    }
    least, told = needed - sum(bonuses.values()), [f"{bonus:+d} {why}" for why, bonus in bonuses.items() if bonus]
    why = aside(f"{name}, rarity {needed}", *told)
    prompt = f"{hero.name} seeks the {why}, and finds one on {max(least, 2)} or more."
    if step.roll(Dice(2, 6), prompt, why, lambda total: "found" if total >= least else "not found").total >= least:
        step.open("price", hero, about=name)


def price(step: Step) -> None:
    item, extra = gear.listed(step.state, Item(step.task.about)), 0
    if plus := _plus(item):
        prompt = f"The {item.name} costs {_price_in_words(item)}. Roll for its price."
        extra = plus[1] * step.roll(plus[0], prompt, f"Price of the {item.name}").total
    effects.tally(step, step.warband, _FIND.pack("found", str(extra), keyword(item.name)), passing=True)
    effects.no_effect(step, step.warband, f"{step.warband.name} may buy one {item.name}, for {item.cost + extra} gc.")


def _finds(warband: Warband, item: Item) -> list[tuple[int, str]]:
    """Those that are left, the cheapest first: what was rolled on top of the price, and the tally."""
    left = ((_FIND.unpack(tally), tally) for tally, count in warband.passing.items() if count > 0)
    return sorted((int(parts[1]), tally) for parts, tally in left if parts[2:] == [keyword(item.name)])


def as_bought(state: State, holder: Holder, item: Item) -> Item:
    finds = _finds(state.warband_of(holder), item)
    return replace(item, cost=item.cost + finds[0][0]) if finds else item


def take_find(step: Step, warband: Warband, item: Item) -> None:
    """Several that are bought at once are priced as the first, and a dearer one costs the difference."""
    if not warband.fought or _rarity(step.state, warband, gear.listed(step.state, item)) is None:
        return
    if not (finds := _finds(warband, item)):
        text = f"The {item.name} is rare. A hero must first seek and find one, for each that is bought."
        step.breach(f"rare:{item.name}", warband, text)
        return
    (extra, tally), taken = finds[0], (event.tally for event in step.events if isinstance(event, Tallied))
    first = next((int(parts[1]) for parts in map(_FIND.unpack, taken) if parts[2:] == [keyword(item.name)]), extra)
    effects.tally(step, warband, tally, -1, passing=True)
    effects.pay(step, warband, extra - first, f"a dearer {item.name}")


def _seekable(state: State, holder: Holder) -> Iterator[str]:
    items = {item.name: item for item in (*state.item_types.values(), *gear.forged(state).items)}
    rarities = {name: _rarity(state, holder, item) for name, item in items.items()}
    return (name for _, name in sorted((rarity, name) for name, rarity in rarities.items() if rarity is not None))


def _terms(state: State, holder: Holder, name: str) -> str:
    item = gear.listed(state, Item(name))
    needed = _rarity(state, holder, item)
    return joined(f"rare {needed}" if needed else "", _price_in_words(item))


ACTION = Action(
    "seek",
    "Seek a rare item",
    "Send a hero who explored to look for a rare item, which can be bought if it is found.",
    "unit",
    seek,
    (Parameter("item", "The rare item", suggest=_seekable, hint=_terms, lacking=lambda *_: "No item is rare."),),
    trading=True,
)
