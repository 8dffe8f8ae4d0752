"""Buying, selling and handing over gear."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from ledger import commands as c
from ledger import effects
from ledger import events as e
from ledger.decide.groups import models_of
from ledger.decide.lists import Lists
from ledger.errors import Refusal, Remedy, near_miss
from ledger.game import Game, GameStep
from ledger.rulebook import Item
from ledger.rules.wording import to_answer
from ledger.state import Holder, Unit, Warband
from ledger.words import ids


def before_trading(game: Game, warband: Warband) -> list[e.Task]:
    """The steps of its post-game that the warband must finish before it may trade."""
    return [task for task in warband.ready_tasks() if ids.is_battle(task.origin) and task.phase < game.trading_phase]


def must_be_active(step: GameStep, warband: Warband, action: str) -> None:
    if warband.status != "active":
        step.breach("retired", warband, f"{warband.name} are {warband.status}, and cannot {action}.")


def open_for_trade(step: GameStep, holder: Holder) -> Warband:
    warband = step.state.warband_of(holder)
    effects.still_playing(holder)
    effects.still_playing(warband)
    if holder.status == "captive":
        step.breach("captive", holder, f"{holder.name} is a captive, and can do nothing until freed.")
    if waiting := before_trading(step.game, warband):
        first, remedies = to_answer(step.state, waiting)
        text = f"{warband.name} have not reached the trading step: answer {first} first."
        step.breach("order", warband, text, remedies=remedies)
    return warband


def buy(step: GameStep, command: c.Buy, *, with_recruit: bool = False) -> None:
    holder = step.names.holder(command.holder)
    lists = Lists(step.state, step.game, open_for_trade(step, holder))
    item = lists.item_named(command.item)
    if not item and command.cost is None and step.state.rulebook.purse:
        guess = near_miss(command.item, (listed.name for listed in lists.items()))
        cause = f"No catalogue prices “{command.item}”.{guess} An unlisted item"
        if with_recruit:
            raise Refusal(f"{cause} is bought afterwards, with its cost.", Remedy("at", "item"))
        raise Refusal(f"{cause} needs its cost.", Remedy("field", "cost"))
    item = item or step.game.gained(step.state, Item(command.item))
    tags = tuple(dict.fromkeys((*item.tags, *command.tag)))
    item = lists.as_bought(holder, replace(item, kind=command.kind or item.kind, tags=tags))
    item = item if command.cost is None else replace(item, cost=command.cost)
    with step.at_field("item"), checking_gear(step, holder):
        purchase(step, holder, item, command.count)
        for _ in range(command.count * models_of(holder)):
            step.game.bought(step, holder, item)


def purchase(step: GameStep, holder: Holder, item: Item, count: int = 1) -> None:
    for _ in range(count):
        step.emit(e.ItemPurchased(replace(item, id=step.new_id("i")), subject=holder.id))
    pieces = count * models_of(holder)
    effects.pay(step, step.state.warband_of(holder), item.cost * pieces, _pieces(item, pieces))


def _pieces(item: Item, count: int) -> str:
    return f"the {item.name}" if count == 1 else f"{count} × {item.name}"


def _loose(step: GameStep, holder: Holder, name: str, count: int) -> list[Item]:
    held = step.names.held_items(holder, name)
    loose = [item for item in held if not item.innate]
    if not loose:
        raise Refusal(f"The {held[0].name} is part of {holder.name}, and cannot be sold or moved.")
    if len(loose) < count:
        raise Refusal(f"{holder.name} has only {len(loose)} × {loose[0].name}.")
    return loose[:count]


def sell(step: GameStep, command: c.Sell) -> None:
    holder = step.names.holder(command.holder)
    warband = open_for_trade(step, holder)
    with step.at_field("count"):
        if step.game.sell_other(step, holder, command.item, command.count):
            return
    with checking_gear(step, holder):
        for item in _loose(step, holder, command.item, command.count):
            step.emit(e.ItemSold(item.id, item.name, subject=holder.id))
            price = step.game.sale_price(step.state, item) * models_of(holder)
            effects.earn(step, warband, price, f"sold {_pieces(item, models_of(holder))}")
            step.game.sold(step, holder, item)


def give(step: GameStep, command: c.Give) -> None:
    giver, taker = step.names.holder(command.holder), step.names.holder(command.to)
    if giver is taker:
        raise Refusal(f"{giver.name} has it already.")
    source, target = open_for_trade(step, giver), open_for_trade(step, taker)
    if source is not target:
        step.breach("gift", giver, f"Gear does not pass between {source.name} and {target.name}.")
    with step.at_field("to"), checking_gear(step, giver, taker):
        _hand_over(step, giver, command.item, taker)


def _hand_over(step: GameStep, giver: Holder, name: str, taker: Holder) -> None:
    """A group gives or takes one for each model. What it gives beyond the taker's need goes to the stash."""
    given, needed = models_of(giver), models_of(taker)
    if needed > 1 and (pieces := len(held := step.names.held_items(giver, name)) * given) < needed:
        raise Refusal(
            f"{taker.name} need {needed} × {held[0].name}, one for each model, and {giver.name} can give {pieces}."
        )
    item, *more = _loose(step, giver, name, -(-needed // max(given, 1)))
    step.emit(e.ItemMoved(item.id, item.name, taker.id, subject=giver.id))
    for other in more:
        effects.lose_item(step, giver, other, f"shared out among {taker.name}")
    if isinstance(giver, Unit):
        effects.stash_copies(step, giver, item, given * (1 + len(more)) - needed, f"from the others of {giver.name}")


@contextmanager
def checking_gear(step: GameStep, *holders: Holder) -> Iterator[None]:
    units = [holder for holder in holders if isinstance(holder, Unit)]
    before = [{fault.rule: fault.excess for fault in step.game.gear_faults(step.state, unit)} for unit in units]
    yield
    for unit, known in zip(units, before, strict=True):
        for fault in step.game.gear_faults(step.state, unit):
            if fault.excess <= known.get(fault.rule, 0) or (fault.tolerated and step.opening):
                continue
            if fault.warns:
                step.warnings.append(fault.text)
            else:
                step.breach(fault.rule, unit, fault.text, fault.excess)
