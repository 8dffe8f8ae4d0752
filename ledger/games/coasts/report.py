"""The keys of a skirmish's report, and who won by them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct, field

from ledger.events import Result, Side
from ledger.facts import About, Enemy, Own, facts_of
from ledger.state import Unit


def duels(unit: Unit) -> bool:
    return unit.role != "group"


class Ambition(Struct):
    vp: Annotated[int, About("Its worth in VP")]
    fulfilled: Annotated[bool, About("It was fulfilled")] = False


class Taunt(Struct):
    unit: Annotated[Own, About("Who taunted")]
    fulfilled: Annotated[bool, About("It was fulfilled")] = False


class Defeat(Struct):
    unit: Annotated[Own, About("Who was defeated")]
    how: Annotated[Literal["routed", "surrendered", "captured", "duel"], About("How it was defeated")]
    by: Annotated[Enemy | None, About("Who defeated it")] = None
    bloodied: Annotated[bool, About("The defeated unit was Bloodied")] = False
    by_bloodied: Annotated[bool, About("The victor was Bloodied")] = False

    @property
    def broke(self) -> bool:
        return self.how in ("routed", "surrendered")


class Attack(Struct):
    target: Annotated[Enemy, About("Who was attacked")]
    more_fs: Annotated[bool, About("The target had more FS")] = False
    bloodied: Annotated[bool, About("The Captain's Group was Bloodied")] = False


class Deeds(Struct):
    melee: Annotated[list[Enemy], About("Enemies that the Captain fought in melee")] = []
    attacks: Annotated[list[Attack], About("Attacks by the Captain's Group")] = []
    undecided_duels: Annotated[int, About("Duels of the Captain's that nobody won")] = 0
    resolve_while_bloodied: Annotated[int, About("Resolve tests passed while Bloodied")] = 0
    ships_captured: Annotated[int, About("Ships captured")] = 0
    silver_owed: Annotated[int, About("Silver owed to the company")] = 0
    silver_paid: Annotated[int, About("Silver paid to the company")] = 0
    domain: Annotated[Literal["conquered", "held", "lost"] | None, About("What became of a domain")] = None


class SideFacts(Struct):
    vp: Annotated[int, About("Victory points")]
    cast_spells: Annotated[bool, About("This company cast Spells")] = False
    ambitions: Annotated[list[Ambition], About("Revealed Ambitions")] = []
    refused_duels: Annotated[
        list[Own], About("Duels refused by the Captain or a Champion", repeats=True, who=duels)
    ] = []
    taunts: Annotated[list[Taunt], About("Taunts")] = []
    defeats: Annotated[list[Defeat], About("Defeats that this side suffered", usual=True)] = []
    captain: Annotated[Deeds, About("The Captain's deeds, toward Fame Traits")] = field(default_factory=Deeds)


class BattleFacts(Struct):
    naval: Annotated[bool, About("A naval skirmish")] = False


def results(sides: Sequence[Mapping[str, Any]]) -> list[Result]:
    """The most VP wins. Sides that share the most draw, and the rest lose."""
    scores = [side["vp"] for side in sides]
    best: Result = "won" if scores.count(max(scores)) == 1 else "drawn"
    return [best if vp == max(scores) else "lost" for vp in scores]


def fallen(side: Side) -> list[tuple[str, str | None]]:
    return [(defeat.unit, defeat.by) for defeat in facts_of(side, SideFacts).defeats]
