"""One question, asked and written."""

import sys

from cli.terminal.options import Session, interactive
from cli.terminal.outcomes import question_line, report
from cli.terminal.remedies import worded
from cli.terminal.show import say
from ledger import Refusal
from ledger import commands as c
from ledger.rules import Names, Question
from projections.narrator import Narrator


def answer(session: Session, question: Question, roll: bool = False) -> None:
    campaign = session.campaign
    say()
    if roll and question.dice:
        say(question.prompt, bold=True)
        value = "roll"
    elif interactive():
        from cli.guided.prompts import ask_question

        value = ask_question(Names(campaign.timeline.state), question)
    else:
        say(question_line(Narrator(campaign.timeline), question))
        if not (value := next(filter(None, map(str.strip, sys.stdin)), "")):
            raise EOFError
    try:
        write(session, question, value)
    except Refusal as refusal:
        if not interactive() or (roll and question.dice):
            raise Refusal(f"{refusal}\nThe answers before this one are saved.", *refusal.remedies) from None
        say(worded(refusal), fg="red")


def write(session: Session, question: Question, value: str) -> None:
    outcome = session.campaign.do(c.Answer(question.id, value), **session.writing)
    session.key = ""  # it marks the first answer, and so the whole run
    report(session.campaign, outcome, next_steps=False)
