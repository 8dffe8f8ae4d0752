"""What the names in an expression stand for, as far as the books can say. A post-game adds those of its battle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from graphlib import CycleError, TopologicalSorter
from itertools import islice, repeat

from ledger.rulebook import Derived, Term, Value
from ledger.rules.expressions import Node, evaluate, parse
from ledger.rules.modifiers import modified, tags_of
from ledger.rules.names import keyword, named
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import LARGEST_NUMBER

OF_A_UNIT: dict[str, Callable[[Unit, Warband], int]] = {
    "resting": lambda unit, _: unit.status == "resting",
    "captive": lambda unit, _: unit.status == "captive",
    "cost": lambda unit, _: unit.cost,
    "gear": lambda unit, _: sum(item.cost for item in unit.items),
    "leader": lambda unit, warband: unit.id == warband.leader,
}
OF_A_WARBAND: dict[str, Callable[[State, Warband], int]] = {
    "played": lambda state, warband: len(_results(state, warband)),
    "won": lambda state, warband: _results(state, warband).count("won"),
    "assets": lambda state, warband: len(state.assets_of(warband)),
}


def _results(state: State, warband: Warband) -> list[str]:
    return [side.result for battle in state.battles.values() for side in battle.sides if side.warband == warband.id]


class Scope:
    """One warband at one moment. A name that a correction has taken out of the rules counts as 0."""

    def __init__(self, state: State, warband: Warband) -> None:
        self.state, self.warband = state, warband
        self._sums: dict[str, int] = {}
        self._formulas: dict[str, int] | None = None
        self._values: dict[Holder, dict[str, int]] = {}

    def number(self, expression: str, subject: Holder | None = None, dice: int = 0) -> int:
        """`dice` is the total of the expression's roll."""
        return self.worked_out(parse(expression), subject or self.warband, dice)

    def worked_out(self, node: Node, subject: Holder, dice: int = 0) -> int:
        [number] = self._numbers(node, [subject], dice)
        return max(-LARGEST_NUMBER, min(number, LARGEST_NUMBER))

    def _numbers(self, node: Node, subjects: Sequence[Holder], dice: int = 0) -> Iterator[int]:
        numbers = evaluate(node, partial(self._leaf, subjects, dice)) if subjects else ()
        return map(int, islice(numbers, len(subjects)))

    def _leaf(self, subjects: Sequence[Holder], dice: int, node: Node) -> Iterable[int]:
        if node.kind == "name":
            return self._name(keyword(node.word), subjects)
        if node.kind == "has":
            return map(self.has, repeat(keyword(node.word)), subjects)
        if node.kind == "dice":
            return repeat(dice)
        if node.word in ("own", "enemy"):
            return repeat(self.figure(node))
        if node.source not in self._sums:  # else one sum within another would multiply the work
            numbers = self._numbers(node.parts[0], self.warband.units)
            self._sums[node.source] = sum(map(bool, numbers) if node.word == "count" else numbers)
        return repeat(self._sums[node.source])

    def _name(self, word: str, subjects: Sequence[Holder]) -> Iterable[int]:
        """The subjects are all units, or else the warband alone."""
        value, units = self._declared.get(word), [subject for subject in subjects if isinstance(subject, Unit)]
        if units and value and value.of == "unit":
            return [self._modified(unit).get(value.name, 0) for unit in units]
        if units and word in OF_A_UNIT:
            return [OF_A_UNIT[word](unit, self.warband) for unit in units]
        if value and value.of == "warband":
            return repeat(self._modified(self.warband).get(value.name, 0))
        if word in self._roles:
            return [keyword(unit.role) == word for unit in units] or [0]
        if derived := named(word, self.state.rulebook.derived):
            return repeat(self.derived(derived))
        if word in OF_A_WARBAND:
            return repeat(OF_A_WARBAND[word](self.state, self.warband))
        return [self.otherwise(word, subject) for subject in subjects]

    def _modified(self, holder: Holder) -> dict[str, int]:
        if (values := self._values.get(holder)) is None:
            values = self._values[holder] = modified(self.state, holder)
        return values

    def otherwise(self, word: str, subject: Holder) -> int:
        rule = named(word, self.state.rulebook.house)
        return setting if rule and isinstance(setting := self.state.house[rule.name], int) else 0

    def figure(self, node: Node) -> int:
        """Of `own` or `enemy`, which only a battle has."""
        return 0

    def has(self, word: str, subject: Holder) -> int:
        count = 0
        for item in subject.items:
            count += keyword(item.name) == word or (item.key != "" and keyword(item.key) == word)
        for held in subject.conditions:
            count += keyword(held.name) == word or (held.kind != "" and keyword(held.kind) == word)
        for name in (*tags_of(self.state, subject), *self._assets):
            count += keyword(name) == word
        return count

    @cached_property
    def _declared(self) -> dict[str, Value]:
        return {keyword(name): value for name, value in reversed(self.state.declared.items())}

    @cached_property
    def _roles(self) -> set[str]:
        return {keyword(role.name) for role in self.state.rulebook.roles}

    @cached_property
    def _assets(self) -> list[str]:
        return [asset.name for asset in self.state.assets_of(self.warband)]

    def derived(self, derived: Derived) -> int:
        if not derived.formula:
            return sum(term.times * _amount(self.state, self.warband, term) for term in derived.terms)
        if self._formulas is None:  # each once and in turn, however they build on each other
            self._formulas = {}
            for name, formula in formulas_in_order(self.state.rulebook.derived)[0]:
                self._formulas[name] = self.number(formula)
        return self._formulas.get(derived.name, 0)


def formulas_in_order(derived: Iterable[Derived]) -> tuple[list[tuple[str, str]], list[str]]:
    """Each name with its formula, after those that it needs; and the names in a circle, if there is one."""
    return _in_order(tuple((each.name, each.formula) for each in derived if each.formula))


@lru_cache(maxsize=16)
def _in_order(formulas: tuple[tuple[str, str], ...]) -> tuple[list[tuple[str, str]], list[str]]:
    by_word = {keyword(pair[0]): pair for pair in formulas}
    words = {pair: [keyword(node.word) for node in parse(pair[1]).walk() if node.kind == "name"] for pair in formulas}
    needs = {pair: [by_word[word] for word in used if word in by_word] for pair, used in words.items()}
    try:
        return list(TopologicalSorter(needs).static_order()), []
    except CycleError as circle:
        return list(formulas), [name for name, _ in reversed(circle.args[1])]


def _amount(state: State, warband: Warband, term: Term) -> int:
    if term.when and not warband.has(term.when):
        return 0
    units = [unit for unit in warband.units if term.role in ("", unit.role)]
    match term.source:
        case "house":
            setting = state.house.get(term.value)
            return setting if isinstance(setting, int) else 0
        case "own":
            return warband.values.get(term.value, 0)
        case "leader":
            units = [unit for unit in units if unit.id == warband.leader]
        case "items":
            return sum(term.value in item.tags for holder in (warband, *units) for item in holder.items)
        case "gear":
            return sum(item.cost for unit in units for item in unit.items)
    return sum(unit.cost if term.value == "cost" else unit.values.get(term.value, 0) for unit in units)
