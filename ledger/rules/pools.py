"""A pool: dice whose faces count one by one, and may be turned, rolled again or set aside before they do."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ledger.rules.dice import typed_faces


class Pool(NamedTuple):
    faces: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Pool":
        """A task carries a pool to the next step as text."""
        return cls(tuple(map(int, filter(None, text.split(",")))))

    def __str__(self) -> str:
        return ",".join(map(str, self.faces))

    @property
    def shown(self) -> str:
        return ", ".join(map(str, sorted(self.faces)))

    def sets(self) -> dict[int, int]:
        """Each face that shows more than once, from the lowest, with how often."""
        return {face: count for face, count in sorted(Counter(self.faces).items()) if count > 1}

    def changed(self, face: int, *to: int) -> "Pool":
        """With one die turned, or without it."""
        place = self.faces.index(face)
        return Pool((*self.faces[:place], *to, *self.faces[place + 1 :]))

    def turns(self, reach: int, faces: range = range(1, 7)) -> Iterator[tuple[int, int]]:
        """Each way to turn one die by so much at most, from one of these faces to another."""
        for face in sorted(set(self.faces).intersection(faces)):
            yield from ((face, to) for to in faces if 0 < abs(to - face) <= reach)

    def keeping(self, count: int) -> list["Pool"]:
        """Each different way to keep so many dice, the highest total first."""
        alike = ([(face,) * kept for kept in range(most + 1)] for face, most in sorted(Counter(self.faces).items()))
        ways = (sum(parts, ()) for parts in product(*alike))
        return [Pool(way) for way in sorted((way for way in ways if len(way) == count), key=sum, reverse=True)]


def in_order(typed: str) -> str:
    """Faces as they were typed, spelt as `keeping` gives them."""
    return ",".join(sorted(typed_faces(typed)))
