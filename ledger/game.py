"""What the engine asks of a game. docs/adding-a-game.md walks through an example."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pkgutil import get_data
from typing import Any, Literal, NamedTuple, final

import msgspec

from ledger.bots import Bot, PlainBot
from ledger.commands import Perform, Recruit
from ledger.events import Result, Side, Task
from ledger.facts import Field, added_fields, by_model, fields_of, stake_field
from ledger.log import Act
from ledger.rulebook import MODELS, SCORE, Catalogue, Faction, HouseRule, Item, Role, Rulebook, Table, UnitType, Value
from ledger.rules.names import pick
from ledger.rules.questions import Option
from ledger.rules.slots import GearFault
from ledger.state import Battle, Holder, State, Unit, Warband
from ledger.step import Step

SELL_ROUNDING = HouseRule("sell_rounding", "down", "How a sale's price is rounded", ("down", "up"))
SELL_PERCENT = HouseRule("sell_percent", 50, "What gear sells for, as a percentage of its cost", cap=100)
SCORES: dict[Result, HouseRule] = {
    "won": HouseRule("score_win", 3, "Score for a win", floor=-1000),
    "drawn": HouseRule("score_draw", 1, "Score for a draw", floor=-1000),
    "lost": HouseRule("score_loss", 0, "Score for a loss", floor=-1000),
}
STANDINGS = HouseRule("standings", "", "Values that order the standings, with commas; empty for the game's own order")


class NoFacts(msgspec.Struct):
    pass


class Parameter(NamedTuple):
    name: str
    label: str
    # A unit is given by name, and reaches the rule as an id. `units` are any others that join the holder, with commas.
    kind: Literal["unit", "units", "text"] = "text"
    option: bool = False  # written --name on the command line
    required: bool = True
    # Likely values. A name follows one that ends in a colon.
    suggest: Callable[[State, Holder], Iterable[str]] | None = None
    hint: Callable[[State, Holder, str], str] | None = None  # such as the price of a suggestion
    words: Callable[[str], str] | None = None  # a suggestion as players say it, where it is typed otherwise
    lacking: Callable[[State, Holder], str] = lambda state, holder: f"{holder.name} has nothing to choose for this."
    rare: bool = False  # an optional one: shown only with suggestions, and never tried with another optional one


class Action(NamedTuple):
    """A command of the game's own. The command line and the web pages are made from this."""

    name: str
    title: str  # on its button
    help: str
    on: Literal["unit", "warband", "holder"]
    run: Callable[[Step, Any, Mapping[str, str]], None]
    parameters: tuple[Parameter, ...] = ()
    trading: bool = False  # it waits for the trading step, as a purchase does


class Hire(NamedTuple):
    """What a recruit is, and costs without gear."""

    role: Role
    kind: UnitType | None
    price: int | None  # none where neither the role nor a type gives one


class Pick(NamedTuple):
    """Something that a recruit may still take. Prompts and pages try each option, and show those that work."""

    name: str  # `role`, `type`, `cost`, `count` or `tag`, as in `Recruit`; else one of the game's `pick_names`
    label: str
    options: Sequence[Option] | None = None  # none for a `type` means all that the game `hires`
    left: int | None = None  # how many more, where they are counted
    required: bool = False  # it is asked alone, and before anything else
    typed: str = ""  # describes the names that a player may make up


class Aid(NamedTuple):
    """An action that a player may want to take before answering a question."""

    words: str
    command: Perform


class Progress(NamedTuple):
    """How near a warband is to a condition that it does not have yet."""

    name: str
    text: str
    met: bool


class Remark(NamedTuple):
    """Something about an act that the players of these warbands, and the audit, are told."""

    act: Act
    warbands: tuple[str, ...]
    text: str


