"""One effect as it runs: its subject, its numbers and dice, and the lists that it begins."""

from collections.abc import Iterable
from itertools import groupby

from ledger import events as e
from ledger.game import GameStep
from ledger.rulebook import Effect
from ledger.rules.expressions import dice_in, parse
from ledger.scripts.battle_scope import BattleScope
from ledger.state import Unit
from ledger.words.text import aside, joined, listing

MOST_TIMES = 100  # of a `times` or a `count`
_LONGEST_SHOWN = 50  # of a formula in a reason or a prompt
_MOST_TOTALS_TRIED = 100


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
        scope, living = self.scope(), set(self.warband.units)
        return [unit for unit in self.step.state.units.values() if unit in living and scope.number(test, unit)]

    def worked(self, expression: str) -> str:
        """As it was written, with what its names stand for just now. A long one is told by its numbers alone."""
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
        if len(expression) > _LONGEST_SHOWN:
            return ", ".join(f"{name} {number}" for name, number in shown.items() if number)
        return joined(expression, ", ".join(f"{name} {number}" for name, number in shown.items()), between=", with ")

    def amount(self, expression: str, what: str) -> int:
        """The expression's number, for which its dice are asked."""
        if not (dice := dice_in(expression)):
            return self.number(expression)
        bare = parse(expression).kind == "dice"
        prompt = aside(f"{self.why}: roll for {self.subject.name}, {what}", "" if bare else self.worked(expression))
        result = None if bare else lambda total: str(self.number(expression, total))
        return self.number(expression, self.step.roll(dice, f"{prompt}.", self.why, result).total)

    def passes(self, test: str, what: str) -> bool:
        """Whoever rolls is told which totals pass, in place of the formula."""
        if not (dice := dice_in(test)):
            return bool(self.number(test))
        scope, totals = self.scope(), dice.totals()
        if len(totals) > _MOST_TOTALS_TRIED:
            needs = self.worked(test)
        else:
            runs = [
                list(run)
                for passed, run in groupby(totals, lambda n: bool(scope.number(test, self.subject, n)))
                if passed
            ]
            needs = listing((f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs), "or") or "no roll"
        prompt = f"{self.why}: roll for {self.subject.name}, {what}. It passes on {needs}."
        why = aside(self.why, f"passes on {needs}")
        throw = self.step.roll(dice, prompt, why, lambda total: "passed" if self.number(test, total) else "failed")
        return bool(self.number(test, throw.total))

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
