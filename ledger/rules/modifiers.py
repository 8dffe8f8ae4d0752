"""What conditions and gear add to stored values, and to a weapon's figures."""

from collections.abc import Iterator, Mapping

from ledger.rulebook import Item, Loadout
from ledger.state import Holder, State, Unit


def modified(state: State, holder: Holder) -> dict[str, int]:
    """Its stored values, with every modifier applied."""
    values = state.stored(holder)
    for _, _, effects in modifiers(state, holder):
        for name in filter(values.__contains__, effects):
            values[name] += effects[name]
    return values


def modifiers(state: State, holder: Holder) -> Iterator[tuple[str, str, Mapping[str, int]]]:
    """What adds to the stored values for as long as it is held: (id, name, effects)."""
    for condition in holder.conditions:
        if condition.effects:
            yield condition.id, condition.name, condition.effects
    if isinstance(holder, Unit):
        for item in holder.items:
            if item.effects:
                yield item.id, item.name, item.effects
        for loadout in loadouts(state, holder):
            yield "", loadout.name, loadout.effects


def tags_of(state: State, holder: Holder) -> list[str]:
    """Its own, and those that its conditions give."""
    if not isinstance(holder, Unit):
        return []
    tags = state.rulebook.condition_tags
    given = [tags[held.name] for held in holder.conditions if tags.get(held.name)] if tags else ()
    return list(dict.fromkeys((*holder.tags, *given)))


def loadouts(state: State, unit: Unit) -> Iterator[Loadout]:
    for loadout in state.rulebook.loadouts:
        held = sum(item.kind in loadout.kinds and loadout.tag in ("", *item.tags) for item in unit.items)
        within = loadout.at_least <= held and (loadout.at_most is None or held <= loadout.at_most)
        if within and not unit.tagged(*loadout.unless_tags):
            yield loadout


def weapon_profile(state: State, values: Mapping[str, int | str], item: Item) -> dict[str, int]:
    """The item's figures in the hands of a unit with these values."""
    profile = dict(item.profile)
    for line in state.rulebook.profiles:
        if item.kind in line.kinds:
            own = profile.pop(line.name, 0)
            if isinstance(base := values.get(line.value), int):
                profile[line.name] = base + own
            elif line.name == line.value:  # an unset bonus is none; an unset target gives no number
                profile[line.name] = own
    return profile
