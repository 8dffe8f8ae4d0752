"""A recruit who is put together by picking. Each option is tried, so only what the lists still allow is offered."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, get_args

from ledger import commands as c
from ledger.decide.groups import enlisted
from ledger.decide.lists import MOST_PICKS, Lists
from ledger.decide.quotes import Quote, quote
from ledger.errors import Refusal
from ledger.game import Pick
from ledger.rulebook import ItemKind
from ledger.rules.questions import Option
from ledger.rules.values import money
from ledger.rules.wording import changes_in_words, free_name
from ledger.words.text import clean_name, joined, upper_first, whole_number, within

Taken = tuple[str, str]  # a pick's name, and the option's value
GEAR = Pick("item", "Gear")


class Shelf(NamedTuple):
    pick: Pick
    taken: dict[int, str]  # the labels, by their place among all that the draft has taken
    options: list[Option]  # those that work, each with its price in its hint


class Draft:
    def __init__(self, lists: Lists, taken: Sequence[Taken] = ()) -> None:
        if len(taken) > MOST_PICKS:
            raise Refusal(f"A recruit takes {MOST_PICKS} picks and items at most.")
        self.lists, self.taken = lists, tuple((clean_name(pick), clean_name(value)) for pick, value in taken)
        self.state, self.game, self.warband = lists.state, lists.game, lists.warband

    def plus(self, pick: str, value: str) -> "Draft":
        return Draft(self.lists, (*self.taken, (pick, value)))

    def without(self, place: int) -> "Draft":
        """What came after a required pick depended on it, and goes too."""
        before = Draft(self.lists, self.taken[:place])
        return before if before.needs else Draft(self.lists, (*before.taken, *self.taken[place + 1 :]))

    def command(self, name: str = "") -> c.Recruit:
        by_pick: dict[str, tuple[str, ...]] = {}
        for pick, value in self.taken:
            by_pick[pick] = (*by_pick.get(pick, ()), value)
        kind, role, cost, count = (by_pick.pop(pick, ("",))[-1] for pick in ("type", "role", "cost", "count"))
        tags, items = by_pick.pop("tag", ()), by_pick.pop(GEAR.name, ())
        price = whole_number(cost, "The cost") if cost else None
        models = within(whole_number(count or "1", "The count"), "The count", 1, MOST_PICKS)
        return c.Recruit(self.warband.id, name or self.name, kind, role, price, tags, {}, items, by_pick, models)

    @cached_property
    def name(self) -> str:
        """If the player gives none: that of its type, unless the role says more."""
        picked = dict(self.taken)
        kind = next((kind for kind in self.lists.types if kind.stored_as == picked.get("type")), None)
        role = picked.get("role", self.state.rulebook.words.unit)
        return free_name(self.warband, upper_first(kind.name if kind and (kind.role or "role" not in picked) else role))

    @cached_property
    def _picks(self) -> list[Pick]:
        return list(self.game.picks(self.state, self.warband, self.command()))

    @cached_property
    def needs(self) -> Pick | None:
        """What must be picked before it can be recruited."""
        return next((pick for pick in self._picks if pick.required), None)

    @cached_property
    def quote(self) -> Quote:
        return quote(self.state, self.game, self.warband, self.command())

    @property
    def price(self) -> int:
        """With its gear. In a game without money, what it is worth."""
        purse = self.state.rulebook.purse
        return sum(n for (_, value), n in self.quote.paid.items() if value.name == purse) if purse else self.quote.worth

    def _in_words(self, amount: int) -> str:
        if self.state.rulebook.purse:
            return money(self.state, amount)
        return f"{self.game.cost_word(self.command().role or self.state.rulebook.roles[-1].name)} {amount}"

    def account(self) -> str:
        """Its price, and what the warband has to spend."""
        state, warband = self.state, self.warband
        purse, priced = state.declared.get(state.rulebook.purse), not (self.needs or self.quote.obstacle)
        room = joined(*self.game.room(state, warband))
        if not priced:
            left = joined(money(state, warband[purse]) if purse else "", room)
            return left and f"Left: {left}."
        if purse:
            return f"So far {self._in_words(self.price)}, which leaves {money(state, warband[purse] - self.price)}."
        return joined(f"So far {self._in_words(self.price)}.", room and f"Left before it: {room}.", between=" ")

    def shelves(self) -> list[Shelf]:
        """In the order in which they came up, with gear last."""
        shelves: dict[str, Shelf] = {}
        for place in range(len(self.taken) + 1):
            then = Draft(self.lists, self.taken[:place])
            for pick in [then.needs] if then.needs else [*then._picks, GEAR]:
                now = place == len(self.taken)
                taken = shelves[pick.name].taken if pick.name in shelves else {}
                shown = pick if now else pick._replace(left=None, typed="")
                shelves[pick.name] = Shelf(shown, taken, list(self._working(pick)) if now else [])
            for name, value in self.taken[place : place + 1]:
                shelf = shelves.setdefault(name, Shelf(Pick(name, upper_first(name), ()), {}, []))
                shelf.taken[place] = next((it.label for it in then._options(shelf.pick) if it.value == value), value)
        filled = (shelf for shelf in shelves.values() if shelf.taken or shelf.options or shelf.pick.typed)
        return sorted(filled, key=lambda shelf: shelf.pick.name == GEAR.name)

    def ruled_out(self) -> list[Quote]:
        """Of each option of the required pick that does not work, a way that fails."""
        if not (pick := self.needs):
            return []
        ways = ([*self.plus(pick.name, option.value)._finished()] for option in self._options(pick))
        return [way[0].quote for way in ways if way and all(draft.quote.obstacle for draft in way)]

    def _finished(self) -> Iterator["Draft"]:
        """Each way to make the picks that it needs."""
        if pick := self.needs:
            for option in self._options(pick):
                yield from self.plus(pick.name, option.value)._finished()
        else:
            yield self

    def _working(self, pick: Pick) -> Iterator[Option]:
        if len(self.taken) == MOST_PICKS:
            return
        for option in self._options(pick):
            after = self.plus(pick.name, option.value)
            if pick is GEAR and len(after.quote.cautions) > len(self.quote.cautions):
                continue
            if prices := {way.price for way in after._finished() if not way.quote.obstacle}:
                extra = min(prices) - (0 if self.needs else self.price)
                price = f"{'from ' * (len(prices) > 1)}{after._in_words(extra)}" if extra else "free" * (pick is GEAR)
                yield option._replace(hint=joined(price * (pick.name != "cost"), option.hint))

    def _options(self, pick: Pick) -> Iterator[Option]:
        if pick.options is not None:
            yield from pick.options
        elif pick is GEAR:
            for item in sorted(self.lists.stock(), key=lambda item: (get_args(ItemKind).index(item.kind), item.name)):
                yield Option(item.name, item.name, changes_in_words(self.state, item.effects), upper_first(item.kind))
        else:
            for kind in self.lists.hirelings():
                left = "" if kind.limit is None else f"{kind.limit - enlisted(self.warband, kind)} left"
                yield Option(kind.stored_as, upper_first(kind.name), joined(kind.role, left))
