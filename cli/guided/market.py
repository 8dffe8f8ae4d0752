"""The trading step of a guided post-game."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from cli.guided import prompts
from cli.terminal.options import Session
from cli.terminal.outcomes import report
from cli.terminal.show import say
from ledger import Refusal
from ledger import commands as c
from ledger.effects import loose_gear, money
from ledger.game import Action
from ledger.rulebook import ItemKind
from ledger.rules.names import Names
from ledger.state import Holder, State, Warband

_Ask = Callable[[State, Warband], c.Command | None]


def market(session: Session, id: str) -> None:
    from cli.guided.postgame import answer

    campaign = session.campaign
    while True:
        state = campaign.timeline.state
        warband, book = state.warbands[id], state.rulebook
        menu: list[tuple[str, _Ask | None]] = [("Finish trading", None), ("Recruit", _recruit)]
        if book.purse:
            menu += [("Buy", _buy), ("Sell", _sell), ("Move gear", _give)]
        menu += [("Dismiss", _dismiss), *((a.help.split("\n")[0], partial(_perform, a)) for a in campaign.game.actions)]
        say()
        purse = f" They have {money(state, warband.values[book.purse])}." if book.purse else ""
        if not (ask := prompts.choose(f"{warband.name} may trade.{purse}", menu)):
            return
        known = {task.id for task in warband.tasks}
        try:
            if command := ask(state, warband):
                report(session, campaign.do(Names(state).exact_command(command), **session.writing), next_steps=False)
        except Refusal as refusal:
            say(str(refusal), fg="red")
        while raised := [question for question in campaign.questions(id) if question.task.id not in known]:
            answer(session, raised[0])


def _holder(message: str, holders: list[Holder], stash: str = "The stash") -> Holder | None:
    choices: list[tuple[str, Holder | None]] = [(stash if isinstance(h, Warband) else h.name, h) for h in holders]
    return prompts.choose(message, [*choices, ("Back", None)])


def _recruit(state: State, warband: Warband) -> c.Command | None:
    if not (name := prompts.name("Name (Enter to go back):", optional=True)):
        return None
    kinds = [k for k in state.unit_types.values() if warband.faction in ("", k.faction, *k.hired_by) or not k.faction]
    listed = [(f"{kind.name} ({kind.cost:{'d' if kind.role else '+d'}})", kind) for kind in kinds]
    kind = prompts.choose("Type:", [*listed, ("None of these", None)]) if kinds else None
    if kind and kind.role:
        return c.Recruit(warband.id, name, kind.key or kind.name)
    role = prompts.choose("Role:", [(role.name, role) for role in reversed(state.rulebook.roles)])
    cost = prompts.number("Cost:") if role.cost is None and not kind else None
    return c.Recruit(warband.id, name, (kind.key or kind.name) if kind else "", role.name, cost)


def _buy(state: State, warband: Warband) -> c.Command | None:
    if not (holder := _holder("For whom?", [*warband.units, warband])):
        return None
    if not (
        item := prompts.name("What? (Enter to go back)", (i.name for i in state.item_types.values()), optional=True)
    ):
        return None
    if listed := Names(state).listed_item(item):
        return c.Buy(holder.id, item) if prompts.confirm(f"Buy it for {money(state, listed.cost)}?", True) else None
    cost = prompts.number("It is not in the catalogue. Its cost:")
    return c.Buy(holder.id, item, cost, prompts.choose("Its kind:", [(kind, kind) for kind in get_args(ItemKind)]))


def _held(message: str, warband: Warband, more: list[tuple[str, tuple[str, str]]]) -> tuple[str, str]:
    """(holder, item), or nothing to go back."""
    held = [
        (f"{item.name} ({'stash' if holder is warband else holder.name})", (holder.id, item.name))
        for holder in (warband, *warband.units)
        for item in loose_gear(holder)
    ]
    return prompts.choose(message, [*more, *held, ("Back", ("", ""))])


def _sell(state: State, warband: Warband) -> c.Command | None:
    goods = [value for value in state.declared.values() if value.sold and warband[value] > 0]
    holder, item = _held("Sell what?", warband, [(f"{v.label} ({warband[v]})", (warband.id, v.name)) for v in goods])
    count = prompts.number("How many?", floor=1) if item in (value.name for value in goods) else 1
    return c.Sell(holder, item, count) if holder else None


def _give(state: State, warband: Warband) -> c.Command | None:
    holder, item = _held("Move what?", warband, [])
    taker = holder and _holder("To whom?", [other for other in (*warband.units, warband) if other.id != holder])
    return c.Give(holder, item, taker.id) if taker else None


def _dismiss(state: State, warband: Warband) -> c.Command | None:
    unit = _holder("Dismiss whom?", [*warband.units])
    return c.Dismiss(unit.id) if unit else None


def _perform(action: Action, state: State, warband: Warband) -> c.Command | None:
    holder: Holder | None = warband
    if action.on != "warband":
        holder = _holder("Who?", [*warband.units, *[warband] * (action.on == "holder")])
    if not holder:
        return None
    args = {}
    for parameter in action.parameters:
        likely = list(parameter.suggest(state, holder)) if parameter.suggest else []
        if parameter.kind == "unit" and not parameter.suggest:
            likely = [unit.id for unit in warband.units]
        ways: list[tuple[str, str | None]] = [] if parameter.required else [("None", "")]
        for word in likely:
            hint = parameter.hint(state, holder, word) if parameter.hint else ""
            ways.append((state.name_of(word) + f"  ({hint})" * bool(hint), word))
        picked = prompts.choose(f"{parameter.label}:", [*ways, ("Something else", ":"), ("Back", None)])
        if picked is None:
            return None
        args[parameter.name] = picked.lstrip(":") + prompts.name("Its name:") if picked.endswith(":") else picked
    return c.Perform(action.name, holder.id, args)
