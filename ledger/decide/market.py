"""What a warband can recruit, buy, sell and do between battles, with the prices that the deciders will take."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.drafts import Draft, Taken
from ledger.decide.groups import enlisted, group_named, models_of
from ledger.decide.lists import Lists, hire
from ledger.decide.prepare import MOST_AT_ONCE
from ledger.decide.quotes import Account, Quote, amount_of, balance, quote
from ledger.decide.trade import before_trading
from ledger.effects import loose_gear
from ledger.errors import Overrulable
from ledger.game import Action, Aid, Game, Parameter
from ledger.rulebook import MODELS, REST, Item, Role, UnitType, Value
from ledger.rules.names import kind_of
from ledger.rules.questions import Option, Question
from ledger.rules.wording import free_name
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import listing


class Deal(NamedTuple):
    """One of the game's actions, as a holder could take it now."""

    action: Action
    quote: Quote  # of a way that works, if any does
    choices: dict[Parameter, list[Option]]  # an empty value leaves the parameter out
    price: str  # where every choice costs the same
    means: str  # what there is to pay with


class Ware(NamedTuple):
    item: Item  # at this buyer's price
    quote: Quote
    shown: bool  # a warband with lists sees only what it may take; any other sees every price


class Stakes(NamedTuple):
    """What to know before answering a question."""

    means: str
    warnings: list[tuple[Option, str]]
    aids: list[Aid]


def _ways(choices: dict[Parameter, list[Option]]) -> Iterator[tuple[Option, ...]]:
    yield from product(*(options[:1] if each.rare else options for each, options in choices.items()))
    for rare in (each for each in choices if each.rare):
        others = {each: options if each.required else options[:1] for each, options in choices.items()}
        yield from product(*(others | {rare: choices[rare][1:]}).values())


