"""After a skirmish: the dice for dishonour, then every gain and loss of Fame and Glory as a line of its own."""

from collections.abc import Iterator

from ledger import effects
from ledger.games.coasts import book, bynames, figures, traits
from ledger.games.coasts.report import Defeat
from ledger.games.coasts.side_record import SideRecord
from ledger.rulebook import Value
from ledger.rules.dice import D6
from ledger.state import Holder, State
from ledger.step import Step

Line = tuple[int, str]

_SUFFERED = {"routed": "routed", "surrendered": "surrendered", "duel": "lost a Duel"}
_SUFFERED_BY = {"routed": "routed by", "duel": "lost a Duel to"}
_DEALT = {"routed": "routed", "surrendered": "took the surrender of", "captured": "captured", "duel": "won a Duel with"}


def duel(step: Step) -> None:
    captain = step.state.name_of(SideRecord(step.battle, step.warband.id).captain) or "The Captain"
    _dishonour(step, f"{captain} refused a Duel", "Fame lost for refusing a Duel")


def shame(step: Step) -> None:
    if defeat := SideRecord(step.battle, step.warband.id).shames().get(step.task.amount):
        _dishonour(step, _shamed(step.state, defeat), "Fame lost to shame")


def _shamed(state: State, defeat: Defeat) -> str:
    return f"{state.name_of(defeat.unit)}, the Captain's Group, {defeat.how}"


def _dishonour(step: Step, cause: str, why: str) -> None:
    """The die waits with the skirmish's figures, because nothing lands until all are in."""
    throw = step.roll(D6, f"{cause}. Roll for the Fame that this costs {step.warband.name}.", why)
    effects.take_figures(step, step.warband, {f"{step.task.slot} {step.task.amount}": throw.total})


def reckon(step: Step) -> None:
    state, record = step.state, SideRecord(step.battle, step.warband.id)
    _land(step, step.warband, book.FAME, [*_contest(record), *_honours(state, record), *_dishonours(state, record)])
    surrendered = {defeat.unit for defeat in record.facts.defeats if defeat.how == "surrendered"}
    victories = [defeat for _, defeat in record.victories()]
    for unit in (state.units[id] for id in record.side.fought):
        if not unit.living:
            continue
        gains = (line for defeat in victories if defeat.by == unit.id for line in _victory(state, record, defeat))
        suffered = [defeat for defeat in record.facts.defeats if defeat.unit == unit.id]
        losses = (line for defeat in suffered for line in _defeat(state, record, defeat))
        _land(step, unit, book.GLORY, [*gains, *_taunts(state, record, unit.id), *losses])
        if unit.id in surrendered and (glory := unit[book.GLORY]) > 0:
            effects.change(step, unit, book.GLORY, glory // 2 - glory, f"surrendered: {glory} halved, rounding down")
        bynames.lapse(step, unit)
    traits.review(step)


def _land(step: Step, holder: Holder, value: Value, lines: list[Line]) -> None:
    """The lines are added up, and only then stopped at 0."""
    total = sum(delta for delta, _ in lines)
    stop = effects.within_range(holder, value, total) - total, f"{value.label} stops at 0"
    for delta, why in (*lines, stop):
        effects.change(step, holder, value, delta, why)


def _contest(record: SideRecord) -> Iterator[Line]:
    ours, theirs = record.facts.vp, max(enemy.facts.vp for enemy in record.enemies())
    yield ours - theirs, f"{record.side.result} by {ours} VP to {theirs}"
    for ambition in record.facts.ambitions:
        if ambition.fulfilled:
            yield ambition.vp, f"fulfilled an Ambition worth {ambition.vp} VP"
        else:
            yield -ambition.vp, f"failed an Ambition worth {ambition.vp} VP"


def _honours(state: State, record: SideRecord) -> Iterator[Line]:
    own, enemy = record.statures()
    if enemy.fame > own.fame:
        yield state.number(book.FAME_MORE_FAME), f"the enemy had more Fame, {enemy.fame} against {own.fame}"
    if enemy.points > own.points:
        yield state.number(book.FAME_MORE_POINTS), f"the enemy had more points, {enemy.points} against {own.points}"
    if any(other.facts.cast_spells for other in record.enemies()):
        yield state.number(book.FAME_SPELLS), "the enemy cast Spells"
    if record.unbroken():
        yield state.number(book.FAME_UNBROKEN), "no Group routed or surrendered"
    if record.swept():
        yield state.number(book.FAME_SWEEP), "every enemy Group was defeated"


def _dishonours(state: State, record: SideRecord) -> Iterator[Line]:
    def rolled(slot: str, place: int, cause: str) -> Line:
        face = figures.figure(record.battle, record.side.warband, f"{slot} {place}")
        return -face, f"{cause}: rolled {face}"

    for place, id in enumerate(record.facts.refused_duels):
        cause = f"{state.name_of(id)} refused a Duel"
        yield rolled("duel", place, cause) if id == record.captain else (-state.number(book.FAME_CHAMPION_DUEL), cause)
    for place, defeat in record.shames().items():
        yield rolled("shame", place, _shamed(state, defeat))
        for why in _disgraces(state, record, defeat):
            yield -state.number(book.FAME_DISGRACE), f"shame: {why}"


def _outmatched(record: SideRecord, loser: str, victor: str) -> Iterator[tuple[str, int, int]]:
    """The measures in which the loser had more than the victor, with both numbers."""
    for name, measure in (("Glory", record.glory), ("points", record.points)):
        if measure(loser) > measure(victor):
            yield name, measure(loser), measure(victor)


def _disgraces(state: State, record: SideRecord, defeat: Defeat) -> Iterator[str]:
    if defeat.by:
        for name, ours, theirs in _outmatched(record, defeat.unit, defeat.by):
            less = "less" if name == "Glory" else "fewer"
            yield f"{state.name_of(defeat.by)} had {less} {name}, {theirs} against {ours}"
    if not defeat.bloodied:
        yield f"{_SUFFERED[defeat.how]} without being Bloodied"


def _defeat(state: State, record: SideRecord, defeat: Defeat) -> Iterator[Line]:
    if defeat.how in ("routed", "duel"):
        cause = f"{_SUFFERED_BY[defeat.how]} {state.name_of(defeat.by)}" if defeat.by else _SUFFERED[defeat.how]
        yield -state.number(book.GLORY_DEFEAT), cause
        for why in _disgraces(state, record, defeat):
            yield -state.number(book.GLORY_DISGRACE), why


def _victory(state: State, record: SideRecord, defeat: Defeat) -> Iterator[Line]:
    loser, feat = state.name_of(defeat.unit), state.number(book.GLORY_FEAT)
    yield state.number(book.GLORY_VICTORY), f"{_DEALT[defeat.how]} {loser}"
    for name, theirs, ours in _outmatched(record, defeat.unit, defeat.by or ""):
        yield feat, f"{loser} had more {name}, {theirs} against {ours}"
    if defeat.by_bloodied:
        yield feat, f"defeated {loser} while Bloodied"


def _taunts(state: State, record: SideRecord, unit: str) -> Iterator[Line]:
    for taunt in record.facts.taunts:
        if taunt.unit == unit and taunt.fulfilled:
            yield state.number(book.GLORY_TAUNT), "fulfilled a Taunt"
        elif taunt.unit == unit:
            yield -state.number(book.GLORY_FAILED_TAUNT), "failed to fulfil a Taunt"
