"""A new warband at the prompts: its name and faction, then its recruits and their gear."""

from contextlib import suppress

from msgspec.structs import replace

from cli.guided import prompts
from cli.guided.answers import answer
from cli.guided.market import trade
from cli.terminal.options import Session
from cli.terminal.outcomes import report
from cli.terminal.show import quoted, say
from ledger import Campaign, Refusal
from ledger import commands as c


def guided_founding(session: Session, player: str, faction: str, values: dict[str, int]) -> None:
    campaign = session.campaign
    try:
        outcome = campaign.do(replace(_founding(campaign, player, faction), set=values), **session.writing)
    except (KeyboardInterrupt, EOFError):
        raise Refusal("Stopped. Nothing was founded.") from None
    report(campaign, outcome, next_steps=False)
    if outcome.written:
        session.key = ""
        guided_recruiting(session, outcome.entry.acts[0].events[0].subject)


def _founding(campaign: Campaign, player: str, faction: str) -> c.Found:
    state = campaign.timeline.state
    name = prompts.name(f"The {state.rulebook.words.warband}'s name:")
    player = player or prompts.name("Its player (Enter for none):", optional=True)
    if not faction and (factions := campaign.game.factions(state)):
        other = "Another, with any types" if campaign.game.lists_for_all else "None, with no lists"
        faction = prompts.choose("Faction:", [*((it.name, it.key) for it in factions), (other, "")])
        if not faction and campaign.game.lists_for_all:
            faction = prompts.name("What they are (Enter to leave it open):", optional=True)
    return c.Found(name, player, faction)


def guided_recruiting(session: Session, id: str) -> None:
    """Each recruit is written as it is finished, so stopping loses only the one in hand."""
    with suppress(KeyboardInterrupt, EOFError):
        while questions := session.campaign.questions(id):
            answer(session, questions[0])
        trade(session, id)
    name = session.campaign.timeline.state.name_of(id)
    say(f"Everything so far is saved. To go on: warledger recruit {quoted(name)}")
