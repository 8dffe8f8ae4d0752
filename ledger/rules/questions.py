"""What a step asks, and how an answer to it is read."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Caution, Refusal, Remedy, likely_meant
from ledger.events import Task
from ledger.rules.dice import Dice
from ledger.rules.names import Names, keyword
from ledger.rules.pools import in_order
from ledger.rules.wording import choice_in_words, in_words, spell
from ledger.state import Holder, State
from ledger.words import ids
from ledger.words.text import clean_name, folded, listing, upper_first, whole_number

# The slots that the engine itself knows, and the answer to a ransom that puts it off.
RANSOM, LEADER, LATER = "ransom", "leader", "later"
EXCHANGE = "exchange:"  # terms, before the other captive's id


class Option(NamedTuple):
    value: str  # as stored; a warband or unit goes by its id
    label: str  # as typed
    hint: str = ""
    group: str = ""  # its heading in a long list

    @property
    def words(self) -> str:
        """As a prompt or a button shows it."""
        if self == NEITHER._replace(hint=self.hint):
            return "none of these"
        return self.label.replace(":", " for ", 1) if ids.is_id(self.value.partition(":")[2]) else self.label


NEITHER = Option("none", "none")


def option_for(holder: Holder, prefix: str = "", hint: str = "") -> Option:
    return Option(prefix + holder.id, prefix + holder.name, hint)


class Question(Struct, frozen=True):
    task: Task
    prompt: str
    dice: Dice | None = None
    table: str = ""
    options: tuple[Option, ...] = ()
    many: bool = False  # any number of the options, with commas, or `all` or `none`
    text: str | None = None  # a name of the player's own may follow this prefix
    rule: str = ""  # why other answers are not legal
    most: int | None = None  # a sum from 0 to this is an answer too
    exact_id: str = ""
    between: tuple[int, int] | None = None  # how few and how many of `many`
    faces: bool = False  # the options are dice, which may be typed in any order

    @property
    def id(self) -> str:
        return self.exact_id or self.task.id

    @property
    def bargains(self) -> bool:
        """Whether an answer names terms for a captive."""
        return self.task.procedure == RANSOM

    @property
    def at_once(self) -> list[str]:
        """Those of `all` and `none` that are legal."""
        return [word for word, count in (("all", len(self.options)), ("none", 0)) if self._enough(count)]

    @property
    def how_many(self) -> str:
        fewest, most = self.between or (0, 0)
        return "" if not self.between else str(most) if fewest == most else f"up to {most}"

    def _enough(self, count: int) -> bool:
        return self.many and (not self.between or self.between[0] <= count <= self.between[1])

    def exact(self, names: Names) -> "Question":
        """With an id and values that a program can hand back, even where a unit is called U3."""
        if not names.taken:
            return self
        options = tuple(option._replace(value=names.exact(option.value)) for option in self.options)
        return replace(self, options=options, exact_id=names.exact(self.task.id))

    def read(self, names: Names, typed: str) -> str:
        """The answer as it is stored."""
        if self.dice:
            return str(self.dice.read(typed))
        if self.many:
            return self._read_many(names, typed)
        if option := self._option(names, in_order(typed) if self.faces else typed):
            return option.value
        if self.text is not None and folded(typed).startswith(self.text):
            return self.text + clean_name(typed.strip()[len(self.text) :])
        if self.most is not None and typed.strip().lstrip("+-").isdecimal():
            if 0 <= (amount := whole_number(typed, "The sum")) <= self.most:
                return str(amount)
            raise Refusal(f"{amount} cannot be paid: the sum must be from 0 to {self.most}.")
        raise self._illegal(names, typed)

    def _read_many(self, names: Names, typed: str) -> str:
        if folded(typed) in self.at_once:
            return folded(typed)
        chosen, parts = set(), [typed] if self._option(names, typed) else typed.split(",")
        for part in () if folded(typed) in ("all", "none") else parts:
            if not (option := self._option(names, part)):
                raise self._illegal(names, part.strip())
            chosen.add(option)
        if not (chosen and self._enough(len(chosen))):
            raise Refusal(f"Choose {self.how_many} of them: {self.prompt}", Remedy("choices", label=self.hint()))
        return ",".join(option.value for option in self.options if option in chosen)

    def _option(self, names: Names, typed: str) -> Option | None:
        wanted, holders = keyword(typed), names.state.holders
        by_prefix: dict[str, dict[Holder, Option]] = {}
        for option in self.options:
            prefix, colon, id = option.value.rpartition(":")
            if id not in names.taken and option.value == typed:
                return option
            if id in holders:
                by_prefix.setdefault(prefix + colon, {})[holders[id]] = option
            elif wanted in map(keyword, option[:2]):
                return option
        for prefix, options in by_prefix.items():
            name = typed.strip()[len(prefix) :]
            if folded(typed).startswith(prefix) and names.matching(name, list(options)):
                return options[names.among(name, options, "option")]
        return None

    def _illegal(self, names: Names, typed: str) -> Refusal:
        guess = likely_meant(typed, (option.label for option in self.options))
        given = choice_in_words(typed, names.state.name_of)[:200]
        cause = f"“{given}” is not a legal answer to: {self.prompt}{guess}\n{self.rule}".strip()
        return Refusal(cause, Remedy("choices", label=self.hint()))

    def forms(self) -> list[str]:
        """Every kind of answer, as it would be typed."""
        forms = [*self.at_once, *(option.label for option in self.options)]
        if self.text is not None:
            forms.append(f"{self.text}NAME")
        if self.most is not None:
            forms.insert(0, f"a sum from 0 to {self.most}")
        return forms

    def hint(self) -> str:
        return self.dice.hint() if self.dice else listing(self.forms(), "or")


class Stuck(NamedTuple):
    """A step that cannot run, and holds up its warband until the organiser passes it over."""

    task: Task
    cause: str

    def caution(self, state: State) -> Caution:
        text = f"{upper_first(in_words(state, self.task.id))} cannot run. {self.cause}"
        return Caution(text, Remedy("skip", spell(state, self.task.id), self.task.warband))


class Unanswered(Exception):
    """The step cannot go on without an answer to this."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question
