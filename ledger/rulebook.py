"""What a game declares. A copy is stored in the first entry, so views never need the game's code."""

from collections.abc import Iterator
from typing import Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

Setting = bool | int | str
ItemKind = Literal["melee", "two-handed", "shield", "ranged", "armour", "consumable", "gear"]
Verb = Literal[
    "change", "roll", "if", "choose", "pick", "each", "gain", "condition", "cure", "rest", "role", "die", "robbed",
    "stop", "do",
]  # fmt: skip
AMOUNT_KEYS: dict[Verb, str] = {"roll": "bonus", "gain": "count"}  # in a file; any other amount follows its verb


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
    least: int | None = None  # where injuries and effects stop, if that is above the floor; format 2

    def is_debt(self, amount: int) -> bool:
        return self.floor is not None and amount < min(self.floor, 0)


class Term(Record, frozen=True):
    """One addend of a derived value: a number of the warband, its units, their gear or a house rule."""

    source: Literal["own", "leader", "units", "gear", "house", "items"]
    value: str = ""  # the name of a value or a house rule, `cost`, or the tag of the items that are counted
    role: str = ""  # only units with this role
    when: str = ""  # only while the warband has this condition
    times: int = 1


class Derived(Record, frozen=True):
    """A warband's value that is worked out on read: a sum, or the name of the table row in which the sum falls."""

    name: str
    label: str
    terms: tuple[Term, ...]
    table: str = ""
    formula: str = ""  # an expression, in place of the terms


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
    group: bool = False  # one name stands for several like models; format 2

    @property
    def shown(self) -> str:
        return self.shown_as or self.name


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


class Effect(Record, frozen=True):
    """One line of a `do`. Names and expressions are kept as they were written."""

    verb: Verb
    what: str = ""  # a table, item, condition or role
    amount: str = ""  # the verb's expression: a test, a bonus, a count or a rest
    change: dict[str, str] = {}
    reroll: str = ""
    when: str = ""
    times: str = ""
    name: str = ""  # of its question
    do: tuple["Effect", ...] = ()
    otherwise: tuple["Effect", ...] = ()
    options: dict[str, tuple["Effect", ...]] = {}

    @property
    def branches(self) -> tuple[tuple["Effect", ...], ...]:
        return self.do, self.otherwise, *self.options.values()

    @property
    def expressions(self) -> list[str]:
        return list(filter(None, (self.when, self.times, self.amount, *self.change.values())))

    def walk(self) -> Iterator["Effect"]:
        yield self
        for branch in self.branches if self.do or self.otherwise or self.options else ():
            for effect in branch:
                yield from effect.walk()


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
    do: tuple[Effect, ...] = ()

    @property
    def condition_name(self) -> str:
        return self.condition or self.name


class Table(Record, frozen=True):
    label: str
    rows: tuple[Row, ...]
    dice: str = ""  # none for a band that a value is looked up in
    sparse: bool = False  # a number that no row holds means nothing, so it may have gaps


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
    faction: str = ""  # the only one that buys it; format 2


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
    # Format 2:
    lacks: tuple[str, ...] = ()  # statistics that it does not have at all
    traits: tuple[str, ...] = ()  # skills and special rules, by name
    profile: dict[str, str] = {}  # figures that are no single number, by label

    @property
    def stored_as(self) -> str:
        """The `type` of its units."""
        return self.key or self.name


class Faction(Record, frozen=True):
    key: str
    name: str
    max_units: int | None = None
    heroes_only: tuple[str, ...] = ()  # item keys
    # Format 2:
    gear: dict[str, tuple[str, ...]] = {}  # its equipment lists, by whom each is for; "" is everybody
    traits: tuple[str, ...] = ()  # special rules, by name


class Catalogue(Record, frozen=True):
    units: tuple[UnitType, ...] = ()
    items: tuple[Item, ...] = ()
    factions: tuple[Faction, ...] = ()
    aliases: dict[str, str] = {}  # another spelling, and the item that it means; format 2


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


