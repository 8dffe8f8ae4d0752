"""The campaign at one point of its timeline. Only the fold changes it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import setitem
from typing import Any

from msgspec import Struct

from ledger.events import Condition, OfferMade, Pairing, Report, Side, Task
from ledger.rulebook import MODELS, REST, Asset, Faction, HouseRule, Item, Rulebook, Setting, Table, UnitType, Value
from ledger.words.text import folded

_ABSENT = object()


class Holder(Struct, eq=False, kw_only=True):
    """A warband or a unit. A warband's items are its stash."""

    id: str
    name: str
    status: str
    former_names: tuple[str, ...] = ()
    values: dict[str, int] = {}
    lacks: tuple[str, ...] = ()
    tallies: dict[str, int] = {}
    passing: dict[str, int] = {}
    conditions: tuple[Condition, ...] = ()
    items: tuple[Item, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "dismissed", "retired", "disbanded")

    def has(self, condition: str) -> bool:
        return any(held.name == condition for held in self.conditions)

    def tally(self, name: str) -> int:
        return self.tallies.get(name, 0) + self.passing.get(name, 0)

    def __getitem__(self, value: Value) -> int:
        return self.values.get(value.name, 0)


class Unit(Holder, kw_only=True):
    warband: str
    role: str
    type: str
    cost: int
    tags: tuple[str, ...]
    held_by: str = ""
    owes: int = 0  # battles to miss, where a rest gave their number
    traits: tuple[str, ...] = ()
    profile: dict[str, str] = {}

    @property
    def living(self) -> bool:
        """On the roster: neither dead nor dismissed."""
        return self.status not in ("dead", "dismissed")

    @property
    def count(self) -> int:
        """Of its models."""
        return self.values.get(MODELS.name, 1)

    @property
    def misses(self) -> int:
        return max(self.owes, int(self.status == "resting"))

    def tagged(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)


class Warband(Holder, kw_only=True):
    player: str
    faction: str
    lists: bool = False  # its faction's apply to it
    leader: str = ""
    units: tuple[Unit, ...] = ()  # the living
    tasks: tuple[Task, ...] = ()
    defectors: tuple[str, ...] = ()  # units that have come over to it
    battles: tuple[str, ...] = ()  # fought, in order; forfeits are not
    earlier: int = 0  # battles, in the seasons before

    @property
    def fought(self) -> int:
        return self.earlier + len(self.battles)

    def tasks_for(self, procedure: str, subject: Holder | None = None) -> list[Task]:
        """Its open tasks that run this step of the game's, perhaps only for this subject."""
        return [t for t in self.tasks if t.procedure == procedure and (not subject or t.subject == subject.id)]

    def waits_for(self, task: Task) -> list[Task]:
        return list(filter(task.waits_for, self.tasks))

    def fieldable(self, muster: "Battle | None") -> list[Unit]:
        """Who can fight now. Those who withdrew at the battle's muster cannot."""
        return [unit for unit in self.units if unit.status == "ready" and not (muster and unit.id in muster.withdrawn)]

    def ready_tasks(self) -> list[Task]:
        lowest = min([task.phase for task in self.tasks], default=0)
        return [t for t in self.tasks if (t.phase == lowest and not t.script) or not any(map(t.waits_for, self.tasks))]


class Battle(Struct, eq=False):
    id: str
    warbands: tuple[str, ...]
    report: Report | None = None  # none while it is only mustered
    mustered: bool = False
    withdrawn: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()  # when it was fought
    figures: dict[str, dict[str, int]] = {}
    confirmed: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.report.sides if self.report else ()

    def side(self, warband: str) -> Side:
        return next(side for side in self.sides if side.warband == warband)

    def allied(self, one: str, other: str) -> bool:
        return any(one in team and other in team for team in (self.report.teams if self.report else ()))

    def enemies(self, warband: str) -> list[Side]:
        return [side for side in self.sides if side.warband != warband and not self.allied(warband, side.warband)]


class Draw(Struct):
    tables: tuple[Pairing, ...]
    ahead: bool  # nothing of the round before had been reported


