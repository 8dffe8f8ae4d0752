"""What people ask of the ledger. A command is given with names, and stored with ids as its act's input.

Fields carry the names of the command line's options, which is how `amend ACT NAME=VALUE` finds them.
A class's name is its tag in the log.
"""

from typing import Literal

from ledger.events import Event, Pairing, Report
from ledger.rulebook import Additions, Catalogue, Item, ItemKind, Record, Setting, Table

# The public ones. The others are made by the ledger, or by its readers of files.
__all__ = [
    "Answer", "Buy", "Check", "Confirm", "Decline", "Dismiss", "Dispute", "Finish", "Found", "Give", "House", "Muster",
    "Note", "Offer", "Pair", "Perform", "Ransom", "Recruit", "Rename", "Retire", "Roll", "Ruling", "Sell", "Skip",
    "Transfer", "Uphold",
]  # fmt: skip


class _Command(Record, frozen=True, tag=True, tag_field="command"):
    pass


class Start(_Command, frozen=True):
    id: str
    name: str


class Carry(_Command, frozen=True):
    """The rules, or one warband, as the season before left them."""

    events: tuple[Event, ...]


class House(_Command, frozen=True):
    set: dict[str, Setting] = {}
    tables: dict[str, Table] = {}
    additions: Additions = Additions()  # as read from a rules file


class Stock(_Command, frozen=True):
    catalogue: Catalogue


class Found(_Command, frozen=True):
    name: str
    player: str = ""
    faction: str = ""
    set: dict[str, int] = {}
    lists: bool = False  # given by the ledger: the faction is one whose lists apply


class Recruit(_Command, frozen=True):
    warband: str
    name: str
    type: str = ""
    role: str = ""
    cost: int | None = None
    tag: tuple[str, ...] = ()
    set: dict[str, int | None] = {}  # None: the unit has no such statistic
    item: tuple[str, ...] = ()  # bought for it, last
    picks: dict[str, tuple[str, ...]] = {}  # by the game's word for each kind, such as `feat`
    count: int = 1  # of models, for a new group or for the living one of this name


class Veteran(Record, frozen=True):
    """A unit of a warband that joins with a past. Its values already include its conditions."""

    name: str
    type: str = ""
    role: str = ""
    cost: int | None = None
    tag: tuple[str, ...] = ()
    set: dict[str, int | None] = {}
    items: tuple[Item, ...] = ()
    conditions: tuple[str, ...] = ()
    notes: str = ""


class Join(_Command, frozen=True):
    """An opening balance. Costs come out of `budget` (else the opening purse), unless `set` states the purse."""

    name: str
    player: str = ""
    faction: str = ""
    set: dict[str, int] = {}
    budget: int | None = None
    units: tuple[Veteran, ...] = ()
    stash: tuple[Item, ...] = ()
    conditions: tuple[str, ...] = ()
    notes: str = ""
    assets: tuple[str, ...] = ()
    lists: bool = False  # as in `Found`
    new: bool = False  # it has no past, and is founded, recruited and armed by the game's rules


class Buy(_Command, frozen=True):
    holder: str
    item: str
    cost: int | None = None
    kind: ItemKind | None = None
    tag: tuple[str, ...] = ()
    count: int = 1


class Sell(_Command, frozen=True):
    holder: str
    item: str
    count: int = 1


class Give(_Command, frozen=True):
    holder: str
    item: str
    to: str


class Dismiss(_Command, frozen=True):
    unit: str
    count: int | None = None  # of a group's models, if not all


class Retire(_Command, frozen=True):
    warband: str


class Rename(_Command, frozen=True):
    target: str
    name: str


class Note(_Command, frozen=True):
    target: str  # or a battle
    text: str


class Pair(_Command, frozen=True):
    absent: tuple[str, ...] = ()
    table: tuple[str, ...] = ()  # challenges, each with commas between its sides
    by: Literal["rotation", "standings"] = "rotation"
    odd: Literal["bye", "three"] = "bye"
    scenario: tuple[str, ...] = ()
    again: bool = False  # it changes tonight's round, and keeps the tables that it can
    round: int = 0  # given by the ledger
    drawn: tuple[Pairing, ...] = ()  # given by the ledger


class Finish(_Command, frozen=True):
    open: tuple[str, ...] = ()  # given by the ledger: what has not been settled


