"""A pool: dice whose faces count one by one, and may be changed before they do."""

from collections import Counter
from typing import NamedTuple


class Pool(NamedTuple):
    faces: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Pool":
        """A task carries a pool to the next step as text."""
        return cls(tuple(map(int, text.split(","))))

    def __str__(self) -> str:
        return ",".join(map(str, self.faces))

    def sets(self) -> dict[int, int]:
        """Each face that shows more than once, from the lowest, with how often."""
        return {face: count for face, count in sorted(Counter(self.faces).items()) if count > 1}

    def changed(self, face: int, to: int) -> "Pool":
        """With one die turned."""
        place = self.faces.index(face)
        return Pool((*self.faces[:place], to, *self.faces[place + 1 :]))
