"""An invented Blightmeer player. The prices and statistics of its recruits are made up too."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import Any

from ledger import commands as c
from ledger.bots import Bot, casualties, fresh_name, ready, some_winner
from ledger.games.blightmeer import artifacts, book, consumables, lists, pit
from ledger.games.blightmeer.heroes import heroes_of
from ledger.rulebook import Catalogue, Faction, UnitType
from ledger.rules.questions import Question
from ledger.rules.slots import of_kind
from ledger.state import State, Unit, Warband

_STATISTICS = ("move", "melee", "ranged", "defence", "agility", "morale", "attacks", "wounds", "injury", "pierce")
# Role, cost, tags and statistics.
_KINDS: dict[str, tuple[str, int, tuple[str, ...], tuple[int | None, ...]]] = {
    "captain": ("leader", 75, (), (5, 12, 12, 17, 9, 7, 1, 2, 1, 0)),
    "champion": ("hero", 45, (), (5, 13, 13, 17, 10, 9, 1, 1, 0, 0)),
    "caster": ("hero", 55, ("arcane",), (5, 15, None, 18, 11, 9, 1, 1, 0, 0)),
    "soldier": ("henchman", 25, (), (5, 14, 14, 18, 11, 11, 1, 1, 0, 0)),
    "corpse": ("henchman", 20, ("undead",), (4, 15, None, 18, 15, 5, 1, 1, 0, 0)),
    "hound": ("henchman", 15, ("animal",), (7, 13, None, 19, 8, 13, 1, 1, 0, 0)),
    "brute": ("henchman", 70, ("large",), (5, 12, None, 15, 14, 10, 2, 3, 3, 0)),
}
_HERO_KITS = (
    ("Sword", "Shield", "Pistol", "Pistol"),
    ("Great Sword", "Rifle", "Light Armour"),
    ("Divine Hammer", "Dagger", "Heavy Armour"),
    ("Fighting Claws", "Throwing Stars"),
    ("Hammer", "Crossbow", "Light Armour"),
)
_HENCHMAN_KITS = (("Spear", "Shield"), ("Dagger", "Bow"), ("Hammer", "Dagger"), ("Pike",), ("Sword", "Blunderbuss"))
_POTIONS = ("Potion of Healing", "Bomb", "Training Manual", "Potion of Major Healing", "Potion of Cure Blight")
_BANNER = "Banner of Marching"
# Each one's names for the kinds above.
_FACTIONS = {
    "Ferrymen": ("Tollmaster", "Bargee", "Fog Caller", "Deckhand", "Drowned Man", "Otter", "Weir Troll"),
    "Sextons": ("Gravewarden", "Pallbearer", "Bell Witch", "Digger", "Sleeper", "Lych Dog", "Barrow Ox"),
}


class BlightmeerBot(Bot):
    potions: Sequence[str] = _POTIONS

    def recruit(self, rng: Random, state: State, warband: Warband, kind: str) -> c.Recruit:
        role, cost, tags, numbers = _KINDS[kind]
        values = dict(zip(_STATISTICS, numbers, strict=True))
        return c.Recruit(warband.id, fresh_name(rng, state), role=role, cost=cost, tag=tags, set=values)

    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for kind in ("captain", "champion", "caster", "soldier", "soldier", "soldier", rng.choice(["corpse", "hound"])):
            yield self.recruit(rng, state, warband, kind)
        yield from _arm(rng, warband)

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        winner = some_winner(rng, sides)
        return {"winner": winner, "sides": {side.id: _side(rng, state, side, sides, winner) for side in sides}}

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        heroes = heroes_of(warband)
        if heroes and self.potions and rng.random() < 0.3:
            yield c.Buy(rng.choice(heroes).id, rng.choice(self.potions))
        yield from _share_out(rng, state, warband, heroes)
        if len(heroes) < warband[book.HERO_SLOTS]:
            yield self.recruit(rng, state, warband, "champion")
        elif warband[book.GOLD] >= 95 and rng.random() < 0.5:
            yield c.Perform("hero-slot", warband.id)
        if len(warband.units) < 9 and rng.random() < 0.7:
            yield self.recruit(rng, state, warband, rng.choice(["soldier", "soldier", "corpse", "hound", "brute"]))
        yield from _arm(rng, warband)
        if heroes and rng.random() < 0.4:
            yield c.Perform("advance", rng.choice(heroes).id)


class RevisedBot(BlightmeerBot):
    """Plays 0.99, with factions."""

    draws = True
    potions = ()

    def catalogue(self) -> Catalogue:
        items = tuple(dict.fromkeys(chain(*_HERO_KITS, *_HENCHMAN_KITS, [_BANNER])))
        factions = (Faction(name, name, 12, gear={lists.EVERYBODY: items}) for name in _FACTIONS)
        types = (
            _unit_type(faction, name, kind)
            for faction, names in _FACTIONS.items()
            for name, kind in zip(names, _KINDS, strict=True)
        )
        return Catalogue(tuple(types), factions=tuple(factions))

    def faction(self, rng: Random, state: State) -> str:
        return rng.choice(list(_FACTIONS))

    def recruit(self, rng: Random, state: State, warband: Warband, kind: str) -> c.Recruit:
        if warband.faction not in _FACTIONS:
            return super().recruit(rng, state, warband, kind)
        return c.Recruit(warband.id, fresh_name(rng, state), _FACTIONS[warband.faction][list(_KINDS).index(kind)])

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        report = super().report(rng, state, sides)
        for side in sides:
            if side[book.GOLD] >= 20 and rng.random() < 0.3:
                report["sides"][side.id]["support_gold"] = rng.choice([10, 15, 20])
        return report

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        yield from (c.Perform(pit.PIT_FIGHT.name, unit.id) for unit in warband.units if pit.holds(unit))
        yield from super().trades(rng, state, warband)
        if warband.units and rng.random() < 0.2:
            yield c.Buy(rng.choice(warband.units).id, _BANNER)

    def answer(self, rng: Random, state: State, question: Question) -> str:
        if question.task.procedure == "artifact":
            return rng.choice(artifacts.SUGGESTED)
        return super().answer(rng, state, question)


def _unit_type(faction: str, name: str, kind: str) -> UnitType:
    role, cost, tags, numbers = _KINDS[kind]
    values = {value: number for value, number in zip(_STATISTICS, numbers, strict=True) if number is not None}
    lacks = tuple(value for value in _STATISTICS if value not in values)
    return UnitType(name, role, cost, tags, values, 1 if kind in ("captain", "brute") else None, faction, lacks=lacks)


def _arm(rng: Random, warband: Warband) -> Iterator[c.Command]:
    for unit in warband.units:
        if not of_kind(unit.items, *book.MELEE_WEAPONS) and not unit.tagged(*book.CARRY_NOTHING):
            kits = [("Sword",)] if unit.tagged("arcane") else _HERO_KITS if unit.role == "hero" else _HENCHMAN_KITS
            yield from (c.Buy(unit.id, name) for name in rng.choice(kits))


def _share_out(rng: Random, state: State, warband: Warband, heroes: list[Unit]) -> Iterator[c.Command]:
    """Offer each find to every hero until the rules let one have it, and sell what nobody can."""
    for holder in (warband, *heroes):
        for item in holder.items:
            for hero in rng.sample(heroes, len(heroes)):
                if item in holder.items and consumables.effect_of(state, item):
                    yield c.Perform("use", holder.id, {"item": item.name, "on": hero.id})
                elif item in warband.items:
                    yield c.Give(warband.id, item.name, hero.id)
    yield from (c.Sell(warband.id, item.name) for item in warband.items)


def _side(rng: Random, state: State, side: Warband, sides: Sequence[Warband], winner: str) -> dict[str, Any]:
    def some(units: list[Unit], chance: float) -> list[str]:
        return [rng.choice(units).id] if units and rng.random() < chance else []

    units = ready(side)
    heroes = [unit for unit in units if unit.role == "hero"]
    hopefuls = list(filter(book.promotable, units))
    potions = [(unit, item) for unit in heroes for item in of_kind(unit.items, "consumable")]
    facts = {
        "treasure": rng.randint(2, 5) if side.id == winner else rng.randint(0, 3),
        "out_of_action": casualties(rng, side, sides),
        "promoted": some(hopefuls, 0.15 if len(heroes_of(side)) < state.number(book.MAX_HEROES) else 0),
        "infected": some(units, 0.15),
        "improved": [{"unit": id, "stat": rng.choice(["melee", "defence", "agility"])} for id in some(heroes, 0.25)],
        "used": [
            {"unit": unit.id, "item": item.name}
            for unit, item in potions
            if not consumables.effect_of(state, item) and rng.random() < 0.5
        ],
        "shots": [shot for unit in units if rng.random() < 0.3 for shot in _shots(rng, unit)],
    }
    return {key: told for key, told in facts.items() if told}


def _shots(rng: Random, unit: Unit) -> Iterator[dict[str, Any]]:
    for weapon in of_kind(unit.items, "ranged")[:1]:
        for turn in (1, 3 if "long-reload" in weapon.tags else 2):
            yield {"unit": unit.id, "item": weapon.name, "turn": turn, "roll": (roll := rng.randint(1, 20))}
            if roll == 1:
                break
