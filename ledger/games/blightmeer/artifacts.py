"""Step 1 in 0.99: each 20 of the income finds an Artifact while there are any, and else more gold."""

from ledger import effects
from ledger.games.blightmeer import book
from ledger.games.blightmeer.income import collect
from ledger.games.blightmeer.revised import ARTIFACT_CAP, ARTIFACT_ON
from ledger.rulebook import Item
from ledger.rules.dice import D20
from ledger.state import Holder
from ledger.step import Step
from ledger.words.text import listing

SUGGESTED = (
    *("Assassin Garb", "Boots of Haste", "Cloak of Elvenkind", "Ethereal Robe", "Giant Slayer", "Holy Relic"),
    *("Mask of Madness", "Wand of Fireball", "Wand of Gust", "Wand of Polymorph"),
)
_FOUND = "artifacts"  # a warband's tally


def income(step: Step) -> None:
    _next_find(step, collect(step, step.state.number(ARTIFACT_ON), "finds an Artifact if one is left, or adds a d20"))


def _next_find(step: Step, finds: int) -> None:
    """An Artifact counts before it is named, so that two warbands are never both asked for the last one."""
    if not finds:
        return
    if sum(warband.tally(_FOUND) for warband in step.state.warbands.values()) < step.state.number(ARTIFACT_CAP):
        effects.tally(step, step.warband, _FOUND)
        step.open("artifact", step.warband, amount=finds - 1)
    else:
        step.open("income-extra", step.warband, amount=finds - 1)


def artifact(step: Step) -> None:
    prompt = f"{step.warband.name} have found an Artifact. Give it any name, such as {listing(SUGGESTED, 'or')}."
    effects.gain_item(step, step.warband, Item(step.choose(prompt, text=""), tags=(book.ARTIFACT,)), "income")
    _next_find(step, step.task.amount)


def extra(step: Step) -> None:
    warband = step.warband
    face = step.roll(D20, f"No Artifact is left to find, so {warband.name} add a d20 of gold.", "Extra income").total
    effects.earn(step, warband, face, "an extra income die")
    if face >= step.state.number(ARTIFACT_ON):
        step.open("income-extra", warband, amount=step.task.amount)
    else:
        _next_find(step, step.task.amount)


def never_sold(step: Step, holder: Holder, item: Item) -> None:
    if book.ARTIFACT in item.tags:
        step.breach("artifact", holder, f"The {item.name} is an Artifact, and is never sold.")
