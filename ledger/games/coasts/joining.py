"""A Group that has surrendered may offer to join the company that took its surrender."""

from ledger.games.coasts import book, company, figures
from ledger.games.coasts.side_record import SideRecord
from ledger.rules.dice import D6
from ledger.rules.questions import Option
from ledger.step import Step


def open_offers(step: Step, record: SideRecord) -> None:
    """The question is the victor's. With nobody named in `by`, that is the most famous opponent."""
    state, battle = step.state, record.battle
    for defeat in record.facts.defeats:
        if defeat.how != "surrendered" or defeat.unit in (record.captain, record.captains_group):
            continue
        victors = [side.warband for side in battle.sides if defeat.by in side.fought]
        victor = (victors or figures.opponents(battle, record.side.warband))[0]
        if record.glory(defeat.unit) < figures.stature(battle, victor).fame and state.number(book.JOINS_ON) <= D6.sides:
            unit = state.units[defeat.unit]
            step.open("join", unit, book.JOINING, about=record.side.warband, warband=state.warbands[victor])


def _still_theirs(step: Step) -> bool:
    return step.unit.warband == step.task.about


def join(step: Step) -> None:
    if not _still_theirs(step):
        return
    unit, victor, target = step.unit, step.warband, step.state.number(book.JOINS_ON)
    glory, fame = figures.stature(step.battle, unit.id).glory, figures.stature(step.battle, victor.id).fame
    prompt = (
        f"{unit.name} (Glory {glory}) surrendered to {victor.name} (Fame {fame}). "
        f"Roll for an offer to join, which comes on {target}+."
    )
    throw = step.roll(D6, prompt, f"Joining on {target}+", lambda total: "Offers" if total >= target else "No offer")
    if throw.total >= target:
        step.open("accept", unit, about=step.task.about, warband=victor)


def accept(step: Step) -> None:
    if not _still_theirs(step):
        return
    unit, victor = step.unit, step.warband
    gain = f", adding {unit.cost} to their points" if unit.role == "group" else ""
    options = [
        Option("yes", "yes", f"joins {victor.name}{gain}"),
        Option("no", "no", f"goes back to {step.state.name_of(unit.warband)}"),
    ]
    if step.choose(f"Do {victor.name} accept the offer of {unit.name} to join them?", options) == "yes":
        company.change_sides(step, unit, victor, "joined after surrendering", defected=False)
