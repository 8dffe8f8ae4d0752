"""The trading step of a guided post-game."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from cli.guided import prompts
from cli.guided.answers import answer
from cli.guided.picking import picked_recruit
from cli.terminal.options import Session
from cli.terminal.outcomes import report
from cli.terminal.remedies import warn, worded
from cli.terminal.show import say
from ledger import Refusal
from ledger import commands as c
from ledger.decide.offers import Market
from ledger.games import Action
from ledger.rulebook import ItemKind
from ledger.rules import Names, money
from ledger.state import Holder, Unit, Warband
from ledger.words.text import aside, joined

_Ask = Callable[[Market], c.Command | None]


def trade(session: Session, id: str) -> None:
    campaign = session.campaign
    while True:
        state = campaign.timeline.state
        warband, book = state.warbands[id], state.rulebook
        market = campaign.allowed.market(warband)
        menu: list[tuple[str, _Ask | None]] = [("Finish trading", None)]
        if market.may_recruit:
            menu.append(("Recruit", _recruit))
            menu += [("Recruit one that is not listed", _typed_recruit)] if market.draft() else []
            menu += [("Add to a group", _reinforce)] if market.groups() else []
        if market.has_shop:
            menu += [("Buy", _buy), ("Sell", _sell), ("Move gear", _give)]
        menu += [("Dismiss", _dismiss), *((a.help.split("\n")[0], partial(_perform, a)) for a in campaign.game.actions)]
        say()
        warn(*market.cautions())
        purse = f" They have {money(state, warband.values[book.purse])}." if book.purse else ""
        if not (ask := prompts.choose(f"{warband.name} may trade.{purse}", menu)):
            return
        known = {task.id for task in warband.tasks}
        try:
            if command := ask(market):
                report(
                    session.campaign,
                    campaign.do(Names(state).exact_command(command), **session.writing),
                    next_steps=False,
                )
        except Refusal as refusal:
            say(worded(refusal), fg="red")
        while raised := [question for question in campaign.questions(id) if question.task.id not in known]:
            answer(session, raised[0])


def _holder(message: str, holders: list[Holder], stash: str = "The stash") -> Holder | None:
    choices: list[tuple[str, Holder | None]] = [(stash if isinstance(h, Warband) else h.name, h) for h in holders]
    return prompts.choose(message, [*choices, ("Back", None)])


def _recruit(market: Market) -> c.Command | None:
    return picked_recruit(draft) if (draft := market.draft()) else _typed_recruit(market)


def _typed_recruit(market: Market) -> c.Command | None:
    if not (name := prompts.name("Name (Enter to go back):", optional=True)):
        return None
    listed = [(f"{kind.name} ({market.price_tag(kind)})", kind) for kind in market.types()]
    kind = prompts.choose("Type:", [*listed, ("None of these", None)]) if listed else None
    key = kind.stored_as if kind else ""
    if kind and kind.role:
        return c.Recruit(market.warband.id, name, key, count=_models(market, kind.role))
    prices = [(role, market.price(kind, role)) for role in reversed(market.state.rulebook.roles)]
    roles = [(aside(role.name, str(price or "")), (role, price)) for role, price in prices]
    role, price = prompts.choose("Role:", roles)
    cost = prompts.number(f"{market.game.cost_word(role.name)}:") if price is None else None
    return c.Recruit(market.warband.id, name, key, role.name, cost, count=_models(market, role.name))


def _models(market: Market, role: str) -> int:
    return prompts.number("How many models?", 1, 1) if market.state.rulebook.is_group(role) else 1


def _how_many(prices: dict[int, str]) -> int:
    """0 to go back. Where no number works, one is tried, so that its refusal says why."""
    ways = [(f"{count}, for {price}", count) for count, price in prices.items()]
    return prompts.choose("How many?", [*ways, ("Back", 0)]) if ways else 1


def _reinforce(market: Market) -> c.Command | None:
    if not isinstance(group := _holder("Which group?", [*market.groups()]), Unit):
        return None
    quotes = market.reinforcements(group)
    count = _how_many({count: market.outlay(quoted) for count, quoted in quotes.items() if not quoted.obstacle})
    return c.Recruit(market.warband.id, group.name, count=count) if count else None


def _buy(market: Market) -> c.Command | None:
    if not (holder := _holder("For whom?", [*market.warband.units, market.warband])):
        return None
    if market.warband.lists and (wares := [ware.item for ware in market.wares(holder) if ware.shown]):
        priced = [(aside(it.name, money(market.state, it.cost) if it.cost else ""), it.name) for it in wares]
        choices: list[tuple[str, str | None]] = [*priced, ("Something else", ""), ("Back", None)]
        if (picked := prompts.choose(joined("What?", market.purse(), between=" "), choices)) is None:
            return None
        if picked:
            tags = prompts.tick("Any of these?", [(tag, tag) for tag in market.variants(holder, picked)])
            return c.Buy(holder.id, picked, tag=tuple(tags))
    if not (item := prompts.name("What? (Enter to go back)", (item.name for item in market.stock()), optional=True)):
        return None
    if listed := market.lists.item_named(item):
        price = money(market.state, market.lists.as_bought(holder, listed).cost)
        return c.Buy(holder.id, item) if prompts.confirm(f"Buy it for {price}?", True) else None
    cost = prompts.number("It is not in the catalogue. Its cost:")
    return c.Buy(holder.id, item, cost, prompts.choose("Its kind:", [(kind, kind) for kind in get_args(ItemKind)]))


def _held(message: str, market: Market, more: list[tuple[str, tuple[str, str]]]) -> tuple[str, str]:
    """(holder, item), or nothing to go back."""
    held = [
        (f"{item} ({'stash' if holder is market.warband else holder.name})", (holder.id, item))
        for holder in (market.warband, *market.warband.units)
        for item in market.gear(holder)
    ]
    return prompts.choose(message, [*more, *held, ("Back", ("", ""))])


def _sell(market: Market) -> c.Command | None:
    warband, goods = market.warband, market.goods(market.warband)
    holder, item = _held("Sell what?", market, [(f"{v.label} ({warband[v]})", (warband.id, v.name)) for v in goods])
    count = 1
    if sold := next((value for value in goods if value.name == item), None):
        lots = market.lots(warband, sold).items()
        count = _how_many({number: money(market.state, quoted.earned) for number, quoted in lots if quoted.earned})
    return c.Sell(holder, item, count) if holder and count else None


def _give(market: Market) -> c.Command | None:
    holder, item = _held("Move what?", market, [])
    others = [other for other in (*market.warband.units, market.warband) if other.id != holder]
    taker = holder and _holder("To whom?", others)
    return c.Give(holder, item, taker.id) if taker else None


def _dismiss(market: Market) -> c.Command | None:
    unit = _holder("Dismiss whom?", [*market.warband.units])
    if not isinstance(unit, Unit):
        return None
    if unit.count > 1:
        return c.Dismiss(unit.id, prompts.number(f"How many of the {unit.count}?", None, 1, unit.count))
    warnings = " ".join(market.dismissal(unit).warnings)
    return c.Dismiss(unit.id) if not warnings or prompts.confirm(f"{warnings} Dismiss {unit.name}?") else None


def _perform(action: Action, market: Market) -> c.Command | None:
    able = [holder for holder in (*market.warband.units, market.warband) if action in market.actions(holder)]
    if not (holder := market.warband if action.on == "warband" else _holder("Who?", able)):
        return None
    args = {}
    for parameter in market.parameters(action, holder):
        if parameter.kind == "units":
            others = [(way.label, way.value) for way in market.suggestions(parameter, holder)]
            args[parameter.name] = ",".join(prompts.tick(f"{parameter.label}:", others))
            continue
        ways: list[tuple[str, str | None]] = [] if parameter.required else [("None", "")]
        ways += [(aside(way.label, way.hint), way.value) for way in market.suggestions(parameter, holder)]
        picked = prompts.choose(f"{parameter.label}:", [*ways, ("Something else", ":"), ("Back", None)])
        if picked is None:
            return None
        args[parameter.name] = picked.lstrip(":") + prompts.name("Its name:") if picked.endswith(":") else picked
    return c.Perform(action.name, holder.id, args)