class State:
    """Changes go through `set`, `append` and `put`, so that a trial can be rolled back exactly."""

    rulebook: Rulebook  # with what the club has added
    first_rulebook: Rulebook

    def __init__(self) -> None:
        self.id = self.name = ""
        self.finished = ""  # the act that closed the season
        self.declared: dict[str, Value] = {}
        self.added: tuple[str, ...] = ()  # values that the club declared, which everybody has without an event
        self.house: dict[str, Setting] = {}
        self.tables: dict[str, Table] = {}
        self.unit_types: dict[str, UnitType] = {}
        self.item_types: dict[str, Item] = {}
        self.factions: dict[str, Faction] = {}
        self.aliases: dict[str, str] = {}  # of items
        self.holders: dict[str, Holder] = {}
        self.warbands: dict[str, Warband] = {}
        self.units: dict[str, Unit] = {}
        self.battles: dict[str, Battle] = {}
        self.rounds: dict[int, tuple[Battle, ...]] = {}  # those whose reports give one
        self.draws: dict[int, Draw] = {}  # by round
        self.asked: dict[str, Task] = {}  # every task ever opened
        self.offers: dict[str, OfferMade] = {}  # by captive
        self.assets: dict[str, str] = {}  # the warband that holds each, if one does
        self.disputes: tuple[str, ...] = ()  # raised and not settled; `ledger.log.disputes` says which are open
        self.named_like_ids: frozenset[str] = frozenset()  # such as a unit that is, or once was, called U3
        self.set: Callable[[Any, str, Any], None] = setattr
        self.put: Callable[[dict[Any, Any], Any, Any], None] = setitem
        self._journal: list[tuple[Any, Any, Any]] | None = None  # of the innermost trial

    def append(self, record: object, field: str, value: object) -> None:
        self.set(record, field, (*getattr(record, field), value))

    @contextmanager
    def trial(self) -> Iterator[Callable[[], None]]:
        """Take back every change made inside, where `set` and `put` keep a journal. Trials nest.

        It gives a function that lets the changes so far stay, unless a trial around this one takes them back.
        """
        journal: list[tuple[Any, Any, Any]] = []

        def set_noted(record: object, field: str, value: object) -> None:
            journal.append((record, field, getattr(record, field, None)))
            setattr(record, field, value)

        def put_noted(mapping: dict[Any, Any], key: object, value: object) -> None:
            journal.append((mapping, key, mapping.get(key, _ABSENT)))
            mapping[key] = value

        def keep() -> None:
            if around is not None:
                around.extend(journal)
            journal.clear()

        around, outer = self._journal, (self.set, self.put)
        self._journal, self.set, self.put = journal, set_noted, put_noted
        try:
            yield keep
        finally:
            for record, key, old in reversed(journal):
                if not isinstance(record, dict):
                    setattr(record, key, old)
                elif old is _ABSENT:
                    del record[key]
                else:
                    record[key] = old
            self._journal, (self.set, self.put) = around, outer

    def is_rest(self, value: str) -> bool:
        """Whether the name stands for a unit's `misses`."""
        return value == REST.name and self.declared.get(value) == REST

    def stored(self, holder: Holder) -> dict[str, int]:
        """Its values before any modifier."""
        if isinstance(holder, Unit) and self.is_rest(REST.name):
            return holder.values | {REST.name: holder.misses}
        return dict(holder.values)

    def warband_of(self, holder: Holder) -> Warband:
        return self.warbands[holder.warband if isinstance(holder, Unit) else holder.id]

    def listed_type(self, unit: Unit) -> UnitType | None:
        """In the campaign's catalogue, which does not hold the lists that a game ships."""
        return self.unit_types.get(folded(unit.type))

    def leader_of(self, warband: Warband) -> Unit | None:
        return self.units.get(warband.leader)

    def captives(self) -> list[Unit]:
        return [unit for warband in self.warbands.values() for unit in warband.units if unit.held_by]

    def assets_of(self, warband: Warband) -> list[Asset]:
        return [asset for asset in self.rulebook.assets if self.assets.get(asset.name) == warband.id]

    def stakes(self, sides: Iterable[str]) -> list[str]:
        """The assets that a battle between these warbands can be fought for."""
        holders = {"", *sides}
        return [asset.name for asset in self.rulebook.assets if self.assets.get(asset.name, "") in holders]

    def musters_of(self, warband: Warband) -> list[Battle]:
        """Its battles that are mustered, and not reported yet."""
        return [battle for battle in self.battles.values() if not battle.report and warband.id in battle.warbands]

    def muster_between(self, sides: Sequence[Warband]) -> Battle | None:
        wanted = {side.id for side in sides}
        return next((b for b in self.battles.values() if not b.report and set(b.warbands) == wanted), None)

    def open_task(self, id: str) -> Task | None:
        task = self.asked.get(id)
        return task if task and task in self.warbands[task.warband].tasks else None

    def name_of(self, id: str) -> str:
        return self.holders[id].name if id in self.holders else id

    def number(self, rule: HouseRule) -> int:
        return int(self.house.get(rule.name, rule.default))

    def flag(self, rule: HouseRule) -> bool:
        return bool(self.house.get(rule.name, rule.default))

    def word(self, rule: HouseRule) -> str:
        return str(self.house.get(rule.name, rule.default))
