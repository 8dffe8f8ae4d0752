"""Step 3: the party, its dice, and the encounter that they make."""

from typing import NamedTuple

from ledger import effects
from ledger.games.wyrdcry.one import book, encounters, items
from ledger.games.wyrdcry.one.battle import IN_PARTY, note, noted, party, standing
from ledger.rulebook import Row
from ledger.rules.dice import Dice
from ledger.rules.phrases import what_it_does
from ledger.rules.pools import Pool
from ledger.rules.questions import NEITHER, Option
from ledger.rules.tables import row_on
from ledger.state import State
from ledger.step import Rolled, Step
from ledger.words.text import listing

MOST_ALIKE = 4  # more dice of one face count as this many
_COMPASS = "Von Adelbrecht's Compass"


class _Aid(NamedTuple):
    name: str
    reach: int  # how far it turns a die


_TOWER, _PENDULUM, _KEY = _AIDS = _Aid("Tower", 6), _Aid("Wyrdstone Pendulum", 1), _Aid("Ornate Key", 1)


def form_party(step: Step) -> None:
    most = step.state.number(book.PARTY_SIZE)
    prompt = f"Who of {step.warband.name} goes exploring? Up to {most} may go, and each brings a die."
    members = step.choose_units(prompt, standing(step), "Only those who fought and stayed standing can go.", most)
    for unit in members:
        note(step, unit, IN_PARTY)
    if members:
        step.open("explore", step.warband)


def explore(step: Step) -> None:
    state, warband = step.state, step.warband
    if not (members := party(step)):
        return
    compass = bool(items.held(members, _COMPASS))
    prompt = f"{warband.name} explore. Roll a die for each of the party{', and one for the Compass' * compass}."
    pool = step.roll_pool(Dice(len(members) + compass, 6), prompt, "Exploration", lambda pool: _makes(state, pool))
    first = 0 if warband.has(_TOWER.name) else 1
    effects.lose_condition(step, warband, _TOWER.name, "it lasts for one exploration")
    _go_on(step, pool, first)


def _go_on(step: Step, pool: Pool, first: int) -> None:
    """To the next aid from this one on, or else to the encounter."""
    warband = step.warband
    at_hand = [True, items.held(party(step), _PENDULUM.name), items.held((warband, *warband.units), _KEY.name)]
    left = [place for place in range(first, len(_AIDS)) if at_hand[place]]
    if left and set(pool.faces) != {1}:
        step.open("adjust", warband, about=str(pool), amount=left[0])
    elif found := _encounters(step.state, pool):
        step.open("encounter", warband, about=str(pool))
        if len(found) > 1:  # opened here, since a row's `do` waits for all that the step which took it opens
            step.open("encounter", warband, book.SCOUTING, about=str(pool))


def adjust(step: Step) -> None:
    state, pool, aid = step.state, Pool.parse(step.task.about), _AIDS[step.task.amount]
    pools = {f"{face}:{to}": pool.changed(face, to) for face, to in pool.turns(aid.reach, range(2, 7))}
    options = [Option(turn, turn.replace(":", " to "), _makes(state, after)) for turn, after in pools.items()]
    prompt = f"The dice show {pool.shown}. Does the {aid.name} change one?{' That spends it.' * (aid is _KEY)}"
    turn = step.choose(
        prompt, [NEITHER._replace(hint=_makes(state, pool)), *options], rule="No die turns from or to 1."
    )
    if aid is _KEY and turn in pools:
        for holder, key in items.held((step.warband, *step.warband.units), _KEY.name)[:1]:
            effects.lose_item(step, holder, key, "used in the exploration")
    _go_on(step, pools.get(turn, pool), step.task.amount + 1)


def _encounters(state: State, pool: Pool) -> dict[str, Row]:
    """By their numbers, such as 44."""
    numbers = (str(face) * min(count, MOST_ALIKE) for face, count in pool.sets().items())
    return {number: row for number in numbers if (row := row_on(state.tables["encounter"], int(number)))}


def _makes(state: State, pool: Pool) -> str:
    return listing(row.name for row in _encounters(state, pool).values()) or "no encounter"


def _met(number: str) -> str:
    return f"met {number}"


def encounter(step: Step) -> None:
    state, warband, pool, second = step.state, step.warband, Pool.parse(step.task.about), step.phase == book.SCOUTING
    found = {number: row for number, row in _encounters(state, pool).items() if not noted(step, warband, _met(number))}
    if second and not any(unit.has("Scout") for unit in party(step)):
        return
    forced = [number for number in found if number[0] == "1"]
    options = [
        Option(number, found[number].name, f"{number}. {what_it_does(state, found[number].text, found[number].do)}")
        for number in forced or found
    ]
    asked = "Does the Scout lead them to another encounter?" if second else "Which encounter do they take?"
    options += [NEITHER] if second else []
    number = step.choose(f"{warband.name} rolled {pool.shown}. {asked}", options, rule="Matching 1s come first.")
    if number not in found:
        return
    note(step, warband, _met(number))
    encounters.meet(step, step.follow("encounter", Rolled(found[number], int(number))), number)
