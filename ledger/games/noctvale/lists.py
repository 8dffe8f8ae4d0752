"""The factions of lists.toml: an archetype with one of its traditions."""

from collections.abc import Container
from functools import cache

from msgspec import Struct

from ledger.errors import Refusal, near_miss
from ledger.game import read_toml
from ledger.games.noctvale import book
from ledger.rulebook import Faction, Record
from ledger.rules.names import keyword
from ledger.state import Holder, State, Unit


class Training(Record, frozen=True):
    picks: dict[str, int] = {}
    boosts: tuple[str, ...] = ()


class Archetype(Record, frozen=True):
    places: dict[str, int]  # by role
    proficiencies: tuple[str, ...]
    feats: tuple[str, ...]
    casters: tuple[str, ...]  # the roles that can be recruited as one
    born_casters: tuple[str, ...] = ()  # those that always are, for nothing
    caster_cap: str = book.MAX_CASTERS.name
    free_feats: dict[str, str] = {}  # by role


class Tradition(Record, frozen=True):
    of: tuple[str, ...]  # archetypes
    cost: int = 0
    tags: tuple[str, ...] = ()
    casualty: int = 0
    spares: tuple[str, ...] = ()  # roles and tags that the three above leave alone
    marks: int = 0  # that each fighter must take
    extra_spells: tuple[int, ...] = ()  # the price of each
    surcharges: dict[str, int] = {}  # by kind of item
    purse: int = 0

    def touches(self, role: str, tags: Container[str]) -> bool:
        return not any(word == role or word in tags for word in self.spares)


class Domain(Record, frozen=True):
    feats: tuple[str, ...]
    traditions: dict[str, Tradition]
    attribute: str = ""  # that it casts with; none where it has no Casters
    spells: tuple[str, ...] = ()


class Gift(Record, frozen=True):
    """What a feat or a mark does between battles."""

    change: dict[str, int] = {}
    casters_only: bool = False
    repeats: bool = False
    cost: int = 0  # to a recruit
    marks: int = 0
    companions: int = 0
    weapon_slots: int = 0
    casualty_dice: int = 0  # more of them, of which the best counts
    least_survival: int = 0


class _Lists(Record, frozen=True):
    proficiencies: tuple[str, ...]
    common_feats: tuple[str, ...]
    roles: dict[str, Training]
    archetypes: dict[str, Archetype]
    domains: dict[str, Domain]
    feats: dict[str, Gift]
    marks: dict[str, Gift]


class Creed(Struct, frozen=True):
    """All that one faction has."""

    names: tuple[str, str]  # the archetype's and the tradition's
    archetype: Archetype
    domain: Domain
    tradition: Tradition
    feats: tuple[str, ...]

    def among(self, names: Container[str]) -> bool:
        return any(name in names for name in self.names)


@cache
def shipped() -> _Lists:
    lists: _Lists = read_toml(__package__, "lists.toml", _Lists)
    return lists


@cache
def creeds() -> dict[str, Creed]:
    lists, found = shipped(), {}
    for first, archetype in lists.archetypes.items():
        for domain in lists.domains.values():
            feats = (*archetype.proficiencies, *archetype.feats, *domain.feats, *lists.common_feats)
            for second, tradition in domain.traditions.items():
                if first in tradition.of:
                    found[f"{first}/{second}"] = Creed((first, second), archetype, domain, tradition, feats)
    return found


def creed_of(state: State, holder: Holder) -> Creed | None:
    """None for a retinue without lists, whatever its label says."""
    warband = state.warband_of(holder)
    return creeds()[warband.faction] if warband.lists else None


def factions(state: State) -> list[Faction]:
    return [Faction(key, key) for key in sorted(creeds())]


def faction_named(state: State, typed: str) -> Faction | None:
    first, _, second = typed.partition("/")
    own = {creed.names[1]: key for key, creed in creeds().items() if keyword(creed.names[0]) == keyword(first)}
    if not (own and second.strip()):
        return None
    for tradition, key in own.items():
        if keyword(tradition) == keyword(second):
            return Faction(key, key)
    raise Refusal(
        f"{first.strip().title()} retinues have no tradition “{second.strip()[:200]}”.{near_miss(second, own)}"
    )


def is_skeleton(state: State, unit: Unit) -> bool:
    return unit.type == book.SKELETON and state.warband_of(unit).lists
