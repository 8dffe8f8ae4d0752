"""Commands that take back or correct the past."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from cli.terminal.options import Session, command, interactive
from cli.terminal.outcomes import report
from cli.terminal.show import say, section, warn
from ledger import Amend, Outcome, Refusal, Reinstate, Reopen, Retract
from ledger.corrections.requests import Correction
from ledger.log import refs
from ledger.rules.names import Names
from ledger.words.text import assignments, listing, printable

if TYPE_CHECKING:
    from ledger.corrections.plan import Plan
    from projections.previews import Preview

MOST_LISTED = 12


def planning(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--yes", is_flag=True, help="Write the correction without asking."),
        click.option(
            "--with", "with_", multiple=True, metavar="QUESTION=VALUE", help="Answer a question that it raises."
        ),
        click.option("--keep", is_flag=True, help="Let later acts that now break a rule stand, each with a waiver."),
        click.option("--cascade", is_flag=True, help="Work out later acts again too, from their recorded dice."),
    ):
        function = option(function)
    return function


def correct(
    session: Session, correction: Correction, yes: bool, with_: tuple[str, ...], keep: bool, cascade: bool
) -> None:
    """Plan, show, ask, and write."""
    from projections.previews import preview

    campaign = session.campaign
    if not session.reason:
        raise click.UsageError('A correction needs --reason "…", which goes on record.')
    if earlier := campaign.timeline.keys.get(session.key):
        return report(session, Outcome(earlier, campaign.timeline, written=False))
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
    for warning in plan.warnings:
        warn(warning)
    if not plan.writable:
        raise click.exceptions.Exit(1)
    if session.dry_run:
        return say("A dry run: nothing was written.", dim=True)
    if not yes and not (interactive() and click.confirm("Write this correction?")):
        raise Refusal("Nothing was written." + " To write this correction, add --yes." * (not interactive()))
    return report(session, campaign.apply(plan, key=session.key)._replace(warnings=()))


def _some(lines: list[str]) -> list[str]:
    return lines if len(lines) <= MOST_LISTED + 1 else [*lines[:MOST_LISTED], f"… and {len(lines) - MOST_LISTED} more"]


def _show(shown: "Preview", plan: "Plan") -> None:
    if plan.needed or plan.broken:
        return
    if plan.keep:
        section("Stands with a waiver", _some(shown.conflicts))
    say()
    say("What would change:" if shown.changes else "No roster would change.", bold=True)
    for warband in shown.changes:
        say(warband.name, 2)
        for line in warband.lines:
            say(line, 4)
    section("Struck out, and kept in the log", _some(shown.struck))
    section("Questions that open", shown.reopened)
    section("Disputes that end", shown.disputes)
    section("No longer applies", _some(shown.dropped))
    section("Stays as played" + " (--cascade works these out again)" * (not plan.cascade), _some(shown.kept))
    section("Checks", shown.checks)
    say()


def _obstacles(shown: "Preview", plan: "Plan", cascading: Callable[[], bool]) -> str:
    from projections.previews import later_conflicts

    if shown.impossible:
        lines = ["Nothing was written. This cannot be corrected yet:", *_some(shown.impossible)]
    elif shown.questions:
        example = refs.spell(plan.after, plan.needed[0].task.id)
        lines = ["Nothing was written. Later steps wait on questions that this raises:", *shown.questions]
        lines.append(f"Answer each, as in: --with {refs.quoted(f'{example}=VALUE')}")
    elif not (later := later_conflicts(plan)):
        lines = ["Nothing was written. That breaks a rule:", *shown.conflicts, "To overrule it, add --keep."]
    else:
        lines = ["Nothing was written. This conflicts with what was played since:", *_some(shown.conflicts)]
        ways = ["Ways forward:", "Leave the past, and make a ruling as of today:"]
        ways += [f"  {ruling}" for ruling in shown.rulings or ["warledger ruling --help"]]
        ways.append("Correct it and let those acts stand, each with a waiver: the same command with --keep")
        if cascading():
            ways.append("Correct it and work out later acts again from their dice: the same command with --cascade")
        ways.append(f"Or first amend or retract {listing(refs.spell(plan.before, act.ref) for act in later[:3])}")
        lines[-1] += "\n" + "\n  ".join(ways)
    return "\n  ".join(lines)


@command(writes=True)
@click.argument("battle", required=False)
@click.option("--warband", default="", help="Only this side's post-game.")
@planning
def undo(session: Session, battle: str | None, warband: str, **planned: Any) -> None:
    """Take back the latest operation, or a battle's whole post-game.

    \b
    warledger undo
    warledger undo b3 --warband Reavers --reason "wrong table"
    """
    if battle:
        return correct(session, Reopen(battle, warband), **planned)
    if warband:
        raise click.UsageError("--warband goes with a battle, as in: undo b3 --warband Reavers")
    outcome = session.campaign.undo(
        force=session.force, reason=session.reason, key=session.key, dry_run=session.dry_run
    )
    return report(session, outcome)


@command(writes=True)
def redo(session: Session) -> None:
    """Bring back what `undo` took back.

    \b
    warledger redo
    """
    report(session, session.campaign.redo(reason=session.reason, key=session.key, dry_run=session.dry_run))


@command(writes=True, needs_reason=True)
@click.argument("ref")
@click.argument("new", nargs=-1, required=True, metavar="VALUE|FILE|NAME=V...")
@planning
def amend(session: Session, ref: str, new: tuple[str, ...], **planned: Any) -> None:
    """Change a past answer, report or act, and see what follows first.

    \b
    warledger amend b1/Greta/injury 45 --reason "read the wrong way round"
    warledger amend b4 winner=Cult round=3 Cult.favour=2 --reason "misheard"
    warledger amend b1 corrected.yaml --reason "one token was dropped"
    warledger amend 12 cost=15 --reason "typed backwards"
    """
    from cli.commands.play import read_report

    def amendment() -> Amend:
        timeline = session.campaign.timeline
        if session.key in timeline.keys:  # a repeat, whose target may be gone by now
            return Amend(ref)
        match refs.widened(timeline, refs.resolve(timeline, ref)).kind:
            case "battle" if "=" not in new[0] or os.path.isfile(new[0]):  # noqa: PTH113 (any text is no error here)
                if new[1:]:
                    raise click.UsageError("Give one report file, or the keys that change, as in round=3.")
                return Amend(ref, report=read_report(new[0]))
            case "battle":
                return Amend(ref, options=assignments(new))
            case "act":
                nested = [typed for typed in new if typed.lower().startswith(("set=", "add=", "values="))]
                options = assignments(typed for typed in new if typed not in nested)
                return Amend(
                    ref, options=options | {typed.partition("=")[0]: typed.partition("=")[2] for typed in nested}
                )
        return Amend(ref, " ".join(new))

    correct(session, amendment(), **planned)


@command(writes=True, needs_reason=True)
@click.argument("ref")
@planning
def retract(session: Session, ref: str, **planned: Any) -> None:
    """Strike out an act, or a battle with its post-games.

    \b
    warledger retract b2 --reason "a friendly"
    """
    correct(session, Retract(ref), **planned)


@command(writes=True, needs_reason=True)
@click.argument("ref")
@planning
def reinstate(session: Session, ref: str, **planned: Any) -> None:
    """Bring back what was retracted.

    \b
    warledger reinstate b2 --reason "it did count"
    """
    correct(session, Reinstate(ref), **planned)
