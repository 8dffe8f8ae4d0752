"""Step 7: the Barber Surgeon."""

from collections.abc import Iterator, Mapping

from ledger import effects
from ledger.errors import Refusal, Remedy
from ledger.events import Condition
from ledger.game import Action, Parameter
from ledger.games.noctvale import book, experience
from ledger.games.noctvale.casualties import RESULTS
from ledger.games.noctvale.survival import SCAVENGED, active
from ledger.rules.dice import Dice
from ledger.rules.names import keyword
from ledger.state import Holder, State, Unit
from ledger.step import Step
from ledger.words.text import listing

_TREATED, _ESCORTED = "saw the surgeon", "escorted a patient"


def _doom_injuries(state: State, unit: Holder) -> list[Condition]:
    rows = (*state.tables["doom"].rows, *state.rulebook.tables["doom"].rows)
    names = {row.condition_name for row in rows if row.gives == "injury"}
    return [held for held in unit.conditions if held.kind == "injury" and held.name in names]


def _in_full(injury: Condition) -> str:
    return " ".join([injury.name, *injury.change])


def _injury_named(state: State, unit: Unit, name: str) -> Condition | None:
    """Of several with this name, the oldest of those that took the most."""
    named = [held for held in _doom_injuries(state, unit) if keyword(name) in map(keyword, (held.name, _in_full(held)))]
    return min(named, key=lambda held: sum(held.change.values()), default=None)


def treatable(state: State, unit: Holder) -> list[str]:
    """An injury held twice, on different attributes, is named with the attribute, as in `Ruined Eye sk`."""
    injuries = _doom_injuries(state, unit)
    alike = {held.name: {_in_full(other) for other in injuries if other.name == held.name} for held in injuries}
    return list(dict.fromkeys(_in_full(held) if len(alike[held.name]) > 1 else held.name for held in injuries))


def _in_words(injury: str) -> str:
    name, _, last = injury.rpartition(" ")
    return f"{name} ({book.ATTRIBUTES[last].label})" if last in book.ATTRIBUTES else injury


def _escort_faults(state: State, escort: Unit) -> Iterator[str]:
    warband = state.warband_of(escort)
    if not warband.battles or escort not in active(state.battles[warband.battles[-1]], warband):
        yield "only a fighter who ended the last battle Active can"
    if escort.tally(SCAVENGED):
        yield "a fighter who scavenged is not free to"
    if escort.tally(_ESCORTED):
        yield "an escort goes with one patient only"
    if escort.tally(_TREATED):
        yield "a patient is not free to"


def escorts(state: State, patient: Holder) -> list[str]:
    others = [unit for unit in state.warband_of(patient).units if unit is not patient]
    return [unit.id for unit in others if not any(_escort_faults(state, unit))]


def visit(step: Step, patient: Unit, args: Mapping[str, str]) -> None:
    state, warband = step.state, step.state.warband_of(patient)
    if not _injury_named(state, patient, args["injury"]):
        has = listing(treatable(state, patient)) or "none"
        raise Refusal(
            f"The Barber Surgeon treats injuries from the Doom Table. Of those {patient.name} has {has}, "
            f"so “{args['injury']}” cannot be treated.",
            Remedy("at", "injury"),
        )
    escort = step.names.unit(args["escort"])
    with step.at_field("escort"):
        _check_escort(step, patient, escort)
    if patient.tally(_TREATED):
        step.breach("surgeon", patient, f"{patient.name} has seen the Barber Surgeon already in this post-game.")
    if patient.tally(_ESCORTED):
        step.breach("surgeon", patient, f"{patient.name} is an escort in this post-game, and cannot also be a patient.")
    fee = state.number(book.SURGEON_FEE)
    effects.pay(step, warband, fee, f"{patient.name}'s visit to the Barber Surgeon, with {escort.name} as escort")
    effects.tally(step, patient, _TREATED, passing=True)
    effects.tally(step, escort, _ESCORTED, passing=True)
    if warband.battles:
        step.origin = warband.battles[-1]  # the roll is part of that post-game, and step 8 waits for it
    step.open("surgery", patient, book.ECONOMY, about=args["injury"])


def _check_escort(step: Step, patient: Unit, escort: Unit) -> None:
    if escort is patient:
        fault = "that takes a second fighter"
    elif escort not in step.state.warband_of(patient).units:
        fault = "only a living fighter of the same retinue can"
    else:
        fault = next(_escort_faults(step.state, escort), "")
    if fault:
        free = listing(map(step.state.name_of, escorts(step.state, patient)), "or") or "Nobody"
        step.breach("escort", escort, f"{escort.name} cannot escort {patient.name}: {fault}. {free} could go.")


def surgery(step: Step) -> None:
    unit = step.unit
    if not (injury := _injury_named(step.state, unit, step.task.about)):
        return
    prompt = f"The Barber Surgeon sets to work on {unit.name}'s {injury.name}. Roll for the result."
    row = step.roll_on("surgery", prompt)
    if row.then in ("heals", "heals-with-xp"):
        effects.remove_condition(step, unit, injury, row.name)
        if not injury.change:
            step.warnings.append(f"Nothing records what that {injury.name} took. A ruling can give it back.")
    RESULTS.follow(step, unit, row)
    if row.then == "heals-with-xp":
        step.open("surgery-xp", unit, about=row.name)


def surgery_xp(step: Step) -> None:
    die = Dice(1, step.state.number(book.SURGERY_XP_DIE))
    prompt = f"{step.unit.name} is fully recovered. Roll for the experience gained."
    experience.from_table(step, step.unit, step.roll(die, prompt, "Surgery experience").total, step.task.about)


_INJURY = Parameter(
    "injury",
    "The injury to treat",
    option=True,
    suggest=treatable,
    words=_in_words,
    lacking=lambda _, unit: f"The Barber Surgeon treats injuries from the Doom Table, and {unit.name} has none.",
)
_ESCORT = Parameter(
    "escort",
    "An escort who ended the battle Active and did not scavenge",
    "unit",
    option=True,
    suggest=escorts,
    lacking=lambda _, unit: f"{unit.name} needs an escort who ended the last battle Active, and nobody is free to go.",
)
ACTION = Action(
    "surgeon",
    "See the Barber Surgeon",
    "Have the Barber Surgeon treat an injury.",
    "unit",
    visit,
    (_INJURY, _ESCORT),
    trading=True,
)
