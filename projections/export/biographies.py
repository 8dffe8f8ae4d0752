"""What befell a unit or warband, as a sentence. Verbs are in the past, where one form suits “Hans” and “Spears”."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ledger import events as e
from ledger.state import State
from ledger.words.text import listing


@dataclass
class Episode:
    """Of one battle, or of the time between two."""

    deeds: dict[str, list[str]] = field(default_factory=dict)  # each verb, with what it was done to
    rolls: list[e.DiceRolled] = field(default_factory=list)
    changes: list[e.ValueChanged] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, verb: str, thing: str = "") -> None:
        self.deeds.setdefault(verb, []).extend([thing] if thing else [])

    @property
    def sentence(self) -> str:
        """Without its subject or its full stop."""
        told = [f"{verb} {listing(tallied(things))}".strip() for verb, things in self.deeds.items()]
        crowded = len(told) > 1 and any(" and " in part for part in told)
        return f"{', '.join(told[:-1])}, and {told[-1]}" if crowded else listing(told)

    @property
    def decisive(self) -> list[e.DiceRolled]:
        """The rolls that a story shows: those looked up in a table, and all of a unit's last battle."""
        return [roll for roll in self.rolls if self.deeds and (roll.row or "died" in self.deeds)]

    @property
    def routine(self) -> list[e.DiceRolled]:
        decisive = self.decisive
        return [roll for roll in self.rolls if roll not in decisive]

    @property
    def booked(self) -> bool:
        """Whether there is more to it than the story shows."""
        return bool(self.changes or self.routine)

    @property
    def net(self) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for change in self.changes:
            totals[change.value] += change.delta
        return {name: delta for name, delta in totals.items() if delta}

    @property
    def gross(self) -> dict[str, list[int]]:
        """Each value's gains and its losses, apart: experience that is earned and spent at once is not a loss."""
        totals: dict[str, list[int]] = {}
        for change in self.changes:
            totals.setdefault(change.value, [0, 0])[change.delta < 0] += change.delta
        return {name: [delta for delta in both if delta] for name, both in totals.items()}


def tallied(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items()]


def deed(state: State, event: e.Event) -> tuple[str, str] | None:
    """The verb and its object, if the event belongs in a story."""
    words, name = state.rulebook.words, state.name_of
    match event:
        case e.UnitDied():
            return "died", ""
        case e.UnitDismissed():
            return f"left the {words.warband}", ""
        case e.UnitRested():
            missed = f"{event.battles} {words.battles}" if event.battles > 1 else f"the next {words.battle}"
            return f"had to miss {missed}", ""
        case e.AssetTaken() | e.AssetLost():
            return "took" if isinstance(event, e.AssetTaken) else "lost", event.name
        case e.UnitWithdrew():
            return f"sat out the {words.battle}", ""
        case e.UnitCaptured():
            return "fell captive to", name(event.by)
        case e.UnitReleased():
            return f"came home{f' ({event.why})' if event.why else ''}", ""
        case e.UnitRestored():
            return "returned by a ruling" if event.why.startswith("ruling") else f"returned ({event.why})", ""
        case e.UnitTransferred():
            return "went over to", name(event.to)
        case e.UnitChanged(role=str(role)):
            return "took the role of", role
        case e.LeaderChosen():
            return "took command", ""
        case e.Renamed():
            return "took the name", event.name
        case e.WarbandStatusChanged():
            return "took the field again" if event.status == "active" else event.status, ""
        case e.InjurySuffered(condition=held) | e.ConditionGained(condition=held):
            verb = "suffered" if isinstance(event, e.InjurySuffered) else "gained"
            return verb, f"{held.name} of {name(held.target)}" if held.target else held.name
        case e.ConditionRemoved():
            return "got rid of", event.name
        case e.ItemPurchased() | e.ItemGained() if not event.item.innate:
            return "took up" if event.subject in state.units else "came by", event.item.name
        case e.ItemLost():
            return "parted with", event.name
    return None
