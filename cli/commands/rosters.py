"""Commands that manage a roster."""

from collections.abc import Callable
from typing import Any, get_args

import click

from cli.terminal.options import Session, command, interactive, numbers, statistics, values_option
from ledger import commands as c
from ledger.rulebook import ItemKind
from ledger.rules import Names

_count = click.option("--count", type=int, default=1, help="How many.")
_tag = click.option("--tag", multiple=True, help="A tag; may be repeated.")
_PICKS = ("boost", "feat", "spell", "mark", "trait")  # named here, since asking every game would slow every command


def _picks(run: Callable[..., None]) -> Callable[..., None]:
    for name in reversed(_PICKS):
        help = f"A {name}, where its lists have any; may be repeated."
        run = click.option(f"--{name}", multiple=True, help=help)(run)
    return run


@command("found Reavers --player Ann", "found", writes=True)
@click.argument("warband", required=False)
@click.option("--player", default="")
@click.option("--faction", default="", help="One of the catalogue's or the game's, whose lists then apply.")
@values_option("set", "Opening balances.")
def found(session: Session, warband: str | None, player: str, faction: str, set_: tuple[str, ...]) -> None:
    """Start a warband. Without a name, a terminal asks, and goes on to its recruits."""
    if warband is not None:
        session.do(c.Found(warband, player, faction, numbers(set_)))
    elif not interactive():
        raise click.UsageError("Missing argument 'WARBAND'.")
    elif not session.done_before():
        from cli.guided.founding import guided_founding

        guided_founding(session, player, faction, numbers(set_))


@command("recruit Reavers Hans --role leader --cost 130 --set move=5", "recruit Reavers", writes=True)
@click.argument("warband")
@click.argument("unit", required=False)
@click.option("--type", default="", help="One of the catalogue's.")
@click.option("--role", default="", help="By default the type's, else the game's lowest.")
@click.option("--cost", type=int)
@_tag
@values_option("set", "Statistics; - for one that the unit lacks.")
@click.option("--item", multiple=True, help="Listed gear to buy for it; may be repeated.")
@click.option("--count", type=int, default=1, help="Models, for a new group or one that the warband has.")
@_picks
def recruit(
    session: Session, warband: str, unit: str | None, set_: tuple[str, ...], count: int, **options: Any
) -> None:
    """Add a unit to a warband. Options override the catalogue. With only the warband, a terminal asks."""
    if unit is not None:
        picks = {name: picked for name in _PICKS if (picked := options.pop(name))}
        session.do(c.Recruit(warband, unit, set=statistics(set_), picks=picks, count=count, **options))
    elif not interactive() or set_ or count != 1 or session.key or session.dry_run or any(options.values()):
        raise click.UsageError("Missing argument 'UNIT'.")
    else:
        from cli.guided.founding import guided_recruiting

        guided_recruiting(session, Names(session.campaign.timeline.state).warband(warband).id)


@command("buy Hans Sword --cost 20 --kind melee", writes=True)
@click.argument("holder")
@click.argument("item")
@click.option("--cost", type=int, help="For each; needed where no catalogue gives a price.")
@click.option("--kind", type=click.Choice(get_args(ItemKind), case_sensitive=False))
@_tag
@_count
def buy(session: Session, holder: str, item: str, **options: Any) -> None:
    """Buy gear for a unit, or for a warband's stash."""
    session.do(c.Buy(holder, item, **options))


@command("sell Hans Sword", writes=True)
@click.argument("holder")
@click.argument("item")
@_count
def sell(session: Session, holder: str, item: str, count: int) -> None:
    """Sell gear from a unit or a stash."""
    session.do(c.Sell(holder, item, count))


@command("give Reavers Sword Hans", writes=True)
@click.argument("holder")
@click.argument("item")
@click.argument("to")
def give(session: Session, holder: str, item: str, to: str) -> None:
    """Move gear between units and the stash."""
    session.do(c.Give(holder, item, to))


@command("dismiss Pip", writes=True)
@click.argument("unit")
@click.option("--count", type=int, help="Of a group's models, if not all.")
def dismiss(session: Session, unit: str, count: int | None) -> None:
    """Send a unit away. Its gear goes to the stash."""
    session.do(c.Dismiss(unit, count))


@command("retire Rats", writes=True)
@click.argument("warband")
def retire(session: Session, warband: str) -> None:
    """Take a warband out of the campaign. Its results stay."""
    session.do(c.Retire(warband))


@command("rename Greta Gretel", writes=True)
@click.argument("target")
@click.argument("name")
def rename(session: Session, target: str, name: str) -> None:
    """Rename a warband or unit. The old name still finds it."""
    session.do(c.Rename(target, name))


@command('note b3 "Played on the ruined mill"', writes=True)
@click.argument("target")
@click.argument("text")
def note(session: Session, target: str, text: str) -> None:
    """Put a note on a warband, unit or battle."""
    session.do(c.Note(target, text))
