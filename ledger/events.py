"""The stored vocabulary. An event holds a resolved change, and `why` names the rule behind it.

A class's name is its tag in the log: renaming one breaks every stored campaign.
"""

from typing import Any, Literal

from ledger.rulebook import Additions, Catalogue, Effect, HouseRule, Item, Record, Rulebook, Setting, Table, Value
from ledger.words import ids

Result = Literal["won", "drawn", "lost"]
WarbandStatus = Literal["active", "disbanded", "retired"]
Decider = Literal["person", "ledger"]


class Condition(Record, frozen=True):
    id: str
    name: str
    kind: str
    change: dict[str, int] = {}  # what it did to stored values; removing it gives this back
    effects: dict[str, int] = {}  # what it adds to values while it lasts
    permanent: bool = False
    until_battle: bool = False
    target: str = ""


class Due(Record, frozen=True):
    """Effects that have still to run for one subject."""

    subject: str
    path: str  # what led here: a step, and then each effect, repetition, row and branch
    effects: tuple[Effect, ...]
    why: str
    first: int = 0  # the place of the first in its list
    rolled: int = 0
    turns: tuple[str, ...] | None = None  # of a sole effect that repeats: the numbers or the units that are left

    def paths(self) -> list[str]:
        """Of what it will run."""
        places = range(self.first, self.first + len(self.effects)) if self.turns is None else self.turns
        return [f"{self.path}/{place}" for place in places]


class Script(Record, frozen=True):
    """A `do` that is under way. It holds what is left of it, so that it finishes as it was written."""

    root: str  # the step, asset or rolled row that it comes from
    due: tuple[Due, ...]  # the last runs first
    order: int = 0  # among the declared steps of its phase; 0 for a row of the game's
    asks: bool = False  # the next effect is its task's question
    ran: int = 0  # effects so far


class Task(Record, frozen=True):
    """A step that waits to be run. Its id is origin/subject/slot, the origin being a battle or an act."""

    id: str
    warband: str
    phase: int  # it waits for the warband's tasks of this origin with a lower phase
    about: str = ""
    amount: int = 0
    script: Script | None = None  # else its slot names a procedure of the game's
    follows: tuple[str, ...] = ()  # the roots of the scripts that wait for it
    reroll: str = ""  # that the effect which opened it asks for

    @property
    def origin(self) -> str:
        return ids.origin_of(self.id)

    @property
    def subject(self) -> str:
        return ids.subject_of(self.id)

    @property
    def slot(self) -> str:
        return ids.slot_of(self.id)

    @property
    def procedure(self) -> str:
        """The game's step that it runs, if any. A script's question may share a slot with one."""
        return "" if self.script else self.slot

    @property
    def path(self) -> str:
        """Which effect of a script it stands at. Unlike the count in its id, no correction changes this."""
        if not self.script:
            return ""
        due = self.script.due[-1]
        return next(iter(due.paths()), due.path)

    def waits_for(self, other: "Task") -> bool:
        if other.phase != self.phase or not self.script:
            return other.phase < self.phase and other.origin == self.origin
        order = other.script.order if other.script else 0
        return (order < self.script.order or self.script.root in other.follows) and other.origin == self.origin


class Side(Record, frozen=True):
    warband: str
    result: Result
    fought: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    facts: dict[str, Any] = {}  # the game's report keys, with ids for names


class Report(Record, frozen=True):
    battle: str
    sides: tuple[Side, ...]
    scenario: str = ""
    date: str = ""
    round: int | None = None
    notes: str = ""
    forfeit: bool = False
    facts: dict[str, Any] = {}
    teams: tuple[tuple[str, ...], ...] = ()  # of two or more allies each; format 2

    @property
    def winners(self) -> tuple[str, ...]:
        """In the order in which they were named."""
        won = tuple(side.warband for side in self.sides if side.result == "won")
        return next((team for team in self.teams if {*team} == {*won}), won)


class Pairing(Record, frozen=True):
    """One table of a draw."""

    sides: tuple[str, ...]  # one for a bye
    scenario: str = ""


class Happening(Record, frozen=True, kw_only=True, tag=True, tag_field="event"):
    subject: str = ""  # a warband's or unit's id
    why: str = ""


# The campaign and its rules


class CampaignStarted(Happening, frozen=True):
    id: str
    name: str
    rulebook: Rulebook
    follows: str = ""  # the receipt of the season before


class RoundDrawn(Happening, frozen=True):
    """It replaces any earlier draw of that round."""

    round: int
    tables: tuple[Pairing, ...]


class SeasonFinished(Happening, frozen=True):
    act: str  # which is retracted to reopen it


class HouseRuleSet(Happening, frozen=True):
    name: str
    value: Setting


class TableSet(Happening, frozen=True):
    name: str
    table: Table


class RulesAdded(Happening, frozen=True):
    additions: Additions


class RulebookExtended(Happening, frozen=True):
    """What a game's lists need, in a campaign that began before the game had them."""

    values: tuple[Value, ...] = ()
    house: tuple[HouseRule, ...] = ()
    kinds: tuple[str, ...] = ()  # of free conditions
    tags: tuple[str, ...] = ()


class CatalogueLoaded(Happening, frozen=True):
    catalogue: Catalogue


# Warbands and units


class WarbandFounded(Happening, frozen=True):
    name: str
    player: str = ""
    faction: str = ""
    lists: bool = False  # its faction's lists apply to it; else the faction is only a label
    fought: int = 0  # battles, in earlier seasons


