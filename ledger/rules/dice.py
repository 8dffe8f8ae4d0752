"""Dice: what is thrown, and how a throw may be typed."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.errors import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
Roller = Callable[[int], int]  # given the number of sides, a face


class WouldRoll(Refusal):
    """A preview never rolls."""


class Misfit(Refusal):
    """What was typed is not a throw of these dice."""


class Throw(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ",".join(map(str, self.faces)) or str(self.total)


def typed_faces(typed: str) -> list[str]:
    return [part for part in re.split(r"[\s,+;]+", typed) if part]


class Dice(NamedTuple):
    number: int
    sides: int
    keep: int = 0  # only the best so many count
    tens: bool = False  # a D66: the first die is the tens
    each: bool = False  # every face matters, so a total will not do

    def __str__(self) -> str:
        return "d66" if self.tens else f"{self.number if self.number > 1 else ''}d{self.sides}"

    @classmethod
    @lru_cache(maxsize=64)
    def parse(cls, text: str) -> "Dice":
        match = re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})", text.strip().lower())
        if not match:
            raise Refusal(f"“{text[:40]}” names no dice. Write them as d6, 2d6 or d66.")
        dice = cls(int(match[1] or 1), int(match[2]))
        if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
            raise Refusal(f"A roll has 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides; {text} does not.")
        return D66 if dice == cls(1, 66) else dice

    def totals(self) -> Sequence[int]:
        if self.tens:
            return [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]
        counting = self.keep or self.number
        return range(counting, counting * self.sides + 1)

    def showing(self, faces: tuple[int, ...]) -> Throw:
        if self.tens:
            return Throw(faces[0] * 10 + faces[1], faces)
        return Throw(sum(sorted(faces)[-self.keep :]), faces)

    @lru_cache(maxsize=1024)  # noqa: B019 (dice are values)
    def read(self, typed: str) -> Throw:
        parts = typed_faces(typed)
        if parts and all(re.fullmatch(r"[0-9]{1,6}", part) for part in parts):
            numbers = tuple(map(int, parts))
            if self.tens and len(numbers) == 1:
                numbers = divmod(numbers[0], 10)
            if len(numbers) == self.number and all(1 <= face <= self.sides for face in numbers):
                return self.showing(numbers)
            if len(numbers) == 1 and not self.each and numbers[0] in self.totals():
                return Throw(numbers[0])
        raise Misfit(f"“{typed[:40]}” is not a roll of {str(self).upper() if self.tens else self}. {self.hint()}")

    def hint(self) -> str:
        if self.tens:
            return "Type two faces from 1 to 6, the tens first, as 34 or 3,4."
        if self.number == 1:
            return f"Type a face from 1 to {self.sides}."
        faces = f"Type {self.number} faces from 1 to {self.sides} with commas"
        if self.each:
            return f"{faces}."
        return f"{faces}, or the total{f' of the best {self.keep}' if 0 < self.keep < self.number else ''}."

    def roll(self, roller: Roller, standing: str = "") -> Throw:
        """Throw the dice. Faces already rolled for this question stand, and only missing ones are thrown."""
        kept = [face for face in map(int, filter(None, standing.split(","))) if face <= self.sides][: self.number]
        return self.showing((*kept, *(roller(self.sides) for _ in range(self.number - len(kept)))))


@lru_cache(maxsize=1024)
def sides_rolled(dice: str, faces: tuple[int, ...]) -> int:
    """Of a stored roll. A house rule can ask for one die of 66 sides, which is written like a D66."""
    parsed = Dice.parse(dice)
    return 66 if parsed.tens and len(faces) == 1 else parsed.sides


def fair(sides: int) -> int:
    import secrets

    return secrets.randbelow(sides) + 1


D6 = Dice(1, 6)
D20 = Dice(1, 20)
D66 = Dice(2, 6, tens=True)
