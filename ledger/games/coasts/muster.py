"""Before a skirmish: who refuses to fight, and who goes over to the enemy."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.events import Noted, UnitWithdrew
from ledger.games.coasts import book, company, figures
from ledger.rules.dice import D6
from ledger.rules.questions import Option
from ledger.state import Battle, State, Unit, Warband
from ledger.step import Step
from ledger.words.text import listing


class Odds(NamedTuple):
    """It happens on a d6 of `highest` or less."""

    highest: int
    traits: tuple[str, ...] = ()

    def __str__(self) -> str:
        faces = "1" if self.highest == 1 else f"1–{min(self.highest, 6)}"
        return f"{faces} ({listing(self.traits)})" if self.traits else faces


class Nerve:
    """How a company stands to its opponents, by the values from before any defection."""

    def __init__(self, state: State, battle: Battle, warband: Warband) -> None:
        self.state, self.warband = state, warband
        ids = figures.opponents(battle, warband.id)
        self.own, self.enemy = figures.stature(battle, warband.id), figures.strongest(battle, ids)
        self.opponents = [state.warbands[id] for id in ids]
        self.charmed = any(
            other.has("Charismatic") and figures.stature(battle, other.id).fame > self.own.fame
            for other in self.opponents
        )

    def lucky(self) -> bool:
        results = (self.state.battles[id].side(self.warband.id).result for id in self.warband.battles)
        return self.warband.has("Lucky") and "lost" not in results

    def terror(self) -> Warband | None:
        return None if self.lucky() else next((other for other in self.opponents if other.has("Terror")), None)

    def outshone(self) -> list[str]:
        """The measures in which the enemy has more."""
        measures = (("Fame", self.enemy.fame, self.own.fame), ("Glory", self.enemy.glory, self.own.glory))
        return [f"{name} ({theirs} against {ours})" for name, theirs, ours in measures if theirs > ours]

    def refusal(self) -> Odds | None:
        if self.lucky() or self.own.points <= self.own.fame or not self.outshone():
            return None
        competent = {"Competent": -self.state.number(book.COMPETENT_SHIFT)} if self.warband.has("Competent") else {}
        return self._odds(self.state.number(book.REFUSES_ON), competent)

    def defection(self) -> Odds | None:
        return None if self.warband.has("Likable") else self._odds(self.state.number(book.DEFECTS_ON), {})

    def _odds(self, plain: int, shifts: dict[str, int]) -> Odds | None:
        if self.charmed:
            shifts = shifts | {"a Charismatic enemy": self.state.number(book.CHARISMATIC_SHIFT)}
        highest = plain + sum(shifts.values())
        return Odds(highest, tuple(shifts)) if highest > 0 else None

    def first_test(self) -> str:
        """The slot with which each doubtful unit begins, if any."""
        return "resolve" if self.terror() else "refusal" if self.refusal() else ""


def _doubtful(warband: Warband, fielded: Sequence[Unit]) -> list[Unit]:
    loyal = company.captains_group(warband, fielded)
    return [unit for unit in fielded if unit.id != warband.leader and unit is not loyal]


def call(step: Step, battle: Battle) -> None:
    sides = [step.state.warbands[id] for id in battle.warbands]
    fielded = {warband: warband.fieldable(battle) for warband in sides}
    for warband, units in fielded.items():
        figures.take_company(step, warband, units)
    for warband, units in fielded.items():
        if slot := Nerve(step.state, battle, warband).first_test():
            for unit in _doubtful(warband, units):
                step.open(slot, unit, book.MUSTER)


def note_skipped(step: Step, warband: Warband, fielded: Sequence[Unit]) -> None:
    """For a report that came without a muster."""
    slot = Nerve(step.state, step.battle, warband).first_test()
    if slot and (units := _doubtful(warband, fielded)):
        rolls = "Resolve tests" if slot == "resolve" else "refusal rolls"
        text = f"There was no muster, so {warband.name} skipped the {rolls} of {listing(u.name for u in units)}."
        step.emit(Noted(text, step.battle.id))


def _nerve(step: Step) -> Nerve | None:
    """Nothing is left to ask once the skirmish is fought, or of a unit that is no longer there to fight it."""
    if step.battle.report or step.unit not in step.warband.fieldable(step.battle):
        return None
    return Nerve(step.state, step.battle, step.warband)


def resolve(step: Step) -> None:
    if not (nerve := _nerve(step)):
        return
    if terror := nerve.terror():
        options = [
            Option("pass", "pass", "goes on to the refusal roll" if nerve.refusal() else "fights"),
            Option("fail", "fail", "refuses to fight" + (", and rolls to defect" if nerve.defection() else "")),
        ]
        prompt = f"{terror.name} have Terror, so {step.unit.name} must pass a Resolve test to fight. How did it go?"
        if step.choose(prompt, options) == "fail":
            _refuse(step, nerve, terror)
            return
    if nerve.refusal():
        step.open("refusal", step.unit)


def refusal(step: Step) -> None:
    if not (nerve := _nerve(step)) or not (odds := nerve.refusal()):
        return
    prompt = (
        f"{step.warband.name} field {nerve.own.points} points on {nerve.own.fame} Fame, and the enemy has more "
        f"{listing(nerve.outshone())}. Roll for {step.unit.name}, who will refuse to fight on {odds}."
    )
    if _happens(step, odds, prompt, "Refusal", "Refuses", "Fights"):
        awed = nerve.enemy.fame > nerve.own.fame and nerve.enemy.glory > nerve.own.glory
        _refuse(step, nerve, nerve.opponents[0] if awed else None)


def _refuse(step: Step, nerve: Nerve, tempter: Warband | None) -> None:
    """A defector may fight, so a refuser is withdrawn only once it is known to stay."""
    if tempter and nerve.defection():
        step.open("defection", step.unit, about=tempter.id)
    else:
        _sit_out(step)


def defection(step: Step) -> None:
    if not (nerve := _nerve(step)):
        return
    unit, tempter, odds = step.unit, step.state.warbands[step.task.about], nerve.defection()
    prompt = f"{unit.name} will not fight for {step.warband.name}. Roll for defection to {tempter.name}, on {odds}."
    if odds and tempter.status == "active" and _happens(step, odds, prompt, "Defection", "Defects", "Stays"):
        company.change_sides(step, unit, tempter, "defected at the muster", defected=True)
    else:
        _sit_out(step)


def _happens(step: Step, odds: Odds, prompt: str, label: str, low: str, high: str) -> bool:
    throw = step.roll(D6, prompt, f"{label} on {odds}", lambda total: low if total <= odds.highest else high)
    return throw.total <= odds.highest


def _sit_out(step: Step) -> None:
    step.emit(UnitWithdrew(step.battle.id, subject=step.unit.id, why="refused to fight"))
