"""A recruit who is put together by picking. Each option is tried, so only what the lists still allow is offered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ledger import commands as c
from ledger.decide.lists import Lists
from ledger.decide.quotes import Quote, quote
from ledger.errors import Refusal
from ledger.game import Pick
from ledger.rules.questions import Option
from ledger.rules.values import money
from ledger.rules.wording import changes_in_words, free_name
from ledger.words.text import joined, whole_number

Taken = tuple[str, str]  # a pick's name, and the option's value
MOST_PICKS = 60


class Shelf(NamedTuple):
    """A pick with the options that work, each with its price in its hint."""

    pick: Pick
    options: list[Option]


class Draft:
    def __init__(self, lists: Lists, taken: Sequence[Taken] = ()) -> None:
        if len(taken) > MOST_PICKS:
            raise Refusal(f"A recruit takes {MOST_PICKS} picks and items at most.")
        self.lists, self.taken = lists, tuple(taken)
        self.state, self.game, self.warband = lists.state, lists.game, lists.warband

    def plus(self, pick: str, value: str) -> "Draft":
        return Draft(self.lists, (*self.taken, (pick, value)))

    def command(self, name: str) -> c.Recruit:
        by_pick: dict[str, tuple[str, ...]] = {}
        for pick, value in self.taken:
            by_pick[pick] = (*by_pick.get(pick, ()), value)
        kind, role, cost = (by_pick.pop(pick, ("",))[-1] for pick in ("type", "role", "cost"))
        tags, items = by_pick.pop("tag", ()), by_pick.pop("item", ())
        price = whole_number(cost, "The cost") if cost else None
        return c.Recruit(self.warband.id, name, kind, role, price, tags, item=items, picks=by_pick)

    @cached_property
    def _tried(self) -> c.Recruit:
        return self.command(free_name(self.warband, f"The new {self.state.rulebook.words.unit}"))

    @cached_property
    def _picks(self) -> list[Pick]:
        return list(self.game.picks(self.state, self.warband, self._tried))

    @cached_property
    def needs(self) -> Pick | None:
        """What must be picked before it can be recruited."""
        return next((pick for pick in self._picks if pick.required), None)

    @cached_property
    def quote(self) -> Quote:
        return quote(self.state, self.game, self.warband, self._tried)

    @property
    def price(self) -> int:
        """With its gear. In a game without money, what it is worth."""
        purse = self.state.rulebook.purse
        return sum(n for (_, value), n in self.quote.paid.items() if value.name == purse) if purse else self.quote.worth

    def in_words(self, amount: int) -> str:
        if self.state.rulebook.purse:
            return money(self.state, amount)
        return f"{self.game.cost_word(self._tried.role or self.state.rulebook.roles[-1].name)} {amount}"

    def _prices(self) -> Iterator[int]:
        """Of each way to finish it that works."""
        if self.needs:
            for option in self._options(self.needs):
                yield from self.plus(self.needs.name, option.value)._prices()
        elif not self.quote.obstacle:
            yield self.price

    def shelves(self) -> list[Shelf]:
        picks = [self.needs] if self.needs else [*self._picks, Pick("item", "Gear")]
        shelves = (Shelf(pick, list(self._working(pick))) for pick in picks)
        return [shelf for shelf in shelves if shelf.options or shelf.pick.typed]

    def _working(self, pick: Pick) -> Iterator[Option]:
        for option in self._options(pick):
            after = self.plus(pick.name, option.value)
            if prices := set(after._prices()):
                extra = min(prices) - (0 if self.needs else self.price)
                price = f"{'from ' * (len(prices) > 1)}{after.in_words(extra)}" if extra else ""
                yield option._replace(hint=joined(price, option.hint))

    def _options(self, pick: Pick) -> Iterator[Option]:
        if pick.options is not None:
            yield from pick.options
        elif pick.name == "type":
            had = Counter(unit.type for unit in self.warband.units)
            for kind in self.lists.hirelings():
                key = kind.key or kind.name
                yield Option(key, kind.name, "" if kind.limit is None else f"{kind.limit - had[key]} left")
        else:
            for item in self.lists.items():
                if not item.innate and self.game.for_sale(self.state, item):
                    yield Option(item.name, item.name, changes_in_words(self.state, item.effects))
