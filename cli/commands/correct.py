"""Commands that take back or correct the past."""

import os
from typing import Any

import click

from cli.guided.correction import correct
from cli.terminal.files import read_report
from cli.terminal.options import Session, command, planning
from cli.terminal.outcomes import report
from ledger import Amend, Reinstate, Reopen, Retract
from ledger.log import resolve, widened
from ledger.words.text import assignments


@command("undo", 'undo b3 --warband Reavers --reason "wrong table"', writes=True)
@click.argument("battle", required=False)
@click.option("--warband", default="", help="Only this side's post-game.")
@planning
def undo(session: Session, battle: str | None, warband: str, **planned: Any) -> None:
    """Take back the latest operation, or a battle's whole post-game."""
    if battle:
        return correct(session, Reopen(battle, warband), **planned)
    if warband:
        raise click.UsageError("--warband goes with a battle, as in: undo b3 --warband Reavers")
    campaign = session.campaign
    outcome = campaign.undo(force=session.force, reason=session.reason, key=session.key, dry_run=session.dry_run)
    return report(campaign, outcome)


@command("redo", writes=True)
def redo(session: Session) -> None:
    """Bring back what `undo` took back."""
    report(session.campaign, session.campaign.redo(reason=session.reason, key=session.key, dry_run=session.dry_run))


@command(
    'amend b1/Greta/injury 45 --reason "read the wrong way round"',
    'amend b4 winner=Cult round=3 Cult.favour=2 --reason "misheard"',
    'amend b1 corrected.yaml --reason "one token was dropped"',
    'amend 12 cost=15 --reason "typed backwards"',
    writes=True,
    needs_reason=True,
)
@click.argument("ref")
@click.argument("new", nargs=-1, required=True, metavar="VALUE|FILE|NAME=V...")
@planning
def amend(session: Session, ref: str, new: tuple[str, ...], **planned: Any) -> None:
    """Change a past answer, report or act, and see what follows first."""

    def amendment() -> Amend:
        timeline = session.campaign.timeline
        if session.campaign.written_with(session.key):  # a repeat, whose target may be gone by now
            return Amend(ref)
        match widened(timeline, resolve(timeline, ref)).kind:
            case "battle" if "=" not in new[0] or os.path.isfile(new[0]):  # noqa: PTH113 (any text is no error here)
                if new[1:]:
                    raise click.UsageError("Give one report file, or the keys that change, as in round=3.")
                return Amend(ref, report=read_report(new[0]))
            case "battle":
                return Amend(ref, options=assignments(new))
            case "act":
                nested = [typed for typed in new if typed.lower().startswith(("set=", "add=", "values="))]
                options = assignments(typed for typed in new if typed not in nested)
                return Amend(ref, options=options | dict(typed.split("=", 1) for typed in nested))
        return Amend(ref, " ".join(new))

    correct(session, amendment(), **planned)


@command('retract b2 --reason "a friendly"', writes=True, needs_reason=True)
@click.argument("ref")
@planning
def retract(session: Session, ref: str, **planned: Any) -> None:
    """Strike out an act, or a battle with its post-games."""
    correct(session, Retract(ref), **planned)


@command('reinstate b2 --reason "it did count"', writes=True, needs_reason=True)
@click.argument("ref")
@planning
def reinstate(session: Session, ref: str, **planned: Any) -> None:
    """Bring back what was retracted."""
    correct(session, Reinstate(ref), **planned)
