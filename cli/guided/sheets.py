"""Showing how a sheet was read, and asking what its columns hold, before anything is written."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from cli.guided import prompts
from cli.terminal.remedies import warn, worded
from cli.terminal.show import say
from ledger import Refusal
from ledger.intake.readers import Columns, Rosters
from ledger.words.text import aside

_T = TypeVar("_T")
_GO, _STOP, _NEW, _COLUMNS = range(4)
_Choice = tuple[str, int | str]  # a heading, to say what it holds


def review_rosters(read: Callable[..., Rosters], columns: Columns, new: bool) -> Rosters:
    while True:
        if rosters := _tried(partial(read, new=new), columns):
            if not columns.met:
                return rosters
            say("This is how the sheet was read:", bold=True)
            for line in rosters.summary:
                say(line, 2)
            warn(*map(str, rosters.warnings))
        other = "Take them as written" if new else "They are new: found them by the game's rules"
        if (picked := _ask(columns, [("Import it", _GO), (other, _NEW)] if rosters else [])) == _GO and rosters:
            return rosters
        new ^= picked == _NEW


def review_prices(read: Callable[[], _T], columns: Columns) -> _T:
    """Only a column that was not understood stops a price list."""
    while True:
        prices = _tried(read, columns)
        if prices and (not columns.unknown or _ask(columns, [("Load it without those columns", _GO)]) == _GO):
            return prices
        if not prices:
            _ask(columns, [])


def _tried(read: Callable[[], _T], columns: Columns) -> _T | None:
    """A refusal that no other meaning of a column can help is final."""
    try:
        return read()
    except Refusal as refusal:
        if not (columns.met and (columns.assigned or any(remedy.way == "column" for remedy in refusal.remedies))):
            raise
        say(worded(Refusal(str(refusal), *(each for each in refusal.remedies if each.way != "column"))), fg="red")
        return None


def _ask(columns: Columns, onward: Sequence[_Choice]) -> int | str:
    unknown = [(f"Say what {_column(columns, heading)} holds", heading) for heading in columns.unknown]
    choices = [*onward[:1], *unknown, *onward[1:], ("See or change what each column holds", _COLUMNS), ("Stop", _STOP)]
    if (picked := prompts.choose("What now?", choices)) == _STOP:
        raise Refusal("Nothing was written.")
    if picked == _COLUMNS:
        listed = [(f"{_column(columns, each)}: {columns.label(each)}", each) for each in columns.met]
        picked = prompts.choose("Which column?", [("None of them", ""), *listed])
    if isinstance(picked, str) and picked:
        meanings = [(label, meaning) for meaning, label in columns.labels.items()]
        columns.assigned[picked] = prompts.choose(f"What does {_column(columns, picked)} hold?", meanings)
    return picked


def _column(columns: Columns, heading: str) -> str:
    sample = columns.met[heading].sample[:24]
    return aside(f"“{heading}”", sample and f"such as {sample}")
