"""The workbench on which one act is decided: it reads the state, asks, and emits events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ledger import events as e
from ledger.errors import Refusal, Remedy, at_field, names_a_field
from ledger.log import Waiver
from ledger.log.fold import apply
from ledger.log.invariants import fault
from ledger.rulebook import Effect, Row
from ledger.rules.dice import Dice, Throw
from ledger.rules.names import Names
from ledger.rules.pools import Pool
from ledger.rules.questions import Option, Question, Unanswered, option_for
from ledger.rules.tables import among, row_for
from ledger.state import Battle, Holder, State, Unit, Warband
from ledger.words import ids


class Rolled(NamedTuple):
    row: Row
    total: int  # with any bonus
    subject: str = ""  # of its `do`, if not the task's


class Step:
    """An emitted event applies at once, so a rule always reads the current state.

    A step asks one question at most, and before it emits anything. A follow-up is another task.
    """

    task: e.Task  # only in a step of a task

    def __init__(self, state: State, act: str) -> None:
        self.state, self.act = state, act
        self.events: list[e.Event] = []
        self.breaches: list[Waiver] = []
        self.remedies: list[Remedy] = []  # for the breaches
        self.warnings: list[str] = []
        self.origin, self.phase = act, 0  # of the tasks that it opens
        self.opening = False  # the act is an opening balance, which earns and asks nothing
        self.new_rule = ""  # a rule that it follows and an earlier release did not, so that an older record may differ
        self.given = ""
        self.rolled_by: e.Decider = "person"
        self.rolled: Rolled | None = None  # by `follow`, where the row has a `do` that is still to run
        self.follows: tuple[str, ...] = ()  # see `Task.follows`
        self._minted: dict[str, int] = {}

    @property
    def names(self) -> Names:
        return Names(self.state, stored=True)

    @property
    def subject(self) -> Holder:
        return self.state.holders[self.task.subject]

    @property
    def unit(self) -> Unit:
        return self.state.units[self.task.subject]

    @property
    def warband(self) -> Warband:
        return self.state.warbands[self.task.warband]

    @property
    def battle(self) -> Battle:
        return self.state.battles[self.origin]

    def emit(self, event: e.Event) -> None:
        if cause := fault(self.state, event):
            raise Refusal(f"That cannot be done: {cause}.")
        apply(self.state, event)
        self.events.append(event)

    def new_id(self, prefix: str) -> str:
        """An id that derives from the act, so that it is the same whenever the act is run again."""
        count = self._minted[prefix] = self._minted.get(prefix, 0) + 1
        return ids.made_id(prefix, self.act, count)

    def breach(self, rule: str, subject: Holder, text: str, degree: int = 0, remedies: Iterable[Remedy] = ()) -> None:
        """The act breaks a game rule. It is refused unless somebody overrules."""
        self.breaches.append(Waiver(rule, subject.id, text, degree=degree))
        self.remedies += remedies

    @contextmanager
    def at_field(self, name: str) -> Iterator[None]:
        """What is refused or breached inside is the fault of this field of the command, unless it names another."""
        breaches, remedies = len(self.breaches), len(self.remedies)
        with at_field(name):
            yield
        if self.breaches[breaches:] and not names_a_field(self.remedies[remedies:]):
            self.remedies.append(Remedy("at", name))

    def open(
        self,
        slot: str,
        subject: Holder,
        phase: int | None = None,
        *,
        about: str = "",
        amount: int = 0,
        warband: Warband | None = None,
        script: e.Script | None = None,
        reroll: str = "",
    ) -> None:
        """Open a task of the subject's warband; without a phase, a follow-up that later steps wait for."""
        count = 1
        while (id := ids.question_id(self.origin, subject.id, slot, count)) in self.state.asked:
            count += 1
        owner = warband or self.state.warband_of(subject)
        follows = tuple(root for root in self.follows if not script or root != script.root)
        task = e.Task(id, owner.id, self.phase if phase is None else phase, about, amount, script, follows, reroll)
        self.emit(e.TaskOpened(task))

    def open_times(self, table: str, unit: Unit, times: int, phase: int | None = None) -> None:
        """Open the step that rolls on this table so many times, each once the last and its follow-ups are done."""
        if times > 1:
            root = ids.script_root(table, "rolls", unit.id, self.phase if phase is None else phase)
            script = e.Script(root, (e.Due(unit.id, root, (Effect("roll", table, times=str(times)),), ""),))
            self.open(ids.slot_of_root(root), unit, phase, script=script)
        elif times:
            self.open(table, unit, phase)

    def close(self, task: e.Task) -> None:
        """Finish another task without running it."""
        self.emit(e.TaskFinished(task.id))

    def roll(self, dice: Dice, prompt: str, why: str, result: Callable[[int], str] | None = None) -> Throw:
        """`result` puts a total into words."""
        throw = self._throw(Question(self.task, prompt, dice))
        row = result(throw.total) if result else ""
        self.emit(e.DiceRolled(str(dice), *throw, self.rolled_by, row=row, subject=self.task.subject, why=why))
        return throw

    def roll_pool(self, dice: Dice, prompt: str, why: str, result: Callable[[Pool], str]) -> Pool:
        throw = self._throw(Question(self.task, prompt, dice._replace(each=True)))
        row = result(pool := Pool(throw.faces))
        self.emit(e.DiceRolled(str(dice), *throw, self.rolled_by, row=row, subject=self.task.subject, why=why))
        return pool

    def roll_on(self, name: str, prompt: str, *, dice: Dice | None = None, bonus: int = 0) -> Row:
        rolled = self.look_up(name, prompt, dice=dice, bonus=bonus)
        return self.follow(name, rolled)

    def look_up(self, name: str, prompt: str, *, dice: Dice | None = None, bonus: int = 0) -> Rolled:
        """As `roll_on`, for a row that may yet be set aside, or is for somebody else."""
        rolled = self.throw_on(name, prompt, dice, bonus, lambda total: f"{bonus:+d}")
        assert rolled
        return rolled

    def follow(self, table: str, rolled: Rolled) -> Row:
        """The row's `do` is the engine's to run, once this step and the follow-ups that it opens next are done."""
        if rolled.row.do:
            self.rolled = rolled
            self.follows += (ids.row_root(self.task.id, self.task.phase, table, rolled.row.roll),)
        return rolled.row

    def throw_on(
        self, name: str, prompt: str, dice: Dice | None, bonus: int, told: Callable[[int], str], reroll: str = ""
    ) -> Rolled | None:
        """`told` words the bonus, given the total with it. Dice that have to be rolled again give nothing."""
        table = self.state.tables[name]
        dice = dice or Dice.parse(table.dice)
        throw = self._throw(Question(self.task, prompt, dice, name))
        row = None if among(reroll, throw.total) else row_for(table, throw.total + bonus)
        why = f"{table.label}, {told(throw.total + bonus)}" if bonus and row else table.label
        result = row.name if row else "roll again"
        self.emit(e.DiceRolled(str(dice), *throw, self.rolled_by, name, result, subject=self.task.subject, why=why))
        return Rolled(row, throw.total + bonus) if row else None

    def _throw(self, question: Question) -> Throw:
        assert question.dice and not self.events, "a step asks first"
        if not self.given:
            raise Unanswered(question)
        return question.dice.read(self.given)

    def choose(
        self,
        prompt: str,
        options: Iterable[Option | str] = (),
        *,
        many: bool = False,
        text: str | None = None,
        most: int | None = None,
        always: bool = False,
        rule: str = "",
        between: tuple[int, int] | None = None,
        faces: bool = False,
    ) -> str:
        """A sole legal option is taken without asking, unless `always`. With none, the answer is empty."""
        assert not self.events, "a step asks first"
        offered = tuple(Option(option, option) if isinstance(option, str) else option for option in options)
        question = Question(self.task, prompt, None, "", offered, many, text, rule, most, between=between, faces=faces)
        closed = text is None and most is None
        if closed and not offered:
            return ""
        if self.given:
            choice = question.read(self.names, self.given)
        elif closed and len(offered) == 1 and not (many or always):
            choice = offered[0].value
        else:
            raise Unanswered(question)
        by: e.Decider = "person" if self.given else "ledger"
        self.emit(e.ChoiceMade(choice, by, subject=self.task.subject, why=self.task.slot))
        return choice

    def choose_unit(self, prompt: str, units: Iterable[Unit], rule: str = "") -> Unit | None:
        return self.state.units.get(self.choose(prompt, map(option_for, units), rule=rule))

    def choose_units(self, prompt: str, units: Sequence[Unit], rule: str = "", most: int | None = None) -> list[Unit]:
        between = None if most is None else (0, most)
        chosen = self.choose(prompt, map(option_for, units), many=True, rule=rule, between=between).split(",")
        return [unit for unit in units if chosen == ["all"] or unit.id in chosen]
