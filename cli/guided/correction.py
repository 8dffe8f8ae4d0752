"""A correction in the terminal: plan it, ask what it raises, show it, and write it."""

from collections.abc import Callable
from functools import partial

import click

from cli.terminal.options import Session, interactive
from cli.terminal.outcomes import report
from cli.terminal.remedies import ruling_command, warn
from cli.terminal.show import quoted, say, section
from ledger import Correction, Refusal
from ledger.corrections.plan import Plan
from ledger.rules import Names, spell
from ledger.words.text import aside, first_few, listing, printable
from projections.previews import Preview, later_conflicts, preview

MOST_LISTED = 12


def correct(
    session: Session, correction: Correction, yes: bool, with_: tuple[str, ...], keep: bool, cascade: bool
) -> None:
    """Plan, show, ask, and write."""
    campaign = session.campaign
    if not session.reason:
        raise click.UsageError('A correction needs --reason "…", which goes on record.')
    if session.done_before():
        return None
    answers: dict[str, str] = {}
    for typed in with_:
        question, equals, value = typed.rpartition("=")
        if not equals:
            raise click.UsageError(f"--with {typed}: write it as QUESTION=VALUE, such as Greta/gear=5.")
        if answers.setdefault(question, value) != value:
            raise click.UsageError(f"--with gives {question} two answers. A second such question is {question}.2")
    names = Names(campaign.timeline.state)
    while True:
        plan = campaign.plan(correction, session.reason, answers, keep=keep, cascade=cascade, force=session.force)
        if not plan.needed or plan.broken or yes or session.dry_run or not interactive():
            break
        from cli.guided.prompts import ask_question

        needed = plan.needed[0]
        answers[names.exact(needed.task.id)] = ask_question(Names(plan.after, names.state), needed, may_roll=False)
    shown = preview(campaign.timeline, plan)
    say(shown.decision[0], bold=True)
    for line in shown.decision[1:]:
        say(line, 2)
    if not plan.writable:
        cascaded = partial(campaign.plan, correction, session.reason, answers, cascade=True, force=session.force)
        click.echo(printable(_obstacles(shown, plan, lambda: not cascade and not cascaded().conflicts)), err=True)
    _show(shown, plan)
    warn(*plan.warnings)
    if not plan.writable:
        raise click.exceptions.Exit(1)
    if session.dry_run:
        return say("A dry run: nothing was written.", dim=True)
    if not (yes or interactive()):
        raise Refusal("Nothing was written. To write this correction, add --yes.")
    if not (yes or click.confirm("Write this correction?")):
        raise Refusal("Nothing was written.")
    return report(session.campaign, campaign.apply(plan, key=session.key)._replace(warnings=()))


def _show(shown: Preview, plan: Plan) -> None:
    if plan.needed or plan.broken:
        return
    if plan.keep:
        section("Stands with a waiver", first_few(shown.conflicts, MOST_LISTED))
    say()
    say("What would change:" if shown.changes else "No roster would change.", bold=True)
    for warband in shown.changes:
        say(warband.name, 2)
        for line in warband.lines:
            say(line, 4)
    section("Struck out, and kept in the log", first_few(shown.struck, MOST_LISTED))
    section("Questions that open", shown.reopened)
    section("Disputes that end", shown.disputes)
    section("No longer applies", first_few(shown.dropped, MOST_LISTED))
    section(
        aside("Stays as played", "" if plan.cascade else "--cascade works these out again"),
        first_few(shown.kept, MOST_LISTED),
    )
    section("Checks", shown.checks)
    say()


def _obstacles(shown: Preview, plan: Plan, cascading: Callable[[], bool]) -> str:
    if shown.impossible:
        lines = ["Nothing was written. This cannot be corrected yet:", *first_few(shown.impossible, MOST_LISTED)]
    elif shown.questions:
        example = spell(plan.after, plan.needed[0].task.id)
        lines = ["Nothing was written. Later steps wait on questions that this raises:", *shown.questions]
        lines.append(f"Answer each, as in: --with {quoted(f'{example}=VALUE')}")
    elif not (later := later_conflicts(plan)):
        lines = ["Nothing was written. That breaks a rule:", *shown.conflicts, "To overrule it, add --keep."]
    else:
        lines = [
            "Nothing was written. This conflicts with what was played since:",
            *first_few(shown.conflicts, MOST_LISTED),
        ]
        ways = ["Ways forward:", "Leave the past, and make a ruling as of today:"]
        ways += [f"  {ruling_command(ruling)}" for ruling in shown.rulings] or ["  warledger ruling --help"]
        ways.append("Correct it and let those acts stand, each with a waiver: the same command with --keep")
        if cascading():
            ways.append("Correct it and work out later acts again from their dice: the same command with --cascade")
        ways.append(f"Or first amend or retract {listing(spell(plan.before, act.ref) for act in later[:3])}")
        lines[-1] += "\n" + "\n  ".join(ways)
    return "\n  ".join(lines)
