"""Saying what a write did, and what comes next."""

from collections.abc import Sequence

from cli.terminal.remedies import warn
from cli.terminal.show import quoted, say, section, suggest
from ledger import Campaign, Outcome
from ledger import commands as c
from ledger.log import Entry, only_appends, touched
from ledger.rules import Question
from projections.narrator import Narrator, values_before
from projections.news import correction_text


def report(
    campaign: Campaign, outcome: Outcome, *, next_steps: bool = True, summary: Sequence[str] | None = None
) -> None:
    """A `summary` is told in place of the events."""
    entry, timeline = outcome.entry, outcome.timeline
    if not outcome.written and timeline is campaign.timeline:
        say(f"Already done as entry {entry.number}, with the same key. Nothing was written.")
        return
    narrator = Narrator(timeline)
    if text := correction_text(narrator, entry):
        say(text)
    elif only_appends(entry):
        running = values_before(timeline, entry.acts[0])
        for line in summary or ():
            say(line)
        for act in entry.acts:
            for line in narrator.tell(act.events, running) if summary is None else ():
                say(line)
            for waiver in act.waivers:
                say(f"Waived: {waiver.text}")
    warn(*outcome.warnings)
    if not outcome.written:
        say("A dry run: nothing was written.", dim=True)
        return
    say(f"Recorded as entry {entry.number}.", dim=True)
    if only_appends(entry):
        _milestones(campaign, entry)
    elif entry.about:
        say("A receipt to keep:")
        suggest(campaign.receipt())
    if next_steps:
        _questions(campaign, narrator, entry)


def _milestones(campaign: Campaign, entry: Entry) -> None:
    """A muster's sheet once its questions are in, and the receipt once a post-game is finished."""
    state = campaign.timeline.state
    steps = [act for act in entry.acts if isinstance(act.input, c.Answer | c.Fight | c.Muster)]
    for battle in [state.battles[id] for id in dict.fromkeys(act.origin for act in steps) if id in state.battles]:
        done = [id for id in battle.warbands if all(task.origin != battle.id for task in state.warbands[id].tasks)]
        if not battle.report:
            if len(done) == len(battle.warbands):
                section(f"Before {battle.id}", campaign.allowed.briefing(battle))
        elif not battle.report.forfeit:
            acted = {state.asked[a.input.question].warband for a in steps if isinstance(a.input, c.Answer)}
            if finished := [state.name_of(id) for id in done if id in acted or isinstance(steps[0].input, c.Fight)]:
                say(f"The {state.rulebook.words.postgame} of {' and '.join(finished)} is finished. A receipt to keep:")
                suggest(campaign.receipt())


def _questions(campaign: Campaign, narrator: Narrator, entry: Entry) -> None:
    state = narrator.state
    asked = touched(narrator.timeline, entry) if only_appends(entry) else state.warbands
    busy = [id for id, warband in state.warbands.items() if id in asked and warband.tasks]
    if questions := [question for id in busy for question in campaign.questions(id)]:
        section("Open questions", (question_line(narrator, question) for question in questions))
        say()
        say("Go through them with `warledger postgame`, or answer one:")
        first = questions[0]
        suggest(f"warledger answer {quoted(narrator.ref(first.task.id))} {'DICE' if first.dice else 'CHOICE'}")


def question_line(narrator: Narrator, question: Question) -> str:
    return f"{narrator.ref(question.task.id)}: {question.prompt} [{question.dice or ', '.join(question.forms())}]"
