"""Whether an expression can be read, and names only what is known where it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.errors import Refusal, likely_meant
from ledger.game import Game
from ledger.rules.expressions import Node, parse
from ledger.rules.names import keyword
from ledger.rules.scope import OF_A_UNIT, OF_A_WARBAND
from ledger.scripts.battle_scope import IN_BATTLE, OUTCOMES, ROLLED, reported_numbers
from ledger.state import State


class Setting(NamedTuple):
    """Where an expression or an effect stands."""

    of: str  # its subject is a unit or a warband
    in_battle: bool = True
    in_row: bool = False
    no_dice: str = ""  # the key or function that takes none
    in_figure: bool = False
    repeated: bool = False


class Vocabulary:
    def __init__(self, state: State, game: Game) -> None:
        book, keys = state.rulebook, reported_numbers(game, state.rulebook)
        of_a_battle = {
            **dict.fromkeys((*OUTCOMES, ROLLED), "warband"),
            **dict.fromkeys(IN_BATTLE, "unit"),
            **{key.name: "unit" if key.kind == "map" else "warband" for key in keys},
        }
        lasting = {
            **{rule.name: "warband" for rule in book.house if not isinstance(rule.default, str)},
            **dict.fromkeys((*OF_A_UNIT, *(role.shown for role in book.roles)), "unit"),
            **dict.fromkeys((*OF_A_WARBAND, *(each.name for each in book.derived if not each.table)), "warband"),
            **{value.name: value.of for value in book.values},
        }
        self.spelt = [*lasting, *of_a_battle]
        self.of = {keyword(name): of for name, of in (of_a_battle | lasting).items()}
        self.lasting = set(map(keyword, lasting))

    def faults(self, expression: str, setting: Setting) -> list[str]:
        try:
            return list(dict.fromkeys(self._faults(parse(expression), setting)))
        except Refusal as unreadable:
            return [str(unreadable)]

    def _faults(self, node: Node, setting: Setting) -> Iterator[str]:
        if node.kind == "dice" and setting.no_dice:
            yield f"`{setting.no_dice}` takes no dice."
        elif node.kind == "name":
            yield from self._name_faults(node.word, setting)
        elif node.kind == "call" and node.word in ("count", "total"):
            setting = setting._replace(of="unit", no_dice=node.word)
        elif node.kind == "call" and node.word in ("own", "enemy"):
            if setting.in_figure or not setting.in_battle:
                yield f"`{node.word}` stands neither in an `is` nor within another `own` or `enemy`."
            setting = Setting("warband", setting.in_battle, no_dice=node.word, in_figure=True)
        for part in node.parts:
            yield from self._faults(part, setting)

    def _name_faults(self, name: str, setting: Setting) -> Iterator[str]:
        word = keyword(name)
        if word not in self.of:
            yield f"there is no number called “{name[:40]}”.{likely_meant(name, self.spelt)}"
        elif not setting.in_battle and word not in self.lasting:
            yield f"{name} belongs to a battle, and this value is worked out at any time."
        elif word == ROLLED and not setting.in_row:
            yield f"{name} is known only in the `do` of a table's row."
        elif self.of[word] == "unit" != setting.of:
            yield f"{name} is a unit's, and the subject here is a warband. Use total(…), count(…) or `for`."
