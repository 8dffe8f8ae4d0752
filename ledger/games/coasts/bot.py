"""An invented Flagrant Coasts player. Its Groups and their points are made up too."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ledger import commands as c
from ledger.bots import Bot, fresh_name, ready
from ledger.games.coasts import book, bynames, company
from ledger.rules.questions import Question
from ledger.rules.values import derived_sum
from ledger.state import State, Unit, Warband

_HOMES = ("Fjord", "Fen", "Skerry", "Heath", "Cliff", "Firth", "Dune", "Moor", "Sound", "Ness", "Holm", "Tarn")
_POINTS = {"Axes": 4, "Spears": 3, "Archers": 2, "Slingers": 1, "Riders": 5, "Huscarls": 6, "Longship": 5}
_FEWEST, _MOST = 6, 9


class CoastsBot(Bot):
    def recruits(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        yield c.Recruit(warband.id, fresh_name(rng, state), role="captain", cost=rng.randint(4, 5))
        if rng.random() < 0.8:
            yield _group(rng, state, warband, "Huscarls", book.CAPTAINS_GROUP)
        yield c.Recruit(warband.id, fresh_name(rng, state), role="champion", cost=3)
        for kind in rng.sample(list(_POINTS), 3):
            yield _group(rng, state, warband, kind)
        if rng.random() < 0.25:  # no short season earns the traits that change a muster most
            trait = rng.choice(["Charismatic", "Terror"])
            yield c.Ruling(warband.id, "earned last season", add={"fame": 10}, condition=(trait,))

    def before_battle(self, rng: Random, state: State, sides: Sequence[Warband]) -> Iterator[c.Command]:
        if rng.random() < 0.9:
            absent = [unit.id for side in sides for unit in _spare(side)[:1] if rng.random() < 0.1]
            yield c.Muster(tuple(side.id for side in sides), tuple(absent))

    def report(self, rng: Random, state: State, sides: Sequence[Warband]) -> dict[str, Any]:
        latest = next(reversed(state.battles.values()), None)
        withdrawn = latest.withdrawn if latest and not latest.report else ()
        fielded = {side: [unit for unit in ready(side) if unit.id not in withdrawn] for side in sides}
        naval = rng.random() < 0.4
        facts = {}
        for side, own in fielded.items():
            enemies = [unit for other in sides if other is not side for unit in fielded[other]]
            facts[side.id] = _side(rng, side, own, enemies, naval) if own and enemies else {"vp": 0}
        return {"naval": naval, "sides": facts}

    def answer(self, rng: Random, state: State, question: Question) -> str:
        if question.task.procedure == "trait":
            return rng.choice(question.options[-2:]).value
        if question.task.procedure == "resolve":
            return "pass" if rng.random() < 0.75 else "fail"
        return super().answer(rng, state, question)

    def trades(self, rng: Random, state: State, warband: Warband) -> Iterator[c.Command]:
        for unit in warband.units:
            if (names := bynames.within_reach(state, unit)) and rng.random() < 0.7:
                yield c.Perform("byname", unit.id, {"name": rng.choice(names)})
        if len(warband.units) < _FEWEST:
            yield _group(rng, state, warband, rng.choice(list(_POINTS)))
        if len(warband.units) > _MOST and (spare := _spare(warband)):
            yield c.Dismiss(min(spare, key=lambda unit: unit[book.GLORY]).id)


def _spare(warband: Warband) -> list[Unit]:
    return [unit for unit in warband.units if unit.role == "group" and not unit.tagged(book.CAPTAINS_GROUP)]


def _group(rng: Random, state: State, warband: Warband, kind: str, *tags: str) -> c.Recruit:
    taken = {unit.name for other in state.warbands.values() for unit in other.units}
    names = [name for home in _HOMES if (name := f"{home} {kind}") not in taken]
    name = rng.choice(names) if names else f"{fresh_name(rng, state)}'s {kind}"
    glory = rng.randint(0, min(4, max(0, derived_sum(state, warband, book.RECRUIT_LIMIT))))
    tag = (*tags, book.SHIP) if kind == "Longship" else tags
    return c.Recruit(warband.id, name, role="group", cost=_POINTS[kind], tag=tag, set={"glory": glory})


def _side(rng: Random, side: Warband, own: list[Unit], enemies: list[Unit], naval: bool) -> dict[str, Any]:
    duellists = [unit.id for unit in own if unit.role != "group"]
    return {
        "vp": rng.randint(1, 8),
        "cast_spells": rng.random() < 0.4,
        "ambitions": [{"vp": rng.randint(1, 3), "fulfilled": rng.random() < 0.85} for _ in range(rng.randint(1, 3))],
        "refused_duels": [id for id in duellists if rng.random() < 0.1],
        "taunts": [{"unit": unit.id, "fulfilled": rng.random() < 0.8} for unit in own if rng.random() < 0.4],
        "defeats": list(_defeats(rng, side, own, enemies)),
        "captain": _deeds(rng, [unit.id for unit in enemies], naval),
    }


def _defeats(rng: Random, side: Warband, own: list[Unit], enemies: list[Unit]) -> Iterator[dict[str, Any]]:
    def defeat(unit: Unit, how: str, victors: list[Unit]) -> dict[str, Any]:
        by = rng.choices(victors, [max(victor.cost, 1) ** 2 for victor in victors])[0]
        bloodied = {"bloodied": rng.random() < 0.75, "by_bloodied": rng.random() < 0.5}
        return {"unit": unit.id, "how": how, "by": by.id if rng.random() < 0.95 else None, **bloodied}

    groups, rivals = company.groups(side, own), [unit for unit in enemies if unit.role != "group"]
    fallen = groups if rng.random() < 0.06 else rng.sample(groups, min(len(groups), rng.randint(0, 3)))
    for unit in fallen:
        yield defeat(unit, rng.choice(["routed", "routed", "surrendered", "captured"]), enemies)
    for unit in own:
        if unit.role != "group" and unit not in fallen and rivals and rng.random() < 0.25:
            yield defeat(unit, "duel", rivals)


def _deeds(rng: Random, enemies: list[str], naval: bool) -> dict[str, Any]:
    met, owed = rng.sample(enemies, min(len(enemies), rng.randint(0, 2))), rng.choice([0, 10, 20])
    return {
        "melee": met,
        "attacks": [{"target": id, "more_fs": rng.random() < 0.6, "bloodied": rng.random() < 0.5} for id in met * 2],
        "undecided_duels": int(rng.random() < 0.15),
        "resolve_while_bloodied": rng.randint(0, 2),
        "ships_captured": rng.randint(0, 3) if naval else 0,
        "silver_owed": owed,
        "silver_paid": owed * rng.randint(1, 2),
        "domain": rng.choice(["conquered", "held", "lost"]) if rng.random() < 0.15 else None,
    }