class WarbandStatusChanged(Happening, frozen=True):
    status: WarbandStatus


class PlayerChanged(Happening, frozen=True):
    player: str


class UnitRecruited(Happening, frozen=True):
    warband: str
    name: str
    role: str
    cost: int = 0
    type: str = ""
    tags: tuple[str, ...] = ()


class UnitChanged(Happening, frozen=True):
    role: str | None = None
    cost: int | None = None
    tags: tuple[str, ...] | None = None


class UnitDescribed(Happening, frozen=True):
    """What its roster shows besides values. It replaces any earlier description."""

    traits: tuple[str, ...] = ()
    profile: dict[str, str] = {}


class LeaderChosen(Happening, frozen=True):
    pass


class UnitRested(Happening, frozen=True):
    battles: int = 0  # added to any that it owes; without a number, it just misses the next


class UnitCaptured(Happening, frozen=True):
    by: str


class UnitReleased(Happening, frozen=True):
    pass


class UnitRestored(Happening, frozen=True):
    """Ready again: by a ruling whatever it was before, or by a rule that ends a rest early."""


class UnitDied(Happening, frozen=True):
    pass


class UnitDismissed(Happening, frozen=True):
    pass


class UnitTransferred(Happening, frozen=True):
    to: str
    defected: bool = False


class Renamed(Happening, frozen=True):
    name: str


# Numbers and conditions


class ValueChanged(Happening, frozen=True):
    value: str
    delta: int


class ValueVoided(Happening, frozen=True):
    """The unit has no such statistic at all, which differs from one that nobody entered."""

    value: str


class Tallied(Happening, frozen=True):
    """A count that rules keep for themselves. A `passing` one lapses with the warband's next battle."""

    tally: str
    delta: int = 1
    passing: bool = False


class InjurySuffered(Happening, frozen=True):
    condition: Condition


class ConditionGained(Happening, frozen=True):
    condition: Condition


class ConditionRemoved(Happening, frozen=True):
    condition: str
    name: str


# Gear


class ItemPurchased(Happening, frozen=True):
    item: Item


class ItemGained(Happening, frozen=True):
    item: Item


class ItemMoved(Happening, frozen=True):
    item: str
    name: str
    to: str


class ItemSold(Happening, frozen=True):
    item: str
    name: str


class ItemLost(Happening, frozen=True):
    item: str
    name: str


class AssetTaken(Happening, frozen=True):
    name: str


class AssetLost(Happening, frozen=True):
    name: str


# Battles and post-games


class MusterCalled(Happening, frozen=True):
    battle: str
    sides: tuple[str, ...]


class UnitWithdrew(Happening, frozen=True):
    battle: str


class BattleFought(Happening, frozen=True):
    report: Report


class FiguresTaken(Happening, frozen=True):
    """Numbers as they stood at a battle, for steps that compare by them afterwards."""

    battle: str
    figures: dict[str, int]


class ReportConfirmed(Happening, frozen=True):
    battle: str


class TaskOpened(Happening, frozen=True):
    task: Task


class TaskFinished(Happening, frozen=True):
    task: str


class DiceRolled(Happening, frozen=True):
    dice: str
    total: int
    faces: tuple[int, ...] = ()  # none where only the total was typed
    by: Decider = "person"
    table: str = ""
    row: str = ""


class ChoiceMade(Happening, frozen=True):
    choice: str
    by: Decider = "person"


class NothingChanged(Happening, frozen=True):
    """A result that a rule sets aside. `why` is a whole sentence that says so."""


class OfferMade(Happening, frozen=True):
    by: str
    terms: str


class OfferDeclined(Happening, frozen=True):
    pass


# The organiser's desk


class Noted(Happening, frozen=True):
    text: str
    battle: str = ""


class Checked(Happening, frozen=True):
    values: dict[str, int | str]


class Disputed(Happening, frozen=True):
    ref: str


class DisputeSettled(Happening, frozen=True):
    ref: str
    how: Literal["upheld", "corrected", "ruled on"]


class RulingMade(Happening, frozen=True):
    about: str = ""


Event = (
    CampaignStarted
    | RoundDrawn
    | SeasonFinished
    | HouseRuleSet
    | TableSet
    | RulesAdded
    | RulebookExtended
    | CatalogueLoaded
    | WarbandFounded
    | WarbandStatusChanged
    | PlayerChanged
    | UnitRecruited
    | UnitChanged
    | UnitDescribed
    | LeaderChosen
    | UnitRested
    | UnitCaptured
    | UnitReleased
    | UnitRestored
    | UnitDied
    | UnitDismissed
    | UnitTransferred
    | Renamed
    | ValueChanged
    | ValueVoided
    | Tallied
    | InjurySuffered
    | ConditionGained
    | ConditionRemoved
    | ItemPurchased
    | ItemGained
    | ItemMoved
    | ItemSold
    | ItemLost
    | AssetTaken
    | AssetLost
    | MusterCalled
    | UnitWithdrew
    | BattleFought
    | FiguresTaken
    | ReportConfirmed
    | TaskOpened
    | TaskFinished
    | DiceRolled
    | ChoiceMade
    | NothingChanged
    | OfferMade
    | OfferDeclined
    | Noted
    | Checked
    | Disputed
    | DisputeSettled
    | RulingMade
)

BOOKKEEPING = (TaskOpened, TaskFinished, Tallied, FiguresTaken, RulebookExtended)
