"""A refusal or a warning as the terminal words it: each remedy is a command to type."""

import click

from cli.terminal.show import quoted, styled
from ledger import commands as c
from ledger.errors import Refusal, Way
from ledger.words.text import printable

WORDING: dict[Way, str] = {
    "overrule": 'The organiser can overrule this with --force --reason "…".',
    "force": "To do it all the same, add --force.",
    "field": "Give it with --{}.",
    "at": "",
    "choices": "Answer {label}.",
    "spelling": "Write it as {}.",
    "answer": "To answer: warledger answer {} VALUE",
    "ledger-dice": "To use them: warledger answer {} roll",
    "roll": 'To have the ledger roll: warledger roll DICE --reason "…"',
    "action": "`warledger {}` does that.",
    "leader": 'To name one: warledger ruling {} --leader NAME --reason "…"',
    "note": "To keep one: warledger note NAME TEXT",
    "report": "To record a report: warledger battle",
    "template": "To get one to fill in: warledger battle --template A B --write FILE",
    "skip": 'The organiser can pass it over: warledger skip {} --reason "…"',
    "games": "`warledger games` lists the games and their editions.",
    "undo": "To take it back: warledger undo",
    "unfinish": 'To reopen it: warledger undo, or later on warledger retract {} --reason "…"',
    "redraw": "To change tonight's tables: warledger pair --again",
    "round": 'To give it another: warledger amend {} round=N --reason "…"',
    "redo": "To bring it back: warledger redo",
    "amend": 'To change an answer: warledger amend {} VALUE --reason "…"',
    "amend-steps": 'To change one: warledger amend {}/NAME/SLOT VALUE --reason "…"',
    "retract": 'To strike it out: warledger retract {} --reason "…"',
    "reopen": 'To reopen its whole post-game: warledger undo {} --reason "…"',
    "audit": "To see its history: warledger audit {}",
    "battles": "`warledger battles` lists them.",
    "pending": "`warledger pending` lists what is open.",
    "catalogue": "To load a price list or a builder's data: warledger catalogue PATH",
    "column": "To say what a column holds (name, cost, skip and so on), add --column {}",
    "new": "To have them founded by the game's rules, import the file with --new.",
    "house": "To make such a file: warledger house --write FILE",
    "init": "Start one with: warledger init {} --game GAME",
    "campaign": "Name a campaign with -c.",
    "export": "A history is written by: warledger export history.jsonl",
    "import": "To make a new campaign of it: warledger -c NEW.warledger import FILE",
    "rescue": "Or rescue the entries that are sound: warledger export rescued.jsonl",
    "repeat": "Look at `warledger log` before entering it again, or repeat it with the same --key.",
}


def worded(said: Refusal | str) -> str:
    remedies = getattr(said, "remedies", ())
    ways = [WORDING[remedy.way].format(quoted(remedy.about), label=remedy.label) for remedy in remedies]
    return printable("\n".join([str(said), *filter(None, ways)]))


def warn(*warnings: str) -> None:
    for text in warnings:
        click.echo(styled(f"Warning: {worded(text)}", fg="yellow"), err=True)


def ruling_command(ruling: c.Ruling) -> str:
    words = ["warledger", "ruling", ruling.target]
    for option in ("status", "captor", "condition", "remove_condition", "item", "remove_item", "asset", "remove_asset"):
        given = getattr(ruling, option)
        for value in filter(None, [given] if isinstance(given, str) else given):
            words += [f"--{option.replace('_', '-')}", value]
    if ruling.add:
        words += ["--add", ",".join(f"{name}={delta}" for name, delta in ruling.add.items())]
    if ruling.about:  # PowerShell 5 drops an empty word
        words += ["--about", ruling.about]
    return " ".join(map(quoted, [*words, "--reason", ruling.reason]))
