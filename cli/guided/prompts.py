"""Prompts in a terminal. Ctrl-C raises KeyboardInterrupt, and a bad answer is explained where it was typed."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import questionary
from prompt_toolkit.completion import WordCompleter

from cli.terminal.show import say
from ledger import Refusal
from ledger.rules import Names, Question
from ledger.words.text import aside, clean_name, printable, whole_number, within

_T = TypeVar("_T")


def choose(message: str, choices: Sequence[tuple[str, _T]]) -> _T:
    listed = [questionary.Choice(printable(title), index) for index, (title, _) in enumerate(choices)]
    index: int = questionary.select(printable(message), listed, instruction="(arrow keys, Enter)").unsafe_ask()
    return choices[index][1]


def tick(message: str, choices: Sequence[tuple[str, _T]]) -> list[_T]:
    if not choices:
        return []
    listed = [questionary.Choice(printable(title), index) for index, (title, _) in enumerate(choices)]
    indexes = questionary.checkbox(printable(message), listed, instruction="(Space ticks, Enter goes on)").unsafe_ask()
    return [choices[index][1] for index in indexes]


def confirm(message: str, default: bool = False) -> bool:
    return bool(questionary.confirm(printable(message), default, auto_enter=False).unsafe_ask())


def typed(message: str, read: Callable[[str], _T], completions: Iterable[str] = ()) -> _T:
    """Ask until `read` accepts the answer."""

    def validate(text: str) -> bool | str:
        try:
            read(text)
        except Refusal as refusal:
            return printable(str(refusal))
        return True

    completer = WordCompleter(list(completions), ignore_case=True, sentence=True)
    prompt = questionary.text(printable(message), validate=validate, completer=completer, validate_while_typing=False)
    return read(prompt.unsafe_ask())


def name(message: str, completions: Iterable[str] = (), *, optional: bool = False) -> str:
    return typed(message, lambda text: "" if optional and not text.strip() else clean_name(text), completions)


def number(message: str, default: int | None = None, floor: int = 0, cap: int | None = None) -> int:
    asked = aside(message, "" if default is None else f"Enter for {default}")
    blank = "" if default is None else default
    return typed(asked, lambda text: within(whole_number(text.strip() or blank, "That"), "That", floor, cap))


def optional_number(message: str) -> int | None:
    def read(text: str) -> int | None:
        return within(whole_number(text, "That"), "That", 0, None) if text.strip() else None

    return typed(f"{message} (Enter for none):", read)


def ask_question(names: Names, question: Question, *, may_roll: bool = True) -> str:
    say(question.prompt, bold=True)
    if question.dice:
        say(question.dice.hint() + (" Or type roll, and the ledger rolls." if may_roll else ""), dim=True)
        rolls = ("roll", "r") if may_roll else ()
        return typed(f"{question.dice}:", lambda t: "roll" if t.strip().lower() in rolls else question.read(names, t))
    options = [(aside(it.words, it.group, it.hint), names.exact(it.value)) for it in question.options]
    if question.many:
        at_once = [({"all": "All of them", "none": "Nobody"}[word], word) for word in question.at_once]
        picked = choose("Who?", [*at_once, ("Let me pick", "")]) if at_once else ""
        return picked or ",".join(tick(f"Tick {question.how_many}:" if question.between else "Who?", options)) or "none"
    if question.most is not None:
        options.insert(0, (f"a sum, up to {question.most}", ""))
    if question.text is not None:
        options.append((f"a {question.text.rstrip(':') or 'name'} that you type", ""))
    only_typed = len(options) == 1 and not question.options
    if not only_typed and (picked := choose("Your choice:", options)):
        return picked
    prefix = question.text or ""
    return typed(f"{prefix.rstrip(':').capitalize() or 'Type it'}:", lambda text: question.read(names, prefix + text))