class Market:
    def __init__(self, state: State, game: Game, warband: Warband) -> None:
        self.state, self.game, self.warband = state, game, warband
        self.lists = Lists(state, game, warband)
        self.may_trade = warband.status == "active" and not before_trading(game, warband)
        self.may_recruit = self.may_trade and not (game.musters and state.musters_of(warband))

    def _quote(self, command: c.Command) -> Quote:
        return quote(self.state, self.game, self.warband, command)

    def _means(self, accounts: Iterable[Account]) -> str:
        values: dict[str, list[Value]] = {}
        for id, value in dict.fromkeys(accounts):
            values.setdefault(id, []).append(value)
        return " ".join(balance(self.state, self.state.holders[id], held) for id, held in values.items())

    def _purse(self) -> list[Account]:
        purse = self.state.declared.get(self.state.rulebook.purse)
        return [(self.warband.id, purse)] if purse else []

    def purse(self) -> str:
        return self._means(self._purse())

    def cautions(self) -> list[str]:
        return list(self.game.cautions(self.state, self.warband))

    def tags(self, *, of_items: bool = False) -> list[str]:
        return [tag for tag in self.state.rulebook.tags if (tag in self.game.item_tags) == of_items]

    # Recruits

    def types(self) -> list[UnitType]:
        return self.lists.hirelings()

    def draft(self, taken: Sequence[Taken] = ()) -> Draft | None:
        """None where the warband has no lists to pick from."""
        return Draft(self.lists, taken) if self.warband.lists and self.types() else None

    def price(self, kind: UnitType | None, role: Role | None = None) -> int | None:
        """Of a recruit. None means that the player has to give it."""
        return hire(self.state, self.game, kind, role.name if role else "").price

    def price_tag(self, kind: UnitType) -> str:
        return f"{kind.cost:+d}" if self._adds_to_a_role(kind) else str(self.price(kind))

    def _adds_to_a_role(self, kind: UnitType) -> bool:
        """A type without a role of its own adds to the price of the role that is picked, if roles have prices."""
        return not kind.role and any(role.cost for role in self.state.rulebook.roles)

    def cost_wanted(self, recruit: c.Recruit) -> str:
        """The game's word for the recruit's cost, if that is neither given nor listed."""
        if recruit.cost is not None or recruit.type or group_named(self.state, self.warband, recruit.name):
            return ""
        role, _, price = hire(self.state, self.game, None, recruit.role)
        return self.game.cost_word(role.name) if price is None else ""

    def enlisted(self, kind: UnitType) -> int:
        return enlisted(self.warband, kind)

    def roles(self) -> dict[Role, Quote]:
        """Whether there is a place for each, whatever its price. With lists, the rest of the recruit decides."""
        if self.may_recruit and self.draft():
            return dict.fromkeys(self.state.rulebook.roles, Quote())
        return {role: self._hiring(role.name, role=role.name, cost=0) for role in self.state.rulebook.roles}

    def hiring(self, kind: UnitType) -> Quote:
        """A type whose price waits for a role cannot be judged yet."""
        return Quote() if self._adds_to_a_role(kind) else self._hiring(kind.name, kind.stored_as)

    def _hiring(self, what: str, kind: str = "", role: str = "", cost: int | None = None) -> Quote:
        return self._quote(c.Recruit(self.warband.id, free_name(self.warband, f"a new {what}"), kind, role, cost))

    def statistics(self) -> list[Value]:
        optional = (value for value in self.state.declared.values() if value.of == "unit" and value.opens is None)
        return [value for value in optional if value not in (MODELS, REST)]

    def stated_values(self) -> dict[Value, str]:
        """The opening values that a player may give for a recruit of some role, each with its limits in words."""
        stated = (self.game.stated_values(self.state, self.warband, role) for role in self.state.rulebook.roles)
        return {self.state.declared[name]: limits for values in stated for name, limits in values.items()}

    def groups(self) -> list[Unit]:
        return [unit for unit in self.warband.units if self.state.rulebook.is_group(unit.role)]

    def reinforcements(self, group: Unit) -> dict[int, Quote]:
        """For one more model, for two and so on, up to the first number that is ruled out."""
        quotes = {}
        for count in range(1, MOST_AT_ONCE + 1):
            quotes[count] = self._quote(c.Recruit(self.warband.id, group.name, count=count))
            if quotes[count].obstacle:
                break
        return quotes

    def outlay(self, quoted: Quote) -> str:
        return listing(amount_of(self.state, value, amount) for (_, value), amount in quoted.paid.items())

    def dismissal(self, unit: Unit) -> Quote:
        return self._quote(c.Dismiss(unit.id))

    # Gear

    def stock(self) -> list[Item]:
        return self.lists.stock()

    @property
    def has_shop(self) -> bool:
        return bool(self.state.rulebook.purse or (self.warband.lists and self.stock()))

    def wares(self, holder: Holder) -> list[Ware]:
        items = (self.lists.as_bought(holder, item) for item in self.stock())
        quoted = ((item, self.purchase(holder, item)) for item in items)
        return [Ware(item, q, not (self.warband.lists and (q.obstacle or q.cautions))) for item, q in quoted]

    def variants(self, holder: Holder, *names: str) -> list[str]:
        """The tags that a buyer may add, where they make a difference to one of these items."""

        def matters(tag: str, item: Item) -> bool:
            plain, varied = (
                self.lists.as_bought(holder, replace(item, tags=item.tags + more)) for more in ((), (tag,))
            )
            return plain.cost != varied.cost

        items = list(filter(None, map(self.lists.item_named, names)))
        return [tag for tag in sorted(self.game.variants) if any(matters(tag, item) for item in items)]

    def purchase(self, holder: Holder, item: Item | None = None) -> Quote:
        """Without an item, whether the holder can buy anything at all."""
        if item:
            return self._quote(c.Buy(holder.id, item.name))
        quotes = (self._quote(c.Buy(holder.id, "new gear", 0, kind)) for kind in ("gear", "armour"))
        return min(quotes, key=lambda quoted: bool(quoted.obstacle))

    def counts(self, holder: Holder) -> Counter[str]:
        return Counter(item.name for item in holder.items)

    def gear(self, holder: Holder) -> dict[str, int]:
        """What it can sell or hand over, by name, with what a sale brings. Of several alike, the latest goes."""
        return {item.name: self.game.sale_price(self.state, item) * models_of(holder) for item in loose_gear(holder)}

    def sale(self, holder: Holder, name: str, count: int = 1) -> Quote:
        return self._quote(c.Sell(holder.id, name, count))

    def takers(self, holder: Holder, name: str) -> dict[Holder, Quote]:
        others = (other for other in (self.warband, *self.warband.units) if other is not holder)
        return {other: self._quote(c.Give(holder.id, name, other.id)) for other in others}

    def goods(self, holder: Holder) -> list[Value]:
        """Values that it can sell as it would an item."""
        return [value for value in self.state.declared.values() if value.sold and holder[value] > 0]

    def lots(self, holder: Holder, goods: Value) -> dict[int, Quote]:
        sizes = range(1, min(holder[goods], MOST_AT_ONCE) + 1)
        return {count: self.sale(holder, goods.name, count) for count in sizes}

    # The game's own actions, and questions

    def actions(self, holder: Holder) -> list[Action]:
        return [action for action in self.game.actions if action.on in ("holder", kind_of(holder))]

    def suggestions(self, parameter: Parameter, holder: Holder) -> list[Option]:
        """A name of the player's own follows a value that ends in a colon."""
        likely = [unit.id for unit in self.warband.units if parameter.kind == "unit"]
        if parameter.suggest:
            likely = list(parameter.suggest(self.state, holder))
        words, hint = parameter.words or self.state.name_of, parameter.hint or (lambda *_: "")
        return [Option(word, words(word), hint(self.state, holder, word)) for word in likely]

    def parameters(self, action: Action, holder: Holder) -> list[Parameter]:
        return [each for each in action.parameters if not each.rare or self.suggestions(each, holder)]

    def deal(self, action: Action, holder: Holder, *, overruling: bool = False) -> Deal:
        """Every way to fill in the action is tried. Choices that break a rule are left to somebody `overruling`."""
        choices = {
            parameter: [*([] if parameter.required else [Option("", "None")]), *self.suggestions(parameter, holder)]
            for parameter in action.parameters
        }
        ways = {way: self._performance(action, holder, way) for way in _ways(choices)}
        choices = {each: options for each, options in choices.items() if not each.rare or options[1:]}
        working = {way: quoted for way, quoted in ways.items() if not quoted.obstacle}
        quotes = list((working or ways).values())
        if not quotes:
            lacking = next(parameter.lacking for parameter, options in choices.items() if not options)
            quotes = [Quote(Overrulable([lacking(self.state, holder)]))]
        for place, parameter in enumerate(() if overruling else action.parameters):
            if parameter in choices:
                choices[parameter] = [each for each in choices[parameter] if any(w[place] == each for w in working)]
        price = self.outlay(quotes[0]) if all(quoted.paid == quotes[0].paid for quoted in quotes) else ""
        return Deal(action, quotes[0], choices, price, self._means(key for quoted in quotes for key in quoted.paid))

    def _performance(self, action: Action, holder: Holder, way: Iterable[Option]) -> Quote:
        typed = (f"{option.value}…" if option.value.endswith(":") else option.value for option in way)
        args = {parameter.name: word for parameter, word in zip(action.parameters, typed, strict=True) if word}
        return self._quote(c.Perform(action.name, holder.id, args))

    def stakes(self, question: Question) -> Stakes:
        """Of one of the warband's own questions, or of the terms for one of its own units."""
        task = question.task
        answer = partial(c.Ransom, task.subject) if question.bargains else partial(c.Answer, task.id)
        quotes = {option: self._quote(answer(option.value)) for option in question.options if not question.many}
        accounts = [*(self._purse() if question.bargains else ()), *(key for q in quotes.values() for key in q.paid)]
        warnings = [(option, " ".join(quoted.warnings)) for option, quoted in quotes.items() if quoted.warnings]
        aids = {aid.words: aid for aid in self.game.aids(self.state, task) if not self._quote(aid.command).obstacle}
        return Stakes(self._means(accounts), warnings, list(aids.values()))
