"""Commands that make a new campaign."""

import os
import sys
from pathlib import Path

import click

from cli.commands.look import show_standings
from cli.terminal.options import Session, command, values_option
from cli.terminal.show import quoted, say, suggest
from ledger import Campaign, Refusal
from ledger.commands import Dispute
from ledger.games import GAMES
from ledger.rules import spell
from ledger.store import MemoryStore, create_store, is_address, stem_of
from ledger.words.text import assignments, counted

_GAME = click.Choice(list(GAMES), case_sensitive=False)


@command("init spring.warledger --game wyrdcry")
@click.argument("file")
@click.option("--game", type=_GAME, required=True)
@click.option("--name", help="What the club calls it; by default the file's name.")
@values_option("set", "House rules to start with.")
@click.option("--dry-run", is_flag=True, help="Check the settings, and write nothing.")
@click.option("--key", metavar="TOKEN", help="A repeat with the same token writes nothing.")
def init(session: Session, file: str, game: str, name: str | None, set_: tuple[str, ...]) -> None:
    """Start a campaign in a new file."""
    remote = is_address(file)
    name = name or stem_of(file)
    if session.key and (remote or os.path.lexists(file)) and _started_with(session, file):
        say("Already done as entry 1, with the same key. Nothing was written.")
        return
    draft = Campaign(MemoryStore(), session.actor)
    draft.start(game, name, assignments(set_), key=session.key)
    create_store(file, draft.lines(), dry_run=session.dry_run)
    if session.dry_run:
        say("A dry run: nothing was written.")
        return
    book = draft.timeline.state.rulebook
    say(f"{name} begins: {book.full_title}. Recorded as entry 1.")
    if not remote and (Path(file).suffix != ".warledger" or Path(file).parent != Path()):
        say(f"Name it in each command, with -c {quoted(file)}")
    say(f"Next, bring in a {book.words.warband}:")
    suggest("warledger found NAME --player PLAYER")
    suggest("warledger import FILE")


def _started_with(session: Session, file: str) -> bool:
    try:
        with Campaign.open(file) as campaign:
            return campaign.timeline.entries[0].key == session.key
    except Refusal:
        return False


@command("demo", "demo big.warledger --game noctvale --warbands 8 --rounds 20")
@click.argument("file", required=False)
@click.option("--game", type=_GAME, default="wyrdcry", show_default=True)
@click.option("--warbands", type=click.IntRange(2, 500), default=4, show_default=True)
@click.option("--rounds", type=click.IntRange(1, 10_000), default=8, show_default=True)
@click.option("--seed", type=int, default=6, show_default=True)
def demo(session: Session, file: str | None, game: str, warbands: int, rounds: int, seed: int) -> None:
    """Play an invented season into a new file, to explore."""
    from ledger.demo.season import Season

    if file:
        create_store(file, [], dry_run=True)  # a taken name is refused before the season is played
    names = (f"demo{f'-{n}' if n > 1 else ''}.warledger" for n in range(1, sys.maxsize))
    file = file or next(name for name in names if not os.path.lexists(name))
    with click.progressbar(length=rounds, label="Playing", file=sys.stderr, hidden=warbands * rounds < 200) as bar:
        campaign = Season(game, seed).play(warbands, rounds, lambda: bar.update(1))
    create_store(file, list(campaign.lines()))
    timeline = campaign.timeline
    state, words = timeline.state, timeline.state.rulebook.words
    dead = sum(unit.status == "dead" for unit in state.units.values())
    fought = counted(len(state.battles), words.battle, words.battles)
    entries = len(timeline.entries)
    say(f"An invented season of {state.rulebook.title}: {fought}, {dead} dead, {entries} entries.", bold=True)
    say()
    show_standings(timeline)
    say()
    say("It is yours to explore. Try:")
    program = "warledger" if is_address(file) else f"warledger -c {quoted(file)}"
    for words_typed in _things_to_try(campaign):
        suggest(f"{program} {words_typed}")


def _things_to_try(campaign: Campaign) -> list[str]:
    state = campaign.timeline.state
    disputed = next(act.input.ref for act in campaign.timeline.acts if isinstance(act.input, Dispute))
    figure = f"{next(iter(state.warbands.values())).name}/{state.rulebook.purse or state.rulebook.headline}"
    return [f"audit {quoted(spell(state, disputed))}", f"audit {quoted(figure)}", "export season.html"]
