"""Who sits with whom. A draw is the cheapest perfect matching, in which a bye is a meeting with an empty seat."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

from networkx import Graph, min_weight_matching

from ledger.rules.schedule import BYE

Table = tuple[str, ...]
Distance = Callable[[str, str], int]  # it decides between draws that are otherwise as good

_TIER = 10**9  # more than a whole draw can cost by the tiers below
_FEW = 20  # seats, up to which a search can afford many matchings
_CIRCLES = 24
_NEAR_THE_END = 8  # rounds; with more of a rotation left, there is room to get round any draw
_TRIOS = 4  # that are tried however good the first is
_MOST_TRIOS = 40  # unless a draw with no repeat may still be found


class Seating:
    """Of those who are here. `met` counts their meetings so far, and `players` holds those who have one."""

    def __init__(self, here: Sequence[str], met: Counter[frozenset[str]], players: Mapping[str, str]) -> None:
        self.here, self.met, self.players = here, met, players
        rivals = (pair for pair in combinations(here, 2) if not self._one_player(*pair))
        self._fewest = min((met[frozenset(pair)] for pair in rivals), default=0)
        self._fewest_byes = min((met[frozenset((id, BYE))] for id in here), default=0)

    def by_standings(self, fixed: Sequence[Table], three: bool) -> list[Table]:
        """`here` is in the order of the standings, so a bye goes as low as it may."""
        place = {id: index for index, id in enumerate((*self.here, BYE))}
        return self._seat(fixed, three, lambda one, other: (place[one] - place[other]) ** 2)

    def by_rotation(self, fixed: Sequence[Table], three: bool, seed: str) -> list[Table]:
        """A round robin's circle gives a whole rotation to those who follow it from the start.

        After a challenge or a newcomer it may not, so near its end other circles are played out too, and the one that
        lasts longest without a repeat is taken. The seed is the same every round, so the next draw finds it again.
        """
        seats = _even(self.here)
        best: tuple[int, list[Table]] = (-1, [])
        for attempt in range(_CIRCLES):
            circle = _circle(Random(f"{seed}/{attempt}").sample(seats, len(seats)))
            tables = self._seat(fixed, three, circle)
            if len(seats) > _FEW or len(tables) < len(fixed) + 2 or any(len(table) > 2 for table in tables):
                return tables
            after = self._after(tables)
            most = min(sum(not self._repeat(after, one, other) for other in seats if other != one) for one in seats)
            lasts = most if most > _NEAR_THE_END else self._rounds_without_repeat(after, circle, most)
            if lasts == most:
                return tables
            best = max(best, (lasts, tables), key=lambda tried: tried[0])
        return best[1]

    def _rounds_without_repeat(self, later: "Seating", circle: Distance, most: int) -> int:
        for rounds in range(most):
            tables = later._pairs(self.here, circle)
            if any(self._repeat(later, *_even(table)) for table in tables):
                return rounds
            later = later._after(tables)
        return most

    def _after(self, tables: Iterable[Table]) -> "Seating":
        return Seating(self.here, self.met + Counter(frozenset(_even(table)) for table in tables), self.players)

    def _repeat(self, then: "Seating", one: str, other: str) -> bool:
        """Whether by `then` they have met in the rotation that is under way now, or must not."""
        fewest = self._fewest_byes if BYE in (one, other) else self._fewest
        return then.met[frozenset((one, other))] > fewest or self._one_player(one, other)

    def _one_player(self, one: str, other: str) -> bool:
        return one in self.players and self.players[one] == self.players.get(other)

    def _cost(self, tables: Iterable[Table], distance: Distance) -> int:
        """From the dearest: a player against themself, an unfair bye, a repeat, each further repeat, the distance."""
        total = 0
        for one, other in (pair for table in tables for pair in combinations(table, 2)):
            more = self.met[frozenset((one, other))] - (self._fewest_byes if other == BYE else self._fewest)
            tiers = (0, more, 0, 0) if other == BYE else (self._one_player(one, other), 0, more > 0, max(more, 0))
            total += sum(tier * _TIER**power for power, tier in enumerate((distance(one, other), *tiers[::-1])))
        return total

    def _seat(self, fixed: Sequence[Table], three: bool, distance: Distance) -> list[Table]:
        free = [id for id in self.here if not any(id in table for table in fixed)]
        if not (three and len(free) % 2 and len(self.here) > 1):
            return [*fixed, *self._pairs(free, distance)]
        if len(free) > 1:
            return [*fixed, *self._with_a_trio(free, distance)]
        joined = min(fixed, key=lambda table: (len(table), self._cost(((id, *free) for id in table), distance)))
        return [(*table, *free) if table is joined else table for table in fixed]

    def _pairs(self, free: Sequence[str], distance: Distance) -> list[Table]:
        seats, graph = _even(free), Graph()
        for one, other in combinations(range(len(seats)), 2):
            graph.add_edge(one, other, weight=self._cost([(seats[one], seats[other])], distance))
        pairs = sorted(map(sorted, min_weight_matching(graph)))
        return [tuple(seats[place] for place in pair if seats[place] != BYE) for pair in pairs]

    def _with_a_trio(self, free: Sequence[str], distance: Distance) -> list[Table]:
        """The cheapest trios are tried with the rest in pairs, until no trio is left that could save a repeat."""
        costs = {pair: self._cost([pair], distance) for pair in combinations(free, 2)}
        lowest_first = [*combinations(free, 3)][::-1]
        trios = sorted(lowest_first, key=lambda trio: sum(map(costs.__getitem__, combinations(trio, 2))))
        tried: list[tuple[int, list[Table]]] = []
        for trio in trios if len(free) <= _FEW else trios[:_TRIOS]:
            repeats = self._cost([trio], distance) // _TIER
            if len(tried) >= _TRIOS and (repeats >= min(tried)[0] // _TIER or (repeats and len(tried) >= _MOST_TRIOS)):
                break
            tables = [*self._pairs([id for id in free if id not in trio], distance), trio]
            tried.append((self._cost(tables, distance), tables))
        return min(tried, key=lambda each: each[0])[1]


def _even(seats: Sequence[str]) -> list[str]:
    return [*seats, BYE] if len(seats) % 2 else [*seats]


def _circle(seats: Sequence[str]) -> Distance:
    """The round in which two meet when the last seat stays, and the others move round it."""
    place, last = {id: index for index, id in enumerate(seats)}, len(seats) - 1

    def round_of(one: str, other: str) -> int:
        low, high = sorted((place[one], place.get(other, last)))  # a challenge of three may leave a bye with no seat
        return (low + (low if high == last else high)) % last

    return round_of
