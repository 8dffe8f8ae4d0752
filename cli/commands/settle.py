"""The organiser's commands that leave the past as it is."""

from typing import Any

import click

from cli.terminal.options import Session, command, numbers, values_option
from ledger import commands as c
from ledger.words.text import assignments


@command('dispute b1/Greta/injury --reason "the die was cocked"', writes=True, needs_reason=True)
@click.argument("ref")
def dispute(session: Session, ref: str) -> None:
    """Put on record that something looks wrong."""
    session.do(c.Dispute(ref, session.reason))


@command('uphold b1/Greta/injury --reason "both saw it flat"', writes=True, needs_reason=True)
@click.argument("ref")
def uphold(session: Session, ref: str) -> None:
    """End a dispute: the record stands."""
    session.do(c.Uphold(ref, session.reason))


@command("check Reavers gold=635 favour=4", writes=True)
@click.argument("target")
@click.argument("values", nargs=-1, required=True, metavar="NAME=V...")
def check(session: Session, target: str, values: tuple[str, ...]) -> None:
    """Compare a paper roster with the books."""
    session.do(c.Check(target, {**assignments(values)}))


_ITSELF = " "


@command(
    'ruling Greta --status dead --about b1/Greta/injury --reason "misread"',
    'ruling Reavers --add gold=-20 --reason "counted twice"',
    writes=True,
    needs_reason=True,
)
@click.argument("target")
@click.option("--about", default="", metavar="REF", help="What it settles.")
@values_option("add", "Change values by so much.")
@values_option("set", "Change values to this.")
@click.option("--status", default="", help="ready, resting, captive, dead or dismissed; active, retired or disbanded.")
@click.option("--captor", default="", metavar="WARBAND", help="Who holds a captive.")
@click.option("--condition", multiple=True, help="Give an injury or trait, with its modifiers.")
@click.option("--remove-condition", multiple=True)
@click.option("--item", multiple=True, help="Give an item for nothing.")
@click.option("--remove-item", multiple=True)
@click.option("--asset", multiple=True, help="Hand over a territory or the like, from whoever holds it.")
@click.option("--remove-asset", multiple=True)
@click.option("--tag", multiple=True)
@click.option("--remove-tag", multiple=True)
@click.option("--role", default="")
@click.option("--cost", type=int)
@click.option(
    "--leader", is_flag=False, flag_value=_ITSELF, metavar="[UNIT]", help="Make this unit, or the target, lead."
)
@click.option("--player")
def ruling(
    session: Session, target: str, add_: tuple[str, ...], set_: tuple[str, ...], leader: str | None, **given: Any
) -> None:
    """Change something as of today. The past stands, and no rule is set off."""
    if not (add_ or set_ or leader or any(value not in (None, "", ()) for value in given.values())):
        raise click.UsageError("Say what the ruling changes, or what it is --about.")
    leader = target if leader == _ITSELF else leader or ""
    session.do(c.Ruling(target, session.reason, add=numbers(add_), set=numbers(set_), leader=leader, **given))


@command('transfer Archers Ravens --reason "defected at the table"', writes=True, needs_reason=True)
@click.argument("unit")
@click.argument("warband")
def transfer(session: Session, unit: str, warband: str) -> None:
    """Move a unit to another warband, with its gear."""
    session.do(c.Transfer(unit, warband, session.reason))


@command('skip b3/Reavers/tithe --reason "gone from the plug-in"', writes=True, needs_reason=True)
@click.argument("question")
def skip(session: Session, question: str) -> None:
    """Pass over a step that cannot run."""
    session.do(c.Skip(question, session.reason))
