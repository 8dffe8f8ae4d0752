"""One effect as it runs: its subject, its numbers and dice, and the lists that it begins."""

from collections.abc import Callable, Iterable

from ledger import events as e
from ledger.game import GameStep
from ledger.rulebook import Effect
from ledger.rules.expressions import dice_in, parse
from ledger.scripts.battle_scope import BattleScope
from ledger.state import Unit
from ledger.words.text import aside

MOST_TIMES = 100  # of a `times` or a `count`


class Turn:
    def __init__(self, step: GameStep, due: e.Due) -> None:
        self.step, self.due, self.why = step, due, due.why
        self.subject, self.warband = step.state.holders[due.subject], step.warband
        self.begun: list[e.Due] = []
        self.extra = 0  # what it did beyond one effect's worth

    @property
    def unit(self) -> Unit:
        return self.step.state.units[self.due.subject]

    def scope(self) -> BattleScope:
        step = self.step
        return BattleScope(step.state, self.warband, step.game, step.state.battles.get(step.origin), self.due.rolled)

    def number(self, expression: str, dice: int = 0) -> int:
        return self.scope().number(expression, self.subject, dice)

    def units(self, test: str) -> list[Unit]:
        """The living of whom it is true, in roster order."""
        scope, roster = self.scope(), list(self.step.state.units.values())
        return sorted((unit for unit in self.warband.units if scope.number(test, unit)), key=roster.index)

    def worked(self, expression: str) -> str:
        """As it was written, with what its names stand for just now."""
        scope, parts, shown = self.scope(), [parse(expression)], {}
        while parts:
            node = parts.pop()
            if node.kind in ("name", "has") or (node.kind == "call" and node.word not in ("min", "max")):
                written = node.source or (f'has("{node.word}")' if node.kind == "has" else node.word)
                shown[written] = scope.worked_out(node, self.subject)
            else:
                parts += reversed(node.parts)
        if list(shown) == [expression]:
            return expression
        return ", with ".join(filter(None, [expression, ", ".join(f"{name} {n}" for name, n in shown.items())]))

    def amount(self, expression: str, what: str, result: Callable[[int], str] | None = None) -> int:
        """The expression's number, for which its dice are asked. `result` puts that number into words."""
        if not (dice := dice_in(expression)):
            return self.number(expression)
        bare = parse(expression).kind == "dice"
        prompt = aside(f"{self.why}: roll for {self.subject.name}, {what}", "" if bare else self.worked(expression))
        told = result or (lambda number: "" if bare else str(number))
        throw = self.step.roll(dice, f"{prompt}.", self.why, lambda total: told(self.number(expression, total)))
        return self.number(expression, throw.total)

    def begin(
        self, branch: str, do: tuple[Effect, ...], subject: str = "", why: str = "", rolled: int | None = None
    ) -> None:
        if do:
            path, rolled = f"{self.due.paths()[0]}/{branch}", self.due.rolled if rolled is None else rolled
            self.begun.append(e.Due(subject or self.subject.id, path, do, why or self.why, rolled=rolled))

    def repeat(self, effect: Effect, turns: Iterable[str]) -> None:
        """Once for each of these numbers or units."""
        if left := tuple(turns):
            due = self.due
            self.begun.append(e.Due(due.subject, due.paths()[0], (effect,), due.why, rolled=due.rolled, turns=left))
