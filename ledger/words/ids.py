"""How ids and references are spelt. Nothing else builds one or takes one apart.

An act is `12` or `12.1`, a battle `b3`, a warband `w2` and a unit `u5`. A question is `b3/u5/injury`: its origin (the
battle or act that raised it), its subject and its slot, with `.2` if it is asked again. A value is `u5/xp`.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

ID = r"[buw][0-9]+(?:[.-][0-9]+)*"  # of a battle, unit or warband
ORIGIN = r"b[0-9]{1,9}|[0-9]{1,9}(\.[0-9]{1,9})?"  # as it may be typed
LIKE_A_REFERENCE = r"[bwu]?[0-9]+([.-][0-9]+)*(/.*)?"
HOLDER_WITHIN = rf"(?<![^,:/])(?<!id:)(?=[uw]){ID}(?![^,/])"  # as in u3,u4 or exchange:u3 or b1/u3/injury

# As they are stored.
ACT = r"[1-9][0-9]{0,8}(\.[0-9]{1,9})?"
BATTLE = r"b[1-9][0-9]{0,8}"
WARBAND, UNIT = r"w[0-9.-]+", r"u[0-9.-]+"
REFERENCE = rf"{ACT}|{BATTLE}|(({ACT}|{BATTLE})/)?({WARBAND}|{UNIT})/[^/]+"
DISPUTED = rf"0*{ACT}|b0*[1-9][0-9]*|{REFERENCE}"  # format 1 has `02` as it was typed


class Ref(NamedTuple):
    kind: Literal["act", "battle", "question", "value"]
    id: str

    @property
    def origin(self) -> str:
        return origin_of(self.id)

    @property
    def subject(self) -> str:
        return subject_of(self.id)


def parse(ref: str) -> Ref:
    if "/" in ref:
        return Ref("question" if ref.count("/") == 2 else "value", ref)
    return Ref("battle" if is_battle(ref) else "act", ref)


def plain(ref: str) -> str:
    """`b01` is b1, `02` is 2, and so is `2.0`."""
    if not re.fullmatch(ORIGIN, ref):
        return ref
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", ref).removesuffix(".0")


def readings(typed: str) -> list[tuple[str, str, str]]:
    """What was typed as (origin, subject, last part). A name may itself hold a slash, or look like an origin."""
    head, _, last = typed.strip().rpartition("/")
    origin, slash, subject = head.partition("/")
    if slash and re.fullmatch(ORIGIN, origin.lower()):
        return [(plain(origin.lower()), subject, last), ("", head, last)]
    return [("", head, last)]


def is_id(text: str) -> bool:
    return text[1:2].isdecimal() and re.fullmatch(ID, text) is not None


def is_battle(id: str) -> bool:
    return id.startswith("b")


def is_warband(id: str) -> bool:
    return id.startswith("w")


def is_unit(id: str) -> bool:
    return id.startswith("u")


@lru_cache(maxsize=1024)  # a step asks its task for these parts again and again
def origin_of(ref: str) -> str:
    return ref.partition("/")[0]


def battle_of(ref: str) -> str:
    return origin_of(ref) if is_battle(ref) else ""


@lru_cache(maxsize=1024)
def subject_of(ref: str) -> str:
    return ref.split("/")[-2] if "/" in ref else ""


def last_of(ref: str) -> str:
    """A value's name, or a question's slot with its count."""
    return ref.rpartition("/")[2]


@lru_cache(maxsize=1024)
def slot_of(question: str) -> str:
    return last_of(question).partition(".")[0]


def count_of(question: str) -> str:
    return last_of(question).partition(".")[2]


def uncounted(question: str) -> str:
    """The same for every question of one origin, subject and slot."""
    count = question.find(".", question.rfind("/") + 1)
    return question if count < 0 else question[:count]


def stem_of(question: str) -> str:
    """What the questions of one origin and subject start with."""
    return question[: question.rindex("/") + 1]


def with_subject(ref: str, subject: str) -> str:
    *origin, _, last = ref.split("/")
    return "/".join([*origin, subject, last])


def entry_of(act: str) -> int:
    return int(act.partition(".")[0])


def act_of(id: str) -> str:
    """The act that made a warband, unit, item or condition."""
    return id[1:].partition("-")[0]


def number_of(battle: str) -> int:
    return int(battle[1:]) if battle[1:].isdecimal() else 0


def act_id(entry: int, index: int) -> str:
    return f"{entry}.{index}" if index else str(entry)


def made_id(prefix: str, act: str, count: int) -> str:
    return f"{prefix}{act}" if count == 1 else f"{prefix}{act}-{count}"


def question_id(origin: str, subject: str, slot: str, count: int = 1) -> str:
    return f"{origin}/{subject}/{slot}" if count == 1 else f"{origin}/{subject}/{slot}.{count}"


def script_root(name: str, kind: str, *particulars: object) -> str:
    """What a `do` is known by. It starts with the slot of those of its tasks that ask nothing."""
    words = re.findall(r"\w+", name.casefold())
    return "/".join(["-".join([*words, kind]), name, *map(str, particulars)])


def row_root(question: str, phase: int, table: str, roll: str) -> str:
    """Of a row that a step of the game's has rolled."""
    return script_root(table, "result", subject_of(question), last_of(question), phase, roll)


def slot_of_root(root: str) -> str:
    return root.partition("/")[0]


def roll_key(question: str, path: str) -> str:
    """What a roll of the ledger's stands for. A correction can renumber an effect's question, but not its path."""
    return f"{stem_of(question)}{slot_of(question)}@{path}" if path else question


def question_of_roll(key: str) -> str:
    return key.partition("@")[0]


def value_id(holder: str, name: str) -> str:
    return f"{holder}/{name}"


class Packing(NamedTuple):
    """How a step keeps several texts in its task's `about`. The separator is stored, so it never changes."""

    separator: str
    most: int = 0  # parts, of which the last may hold the separator; 0 for any number

    def pack(self, *parts: str) -> str:
        return self.separator.join(parts)

    def unpack(self, about: str) -> list[str]:
        return about.split(self.separator, self.most - 1)
