"""What a campaign takes over from the one before: its rules, and perhaps its warbands as they stand."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger import events as e
from ledger.log import Timeline
from ledger.rulebook import SCORE
from ledger.state import Holder, State, Unit, Warband
from ledger.words import ids

_WHY = "opening"


def rules_of(old: Timeline) -> Iterator[e.Event]:
    """The club's additions and catalogues in their order, and then the tables and house rules that it has changed."""
    state, events = old.state, [event for act in old.acts for event in act.events]
    yield from (event for event in events if isinstance(event, e.RulesAdded | e.CatalogueLoaded))
    for name in dict.fromkeys(event.name for event in events if isinstance(event, e.TableSet)):
        yield e.TableSet(name, state.tables[name])
    for rule in state.rulebook.house:
        if state.house[rule.name] != rule.default:
            yield e.HouseRuleSet(rule.name, state.house[rule.name])


class Veterans:
    """Each of the `warbands` comes by the act that is given for it. Everybody and everything gets a new id."""

    def __init__(self, state: State, warbands: Sequence[Warband], acts: Sequence[str]) -> None:
        self.state, self.warbands = state, warbands
        self.ids: dict[str, str] = {}
        for warband, act in zip(warbands, acts, strict=True):
            made: Counter[str] = Counter()
            for holder in (warband, *warband.units):
                own = "w" if holder is warband else "u"
                things = [*(("i", item.id) for item in holder.items), *(("c", held.id) for held in holder.conditions)]
                for prefix, id in ((own, holder.id), *things):
                    made[prefix] += 1
                    self.ids[id] = ids.made_id(prefix, act, made[prefix])

    def events(self, warband: Warband) -> Iterator[e.Event]:
        state, id = self.state, self.ids[warband.id]
        yield e.WarbandFounded(warband.name, warband.player, warband.faction, warband.lists, warband.fought, subject=id)
        yield from self._past(warband)
        yield from (e.AssetTaken(asset.name, subject=id, why=_WHY) for asset in state.assets_of(warband))
        for unit in warband.units:
            yield from self._unit(unit)
        if warband.leader:
            yield e.LeaderChosen(subject=self.ids[warband.leader])
        arrived = [each.id for each in self.warbands[: self.warbands.index(warband) + 1]]
        for unit in state.captives():  # each with whichever of its two warbands comes second
            if warband.id in (both := {unit.warband, unit.held_by}) and both.issubset(arrived):
                yield e.UnitCaptured(self.ids[unit.held_by], subject=self.ids[unit.id], why=_WHY)

    def _unit(self, unit: Unit) -> Iterator[e.Event]:
        id = self.ids[unit.id]
        yield e.UnitRecruited(self.ids[unit.warband], unit.name, unit.role, unit.cost, unit.type, unit.tags, subject=id)
        yield from self._past(unit)
        if unit.traits or unit.profile:
            yield e.UnitDescribed(unit.traits, unit.profile, subject=id)
        if unit.misses:
            yield e.UnitRested(unit.owes, subject=id, why=_WHY)

    def _past(self, holder: Holder) -> Iterator[e.Event]:
        state, id = self.state, self.ids[holder.id]
        for name, amount in holder.values.items():
            opened = (state.declared[name].opens or 0) if name in state.added else 0  # which the fold has given
            yield e.ValueChanged(name, 0 if name == SCORE.name else amount - opened, subject=id, why=_WHY)
        yield from (e.ValueVoided(name, subject=id) for name in holder.lacks)
        yield from (e.ItemGained(replace(item, id=self.ids[item.id]), subject=id, why=_WHY) for item in holder.items)
        for held in holder.conditions:
            target = self.ids.get(held.target) or state.name_of(held.target)  # one who stays behind is only a name
            gained = e.InjurySuffered if held.kind == "injury" else e.ConditionGained
            yield gained(replace(held, id=self.ids[held.id], target=target), subject=id, why=_WHY)
        own = {held.id: self.ids[held.id] for held in holder.conditions}  # a tally may be about one, by its id
        for passing, tallies in ((False, holder.tallies), (True, holder.passing)):
            for name, count in tallies.items():
                yield e.Tallied(" ".join(own.get(word, word) for word in name.split(" ")), count, passing, subject=id)
        yield from (e.Noted(text, subject=id) for text in holder.notes)
