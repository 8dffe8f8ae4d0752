"""Each open question in turn. Every answer is written before the next is asked, so stopping loses nothing."""

import sys
from contextlib import suppress

from cli.terminal.options import Session, interactive
from cli.terminal.outcomes import question_line, report
from cli.terminal.show import say, section
from ledger import Refusal
from ledger import commands as c
from ledger.decide.trade import before_trading
from ledger.rules.names import Names
from ledger.rules.questions import Question
from projections.differences import differences
from projections.narrator import Narrator


def guided_postgame(session: Session, warbands: list[str], roll: bool = False, *, ask_first: bool = False) -> None:
    campaign = session.campaign
    state, start = campaign.timeline.state, len(campaign.timeline.entries)
    ids = [Names(state).warband(name).id for name in warbands] or list(state.warbands)
    if session.key in campaign.timeline.keys:
        return say("Already begun with the same key. Nothing was written.")
    if session.dry_run or not any(campaign.questions(id) for id in ids):
        lines = [question_line(Narrator(campaign.timeline), q) for id in ids for q in campaign.questions(id)]
        return section("A dry run would ask", lines) if lines else say("No question is open.")
    with suppress(KeyboardInterrupt, EOFError):
        if ask_first:
            from cli.guided.prompts import confirm

            if not confirm(f"Go on to the {state.rulebook.words.postgame} now?", True):
                raise EOFError
        while busy := [id for id in ids if campaign.questions(id)]:
            _walk(session, busy[0], roll)
    timeline = campaign.timeline
    if len(timeline.entries) > start:
        for changes in differences(timeline.known_at(start).state, timeline.state):
            section(f"What changed for {changes.name}", changes.lines)
    if any(timeline.state.warbands[id].tasks for id in ids):
        say()
        say("Every answer so far is saved. To go on: warledger postgame")
    return None


def _walk(session: Session, id: str, roll: bool) -> None:
    campaign = session.campaign
    warband = campaign.timeline.state.warbands[id]
    # The market is offered when its step comes, and again if later steps have given the warband more to spend.
    offers = 2 if interactive() and any(task.origin.startswith("b") for task in warband.tasks) else 0
    say()
    say(f"{warband.name}{f' ({warband.player})' * bool(warband.player)}", bold=True, underline=True)
    while True:
        state = campaign.timeline.state
        warband, questions = state.warbands[id], campaign.questions(id)
        mustering = any(not battle.report and id in battle.warbands for battle in state.battles.values())
        may_trade = warband.status == "active" and not mustering and not before_trading(campaign.game, warband)
        if may_trade and (offers == 2 or (offers and not questions)):
            from cli.guided.market import market

            market(session, id)
            questions = campaign.questions(id)
            offers = 1 if questions and offers == 2 else 0
            if questions and len(questions[0].forms()) == 1 and questions[0].options:  # it only asks if trading is done
                _write(session, questions[0], questions[0].options[0].value)
        elif questions:
            answer(session, questions[0], roll)
        else:
            return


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
        _write(session, question, value)
    except Refusal as refusal:
        if not interactive() or (roll and question.dice):
            raise Refusal(f"{refusal}\nThe answers before this one are saved.") from None
        say(str(refusal), fg="red")


def _write(session: Session, question: Question, value: str) -> None:
    outcome = session.campaign.do(c.Answer(question.id, value), **session.writing)
    session.key = ""  # it marks the first answer, and so the whole run
    report(session, outcome, next_steps=False)
