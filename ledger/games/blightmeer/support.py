"""Rally Support in 0.99. The units that it hires stay off the roster, so only its gold is kept."""

from collections.abc import Iterator, Sequence

from ledger import effects
from ledger.events import Side
from ledger.facts import Key, facts_of
from ledger.games.blightmeer import revised
from ledger.state import State, Warband
from ledger.step import Step
from ledger.words.text import counted, listing


def pay(step: Step, side: Side) -> None:
    warband, gold = step.state.warbands[side.warband], facts_of(side, revised.SideFacts).support_gold
    with Key.side(warband.id, warband.name).of(revised.SideFacts, "support_gold").blamed(step):
        effects.pay(step, warband, gold, f"{gold * step.state.number(revised.SUPPORT_PER_GOLD)} Support")


def _wins(state: State, warband: Warband) -> int:
    return sum(state.battles[id].side(warband.id).result == "won" for id in warband.battles)


def underdog(state: State, warband: Warband, enemies: Sequence[Warband]) -> str:
    own = _wins(state, warband)
    behind = max([own, *(_wins(state, other) for other in enemies)]) - own
    amount = behind * state.number(revised.SUPPORT_PER_WIN)
    return f"{counted(behind, 'win')} behind, which earns {amount} Support" if amount else ""


def on_offer(state: State, warband: Warband) -> Iterator[str]:
    own, enemies = _wins(state, warband), dict[int, list[str]]()
    for other in state.warbands.values():
        amount = (_wins(state, other) - own) * state.number(revised.SUPPORT_PER_WIN)
        if amount > 0 and other.status == warband.status == "active":
            enemies.setdefault(amount, []).append(other.name)
    if enemies:
        amounts = "; ".join(f"{amount} against {listing(enemies[amount], 'or')}" for amount in sorted(enemies))
        units, rate = counted(state.number(revised.SUPPORT_UNITS), "unit"), state.number(revised.SUPPORT_PER_GOLD)
        yield f"Their Support is {amounts}. It hires up to {units} for one battle, and 1 gold buys {rate} more."
