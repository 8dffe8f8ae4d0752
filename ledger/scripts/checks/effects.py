"""Whether every effect and formula in force makes sense for each subject that it can come to have."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import takewhile

from ledger.errors import Refusal
from ledger.game import Game
from ledger.rulebook import AMOUNT_KEYS, Effect, Row, Table
from ledger.rules.dice import Dice
from ledger.rules.names import Names
from ledger.rules.scope import formulas_in_order
from ledger.rules.tables import covers
from ledger.scripts.checks.declarations import slot_fault
from ledger.scripts.checks.expressions import Setting, Vocabulary
from ledger.scripts.checks.fault import Fault
from ledger.scripts.in_force import expressions_in_force
from ledger.state import State
from ledger.words.text import listing

MOST_WRITTEN = 100_000  # characters in all of a campaign's expressions
_ENOUGH_FAULTS = 1000  # more than a refusal lists
_FOR_UNITS = ("rest", "role", "die", "robbed")
_NOT_A_UNIT = "and the subject here is a warband. A step's `for`, `each` or `pick` makes it a unit."


def effect_faults(state: State, game: Game) -> list[Fault]:
    if sum(map(len, expressions_in_force(state))) > MOST_WRITTEN:
        return [Fault(None, "", "expressions", f"together they may have {MOST_WRITTEN:,} characters at most.")]
    check = _Check(state, game)
    check.formulas()
    check.post_game()
    check.endless_tables()
    return list({(id(fault.thing), *fault[1:]): fault for fault in check.found}.values())


class _Check:
    def __init__(self, state: State, game: Game) -> None:
        self.state, self.game, self.names = state, game, Names(state)
        self.vocabulary = Vocabulary(state, game)
        self.table_named = cache(self.names.table)
        self.found: list[Fault] = []
        self.owner = ""
        rows = (row for table in state.first_rulebook.tables.values() for row in table.rows)
        shipped = [inner for row in rows for effect in row.do for inner in effect.walk()]
        self.taken = set(game.steps) - {effect.name for effect in shipped}  # what the game's rows do, a club's may
        self.rerolled = {effect.what for effect in shipped if effect.reroll}
        self.rolled: list[tuple[str, str]] = []  # each table with a kind of subject that rolls it

    @contextmanager
    def at(self, thing: object, key: str) -> Iterator[None]:
        try:
            yield
        except Refusal as fault:
            self.found.append(Fault(thing, key, self.owner, str(fault)))

    def expression(self, thing: object, key: str, text: str, setting: Setting) -> None:
        if key in ("when", "for", "bonus", "is", "pick", "each"):
            setting = setting._replace(no_dice=key)
        self.found += [Fault(thing, key, self.owner, fault) for fault in self.vocabulary.faults(text or "0", setting)]

    def formulas(self) -> None:
        derived = {each.name: each for each in self.state.rulebook.derived}
        for each in derived.values():
            self.owner = each.name
            self.expression(each, "is", each.formula, Setting("warband", in_battle=False))
        with suppress(Refusal):  # one that cannot be read has its fault already
            if circle := formulas_in_order(derived.values())[1]:
                cause = f"it is worked out from itself: {' needs '.join(circle)}."
                self.found.append(Fault(derived[circle[0]], "is", circle[0], cause))

    def post_game(self) -> None:
        book, of_warband = self.state.rulebook, Setting("warband")
        for step in book.steps:
            self.owner, setting = step.name, Setting("unit" if step.each else "warband")
            self.expression(step, "when", step.when, of_warband)
            self.expression(step, "for", step.each, setting)
            self.do(step.do, setting)
        for asset in book.assets:
            self.owner = asset.name
            self.do(asset.do, of_warband)
        for name in filter(book.has_coded, self.state.tables):
            self.rolls(name, "warband" if name in self.game.rolled_for_warbands else "unit")
        for name in self.state.tables:  # what is wrong for a unit is wrong for a warband too
            self.rolls(name, "unit")
        for name, of in self.rolled:  # which grows meanwhile
            self.owner = name
            for row in self.state.tables[name].rows:
                self.row(row, Setting(of, in_row=True, repeated=True))

    def rolls(self, table: str, of: str) -> None:
        if (table, of) not in self.rolled:
            self.rolled.append((table, of))

    def row(self, row: Row, setting: Setting) -> None:
        for value in filter(None, map(self.state.declared.get, row.change)):
            if value.of == "unit" != setting.of and not self.state.rulebook.has_coded(self.owner):
                cause = f"{value.name} is a unit's, and this table is rolled for a warband."
                self.found.append(Fault(row, "change", self.owner, cause))
        self.do(row.do, setting)

    def do(self, effects: Iterable[Effect], setting: Setting) -> None:
        for effect in takewhile(lambda _: len(self.found) < _ENOUGH_FAULTS, effects):
            self.effect(effect, setting._replace(repeated=True) if effect.times else setting)

    def effect(self, effect: Effect, setting: Setting) -> None:
        inner = setting._replace(of="unit") if effect.verb in ("pick", "each") else setting
        self.expression(effect, "when", effect.when, setting)
        self.expression(effect, "times", effect.times, setting)
        self.expression(effect, AMOUNT_KEYS.get(effect.verb, effect.verb), effect.amount, inner)
        for name, amount in effect.change.items():
            self.expression(effect, "change", amount, setting)
            with self.at(effect, "change"):
                value = self.names.changeable(name)
                if (not value or value.of == "unit") and setting.of != "unit":
                    raise Refusal(f"{name} is a unit's, {_NOT_A_UNIT}")
        with self.at(effect, effect.verb):
            self.particulars(effect, setting)
        with self.at(effect, "name"):
            if effect.name in self.taken and effect.name not in (effect.what.removesuffix(":"), *effect.change):
                raise Refusal(f"the name is taken: the game has a question called {effect.name}.")
            if fault := slot_fault(effect.name):
                raise Refusal(fault)
        for branch in effect.branches:
            self.do(branch, setting if branch is effect.otherwise else inner)

    def particulars(self, effect: Effect, setting: Setting) -> None:
        if effect.verb in _FOR_UNITS and setting.of != "unit":
            raise Refusal(f"`{effect.verb}` is for a unit, {_NOT_A_UNIT}")
        match effect.verb:
            case "roll":
                name = self.table_named(effect.what)
                if name not in self.game.rolled_by_steps:
                    _must_be_rollable(name, self.state.tables[name])
                    self.rolls(name, setting.of)
                elif effect.amount or (effect.reroll and name not in self.rerolled):
                    barred = "`bonus`" if name in self.rerolled else "`bonus` or `reroll`"
                    raise Refusal(f"the game rolls {name} itself, with no {barred}.")
                elif name not in self.game.rolled_for_warbands and setting.of != "unit":
                    raise Refusal(f"{name} is rolled for a unit, {_NOT_A_UNIT}")
                if effect.reroll and covers(effect.reroll, Dice.parse(self.state.tables[name].dice)):
                    raise Refusal(f"`reroll` covers every roll of {name}, which could then never end.")
            case "role":
                self.names.role(effect.what)
            case "condition" | "cure":
                self.condition(effect, setting)
            case "stop" if not setting.repeated:
                raise Refusal("`stop` ends a `times`, and none is around this one.")
            case "change" | "if" | "pick" | "each" | "rest" if not (effect.amount or effect.change):
                raise Refusal("this needs a value.")

    def condition(self, effect: Effect, setting: Setting) -> None:
        free = self.names.free_kind(effect.what)
        if effect.what.endswith(":") and effect.verb == "condition":
            if not free:
                kinds = listing(self.state.rulebook.free_conditions) or "none"
                raise Refusal(f"players name no condition of the kind “{effect.what[:-1]}”. `kinds` has {kinds}.")
            return
        rule = self.names.condition(effect.what)
        declared = rule in self.state.rulebook.conditions  # one that a row gives is had by whoever rolls
        if rule.of == "unit" != setting.of and not free and (declared or effect.verb == "condition"):
            raise Refusal(f"{rule.name} is a unit's, {_NOT_A_UNIT}")

    def endless_tables(self) -> None:
        endless = dict(self.state.tables)
        while ending := [name for name, table in endless.items() if self.can_end(table, endless)]:
            endless = {name: table for name, table in endless.items() if name not in ending}
        for name, table in endless.items():
            self.found.append(Fault(table, "", name, f"every row of {name} leads to another roll, and none to an end."))

    def can_end(self, table: Table, endless: Iterable[str]) -> bool:
        def ends(do: tuple[Effect, ...]) -> bool:
            for effect in do:
                if effect.verb in ("die", "stop"):
                    return True
                sure = not effect.when and (not effect.times or (effect.times.isdecimal() and effect.times.strip("0")))
                if sure and not passes(effect):
                    return False
            return True

        def passes(effect: Effect) -> bool:
            if effect.verb == "roll":
                with suppress(Refusal):
                    return self.table_named(effect.what) not in endless
            ways = {"do": [effect.do], "if": [effect.do, effect.otherwise], "choose": effect.options.values()}
            return any(ends(do) or (effect.verb == "choose" and do[0].when) for do in ways.get(effect.verb) or [()])

        return not table.rows or any(ends(row.do) for row in table.rows)


def _must_be_rollable(name: str, table: Table) -> None:
    if not table.dice:
        raise Refusal(f"{name} has no dice, so it cannot be rolled.")
    if any(row.then for row in table.rows):
        raise Refusal(f"only the game can roll {name}, since its rows go on to the game's procedures.")
