"""Commands for the season around the battles: draws, leaderboards and the finish."""

from typing import Literal

import click

from cli.commands.look import show_standings
from cli.terminal.options import Session, command
from cli.terminal.outcomes import report
from cli.terminal.show import as_json, grid, quoted, say, section, suggest, terminal_width
from ledger import Campaign
from ledger import commands as c
from ledger.store import is_address
from ledger.words.text import aside, listing
from projections.leaders import awards, boards
from projections.narrator import Narrator
from projections.schedule import Meetings, TableView, draws, meetings


@command(
    "pair",
    "pair --absent Rats --table Reavers,Cult",
    'pair --by standings --scenario "Night Raid"',
    "pair --again",
    writes=True,
)
@click.option("--absent", multiple=True, metavar="WARBAND", help="One that is not here; may be repeated.")
@click.option("--table", multiple=True, metavar="A,B", help="A challenge, which the draw keeps; may be repeated.")
@click.option(
    "--by",
    type=click.Choice(["rotation", "standings"], case_sensitive=False),
    default="rotation",
    show_default=True,
    help="Everybody meets everybody, or neighbours in the table meet.",
)
@click.option(
    "--odd",
    type=click.Choice(["bye", "three"], case_sensitive=False),
    default="bye",
    show_default=True,
    help="With an odd number: a bye, or one table of three.",
)
@click.option("--scenario", multiple=True, help="One to draw from; may be repeated. By default the game's own.")
@click.option("--again", is_flag=True, help="Change tonight's round, and keep the tables that are not disturbed.")
def pair(
    session: Session,
    absent: tuple[str, ...],
    table: tuple[str, ...],
    by: Literal["rotation", "standings"],
    odd: Literal["bye", "three"],
    scenario: tuple[str, ...],
    again: bool,
) -> None:
    """Draw the next round: who plays whom, and which scenario."""
    campaign = session.campaign
    if session.done_before():
        return
    outcome = campaign.do(c.Pair(absent, table, by, odd, scenario, again), **session.writing)
    written = outcome.entry.acts[0].input
    assert isinstance(written, c.Pair)
    _show_draws(campaign, draws(Narrator(outcome.timeline), written.round))
    report(campaign, outcome, summary=())


def _show_draws(campaign: Campaign, rounds: dict[int, list[TableView]]) -> None:
    for round, tables in rounds.items():
        say(f"Round {round}", bold=True)
        for table in tables:
            place = f"Table {table.number}: " if table.sides[1:] else ""
            state = table.battle or ("" if table.to_play or not place else "not played")
            say(aside(place + (table.result or table.pairing), table.scenario, state), 2)
            for line in campaign.allowed.underdogs(table.ids) if table.to_play and campaign.playable else ():
                say(line, 4, dim=True)


@command("schedule --round 3", reads=True)
@click.option("--round", type=int, help="Only this round's draw.")
def schedule(session: Session, round: int | None) -> None:
    """Show the draws, and who has not met."""
    campaign = session.campaign
    rounds, met = draws(Narrator(campaign.timeline), round), meetings(campaign.timeline.state)
    if session.json:
        return as_json({"tables": [table for tables in rounds.values() for table in tables], "unmet": met.unmet})
    _show_draws(campaign, rounds)
    if not rounds:
        say("No round is drawn. `warledger pair` draws one." if round is None else f"Round {round} is not drawn.")
    return _show_meetings(met) if met.warbands[1:] else None


def _show_meetings(met: Meetings) -> None:
    """As a grid, or where that would not fit, as lists."""
    names = [warband.name for warband in met.warbands]
    if 4 * len(names) + min(max(map(len, names)), 16) + 4 > terminal_width():
        lists = (f"{name}: {listing(met.unmet_by(row)) or 'nobody is left'}" for row, name in enumerate(names))
        return section("Who has not met", lists)
    say()
    rows = [
        [place, name, *("-" if other == place else count or "·" for other, count in enumerate(row, 1))]
        for place, (name, row) in enumerate(zip(names, met.counts, strict=True), 1)
    ]
    grid(["", "Meetings", *(str(row[0]) for row in rows)], rows)
    return say("A dot is two who have not met. A table counts from when it is drawn.", dim=True)


@command("leaders --top 10", reads=True)
@click.option("--top", type=click.IntRange(1), default=5, show_default=True, help="Rows of each board. JSON has all.")
def leaders(session: Session, top: int) -> None:
    """Rank units and warbands by takedowns, survival and more."""
    found = boards(session.campaign.timeline)
    if session.json:
        return as_json({"boards": found})
    if not (filled := [board for board in found if board.rows]):
        say("There is nothing to rank yet.")
    for board in filled:
        if board is not filled[0]:
            say()
        grid(["", board.title, ""], [[row.rank, row.called, row.value] for row in board.rows[:top]])
        if level := board.level_after(top):
            say(f"… and {level} more with {board.rows[top].value}", dim=True)
    return None


@command("finish", 'finish --force --reason "the last dispute is dropped"', writes=True)
def finish(session: Session) -> None:
    """Close the season, and name its champion."""
    outcome = session.do(c.Finish())
    say()
    show_standings(outcome.timeline)
    section("Awards", (f"{award.name}: {award.holders} ({award.reason})" for award in awards(outcome.timeline)))
    if outcome.written:
        say()
        say("`warledger undo` reopens it. To keep its page, and to start the next season from this one:")
        suggest("warledger export season.html")
        old = "ADDRESS" if is_address(session.where) else quoted(session.where)
        suggest(f"warledger init NEXT.warledger --from {old} --warbands")
