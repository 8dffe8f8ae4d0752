"""What a game declares. A copy is stored in the first entry, so views never need the game's code."""

from typing import Literal

from msgspec import Struct

Setting = bool | int | str
ItemKind = Literal["melee", "two-handed", "shield", "ranged", "armour", "consumable", "gear"]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Anything stored. Defaults are left out of the log, so a released default never changes."""


class Value(Record, frozen=True):
    """A stored number of a warband or unit. One that `opens` at None is optional."""

    name: str
    label: str
    of: Literal["warband", "unit"]
    opens: int | None = None
    floor: int | None = 0
    cap: int | None = None
    surplus: bool = False  # may lie above its cap until a later step converts it
    lower_is_better: bool = False
    sold: bool = False  # `sell` takes it by its name, as it does an item


class Term(Record, frozen=True):
    """One addend of a derived value: a number of the warband, its units, their gear or a house rule."""

    source: Literal["own", "leader", "units", "gear", "house"]
    value: str = ""  # the name of a value or a house rule, or `cost`
    role: str = ""  # only units with this role
    when: str = ""  # only while the warband has this condition


class Derived(Record, frozen=True):
    """A warband's value that is worked out on read: a sum, or the name of the table row in which the sum falls."""

    name: str
    label: str
    terms: tuple[Term, ...]
    table: str = ""


class Loadout(Record, frozen=True):
    """An effect of carrying so many items of some kinds, such as dual-wielding."""

    name: str
    kinds: tuple[ItemKind, ...]
    tag: str = ""
    at_least: int = 0
    at_most: int | None = None
    unless_tags: tuple[str, ...] = ()
    effects: dict[str, int] = {}


class Profile(Record, frozen=True):
    """A number shown on each weapon of some kinds: the bearer's `value` plus the weapon's own figure."""

    name: str
    label: str
    kinds: tuple[ItemKind, ...]
    value: str


class Role(Record, frozen=True):
    name: str
    cost: int | None = None
    leads: bool = False
    shown_as: str = ""


class HouseRule(Record, frozen=True):
    name: str
    default: Setting
    text: str
    choices: tuple[str, ...] = ()
    floor: int = 0
    cap: int | None = None


class ConditionRule(Record, frozen=True):
    name: str
    kind: str
    of: Literal["warband", "unit"] = "unit"
    text: str = ""
    change: dict[str, int] = {}
    permanent: bool = False  # cannot be held twice


class Row(Record, frozen=True):
    """A line of a table. `roll` is `7`, `3-6`, or `41+` for the open end of a band."""

    roll: str
    name: str
    text: str = ""
    change: dict[str, int] = {}  # to the values of whoever rolled
    gives: str = ""  # the kind of condition that it leaves, if any
    condition: str = ""  # that condition's name, where it is not the row's
    permanent: bool = False
    then: str = ""  # a procedure of the game's
    amount: int = 0
    options: tuple[str, ...] = ()


class Table(Record, frozen=True):
    label: str
    rows: tuple[Row, ...]
    dice: str = ""  # none for a band that a value is looked up in


class Item(Record, frozen=True):
    """A catalogue's line, or with an `id` one piece of gear at the price at which it entered the warband."""

    name: str
    kind: ItemKind = "gear"
    cost: int = 0
    tags: tuple[str, ...] = ()
    effects: dict[str, int] = {}  # on the bearer's values
    profile: dict[str, int] = {}
    innate: bool = False  # free, takes no slot, never moves
    key: str = ""  # what a builder's files call it
    id: str = ""


class UnitType(Record, frozen=True):
    name: str
    role: str = ""
    cost: int = 0
    tags: tuple[str, ...] = ()
    values: dict[str, int] = {}
    limit: int | None = None
    faction: str = ""
    hired_by: tuple[str, ...] = ()
    gear: tuple[Item, ...] = ()
    key: str = ""
    lacks: tuple[str, ...] = ()  # statistics that it does not have at all; format 2


class Faction(Record, frozen=True):
    key: str
    name: str
    max_units: int | None = None
    heroes_only: tuple[str, ...] = ()  # item keys


class Catalogue(Record, frozen=True):
    units: tuple[UnitType, ...] = ()
    items: tuple[Item, ...] = ()
    factions: tuple[Faction, ...] = ()


class Words(Record, frozen=True):
    """The game's own words for the screens."""

    warband: str = "warband"
    warbands: str = "warbands"
    unit: str = "unit"
    units: str = "units"
    battle: str = "battle"
    battles: str = "battles"
    postgame: str = "post-game"
    leader: str = "leader"
    money: str = ""


class Rulebook(Record, frozen=True):
    game: str
    title: str
    edition: str
    words: Words
    values: tuple[Value, ...]
    roles: tuple[Role, ...]  # highest first
    standings: tuple[str, ...]  # warband values, or won, drawn, lost, played
    headline: str  # the warband value that charts follow
    purse: str = ""
    derived: tuple[Derived, ...] = ()
    loadouts: tuple[Loadout, ...] = ()
    profiles: tuple[Profile, ...] = ()
    tags: tuple[str, ...] = ()
    house: tuple[HouseRule, ...] = ()
    tables: dict[str, Table] = {}
    conditions: tuple[ConditionRule, ...] = ()
    free_conditions: tuple[str, ...] = ()  # kinds that players name themselves, as in `talent:Dodge`
    catalogue: Catalogue = Catalogue()

    @property
    def full_title(self) -> str:
        return f"{self.title}, edition {self.edition}" if self.edition else self.title


SCORE = Value("score", "Score", "warband", opens=0, floor=None)
RESULTS = ("played", "won", "drawn", "lost")