class Game:
    """A game fills in the attributes, and overrides the hooks that it needs."""

    side_facts: type[msgspec.Struct] = NoFacts  # the keys of one side of a report; see ledger.facts
    battle_facts: type[msgspec.Struct] = NoFacts
    steps: Mapping[str, Callable[[Step], None]] = {}  # by slot
    phases: Mapping[str, int] = {}  # of the slots that a club's step may come `after` or `before`
    rolled_for_warbands: frozenset[str] = frozenset()  # tables; the others are rolled for units
    rolled_by_steps: frozenset[str] = frozenset()  # tables: a `roll` on one opens the game's step of that name
    asked_of_warbands: frozenset[str] = frozenset()  # slots that its rows ask of the warband, even within a `pick`
    posthumous: frozenset[str] = frozenset()  # slots that still run when their unit is dead
    procedures: Mapping[str, Iterable[str]] = {}  # by table: what a row's `then` may be
    free_options: frozenset[str] = frozenset()  # tables whose rows' `options` may be any words
    actions: tuple[Action, ...] = ()
    item_tags: frozenset[str] = frozenset()  # of the rulebook's tags; the others are for units
    variants: frozenset[str] = frozenset()  # item tags that a buyer with lists may choose; see `as_bought`
    pick_names: tuple[str, ...] = ()  # the keys of `Recruit.picks`
    # What its lists need of the rulebook. A campaign from before the game had lists gains these with its first use.
    list_values: tuple[Value, ...] = ()
    list_rules: tuple[HouseRule, ...] = ()
    list_kinds: tuple[str, ...] = ()  # of free conditions; the `variants` come along too
    trading_phase = 0  # a warband may trade once no task of its post-game has a lower phase
    names_winner = True  # else `results` works it out, and there are no teams
    results_from = "what the sides report"  # in words, where it does
    musters = False
    lists_for_all = False  # also for a warband without a faction
    dismisses_leaders = True
    checks_imported_gear = True  # whether `gear_faults` apply to an opening balance
    negotiates_ransoms = False  # the captor must agree to the terms
    short_forms: Mapping[str, tuple[str, ...]] = {}  # by value: the other headings that clubs' sheets give it
    builder = ""  # the module that reads the files of its online builder; see `ledger.intake.builders`
    yaml_rosters = ""  # the module with a `read_export` for the rosters that its clubs keep as YAML

    def rulebook(self) -> Rulebook:
        """Called when a campaign starts, which then keeps a copy."""
        raise NotImplementedError

    def bot(self) -> Bot:
        """A player for `demo` and the simulations."""
        return PlainBot(fields_of(self.side_facts), self.names_winner)

    @final
    def anchors(self) -> dict[str, int]:
        """What a club's step may come `after` or `before`, each with its phase."""
        return {**self.phases, "trading": self.trading_phase}

    @final
    def side_fields(self, book: Rulebook) -> tuple[Field, ...]:
        """The keys of one side of a report, with the club's."""
        return *fields_of(self.side_facts), *added_fields(book)

    @final
    def battle_fields(self, book: Rulebook) -> tuple[Field, ...]:
        return *fields_of(self.battle_facts), *stake_field(asset.name for asset in book.assets)

    def fought(self, step: Step, battle: Battle) -> None:
        """Check the report against the rules, apply what lands at once, and open the post-games."""
        raise NotImplementedError

    def fallen(self, side: Side) -> Iterable[tuple[str, str | None]]:
        """Each unit that `fell`, a group once for each model, with the enemy whose takedown it was."""
        return by_model(side.facts.get("out_of_action", {}))

    def results(self, sides: Sequence[Mapping[str, Any]]) -> list[Result]:
        raise NotImplementedError

    def underdog(self, state: State, warband: Warband, enemies: Sequence[Warband]) -> str:
        """How far behind it would go into a battle against these, and what that brings; nothing if it is none."""
        return ""

    def mustered(self, step: Step, battle: Battle) -> None:
        raise NotImplementedError

    def briefing(self, state: State, battle: Battle) -> list[str]:
        """Lines to read out before a mustered battle."""
        return []

    def progress(self, state: State, warband: Warband) -> list[Progress]:
        return []

    def remarks(self, state: State, acts: Sequence[Act]) -> Iterable[Remark]:
        """About these acts, which are the latest of the timeline."""
        return ()

    def in_force(self, state: State, value: Value) -> Value:
        """The declared value, with any limit that a house rule has moved."""
        return value

    def factions(self, state: State) -> Sequence[Faction]:
        """Those that a new warband is offered."""
        return list(state.factions.values())

    def faction_named(self, state: State, typed: str) -> Faction | None:
        """The one whose lists a new warband then has. With none, what was typed is only a label."""
        known = state.factions.values()
        return pick(typed, known, "faction", lambda faction: [faction.key, faction.name]) if known else None

    def allegiances(self, state: State, warband: Warband) -> Sequence[str]:
        """The words for its faction, each of which `has` finds in an expression."""
        return ()

    def opening_bonus(self, state: State, warband: Warband) -> int:
        """On top of the opening purse, where nobody has stated the purse."""
        return 0

    def founded(self, step: Step, warband: Warband) -> None:
        """It has its opening values and, if it is imported, its stash and conditions. It has no unit yet."""

    # The next six are called only for a warband whose `lists` apply.

    def own_lists(self, state: State, warband: Warband) -> Catalogue:
        """Types and items that the game ships for it. A line of the campaign's catalogue changes its namesake."""
        return Catalogue()

    def picks(self, state: State, warband: Warband, draft: Recruit) -> Iterable[Pick]:
        """What a recruit who is being put together may take next. The engine adds gear."""
        return () if draft.type else [Pick("type", "Type", required=True)]

    def as_hired(self, state: State, warband: Warband, recruit: Recruit, hire: Hire) -> Hire:
        """What the faction and the picks make of a recruit. An opening balance is taken as it is written."""
        return hire

    def picked(self, step: Step, unit: Unit, recruit: Recruit) -> None:
        """Check and give a new unit's picks, before `recruited`."""

    def as_bought(self, state: State, holder: Holder, item: Item) -> Item:
        """The item at this buyer's price. It has the kind and tags that were given; a cost that was given wins."""
        return item

    def room(self, state: State, warband: Warband) -> Iterable[str]:
        """What its lists have left besides money, as in “3 of 24 points”."""
        return ()

    def unit_type(self, state: State, role: Role, listed: UnitType | None) -> UnitType | None:
        """The type that a recruit takes its cost, tags and statistics from."""
        return listed

    def hires(self, state: State, warband: Warband, kind: UnitType) -> bool:
        """Whether this type fights for the warband at all."""
        return True

    def cost_word(self, role: str) -> str:
        """What the rules call the cost of a unit with this role."""
        return "Cost"

    def stated_values(self, state: State, warband: Warband, role: Role) -> Mapping[str, str]:
        """The values that a player may give for a recruit in place of their opening ones, with any limit in words."""
        return {}

    def for_sale(self, state: State, item: Item) -> bool:
        """Whether the shop shows this line of the catalogue."""
        return True

    def cautions(self, state: State, warband: Warband) -> Iterable[str]:
        """What to know before leaving the market."""
        return ()

    def aids(self, state: State, task: Task) -> Iterable[Aid]:
        """Those that would be refused are not shown."""
        return ()

    def recruited(self, step: Step, unit: Unit) -> None:
        """Check the game's limits on a unit that has just joined, and give it its due."""

    def joined(self, step: Step, warband: Warband) -> None:
        """An imported warband has all of its units."""

    def reinforced(self, step: Step, group: Unit, count: int) -> None:
        """Check the limits on so many models that have just joined, and take what they cost beyond hire and gear."""

    def bought(self, step: Step, holder: Holder, item: Item) -> None:
        """Check a purchase that has just been made, other than in an opening balance."""

    def sold(self, step: Step, holder: Holder, item: Item) -> None:
        """Check a sale that has just been made."""

    def gear_faults(self, state: State, unit: Unit) -> Iterable[GearFault]:
        return ()

    def gained(self, state: State, item: Item) -> Item:
        """What a purchase, an effect or a ruling gives under a name that no catalogue lists."""
        return item

    def finds(self, step: Step, name: str, count: int, why: str) -> bool:
        """Take over an effect's `gain` of something that is more than an item, and say whether it did."""
        return False

    def earns(self, step: Step, unit: Unit, value: Value, amount: int, why: str) -> bool:
        """Take over an effect's `change` of a value whose rise sets off rules, and say whether it did."""
        return False

    def harmed(self, step: Step, unit: Unit) -> None:
        """An effect has just injured the living unit, or lowered one of its values."""

    def sell_other(self, step: Step, holder: Holder, name: str, count: int) -> bool:
        """Sell something that is not an item, and say whether that is what the name meant."""
        return False

    def sale_price(self, state: State, item: Item) -> int:
        return share_of(state, item.cost)

    def leader_lost(self, step: Step, warband: Warband) -> None:
        """The leader has been dismissed or transferred, or has died by an effect."""
        step.warnings.append(f"{warband.name} now have no {step.state.rulebook.words.leader}.")

    def transferred(self, step: Step, unit: Unit) -> None:
        """The organiser has moved the unit to another warband."""

    def acted(self, step: Step) -> None:
        """Bring up to date any value that follows from something else. Every act ends here, a ruling too."""


class GameStep(Step):
    """The step that the engine decides on. It knows the game, whose hooks in turn take it as a plain `Step`."""

    def __init__(self, state: State, game: Game, act: str) -> None:
        super().__init__(state, act)
        self.game = game


def share_of(state: State, cost: int) -> int:
    """What a sale brings, by the house rules."""
    price, rest = divmod(cost * state.number(SELL_PERCENT), 100)
    return price + 1 if rest and state.word(SELL_ROUNDING) == "up" else price


def complete(book: Rulebook) -> Rulebook:
    """Add what every campaign has to a game's own declarations."""
    house = (*book.house, *SCORES.values(), STANDINGS)
    if book.purse:
        opens = next(value.opens for value in book.values if value.name == book.purse)
        purse = HouseRule("opening_purse", opens or 0, "Money that a new roster starts with")
        house = (purse, SELL_PERCENT, SELL_ROUNDING, *house)
    return msgspec.structs.replace(book, values=(*[MODELS] * book.has_groups, *book.values, SCORE), house=house)


def read_toml(package: str, name: str, shape: Any = dict[str, Table]) -> Any:
    """A data file from a game's folder."""
    return msgspec.toml.decode(get_data(package, name) or b"", type=shape)
