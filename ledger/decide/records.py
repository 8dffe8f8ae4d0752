"""Acts that only go on record: names, notes, rolls, disputes and checks."""

from ledger import commands as c
from ledger import events as e
from ledger.errors import Refusal, Remedy
from ledger.game import GameStep
from ledger.rules.dice import Dice
from ledger.rules.wording import in_words
from ledger.words import ids
from ledger.words.text import upper_first


def rename(step: GameStep, command: c.Rename) -> None:
    step.emit(e.Renamed(command.name, subject=command.target))


def note(step: GameStep, command: c.Note) -> None:
    if ids.is_battle(command.target):
        step.emit(e.Noted(command.text, command.target))
    else:
        step.emit(e.Noted(command.text, subject=command.target))


def roll(step: GameStep, command: c.Roll) -> None:
    dice = Dice.parse(command.dice)
    step.emit(e.DiceRolled(str(dice), *dice.read(command.faces), command.by, why=command.reason))


def dispute(step: GameStep, command: c.Dispute) -> None:
    step.emit(e.Disputed(command.ref, why=command.reason))


def uphold(step: GameStep, command: c.Uphold) -> None:
    if command.ref not in step.state.disputes:
        raise Refusal(f"{upper_first(in_words(step.state, command.ref))} is not disputed.", Remedy("pending"))
    step.emit(e.DisputeSettled(command.ref, "corrected" if command.corrected else "upheld", why=command.reason))


def check(step: GameStep, command: c.Check) -> None:
    step.emit(e.Checked(command.values, subject=command.target))