class Muster(_Command, frozen=True):
    sides: tuple[str, ...]
    absent: tuple[str, ...] = ()
    battle: str = ""  # given by the ledger


class Fight(_Command, frozen=True):
    report: Report


class Confirm(_Command, frozen=True):
    battle: str
    warband: str


class Answer(_Command, frozen=True):
    """One step. With no value, the step asked nothing or had one legal option."""

    question: str
    value: str = ""
    dice: Literal["table", "ledger", "overruled"] = "table"  # given by the ledger
    path: str = ""  # given by the ledger, where it rolled for an effect
    skipped: str = ""  # given by the ledger: the reason of a `Skip`


class Skip(_Command, frozen=True):
    """Pass over a step that cannot run. It is stored as that step's answer."""

    question: str
    reason: str


class Ransom(_Command, frozen=True):
    unit: str
    terms: str


class Offer(_Command, frozen=True):
    """Terms for a captive, proposed by `warband` to the other side."""

    unit: str
    terms: str
    warband: str


class Decline(_Command, frozen=True):
    unit: str


class Roll(_Command, frozen=True):
    dice: str
    reason: str
    faces: str = ""
    by: Literal["person", "ledger"] = "person"  # given by the ledger


class Perform(_Command, frozen=True):
    """One of a game's own commands, such as `surgeon`."""

    action: str
    holder: str
    args: dict[str, str] = {}


class Dispute(_Command, frozen=True):
    ref: str
    reason: str


class Uphold(_Command, frozen=True):
    ref: str
    reason: str
    corrected: bool = False  # given by the ledger, when a correction ends the dispute


class Check(_Command, frozen=True):
    target: str
    values: dict[str, int | str]


class Ruling(_Command, frozen=True):
    target: str
    reason: str
    about: str = ""
    add: dict[str, int] = {}
    set: dict[str, int] = {}  # stored as a difference, under `add`
    status: str = ""
    captor: str = ""
    condition: tuple[str, ...] = ()
    remove_condition: tuple[str, ...] = ()
    item: tuple[str, ...] = ()
    remove_item: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    remove_tag: tuple[str, ...] = ()
    role: str = ""
    cost: int | None = None
    leader: str = ""
    player: str | None = None
    asset: tuple[str, ...] = ()
    remove_asset: tuple[str, ...] = ()


class Transfer(_Command, frozen=True):
    unit: str
    warband: str
    reason: str


Command = (
    Start
    | Carry
    | House
    | Stock
    | Found
    | Recruit
    | Join
    | Buy
    | Sell
    | Give
    | Dismiss
    | Retire
    | Rename
    | Note
    | Pair
    | Finish
    | Muster
    | Fight
    | Confirm
    | Answer
    | Skip
    | Ransom
    | Offer
    | Decline
    | Roll
    | Perform
    | Dispute
    | Uphold
    | Check
    | Ruling
    | Transfer
)

# The field that holds the warband or unit whose command it is.
SUBJECT_FIELDS: dict[type, str] = {
    **dict.fromkeys((Buy, Sell, Give, Perform), "holder"),
    **dict.fromkeys((Dismiss, Ransom, Offer, Decline, Transfer), "unit"),
    **dict.fromkeys((Recruit, Retire, Confirm), "warband"),
    **dict.fromkeys((Rename, Check, Ruling), "target"),
}
# What a warband does between its battles, and so as part of its latest post-game.
TRADING = (Recruit, Buy, Sell, Give, Dismiss, Ransom, Offer, Decline, Perform)
_NOT_OPTIONS = (
    "units", "stash", "tables", "additions", "catalogue", "battle", "by", "corrected", "action", "args", "id",
    "lists", "picks", "events", "open",
)  # fmt: skip


def option_names(command: Command) -> list[str]:
    """The fields that an amendment can change."""
    return [name for name in command.__struct_fields__ if name not in _NOT_OPTIONS]


def subject_of(command: Command) -> str:
    field = SUBJECT_FIELDS.get(type(command))
    return getattr(command, field) if field else ""


def verb(command: Command) -> str:
    """The command line's word for it, which its entry records."""
    if isinstance(command, Perform):
        return command.action
    name = type(command).__name__.lower()
    return {"stock": "catalogue", "join": "import", "fight": "battle"}.get(name, name)