class ReportKey(Record, frozen=True):
    """A number that each side of a report gives, for itself or for each of its units."""

    name: str
    label: str
    of: Literal["warband", "unit"] = "warband"


class StepRule(Record, frozen=True):
    """A step of every post-game. `after` or `before` names one of the game's."""

    name: str
    do: tuple[Effect, ...]
    each: str = ""  # the units that it is for; else it is for the warband
    when: str = ""
    after: str = ""
    before: str = ""

    @property
    def effect(self) -> Effect:
        return Effect("each" if self.each else "do", amount=self.each, when=self.when, do=self.do)


class Asset(Record, frozen=True):
    """A territory, a title or the like, which one warband at most holds."""

    name: str
    text: str = ""
    do: tuple[Effect, ...] = ()


class Additions(Record, frozen=True):
    """What a rules file declares. Each replaces its namesake, in that one's place."""

    values: tuple[Value, ...] = ()
    derived: tuple[Derived, ...] = ()
    conditions: tuple[ConditionRule, ...] = ()
    kinds: tuple[str, ...] = ()
    report: tuple[ReportKey, ...] = ()
    tables: dict[str, Table] = {}  # other than the game's own
    steps: tuple[StepRule, ...] = ()
    dropped: tuple[str, ...] = ()  # steps
    assets: tuple[Asset, ...] = ()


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
    report: tuple[ReportKey, ...] = ()
    steps: tuple[StepRule, ...] = ()
    assets: tuple[Asset, ...] = ()
    from_file: bool = False  # no code stands behind it
    condition_tags: dict[str, str] = {}  # the tag that a condition gives for as long as it lasts
    scenarios: tuple[str, ...] = ()
    follow_ups_last: bool = False  # they queue behind the open questions, and not right behind their cause

    @property
    def full_title(self) -> str:
        return f"{self.title}, edition {self.edition}" if self.edition else self.title

    @property
    def leading(self) -> Role | None:
        return next((role for role in self.roles if role.leads), None)

    @property
    def has_groups(self) -> bool:
        return any(role.group for role in self.roles)

    def is_group(self, role: str) -> bool:
        return any(each.group and each.name == role for each in self.roles)

    @property
    def fixed(self) -> tuple[Value | Derived, ...]:
        """Of the rulebook that a campaign began with: the values that no file can declare again."""
        return (SCORE,) if self.from_file else (*self.values, *self.derived)

    def has_coded(self, table: str) -> bool:
        """Whether the game's own code reads the table, which then keeps its dice and its procedures."""
        return table in self.tables and not self.from_file

    def plus(self, added: Additions) -> "Rulebook":
        """Its `tables` stay the game's own; those in force are the state's."""
        return replace(
            self,
            values=_merged(self.values, added.values),
            derived=_merged(self.derived, added.derived),
            conditions=_merged(self.conditions, added.conditions),
            free_conditions=tuple(dict.fromkeys((*self.free_conditions, *added.kinds))),
            report=_merged(self.report, added.report),
            steps=tuple(rule for rule in _merged(self.steps, added.steps) if rule.name not in added.dropped),
            assets=_merged(self.assets, added.assets),
        )


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def _merged(old: tuple[Named, ...], new: tuple[Named, ...]) -> tuple[Named, ...]:
    return tuple({rule.name: rule for rule in (*old, *new)}.values()) if new else old


SCORE = Value("score", "Score", "warband", opens=0, floor=None)
MODELS = Value("count", "Models", "unit")  # only groups have it
DIED = "died"  # the cause of a change to that, when a model is lost for good
REST = Value("rest", "Rest", "unit")  # for a game whose rosters show the battles that a unit must miss; never stored
# Of a roster sheet, besides the values.
COLUMNS = ("warband", "name", "player", "faction", "type", "role", "cost", "tags", "equipment", "injuries", "notes")
RESULTS = ("played", "won", "drawn", "lost")
