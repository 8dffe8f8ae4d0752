"""Commands that manage a roster."""

from typing import get_args

import click

from cli.terminal.options import Session, command, numbers, statistics, values_option
from ledger import commands as c
from ledger.rulebook import ItemKind

_count = click.option("--count", type=int, default=1, help="How many.")
_tag = click.option("--tag", multiple=True, help="A tag; may be repeated.")


@command(writes=True)
@click.argument("warband")
@click.option("--player", default="")
@click.option("--faction", default="", help="One of the catalogue's.")
@values_option("set", "Opening balances.")
def found(session: Session, warband: str, player: str, faction: str, set_: tuple[str, ...]) -> None:
    """Start a warband.

    \b
    warledger found Reavers --player Ann
    """
    session.do(c.Found(warband, player, faction, numbers(set_)))


@command(writes=True)
@click.argument("warband")
@click.argument("unit")
@click.option("--type", default="", help="One of the catalogue's.")
@click.option("--role", default="", help="By default the type's, else the game's lowest.")
@click.option("--cost", type=int)
@_tag
@values_option("set", "Statistics; - for one that the unit lacks.")
def recruit(
    session: Session,
    warband: str,
    unit: str,
    type: str,
    role: str,
    cost: int | None,
    tag: tuple[str, ...],
    set_: tuple[str, ...],
) -> None:
    """Add a unit to a warband. Options override the catalogue.

    \b
    warledger recruit Reavers Hans --role leader --cost 130 --set move=5
    """
    session.do(c.Recruit(warband, unit, type, role, cost, tag, statistics(set_)))


@command(writes=True)
@click.argument("holder")
@click.argument("item")
@click.option("--cost", type=int, help="For each; needed where no catalogue gives a price.")
@click.option("--kind", type=click.Choice(get_args(ItemKind), case_sensitive=False))
@_tag
@_count
def buy(
    session: Session, holder: str, item: str, cost: int | None, kind: ItemKind | None, tag: tuple[str, ...], count: int
) -> None:
    """Buy gear for a unit, or for a warband's stash.

    \b
    warledger buy Hans Sword --cost 20 --kind melee
    """
    session.do(c.Buy(holder, item, cost, kind, tag, count))


@command(writes=True)
@click.argument("holder")
@click.argument("item")
@_count
def sell(session: Session, holder: str, item: str, count: int) -> None:
    """Sell gear from a unit or a stash.

    \b
    warledger sell Hans Sword
    """
    session.do(c.Sell(holder, item, count))


@command(writes=True)
@click.argument("holder")
@click.argument("item")
@click.argument("to")
def give(session: Session, holder: str, item: str, to: str) -> None:
    """Move gear between units and the stash.

    \b
    warledger give Reavers Sword Hans
    """
    session.do(c.Give(holder, item, to))


@command(writes=True)
@click.argument("unit")
def dismiss(session: Session, unit: str) -> None:
    """Send a unit away. Its gear goes to the stash.

    \b
    warledger dismiss Pip
    """
    session.do(c.Dismiss(unit))


@command(writes=True)
@click.argument("warband")
def retire(session: Session, warband: str) -> None:
    """Take a warband out of the campaign. Its results stay.

    \b
    warledger retire Rats
    """
    session.do(c.Retire(warband))


@command(writes=True)
@click.argument("target")
@click.argument("name")
def rename(session: Session, target: str, name: str) -> None:
    """Rename a warband or unit. The old name still finds it.

    \b
    warledger rename Greta Gretel
    """
    session.do(c.Rename(target, name))


@command(writes=True)
@click.argument("target")
@click.argument("text")
def note(session: Session, target: str, text: str) -> None:
    """Put a note on a warband, unit or battle.

    \b
    warledger note b3 "Played on the ruined mill"
    """
    session.do(c.Note(target, text))
