"""Rosters: each warband and its units, with every modifier applied."""

from typing import Any

from msgspec import Struct

from ledger.events import Condition
from ledger.log import Timeline
from ledger.rulebook import REST, Item
from ledger.rules.modifiers import loadouts, tags_of, weapon_profile
from ledger.rules.names import Names, faction_name
from ledger.rules.phrases import asset_in_words
from ledger.rules.tables import condition_rules
from ledger.rules.values import shown_values
from ledger.rules.wording import changes_in_words
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import aside, joined


class ConditionView(Struct):
    name: str
    kind: str
    text: str  # what it does


class AssetView(Struct):
    name: str
    text: str  # what it does


class UnitView(Struct):
    id: str
    name: str
    role: str
    type: str
    cost: int
    tags: list[str]
    status: str
    held_by: str | None
    values: dict[str, int | str]
    conditions: list[ConditionView]
    items: list[dict[str, Any]]  # name, kind, cost and tags, and a weapon's figures in this unit's hands
    effects: list[str]
    notes: list[str]
    misses: int = 0  # battles
    profile: dict[str, str] = {}  # figures that are no single number, by label
    count: int = 1  # of its models

    @property
    def particulars(self) -> list[str]:
        return [*map(" ".join, self.profile.items()), *self.effects]

    @property
    def absence(self) -> str:
        """What keeps it from fighting, if anything."""
        status = f"held by {self.held_by}" if self.held_by else "" if self.status == "ready" else self.status
        return f"{status}, {self.misses} to miss" if self.misses > (self.status == "resting") else status


class WarbandView(Struct):
    id: str
    name: str
    player: str
    faction: str
    status: str
    leader: str | None
    values: dict[str, int | str]
    conditions: list[ConditionView]
    stash: list[dict[str, Any]]
    units: list[UnitView]
    notes: list[str]
    assets: list[AssetView] = []

    @property
    def caption(self) -> str:
        return joined(self.player, self.faction, "" if self.status == "active" else self.status, between=" · ")


def rosters(timeline: Timeline, warband: str = "", *, everyone: bool = False) -> list[WarbandView]:
    """`everyone` adds the dead and the dismissed."""
    state = timeline.state
    builder = _Builder(state)
    members: dict[str, list[Unit]] = {id: [] for id in state.warbands}
    for unit in state.units.values():
        if everyone or unit.living:
            members[unit.warband].append(unit)
    wanted = [Names(state).warband(warband)] if warband else state.warbands.values()
    return [builder.warband(each, members[each.id]) for each in wanted]


def unit_columns(label: dict[str, str], units: list[UnitView]) -> list[str]:
    """The values that any of these units has, in the order of their labels. Rests show only while there are any."""
    had = {name for unit in units for name, value in unit.values.items() if value or name != REST.name}
    return [name for name in label if name in had]


class _Builder:
    def __init__(self, state: State) -> None:
        self.state, self.rules = state, condition_rules(state)

    def warband(self, warband: Warband, units: list[Unit]) -> WarbandView:
        state = self.state
        return WarbandView(
            id=warband.id,
            name=warband.name,
            player=warband.player,
            faction=faction_name(state, warband.faction),
            status=warband.status,
            leader=state.name_of(warband.leader) or None,
            values=shown_values(state, warband),
            conditions=self.conditions(warband),
            stash=[_item(item) for item in warband.items],
            units=[self.unit(unit) for unit in units],
            notes=list(warband.notes),
            assets=[AssetView(asset.name, asset_in_words(state, asset)) for asset in state.assets_of(warband)],
        )

    def unit(self, unit: Unit) -> UnitView:
        state, values = self.state, shown_values(self.state, unit)
        kind = state.listed_type(unit)
        return UnitView(
            id=unit.id,
            name=unit.name,
            role=unit.role,
            type=kind.name if kind else unit.type,
            cost=unit.cost,
            tags=tags_of(state, unit),
            status=unit.status,
            held_by=state.name_of(unit.held_by) or None,
            values=values,
            conditions=self.conditions(unit),
            items=[_item(item) | weapon_profile(state, values, item) for item in unit.items],
            effects=[*unit.traits, *(loadout.name for loadout in loadouts(state, unit))],
            notes=list(unit.notes),
            misses=unit.misses,
            profile=unit.profile,
            count=unit.count,
        )

    def conditions(self, holder: Holder) -> list[ConditionView]:
        return [ConditionView(held.name, held.kind, self.explain(held)) for held in holder.conditions]

    def explain(self, held: Condition) -> str:
        target = f"Of {self.state.name_of(held.target)}." if held.target else ""
        changes = changes_in_words(self.state, held.change | held.effects)
        text = rule.text if (rule := self.rules.get(held.name)) and rule.kind == held.kind else ""
        return joined(target, changes and f"{changes}.", text, between=" ")


def _item(item: Item) -> dict[str, Any]:
    return {"name": item.name, "kind": item.kind, "cost": item.cost, "tags": list(item.tags)}


def gear_text(item: dict[str, Any]) -> str:
    """An item of a view in a few words: its name, and a weapon's figures."""
    figures = {key: value for key, value in item.items() if key != "cost" and isinstance(value, int) and value}
    return aside(item["name"], *(f"{key.replace('_', ' ')} {value}" for key, value in figures.items()))
