"""Each open question in turn. Every answer is written before the next is asked, so stopping loses nothing."""

from contextlib import suppress

from cli.guided.answers import answer, write
from cli.terminal.options import Session, interactive
from cli.terminal.outcomes import question_line
from cli.terminal.remedies import warn
from cli.terminal.show import say, section
from ledger.rules import Names
from ledger.words.text import aside
from projections.differences import differences
from projections.narrator import Narrator


def guided_postgame(session: Session, warbands: list[str], roll: bool = False, *, ask_first: bool = False) -> None:
    campaign = session.campaign
    state, start = campaign.timeline.state, len(campaign.timeline.entries)
    ids = [Names(state).warband(name).id for name in warbands] or list(state.warbands)
    if campaign.written_with(session.key):
        return say("Already begun with the same key. Nothing was written.")
    warn(*(stuck.caution(state) for id in ids for stuck in campaign.stuck(id)))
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
    offers = 2 if interactive() and any(task.origin in warband.battles for task in warband.tasks) else 0
    say()
    say(aside(warband.name, warband.player), bold=True, underline=True)
    while True:
        warband, questions = campaign.timeline.state.warbands[id], campaign.questions(id)
        may_trade = campaign.allowed.market(warband).may_trade
        opens_trading = questions and questions[0].dice and questions[0].task.phase == campaign.game.trading_phase
        if may_trade and not opens_trading and (offers == 2 or (offers and not questions)):
            from cli.guided.market import trade

            trade(session, id)
            questions = campaign.questions(id)
            offers = 1 if questions and offers == 2 else 0
            if questions and len(questions[0].forms()) == 1 and questions[0].options:  # it only asks if trading is done
                write(session, questions[0], questions[0].options[0].value)
        elif questions:
            answer(session, questions[0], roll)
        else:
            return
